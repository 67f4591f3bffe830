//! The deductions made between guesses, and the choice of the next guess.
//!
//! A *chute* is a band or a stack, and a *triad* is the three cells that a line shares with a box.
//! A chute is a 3x3 table of triads, in which each digit takes one triad of each line and of each
//! box: a permutation.
//!
//! ```text
//!            box 0   box 1   box 2
//!   line 0 | 5 . . | . . . | . . . |     A digit stays in a triad only if one of the two
//!   line 1 | . . . | 5 5 . | . 5 . |     permutations through that triad is still open.
//!   line 2 | . . . | . . . | 5 . 5 |     Here 5 leaves line 1 of box 2.
//! ```
//!
//! That one test covers locked candidates of both kinds, and leads to the hidden singles of lines
//! and boxes alike.

use super::ALL;
use crate::simd::Shorts;

/// What a pass found, lane by lane.
pub struct Pass<V> {
    /// Zero where nothing changed.
    pub changed: V,
    /// Zero where the grid has no solution.
    pub alive: V,
}

/// Goes once over the bands and the stacks.
#[inline(always)]
pub fn pass<V: Shorts>(cells: &mut [V; 81]) -> Pass<V> {
    let mut pass = Pass { changed: V::splat(0), alive: V::splat(ALL) };
    for band in 0..3 {
        chute::<V, 9, 1>(&mut cells[27 * band..][..27], &mut pass);
    }
    for stack in 0..3 {
        chute::<V, 1, 9>(&mut cells[3 * stack..][..75], &mut pass);
    }
    pass
}

/// Runs `$body` for each triad. The compiler leaves loops this long rolled, and the tables in memory.
macro_rules! each_triad {
    (|$line:ident, $b:ident| $body:block) => {
        each_triad!($line, $b, $body, 0 0, 0 1, 0 2, 1 0, 1 1, 1 2, 2 0, 2 1, 2 2)
    };
    ($line:ident, $b:ident, $body:block, $($i:literal $j:literal),*) => {
        $({
            let ($line, $b): (usize, usize) = ($i, $j);
            $body
        })*
    };
}

/// The two indices of 0, 1 and 2 that are not `index`.
#[inline(always)]
fn others(index: usize) -> (usize, usize) {
    ((index + 1) % 3, (index + 2) % 3)
}

/// Deduces within the chute whose lines are `ACROSS` cells apart and whose cells are `ALONG` apart.
#[inline(always)]
fn chute<V: Shorts, const ACROSS: usize, const ALONG: usize>(cells: &mut [V], pass: &mut Pass<V>) {
    let zero = V::splat(0);
    let at = |line: usize, b: usize, k: usize| line * ACROSS + (3 * b + k) * ALONG;

    // The digits that each triad may hold, and those that it is known to hold.
    let (mut may, mut holds) = ([[zero; 3]; 3], [[zero; 3]; 3]);
    let mut placed = [[zero; 3]; 3];
    each_triad!(|line, b| {
        let (x, y, z) = (cells[at(line, b, 0)], cells[at(line, b, 1)], cells[at(line, b, 2)]);
        may[line][b] = x.or(y).or(z);
        placed[line][b] = x.single().or(y.single()).or(z.single());
        // Three cells with three candidates between them hold all three.
        let surplus = may[line][b].count_ones().xor(V::splat(3));
        holds[line][b] = surplus.if_zero(may[line][b], placed[line][b]);
    });
    each_triad!(|line, b| {
        let ((l1, l2), (b1, b2)) = (others(line), others(b));
        let elsewhere = holds[line][b1].or(holds[line][b2]).or(holds[l1][b]).or(holds[l2][b]);
        may[line][b] = may[line][b].without(elsewhere);
    });
    let mut open = [[zero; 3]; 3];
    each_triad!(|line, b| {
        let ((l1, l2), (b1, b2)) = (others(line), others(b));
        let rest = may[l1][b1].and(may[l2][b2]).or(may[l1][b2].and(may[l2][b1]));
        open[line][b] = may[line][b].and(rest);
    });
    // A digit with no permutation left is missing from every line.
    let missing = V::splat(ALL).without(open[0][0].or(open[0][1]).or(open[0][2]));
    pass.alive = missing.if_zero(pass.alive, zero);

    each_triad!(|line, b| {
        let (b1, b2) = others(b);
        let (x, y, z) = (cells[at(line, b, 0)], cells[at(line, b, 1)], cells[at(line, b, 2)]);
        let needed = open[line][b].without(open[line][b1].or(open[line][b2]));
        // A triad that needs three digits has no room for another.
        let allowed = needed.count_ones().xor(V::splat(3)).if_zero(needed, open[line][b]);
        let unplaced = allowed.without(placed[line][b]);
        let hidden = needed.without(x.and(y).or(z.and(x.or(y))));
        for (k, cell) in [x, y, z].into_iter().enumerate() {
            let left = cell.and(cell.but_lowest().if_zero(allowed, unplaced));
            let left = left.and(hidden).if_zero(left, left.and(hidden));
            pass.changed = pass.changed.or(cell.xor(left));
            pass.alive = pass.alive.min(left);
            cells[at(line, b, k)] = left;
        }
    });
}

/// The cell that `choose` names in a lane's `key`, or `None` if the lane's grid is full.
#[inline(always)]
pub fn chosen_cell(key: u16) -> Option<usize> {
    (key != u16::MAX).then_some(usize::from(key & 127))
}

/// Chooses a cell to guess in for each lane: one with the fewest candidates, and among those the one
/// whose houses hold the most, where a guess has the most to remove.
#[inline(always)]
pub fn choose<V: Shorts>(cells: &[V; 81]) -> V {
    let zero = V::splat(0);
    let (mut rows, mut columns, mut boxes) = ([zero; 9], [zero; 9], [zero; 9]);
    for row in 0..9 {
        for column in 0..9 {
            let weight = cells[9 * row + column].count_ones().min(V::splat(4));
            rows[row] = rows[row].add(weight);
            columns[column] = columns[column].add(weight);
            boxes[row / 3 * 3 + column / 3] = boxes[row / 3 * 3 + column / 3].add(weight);
        }
    }
    // From the top, a key holds the candidates past two (2 bits), 127 less the houses' weight
    // (7 bits) and the cell (7 bits). The least key wins.
    // It is a sum, of which the cell's row, box and column each give a part.
    let (mut best, shift) = (V::splat(u16::MAX), V::splat(128));
    for (column, part) in columns.iter_mut().enumerate() {
        *part = V::splat(column as u16).sub(part.mul(shift));
    }
    for row in 0..9 {
        // The candidates are counted from zero below, so this takes two off.
        let start = V::splat((127 * 128 + 9 * row as u16).wrapping_sub(2 * 128 * 128));
        for stack in 0..3 {
            let triad = start.sub(rows[row].add(boxes[row / 3 * 3 + stack]).mul(shift));
            for column in 3 * stack..3 * stack + 3 {
                let count = cells[9 * row + column].count_ones();
                let key =
                    count.min(V::splat(5)).mul(V::splat(128 * 128)).add(triad).add(columns[column]);
                best = count.xor(V::splat(1)).if_zero(best, best.min(key));
            }
        }
    }
    best
}
