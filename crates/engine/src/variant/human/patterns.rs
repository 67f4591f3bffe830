//! Deductions from where the candidates lie in houses.

use super::Technique;
use super::agenda::{Pattern, bits};
use super::clue::Source;
use super::pad::Pad;
use super::words::{Words, digits, sentence};
use crate::variant::solver::{CellSet, Set, Var, is_open, members};

impl Pad<'_> {
    /// For each digit, the blanks that may hold it.
    pub(super) fn places(&self) -> [CellSet; 16] {
        let mut places = [CellSet::default(); 16];
        self.blanks.for_each(|cell| {
            members(self.open[usize::from(cell)])
                .for_each(|it| places[it as usize % 16].insert(cell));
        });
        places
    }

    /// Searches the stale houses, by their numbers, until one gives a step.
    fn any_house(&mut self, pattern: Pattern, search: impl Fn(&mut Self, usize) -> bool) -> bool {
        bits(*self.agenda.stale_houses(pattern)).any(|bit| {
            let is_found = self.sheet.houses_at(bit).any(|number| search(self, number));
            *self.agenda.stale_houses(pattern) &= !(u64::from(!is_found) << bit);
            is_found
        })
    }

    pub(super) fn intersection(&mut self) -> bool {
        let (sheet, places) = (self.sheet, self.places());
        let all = Set::from(sheet.size().digits());
        if self.any_house(Pattern::Intersection, |pad, number| {
            pad.confine(&sheet.houses[number], all, &places, &|words| words.house(number))
        }) {
            return true;
        }
        while let Some(number) = self.agenda.first_cage() {
            let (clue, mut needed) = (&sheet.clues[number], None);
            clue.fillings(&self.open, |digits, _| *needed.get_or_insert(digits) &= digits);
            if let (Source::Rule(rule), Some(needed @ 1..)) = (clue.source, needed)
                && self.confine(&clue.cells, needed, &places, &|_| {
                    format!("the {}", sheet.rules[rule])
                })
            {
                return true;
            }
            self.agenda.dismiss_cage(number);
        }
        false
    }

    /// Takes a digit that `group` needs from the cells that differ from all its places there.
    fn confine(
        &mut self,
        group: &[Var],
        needed: Set,
        places: &[CellSet; 16],
        name: &dyn Fn(Words) -> String,
    ) -> bool {
        let sets = self.blanks_of(group);
        let missing = needed & sets.iter().fold(0, |all, set| all | set);
        let within = transposed(&sets);
        members(missing).any(|place| {
            let peers = members(within[place as usize % 16])
                .map(|at| self.sheet.peers[usize::from(group[at as usize])]);
            let seen = peers.fold(places[place as usize % 16], |seen, peers| seen & peers);
            if seen.is_empty() {
                return false;
            }
            let why = |words: Words| {
                let own = (CellSet::of(group) & places[place as usize]).to_vec();
                let (digit, own) = (digits(1 << place, ""), words.cells(&own, "or"));
                sentence(format!("{} needs its {digit} in {own}", name(words)))
            };
            let removed = seen.to_vec().into_iter().map(|cell| (cell, 1 << place));
            self.remove(Technique::Intersection, removed, why)
        })
    }

    /// The candidates of a group's blanks, and nothing for its other cells. No single may be left.
    fn blanks_of(&self, house: &[Var]) -> [Set; 16] {
        let mut sets = [0; 16];
        for (set, &cell) in sets.iter_mut().zip(house) {
            let candidates = self.open[usize::from(cell)];
            *set = if is_open(candidates) { candidates } else { 0 };
        }
        sets
    }

    pub(super) fn naked_subset(&mut self, size: u32) -> bool {
        let technique = if size == 2 { Technique::NakedPair } else { Technique::Subset };
        self.any_house(Pattern::NakedSubset(size), |pad, number| {
            let house = &pad.sheet.houses[number];
            let sets = pad.blanks_of(house);
            // With fewer blanks, the rest are a smaller hidden subset, which has been looked for.
            let found = (size == 2 || count(&sets) >= 2 * size).then(|| locked(&sets, size));
            found.flatten().is_some_and(|(cells, shared)| {
                let others = members(((1 << house.len()) - 1) & !cells);
                pad.remove(technique, others.map(|at| (house[at as usize], shared)), |words| {
                    let (house, cells) =
                        (words.house(number), words.cells(&picked(house, cells), "and"));
                    format!("In {house}, {cells} hold {} between them.", digits(shared, "and"))
                })
            })
        })
    }

    pub(super) fn hidden_subset(&mut self, size: u32) -> bool {
        self.any_house(Pattern::HiddenSubset(size), |pad, number| {
            let house = &pad.sheet.houses[number];
            let sets = pad.blanks_of(house);
            // With fewer blanks, the rest are a naked subset that is no larger.
            let found = (count(&sets) > 2 * size).then(|| locked(&transposed(&sets), size));
            found.flatten().is_some_and(|(shared, cells)| {
                let removed = members(cells).map(|at| (house[at as usize], !shared));
                pad.remove(Technique::Subset, removed, |words| {
                    let (house, cells) =
                        (words.house(number), words.cells(&picked(house, cells), "and"));
                    format!("In {house}, {} have no places but {cells}.", digits(shared, "and"))
                })
            })
        })
    }

    pub(super) fn fish(&mut self, size: u32) -> bool {
        let (sheet, side) = (self.sheet, self.sheet.size().side());
        [(0, ["rows", "columns"]), (side, ["columns", "rows"])].into_iter().any(|(first, names)| {
            let lines = &sheet.houses[first..][..side];
            let places = Vec::from_iter(lines.iter().map(|line| transposed(&self.blanks_of(line))));
            (0..side).any(|digit| {
                let places = std::array::from_fn(|line| places.get(line).map_or(0, |it| it[digit]));
                locked(&places, size).is_some_and(|(base, cover)| {
                    let others = members(((1 << side) - 1) & !base);
                    let cells = others.flat_map(|line| picked(&lines[line as usize], cover));
                    self.remove(Technique::Fish, cells.map(|cell| (cell, 1 << digit)), |_| {
                        let ([base, cover], digit) =
                            ([base, cover].map(|it| digits(it, "and")), digit + 1);
                        format!(
                            "In {} {base}, {digit} has places in {} {cover} alone.",
                            names[0], names[1]
                        )
                    })
                })
            })
        })
    }

    pub(super) fn leftovers(&mut self) -> bool {
        self.sheet.leftovers.iter().any(|pair| {
            let union = |cells: &[Var]| cells.iter().fold(0, |all, &it| all | self.open[usize::from(it)]);
            let shared = union(&pair.inside) & union(&pair.outside);
            let removed = pair.inside.iter().chain(&pair.outside).map(|&cell| (cell, !shared));
            self.remove(Technique::Leftovers, removed, |words| {
                let [inside, outside] = [&pair.inside, &pair.outside].map(|it| words.cells(it, "and"));
                format!(
                    "The regions that lie mostly in {} leave out {inside}, and reach beyond to {outside}, \
                     which must hold the same digits.",
                    words.area(pair.area)
                )
            })
        })
    }
}

fn picked(house: &[Var], places: Set) -> Vec<Var> {
    members(places).map(|at| house[at as usize]).collect()
}

/// How many of `sets` are not empty.
fn count(sets: &[Set; 16]) -> u32 {
    sets.iter().map(|&set| u32::from(set != 0)).sum()
}

/// For each member, the places of the sets that have it. In the square of bits, the two quarters off
/// the diagonal change places, and then likewise within every quarter.
pub(super) fn transposed(sets: &[Set; 16]) -> [Set; 16] {
    /// `left` has the columns of the left quarters.
    #[inline(always)]
    fn exchange<const HALF: usize>(rows: &mut [Set; 16], left: Set) {
        for square in rows.chunks_exact_mut(2 * HALF) {
            for upper in 0..HALF {
                let differing = (square[upper] >> HALF ^ square[upper + HALF]) & left;
                square[upper] ^= differing << HALF;
                square[upper + HALF] ^= differing;
            }
        }
    }
    let mut rows = *sets;
    exchange::<8>(&mut rows, 0x00ff);
    exchange::<4>(&mut rows, 0x0f0f);
    exchange::<2>(&mut rows, 0x3333);
    exchange::<1>(&mut rows, 0x5555);
    rows
}

/// So many `sets` that have only as many members between them, of which another set has one too:
/// their places, and those members.
fn locked(sets: &[Set; 16], size: u32) -> Option<(Set, Set)> {
    fn extend(
        sets: &[Set; 16],
        size: u32,
        rest: Set,
        chosen: Set,
        union: Set,
    ) -> Option<(Set, Set)> {
        if chosen.count_ones() == size {
            let is_shared = (0..16).any(|at| chosen >> at & 1 == 0 && sets[at] & union != 0);
            return is_shared.then_some((chosen, union));
        }
        members(rest).find_map(|at| {
            let union =
                Some(union | sets[at as usize % 16]).filter(|it| it.count_ones() <= size)?;
            extend(sets, size, rest & !((2 << at) - 1), chosen | 1 << at, union)
        })
    }
    let is_small = sets.map(|set| (1..=size).contains(&set.count_ones()));
    let small = (0..16).fold(0, |all, at| all | Set::from(is_small[at]) << at);
    (small.count_ones() >= size).then(|| extend(sets, size, small, 0, 0))?
}
