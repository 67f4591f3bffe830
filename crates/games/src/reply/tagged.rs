//! A short cut for the reply that a task asks for, of which a training run marks millions: one tag,
//! with any prose around it. It reads the text once, and gives just what the whole rule would.

use std::sync::LazyLock;

use regex::RegexSet;

use super::{marks, prose, reasoning};

/// Whatever could make the text around a tag bear on it: reasoning, a code fence, or another mark.
static SIGNS: LazyLock<RegexSet> = LazyLock::new(|| signs(None));
/// After the tag, so could a claim that there is no solution.
static LATER_SIGNS: LazyLock<RegexSet> = LazyLock::new(|| signs(Some(prose::sign())));

fn signs(more: Option<&'static str>) -> RegexSet {
    let patterns = reasoning::signs().into_iter().chain([marks::sign()]).chain(more);
    RegexSet::new(patterns).expect("each is a pattern already")
}

/// What `read` makes of the inside of a reply's tag, if that is its only mark; or of a reply that has no tag.
pub(super) fn only_mark(reply: &str, read: impl FnOnce(&str) -> Option<String>) -> Option<String> {
    let Some((rest, closer)) = at_last_tag(reply) else { return read(reply) };
    let after = closer.strip_prefix("</answer>")?;
    let (before, tag) = at_last_tag(rest)?;
    let answer = read(tag.strip_prefix("<answer>")?)?;
    let is_quiet = |text: &str| text.is_empty() || !SIGNS.is_match(text);
    let is_alone = match at_last_tag(before) {
        // The prompt may have opened the thinking.
        Some((thought, end)) if let Some(prose) = end.strip_prefix("</think>") => {
            is_quiet(thought) && is_quiet(prose)
        }
        _ => is_quiet(before),
    };
    let is_alone =
        is_alone && (before.is_empty() || !prose::joins(before) && !prose::disowns(before));
    // Another answer takes as many digits as this one.
    let has_room = after.bytes().filter(u8::is_ascii_digit).count() >= answer.len();
    (is_alone && !has_room && (after.is_empty() || !LATER_SIGNS.is_match(after))).then_some(answer)
}

/// The text before the last `<`, and from there on.
fn at_last_tag(text: &str) -> Option<(&str, &str)> {
    memchr::memrchr(b'<', text.as_bytes()).map(|at| text.split_at(at))
}
