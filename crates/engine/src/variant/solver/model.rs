//! The constraints in which rules are stated to the solver.

use super::propagators::Propagator;
use super::sets::{CellSet, Set};
use super::store::{MAX_VALUES, MAX_VARS, Var};
use crate::variant::grid::{Cell, Digits, Size};
use crate::variant::layout::Layout;
use crate::variant::rule::Rule;

/// For each digit of one cell, the digits that another may hold.
pub type Table = [Digits; 16];

/// A [`Table`] that a model knows.
#[derive(Clone, Copy)]
pub struct Relation(pub(super) usize);

/// Says that the values of some variables, each times its weight, add to a total. A variable's
/// lowest bit counts 1.
#[derive(Clone, PartialEq, Eq)]
pub struct Sum {
    /// In the order of their variables, each of which is there once.
    pub terms: Vec<(Var, i32)>,
    pub total: i32,
}

impl Sum {
    pub fn new(mut terms: Vec<(Var, i32)>, total: i32) -> Self {
        terms.sort_unstable();
        terms.dedup_by(|later, first| {
            first.1 += if later.0 == first.0 { later.1 } else { 0 };
            later.0 == first.0
        });
        terms.retain(|&(_, weight)| weight != 0);
        Self { terms, total }
    }
}

/// Says that some cells hold the digits of one of the combinations, each once.
pub struct Choice {
    pub cells: Vec<Var>,
    pub combinations: Vec<Set>,
    /// The variable whose value is the number of that combination.
    pub selector: Var,
}

/// The constraints of a puzzle, as its rules add them.
pub struct Model<'a> {
    layout: &'a Layout,
    rules: &'a [Rule],
    pub sets: Vec<Set>,
    /// For each cell, those that must differ from it.
    pub peers: Vec<CellSet>,
    /// The groups that hold every digit: the rows, the columns, and then the rest.
    pub houses: Vec<Vec<Var>>,
    /// The same as sets.
    pub(super) house_sets: Vec<CellSet>,
    pub(super) tables: Vec<Table>,
    pub links: Vec<(Var, Var, Relation)>,
    pub sums: Vec<Sum>,
    pub choices: Vec<Choice>,
    pub clauses: Vec<Vec<(Var, Set)>>,
    pub propagators: Vec<Box<dyn Propagator>>,
}

impl<'a> Model<'a> {
    /// The model of the layout and the marks. The rules are only there to be asked about.
    pub fn new(layout: &'a Layout, marks: &[Digits], rules: &'a [Rule]) -> Self {
        let size = layout.size();
        let mut model = Self {
            layout,
            rules,
            sets: marks.iter().map(|&set| set.into()).collect(),
            peers: vec![CellSet::default(); size.area()],
            houses: Vec::with_capacity(4 * size.side()),
            house_sets: Vec::with_capacity(4 * size.side()),
            tables: Vec::new(),
            links: Vec::new(),
            sums: Vec::new(),
            choices: Vec::new(),
            clauses: Vec::new(),
            propagators: Vec::new(),
        };
        (0..size.side()).for_each(|row| model.distinct(&size.row(row)));
        (0..size.side()).for_each(|column| model.distinct(&size.column(column)));
        layout.boxes().iter().chain(layout.regions()).for_each(|cells| model.distinct(cells));
        model
    }

    pub fn size(&self) -> Size {
        self.layout.size()
    }

    pub fn layout(&self) -> &'a Layout {
        self.layout
    }

    pub fn rules(&self) -> &'a [Rule] {
        self.rules
    }

    fn var(&self, cell: Cell) -> Var {
        self.size().index(cell) as Var
    }

    pub fn vars(&self, cells: &[Cell]) -> Vec<Var> {
        cells.iter().map(|&cell| self.var(cell)).collect()
    }

    /// A new variable with so many values, if there is room for it.
    pub(super) fn new_var(&mut self, values: usize) -> Option<Var> {
        (self.sets.len() < MAX_VARS && values <= MAX_VALUES as usize).then(|| {
            self.sets.push((1 << values) - 1);
            self.sets.len() as Var - 1
        })
    }

    /// Keeps only these values of the first variables.
    pub(super) fn narrow(&mut self, sets: &[Set]) {
        self.sets.iter_mut().zip(sets).for_each(|(own, set)| *own &= set);
    }

    /// The cell holds one of these digits.
    pub fn restrict(&mut self, cell: Cell, digits: Digits) {
        let var = self.var(cell);
        self.sets[usize::from(var)] &= Set::from(digits);
    }

    /// The two cells differ.
    pub fn differ(&mut self, a: Cell, b: Cell) {
        let (a, b) = (self.var(a), self.var(b));
        self.peers[usize::from(a)].insert(b);
        self.peers[usize::from(b)].insert(a);
    }

    /// The cells all differ. One that is listed twice is still one cell.
    pub fn distinct(&mut self, cells: &[Cell]) {
        let vars = self.vars(cells);
        let group = CellSet::of(&vars);
        for &var in &vars {
            let peers = &mut self.peers[usize::from(var)];
            *peers = *peers | group;
            peers.remove(var);
        }
        let (count, side) = (group.len(), self.size().side());
        if count > side {
            self.restrict(cells[0], 0);
        } else if count == side && !self.house_sets.contains(&group) {
            self.house_sets.push(group);
            self.houses.push(if vars.len() == side { vars } else { group.to_vec() });
        }
    }

    /// The relation of the pairs of digits that `allows` accepts.
    pub fn relation(&mut self, allows: &dyn Fn(i32, i32) -> bool) -> Relation {
        let (side, mut table) = (self.size().side() as i32, Table::default());
        for (a, row) in (1..=side).zip(&mut table) {
            *row = (1..=side).fold(0, |row, b| row | Digits::from(allows(a, b)) << (b - 1));
        }
        Relation(self.tables.iter().position(|known| *known == table).unwrap_or_else(|| {
            self.tables.push(table);
            self.tables.len() - 1
        }))
    }

    /// The digits of `a` and `b`, in that order, are in the relation.
    pub fn relate(&mut self, a: Cell, b: Cell, relation: Relation) {
        if a == b {
            let rows = self.tables[relation.0].iter().enumerate();
            self.restrict(a, rows.fold(0, |same, (place, row)| same | row & 1 << place));
        } else {
            self.links.push((self.var(a), self.var(b), relation));
        }
    }

    /// Each cell and the next hold digits that `allows` accepts.
    pub fn chain(&mut self, cells: &[Cell], allows: &dyn Fn(i32, i32) -> bool) {
        let relation = self.relation(allows);
        cells.windows(2).for_each(|pair| self.relate(pair[0], pair[1], relation));
    }

    /// Each cell and every later one hold digits that `allows` accepts.
    pub fn all_pairs(&mut self, cells: &[Cell], allows: &dyn Fn(i32, i32) -> bool) {
        let relation = self.relation(allows);
        for (at, &b) in cells.iter().enumerate() {
            cells[..at].iter().for_each(|&a| self.relate(a, b, relation));
        }
    }

    /// The cells add to `total`.
    pub fn sum(&mut self, cells: &[Cell], total: i32) {
        self.sums.push(Sum::new(self.terms(cells, 1), total));
    }

    /// The cells, each times its weight, add to `total`.
    pub fn weighted_sum(&mut self, terms: &[(Cell, i32)], total: i32) {
        let terms = terms.iter().map(|&(cell, weight)| (self.var(cell), weight));
        self.sums.push(Sum::new(terms.collect(), total));
    }

    fn terms(&self, cells: &[Cell], weight: i32) -> Vec<(Var, i32)> {
        cells.iter().map(|&cell| (self.var(cell), weight)).collect()
    }

    /// The pieces all add to the same.
    pub fn equal_sums(&mut self, pieces: &[&[Cell]]) {
        let Some(shortest) = (0..pieces.len()).min_by_key(|&at| pieces[at].len()) else { return };
        let side = self.size().side();
        let range = |cells: &&[Cell]| {
            let count = cells.len();
            let steps =
                if self.are_distinct(&self.vars(cells)) { count * (count - 1) / 2 } else { 0 };
            (count + steps, (count * side).saturating_sub(steps))
        };
        let (least, most) =
            pieces.iter().map(range).fold((0, usize::MAX), |a, b| (a.0.max(b.0), a.1.min(b.1)));
        // Several pieces tell each other more through a variable for their sum than two by two.
        let wants_var = pieces.len() > 2 && pieces[shortest].len() > 1;
        let total = wants_var.then(|| self.new_var((most + 1).saturating_sub(least))).flatten();
        for (at, piece) in pieces.iter().enumerate() {
            let (others, offset) = match total {
                Some(total) => (vec![(total, -1)], least as i32 - 1),
                None if at == shortest => continue,
                None => (self.terms(pieces[shortest], -1), 0),
            };
            self.sums.push(Sum::new([self.terms(piece, 1), others].concat(), offset));
        }
    }

    /// The cells hold the digits of one of the `combinations`, of which there are at most 16. It
    /// says no more than that they differ, and returns false, if there is no room for a variable.
    #[must_use]
    pub fn one_of(&mut self, cells: &[Cell], combinations: Vec<Set>) -> bool {
        self.distinct(cells);
        self.choose(self.vars(cells), combinations)
    }

    pub(super) fn choose(&mut self, cells: Vec<Var>, combinations: Vec<Set>) -> bool {
        let Some(selector) = self.new_var(combinations.len()) else { return false };
        self.choices.push(Choice { cells, combinations, selector });
        true
    }

    /// One of the cells, which are all different ones, holds one of the digits that it is paired with.
    pub fn any_of(&mut self, options: &[(Cell, Digits)]) {
        let clause = options.iter().map(|&(cell, digits)| (self.var(cell), digits.into()));
        self.clauses.push(clause.collect());
    }

    /// A constraint that has a propagator of its own.
    pub fn add(&mut self, propagator: Box<dyn Propagator>) {
        self.propagators.push(propagator);
    }

    /// The table of a link, without equal digits if its cells must differ.
    pub fn table(&self, a: Var, b: Var, relation: Relation) -> Table {
        let must_differ = Digits::from(self.are_peers(a, b));
        std::array::from_fn(|place| self.tables[relation.0][place] & !(must_differ << place))
    }

    /// The terms of `sum` in groups that have one weight and must differ. Larger groups give tighter
    /// bounds, so each starts from the house that has the most of the terms left.
    pub(super) fn groups(&self, sum: &Sum) -> Vec<(i32, Vec<Var>)> {
        let (mut rest, mut groups) = (sum.terms.clone(), Vec::new());
        while let Some(&(first, weight)) = rest.first() {
            let mut alike = CellSet::default();
            rest.iter()
                .filter(|it| it.1 == weight && self.is_cell(it.0))
                .for_each(|it| alike.insert(it.0));
            let mut group =
                if alike.len() > 3 { self.largest_group(alike).to_vec() } else { vec![first] };
            alike.for_each(|var| {
                if group.len() < 16 && group.iter().all(|&other| self.are_peers(var, other)) {
                    group.push(var);
                }
            });
            rest.retain(|term| !group.contains(&term.0));
            groups.push((weight, group));
        }
        groups
    }

    /// The most of `cells` that one house has.
    pub(super) fn largest_group(&self, cells: CellSet) -> CellSet {
        let shares = self.house_sets.iter().map(|&house| house & cells);
        shares.max_by_key(|share| share.len()).unwrap_or(cells)
    }

    pub(super) fn is_cell(&self, var: Var) -> bool {
        usize::from(var) < self.peers.len()
    }

    /// Whether every two of `vars` are cells that must differ.
    pub fn are_distinct(&self, vars: &[Var]) -> bool {
        (0..vars.len()).all(|at| vars[..at].iter().all(|&other| self.are_peers(vars[at], other)))
    }

    pub(super) fn are_peers(&self, a: Var, b: Var) -> bool {
        self.peers.get(usize::from(a)).is_some_and(|peers| peers.contains(b))
    }
}
