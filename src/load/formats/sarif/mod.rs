//! SARIF 2.1.0, as CodeQL, Snyk Code, Ruff and most other tools write it.

mod log;

use rustc_hash::FxHashMap;

use super::field::{Loose, cwe_number, cwe_set, cwe_tag};
use super::{Format, Json, Report, Unreadable};
use crate::load::path;
use crate::model::Finding;
use log::{ArtifactLocation, Header, Invocation, Location, Log, Properties, Reference, Rule, Run, SarifResult};

pub(super) const FORMAT: Format = Format {
    name: "sarif",
    extension: "sarif",
    marks: &["runs"],
    hints: &["$schema", "version"],
    clean_output: None,
    read,
};

/// Rule ids under which linters report a file that they could not parse.
const PARSE_ERRORS: [&str; 2] = ["invalid-syntax", "parse"];
const SECRET_SCANNERS: [&str; 5] = ["gitleaks", "trufflehog", "detect-secrets", "ggshield", "secretlint"];

fn read(json: Json<'_>) -> Result<Report, Unreadable> {
    let log: Log<'_> = json.parse().map_err(|fault| {
        // Another version's runs may not fit these structs, and then the version is the cause.
        let header = json.parse::<Header<'_>>().ok();
        header.and_then(|header| check_version(header.version.text(), "").err()).unwrap_or(fault)
    })?;
    check_version(log.version.text(), log.schema.text())?;
    let mut report = Report { has_errors: log.runs.is_empty(), paths_are_uris: true, ..Report::default() };
    for run in &log.runs {
        // Flawfinder points to the CWE list this way, which no finding depends on.
        if run.external_property_file_references.keys().any(|kind| kind != "taxonomies") {
            return Err(Unreadable::new(
                "SARIF with `externalPropertyFileReferences` is not supported",
                "have the scanner write everything into one file",
            ));
        }
        let tool = run.tool.driver.name.text().to_lowercase();
        report.by_secret_scanner |= SECRET_SCANNERS.iter().any(|name| tool.contains(name));
        report.has_errors |= run.results.is_none() || run.invocations.iter().any(has_failed);
        let reader = RunReader::new(run);
        let results = run.results.as_deref().unwrap_or_default();
        report.findings.reserve(results.len());
        for result in results {
            reader.add(&json.parse_part(result)?, &mut report);
        }
    }
    Ok(report)
}

fn check_version(version: &str, schema: &str) -> Result<(), Unreadable> {
    let refused =
        |name| Err(Unreadable::new(format!("SARIF {name} is not supported"), "have the scanner write SARIF 2.1.0"));
    let is = |number: &str| {
        version.starts_with(number) || (version.is_empty() && schema.contains(&format!("sarif-{number}")))
    };
    if is("1.0") {
        refused("1.x")
    } else if is("2.0") {
        refused("2.0")
    } else if is("2.1") || (version.is_empty() && schema.to_lowercase().contains("sarif")) {
        Ok(())
    } else {
        Err(Unreadable::unrecognised())
    }
}

fn has_failed(invocation: &Invocation<'_>) -> bool {
    let mut notifications =
        invocation.tool_execution_notifications.iter().chain(&invocation.tool_configuration_notifications);
    invocation.execution_successful == Some(false) || notifications.any(|note| note.level.text() == "error")
}

fn is_finding(result: &SarifResult<'_>) -> bool {
    let is_suppressed = result.suppressions.iter().any(|suppression| {
        [&suppression.status, &suppression.state].iter().all(|status| matches!(status.text(), "" | "accepted"))
    });
    !is_suppressed
        && !matches!(result.kind.text(), "pass" | "notApplicable" | "informational")
        && result.baseline_state.text() != "absent"
}

/// Resolves results against their run: indices and bases are local to it.
struct RunReader<'r, 'a> {
    run: &'r Run<'a>,
    rules: FxHashMap<&'r str, &'r Rule<'a>>,
}

impl<'r, 'a> RunReader<'r, 'a> {
    fn new(run: &'r Run<'a>) -> Self {
        let components = run.tool.extensions.iter().chain([&run.tool.driver]);
        let rules = components.flat_map(|component| &component.rules).map(|rule| (rule.id.text(), rule)).collect();
        Self { run, rules }
    }

    fn add(&self, result: &SarifResult<'_>, report: &mut Report) {
        let (rule_id, rule) = self.rule_of(result);
        if PARSE_ERRORS.contains(&rule_id) {
            return report.skip_parse_error();
        }
        if !is_finding(result) {
            report.skipped += 1;
            return;
        }
        let level = Some(result.level.text()).filter(|level| !level.is_empty());
        let nowhere = [Location::default()];
        // Some tools pack separate occurrences into one result.
        for location in if result.locations.is_empty() { &nowhere } else { result.locations.as_slice() } {
            let region = &location.physical_location.region;
            report.findings.push(Finding {
                file: self.uri_of(&location.physical_location.artifact_location).into(),
                span: region.start_line.up_to(region.end_line, region.end_column),
                rule: rule_id.into(),
                category: rule.map_or("", |rule| rule.properties.category.text()).into(),
                cwe: self.cwes_of(result, rule),
                severity: level.or(rule.map(|rule| rule.default_configuration.level.text())).unwrap_or_default().into(),
                message: self.message_of(result, rule).into(),
            });
        }
    }

    /// Indices can be stale, so one is followed only where it does not contradict the id.
    fn rule_of<'x>(&'x self, result: &'x SarifResult<'_>) -> (&'x str, Option<&'r Rule<'a>>) {
        let tool = &self.run.tool;
        let rules = &result.rule.tool_component.index.of(&tool.extensions).unwrap_or(&tool.driver).rules;
        let indexed = result.rule_index.of(rules).or(result.rule.index.of(rules));
        match [result.rule_id.text(), result.rule.id.text()].into_iter().find(|id| !id.is_empty()) {
            None => (indexed.map_or("", |rule| rule.id.text()), indexed),
            // An id can name a part of a rule: `CA5350/md5`.
            Some(id) => {
                let named = |id| self.rules.get(id).copied();
                let rule = indexed.filter(|rule| rule.id.text() == id).or_else(|| named(id));
                (id, rule.or_else(|| named(id.rsplit_once('/')?.0)))
            }
        }
    }

    fn uri_of(&self, location: &ArtifactLocation<'_>) -> String {
        let listed = location.index.of(&self.run.artifacts).filter(|_| location.uri.text().is_empty());
        let (uri, mut base_id) = match listed {
            Some(artifact) => (artifact.location.uri.text(), artifact.location.uri_base_id.text()),
            None => (location.uri.text(), location.uri_base_id.text()),
        };
        let mut uri = uri.to_owned();
        let bases = &self.run.original_uri_base_ids;
        let mut followed = Vec::new();
        while let Some(base) = bases.get(base_id).filter(|_| !followed.contains(&base_id)) {
            if uri.is_empty() || path::is_absolute(&path::normalised(&uri)) {
                break;
            }
            let folder = base.uri.text().trim();
            let slash = if folder.is_empty() || folder.ends_with('/') { "" } else { "/" };
            uri = format!("{folder}{slash}{uri}");
            followed.push(base_id);
            base_id = base.uri_base_id.text();
        }
        uri
    }

    fn cwes_of(&self, result: &SarifResult<'_>, rule: Option<&Rule<'_>>) -> Box<[u32]> {
        fn listed<'p>(properties: &'p Properties<'_>) -> impl Iterator<Item = u32> + 'p {
            properties.tags.texts().filter_map(cwe_tag).chain(properties.cwe.cwes()).chain(properties.cwes.cwes())
        }
        let related =
            rule.into_iter().flat_map(|rule| &rule.relationships).filter_map(|r| self.cwe_of_taxon(&r.target));
        let taxa = result.taxa.iter().filter_map(|taxon| self.cwe_of_taxon(taxon));
        let of_rule = rule.into_iter().flat_map(|rule| listed(&rule.properties));
        cwe_set(listed(&result.properties).chain(of_rule).chain(taxa).chain(related))
    }

    /// Bare digits are a CWE only in the CWE taxonomy.
    fn cwe_of_taxon(&self, taxon: &Reference<'_>) -> Option<u32> {
        let component = &taxon.tool_component;
        let taxonomies = &self.run.taxonomies;
        let guid = component.guid.text();
        let taxonomy = taxonomies.iter().find(|taxonomy| !guid.is_empty() && taxonomy.guid.text() == guid);
        let is_cwe = |name: &Loose<'_>| name.text().eq_ignore_ascii_case("cwe");
        if is_cwe(&component.name) || taxonomy.or(component.index.of(taxonomies)).is_some_and(|t| is_cwe(&t.name)) {
            cwe_number(taxon.id.text())
        } else {
            cwe_tag(taxon.id.text())
        }
    }

    fn message_of(&self, result: &SarifResult<'_>, rule: Option<&Rule<'_>>) -> String {
        let message = &result.message;
        let id = message.id.text();
        let of_rule = rule.and_then(|rule| Some(rule.message_strings.get(id)?.text.text()));
        let stored = of_rule.or_else(|| Some(self.run.tool.driver.global_message_strings.get(id)?.text.text()));
        let template = Some(message.text.text()).filter(|text| !text.is_empty()).or(stored).unwrap_or_default();
        let mut pieces = template.split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let filled = piece
                .split_once('}')
                .and_then(|(number, rest)| Some([message.arguments.texts().nth(number.parse().ok()?)?, rest]));
            text.extend(filled.unwrap_or(["{", piece]));
        }
        text
    }
}
