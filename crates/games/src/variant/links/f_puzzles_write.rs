//! Writing an f-puzzles document, with a drawing for each rule that SudokuPad would not show.

use std::collections::BTreeSet;

use puzzledb_engine::variant::{Cell, Grid, Kind, Layout, Puzzle, Rule, Size};
use serde_json::{Value, json};

use super::keys::{Holds, KEYS, Key, is_dot, negative_ratios};
use super::prose::ALL_STATED;

/// What a document tells the player beside the puzzle.
#[derive(Clone, Debug, Default)]
pub struct Notes<'a> {
    pub title: &'a str,
    pub author: &'a str,
    /// The puzzle's rules in words, and no others.
    pub rules: &'a str,
    /// With this, SudokuPad checks the player's answer.
    pub solution: Option<&'a Grid>,
}

/// What a puzzle has that f-puzzles would take to mean something else.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("f-puzzles cannot state {0}")]
pub struct Unwritable(pub String);

/// The document as JSON. It reads back as a puzzle with the same solutions.
pub fn f_puzzles(puzzle: &Puzzle, notes: &Notes) -> Result<String, Unwritable> {
    let size = puzzle.size();
    let mut writer =
        Writer { size, document: json!({ "size": size.side(), "grid": grid(puzzle)? }) };
    for (name, text) in [("title", notes.title), ("author", notes.author), ("ruleset", notes.rules)]
    {
        if !text.is_empty() {
            writer.document[name] = text.into();
        }
    }
    if !notes.rules.is_empty() {
        writer.document[ALL_STATED] = true.into();
    }
    if let Some(solution) = notes.solution {
        writer.document["solution"] = solution.digits().into();
    }
    if puzzle.layout().has_boxes() {
        for cells in puzzle.layout().regions() {
            writer.rule(&Rule::new(Kind::ExtraRegion, cells.clone()))?;
        }
    }
    writer.negatives(puzzle.rules())?;
    for rule in puzzle.rules() {
        let layout = puzzle.layout();
        let is_misread = match rule.kind {
            Kind::DisjointGroups => !layout.has_boxes(),
            // All the marks of a kind are one rule there.
            Kind::Maximum | Kind::Minimum => {
                puzzle.rules().iter().any(|it| it.kind == rule.kind && it != rule)
            }
            _ => false,
        };
        if is_misread {
            return Err(Unwritable(format!("the {rule} in this puzzle")));
        }
        writer.rule(rule)?;
    }
    Ok(writer.document.to_string())
}

fn grid(puzzle: &Puzzle) -> Result<Value, Unwritable> {
    let (size, layout) = (puzzle.size(), puzzle.layout());
    let (boxed, mut rows) = (Layout::boxed(size), vec![Vec::new(); size.side()]);
    for (cell, &marks) in size.cells().zip(puzzle.marks()) {
        let digits: Vec<_> =
            (1..=size.side()).filter(|digit| marks >> (digit - 1) & 1 == 1).collect();
        let mut entry = match digits[..] {
            [] => return Err(Unwritable(format!("that {cell} may hold no digit"))),
            [digit] => json!({ "value": digit, "given": true }),
            _ if marks == size.digits() => json!({}),
            _ => json!({ "givenPencilMarks": digits }),
        };
        if layout.region_of(cell) != Some(boxed.region_of(cell).unwrap_or(cell.row())) {
            entry["region"] = layout.region_of(cell).into();
        }
        rows[cell.row()].push(entry);
    }
    Ok(rows.into())
}

fn names(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::to_string).collect()
}

struct Writer {
    size: Size,
    document: Value,
}

impl Writer {
    fn push(&mut self, name: &str, entry: Value) {
        match &mut self.document[name] {
            Value::Array(entries) => entries.push(entry),
            absent => *absent = vec![entry].into(),
        }
    }

    fn negatives(&mut self, rules: &[Rule]) -> Result<(), Unwritable> {
        let has = |kind| rules.iter().any(|rule| rule.kind == kind);
        let dots = || rules.iter().filter(|rule| is_dot(rule));
        if has(Kind::StrictKropki) && dots().any(|dot| !dot.values.is_empty()) {
            return Err(Unwritable("strict kropki beside dots that have numbers".into()));
        }
        let stated =
            rules.iter().filter(|rule| rule.kind == Kind::NegativeRatio).map(|it| it.values[0]);
        let ratios: BTreeSet<_> = stated.chain(has(Kind::StrictKropki).then_some(2)).collect();
        if !ratios.is_empty() {
            if ratios != negative_ratios(rules) {
                return Err(Unwritable("a negative ratio other than those of the dots".into()));
            }
            self.push("negative", "ratio".into());
        }
        if has(Kind::StrictXv) {
            self.push("negative", "xv".into());
        }
        if has(Kind::NonConsecutive) || has(Kind::NegativeDifference) || has(Kind::StrictKropki) {
            self.document["nonconsecutive"] = true.into();
        }
        // There a dot exempts its edge, so this says it again.
        for dot in dots().filter(|_| has(Kind::NonConsecutive)) {
            self.push("nabner", json!({ "lines": [names(&dot.cells)] }));
        }
        Ok(())
    }

    fn rule(&mut self, rule: &Rule) -> Result<(), Unwritable> {
        let (cells, text) = (&rule.cells[..], rule.value().to_string());
        let (kind, value) = match rule.kind {
            Kind::NonConsecutive | Kind::StrictKropki | Kind::StrictXv => return Ok(()),
            Kind::NegativeDifference | Kind::NegativeRatio => return Ok(()),
            Kind::Windoku => {
                let mut windows = self.size.windows().into_iter();
                return windows
                    .try_for_each(|cells| self.rule(&Rule::new(Kind::ExtraRegion, cells)));
            }
            Kind::GreaterThan => {
                return self.rule(&Rule::new(Kind::Thermometer, vec![cells[1], cells[0]]));
            }
            Kind::WhiteDot => (Kind::Difference, None),
            Kind::BlackDot => (Kind::Ratio, None),
            Kind::X | Kind::V => (Kind::X, Some(rule.kind.name())),
            Kind::PillArrow => (Kind::Arrow, None),
            Kind::Quadruple => (Kind::Quadruple, None),
            Kind::Cage if rule.value() == 0 => (Kind::Cage, None),
            kind => (kind, rule.values.first().map(|_| text.as_str())),
        };
        let key = KEYS.iter().find(|key| key.kind == kind);
        let key = key.ok_or_else(|| Unwritable(format!("the {rule}")))?;
        if key.holds == Holds::Flag {
            self.document[key.name] = true.into();
        }
        for mut entry in self.entries(key.holds, rule) {
            if let Some(value) = value {
                entry["value"] = value.into();
            }
            self.draw(key, rule, &entry);
            self.push(key.name, entry);
        }
        Ok(())
    }

    fn entries(&self, holds: Holds, rule: &Rule) -> Vec<Value> {
        let cells = &rule.cells[..];
        match holds {
            Holds::Flag => Vec::new(),
            Holds::Cell | Holds::Marks => {
                cells.iter().map(|it| json!({ "cell": it.to_string() })).collect()
            }
            Holds::Cells if rule.kind == Kind::Quadruple => {
                vec![json!({ "cells": names(cells), "values": rule.values })]
            }
            Holds::Cells if rule.kind == Kind::LittleKiller => {
                // A diagonal of one cell is that of the bottom left corner.
                let goes_down = cells.get(1).is_none_or(|next| next.row() > cells[0].row());
                let goes_right = cells.get(1).is_none_or(|next| next.column() > cells[0].column());
                let direction =
                    [["UL", "UR"], ["DL", "DR"]][usize::from(goes_down)][usize::from(goes_right)];
                let before = |at: usize, goes_on: bool| if goes_on { at } else { at + 2 };
                let clue = format!(
                    "R{}C{}",
                    before(cells[0].row(), goes_down),
                    before(cells[0].column(), goes_right)
                );
                vec![json!({ "cell": clue, "direction": direction, "cells": names(cells) })]
            }
            Holds::Cells => vec![json!({ "cells": names(cells) })],
            Holds::Lines => vec![json!({ "lines": [names(cells)] })],
            Holds::Arrows => {
                let (circle, shaft) = cells.split_at(rule.value().max(1) as usize);
                let distance = |it: &&Cell| {
                    it.row().abs_diff(shaft[0].row()) + it.column().abs_diff(shaft[0].column())
                };
                let line: Vec<_> =
                    circle.iter().min_by_key(distance).into_iter().chain(shaft).copied().collect();
                vec![json!({ "cells": names(circle), "lines": [names(&line)] })]
            }
            Holds::Clones => {
                let pair = |pair: &[Cell]| json!({ "cells": names(&pair[..1]), "cloneCells": names(&pair[1..]) });
                cells.windows(2).map(pair).collect()
            }
            Holds::Clues => {
                // One step back from the first cell, counting from 1.
                let back = |at: fn(Cell) -> usize| 2 * at(cells[0]) + 1 - at(cells[1]);
                vec![json!({ "cell": format!("R{}C{}", back(Cell::row), back(Cell::column)) })]
            }
        }
    }

    fn draw(&mut self, key: &Key, rule: &Rule, entry: &Value) {
        let Some(colour) = key.colour else { return };
        let mut draw = |name: &str, mut drawing: Value| {
            drawing["fromConstraint"] = rule.kind.name().into();
            self.push(name, drawing);
        };
        let value = entry.get("value").cloned().unwrap_or_else(|| "".into());
        match key.holds {
            Holds::Lines => {
                draw("line", json!({ "lines": entry["lines"], "outlineC": colour, "width": 0.3 }))
            }
            Holds::Clues => draw(
                "text",
                json!({ "cells": [entry["cell"]], "value": value, "fontC": colour, "size": 0.7 }),
            ),
            _ => draw(
                "cage",
                json!({ "cells": entry["cells"], "value": value, "outlineC": colour, "fontC": colour }),
            ),
        }
        let (first, last) = (rule.cells[0], rule.cells[rule.cells.len() - 1]);
        let (ends, fill) = match rule.kind {
            Kind::SlowThermometer => (vec![first], colour),
            Kind::DoubleArrow | Kind::Lockout => (vec![first, last], "#FFFFFF"),
            _ => return,
        };
        for end in ends {
            let cells = names(&[end]);
            draw(
                "circle",
                json!({ "cells": cells, "baseC": fill, "outlineC": colour, "width": 0.8, "height": 0.8 }),
            );
        }
    }
}
