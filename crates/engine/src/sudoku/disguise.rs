//! The changes that leave a Sudoku the same puzzle, and a number that none of them changes.

use std::sync::LazyLock;

use super::check::check;
use super::cycles::{cycles, transposed};
use super::normal::by_colours;
use super::rules::{Grid, Order};
use crate::Rng;

/// New labels for the digits, an order for the rows and one for the columns that keep bands and
/// stacks whole, and perhaps a transposition if its boxes are square.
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
        let (high, wide) = order.boxes();
        let mut lines = |n: usize| {
            let mut bands: Vec<Vec<_>> =
                (0..order.side() / n).map(|band| (n * band..n * (band + 1)).collect()).collect();
            rng.shuffle(&mut bands);
            bands.iter_mut().for_each(|band| rng.shuffle(band));
            bands.concat()
        };
        let (rows, columns) = (lines(high), lines(wide));
        let mut labels: Vec<u8> = (0..=order.side() as u8).collect();
        rng.shuffle(&mut labels[1..]);
        Self { is_transposed: order.is_square() && rng.below(2) == 1, rows, columns, labels }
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
/// two different grids above 6x6 can share it if both are so regular that their lines all look alike.
pub fn signature(grid: &Grid) -> u64 {
    signature_of(grid, check(grid, grid).is_ok())
}

/// The same, sooner, for a grid that is known to be a solution.
pub fn solution_signature(grid: &Grid) -> u64 {
    signature_of(grid, true)
}

fn signature_of(grid: &Grid, is_solution: bool) -> u64 {
    if let Some(form) = grid.as_classic().and_then(|cells| by_colours(cells, is_solution)) {
        let (words, last) = form.as_chunks();
        return words.iter().fold(last[0].into(), |all, word| mix(all ^ u64::from_le_bytes(*word)));
    }
    match grid.order().side() {
        4 | 6 => least_arrangement(grid),
        8 => refined::<2, 4, 8>(grid, is_solution),
        9 => refined::<3, 3, 9>(grid, is_solution),
        10 => refined::<2, 5, 10>(grid, is_solution),
        12 => refined::<3, 4, 12>(grid, is_solution),
        16 => refined::<4, 4, 16>(grid, is_solution),
        _ => refined::<5, 5, 25>(grid, is_solution),
    }
}

/// Tries every arrangement of a small grid, each with its digits labelled in the order that they appear.
fn least_arrangement(grid: &Grid) -> u64 {
    let (order, side) = (grid.order(), grid.order().side());
    static LINES: LazyLock<[[Vec<Vec<usize>>; 2]; 2]> = LazyLock::new(|| {
        [(4, [2, 2]), (6, [2, 3])].map(|(side, groups)| groups.map(|it| line_orders(side, it)))
    });
    let [rows, columns] = &LINES[usize::from(side == 6)];
    let mut least = u128::MAX;
    for (down, across) in
        [(side, 1), (1, side)].into_iter().take(1 + usize::from(order.is_square()))
    {
        'next: for (rows, columns) in
            rows.iter().flat_map(|it| columns.iter().map(move |other| (it, other)))
        {
            let (mut labels, mut used, mut form) = ([0; 7], 0, 0);
            for (done, row) in (1..).zip(rows) {
                for column in columns {
                    let digit = usize::from(grid.cells()[row * down + column * across]);
                    if digit != 0 && labels[digit] == 0 {
                        used += 1;
                        labels[digit] = used;
                    }
                    form = form << 3 | labels[digit];
                }
                if form > least >> (3 * side * (side - done)) {
                    continue 'next;
                }
            }
            least = form;
        }
    }
    mix(mix((least >> 64) as u64) ^ least as u64)
}

/// The orders of `side` lines that keep each `group` of neighbours together.
fn line_orders(side: usize, group: usize) -> Vec<Vec<usize>> {
    (0..side).fold(vec![Vec::new()], |starts, at| {
        let longer = starts.iter().flat_map(|start: &Vec<usize>| {
            let fits = move |line: &usize| {
                !start.contains(line) && (at % group == 0 || line / group == start[at - 1] / group)
            };
            (0..side).filter(fits).map(move |line| [start, &[line][..]].concat())
        });
        longer.collect()
    })
}

/// Colour refinement. Each cell starts with a colour that no disguise changes. Lines, bands and digits
/// take a colour from those of their cells, in any order, and cells then take a new one from theirs.
/// Once the lines all differ, the colours of the digits spell out the whole grid.
fn refined<const HIGH: usize, const WIDE: usize, const SIDE: usize>(
    grid: &Grid,
    is_solution: bool,
) -> u64 {
    let rows: [[u8; SIDE]; SIDE] =
        std::array::from_fn(|row| std::array::from_fn(|column| grid.cells()[row * SIDE + column]));
    let mut colours = rows.map(|row| row.map(|digit| u64::from(digit == 0)));
    if is_solution {
        let [across, down] =
            [cycles::<HIGH, SIDE>(&rows), cycles::<WIDE, SIDE>(&transposed(&rows))];
        colours = std::array::from_fn(|row| {
            std::array::from_fn(|column| {
                mix(across[row][column].into()).wrapping_add(mix(down[column][row].into()))
            })
        });
    }
    for _ in 0..if is_solution { WIDE } else { 2 * WIDE } {
        let of_rows = line_colours::<HIGH, WIDE, SIDE>(&colours);
        let of_columns = line_colours::<WIDE, HIGH, SIDE>(&transposed(&colours));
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
fn line_colours<const HIGH: usize, const WIDE: usize, const SIDE: usize>(
    cells: &[[u64; SIDE]; SIDE],
) -> [u64; SIDE] {
    let stacks = |row: &[u64; SIDE]| {
        std::array::from_fn::<_, HIGH, _>(|at| blend(&row[WIDE * at..][..WIDE]))
    };
    let lines = cells.each_ref().map(|row| blend(&stacks(row)));
    let bands = std::array::from_fn::<_, WIDE, _>(|at| blend(&lines[HIGH * at..][..HIGH]));
    let all = blend(&bands);
    std::array::from_fn(|at| {
        mix(lines[at] ^ bands[at / HIGH].rotate_left(21) ^ all.rotate_left(42))
    })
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
    use crate::sudoku::{Recipe, canonical, generate, solve};

    /// Puzzles, each with its solution.
    fn samples(order: Order, count: u64) -> Vec<(Grid, Grid)> {
        let recipe = Recipe { order, ..Recipe::default() };
        let budget = Budget::default();
        let solved =
            |puzzle: Grid| (puzzle.clone(), solve(&puzzle, 1, &budget).unwrap().solution.unwrap());
        generate(&recipe, 7, 0..count, &budget).unwrap().into_iter().map(solved).collect()
    }

    #[test]
    fn a_disguise_keeps_the_solution_and_the_signature() {
        let mut rng = Rng::new(1, 0);
        for (side, count) in [(4, 50), (6, 20), (8, 10), (9, 100), (10, 3), (12, 2), (16, 3)] {
            let order = Order::with_side(side).unwrap();
            for (puzzle, solution) in samples(order, count) {
                let disguise = Disguise::random(order, &mut rng);
                let (new_puzzle, new_solution) = (disguise.of(&puzzle), disguise.of(&solution));
                assert_eq!(check(&new_puzzle, &new_solution), Ok(()));
                assert_eq!(canonical(&new_puzzle), canonical(&puzzle));
                assert_eq!(signature(&new_puzzle), signature(&puzzle));
                assert_eq!(signature(&new_solution), signature(&solution));
                assert!(side == 4 || new_puzzle != puzzle);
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
    fn the_6x6_grids_are_49_in_disguise() {
        // Relabelling brings any grid to one of these.
        let (start, mut signatures) = (format!("123456{}", ".".repeat(30)), BTreeSet::new());
        let mut count = 0;
        let note = |grid| {
            count += 1;
            signatures.extend((count % 7 == 0).then(|| signature(&grid)));
        };
        super::super::solutions(&start.parse().unwrap(), 50_000, &Budget::default(), note).unwrap();
        assert_eq!((count, signatures.len()), (28_200_960 / 720, 49));
    }

    #[test]
    fn the_288_grids_of_order_2_are_two_in_disguise() {
        let (empty, mut signatures) = (Grid::empty(Order::new(2).unwrap()), BTreeSet::new());
        let note = |grid| signatures.extend([signature(&grid)]);
        super::super::solutions(&empty, 288, &Budget::default(), note).unwrap();
        assert_eq!(signatures.len(), 2);
    }
}
