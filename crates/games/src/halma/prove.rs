//! The fewest moves by breadth-first search from both ends, with none of the solvers' code, no
//! pruning and no use of symmetry.
//!
//! Every move can be played backwards, so one end grows from the start and the other from the tidy
//! positions, and a new layer can hold no old position but those of the two layers before it.

use puzzledb_engine::halma::{Jumps, Position};
use puzzledb_engine::{Budget, Pace, Stop, discard};
use rustc_hash::FxHashSet;

use crate::game::{Quantity, Relation, Trial};
use crate::model::counted;

/// The length of the shortest complete game.
#[derive(Clone, Copy, PartialEq)]
pub struct FewestMoves;

impl Quantity for FewestMoves {
    fn describe(&self, relation: Relation, value: i128) -> String {
        format!("the shortest game has {relation} {}", counted(value, "move"))
    }
}

type Square = (i8, i8);

/// Positions, each as its pawns in order.
type Layer = FxHashSet<Box<[Square]>>;

pub(super) fn prove(
    position: &Position,
    trial: &mut Trial<FewestMoves>,
    budget: &Budget,
) -> Result<(), Stop> {
    let mut start: Vec<_> = position.pawns().iter().map(|at| (at.x as i8, at.y as i8)).collect();
    start.sort_unstable();
    let mut search = Search::new(position, budget);
    let (inner, rim) = search.corner(start.len());
    // Each move brings one pawn to the corner at most.
    let strays = start.iter().filter(|pawn| !inner.contains(pawn) && !rim.contains(pawn)).count();
    let gaps = inner.iter().filter(|square| !start.contains(square)).count();
    match strays.max(gaps) as u64 {
        0 => trial.establish(FewestMoves.exactly(0)),
        moves => trial.establish(FewestMoves.at_least(moves)),
    }
    if trial.is_decided() {
        return Ok(());
    }
    let mut tidy = Layer::default();
    search.choose(&mut inner.clone(), &rim, start.len(), &mut tidy)?;
    let [mut near, mut far] = [Layer::from_iter([start.into()]), tidy].map(End::new);
    for moves in 1u64.. {
        if far.last.len() < near.last.len() {
            std::mem::swap(&mut near, &mut far);
        }
        let has_met = search.grow(&mut near, &far)?;
        let fact =
            if has_met { FewestMoves.exactly(moves) } else { FewestMoves.at_least(moves + 1) };
        trial.establish(fact);
        if trial.is_decided() {
            break;
        }
    }
    Ok(())
}

/// The last layers of one end of the search.
struct End {
    before: Layer,
    last: Layer,
    /// The layer that is being made.
    next: Layer,
}

impl Drop for End {
    fn drop(&mut self) {
        let blocks = self.positions() + self.next.len();
        discard([&mut self.before, &mut self.last, &mut self.next].map(std::mem::take), blocks);
    }
}

impl End {
    fn new(last: Layer) -> Self {
        Self { before: Layer::default(), last, next: Layer::default() }
    }

    fn positions(&self) -> usize {
        self.before.len() + self.last.len()
    }
}

struct Search<'a> {
    board: Board,
    /// The memory of a position in a layer, counting the moment when the layer's table doubles.
    bytes: usize,
    budget: &'a Budget,
    pace: Pace<'a>,
}

impl<'a> Search<'a> {
    fn new(position: &Position, budget: &'a Budget) -> Self {
        let size = position.size();
        let sight = if position.jumps() == Jumps::Short { 1 } else { size };
        let board = Board { size: size as i8, sight, has_pawn: vec![false; size * size] };
        let bytes = 80 + position.pawns().len() * size_of::<Square>();
        Self { board, bytes, budget, pace: Pace::new(budget) }
    }

    /// The squares that every tidy position fills, and the diagonal that takes its other pawns.
    fn corner(&self, pawns: usize) -> (Vec<Square>, Vec<Square>) {
        let (size, distance) = (self.board.size, |&(x, y): &Square| x + y);
        let mut squares: Vec<_> = (0..size).flat_map(|x| (0..size).map(move |y| (x, y))).collect();
        squares.sort_by_key(distance);
        let rim = distance(&squares[pawns - 1]);
        squares.retain(|square| distance(square) <= rim);
        squares.into_iter().partition(|square| distance(square) < rim)
    }

    /// Adds each position that brings `pawns` up to `count` with squares of `choices`.
    fn choose(
        &self,
        pawns: &mut Vec<Square>,
        choices: &[Square],
        count: usize,
        layer: &mut Layer,
    ) -> Result<(), Stop> {
        self.pace.spend(count)?;
        if pawns.len() == count {
            let mut position: Box<[Square]> = pawns[..].into();
            position.sort_unstable();
            layer.insert(position);
            return self.budget.fits(layer.len() * self.bytes);
        }
        for next in 0..=choices.len() + pawns.len() - count {
            pawns.push(choices[next]);
            self.choose(pawns, &choices[next + 1..], count, layer)?;
            pawns.pop();
        }
        Ok(())
    }

    /// Takes `end` one move further, and says whether it met the `other`.
    fn grow(&mut self, end: &mut End, other: &End) -> Result<bool, Stop> {
        let mut child = Vec::new();
        let held = end.positions() + other.positions();
        for pawns in &end.last {
            self.board.toggle(pawns);
            for &from in pawns {
                for to in self.board.reach(from) {
                    self.pace.spend(16 + pawns.len())?;
                    child.clear();
                    child.extend(pawns.iter().filter(|&&pawn| pawn != from));
                    child.insert(child.partition_point(|&pawn| pawn < to), to);
                    if [&end.next, &end.last, &end.before].iter().any(|it| it.contains(&child[..]))
                    {
                        continue;
                    }
                    if other.last.contains(&child[..]) {
                        return Ok(true);
                    }
                    end.next.insert(child[..].into());
                    self.budget.fits((held + end.next.len()) * self.bytes)?;
                }
            }
            self.board.toggle(pawns);
        }
        end.before = std::mem::replace(&mut end.last, std::mem::take(&mut end.next));
        Ok(false)
    }
}

const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

struct Board {
    size: i8,
    /// How far away the pawn that is jumped over may be.
    sight: usize,
    has_pawn: Vec<bool>,
}

impl Board {
    fn place(&self, (x, y): Square) -> usize {
        x as usize * self.size as usize + y as usize
    }

    fn toggle(&mut self, squares: &[Square]) {
        for &square in squares {
            let place = self.place(square);
            self.has_pawn[place] ^= true;
        }
    }

    fn is_free(&self, square: Square) -> bool {
        !self.has_pawn[self.place(square)]
    }

    /// The squares from beside `from` to the edge.
    fn ray(&self, from: Square, (dx, dy): (i8, i8)) -> impl Iterator<Item = Square> + use<> {
        let lines = 0..self.size;
        let next = move |&(x, y): &Square| {
            Some((x + dx, y + dy)).filter(|(x, y)| lines.contains(x) && lines.contains(y))
        };
        std::iter::successors(next(&from), next)
    }

    fn jump(&self, from: Square, direction: (i8, i8)) -> Option<Square> {
        let mut ray = self.ray(from, direction);
        let gap = ray.by_ref().take(self.sight).position(|square| !self.is_free(square))?;
        ray.take_while(|&square| self.is_free(square)).nth(gap)
    }

    /// Where the pawn on `from` can go in one move.
    fn reach(&mut self, from: Square) -> Vec<Square> {
        self.toggle(&[from]);
        let (mut reached, mut done) = (vec![from], 0);
        while let Some(&square) = reached.get(done) {
            for landing in DIRECTIONS.into_iter().filter_map(|way| self.jump(square, way)) {
                if !reached.contains(&landing) {
                    reached.push(landing);
                }
            }
            done += 1;
        }
        reached.swap_remove(0);
        let steps = DIRECTIONS.into_iter().filter_map(|way| self.ray(from, way).next());
        reached.extend(steps.filter(|&square| self.is_free(square)));
        self.toggle(&[from]);
        reached
    }
}
