//! What the server allows. docs/web.md states each.

use std::time::Duration;

/// The bytes of all the files that wait to be imported.
pub(crate) const UPLOADS: u64 = 1_000_000_000;
/// The bytes of a form.
pub(crate) const FORM: usize = 1_000_000;
/// The bytes of all the texts that are too long for their addresses. The oldest makes way.
pub(crate) const LONG_TEXTS: usize = 64_000_000;
/// The rows of a query that a page shows.
pub(crate) const ROWS: usize = 1000;
/// The bytes of one value or row of a query.
pub(crate) const VALUE: usize = 10_000_000;
/// The bytes of a download.
pub(crate) const DOWNLOAD: u64 = 4_000_000_000;
/// The time for a page or a query, and for a download or the trial of an import.
pub(crate) const TIME: Duration = Duration::from_secs(30);
pub(crate) const LONG_TIME: Duration = Duration::from_secs(300);
/// How many queries, downloads and trials run at once, and how many other requests.
pub(crate) const HEAVY: usize = 4;
pub(crate) const LIGHT: usize = 32;
pub(crate) const CONNECTIONS: usize = 256;
