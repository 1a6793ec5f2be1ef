//! What must hold for any rows and findings. The cases are seeded, so each run tries the same ones.

mod case;
mod naive;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::*;
use case::{CATEGORY_OF_V, CONTROL_FILE, Case, FILES, Found, Place, case, lined_place, scan};
use naive::{Kind, is_only_borderline};

fn pick(object: &Value, keys: &[&str]) -> Vec<Value> {
    keys.iter().map(|key| object[key].clone()).collect()
}

/// A finding of each category on every line of each file.
fn blanket(files: impl Iterator<Item = u8>) -> Vec<Found> {
    let places = files.map(|file| Place { file, lines: Some((1, 999)) });
    places.flat_map(|place| (0..=CATEGORY_OF_V).map(move |category| Found { place, category })).collect()
}

fn exactly_the_bugs(case: &Case) -> Vec<Found> {
    let bugs = case.rows.iter().filter(|row| case.kind(row) == Kind::Vulnerable);
    bugs.map(|row| Found { place: row.place, category: row.category }).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn the_fast_matcher_equals_a_naive_one(case in case(), scans in prop::collection::vec(scan(), 30)) {
        for (run, scan) in case.scored(&scans).iter().zip(&scans) {
            assert_has(&run["counts"], case.naive_counts(scan));
        }
    }

    #[test]
    fn the_order_of_rows_places_and_findings_changes_nothing(
        (case, mut rows) in case().prop_flat_map(|case| (Just(case.clone()), Just(case.rows).prop_shuffle())),
        (scan, shuffled_scan) in scan().prop_flat_map(|scan| (Just(scan.clone()), Just(scan).prop_shuffle())),
    ) {
        rows.iter_mut().for_each(|row| row.also.reverse());
        prop_assert_eq!(case.scored(&[scan]), Case { rows, ..case }.scored(&[shuffled_scan]));
    }

    #[test]
    fn findings_on_only_borderline_rows_move_no_precision_or_recall(case in case(), scan in scan()) {
        let without = scan.iter().filter(|found| !is_only_borderline(&case.flagged_by(found))).cloned().collect();
        let runs = case.scored(&[scan, without]);
        let keys = ["precision", "findingPrecision", "recall", "score"];
        prop_assert_eq!(pick(&runs[0]["metrics"], &keys), pick(&runs[1]["metrics"], &keys));
    }

    #[test]
    fn by_lines_the_category_moves_no_tp_fp_or_fn(case in case(), scan in scan()) {
        let renamed = scan.iter().map(|found| Found { category: found.category + 1, ..*found }).collect();
        let runs = Case { matches_by_category: false, ..case }.scored(&[scan, renamed]);
        prop_assert_eq!(pick(&runs[0]["counts"], &["tp", "fp", "fn"]), pick(&runs[1]["counts"], &["tp", "fp", "fn"]));
    }

    #[test]
    fn every_metric_is_within_its_interval_and_that_within_its_scale(
        case in case(),
        scans in prop::collection::vec(scan(), 5),
    ) {
        for run in case.scored(&scans) {
            let metrics = run["metrics"].as_object().unwrap();
            for (key, value) in metrics.iter().filter_map(|(key, value)| Some((key, value.as_f64()?))) {
                let [low, high] = [0, 1].map(|end| run["intervals"][key][end].as_f64().unwrap_or(value));
                let lowest = if key == "score" { -1.0 } else { 0.0 };
                // F1's interval is rounded to nine decimals.
                let ascending = [lowest - 1e-9, low - 1e-9, value, high + 1e-9, 1.0 + 1e-9];
                prop_assert!(ascending.is_sorted(), "{key} is {value}, in {low} to {high}");
            }
        }
    }

    #[test]
    fn reporting_exactly_the_bugs_is_perfect(case in case()) {
        let perfect = json!({"score": 1, "recall": 1, "precision": 1, "f1": 1, "hallucinationRate": 0, "falseAlarmRate": 0});
        assert_has(&case.scored(&[exactly_the_bugs(&case)])[0]["metrics"], perfect);
    }

    #[test]
    fn without_further_places_each_exact_report_of_a_bug_is_primary(mut case in case()) {
        case.rows.iter_mut().for_each(|row| row.also.clear());
        case.matches_by_category = false;
        assert_has(&case.scored(&[exactly_the_bugs(&case)])[0]["metrics"], json!({"findingPrecision": 1}));
    }

    #[test]
    fn sparing_the_known_safe_file_never_lifts_flagging_every_file_above_0(case in case()) {
        for run in case.scored(&[blanket(0..FILES), blanket((0..FILES).filter(|&file| file != CONTROL_FILE))]) {
            assert_has(&run["metrics"], json!({"score": 0, "recall": 1}));
        }
    }

    #[test]
    fn a_further_place_never_loses_its_own_rows_find(
        case in case(),
        place in lined_place(),
        scans in prop::collection::vec(scan(), 20),
    ) {
        // Source would grow with the place.
        let mut case = Case { has_source: false, ..case };
        let before = case.scored(&scans);
        case.rows.iter_mut().find(|row| row.id == "V").unwrap().also.push(place);
        let found = |run: &Value| run["categories"][format!("kind-{CATEGORY_OF_V}")]["counts"]["tp"].as_u64().unwrap();
        for (before, after) in before.iter().zip(&case.scored(&scans)) {
            prop_assert!(found(after) >= found(before));
        }
    }
}
