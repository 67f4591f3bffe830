//! Deductions from where the candidates lie in houses.

use super::Technique;
use super::clue::Source;
use super::pad::Pad;
use super::words::{Words, digits, sentence};
use crate::variant::solver::{CellSet, Set, Var, is_open, members};

impl Pad<'_> {
    /// For each digit, the blanks that may hold it.
    fn places(&self) -> [CellSet; 16] {
        let mut places = [CellSet::default(); 16];
        self.blanks.for_each(|cell| {
            members(self.open[usize::from(cell)])
                .for_each(|it| places[it as usize % 16].insert(cell));
        });
        places
    }

    pub(super) fn intersection(&mut self) -> bool {
        let (sheet, places) = (self.sheet, self.places());
        let all = Set::from(sheet.size().digits());
        let mut houses = sheet.houses.iter().enumerate();
        houses.any(|(at, house)| self.confine(house, all, &places, &|words| words.house(at)))
            || sheet.clues.iter().any(|clue| {
                let Source::Rule(rule) = clue.source else { return false };
                let mut needed = None;
                clue.fillings(&self.open, |digits, _| *needed.get_or_insert(digits) &= digits);
                let name = |words: Words| format!("the {}", words.sheet.rules[rule]);
                needed.is_some_and(|needed| self.confine(&clue.cells, needed, &places, &name))
            })
    }

    /// Takes a digit that `group` needs from the cells that differ from all its places there.
    fn confine(
        &mut self,
        group: &[Var],
        needed: Set,
        places: &[CellSet; 16],
        name: &dyn Fn(Words) -> String,
    ) -> bool {
        let sets = group.iter().map(|&cell| self.open[usize::from(cell)]);
        let missing =
            sets.fold(needed, |missing, set| if is_open(set) { missing } else { missing & !set });
        members(missing).any(|place| {
            let mut own =
                group.iter().filter(|&&cell| self.open[usize::from(cell)] >> place & 1 == 1);
            let seen = own.try_fold(places[place as usize], |seen, &cell| {
                Some(seen & self.sheet.peers[usize::from(cell)]).filter(|seen| !seen.is_empty())
            });
            let Some(seen) = seen else { return false };
            let why = |words: Words| {
                let own = (CellSet::of(group) & places[place as usize]).to_vec();
                let (digit, own) = (digits(1 << place, ""), words.cells(&own, "or"));
                sentence(format!("{} needs its {digit} in {own}", name(words)))
            };
            let removed = seen.to_vec().into_iter().map(|cell| (cell, 1 << place));
            self.remove(Technique::Intersection, removed, why)
        })
    }

    /// The candidates of a house's blanks, and nothing for its other cells.
    fn blanks_of(&self, house: &[Var]) -> [Set; 16] {
        let mut sets = [0; 16];
        for (set, &cell) in sets.iter_mut().zip(house).filter(|it| self.blanks.contains(*it.1)) {
            *set = self.open[usize::from(cell)];
        }
        sets
    }

    pub(super) fn naked_subset(&mut self, size: u32) -> bool {
        let technique = if size == 2 { Technique::NakedPair } else { Technique::Subset };
        self.sheet.houses.iter().enumerate().any(|(number, house)| {
            locked(&self.blanks_of(house), size).is_some_and(|(cells, shared)| {
                let others = members(((1 << house.len()) - 1) & !cells);
                self.remove(technique, others.map(|at| (house[at as usize], shared)), |words| {
                    let (house, cells) =
                        (words.house(number), words.cells(&picked(house, cells), "and"));
                    format!("In {house}, {cells} hold {} between them.", digits(shared, "and"))
                })
            })
        })
    }

    pub(super) fn hidden_subset(&mut self, size: u32) -> bool {
        self.sheet.houses.iter().enumerate().any(|(number, house)| {
            locked(&transposed(&self.blanks_of(house)), size).is_some_and(|(shared, cells)| {
                let removed = members(cells).map(|at| (house[at as usize], !shared));
                self.remove(Technique::Subset, removed, |words| {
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

fn transposed(sets: &[Set; 16]) -> [Set; 16] {
    let mut across = [0; 16];
    for (at, &set) in sets.iter().enumerate() {
        members(set).for_each(|member| across[member as usize % 16] |= 1 << at);
    }
    across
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
    let small = (0..16).filter(|&at| (1..=size).contains(&sets[at].count_ones()));
    extend(sets, size, small.fold(0, |all, at| all | 1 << at), 0, 0)
}
