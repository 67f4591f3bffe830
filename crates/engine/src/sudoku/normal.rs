//! A form that all the disguises of a 9x9 grid share, nearly always found with no search.
//!
//! Each row, column and digit gets a *colour*: a number that does not depend on the disguise. At
//! first that is how many clues it has. In each round a clue then takes a colour from those of its
//! row, band, column, stack and digit, and gives it back to them. Once the lines differ, sorting them
//! by colour leaves one arrangement, and its digits are labelled in the order that they appear. The
//! lines of a solution all have nine clues, so they start with colours from their cycles.
//!
//! Colours only choose the arrangement. Two that are equal by chance cost a round, and are never
//! taken for proof that two grids are alike.

use std::array::from_fn;

use super::canonical::canonical;
use super::check::check;
use super::cycles::classic_cycles;
use super::rules::Grid;
use crate::simd::{Backend, Kernel, Vectors};

/// Lines that are still alike after so many rounds are nearly always so because the grid is symmetric.
const ROUNDS: usize = 6;

/// The colours of the rows, of the columns and of the digits. A line has the colour 0 only if it has no clue.
type Colours = [[u32; 16]; 3];

/// A clue's row, column and digit, and a byte that makes it one word.
type Clue = [u8; 4];

/// A disguise of `grid` that is the same for all of its disguises, and so for no other grid.
///
/// It does what [`canonical`] does, much sooner, but is not the least one, and another release may
/// choose another. Returns `None` unless the grid is 9x9.
pub fn normal_form(grid: &Grid) -> Option<Grid> {
    let cells = grid.as_classic()?;
    let is_solution = !cells.contains(&0) && check(grid, grid).is_ok();
    // Which of these ways succeeds does not depend on the disguise either.
    let form = by_colours(cells, is_solution).or_else(|| by_twins(cells));
    form.map(Grid::classic).or_else(|| canonical(grid))
}

/// The normal form, unless the grid is too regular for colours to tell its lines apart.
pub(super) fn by_colours(cells: &[u8; 81], is_solution: bool) -> Option<[u8; 81]> {
    let of_cycles = is_solution.then(|| Backend::best().run(OfCycles(cells)));
    if let Some(places) = of_cycles.as_ref().and_then(places) {
        return Some(arranged_solution(cells, &places));
    }
    let (clues, count) = clues(cells);
    let clues = &clues[..count];
    settled(clues, of_cycles.unwrap_or_else(|| totals(clues, |_| 1)))
}

/// The clues of a symmetric grid have *twins*, of the same colour. Singling one out breaks the symmetry, so this
/// does that for each twin of the least colour in turn, and takes the least of their forms.
fn by_twins(cells: &[u8; 81]) -> Option<[u8; 81]> {
    let (clues, count) = clues(cells);
    let clues = &clues[..count];
    let colours = (0..2).fold(totals(clues, |_| 1), |colours, _| refined(clues, &colours));
    let of_clue = |clue: &Clue| (0..3).map(|at| colours[at][usize::from(clue[at])]).sum::<u32>();
    let mut coloured = Vec::from_iter(clues.iter().map(|clue| (of_clue(clue), clue)));
    coloured.sort_unstable_by_key(|&(colour, _)| colour);
    let twins = coloured.chunk_by(|one, next| one.0 == next.0).find(|twins| twins.len() > 1)?;
    twins.iter().try_fold([u8::MAX; 81], |least, (_, clue)| {
        let mut colours = colours;
        (0..3).for_each(|at| colours[at][usize::from(clue[at])] += 1);
        Some(settled(clues, colours)?.min(least))
    })
}

/// Refines the colours until they leave one arrangement.
fn settled(clues: &[Clue], mut colours: Colours) -> Option<[u8; 81]> {
    for _ in 0..ROUNDS {
        colours = refined(clues, &colours);
        if let Some(places) = places(&colours) {
            return Some(arranged(clues, &places));
        }
    }
    None
}

/// The clues, and how many they are.
fn clues(cells: &[u8; 81]) -> ([Clue; 81], usize) {
    let (mut clues, mut count) = ([[0; 4]; 81], 0);
    for (row, digits) in (0..).zip(cells.as_chunks::<9>().0) {
        for (column, &digit) in (0..).zip(digits) {
            clues[count] = [row, column, digit, 0];
            count += usize::from(digit != 0);
        }
    }
    (clues, count)
}

/// The first colours of a solution, from the cycles that each line's cells are in.
struct OfCycles<'a>(&'a [u8; 81]);

impl Kernel for OfCycles<'_> {
    type Output = Colours;

    #[inline(always)]
    fn run<V: Vectors>(self) -> Colours {
        let mut colours = [[0; 16]; 3];
        for (counts, crossing) in classic_cycles::<V>(self.0).iter().zip([1, 0]) {
            for line in 0..9 {
                for at in 0..16 {
                    let all = counts[0][line][at] + counts[1][line][at] + counts[2][line][at];
                    let within = counts[line / 3][line][at];
                    colours[crossing][at] += colour(u32::from(within) << 8 | u32::from(all));
                }
            }
        }
        colours
    }
}

/// For each row, column and digit, the sum over its clues.
fn totals(clues: &[Clue], of_clue: impl Fn([usize; 3]) -> u32) -> Colours {
    let mut totals = [[0; 16]; 3];
    for clue in clues {
        let clue = from_fn(|at| usize::from(clue[at] % 16));
        let value = of_clue(clue);
        (0..3).for_each(|at| totals[at][clue[at]] += value);
    }
    totals
}

/// The colours of the next round. Rows and columns are treated alike, so a transposition exchanges theirs.
fn refined(clues: &[Clue], [rows, columns, digits]: &Colours) -> Colours {
    let [rows, columns] = [rows, columns].map(|lines| {
        let (bands, mut both) = (bands(lines).map(colour), [0; 16]);
        (0..9).for_each(|line| both[line] = colour(lines[line] + bands[line / 3]));
        both
    });
    totals(clues, |[row, column, digit]| colour(rows[row] + columns[column] + digits[digit]))
}

fn bands(lines: &[u32; 16]) -> [u32; 3] {
    from_fn(|band| lines[3 * band..][..3].iter().sum())
}

/// A hash that is never 0, and so short that a sum of 81 cannot overflow.
#[inline(always)]
fn colour(of: u32) -> u32 {
    let of = (of ^ 0x5555_5555).wrapping_mul(0x9E37_79B9);
    ((of ^ of >> 15).wrapping_mul(0x9E37_79B9) >> 8) + 1
}

/// What each row and each column adds to the number of a cell in the form, if the colours settle that.
fn places([rows, columns, _]: &Colours) -> Option<[[u8; 16]; 2]> {
    let (mut is_settled, mut sorted, mut places) = (true, [[0; 9]; 2], [[0; 16]; 2]);
    for (side, lines) in [rows, columns].into_iter().enumerate() {
        let of_bands = ranks(bands(lines), &mut is_settled);
        for band in 0..3 {
            let within = ranks(from_fn(|at| lines[3 * band + at]), &mut is_settled);
            for at in 0..3 {
                let place = 3 * of_bands[band] + within[at];
                places[side][3 * band + at] = place;
                sorted[side][usize::from(place)] = lines[3 * band + at];
            }
        }
    }
    let down = usize::from(sorted[0] < sorted[1]);
    places[down] = places[down].map(|place| 9 * place);
    (is_settled && sorted[0] != sorted[1]).then_some(places)
}

/// Where sorting puts each of three colours. Those with no clue may go in any order.
fn ranks([a, b, c]: [u32; 3], is_settled: &mut bool) -> [u8; 3] {
    let differ = |one, other| (one != other) | (one == 0);
    *is_settled &= differ(a, b) & differ(a, c) & differ(b, c);
    let [ab, ac, bc] = [a > b, a > c, b > c].map(u8::from);
    [ab + ac, 1 - ab + bc, 2 - ac - bc]
}

/// The grid with its lines in their places, and its digits labelled in the order that they then appear.
fn arranged(clues: &[Clue], [rows, columns]: &[[u8; 16]; 2]) -> [u8; 81] {
    let cell = |clue: &Clue| rows[usize::from(clue[0] % 16)] + columns[usize::from(clue[1] % 16)];
    let mut firsts = [u8::MAX; 16];
    for clue in clues {
        let first = &mut firsts[usize::from(clue[2] % 16)];
        *first = cell(clue).min(*first);
    }
    let mut labels = [1; 16];
    for earlier in &firsts[1..=9] {
        labels = from_fn(|digit| labels[digit] + u8::from(*earlier < firsts[digit]));
    }
    let mut form = [0; 81];
    for clue in clues {
        form[usize::from(cell(clue))] = labels[usize::from(clue[2] % 16)];
    }
    form
}

/// The same with no list of clues, since the first row has every digit.
fn arranged_solution(cells: &[u8; 81], [rows, columns]: &[[u8; 16]; 2]) -> [u8; 81] {
    let (mut moved, mut labels) = ([0; 256], [0; 256]);
    for (digits, row) in cells.as_chunks::<9>().0.iter().zip(rows) {
        for (&digit, column) in digits.iter().zip(columns) {
            moved[usize::from(row + column)] = digit;
        }
    }
    (1..=9).zip(moved).for_each(|(label, digit)| labels[usize::from(digit)] = label);
    from_fn(|cell| labels[usize::from(moved[cell])])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::sudoku::cycles::{cycles, transposed};
    use crate::sudoku::{Disguise, Order, Recipe, generate, solve};
    use crate::{Budget, Rng};

    /// Puzzles, each with its solution.
    fn samples(count: u64) -> Vec<[Grid; 2]> {
        let budget = Budget::default();
        let solved = |it: Grid| [it.clone(), solve(&it, 1, &budget).unwrap().solution.unwrap()];
        generate(&Recipe::default(), 3, 0..count, &budget)
            .unwrap()
            .into_iter()
            .map(solved)
            .collect()
    }

    /// A solution with 54 symmetries, which many programs start from.
    fn shifted_rows() -> Grid {
        Grid::classic(from_fn(|cell| (cell / 9 * 3 + cell / 27 + cell) as u8 % 9 + 1))
    }

    fn with_clues(solution: &Grid, count: usize, rng: &mut Rng) -> Grid {
        let mut cells: Vec<_> = (0..81).collect();
        rng.shuffle(&mut cells);
        cells[count..].iter().fold(solution.clone(), |grid, &cell| grid.with(cell, 0))
    }

    /// Checks that normal forms part the grids as least forms do, and returns the number of classes.
    fn classes(grids: &[Grid], rng: &mut Rng) -> usize {
        let mut forms = BTreeMap::new();
        for grid in grids {
            let (form, least) = (normal_form(grid).unwrap(), canonical(grid).unwrap());
            assert_eq!(canonical(&form).unwrap(), least, "{form} is no disguise of {grid}");
            assert_eq!(*forms.entry(least).or_insert_with(|| form.clone()), form, "{grid}");
            for _ in 0..3 {
                let disguised = Disguise::random(Order::CLASSIC, rng).of(grid);
                assert_eq!(normal_form(&disguised).unwrap(), form, "{disguised}");
            }
        }
        forms.len()
    }

    #[test]
    fn near_misses_share_a_form_only_if_they_share_a_least_one() {
        let rng = &mut Rng::new(1, 0);
        for [puzzle, _] in samples(20) {
            let mut near = vec![puzzle.clone()];
            for _ in 0..10 {
                let ([one, other], cells) = (from_fn(|_| rng.below(81)), puzzle.cells());
                near.push(puzzle.with(one, rng.below(10) as u8));
                near.push(puzzle.with(one, cells[other]).with(other, cells[one]));
            }
            // Rows of different bands keep every count when they change places.
            let mut cells = *puzzle.as_classic().unwrap();
            cells[18..36].rotate_left(9);
            near.push(Grid::classic(cells));
            assert!(classes(&near, rng) > 5);
        }
    }

    #[test]
    fn any_number_of_clues_has_a_form() {
        let (rng, [_, solution]) = (&mut Rng::new(2, 0), samples(1).remove(0));
        for solution in [solution, shifted_rows()] {
            let counts = (0..=81).chain([3, 4, 5, 6].repeat(25));
            let grids = Vec::from_iter(counts.map(|count| with_clues(&solution, count, rng)));
            assert!((100..grids.len()).contains(&classes(&grids, rng)));
        }
        assert_eq!(normal_form(&Grid::empty(Order::ALL[0])), None);
    }

    #[test]
    fn symmetric_and_clashing_grids_have_a_form() {
        let (rng, mut grids) = (&mut Rng::new(3, 0), Vec::new());
        let images: [fn(usize) -> usize; 2] = [|cell| 80 - cell, |cell| cell % 9 * 9 + cell / 9];
        for [puzzle, solution] in samples(15) {
            let (clues, digits) = (puzzle.cells(), solution.cells());
            for image in images {
                let first = |cell: usize| clues[cell.min(image(cell))];
                grids.push(Grid::classic(from_fn(first)));
                grids.push(Grid::classic(from_fn(|cell| first(cell).min(1) * digits[cell])));
            }
            grids.push(Grid::classic(from_fn(|cell| clues[cell].min(1))));
            grids.push(Grid::classic(from_fn(|_| rng.below(9) as u8 + 1)));
        }
        assert_eq!(classes(&grids, rng), grids.len());
    }

    #[test]
    fn solutions_that_differ_in_two_rows_have_a_form() {
        let ([_, solution], mut near) = (samples(1).remove(0), Vec::new());
        for start in [solution, shifted_rows()] {
            let open = (0..18).fold(start, |grid, cell| grid.with(cell, 0));
            crate::sudoku::solutions(&open, 6, &Budget::default(), |grid| near.push(grid)).unwrap();
        }
        assert!((3..near.len()).contains(&classes(&near, &mut Rng::new(4, 0))));
    }

    #[test]
    fn usual_grids_need_no_search() {
        let mut by_twins = 0;
        for [puzzle, solution] in samples(200) {
            assert!(by_colours(puzzle.as_classic().unwrap(), false).is_some(), "{puzzle}");
            assert!(by_colours(solution.as_classic().unwrap(), true).is_some(), "{solution}");
            let turned = from_fn(|cell| puzzle.cells()[cell.min(80 - cell)]);
            assert!(by_colours(&turned, false).is_none());
            by_twins += usize::from(super::by_twins(&turned).is_some());
        }
        assert!(by_twins > 180, "{by_twins}");
    }

    #[test]
    fn every_back_end_counts_the_cycles_that_plain_code_does() {
        let of_count = |count: u32| {
            let [twos, threes, far_twos, far_threes] = count.to_le_bytes().map(u32::from);
            let within = twos + 1 + 16 * (threes + 1);
            colour(within << 8 | (within + far_twos + 16 * far_threes))
        };
        for [_, solution] in samples(50) {
            let cells = solution.as_classic().unwrap();
            let rows: [[u8; 9]; 9] = cells.as_chunks().0.try_into().unwrap();
            let plain = [transposed(&rows), rows].map(|lines| {
                transposed(&cycles::<3, 9>(&lines)).map(|it| it.map(of_count).iter().sum::<u32>())
            });
            for backend in Backend::available() {
                let [rows, columns, _] = backend.run(OfCycles(cells));
                assert_eq!([&rows[..9], &columns[..9]], plain, "{backend:?}");
            }
        }
    }
}
