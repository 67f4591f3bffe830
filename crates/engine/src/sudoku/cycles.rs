//! What tells the lines of a solution apart, though each holds every digit once.
//!
//! Any two rows of a solution split into *cycles*: sets of columns where they hold the same digits.

use std::array::from_fn;

use crate::simd::{Blocks, Vectors};

/// Counts for each cell the cycles of 2 and of 3 columns that it is in, within its band of `N` rows and
/// beyond it: a byte for each of the four.
pub(super) fn cycles<const N: usize, const SIDE: usize>(
    rows: &[[u8; SIDE]; SIDE],
) -> [[u32; SIDE]; SIDE] {
    let mut counts = [[0; SIDE]; SIDE];
    for lower in 1..SIDE {
        let mut column_of = [0; 32];
        (0..SIDE)
            .for_each(|column| column_of[usize::from(rows[lower][column]) % 32] = column as u8);
        for upper in 0..lower {
            let mut next = [0; 32];
            (0..SIDE)
                .for_each(|column| next[column] = column_of[usize::from(rows[upper][column]) % 32]);
            let step = |column: usize| usize::from(next[column]) % 32;
            let weight = if upper / N == lower / N { 1 } else { 1 << 16 };
            let found: [u32; SIDE] = from_fn(|column| {
                let second = step(step(column));
                weight * (u32::from(second == column) + 256 * u32::from(step(second) == column))
            });
            for row in [upper, lower] {
                counts[row].iter_mut().zip(found).for_each(|(count, found)| *count += found);
            }
        }
    }
    counts
}

/// A byte for each cell of nine lines, with room for whole vectors.
type Lines = [[u8; 16]; 12];

/// For each cell of a 9x9 solution, the cycles that its row makes there with the rows of each band; and the
/// same for the columns. One of 2 counts 1 and one of 3 counts 16. With itself a line makes both.
#[inline(always)]
pub(super) fn classic_cycles<V: Vectors>(cells: &[u8; 81]) -> [[Lines; 3]; 2] {
    let [mut digit_at, mut place_of] = [[Lines::default(); 2]; 2];
    for row in 0..9 {
        for column in 0..9 {
            let digit = cells[9 * row + column];
            (digit_at[0][row][column], digit_at[1][column][row]) = (digit, digit);
            place_of[0][row][usize::from(digit) % 16] = column as u8;
            place_of[1][column][usize::from(digit) % 16] = row as u8;
        }
    }
    [
        with_bands::<V::Blocks>(&digit_at[0], &place_of[0]),
        with_bands::<V::Blocks>(&digit_at[1], &place_of[1]),
    ]
}

/// Each block of a vector holds a line as a table, so one shuffle takes all their cells a step round a cycle.
#[inline(always)]
fn with_bands<B: Blocks>(digit_at: &Lines, place_of: &Lines) -> [Lines; 3] {
    // Adding 16 less its own place leaves 0 in the low bits of a place that has come back.
    let back = B::repeat(&words::<4>(&from_fn::<_, 16, _>(|place| 16 - place as u8)));
    let low_bits = B::splat(0x0f0f_0f0f);
    let (twos, threes) = (B::repeat(&[1, 0, 0, 0]), B::repeat(&[16, 0, 0, 0]));
    let (place_of, mut counts) = (words::<48>(place_of.as_flattened()), [[0; 48]; 3]);
    for (counts, band) in counts.iter_mut().zip(digit_at.as_chunks::<3>().0) {
        for at in (0..4 * 9).step_by(B::LANES) {
            let (place_of, mut count) = (B::load(&place_of[at..]), B::splat(0));
            for other in band {
                let next = place_of.look_up(B::repeat(&words::<4>(other)));
                let second = next.look_up(next);
                let of_two = twos.look_up(second.add(back).and(low_bits));
                let of_three = threes.look_up(next.look_up(second).add(back).and(low_bits));
                count = count.add(of_two.or(of_three));
            }
            count.store(&mut counts[at..]);
        }
    }
    let mut bytes = [Lines::default(); 3];
    let quads = bytes.as_flattened_mut().as_flattened_mut().as_chunks_mut().0;
    quads.iter_mut().zip(counts.as_flattened()).for_each(|(quad, word)| *quad = word.to_le_bytes());
    bytes
}

#[inline(always)]
fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    let mut words = [0; N];
    words
        .iter_mut()
        .zip(bytes.as_chunks().0)
        .for_each(|(word, quad)| *word = u32::from_le_bytes(*quad));
    words
}

pub(super) fn transposed<T: Copy, const SIDE: usize>(
    rows: &[[T; SIDE]; SIDE],
) -> [[T; SIDE]; SIDE] {
    let mut columns = *rows;
    for (row, cells) in rows.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            columns[column][row] = cell;
        }
    }
    columns
}
