//! Supposing a digit, and following it to a dead end.

use super::agenda::{Losses, bits};
use super::pad::Pad;
use super::words::{Words, digits, listed};
use super::{Level, Technique};
use crate::variant::solver::{CellSet, Set, Var, is_open, members, present_and_lone};
use crate::{Budget, Stop};

/// The rounds of a short chain. A round makes at once every easy deduction that the last allows.
const SHORT_ROUNDS: usize = 4;

enum DeadEnd {
    /// A cell has no candidate.
    Cell(Var),
    /// A house has no place for these digits.
    House(usize, Set),
}

impl Pad<'_> {
    pub(super) fn chain(&mut self, technique: Technique, budget: &Budget) -> Result<bool, Stop> {
        let rounds = if technique == Technique::ShortChain { SHORT_ROUNDS } else { usize::MAX };
        let mut blanks = self.blanks.to_vec();
        blanks.sort_by_cached_key(|&cell| self.open[usize::from(cell)].count_ones());
        // A candidate that led nowhere last time seldom does now, so it waits for the others. But steps
        // that will be read start from the cell with the fewest candidates that can give one.
        let mut waiting = std::mem::replace(&mut self.supposed, vec![0; self.open.len()]);
        if self.steps.is_some() || waiting.is_empty() {
            waiting.clone_from(&self.supposed);
        }
        let mut chain = Chain { places: self.places(), ..Chain::default() };
        for is_second_turn in [false, true] {
            for &cell in &blanks {
                budget.check()?;
                let at = usize::from(cell);
                let turn = if is_second_turn { waiting[at] } else { !waiting[at] };
                for place in
                    members(self.open[at] & turn & !self.pinned[at] & !self.true_digit(cell))
                {
                    let Some(end) = chain.follow(self, (cell, 1 << place), rounds) else {
                        self.supposed[at] |= 1 << place;
                        continue;
                    };
                    if !is_second_turn {
                        self.supposed.iter_mut().zip(waiting).for_each(|(set, more)| *set |= more);
                    }
                    let removed = std::iter::once((cell, 1 << place));
                    return Ok(
                        self.remove(technique, removed, |words| told(words, &chain.forced, &end))
                    );
                }
            }
        }
        Ok(false)
    }
}

/// Room to follow one candidate after another on a pad.
#[derive(Default)]
struct Chain {
    /// For each digit, the blanks of the pad that may hold it.
    places: [CellSet; 16],
    /// The candidates now, and before this round.
    open: Vec<Set>,
    before: Vec<Set>,
    kept: Vec<Set>,
    /// The digits that were written, the supposed one first.
    forced: Vec<(Var, Set)>,
}

impl Chain {
    /// The pad has no easy step left, so a round need only look where the last one changed something.
    fn follow(&mut self, pad: &Pad, (cell, digit): (Var, Set), rounds: usize) -> Option<DeadEnd> {
        let Self { places, open, before, kept, forced } = self;
        let (sheet, all) = (pad.sheet, Set::from(pad.sheet.size().digits()));
        let mut losses = Losses::default();
        open.clone_from(&pad.open);
        forced.clear();
        losses.take(sheet, open, cell, !digit);
        for _ in 0..rounds {
            let (last, mut is_dead) = (std::mem::take(&mut losses), false);
            if last.houses == 0 {
                break;
            }
            before.clone_from(open);
            let mut take = |cell, removed| is_dead |= losses.take(sheet, open, cell, removed) == 0;
            last.cells.for_each(|cell| {
                let digit = before[usize::from(cell)];
                if !is_open(digit) {
                    forced.push((cell, digit));
                    let rivals = places[digit.trailing_zeros() as usize % 16];
                    (sheet.peers[usize::from(cell)] & rivals).for_each(|peer| take(peer, digit));
                }
            });
            for clue in sheet.clues_with(last.cells) {
                if clue.technique(clue.blanks(before)).is_some_and(|it| it.level() == Level::Easy) {
                    clue.narrow(before, &sheet.peers, kept);
                    clue.cells.iter().zip(&*kept).for_each(|(&cell, kept)| take(cell, !kept));
                }
            }
            for bit in bits(last.houses) {
                for number in sheet.houses_at(bit) {
                    let house = &sheet.houses[number];
                    let (present, lone) = present_and_lone(house, before);
                    if present != all {
                        return Some(DeadEnd::House(number, all & !present));
                    }
                    for &cell in if lone == 0 { &[] } else { &house[..] } {
                        if let own @ 1.. = before[usize::from(cell)] & lone {
                            take(cell, if is_open(own) { all } else { !own });
                        }
                    }
                }
            }
            if is_dead {
                return open
                    .iter()
                    .position(|&set| set == 0)
                    .map(|cell| DeadEnd::Cell(cell as Var));
            }
        }
        None
    }
}

fn told(words: Words, forced: &[(Var, Set)], end: &DeadEnd) -> String {
    let end = match *end {
        DeadEnd::Cell(cell) => format!("no digit fits {}", words.cell(cell)),
        DeadEnd::House(house, missing) => {
            format!("{} has no place for {}", words.house(house), digits(missing, "or"))
        }
    };
    let mut forced =
        forced.iter().map(|&(cell, it)| format!("{} is {}", words.cell(cell), digits(it, "")));
    let supposed = forced.next().unwrap_or_default();
    format!("If {supposed}, then {}.", listed(forced.chain([end]), "and"))
}
