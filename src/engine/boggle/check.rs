//! Judging answers from the rules alone, with none of the solvers' code.

use super::{Board, Cell, Found, Lexicon};

/// What is wrong with a word or its path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It has fewer than 3 letters.
    #[error("too short")]
    TooShort,
    /// The lexicon does not have it.
    #[error("not in the lexicon")]
    NotInLexicon,
    /// No path spells it.
    #[error("not on the board")]
    NotOnBoard,
    /// It is in the list twice.
    #[error("listed twice")]
    Repeated,
    /// The path goes through a cell that is blocked or off the board.
    #[error("there is no tile at {0:?}")]
    NoTile(Cell),
    /// The path goes between cells that do not touch.
    #[error("{0:?} and {1:?} are not neighbours")]
    Gap(Cell, Cell),
    /// The path visits a cell twice.
    #[error("{0:?} is used twice")]
    Reused(Cell),
    /// The path spells something else.
    #[error("its path spells {0:?}")]
    Misspelt(String),
}

/// Judges a [folded](super::fold) word, and gives a path that spells it.
///
/// ```
/// use puzzledb::engine::boggle::{Lexicon, check};
///
/// let (lexicon, _) = Lexicon::compile(["tea", "tee"], false)?;
/// let board = "te/as".parse()?;
/// assert_eq!(check::word(&board, &lexicon, "tea"), Ok(vec![(0, 0), (0, 1), (1, 0)]));
/// assert_eq!(check::word(&board, &lexicon, "tee"), Err(check::Fault::NotOnBoard));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn word(board: &Board, lexicon: &Lexicon, word: &str) -> Result<Vec<Cell>, Fault> {
    is_listed(lexicon, word)?;
    let mut path = Vec::new();
    let spelt = board.cells().any(|start| spells(board, lexicon.qu(), start, word, &mut path));
    if spelt { Ok(path) } else { Err(Fault::NotOnBoard) }
}

/// Judges a list of words with their paths, and gives the first bad word with its fault.
/// It does not look for words that the list lacks.
pub fn list<'a>(
    board: &Board,
    lexicon: &Lexicon,
    words: &'a [Found],
) -> Result<(), (&'a str, Fault)> {
    let mut seen = std::collections::HashSet::new();
    for Found { word, path } in words {
        is_listed(lexicon, word)
            .and_then(|()| follows(board, lexicon.qu(), word, path))
            .and_then(|()| if seen.insert(word) { Ok(()) } else { Err(Fault::Repeated) })
            .map_err(|fault| (word.as_str(), fault))?;
    }
    Ok(())
}

fn is_listed(lexicon: &Lexicon, word: &str) -> Result<(), Fault> {
    match word.chars().count() {
        0..3 => Err(Fault::TooShort),
        _ if lexicon.contains(word) => Ok(()),
        _ => Err(Fault::NotInLexicon),
    }
}

fn touch(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1
}

fn follows(board: &Board, qu: bool, word: &str, path: &[Cell]) -> Result<(), Fault> {
    let mut spelt = String::new();
    for (step, &cell) in path.iter().enumerate() {
        spelt += board.reads(cell, qu).ok_or(Fault::NoTile(cell))?;
        if path[..step].contains(&cell) {
            return Err(Fault::Reused(cell));
        }
        if step > 0 && !touch(path[step - 1], cell) {
            return Err(Fault::Gap(path[step - 1], cell));
        }
    }
    if spelt == word { Ok(()) } else { Err(Fault::Misspelt(spelt)) }
}

/// Whether `path` can go on through `cell` to spell `rest`. If so, it is left holding the cells.
fn spells(board: &Board, qu: bool, cell: Cell, rest: &str, path: &mut Vec<Cell>) -> bool {
    let rest = board.reads(cell, qu).and_then(|tile| rest.strip_prefix(tile));
    let Some(rest) = rest.filter(|_| !path.contains(&cell)) else { return false };
    path.push(cell);
    let mut next = board.cells().filter(|&next| touch(cell, next));
    if rest.is_empty() || next.any(|next| spells(board, qu, next, rest, path)) {
        return true;
    }
    path.pop();
    false
}
