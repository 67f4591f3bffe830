//! The proof that no board is better, or that a list has every board of some score: branch and bound.
//!
//! The tiles are sorted into a few **buckets**. A **class** gives each cell a bucket, its **domain**,
//! and holds every board that takes a tile from each. The cells are decided in one order, the centre
//! first; a cell's place in it is its **level**, and a tile's place in its domain, from 1, is its **digit**.
//!
//! A **term** is a word with the cells and tiles that spell it. Its **key** has a digit for each
//! level, 0 where the word skips the cell. A board scores at most the points of the terms that it matches.
//!
//! | file | step |
//! |---|---|
//! | `classes` | Numbers the classes, and keeps one of those that are turns of each other |
//! | `terms` | Lists the terms of a class |
//! | `tree` | Sorts them into a tree, in which each node bounds what its terms can add to a board |
//! | `profile` | Spreads a node's bound over the cells that are left, and their tiles |
//! | `search` | Decides cell after cell while the bound reaches the goal |
//!
//! The classes and the tree's bound are those of Dan Vanderkam's "A Computational Proof of the
//! Highest-Scoring Boggle Board". That search merges subtrees at each decision, and this one never does.

mod classes;
mod profile;
mod search;
mod terms;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::{Mutex, OnceLock};

use super::{Board, BoardError, Solver, Stock};
use crate::{Budget, Stop};
use classes::{Class, Classes, MAX_CELLS};
use search::Search;
use terms::{Terms, Words};
use tree::Tree;

/// A class with more terms than this is cut in two.
const MOST_TERMS: usize = 8 << 20;

/// A budget must hold this many.
const LEAST_TERMS: usize = 100;

/// About what a term takes, with its share of the tree and the search.
const TERM_BYTES: usize = 100;

/// A piece has one class number, or else every so many. That is prime, so it takes all kinds of class.
const MOST_PIECES: usize = 65_521;

/// What a proof looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The best board, if any has more than this score.
    Beat(u32),
    /// Every board with this score or more, and at least one word.
    AtLeast(u32),
}

/// A search of every board of one size, in pieces that can run in any order and on any thread.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::Budget;
/// use puzzledb::engine::boggle::{Goal, Lexicon, Proof, Stock};
///
/// let (lexicon, _) = Lexicon::compile(["tea", "eat", "east", "dog"], &Default::default())?;
/// let proof = Proof::new(Stock::letters(&lexicon), (2, 2), Goal::AtLeast(3))?;
/// let mut boards = Vec::new();
/// for piece in 0..proof.pieces() {
///     boards.extend(proof.run(piece, &Budget::default())?.into_iter().map(|it| it.0.to_string()));
/// }
/// boards.sort();
/// assert_eq!(boards, ["ae/st", "ae/ts", "as/te"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Proof {
    stock: Stock,
    goal: Goal,
    classes: Classes,
    words: OnceLock<Words>,
    /// Memory that earlier pieces have finished with.
    spare: Mutex<Vec<Workspace>>,
}

#[derive(Default)]
struct Workspace {
    terms: Terms,
    tree: Tree,
    search: Search,
}

impl Proof {
    /// A piece stops once it has more boards than this.
    pub const MOST_BOARDS: usize = 10_000;

    /// Fails unless a proof can take boards of this size: at most 16 cells.
    pub fn check_size((rows, columns): (usize, usize)) -> Result<(), BoardError> {
        Board::check_size(rows, columns)?;
        match rows * columns {
            ..=MAX_CELLS => Ok(()),
            cells => Err(BoardError::Unprovable(cells, MAX_CELLS)),
        }
    }

    /// A search of the boards of `size` that `stock` makes.
    pub fn new(stock: Stock, size: (usize, usize), goal: Goal) -> Result<Self, BoardError> {
        Self::check_size(size).and(stock.check_size(size))?;
        let classes = Classes::new(&stock, size, goal);
        Ok(Self { stock, goal, classes, words: OnceLock::new(), spare: Mutex::default() })
    }

    /// Names the work and the way of cutting it. Under one name, a piece's number means the same work.
    pub fn plan(&self) -> String {
        let (pieces, bytes) = (self.pieces(), self.stock.lexicon.to_bytes());
        let checksum = bytes.last_chunk().map_or(0, |&sum| u64::from_le_bytes(sum));
        format!("{:?} {} lexicon {checksum:016x} in {pieces}", self.goal, self.classes.name)
    }

    /// How many pieces there are.
    pub fn pieces(&self) -> usize {
        self.classes.count().min(MOST_PIECES)
    }

    /// The boards of a piece that meet the goal, with their scores, the best first. Of the turns of a
    /// board, the pieces together have one: the first in alphabetical order.
    pub fn run(&self, piece: usize, budget: &Budget) -> Result<Vec<(Board, u32)>, Stop> {
        let numbers = (piece..self.classes.count()).step_by(self.pieces());
        self.search(numbers.filter_map(|number| self.classes.get(number)), budget)
    }

    /// The same for one class, given as the letters of each cell, row after row.
    #[doc(hidden)]
    pub fn run_class(&self, cells: &[&str], budget: &Budget) -> Result<Vec<(Board, u32)>, Stop> {
        let tile = |letter: char| self.stock.number(letter.encode_utf8(&mut [0; 4]));
        let domains = cells.iter().map(|letters| letters.chars().filter_map(tile).collect());
        self.search([self.classes.class(domains.collect())].into_iter(), budget)
    }

    /// Searches the class that has this place among all, from 0 to 1, to estimate a proof that is too long
    /// to run. Gives the number of places, which includes those of classes that are passed over as turns.
    #[doc(hidden)]
    pub fn sample(&self, place: f64, budget: &Budget) -> Result<usize, Stop> {
        let count = self.classes.count();
        self.search(self.classes.get((place * count as f64) as usize).into_iter(), budget)
            .map(|_| count)
    }

    fn search(
        &self,
        classes: impl Iterator<Item = Class>,
        budget: &Budget,
    ) -> Result<Vec<(Board, u32)>, Stop> {
        let spare = || self.spare.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let mut space = spare().pop().unwrap_or_default();
        let mut finds = Finds::new(self, budget);
        for class in classes {
            let mut parts = vec![class];
            while let Some(class) = parts.pop().filter(|_| !finds.is_full()) {
                if !self.search_whole(&class, &mut space, &mut finds)? {
                    match class.halves() {
                        Some(halves) => parts.extend(halves),
                        None => finds.try_board(&class, &class.domains.concat())?,
                    }
                }
            }
        }
        spare().push(space);
        finds.boards.sort_by_cached_key(|(board, score)| (!score, board.to_string()));
        Ok(finds.boards)
    }

    /// False if the class is too large to search at once.
    fn search_whole(
        &self,
        class: &Class,
        space: &mut Workspace,
        finds: &mut Finds,
    ) -> Result<bool, Stop> {
        let (Workspace { terms, tree, search }, budget) = (space, finds.budget);
        let words = self.words.get_or_init(|| Words::new(&self.stock));
        budget.fits(LEAST_TERMS * TERM_BYTES)?;
        let most = MOST_TERMS.min(budget.memory() / TERM_BYTES);
        let Some(layout) = class.layout() else { return Ok(false) };
        match terms.list(class, &layout, words, most, budget)? {
            None => return Ok(false),
            // A lexicon of a few words has many boards that spell them twice, to no gain.
            Some(points) if points < finds.need => return Ok(true),
            Some(_) => {}
        }
        let Some(bound) = tree.grow(terms, &layout, budget)? else { return Ok(false) };
        if bound >= finds.need {
            search.run(class, &layout, tree, bound, finds)?;
        }
        Ok(true)
    }
}

impl std::fmt::Debug for Proof {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Proof({})", self.plan())
    }
}

/// Scores the boards that no bound rules out, and keeps those that meet the goal.
struct Finds<'a> {
    proof: &'a Proof,
    budget: &'a Budget,
    solver: Solver<'a>,
    /// The least score of a board that is still wanted.
    need: u32,
    boards: Vec<(Board, u32)>,
    known: rustc_hash::FxHashSet<Board>,
}

impl<'a> Finds<'a> {
    fn new(proof: &'a Proof, budget: &'a Budget) -> Self {
        let need = match proof.goal {
            Goal::Beat(score) => score.saturating_add(1),
            Goal::AtLeast(score) => score.max(1),
        };
        let solver = Solver::new(&proof.stock.lexicon);
        Self { proof, budget, solver, need, boards: Vec::new(), known: Default::default() }
    }

    fn is_full(&self) -> bool {
        self.boards.len() > Proof::MOST_BOARDS
    }

    /// `tiles` has the tile of each level.
    fn try_board(&mut self, class: &Class, tiles: &[usize]) -> Result<(), Stop> {
        let Proof { stock, classes, goal, .. } = self.proof;
        let tiles = Vec::from_iter(class.level_of.iter().map(|&level| tiles[level]));
        let board = stock.board(classes.size, &tiles);
        let score = self.solver.score(&board, self.budget)?.score;
        if score < self.need || !stock.shows(&board) {
            return Ok(());
        }
        if let Goal::Beat(_) = goal {
            self.need = score + 1;
            self.boards.clear();
        }
        let board = board.first_turn();
        if self.known.insert(board.clone()) {
            self.boards.push((board, score));
        }
        if self.is_full() {
            self.need = u32::MAX;
        }
        Ok(())
    }
}
