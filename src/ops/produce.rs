//! A thread that reads or makes puzzles while another uses them.

use crossbeam_channel::Receiver;

use crate::formats::read::{Event, Input, PuzzleSink, ReadOptions, Readable, Source};
use crate::model::{Error, Options, Result, Tabular};

/// Starts `produce` on a thread of its own, and gives what it puts in its sink.
///
/// The thread is never joined, since it may be waiting on standard input. It ends at its next
/// puzzle once the receiver is gone. `None` marks the end, so that a panic cannot pass for one.
pub(super) fn in_background<P: Tabular + Send + 'static>(
    capacity: usize,
    produce: impl FnOnce(&mut PuzzleSink<P>) -> Result<()> + Send + 'static,
) -> Receiver<Result<Option<Event<P>>>> {
    let (sender, receiver) = crossbeam_channel::bounded(capacity);
    std::thread::spawn(move || {
        let mut sink =
            PuzzleSink::new(|event| sender.send(Ok(Some(event))).map_err(|_| Error::interrupted()));
        let _ = sender.send(produce(&mut sink).map(|()| None));
    });
    receiver
}

pub(super) fn reader_failed() -> Error {
    Error::input("the reader stopped before the end of its input")
}

/// What fills a sink from `sources`. It fails at once if the kind's options are wrong.
pub(super) fn reading<P: Readable>(
    sources: &[Source],
    options: &ReadOptions,
) -> Result<impl FnOnce(&mut PuzzleSink<P>) -> Result<()> + Send + use<P>> {
    let (own, sources, options) =
        (P::Options::read(&options.flags)?, sources.to_vec(), options.clone());
    Ok(move |sink: &mut PuzzleSink<P>| {
        sink.skip_bad = options.skip_bad;
        P::read_all(sources.iter().map(|source| Input::open(source, &options)), &own, sink)
    })
}
