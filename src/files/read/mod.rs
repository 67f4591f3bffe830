//! Opening a file, and taking off its container.

pub(crate) mod source;
mod typed;
mod unpack;
