//! What each figure is called, what it means, and why it can have no value.

use crate::model::{Count, Figures, Metric};

/// A figure's names.
pub(crate) struct Term {
    pub title: &'static str,
    /// Short enough for a column's heading.
    pub hint: &'static str,
    pub meaning: &'static str,
    pub formula: &'static str,
}

pub(crate) const OUT_OF_SCOPE: Term = Term {
    title: "Out of scope",
    hint: "findings on no row",
    meaning: "Findings that flag no row. They may be noise, or real bugs of a kind that is not labelled, so they lower only finding precision.",
    formula: "",
};

pub(crate) const COVERAGE: Term = Term {
    title: "Coverage",
    hint: "fixtures scanned",
    meaning: "How many fixtures have a usable scan. The bugs of the others count as missed, so a one-language tool is fairly judged on its language's leaderboard.",
    formula: "",
};

pub(crate) const RANK: Term = Term {
    title: "Rank",
    hint: "and likely range",
    meaning: "The range holds 95% of the ranks that the run takes when the rows are resampled. Where ranges overlap, the order may be chance. Rows within an app are not independent, so the true ranges and intervals are wider.",
    formula: "",
};

pub(crate) fn term(metric: Metric) -> Term {
    let (title, hint, meaning, formula) = match metric {
        Metric::Score => (
            "Score",
            "0 is guessing",
            "Recall minus the false-alarm rate, from −100 to 100. Flagging nothing scores 0, and so does flagging everything wherever some code is safe.",
            "recall − false-alarm rate",
        ),
        Metric::Recall => {
            ("Recall", "bugs found", "The share of vulnerable rows that the run flagged.", "TP ÷ (TP + FN)")
        }
        Metric::Precision => (
            "Precision",
            "flagged rows that are bugs",
            "Of the labelled code that the run flagged, the share that is a bug. Each finding in a known-safe file counts against it.",
            "TP ÷ (TP + FP)",
        ),
        Metric::F1 => (
            "F1",
            "recall and precision in one",
            "The harmonic mean of recall and precision, from 0 to 100.",
            "2 TP ÷ (2 TP + FP + FN)",
        ),
        Metric::FindingPrecision => (
            "Finding precision",
            "first reports of a bug",
            "Of all that a user would have to read, the share that is the first report of a labelled bug.",
            "primary findings ÷ (findings − those only on borderline rows)",
        ),
        Metric::HallucinationRate => (
            "Hallucination rate",
            "findings in known-safe files",
            "The share of findings that are in a file known to have no bug at all.",
            "hallucinations ÷ findings on fixtures with a control",
        ),
        Metric::FalseAlarmRate => (
            "False alarms",
            "safe code flagged",
            "How often the run flagged a safe look-alike or a known-safe file. Each finding in such a file is one false alarm.",
            "FP ÷ (FP + TN)",
        ),
        Metric::CategoryAgreement => (
            "Category agreement",
            "found bugs named rightly",
            "Of the bugs that the run found, the share that it put in the row's category. It moves no other figure.",
            "TP with an agreeing category ÷ TP",
        ),
        Metric::BorderlineAgreement => (
            "Borderline agreement",
            "close calls made our way",
            "The share of borderline rows on which the run agreed with our adjudication. Either call is defensible, so it moves no other figure.",
            "agreed ÷ (agreed + disagreed)",
        ),
    };
    Term { title, hint, meaning, formula }
}

/// The title within a sentence.
pub(crate) fn in_prose(metric: Metric) -> String {
    if metric == Metric::F1 { "F1".into() } else { term(metric).title.to_lowercase() }
}

/// Why a metric's denominator is 0.
pub(crate) fn why_no_value(metric: Metric, figures: &Figures) -> &'static str {
    match metric {
        Metric::Score | Metric::Recall | Metric::F1 => "no vulnerable rows",
        Metric::Precision => "no row flagged",
        Metric::FalseAlarmRate => "no safe rows",
        Metric::FindingPrecision | Metric::HallucinationRate if figures.count(Count::Findings) == 0.0 => "no findings",
        Metric::FindingPrecision => "only borderline findings",
        Metric::HallucinationRate => "nothing to measure",
        Metric::CategoryAgreement if figures.count(Count::Tp) == 0.0 => "no bug found",
        Metric::CategoryAgreement => "none named",
        Metric::BorderlineAgreement => "no borderline rows",
    }
}
