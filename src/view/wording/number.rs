//! How numbers are written.

use crate::model::{Interval, Metric, RankRange, Ratio};
use crate::text::with_commas;

/// Stands for a figure that has no value. It is never written as 0.
pub(crate) const DASH: &str = "—";

/// A fraction out of 100, to one decimal. Only nothing reads as 0, and only everything as 100.
fn points(value: f64, unit: &str) -> String {
    // The nudge rounds 28.75 up even where its nearest float is a hair below.
    let tenths = (value.abs() * 1000.0 + 1e-9).round() as u32;
    let is_exact = (value.abs() * 1000.0 - f64::from(tenths)).abs() < 1e-6;
    match tenths {
        0 if !is_exact && value > 0.0 => format!("<0.1{unit}"),
        0 if !is_exact => format!(">−0.1{unit}"),
        1000 if !is_exact && value > 0.0 => format!(">99.9{unit}"),
        _ => format!("{}{}.{}{unit}", if value < 0.0 && tenths > 0 { "−" } else { "" }, tenths / 10, tenths % 10),
    }
}

fn unit(metric: Metric) -> &'static str {
    if metric.is_proportion() { "%" } else { "" }
}

/// "26.9%", or "12.5" for the metrics that are not proportions.
pub(crate) fn value(metric: Metric, value: Option<f64>) -> String {
    value.map_or_else(|| DASH.into(), |value| points(value, unit(metric)))
}

/// "+1.5" or "−0.3", in points out of 100.
pub(crate) fn change(difference: f64) -> String {
    match points(difference, "") {
        text if difference > 1e-9 && !text.starts_with('<') => format!("+{text}"),
        text => text,
    }
}

/// "8 to 22%", rounded outwards so that it never claims more than was measured.
pub(crate) fn interval(metric: Metric, interval: Interval) -> String {
    let ends = [(interval.low * 100.0 + 1e-6).floor(), (interval.high * 100.0 - 1e-6).ceil()].map(|end| end as i32);
    let [low, high] = ends.map(|end| if end < 0 { "−" } else { "" });
    format!("{low}{} to {high}{}{}", ends[0].abs(), ends[1].abs(), unit(metric))
}

/// "1,208", or "12.3" for an average over trials.
pub(crate) fn count(count: f64) -> String {
    let tenths = (count * 10.0).round() as u64;
    let is_whole = (count - count.round()).abs() < 1e-6;
    if !is_whole && tenths == 0 {
        return "<0.1".into();
    }
    let mut text = with_commas(tenths / 10);
    if !is_whole {
        text.extend(['.', char::from(b'0' + (tenths % 10) as u8)]);
    }
    text
}

/// "12 of 89".
pub(crate) fn ratio(ratio: Ratio) -> String {
    [&count(ratio.part), " of ", &count(ratio.whole)].concat()
}

pub(crate) fn rank(rank: Option<usize>) -> String {
    rank.map_or("unranked".into(), |rank| rank.to_string())
}

/// As [`value`], but a proportion is to the nearest whole percent.
pub(crate) fn whole(metric: Metric, share: Option<f64>) -> String {
    let Some(share) = share.filter(|_| metric.is_proportion()) else { return value(metric, share) };
    match (share * 100.0 + 1e-9).round() as u32 {
        0 if share > 1e-9 => "<1%".into(),
        100 if share < 1.0 - 1e-9 => ">99%".into(),
        percentage => format!("{percentage}%"),
    }
}

/// A fraction out of 100, to two decimals.
pub(crate) fn to_hundredths(value: f64) -> String {
    let sign = if value < -0.00005 { "−" } else { "" };
    format!("{sign}{:.2}", value.abs() * 100.0)
}

/// A round fraction out of 100, for a scale.
pub(crate) fn tick(value: f64) -> String {
    ((value * 100.0).round() as i32).to_string().replace('-', "−")
}

/// "0.3 bugs", for an average over trials.
pub(crate) fn of_things(things: f64, noun: &str) -> String {
    let number = count(things);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// "2–5", or "2".
pub(crate) fn ranks(RankRange { best, worst }: RankRange) -> String {
    if best == worst { best.to_string() } else { format!("{best}–{worst}") }
}

/// "0.4 s", "12 min 5 s" or "3 h 20 min".
pub(crate) fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        _ if seconds < 0.05 => "<0.1 s".into(),
        0..60 => format!("{seconds:.1} s"),
        whole @ 60..3600 => format!("{} min {} s", whole / 60, whole % 60),
        whole => format!("{} h {} min", whole / 3600, whole / 60 % 60),
    }
}

pub(crate) fn dollars(amount: f64) -> String {
    if amount > 0.0 && amount < 0.005 { "<$0.01".into() } else { format!("${amount:.2}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_nothing_reads_as_0_and_only_everything_as_100() {
        let written = [0.0, 0.0001, 23.0 / 80.0, 0.9999, 1.0].map(|share| value(Metric::Recall, Some(share)));
        assert_eq!(written, ["0.0%", "<0.1%", "28.8%", ">99.9%", "100.0%"]);
        let written =
            [Some(-0.125), Some(-0.0001), Some(0.3 - (0.1 + 0.2)), None].map(|score| value(Metric::Score, score));
        assert_eq!(written, ["−12.5", ">−0.1", "0.0", "—"]);
    }

    #[test]
    fn counts_are_grouped_and_an_average_keeps_its_decimal() {
        let written = [0.0, 999.0, 1000.0, 1_234_567.0, 7.0 / 3.0, 2.98, 0.01, 2.999_999_999_9].map(count);
        assert_eq!(written, ["0", "999", "1,000", "1,234,567", "2.3", "3.0", "<0.1", "3"]);
    }

    #[test]
    fn an_interval_is_rounded_outwards() {
        assert_eq!(interval(Metric::Score, Interval { low: -0.031, high: 0.121 }), "−4 to 13");
        assert_eq!(interval(Metric::Recall, Interval { low: 0.07, high: 0.29 }), "7 to 29%");
    }
}
