//! The proof: breadth-first search from both ends for a game shorter than the record.
//!
//! Every move can be played backwards, so one end grows from the start and the other from all the
//! tidy positions. A position stands for its mirror image too. An end's last layer is its
//! **frontier**. If the record can be beaten, then until the ends meet, every shortest game passes
//! through one frontier and later through the other. So a position is dropped if it is too far for
//! that: from the other end's first layer by its tally, or from its frontier by its profile.
//! The second bound grows sharper as the ends near each other, since it guesses at fewer moves.

mod end;
mod key_set;
mod profile;
#[cfg(test)]
mod tests;

use self::end::{End, Sieve};
use self::key_set::KeySet;
use self::profile::{Profiles, Table};
use super::bound::Target;
use super::game::Move;
use super::record::Record;
use super::space::Space;
use super::word::Word;
use super::{Board, Position, Square};
use crate::{Budget, Pace, Stop, discard};

/// With more tidy positions than this, the search runs from the start alone.
const MOST_TIDY: usize = 20_000;

/// A table is made once it has no more profiles than this for each position of the frontiers.
const PROFILES_A_POSITION: usize = 8;

/// Proves the record or replaces it by a shortest game, unless that takes more than `effort`, about
/// the moves looked at on a small board. The lower bound rises as the search goes.
pub(super) fn prove(
    position: &Position,
    record: &mut Record,
    effort: u64,
    budget: &Budget,
) -> Result<(), Stop> {
    if record.is_proved() {
        Ok(())
    } else if let Some(word) = Word::<u64>::new(position) {
        Search::new(word, position, effort, budget).run(record)
    } else if let Some(word) = Word::<u128>::new(position) {
        Search::new(word, position, effort / 2, budget).run(record)
    } else {
        let effort = effort / (16 + position.pawns().len() as u64);
        Search::new(Board::empty(position), position, effort, budget).run(record)
    }
}

fn count<K>(layers: &[Vec<K>]) -> usize {
    layers.iter().map(Vec::len).sum()
}

struct Search<'a, S: Space> {
    position: &'a Position,
    space: S,
    profiles: Option<Profiles>,
    /// From the start, and from the tidy positions.
    ends: [End<S>; 2],
    /// The memory of a position in a layer, and in a set.
    layer_bytes: usize,
    set_bytes: usize,
    /// What is left of the effort.
    effort: u64,
    budget: &'a Budget,
    pace: Pace<'a>,
}

impl<'a, S: Space> Search<'a, S> {
    fn new(space: S, position: &'a Position, effort: u64, budget: &'a Budget) -> Self {
        let (start, tidy) = (S::key(position.pawns().iter().copied()), Target::tidy(position));
        let mirror: Vec<_> = position.pawns().iter().map(|pawn| pawn.mirror()).collect();
        let starts = [position, &position.with_pawns(&mirror)].map(Target::exactly);
        let goals = tidy_positions(&tidy).into_iter().map(|pawns| S::key(pawns.into_iter()));
        let goals = Vec::from_iter(goals.filter(|goal| *goal <= S::mirror(goal)));
        let profiles = Profiles::new(position).filter(|_| !goals.is_empty());
        let ends = [
            End { layers: vec![vec![S::canonical(start)]], targets: vec![tidy] },
            End { layers: vec![goals], targets: starts.into() },
        ];
        let [layer_bytes, set_bytes] = [size_of::<S::Key>(), KeySet::<S::Key>::BYTES]
            .map(|bytes| bytes + S::heap_bytes(position.pawns().len()));
        let pace = Pace::every(1 << 20, budget);
        Self { position, space, profiles, ends, layer_bytes, set_bytes, effort, budget, pace }
    }

    fn run(mut self, record: &mut Record) -> Result<(), Stop> {
        let ending = self.grow(record);
        let blocks = if std::mem::needs_drop::<S::Key>() { self.positions() } else { 0 };
        discard(self.ends.map(|end| end.layers), blocks);
        ending
    }

    fn positions(&self) -> usize {
        self.ends.iter().map(|end| count(&end.layers)).sum()
    }

    fn grow(&mut self, record: &mut Record) -> Result<(), Stop> {
        let [start, goals] = self.ends.each_ref().map(End::frontier);
        let is_one_ended = goals.is_empty();
        // In a crossing the start, given a half turn, is the one tidy position, mirror images aside.
        let is_crossing = goals == [turned::<S>(&start[0], self.position.size())];
        while self.effort > 0 {
            let [forward, backward] = &self.ends;
            // No game shorter than this has been missed, and the next layer finds any of this length.
            record.raise(forward.depth() + backward.depth() + 1);
            if forward.frontier().is_empty() || backward.frontier().is_empty() && !is_one_ended {
                record.raise(usize::MAX);
            }
            if record.is_proved() {
                break;
            }
            self.budget.check()?;
            let meeting = if is_crossing && forward.depth() > backward.depth() {
                self.reflect(record)?
            } else {
                let is_smaller = forward.frontier().len() <= backward.frontier().len();
                self.expand(is_one_ended || is_crossing || is_smaller, record)?
            };
            if let Some(meeting) = meeting {
                record.moves = self.game_through(meeting);
                record.lower_bound = record.moves.len();
                break;
            }
        }
        Ok(())
    }

    /// The table of moves to the other end's frontier, if the frontiers are large enough to repay it.
    fn table(&mut self, is_forward: bool, gap: usize) -> Result<Option<Table>, Stop> {
        let frontiers = self.ends.each_ref().map(End::frontier);
        let most = PROFILES_A_POSITION * (frontiers[0].len() + frontiers[1].len());
        let Some(profiles) = self.profiles.as_ref().filter(|it| it.count() <= most) else {
            return Ok(None);
        };
        self.budget.fits(self.positions() * self.layer_bytes + profiles.count())?;
        self.effort = self.effort.saturating_sub(4 * profiles.count() as u64);
        let positions = frontiers[usize::from(is_forward)].iter().map(S::pawns);
        Table::new(profiles.clone(), positions, gap, &self.pace).map(Some)
    }

    /// Adds a layer to one end, unless the effort runs out or a position of it meets the other end.
    fn expand(&mut self, is_forward: bool, record: &mut Record) -> Result<Option<S::Key>, Stop> {
        let played = self.ends[0].depth() + self.ends[1].depth();
        let gap = record.moves.len() - 1 - played;
        let mut table = self.table(is_forward, gap)?;
        let Self { ends: [forward, backward], budget, pace, .. } = self;
        let (end, other) = if is_forward { (forward, backward) } else { (backward, forward) };
        if let Some(table) = &mut table {
            record.raise(played + end.narrow(table, gap, pace)?);
        }

        // A move leads to an old position only in the last two layers. The last layer is not kept.
        let (is_kept, can_meet) = (gap > 1, record.lower_bound <= played + 1);
        let old = if is_kept { &end.layers[end.depth().saturating_sub(1)..] } else { &[] };
        let facing = if can_meet { &other.layers[other.depth()..] } else { &[] };
        let mut held = (count(&end.layers) + count(&other.layers)) * self.layer_bytes
            + (count(old) + count(facing)) * self.set_bytes
            + table.as_ref().map_or(0, Table::bytes);
        budget.fits(held)?;
        let (mut seen, facing) = (KeySet::of(old, pace)?, KeySet::of(facing, pace)?);
        let mut sieve = Sieve { targets: &end.targets, depth: other.depth(), table, gap };
        // The new layer's list may be doubling.
        let (bytes, work) =
            (2 * self.layer_bytes + self.set_bytes, 16 + self.position.pawns().len());

        end.layers.push(Vec::new());
        let [.., parents, layer] = &mut end.layers[..] else { unreachable!("one was added") };
        let mut moves = Vec::new();
        for key in &*parents {
            let looked_at = sieve.sift(&mut self.space, key, &mut moves);
            pace.spend((looked_at + 1) * work)?;
            self.effort = self.effort.saturating_sub(looked_at as u64);
            if self.effort == 0 {
                return Ok(None);
            }
            budget.fits(held + moves.len() * bytes)?;
            let mirror = S::mirror(key);
            for ((from, to), may_meet) in moves.drain(..).filter(|it| is_kept || it.1) {
                pace.spend(4 * work)?;
                let child =
                    S::play(key, (from, to)).min(S::play(&mirror, (from.mirror(), to.mirror())));
                if is_kept && !seen.insert(&child) {
                    continue;
                }
                // With no positions at the other end, the tally alone says that this one is tidy.
                if may_meet && (other.frontier().is_empty() || facing.contains(&child)) {
                    return Ok(Some(child));
                }
                if is_kept {
                    layer.push(child);
                    held += bytes;
                }
            }
        }
        layer.shrink_to_fit();
        Ok(None)
    }

    /// The same for the backward end of a crossing. There a shortest game that is turned and played
    /// backwards is one too, so each layer of that end is the forward one of its depth, turned.
    fn reflect(&mut self, record: &Record) -> Result<Option<S::Key>, Stop> {
        let held = self.positions() * self.layer_bytes;
        let [forward, backward] = &mut self.ends;
        let (depth, frontier) = (forward.depth(), forward.frontier());
        let facing = if record.lower_bound <= 2 * depth { &forward.layers[depth..] } else { &[] };
        self.budget
            .fits(held + frontier.len() * self.layer_bytes + count(facing) * self.set_bytes)?;
        let facing = KeySet::of(facing, &self.pace)?;
        backward.layers.push(Vec::with_capacity(frontier.len()));
        for key in frontier {
            self.pace.spend(64 + 16 * self.position.pawns().len())?;
            let key = turned::<S>(key, self.position.size());
            if facing.contains(&key) {
                return Ok(Some(key));
            }
            backward.layers[depth].push(key);
        }
        Ok(None)
    }

    /// The game through a position where the ends meet.
    fn game_through(&mut self, meeting: S::Key) -> Vec<Move> {
        let Self { position, space, ends, .. } = self;
        let [before, after] = ends.each_ref().map(|end| end.chain(space, &meeting));
        // The chain is known only up to mirroring, so it is played again from the true start.
        let mut at = S::key(position.pawns().iter().copied());
        let follow = |wanted: &S::Key| {
            let (images, mut found) = ([wanted, &S::mirror(wanted)], None);
            space.each_move(&at, |played| {
                found = found.or_else(|| images.contains(&&S::play(&at, played)).then_some(played));
            });
            let played = found.expect("the positions of the chain are a move apart");
            at = S::play(&at, played);
            played
        };
        before.iter().rev().skip(1).chain(&after[1..]).map(follow).collect()
    }
}

/// A position after a half turn of its board, which keeps moves.
fn turned<S: Space>(key: &S::Key, size: usize) -> S::Key {
    let last = size as u8 - 1;
    S::canonical(S::key(S::pawns(key).map(|pawn| Square::new(last - pawn.x, last - pawn.y))))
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
