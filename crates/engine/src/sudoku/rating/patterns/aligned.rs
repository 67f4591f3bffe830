//! Aligned pair and triple exclusion.
//!
//! Take two or three cells, and list the ways to fill them. A way fails if it repeats a digit among
//! peers, or takes every candidate of a *blocker*: a cell that sees them all, and has no more
//! candidates than there are cells. A candidate that is in no way that is left can go.
//!
//! There are too many sets of cells to try, so the search starts from the candidate that is to go,
//! and asks which cells its blockers could leave without a digit. It takes two blockers: what one
//! can do alone is a subset or a wing, and those have been tried.

use super::super::deduction::{Deduction, Pattern};
use super::super::geometry::*;
use super::super::position::Position;
use super::super::technique::Technique;

/// The first set of `size` cells that eliminates something. `truth` is the solution.
pub fn find(position: &Position, size: usize, truth: &Candidates) -> Option<Deduction> {
    let [_, two, three, four] = position.sheet.candidates.crowding();
    let mut sets = Vec::new();
    for digit in 0..9 {
        // The blockers that matter are those with fewer than `size` candidates besides the digit.
        let places = position.sheet.places(digit);
        let tight = if size == 2 { places & !three } else { two & !three | places & !four };
        for cell in (places & !truth.0[digit] & seeing_several(tight)).ones() {
            let trial = Trial {
                position,
                cell,
                digit,
                blockers: tight & PEERS[cell],
                bivalue: two & !three,
            };
            if size == 2 {
                sets.extend(trial.threats().emptied.ones().map(|other| 1 << cell | 1 << other));
            } else {
                trial.triples(truth.0[digit] & PEERS[cell], &mut sets);
            }
        }
    }
    first_of(position, sets)
}

/// The deduction of the first of `sets`, in scan order, that has one.
pub fn first_of(position: &Position, mut sets: Vec<Cells>) -> Option<Deduction> {
    let [_, two, three, four] = position.sheet.candidates.crowding();
    sets.retain(|&cells| turn(cells, two & !four).is_some());
    sets.sort_by_cached_key(|&cells| turn(cells, two & !four));
    sets.into_iter().find_map(|cells| {
        let (technique, small) = match cells.count_ones() {
            2 => (Technique::AlignedPair, two & !three),
            _ => (Technique::AlignedTriple, two & !four),
        };
        let blockers = Some(small & common_peers(cells)).filter(|it| it.has_several())?;
        let used = ways(position, cells, blockers, &mut Vec::new());
        let eliminations = position.select(cells, ALL_NINE).without(&used);
        let pattern = Pattern::Aligned { cells, blockers };
        (!eliminations.is_empty()).then(|| Deduction::eliminate(technique, eliminations, pattern))
    })
}

/// When the scan comes to `cells`, if it does. It takes pairs by their later cell, and adds to each
/// the `small` cells that see one of the two.
fn turn(cells: Cells, small: Cells) -> Option<[usize; 3]> {
    let ends = |pair: Cells| (pair.first(), pair.ilog2() as usize);
    if cells.count_ones() == 2 {
        return Some([ends(cells).1, ends(cells).0, 0]);
    }
    let as_third = |third: usize| {
        let (a, b) = ends(cells ^ 1 << third);
        let mut thirds = peers_by_house(a, small).chain(peers_by_house(b, small));
        Some([b, a, thirds.position(|cell| cell == third)?])
    };
    cells.ones().filter_map(as_third).min()
}

/// The candidates that are in some way to fill `cells` that goes with those `chosen` already.
fn ways(
    position: &Position,
    cells: Cells,
    blockers: Cells,
    chosen: &mut Vec<Candidate>,
) -> Candidates {
    if cells == 0 {
        let taken = chosen.iter().fold(0, |taken, candidate| taken | 1 << candidate.digit());
        let is_blocked = blockers.ones().any(|blocker| position.digits(blocker) & !taken == 0);
        return chosen.iter().copied().filter(|_| !is_blocked).collect();
    }
    let (cell, mut used) = (cells.first(), Candidates::default());
    for candidate in position.rivals(Constraint::cell(cell)) {
        let repeats =
            |it: &Candidate| it.digit() == candidate.digit() && PEERS[cell].has(it.cell());
        if !chosen.iter().any(repeats) {
            chosen.push(candidate);
            used = used.or(&ways(position, cells & (cells - 1), blockers, chosen));
            chosen.pop();
        }
    }
    used
}

/// The cells that see at least two of `cells`.
fn seeing_several(cells: Cells) -> Cells {
    let add =
        |(one, two): (Cells, Cells), cell: usize| (one | PEERS[cell], two | one & PEERS[cell]);
    cells.ones().fold((0, 0), add).1
}

/// A digit tried in a cell.
struct Trial<'a> {
    position: &'a Position,
    cell: usize,
    digit: usize,
    blockers: Cells,
    bivalue: Cells,
}

/// What the blockers of a trial can do to the blanks that see two of them.
struct Threats {
    /// The blockers that have one digit left leave these no candidate, and these at most one.
    emptied: Cells,
    forced: Cells,
    /// Some blocker has each candidate of these, and all but at most one of these.
    covered: Cells,
    nearly_covered: Cells,
}

impl Trial<'_> {
    /// The candidates that `cell` has left.
    fn left_in(&self, cell: usize) -> Nine {
        self.position.digits(cell) & !(Nine::from(PEERS[self.cell].has(cell)) << self.digit)
    }

    #[inline(always)]
    fn threats(&self) -> Threats {
        let places = self.position.sheet.places(self.digit);
        let mut free = self.position.sheet.candidates;
        let (mut one, mut two) = (0, 0);
        let mut cover = |blockers: Cells, free: &mut Candidates| {
            for blocker in blockers.ones() {
                (one, two) = (one | PEERS[blocker], two | one & PEERS[blocker]);
                let left = self.position.digits(blocker) & !(1 << self.digit);
                free.0[left.first()] &= !PEERS[blocker];
                free.0[left.ilog2() as usize] &= !PEERS[blocker];
            }
        };
        let lone = self.blockers & self.bivalue & places;
        free.0[self.digit] &= !PEERS[self.cell];
        cover(lone, &mut free);
        let [some, several, ..] = free.crowding();
        cover(self.blockers & !lone, &mut free);
        let [some_free, several_free, ..] = free.crowding();
        let cells = self.position.sheet.blanks & two & !(1 << self.cell);
        Threats {
            emptied: cells & !some,
            forced: cells & !several,
            covered: cells & !some_free,
            nearly_covered: cells & !several_free,
        }
    }

    /// Adds the triples that may rule the digit out. The solution's own digits must fail too, so
    /// one of the cells or blockers is a `witness`: a peer that really holds the digit.
    fn triples(&self, witnesses: Cells, sets: &mut Vec<Cells>) {
        let Threats { forced, covered, nearly_covered, .. } = self.threats();
        let mut left = nearly_covered;
        // A candidate that no blocker has fails only if a peer is forced to the same digit.
        for first in forced.ones().chain((covered & !forced).ones()) {
            left ^= 1 << first;
            let near = self.blockers & PEERS[first];
            let mut seconds = left & seeing_several(near);
            if !covered.has(first) {
                seconds &= PEERS[first];
            } else if forced.has(first) {
                seconds &= covered | PEERS[first];
            } else {
                seconds &= covered;
            }
            if !witnesses.has(first) {
                seconds &= (near & witnesses).ones().fold(witnesses, |all, it| all | PEERS[it]);
            }
            for second in seconds.ones() {
                if !self.can_fill(first, second, near & PEERS[second]) {
                    sets.push(1 << self.cell | 1 << first | 1 << second);
                }
            }
        }
    }

    fn can_fill(&self, first: usize, second: usize, blockers: Cells) -> bool {
        // The digits that empty a blocker alone, and those that do so with each other digit.
        let (mut alone, mut with): (Nine, [Nine; 9]) = (0, [0; 9]);
        for blocker in blockers.ones() {
            let left = self.position.digits(blocker) & !(1 << self.digit);
            alone |= if left.has_several() { 0 } else { left };
            with[left.first()] |= left ^ 1 << left.first();
            with[left.ilog2() as usize] |= left ^ 1 << left.ilog2();
        }
        let (are_peers, seconds) = (Nine::from(PEERS[first].has(second)), self.left_in(second));
        let goes = |digit: usize| seconds & !alone & !with[digit] & !(are_peers << digit) != 0;
        (self.left_in(first) & !alone).ones().any(goes)
    }
}
