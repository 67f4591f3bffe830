//! The paper's values, and every method against a plain search on seeded grids.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::*;
use crate::{Budget, Rng, Stop};

fn example() -> Grid {
    let penalties = "[[2,-4,-6,0],[1,-2,2,3],[-2,2,-3,4],[-1,4,-3,7]]";
    Grid::parse(penalties, "[(0,1),(1,-1),(1,1)]", "{(1,2):[(1,0)]}").unwrap()
}

const BEST: [Cell; 8] = [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2), (3, 2), (3, 3)];

/// The weight of a proved result, whose path must be legal.
fn optimum(grid: &Grid, solution: Solution) -> Option<i64> {
    match solution {
        Solution::Optimal(path) => {
            assert_eq!(check(grid, &path.cells), Ok(path.weight));
            Some(path.weight)
        }
        Solution::Unsolvable => None,
        other => panic!("{other:?} on {grid:?}"),
    }
}

/// Relaxes every (cell, jumps held) state until nothing improves.
fn plain_optimum(grid: &Grid) -> Option<i64> {
    let mut least = BTreeMap::new();
    let defaults = BTreeSet::from_iter(grid.jumps().iter().copied());
    let mut queue = std::collections::VecDeque::from([((0, 0), defaults, 0)]);
    while let Some((cell, mut held, before)) = queue.pop_front() {
        let Some(weight) = grid.penalty(cell).map(|penalty| before + penalty) else { continue };
        held.extend(grid.bonus().get(&cell).into_iter().flatten());
        let known = least.entry((cell, held.clone())).or_insert(i64::MAX);
        if weight < *known {
            *known = weight;
            queue.extend(held.iter().map(|&j| (apply_jumps(cell, &[j]), held.clone(), weight)));
        }
    }
    least.into_iter().filter(|((cell, _), _)| *cell == grid.goal()).map(|(_, weight)| weight).min()
}

fn small_grid(seed: u64) -> Grid {
    let mut rng = Rng::new(seed, 0);
    let mut jumps = vec![(0, 1), (1, 0), (1, 1), (1, -1), (0, 2), (2, 1)];
    rng.shuffle(&mut jumps);
    jumps.truncate(1 + rng.below(4));
    let (rows, columns) = (1 + rng.below(8), 1 + rng.below(8));
    let bonus_cells = rng.below(7).min(rows * columns);
    let holes = 0.1 * rng.below(4) as f64;
    Recipe { rows, columns, jumps, bonus_cells, reach: 3, holes }.grid(&mut rng).unwrap()
}

/// The same grid with other penalties and jumps.
fn changed(grid: &Grid, penalty: impl Fn(i64) -> i64, jump: impl Fn(Jump) -> Jump) -> Grid {
    let cells = (0..grid.penalties.len()).map(|index| grid.cell(index));
    let cells: Vec<_> = cells.filter_map(|c| Some((c, penalty(grid.penalty(c)?)))).collect();
    let map = |jumps: &[Jump]| jumps.iter().map(|&j| jump(j)).collect::<Vec<_>>();
    let bonus = grid.bonus().iter().map(|(&cell, jumps)| (cell, map(jumps))).collect();
    Grid::from_cells(cells.into_iter(), map(grid.jumps()), bonus).unwrap()
}

#[test]
fn every_exact_method_finds_the_papers_path() {
    let (grid, budget) = (example(), Budget::default());
    let best = Solution::Optimal(Path { cells: BEST.to_vec(), weight: -7 });
    assert_eq!(exact(&grid, &budget), best);
    assert_eq!(dp(&grid, &budget), best);
    assert_eq!(exhaustive(&grid, longest_path(&grid), &budget), best);
    assert!(matches!(exhaustive(&grid, 2, &budget), Solution::Stuck(path) if path.weight == -8));
    assert!(matches!(exhaustive(&grid, 14, &budget), Solution::Found(path) if path.weight == -7));
}

#[test]
fn a_longer_horizon_does_not_always_help_greedy() {
    for (horizon, expected) in (1..).zip([-5, -5, -7, -6, -7, -7, -5, -5, -7, -7, -7]) {
        let Solution::Found(path) = greedy(&example(), horizon, &Budget::default()) else {
            panic!("horizon {horizon}")
        };
        assert_eq!((path.weight, check(&example(), &path.cells)), (expected, Ok(expected)));
    }
}

#[test]
fn questions_one_to_four_ten_and_twelve() {
    let grid = example();
    assert_eq!(weight(&grid, &BEST), Some(-7));
    assert_eq!(apply_jumps((0, 0), &[(0, 1), (0, 1), (1, -1)]), (1, 1));
    assert!(jumps_allowed(&grid, &BEST) && !jumps_allowed(&grid, &[(0, 0), (1, 0)]));
    assert!(
        jumps_well_formed(&grid) && !jumps_well_formed(&changed(&grid, |p| p, |(i, j)| (j, i)))
    );
    let codes: Vec<_> = bonus_masks(3).filter_map(|mask| bonus_code(&mask)).collect();
    assert_eq!(codes, [0b111, 0b110, 0b101, 0b011, 0b100, 0b010, 0b001, 0]);
}

#[test]
fn the_methods_agree_on_small_grids() {
    let (budget, mut unsolvable) = (Budget::default(), 0);
    for seed in 0..4000 {
        let grid = small_grid(seed);
        let expected = plain_optimum(&grid);
        unsolvable += usize::from(expected.is_none());
        assert_eq!(optimum(&grid, exact(&grid, &budget)), expected, "seed {seed}");
        assert_eq!(optimum(&grid, dp(&grid, &budget)), expected, "seed {seed}");
        assert_eq!(optimum(&grid, exhaustive(&grid, usize::MAX, &budget)), expected, "seed {seed}");
        let heavy = changed(&grid, |penalty| penalty << 50, |jump| jump);
        assert_eq!(optimum(&heavy, exact(&heavy, &budget)), expected.map(|weight| weight << 50));
    }
    assert!((400..3000).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn exact_agrees_with_dp_where_it_has_to_search() {
    for seed in 0..150 {
        let recipe = Recipe { holes: 0.15 * (seed % 3) as f64, ..Recipe::square(36, 8, 3) };
        let grid = recipe.grid(&mut Rng::new(seed, 1)).unwrap();
        let expected = optimum(&grid, dp(&grid, &Budget::default()));
        assert_eq!(optimum(&grid, exact(&grid, &Budget::default())), expected, "seed {seed}");
    }
}

#[test]
fn more_than_64_bonus_cells_and_jumps() {
    let grid = Recipe::square(14, 90, 9).grid(&mut Rng::new(1, 0)).unwrap();
    assert!(held::JumpSets::new(&grid).jumps.len() > 64);
    assert!(optimum(&grid, exact(&grid, &Budget::default())).is_some());
    assert_eq!(dp(&grid, &Budget::default()), Stop::Memory.into());

    // One cell unlocks 80 jumps, and only the last of them reaches the goal.
    let mut row = vec![None; 90];
    (row[0], row[1], row[89]) = (Some(1), Some(2), Some(3));
    let unlocked = (9..89).map(|dj| (0, dj)).collect();
    let grid = Grid::new(&[row], vec![(0, 1)], [((0, 1), unlocked)].into()).unwrap();
    assert_eq!(optimum(&grid, exact(&grid, &Budget::default())), Some(6));
}

#[test]
fn backward_jumps_are_solved_without_cycles_or_without_gains() {
    let budget = Budget::default();
    for seed in 0..1500 {
        let transposed = changed(&small_grid(seed), |penalty| penalty, |(di, dj)| (dj, di));
        let turn = |(di, dj): Jump| if (di + dj) % 2 == 0 { (-di, -dj) } else { (di, dj) };
        for grid in [transposed, changed(&small_grid(seed), i64::abs, turn)] {
            assert_eq!(optimum(&grid, exact(&grid, &budget)), plain_optimum(&grid), "seed {seed}");
        }
    }
    let cyclic = Grid::parse("[[1,-5,1]]", "[(0,1),(0,-1)]", "").unwrap();
    assert!(matches!(dp(&cyclic, &budget), Solution::Unsupported(why) if why.contains("(0,-1)")));
}

/// For paths of 0, 1, 2... jumps, up to twice as many as there are states, the least weight at the goal and
/// how many have it.
fn plain_layers(grid: &Grid) -> Vec<Option<(i64, u64)>> {
    let merge = |known: Option<(i64, u64)>, (weight, ways): (i64, u64)| match known {
        Some((least, more)) if least == weight => (least, ways.saturating_add(more)),
        _ => known.filter(|known| known.0 < weight).unwrap_or((weight, ways)),
    };
    let defaults = BTreeSet::from_iter(grid.jumps().iter().copied());
    let mut layer = BTreeMap::from([(((0, 0), defaults), (grid.penalties[0], 1))]);
    let (mut ends, mut met) = (Vec::new(), BTreeSet::new());
    while ends.len() <= 2 * met.len() {
        met.extend(layer.keys().cloned());
        let arrived = layer.iter().filter(|((cell, _), _)| *cell == grid.goal());
        ends.push(arrived.fold(None, |known, (_, &new)| Some(merge(known, new))));
        for ((cell, mut held), (weight, ways)) in std::mem::take(&mut layer) {
            held.extend(grid.bonus().get(&cell).into_iter().flatten());
            for to in held.iter().map(|&jump| apply_jumps(cell, &[jump])) {
                let Some(penalty) = grid.penalty(to) else { continue };
                let state = (to, held.clone());
                let best = merge(layer.get(&state).copied(), (weight + penalty, ways));
                layer.insert(state, best);
            }
        }
    }
    ends
}

/// Asserts that a reason names a cycle that gains, and that a path can go round on its way to the goal.
fn assert_names_a_cycle(grid: &Grid, reason: &str) {
    let (_, named) = reason.split_once("the cycle ").unwrap();
    let (cells, rest) = named.split_once(" weighs ").unwrap();
    let cells = crate::literal::loose_pairs(cells).unwrap();
    let gain = weight(grid, &cells[1..]).unwrap();
    assert!(gain < 0 && cells.first() == cells.last() && rest.starts_with(&format!("{gain} ")));
    let defaults = BTreeSet::from_iter(grid.jumps().iter().copied());
    let (mut open, mut met) = (vec![((0, 0), defaults, false)], BTreeSet::new());
    while let Some((cell, mut held, mut went_round)) = open.pop() {
        held.extend(grid.bonus().get(&cell).into_iter().flatten());
        went_round |= cell == cells[0]
            && cells.array_windows().all(|[a, b]| held.contains(&(b.0 - a.0, b.1 - a.1)));
        if grid.penalty(cell).is_some() && met.insert((cell, held.clone(), went_round)) {
            open.extend(
                held.iter().map(|&it| (apply_jumps(cell, &[it]), held.clone(), went_round)),
            );
        }
    }
    assert!(
        met.iter().any(|(cell, _, went_round)| *cell == grid.goal() && *went_round),
        "{reason}"
    );
}

/// A grid of at most 4x4 whose jumps go any way, with a few negative penalties.
fn cyclic_grid(seed: u64) -> Grid {
    let rng = &mut Rng::new(seed, 2);
    let mut jumps = [(0, 1), (1, 0), (1, 1), (0, -1), (-1, 0), (1, -1), (-1, 1), (0, 2), (-1, -1)];
    rng.shuffle(&mut jumps[seed as usize % 3..]);
    let (rows, columns, spread) = (1 + rng.below(4), 2 + rng.below(3), 3 + rng.below(12));
    let mut row = |_| Vec::from_iter((0..columns).map(|_| Some(rng.below(spread) as i64 - 2)));
    let penalties = Vec::from_iter((0..rows).map(&mut row));
    let unlocked = &jumps[3..3 + rng.below(4)];
    let bonus = |&jump| ((rng.below(rows) as i64, rng.below(columns) as i64), vec![jump]);
    Grid::new(&penalties, jumps[..3].to_vec(), unlocked.iter().map(bonus).collect()).unwrap()
}

#[test]
fn any_jumps_give_the_optimum_and_its_count_or_a_cycle_that_gains() {
    // Grids with one lightest path, several, endless ones, a cycle that gains, and no path.
    let mut sorts = [0; 5];
    for seed in 0..2500 {
        let forward = changed(&small_grid(seed), |penalty| penalty / 4, |jump| jump);
        let is_small = forward.penalties.len() <= 20;
        for grid in [cyclic_grid(seed)].into_iter().chain(is_small.then_some(forward)) {
            let (solution, count) = exact_with_count(&grid, &Budget::default());
            if let Solution::Unsupported(reason) = &solution {
                assert_names_a_cycle(&grid, reason);
                sorts[3] += 1;
                continue;
            }
            let layers = plain_layers(&grid);
            let least = layers.iter().flatten().map(|&(weight, _)| weight).min();
            assert_eq!(optimum(&grid, solution), least, "seed {seed}");
            let ways = |layers: &[Option<(i64, u64)>]| {
                let lightest = layers.iter().flatten().filter(|it| Some(it.0) == least);
                lightest.fold(0u64, |sum, it| sum.saturating_add(it.1))
            };
            // A path with more jumps than there are states has gone round a cycle.
            let is_endless = ways(&layers[layers.len() / 2..]) > 0;
            let expected =
                least.map(|_| if is_endless { (2, false) } else { (ways(&layers), true) });
            assert_eq!(count.map(|it| (it.number, it.is_exact)), expected, "seed {seed}");
            sorts[expected
                .map_or(4, |(number, _)| usize::from(number > 1) + usize::from(is_endless))] += 1;
        }
    }
    assert!(sorts.iter().all(|&count| count >= 30), "{sorts:?}");
}

#[test]
fn a_cycle_counts_only_if_one_path_can_hold_all_its_jumps_and_go_on() {
    let solved = |penalties, jumps, bonus| {
        let grid = Grid::parse(penalties, jumps, bonus).unwrap();
        optimum(&grid, exact(&grid, &Budget::default()))
    };
    assert_eq!(solved("[[1,5,5],[5,-1,5],[5,5,1]]", "[(0,1),(1,0),(0,-1),(-1,0)]", ""), Some(11));
    // The cycle (2,2) (2,4) needs the jumps of both (0,1) and (1,0), and no path has both.
    let holes =
        "[[0,0,None,None,None],[0,0,None,None,None],[None,None,-1,None,-1],[None,None,None,0,0]]";
    let jumps = "[(0,1),(1,0),(1,1)]";
    assert_eq!(solved(holes, jumps, "{(0,1):[(0,2)],(1,0):[(0,-2)]}"), Some(-2));
    let both = Grid::parse(holes, jumps, "{(0,1):[(0,2)],(1,1):[(0,-2)]}").unwrap();
    let Solution::Unsupported(reason) = exact(&both, &Budget::default()) else { panic!() };
    assert_names_a_cycle(&both, &reason);
}

#[test]
fn a_count_that_is_too_large_is_a_lower_bound() {
    let count = |side: usize| {
        let grid = Grid::new(&vec![vec![Some(1); side]; side], vec![(0, 1), (1, 0)], [].into());
        exact_with_count(&grid.unwrap(), &Budget::default()).1.map(|it| (it.number, it.is_exact))
    };
    assert_eq!(count(21), Some((137_846_528_820, true)));
    assert_eq!(count(40), Some((1_000_000_000_000_000_000, false)));
    assert_eq!(count(600), Some((1, false)));
}

#[test]
fn a_spent_budget_leaves_a_legal_path_and_a_true_bound() {
    let grid = Recipe::square(120, 40, 3).grid(&mut Rng::new(3, 0)).unwrap();
    let least = optimum(&grid, exact(&grid, &Budget::default())).unwrap();
    let budgets = [
        (Budget::default().with_timeout(Duration::ZERO), Stop::Time),
        (Budget::default().with_memory(200_000), Stop::Memory),
    ];
    for (budget, expected) in budgets {
        let Solution::Stopped { stop, best: Some(path), lower_bound: Some(bound) } =
            exact(&grid, &budget)
        else {
            panic!("{expected}")
        };
        assert_eq!((stop, check(&grid, &path.cells)), (expected, Ok(path.weight)));
        assert!(bound <= least && least <= path.weight);
    }
}
