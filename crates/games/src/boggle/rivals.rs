//! The method `rivals`: a proof of which boards score more than one board, or as much as a given score.
//!
//! Its result has the board's own totals. Its detail says what was proved, and ends with the boards
//! that were found.

use std::sync::atomic::{AtomicUsize, Ordering};

use puzzledb_engine::boggle::{Board, Goal, Lexicon, Proof, Solver, Stock, check};
use puzzledb_engine::{Budget, Stop};

use super::dice::Dice;
use super::puzzle::Answer;
use crate::game::Split;
use crate::model::{Error, Method, Outcome, Result, Status, bail, counted, fault, quote};

/// The value of a piece once there are more boards than a result holds.
const TOO_MANY: &str = "too many";

/// What a lexicon's boards are made of: the faces of `dice`, or else any letters.
pub(super) fn stock(lexicon: &Lexicon, dice: Option<&Dice>) -> Stock {
    match dice {
        None => Stock::letters(lexicon),
        Some(Dice::Named(dice)) => {
            Stock::dice(lexicon, dice.faces().map(|die| die.split_inclusive(|_| true)))
        }
        Some(Dice::Own(dice)) => {
            let letters = |face| str::trim_matches(face, ['[', ']', '.']);
            Stock::dice(lexicon, dice.iter().map(|die| die.iter().map(String::as_str).map(letters)))
        }
    }
}

/// What is asked about a board.
struct Question {
    size: (usize, usize),
    goal: Goal,
    has_dice: bool,
}

impl Question {
    fn new(board: &Board, score: u32, at_least: Option<u32>, has_dice: bool) -> Self {
        let goal = at_least.map_or(Goal::Beat(score), Goal::AtLeast);
        Self { size: (board.rows(), board.columns()), goal, has_dice }
    }

    /// Databases keep this text, and [`rivals_of`] reads it.
    fn answered(&self, boards: &[(Board, u32)]) -> String {
        let size = format!("{}x{} board", self.size.0, self.size.1);
        let dice = if self.has_dice { " of these dice" } else { "" };
        match (self.goal, written(boards)) {
            (Goal::Beat(_), list) if list.is_empty() => format!("no {size}{dice} has more points"),
            (Goal::Beat(_), list) => format!("the best {size}{dice}: {list}"),
            (Goal::AtLeast(score), list) => {
                let points = counted(score, "point");
                match list.is_empty() {
                    true => format!("no {size}{dice} has {points} or more"),
                    false => format!("every {size}{dice} with {points} or more: {list}"),
                }
            }
        }
    }
}

fn written(boards: &[(Board, u32)]) -> String {
    Vec::from_iter(boards.iter().map(|(board, score)| format!("{board} {score}"))).join(", ")
}

fn read(list: &str) -> Result<Vec<(Board, u32)>> {
    let board = |item: &str| {
        let (board, score) = item.split_once(' ')?;
        Some((Board::as_written(board).ok()?, score.parse().ok()?))
    };
    let fault = |item| fault!("found {}, expected a board and its score", quote(item));
    let items = list.split(", ").filter(|item| !item.is_empty());
    items.map(|item| board(item).ok_or_else(|| fault(item))).collect()
}

/// The boards that the detail of a result lists, with their scores, the best first.
pub fn rivals_of(detail: &str) -> Result<Vec<(Board, u32)>> {
    read(detail.split_once(": ").map_or("", |(_, list)| list))
}

/// Checks that each board of a result is one that was asked for. That none is missing is the proof's word.
pub(super) fn verify(
    (board, score): (&Board, u32),
    lexicon: &Lexicon,
    method: &Method,
    detail: &str,
) -> Result<()> {
    let dice = method.option("dice").as_str().map(Dice::parse).transpose()?;
    let at_least = method.option("at_least").as_u64().and_then(|it| it.try_into().ok());
    let question = Question::new(board, score, at_least, dice.is_some());
    let (stock, rivals) = (stock(lexicon, dice.as_ref()), rivals_of(detail)?);
    for (rival, claimed) in &rivals {
        let actual = check::totals(rival, lexicon).score;
        if actual != *claimed {
            bail!("found {} for {rival}, expected {actual}", counted(*claimed, "point"));
        }
        let is_asked = (rival.rows(), rival.columns()) == question.size && stock.shows(rival);
        if !is_asked || actual < at_least.unwrap_or(score + 1) {
            bail!("{rival} is not one of the boards that were asked for");
        }
    }
    match question.answered(&rivals) {
        due if due == detail => Ok(()),
        due => Err(fault!("found the detail {}, expected {}", quote(detail), quote(&due))),
    }
}

pub(super) struct LongProof {
    question: Question,
    proof: Proof,
    plan: String,
    /// The board's own totals.
    answer: Answer,
    /// How many boards the pieces of this run have listed.
    listed: AtomicUsize,
}

impl LongProof {
    /// The error says why there can be no proof.
    pub(super) fn new(
        board: &Board,
        (name, lexicon): (&str, &Lexicon),
        dice: Option<&Dice>,
        at_least: Option<u32>,
    ) -> Result<Self> {
        let (stock, size) = (stock(lexicon, dice), (board.rows(), board.columns()));
        Proof::check_size(size).and(stock.check_size(size)).map_err(Error::input)?;
        if at_least.is_none() && !stock.shows(board) {
            match dice {
                Some(_) => bail!("the dice cannot show this board"),
                None => {
                    bail!("the board has a tile that is not one letter, so a proof needs its dice")
                }
            }
        }
        let totals = Solver::new(lexicon).score(board, &Budget::default())?;
        let question = Question::new(board, totals.score, at_least, dice.is_some());
        let proof = Proof::new(stock, size, question.goal).map_err(Error::input)?;
        let answer = Answer { lexicon: Some(name.to_owned()), ..Answer::of(totals, lexicon) };
        Ok(Self { question, plan: proof.plan(), proof, answer, listed: AtomicUsize::new(0) })
    }

    /// Does every piece on this thread.
    pub(super) fn run_all(&self, budget: &Budget) -> Result<Outcome<Answer>> {
        match (0..self.pieces()).map(|piece| self.run(piece, budget)).collect::<Result<Vec<_>, _>>()
        {
            Ok(values) => self.join(&values),
            Err(stop) => Ok(Outcome::stopped(stop)),
        }
    }
}

impl Split<Answer> for LongProof {
    fn plan(&self) -> String {
        self.plan.clone()
    }

    fn pieces(&self) -> usize {
        self.proof.pieces()
    }

    fn run(&self, piece: usize, budget: &Budget) -> Result<String, Stop> {
        if self.listed.load(Ordering::Relaxed) > Proof::MOST_BOARDS {
            return Ok(TOO_MANY.to_owned());
        }
        let boards = self.proof.run(piece, budget)?;
        if let Goal::AtLeast(_) = self.question.goal {
            self.listed.fetch_add(boards.len(), Ordering::Relaxed);
        }
        Ok(written(&boards))
    }

    fn join(&self, values: &[String]) -> Result<Outcome<Answer>> {
        let mut boards = Vec::new();
        for value in values.iter().filter(|value| *value != TOO_MANY) {
            boards.extend(read(value).map_err(|fault| fault.within("a stored piece"))?);
        }
        boards.sort_by_cached_key(|(board, score)| (!score, board.to_string()));
        if let Goal::Beat(_) = self.question.goal {
            boards.truncate(1);
        }
        if boards.len() > Proof::MOST_BOARDS || values.iter().any(|value| value == TOO_MANY) {
            let most = counted(Proof::MOST_BOARDS, "board");
            let why = format!("more than {most} reach that score; ask for a higher one");
            let answer = Answer { lexicon: self.answer.lexicon.clone(), ..Answer::default() };
            return Ok(Outcome::new(Status::OutOfBudget, answer).because(why));
        }
        Ok(Outcome::new(Status::Solved, self.answer.clone())
            .because(self.question.answered(&boards)))
    }
}
