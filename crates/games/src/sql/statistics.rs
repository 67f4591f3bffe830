//! `median`, `percentile` and `stddev`, as aggregates and over windows.

use std::collections::VecDeque;

use crate::model::{Result, ValueRef, fault, quote};

#[derive(Clone, Copy)]
pub enum Statistic {
    Median,
    /// From 0 to 100, on a straight line between the two nearest values.
    Percentile,
    /// Of a sample, so divided by one less than the count.
    StandardDeviation,
}

#[derive(Default)]
pub struct Sample {
    /// In the order of their rows, since a window loses its oldest row first.
    values: VecDeque<f64>,
    percent: Option<f64>,
}

impl Sample {
    /// Drops the oldest row, which had these arguments.
    pub fn remove(&mut self, arguments: &[ValueRef]) {
        if arguments[0] != ValueRef::Null {
            self.values.pop_front();
        }
    }
}

impl Statistic {
    pub const ALL: [Self; 3] = [Self::Median, Self::Percentile, Self::StandardDeviation];

    pub fn arity(self) -> i32 {
        if matches!(self, Self::Percentile) { 2 } else { 1 }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Median => "median",
            Self::Percentile => "percentile",
            Self::StandardDeviation => "stddev",
        }
    }

    /// Takes a row's arguments into the sample.
    pub fn add(self, sample: &mut Sample, arguments: &[ValueRef]) -> Result<()> {
        let fault = |found: ValueRef, expected| {
            fault!("{}: found {}, expected {expected}", self.name(), quote(&found.as_text()))
        };
        let number = |value: ValueRef| {
            value.numeric().optional(ValueRef::real).map_err(|_| fault(value, "a number"))
        };
        if let Some(&given) = arguments.get(1)
            && let Some(percent) = number(given)?
            && (!(0.0..=100.0).contains(&percent)
                || *sample.percent.get_or_insert(percent) != percent)
        {
            return Err(fault(given, "one percentage, from 0 to 100, in every row"));
        }
        sample.values.extend(number(arguments[0])?);
        Ok(())
    }

    pub fn of(self, Sample { values, percent }: &Sample) -> Option<f64> {
        match self {
            Self::Median => percentile(values, 50.0),
            Self::Percentile => percentile(values, (*percent)?),
            Self::StandardDeviation => (values.len() > 1).then(|| {
                let mean = values.iter().sum::<f64>() / values.len() as f64;
                let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
                (squares / (values.len() - 1) as f64).sqrt()
            }),
        }
    }
}

fn percentile(values: &VecDeque<f64>, percent: f64) -> Option<f64> {
    let place = percent * values.len().checked_sub(1)? as f64 / 100.0;
    let mut values = Vec::from_iter(values.iter().copied());
    let (_, &mut below, rest) = values.select_nth_unstable_by(place as usize, f64::total_cmp);
    let above = rest.iter().copied().reduce(f64::min).filter(|_| place.fract() > 0.0);
    Some(above.map_or(below, |above| below + (above - below) * place.fract()))
}
