//! Bounds on several sums at once.
//!
//! Two little killers may each reach their total with 8s and 9s to spare, and yet not both, if they
//! cross the same boxes. Added together and grouped anew by house, they have less slack than the
//! two had between them, and that is a constraint worth having.

use crate::variant::solver::derive::Area;
use crate::variant::solver::model::Model;
use crate::variant::solver::sets::{CellSet, members};

/// The most sums that are added together.
const MAX_PARTS: usize = 4;

/// How much one more sum may add to the slack.
const MAX_RISE: i32 = 3;

/// With more slack than this a bound hardly ever bites.
const MAX_SLACK: i32 = 20;

/// How many of the tightest are kept.
const KEPT: usize = 6;

/// Some sums added together.
pub struct Merged {
    /// Cells that must differ. A cell that is in two of the sums is in two groups.
    pub groups: Vec<CellSet>,
    pub total: i32,
}

/// The merged sums that are tighter than their parts: from below for a `sign` of 1, and from above
/// for -1. There must be at most 32 `sums`.
pub fn merged(model: &Model, sums: &[Area], sign: i32) -> Vec<Merged> {
    let merge = |chosen: u32| {
        let parts: Vec<_> = members(chosen).map(|at| sums[at as usize]).collect();
        Merged { groups: regroup(model, &parts), total: parts.iter().map(|sum| sum.total).sum() }
    };
    let slack = |chosen: u32| merge(chosen).slack(sign, model.size().side() as i32);
    let alone: Vec<_> = (0..sums.len()).map(|at| slack(1 << at)).collect();
    let mut found = Vec::new();
    for first in 0..sums.len() {
        let (mut chosen, mut current) = (1 << first, alone[first]);
        for _ in 1..MAX_PARTS {
            let larger = (0..sums.len()).map(|at| chosen | 1 << at).filter(|&it| it != chosen);
            match larger.map(|larger| (slack(larger), larger)).min() {
                Some(best) if best.0 <= current + MAX_RISE => (current, chosen) = best,
                _ => break,
            }
            if current <= MAX_SLACK && current < members(chosen).map(|at| alone[at as usize]).sum()
            {
                found.push((current, chosen));
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    found.iter().take(KEPT).map(|&(_, chosen)| merge(chosen)).collect()
}

/// Takes again and again the house that has the most of the cells left.
fn regroup(model: &Model, parts: &[Area]) -> Vec<CellSet> {
    // The cells that are there at least once, at least twice, and so on.
    let mut layers = [CellSet::default(); MAX_PARTS + 1];
    for mut carried in parts.iter().map(|sum| sum.cells) {
        for layer in &mut layers {
            (*layer, carried) = (*layer | carried, *layer & carried);
        }
    }
    let mut groups = Vec::new();
    while !layers[0].is_empty() {
        let group = model.largest_group(layers[0]);
        for at in 0..MAX_PARTS {
            layers[at] = layers[at] & !group | layers[at + 1] & group;
        }
        groups.push(group);
    }
    groups
}

impl Merged {
    fn slack(&self, sign: i32, side: i32) -> i32 {
        let extreme = |cells: &CellSet| {
            let count = cells.len() as i32;
            count * (count - 1) / 2 + if sign > 0 { count } else { -count * side }
        };
        sign * self.total - self.groups.iter().map(extreme).sum::<i32>()
    }
}
