//! Supposing a digit, and following it to a dead end.

use super::pad::Pad;
use super::words::{Words, digits, listed};
use super::{Level, Technique};
use crate::variant::solver::{CellSet, Set, Var, is_open, members};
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
        let (mut blanks, mut forced) = (self.blanks.to_vec(), Vec::new());
        blanks.sort_by_key(|&cell| self.open[usize::from(cell)].count_ones());
        for cell in blanks {
            budget.check()?;
            for place in members(self.open[usize::from(cell)] & !self.true_digit(cell)) {
                if let Some(end) = self.follow((cell, 1 << place), rounds, &mut forced) {
                    let removed = std::iter::once((cell, 1 << place));
                    return Ok(self.remove(technique, removed, |words| told(words, &forced, &end)));
                }
            }
        }
        Ok(false)
    }

    /// Leaves in `forced` the digits that were written, the supposed one first.
    fn follow(
        &self,
        start: (Var, Set),
        rounds: usize,
        forced: &mut Vec<(Var, Set)>,
    ) -> Option<DeadEnd> {
        let (sheet, mut open, mut blanks) = (self.sheet, self.open.clone(), self.blanks);
        let (mut before, mut kept, mut clues) = (open.clone(), Vec::new(), Vec::new());
        open[usize::from(start.0)] = start.1;
        forced.clear();
        for _ in 0..rounds {
            let mut changed = CellSet::default();
            (0..)
                .zip(open.iter().zip(&before))
                .filter(|(_, (a, b))| a != b)
                .for_each(|it| changed.insert(it.0));
            if changed.is_empty() {
                break;
            }
            before.clone_from(&open);
            clues.clear();
            changed.for_each(|cell| {
                clues.extend_from_slice(&sheet.clues_of[usize::from(cell)]);
                let digit = before[usize::from(cell)];
                if !is_open(digit) && blanks.contains(cell) {
                    blanks.remove(cell);
                    forced.push((cell, digit));
                    sheet.peers[usize::from(cell)]
                        .for_each(|peer| open[usize::from(peer)] &= !digit);
                }
            });
            clues.sort_unstable();
            clues.dedup();
            for clue in clues.iter().map(|&number| &sheet.clues[number]) {
                if clue.technique(&before).is_some_and(|it| it.level() == Level::Easy) {
                    clue.narrow(&before, &sheet.peers, &mut kept);
                    clue.cells
                        .iter()
                        .zip(&kept)
                        .for_each(|(&cell, kept)| open[usize::from(cell)] &= kept);
                }
            }
            for (number, house) in sheet.houses.iter().enumerate() {
                let sets = house.iter().map(|&cell| before[usize::from(cell)]);
                let (once, twice) =
                    sets.fold((0, 0), |(once, twice), set| (once | set, twice | once & set));
                if let missing @ 1.. = Set::from(sheet.size().digits()) & !once {
                    return Some(DeadEnd::House(number, missing));
                }
                for &cell in house {
                    if let own @ 1.. = before[usize::from(cell)] & !twice {
                        open[usize::from(cell)] &= if is_open(own) { 0 } else { own };
                    }
                }
            }
            if let Some(cell) = open.iter().position(|&set| set == 0) {
                return Some(DeadEnd::Cell(cell as Var));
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
