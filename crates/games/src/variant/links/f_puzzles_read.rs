//! Reading an f-puzzles document.

use puzzledb_engine::variant::notation::ReadError;
use puzzledb_engine::variant::{
    Cell, Digits, Kind, Layout, MAX_RULES, Puzzle, PuzzleError, Rule, Size,
};
use serde_json::Value;

use super::drawings::{DRAWINGS, lies_on_rules, traces_rules};
use super::keys::{Holds, KEYS, Key, is_dot, negative_ratios};
use super::prose::{ALL_STATED, refuse_unstated_rules};

type Result<T> = std::result::Result<T, ReadError>;

/// The keys of a document that are read apart from the rules, or that change no solution.
const OTHER_KEYS: [&str; 15] = [
    "size",
    "grid",
    "nonconsecutive",
    "negative",
    "title",
    "author",
    "ruleset",
    ALL_STATED,
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
    "successMessage",
];

/// The keys of a cell. A player's own entries and colours are no part of the puzzle.
const CELL_KEYS: [&str; 10] = [
    "value",
    "given",
    "region",
    "givenPencilMarks",
    "parity",
    "centerPencilMarks",
    "cornerPencilMarks",
    "c",
    "cArray",
    "highlight",
];

/// The keys of a rule's entry: those that state it, and those that only say how it is drawn.
#[rustfmt::skip]
const ENTRY_KEYS: &[&str] = &[
    "cell", "cells", "cloneCells", "direction", "lines", "value", "values",
    "angle", "baseC", "color", "fontC", "fromConstraint", "height", "isNewConstraint", "outlineC", "size", "width",
];

/// The most drawings that a document may have.
const MAX_DRAWINGS: usize = 4 * MAX_RULES;

pub fn document(json: &str) -> Result<Puzzle> {
    let document: Value =
        serde_json::from_str(json).map_err(|_| ReadError::syntax("JSON", json))?;
    let side =
        document["size"].as_u64().ok_or_else(|| expected("an f-puzzles `size`", &document))?;
    let size = usize::try_from(side).ok().and_then(Size::new);
    let size = size.ok_or_else(|| ReadError::unknown_grid(&format!("{side}x{side}")))?;
    let mut reader = Reader { size, rules: Vec::new(), clues: Vec::new() };
    for (name, value) in document.as_object().into_iter().flatten().filter(|it| !is_blank(it.1)) {
        match KEYS.iter().find(|key| key.name == name) {
            Some(key) => reader.key(key, value)?,
            None if OTHER_KEYS.contains(&name.as_str()) || DRAWINGS.contains(&name.as_str()) => {}
            None => return Err(ReadError::unknown_rule(name)),
        }
    }
    reader.negatives(&document)?;
    let (marks, labels) = reader.grid(&document["grid"])?;
    let puzzle = Puzzle::new(reader.layout(&labels)?, marks, std::mem::take(&mut reader.rules))?;
    reader.drawings(&document, puzzle.rules())?;
    refuse_unstated_rules(&document, &puzzle)?;
    Ok(puzzle)
}

fn expected(what: &'static str, found: &Value) -> ReadError {
    ReadError::syntax(what, &found.to_string())
}

fn is_blank(value: &Value) -> bool {
    value.is_null() || value == false || value == "" || value.as_array().is_some_and(Vec::is_empty)
}

fn list(value: &Value) -> Result<&[Value]> {
    match value {
        Value::Null => Ok(&[]),
        Value::Array(items) => Ok(items),
        _ => Err(expected("a list", value)),
    }
}

/// A number, which may be written as a string, unless it is absent or empty.
fn optional_number(value: &Value) -> Result<Option<u16>> {
    if is_blank(value) { Ok(None) } else { number(value).map(Some) }
}

fn number(value: &Value) -> Result<u16> {
    let number = value.as_u64().or_else(|| value.as_str()?.trim().parse().ok());
    number.and_then(|it| it.try_into().ok()).ok_or_else(|| expected("a whole number", value))
}

/// The row and column of `R1C2`, from 1. They are 0, or past the side, outside the grid.
fn place(value: &Value) -> Result<(usize, usize)> {
    let parts =
        value.as_str().and_then(|name| name.strip_prefix(['R', 'r'])?.split_once(['C', 'c']));
    let place = parts.and_then(|(row, column)| row.parse().ok().zip(column.parse().ok()));
    place.ok_or_else(|| expected("a cell such as R1C2", value))
}

struct Reader {
    size: Size,
    rules: Vec<Rule>,
    /// The places outside the grid that have a clue.
    clues: Vec<(usize, usize)>,
}

impl Reader {
    fn cell(&self, value: &Value) -> Result<Cell> {
        let (row, column) = place(value)?;
        let cell = Cell::new(row.wrapping_sub(1), column.wrapping_sub(1));
        if self.size.contains(cell) { Ok(cell) } else { Err(expected("a cell of the grid", value)) }
    }

    fn cells(&self, value: &Value) -> Result<Vec<Cell>> {
        if list(value)?.len() > self.size.area().max(256) {
            return Err(PuzzleError::TooLarge.into());
        }
        list(value)?.iter().map(|cell| self.cell(cell)).collect()
    }

    /// The cells that an entry must have under `name`.
    fn field<'a>(entry: &'a Value, name: &str) -> Result<&'a Value> {
        entry.get(name).ok_or_else(|| expected("an entry with its cells", entry))
    }

    fn key(&mut self, key: &Key, value: &Value) -> Result<()> {
        let kind = key.kind;
        if key.holds == Holds::Flag {
            self.rules.push(Rule::new(kind, Vec::new()));
            return if value == true { Ok(()) } else { Err(expected("true or false", value)) };
        }
        let mut marked = Vec::new();
        for entry in list(value)? {
            // Even `false` can change a rule: a cage's digits differ unless it says `"unique": false`.
            let is_known = |(name, value): &(&String, &Value)| {
                ENTRY_KEYS.contains(&name.as_str())
                    || value.is_null()
                    || kind == Kind::Cage && *name == "unique" && **value == true
            };
            if let Some((name, _)) =
                entry.as_object().into_iter().flatten().find(|it| !is_known(it))
            {
                return Err(ReadError::unknown_rule(&format!("{} with {name}", key.name)));
            }
            match key.holds {
                Holds::Flag => {}
                Holds::Cell => self.rules.push(Rule::new(kind, vec![self.cell(&entry["cell"])?])),
                Holds::Marks => marked.push(self.cell(&entry["cell"])?),
                Holds::Cells => self.cells_entry(kind, entry)?,
                Holds::Lines => self.lines_entry(kind, entry)?,
                Holds::Arrows => self.arrow_entry(entry)?,
                Holds::Clones => self.clone_entry(entry)?,
                Holds::Clues => self.clue_entry(kind, entry)?,
            }
            if self.rules.len() > MAX_RULES {
                return Err(PuzzleError::TooLarge.into());
            }
        }
        self.rules.extend((!marked.is_empty()).then(|| Rule::new(kind, once_each(marked))));
        Ok(())
    }

    fn cells_entry(&mut self, kind: Kind, entry: &Value) -> Result<()> {
        let (mut cells, value) = (self.cells(Self::field(entry, "cells")?)?, &entry["value"]);
        let rule = match kind {
            Kind::X | Kind::Sum | Kind::LittleKiller if is_blank(value) => return Ok(()),
            Kind::X if value == "X" || value == "x" => Rule::new(Kind::X, cells),
            Kind::X if value == "V" || value == "v" => Rule::new(Kind::V, cells),
            Kind::X => return Err(expected("X or V", value)),
            Kind::Sum => Rule::with_value(kind, cells, number(value)?),
            Kind::LittleKiller => Rule::little_killer(cells, number(value)?),
            Kind::Cage => Rule::with_value(kind, cells, optional_number(value)?.unwrap_or(0)),
            Kind::Difference | Kind::Ratio => match (kind, optional_number(value)?) {
                (Kind::Difference, None | Some(1)) => Rule::new(Kind::WhiteDot, cells),
                (_, None) | (Kind::Ratio, Some(2)) => Rule::new(Kind::BlackDot, cells),
                (_, Some(value)) => Rule::with_value(kind, cells, value),
            },
            Kind::Quadruple if is_blank(&entry["values"]) => return Ok(()),
            Kind::Quadruple => {
                cells.sort_unstable();
                let values = list(&entry["values"])?.iter().map(number).collect::<Result<_>>()?;
                Rule { kind, cells, values }
            }
            _ => Rule::new(kind, once_each(cells)),
        };
        self.rules.push(rule);
        Ok(())
    }

    /// A line of one cell says nothing.
    fn lines(&self, entry: &Value) -> Result<Vec<Vec<Cell>>> {
        let lines = list(Self::field(entry, "lines")?)?.iter().map(|line| self.cells(line));
        lines.filter(|line| !line.as_ref().is_ok_and(|cells| cells.len() < 2)).collect()
    }

    fn lines_entry(&mut self, kind: Kind, entry: &Value) -> Result<()> {
        let side = self.size.side() as u16;
        let usual = match kind {
            Kind::Whisper => Some(side.div_ceil(2)),
            Kind::Lockout if side == 9 => Some(4),
            Kind::Modular => Some(3),
            _ => None,
        };
        let values = Vec::from_iter(optional_number(&entry["value"])?.or(usual));
        for line in self.lines(entry)? {
            // These are sets, drawn as lines that may close or branch.
            let cells =
                if matches!(kind, Kind::Renban | Kind::Nabner) { once_each(line) } else { line };
            self.rules.push(Rule { kind, cells, values: values.clone() });
        }
        Ok(())
    }

    fn arrow_entry(&mut self, entry: &Value) -> Result<()> {
        let mut circle = self.cells(Self::field(entry, "cells")?)?;
        circle.sort_unstable();
        for line in self.lines(entry)? {
            if !circle.contains(&line[0]) {
                return Err(expected("an arrow that starts in its circle", entry));
            }
            let cells = [&circle, &line[1..]].concat();
            self.rules.push(match circle.len() {
                1 => Rule::new(Kind::Arrow, cells),
                length => Rule::with_value(Kind::PillArrow, cells, length as u16),
            });
        }
        Ok(())
    }

    fn clone_entry(&mut self, entry: &Value) -> Result<()> {
        let (cells, copies) =
            (self.cells(Self::field(entry, "cells")?)?, self.cells(&entry["cloneCells"])?);
        if cells.len() != copies.len() {
            return Err(expected("two clones of one size", entry));
        }
        self.rules
            .extend(cells.into_iter().zip(copies).map(|(a, b)| Rule::new(Kind::Clone, vec![a, b])));
        Ok(())
    }

    fn clue_entry(&mut self, kind: Kind, entry: &Value) -> Result<()> {
        let ((row, column), side) = (place(&entry["cell"])?, self.size.side());
        let (is_inside, is_beside) =
            (|at| (1..=side).contains(&at), |at| at == 0 || at == side + 1);
        let mut cells = match (row, column) {
            _ if is_inside(row) && is_beside(column) => self.size.row(row - 1),
            _ if is_inside(column) && is_beside(row) => self.size.column(column - 1),
            _ => return Err(expected("a place beside a row or column", &entry["cell"])),
        };
        if row.max(column) > side && kind != Kind::Sandwich {
            cells.reverse();
        }
        self.clues.push((row, column));
        self.rules
            .extend(optional_number(&entry["value"])?.map(|it| Rule::with_value(kind, cells, it)));
        Ok(())
    }

    /// Adds the rules about unmarked edges, in the form that ISS has a token for where there is one.
    fn negatives(&mut self, document: &Value) -> Result<()> {
        let (mut kinds, mut ratios) = (Vec::new(), Vec::new());
        for name in list(&document["negative"])? {
            match name.as_str() {
                Some("xv") => kinds.push(Kind::StrictXv),
                Some("ratio") => ratios = negative_ratios(&self.rules).into_iter().collect(),
                _ => return Err(ReadError::unknown_rule(&format!("negative {name}"))),
            }
        }
        let has_dots = self.rules.iter().any(is_dot);
        let are_plain = self.rules.iter().all(|rule| !is_dot(rule) || rule.values.is_empty());
        match &document["nonconsecutive"] {
            flag if is_blank(flag) => {}
            flag if flag != true => return Err(expected("true or false", flag)),
            _ if ratios == [2] && are_plain => {
                ratios.clear();
                kinds.push(Kind::StrictKropki);
            }
            _ => kinds.push(if has_dots { Kind::NegativeDifference } else { Kind::NonConsecutive }),
        }
        self.rules.extend(kinds.into_iter().map(|kind| Rule::new(kind, Vec::new())));
        self.rules.extend(
            ratios.into_iter().map(|it| Rule::with_value(Kind::NegativeRatio, Vec::new(), it)),
        );
        Ok(())
    }

    /// The digits that each cell may hold, and the label of its region.
    fn grid(&mut self, grid: &Value) -> Result<(Vec<Digits>, Vec<Option<u32>>)> {
        let (size, side) = (self.size, self.size.side());
        let is_row = |row: &Value| {
            list(row).is_ok_and(|cells| cells.len() == side && cells.iter().all(Value::is_object))
        };
        if !list(grid).is_ok_and(|rows| rows.len() == side && rows.iter().all(is_row)) {
            return Err(expected("a `grid` with rows and columns as its `size` says", grid));
        }
        let digit = |value: &Value| match usize::from(number(value)?) {
            digit if (1..=side).contains(&digit) => Ok(1 << (digit - 1)),
            _ => Err(expected("a digit of the grid", value)),
        };
        let (boxed, mut marks, mut labels) = (Layout::boxed(size), Vec::new(), Vec::new());
        for cell in size.cells() {
            let entry = &grid[cell.row()][cell.column()];
            let mut fields = entry.as_object().into_iter().flatten();
            if let Some((name, _)) =
                fields.find(|it| !CELL_KEYS.contains(&it.0.as_str()) && !is_blank(it.1))
            {
                return Err(ReadError::unknown_rule(name));
            }
            let mut pencilled = list(&entry["givenPencilMarks"])?.iter();
            marks.push(
                match pencilled.try_fold(0, |set, value| digit(value).map(|bit| set | bit))? {
                    _ if entry["given"] == true => digit(&entry["value"])?,
                    0 => size.digits(),
                    set => set,
                },
            );
            labels.push(match entry.get("region") {
                None => Some(boxed.region_of(cell).unwrap_or(cell.row()) as u32),
                Some(Value::Null) => None,
                Some(region) => Some(number(region)?.into()),
            });
            match &entry["parity"] {
                parity if parity == "Odd" => self.rules.push(Rule::new(Kind::Odd, vec![cell])),
                parity if parity == "Even" => self.rules.push(Rule::new(Kind::Even, vec![cell])),
                parity if is_blank(parity) => {}
                parity => return Err(expected("Odd or Even", parity)),
            }
        }
        Ok((marks, labels))
    }

    fn layout(&self, labels: &[Option<u32>]) -> Result<Layout> {
        let (size, has) = (self.size, |kind| self.rules.iter().any(|rule| rule.kind == kind));
        let (boxed, jigsaw) = (Layout::boxed(size), Layout::latin(size).with_regions(labels)?);
        let rows: Vec<_> = (0..size.side()).map(|row| size.row(row)).collect();
        if boxed.has_boxes() && jigsaw.regions() == boxed.boxes() {
            Ok(boxed)
        } else if has(Kind::DisjointGroups) {
            Err(ReadError::unknown_rule("disjointgroups without the usual boxes"))
        } else if jigsaw.regions() == rows && !has(Kind::RegionSum) {
            Ok(Layout::latin(size))
        } else {
            Ok(jigsaw)
        }
    }

    /// Refuses the first drawing that shows none of the `rules`.
    fn drawings(&self, document: &Value, rules: &[Rule]) -> Result<()> {
        let mut count = 0;
        for name in DRAWINGS {
            for entry in list(&document[name])? {
                let lines = list(&entry["lines"])?.iter();
                for places in lines.chain([&entry["cells"]]).filter(|places| !is_blank(places)) {
                    count += 1;
                    if count > MAX_DRAWINGS {
                        return Err(PuzzleError::TooLarge.into());
                    }
                    if !self.shows_rule(name, entry, places, rules) {
                        let (value, first) = (entry["value"].as_str(), places[0].as_str());
                        let words =
                            ["drawn", name, value.unwrap_or(""), "at", first.unwrap_or("?")];
                        return Err(ReadError::unknown_rule(&words.join(" ").replace("  ", " ")));
                    }
                }
            }
        }
        Ok(())
    }

    fn shows_rule(&self, name: &str, entry: &Value, places: &Value, rules: &[Rule]) -> bool {
        // A user script says so when it adds a drawing to a rule.
        let is_added = entry.get("fromConstraint").is_some();
        let is_clue = |value| place(value).is_ok_and(|place| self.clues.contains(&place));
        match self.cells(places) {
            Err(_) => is_added && list(places).is_ok_and(|places| places.iter().all(is_clue)),
            Ok(cells) if is_added && name != "line" => lies_on_rules(&cells, rules),
            // A number in a drawn cage is a clue of some other rule.
            Ok(cells) => {
                (name != "cage" || is_blank(&entry["value"])) && traces_rules(&cells, rules)
            }
        }
    }
}

fn once_each(cells: Vec<Cell>) -> Vec<Cell> {
    let mut once = Vec::new();
    for cell in cells {
        once.extend((!once.contains(&cell)).then_some(cell));
    }
    once
}
