//! A small image of a run's result, for a vendor's own pages.

use crate::model::RunId;
use crate::text::printable;
use crate::view::Site;
use crate::view::wording::glossary::term;
use crate::view::wording::number;

/// Its text is fit for XML.
pub(crate) struct Badge {
    pub benchmark: String,
    /// The ranking metric, with the run's status and disclosures.
    pub result: String,
}

impl Badge {
    pub(crate) fn new(site: &Site<'_>, run: RunId) -> Self {
        let metric = site.scorecard.rules.rank_by;
        let value = number::value(metric, site.scorecard.overall.standings[run].figures.value(metric));
        let marks: Vec<&str> = site.catalog.runs[run].marks.iter().map(|mark| mark.word).collect();
        let caveats = if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) };
        Self {
            benchmark: printable(&site.workspace.site.title).into(),
            result: format!("{} {value}{caveats}", term(metric).title),
        }
    }

    pub(crate) fn description(&self) -> String {
        format!("{}: {}", self.benchmark, self.result)
    }

    pub(crate) fn left_width(&self) -> usize {
        width_of(&self.benchmark)
    }

    pub(crate) fn right_width(&self) -> usize {
        width_of(&self.result)
    }
}

/// In pixels.
fn width_of(text: &str) -> usize {
    7 * text.chars().count() + 12
}
