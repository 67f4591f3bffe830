//! Judging answers from the rules alone, with none of the solvers' code.

use super::{Board, Cell, Found, Lexicon, Totals, points};

/// What is wrong with a word or its path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It has fewer letters than the lexicon's shortest word.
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

/// Judges a [folded](Lexicon::fold) word, and gives a path that spells it.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::boggle::{Lexicon, check};
///
/// let (lexicon, _) = Lexicon::compile(["tea", "tee"], &Default::default())?;
/// let board = "te/as".parse()?;
/// assert_eq!(check::word(&board, &lexicon, "tea"), Ok(vec![(0, 0), (0, 1), (1, 0)]));
/// assert_eq!(check::word(&board, &lexicon, "tee"), Err(check::Fault::NotOnBoard));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn word(board: &Board, lexicon: &Lexicon, word: &str) -> Result<Vec<Cell>, Fault> {
    is_listed(lexicon, word)?;
    let (mut path, board) = (Vec::new(), &*lexicon.play(board));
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
    let (mut seen, board) = (std::collections::HashSet::new(), &*lexicon.play(board));
    for Found { word, path } in words {
        is_listed(lexicon, word)
            .and_then(|()| follows(board, lexicon.qu(), word, path))
            .and_then(|()| if seen.insert(word) { Ok(()) } else { Err(Fault::Repeated) })
            .map_err(|fault| (word.as_str(), fault))?;
    }
    Ok(())
}

/// The totals of a board, worked out from the other end: by looking for each word of the lexicon.
pub fn totals(board: &Board, lexicon: &Lexicon) -> Totals {
    let board = &*lexicon.play(board);
    // Which byte can follow which. Few words pass that test, and only those are looked for.
    let (mut pairs, slot) = ([[false; 128]; 128], |byte: u8| usize::from(byte % 128));
    for cell in board.cells() {
        let Some(tile) = board.reads(cell, lexicon.qu()).map(str::as_bytes) else { continue };
        let next = board.cells().filter(|&other| other != cell && touch(cell, other));
        let across =
            next.filter_map(|other| Some([*tile.last()?, board.tile(other)?.as_bytes()[0]]));
        for [a, b] in tile.array_windows().copied().chain(across) {
            pairs[slot(a)][slot(b)] = true;
        }
    }
    let (mut rest, mut totals) = (lexicon.words(), Totals::default());
    while let Some(entry) = rest.first() {
        let follows = |&[a, b]: &[u8; 2]| pairs[slot(a)][slot(b)];
        let mut passed = 1;
        if let Some(gap) = entry.as_bytes().array_windows().position(|pair| !follows(pair)) {
            let is_alike =
                |other: &String| other.as_bytes().starts_with(&entry.as_bytes()[..gap + 2]);
            while rest.get(passed).is_some_and(is_alike) {
                passed *= 2;
            }
            passed = rest[..passed.min(rest.len())].partition_point(is_alike);
        } else if word(board, lexicon, entry).is_ok() {
            totals.words += 1;
            totals.score += points(entry.chars().count());
        }
        rest = &rest[passed..];
    }
    totals
}

fn is_listed(lexicon: &Lexicon, word: &str) -> Result<(), Fault> {
    match word.chars().count() {
        letters if letters < lexicon.rules().shortest => Err(Fault::TooShort),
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
