//! Beam search: at each depth, only the positions of best rank are kept.

use rustc_hash::FxHashSet;

use super::bound::tree;
use super::rank::Ranker;
use super::record::Record;
use super::rules::dissatisfaction;
use super::trail::{Link, Trail};
use super::{Board, Position, Solution, Square, greedy};
use crate::{Budget, Pace, Rng, Stop};

/// A short game, found by keeping the `width` most promising positions at each depth. It is never
/// longer than algorithm C's, and it is an error only if the budget ends before C does.
pub fn beam(position: &Position, width: usize, budget: &Budget) -> Result<Solution, Stop> {
    let mut record = Record::new(position, budget)?;
    let stop = tree::raise(position, &mut record.lower_bound, budget)
        .and_then(|()| shorten(position, &mut record, width, budget));
    Ok(record.into_solution(position, stop.err()))
}

/// Replaces the record if a beam of this width does better.
pub(super) fn shorten(
    position: &Position,
    record: &mut Record,
    width: usize,
    budget: &Budget,
) -> Result<(), Stop> {
    let (count, mut trail) = (position.pawns().len(), Trail::default());
    let (mut board, mut ranker) = (Board::empty(position), Ranker::new(position));
    let (marks, mut pool) = (Marks::new(position), Pool::new(width.clamp(1, 1 << 30)));
    let mut layer = position.pawns().to_vec();
    // The leader of least dissatisfaction so far, and the moves to it.
    let mut nearest = (position.clone(), Vec::new());
    let pace = Pace::every(1 << 20, budget);
    let patience = 2 * position.size() + 16;
    while !record.is_proved()
        && trail.depth() + 1 < record.moves.len()
        && trail.depth() < nearest.1.len() + patience
    {
        for (pawns, parent) in layer.chunks(count).zip(0..) {
            if parent % 64 == 0 {
                budget.check()?;
                budget.fits(trail.bytes() + pool.bytes() + 2 * size_of_val(&layer[..]))?;
            }
            let whole = pawns.iter().fold([0; 2], |sum, &pawn| marks.toggle(sum, pawn));
            board.toggle_all(pawns);
            ranker.load(pawns);
            for &from in pawns {
                ranker.lift(from);
                let rest = marks.toggle(whole, from);
                let landings = board.reach(from);
                // Each child is ranked against every pawn.
                pace.spend_holding((landings.len() + 1) * count, || {
                    trail.bytes() + pool.bytes() + 2 * size_of_val(&layer[..])
                })?;
                for &to in landings {
                    let Some(rank) = ranker.rank(to) else {
                        record.moves = trail.moves(parent as usize);
                        record.moves.push((from, to));
                        return Ok(());
                    };
                    if rank <= pool.cutoff {
                        let [mark, mirrored] = marks.toggle(rest, to);
                        let link = Link { parent, played: (from, to) };
                        pool.offer(Child { rank, mark: mark.min(mirrored), link });
                    }
                }
            }
            board.toggle_all(pawns);
        }
        let links = pool.take(&pace)?;
        if links.is_empty() {
            break;
        }
        budget.fits(trail.bytes() + pool.bytes() + (layer.len() + links.len() * count) * 2)?;
        let mut next = Vec::with_capacity(links.len() * count);
        for &Link { parent, played: (from, to) } in &links {
            pace.spend(count)?;
            let pawns = &layer[parent as usize * count..][..count];
            next.extend(pawns.iter().map(|&pawn| if pawn == from { to } else { pawn }));
        }
        layer = next;
        trail.push(links);
        if dissatisfaction(&layer[..count]) < nearest.0.dissatisfaction() {
            nearest = (position.with_pawns(&layer[..count]), trail.moves(0));
        }
    }
    // A narrow beam can circle just short of the end, which algorithm C always reaches.
    let (reached, mut moves) = nearest;
    if !moves.is_empty() {
        moves.extend(greedy::complete(&reached, budget)?);
        if moves.len() < record.moves.len() {
            record.moves = moves;
        }
    }
    Ok(())
}

/// Zobrist hashing of a position and of its mirror image. A collision only costs the beam a position.
struct Marks(Vec<u64>);

impl Marks {
    fn new(position: &Position) -> Self {
        let mut rng = Rng::new(0, 0);
        Self((0..position.size() * Position::MAX_SIZE).map(|_| rng.bits()).collect())
    }

    #[inline]
    fn toggle(&self, [mark, mirrored]: [u64; 2], square: Square) -> [u64; 2] {
        [mark ^ self.0[square.index()], mirrored ^ self.0[square.mirror().index()]]
    }
}

struct Child {
    rank: i32,
    mark: u64,
    link: Link,
}

/// The best children of a layer, each once.
struct Pool {
    width: usize,
    children: Vec<Child>,
    /// No child of greater rank can still be among the best.
    cutoff: i32,
    /// The children offered, and the last two layers, which a move could only go back to.
    seen: FxHashSet<u64>,
    last_layer: Vec<u64>,
}

impl Pool {
    fn new(width: usize) -> Self {
        let (children, seen, last_layer) = Default::default();
        Self { width, children, cutoff: i32::MAX, seen, last_layer }
    }

    fn bytes(&self) -> usize {
        2 * (self.children.capacity() * size_of::<Child>() + self.seen.capacity() * 16)
    }

    #[inline]
    fn offer(&mut self, child: Child) {
        if self.seen.insert(child.mark) {
            self.children.push(child);
            if self.children.len() == 2 * self.width {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        if self.children.len() > self.width {
            let key = |child: &Child| (child.rank, child.mark);
            self.cutoff = self.children.select_nth_unstable_by_key(self.width - 1, key).1.rank;
            self.children.truncate(self.width);
        }
    }

    /// The links to the best children, best first. The pool is then ready for the next layer.
    fn take(&mut self, pace: &Pace) -> Result<Vec<Link>, Stop> {
        self.trim();
        sort(&mut self.children, pace)?;
        self.cutoff = i32::MAX;
        self.seen.clear();
        let layer = self.children.iter().map(|child| child.mark).collect();
        let layer_before = std::mem::replace(&mut self.last_layer, layer);
        for marks in layer_before.chunks(RUN).chain(self.last_layer.chunks(RUN)) {
            pace.spend(16 * marks.len())?;
            self.seen.extend(marks);
        }
        Ok(self.children.drain(..).map(|child| child.link).collect())
    }
}

/// How many children are dealt with between two looks at the budget.
const RUN: usize = 1 << 16;

/// Puts the best first. A wide layer is split about its median, so that the sort can be stopped.
fn sort(children: &mut [Child], pace: &Pace) -> Result<(), Stop> {
    let key = |child: &Child| (child.rank, child.mark);
    pace.spend(16 * children.len())?;
    if children.len() <= RUN {
        children.sort_unstable_by_key(key);
        return Ok(());
    }
    let (better, _, worse) = children.select_nth_unstable_by_key(children.len() / 2, key);
    sort(better, pace)?;
    sort(worse, pace)
}
