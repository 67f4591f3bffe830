//! Cells that hold the digits of one of a few combinations: a killer cage, or a renban line.
//!
//! The combinations that are left are a variable of their own, the *selector*, so the search can
//! guess one and learn about it. All of them are tested at once, as its bits:
//!
//! ```text
//!   three cells that add to 9      126  135  234
//!   a cell is 4 or 5                .    x    x     Each cell must meet the combination,
//!   no cell can be 2                .    x    .     and each of its digits must have a cell.
//! ```
//!
//! The cells keep the digits of some combination. A digit of every combination is *required*: with
//! one place it goes there, and otherwise it leaves the cells that see all of its places.

use super::propagator::Propagator;
use crate::variant::solver::nogood::Nogood;
use crate::variant::solver::sets::{CellSet, Set, Unions, is_open, least, members};
use crate::variant::solver::store::{Change, Store, Var};

pub struct Combination {
    /// The cells, and then the selector.
    vars: Vec<Var>,
    /// For each cell, those outside that must differ from it.
    sees: Vec<CellSet>,
    combinations: Vec<Set>,
    digits: Set,
    /// From digits to the combinations that have one of them.
    having: Unions,
    /// From combinations to the digits that one of them has and, 16 bits up, that one lacks.
    contents: Unions,
}

impl Combination {
    pub fn new(
        mut cells: Vec<Var>,
        selector: Var,
        combinations: Vec<Set>,
        digits: Set,
        peers: &[CellSet],
    ) -> Self {
        let (mut having, mut contents) = ([0; 16], [0; 16]);
        for (number, &combination) in combinations.iter().enumerate() {
            members(combination).for_each(|place| having[place as usize] |= 1 << number);
            contents[number] = combination | (digits & !combination) << 16;
        }
        let outside = !CellSet::of(&cells);
        let sees = cells.iter().map(|&cell| peers[usize::from(cell)] & outside).collect();
        cells.push(selector);
        let having = Unions::new(&having[..digits.count_ones() as usize]);
        let contents = Unions::new(&contents[..combinations.len()]);
        Self { vars: cells, sees, combinations, digits, having, contents }
    }

    fn parts(&self) -> (&[Var], Var) {
        (&self.vars[..self.sees.len()], self.vars[self.sees.len()])
    }

    /// Blames, for each of the `lost` combinations, a cell that misses it or a digit with no cell.
    fn explain_selector(&self, mut lost: Set, store: &Store, nogood: &mut Nogood) {
        let (cells, _) = self.parts();
        let absent = cells.iter().fold(self.digits, |absent, &cell| absent & !store[cell]);
        while lost != 0 {
            let combination = self.combinations[lost.trailing_zeros() as usize];
            let missing = cells.iter().filter(|&&cell| store[cell] & combination == 0);
            let cost = |cell: Var| {
                let new = nogood.lacks(cell, combination);
                u32::from(new != 0) + u32::from(new & nogood.recent[cell] != 0)
            };
            if let Some(&cell) = missing.min_by_key(|&&cell| cost(cell)) {
                nogood.add(cell, combination);
                lost &= self.having.of(nogood.root[cell] & !nogood.values[cell]);
            } else {
                let digit = least(combination & absent);
                cells.iter().for_each(|&cell| nogood.add(cell, digit));
                lost &= !self.having.of(digit);
            }
        }
    }
}

impl Propagator for Combination {
    fn vars(&self) -> &[Var] {
        &self.vars
    }

    fn narrow(&self, store: &mut Store) {
        let (cells, selector) = self.parts();
        let (mut live, mut once, mut twice, mut placed) = (store[selector], 0, 0, 0);
        for &cell in cells {
            let set = store[cell];
            live &= self.having.of(set);
            twice |= once & set;
            once |= set;
            placed |= if is_open(set) { 0 } else { set };
        }
        live &= !self.having.of(self.digits & !once);
        store.keep(selector, live);
        let contents = self.contents.of(live);
        let (possible, required) = (contents & 0xffff, self.digits & !(contents >> 16) & !placed);
        if once & !possible != 0 {
            // That wakes this again, to look for required digits among what is left.
            return store.keep_all(cells, possible);
        }
        for digit in members(required).map(|place| 1 << place) {
            if twice & digit == 0 {
                if let Some(&cell) = cells.iter().find(|&&cell| store[cell] & digit != 0) {
                    store.keep(cell, digit);
                }
                return;
            }
            let mut seeing = !CellSet::default();
            for (&cell, &sees) in cells.iter().zip(&self.sees) {
                seeing = seeing & if store[cell] & digit != 0 { sees } else { !CellSet::default() };
            }
            seeing.for_each(|cell| store.keep(cell, !digit));
        }
    }

    fn explain(&self, change: &Change, values: Set, store: &Store, nogood: &mut Nogood) -> Set {
        let (cells, selector) = self.parts();
        if change.var == selector {
            self.explain_selector(values, store, nogood);
            return values;
        }
        let is_inside = cells.contains(&change.var);
        if is_inside && self.having.of(values) & store[selector] == 0 {
            nogood.add(selector, self.having.of(values));
            return values;
        }
        let digit = if is_inside { change.kept } else { !change.kept };
        nogood.add(selector, !self.having.of(digit));
        for (&cell, sees) in cells.iter().zip(&self.sees) {
            if cell != change.var && !sees.contains(change.var) {
                nogood.add(cell, digit);
            }
        }
        !change.kept
    }
}
