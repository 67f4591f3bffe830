//! `median`, `percentile` and `stddev`, as aggregates and over windows.

use puzzledb_games::sql::{Sample, Statistic};
use rusqlite::Connection;
use rusqlite::functions::{Aggregate, Context, WindowAggregate};

use super::functions::{PURE, arguments_of};

pub(crate) fn register_statistics(connection: &Connection) -> rusqlite::Result<()> {
    Statistic::ALL.into_iter().try_for_each(|it| {
        connection.create_window_function(it.name(), it.arity(), PURE, Window(it))
    })
}

struct Window(Statistic);

impl Aggregate<Sample, Option<f64>> for Window {
    fn init(&self, _context: &mut Context) -> rusqlite::Result<Sample> {
        Ok(Sample::default())
    }

    fn step(&self, context: &mut Context, sample: &mut Sample) -> rusqlite::Result<()> {
        let added = self.0.add(sample, &arguments_of(context));
        added.map_err(|fault| rusqlite::Error::UserFunctionError(fault.to_string().into()))
    }

    fn finalize(&self, _: &mut Context, sample: Option<Sample>) -> rusqlite::Result<Option<f64>> {
        Ok(sample.and_then(|sample| self.0.of(&sample)))
    }
}

impl WindowAggregate<Sample, Option<f64>> for Window {
    fn value(&self, sample: Option<&mut Sample>) -> rusqlite::Result<Option<f64>> {
        Ok(sample.and_then(|sample| self.0.of(sample)))
    }

    fn inverse(&self, context: &mut Context, sample: &mut Sample) -> rusqlite::Result<()> {
        sample.remove(&arguments_of(context));
        Ok(())
    }
}
