//! Boards in sheets, and lists of words in prose.

use super::game::Boggle;
use super::puzzle::Puzzle;
use super::words::{DEFAULT_LEXICON, lexicon_name, written_words};
use crate::engine::boggle::Board;
use crate::kinds::written::{Written, bracketed};
use crate::model::{Error, Result};

impl Written for Boggle {
    const HEADINGS: &'static [&'static [&'static str]] =
        &[&["board", "plateau", "grille"], &["lexicon", "lexique"]];

    fn written_puzzle(fields: &[Option<&str>]) -> Result<Puzzle> {
        let board = Board::as_written(fields[0].unwrap_or("ab/cd")).map_err(Error::input)?;
        Ok(Puzzle::new(board, &lexicon_name(fields[1].unwrap_or(DEFAULT_LEXICON))?))
    }

    /// Prose is words too, so a list is known by how it is set apart.
    fn last_answer(_puzzle: &Puzzle, text: &str) -> Option<String> {
        let quoted = |list: &&str| list.starts_with(['[', '{']) && list.contains(['"', '\'', ',']);
        let in_brackets = bracketed(text)
            .into_iter()
            .map(|span| &text[span])
            .rfind(|it| quoted(it) && !it.contains(':'));
        // The first line of a fence names its language.
        let fence = text.split("```").skip(1).step_by(2).last();
        let fenced = fence.map(|fence| fence.split_once('\n').map_or(fence, |(_, code)| code));
        let list = match (in_brackets, fenced) {
            (Some(list), None) => list.to_owned(),
            (Some(list), Some(code)) if list.as_ptr() >= code.as_ptr() => list.to_owned(),
            (_, Some(code)) => code.to_owned(),
            (None, None) => last_list(text)?,
        };
        let words = written_words(&list).into_iter().map(bare).filter(|word| !word.is_empty());
        Some(words.collect::<Vec<_>>().join(" ")).filter(|words| !words.is_empty())
    }
}

/// A word without the bullet, number, emphasis or full stop around it.
fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphabetic())
}

/// The last lines that each hold one word, or words between commas, or any words after a colon.
fn last_list(text: &str) -> Option<String> {
    let items = |line: &str| {
        let list = line.rsplit(':').next().unwrap_or(line);
        let list = if list.contains(',') { list.replace(" and ", ",") } else { list.to_owned() };
        let is_words = list.split(',').all(|item| !bare(item).contains(' '));
        let is_alone = !list.contains([',', '.', '!', '?'])
            && (line.contains(':') || !text.trim().contains('\n'));
        (!bare(&list).is_empty() && (is_words || is_alone)).then_some(list)
    };
    let lines = text.lines().rev().filter(|line| !line.trim().is_empty()).map(items);
    let mut list: Vec<_> = lines.skip_while(Option::is_none).map_while(|items| items).collect();
    list.reverse();
    Some(list.join(" ")).filter(|list| !list.is_empty())
}
