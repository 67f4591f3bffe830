//! What a game says about its files.

use super::input::Input;
use super::sink::{PuzzleSink, Remarks};
use crate::model::{Options, Result, Tabular};

/// A puzzle that files can hold. It must read back what [`Tabular::write`] writes.
pub trait Readable: Tabular + Sized + Send + Sync + 'static {
    /// What the user may say that a file leaves out.
    type Options: Options;

    /// Reads every puzzle of one file, or of the text given to `answer`.
    fn read(input: &mut Input, options: &Self::Options, sink: &mut PuzzleSink<Self>) -> Result<()>;

    /// Reads the files of one import. A kind overrides this if its puzzles can span files.
    fn read_all(
        inputs: impl Iterator<Item = Result<Input>>,
        options: &Self::Options,
        sink: &mut PuzzleSink<Self>,
    ) -> Result<()> {
        for input in inputs {
            let mut input = input?;
            sink.source(&input.origin(), |sink| {
                Self::read(&mut input, options, sink)?;
                input.take_notes().iter().try_for_each(|note| sink.note(note))
            })?;
        }
        Ok(())
    }
}
