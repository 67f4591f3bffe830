//! Positions in sheets, and solutions in prose.

use std::collections::BTreeSet;
use std::ops::Range;

use puzzledb_engine::literal::integer;
use puzzledb_engine::queens::{Position, Square};
use rustc_hash::FxHashSet;

use super::game::Queens;
use crate::game::{Beside, Reading, Written};
use crate::model::{Error, Result};
use crate::reply::{Board, Item, Layout, boards, pairs, patterns, span_of, tail};

patterns! {
    SQUARE = r"\b(?-i:Q([a-z]\d+))\b|\b([a-z]{1,5}\d+|[a-z]_\d+)\b|\(([a-z], ?\d+)\)";
    /// The start of a remark on the square before it.
    REMARK = r"[a-z]\d+ \([^()\n]*$";
    /// What comes between the placed queens and the others.
    ADDED = r"^\W*([a-z]+ ){0,3}(add|added|adding|new|remaining|ajoute[rz]?)\b[a-z ]*\W*$";
    /// A text that is nothing but numbers.
    NUMBERS = r"^\W*\d+([, ]+\d+)*\W*$";
}

const QUEENS: [&str; 11] = ["Q", "q", "♛", "♕", "👑", "👸", "D", "R", "True", "true", "TRUE"];
/// On a board with none of those, the queens are the first of these that could be.
const MARKS: [&str; 11] = ["1", "X", "x", "*", "●", "×", "O", "o", "#", "■", "⬛"];
const FALSE: [&str; 4] = ["False", "false", "FALSE", "None"];

impl Written for Queens {
    const HEADINGS: &'static [&'static [&'static str]] =
        &[&["n", "size", "taille"], &["queens", "reines", "dames", "placed"]];

    fn written_puzzle(fields: &[Option<&str>]) -> Result<Position> {
        let size = fields[0].map(integer).transpose().map_err(Error::input)?;
        let size = size.map_or(Position::MAX_SIZE, |size| size.max(0) as usize);
        Position::parse(size, fields[1].unwrap_or_default()).map_err(Error::input)
    }

    fn answers_in(position: &Position, text: &str) -> Vec<Reading> {
        let size = position.size();
        if let Some(count) = text
            .trim()
            .trim_end_matches('.')
            .parse::<u64>()
            .ok()
            .filter(|_| text.trim().len() < size * size)
        {
            return vec![Reading {
                span: 0..text.len(),
                answer: count.to_string(),
                is_whole: true,
            }];
        }
        let boards = boards(text, size, is_cell);
        let mut found =
            Vec::from_iter(boards.iter().map(|it| (it.span.clone(), drawn(it, position))));
        // Pairs that count the rows of a drawing from the top say the same as it does.
        let drawings = FxHashSet::from_iter(
            found.iter().map(|(_, queens)| BTreeSet::from_iter(upside_down(queens, size))),
        );
        for list in Layout::FLAT.lists(text, &pairs(text, |_| false)) {
            for list in solutions(list, size) {
                let queens = numbered(&Vec::from_iter(list.iter().map(|it| it.1)), size);
                let is_new = |queens: &Vec<_>| {
                    !drawings.contains(&queens.iter().copied().collect())
                        || has_placed(position, queens)
                };
                found.extend(queens.filter(is_new).map(|queens| (span_of(list), queens)));
            }
        }
        let (squares, mut last) = (squares(text, size), &[][..]);
        for list in Layout::FLAT.lists(text, &squares) {
            let placed = std::mem::replace(&mut last, list);
            let joined = completes(position, text, placed, list).then(|| [placed, list].concat());
            let list = joined.as_deref().unwrap_or(list);
            let queens =
                |list: &[Item<Square>]| (span_of(list), list.iter().map(|it| it.1).collect());
            found.extend(solutions(list, size).map(queens));
        }
        if found.is_empty() && NUMBERS.is_match(text) {
            found.extend(by_rank(text, size).map(|queens| (0..text.len(), queens)));
        }
        let reading = |(span, queens): (Range<usize>, Vec<Square>)| {
            let is_whole =
                queens.len() >= size && FxHashSet::from_iter(&queens).len() == queens.len();
            let adds = queens.iter().any(|it| position.queens().binary_search(it).is_err());
            let answer = Vec::from_iter(queens.iter().map(Square::to_string)).join(" ");
            (is_whole || adds && queens.len() > 1).then_some(Reading { span, answer, is_whole })
        };
        found.into_iter().filter_map(reading).collect()
    }

    /// A square off the board counts, but for labels such as `Q1`, `R1` and `step2`. Pairs may say a drawing again.
    fn names_more(position: &Position, answer: &str, Beside { all, after, .. }: Beside) -> bool {
        const TWO_LETTERS: usize = 26 * 27;
        let own = FxHashSet::from_iter(Square::parse_list(answer).unwrap_or_default());
        let is_label = |(span, square): &Item<Square>| {
            let file = square.file as usize;
            file >= position.size()
                && (file >= TWO_LETTERS || all[span.clone()].starts_with(['Q', 'R']))
        };
        named(all).any(|it| !own.contains(&it.1) && !is_label(&it))
            || !pairs(after, |_| false).len().is_multiple_of(position.size())
    }
}

/// Whatever is written as a square is.
fn named(text: &str) -> impl Iterator<Item = Item<Square>> {
    SQUARE.captures_iter(text).filter_map(|found| {
        let name = found.iter().skip(1).flatten().next()?.as_str();
        Some((found.get_match().range(), name.replace([',', ' ', '_'], "").parse().ok()?))
    })
}

/// The squares that a text lists. `Q1` and `step2` are labels, unless the board has such squares.
fn squares(text: &str, size: usize) -> Vec<Item<Square>> {
    let is_listed = |(span, square): &Item<Square>| {
        (square.file as usize) < size.max(16) && !REMARK.is_match(tail(&text[..span.start]))
    };
    named(text).filter(is_listed).collect()
}

/// Whether one list is the placed queens, and the next is put forward as all the others.
fn completes(
    position: &Position,
    text: &str,
    placed: &[Item<Square>],
    added: &[Item<Square>],
) -> bool {
    placed.len() == position.queens().len()
        && placed.len() + added.len() == position.size()
        && has_placed(position, &Vec::from_iter(placed.iter().map(|it| it.1)))
        && text.get(span_of(placed).end..span_of(added).start).is_some_and(|it| ADDED.is_match(it))
}

/// A list, or each of the solutions that it runs together.
fn solutions<T>(list: &[Item<T>], size: usize) -> impl Iterator<Item = &[Item<T>]> {
    list.chunks(if list.len().is_multiple_of(size) { size } else { list.len() })
}

/// (row, column) pairs count from 0, unless they fit the board only when counted from 1.
fn numbered(places: &[(i64, i64)], size: usize) -> Option<Vec<Square>> {
    let numbers = || places.iter().flat_map(|&(row, column)| [row, column]);
    let first = i64::from(numbers().min()? > 0 && numbers().max()? == size as i64);
    let square = |&(row, column): &(i64, i64)| {
        Some(Square {
            rank: (row - first).try_into().ok()?,
            file: (column - first).try_into().ok()?,
        })
    };
    places.iter().map(square).collect()
}

/// The file of each rank's queen, as numbers from 0 or from 1.
fn by_rank(text: &str, size: usize) -> Option<Vec<Square>> {
    let files: Vec<i64> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
    let first = i64::from(!files.contains(&0));
    numbered(&Vec::from_iter((first..).zip(files)), size).filter(|queens| queens.len() == size)
}

fn is_cell(word: &str) -> bool {
    let is_empty =
        |symbol| ".·⋅•_-–—0☐⬜⚪⚫".contains(symbol) || matches!(symbol, '░'..='◿' | '🟥'..='🟫');
    word.parse::<char>().is_ok_and(is_empty)
        || [&QUEENS[..], &MARKS, &FALSE].iter().any(|all| all.contains(&word))
}

/// The queens of a board, which is the same way up as an import takes it: a drawing has rank 1 last
/// and a matrix has it first, unless the rows are numbered. But numbers from the top of a drawing may
/// only count its lines, and then the placed queens show it.
fn drawn(Board { cells, counts_from_top, .. }: &Board, position: &Position) -> Vec<Square> {
    let size = position.size();
    let count = |mark| cells.iter().filter(|&&cell| cell == mark).count();
    let mark = MARKS.into_iter().find(|&mark| (1..=cells.len().div_ceil(2)).contains(&count(mark)));
    let has_queens = cells.iter().any(|cell| QUEENS.contains(cell));
    let is_queen =
        |cell: &str| if has_queens { QUEENS.contains(&cell) } else { Some(cell) == mark };
    let places = (0..cells.len()).filter(|&at| is_queen(cells[at]));
    let from_top = Vec::from_iter(
        places.map(|at| Square { rank: (at / size) as u32, file: (at % size) as u32 }),
    );
    let from_bottom = upside_down(&from_top, size);
    let is_matrix =
        cells.iter().any(|cell| *cell == "0" || FALSE[..3].contains(cell)) && !cells.contains(&"Q");
    let only_counts_lines =
        || !is_matrix && !has_placed(position, &from_top) && has_placed(position, &from_bottom);
    if counts_from_top.unwrap_or(is_matrix) && !only_counts_lines() {
        from_top
    } else {
        from_bottom
    }
}

fn upside_down(queens: &[Square], size: usize) -> Vec<Square> {
    let turn =
        |queen: &Square| Square { rank: (size as u32 - 1).saturating_sub(queen.rank), ..*queen };
    queens.iter().rev().map(turn).collect()
}

fn has_placed(position: &Position, queens: &[Square]) -> bool {
    let queens = FxHashSet::from_iter(queens);
    !position.queens().is_empty() && position.queens().iter().all(|queen| queens.contains(queen))
}
