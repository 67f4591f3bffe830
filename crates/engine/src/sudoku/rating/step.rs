//! A step of a solve, as data.

use std::sync::Arc;

use super::deduction::{Chain, Deduction, Form, Pattern};
use super::geometry::{self, Bits, PEERS, house_named};
use super::literal::{Cause, Literal, Node};
use super::position::Position;
use super::scale::Rating;
use super::shape::{OpenChain, Shape};
use super::technique::Technique;
use crate::sudoku::{Grid, House};

/// A digit that a cell might hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// The cell, from 0, row by row.
    pub cell: usize,
    /// The digit, from 1.
    pub digit: u8,
}

impl Candidate {
    pub(super) fn of(candidate: geometry::Candidate) -> Self {
        Self { cell: candidate.cell(), digit: candidate.digit() as u8 + 1 }
    }
}

/// One deduction, with the position that it is made in. It is displayed as the reasoning that a
/// player would follow, in which `r2c7` is the cell in row 2 and column 7.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub(super) deduction: Deduction,
    pub(super) position: Arc<Position>,
}

/// A statement in a branch of a chain, and why it holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inference {
    /// What it is about.
    pub candidate: Candidate,
    /// Whether it says that the cell holds the digit, or that it does not.
    pub is_on: bool,
    /// The rule by which it follows.
    pub reason: Reason,
    /// The earlier inferences that it follows from, by their places in the branch.
    pub premises: Vec<usize>,
}

/// The rule behind an [`Inference`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// The branch starts by supposing it.
    Assumed,
    /// The cell holds exactly one digit.
    Cell,
    /// The house holds the digit exactly once.
    House(House),
    /// This step can be made in the position that the branch has come to.
    Step(Box<Step>),
}

/// A way to fill the cells of an aligned exclusion that takes every candidate of `blocker`.
pub(super) struct DeadEnd {
    /// The eliminated candidate, then one of each other cell.
    pub(super) way: Vec<geometry::Candidate>,
    pub(super) blocker: usize,
}

impl Step {
    pub(super) fn new(deduction: Deduction, position: Arc<Position>) -> Self {
        Self { deduction, position }
    }

    /// Its technique.
    pub fn technique(&self) -> Technique {
        self.deduction.technique
    }

    /// The name that players have for this case of its technique, if they have one.
    pub fn shape(&self) -> Option<Shape> {
        Shape::of(&self.deduction, &self.position)
    }

    /// What a player calls it: the title of its shape, or else of its technique.
    pub fn title(&self) -> &'static str {
        self.shape().map_or(self.technique().title(), Shape::title)
    }

    pub(super) fn open_chain(&self) -> Option<OpenChain> {
        OpenChain::of(&self.deduction, &self.position)
    }

    /// Its rating.
    pub fn rating(&self) -> Rating {
        self.deduction.rating
    }

    /// The digits that it places: at present one or none. A placement also removes the other
    /// candidates of its cell, and its digit from the cell's houses.
    pub fn placements(&self) -> impl Iterator<Item = Candidate> {
        self.deduction.placement.into_iter().map(Candidate::of)
    }

    /// The candidates that it removes, in order, apart from those that a placement does.
    pub fn eliminations(&self) -> impl Iterator<Item = Candidate> {
        self.deduction.eliminations.iter().map(Candidate::of)
    }

    /// The digits before the step.
    pub fn grid(&self) -> Grid {
        Grid::classic(self.position.sheet.digits)
    }

    /// Every candidate before the step, in order.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        self.position.candidates().map(Candidate::of)
    }

    /// The branches of its chain, if it has one. Each goes from an assumption to its last
    /// inference: for a cycle, that is the assumption again. A contradiction has two branches from
    /// the same assumption.
    pub fn branches(&self) -> Vec<Vec<Inference>> {
        let Pattern::Chain(chain) = &self.deduction.pattern else { return Vec::new() };
        let branch = |nodes: &Vec<Node>| {
            let closing = match chain.form {
                Form::Cycle(link) => Some(Node { cause: Cause::Strong(link), ..nodes[0] }),
                _ => None,
            };
            nodes.iter().chain(&closing).map(|&node| self.inference(chain, nodes, node)).collect()
        };
        chain.branches.iter().map(branch).collect()
    }

    fn inference(&self, chain: &Chain, branch: &[Node], node: Node) -> Inference {
        let candidate = node.literal.candidate();
        let rule = |constraint: geometry::Constraint| {
            constraint.in_house().map_or(Reason::Cell, |house| Reason::House(house_named(house)))
        };
        let (reason, premises) = match node.cause {
            Cause::Assumed => (Reason::Assumed, Vec::new()),
            Cause::Weak(constraint, from) => (rule(constraint), vec![Literal::on(from)]),
            Cause::Strong(constraint) => {
                let rivals = self.position.rivals(constraint).filter(|&rival| rival != candidate);
                (rule(constraint), rivals.map(Literal::off).collect())
            }
            Cause::Lemma(number) => {
                let lemma = &chain.lemmas[usize::from(number)];
                let step = Self::new(lemma.deduction.clone(), Arc::clone(&lemma.position));
                (
                    Reason::Step(Box::new(step)),
                    lemma.premises.iter().copied().map(Literal::off).collect(),
                )
            }
        };
        let is_premise = |&place: &usize| premises.contains(&branch[place].literal);
        Inference {
            candidate: Candidate::of(candidate),
            is_on: node.literal.is_on(),
            reason,
            premises: (0..branch.len()).filter(is_premise).collect(),
        }
    }

    /// For an aligned exclusion, each way to fill its cells that has an eliminated candidate and
    /// repeats no digit in a house.
    pub(super) fn dead_ends(&self) -> Vec<DeadEnd> {
        let Pattern::Aligned { cells, blockers } = self.deduction.pattern else {
            return Vec::new();
        };
        let mut ends = Vec::new();
        for victim in self.deduction.eliminations.iter() {
            let mut ways = vec![vec![victim]];
            for cell in (cells & !(1 << victim.cell())).ones() {
                let extended = |way: &Vec<geometry::Candidate>| {
                    let repeats = |next: &geometry::Candidate| {
                        way.iter()
                            .any(|it| it.digit() == next.digit() && PEERS[cell].has(it.cell()))
                    };
                    let options = self.position.rivals(geometry::Constraint::cell(cell));
                    Vec::from_iter(
                        options.filter(|it| !repeats(it)).map(|it| [way, &[it][..]].concat()),
                    )
                };
                ways = ways.iter().flat_map(extended).collect();
            }
            for way in ways {
                let taken = way.iter().fold(0, |taken, it| taken | 1 << it.digit());
                let blocker = blockers.ones().find(|&it| self.position.digits(it) & !taken == 0);
                ends.push(DeadEnd { way, blocker: blocker.expect("each such way is blocked") });
            }
        }
        ends
    }

    /// The candidates of a wing, loop, BUG or open chain of which at least one is true.
    pub(super) fn alternatives(&self) -> geometry::Candidates {
        match &self.deduction.pattern {
            Pattern::Loop { cells, digits, .. } => {
                self.position.select(cells.iter().fold(0, |all, cell| all | 1 << cell), !digits)
            }
            Pattern::Bug { extras, .. } => **extras,
            Pattern::Wing { pivot, pincers: [a, b], digit } => {
                self.position.select(1 << pivot | 1 << a | 1 << b, 1 << digit)
            }
            _ => self.open_chain().iter().flat_map(OpenChain::ends).collect(),
        }
    }
}
