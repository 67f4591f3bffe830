//! The paper's method: a sorted list, binary search, and paths cut off when no word starts so.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::{Board, Cell, Found, Lexicon};
use crate::{Budget, Stop};

/// Question 5: the place of `word` in a sorted list, or else the place where it would go.
/// `probe` sees each step: the range still open, and the middle place that is compared.
pub fn lookup(
    list: &[String],
    word: &str,
    mut probe: impl FnMut(std::ops::Range<usize>, usize),
) -> Result<usize, usize> {
    let (mut low, mut high) = (0, list.len());
    while low < high {
        let middle = low + (high - low) / 2;
        probe(low..high, middle);
        match word.cmp(&list[middle]) {
            Ordering::Equal => return Ok(middle),
            Ordering::Less => high = middle,
            Ordering::Greater => low = middle + 1,
        }
    }
    Err(low)
}

/// Whether a word of the sorted list starts with `prefix`.
pub fn is_prefix(list: &[String], prefix: &str) -> bool {
    let (Ok(place) | Err(place)) = lookup(list, prefix, |_, _| {});
    list.get(place).is_some_and(|word| word.starts_with(prefix))
}

/// Questions 6 and 7a: shows `visit` each path from `start` with the letters it spells, Q reading
/// QU if `qu`. `visit` says whether to go on to the longer paths that start with that one, or
/// breaks off the whole search.
pub fn paths<B>(
    board: &Board,
    start: Cell,
    qu: bool,
    mut visit: impl FnMut(&[Cell], &str) -> ControlFlow<B, bool>,
) -> ControlFlow<B> {
    extend(board, start, qu, &mut Vec::new(), "", &mut visit)
}

fn extend<B>(
    board: &Board,
    cell: Cell,
    qu: bool,
    path: &mut Vec<Cell>,
    before: &str,
    visit: &mut impl FnMut(&[Cell], &str) -> ControlFlow<B, bool>,
) -> ControlFlow<B> {
    let Some(tile) = board.reads(cell, qu) else { return ControlFlow::Continue(()) };
    let letters = [before, tile].concat();
    path.push(cell);
    if visit(path, &letters)? {
        for next in board.neighbours(cell) {
            if !path.contains(&next) {
                extend(board, next, qu, path, &letters, visit)?;
            }
        }
    }
    path.pop();
    ControlFlow::Continue(())
}

/// Question 7b: the words of a board in alphabetical order, each with its first path.
pub fn words(board: &Board, lexicon: &Lexicon, budget: &Budget) -> Result<Vec<Found>, Stop> {
    let (list, board) = (lexicon.words(), &*lexicon.play(board));
    let mut found = BTreeMap::new();
    for start in board.cells() {
        let search = paths(board, start, lexicon.qu(), |path, letters| {
            if let Err(stop) = budget.check().and(budget.fits(found.len() * Found::BYTES)) {
                return ControlFlow::Break(stop);
            }
            if let Ok(place) = lookup(list, letters, |_, _| {}) {
                found.entry(place).or_insert_with(|| Found::new(letters, path.to_vec()));
                return ControlFlow::Continue(true);
            }
            ControlFlow::Continue(is_prefix(list, letters))
        });
        if let ControlFlow::Break(stop) = search {
            return Err(stop);
        }
    }
    Ok(found.into_values().collect())
}
