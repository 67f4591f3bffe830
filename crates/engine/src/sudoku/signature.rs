//! A number that a grid of any order shares with its disguises alone.
//!
//! Each cell starts with a *colour* that no disguise changes. Lines, bands and digits take a colour from those of
//! their cells, in any order, and cells then take a new one from theirs. Once the lines that have clues all
//! differ, the colours spell out the whole grid.
//!
//! In a regular grid some lines stay alike, as *twins*. Each of them is then singled out in turn, which lets
//! the colours tell more, and the least of the numbers that this leads to stands for the grid.

use std::array::from_fn;
use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::check::check;
use super::cycles::{cycles, transposed};
use super::normal::by_colours;
use super::rules::Grid;

/// A number that is the same for every disguise of a grid, complete or not. Another grid has it only by the
/// chance that any hash of 64 bits leaves, and another release may give another.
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
        4 => Search::<2, 2, 4>::least(grid, is_solution),
        6 => Search::<2, 3, 6>::least(grid, is_solution),
        8 => Search::<2, 4, 8>::least(grid, is_solution),
        9 => Search::<3, 3, 9>::least(grid, is_solution),
        10 => Search::<2, 5, 10>::least(grid, is_solution),
        12 => Search::<3, 4, 12>::least(grid, is_solution),
        16 => Search::<4, 4, 16>::least(grid, is_solution),
        _ => Search::<5, 5, 25>::least(grid, is_solution),
    }
}

/// Refining ends after so many rounds in a row that tell no more lines apart.
const IDLE_ROUNDS: usize = 2;

/// Lines are numbered through: the rows, and then the columns.
struct Search<const HIGH: usize, const WIDE: usize, const SIDE: usize> {
    digits: [[u8; SIDE]; SIDE],
    /// The lines that have a clue. The others can change places freely.
    lines: Vec<usize>,
    /// The lines that are singled out now.
    chosen: Vec<usize>,
    /// Each number that has been reached, with the lines that led to it.
    reached: FxHashMap<u64, Vec<usize>>,
}

/// Colours that refining has finished with.
struct Colouring<const SIDE: usize> {
    cells: [[u64; SIDE]; SIDE],
    /// One for them all.
    number: u64,
    /// The largest group of lines that are alike, if there is one.
    twins: Vec<usize>,
}

impl<const HIGH: usize, const WIDE: usize, const SIDE: usize> Search<HIGH, WIDE, SIDE> {
    fn least(grid: &Grid, is_solution: bool) -> u64 {
        let digits: [[u8; SIDE]; SIDE] =
            from_fn(|row| from_fn(|column| grid.cells()[row * SIDE + column]));
        let both = [digits, transposed(&digits)];
        let cells = if is_solution {
            let [across, down] = [cycles::<HIGH, SIDE>(&both[0]), cycles::<WIDE, SIDE>(&both[1])];
            from_fn(|row| {
                from_fn(|at| mix(across[row][at].into()).wrapping_add(mix(down[at][row].into())))
            })
        } else {
            digits.map(|row| row.map(|digit| u64::from(digit == 0)))
        };
        let lines = (0..2 * SIDE).filter(|&line| both.as_flattened()[line] != [0; SIDE]).collect();
        let mut search = Self { digits, lines, chosen: Vec::new(), reached: FxHashMap::default() };
        search.explore(&search.refined(cells));
        search.reached.into_keys().min().unwrap_or_default()
    }

    /// Two ways to one number show a symmetry, so all that follows where they part has been seen.
    /// This then gives the number of lines that they share, and the search goes back there.
    fn explore(&mut self, colouring: &Colouring<SIDE>) -> Option<usize> {
        if colouring.twins.is_empty() {
            let Some(earlier) = self.reached.get(&colouring.number) else {
                self.reached.insert(colouring.number, self.chosen.clone());
                return None;
            };
            return Some(earlier.iter().zip(&self.chosen).take_while(|(a, b)| a == b).count());
        }
        let singled = |&line: &usize| (line, self.singling_out(line, colouring.cells));
        let choices = Vec::from_iter(colouring.twins.iter().map(singled));
        let least = choices.iter().map(|(_, next)| next.number).min()?;
        choices.iter().filter(|(_, next)| next.number == least).find_map(|(line, next)| {
            self.chosen.push(*line);
            let shared = self.explore(next);
            self.chosen.pop();
            shared.filter(|&shared| shared < self.chosen.len())
        })
    }

    fn singling_out(&self, line: usize, mut cells: [[u64; SIDE]; SIDE]) -> Colouring<SIDE> {
        let (first, stride) = if line < SIDE { (line * SIDE, 1) } else { (line - SIDE, SIDE) };
        for cell in cells.as_flattened_mut()[first..].iter_mut().step_by(stride).take(SIDE) {
            *cell = mix(!*cell);
        }
        self.refined(cells)
    }

    fn refined(&self, mut cells: [[u64; SIDE]; SIDE]) -> Colouring<SIDE> {
        let (mut lines, mut most, mut idle) = (self.lines.clone(), 0, 0);
        loop {
            let colours = self.round(&mut cells);
            let colours = colours.as_flattened();
            lines.sort_unstable_by_key(|&line| colours[line]);
            let groups = || lines.chunk_by(|&one, &next| colours[one] == colours[next]);
            let count = groups().count();
            (most, idle) = if count > most { (count, 0) } else { (most, idle + 1) };
            if count == lines.len() || idle == IDLE_ROUNDS {
                let twins = groups().filter(|it| it.len() > 1).min_by_key(|it| Reverse(it.len()));
                let twins = twins.unwrap_or_default().to_vec();
                return Colouring { number: blend(cells.as_flattened()), cells, twins };
            }
        }
    }

    /// Gives the cells their next colours, and returns those of the rows and the columns.
    fn round(&self, cells: &mut [[u64; SIDE]; SIDE]) -> [[u64; SIDE]; 2] {
        let of_rows = line_colours::<HIGH, WIDE, SIDE>(cells);
        let of_columns = line_colours::<WIDE, HIGH, SIDE>(&transposed(cells));
        let mut of_digits = [0u64; 26];
        for (row, column) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column))) {
            let colour = &mut cells[row][column];
            *colour = mix(colour.wrapping_add(of_rows[row]).wrapping_add(of_columns[column]));
            let of_digit = &mut of_digits[usize::from(self.digits[row][column])];
            *of_digit = of_digit.wrapping_add(*colour);
        }
        let digits = self.digits.as_flattened();
        for (colour, &digit) in cells.as_flattened_mut().iter_mut().zip(digits) {
            *colour = mix(*colour ^ of_digits[usize::from(digit)].rotate_left(17));
        }
        [of_rows, of_columns]
    }
}

/// The colour of each row, from those of its cells stack by stack, of its band, and of all the bands.
fn line_colours<const HIGH: usize, const WIDE: usize, const SIDE: usize>(
    cells: &[[u64; SIDE]; SIDE],
) -> [u64; SIDE] {
    let stacks = |row: &[u64; SIDE]| from_fn::<_, HIGH, _>(|at| blend(&row[WIDE * at..][..WIDE]));
    let lines = cells.each_ref().map(|row| blend(&stacks(row)));
    let bands = from_fn::<_, WIDE, _>(|at| blend(&lines[HIGH * at..][..HIGH]));
    let all = blend(&bands);
    from_fn(|at| mix(lines[at] ^ bands[at / HIGH].rotate_left(21) ^ all.rotate_left(42)))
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
    use crate::sudoku::{Disguise, Order, Recipe, canonical, generate, solve};
    use crate::{Budget, Rng};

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

    /// The orders of `side` lines that keep each `group` of neighbours together.
    fn line_orders(side: usize, group: usize) -> Vec<Vec<usize>> {
        (0..side).fold(vec![Vec::new()], |starts, at| {
            let longer = starts.iter().flat_map(|start: &Vec<usize>| {
                let fits = move |line: &usize| {
                    !start.contains(line)
                        && (at % group == 0 || line / group == start[at - 1] / group)
                };
                (0..side).filter(fits).map(move |line| [start, &[line][..]].concat())
            });
            longer.collect()
        })
    }

    /// The least of every arrangement of a grid, each with its digits labelled in the order that they appear.
    fn least_arrangement(grid: &Grid) -> Vec<u8> {
        let (order, side) = (grid.order(), grid.order().side());
        let [rows, columns] = [order.boxes().0, order.boxes().1].map(|it| line_orders(side, it));
        let (mut least, mut form) = (vec![u8::MAX; side * side], Vec::new());
        for (down, across) in
            [(side, 1), (1, side)].into_iter().take(1 + usize::from(order.is_square()))
        {
            'next: for (rows, columns) in
                rows.iter().flat_map(|it| columns.iter().map(move |other| (it, other)))
            {
                let (mut labels, mut used) = ([0; 9], 0);
                form.clear();
                for row in rows {
                    for column in columns {
                        let digit = usize::from(grid.cells()[row * down + column * across]);
                        if digit != 0 && labels[digit] == 0 {
                            used += 1;
                            labels[digit] = used;
                        }
                        form.push(labels[digit]);
                    }
                    if form[..] > least[..form.len()] {
                        continue 'next;
                    }
                }
                least.clone_from(&form);
            }
        }
        least
    }

    /// A solution, and what is left of it under patterns that treat all lines alike.
    fn regular(solution: &Grid) -> Vec<Grid> {
        let side = solution.order().side();
        let patterns: [&dyn Fn(usize, usize, u8) -> bool; 7] = [
            &|_, _, _| true,
            &|_, _, digit| digit != 1,
            &|_, _, digit| digit <= 2,
            &|_, _, digit| digit <= 3,
            &|row, column, _| (row + column) % 2 == 0,
            &|row, column, _| row == column,
            &|row, column, _| row == column || row + column + 1 == side,
        ];
        let kept = |keeps: &dyn Fn(usize, usize, u8) -> bool| {
            let cells = solution.cells().iter().enumerate();
            let cells = cells
                .map(|(cell, &digit)| digit * u8::from(keeps(cell / side, cell % side, digit)));
            Grid::from_cells(&Vec::from_iter(cells)).unwrap()
        };
        patterns.map(kept).into()
    }

    #[test]
    fn regular_grids_share_a_signature_only_with_their_disguises() {
        let rng = &mut Rng::new(2, 0);
        for (side, count) in [(4, 40), (6, 100), (8, 12)] {
            let order = Order::with_side(side).unwrap();
            let mut grids =
                Vec::from_iter(samples(order, count).iter().flat_map(|it| regular(&it.1)));
            let twins = [
                "3......1.8....5...6..3.....72......48.....2..4...1....6.5......7",
                "2......1.7....4...5..3.....68......41.....2..7...5....8.3......6",
            ];
            grids.extend(
                twins.map(|it| it.parse::<Grid>().unwrap()).into_iter().filter(|_| side == 8),
            );
            let mut forms = BTreeMap::new();
            for grid in &grids {
                let (number, form) = (signature(grid), least_arrangement(grid));
                assert_eq!(signature(&Disguise::random(order, rng).of(grid)), number, "{grid}");
                assert_eq!(*forms.entry(number).or_insert_with(|| form.clone()), form, "{grid}");
            }
            assert_eq!(forms.values().collect::<BTreeSet<_>>().len(), forms.len());
        }
    }

    #[test]
    fn large_grids_with_many_symmetries_have_a_signature() {
        let rng = &mut Rng::new(3, 0);
        for order in Order::ALL.into_iter().skip(2) {
            let (side, (high, wide)) = (order.side(), order.boxes());
            let shifted = |cell: usize| (cell / side * wide + cell / side / high + cell) % side + 1;
            let cells = Vec::from_iter((0..order.cells()).map(|cell| shifted(cell) as u8));
            let mut grids = regular(&Grid::from_cells(&cells).unwrap());
            grids.extend([Grid::empty(order), Grid::from_cells(&vec![1; order.cells()]).unwrap()]);
            let numbers = Vec::from_iter(grids.iter().map(signature));
            for (grid, number) in grids.iter().zip(&numbers) {
                assert_eq!(signature(&Disguise::random(order, rng).of(grid)), *number, "{grid}");
            }
            assert_eq!(BTreeSet::from_iter(numbers).len(), grids.len());
        }
    }

    #[test]
    fn large_solutions_that_lack_one_digit_differ() {
        for side in [10, 12, 16] {
            let samples = samples(Order::with_side(side).unwrap(), 3);
            let numbers = samples.iter().map(|(_, solution)| signature(&regular(solution)[1]));
            assert_eq!(BTreeSet::from_iter(numbers).len(), 3);
        }
    }
}
