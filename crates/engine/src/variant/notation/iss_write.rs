//! Writing ISS text.

use super::iss_pairs;
use super::url::escape;
use crate::variant::grid::{Cell, Digits, Size};
use crate::variant::puzzle::Puzzle;
use crate::variant::rule::{Kind, Rule};
use crate::variant::rules::{Cells, Spelling, definition, parity_digits};

/// The shape, the layout, the givens and then the rules, in their order.
pub fn text(puzzle: &Puzzle) -> String {
    let (size, layout, mut text) = (puzzle.size(), puzzle.layout(), String::new());
    let mut put = |name: &str, args: Vec<String>| {
        text.extend([".", name]);
        args.iter().for_each(|arg| text.extend(["~", arg]));
    };
    if size != Size::CLASSIC {
        put("Shape", vec![size.to_string()]);
    }
    if !layout.has_boxes() && size.box_shape().is_some() {
        put("NoBoxes", Vec::new());
    }
    if !layout.regions().is_empty() {
        let count = layout.regions().len();
        let region = |cell| layout.regions().iter().position(|cells| cells.contains(&cell));
        put(
            "Jigsaw",
            vec![size.cells().map(|cell| symbol(region(cell).unwrap_or(count))).collect()],
        );
    }
    let mut givens = Vec::new();
    for (cell, &digits) in size.cells().zip(puzzle.marks()).filter(|it| *it.1 != size.digits()) {
        match digits {
            // Marks that are listed twice keep what both allow.
            0 => givens.extend([marks(cell, 1), marks(cell, 2)]),
            _ => givens.push(marks(cell, digits)),
        }
    }
    if !givens.is_empty() {
        put("", givens);
    }
    for rule in puzzle.rules() {
        match &definition(rule.kind).spelling {
            Spelling::Token(token) => put(token, arguments(rule)),
            Spelling::Marks => put("", vec![marks(rule.cells[0], parity_digits(size, rule.kind))]),
            Spelling::Pairs(pairs) => {
                let token = iss_pairs::write(pairs, rule, puzzle);
                let lists: Vec<_> = token.lists.iter().map(|list| names(list).join("~")).collect();
                put(
                    &token.name,
                    vec![token.key, format!("_{}", escape(&token.title)), lists.join("~~")],
                );
            }
        }
    }
    if text.is_empty() { format!(".Shape~{size}") } else { text }
}

fn arguments(rule: &Rule) -> Vec<String> {
    let values: Vec<_> = rule.values.iter().map(u16::to_string).collect();
    let line = || match rule.cells[..] {
        [a, b, ..] if a.row() == b.row() => vec![format!("R{}", symbol(a.row() + 1))],
        _ => vec![format!("C{}", symbol(rule.cells[0].column() + 1))],
    };
    match definition(rule.kind).form.cells {
        Cells::Square => [names(&rule.cells[..1]), values].concat(),
        Cells::Diagonal => [values, names(&rule.cells[..1])].concat(),
        Cells::Line => [values, line()].concat(),
        Cells::View if rule.cells.is_sorted() => [line(), values, vec![String::new()]].concat(),
        Cells::View => [line(), vec![String::new()], values].concat(),
        // So many sets, each of one cell.
        _ if rule.kind == Kind::Clone => {
            [vec![rule.cells.len().to_string()], names(&rule.cells)].concat()
        }
        _ => [values, names(&rule.cells)].concat(),
    }
}

fn symbol(number: usize) -> char {
    char::from(b"0123456789abcdefg"[number])
}

fn name(cell: Cell) -> String {
    format!("R{}C{}", symbol(cell.row() + 1), symbol(cell.column() + 1))
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}

fn marks(cell: Cell, digits: Digits) -> String {
    let listed = (1..=16).filter(|digit| digits >> (digit - 1) & 1 == 1);
    listed.fold(name(cell), |marks, digit| format!("{marks}_{digit}"))
}
