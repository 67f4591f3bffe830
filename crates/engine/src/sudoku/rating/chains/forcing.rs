//! Nishio, multiple chains and dynamic chains: branches that clash, or that cover every case and
//! agree.

use super::super::geometry::*;
use super::super::position::Position;
use super::branch::members;
use super::nested::Lemmas;
use super::reach::{Graph, Reach, Row, with_width};
use super::{
    Branch, Chain, Each, Form, Keeper, Kind, Links, Literal, Mode, Proof, Rank, Workspace, beats,
};
use crate::{Budget, Stop};

fn all_chains(
    position: &Position,
    mode: Mode,
    workspace: &mut Workspace,
    each: &mut Each,
    budget: &Budget,
) -> Result<(), Stop> {
    Search::new(position, mode, workspace, each, budget).everything()
}

/// A search of one position, which grows each branch when it is first needed.
pub struct Search<'a, K> {
    position: &'a Position,
    mode: Mode,
    keeper: &'a mut K,
    budget: &'a Budget,
    branches: &'a mut Vec<Branch>,
    /// The number of branches in use, and which is that of each assumption.
    grown: usize,
    numbers: [Option<u16>; Literal::COUNT],
    lemmas: Option<Lemmas<'a>>,
}

impl<'a, K: Keeper> Search<'a, K> {
    pub fn new(
        position: &'a Position,
        mode: Mode,
        workspace: &'a mut Workspace,
        keeper: &'a mut K,
        budget: &'a Budget,
    ) -> Self {
        let Workspace { branches, inner } = workspace;
        let lemmas = (mode.level() > 0).then(|| {
            Lemmas::new(position, mode.level(), inner.get_or_insert_default(), budget, all_chains)
        });
        let numbers = [None; Literal::COUNT];
        Self { position, mode, keeper, budget, branches, grown: 0, numbers, lemmas }
    }

    /// Offers every deduction of the mode.
    pub fn everything(&mut self) -> Result<(), Stop> {
        self.budget.check()?;
        let position = self.position;
        let fewest = if self.mode == Mode::Multiple { 3 } else { 2 };
        let is_open = |cell: usize| count(position.digits(cell)) >= fewest;
        // Contradictions come first, as they are the quickest way to a bar for the others.
        if self.mode != Mode::Multiple {
            for candidate in position.candidates().filter(|candidate| is_open(candidate.cell())) {
                self.contradiction(Literal::on(candidate))?;
                self.contradiction(Literal::off(candidate))?;
            }
        }
        if self.mode == Mode::Nishio {
            return Ok(());
        }
        for constraint in splits(position, fewest) {
            self.cases(constraint)?;
        }
        if self.mode != Mode::Multiple {
            for candidate in position.candidates() {
                if count(position.digits(candidate.cell())) >= 3 {
                    let both = [Literal::on(candidate), Literal::off(candidate)];
                    self.agreement(Form::Double, Kind::Double, &both, [candidate.0, 0])?;
                }
            }
        }
        Ok(())
    }

    /// Offers the contradictions on `digits`. Only what `truth` shows to be false can have one.
    /// Returns the digits that may have some.
    pub fn nishio(&mut self, digits: Nine, truth: &Candidates) -> Result<Nine, Stop> {
        let mut fruitful = 0;
        for digit in digits.ones() {
            for cell in self.position.sheet.places(digit).ones() {
                let on = Literal::on(Candidate::new(cell, digit));
                let assumption = if truth.0[digit].has(cell) { on.negated() } else { on };
                self.contradiction(assumption)?;
                if self.branches[0].clash().is_some() || self.keeper.bar().is_some() {
                    fruitful |= 1 << digit;
                }
                (self.grown, self.numbers[assumption.index()]) = (0, None);
            }
        }
        Ok(fruitful)
    }

    /// Offers the best multiple chains. The position must have no forcing chain.
    pub fn best_multiple(&mut self) -> Result<(), Stop> {
        let position = self.position;
        let best = with_width!(position.sheet.candidates, best_split(position));
        best.map_or(Ok(()), |constraint| self.cases(constraint))
    }

    /// The number of the branch from `assumption`.
    fn branch(&mut self, assumption: Literal) -> Result<usize, Stop> {
        if let Some(number) = self.numbers[assumption.index()] {
            return Ok(usize::from(number));
        }
        let held = (self.grown + 1) * Branch::BYTES;
        self.budget.fits(held)?;
        if self.grown == self.branches.len() {
            self.branches.push(Branch::default());
        }
        let (number, branch) = (self.grown, &mut self.branches[self.grown]);
        self.numbers[assumption.index()] = Some(number as u16);
        self.grown += 1;

        let mut options = self.position.options.clone();
        let links = if self.mode == Mode::Nishio { Links::X } else { Links::Both };
        // Without lemmas nodes come in order of depth, so the deep ones can be left unfound.
        let bar = self.keeper.bar().filter(|_| self.lemmas.is_none());
        let limit = bar.map_or(u32::MAX, |bar| bar.size);
        branch.assume(assumption);
        loop {
            branch.grow(&mut options, links, self.mode != Mode::Multiple, limit);
            let Some(lemmas) = self.lemmas.as_mut().filter(|_| branch.clash().is_none()) else {
                return Ok(number);
            };
            self.budget.check()?;
            if !lemmas.extend(branch, &options, held)? {
                return Ok(number);
            }
        }
    }

    fn contradiction(&mut self, assumption: Literal) -> Result<(), Stop> {
        let number = self.branch(assumption)?;
        if let Some(clash) = self.branches[number].clash() {
            let ends = [(number, Literal::on(clash)), (number, Literal::off(clash))];
            let (kind, turn) = (Kind::Contradiction, [assumption.0, 0, 0]);
            self.offer(Form::Contradiction, kind, turn, &ends, assumption.negated());
        }
        Ok(())
    }

    fn cases(&mut self, constraint: Constraint) -> Result<(), Stop> {
        let cases: Vec<Literal> = self.position.rivals(constraint).map(Literal::on).collect();
        let (kind, turn) = split_order(self.position, constraint);
        self.agreement(Form::Cases(constraint), kind, &cases, turn)
    }

    /// Offers each literal that follows from all of `cases`.
    fn agreement(
        &mut self,
        form: Form,
        kind: Kind,
        cases: &[Literal],
        turn: [u16; 2],
    ) -> Result<(), Stop> {
        let (mut ends, mut common) = ([(0, cases[0]); 9], [u64::MAX; _]);
        let ends = &mut ends[..cases.len()];
        for (end, &case) in ends.iter_mut().zip(cases) {
            end.0 = self.branch(case)?;
            let literals = self.branches[end.0].literals();
            common = std::array::from_fn(|word| common[word] & literals[word]);
        }
        for conclusion in members(&common).map(|index| Literal(index as u16)) {
            ends.iter_mut().for_each(|end| end.1 = conclusion);
            // Those that are on come first, each in the order that the first branch found them.
            let group = if conclusion.is_on() { 0 } else { Literal::COUNT };
            let place = group + self.branches[ends[0].0].place(conclusion);
            self.offer(form, kind, [turn[0], turn[1], place as u16], ends, conclusion);
        }
        Ok(())
    }

    /// Offers the chain that is made of these branches, each as far as its end. The size is worked
    /// out in stages, since most chains are too large at a glance.
    fn offer(
        &mut self,
        form: Form,
        kind: Kind,
        turn: [u16; 3],
        ends: &[(usize, Literal)],
        conclusion: Literal,
    ) {
        let position = self.position;
        let bar = self.keeper.bar_to_prove(position, conclusion);
        let limit = bar.map_or(u32::MAX, |bar| bar.size);
        let mut size: u32 =
            ends.iter().map(|&(number, end)| self.branches[number].depth(end)).sum();
        for &(number, end) in ends {
            if size > limit {
                return;
            }
            size += self.branches[number].size(position, end) - self.branches[number].depth(end);
        }
        if self.mode.level() >= 2 && size <= limit {
            let mut used = Vec::new();
            for &(number, end) in ends {
                self.branches[number].weigh_lemmas(position, end, &mut used);
            }
            used.sort_unstable();
            used.dedup();
            size += used.iter().map(|&(_, size)| size).sum::<u32>();
        }
        let rank = Rank::new(self.mode.base(), size, kind, turn);
        if beats(rank, bar) {
            let mut lemmas = Vec::new();
            let extract = |&(number, end): &(usize, Literal)| {
                self.branches[number].extract(position, end, &mut lemmas)
            };
            let chain = Chain { form, branches: ends.iter().map(extract).collect(), lemmas };
            self.keeper.keep(position, Proof::of(conclusion, self.mode.technique(), rank, chain));
        }
    }
}

/// The constraints to argue by cases on: those whose first option is in a cell with at least
/// `fewest` candidates.
fn splits(position: &Position, fewest: usize) -> impl Iterator<Item = Constraint> {
    (0..Constraint::COUNT as u16).map(Constraint).filter(move |&constraint| {
        let options = position.options.of(constraint);
        options.has_several()
            && count(position.digits(constraint.option(options.first()).cell())) >= fewest
    })
}

/// The kind of the chains that split `constraint`, and their turn among that kind.
fn split_order(position: &Position, constraint: Constraint) -> (Kind, [u16; 2]) {
    let first = constraint.option(position.options.of(constraint).first());
    let kind = if constraint.in_house().is_some() { Kind::House } else { Kind::Cell };
    (kind, [first.0, constraint.0])
}

/// The constraint whose options agree on something by the smallest chains of fixed links.
///
/// With no forcing chain in the position no branch has a clash, so each reaches all that the
/// matrix says, by a shortest path.
fn best_split<const W: usize>(position: &Position) -> Option<Constraint> {
    let graph = Graph::<W>::new(position, &position.sheet.candidates, Links::Both);
    let mut numbers = [0; 729];
    graph.candidates.iter().zip(0u16..).for_each(|(it, number)| numbers[it.index()] = number);
    let number = |candidate: Candidate| usize::from(numbers[candidate.index()]);
    // Two options that agree would be a forcing chain.
    let mut cases = Vec::with_capacity(4 * graph.width());
    let mut open = Vec::with_capacity(graph.width());
    for constraint in splits(position, 3).filter(|&split| count(position.options.of(split)) > 2) {
        let first = cases.len();
        cases.extend(position.rivals(constraint).map(number));
        open.push((constraint, first..cases.len(), [Row::EMPTY; 2]));
    }

    // With k strong links, a branch has 2k + 1 nodes if it ends on, and 2k + 2 if it ends off.
    let mut reaches = [Reach::on(&graph), Reach::off(&graph)];
    let mut best: Option<(Rank, Constraint)> = None;
    for level in 0.. {
        for (constraint, range, agreed) in &mut open {
            let cases = &cases[range.clone()];
            for ((reach, agreed), least) in reaches.iter().zip(agreed).zip([1, 2]) {
                let rows = reach.rows();
                let common = cases.iter().fold(rows[cases[0]], |all, &case| all.and(rows[case]));
                common.without(*agreed).for_each(|end| {
                    let size_from =
                        |&case: &usize| 2 * reach.distance(case, Row::only(end)) + least;
                    let (kind, [first, then]) = split_order(position, *constraint);
                    let size = cases.iter().map(size_from).sum();
                    let rank = Rank::new(Mode::Multiple.base(), size, kind, [first, then, 0]);
                    if best.is_none_or(|(best, _)| rank < best) {
                        best = Some((rank, *constraint));
                    }
                });
                *agreed = common;
            }
        }
        // At the next level one branch has 2 * level + 3 nodes, and two others at least 4.
        let is_settled = best.is_some_and(|(rank, _)| rank.size < 2 * level + 7);
        if is_settled || !(reaches[0].deepen() | reaches[1].deepen()) {
            break;
        }
    }
    best.map(|(_, constraint)| constraint)
}
