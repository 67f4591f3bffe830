//! Each sentence of a trace, read back and held to the rules or to a plain search.

use puzzledb::Language;
use puzzledb::engine::boggle::{Board, Found, Lexicon};
use puzzledb::engine::queens::{self, Square};
use puzzledb::engine::sudoku::{Grid, rating};
use puzzledb::engine::{Budget, boggle, halma, rockse, variant};

use crate::tasks::{LEVELS, Task, generated, tasks, try_tasks};

/// Tasks of each of the first so many levels.
fn at_levels(kind: &str, levels: usize, count: u64) -> Vec<Task> {
    LEVELS[..levels]
        .iter()
        .flat_map(|level| tasks(&generated(kind, &format!("level={level}"), count)))
        .collect()
}

/// The opening, the steps and the closing.
fn parts(task: &Task) -> (&str, Vec<&str>, &str) {
    let (working, answer) = task.trace.split_once("\n\n<answer>").unwrap();
    assert_eq!(answer.strip_suffix("</answer>").unwrap().trim(), task.answer);
    let mut lines = Vec::from_iter(working.lines());
    let closing = lines.pop().unwrap();
    (lines.remove(0), lines, closing)
}

fn numbers(text: &str) -> Vec<i64> {
    let text = text.replace(" - ", " -");
    text.split(|c: char| !c.is_ascii_digit() && c != '-').filter_map(|it| it.parse().ok()).collect()
}

fn pairs(numbers: &[i64]) -> Vec<(i64, i64)> {
    numbers.as_chunks().0.iter().map(|&[a, b]| (a, b)).collect()
}

fn field(task: &Task, name: &str) -> String {
    let value = serde_json::from_str::<serde_json::Value>(&task.puzzle).unwrap()[name].take();
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Where each jump from a cell lands, with the least weight from there on, by trying every path.
fn ways(grid: &rockse::Grid, cell: (i64, i64), visited: &[(i64, i64)]) -> Vec<[i64; 3]> {
    let visited = [visited, &[cell]].concat();
    let unlocked = visited.iter().filter_map(|cell| grid.bonus().get(cell)).flatten();
    let way = |(di, dj): &(i64, i64)| {
        let next = (cell.0 + di, cell.1 + dj);
        let own = grid.penalty(next)?;
        let rest = ways(grid, next, &visited).iter().map(|way| way[2]).min();
        Some([next.0, next.1, own + rest.or((next == grid.goal()).then_some(0))?])
    };
    let mut ways = Vec::from_iter(grid.jumps().iter().chain(unlocked).filter_map(way));
    ways.sort_unstable();
    ways.dedup();
    ways
}

#[test]
fn each_entry_of_a_rockse_table_is_the_least_weight() {
    let (mut dead_ends, mut unsolvable) = (0, 0);
    for task in tasks(&generated("rockse", "size=4x5 holes=0.4", 60)) {
        let [grid, jumps, bonus] = ["grid", "jumps", "bonus"].map(|name| field(&task, name));
        let (grid, (_, steps, closing)) =
            (rockse::Grid::parse(&grid, &jumps, &bonus).unwrap(), parts(&task));
        for step in &steps {
            let (entry, claim) = step.split_at(step.find(" can").or(step.find(" is ")).unwrap());
            let (entry, claim) = (pairs(&numbers(entry)), numbers(claim));
            let (own, ways) = (grid.penalty(entry[0]).unwrap(), ways(&grid, entry[0], &entry[1..]));
            let sum = match ways.iter().map(|way| way[2]).min() {
                Some(least) => vec![own, least, own + least],
                None => Vec::from_iter((entry[0] == grid.goal()).then_some(own)),
            };
            assert_eq!(claim, [ways.concat(), sum].concat(), "{step}");
            dead_ends += usize::from(step.contains("cannot"));
        }
        let weight = rockse::check(&grid, &pairs(&numbers(&task.answer))).ok();
        assert_eq!(numbers(closing).pop(), weight);
        assert_eq!(numbers(steps.last().unwrap()).pop().filter(|_| weight.is_some()), weight);
        unsolvable += usize::from(closing == "So there is no path.");
    }
    assert!(dead_ends > 20 && (1..50).contains(&unsolvable), "{dead_ends} {unsolvable}");
}

#[test]
fn a_queens_search_names_just_the_open_squares_and_takes_back_only_what_fails() {
    let mut all = at_levels("queens", 4, 5);
    all.extend(tasks(&generated("queens", "n=8 placed=3 random=", 30)));
    let (mut taken_back, mut unsolvable) = (0, 0);
    for task in &all {
        let size: u32 = field(task, "n").parse().unwrap();
        let mut board = Square::parse_list(&field(task, "queens")).unwrap();
        let position =
            |board: &[Square]| queens::Position::new(size as usize, board.to_vec()).unwrap();
        let is_hopeless = |board: &[Square]| {
            queens::first(&position(board), &Budget::default()).unwrap().is_none()
        };
        let (placed, (_, steps, closing)) = (board.clone(), parts(task));
        let mut guesses = 0;
        for step in steps {
            let words = Vec::from_iter(step.split([' ', ',', '.']));
            let mut named =
                Vec::from_iter(words.iter().filter_map(|word| word.parse::<Square>().ok()));
            let next = named.pop();
            if words[0] == "So" {
                board.truncate(board.iter().rposition(|&queen| queen == named[0]).unwrap() + 1);
                assert!(is_hopeless(&board), "{step}");
                board.pop();
                taken_back += 1;
            } else {
                let squares =
                    (0..size).flat_map(|rank| (0..size).map(move |file| Square { rank, file }));
                let line = squares.filter(|it| {
                    [it.file_name(), (it.rank + 1).to_string()].contains(&words[1].into())
                });
                let is_open = |&it: &Square| {
                    !board.contains(&it)
                        && queens::check::peace(&[&board[..], &[it]].concat()).is_ok()
                };
                assert_eq!(named, Vec::from_iter(line.filter(is_open)), "{step}");
                assert_eq!(step.contains("guess"), named.len() > 1);
                guesses += usize::from(named.len() > 1);
            }
            board.extend(next);
            assert!(queens::check::peace(&board).is_ok());
        }
        assert_eq!(guesses == 0, task.level == "easy");
        match closing.contains("no solution") {
            true => assert!(is_hopeless(&placed) && task.answer == "unsolvable"),
            false => assert_eq!(position(&board).to_string(), task.answer),
        }
        unsolvable += usize::from(task.answer == "unsolvable");
    }
    assert!(taken_back > 50 && unsolvable > 0, "{taken_back} {unsolvable}");
}

#[test]
fn each_halma_move_is_legal_and_gains_what_it_says() {
    let mut all = at_levels("halma", 3, 4);
    all.extend(tasks(&generated("halma", "size=5 pawns=3 jumps=long", 10)));
    for task in &all {
        let (size, jumps) =
            (field(task, "size").parse().unwrap(), field(task, "jumps").parse().unwrap());
        let mut pawns = pairs(&numbers(&field(task, "pawns")));
        let position = halma::Position::new(size, jumps, pawns.clone()).unwrap();
        let sum = |pawns: &[(i64, i64)]| pawns.iter().map(|(x, y)| x + y).sum::<i64>();
        let ((opening, steps, closing), mut play) = (parts(task), Vec::new());
        let ends = numbers(opening);
        assert_eq!(ends[0], sum(&pawns));
        for (step, written) in steps.iter().zip(task.answer.lines()) {
            let [number, ref squares @ .., gain, left] = numbers(step)[..] else {
                panic!("{step}")
            };
            let (mut path, before) = (pairs(squares), sum(&pawns));
            if step.contains("jumps") {
                assert!(path.iter().skip(1).step_by(2).all(|over| pawns.contains(over)), "{step}");
                path = path.into_iter().step_by(2).collect();
            }
            assert_eq!(path, pairs(&numbers(written)));
            *pawns.iter_mut().find(|pawn| **pawn == path[0]).unwrap() = path[path.len() - 1];
            play.push(Vec::from_iter(
                path.iter().map(|&(x, y)| halma::Square::new(x as u8, y as u8)),
            ));
            assert_eq!(
                [number, gain, left],
                [play.len() as i64, before - sum(&pawns), sum(&pawns)]
            );
        }
        assert!(halma::check::replay(&position, &play).unwrap().is_tidy);
        assert_eq!((numbers(closing), ends[1]), (vec![play.len() as i64], sum(&pawns)));
        if pawns.len() == 3 {
            assert_eq!(halma::plain::fewest_moves(&position, 1_000_000), Some(play.len()));
        }
    }
}

#[test]
fn each_boggle_path_spells_its_word() {
    let (lexicon, mut with_qu) = (Lexicon::english(), 0);
    for task in tasks(&generated("boggle", "dice=en", 40)) {
        let (board, (_, steps, closing)): (Board, _) =
            (field(&task, "board").parse().unwrap(), parts(&task));
        let found = |step: &&str| {
            let word = step.split('"').nth(1).unwrap();
            let tiles =
                step["The tiles ".len()..].split(" (").filter_map(|it| it.rsplit(' ').next());
            assert_eq!(String::from_iter(tiles.filter(|it| !it.contains('"'))), word);
            Found::new(
                word,
                pairs(&numbers(step)).iter().map(|&(i, j)| (i as usize, j as usize)).collect(),
            )
        };
        let words = Vec::from_iter(steps.iter().map(found));
        assert!(boggle::check::list(&board, &lexicon, &words).is_ok());
        let mut all = boggle::Solver::new(&lexicon).words(&board, &Budget::default()).unwrap();
        let left_out = puzzledb::boggle::Filter::of(&lexicon).apply(&mut all).words;
        let count = i64::from(boggle::check::totals(&board, &lexicon).words - left_out);
        assert_eq!((numbers(closing), words.len() as i64), (vec![count], count));
        assert!(task.prompt.contains(&format!("exactly {count} word")));
        with_qu += usize::from(task.trace.contains(" qu ("));
    }
    assert!(with_qu > 0);
}

/// An engine's step: a sentence, and the cells and digits that it writes and rules out.
type Step = (String, [Vec<(usize, u8)>; 2]);

fn assert_deduced(task: &Task, givens: &[u8], steps: Vec<Step>) {
    let (_, mut lines, last) = parts(task);
    lines.push(last);
    let reasons = Vec::from_iter(lines.iter().map(|line| line.split_once(": ").unwrap().1));
    assert_eq!(reasons, Vec::from_iter(steps.iter().map(|step| &step.0)));
    let (solution, mut grid) =
        (Vec::from_iter(numbers(&task.answer).into_iter().map(|it| it as u8)), givens.to_vec());
    for (sentence, [written, ruled_out]) in steps {
        assert!(ruled_out.iter().all(|&(cell, digit)| solution[cell] != digit), "{sentence}");
        for (cell, digit) in written {
            let name =
                format!("r{}c{}", cell / grid.len().isqrt() + 1, cell % grid.len().isqrt() + 1);
            assert!(
                sentence.to_lowercase().contains(&name) && sentence.contains(&digit.to_string())
            );
            assert_eq!(std::mem::replace(&mut grid[cell], digit), 0, "{sentence}");
        }
    }
    assert_eq!(grid, solution);
}

#[test]
fn each_sudoku_step_keeps_the_solution() {
    for task in at_levels("sudoku", 5, 5) {
        let grid: Grid = task.puzzle.parse().unwrap();
        let steps =
            rating::explain(&grid, &Budget::default()).unwrap().map(Result::unwrap).map(|step| {
                let own = |it: rating::Candidate| (it.cell, it.digit);
                (
                    step.to_string(),
                    [step.placements().map(own).collect(), step.eliminations().map(own).collect()],
                )
            });
        assert_deduced(&task, grid.cells(), steps.collect());
    }
}

#[test]
fn each_step_of_a_variant_or_of_a_small_sudoku_keeps_the_solution() {
    let variants =
        at_levels("variant", 4, 1).into_iter().map(|task| (task.puzzle.parse().unwrap(), task));
    let small = tasks(&generated("sudoku", "size=6", 10)).into_iter().map(|task| {
        let givens =
            variant::Grid::new(task.puzzle.parse::<Grid>().unwrap().cells().to_vec()).unwrap();
        (
            variant::Puzzle::with_givens(
                variant::Layout::boxed(givens.size()),
                &givens,
                Vec::new(),
            )
            .unwrap(),
            task,
        )
    });
    for (puzzle, task) in variants.chain(small) {
        let (budget, size) = (&Budget::default(), puzzle.size());
        let solution = variant::solve(&puzzle, 1, budget).unwrap().solution.unwrap();
        let steps =
            variant::human::explain(&puzzle, &solution, budget).unwrap().into_iter().map(|step| {
                let removed = step.removed.iter().flat_map(|&(cell, set)| {
                    (1..=16)
                        .filter(move |digit| set >> (digit - 1) & 1 == 1)
                        .map(move |digit| (size.index(cell), digit))
                });
                let written = step.written.map(|(cell, digit)| (size.index(cell), digit));
                (step.reason.clone(), [Vec::from_iter(written), removed.collect()])
            });
        assert_deduced(&task, puzzle.givens().digits(), steps.collect());
    }
}

#[test]
fn each_french_step_is_true_of_the_solution_and_together_they_fill_every_blank() {
    let (mut denials, sudokus) = (0, LEVELS.map(|level| ("sudoku", format!("level={level}"))));
    let variants = LEVELS[..3].iter().map(|level| ("variant", format!("size=6 level={level}")));
    for (kind, flags) in sudokus.into_iter().chain(variants) {
        for task in try_tasks(&generated(kind, &flags, 3), Language::French).unwrap() {
            let (solution, (_, mut steps, last)) = (numbers(&task.answer), parts(&task));
            let mut grid =
                Vec::from_iter(task.prompt.rsplit("\n\n").nth(1).unwrap().split_whitespace());
            steps.push(last);
            for fact in steps.iter().flat_map(|step| step.split_once(" : ").unwrap().1.split(", "))
            {
                let [row, column, ref digits @ ..] = numbers(fact)[..] else { panic!("{fact}") };
                let cell = (row as usize - 1) * solution.len().isqrt() + column as usize - 1;
                let is_denial = fact.contains(" ne vaut pas ");
                assert!(
                    grid[cell] == "." && digits.contains(&solution[cell]) != is_denial,
                    "{fact}"
                );
                grid[cell] = if is_denial { "." } else { "written" };
                denials += usize::from(is_denial);
            }
            assert!(grid.len() == solution.len() && !grid.contains(&"."));
        }
    }
    assert!(denials > 100, "{denials}");
}
