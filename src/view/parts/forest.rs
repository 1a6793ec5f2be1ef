//! An estimate and its interval on one line, against the line of guessing, as in a forest plot.

use super::figure::out_of_100;
use crate::model::{Interval, Measure, Metric};
use crate::view::wording::number;

/// A scale with round ends and a few round ticks.
#[derive(Clone)]
pub(crate) struct Scale {
    step: f64,
    /// The ticks, as multiples of the step.
    steps: std::ops::RangeInclusive<i32>,
}

impl Scale {
    /// Takes in 0 and all of `values`, in at most about `most_steps`.
    pub(crate) fn covering(values: impl Iterator<Item = f64>, most_steps: u8) -> Self {
        let (low, high) = values.fold((0.0_f64, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
        let least_step = (high - low).max(0.05) / f64::from(most_steps);
        let power = 10_f64.powi(least_step.log10().floor() as i32);
        let step = [1.0, 2.0, 5.0].map(|factor| factor * power).into_iter().find(|&step| step >= least_step);
        let step = step.unwrap_or(10.0 * power);
        let first = (low / step + 1e-9).floor() as i32;
        Self { step, steps: first..=((high / step - 1e-9).ceil() as i32).max(first + 1) }
    }

    pub(crate) fn ticks(&self) -> impl Iterator<Item = f64> {
        self.steps.clone().map(|steps| f64::from(steps) * self.step)
    }

    pub(crate) fn high(&self) -> f64 {
        f64::from(*self.steps.end()) * self.step
    }

    /// How far along the scale a value is, from 0 to 1 if it is on it.
    pub(crate) fn along(&self, value: f64) -> f64 {
        (value / self.step - f64::from(*self.steps.start())) / f64::from(self.steps.end() - self.steps.start())
    }

    fn percent(&self, value: f64) -> u8 {
        out_of_100(self.along(value).clamp(0.0, 1.0))
    }

    /// Each tick's distance from the left, in percent, and its number out of 100.
    pub(crate) fn labels(&self) -> impl Iterator<Item = (u8, String)> {
        self.ticks().map(|tick| (self.percent(tick), number::tick(tick)))
    }
}

/// One run's mark on a scale. Positions are in percent from the left.
pub(crate) struct Estimate {
    pub dot: u8,
    pub low: u8,
    pub high: u8,
    /// Where flagging every file stands.
    pub guess: Option<u8>,
    /// It is past an end of the scale, and is drawn there as an arrow.
    pub beyond: Option<&'static str>,
    /// For those who cannot see it.
    pub description: String,
}

impl Estimate {
    pub(crate) fn new(scale: &Scale, metric: Metric, measure: Measure, guess: Option<f64>) -> Self {
        let interval = measure.interval.unwrap_or(Interval { low: measure.value, high: measure.value });
        Self {
            dot: scale.percent(measure.value),
            low: scale.percent(interval.low),
            high: scale.percent(interval.high),
            guess: guess.map(|guess| scale.percent(guess)),
            beyond: match scale.along(measure.value) {
                ..-0.001 => Some("left"),
                1.001.. => Some("right"),
                _ => None,
            },
            description: measure.interval.map_or("no interval".into(), |interval| number::interval(metric, interval)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scale_has_round_ticks_around_0_and_the_values() {
        let labels = |values: &[f64]| {
            Scale::covering(values.iter().copied(), 4).labels().map(|(_, label)| label).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(labels(&[-0.07, 0.18]), "−10 0 10 20");
        assert_eq!(labels(&[0.4, 0.79]), "0 20 40 60 80");
        assert_eq!(labels(&[0.0]), "0 2");
    }
}
