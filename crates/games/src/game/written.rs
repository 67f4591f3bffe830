//! Puzzles and answers as players write them: in a sheet's columns, and in prose.

use std::ops::Range;

use super::rules::Game;
use crate::model::{Result, Rows, Tabular};

pub trait Written: Game {
    /// What a sheet may call each of the first columns of a puzzle, which are those that tell it from
    /// any other.
    const HEADINGS: &'static [&'static [&'static str]];

    /// Those of them that a bare board may leave out, each with a value for the import's option of that name.
    const BESIDE_THE_BOARD: &'static [(&'static str, &'static str)] = &[];

    /// The puzzle with these values under the [`Self::HEADINGS`]. Anything stands in for one that the
    /// sheet lacks, since only the others are compared.
    fn written_puzzle(fields: &[Option<&str>]) -> Result<Self::Puzzle>;

    /// Everything in `text` that has the shape of an answer to `puzzle`, whether right or wrong. A copy
    /// of the puzzle is none. The text is plain: it has no Markdown, LaTeX or reasoning.
    fn answers_in(puzzle: &Self::Puzzle, text: &str) -> Vec<Reading>;

    /// Whether a tag or a box names anything that could be part of an answer, and is no part of `answer`.
    fn names_more(puzzle: &Self::Puzzle, answer: &str, beside: Beside) -> bool;

    /// A short cut for a text that is one whole answer in its plainest form. It must agree with
    /// [`Self::answers_in`], and may always give `None`.
    fn plain_answer(_puzzle: &Self::Puzzle, _text: &str) -> Option<String> {
        None
    }
}

/// An answer as it was found in prose.
pub struct Reading {
    pub(crate) span: Range<usize>,
    /// In the form that is judged.
    pub(crate) answer: String,
    /// Whether it is finished. A part of an answer after a whole one is usually a remark on it.
    pub(crate) is_whole: bool,
}

/// The text of a tag or a box that holds an answer.
#[derive(Clone, Copy)]
pub struct Beside<'a> {
    pub(crate) all: &'a str,
    pub(crate) before: &'a str,
    /// Without any copies of the answer.
    pub(crate) after: &'a str,
}

/// Whether a prompt holds a puzzle, and cannot hold this one in any layout since it lacks its digits in order.
pub(crate) fn quotes_another<K: Written>(prompt: &str, puzzle: &K::Puzzle) -> bool {
    let (mut row, mut rest) = (Rows::new(K::Puzzle::COLUMNS.len()), prompt.bytes());
    puzzle.write(&mut row);
    let own = row.row(0).at(0).to_string();
    let mut digits = own.bytes().filter(|byte| matches!(byte, b'1'..=b'9'));
    !digits.all(|digit| rest.any(|byte| byte == digit))
        && prompt.contains(|sign: char| sign.is_ascii_digit())
        && K::answers_in(puzzle, &prompt.replace("\\n", "\n"))
            .iter()
            .any(|it| !it.is_whole && K::written_puzzle(&[Some(&it.answer)]).is_ok())
}
