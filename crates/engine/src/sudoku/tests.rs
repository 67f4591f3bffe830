//! Each tuned algorithm against a plain one, and the paper's values.

use std::collections::BTreeSet;
use std::time::Duration;

use super::exact::solve_side_by_side;
use super::learn::Learner;
use super::*;
use crate::{Budget, Rng, Stop};

const PAPER: &str =
    "12..6.9...49...2..5..29.43.7....2.18.3.716.2.91.5....6.78.54..3..3...67...1.2..54";
const PAPER_SOLUTION: &str =
    "127463985349875261586291437765942318834716529912538746278654193453189672691327854";

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn order(n: usize) -> Order {
    Order::new(n).unwrap()
}

fn made(recipe: &Recipe, count: u64) -> Vec<Grid> {
    generate(recipe, 1, 0..count, &Budget::default()).unwrap()
}

fn plain(puzzle: &Grid, limit: u64) -> Answer {
    explore(puzzle, Walk::DepthFirst, limit, &Budget::default(), |_| {}).0.unwrap()
}

/// Generated puzzles with a few cells erased, changed or given away: all grades and counts occur.
pub(super) fn assorted(n: usize, count: u64) -> Vec<Grid> {
    let mut rng = Rng::new(2, 0);
    let grade = (n > 3).then_some(Grade::Medium);
    let mut puzzles = made(&Recipe { order: order(n), grade, ..Recipe::default() }, count);
    for puzzle in &mut puzzles {
        let solution = plain(puzzle, 1).solution.unwrap();
        let change = rng.below(4);
        for _ in 0..=rng.below(8) {
            let cell = rng.below(order(n).cells());
            match change {
                0 => puzzle.cells_mut()[cell] = 0,
                1 => puzzle.cells_mut()[cell] = solution.cells()[cell],
                2 => {
                    puzzle.cells_mut()[cell] = 1 + rng.below(n * n) as u8;
                    break;
                }
                _ => {}
            }
        }
    }
    puzzles
}

#[test]
fn every_back_end_agrees_with_the_plain_search() {
    let puzzles = [assorted(3, 700), assorted(2, 60), assorted(4, 6)].concat();
    let expected: Vec<Answer> = puzzles.iter().map(|puzzle| plain(puzzle, 30)).collect();
    let kinds: BTreeSet<_> =
        expected.iter().map(|plain| (plain.count.min(2), plain.grade)).collect();
    assert_eq!(kinds.len(), 5, "none, several and the three grades");
    let budget = Budget::default();
    let alone: Vec<_> = puzzles.iter().map(|puzzle| solve(puzzle, 1, &budget).unwrap()).collect();
    for backend in Backend::available() {
        let answers = solve_side_by_side(backend, &Vec::from_iter(&puzzles), 30, &budget);
        assert_eq!(solve_batch_on(backend, &puzzles[..50], 30, &budget), answers[..50]);
        for (index, answer) in answers.into_iter().enumerate() {
            let (answer, puzzle) = (answer.unwrap(), &puzzles[index]);
            let solution = alone[index].solution.clone();
            assert_eq!(
                answer,
                Answer { solution, ..expected[index].clone() },
                "{backend:?} {puzzle}"
            );
            assert_eq!(solve_on(backend, puzzle, 30, &budget).as_ref(), Ok(&answer));
            assert_eq!(answer.solution.is_some(), answer.count > 0);
            answer.solution.inspect(|solution| check(puzzle, solution).unwrap());
        }
    }
}

/// [`assorted`] 9x9 puzzles, with up to all of their givens erased.
pub(super) fn ambiguous(count: u64) -> Vec<Grid> {
    let (mut puzzles, mut rng) = (assorted(3, count), Rng::new(6, 0));
    for puzzle in &mut puzzles {
        let most = 1 << rng.below(9);
        (0..rng.below(most)).for_each(|_| puzzle.cells_mut()[rng.below(81)] = 0);
    }
    puzzles
}

/// Databases hold these answers, so a puzzle with several solutions must keep the one that it had.
#[test]
fn answers_are_those_of_the_first_release() {
    let digest = |answers: Vec<Result<Answer, Stop>>| {
        let line = |Answer { solution, count, count_is_exact, grade, .. }| {
            let solution = solution.as_ref().map(Grid::to_string);
            format!("{solution:?} {count} {count_is_exact} {grade:?}\n")
        };
        let text: String = answers.into_iter().map(Result::unwrap).map(line).collect();
        text.bytes().fold(0u64, |hash, byte| hash.wrapping_mul(1_000_003) ^ u64::from(byte))
    };
    let (puzzles, budget) = (ambiguous(600), Budget::default());
    for (limit, released) in
        [(1, 0xa1c0_dc6a_7824_41e2), (2, 0xb1b4_4e24_9fb2_c3bb), (20, 0xab75_86ce_dd26_14b7)]
    {
        for backend in Backend::available().filter(|&any| limit == 2 || any == Backend::best()) {
            let alone = puzzles.iter().map(|puzzle| solve_on(backend, puzzle, limit, &budget));
            let together = solve_side_by_side(backend, &Vec::from_iter(&puzzles), limit, &budget);
            assert_eq!([alone.collect(), together].map(digest), [released; 2], "{backend:?}");
        }
    }
}

#[test]
fn the_learner_and_the_tuned_search_list_the_same_solutions() {
    for puzzle in assorted(3, 150).iter().filter(|puzzle| plain(puzzle, 300).count_is_exact) {
        let mut listed = Vec::new();
        solutions(puzzle, u64::MAX, &Budget::default(), |solution| listed.push(solution)).unwrap();
        let options = lanes::node(puzzle.as_classic().unwrap()).map(u32::from);
        let mut learner = Learner::new(Order::CLASSIC, &options);
        let mut learnt: Vec<_> =
            std::iter::from_fn(|| learner.next_solution(&Budget::default()).unwrap()).collect();
        listed.sort();
        learnt.sort();
        assert_eq!(listed, learnt, "{puzzle}");
        assert_eq!(listed.len() as u64, plain(puzzle, 300).count);
    }
}

#[test]
fn the_learner_completes_a_large_grid_that_takes_many_conflicts() {
    let mut puzzle =
        solve(&Grid::empty(order(5)), 1, &Budget::default()).unwrap().solution.unwrap();
    let mut cells: Vec<usize> = (0..625).collect();
    Rng::new(3, 0).shuffle(&mut cells);
    cells[..345].iter().for_each(|&cell| puzzle.cells_mut()[cell] = 0);
    let no_time = Budget::default().with_timeout(Duration::ZERO);
    assert_eq!(solve(&puzzle, 1, &no_time), Err(Stop::Time));
    check(&puzzle, &solve(&puzzle, 1, &Budget::default()).unwrap().solution.unwrap()).unwrap();
}

#[test]
fn the_papers_grid_is_easy_for_every_method() {
    let (puzzle, solution) = (grid(PAPER), Some(grid(PAPER_SOLUTION)));
    let answer = solve(&puzzle, 2, &Budget::default()).unwrap();
    assert_eq!((&answer.solution, answer.count, answer.grade), (&solution, 1, Some(Grade::Easy)));
    assert_eq!(
        explore(&puzzle, Walk::BreadthFirst, 2, &Budget::default(), |_| {}),
        (Ok(answer), 1)
    );
    let states = 82 - puzzle.clues() as u64;
    assert_eq!(singles(&puzzle), Singles { grid: solution, grade: Some(Grade::Easy), states });
}

#[test]
fn both_walks_visit_the_whole_tree() {
    for puzzle in made(&Recipe { grade: Some(Grade::Hard), ..Recipe::default() }, 20) {
        let walk = |walk| explore(&puzzle, walk, 2, &Budget::default(), |_| {});
        assert_eq!(walk(Walk::DepthFirst), walk(Walk::BreadthFirst));
        assert!(walk(Walk::DepthFirst).1 >= 3);
    }
    let small = Budget::default().with_memory(100_000);
    assert_eq!(
        explore(&Grid::empty(order(3)), Walk::BreadthFirst, 2, &small, |_| {}).0,
        Err(Stop::Memory)
    );
}

#[test]
fn adversarial_puzzles_are_answered() {
    let two = "53748.6.982169375449675.3.8268345197973168245145927836782534961359816472614279583";
    // Six digits are ruled out of a box's first row and column, which leaves them four cells.
    let crowded =
        format!("{:.<27}{:.<54}", "...123456", "1........2........3........4........5........6");
    for (text, count) in [
        (format!("{:.<81}", "11"), 0),
        (format!("{:.>81}", "912345678."), 0),
        (".".repeat(81), 3),
        (two.to_owned(), 2),
        (crowded, 0),
    ] {
        for backend in Backend::available() {
            let answers = solve_side_by_side(backend, &[&grid(&text)], 3, &Budget::default());
            assert_eq!(solve_on(backend, &grid(&text), 3, &Budget::default()), answers[0]);
            assert_eq!(answers[0].clone().unwrap().count, count, "{text}");
        }
    }
}

/// Six cells of the last row share five digits, and other cells look like better guesses.
pub(super) fn hidden_contradiction() -> lanes::Node {
    let mut root = [0x1ff; 81];
    for row in 0..8 {
        root[9 * row + row % 3 * 3 + row / 3] = 0b11 << row;
        root[9 * row + (row + 1) % 3 * 3 + 2] = 0b11 << ((row + 4) % 8);
    }
    [72, 73, 75, 76, 78, 79].into_iter().for_each(|cell| root[cell] = 0b11111);
    root
}

#[test]
fn a_contradiction_that_deductions_miss_is_left_to_the_learner() {
    let root = hidden_contradiction();
    for backend in Backend::available() {
        for sharing in [lanes::Sharing::Allowed, lanes::Sharing::Forbidden] {
            let budget = Budget::default();
            let search = lanes::search(backend, &[root], 1, sharing, &budget, &mut |_, _| {})[0];
            assert_eq!((search.count, search.stop), (0, None));
            assert!(search.guesses >= lanes::PATIENCE, "{}", search.guesses);
        }
    }
}

#[test]
fn a_count_that_is_cut_short_is_not_exact() {
    let no_time = Budget::default().with_timeout(Duration::ZERO);
    let answer =
        solve(&grid(&format!("{:.<81}", &PAPER_SOLUTION[..36])), u64::MAX, &no_time).unwrap();
    assert_eq!((answer.cut_short, answer.count_is_exact), (Some(Stop::Time), false));
}

#[test]
fn generated_puzzles_follow_their_recipe() {
    type Image = fn(usize, usize) -> usize;
    let patterns: [(_, Image); 5] = [
        (Symmetry::None, |row, column| 9 * row + column),
        (Symmetry::HalfTurn, |row, column| 80 - 9 * row - column),
        (Symmetry::QuarterTurn, |row, column| 9 * column + 8 - row),
        (Symmetry::Mirror, |row, column| 9 * row + 8 - column),
        (Symmetry::Diagonal, |row, column| 9 * column + row),
    ];
    for (symmetry, image) in patterns {
        for grade in [Grade::Easy, Grade::Medium, Grade::Hard].map(Some) {
            for puzzle in made(&Recipe { symmetry, grade, ..Recipe::default() }, 4) {
                assert_eq!(plain(&puzzle, 2).grade, grade);
                let is_blank = |cell: usize| puzzle.cells()[cell] == 0;
                assert!((0..81).all(|cell| is_blank(cell) == is_blank(image(cell / 9, cell % 9))));
            }
        }
    }
    let large = Recipe { order: order(4), grade: Some(Grade::Hard), ..Recipe::default() };
    assert_eq!(solve(&made(&large, 1)[0], 2, &Budget::default()).unwrap().grade, large.grade);
    let impossible = Recipe { order: order(2), ..large };
    assert_eq!(
        generate(&impossible, 1, 0..1, &Budget::default()),
        Err(GenerateError::TooRare(2000))
    );
}

#[test]
fn oblong_boxes_are_solved_as_the_plain_search_solves_them() {
    let six = grid("3..1...52...4615...2..6.6.5.3.23..15");
    let found = solve(&six, 2, &Budget::default()).unwrap();
    assert_eq!(found.solution.unwrap().to_string(), "346152152346461523523461615234234615");
    // Latin, and right for boxes of three rows.
    let turned = grid("314562456213621354135426542631263145");
    assert!(matches!(check(&turned, &turned), Err(Fault::Repeated { house: House::Box(0), .. })));

    let mut rng = Rng::new(3, 0);
    for order in [6, 8, 10, 12].map(|side| Order::with_side(side).unwrap()) {
        for mut puzzle in made(&Recipe { order, ..Recipe::default() }, 60 / order.side() as u64) {
            assert_eq!(plain(&puzzle, 2).count, 1, "{puzzle}");
            (0..3).for_each(|_| puzzle.cells_mut()[rng.below(order.cells())] = 0);
            let (found, expected) =
                (solve(&puzzle, 20, &Budget::default()).unwrap(), plain(&puzzle, 20));
            assert_eq!((found.count, found.grade), (expected.count, expected.grade), "{puzzle}");
            check(&puzzle, &found.solution.unwrap()).unwrap();
        }
    }
}

#[test]
fn a_recipe_gets_its_number_of_clues_at_any_size() {
    for (side, clues) in [(4, 8..=8), (6, 14..=16), (8, 30..=30), (12, 80..=90), (16, 150..=150)] {
        let order = Order::with_side(side).unwrap();
        for puzzle in made(&Recipe { order, clues: Some(clues.clone()), ..Recipe::default() }, 3) {
            assert!(clues.contains(&puzzle.clues()) && plain(&puzzle, 2).count == 1, "{puzzle}");
        }
    }
    let too_few = Recipe { order: order(2), clues: Some(3..=3), ..Recipe::default() };
    assert_eq!(generate(&too_few, 1, 0..1, &Budget::default()), Err(GenerateError::TooRare(2000)));
}

#[test]
fn rules_are_not_taken_for_the_blanks_of_another_size() {
    let four = "1.|..\n..|2.\n----------\n.3|..\n..|.4\n----------";
    assert_eq!(grid(four).to_string(), "1.....2..3.....4");
    let (rule, rows) = ("-".repeat(15), "3.6..2\n.5.3.6");
    let six = format!("{rows}\n{rule}\n{rows}\n{rule}\n{rows}\n{rule}");
    assert_eq!(grid(&six).order().side(), 6);
    let short_of_zeros = format!("9{}", "0".repeat(63));
    assert_eq!(short_of_zeros.parse::<Grid>(), Err(ParseError::LostZeros(64)));
}

#[test]
fn every_given_of_a_minimal_puzzle_is_needed() {
    for (n, grade) in [(2, None), (3, None), (3, Some(Grade::Easy))] {
        for puzzle in
            made(&Recipe { order: order(n), grade, minimal: true, ..Recipe::default() }, 3)
        {
            assert_eq!(plain(&puzzle, 2).count, 1);
            for cell in (0..order(n).cells()).filter(|&cell| puzzle.cells()[cell] != 0) {
                let mut less = puzzle.clone();
                less.cells_mut()[cell] = 0;
                assert_eq!(plain(&less, 2).count, 2);
            }
        }
    }
}

#[test]
fn a_puzzle_depends_only_on_its_seed_and_number() {
    let recipe = Recipe { grade: Some(Grade::Hard), ..Recipe::default() };
    assert_eq!(generate(&recipe, 1, 37..40, &Budget::default()).unwrap(), made(&recipe, 40)[37..]);
    assert_eq!(
        made(&Recipe::default(), 1)[0].to_string(),
        "......9...9.7...15.1.5.6..8........31.4...7.2...4..68......4...2..8..3.196..3...."
    );
}

/// The 1,296 orders of nine lines that keep them in threes.
fn line_orders() -> Vec<[usize; 9]> {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let nth = |n: usize| {
        let part = |k: usize| orders[n / 6usize.pow(k as u32) % 6];
        std::array::from_fn(|line| 3 * part(3)[line / 3] + part(line / 3)[line % 3])
    };
    (0..1296).map(nth).collect()
}

fn rearranged(
    puzzle: &Grid,
    (down, across): (usize, usize),
    rows: [usize; 9],
    columns: [usize; 9],
) -> impl Iterator<Item = u8> + Clone {
    let mut labels = [0; 10];
    let mut used = 0;
    (0..81).map(move |cell| {
        let digit = usize::from(puzzle.cells()[rows[cell / 9] * down + columns[cell % 9] * across]);
        if digit != 0 && labels[digit] == 0 {
            used += 1;
            labels[digit] = used;
        }
        labels[digit]
    })
}

#[test]
fn the_least_form_is_the_least_of_all_rearrangements() {
    let lines = line_orders();
    let clashing = grid(&format!("{:.<40}{:.<41}", "11.2.3..3.4", "5.51"));
    for puzzle in assorted(3, 2).into_iter().chain([grid(PAPER_SOLUTION), clashing]) {
        let mut least = vec![10; 81];
        for steps in [(9, 1), (1, 9)] {
            for (&rows, &columns) in lines.iter().flat_map(|a| lines.iter().map(move |b| (a, b))) {
                let form = rearranged(&puzzle, steps, rows, columns);
                if form.clone().lt(least.iter().copied()) {
                    least = form.collect();
                }
            }
        }
        assert_eq!(canonical(&puzzle).unwrap().cells(), least);
    }
}

#[test]
fn disguises_share_their_least_form() {
    let (lines, mut rng) = (line_orders(), Rng::new(4, 0));
    for mut puzzle in assorted(3, 500) {
        (0..rng.below(200)).for_each(|_| puzzle.cells_mut()[rng.below(81)] = 0);
        let steps = [(9, 1), (1, 9)][rng.below(2)];
        let cells = rearranged(&puzzle, steps, lines[rng.below(1296)], lines[rng.below(1296)]);
        let disguise = Grid::from_cells(&cells.collect::<Vec<_>>()).unwrap();
        assert_eq!(canonical(&disguise), canonical(&puzzle), "{puzzle}");
    }
    assert_eq!(canonical(&Grid::empty(order(2))), None);
}

#[test]
fn following_hints_solves_a_hard_puzzle() {
    let mut puzzle = made(&Recipe { grade: Some(Grade::Hard), ..Recipe::default() }, 1).remove(0);
    let solution = plain(&puzzle, 1).solution.unwrap();
    let mut trials = 0;
    loop {
        let next = hint(&puzzle, &Budget::default()).unwrap();
        trials += usize::from(matches!(next, Hint::Trial { .. }));
        match next {
            Hint::NakedSingle { cell, digit }
            | Hint::HiddenSingle { cell, digit, .. }
            | Hint::Trial { cell, digit, .. } => puzzle.cells_mut()[cell] = digit,
            other => break assert_eq!(other, Hint::Complete),
        }
    }
    assert_eq!((puzzle, trials > 0), (solution, true));
    let hint = |text| hint(&grid(text), &Budget::default()).unwrap();
    assert_eq!(hint("1..1............"), Hint::Clash { house: House::Row(0), digit: 1 });
    assert_eq!(hint("123....4........"), Hint::NoCandidate { cell: 3 });
    assert!(matches!(hint("................"), Hint::Choice { .. }));
}

#[test]
fn the_checker_names_the_first_fault() {
    let fault = |answer| check(&grid("...3..4114..3..."), &grid(answer)).unwrap_err().to_string();
    assert_eq!(fault("4.23234114323214"), "r1c2 is blank");
    assert_eq!(fault("4132234114323214"), "r1c4 holds 2 but the puzzle gives 3");
    assert_eq!(fault("4423234114323214"), "row 1 holds 4 twice");
    assert_eq!(fault(PAPER_SOLUTION), "the answer has 81 cells and the puzzle has 16");
    let latin_only = check(&Grid::empty(order(2)), &grid("1234234134124123"));
    assert_eq!(latin_only, Err(Fault::Repeated { house: House::Box(0), digit: 2 }));
    assert_eq!(latin_fault(&[vec![1, 2], vec![2, 1]]), None);
    assert_eq!(latin_fault(&[vec![1, 2], vec![1, 2]]).unwrap(), "column 1 holds 1 twice");
    assert_eq!(latin_fault(&[vec![1, 2], vec![2]]).unwrap(), "row 2 has 1 entries, not 2");
}

#[test]
fn grids_are_counted_three_ways() {
    assert_eq!(count_by_enumeration(order(2)), 288);
    assert_eq!(solve(&Grid::empty(order(2)), 1000, &Budget::default()).unwrap().count, 288);
    let polynomial = Graph::sudoku(order(2)).chromatic(&Budget::default()).unwrap();
    assert_eq!(polynomial.at(4), 288.into());
    let grids: u128 = band_classes().iter().map(BandClass::grids).sum();
    assert_eq!(grids, 6_670_903_752_021_072_936_960);
}

#[test]
fn the_polynomial_counts_the_colourings_of_random_graphs() {
    let mut rng = Rng::new(5, 0);
    for _ in 0..100 {
        let vertices = 1 + rng.below(7);
        let pairs = (0..rng.below(18)).map(|_| rng.below(vertices * vertices));
        let edges: Vec<_> =
            pairs.map(|pair| (pair / vertices, pair % vertices)).filter(|(a, b)| a != b).collect();
        let polynomial =
            Graph::new(vertices, &edges).unwrap().chromatic(&Budget::default()).unwrap();
        for p in 1..5usize {
            let colour = |colouring: usize, vertex: usize| colouring / p.pow(vertex as u32) % p;
            let is_proper = |&c: &usize| edges.iter().all(|&(a, b)| colour(c, a) != colour(c, b));
            let proper = (0..p.pow(vertices as u32)).filter(is_proper).count();
            assert_eq!(polynomial.at(p as i64), proper.into(), "{edges:?}");
        }
    }
    let triangle = Graph::new(3, &[(0, 1), (1, 2), (2, 0)]).unwrap();
    assert_eq!(triangle.chromatic(&Budget::default()).unwrap().to_string(), "p^3 - 3p^2 + 2p");
    assert_eq!(Graph::new(2, &[(1, 1)]), None);
}

#[test]
fn no_grid_comes_before_the_first() {
    for n in [2, 3] {
        let least = first(order(n), &Budget::default()).unwrap();
        let mut prefix = Grid::empty(order(n));
        check(&prefix, &least).unwrap();
        for (cell, &digit) in least.cells().iter().enumerate() {
            for smaller in 1..digit {
                prefix.cells_mut()[cell] = smaller;
                assert_eq!(solve(&prefix, 1, &Budget::default()).unwrap().count, 0);
            }
            prefix.cells_mut()[cell] = digit;
        }
    }
}

#[test]
fn the_clauses_accept_the_solution_alone() {
    let puzzle = grid("...3..4114..3...");
    let accepts = |cnf: &Cnf, full: &Grid| {
        let is_true = |v: i32| i32::from(full.cells()[(v as usize - 1) / 4]) == (v - 1) % 4 + 1;
        cnf.to_string().lines().skip(2).all(|clause| {
            let literals = clause.split(' ').map(|word| word.parse::<i32>().unwrap());
            literals.take_while(|&v| v != 0).any(|v| is_true(v.abs()) == (v > 0))
        })
    };
    let (mut cnf, mut all) = (Cnf::new(&puzzle), vec![grid("4123234114323241")]);
    solutions(&Grid::empty(order(2)), 288, &Budget::default(), |full| all.push(full)).unwrap();
    all.retain(|full| accepts(&cnf, full));
    assert_eq!(all, [grid("4123234114323214")]);
    cnf.forbid(&all[0]);
    assert!(!accepts(&cnf, &all[0]));
}

#[test]
fn notations_of_one_grid_agree() {
    for text in [
        "___3**4114--3000",
        "0 0 0 3\n0 0 4 1\n1 4 0 0\n3 0 0 0",
        "{{0, 0, 0, 3}, {0, 0, 4, 1}, {1, 4, 0, 0}, {3.0, 0, 0, 0}}",
        "+--+--+\n|..|.3|\n|..|41|\n+--+--+\n|14|..|\n|3.|..|\n+--+--+",
    ] {
        assert_eq!(grid(text).to_string(), "...3..4114..3...", "{text}");
    }
    let padded = |start| format!("{start:.<256}").parse::<Grid>();
    assert_eq!(padded("1a.g"), padded("AJ.P"));
    assert_eq!(padded("1a.g"), padded("09.F"));
    assert_eq!(padded("1a.g"), format!("1 10 0 16{}", " 0".repeat(252)).parse());
    assert_eq!(padded("19.F"), Err(ParseError::Ambiguous));
}

#[test]
fn damaged_puzzles_say_what_happened() {
    let error = |text: &str| text.parse::<Grid>().unwrap_err();
    assert_eq!(error("4.3E+78"), ParseError::Rounded("4.3E+78".into()));
    assert_eq!(error(&PAPER.replace('.', "0")[4..]), ParseError::LostZeros(77));
    assert_eq!(error(&PAPER[1..]), ParseError::Length(80));
    assert_eq!(
        error("...5..4114..3...").to_string(),
        "found \"5\" in cell 4, expected 1 to 4, 0 or a blank (. _ * - ?)"
    );
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn what_parses_is_displayed_so_that_it_parses_again(text in "([0-4.*-][ |,\n]?){15,17}|\\PC{0,90}") {
        if let Ok(parsed) = text.parse::<Grid>() {
            proptest::prop_assert_eq!(parsed.to_string().parse(), Ok(parsed));
        }
    }
}
