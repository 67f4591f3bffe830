//! `median`, `percentile` and `stddev`, as aggregates and over windows.

use std::collections::VecDeque;

use puzzledb_games::model::quote;
use rusqlite::Connection;
use rusqlite::functions::{Aggregate, Context, WindowAggregate};
use rusqlite::types::ValueRef;

use super::functions::{PURE, text_of};
use super::math::numeric;

#[derive(Clone, Copy)]
enum Statistic {
    Median,
    /// From 0 to 100, on a straight line between the two nearest values.
    Percentile,
    /// Of a sample, so divided by one less than the count.
    StandardDeviation,
}

pub(crate) fn register_statistics(connection: &Connection) -> rusqlite::Result<()> {
    [(Statistic::Median, 1), (Statistic::Percentile, 2), (Statistic::StandardDeviation, 1)]
        .into_iter()
        .try_for_each(|(it, arity)| connection.create_window_function(it.name(), arity, PURE, it))
}

#[derive(Default)]
struct Sample {
    /// In the order of their rows, since a window loses its oldest row first.
    values: VecDeque<f64>,
    percent: Option<f64>,
}

impl Statistic {
    fn name(self) -> &'static str {
        match self {
            Self::Median => "median",
            Self::Percentile => "percentile",
            Self::StandardDeviation => "stddev",
        }
    }

    fn fault(self, found: ValueRef, expected: &str) -> rusqlite::Error {
        let (name, found) = (self.name(), quote(&text_of(found)));
        rusqlite::Error::UserFunctionError(
            format!("{name}: found {found}, expected {expected}").into(),
        )
    }

    fn number(self, context: &Context, index: usize) -> rusqlite::Result<Option<f64>> {
        match numeric(context, index) {
            ValueRef::Null => Ok(None),
            ValueRef::Integer(integer) => Ok(Some(integer as f64)),
            ValueRef::Real(real) => Ok(Some(real)),
            other => Err(self.fault(other, "a number")),
        }
    }

    fn of(self, Sample { values, percent }: &Sample) -> Option<f64> {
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

impl Aggregate<Sample, Option<f64>> for Statistic {
    fn init(&self, _context: &mut Context) -> rusqlite::Result<Sample> {
        Ok(Sample::default())
    }

    fn step(&self, context: &mut Context, sample: &mut Sample) -> rusqlite::Result<()> {
        if context.len() > 1
            && let Some(percent) = self.number(context, 1)?
            && (!(0.0..=100.0).contains(&percent)
                || *sample.percent.get_or_insert(percent) != percent)
        {
            return Err(
                self.fault(context.get_raw(1), "one percentage, from 0 to 100, in every row")
            );
        }
        sample.values.extend(self.number(context, 0)?);
        Ok(())
    }

    fn finalize(&self, _: &mut Context, sample: Option<Sample>) -> rusqlite::Result<Option<f64>> {
        Ok(sample.and_then(|sample| self.of(&sample)))
    }
}

impl WindowAggregate<Sample, Option<f64>> for Statistic {
    fn value(&self, sample: Option<&mut Sample>) -> rusqlite::Result<Option<f64>> {
        Ok(sample.and_then(|sample| self.of(sample)))
    }

    fn inverse(&self, context: &mut Context, sample: &mut Sample) -> rusqlite::Result<()> {
        if self.number(context, 0)?.is_some() {
            sample.values.pop_front();
        }
        Ok(())
    }
}
