//! The CSV downloads. Text that a spreadsheet would take for a formula is made plain.

use std::fmt::{Display, Write};

use crate::model::{Count, Metric, Workspace};
use crate::view::export::{Figures, ScoresFile};
use crate::view::verdict_export::VerdictsFile;

const CANNOT_FAIL: &str = "lines of equal length are written to memory";

struct Sheet {
    writer: csv::Writer<Vec<u8>>,
    field: String,
}

impl Sheet {
    fn new<'a>(headings: impl IntoIterator<Item = &'a str>) -> Self {
        let mut writer = csv::Writer::from_writer(Vec::with_capacity(1 << 19));
        writer.write_record(headings).expect(CANNOT_FAIL);
        Self { writer, field: String::new() }
    }

    fn text(&mut self, text: &str) -> &mut Self {
        if text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']) {
            return self.value(Some(format_args!("'{text}")));
        }
        self.writer.write_field(text).expect(CANNOT_FAIL);
        self
    }

    fn value(&mut self, value: Option<impl Display>) -> &mut Self {
        self.field.clear();
        let _ = value.map(|value| write!(self.field, "{value}"));
        self.writer.write_field(&self.field).expect(CANNOT_FAIL);
        self
    }

    fn end_line(&mut self) {
        self.writer.write_record(None::<&[u8]>).expect(CANNOT_FAIL);
    }

    fn bytes(self) -> Vec<u8> {
        self.writer.into_inner().expect(CANNOT_FAIL)
    }
}

pub(super) fn scores(scores: &ScoresFile<'_>) -> Vec<u8> {
    let mut sheet = Sheet::new(
        ["run", "status", "slice", "name", "rank"]
            .into_iter()
            .chain(Metric::ALL.map(Metric::key))
            .chain(Count::ALL.map(Count::key)),
    );
    for run in &scores.runs {
        let mut line = |slice, name, rank: Option<usize>, figures: &Figures| {
            sheet.text(run.id).text(run.status).text(slice).text(name).value(rank);
            for value in figures.metrics.0.iter().chain(&figures.counts.0) {
                sheet.value(*value);
            }
            sheet.end_line();
        };
        line("all", "", run.overall.rank, &run.overall.figures);
        run.languages.iter().for_each(|(name, scores)| line("language", name, scores.rank, &scores.figures));
        run.categories.iter().for_each(|(name, scores)| line("category", name, scores.rank, &scores.figures));
        run.fixtures.iter().for_each(|(name, scores)| line("fixture", name, None, &scores.figures));
    }
    sheet.bytes()
}

pub(super) fn labels(workspace: &Workspace) -> Vec<u8> {
    let mut sheet = Sheet::new([
        "fixture",
        "row",
        "file",
        "lineStart",
        "lineEnd",
        "label",
        "kind",
        "category",
        "cwe",
        "severity",
        "note",
    ]);
    for fixture in &workspace.fixtures {
        for row in &fixture.rows {
            let lines = row.extent.lines();
            let cwes: Vec<String> = workspace.cwes_of(row).iter().map(u32::to_string).collect();
            let [category, severity, note] =
                [&row.category, &row.severity, &row.note].map(|text| text.as_deref().unwrap_or_default());
            sheet
                .text(&fixture.name)
                .text(&row.id)
                .text(&row.file)
                .value(lines.map(|span| span.start))
                .value(lines.map(|span| span.end));
            sheet
                .text(row.label.name())
                .text(row.kind.name())
                .text(category)
                .text(&cwes.join(" "))
                .text(severity)
                .text(note)
                .end_line();
        }
    }
    sheet.bytes()
}

pub(super) fn verdicts(verdicts: &VerdictsFile<'_>) -> Vec<u8> {
    let mut sheet = Sheet::new([
        "run",
        "trial",
        "of",
        "verdict",
        "row",
        "finding",
        "distance",
        "categoryAgrees",
        "file",
        "lineStart",
        "lineEnd",
        "rule",
    ]);
    for trial in &verdicts.trials {
        let number = trial.trial.to_string();
        for row in &trial.rows {
            sheet
                .text(trial.run)
                .text(&number)
                .text("row")
                .text(row.verdict)
                .text(row.row)
                .value(row.finding)
                .value(row.distance);
            sheet.value(row.category_agrees).text("").text("").text("").text("").end_line();
        }
        for (place, finding) in (1..).zip(&trial.findings) {
            sheet
                .text(trial.run)
                .text(&number)
                .text("finding")
                .text(finding.verdict)
                .text(finding.row.unwrap_or_default());
            sheet
                .value(Some(place))
                .value(finding.distance)
                .text("")
                .text(finding.file)
                .value(finding.line_start)
                .value(finding.line_end);
            sheet.text(finding.rule).end_line();
        }
    }
    sheet.bytes()
}
