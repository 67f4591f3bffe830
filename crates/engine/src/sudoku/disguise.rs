//! The changes that leave a Sudoku the same puzzle, and a number that none of them changes.

use super::check::check;
use super::rules::{Grid, Order};
use crate::Rng;
use crate::simd::{Backend, Blocks, Kernel, Vectors, Words};

/// New labels for the digits, an order for the rows and one for the columns that keep bands and
/// stacks whole, and perhaps a transposition.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::Rng;
/// use puzzledb::engine::sudoku::{Disguise, Grid, check};
///
/// let (puzzle, solution): (Grid, Grid) = ("...3..4114..3...".parse()?, "4123234114323214".parse()?);
/// let disguise = Disguise::random(puzzle.order(), &mut Rng::new(1, 0));
/// check(&disguise.of(&puzzle), &disguise.of(&solution))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Disguise {
    is_transposed: bool,
    rows: Vec<usize>,
    columns: Vec<usize>,
    /// What each digit becomes. A blank stays 0.
    labels: Vec<u8>,
}

impl Disguise {
    /// Any disguise of this order, each as likely as another.
    pub fn random(order: Order, rng: &mut Rng) -> Self {
        let n = order.get();
        let mut lines = || {
            let mut bands: Vec<Vec<_>> =
                (0..n).map(|band| (n * band..n * (band + 1)).collect()).collect();
            rng.shuffle(&mut bands);
            bands.iter_mut().for_each(|band| rng.shuffle(band));
            bands.concat()
        };
        let (rows, columns) = (lines(), lines());
        let mut labels: Vec<u8> = (0..=order.side() as u8).collect();
        rng.shuffle(&mut labels[1..]);
        Self { is_transposed: rng.below(2) == 1, rows, columns, labels }
    }

    /// The grid in this disguise. A grid of another order stays as it is.
    pub fn of(&self, grid: &Grid) -> Grid {
        let (side, mut disguised) = (self.rows.len(), grid.clone());
        if grid.order().side() != side {
            return disguised;
        }
        let (down, across) = if self.is_transposed { (1, side) } else { (side, 1) };
        for (cells, row) in disguised.cells_mut().chunks_mut(side).zip(&self.rows) {
            for (cell, column) in cells.iter_mut().zip(&self.columns) {
                *cell = self.labels[usize::from(grid.cells()[row * down + column * across])];
            }
        }
        disguised
    }
}

/// A number that is the same for every disguise of a grid, of any order, complete or not.
///
/// It takes a thousandth of the time of a complete grid's least form. In return,
/// two different grids can share it if both are so regular that their lines all look alike.
pub fn signature(grid: &Grid) -> u64 {
    signature_of(grid, check(grid, grid).is_ok())
}

/// The same, sooner, for a grid that is known to be a solution.
pub fn solution_signature(grid: &Grid) -> u64 {
    signature_of(grid, true)
}

fn signature_of(grid: &Grid, is_solution: bool) -> u64 {
    match grid.order().get() {
        2 => least_of_order_2(grid),
        3 => refined::<3, 9>(grid, is_solution),
        4 => refined::<4, 16>(grid, is_solution),
        _ => refined::<5, 25>(grid, is_solution),
    }
}

/// Tries all 128 arrangements, each with its digits labelled in the order that they appear.
fn least_of_order_2(grid: &Grid) -> u64 {
    let line = |choice: usize, at: usize| at ^ ((choice >> 1) & 2) ^ ((choice >> (at / 2)) & 1);
    let arranged = |choice: usize| {
        let (down, across) = if choice & 64 == 0 { (4, 1) } else { (1, 4) };
        let (mut labels, mut used) = ([0; 5], 0);
        (0..16).fold(0, |form, cell| {
            let at = line(choice, cell / 4) * down + line(choice >> 3, cell % 4) * across;
            let digit = usize::from(grid.cells()[at]);
            if digit != 0 && labels[digit] == 0 {
                used += 1;
                labels[digit] = used;
            }
            form << 4 | labels[digit]
        })
    };
    (0..128).map(arranged).fold(u64::MAX, u64::min)
}

/// Colour refinement. Each cell starts with a colour that no disguise changes. Lines, bands and digits
/// take a colour from those of their cells, in any order, and cells then take a new one from theirs.
/// Once the lines all differ, the colours of the digits spell out the whole grid.
fn refined<const N: usize, const SIDE: usize>(grid: &Grid, is_solution: bool) -> u64 {
    let rows: [[u8; SIDE]; SIDE] =
        std::array::from_fn(|row| std::array::from_fn(|column| grid.cells()[row * SIDE + column]));
    let mut colours = rows.map(|row| row.map(|digit| u64::from(digit == 0)));
    if is_solution {
        let [across, down] = [rows, transposed(&rows)].map(|rows| match SIDE {
            9 => Backend::best().run(Cycles::<N, SIDE>(&rows)),
            _ => cycles::<N, SIDE>(&rows),
        });
        colours = std::array::from_fn(|row| {
            std::array::from_fn(|column| {
                mix(across[row][column].into()).wrapping_add(mix(down[column][row].into()))
            })
        });
    }
    for _ in 0..if is_solution { N } else { 2 * N } {
        let of_rows = line_colours::<N, SIDE>(&colours);
        let of_columns = line_colours::<N, SIDE>(&transposed(&colours));
        let mut of_digits = [0u64; 26];
        for (row, column) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column))) {
            let colour = &mut colours[row][column];
            *colour = mix(colour.wrapping_add(of_rows[row]).wrapping_add(of_columns[column]));
            let of_digit = &mut of_digits[usize::from(rows[row][column])];
            *of_digit = of_digit.wrapping_add(*colour);
        }
        for (colour, &digit) in colours.as_flattened_mut().iter_mut().zip(rows.as_flattened()) {
            *colour = mix(*colour ^ of_digits[usize::from(digit)].rotate_left(17));
        }
        let lines = [of_rows, of_columns];
        let lines = lines.as_flattened();
        if (1..lines.len()).all(|at| !lines[..at].contains(&lines[at])) {
            break;
        }
    }
    blend(colours.as_flattened())
}

/// The colour of each row, from those of its cells stack by stack, of its band, and of all the bands.
fn line_colours<const N: usize, const SIDE: usize>(cells: &[[u64; SIDE]; SIDE]) -> [u64; SIDE] {
    let in_groups =
        |line: &[u64; SIDE]| std::array::from_fn::<_, N, _>(|at| blend(&line[N * at..][..N]));
    let lines = cells.each_ref().map(|row| blend(&in_groups(row)));
    let bands = in_groups(&lines);
    let all = blend(&bands);
    std::array::from_fn(|at| mix(lines[at] ^ bands[at / N].rotate_left(21) ^ all.rotate_left(42)))
}

/// Any two rows of a solution split into cycles: sets of columns where they hold the same digits. This
/// counts for each cell the cycles of 2 and of 3 columns that it is in, within its band and beyond it.
fn cycles<const N: usize, const SIDE: usize>(rows: &[[u8; SIDE]; SIDE]) -> [[u32; SIDE]; SIDE] {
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
            let found: [u32; SIDE] = std::array::from_fn(|column| {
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

/// [`cycles`] by byte shuffles, for rows of at most 15 cells. A row is a table from columns to digits,
/// and one shuffle takes every column a step round its cycle.
struct Cycles<'a, const N: usize, const SIDE: usize>(&'a [[u8; SIDE]; SIDE]);

impl<const N: usize, const SIDE: usize> Kernel for Cycles<'_, N, SIDE> {
    type Output = [[u32; SIDE]; SIDE];

    #[inline(always)]
    fn run<V: Vectors>(self) -> Self::Output {
        let (mut digit_at, mut column_of) = ([[0; 16]; SIDE], [[0; 16]; SIDE]);
        for (row, digits) in self.0.iter().enumerate() {
            digit_at[row][..SIDE].copy_from_slice(digits);
            for (column, &digit) in digits.iter().enumerate() {
                column_of[row][usize::from(digit) % 16] = column as u8;
            }
        }
        // Adding 16 less its own column leaves 0 in the low bits of a column that has come back.
        let back: V::Blocks = table(&std::array::from_fn(|column| 16 - column as u8));
        let low_bits = V::Blocks::splat(0x0f0f_0f0f);
        let [twos, threes] = [[1, 0, 0, 0], [16, 0, 0, 0]];
        let (twos, threes) = (V::Blocks::repeat(&twos), V::Blocks::repeat(&threes));
        // By row, and by whether the other is beyond its band: cycles of 2 and of 3, a nibble each.
        let mut found = [[V::Blocks::splat(0); 2]; SIDE];
        for lower in 1..SIDE {
            for upper in 0..lower {
                let next = table::<V::Blocks>(&column_of[lower]).look_up(table(&digit_at[upper]));
                let second = next.look_up(next);
                let of_two = twos.look_up(second.add(back).and(low_bits));
                let of_three = threes.look_up(next.look_up(second).add(back).and(low_bits));
                for row in [upper, lower] {
                    let count = &mut found[row][usize::from(upper / N != lower / N)];
                    *count = count.add(of_two.or(of_three));
                }
            }
        }
        let (mut counts, mut words) = ([[0; SIDE]; SIDE], [0; 16]);
        for row in 0..SIDE {
            for (beyond, found) in found[row].iter().enumerate() {
                found.store(&mut words);
                for (column, count) in counts[row].iter_mut().enumerate() {
                    let byte = words[column / 4] >> (8 * (column % 4));
                    *count |= (byte & 0x0f | (byte & 0xf0) << 4) << (16 * beyond);
                }
            }
        }
        counts
    }
}

#[inline(always)]
fn table<V: Blocks>(bytes: &[u8; 16]) -> V {
    let words: [u32; 4] = std::array::from_fn(|at| u32::from_le_bytes(bytes.as_chunks().0[at]));
    V::repeat(&words)
}

fn transposed<T: Copy, const SIDE: usize>(rows: &[[T; SIDE]; SIDE]) -> [[T; SIDE]; SIDE] {
    let mut columns = *rows;
    for (row, cells) in rows.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            columns[column][row] = cell;
        }
    }
    columns
}

/// One colour for several, whatever their order.
fn blend(colours: &[u64]) -> u64 {
    mix(colours.iter().copied().fold(0, u64::wrapping_add))
}

fn mix(colour: u64) -> u64 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let product = u128::from(colour ^ GOLDEN.rotate_left(32)) * u128::from(GOLDEN);
    product as u64 ^ (product >> 64) as u64
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::Budget;
    use crate::sudoku::{Recipe, Symmetry, canonical, generate, solve};

    /// Puzzles, each with its solution.
    fn samples(order: Order, count: u64) -> Vec<(Grid, Grid)> {
        let recipe = Recipe { order, grade: None, symmetry: Symmetry::None, minimal: false };
        let budget = Budget::default();
        let solved =
            |puzzle: Grid| (puzzle.clone(), solve(&puzzle, 1, &budget).unwrap().solution.unwrap());
        generate(&recipe, 7, 0..count, &budget).unwrap().into_iter().map(solved).collect()
    }

    #[test]
    fn a_disguise_keeps_the_solution_and_the_signature() {
        let mut rng = Rng::new(1, 0);
        for (n, count) in [(2, 50), (3, 100), (4, 3)] {
            let order = Order::new(n).unwrap();
            for (puzzle, solution) in samples(order, count) {
                let disguise = Disguise::random(order, &mut rng);
                let (new_puzzle, new_solution) = (disguise.of(&puzzle), disguise.of(&solution));
                assert_eq!(check(&new_puzzle, &new_solution), Ok(()));
                assert_eq!(canonical(&new_puzzle), canonical(&puzzle));
                assert_eq!(signature(&new_puzzle), signature(&puzzle));
                assert_eq!(signature(&new_solution), signature(&solution));
                assert!(n == 2 || new_puzzle != puzzle);
            }
        }
    }

    #[test]
    fn every_back_end_counts_the_cycles_that_plain_code_does() {
        for (_, solution) in samples(Order::CLASSIC, 50) {
            let rows: [[u8; 9]; 9] = solution.cells().as_chunks().0.try_into().unwrap();
            for backend in Backend::available() {
                assert_eq!(
                    backend.run(Cycles::<3, 9>(&rows)),
                    cycles::<3, 9>(&rows),
                    "{backend:?}"
                );
            }
        }
    }

    #[test]
    fn signatures_tell_apart_what_least_forms_do() {
        // Grids that differ by one exchange of two digits in two rows are the hardest to tell apart.
        let (_, start) = samples(Order::CLASSIC, 1).remove(0);
        let mut near = vec![start.clone()];
        for rows in [0, 3, 6, 1, 4, 7].map(|row| 9 * row..9 * row + 18) {
            let mut cells = start.cells().to_vec();
            cells[rows].fill(0);
            let open = Grid::from_cells(&cells).unwrap();
            super::super::solutions(&open, 8, &Budget::default(), |grid| near.push(grid)).unwrap();
        }
        let mut forms = BTreeMap::new();
        for grid in near.iter().chain(samples(Order::CLASSIC, 30).iter().flat_map(|(a, b)| [a, b]))
        {
            let form = canonical(grid);
            assert_eq!(*forms.entry(signature(grid)).or_insert_with(|| form.clone()), form);
        }
        assert_eq!(forms.values().collect::<BTreeSet<_>>().len(), forms.len());
        assert!(forms.len() > 62);
    }

    #[test]
    fn the_288_grids_of_order_2_are_two_in_disguise() {
        let (empty, mut signatures) = (Grid::empty(Order::new(2).unwrap()), BTreeSet::new());
        let note = |grid| signatures.extend([signature(&grid)]);
        super::super::solutions(&empty, 288, &Budget::default(), note).unwrap();
        assert_eq!(signatures.len(), 2);
    }
}
