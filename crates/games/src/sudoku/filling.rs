//! A grid that a person fills in. A move writes, erases or pencils a digit: `r1c2=5`, `r1c2=` or `r1c2~5`.

use std::collections::BTreeSet;

use super::puzzle::cell_name;
use super::rating::mistake::shown;
use crate::game::{Scene, Tile};
use crate::model::{Result, bail, counted, fault, quote};

pub(crate) struct Filling {
    side: usize,
    givens: Vec<u8>,
    /// With 0 for a blank.
    pub(crate) digits: Vec<u8>,
    /// Cells and digits.
    pub(crate) pencilled: BTreeSet<(usize, u8)>,
}

impl Filling {
    pub(crate) fn new(givens: &[u8]) -> Self {
        let (side, digits) = (givens.len().isqrt(), givens.to_vec());
        Self { side, givens: givens.to_vec(), digits, pencilled: BTreeSet::new() }
    }

    pub(crate) fn play(&mut self, text: &str) -> Result<()> {
        let (side, unknown) = (self.side, || fault!("{} is not a move", quote(text)));
        let (name, symbol) = text.split_once(['=', '~']).ok_or_else(unknown)?;
        let cell =
            (0..side * side).find(|&cell| cell_name(cell, side) == name).ok_or_else(unknown)?;
        if self.givens[cell] != 0 {
            bail!("{name} is given, and stays as it is");
        }
        let digit = (1..=side as u8).find(|&digit| shown(digit).eq_ignore_ascii_case(symbol));
        match (digit, text.contains('~')) {
            (Some(digit), true) => {
                _ = self.pencilled.remove(&(cell, digit)) || self.pencilled.insert((cell, digit))
            }
            (Some(digit), false) => self.digits[cell] = digit,
            (None, _) if !symbol.is_empty() => return Err(unknown()),
            (None, _) if self.digits[cell] != 0 => self.digits[cell] = 0,
            (None, _) => self.pencilled.retain(|&(at, _)| at != cell),
        }
        Ok(())
    }

    /// `marks` gives a cell's beside `given`, and `fault` says what is broken, if anything is.
    pub(crate) fn scene(
        &self,
        marks: impl Fn(usize) -> Vec<(&'static str, bool)>,
        fault: Option<String>,
    ) -> Scene {
        let tile = |(cell, &digit): (usize, &u8)| {
            let marks = [vec![("given", self.givens[cell] != 0)], marks(cell)].concat();
            let notes = self.pencilled.range((cell, 0)..(cell + 1, 0)).filter(|_| digit == 0);
            let text = if digit == 0 { String::new() } else { shown(digit) };
            let notes = notes.map(|&(_, digit)| shown(digit)).collect();
            Tile { notes, ..Tile::new(cell_name(cell, self.side), text, &marks) }
        };
        let blanks = counted(self.digits.iter().filter(|&&digit| digit == 0).count(), "cell");
        let facts = [format!("{blanks} to fill")].into_iter().chain(fault).collect();
        let scene = Scene::new(self.side, self.digits.iter().enumerate().map(tile), facts);
        let labels = |letter| (1..=self.side).map(move |number| format!("{letter}{number}"));
        let scene = scene.labelled(labels('r'), labels('c'));
        Scene { symbols: (1..=self.side as u8).map(shown).collect(), ..scene }
    }
}
