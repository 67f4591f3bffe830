//! What the server allows. docs/web.md states each.

use std::time::Duration;

/// The bytes of all the files that wait to be imported.
pub(super) const UPLOADS: u64 = 1_000_000_000;
/// The bytes of a form.
pub(super) const FORM: usize = 1_000_000;
/// The rows of a query that a page shows.
pub(super) const ROWS: usize = 1000;
/// The bytes of one value or row of a query.
pub(super) const VALUE: usize = 10_000_000;
/// The bytes of a download.
pub(super) const DOWNLOAD: u64 = 4_000_000_000;
/// The time for a page or a query, and for a download or the trial of an import.
pub(super) const TIME: Duration = Duration::from_secs(30);
pub(super) const LONG_TIME: Duration = Duration::from_secs(300);
/// How many queries, downloads and trials run at once, and how many other requests.
pub(super) const HEAVY: usize = 4;
pub(super) const LIGHT: usize = 32;
pub(super) const CONNECTIONS: usize = 256;
