//! The deductions made between guesses, and the choice of the next guess.
//!
//! The rules are those of `lanes::deduce`, which explains triads and their permutations. Here only
//! the test of permutations looks beyond a box, and it carries the other rules along the lines: once
//! a digit has left the rest of its box, no permutation puts it in the rest of its row.

use super::cells::{CORNERS, Cells, any, keep_hidden, others, repeated, transposed};
use crate::simd::Table;
use crate::sudoku::lanes::ALL;

/// Deduces until nothing changes. Returns false if the grid turns out to have no solution.
#[inline(always)]
pub fn settle<V: Table>(cells: &mut Cells<V>) -> bool {
    let mut before = total(cells);
    loop {
        place_naked(cells);
        let missing = lock(cells);
        if !missing.is_zero() {
            return false;
        }
        let mut after = total(cells);
        if after.xor(before).is_zero() {
            // Triples seldom apply and cost as much as all the rest, so they wait until it stalls.
            fill_triples(cells);
            after = total(cells);
            if after.xor(before).is_zero() {
                return true;
            }
        }
        before = after;
    }
}

/// The sum of each box's sets. Candidates only ever go, so it changes whenever the box does.
#[inline(always)]
fn total<V: Table>(cells: &Cells<V>) -> V {
    sum(three!(|row| sum(cells[row])))
}

#[inline(always)]
fn sum<V: Table>([a, b, c]: [V; 3]) -> V {
    a.add(b).add(c)
}

#[inline(always)]
fn least<V: Table>([a, b, c]: [V; 3]) -> V {
    a.min(b).min(c)
}

/// Removes each naked single from the rest of its box.
#[inline(always)]
fn place_naked<V: Table>(cells: &mut Cells<V>) {
    let singles = three!(|row| three!(|column| cells[row][column].single()));
    let placed = any(three!(|row| any(singles[row])));
    *cells = three!(|row| three!(|column| {
        cells[row][column].without(placed).or(singles[row][column])
    }));
}

/// Keeps each digit in the triads that a permutation goes through, and places it where that leaves
/// a box one row and one column. Returns a table that is not zero if there is a contradiction.
#[inline(always)]
fn lock<V: Table>(cells: &mut Cells<V>) -> V {
    let rows = three!(|row| any(cells[row]));
    let rows = open(rows, three!(|row| rows[row].row_mates()));
    let columns = three!(|column| any(transposed(cells)[column]));
    let columns = open(columns, three!(|column| columns[column].column_mates()));
    let shared = repeated(rows).or(repeated(columns));
    *cells = three!(|row| three!(|column| {
        keep_hidden(cells[row][column].and(rows[row]).and(columns[column]), shared)
    }));
    let smallest = least(three!(|row| least(cells[row])));
    V::splat(ALL).without(smallest.if_zero(V::splat(0), any(rows).and(any(columns))))
}

/// The digits of each triad for which the other two lines have room in the other two boxes.
#[inline(always)]
fn open<V: Table>(triads: [V; 3], mates: [(V, V); 3]) -> [V; 3] {
    three!(|line| {
        let (a, b) = (mates[(line + 1) % 3], mates[(line + 2) % 3]);
        triads[line].and(a.0.and(b.1).or(a.1.and(b.0)))
    })
}

/// Applies the two rules by which three digits fill a triad.
#[inline(always)]
fn fill_triples<V: Table>(cells: &mut Cells<V>) {
    let rows = allowed(three!(|row| any(cells[row])));
    let columns = allowed(three!(|column| any(transposed(cells)[column])));
    *cells = three!(|row| three!(|column| cells[row][column].and(rows[row]).and(columns[column])));
}

/// What is left to a box's three parallel triads. One with three candidates takes them from the
/// others, and one that needs three digits has no room for another.
#[inline(always)]
fn allowed<V: Table>(triads: [V; 3]) -> [V; 3] {
    let three = V::splat(3);
    let holds =
        three!(|line| triads[line].count_ones().xor(three).if_zero(triads[line], V::splat(0)));
    three!(|line| {
        let needed = triads[line].without(others(triads, line));
        needed.count_ones().xor(three).if_zero(needed, triads[line]).without(others(holds, line))
    })
}

/// The key of the cell to guess in, as `lanes::deduce::choose` gives it.
#[inline(always)]
pub fn choose<V: Table>(cells: &Cells<V>) -> u16 {
    let counts = three!(|row| three!(|column| cells[row][column].count_ones()));
    let weights = three!(|row| three!(|column| counts[row][column].min(V::splat(4))));
    let in_rows = three!(|row| sum(weights[row]));
    let in_box = sum(in_rows);
    // A key is a sum, of which the cell's row and column each give a part.
    let rows = three!(|row| {
        let (next, after) = in_rows[row].row_mates();
        let weight = sum([in_rows[row], next, after]).add(in_box);
        let start = V::load(&CORNERS).add(V::splat(127 * 128 + 9 * row as u16));
        start.sub(weight.mul(V::splat(128)))
    });
    let columns = three!(|column| {
        let triad = sum(transposed(&weights)[column]);
        let (next, after) = triad.column_mates();
        V::splat(column as u16).sub(sum([triad, next, after]).mul(V::splat(128)))
    });
    let keys = three!(|row| three!(|column| {
        let count = counts[row][column];
        let past_two = count.sub(V::splat(2)).min(V::splat(3));
        let key = past_two.mul(V::splat(128 * 128)).add(rows[row]).add(columns[column]);
        count.xor(V::splat(1)).if_zero(V::splat(u16::MAX), key)
    }));
    least(three!(|row| least(keys[row]))).least()
}
