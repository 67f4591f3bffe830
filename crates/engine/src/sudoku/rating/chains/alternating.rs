//! Cycles and forcing chains: single paths whose links are weak and strong in turn.
//!
//! In a forcing chain, an assumption leads to its own negation. In a cycle, it leads back to itself.
//! The ring then holds one way round or the other, so a candidate that sees both a node that is on
//! and a node that is off, of its own digit, can go.

use super::super::geometry::*;
use super::super::position::{Options, Position};
use super::super::technique::Technique;
use super::branch::alone;
use super::reach::{Graph, Reach, Row, with_width};
use super::{Branch, Cause, Chain, Form, Keeper, Kind, Links, Literal, Node, Proof, Rank, beats};

/// The assumptions that are worth following.
#[derive(Default)]
struct Starts {
    /// Those that refute themselves, each with the size of its chain.
    refuted: Vec<(Literal, u32)>,
    /// Those that may be on a useful cycle, each with the least size that it could have.
    circular: Vec<(u32, Candidate)>,
}

/// Gives `keeper` the cycles and forcing chains that it wants, in a position with no pointing or
/// claiming. Those that keep to one digit are looked for on `digits` alone; returns the digits that
/// may have some. `truth` is the solution, if the position is known to have one.
pub fn search<K: Keeper>(
    position: &Position,
    digits: Nine,
    truth: Option<&Candidates>,
    branch: &mut Branch,
    keeper: &mut K,
) -> Nine {
    let [_, two, three, _] = position.sheet.candidates.crowding();
    let mut fruitful = 0;
    for links in [Links::X, Links::Y, Links::Both] {
        let among = match links {
            Links::X => position.select(two, digits),
            Links::Y => position.select(ring_cells(position, two & !three, truth), ALL_NINE),
            Links::Both => position.select(two, ALL_NINE),
        };
        if among.is_empty() || !beats(cycle_rank(links, 4, Candidate(0)), keeper.bar()) {
            continue;
        }
        let bar = keeper.bar();
        let starts = with_width!(among, screen(position, &among, links, K::KEEPS_ONE, bar));
        if links == Links::X && !starts.refuted.is_empty() {
            fruitful = digits;
        }
        for (start, size) in starts.refuted {
            let bar = keeper.bar_to_prove(position, start.negated());
            if beats(chain_rank(links, size, start), bar) {
                refute(position, links, start, size, branch, keeper);
            }
        }
        // A Y link is in one cell, so leaving other cells out makes no new ones.
        let few = (links == Links::Y && !starts.circular.is_empty()).then(|| Options::new(&among));
        let options = few.as_ref().unwrap_or(&position.options);
        for (size, start) in starts.circular {
            if beats(cycle_rank(links, size, start), keeper.bar()) {
                cycles(position, options, links, start, branch, keeper);
            }
        }
    }
    fruitful
}

/// Those of `cells`, which have two candidates, that may be on a Y-cycle.
///
/// On a cycle, each link joins a true candidate to a false one. So if the solution is known, a cell
/// needs one peer whose true digit is its false one, and another peer the other way round.
fn ring_cells(position: &Position, mut cells: Cells, truth: Option<&Candidates>) -> Cells {
    let Some(truth) = truth else { return cells };
    let mut last = 0;
    while cells != std::mem::replace(&mut last, cells) {
        for cell in cells.ones() {
            let digits = position.digits(cell);
            let [a, b] = [digits.first(), digits.ilog2() as usize].map(|digit| {
                let true_cells = truth.0[digit];
                let opposite = if true_cells.has(cell) { !true_cells } else { true_cells };
                position.sheet.places(digit) & opposite & cells & PEERS[cell]
            });
            let is_linked = (a != 0) & (b != 0) & (a | b).has_several();
            cells &= !(Cells::from(!is_linked) << cell);
        }
    }
    cells
}

/// What [`search`] does, by following every assumption to its end.
#[cfg(test)]
pub fn search_plainly(position: &Position, keeper: &mut impl Keeper) {
    let branch = &mut Branch::default();
    for links in [Links::X, Links::Y, Links::Both] {
        for start in position.candidates() {
            cycles(position, &position.options, links, start, branch, keeper);
            if links != Links::Y {
                refute(position, links, Literal::on(start), u32::MAX, branch, keeper);
                refute(position, links, Literal::off(start), u32::MAX, branch, keeper);
            }
        }
    }
}

fn cycle_rank(links: Links, size: u32, start: Candidate) -> Rank {
    let base = if links == Links::Both { 7.0 } else { 6.5 };
    Rank::new(base, size, Kind::Alternating(links), [start.0, 0, 0])
}

fn chain_rank(links: Links, size: u32, start: Literal) -> Rank {
    let base = if links == Links::Both { 7.0 } else { 6.6 };
    let turn = [start.candidate().0, if start.is_on() { 1 } else { 2 }, 0];
    Rank::new(base, size, Kind::Alternating(links), turn)
}

/// Finds where chains and cycles that beat `bar` can start.
fn screen<const W: usize>(
    position: &Position,
    among: &Candidates,
    links: Links,
    only_best: bool,
    mut bar: Option<Rank>,
) -> Starts {
    let graph = Graph::<W>::new(position, among, links);
    let mut reach = Reach::off(&graph);
    let mut refuted = Vec::new();
    let (mut never_on, mut never_off) = (Row::<W>::EMPTY, Row::<W>::EMPTY);
    // Level k shows the chains and the cycles of size 2k + 2.
    for size in (4..).step_by(2) {
        if !beats(cycle_rank(links, size, Candidate(0)), bar) {
            break;
        }
        let has_grown = reach.deepen();
        if links != Links::Y {
            reach.diagonal().without(never_on).for_each(|a| {
                never_on = never_on.or(Row::only(a));
                refuted.push((Literal::on(graph.candidates[a]), size));
            });
        }
        // A candidate can be refuted off only if a partner of it can be refuted on.
        if !refuted.is_empty() {
            graph.linked.without(never_off).for_each(|a| {
                if !reach.via()[a].and(graph.strong[a]).is_empty() {
                    never_off = never_off.or(Row::only(a));
                    refuted.push((Literal::off(graph.candidates[a]), size));
                }
            });
        }
        if only_best && !refuted.is_empty() {
            refuted.sort_unstable_by_key(|&(start, size)| (size, start.index()));
            let rank = chain_rank(links, refuted[0].1, refuted[0].0);
            bar = if beats(rank, bar) { Some(rank) } else { bar };
        }
        if !has_grown {
            break;
        }
    }
    // Whatever a cycle eliminates refutes itself too, in at most two more nodes.
    let has_none = links == Links::X && refuted.is_empty();
    let circular = if has_none { Vec::new() } else { circular(position, &graph, &reach) };
    Starts { refuted, circular }
}

/// The candidates that may be on a useful cycle, each after the least size that it could have.
///
/// On a cycle, a node `p` that is on and a node `q` that is off each lead to the other. To be of
/// use it needs such a pair on one digit, with a common peer that has the digit.
fn circular<const W: usize>(
    position: &Position,
    graph: &Graph<W>,
    reach: &Reach<W>,
) -> Vec<(u32, Candidate)> {
    let mut starts = Vec::new();
    graph.linked.for_each(|q| {
        let leads_back = |p: usize| !reach.via()[q].and(graph.strong[p]).is_empty();
        let (cell, digit) = (graph.candidates[q].cell(), graph.candidates[q].digit());
        let victims = position.sheet.places(digit) & PEERS[cell];
        let reached = reach.rows()[q].and(graph.linked);
        let alike = reached.and(graph.of_digit[digit]).without(graph.strong[q]);
        let useful =
            alike.filter(|p| leads_back(p) & (victims & PEERS[graph.candidates[p].cell()] != 0));
        if useful.is_empty() {
            return;
        }
        // Going out and back along strong links is no cycle: each node needs two neighbours.
        let mut on = reached.filter(leads_back);
        let mut off = Row::EMPTY;
        on.for_each(|p| off = off.or(graph.strong[p]));
        loop {
            off = off.filter(|node| graph.weak[node].and(on).has_several());
            let kept = on.filter(|node| graph.weak[node].and(off).has_several());
            if !off.has(q) || kept.and(useful).is_empty() {
                return;
            }
            if std::mem::replace(&mut on, kept) == kept {
                break;
            }
        }
        let round_trip = |p: usize| {
            let mut back = if graph.strong[q].has(p) { 1 } else { u32::MAX };
            graph.strong[q].for_each(|b| back = back.min(2 + reach.distance(b, graph.strong[p])));
            2 * (reach.distance(p, Row::only(q)) + back)
        };
        let mut least = u32::MAX;
        useful.and(on).for_each(|p| least = least.min(round_trip(p)));
        on.for_each(|start| starts.push((least.max(round_trip(start)), graph.candidates[start])));
    });
    starts.sort_unstable_by_key(|&(size, start)| (start, size));
    starts.dedup_by_key(|&mut (_, start)| start);
    starts.sort_unstable();
    starts
}

/// Offers the chain from `start` to its negation, if there is one of at most `limit` nodes.
fn refute(
    position: &Position,
    links: Links,
    start: Literal,
    limit: u32,
    branch: &mut Branch,
    keeper: &mut impl Keeper,
) {
    let end = start.negated();
    branch.assume(start);
    branch.explore(&position.options, links, limit);
    if !branch.holds(end) {
        return;
    }
    let rank = chain_rank(links, branch.depth(end), start);
    if beats(rank, keeper.bar_to_prove(position, end)) {
        let branches = vec![branch.extract(position, end, &mut Vec::new())];
        let chain = Chain { form: Form::Refutation, branches, lemmas: Vec::new() };
        let technique = if links == Links::X { Technique::XChain } else { Technique::ForcingChain };
        keeper.keep(position, Proof::of(end, technique, rank, chain));
    }
}

/// Offers the cycles through `start` in `options`: from each node that is on, by its first derivation, to a
/// candidate that has a strong link back to `start`.
fn cycles(
    position: &Position,
    options: &Options,
    links: Links,
    start: Candidate,
    branch: &mut Branch,
    keeper: &mut impl Keeper,
) {
    let is_wanted = |size: &u32| beats(cycle_rank(links, *size, start), keeper.bar());
    let limit = match keeper.bar() {
        Some(_) => (4..2 * 729).step_by(2).take_while(is_wanted).last().unwrap_or(0),
        None => u32::MAX,
    };
    branch.assume(Literal::on(start));
    branch.explore(options, links, limit);
    let partners = start.links(alone(options.rivals(start)) & links.strong());
    let partners: Vec<_> = partners.collect();
    for end in branch.nodes().skip(1).map(|node| node.literal).filter(|end| end.is_on()) {
        let from = end.candidate();
        for (constraint, last) in from.links(options.rivals(from) & links.weak()) {
            let Some(&(back, _)) = partners.iter().find(|&&(_, partner)| partner == last) else {
                continue;
            };
            let mut is_simple = true;
            branch.trace(position, end, |node| is_simple &= node.literal != Literal::off(last));
            if is_simple {
                let mut ring = branch.extract(position, end, &mut Vec::new());
                ring.push(Node {
                    literal: Literal::off(last),
                    cause: Cause::Weak(constraint, from),
                });
                offer_cycle(position, links, ring, back, keeper);
            }
        }
    }
}

fn offer_cycle(
    position: &Position,
    links: Links,
    ring: Vec<Node>,
    back: Constraint,
    keeper: &mut impl Keeper,
) {
    let mut seen = [Candidates::default(); 2];
    let mut outside = ALL_CELLS;
    for literal in ring.iter().map(|node| node.literal) {
        let (cell, digit) = (literal.candidate().cell(), literal.candidate().digit());
        seen[usize::from(literal.is_on())].0[digit] |= PEERS[cell];
        outside &= !(1 << cell);
    }
    let victims = position.select(outside, ALL_NINE).and(&seen[0]).and(&seen[1]);
    let rank = cycle_rank(links, ring.len() as u32, ring[0].literal.candidate());
    if victims.iter().any(|victim| beats(rank, keeper.bar_to_prove(position, Literal::off(victim))))
    {
        let technique = match links {
            Links::X => Technique::XCycle,
            Links::Y => Technique::YCycle,
            Links::Both => Technique::XyCycle,
        };
        let chain = Chain { form: Form::Cycle(back), branches: vec![ring], lemmas: Vec::new() };
        keeper.keep(position, Proof::new(technique, rank, victims, chain));
    }
}
