//! Which bit stands for which diagonal, so that half a board fits in one word.
//!
//! Ranks are filled from an edge towards the middle. A diagonal is *live* while it has an open square
//! on a filled rank and another on a rank still to fill, and only then does it need a bit. Bits are
//! handed out as a compiler hands out registers, starting from the middle, where the two halves
//! must agree on them.

use super::super::window::{Window, ones};

/// The diagonals of a window, in both directions.
const DIAGONALS: usize = 4 * Window::WIDTH;

/// The most free ranks to meet over. The memory triples with each.
const MOST_RANKS: usize = 17;

/// An open square, as [`Window::split`] takes it.
type Square = (usize, u32);

/// The ranks of each half, from the edge to the middle.
pub struct Plan {
    pub halves: [Vec<Rank>; 2],
}

/// How to put a queen on a rank. The free files are numbered from 0, without gaps.
#[derive(Default)]
pub struct Rank {
    /// The files of its open squares.
    pub open: u32,
    /// The diagonals that are live both before and after it.
    pub lasting: u32,
    /// By file.
    pub squares: [Diagonals; Window::WIDTH],
}

/// Those of a square's two diagonals that are live before its rank is filled, and after.
#[derive(Clone, Copy, Default)]
pub struct Diagonals {
    /// Has the spare bits too, so that it is not zero and rules out a word of all ones.
    pub before: u32,
    pub after: u32,
}

impl Plan {
    /// The number of free files, and of free ranks.
    pub fn files(&self) -> usize {
        self.halves[0].len() + self.halves[1].len()
    }

    /// Plans whichever of two views of one window has the fewer halves to list. If neither can be
    /// planned, gives two simpler windows that share its solutions.
    pub fn cheaper(mut views: [&Window; 2]) -> Result<Self, [Window; 2]> {
        let halves = |window: &Window| {
            let count = window.ranks.len();
            window.choices(0..count / 2) + window.choices(count / 2..count)
        };
        views.sort_by(|a, b| halves(a).total_cmp(&halves(b)));
        Self::new(views[0])
            .or_else(|square| Self::new(views[1]).map_err(|_| views[0].split(square)))
    }

    /// Plans a window that has at least two ranks, each with an open square. If it has too many
    /// ranks or live diagonals, gives the square to split it on.
    fn new(window: &Window) -> Result<Self, Square> {
        let (count, middle) = (window.ranks.len(), window.ranks.len() / 2);
        if count > MOST_RANKS {
            return Err((middle, window.ranks[middle].1.trailing_zeros()));
        }
        let mut reach = [0; DIAGONALS];
        for (index, &(rank, open)) in window.ranks.iter().enumerate() {
            for diagonal in ones(open).flat_map(|file| diagonals(rank, file)) {
                reach[diagonal] |= 1 << index;
            }
        }
        let upper = (1 << middle) - 1;
        let lower = (u32::MAX >> (32 - count)) ^ upper;
        let bits = Bits { window, reach: &reach, of: [0; DIAGONALS] }.when_filled(upper)?;
        let upper = half(window, bits.clone(), upper, (0..middle).rev())?;
        Ok(Self { halves: [upper, half(window, bits, lower, middle..count)?] })
    }
}

fn diagonals(rank: u32, file: u32) -> [usize; 2] {
    [rank + file, 3 * Window::WIDTH as u32 + rank - file].map(|diagonal| diagonal as usize)
}

/// Plans the `filled` ranks by emptying them `outwards`. `after` has the bits of the middle.
fn half(
    window: &Window,
    mut after: Bits<'_>,
    mut filled: u32,
    outwards: impl Iterator<Item = usize>,
) -> Result<Vec<Rank>, Square> {
    let (files, mut ranks) = (window.files(), Vec::new());
    for index in outwards {
        filled ^= 1 << index;
        let before = after.when_filled(filled)?;
        let lasting = before.of.iter().zip(after.of).fold(0, |all, (old, new)| all | old & new);
        let spare = !before.of.iter().fold(0, |all, bit| all | bit);
        let mut plan = Rank { lasting, ..Rank::default() };
        let (rank, open) = window.ranks[index];
        for (number, file) in ones(files).enumerate().filter(|(_, file)| open >> file & 1 != 0) {
            let [a, b] = diagonals(rank, file);
            plan.open |= 1 << number;
            let square = Diagonals {
                before: before.of[a] | before.of[b] | spare,
                after: after.of[a] | after.of[b],
            };
            if square.before == 0 {
                return Err((index, file));
            }
            plan.squares[number] = square;
        }
        ranks.push(plan);
        after = before;
    }
    ranks.reverse();
    Ok(ranks)
}

/// The bits in use between two ranks.
#[derive(Clone)]
struct Bits<'a> {
    window: &'a Window,
    /// For each diagonal, the ranks on which it has an open square.
    reach: &'a [u32; DIAGONALS],
    /// For each diagonal, its bit, or 0 if it is not live.
    of: [u32; DIAGONALS],
}

impl Bits<'_> {
    /// The bits when the ranks in `filled` have queens. A diagonal that stays live keeps its own.
    fn when_filled(&self, filled: u32) -> Result<Self, Square> {
        let is_live = |reach: u32| reach & filled != 0 && reach & !filled != 0;
        let mut of =
            std::array::from_fn(|at| if is_live(self.reach[at]) { self.of[at] } else { 0 });
        let mut spare = ones(!of.iter().fold(0, |all, bit| all | bit));
        for (bit, &reach) in of.iter_mut().zip(self.reach) {
            if *bit == 0 && is_live(reach) {
                *bit = 1 << spare.next().ok_or_else(|| self.bottleneck(filled))?;
            }
        }
        Ok(Self { of, ..*self })
    }

    /// A square of the live diagonal that has the fewest on one side of the `filled` ranks. Without
    /// those it would need no bit.
    fn bottleneck(&self, filled: u32) -> Square {
        let mut best = (u32::MAX, (0, 0));
        for (index, &(rank, open)) in self.window.ranks.iter().enumerate() {
            let side = if filled >> index & 1 != 0 { filled } else { !filled };
            for file in ones(open) {
                for reach in diagonals(rank, file).map(|diagonal| self.reach[diagonal]) {
                    if reach & !side != 0 {
                        best = best.min(((reach & side).count_ones(), (index, file)));
                    }
                }
            }
        }
        best.1
    }
}
