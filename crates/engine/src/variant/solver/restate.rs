//! Gets a model's sums ready for a search: adds those that follow, and states each in the best way.

use super::derive::{self, Area};
use super::model::{Model, Sum};
use super::sets::combinations;
use super::store::{MAX_VALUES, Var};

/// A sum of this many cells or more that is no cage says little by itself.
const LONG: usize = 5;

/// The most long sums that others are derived from.
const MAX_LONG: usize = 24;

/// The sums of a model as they were first stated, given or derived.
pub struct Sums {
    known: Vec<Sum>,
    given: Vec<Area>,
    /// The given ones that are long.
    pub long: Vec<Area>,
}

impl Sums {
    /// Restates the sums of `model`.
    pub fn new(model: &mut Model) -> Self {
        let known = std::mem::take(&mut model.sums);
        known.iter().for_each(|sum| restate(model, sum));
        let mut long = derive::areas(model, &model.sums);
        long.retain(|sum| sum.cells.len() >= LONG);
        long.truncate(MAX_LONG);
        Self { given: derive::areas(model, &known), known, long }
    }

    /// Adds the derived sums that are quick to find, and says whether there were any.
    pub fn derive(&mut self, model: &mut Model) -> bool {
        let before = self.known.len();
        if !self.given.is_empty() {
            let gap = Vec::from_iter(derive::gap(model, &self.given));
            self.given.extend(derive::areas(model, &gap));
            self.add(model, gap);
            self.add(
                model,
                derive::innies_and_outies(
                    &self.given,
                    &derive::simple_blocks(model),
                    model.size().side(),
                ),
            );
        }
        self.known.len() > before
    }

    /// Adds those that repay the looking only if the puzzle is hard.
    pub fn derive_more(&mut self, model: &mut Model) {
        if self.given.is_empty() {
            return;
        }
        let mut blocks = derive::box_blocks(model);
        self.add(model, derive::innies_and_outies(&self.given, &blocks, model.size().side()));
        if !self.long.is_empty() {
            blocks.extend(derive::simple_blocks(model));
            self.add(model, derive::long_innies_and_outies(&self.long, &blocks));
        }
    }

    fn add(&mut self, model: &mut Model, derived: Vec<Sum>) {
        for sum in derived {
            if !self.known.contains(&sum) {
                restate(model, &sum);
                self.known.push(sum);
            }
        }
    }
}

/// Adds `sum` to `model`: as marks, a link or a choice of combinations if it can, and else as it is.
fn restate(model: &mut Model, sum: &Sum) {
    let (size, total) = (model.size(), sum.total);
    match sum.terms[..] {
        [] if total == 0 => {}
        [] => model.sets[0] = 0,
        _ if !sum.terms.iter().all(|term| model.is_cell(term.0)) => model.sums.push(sum.clone()),
        [(var, weight)] => {
            let digit = (1..=size.side() as i32).find(|digit| weight * digit == total);
            model.sets[usize::from(var)] &= digit.map_or(0, |digit| 1 << (digit - 1));
        }
        _ if choose_combination(model, sum) => {}
        [(a, a_weight), (b, b_weight)] => {
            let relation = model.relation(&|a, b| a_weight * a + b_weight * b == total);
            model.links.push((a, b, relation));
        }
        _ => model.sums.push(sum.clone()),
    }
}

/// Says whether `sum` is a cage with few enough combinations for a selector, and if so adds it.
fn choose_combination(model: &mut Model, sum: &Sum) -> bool {
    let cells: Vec<Var> = sum.terms.iter().map(|term| term.0).collect();
    let is_cage =
        cells.len() > 2 && sum.terms.iter().all(|term| term.1 == 1) && model.are_distinct(&cells);
    is_cage && {
        let (digits, limit) = (model.size().digits().into(), MAX_VALUES as usize + 1);
        let all = combinations(digits, cells.len(), sum.total, limit);
        model.choose(cells, all)
    }
}
