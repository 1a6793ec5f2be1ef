//! Which rules, fixtures, rows and runs were added, removed or changed.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;

use super::Scored;
use crate::model::{Fixture, Row, Run, Workspace};
use crate::text::list;

/// Something that was added, removed or changed.
#[derive(Serialize)]
pub(super) struct Edit {
    pub name: String,
    pub change: &'static str,
    pub details: Vec<String>,
}

/// Things by name, each with its properties.
pub(super) type Described = BTreeMap<String, Vec<(String, String)>>;

pub(super) fn edits([before, after]: [Described; 2]) -> Vec<Edit> {
    let whole = |name: &String, change, properties: &[(String, String)]| {
        let details = properties
            .iter()
            .filter(|(key, value)| !value.is_empty() && !is_long(key))
            .map(|(key, value)| format!("{key} {value}"));
        Edit { name: name.clone(), change, details: details.collect() }
    };
    let mut edits: Vec<Edit> = before
        .iter()
        .filter(|(name, _)| !after.contains_key(*name))
        .map(|(name, old)| whole(name, "removed", old))
        .collect();
    for (name, new) in &after {
        let Some(old) = before.get(name) else {
            edits.push(whole(name, "added", new));
            continue;
        };
        let shown = |value: &String| if value.is_empty() { "none".into() } else { value.clone() };
        let changed = old.iter().zip(new).filter(|(old, new)| old != new);
        let details: Vec<String> = changed
            .map(|((key, old), (_, new))| {
                if is_long(key) { format!("{key} changed") } else { format!("{key} {} → {}", shown(old), shown(new)) }
            })
            .collect();
        edits.extend((!details.is_empty()).then(|| Edit { name: name.clone(), change: "changed", details }));
    }
    edits
}

/// Properties of which it is enough to say that they changed.
fn is_long(key: &str) -> bool {
    matches!(key, "note" | "findings" | "category map" | "command")
}

fn properties<const N: usize>(all: [(&str, String); N]) -> Vec<(String, String)> {
    all.map(|(key, value)| (key.into(), value)).into()
}

fn cwes(cwes: &[u32]) -> String {
    list(&cwes.iter().map(u32::to_string).collect::<Vec<_>>())
}

pub(super) fn rules(side: Scored<'_>) -> Described {
    let workspace = side.catalog.workspace;
    let scoring = properties([
        ("tolerance", workspace.scoring.tolerance.to_string()),
        ("rank_by", side.catalog.scores.rank_by.key().into()),
        ("local_llm_models", list(&workspace.scoring.local_llm_models)),
    ]);
    let categories = workspace
        .categories
        .iter()
        .map(|category| (format!("category {}", category.id), properties([("cwe", cwes(&category.cwe))])));
    categories.chain([("scoring".into(), scoring)]).collect()
}

pub(super) fn fixtures(workspace: &Workspace) -> Described {
    let fixture = |fixture: &Fixture| {
        (fixture.name.clone(), properties([("language", fixture.language.clone().unwrap_or_default())]))
    };
    workspace.fixtures.iter().map(fixture).collect()
}

pub(super) fn rows(workspace: &Workspace) -> Described {
    let row = |row: &Row| {
        let text = |text: &Option<String>| text.clone().unwrap_or_default();
        let kind = if row.kind.name() == row.label.name() {
            row.kind.name().into()
        } else {
            format!("{} ({})", row.label.name(), row.kind.name())
        };
        properties([
            ("label", kind),
            ("at", row.location()),
            ("category", text(&row.category)),
            ("cwe", cwes(&row.cwe)),
            ("severity", text(&row.severity)),
            ("note", text(&row.note)),
        ])
    };
    let all = workspace
        .fixtures
        .iter()
        .flat_map(|fixture| fixture.rows.iter().map(move |each| (format!("{} {}", fixture.name, each.id), row(each))));
    all.collect()
}

pub(super) fn runs(side: Scored<'_>) -> Described {
    let catalog = side.catalog;
    let run = |(index, run): (usize, &Run)| {
        let standing = &side.board.standings[index];
        let described = properties([
            ("name", catalog.runs[index].label.clone()),
            ("fixtures scanned", standing.scanned.to_string()),
            ("by maintainer", if run.info.by_maintainer { "yes".into() } else { String::new() }),
            ("tuned on", list(&run.info.tuned_on)),
            ("command", run.info.command.clone().unwrap_or_default()),
            ("category map", format!("{:?}", run.info.categories)),
            ("findings", fingerprint(catalog.workspace, run).to_string()),
        ]);
        (run.id.clone(), described)
    };
    catalog.workspace.runs.iter().enumerate().map(run).collect()
}

/// Differs where what a run reported differs.
fn fingerprint(workspace: &Workspace, run: &Run) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (fixture, scan) in workspace.fixtures.iter().zip(&run.scans) {
        for trial in &scan.trials {
            (&fixture.name, trial.health.name()).hash(&mut hasher);
            trial.findings.iter().for_each(|found| {
                (&found.file, found.span, &found.rule, &found.category, &found.cwe).hash(&mut hasher)
            });
        }
    }
    hasher.finish()
}
