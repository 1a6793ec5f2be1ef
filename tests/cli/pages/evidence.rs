//! The pages that list what each figure counts.

use scraper::Html;

use super::*;
use crate::site::{select, text_of};

const PAGE: &str = "evidence/a/all.html";

/// 11 of 15 bugs found, 2 of 15 safe look-alikes flagged, 3 hallucinations, a repeat, and a finding out of scope.
fn mixed() -> Site {
    let workspace = Workspace::empty();
    ladder(&workspace, "app", 15, json!({}));
    workspace.truth("calm", &[control("k.py")]).scan("a/calm", &findings(&["k.py:1", "k.py:2", "k.py:3"]));
    Site::build(workspace.scan("a/app", &[flagging(1..=11, 2), findings(&["bugs.py:21", "other.py:1"])].concat()))
}

#[test]
fn each_figure_shows_the_sum_that_gives_it() {
    let site = mixed();
    for (figure, value, sum) in [
        ("Score", "45.6", "73.3% recall − 27.8% false-alarm rate"),
        ("Recall", "73.3% 11 of 15", "15 = 11 found + 4 missed"),
        ("Precision", "68.8% 11 of 16", "16 = 11 found + 5 false alarms"),
        ("False-alarm rate", "27.8% 5 of 18", "18 = 5 false alarms + 13 left alone"),
        (
            "Finding precision",
            "61.1% 11 of 18",
            "18 = 11 first reports + 1 repeat + 2 on safe look-alikes + 3 hallucinations + 1 out of scope",
        ),
    ] {
        assert_eq!(["Value", "How it adds up"].map(|column| site.cell(PAGE, "Figures", figure, column)), [value, sum]);
    }
}

#[test]
fn the_false_alarms_are_those_listed_and_the_hallucinations() {
    let site = mixed();
    assert_eq!(site.at(&format!("{PAGE}#false-alarms")), "False alarms 5");
    assert_says(&site.text(PAGE), &["5 = 2 on safe look-alikes, listed here, + 3 hallucinations, listed next."]);
    assert_eq!(site.texts(PAGE, "#false-alarms + p + dl dd a"), ["safe.py:20", "safe.py:40"]);
    assert_eq!(site.texts(PAGE, "#hallucinations + dl dd a"), ["k.py:1", "k.py:2", "k.py:3"]);
}

#[test]
fn every_list_adds_up_to_its_heading_over_trials_and_unscanned_fixtures() {
    let site = Site::build(&varied());
    let scores = site.source("data/scores.json").parse::<Value>().unwrap();
    let last_number = |text: &str| text.rsplit(' ').next().unwrap().parse::<f64>().unwrap();
    for run in scores["runs"].as_array().unwrap() {
        let page = format!("evidence/{}/all.html", run["id"].as_str().unwrap());
        let html = Html::parse_document(site.source(&page));
        for (list, count) in [
            ("found", "tp"),
            ("missed", "fn"),
            ("left-alone", "tn"),
            ("hallucinations", "hallucinations"),
            ("borderline", "borderlineAgreed"),
            ("disagreed", "borderlineDisagreed"),
        ] {
            let entries = select(html.root_element(), &format!("#{list} + dl dd a"));
            let weight = |entry: String| match entry.split(' ').collect::<Vec<_>>()[..] {
                [.., "in", times, "of", trials] => last_number(times) / last_number(trials),
                _ => 1.0,
            };
            let listed: f64 = entries.into_iter().map(text_of).map(weight).sum();
            let heading = last_number(&site.at(&format!("{page}#{list}")));
            assert!((listed - run["counts"][count].as_f64().unwrap()).abs() < 1e-6, "{page}#{list} lists {listed}");
            assert!((listed - heading).abs() < 0.05, "{page}#{list} lists {listed} under {heading}");
        }
    }
}

#[test]
fn a_leaderboard_figure_leads_to_the_code_or_the_reason_in_two_clicks() {
    let site = Site::build(&varied());
    assert_eq!(site.follow("index.html", "22%"), "evidence/llm/all.html#found");
    assert_eq!(site.follow("evidence/llm/all.html", "a.ts:70"), "fixtures/web~code/a.ts.html#row-V2");
    assert_eq!(site.follow("evidence/llm/all.html", "Web app"), "scans/llm/web.html#found");
    assert_says(&site.at("scans/llm/web.html#row-V2"), &["found in 2 of 3", "const line70 = 1;"]);
}
