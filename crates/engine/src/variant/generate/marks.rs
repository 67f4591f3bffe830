//! Lines, dots and signs that are true of a filled grid, and that do not hide each other when drawn.

use super::{Family, Recipe};
use crate::Rng;
use crate::variant::grid::{Cell, Grid, Size};
use crate::variant::layout::Layout;
use crate::variant::rule::{Kind, Rule};

const STEPS: [(i8, i8); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

struct Marker<'a> {
    size: Size,
    solution: &'a Grid,
    rules: Vec<Rule>,
    /// For each cell, whether something is drawn in it.
    is_used: Vec<bool>,
}

/// Fails if a family finds no room.
pub fn of(recipe: &Recipe, layout: &Layout, solution: &Grid, rng: &mut Rng) -> Option<Vec<Rule>> {
    let size = layout.size();
    let mut marker =
        Marker { size, solution, rules: Vec::new(), is_used: vec![false; size.area()] };
    let sharing =
        [Family::Thermo, Family::Arrow, Family::OddEven].map(|it| usize::from(recipe.has(it)));
    let cells = size.area() * 2 / (3 + sharing.iter().sum::<usize>());
    for &family in &recipe.families {
        let before = marker.rules.len();
        match family {
            Family::Thermo => marker.lines(Kind::Thermometer, cells, rng),
            Family::Arrow => marker.lines(Kind::Arrow, cells, rng),
            Family::Kropki => marker.dots(rng),
            Family::OddEven => marker.parities(cells * 2 / 3, rng),
            Family::GreaterThan => marker.signs(layout),
            _ => continue,
        }
        (marker.rules.len() > before).then_some(())?;
    }
    Some(marker.rules)
}

impl Marker<'_> {
    fn digit(&self, cell: Cell) -> usize {
        self.solution.digits()[self.size.index(cell)].into()
    }

    fn is_free(&self, cell: Cell) -> bool {
        !self.is_used[self.size.index(cell)]
    }

    fn draw(&mut self, kind: Kind, cells: Vec<Cell>) {
        cells.iter().for_each(|&cell| self.is_used[self.size.index(cell)] = true);
        self.rules.push(Rule::new(kind, cells));
    }

    fn shuffled_cells(&self, rng: &mut Rng) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.size.cells());
        rng.shuffle(&mut cells);
        cells
    }

    /// Thermometers or arrows of three cells or more, until they cover about so many.
    fn lines(&mut self, kind: Kind, mut cells: usize, rng: &mut Rng) {
        for first in self.shuffled_cells(rng) {
            if cells >= 3 && self.is_free(first) {
                let walks = (0..4).filter_map(|_| self.walk(kind, first, rng));
                if let Some(line) = walks.max_by_key(Vec::len).filter(|line| line.len() >= 3) {
                    cells = cells.saturating_sub(line.len());
                    self.draw(kind, line);
                }
            }
        }
    }

    /// A line from `first` that keeps the rule, if a random walk finds one.
    fn walk(&self, kind: Kind, first: Cell, rng: &mut Rng) -> Option<Vec<Cell>> {
        let (mut line, mut rest) = (vec![first], self.digit(first));
        loop {
            let last = line[line.len() - 1];
            let fits = |&next: &Cell| {
                // A line that came back beside itself would be hard to follow.
                let turns_back = line[..line.len() - 1].iter().any(|it| it.is_adjacent(next));
                let digits = match kind {
                    Kind::Arrow => 1..=rest - usize::from(line.len() == 1),
                    _ => self.digit(last) + 1..=self.digit(last) + 3,
                };
                digits.contains(&self.digit(next))
                    && self.is_free(next)
                    && !line.contains(&next)
                    && !turns_back
                    && !self.crosses(last, next)
            };
            let mut next = STEPS.iter().filter_map(|&step| self.size.step(last, step)).filter(fits);
            let Some(next) = next.nth(rng.below(next.clone().count().max(1))) else {
                return (kind != Kind::Arrow || rest == 0).then_some(line);
            };
            rest = rest.saturating_sub(self.digit(next));
            line.push(next);
        }
    }

    /// Whether a line runs between the other two corners of a diagonal step.
    fn crosses(&self, a: Cell, b: Cell) -> bool {
        let corners = [Cell::new(a.row(), b.column()), Cell::new(b.row(), a.column())];
        !a.is_adjacent(b) && self.is_joined(corners)
    }

    /// Whether a line or a mark joins the two cells.
    fn is_joined(&self, [a, b]: [Cell; 2]) -> bool {
        self.rules
            .iter()
            .flat_map(|rule| rule.cells.windows(2))
            .any(|it| it == [a, b] || it == [b, a])
    }

    fn bare_edges(&self) -> Vec<[Cell; 2]> {
        let edges = self.size.cells().flat_map(|cell| {
            STEPS[..2].iter().filter_map(move |&step| Some([cell, self.size.step(cell, step)?]))
        });
        edges.filter(|&edge| !self.is_joined(edge)).collect()
    }

    fn dots(&mut self, rng: &mut Rng) {
        for [a, b] in self.bare_edges() {
            let (low, high) = (self.digit(a).min(self.digit(b)), self.digit(a).max(self.digit(b)));
            let kind = match (high == low + 1, high == 2 * low) {
                (true, true) => [Kind::WhiteDot, Kind::BlackDot][rng.below(2)],
                (true, false) => Kind::WhiteDot,
                (false, true) => Kind::BlackDot,
                (false, false) => continue,
            };
            self.rules.push(Rule::new(kind, vec![a, b]));
        }
    }

    fn signs(&mut self, layout: &Layout) {
        for [a, b] in self.bare_edges() {
            if layout.region_of(a) == layout.region_of(b) {
                let cells = if self.digit(a) > self.digit(b) { vec![a, b] } else { vec![b, a] };
                self.rules.push(Rule::new(Kind::GreaterThan, cells));
            }
        }
    }

    fn parities(&mut self, count: usize, rng: &mut Rng) {
        let mut cells = self.shuffled_cells(rng);
        cells.retain(|&cell| self.is_free(cell));
        cells.truncate(count);
        cells.sort_unstable();
        for cell in cells {
            self.draw([Kind::Even, Kind::Odd][self.digit(cell) % 2], vec![cell]);
        }
    }
}
