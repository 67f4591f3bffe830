//! The notations of other programs: qqwing, tdoku, HoDoKu, Tatham's Solo and OpenSudoku.

use super::parser::Parser;
use crate::model::{Result, bail, quote};
use crate::read::{Entries, Entry, Reading};
use crate::sudoku::puzzle::Puzzle;

/// The puzzle on a line in one of the notations that use colons; `None` for any other line.
pub(super) fn parse(number: u64, line: &str, parser: &mut Parser) -> Option<Result<Entry<Puzzle>>> {
    let fields: Vec<_> = line.trim().splitn(9, ':').collect();
    let entry = |puzzle: Puzzle, extra: &[(&str, &str)]| Entry {
        extra: extra.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect(),
        ..Entry::new(number, puzzle)
    };
    Some(match fields[..] {
        [kind, cells] if is_solo(line) => solo(kind, cells)
            .and_then(|text| parser.grid(&text))
            .map(|grid| entry(grid.into(), &[])),
        ["", technique, _, position, ..] if position.len() >= 81 => {
            let extra = [("technique", technique), ("position", position)];
            parser.grid(&hodoku_givens(position)).map(|grid| entry(grid.into(), &extra))
        }
        [grid, count, ref given @ ..]
            if grid.len() == 81 && given.len() < 2 && count.parse::<u64>().is_ok() =>
        {
            let puzzle = parser.puzzle(grid, given.first().unwrap_or(&""));
            puzzle.map(|puzzle| entry(puzzle, &[("solutions", count)])).map_err(|fault| fault.1)
        }
        _ => return None,
    })
}

/// HoDoKu puts `+` before each digit that the player placed.
fn hodoku_givens(position: &str) -> String {
    let mut pieces = position.split('+');
    let first = pieces.next().unwrap_or("").to_owned();
    pieces.fold(first, |givens, piece| givens + "." + piece.get(1..).unwrap_or(""))
}

/// Whether `line` is a game ID of Solo, such as `3x3:3i6_5b1`.
pub(super) fn is_solo(line: &str) -> bool {
    line.trim().split_once(':').is_some_and(|(kind, cells)| {
        matches!(kind.as_bytes(), [b'1'..=b'9', b'x' | b'j', ..])
            && cells.contains(|c: char| c.is_ascii_lowercase())
            && !line.trim().contains(' ')
    })
}

/// Solo's cells as separated numbers. A letter is a run of blanks, from `a` for one.
fn solo(kind: &str, cells: &str) -> Result<String> {
    if !["2x2", "2x3", "2x4", "3x3", "2x5", "3x4", "4x4", "5x5"].contains(&kind) {
        let found = quote(kind);
        bail!(
            "found a Solo game of the kind {found}, expected a plain one such as 3x3; `import variant` reads others"
        );
    }
    let spelt = |symbol: char| match symbol {
        'a'..='z' => " 0 ".repeat(symbol as usize - 'a' as usize + 1),
        '_' => " ".to_owned(),
        _ => symbol.to_string(),
    };
    Ok(cells.chars().take(4096).map(spelt).collect())
}

pub(super) fn is_xml(line: &str) -> bool {
    ["<?xml", "<opensudoku"].iter().any(|start| line.trim_start().starts_with(start))
}

/// Reads the `data` of each `<game>` of an OpenSudoku collection.
pub(super) fn read_opensudoku(file: &mut Reading<Puzzle>) -> Result<()> {
    let (input, mut parser) = (&mut file.input, Parser::new(file.options));
    let (mut line, text) = (input.line_number(), input.rest()?);
    if !text.contains("<opensudoku") {
        return Err(input.fault(line, "found XML, expected an <opensudoku> collection"));
    }
    if !text.contains("</opensudoku") {
        return Err(input.fault(line, "<opensudoku> is never closed; the file may be cut short"));
    }
    let mut in_comment = false;
    for tag in text.split('<') {
        in_comment |= tag.starts_with("!--");
        if !in_comment && tag.split_whitespace().next() == Some("game") {
            let data = tag.split_once("data=").and_then(|(_, it)| it.split(['"', '\'']).nth(1));
            let entry = parser.grid(data.unwrap_or("")).map(|grid| Entry::new(line, grid));
            file.out.take(line, &format!("<{}", tag.trim_end()), entry)?;
        }
        in_comment &= !tag.contains("-->");
        line += tag.matches('\n').count() as u64;
    }
    Ok(())
}

/// Takes a line if it is one of those that qqwing prints under a puzzle, and says whether it was.
pub(super) fn take_report(line: &str, entries: &mut Entries<Puzzle>) -> bool {
    let Some(last) = &mut entries.last else { return is_qqwing_log(line) };
    let has_statistics = last.extra.iter().any(|(key, _)| key == "Givens");
    let fact = statistic(line.trim()).filter(|(key, _)| *key != "Difficulty" || has_statistics);
    last.extra.extend(fact.map(|(key, value)| (key.to_owned(), value.to_owned())));
    fact.is_some() || is_qqwing_log(line)
}

/// A figure that qqwing prints, under the name that its CSV gives it.
fn statistic(line: &str) -> Option<(&str, &str)> {
    let between = |start, end| line.strip_prefix(start)?.strip_suffix(end);
    let count = match line {
        "The solution to the puzzle is unique." => Some("1"),
        "There are no solutions to the puzzle." => Some("0"),
        _ => between("There are ", " solutions to the puzzle."),
    };
    count
        .map(|count| ("Solution Count", count))
        .or(between("Time: ", " milliseconds").map(|time| ("Time (milliseconds)", time)))
        .or(between("Difficulty: ", "").map(|level| ("Difficulty", level)))
        .or(between("Number of ", "").and_then(|rest| rest.split_once(": ")))
}

/// Whether `line` is a step of qqwing's solving, or one of its closing remarks.
pub(super) fn is_qqwing_log(line: &str) -> bool {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ' ');
    let starts = ["Round: ", "Puzzle has no solution", "Puzzle is not possible", "No solve instr"];
    let is_summary =
        rest.starts_with("puzzle") && rest.trim_end_matches(',').ends_with(" seconds.");
    is_summary || starts.iter().any(|start| rest.starts_with(start))
}
