//! Bytes to rows, and rows to bytes. Nothing here knows a game.

pub(crate) mod read;
pub(crate) mod write;
