//! The library's messages in the words of the pages, which name an option by the label of its field.

use puzzledb::{Error, Message};

pub(crate) const APPEND: &str = "Add to it";
pub(crate) const REPLACE: &str = "Replace it";
pub(crate) const DROP_ATTEMPTS: &str = "Replacing may delete attempts";
pub(crate) const SKIP_BAD: &str = "Leave out the bad rows";
pub(crate) const TIMEOUT: &str = "Seconds a puzzle";
pub(crate) const LIMIT: &str = "How many";
pub(crate) const PER_PAGE: &str = "To a page";
pub(crate) const PLAYER: &str = "Player";
pub(crate) const EXTRACT: &str = "The answers are in prose";

pub(crate) fn spelt(message: &Message) -> String {
    let text = message.spelt(|option| {
        let label = match option {
            "into" | "set" => return "set name".to_owned(),
            "condition" => return "the SQL condition".to_owned(),
            "write" => return "`puzzledb sql`, since this page can only read".to_owned(),
            "append" => APPEND,
            "replace" => REPLACE,
            "drop-attempts" => DROP_ATTEMPTS,
            "skip-bad" => SKIP_BAD,
            "timeout" => TIMEOUT,
            "limit" => LIMIT,
            "per-page" => PER_PAGE,
            "save" => PLAYER,
            "extract" => EXTRACT,
            other => other,
        };
        format!("“{label}”")
    });
    text.strip_prefix("set name: ").map_or_else(|| text.clone(), str::to_owned)
}

pub(crate) fn told(error: &Error) -> String {
    spelt(error.message())
}
