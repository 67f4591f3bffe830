//! How many moves apart positions are at least, from their pawns' distances alone. For short jumps.
//!
//! A position's **profile** is how many pawns it has on each diagonal `x + y = d`; its mirror image
//! has the same. A step takes a pawn to the next diagonal. A short jump takes it two diagonals up or
//! down, over a pawn on the one between, to a square that is free. So a chain, however it turns,
//! has a pawn on every other diagonal from its start to its end, and room on the rest. If profiles
//! move by just those rules, every game is also a game of profiles, less the moves that end on
//! their own diagonal. Two positions are therefore no nearer than their profiles.
//!
//! Profiles are so few that a table can hold the moves from each to the nearest of any set.

use crate::halma::game::Move;
use crate::halma::{Jumps, Position, Square};
use crate::{Pace, Stop};

/// In the table, more moves than were asked about, or this many at least.
const FAR: u8 = u8::MAX;

/// The profiles of some number of pawns on some board, numbered from 0.
#[derive(Clone)]
pub(super) struct Profiles {
    pawns: usize,
    /// A profile's number is the sum of `terms[d][n]`, where `n` pawns are at distance `d` or less,
    /// over all diagonals but the last. That is `n + d` choose `d + 1`: the combinatorial number system.
    terms: Vec<Vec<usize>>,
    /// The profile under study, and its number.
    diagonals: Vec<Diagonal>,
    number: usize,
}

#[derive(Clone, Copy, Default)]
struct Diagonal {
    squares: usize,
    pawns: usize,
    /// What the terms of all nearer diagonals would gain with one more pawn, and lose with one less.
    gain: usize,
    loss: usize,
}

impl Profiles {
    /// `None` if jumps are long, or the profiles are too many for any table.
    pub(super) fn new(position: &Position) -> Option<Self> {
        let (last, pawns) = (2 * position.size() - 2, position.pawns().len());
        if position.jumps() == Jumps::Long || last == 0 {
            return None;
        }
        let mut terms = vec![Vec::from_iter(0..pawns + 2)];
        while terms.len() < last {
            let mut row = terms[terms.len() - 1].clone();
            for count in 1..row.len() {
                row[count] = Some(row[count] + row[count - 1]).filter(|&it| it < 1 << 30)?;
            }
            terms.push(row);
        }
        let diagonal =
            |at: usize| Diagonal { squares: at.min(last - at) + 1, ..Default::default() };
        Some(Self { pawns, terms, diagonals: (0..=last).map(diagonal).collect(), number: 0 })
    }

    /// How many there are, with those that overfill a diagonal. A table takes a byte for each.
    pub(super) fn count(&self) -> usize {
        self.terms[self.terms.len() - 1][self.pawns + 1]
    }

    fn load(&mut self, pawns: impl Iterator<Item = Square>) {
        self.diagonals.iter_mut().for_each(|diagonal| diagonal.pawns = 0);
        pawns.for_each(|pawn| self.diagonals[pawn.distance() as usize].pawns += 1);
        self.add_up();
    }

    fn load_number(&mut self, mut number: usize) {
        let mut nearer = self.pawns;
        for (terms, diagonal) in self.terms.iter().zip(&mut self.diagonals[1..]).rev() {
            diagonal.pawns = 0;
            while terms[nearer] > number {
                (nearer, diagonal.pawns) = (nearer - 1, diagonal.pawns + 1);
            }
            number -= terms[nearer];
        }
        self.diagonals[0].pawns = nearer;
        self.add_up();
    }

    fn add_up(&mut self) {
        let (mut nearer, mut number, mut gain, mut loss) = (self.diagonals[0].pawns, 0, 0, 0);
        for (terms, diagonal) in self.terms.iter().zip(&mut self.diagonals[1..]) {
            number += terms[nearer];
            gain += terms[nearer + 1] - terms[nearer];
            loss += terms[nearer] - terms[nearer.saturating_sub(1)];
            (diagonal.gain, diagonal.loss) = (gain, loss);
            nearer += diagonal.pawns;
        }
        self.number = number;
    }

    /// The profile's number once a pawn has gone from one diagonal to another.
    #[inline]
    fn after(&self, from: usize, to: usize) -> usize {
        let (old, new) = (self.diagonals[from], self.diagonals[to]);
        if to < from {
            self.number + old.gain - new.gain
        } else {
            self.number + old.loss - new.loss
        }
    }

    fn each_move(&self, mut visit: impl FnMut(usize)) {
        let has_room = |at: usize| self.diagonals.get(at).is_some_and(|it| it.pawns < it.squares);
        for from in (0..self.diagonals.len()).filter(|&at| self.diagonals[at].pawns > 0) {
            for way in [-1, 1] {
                let next = |at: usize| at.wrapping_add_signed(way);
                if has_room(next(from)) {
                    visit(self.after(from, next(from)));
                }
                let mut at = from;
                while has_room(next(next(at))) && self.diagonals[next(at)].pawns > 0 {
                    at = next(next(at));
                    visit(self.after(from, at));
                }
            }
        }
    }
}

/// The least moves from each profile to a set of positions. Past its radius it says [`FAR`].
pub(super) struct Table {
    profiles: Profiles,
    moves: Vec<u8>,
}

impl Table {
    /// The table of moves to the nearest of these positions, as far as `radius`.
    pub(super) fn new(
        mut profiles: Profiles,
        positions: impl Iterator<Item = impl Iterator<Item = Square>>,
        radius: usize,
        pace: &Pace,
    ) -> Result<Self, Stop> {
        let (mut moves, work) =
            (Vec::with_capacity(profiles.count()), 4 * profiles.diagonals.len());
        while moves.len() < profiles.count() {
            pace.spend(1 << 16)?;
            moves.resize(profiles.count().min(moves.len() + (1 << 16)), FAR);
        }
        for pawns in positions {
            pace.spend(work)?;
            profiles.load(pawns);
            moves[profiles.number] = 0;
        }
        for depth in 0..radius.min(usize::from(FAR) - 1) as u8 {
            for number in 0..moves.len() {
                if number % 4096 == 0 {
                    pace.spend(4096)?;
                }
                if moves[number] == depth {
                    pace.spend(work)?;
                    profiles.load_number(number);
                    profiles.each_move(|next| moves[next] = moves[next].min(depth + 1));
                }
            }
        }
        Ok(Self { profiles, moves })
    }

    /// Takes up a position, and gives its bound.
    pub(super) fn load(&mut self, pawns: impl Iterator<Item = Square>) -> usize {
        self.profiles.load(pawns);
        self.moves[self.profiles.number].into()
    }

    /// The bound of that position after a move.
    #[inline]
    pub(super) fn after(&self, (from, to): Move) -> usize {
        self.moves[self.profiles.after(from.distance() as usize, to.distance() as usize)].into()
    }

    pub(super) fn bytes(&self) -> usize {
        self.moves.len()
    }
}
