//! The proof: breadth-first search from both ends for a game shorter than the record.
//!
//! Every move can be played backwards, so one end grows from the start and the other from all the
//! tidy positions. A position stands for its mirror image too, and is dropped if its depth and its
//! bound to the other end add up to the record.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::bound::Target;
use super::game::Move;
use super::record::Record;
use super::space::Space;
use super::word::Word;
use super::{Board, Position, Square};
use crate::{Budget, Pace, Stop, discard};

/// With more tidy positions than this, the search runs from the start alone.
const MOST_TIDY: usize = 20_000;

/// Proves the record or replaces it by a shortest game, unless that takes more than `effort`, about
/// the moves looked at on a small board. The lower bound rises as the search goes.
pub(super) fn prove(
    position: &Position,
    record: &mut Record,
    effort: u64,
    budget: &Budget,
) -> Result<(), Stop> {
    match Word::new(position) {
        _ if record.is_proved() => Ok(()),
        Some(word) => Search::new(word, position).run(record, effort, budget),
        None => {
            let effort = effort / (16 + position.pawns().len() as u64);
            Search::new(Board::empty(position), position).run(record, effort, budget)
        }
    }
}

/// One end of the search.
struct End<K> {
    depths: FxHashMap<K, u32>,
    frontier: Vec<K>,
    depth: u32,
    /// What this end makes for, in each orientation that differs.
    targets: Vec<Target>,
}

impl<K: Clone + Eq + std::hash::Hash> End<K> {
    fn new(keys: impl IntoIterator<Item = K>, targets: Vec<Target>) -> Self {
        let mut depths = FxHashMap::default();
        let frontier = keys.into_iter().filter(|key| depths.insert(key.clone(), 0).is_none());
        Self { frontier: frontier.collect(), depths, depth: 0, targets }
    }
}

struct Search<S: Space> {
    space: S,
    start: S::Key,
    /// From the start, and from the tidy positions.
    ends: [End<S::Key>; 2],
    /// The most memory that a position takes, counting the moment when a table doubles.
    bytes: usize,
}

impl<S: Space> Search<S> {
    fn new(space: S, position: &Position) -> Self {
        let (start, tidy) = (S::key(position.pawns()), Target::tidy(position));
        let mirror: Vec<_> = position.pawns().iter().map(|pawn| pawn.mirror()).collect();
        let starts = [position, &position.with_pawns(&mirror)].map(Target::exactly);
        let goals = tidy_positions(&tidy).into_iter().map(|pawns| S::canonical(S::key(&pawns)));
        let ends =
            [End::new([S::canonical(start.clone())], vec![tidy]), End::new(goals, starts.into())];
        let bytes = 4 * size_of::<(S::Key, u32)>()
            + 2 * (size_of::<S::Key>() + S::heap_bytes(position.pawns().len()));
        Self { space, start, ends, bytes }
    }

    fn run(mut self, record: &mut Record, effort: u64, budget: &Budget) -> Result<(), Stop> {
        let ending = self.grow(record, effort, budget);
        let keys = self.ends.map(|end| (end.depths, end.frontier));
        let blocks = keys.iter().map(|(depths, _)| depths.len()).sum();
        discard(keys, if std::mem::needs_drop::<S::Key>() { blocks } else { 0 });
        ending
    }

    fn grow(&mut self, record: &mut Record, mut effort: u64, budget: &Budget) -> Result<(), Stop> {
        let is_one_ended = self.ends[1].frontier.is_empty();
        let (mut children, pace) = (Vec::new(), Pace::every(1 << 22, budget));
        loop {
            // No game shorter than this has been missed, and this layer finds any of this length.
            let length = (self.ends[0].depth + self.ends[1].depth + 1) as usize;
            record.lower_bound = record.lower_bound.max(length);
            let [forward, backward] = &mut self.ends;
            let is_forward = is_one_ended || forward.frontier.len() <= backward.frontier.len();
            let (end, other) = if is_forward { (forward, backward) } else { (backward, forward) };
            if record.is_proved() || end.frontier.is_empty() {
                record.lower_bound = record.moves.len();
                return Ok(());
            }
            end.depth += 1;
            let (left, is_last) =
                (record.moves.len() - end.depth as usize, length + 1 == record.moves.len());
            for (index, key) in std::mem::take(&mut end.frontier).into_iter().enumerate() {
                if index % 64 == 0 {
                    budget.check()?;
                }
                let [first, last] = [&end.targets[0], &end.targets[end.targets.len() - 1]];
                let tallies = [first, last].map(|target| (target, target.tally(S::pawns(&key))));
                let effort_before = effort;
                self.space.each_move(&key, |(from, to)| {
                    effort = effort.saturating_sub(1);
                    let bounds = tallies[..end.targets.len()].iter().map(|&(target, tally)| {
                        target.moves(tally - target.of(from) + target.of(to))
                    });
                    if let Some(bound) = bounds.min().filter(|&bound| bound < left) {
                        children.push(((from, to), bound));
                    }
                });
                pace.spend(self.bytes * (effort_before - effort) as usize / 16)?;
                if effort == 0 {
                    return Ok(());
                }
                budget
                    .fits((end.depths.len() + other.depths.len() + children.len()) * self.bytes)?;
                for (played, bound) in children.drain(..) {
                    let may_meet = bound <= other.depth as usize;
                    if is_last && !may_meet {
                        continue;
                    }
                    pace.spend(self.bytes)?;
                    let child = S::canonical(S::play(&key, played));
                    if may_meet && (is_one_ended || other.depths.contains_key(&child)) {
                        record.moves = self.game_through(child);
                        record.lower_bound = record.moves.len();
                        return Ok(());
                    }
                    if !is_last && let Entry::Vacant(entry) = end.depths.entry(child) {
                        end.frontier.push(entry.key().clone());
                        entry.insert(end.depth);
                    }
                }
            }
        }
    }

    /// The game through a position where the ends meet.
    fn game_through(&mut self, meeting: S::Key) -> Vec<Move> {
        let Self { space, start, ends, .. } = self;
        let [before, after] = ends.each_ref().map(|end| {
            let mut chain = vec![meeting.clone()];
            for depth in (0..end.depth).rev() {
                let is_next = |key: &S::Key| end.depths.get(key) == Some(&depth);
                chain.push(S::canonical(neighbour(space, &chain[chain.len() - 1], is_next).1));
            }
            chain
        });
        // The chain is known only up to mirroring, so it is played again from the true start.
        let mut at = start.clone();
        let follow = |wanted: &S::Key| {
            let played;
            (played, at) = neighbour(space, &at, |key| key == wanted);
            played
        };
        before.iter().rev().skip(1).chain(&after[1..]).map(follow).collect()
    }
}

/// A move from `key` to a position whose canonical form is wanted, and that position.
fn neighbour<S: Space>(
    space: &mut S,
    key: &S::Key,
    is_wanted: impl Fn(&S::Key) -> bool,
) -> (Move, S::Key) {
    let mut found = None;
    space.each_move(key, |played| {
        if found.is_none() && is_wanted(&S::canonical(S::play(key, played))) {
            found = Some((played, S::play(key, played)));
        }
    });
    found.expect("each position of a search is a move from the layer before")
}

/// Every position of the target, or none if they are too many.
fn tidy_positions(target: &Target) -> Vec<Vec<Square>> {
    let mut choices = vec![Vec::new()];
    for (index, &square) in target.optional.iter().enumerate() {
        let later = target.optional.len() - index - 1;
        let unfinished = choices.iter().filter(|chosen| chosen.len() < target.spare);
        let longer: Vec<_> = unfinished.map(|chosen| [&chosen[..], &[square]].concat()).collect();
        choices.retain(|chosen| chosen.len() + later >= target.spare);
        choices.extend(longer);
        if choices.len() > MOST_TIDY {
            return Vec::new();
        }
    }
    choices.into_iter().map(|chosen| [&target.required[..], &chosen].concat()).collect()
}
