//! SARIF's indirections: rules, bases, artifacts and message templates.

use serde_json::json;

use super::{at, refusal, sarif};
use crate::support::*;

#[test]
fn sarif_skips_what_is_suppressed_passed_or_absent() {
    let skipped = [
        json!({"kind": "pass"}),
        json!({"baselineState": "absent"}),
        json!({"suppressions": [{}]}),
        json!({"suppressions": [{"status": "accepted"}]}),
    ];
    let kept = [
        json!({"suppressions": []}),
        json!({"suppressions": [{"status": "rejected"}]}),
        json!({"suppressions": [{"state": "underReview"}]}),
        json!({"kind": "fail", "suppressions": null}),
    ];
    let results: Vec<_> = skipped.into_iter().chain(kept).map(|result| with(result, json!({"ruleId": "r"}))).collect();
    assert_has(&sarif(json!({"results": results})), json!({"skipped": 4, "findings": [{}, {}, {}, {}]}));
}

#[test]
fn an_id_with_several_parts_finds_its_rule_and_a_null_rule_keeps_its_index() {
    let tool = json!({"driver": {"rules": [null, {"id": "A", "properties": {"tags": ["CWE-89"]}}]}});
    assert_has(
        &sarif(json!({"tool": tool, "results": [{"ruleId": "A/b/c"}, {"ruleIndex": 1}]}))["findings"],
        json!([{"rule": "A/b/c", "cwe": [89]}, {"rule": "A", "cwe": [89]}]),
    );
}

#[test]
fn what_many_results_point_to_is_cut_before_it_is_copied() {
    let long = "x".repeat(1_000_000);
    let tags: Vec<String> = (1..10_000).map(|cwe| format!("CWE-{cwe}")).collect();
    let run = json!({
        "tool": {"driver": {"rules": [{"id": long, "properties": {"category": long, "tags": tags}}]}},
        "artifacts": [{"location": {"uri": long}}],
        "results": [{
            "ruleIndex": 0,
            "message": {"text": "{0}".repeat(100_000), "arguments": [long]},
            "locations": vec![at(json!({"index": 0}), json!(null)); 500],
        }],
    });
    let cut = format!("{}…", &long[..1_999]);
    let finding = json!({"file": cut, "rule": cut, "category": cut, "cwe": (1..=100).collect::<Vec<_>>()});
    assert_has(&sarif(run)["findings"], json!(vec![finding; 500]));
}

#[test]
fn a_chain_of_more_than_32_bases_is_refused() {
    let run = |length: usize| {
        let bases = (0..length).map(|id| (id.to_string(), json!({"uri": "a/", "uriBaseId": (id + 1).to_string()})));
        let location = at(json!({"uri": "b", "uriBaseId": "0"}), json!(null));
        json!({"originalUriBaseIds": bases.collect::<serde_json::Value>(), "results": [{"locations": [location]}]})
    };
    assert_eq!(sarif(run(32))["findings"][0]["file"], "a/".repeat(32) + "b");
    assert_says(&refusal(json!({"version": "2.1.0", "runs": [run(33)]}), ""), &["more than 32 bases"]);
}

#[test]
fn sarif_paths_follow_artifacts_and_bases_even_in_a_cycle() {
    let bases = json!({"SRC": {"uri": "src", "uriBaseId": "TOP"}, "TOP": {"uri": "file:///C:/ci/"}, "LOOP": {"uri": "x/", "uriBaseId": "LOOP"}});
    let artifacts = [
        json!({"uri": "a.js", "uriBaseId": "SRC"}),
        json!({"index": 0}),
        json!({"uri": "c.js", "uriBaseId": "LOOP", "index": -1}),
        json!({"uri": "%5Bid%5D/a%2520b.js", "uriBaseId": "UNDEFINED"}),
    ];
    let run = json!({"originalUriBaseIds": bases, "artifacts": [{"location": {"uri": "b.js"}}], "results": [{"locations": artifacts.map(|artifact| at(artifact, json!({"charOffset": 4})))}]});
    let files =
        ["C:/ci/src/a.js", "b.js", "x/c.js", "[id]/a%20b.js"].map(|file| json!({"file": file, "lineStart": null}));
    assert_has(&sarif(run), json!({"findings": files}));
}

#[test]
fn sarif_rules_are_found_by_id_before_index_and_give_cwes_and_a_category() {
    let taxon = |id: &str, taxonomy: &str| json!({"id": id, "toolComponent": {"name": taxonomy}});
    let tool = json!({
        "driver": {"rules": [{"id": "first", "properties": {"tags": ["external/cwe/cwe-079", "2021"], "category": "xss"}}]},
        "extensions": [{"rules": [{"id": "second", "relationships": [{"target": taxon("89", "CWE")}, {"target": taxon("3", "OWASP")}]}]}],
    });
    let results = json!([
        {"ruleIndex": 0},
        {"ruleId": "second", "ruleIndex": 0},
        {"rule": {"index": 0, "toolComponent": {"index": 0}}, "taxa": [taxon("22", "cwe")], "properties": {"cwe": "CWE-798: Title"}},
    ]);
    let expected = json!([{"rule": "first", "cwe": [79], "category": "xss"}, {"rule": "second", "cwe": [89], "category": null}, {"rule": "second", "cwe": [22, 89, 798]}]);
    assert_has(&sarif(json!({"results": results, "tool": tool}))["findings"], expected);
}

#[test]
fn a_sarif_uri_stays_raw_where_only_that_is_a_known_file() {
    let workspace = Workspace::with_rows(&[bug("raw", "a%20b.js:1"), bug("encoded", "[id]/c d.js:1")]);
    let locations =
        ["/src/a%20b.js", "/src/%5Bid%5D/c%20d.js"].map(|uri| at(json!({"uri": uri}), json!({"startLine": 1})));
    workspace.json(
        "results/tool/app.sarif",
        &json!({"version": "2.1.0", "runs": [{"results": [{"locations": locations}]}]}),
    );
    assert_has(&workspace.scores()["tool"]["counts"], json!({"tp": 2}));
}

#[test]
fn a_sarif_message_is_filled_in_from_its_rule_and_a_long_one_is_cut() {
    let workspace = Workspace::with_rows(&[bug("1", "a:1")]);
    let results = json!([{"ruleId": "r", "message": {"id": "default", "arguments": ["x", "{0}"]}}, {"message": {"text": "é".repeat(3000)}}]);
    let tool =
        json!({"driver": {"rules": [{"id": "r", "messageStrings": {"default": {"text": "{1} then {0} {kept}"}}}]}});
    workspace
        .json("results/tool/app.sarif", &json!({"version": "2.1.0", "runs": [{"tool": tool, "results": results}]}));
    assert_says(&workspace.ok("explain tool app").stdout, &["{0} then x {kept}", &format!(" {}…", "é".repeat(1999))]);
}

#[test]
fn other_sarif_versions_and_external_files_are_refused_by_name() {
    assert_says(
        &refusal(json!({"version": "1.0.0", "runs": [{"tool": {"name": "t"}, "results": 7}]}), ""),
        &["SARIF 1.x"],
    );
    assert_says(&refusal(json!({"version": "2.0.0-csd.2", "runs": []}), ""), &["SARIF 2.0"]);
    let external = json!({"version": "2.1.0", "runs": [{"externalPropertyFileReferences": {"results": []}}]});
    assert_says(&refusal(external, ""), &["externalPropertyFileReferences"]);
}
