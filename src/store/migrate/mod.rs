//! Bringing a file to the current format.

mod format_6;
mod names;
mod room;
mod upgrade;

pub(super) use upgrade::{check_application_id, is_current, is_ours, is_restored_dump, upgrade};
