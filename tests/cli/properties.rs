//! What must hold for any rows and findings. The cases are seeded, so each run tries the same ones.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::support::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Vulnerable,
    Borderline,
    Safe,
    Control,
    Shadowed,
}

/// A file, and perhaps lines in it.
type Place = (u8, Option<(u32, u32)>);

#[derive(Debug, Clone)]
struct Row {
    id: String,
    place: Place,
    is_vulnerable: bool,
    is_borderline: bool,
    category: u8,
}

#[derive(Debug, Clone)]
struct Found {
    place: Place,
    category: u8,
}

const CONTROL_FILE: u8 = 3;

fn lines() -> impl Strategy<Value = (u32, u32)> {
    (1..70_u32, prop_oneof![4 => Just(0), 4 => 1..5_u32, 1 => 5..40_u32])
        .prop_map(|(start, more)| (start, start + more))
}

fn rows() -> impl Strategy<Value = Vec<Row>> {
    let row =
        (0..CONTROL_FILE, prop::option::weighted(0.97, lines()), any::<bool>(), prop::bool::weighted(0.25), 0..2_u8);
    prop::collection::vec(row, 1..25).prop_map(|rows| {
        let row =
            |(id, (file, lines, is_vulnerable, is_borderline, category)): (usize, (u8, Option<_>, bool, bool, u8))| {
                Row {
                    id: id.to_string(),
                    place: (file, lines),
                    is_vulnerable: is_vulnerable || lines.is_none(),
                    is_borderline,
                    category,
                }
            };
        let control = Row {
            id: "K".into(),
            place: (CONTROL_FILE, None),
            is_vulnerable: false,
            is_borderline: false,
            category: 0,
        };
        let bug =
            Row { id: "V".into(), place: (0, Some((30, 31))), is_vulnerable: true, is_borderline: false, category: 0 };
        rows.into_iter().enumerate().map(row).chain([control, bug]).collect()
    })
}

fn scan() -> impl Strategy<Value = Vec<Found>> {
    let found = (0..CONTROL_FILE + 2, prop::option::weighted(0.93, lines()), 0..2_u8);
    prop::collection::vec(found.prop_map(|(file, lines, category)| Found { place: (file, lines), category }), 0..25)
}

fn written((file, lines): Place, category: u8) -> Value {
    let at = lines.map_or(format!("{file}.ts"), |(start, end)| format!("{file}.ts:{start}-{end}"));
    with(finding(&at), json!({"category": format!("kind-{category}")}))
}

/// Each scan's run, in order.
fn scored(rows: &[Row], scans: &[Vec<Found>]) -> Vec<Value> {
    let row = |row: &Row| {
        let label = if row.is_vulnerable { "vulnerable" } else { "safe" };
        with(
            written(row.place, row.category),
            json!({"id": row.id, "label": label, "confidence": u8::from(!row.is_borderline), "wholeFile": row.place.1.is_none()}),
        )
    };
    let workspace = Workspace::with_rows(&rows.iter().map(row).collect::<Vec<_>>());
    for (run, scan) in scans.iter().enumerate() {
        workspace.scan(
            &format!("{run}/app"),
            &scan.iter().map(|found| written(found.place, found.category)).collect::<Vec<_>>(),
        );
    }
    let scores = workspace.scores();
    (0..scans.len()).map(|run| scores[run.to_string()].clone()).collect()
}

/// Nothing where a finding can never reach the row.
fn distance(row: Place, found: Place) -> Option<u32> {
    match (row.1, found.1) {
        _ if row.0 != found.0 => None,
        (None, _) => Some(0),
        (_, None) => None,
        (Some(row), Some(found)) => (row.0..=row.1).flat_map(|a| (found.0..=found.1).map(move |b| a.abs_diff(b))).min(),
    }
}

fn kind(row: &Row, rows: &[Row]) -> Kind {
    let shadows =
        |other: &Row| other.is_vulnerable && !other.is_borderline && distance(other.place, row.place) == Some(0);
    match row {
        Row { is_borderline: true, .. } => Kind::Borderline,
        Row { is_vulnerable: true, .. } => Kind::Vulnerable,
        Row { place: (_, None), .. } => Kind::Control,
        _ if rows.iter().any(shadows) => Kind::Shadowed,
        _ => Kind::Safe,
    }
}

/// The rules as they are written, with every row tried against the finding.
fn flagged_by<'a>(found: &Found, rows: &'a [Row]) -> Vec<&'a Row> {
    let reached =
        |row: &'a Row| Some((distance(row.place, found.place).filter(|&lines| lines <= 5)?, kind(row, rows), row));
    let mut near: Vec<_> = rows.iter().filter_map(reached).filter(|near| near.1 != Kind::Shadowed).collect();
    near.sort_by_key(|&(distance, kind, row)| (distance, kind, row.place.1, &row.id));
    let overlapped: Vec<&Row> = near.iter().filter(|near| near.0 == 0).map(|near| near.2).collect();
    let undisputed = near.iter().find(|near| near.1 != Kind::Borderline).filter(|near| near.1 == Kind::Vulnerable);
    if overlapped.is_empty() {
        undisputed.or(near.first()).map(|near| near.2).into_iter().collect()
    } else {
        overlapped
    }
}

fn naive_counts(rows: &[Row], scan: &[Found]) -> Value {
    let flags: Vec<Vec<&Row>> = scan.iter().map(|found| flagged_by(found, rows)).collect();
    let on = |row: &Row| {
        (0..scan.len()).filter(|&at| flags[at].iter().any(|flagged| flagged.id == row.id)).collect::<Vec<_>>()
    };
    let of = |wanted| rows.iter().filter(move |row| kind(row, rows) == wanted);
    let hit = |wanted| of(wanted).filter(|row| !on(row).is_empty()).count();
    let mut bugs: Vec<&Row> = of(Kind::Vulnerable).collect();
    bugs.sort_by_key(|row| (row.place.1, &row.id));
    let mut taken = Vec::new();
    for row in bugs {
        let off = |at: usize| row.place.1.zip(scan[at].place.1).map(|(a, b)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1));
        let free = on(row).into_iter().filter(|at| !taken.contains(at));
        taken.extend(free.min_by_key(|&at| (distance(row.place, scan[at].place), off(at), scan[at].place.1)));
    }
    let hallucinations = scan.iter().filter(|found| found.place.0 == CONTROL_FILE).count();
    let agreed = of(Kind::Borderline).filter(|row| on(row).is_empty() != row.is_vulnerable).count();
    json!({
        "tp": hit(Kind::Vulnerable),
        "fn": of(Kind::Vulnerable).count() - hit(Kind::Vulnerable),
        "fp": hit(Kind::Safe) + hallucinations,
        "tn": of(Kind::Safe).count() + 1 - hit(Kind::Safe) - hit(Kind::Control),
        "hallucinations": hallucinations,
        "primary": taken.len(),
        "repeats": flags.iter().filter(|flagged| flagged.iter().any(|row| kind(row, rows) == Kind::Vulnerable)).count() - taken.len(),
        "outOfScope": flags.iter().filter(|flagged| flagged.is_empty()).count(),
        "borderlineFindings": flags.iter().filter(|flagged| is_only_borderline(flagged)).count(),
        "categoryAgreed": of(Kind::Vulnerable).filter(|row| on(row).iter().any(|&at| scan[at].category == row.category)).count(),
        "borderlineAgreed": agreed,
        "borderlineDisagreed": of(Kind::Borderline).count() - agreed,
    })
}

fn is_only_borderline(flagged: &[&Row]) -> bool {
    !flagged.is_empty() && flagged.iter().all(|row| row.is_borderline)
}

fn pick(object: &Value, keys: &[&str]) -> Vec<Value> {
    keys.iter().map(|key| object[key].clone()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn the_fast_matcher_equals_a_naive_one(rows in rows(), scans in prop::collection::vec(scan(), 20)) {
        for (run, scan) in scored(&rows, &scans).iter().zip(&scans) {
            assert_has(&run["counts"], naive_counts(&rows, scan));
        }
    }

    #[test]
    fn the_order_of_rows_and_findings_changes_nothing(
        (rows, shuffled_rows) in rows().prop_flat_map(|rows| (Just(rows.clone()), Just(rows).prop_shuffle())),
        (scan, shuffled_scan) in scan().prop_flat_map(|scan| (Just(scan.clone()), Just(scan).prop_shuffle())),
    ) {
        prop_assert_eq!(scored(&rows, &[scan]), scored(&shuffled_rows, &[shuffled_scan]));
    }

    #[test]
    fn findings_on_only_borderline_rows_move_no_precision_or_recall(rows in rows(), scan in scan()) {
        let without = scan.iter().filter(|found| !is_only_borderline(&flagged_by(found, &rows))).cloned().collect();
        let runs = scored(&rows, &[scan, without]);
        let keys = ["precision", "findingPrecision", "recall", "score"];
        prop_assert_eq!(pick(&runs[0]["metrics"], &keys), pick(&runs[1]["metrics"], &keys));
    }

    #[test]
    fn the_category_moves_no_tp_fp_or_fn(rows in rows(), scan in scan()) {
        let swapped = scan.iter().map(|found| Found { category: 1 - found.category, ..*found }).collect();
        let runs = scored(&rows, &[scan, swapped]);
        prop_assert_eq!(pick(&runs[0]["counts"], &["tp", "fp", "fn"]), pick(&runs[1]["counts"], &["tp", "fp", "fn"]));
    }

    #[test]
    fn every_metric_but_the_score_is_within_0_and_1(rows in rows(), scans in prop::collection::vec(scan(), 5)) {
        for run in scored(&rows, &scans) {
            for (key, value) in run["metrics"].as_object().unwrap() {
                let lowest = if key == "score" { -1.0 } else { 0.0 };
                prop_assert!(value.as_f64().is_none_or(|value| (lowest..=1.0).contains(&value)), "{key} is {value}");
            }
        }
    }

    #[test]
    fn reporting_exactly_the_bugs_is_perfect_and_flagging_every_file_scores_0(rows in rows()) {
        let bugs = rows.iter().filter(|row| kind(row, &rows) == Kind::Vulnerable).map(|row| Found { place: row.place, category: 0 });
        let everything = (0..=CONTROL_FILE).map(|file| Found { place: (file, Some((1, 999))), category: 0 });
        let runs = scored(&rows, &[bugs.collect(), everything.collect()]);
        let perfect = json!({"score": 1, "recall": 1, "precision": 1, "f1": 1, "findingPrecision": 1, "hallucinationRate": 0, "falseAlarmRate": 0});
        assert_has(&runs[0]["metrics"], perfect);
        assert_has(&runs[1]["metrics"], json!({"score": 0, "recall": 1}));
    }
}
