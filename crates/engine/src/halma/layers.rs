//! The paper's algorithm D.

use rustc_hash::FxHashSet;

use super::space::moved;
use super::trail::{Link, Trail};
use super::{Board, Game, Position, Square};
use crate::{Budget, Pace, Stop};

/// Algorithm D: follows every best move at once, and keeps at each depth only the positions of least
/// dissatisfaction, until no move gains. `None` if a layer holds more than `width` positions.
pub fn d(position: &Position, width: usize, budget: &Budget) -> Result<Option<Game>, Stop> {
    let (mut board, mut trail) = (Board::empty(position), Trail::default());
    let mut layer: Vec<Box<[Square]>> = vec![position.pawns().into()];
    layer[0].sort_unstable();
    let (width, bytes) = (width.min(u32::MAX as usize), size_of_val(position.pawns()) + 96);
    let pace = Pace::new(budget);
    loop {
        // The moves of greatest gain come first, so that no position is built only to be dropped.
        let (mut gain, mut links) = (1, Vec::new());
        for (pawns, parent) in layer.iter().zip(0..) {
            if parent % 64 == 0 {
                budget.check()?;
            }
            budget
                .fits(trail.bytes() + layer.len() * bytes + size_of::<Link>() * links.capacity())?;
            board.toggle_all(pawns);
            for &from in pawns {
                let landings = board.reach(from);
                pace.spend(1 + landings.len())?;
                for &to in landings {
                    if to.distance() + gain < from.distance() {
                        gain = from.distance() - to.distance();
                        links.clear();
                    }
                    if to.distance() + gain == from.distance() {
                        links.push(Link { parent, played: (from, to) });
                    }
                }
            }
            board.toggle_all(pawns);
        }
        if links.is_empty() {
            return Ok(Some(Game::new(position, &trail.moves(0))));
        }
        let child = |link: &Link| moved(&layer[link.parent as usize], link.played);
        let held = trail.bytes() + size_of::<Link>() * links.capacity();
        let (mut seen, mut kept) = (FxHashSet::default(), Vec::new());
        for batch in links.chunks(1024) {
            budget.check()?;
            budget.fits(held + (layer.len() + seen.len() + batch.len()) * bytes)?;
            kept.extend(batch.iter().filter(|link| seen.insert(child(link))));
            if seen.len() > width {
                return Ok(None);
            }
        }
        drop(seen);
        let next = kept.iter().map(|link| pace.spend(bytes / 16).map(|()| child(link)));
        layer = next.collect::<Result<_, _>>()?;
        trail.push(kept);
    }
}
