//! Counting solutions one by one, with none of the solvers' code and no use of symmetry.

use std::ops::ControlFlow;

use puzzledb_engine::queens::Position;
use puzzledb_engine::{Budget, Pace, Stop};

use crate::game::{Quantity, Relation, Trial};
use crate::model::counted;

#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    Solutions,
    /// Of an empty board, up to rotation and reflection.
    Fundamental,
}

impl Quantity for Count {
    fn describe(&self, relation: Relation, value: i128) -> String {
        let noun = if *self == Self::Solutions { "solution" } else { "fundamental solution" };
        match value {
            0 => format!("the position has no {noun}"),
            _ => format!("the position has {relation} {}", counted(value, noun)),
        }
    }
}

/// What the search keeps for each rank of the board.
const BYTES_PER_RANK: usize = 3 * size_of::<usize>() + 6;

/// With more ranks to fill than this, it pays to look for the one with the fewest open squares.
const FEW_RANKS: usize = 11;

pub(super) fn prove(
    position: &Position,
    trial: &mut Trial<Count>,
    budget: &Budget,
) -> Result<(), Stop> {
    let size = position.size();
    budget.fits(size * BYTES_PER_RANK)?;
    let mut search = Search {
        file_on: vec![0; size],
        rising: vec![false; 2 * size],
        falling: vec![false; 2 * size],
        is_empty_board: position.queens().is_empty(),
        solutions: 0,
        fundamental: 0,
        trial,
        pace: Pace::new(budget),
    };
    if let Some((mut ranks, mut files)) = search.set_up(position)
        && search.fill(&mut ranks, &mut files)?.is_break()
    {
        return Ok(());
    }
    let Search { solutions, fundamental, .. } = search;
    trial.establish(Count::Solutions.exactly(solutions));
    trial.establish(Count::Fundamental.exactly(fundamental));
    Ok(())
}

struct Search<'a> {
    /// The file of the queen on each rank that has one.
    file_on: Vec<usize>,
    /// Which diagonals hold a queen.
    rising: Vec<bool>,
    falling: Vec<bool>,
    is_empty_board: bool,
    solutions: u64,
    fundamental: u64,
    trial: &'a mut Trial<Count>,
    pace: Pace<'a>,
}

impl Search<'_> {
    /// Places the position's queens, and gives the free ranks and files; `None` if two attack.
    fn set_up(&mut self, position: &Position) -> Option<(Vec<usize>, Vec<usize>)> {
        let size = position.size();
        let (mut has_rank, mut has_file) = (vec![false; size], vec![false; size]);
        for queen in position.queens() {
            let (rank, file) = (queen.rank as usize, queen.file as usize);
            if has_rank[rank] || has_file[file] || !self.is_open(rank, file) {
                return None;
            }
            (has_rank[rank], has_file[file]) = (true, true);
            self.mark(rank, file, true);
        }
        let free = |taken: &[bool]| (0..size).filter(|&line| !taken[line]).collect();
        Some((free(&has_rank), free(&has_file)))
    }

    fn is_open(&self, rank: usize, file: usize) -> bool {
        !(self.falling[rank + file] | self.rising[self.file_on.len() + rank - file])
    }

    fn mark(&mut self, rank: usize, file: usize, has_queen: bool) {
        self.falling[rank + file] = has_queen;
        self.rising[self.file_on.len() + rank - file] = has_queen;
        self.file_on[rank] = file;
    }

    /// Tries every way to give these ranks these files. It breaks off once the claims are decided.
    fn fill(&mut self, ranks: &mut [usize], files: &mut [usize]) -> Result<ControlFlow<()>, Stop> {
        if ranks.is_empty() {
            return Ok(self.count_solution());
        }
        self.pace.spend(files.len())?;
        if ranks.len() > FEW_RANKS {
            let Some(scarcest) = self.scarcest(ranks, files)? else {
                return Ok(ControlFlow::Continue(()));
            };
            ranks[..=scarcest].rotate_right(1);
        }
        let rank = ranks[0];
        for choice in 0..files.len() {
            let file = files[choice];
            if self.is_open(rank, file) {
                self.mark(rank, file, true);
                files.swap(0, choice);
                if self.fill(&mut ranks[1..], &mut files[1..])?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                files.swap(0, choice);
                self.mark(rank, file, false);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The place in `ranks` of the one with the fewest open squares; `None` if a file has none.
    fn scarcest(&self, ranks: &[usize], files: &[usize]) -> Result<Option<usize>, Stop> {
        let mut fewest = (usize::MAX, 0);
        for (place, (&rank, &file)) in ranks.iter().zip(files).enumerate() {
            self.pace.spend(2 * files.len())?;
            if !ranks.iter().any(|&rank| self.is_open(rank, file)) {
                return Ok(None);
            }
            let open = files.iter().filter(|&&file| self.is_open(rank, file)).count();
            fewest = fewest.min((open, place));
        }
        Ok(Some(fewest.1))
    }

    fn count_solution(&mut self) -> ControlFlow<()> {
        self.solutions += 1;
        self.trial.establish(Count::Solutions.at_least(self.solutions));
        if self.is_empty_board && is_least_of_its_images(&self.file_on) {
            self.fundamental += 1;
            self.trial.establish(Count::Fundamental.at_least(self.fundamental));
        }
        if self.trial.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Whether no rotation or reflection of a solution sorts before it, which holds for one in each class.
fn is_least_of_its_images(file_on: &[usize]) -> bool {
    let mut rank_on = vec![0; file_on.len()];
    for (rank, &file) in file_on.iter().enumerate() {
        rank_on[file] = rank;
    }
    let (own, mirror) = (|| file_on.iter().copied(), |line| file_on.len() - 1 - line);
    [file_on, &rank_on].into_iter().all(|lines| {
        let image = || lines.iter().copied();
        own().le(image())
            && own().le(image().rev())
            && own().le(image().map(mirror))
            && own().le(image().rev().map(mirror))
    })
}
