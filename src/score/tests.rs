//! What is said of several runs at once: duels, best pairs, the label review and how steady the order is.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::duel::Duel;
use super::{Analysis, Scores};
use crate::load::{self, Depth};
use crate::model::{Count, Figures, Metric, Row, RunId, Slice, Workspace};

/// A workspace in which row `n` of a fixture is on line 10 of the file `n`.
struct Draft(TempDir);

impl Draft {
    fn ranked_by(metric: &str) -> Self {
        let draft = Self(TempDir::new().unwrap());
        draft.write("codesecbench.toml", format!("scoring.rank_by = '{metric}'"));
        draft
    }

    fn write(&self, path: &str, text: impl ToString) -> &Self {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.to_string()).unwrap();
        self
    }

    /// The bugs come first.
    fn fixture(&self, name: &str, bugs: usize, safe_rows: usize) -> &Self {
        let label = |n| if n < bugs { "vulnerable" } else { "safe" };
        let row = |n: usize| json!({"id": n, "file": n.to_string(), "line": 10, "label": label(n), "category": "c"});
        self.write(
            &format!("corpus/{name}/truth.json"),
            json!({"rows": Value::from_iter((0..bugs + safe_rows).map(row))}),
        )
    }

    fn scan(&self, name: &str, rows: impl IntoIterator<Item = usize>) -> &Self {
        let finding = |n: usize| json!({"file": n.to_string(), "line": 10});
        self.write(&format!("results/{name}.json"), Value::from_iter(rows.into_iter().map(finding)))
    }

    fn run_file(&self, run: &str, info: Value) -> &Self {
        self.write(&format!("results/{run}/run.json"), info)
    }

    fn analysed(&self, check: impl FnOnce(&Workspace, &Analysis<'_>)) {
        let (workspace, problems) = load::workspace(self.0.path(), Depth::Results);
        assert!(problems.errors.is_empty());
        let scores = Scores::of(&workspace);
        check(&workspace, &Analysis::of(&scores, &scores.scorecard()));
    }

    fn only_duel(&self, check: impl FnOnce(&Duel)) {
        self.analysed(|_, analysis| check(&analysis.duels.all[0]));
    }
}

fn counts(figures: &Figures) -> [f64; 4] {
    [Count::Tp, Count::Fn, Count::Fp, Count::Tn].map(|count| figures.count(count))
}

fn pair(workspace: &Workspace, first: RunId, second: RunId) -> String {
    format!("{} {}", workspace.runs[first].name, workspace.runs[second].name)
}

fn names<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<&'a str> {
    rows.into_iter().map(|row| &*row.name).collect()
}

#[test]
fn a_duel_is_judged_on_what_both_scanned_and_says_when_that_reverses_the_order() {
    let draft = Draft::ranked_by("score");
    draft.fixture("both", 30, 20).fixture("one", 40, 0).scan("narrow/both", 0..25);
    draft.scan("wide/both", (0..5).chain(30..32)).scan("wide/one", 0..40).only_duel(|duel| {
        assert_eq!([&duel.first.figures, &duel.second.figures].map(counts), [[5., 25., 2., 18.], [25., 5., 0., 20.]]);
        assert_eq!((duel.first.wins, duel.second.wins), (0, 1000));
        assert_eq!((duel.is_reversed, duel.is_identical, duel.left_out.len()), (true, false, 1));
        assert_eq!(counts(&duel.together), [65., 5., 2., 18.]);
    });
}

#[test]
fn runs_that_differ_only_where_one_did_not_look_are_identical_and_level() {
    let draft = Draft::ranked_by("score");
    draft.fixture("both", 9, 9).fixture("one", 9, 9).scan("a/both", 5..12).scan("b/both", 5..12);
    draft.scan("b/one", 0..9).only_duel(|duel| {
        assert_eq!((duel.first.wins, duel.second.wins, duel.is_identical, duel.is_reversed), (0, 0, true, false));
        assert!(duel.by(Metric::Score).is_none());
    });
}

#[test]
fn runs_that_share_no_fixture_are_neither_identical_nor_told_apart() {
    let draft = Draft::ranked_by("score");
    draft.fixture("x", 9, 9).fixture("y", 9, 9).scan("a/x", 0..9).scan("b/y", 9..18).only_duel(|duel| {
        assert_eq!((duel.first.wins, duel.second.wins, duel.is_identical, duel.is_reversed), (0, 0, false, false));
    });
}

#[test]
fn thirds_in_the_fixtures_left_out_give_a_silent_run_no_precision() {
    let draft = Draft::ranked_by("precision");
    draft.fixture("both", 9, 9).scan("a/both", []).scan("b/both", []);
    for name in ["x", "y"] {
        draft.fixture(name, 9, 9).scan(&format!("a/{name}/1"), 0..9).scan(&format!("a/{name}/2"), 0..4);
        draft.scan(&format!("a/{name}/3"), []);
    }
    draft.only_duel(|duel| assert_eq!((duel.first.wins, duel.second.wins), (0, 0)));
}

#[test]
fn duels_are_among_current_runs_and_between_consecutive_versions() {
    let draft = Draft::ranked_by("recall");
    draft.fixture("app", 9, 0).scan("other/app", 0..9);
    for (version, found) in [(1, 2), (2, 1), (3, 3)] {
        draft.scan(&format!("v{version}/app"), 0..found);
        draft.run_file(&format!("v{version}"), json!({"tool": "t", "version": version.to_string()}));
    }
    draft.analysed(|workspace, analysis| {
        let pairs = analysis.duels.all.iter().map(|duel| pair(workspace, duel.first.run, duel.second.run));
        assert_eq!(pairs.collect::<Vec<_>>(), ["other v3", "v1 v2", "v3 v2"]);
    });
}

#[test]
fn the_best_pairs_pool_the_findings_of_ranked_runs() {
    let draft = Draft::ranked_by("score");
    draft.fixture("app", 4, 4).scan("a/app", [0, 1]).scan("b/app/1", [2, 3, 4, 5, 6, 7]).scan("b/app/2", [2]);
    draft.scan("c/app", [0]).scan("ruler/app", 0..4).run_file("ruler", json!({"reference": true}));
    draft.analysed(|workspace, analysis| {
        let pairs = analysis.duels.best_pairs.iter();
        let told = pairs.map(|it| (pair(workspace, it.first, it.second), counts(&it.figures), it.finds_most));
        let expected =
            [("a c", [2., 2., 0., 4.], false), ("a b", [3.5, 0.5, 2., 2.], true), ("c b", [2.5, 1.5, 2., 2.], false)];
        assert_eq!(told.collect::<Vec<_>>(), expected.map(|(pair, counts, most)| (pair.to_owned(), counts, most)));
    });
}

#[test]
fn a_reference_run_is_left_out_of_what_is_said_of_the_scanners() {
    let draft = Draft::ranked_by("score");
    draft.fixture("app", 3, 2).scan("a/app", [0, 1, 3, 4, 8, 9]).scan("b/app", [1, 3, 8]);
    draft.scan("ruler/app", [0, 2, 4, 9]).run_file("ruler", json!({"reference": true})).analysed(|_, analysis| {
        let review = &analysis.review;
        assert_eq!(names(review.unfound.iter().map(|vote| vote.row)), ["2"]);
        assert_eq!(names(review.mostly_flagged.iter().map(|vote| vote.row)), ["3"]);
        assert_eq!(review.unlabelled.iter().map(|cluster| cluster.file).collect::<Vec<_>>(), ["8"]);
        let alone: Vec<_> = analysis.found_alone.iter().map(|rows| names(rows.iter().copied())).collect();
        assert_eq!(alone, [vec!["0"], vec![], vec![]]);
    });
}

#[test]
fn a_run_is_steady_within_one_place_and_a_pair_while_it_never_ties_or_swaps() {
    let draft = Draft::ranked_by("score");
    // Only `named` and `twin` name the category, so where it is required they go from third to first.
    let named = json!([{"file": "0", "line": 10, "category": "c"}]);
    draft.fixture("app", 4, 1).scan("a/app", 0..3).scan("b/app", 0..2).scan("wrong/app", [4]);
    draft.write("results/named/app.json", &named).write("results/twin/app.json", &named);
    draft.analysed(|_, Analysis { robustness, .. }| {
        // There `a`, `b` and `wrong` tie in third place, from first, second and fifth.
        assert_eq!((robustness.steady_runs, robustness.pairs, robustness.steady_pairs), (1, 9, 2));
    });
}

#[test]
fn a_duel_reverses_no_order_where_the_two_are_level_overall() {
    let draft = Draft::ranked_by("recall");
    draft.fixture("both", 4, 0).fixture("one", 4, 0).scan("a/both", [0]).scan("a/one", [0]).scan("b/both", 0..2);
    draft.only_duel(|duel| {
        assert_eq!(duel.by(Metric::Recall).map(|[leader, _]| leader.run), Some(duel.second.run));
        assert!(!duel.is_reversed);
    });
}

#[test]
fn five_pairs_are_listed_where_the_best_also_finds_most() {
    let draft = Draft::ranked_by("recall");
    draft.fixture("app", 10, 0).scan("a/app", 0..4).scan("b/app", 4..7).scan("c/app", 7..9).scan("d/app", [9]);
    draft.analysed(|_, analysis| {
        let found: Vec<f64> = analysis.duels.best_pairs.iter().map(|pair| pair.figures.count(Count::Tp)).collect();
        assert_eq!(found, [7.0, 6.0, 5.0, 5.0, 4.0]);
    });
}

#[test]
fn a_run_that_did_not_scan_a_fixture_comes_after_one_that_scores_below_zero_on_it() {
    let draft = Draft::ranked_by("score");
    draft.fixture("app", 1, 1).fixture("other", 1, 1).scan("absent/other", [0]).scan("wrong/app", [1]);
    let (workspace, _) = load::workspace(draft.0.path(), Depth::Results);
    let scorecard = Scores::of(&workspace).scorecard();
    let order = &scorecard.leaderboard(&Slice::Fixture("app".into())).order;
    assert_eq!(pair(&workspace, order[0], order[1]), "wrong absent");
}

#[test]
fn unlabelled_findings_are_at_one_place_within_the_tolerance_of_the_first() {
    let draft = Draft::ranked_by("score");
    let at = |places: &[(&str, u32)]| {
        Value::from_iter(places.iter().map(|(file, line)| json!({"file": file, "line": line})))
    };
    draft.fixture("app", 1, 1).write("results/a/app.json", at(&[("x", 15), ("x", 16), ("y", 10)]));
    draft.write("results/b/app.json", at(&[("x", 10), ("x", 21), ("x", 22), ("z", 10)])).analysed(|_, analysis| {
        let places = analysis.review.unlabelled.iter().map(|place| format!("{}:{}", place.file, place.starts));
        assert_eq!(places.collect::<Vec<_>>(), ["x:10–15", "x:16–21"]);
    });
}

#[test]
fn a_bug_that_only_an_old_version_found_is_not_unfound_and_old_versions_have_no_vote() {
    let draft = Draft::ranked_by("recall");
    draft.fixture("app", 2, 0).scan("old/app", [0]).scan("new/app", []);
    draft.run_file("old", json!({"tool": "t", "version": "1"})).run_file("new", json!({"tool": "t", "version": "2"}));
    draft.analysed(|_, analysis| {
        let votes: Vec<_> = analysis.review.unfound.iter().map(|vote| (&*vote.row.name, vote.scanned)).collect();
        assert_eq!(votes, [("1", 1)]);
    });
}
