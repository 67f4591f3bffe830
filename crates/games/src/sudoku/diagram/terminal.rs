//! A diagram as lines of text, 76 columns wide. Each marked candidate has a symbol before it.

use std::collections::BTreeSet;

use puzzledb_engine::sudoku::rating::{Candidate, Role, Step};

use super::key::{Sign, key, meaning};
use super::panel::{Link, Panel, Panels};
use crate::draw::{Ink, Tone};
use crate::model::wrapped;
use crate::sudoku::puzzle::cell_name;

const WIDTH: usize = 76;

/// Draws a step for a terminal: the grid before it, with its candidates and its pattern marked, then
/// a key and the step in words. A chain has a grid for each branch.
pub fn step_drawing(step: &Step, ink: Ink) -> String {
    let panels = Panels::of(step);
    let mut lines = vec![panels.title()];
    for panel in &panels.drawn {
        lines.extend(panel.heading.iter().flat_map(|heading| [String::new(), heading.clone()]));
        lines.extend(grid(panel, ink));
        lines.extend(places(panel).flat_map(|line| wrapped(&line, WIDTH)));
    }
    for (sign, meaning) in key(&panels.drawn) {
        if let Sign::Mark(role) = sign {
            let (symbol, tone) = look(role);
            lines.push(format!("{} {meaning}", ink.paint(tone, symbol)));
        }
    }
    lines.push(String::new());
    lines.extend(wrapped(&panels.caption(), WIDTH));
    lines.join("\n") + "\n"
}

fn look(role: Role) -> (char, Tone) {
    match role {
        Role::Pattern => ('*', Tone::Marked),
        Role::Alternative => ('?', Tone::Answer),
        Role::On => ('+', Tone::Answer),
        Role::Off => ('-', Tone::Marked),
        Role::Removed => ('x', Tone::Excluded),
        Role::Placed => ('=', Tone::Answer),
    }
}

/// What a picture would shade or join, by name.
fn places(panel: &Panel) -> impl Iterator<Item = String> {
    let picture = &panel.picture;
    let tie = |ends: &[usize; 2]| ends.map(|cell| cell_name(cell, 9)).join("-");
    let links = |link| {
        let own = panel.arrows.iter().filter(|it| it.link == link && it.from.cell != it.to.cell);
        (Sign::Arrow(link), Vec::from_iter(own.map(|it| tie(&[it.from.cell, it.to.cell]))))
    };
    let names = [
        (Sign::Houses, Vec::from_iter(picture.houses.iter().map(ToString::to_string))),
        (Sign::Cleared, Vec::from_iter(picture.cleared.iter().map(ToString::to_string))),
        (Sign::Cells, Vec::from_iter(picture.cells.iter().map(|&cell| cell_name(cell, 9)))),
        (Sign::Ties, Vec::from_iter(picture.ties.iter().map(tie))),
        links(Link::Either),
        links(Link::NotBoth),
    ];
    let used = names.into_iter().filter(|(_, names)| !names.is_empty());
    used.map(|(sign, names)| format!("{}: {}", names.join(", "), meaning(sign, panel)))
}

fn grid(panel: &Panel, ink: Ink) -> Vec<String> {
    let (digits, candidates) = (panel.step.grid(), BTreeSet::from_iter(panel.step.candidates()));
    let candidate = |candidate: Candidate| {
        let role = panel.marks.get(&candidate).and_then(|mark| mark.fate.or(mark.part));
        match role.map(look) {
            Some((symbol, tone)) => ink.paint(tone, format!("{symbol}{}", candidate.digit)),
            None if candidates.contains(&candidate) => format!(" {}", candidate.digit),
            None => "  ".to_owned(),
        }
    };
    // A cell is three lines, each with three of its candidates.
    let third = |cell: usize, line: u8| match digits.cells()[cell] {
        0 => (1..=3).map(|at| candidate(Candidate { cell, digit: 3 * line + at })).collect(),
        digit if line == 1 && panel.picture.cells.contains(&cell) => {
            ink.paint(Tone::Marked, format!("  [{digit}] "))
        }
        digit if line == 1 => format!("  [{digit}] "),
        _ => " ".repeat(6),
    };
    let rule = |row: usize| match row % 3 {
        0 => format!("   {}+", format!("+{}", "-".repeat(23)).repeat(3)),
        _ => format!("   {}|", format!("|{}", [". . . ."; 3].join(" ")).repeat(3)),
    };

    let columns: String = (1..=9).map(|column| format!("    c{column}  ")).collect();
    let mut lines = vec![format!("  {}", columns.trim_end())];
    for row in 0..9 {
        lines.push(ink.paint(Tone::Faint, rule(row)));
        for line in 0..3 {
            let mut text = if line == 1 { format!("r{} ", row + 1) } else { " ".repeat(3) };
            for column in 0..9 {
                text += &ink.paint(Tone::Faint, if column % 3 == 0 { '|' } else { ':' });
                text += &third(9 * row + column, line);
                text.push(' ');
            }
            lines.push(text + &ink.paint(Tone::Faint, '|'));
        }
    }
    lines.push(ink.paint(Tone::Faint, rule(9)));
    lines
}
