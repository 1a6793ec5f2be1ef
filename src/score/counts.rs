//! Sums of verdicts, and the metrics that are ratios of them.

use std::ops::{AddAssign, Index, IndexMut};

use strum::{EnumCount, VariantArray};

use crate::model::Count::{
    BorderlineAgreed, BorderlineDisagreed, BorderlineFindings, CategorisedFindings, CategoryAgreed, ControlledFindings,
    Findings, Fn, Fp, Hallucinations, Primary, Tn, Tp,
};
use crate::model::{Count, Figures, Interval, Measure, Metric, Ratio, Slice};

/// A value for each [`Count`]. Trials are averaged, so they can be fractions.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(crate) struct Counts([f64; Count::COUNT]);

impl Ratio {
    /// Wilson's interval. `whole` is an average over trials, so repeating a scan does not narrow it.
    pub(crate) fn wilson(self) -> Option<Interval> {
        const Z: f64 = 1.959_963_984_540_054;
        let (p, n) = (self.value()?.min(1.0), self.whole);
        let centre = p + Z * Z / (2.0 * n);
        let margin = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
        let scale = 1.0 + Z * Z / n;
        Some(Interval {
            low: ((centre - margin) / scale).clamp(0.0, p),
            high: ((centre + margin) / scale).clamp(p, 1.0),
        })
    }
}

impl Counts {
    /// The counts that the ranking metrics are made from.
    pub(super) fn of_rows(tp: f64, missed: f64, fp: f64, tn: f64) -> Self {
        let mut counts = Self::default();
        (counts[Tp], counts[Fn], counts[Fp], counts[Tn]) = (tp, missed, fp, tn);
        counts
    }

    /// Nothing for the two metrics that are not proportions.
    #[inline]
    pub(crate) fn ratio(&self, metric: Metric) -> Option<Ratio> {
        let (part, whole) = match metric {
            Metric::Score | Metric::F1 => return None,
            Metric::Recall => (self[Tp], self[Tp] + self[Fn]),
            Metric::Precision => (self[Tp], self[Tp] + self[Fp]),
            Metric::FalseAlarmRate => (self[Fp], self[Fp] + self[Tn]),
            Metric::FindingPrecision => (self[Primary], self[Findings] - self[BorderlineFindings]),
            Metric::HallucinationRate => (self[Hallucinations], self[ControlledFindings]),
            // A tool that never names a category has not named a wrong one.
            Metric::CategoryAgreement if self[CategorisedFindings] == 0.0 => (0.0, 0.0),
            Metric::CategoryAgreement => (self[CategoryAgreed], self[Tp]),
            Metric::BorderlineAgreement => (self[BorderlineAgreed], self[BorderlineAgreed] + self[BorderlineDisagreed]),
        };
        Some(Ratio { part, whole })
    }

    #[inline]
    pub(crate) fn value(&self, metric: Metric) -> Option<f64> {
        let proportion = |metric| self.ratio(metric)?.value();
        match metric {
            Metric::Score => Some(proportion(Metric::Recall)? - proportion(Metric::FalseAlarmRate).unwrap_or(0.0)),
            Metric::F1 => Ratio { part: 2.0 * self[Tp], whole: 2.0 * self[Tp] + self[Fp] + self[Fn] }.value(),
            _ => proportion(metric),
        }
    }

    /// As they are published for a slice.
    pub(super) fn figures(&self, slice: &Slice) -> Figures {
        let counts = Count::VARIANTS.iter().filter(|count| slice.has_findings() || !count.is_of_findings());
        let measure = |&metric: &Metric| {
            let ratio = self.ratio(metric);
            Some((metric, Measure { value: self.value(metric)?, ratio, interval: ratio.and_then(Ratio::wilson) }))
        };
        Figures {
            counts: counts.map(|&count| (count, self[count])).collect(),
            metrics: Metric::VARIANTS.iter().filter_map(measure).collect(),
        }
    }

    pub(super) fn averaged(self, trials: usize) -> Self {
        Self(self.0.map(|sum| sum / trials as f64))
    }
}

impl Index<Count> for Counts {
    type Output = f64;

    fn index(&self, count: Count) -> &f64 {
        &self.0[count as usize]
    }
}

impl IndexMut<Count> for Counts {
    fn index_mut(&mut self, count: Count) -> &mut f64 {
        &mut self.0[count as usize]
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, value)| *sum += value);
    }
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        let mut sum = Self::default();
        all.for_each(|counts| sum += counts);
        sum
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn wilson_matches_the_textbook_figures() {
        for (part, whole, low, high) in
            [(81.0, 263.0, 0.2553, 0.3662), (0.0, 20.0, 0.0, 0.1611), (1.0, 29.0, 0.0061, 0.1718)]
        {
            let interval = Ratio { part, whole }.wilson().unwrap();
            assert!((interval.low - low).abs() < 5e-5 && (interval.high - high).abs() < 5e-5, "{interval:?}");
        }
        assert_eq!(Ratio { part: 0.0, whole: 0.0 }.wilson(), None);
    }

    #[test]
    fn wilson_covers_the_true_rate_in_about_95_of_100_simulated_corpora() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for rate in [0.05, 0.3, 0.9] {
            let covered = (0..2000).filter(|_| {
                let part = (0..89).filter(|_| rng.random_bool(rate)).count() as f64;
                let interval = Ratio { part, whole: 89.0 }.wilson().unwrap();
                (interval.low..=interval.high).contains(&rate)
            });
            assert!((1860..=1960).contains(&covered.count()), "at a rate of {rate}");
        }
    }
}
