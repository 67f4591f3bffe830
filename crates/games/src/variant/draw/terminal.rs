//! The puzzle in box-drawing characters, and a list of whatever those cannot show.

use puzzledb_engine::variant::{Cell, Grid, Kind, Puzzle, Rule};

use super::marks::is_cage;
use super::picture::is_told_by_its_picture;
use crate::draw::{Ink, Tone};
use crate::sudoku::shown;
use crate::variant::words::{cell_name, listed};

/// A cell with its left and upper borders takes so many columns and lines.
const WIDE: usize = 6;
const HIGH: usize = 2;

/// Characters, each perhaps in a tone.
struct Page(Vec<Vec<(char, Option<Tone>)>>);

impl Page {
    /// Writes at so many lines and columns from the upper left corner of `cell`.
    fn put(&mut self, cell: Cell, (down, across): (usize, usize), text: &str, tone: Option<Tone>) {
        let line = &mut self.0[cell.row() * HIGH + down][cell.column() * WIDE + across..];
        line.iter_mut().zip(text.chars()).for_each(|(place, symbol)| *place = (symbol, tone));
    }

    /// Writes a sign on the side or the corner that two cells share. `signs` are for a neighbour to the left or
    /// right, above or below, on the falling diagonal and on the rising one.
    fn between(&mut self, one: Cell, other: Cell, signs: [char; 4]) {
        let (upper, lower) = (one.min(other), one.max(other));
        let (cell, place, sign) =
            match (lower.row() - upper.row(), lower.column() as i64 - upper.column() as i64) {
                (0, 1) => (lower, (1, 0), signs[0]),
                (1, 0) => (lower, (0, 3), signs[1]),
                (1, 1) => (lower, (0, 0), signs[2]),
                (1, -1) => (Cell::new(lower.row(), upper.column()), (0, 0), signs[3]),
                _ => return,
            };
        self.put(cell, place, &sign.to_string(), Some(Tone::Marked));
    }

    fn around(&mut self, cell: Cell, [left, right]: [&str; 2]) {
        self.put(cell, (1, 2), left, Some(Tone::Marked));
        self.put(cell, (1, 4), right, Some(Tone::Marked));
    }
}

pub(super) fn lines(puzzle: &Puzzle, filled: Option<&Grid>, ink: Ink) -> Vec<String> {
    let (size, givens) = (puzzle.size(), puzzle.givens());
    let mut page = Page(vec![vec![(' ', None); size.side() * WIDE + 1]; size.side() * HIGH + 1]);
    let (drawn, mut others): (Vec<_>, Vec<_>) =
        puzzle.rules().iter().partition(|rule| is_drawn(puzzle, rule));
    borders(&mut page, puzzle, &drawn);
    drawn.iter().for_each(|rule| draw(&mut page, puzzle, rule));
    // Lines that meet cannot be told apart by their signs alone.
    others.extend(drawn.iter().filter(|rule| matches!(rule.kind, Kind::Thermometer | Kind::Arrow)));
    let digits = filled.filter(|grid| grid.size() == size).unwrap_or(&givens).digits();
    let mut marked = Vec::new();
    for (index, cell) in size.cells().enumerate() {
        let marks = puzzle.marks()[index];
        if digits[index] > 0 {
            let tone = (givens.digits()[index] == 0).then_some(Tone::Answer);
            page.put(cell, (1, 3), &shown(digits[index]), tone);
        } else if marks != size.digits() {
            let allowed = (1..=16).filter(|digit| marks >> (digit - 1) & 1 == 1).map(shown);
            marked.push(format!("{}={}", cell_name(cell), String::from_iter(allowed)));
        }
    }
    let paint = |run: &[(char, Option<Tone>)]| {
        let text = String::from_iter(run.iter().map(|it| it.0));
        run[0].1.map_or(text.clone(), |tone| ink.paint(tone, text))
    };
    let mut lines = Vec::from_iter(
        page.0.iter().map(|line| line.chunk_by(|a, b| a.1 == b.1).map(paint).collect()),
    );
    lines.extend((!marked.is_empty()).then(|| format!("small digits: {}", marked.join(" "))));
    let layout = puzzle.layout();
    for cells in layout.regions().iter().filter(|_| layout.has_boxes()) {
        lines.push(format!(
            "tinted region: {}",
            Vec::from_iter(cells.iter().copied().map(cell_name)).join(" ")
        ));
    }
    lines.extend(listed(others.into_iter()));
    lines
}

fn is_drawn(puzzle: &Puzzle, rule: &Rule) -> bool {
    use Kind::*;
    let has_signs = matches!(
        rule.kind,
        Cage | Thermometer | Arrow | Odd | Even | GreaterThan | WhiteDot | BlackDot | X | V
    );
    rule.cells.is_empty() || has_signs && is_told_by_its_picture(puzzle, rule)
}

/// Regions are bold and cages dashed. With cages, the sides inside one are left open.
fn borders(page: &mut Page, puzzle: &Puzzle, rules: &[&Rule]) {
    let (size, layout) = (puzzle.size(), puzzle.layout());
    let cage =
        |cell: Cell| rules.iter().position(|rule| is_cage(rule) && rule.cells.contains(&cell));
    let inside =
        |row: usize, column: usize| Some(Cell::new(row, column)).filter(|&it| size.contains(it));
    let side =
        |one: Option<Cell>, other: Option<Cell>, [plain, dashed, bold, both]: [&'static str; 4]| {
            let Some((one, other)) = one.zip(other) else { return (bold, None) };
            let is_bold = layout.region_of(one) != layout.region_of(other);
            match (is_bold, cage(one) != cage(other)) {
                (true, true) => (both, None),
                (true, false) => (bold, None),
                (false, true) => (dashed, None),
                (false, false) if cage(one).is_some() => ("", None),
                (false, false) => (plain, Some(Tone::Faint)),
            }
        };
    for (row, column) in
        (0..=size.side()).flat_map(|row| (0..=size.side()).map(move |it| (row, it)))
    {
        let (corner, cell) = (Cell::new(row, column), inside(row, column));
        page.put(corner, (0, 0), "+", Some(Tone::Faint));
        if column < size.side() {
            let (text, tone) = side(
                inside(row.wrapping_sub(1), column),
                cell,
                ["─────", "╌╌╌╌╌", "━━━━━", "╍╍╍╍╍"],
            );
            page.put(corner, (0, 1), text, tone);
        }
        if row < size.side() {
            let (text, tone) =
                side(inside(row, column.wrapping_sub(1)), cell, ["│", "╎", "┃", "╏"]);
            page.put(corner, (1, 0), text, tone);
        }
    }
}

fn draw(page: &mut Page, puzzle: &Puzzle, rule: &Rule) {
    let (size, cells, marked) = (puzzle.size(), &rule.cells, Some(Tone::Marked));
    let mut shade = |is_marked: &dyn Fn(Cell) -> bool, across: usize, sign: &str| {
        size.cells()
            .filter(|&it| is_marked(it))
            .for_each(|it| page.put(it, (1, across), sign, marked));
    };
    match rule.kind {
        Kind::Windoku => shade(&|cell| size.window_of(cell).is_some(), 1, "░"),
        Kind::FallingDiagonal => shade(&|cell| cell.row() == cell.column(), 5, "╲"),
        Kind::RisingDiagonal => {
            shade(&|cell| cell.row() + cell.column() + 1 == size.side(), 1, "╱")
        }
        Kind::Cage if rule.value() > 0 => {
            page.put(
                *cells.iter().min().unwrap_or(&cells[0]),
                (0, 1),
                &rule.value().to_string(),
                marked,
            );
        }
        Kind::Odd => page.around(cells[0], ["(", ")"]),
        Kind::Even => page.around(cells[0], ["[", "]"]),
        Kind::Thermometer | Kind::Arrow => {
            let is_arrow = rule.kind == Kind::Arrow;
            page.around(cells[0], if is_arrow { ["{", "}"] } else { ["▐", "▌"] });
            for &[from, to] in cells.array_windows() {
                let arrows = if from < to {
                    ['→', '↓', '↘', '↙']
                } else {
                    ['←', '↑', '↖', '↗']
                };
                page.between(from, to, if is_arrow { arrows } else { ['═', '║', '╲', '╱'] });
            }
        }
        Kind::GreaterThan => {
            let [across, down] = if cells[0] < cells[1] { ['>', 'v'] } else { ['<', '^'] };
            page.between(cells[0], cells[1], [across, down, ' ', ' ']);
        }
        Kind::WhiteDot => page.between(cells[0], cells[1], ['○'; 4]),
        Kind::BlackDot => page.between(cells[0], cells[1], ['●'; 4]),
        Kind::X => page.between(cells[0], cells[1], ['X'; 4]),
        Kind::V => page.between(cells[0], cells[1], ['V'; 4]),
        _ => {}
    }
}
