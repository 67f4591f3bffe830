//! What a person reads from a puzzle's rules before writing any digit.

use std::borrow::Cow;

use super::Level;
use super::agenda::{WORD, bits};
use super::areas::{Leftovers, innies_and_outies, leftovers};
use super::clue::{Clue, Shape, Source};
use crate::variant::grid::Size;
use crate::variant::layout::Layout;
use crate::variant::rule::{Kind, Rule};
use crate::variant::rules::definition;
use crate::variant::solver::{CellSet, Model, Set, Sum, Var, combinations};

pub struct Sheet<'a> {
    pub layout: &'a Layout,
    pub rules: Cow<'a, [Rule]>,
    /// For each cell, those that must differ from it.
    pub peers: Vec<CellSet>,
    /// The rows, the columns, and then the rest.
    pub houses: Vec<Vec<Var>>,
    /// For each house, the rule that makes it one, unless the layout does.
    pub makers: Vec<Option<usize>>,
    /// For each cell, a bit for each of its houses. Those whose numbers are 64 apart share one.
    pub houses_of: Vec<u64>,
    pub clues: Vec<Clue>,
    /// For each page of clues and each cell, a bit for each of the cell's clues.
    clues_of: Vec<Vec<u64>>,
    pub leftovers: Vec<Leftovers>,
}

impl<'a> Sheet<'a> {
    /// It takes each rule as the solver is told it, so a new kind of rule needs nothing here.
    /// It may leave out what only a level above `limit` would use.
    pub fn new(layout: &'a Layout, rules: &'a [Rule], limit: Level) -> Self {
        let size = layout.size();
        let rules = match rules.iter().any(|rule| rule.kind == Kind::Windoku) {
            true => rules.iter().flat_map(|rule| as_drawn(size, rule)).collect(),
            false => Cow::Borrowed(rules),
        };
        let all = Set::from(size.digits());
        let mut model = Model::new(layout, &vec![size.digits(); size.area()], &rules);
        let (mut makers, mut clues) =
            (vec![None; model.houses.len()], Vec::with_capacity(2 * rules.len()));
        for (number, rule) in rules.iter().enumerate() {
            model.sets.truncate(size.area());
            model.sets.fill(all);
            (definition(rule.kind).constrain)(rule, &mut model);
            makers.resize(model.houses.len(), Some(number));
            let mut add =
                |cells, shape| clues.push(Clue { source: Source::Rule(number), cells, shape });
            take_constraints(&mut model, rule, &mut add);
        }
        let Model { peers, houses, .. } = model;
        clues.extend(innies_and_outies(size, &houses, &rules, limit));
        let mut houses_of = vec![0; size.area()];
        for (number, house) in houses.iter().enumerate() {
            house.iter().for_each(|&cell| houses_of[usize::from(cell)] |= 1 << (number % WORD));
        }
        let mut clues_of = vec![vec![0; size.area()]; clues.len().div_ceil(WORD)];
        for (number, clue) in clues.iter().enumerate() {
            let page = &mut clues_of[number / WORD];
            clue.cells.iter().for_each(|&cell| page[usize::from(cell)] |= 1 << (number % WORD));
        }
        let leftovers = if limit >= Level::Hard { leftovers(layout) } else { Vec::new() };
        Self { layout, rules, peers, houses, makers, houses_of, clues, clues_of, leftovers }
    }

    /// The numbers of the houses that have this bit in [`Self::houses_of`].
    #[inline]
    pub fn houses_at(&self, bit: usize) -> impl Iterator<Item = usize> {
        let count = self.houses.len();
        std::iter::successors(Some(bit), move |number| Some(number + WORD).filter(|&it| it < count))
    }

    /// A bit for each clue of a page that has one of `cells`.
    #[inline]
    pub fn clues_on(&self, page: usize, cells: CellSet) -> u64 {
        let (clues_of, mut clues) = (&self.clues_of[page], 0);
        cells.for_each(|cell| clues |= clues_of[usize::from(cell)]);
        clues
    }

    /// The clues that have one of `cells`.
    pub fn clues_with(&self, cells: CellSet) -> impl Iterator<Item = &Clue> {
        let pages = self.clues.chunks(WORD).enumerate();
        pages.flat_map(move |(page, clues)| bits(self.clues_on(page, cells)).map(|bit| &clues[bit]))
    }

    pub fn size(&self) -> Size {
        self.layout.size()
    }
}

/// A windoku's windows alone, since the houses that follow from them take an argument to see.
fn as_drawn(size: Size, rule: &Rule) -> Vec<Rule> {
    match rule.kind {
        Kind::Windoku => {
            size.windows().into_iter().map(|it| Rule::new(Kind::ExtraRegion, it)).collect()
        }
        _ => vec![rule.clone()],
    }
}

/// Takes what `rule` has just added to `model`.
fn take_constraints(model: &mut Model, rule: &Rule, add: &mut dyn FnMut(Vec<Var>, Shape)) {
    let (size, all) = (model.size(), Set::from(model.size().digits()));
    let sets = &model.sets[..size.area()];
    if sets.iter().fold(all, |common, set| common & set) != all {
        let (cells, marks) = (0..).zip(sets.iter().copied()).filter(|it| it.1 != all).unzip();
        add(cells, Shape::Marks(marks));
    }

    // A line is read in one go, and a rule of the whole grid an edge at a time.
    let links = std::mem::take(&mut model.links);
    for links in links.chunks(if rule.cells.is_empty() { 1 } else { links.len().max(1) }) {
        let mut cells = Vec::from_iter(links.iter().flat_map(|link| [link.0, link.1]));
        cells.sort_unstable();
        cells.dedup();
        let place = |cell| cells.partition_point(|&other| other < cell);
        let links = links.iter().map(|&(a, b, it)| (place(a), place(b), model.table(a, b, it)));
        let shape = Shape::Links(links.collect());
        add(cells, shape);
    }

    for Sum { terms, total } in between_cells(std::mem::take(&mut model.sums), size) {
        let (cells, weights): (Vec<_>, Vec<_>) = terms.into_iter().unzip();
        let is_cage = weights.iter().all(|&weight| weight == 1) && model.are_distinct(&cells);
        let shape = match is_cage {
            true => Shape::Combinations(combinations(all, cells.len(), total, usize::MAX)),
            false => Shape::Sum(weights, total),
        };
        add(cells, shape);
    }
    model.choices.drain(..).for_each(|it| add(it.cells, Shape::Combinations(it.combinations)));
    for (cells, options) in model.clauses.drain(..).map(|clause| clause.into_iter().unzip()) {
        add(cells, Shape::AnyOf(options));
    }
    model.propagators.drain(..).for_each(|it| add(it.vars().to_vec(), Shape::Own(it)));
}

/// Pieces that the solver holds equal to a variable of its own are equal two by two.
fn between_cells(sums: Vec<Sum>, size: Size) -> Vec<Sum> {
    let is_plain = |sum: &Sum| sum.terms.iter().all(|term| usize::from(term.0) < size.area());
    if sums.iter().all(is_plain) {
        return sums;
    }
    let (mut plain, pieces): (Vec<_>, Vec<_>) = sums.into_iter().partition(is_plain);
    for (at, a) in pieces.iter().enumerate() {
        for b in pieces[..at].iter().rev().take(size.side()) {
            let taken_away = b.terms.iter().map(|&(cell, weight)| (cell, -weight));
            let terms = a.terms.iter().copied().chain(taken_away);
            plain.push(Sum::new(terms.collect(), a.total - b.total));
        }
    }
    plain.retain(is_plain);
    plain
}
