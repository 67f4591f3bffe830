//! What to draw for a step.

use super::deduction::{Escape, Form, Pattern, Subset};
use super::geometry::{self, Bits, Candidates, Cells, HOUSE, Houses, PEERS, house_named};
use super::step::{Candidate, Step};
use crate::sudoku::House;

/// What to draw over a step's grid and candidates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The cells to shade: those of the pattern, or the digits that hem in a hidden single.
    pub cells: Vec<usize>,
    /// The houses to shade: those in which the pattern is looked for.
    pub houses: Vec<House>,
    /// The houses to shade differently: those that an intersection or a fish clears.
    pub cleared: Vec<House>,
    /// The cells to join: the neighbours in a unique loop, or a wing's pivot and each pincer.
    pub ties: Vec<[usize; 2]>,
    /// The candidates to mark. One that is marked several times, as in different branches, is best
    /// shown by its last mark: the step's conclusions come at the end.
    pub marks: Vec<Mark>,
    /// The arrows between candidates, in the order that they are followed.
    pub links: Vec<Link>,
    /// An X-chain or an XY-chain from end to end, which is drawn with no arrows and no branches. Its links are
    /// strong and weak in turn, from a strong one, and both ends rule out the candidate that is `Removed` or `Off`.
    pub chain: Vec<Candidate>,
}

/// A candidate that has a part in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The candidate.
    pub candidate: Candidate,
    /// Its part.
    pub role: Role,
    /// Which of [`Step::branches`] it is in, if any.
    pub branch: Option<usize>,
}

/// The part that a candidate has in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It makes up the pattern.
    Pattern,
    /// The pattern shows that at least one of the candidates so marked is true.
    Alternative,
    /// A branch has it true.
    On,
    /// A branch has it false, or the pattern of a step that places a digit rules it out.
    Off,
    /// The step removes it.
    Removed,
    /// The step places it.
    Placed,
}

/// An arrow from a premise to what follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The premise.
    pub from: Candidate,
    /// What follows.
    pub to: Candidate,
    /// Whether it turns `to` on, which is usually drawn solid, or off, which is usually dashed.
    pub is_strong: bool,
    /// Which of [`Step::branches`] it is in.
    pub branch: usize,
}

impl Step {
    /// What to draw over the grid and its candidates.
    pub fn picture(&self) -> Picture {
        of(self)
    }
}

fn of(step: &Step) -> Picture {
    let (position, deduction) = (&step.position, &step.deduction);
    let (mut parts, open) = (Parts::default(), step.open_chain());
    match deduction.pattern {
        Pattern::Single(constraint) => match (constraint.in_house(), deduction.placement) {
            (Some(house), Some(placed)) => {
                let others = position.sheet.blanks & HOUSE[house] & !(1 << placed.cell());
                let hems_in = |&cell: &usize| {
                    usize::from(position.sheet.digits[cell]) == placed.digit() + 1
                        && PEERS[cell] & others != 0
                };
                parts.houses = 1 << house;
                parts.cells = (0..81).filter(hems_in).fold(0, |cells, cell| cells | 1 << cell);
            }
            _ => parts.cells = 1 << constraint.index(),
        },
        Pattern::Locked { digit, base, cover, single } => {
            parts.add(position.select(geometry::cells_in(base), 1 << digit));
            (parts.houses, parts.cleared) = (base | single.map_or(0, |house| 1 << house), cover);
        }
        Pattern::Naked(subset) | Pattern::Hidden(subset) => parts.add_subset(step, subset),
        Pattern::Wing { pivot, pincers: [a, b], .. } => {
            parts.add(position.select(1 << pivot | 1 << a | 1 << b, geometry::ALL_NINE));
            parts.ties = vec![[pivot, a], [pivot, b]];
        }
        Pattern::Loop { ref cells, digits, escape } => {
            let neighbours = cells.iter().zip(cells.iter().cycle().skip(1));
            parts.ties = neighbours.map(|(&cell, &next)| [cell, next]).collect();
            cells.iter().for_each(|cell| parts.add(position.select(1 << cell, digits)));
            parts.add_escape(step, escape);
        }
        Pattern::Bug { ref extras, escape } => {
            parts.cells = extras.cells();
            parts.add_escape(step, escape);
        }
        Pattern::Aligned { cells, .. } => {
            let blockers = step.dead_ends().iter().fold(0, |all, it| all | 1 << it.blocker);
            parts.add(position.select(blockers, geometry::ALL_NINE));
            parts.cells = cells;
        }
        Pattern::Chain(_) if let Some(open) = &open => {
            parts.add(open.pairs.as_flattened().iter().copied().collect());
            // More would shade most of the grid.
            if let [one, other] = open.houses[..] {
                parts.houses = 1 << one | 1 << other;
            }
        }
        Pattern::Chain(ref chain) => match chain.form {
            Form::Cases(split) => match split.in_house() {
                Some(house) => parts.houses = 1 << house,
                None => parts.cells = 1 << split.index(),
            },
            _ => parts.cells = 1 << chain.branches[0][0].literal.candidate().cell(),
        },
        Pattern::Trial => {}
    }

    let mut picture = Picture {
        cells: parts.cells.ones().collect(),
        houses: parts.houses.ones().map(house_named).collect(),
        cleared: parts.cleared.ones().map(house_named).collect(),
        ties: parts.ties,
        ..Picture::default()
    };
    let alternatives = step.alternatives();
    picture.mark(parts.pattern.without(&alternatives).iter().map(Candidate::of), Role::Pattern);
    picture.mark(alternatives.iter().map(Candidate::of), Role::Alternative);
    if let (
        Some(placed),
        Pattern::Locked { single: Some(house), .. } | Pattern::Hidden(Subset { house, .. }),
    ) = (deduction.placement, &deduction.pattern)
    {
        let others = position.select(HOUSE[*house] & !(1 << placed.cell()), 1 << placed.digit());
        picture.mark(others.iter().map(Candidate::of), Role::Off);
    }
    if let Some(open) = &open {
        picture.chain = open.pairs.as_flattened().iter().copied().map(Candidate::of).collect();
        picture.mark(deduction.placement.iter().map(|_| Candidate::of(open.victim)), Role::Off);
    }
    let branches = if open.is_some() { Vec::new() } else { step.branches() };
    for (branch, inferences) in branches.iter().enumerate() {
        for inference in inferences {
            let (to, is_on) = (inference.candidate, inference.is_on);
            let role = if is_on { Role::On } else { Role::Off };
            let mark = Mark { candidate: to, role, branch: Some(branch) };
            if !picture.marks.contains(&mark) {
                picture.marks.push(mark);
            }
            let premises = inference.premises.iter().map(|&place| inferences[place].candidate);
            picture.links.extend(premises.map(|from| Link { from, to, is_strong: is_on, branch }));
        }
    }
    picture.mark(step.eliminations(), Role::Removed);
    picture.mark(step.placements(), Role::Placed);
    picture
}

impl Picture {
    fn mark(&mut self, candidates: impl Iterator<Item = Candidate>, role: Role) {
        self.marks.extend(candidates.map(|candidate| Mark { candidate, role, branch: None }));
    }
}

/// A pattern's part of a picture, as sets.
#[derive(Default)]
struct Parts {
    cells: Cells,
    houses: Houses,
    cleared: Houses,
    ties: Vec<[usize; 2]>,
    pattern: Candidates,
}

impl Parts {
    fn add(&mut self, candidates: Candidates) {
        self.cells |= candidates.cells();
        self.pattern = self.pattern.or(&candidates);
    }

    fn add_subset(&mut self, step: &Step, subset: Subset) {
        self.houses |= 1 << subset.house;
        self.add(step.position.select(subset.cells, subset.digits));
    }

    fn add_escape(&mut self, step: &Step, escape: Escape) {
        // Only the cells of the loop or the BUG itself are shaded.
        let own = self.cells;
        match escape {
            Escape::OneCell | Escape::OneDigit => {}
            Escape::Naked(subset) | Escape::Hidden(subset) => self.add_subset(step, subset),
            Escape::Conjugate { house, digit } => {
                self.houses |= 1 << house;
                self.add(step.position.select(HOUSE[house], 1 << digit));
            }
        }
        self.cells = own;
    }
}
