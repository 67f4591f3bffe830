//! Lemmas: what other techniques find in the position that a branch has come to.
//!
//! When a branch runs out of links, the rules of its level are tried in order. All that the first
//! fruitful rule eliminates is turned off, and the branch goes on.

use std::hash::{Hash, Hasher};
use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHasher};

use super::super::deduction::{Deduction, Pattern};
use super::super::geometry::*;
use super::super::patterns::{fish, intersections, subsets};
use super::super::position::{Options, PencilMarks, Position};
use super::{Branch, Each, Lemma, Mode, Node, Workspace, alternating};
use crate::{Budget, Stop};

#[derive(Clone, Copy)]
enum Rule {
    Intersections,
    HiddenPairs,
    NakedPairs,
    XWings,
    Alternating,
    Forcing(Mode),
}

fn rules(level: u8) -> impl Iterator<Item = Rule> {
    let chains: &[Rule] = match level {
        ..=1 => &[],
        2 => &[Rule::Alternating],
        3 => &[Rule::Alternating, Rule::Forcing(Mode::Multiple)],
        4 => &[Rule::Forcing(Mode::Dynamic(0))],
        _ => &[Rule::Forcing(Mode::Dynamic(0)), Rule::Forcing(Mode::Dynamic(2))],
    };
    let patterns = [Rule::Intersections, Rule::HiddenPairs, Rule::NakedPairs, Rule::XWings];
    patterns.into_iter().chain(chains.iter().copied())
}

/// Candidates to turn off, in order, each with its reason.
type Round = Vec<(Candidate, Arc<Lemma>)>;

/// Finds every forcing chain of a mode. It is the search that asks for lemmas, one level further in.
type Forcing = fn(&Position, Mode, &mut Workspace, &mut Each, &Budget) -> Result<(), Stop>;

/// The lemmas for the branches of one position.
pub struct Lemmas<'a> {
    origin: &'a Position,
    level: u8,
    workspace: &'a mut Workspace,
    budget: &'a Budget,
    forcing: Forcing,
    /// Many branches come to the same candidates.
    known: FxHashMap<Candidates, Round>,
    /// About the memory that those rounds take.
    bytes: usize,
}

impl<'a> Lemmas<'a> {
    pub fn new(
        origin: &'a Position,
        level: u8,
        workspace: &'a mut Workspace,
        budget: &'a Budget,
        forcing: Forcing,
    ) -> Self {
        Self { origin, level, workspace, budget, forcing, known: FxHashMap::default(), bytes: 0 }
    }

    /// Adds a round of lemmas to `branch`, which has left `options`. Returns whether there were any.
    /// The branches of the search take `held` bytes of the budget.
    pub fn extend(
        &mut self,
        branch: &mut Branch,
        options: &Options,
        held: usize,
    ) -> Result<bool, Stop> {
        let off = branch.nodes().map(|node| node.literal).filter(|literal| !literal.is_on());
        let gone: Candidates = off.map(|literal| literal.candidate()).collect();
        if !self.known.contains_key(&gone) {
            let round = self.round(&gone, options, held)?;
            self.bytes += weight(&round);
            self.budget.fits(held + self.bytes)?;
            self.known.insert(gone, round);
        }
        let round = &self.known[&gone];
        round.iter().for_each(|(candidate, lemma)| branch.conclude(*candidate, lemma));
        Ok(!round.is_empty())
    }

    fn round(&mut self, gone: &Candidates, options: &Options, held: usize) -> Result<Round, Stop> {
        let candidates = self.origin.sheet.candidates.without(gone);
        let sheet = PencilMarks { candidates, ..self.origin.sheet };
        let position = Arc::new(Position { sheet, options: options.clone() });
        let digits = gone.digits();
        let houses = houses_with(gone.cells());
        for rule in rules(self.level) {
            let (mut found, mut each) = (Vec::new(), Each::default());
            let visit = &mut |deduction| {
                found.push((deduction, 0));
                Continue(())
            };
            match rule {
                Rule::Intersections => _ = intersections::scan(&position.sheet, digits, visit),
                Rule::HiddenPairs => _ = subsets::hidden(&position, 2, houses, visit),
                Rule::NakedPairs => _ = subsets::naked(&position, 2, houses, visit),
                Rule::XWings => _ = fish::scan(&position, 2, digits, visit),
                Rule::Alternating => {
                    alternating::search(&position, digits, None, self.workspace.spare(), &mut each);
                }
                Rule::Forcing(mode) => {
                    let budget = self.budget.less(held + self.bytes)?;
                    (self.forcing)(&position, mode, self.workspace, &mut each, &budget)?;
                }
            }
            found.extend(each.in_order().map(|proof| (proof.deduction, proof.rank.size)));

            let (mut round, mut left) = (Round::new(), candidates);
            for (deduction, size) in found {
                let victims = deduction.victims(&position).and(&left);
                let premises: Vec<_> = deduction.pattern.relies_on().and(gone).iter().collect();
                if !victims.is_empty() && !premises.is_empty() {
                    let (identity, position) = (identity(&deduction), Arc::clone(&position));
                    let lemma = Arc::new(Lemma { deduction, position, premises, size, identity });
                    round.extend(victims.iter().map(|victim| (victim, Arc::clone(&lemma))));
                    left = left.without(&victims);
                }
            }
            if !round.is_empty() {
                return Ok(round);
            }
        }
        Ok(Round::new())
    }
}

/// About the memory that keeping a round takes: its key, its position, and each lemma with its chain.
fn weight(round: &Round) -> usize {
    let lemmas = round.chunk_by(|a, b| Arc::ptr_eq(&a.1, &b.1)).map(|victims| {
        let nodes = victims[0].1.size as usize * size_of::<Node>();
        size_of::<Lemma>() + size_of_val(victims) + 2 * nodes
    });
    let position = if round.is_empty() { 0 } else { size_of::<Position>() };
    size_of::<(Candidates, Round)>() + position + lemmas.sum::<usize>()
}

/// A hash that is the same for chains with the same literals.
fn identity(deduction: &Deduction) -> u64 {
    let Pattern::Chain(chain) = &deduction.pattern else { return 0 };
    let mut hasher = FxHasher::default();
    chain.branches.iter().flatten().for_each(|node| node.literal.hash(&mut hasher));
    hasher.finish()
}
