//! The thread that decodes a file of typed rows.
//!
//! The decoders panic on some damaged files, so they run only on such a thread, where that becomes an error. A
//! program's panic hook can tell it by its name.

use std::thread::{Builder, JoinHandle};

use crossbeam_channel::{Receiver, Sender, bounded};
use puzzledb_games::model::{Error, Result};
use puzzledb_games::read::{Batches, TypedRows};

/// Where a decoder puts what it knows of the whole file, an `H`, and then the rows.
pub(super) struct Outlet<H> {
    /// Those that have not been sent yet.
    pub(super) rows: TypedRows,
    head: Sender<H>,
    batches: Sender<Result<TypedRows>>,
}

impl<H> Outlet<H> {
    /// It is called once, before the first row.
    pub(super) fn begin(&mut self, head: H) {
        self.head.send(head).ok();
    }

    /// Fails once nobody reads.
    pub(super) fn end_row(&mut self) -> Result<()> {
        self.rows.end_row();
        if self.rows.is_full() { self.send() } else { Ok(()) }
    }

    fn send(&mut self) -> Result<()> {
        self.batches.send(Ok(self.rows.take())).map_err(|_| Error::interrupted())
    }
}

/// Starts `decode`, and waits until it has begun or failed.
pub(super) fn in_background<H: Send + 'static>(
    decode: impl FnOnce(&mut Outlet<H>) -> Result<()> + Send + 'static,
) -> Result<(H, Batches)> {
    let ((head, begun), (batches, receiver)) = (bounded(1), bounded(8));
    let thread = Builder::new().name("puzzledb-decoder".to_owned()).spawn(move || {
        let mut outlet = Outlet { rows: TypedRows::default(), head, batches };
        let decoded = decode(&mut outlet);
        if let Err(error) = outlet.send().and(decoded) {
            outlet.batches.send(Err(error)).ok();
        }
    })?;
    let mut decoded = Decoded { receiver, thread: Some(thread) };
    match begun.recv() {
        Ok(head) => Ok((head, Box::new(decoded))),
        Err(_) => Err(decoded.find_map(Result::err).unwrap_or_else(damaged)),
    }
}

fn damaged() -> Error {
    Error::input("the file is damaged")
}

struct Decoded {
    receiver: Receiver<Result<TypedRows>>,
    thread: Option<JoinHandle<()>>,
}

impl Iterator for Decoded {
    type Item = Result<TypedRows>;

    fn next(&mut self) -> Option<Self::Item> {
        // A panic must not pass for the end of the file.
        let panicked = || self.thread.take()?.join().is_err().then(|| Err(damaged()));
        self.receiver.recv().ok().or_else(panicked)
    }
}
