//! All that `score` and `explain` print, so that a change shows as a diff.

use crate::pages::varied;

#[test]
fn score_prints_the_answer_and_the_leaderboard() {
    insta::assert_snapshot!("score", varied().ok("score").stdout);
}

#[test]
fn score_prints_one_run() {
    insta::assert_snapshot!("score_of_a_run", varied().ok("score --run wide").stdout);
}

#[test]
fn explain_prints_every_verdict_with_its_code() {
    insta::assert_snapshot!("explain", varied().ok("explain wide web").stdout);
}

#[test]
fn explain_prints_a_label_in_each_trial() {
    insta::assert_snapshot!("explain_of_trials", varied().ok("explain llm web V2").stdout);
}
