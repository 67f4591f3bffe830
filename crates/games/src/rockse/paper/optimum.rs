//! The paper's `poids_opt` and `saut_opt`, as entries and drawn.

use puzzledb_engine::rockse::notation::write_jumps;
use puzzledb_engine::rockse::table::Tables;
use puzzledb_engine::rockse::{Cell, Grid, Jump};
use puzzledb_engine::{Budget, Stop};

use super::found::Found;
use crate::draw::{Ink, Svg, Tone, colour};
use crate::model::{OPTION, Result, bail, fault};
use crate::rockse::methods::expect_forward;
use crate::rockse::puzzle::cells;

/// The most cells in one drawing, over all its masks.
const MOST_DRAWN: usize = 10_000;

/// The two tables of question 14, for every cell and mask of bonus cells.
pub struct OptimumTable {
    grid: Grid,
    tables: Tables,
    /// The best path's cells, each with the code that it is read under.
    path: Vec<(Cell, usize)>,
}

/// Both tables at one cell and mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// The cell.
    pub cell: Cell,
    /// The code of the bonus cells that were active before it. They are numbered in reading order.
    pub code: usize,
    /// The least weight from the cell to the goal, both included; `None` for INFINI.
    pub weight: Option<i64>,
    /// The smallest jump that starts such a path; `None` on the goal, and with no path.
    pub jump: Option<Jump>,
}

impl OptimumTable {
    /// Fills the tables. It fails at once if they would not fit the budget.
    pub fn new(grid: &Grid, budget: &Budget) -> Result<Self> {
        expect_forward(grid)?;
        let tables = Tables::fill(grid, budget).map_err(|stop| match stop {
            Stop::Memory => fault!(
                "a table of 2^{} masks by {}x{} cells does not fit in memory",
                grid.bonus().len(),
                grid.rows(),
                grid.columns()
            ),
            stop => stop.into(),
        })?;
        Ok(Self { path: tables.follow(grid), grid: grid.clone(), tables })
    }

    /// Question 15: the path that the tables give.
    pub fn best(&self) -> Found {
        Found::new(&self.grid, self.path.iter().map(|&(cell, _)| cell).collect())
    }

    /// The entries by row, column and code: of one code, or of all. A hole has none.
    pub fn entries(&self, code: Option<usize>) -> Result<impl Iterator<Item = Entry>> {
        let codes = self.codes(code)?;
        Ok(self.cells().flat_map(move |cell| codes.clone().map(move |code| self.entry(cell, code))))
    }

    /// A grid of weights and jumps for each code, as lines for a terminal.
    pub fn drawing(&self, code: Option<usize>, ink: Ink) -> Result<String> {
        let (last_i, last_j) = self.grid.goal();
        let mut lines = Vec::new();
        for code in self.drawn_codes(code)? {
            let label = |cell| match (self.grid.penalty(cell), self.entry(cell, code)) {
                (None, _) => ".".to_owned(),
                (_, Entry { jump: Some((di, dj)), weight, .. }) => {
                    format!("{} ({di},{dj})", write_weight(weight))
                }
                (_, Entry { weight, .. }) => write_weight(weight),
            };
            let width = self.cells().map(|cell| label(cell).len()).max().unwrap_or(1);
            lines.push(self.heading(code));
            let numbers: String = (0..=last_j).map(|j| format!(" {j:^width$} ")).collect();
            lines.push(ink.paint(Tone::Faint, format!("    {}", numbers.trim_end())));
            for i in 0..=last_i {
                let shown = |j| match self.path.contains(&((i, j), code)) {
                    true => ink.paint(Tone::Answer, format!("[{:^width$}]", label((i, j)))),
                    false => format!(" {:^width$} ", label((i, j))),
                };
                let row: String = (0..=last_j).map(shown).collect();
                lines.push(ink.paint(Tone::Faint, format!("{i:>3} ")) + row.trim_end());
            }
            lines.push(String::new());
        }
        Ok(lines.join("\n") + "\npoids_opt (saut_opt); the best path reads the entries in [ ]\n")
    }

    /// The same as an SVG document.
    pub fn picture(&self, code: Option<usize>) -> Result<String> {
        const SIDE: f64 = 60.0;
        const MARGIN: f64 = 30.0;
        let codes = self.drawn_codes(code)?;
        let (width, height) = (SIDE * self.grid.columns() as f64, SIDE * self.grid.rows() as f64);
        let widest = codes.clone().map(|code| self.heading(code).len()).max().unwrap_or(0);
        let pitch = (width.max(7.5 * widest as f64) + 2.0 * MARGIN, height + 2.0 * MARGIN);
        let across = ((1400.0 / pitch.0) as usize).clamp(1, codes.len().min(4));
        let mut svg =
            Svg::new(pitch.0 * across as f64, pitch.1 * codes.len().div_ceil(across) as f64);
        let [ink, faint, blue] = [colour::INK, colour::FAINT, colour::ANSWER].map(colour::fill);
        for (index, code) in codes.enumerate() {
            let middle = pitch.0 * ((index % across) as f64 + 0.5);
            let (left, top) =
                (middle - width / 2.0, pitch.1 * (index / across) as f64 + 1.7 * MARGIN);
            let at = |(i, j): Cell, down: f64| {
                (left + (j as f64 + 0.5) * SIDE, top + (i as f64 + down) * SIDE)
            };
            svg.text((middle, top - 33.0), 14.0, &ink, self.heading(code));
            (0..=self.grid.goal().1).for_each(|j| svg.text(at((0, j), -0.18), 12.0, &faint, j));
            (0..=self.grid.goal().0)
                .for_each(|i| svg.text((left - 12.0, at((i, 0), 0.5).1), 12.0, &faint, i));
            svg.rect((left, top), (width, height), r##"fill="#3e4750""##);
            for cell in self.cells() {
                let (Entry { weight, jump, .. }, (x, y)) = (self.entry(cell, code), at(cell, 0.0));
                let fill = if self.path.contains(&(cell, code)) { "#cfe3f7" } else { "white" };
                let style = format!(r#"fill="{fill}" stroke="{}""#, colour::RULE);
                svg.rect((x - SIDE / 2.0, y), (SIDE, SIDE), style);
                if self.grid.bonus().contains_key(&cell) {
                    let ring = format!(
                        r#"rx="8" fill="none" stroke="{}" stroke-width="2.5""#,
                        colour::MARKED
                    );
                    svg.rect((x - SIDE / 2.0 + 3.0, y + 3.0), (SIDE - 6.0, SIDE - 6.0), ring);
                }
                let (label, style) =
                    (write_weight(weight), if weight.is_some() { &ink } else { &faint });
                let place = at(cell, if jump.is_some() { 0.36 } else { 0.5 });
                svg.text(place, (80.0 / label.len() as f64).min(19.0), style, label);
                if let Some((di, dj)) = jump {
                    svg.text(at(cell, 0.72), 13.0, &blue, format_args!("({di},{dj})"));
                }
            }
        }
        let title = "poids_opt, with saut_opt under it. The best path reads the shaded entries.";
        Ok(svg.render(title, false))
    }

    fn entry(&self, cell: Cell, code: usize) -> Entry {
        let (weight, jump) = self.tables.at(cell, code);
        Entry { cell, code, weight, jump }
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        cells(&self.grid).map(|(cell, _)| cell)
    }

    fn codes(&self, code: Option<usize>) -> Result<std::ops::Range<usize>> {
        match (code, self.tables.codes()) {
            (None, all) => Ok(0..all),
            (Some(code), all) if code < all => Ok(code..code + 1),
            (Some(code), all) => {
                Err(fault!("{OPTION}code: found {code}, expected 0 to {}", all - 1))
            }
        }
    }

    fn drawn_codes(&self, code: Option<usize>) -> Result<std::ops::Range<usize>> {
        let codes = self.codes(code)?;
        if codes.len() * self.grid.rows() * self.grid.columns() > MOST_DRAWN {
            bail!(
                "a drawing has at most {MOST_DRAWN} cells; give one {OPTION}code, or take the rows"
            );
        }
        Ok(codes)
    }

    fn heading(&self, code: usize) -> String {
        let active = self.grid.bonus().keys().enumerate().filter(|(rank, _)| code >> rank & 1 == 1);
        match Vec::from_iter(active.map(|(_, &cell)| cell)) {
            cells if cells.is_empty() => format!("code_bonus {code}: no bonus yet"),
            cells => format!("code_bonus {code}: after {}", write_jumps(&cells)),
        }
    }
}

pub(super) fn write_weight(weight: Option<i64>) -> String {
    weight.map_or("INFINI".to_owned(), |weight| weight.to_string())
}
