//! Reading puzzles from files as people save them.
//!
//! [`Input`] turns any file into lines, [`Header`] turns lines into records, and each kind's
//! [`Readable`] turns either into puzzles for a [`Sink`].

pub(crate) mod boggle;
pub(crate) mod halma;
pub(crate) mod queens;
pub(crate) mod rockse;
pub(crate) mod sudoku;

mod decode;
pub(crate) mod fields;
pub(crate) mod header;
pub(crate) mod input;
pub(crate) mod json;
mod sink;
pub(crate) mod table;

pub(crate) use header::{Column, Header};
pub(crate) use input::{Input, Origin, ReadOptions, Source};
pub(crate) use sink::{Batch, Event, Refusal, Sink};

use crate::error::Result;
use crate::flags::Flags;
use crate::rows::Rows;

/// A puzzle that files can hold.
pub(crate) trait Readable: Sized {
    /// The columns of an exported puzzle, after `name`.
    const COLUMNS: &'static [&'static str];

    /// Pushes a value for each of [`Self::COLUMNS`], such that [`Self::read`] reads them back.
    fn write(&self, row: &mut Rows);

    /// Reads every puzzle of one file, or of the text given to `answer`.
    fn read(input: &mut Input, flags: &Flags, sink: &mut Sink<Self>) -> Result<()>;

    /// Reads the files of one import. A kind overrides this if its puzzles can span files.
    fn read_all(
        inputs: impl Iterator<Item = Result<Input>>,
        flags: &Flags,
        sink: &mut Sink<Self>,
    ) -> Result<()> {
        for input in inputs {
            let mut input = input?;
            sink.source(&input.origin(), |sink| Self::read(&mut input, flags, sink))?;
        }
        Ok(())
    }
}
