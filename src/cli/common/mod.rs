//! What the commands share: arguments, output, progress and signals.

pub(super) mod args;
pub(super) mod context;
pub(super) mod kind_flags;
pub(super) mod output;
pub(super) mod progress;
pub(super) mod signals;
