//! Lower bounds on the moves from a position to a target.
//!
//! A jump keeps a pawn's parity class and a step changes one of its two parities. So a pawn needs a
//! step for each parity in which its last square differs from its first, and unless those steps take
//! it all the way, at least one move more.

pub(super) mod tree;

use std::ops::{Add, Sub};

use super::{Position, Square};

/// What pawns add up to: how many are off the target, on a square it requires, more than a king's
/// move from it, and on an odd column, row and diagonal.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally([i16; 8]);

impl Add for Tally {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|field| self.0[field].wrapping_add(other.0[field])))
    }
}

impl Sub for Tally {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|field| self.0[field].wrapping_sub(other.0[field])))
    }
}

fn parities(square: Square) -> [bool; 3] {
    [square.x % 2 == 1, square.y % 2 == 1, square.distance() % 2 == 1]
}

/// The positions that fill all the `required` squares and `spare` of the `optional` ones.
pub(super) struct Target {
    pub(super) required: Vec<Square>,
    pub(super) optional: Vec<Square>,
    pub(super) spare: usize,
    tallies: Vec<Tally>,
    /// The fewest and most pawns that such a position has on odd columns, rows and diagonals.
    odd: [(i16, i16); 3],
}

impl Target {
    /// The tidy positions.
    pub(super) fn tidy(position: &Position) -> Self {
        let (squares, rim) = (Square::all(position.size()), position.rim());
        let required = squares.clone().filter(|square| square.distance() < rim).collect();
        Self::new(position, required, squares.filter(|square| square.distance() == rim).collect())
    }

    /// The one position.
    pub(super) fn exactly(position: &Position) -> Self {
        Self::new(position, position.pawns().to_vec(), Vec::new())
    }

    fn new(position: &Position, required: Vec<Square>, optional: Vec<Square>) -> Self {
        let (size, spare) = (position.size(), position.pawns().len() - required.len());
        let mut tallies = vec![Tally::default(); size * Position::MAX_SIZE];
        for square in Square::all(size) {
            let [x, y, diagonal] = parities(square).map(i16::from);
            tallies[square.index()] = Tally([1, 0, 1, x, y, diagonal, 0, 0]);
        }
        for square in required.iter().chain(&optional) {
            tallies[square.index()].0[0] = 0;
            let around = |at: u8| i64::from(at) - 1..=i64::from(at) + 1;
            let block = around(square.x).flat_map(|x| around(square.y).map(move |y| (x, y)));
            for near in block.filter_map(|near| Square::on(size, near)) {
                tallies[near.index()].0[2] = 0;
            }
        }
        required.iter().for_each(|square| tallies[square.index()].0[1] = 1);
        let odd = std::array::from_fn(|axis| {
            let count =
                |squares: &[Square]| squares.iter().filter(|&&it| parities(it)[axis]).count();
            let (fixed, free) = (count(&required), count(&optional));
            let fewest = fixed + spare.saturating_sub(optional.len() - free);
            (fewest as i16, (fixed + spare.min(free)) as i16)
        });
        Self { required, optional, spare, tallies, odd }
    }

    #[inline]
    pub(super) fn of(&self, square: Square) -> Tally {
        self.tallies[square.index()]
    }

    pub(super) fn tally(&self, pawns: impl IntoIterator<Item = Square>) -> Tally {
        pawns.into_iter().fold(Tally::default(), |sum, pawn| sum + self.of(pawn))
    }

    /// The moves needed to put every pawn on the target; 0 only there.
    #[inline]
    pub(super) fn misplaced(&self, Tally([off, filled, ..]): Tally) -> i16 {
        off.max(self.required.len() as i16 - filled)
    }

    /// The steps needed to give each parity class its share of the pawns.
    #[inline]
    pub(super) fn steps(&self, Tally([_, _, _, x, y, diagonal, ..]): Tally) -> i16 {
        let gap =
            |count: i16, (fewest, most): (i16, i16)| (fewest - count).max(count - most).max(0);
        (gap(x, self.odd[0]) + gap(y, self.odd[1])).max(gap(diagonal, self.odd[2]))
    }

    /// A bound that is quick enough for every position of a search.
    #[inline]
    pub(super) fn moves(&self, tally: Tally) -> usize {
        self.misplaced(tally).max(self.steps(tally) + tally.0[2]) as usize
    }
}

/// Matching takes time that grows with the cube of the pawns.
const MOST_MATCHED: usize = 400;

/// The best bound that needs no search.
pub(super) fn lower_bound(position: &Position) -> usize {
    let (target, pawns) = (Target::tidy(position), position.pawns());
    let matched = if pawns.len() <= MOST_MATCHED { matching(pawns, &target) } else { 0 };
    target.moves(target.tally(pawns.iter().copied())).max(matched)
}

/// The cheapest way to give each pawn its own square of the target, by the Hungarian method.
fn matching(pawns: &[Square], target: &Target) -> usize {
    let squares = [&target.required[..], &target.optional].concat();
    let count = squares.len();
    // Rows past the pawns stand for the optional squares that stay free.
    let cost = |row: usize, column: usize| match pawns.get(row) {
        Some(pawn) => {
            let (dx, dy) = (pawn.x.abs_diff(squares[column].x), pawn.y.abs_diff(squares[column].y));
            i32::from((dx + dy).min(dx % 2 + dy % 2 + 1))
        }
        None if column < target.required.len() => 1 << 16,
        None => 0,
    };
    // Column number `count` holds the row that is being placed.
    let mut holder = vec![None; count + 1];
    let (mut row_price, mut column_price) = (vec![0; count], vec![0; count + 1]);
    for placed in 0..count {
        holder[count] = Some(placed);
        let (mut slack, mut before) = (vec![i32::MAX; count], vec![count; count]);
        let (mut in_tree, mut at) = (vec![false; count + 1], count);
        while let Some(row) = holder[at] {
            in_tree[at] = true;
            let mut nearest = (i32::MAX, count);
            for column in (0..count).filter(|&column| !in_tree[column]) {
                let reduced = cost(row, column) - row_price[row] - column_price[column];
                if reduced < slack[column] {
                    (slack[column], before[column]) = (reduced, at);
                }
                nearest = nearest.min((slack[column], column));
            }
            for column in 0..=count {
                match holder[column].filter(|_| in_tree[column]) {
                    Some(row) => {
                        row_price[row] += nearest.0;
                        column_price[column] -= nearest.0;
                    }
                    None => slack[column] -= nearest.0,
                }
            }
            at = nearest.1;
        }
        while at != count {
            holder[at] = holder[before[at]];
            at = before[at];
        }
    }
    (0..count).filter_map(|column| Some(cost(holder[column]?, column))).sum::<i32>() as usize
}
