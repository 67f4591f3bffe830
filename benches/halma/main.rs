//! The Halma methods side by side, on the paper's cases for u0 = 1 to 20 and both jump rules.
//!
//! `cargo bench --bench halma [-- moves|optimal|best|crossing|d]`

use std::hint::black_box;
use std::time::{Duration, Instant};

use puzzledb::engine::Budget;
use puzzledb::engine::halma::{self, Board, CASES, Game, Jumps, Position, check, plain};

/// The positions that plain breadth-first search may meet.
const PLAIN_LIMIT: usize = 200_000;

/// The twenty starts of each of these cases under each rule, with a label.
fn groups(cases: &[(usize, usize)]) -> Vec<(String, Vec<Position>)> {
    let group = |(size, count), jumps| {
        let starts = (1..=20).map(|u0| halma::start(u0, size, count, jumps).unwrap());
        (format!("{:14}", format!("({size},{count}) {jumps}")), starts.collect())
    };
    cases.iter().flat_map(|&case| [Jumps::Short, Jumps::Long].map(|it| group(case, it))).collect()
}

fn time<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(job()), start.elapsed().as_secs_f64())
}

/// The length of a game, which must be legal and complete.
fn length(position: &Position, game: &Game) -> usize {
    assert!(check::replay(position, &game.moves).unwrap().is_tidy);
    game.moves.len()
}

/// Lists every move of every position that algorithm C passes through.
fn moves() {
    for (label, starts) in groups(&CASES) {
        let mut sets = Vec::new();
        for start in &starts {
            sets.push(plain::Pawns::from_iter(start.pawns().iter().copied()));
            for path in halma::c(start, &Budget::default()).unwrap().moves {
                sets.push(plain::play(&sets[sets.len() - 1], (path[0], path[path.len() - 1])));
            }
        }
        let lists: Vec<_> = sets.iter().map(|set| Vec::from_iter(set.iter().copied())).collect();
        let mut board = Board::empty(&starts[0]);
        let (mut slow, mut fast) = (f64::MAX, f64::MAX);
        for _ in 0..20 {
            let (expected, seconds) = time(|| {
                sets.iter().map(|set| black_box(plain::moves(&starts[0], set)).len()).sum::<usize>()
            });
            slow = slow.min(seconds);
            let (found, seconds) = time(|| {
                let mut found = 0;
                for pawns in &lists {
                    board.toggle_all(pawns);
                    found +=
                        pawns.iter().map(|&it| black_box(board.reach(it)).len()).sum::<usize>();
                    board.toggle_all(pawns);
                }
                found
            });
            fast = fast.min(seconds);
            assert_eq!(found, expected);
        }
        let [plain, tuned] = [slow, fast].map(|seconds| seconds * 1e9 / sets.len() as f64);
        println!(
            "{label} plain {plain:5.0} ns, tuned {tuned:4.0} ns a position: {:.1}x",
            slow / fast
        );
    }
}

fn optimal() {
    for (label, starts) in groups(&CASES[..2]) {
        let (mut total, mut slowest, mut sum, mut compared, mut by_best) = (0.0, 0f64, 0, 0, 0);
        for start in &starts {
            let (solution, seconds) = time(|| halma::optimal(start, &Budget::default()).unwrap());
            assert!(solution.is_optimal());
            let fewest = length(start, &solution.game);
            (total, slowest, sum) = (total + seconds, slowest.max(seconds), sum + fewest);
            if let Some(expected) = plain::fewest_moves(start, PLAIN_LIMIT) {
                assert_eq!(fewest, expected);
                compared += 1;
            }
            by_best += usize::from(halma::best(start, &Budget::default()).unwrap().is_optimal());
        }
        println!(
            "{label} all proved, mean {:.2} moves, {:.4} s, slowest {slowest:.4} s; \
             {compared} agree with plain search; `best` proves {by_best}",
            sum as f64 / 20.0,
            total / 20.0
        );
    }
}

fn best() {
    let (budget, mut overall) = (&Budget::default(), 0.0);
    for (label, starts) in groups(&CASES[2..]) {
        let (mut sums, mut least) = ([0.0; 6], 1f64);
        for start in &starts {
            let c = length(start, &halma::c(start, budget).unwrap()) as f64;
            let beam = length(start, &halma::beam(start, 2000, budget).unwrap().game) as f64;
            let (solution, seconds) = time(|| halma::best(start, budget).unwrap());
            let best = length(start, &solution.game) as f64;
            let figures = [c, beam, best, solution.lower_bound as f64, 1.0 - best / c, seconds];
            sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
            least = least.min(1.0 - best / c);
        }
        let [c, beam, best, bound, saving, seconds] = sums.map(|sum| sum / 20.0);
        overall += saving / 4.0;
        println!(
            "{label} c {c:.1}, beam {beam:.1}, best {best:.1}, bound {bound:.1}: saves {:.1}%, \
             at least {:.1}%, in {seconds:.1} s",
            100.0 * saving,
            100.0 * least
        );
    }
    println!("mean saving {:.1}%", 100.0 * overall);
}

/// A triangle of pawns, `side` to a side, in the far corner.
fn triangle(size: i64, side: i64) -> Position {
    let pawns = (0..side).flat_map(|x| (0..side - x).map(move |y| (size - 1 - x, size - 1 - y)));
    Position::new(size as usize, Jumps::Short, pawns).unwrap()
}

fn crossing() {
    let start = triangle(9, 4);
    let (solution, seconds) = time(|| halma::best(&start, &Budget::default()).unwrap());
    println!("(9,10) `best`: {} moves in {seconds:.1} s", length(&start, &solution.game));
    for start in [triangle(9, 3), triangle(11, 3), triangle(7, 4), start] {
        let budget = Budget::default().with_timeout(Duration::from_secs(60));
        let (solution, seconds) = time(|| halma::optimal(&start, &budget).unwrap());
        println!(
            "({},{}) `optimal`: {} moves, bound {}, in {seconds:.2} s",
            start.size(),
            start.pawns().len(),
            length(&start, &solution.game),
            solution.lower_bound
        );
    }
}

fn d() {
    for (label, starts) in groups(&CASES) {
        let (mut finished, mut slowest) = (0, 0f64);
        for start in &starts {
            // Only the width may stop it: running out of memory is a failure.
            let (game, seconds) = time(|| halma::d(start, 1_000_000, &Budget::default()).unwrap());
            if let Some(game) = game {
                check::replay(start, &game.moves).unwrap();
                finished += 1;
            }
            slowest = slowest.max(seconds);
        }
        println!(
            "{label} {finished} finish, {} pass a million; slowest {slowest:.2} s",
            20 - finished
        );
    }
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let parts: [(&str, fn()); 5] =
        [("moves", moves), ("optimal", optimal), ("best", best), ("crossing", crossing), ("d", d)];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            println!("== {name}");
            run();
        }
    }
}
