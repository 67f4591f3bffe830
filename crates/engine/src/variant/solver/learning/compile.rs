//! Turns a model into a network.

use super::clauses::{Clauses, Literal};
use super::network::{HOUSE_BITS, Link, Network, PROPAGATOR_BITS, Wiring};
use crate::variant::solver::model::{Model, Table};
use crate::variant::solver::propagators::{Combination, Linear, Propagator};
use crate::variant::solver::sets::{CellSet, Set, Unions, members};
use crate::variant::solver::store::{Store, Var};

/// The network, and its variables before any propagation. It takes the model's own propagators.
pub fn compile(model: &mut Model) -> (Network, Store) {
    let (size, digits) = (model.size(), Set::from(model.size().digits()));
    let mut propagators: Vec<Box<dyn Propagator>> = Vec::new();
    for choice in &model.choices {
        let (cells, combinations) = (choice.cells.clone(), choice.combinations.clone());
        let combination =
            Combination::new(cells, choice.selector, combinations, digits, &model.peers);
        propagators.push(Box::new(combination));
    }
    for sum in &model.sums {
        propagators.push(Box::new(Linear::new(&model.groups(sum), sum.total, &|a, b| {
            model.are_peers(a, b)
        })));
    }
    propagators.append(&mut model.propagators);

    let mut wiring = vec![Wiring::default(); model.sets.len()];
    let mut peers = Vec::with_capacity(3 * size.side() * size.area());
    let open = apply_givens(model);
    for ((cell, wiring), &own) in (0..).zip(&mut wiring).zip(&model.peers) {
        let start = peers.len() as u32;
        if open.contains(cell) {
            (own & open).for_each(|peer| peers.push(peer));
        }
        wiring.peers = (start, peers.len() as u32);
    }
    let mut wake = |vars: &[Var], bit: usize| {
        vars.iter().for_each(|&var| wiring[usize::from(var)].wakes[bit / 64] |= 1 << (bit % 64));
    };
    for (number, cells) in model.houses.iter().enumerate() {
        wake(cells, number % HOUSE_BITS);
    }
    for (number, propagator) in propagators.iter().enumerate() {
        wake(propagator.vars(), HOUSE_BITS + number % PROPAGATOR_BITS);
    }
    let (links, tables) = links(model, &mut wiring);
    let mut store = Store::new(&model.sets);
    let clauses = clauses(model, &mut store);
    let network = Network {
        digits,
        side: size.side(),
        wiring,
        peers,
        links,
        tables,
        houses: model.houses.concat(),
        propagators,
        clauses,
        agenda: Default::default(),
        read: 0,
    };
    (network, store)
}

/// Takes the digit of each given from its peers, so that the network need not list either as a peer
/// of the other. Returns the other cells.
fn apply_givens(model: &mut Model) -> CellSet {
    let (mut open, mut seeing) = (CellSet::default(), [CellSet::default(); 16]);
    for ((cell, &set), &peers) in (0..).zip(&model.sets).zip(&model.peers) {
        if set.is_power_of_two() {
            let place = set.trailing_zeros() as usize;
            seeing[place] = seeing[place] | peers;
        } else {
            open.insert(cell);
        }
    }
    for (place, cells) in seeing.into_iter().enumerate() {
        cells.for_each(|cell| model.sets[usize::from(cell)] &= !(1 << place));
    }
    open
}

/// Both directions of each relation, in the order of their first cells, and their tables.
fn links(model: &Model, wiring: &mut [Wiring]) -> (Vec<Link>, Vec<Unions>) {
    let (mut links, mut tables) = (Vec::with_capacity(2 * model.links.len()), Vec::new());
    // A relation has one pair of tables for cells that must also differ, and one for the others.
    let mut numbers = vec![[None; 2]; model.tables.len()];
    for &(a, b, relation) in &model.links {
        let must_differ = model.are_peers(a, b);
        let table = *numbers[relation.0][usize::from(must_differ)].get_or_insert_with(|| {
            tables.extend(both_ways(&model.table(a, b, relation), model.size().side()));
            tables.len() as u32 - 2
        });
        links.extend([Link { from: a, to: b, table }, Link { from: b, to: a, table: table + 1 }]);
    }
    links.iter().for_each(|link| wiring[usize::from(link.from)].links.1 += 1);
    let mut start = 0;
    for wiring in wiring.iter_mut() {
        (wiring.links, start) = ((start, start), start + wiring.links.1);
    }
    let mut sorted = vec![Link::default(); links.len()];
    for link in links {
        let end = &mut wiring[usize::from(link.from)].links.1;
        sorted[*end as usize] = link;
        *end += 1;
    }
    (sorted, tables)
}

fn both_ways(table: &Table, side: usize) -> [Unions; 2] {
    let (mut forth, mut back) = ([0; 16], [0; 16]);
    for (a, &row) in table.iter().enumerate() {
        forth[a] = row.into();
        members(forth[a]).for_each(|b| back[b as usize] |= 1 << a);
    }
    [Unions::new(&forth[..side]), Unions::new(&back[..side])]
}

/// The given clauses. One that has fewer than two literals left narrows `store` instead.
fn clauses(model: &Model, store: &mut Store) -> Clauses {
    let (mut clauses, mut literals) = (Clauses::new(&model.sets), Vec::new());
    for clause in &model.clauses {
        literals.clear();
        literals.extend(clause.iter().map(|&(var, set)| Literal::new(var, set & store[var])));
        literals.retain(|literal| literal.set() != 0);
        match literals[..] {
            [] => store.keep(0, 0),
            [only] => store.keep(only.var(), only.set()),
            [a, b, ..] => _ = clauses.add(&literals, [a.set(), b.set()], 0, 0),
        }
    }
    clauses
}
