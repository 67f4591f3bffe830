//! The rows of a table or a sheet as they arrive, which can be looked at before they are taken.

use std::collections::VecDeque;

use super::content::{Area, Batches};
use super::labels::{are_lettered, counts};
use super::typed::{Field, TypedRows, write_line};
use crate::model::Result;

pub(super) struct TypedLines {
    source: Batches,
    arrived: VecDeque<TypedRows>,
    /// How many rows of the first batch have been taken.
    taken: usize,
    /// The rows that a line is padded in, and how far.
    padded: Option<Area>,
    line: String,
}

impl TypedLines {
    pub(super) fn new(source: Batches, padded: Option<Area>) -> Self {
        Self { source, arrived: VecDeque::new(), taken: 0, padded, line: String::new() }
    }

    /// Puts a table's names above its rows, in a form that no layout can take for a row of cells.
    pub(super) fn put_names_first(&mut self, names: &[String]) {
        let (mut rows, are_letters) =
            (TypedRows::default(), names.iter().all(|name| name.chars().count() == 1));
        for name in names {
            match are_letters || name.trim().parse::<f64>().is_ok() {
                true => rows.push(Field::string(&format!("column_{name}"))),
                false => rows.push(Field::string(name)),
            }
        }
        rows.end_row();
        self.arrived.push_front(rows);
    }

    /// The batch and the place in it of the row that comes after `skipped` others; `None` at the end.
    #[inline]
    pub(super) fn find(&mut self, skipped: usize) -> Result<Option<(usize, usize)>> {
        if self.arrived.front().is_some_and(|first| first.len() == self.taken) {
            (_, self.taken) = (self.arrived.pop_front(), 0);
        }
        let (mut batch, mut row) = (0, self.taken + skipped);
        loop {
            match self.arrived.get(batch) {
                Some(rows) if row < rows.len() => return Ok(Some((batch, row))),
                Some(rows) => (batch, row) = (batch + 1, row - rows.len()),
                None => match self.source.next().transpose()? {
                    Some(rows) => self.arrived.extend((rows.len() > 0).then_some(rows)),
                    None => return Ok(None),
                },
            }
        }
    }

    /// Takes the next row, once it has been found.
    pub(super) fn take(&mut self) {
        self.taken += 1;
    }

    #[inline]
    pub(super) fn fields(&self, (batch, row): (usize, usize)) -> impl Iterator<Item = Field<'_>> {
        self.arrived[batch].row(row)
    }

    /// The row `number` as a line. An empty cell at its end is still a field, unless the row is above all cells.
    pub(super) fn line(&mut self, (batch, row): (usize, usize), number: u64) -> &str {
        let padded = self.padded.filter(|area| number > area.top.into());
        let fields = || self.arrived[batch].row(row);
        let lacking =
            padded.map_or(0, |it| (it.columns() as usize).saturating_sub(fields().count()));
        self.line.clear();
        write_line(fields().chain(std::iter::repeat_n(Field::NULL, lacking)), &mut self.line);
        &self.line
    }
}

/// Whether names go `0`, `1`, `2` or `a`, `b`, `c`, as over a matrix.
pub(super) fn only_count(names: &[String]) -> bool {
    counts(names).is_some() || are_lettered(names)
}
