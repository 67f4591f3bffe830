//! How promising a position is, for the beam: the lower its rank, the sooner it should be tidy.
//!
//! Dissatisfaction alone sends the leading pawns home and strands the rest, who then walk. So the
//! rank also counts the **gap** from each pawn to the nearest one ahead of it, or to the corner,
//! which is small when the pawns form a ladder to jump along.

use super::bound::{Tally, Target};
use super::{Jumps, Position, Square};

/// What each feature adds to a rank. They are fitted by simultaneous perturbation, to shorten the
/// games of a narrow beam from random positions of 10 and 20 pawns.
#[derive(Clone, Copy)]
struct Weights {
    /// For a pawn's distance, and for its distance past the rim: up to 8, and squared over 64.
    distance: i32,
    approach: i32,
    lag: i32,
    /// For a pawn's distance from the long diagonal, over 4.
    drift: i32,
    /// For each square of a gap. A gap under `close` counts as `close`.
    gap: i32,
    close: i16,
    /// For each pawn that is not yet home.
    misplaced: i32,
    /// For the steps that the parity classes need, and for their square over 8.
    steps: i32,
    imbalance: i32,
}

const SHORT: Weights = Weights {
    distance: 64,
    approach: 36,
    lag: 0,
    drift: 73,
    gap: 579,
    close: 2,
    misplaced: 266,
    steps: 47,
    imbalance: 12,
};

const LONG: Weights = Weights {
    distance: 64,
    approach: -28,
    lag: 135,
    drift: 126,
    gap: 357,
    close: 3,
    misplaced: 351,
    steps: 66,
    imbalance: 293,
};

const LANES: usize = 8;

/// A number for each of eight pawns, which compilers keep in one vector register.
type Lanes = [i16; LANES];

/// Longer than any gap, and all ones, so that a mask can turn a gap into it.
const FAR: i16 = 255;

/// Eight pawns of the position under study. A lane with no pawn has the key 0 and no gap.
#[derive(Clone, Copy, Default)]
struct Group {
    x: Lanes,
    y: Lanes,
    key: Lanes,
    /// The gap, and what it would be without the pawn that it is measured to.
    gap: Lanes,
    second_gap: Lanes,
    /// The gap once the lifted pawn is gone.
    gap_left: Lanes,
    /// [`FAR`] in a lane that has no pawn, or the lifted one; else 0.
    absent: Lanes,
}

/// A pawn as the lanes hold it. It is ahead of those with a greater key.
#[derive(Clone, Copy)]
struct Pawn {
    x: i16,
    y: i16,
    key: i16,
}

impl Pawn {
    #[inline]
    fn on(square: Square) -> Self {
        let (x, y) = (i16::from(square.x), i16::from(square.y));
        Self { x, y, key: 64 * (x + y) + x + 1 }
    }
}

impl Group {
    /// How far each lane is from `pawn`.
    #[inline]
    fn apart(&self, pawn: Pawn, close: i16) -> Lanes {
        lanes(|at| ((self.x[at] - pawn.x).abs() + (self.y[at] - pawn.y).abs()).max(close))
    }

    /// 0 in the lanes that are behind `pawn`, and [`FAR`] in the others.
    #[inline]
    fn unless_behind(&self, pawn: Pawn) -> Lanes {
        lanes(|at| if pawn.key < self.key[at] { 0 } else { FAR })
    }
}

#[inline]
fn lanes(value: impl Fn(usize) -> i16) -> Lanes {
    std::array::from_fn(value)
}

/// Ranks the children of a position, each in time linear in the pawns.
pub(super) struct Ranker {
    weights: Weights,
    target: Target,
    /// What a pawn adds by its square alone.
    costs: Vec<i32>,
    groups: Vec<Group>,
    /// The sums over all the pawns, and over all but the lifted one.
    whole: (i32, Tally),
    rest: (i32, Tally),
}

impl Ranker {
    pub(super) fn new(position: &Position) -> Self {
        let weights = if position.jumps() == Jumps::Short { SHORT } else { LONG };
        let (mut costs, rim) = (vec![0; Square::COUNT], position.rim() as i32);
        for square in Square::all(position.size()) {
            let distance = square.distance() as i32;
            let past = (distance - rim).max(0);
            costs[square.index()] = weights.distance * distance
                + weights.approach * past.min(8)
                + weights.lag * past * past / 64
                + weights.drift * i32::from(square.x.abs_diff(square.y)) / 4;
        }
        let groups = vec![Group::default(); position.pawns().len().div_ceil(LANES)];
        let (whole, rest) = Default::default();
        Self { weights, target: Target::tidy(position), costs, groups, whole, rest }
    }

    /// Takes up a position.
    pub(super) fn load(&mut self, pawns: &[Square]) {
        let close = self.weights.close;
        for (group, own) in self.groups.iter_mut().zip(pawns.chunks(LANES)) {
            for (at, pawn) in own.iter().map(|&square| Pawn::on(square)).enumerate() {
                (group.x[at], group.y[at], group.key[at]) = (pawn.x, pawn.y, pawn.key);
                group.gap[at] = (pawn.x + pawn.y).max(close);
            }
            let (mut first, mut second) = (group.gap, group.gap);
            for pawn in pawns.iter().map(|&square| Pawn::on(square)) {
                let (apart, mask) = (group.apart(pawn, close), group.unless_behind(pawn));
                second = lanes(|at| second[at].min(first[at].max(apart[at] | mask[at])));
                first = lanes(|at| first[at].min(apart[at] | mask[at]));
            }
            (group.gap, group.second_gap) = (first, second);
        }
        let cost = pawns.iter().map(|pawn| self.costs[pawn.index()]).sum();
        self.whole = (cost, self.target.tally(pawns.iter().copied()));
    }

    /// Lifts the pawn on `from`, and puts back any other.
    pub(super) fn lift(&mut self, from: Square) {
        let pawn = Pawn::on(from);
        for group in &mut self.groups {
            let (apart, mask) = (group.apart(pawn, self.weights.close), group.unless_behind(pawn));
            let Group { key, gap, second_gap, .. } = *group;
            let absent = lanes(|at| if (key[at] == 0) | (key[at] == pawn.key) { FAR } else { 0 });
            let left =
                lanes(|at| if apart[at] | mask[at] == gap[at] { second_gap[at] } else { gap[at] });
            (group.absent, group.gap_left) = (absent, lanes(|at| left[at] & !absent[at]));
        }
        self.rest = (self.whole.0 - self.costs[from.index()], self.whole.1 - self.target.of(from));
    }

    /// The rank of the position with the lifted pawn on `to`; `None` if it is tidy.
    #[inline]
    pub(super) fn rank(&self, to: Square) -> Option<i32> {
        let (weights, pawn) = (&self.weights, Pawn::on(to));
        let (mut gaps, mut own) = ([0; LANES], [(pawn.x + pawn.y).max(weights.close); LANES]);
        for group in &self.groups {
            let (apart, mask) = (group.apart(pawn, weights.close), group.unless_behind(pawn));
            gaps = lanes(|at| gaps[at] + group.gap_left[at].min(apart[at] | mask[at]));
            own = lanes(|at| own[at].min(apart[at] | (mask[at] ^ FAR) | group.absent[at]));
        }
        // Long gaps need room, so those of any board add up to far less than a lane holds.
        let gaps = gaps.into_iter().sum::<i16>() + own.into_iter().fold(FAR, i16::min);
        let tally = self.rest.1 + self.target.of(to);
        let [misplaced, steps] =
            [self.target.misplaced(tally), self.target.steps(tally)].map(i32::from);
        (misplaced > 0).then(|| {
            self.rest.0
                + self.costs[to.index()]
                + weights.gap * i32::from(gaps)
                + weights.misplaced * misplaced
                + weights.steps * steps
                + weights.imbalance * (steps * steps / 8)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::random;
    use super::super::{Order, plain};
    use super::*;

    #[test]
    fn a_childs_rank_counts_the_gaps_as_they_are_defined() {
        for seed in 0..60 {
            let position = random(seed, &[4, 9, 64], 20);
            let (mut ranker, pawns) = (Ranker::new(&position), position.pawns());
            let close = ranker.weights.close;
            ranker.weights =
                Weights { gap: 1, misplaced: 0, steps: 0, imbalance: 0, ..ranker.weights };
            ranker.costs.fill(0);
            ranker.load(pawns);
            let before = plain::Pawns::from_iter(pawns.iter().copied());
            for (from, to) in plain::moves(&position, &before) {
                let after = plain::play(&before, (from, to));
                let gap = |pawn: &Square| {
                    let ahead = after
                        .iter()
                        .filter(|&&it| Order::Distance.key(it) < Order::Distance.key(*pawn));
                    let apart = ahead.map(|it| it.x.abs_diff(pawn.x) + it.y.abs_diff(pawn.y));
                    i32::from(apart.fold(pawn.x + pawn.y, u8::min)).max(close.into())
                };
                let left: u32 = after.iter().map(|pawn| pawn.distance()).sum();
                let expected =
                    (left > position.least_dissatisfaction()).then(|| after.iter().map(gap).sum());
                ranker.lift(from);
                assert_eq!(ranker.rank(to), expected, "{position:?} {from} {to}");
            }
        }
    }
}
