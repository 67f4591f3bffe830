//! The constraints, as lists for the kernels to run through.

use super::balance::Balance;
use super::bound::Bound;
use super::cage::Cage;
use super::merge::merged;
use crate::variant::grid::Size;
use crate::variant::solver::derive::{self, Area};
use crate::variant::solver::model::{Model, Table};
use crate::variant::solver::store::Var;

/// The rows, columns and boxes of a plain 9x9 grid.
pub const CLASSIC_HOUSES: usize = 27;

pub struct Plan {
    pub side: usize,
    pub digits: u16,
    /// The number of cells and of variables of sums. Cages need no selectors here.
    pub vars: usize,
    /// Whether the first houses are those of a plain 9x9 grid, which have a kernel of their own.
    pub is_classic: bool,
    /// The cells of the houses, end to end.
    pub houses: Vec<Var>,
    /// Pairs of groups that hold the same digits.
    pub overlaps: Vec<[Vec<Var>; 2]>,
    /// The cells that must differ though they share no house.
    pub pairs: Vec<[Var; 2]>,
    pub links: Vec<([Var; 2], Table)>,
    pub cages: Vec<Cage>,
    pub balances: Vec<Balance>,
    pub bounds: Vec<Bound>,
    pub clauses: Vec<Vec<(Var, u16)>>,
}

impl Plan {
    /// All of `model` but the propagators of a rule's own. `long` has the sums that are worth merging.
    pub fn new(model: &Model, long: &[Area]) -> Self {
        let size = model.size();
        let is_classic = size == Size::CLASSIC && model.layout().has_boxes();
        let (mut balances, mut bounds) = (Vec::new(), Vec::new());
        for sum in &model.sums {
            if let Some(balance) = Balance::new(model, sum) {
                balances.push(balance);
            } else {
                let groups = model.groups(sum);
                bounds.extend([1, -1].map(|sign| Bound::new(&groups, sum.total, sign)));
            }
        }
        for sign in [1, -1] {
            for sum in merged(model, long, sign) {
                let groups: Vec<_> = sum.groups.iter().map(|cells| (1, cells.to_vec())).collect();
                bounds.push(Bound::new(&groups, sum.total, sign));
            }
        }
        let in_sums = model.sums.iter().flat_map(|sum| &sum.terms).map(|it| usize::from(it.0) + 1);
        let link = |&(a, b, relation)| ([a, b], model.table(a, b, relation));
        let narrow = |clause: &Vec<_>| clause.iter().map(|&(var, set)| (var, set as u16)).collect();
        Self {
            side: size.side(),
            digits: size.digits(),
            vars: in_sums.fold(size.area(), usize::max),
            is_classic,
            houses: model.houses.concat(),
            overlaps: derive::overlaps(model, if is_classic { CLASSIC_HOUSES } else { 0 }),
            pairs: pairs(model),
            links: model.links.iter().map(link).collect(),
            cages: model.choices.iter().map(|choice| Cage::new(model, choice)).collect(),
            balances,
            bounds,
            clauses: model.clauses.iter().map(narrow).collect(),
        }
    }

    pub fn area(&self) -> usize {
        self.side * self.side
    }
}

fn pairs(model: &Model) -> Vec<[Var; 2]> {
    let (mut peers, mut pairs) = (model.peers.clone(), Vec::new());
    for &house in &model.house_sets {
        house.for_each(|cell| peers[usize::from(cell)] = peers[usize::from(cell)] & !house);
    }
    for (a, others) in (0..).zip(peers) {
        others.for_each(|b| pairs.extend((a < b).then_some([a, b])));
    }
    pairs
}
