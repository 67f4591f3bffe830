//! Puzzles and answers as players write them: in a sheet's columns, and in prose.

use crate::model::{Game, Result, Status};

pub(crate) trait Written: Game {
    /// What a sheet may call each of the first columns of a puzzle, which are those that tell it from
    /// any other.
    const HEADINGS: &'static [&'static [&'static str]];

    /// The puzzle with these values under the [`Self::HEADINGS`]. Anything stands in for one that the
    /// sheet lacks, since only the others are compared.
    fn written_puzzle(fields: &[Option<&str>]) -> Result<Self::Puzzle>;

    /// The last thing in `text` that has the shape of an answer to `puzzle`, in the form that is judged.
    /// A whole answer wins over a later part of one, and the puzzle itself is no answer.
    fn last_answer(puzzle: &Self::Puzzle, text: &str) -> Option<String>;
}

/// The last answer in a reply that may hold reasoning, tags and code fences.
pub(crate) fn extracted<K: Written>(puzzle: &K::Puzzle, reply: &str) -> Option<String> {
    // Lower case has the same offsets.
    let lower = reply.to_ascii_lowercase();
    let after = |mark: &str| lower.rfind(mark).map(|at| at + mark.len());
    let tagged = ["final_answer", "answer", "solution"].into_iter().find_map(|tag| {
        let start = after(&format!("<{tag}>"))?;
        Some(
            start..lower[start..].find(&format!("</{tag}>")).map_or(lower.len(), |end| start + end),
        )
    });
    // What a model only thought is no answer.
    let said = after("</think>").unwrap_or(0)..lower.len();
    let tagged = tagged.filter(|tagged| tagged.start >= said.start);
    let unsolvable = Status::Unsolvable.name();
    tagged.into_iter().chain([said]).find_map(|range| {
        let text = &lower[range.clone()];
        let last_line = text.lines().rfind(|line| line.contains(char::is_alphanumeric))?;
        let claims = |text: &str| text.contains(unsolvable) && !text.contains("not unsolvable");
        let found = || K::last_answer(puzzle, &reply[range]);
        let answer = if claims(last_line) { None } else { found() };
        answer.or_else(|| claims(text).then(|| unsolvable.to_owned()))
    })
}

/// Each stretch of `text` from a bracket to the one that closes it, in the order that they end.
pub(super) fn bracketed(text: &str) -> Vec<std::ops::Range<usize>> {
    let (mut open, mut spans) = (Vec::new(), Vec::new());
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'[' | b'(' | b'{' => open.push(at),
            b']' | b')' | b'}' => spans.extend(open.pop().map(|start| start..at + 1)),
            _ => {}
        }
    }
    spans
}
