//! A thread that reads or makes puzzles while another uses them.

use crossbeam_channel::Receiver;
use puzzledb_games::any::AnyGame;
use puzzledb_games::model::{Error, Result};
use puzzledb_games::read::{Delivery, Event, Open, ReadOptions, Recipient};

use crate::files::Source;

/// Takes what is read or made.
pub(crate) type Events<'a> = &'a mut dyn FnMut(Event) -> Result<()>;

pub(crate) type Producer = Box<dyn FnOnce(Events) -> Result<()> + Send>;

/// Starts `produce` on a thread of its own, and gives what it sends.
///
/// The thread is never joined, since it may be waiting on standard input. It ends at its next
/// puzzle once the receiver is gone. `None` marks the end, so that a panic cannot pass for one.
pub(crate) fn in_background<T: Send + 'static>(
    capacity: usize,
    produce: impl FnOnce(&mut dyn FnMut(T) -> Result<()>) -> Result<()> + Send + 'static,
) -> Receiver<Result<Option<T>>> {
    let (sender, receiver) = crossbeam_channel::bounded(capacity);
    std::thread::spawn(move || {
        let ending =
            produce(&mut |event| sender.send(Ok(Some(event))).map_err(|_| Error::interrupted()));
        let _ = sender.send(ending.map(|()| None));
    });
    receiver
}

pub(crate) fn reader_failed() -> Error {
    Error::input("the reader stopped before the end of its input")
}

/// What reads `sources`. It fails at once if the game's options are wrong.
pub(crate) fn reading(
    game: &dyn AnyGame,
    sources: &[Source],
    options: &ReadOptions,
    delivery: Delivery,
) -> Result<Producer> {
    let (read, sources, options) =
        (game.reader(&options.flags)?, sources.to_vec(), options.clone());
    Ok(Box::new(move |send| {
        let inputs = &mut sources.iter().map(|source| source.open(&options));
        read(inputs, Recipient { send, delivery, skip_bad: options.skip_bad })
    }))
}
