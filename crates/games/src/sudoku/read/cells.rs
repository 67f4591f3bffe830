//! Tables with a column for each of a puzzle's cells, and perhaps as many more for its solution.

use puzzledb_engine::sudoku::{Order, is_one_cell};

use super::parser::{COLUMNS, PUZZLE, Parser};
use super::text::{first_data, is_comment, plain_cell, skip_to_data};
use crate::model::{Result, bail, fault, quote};
use crate::read::{Fields, Fit, Header, Reading, delimiter_of, fold_name};
use crate::sudoku::puzzle::Puzzle;

/// The order of a grid that has so many cells, or half as many beside its solution's.
fn order(cells: usize) -> Option<Order> {
    Order::ALL.into_iter().find(|order| [order.cells(), 2 * order.cells()].contains(&cells))
}

/// Where the cells stand among names such as `r1c1`, `cell_7` or `0` to `80`, in order.
pub(super) fn named(names: &[String]) -> Option<Vec<usize>> {
    let column = |(at, name): (usize, &String)| {
        let numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
        let (numbers, stem): (Vec<u32>, _) =
            (numbers.collect(), fold_name(name).replace(char::is_numeric, ""));
        // `solution` and `answer` go last.
        (!numbers.is_empty() && stem != "unnamed")
            .then(|| ((stem.starts_with(['s', 'a']), stem), numbers, at))
    };
    let numbered = Vec::from_iter(names.iter().take(2000).enumerate().filter_map(column));
    let mut sorted = numbered.clone();
    sorted.sort();
    sorted.dedup_by(|a, b| (&a.0, &a.1) == (&b.0, &b.1));
    // Sixteen numbers alone are a row of a matrix, or its labels.
    let series = sorted.chunk_by(|a, b| a.0 == b.0).filter(|series| series.len() >= 16);
    let is_row = series.clone().map(<[_]>::len).eq([16]) && sorted.iter().all(|it| it.1.len() == 1);
    let series = series.flatten();
    let mut cells = Vec::from_iter(series.map(|column| column.2));
    // Names such as A1 to I9 could run either way, and stay as they come.
    if cells.is_empty()
        && sorted.len() == numbered.len()
        && sorted.iter().all(|it| !it.0.1.is_empty())
    {
        cells = numbered.iter().map(|column| column.2).collect();
    }
    (order(cells.len()).is_some() && !is_row).then_some(cells)
}

/// With no header, only a 9x9 grid has a column for each cell.
pub(super) fn is_next(file: &mut Reading<Puzzle>) -> Result<Fit> {
    if let Some(header) = file.header()? {
        return Ok((!header.has(&COLUMNS[PUZZLE]) && named(header.names()).is_some()).into());
    }
    let (_, first) = first_data(file)?;
    let width =
        delimiter_of(&first).map_or(1, |delimiter| Fields::of_line(&first, delimiter).len());
    Ok((81..256).contains(&width).into())
}

/// The names of the columns of a file that starts with the row `first`.
fn unnamed(first: &[&str]) -> Option<Vec<String>> {
    let is_cell = first.first().is_some_and(|it| is_one_cell(it) || plain_cell(it).is_some());
    let is_named = !is_cell && !first.len().is_multiple_of(81) || first.len() % 81 == 1;
    let cells = if first.len() > 81 + usize::from(is_named) { 162 } else { 81 };
    Some(
        is_named
            .then(|| "name".to_owned())
            .into_iter()
            .chain((0..cells).map(|at| format!("{at}")))
            .collect(),
    )
}

pub(super) fn read(file: &mut Reading<Puzzle>) -> Result<()> {
    let header = if file.header()?.is_some() {
        Some(file.take_header()?)
    } else {
        skip_to_data(file)?;
        Header::assume(&mut file.input, unnamed)?
    };
    let Some((cells, mut header)) = header.and_then(|it| Some((named(it.names())?, it))) else {
        return Err(file.fault("expected a column for each cell"));
    };
    header.cells.clone_from(&cells);
    let (mut parser, width) = (Parser::new(file.options), header.names().len());
    let is_text = !file.input.is_typed();
    header.each(&mut file.input, file.out.sink, &[], |record, sink| match record.fields() {
        // A full row may have a name such as `#1`.
        fields if is_text && is_comment(fields.raw()) && fields.filled() < 16 => Ok(()),
        fields if fields.len() < width => bail!("found {} fields, expected {width}", fields.len()),
        fields => sink.keep(record.name(), record.extra(), puzzle(fields, &cells, &mut parser)?),
    })
}

fn puzzle(fields: &Fields, cells: &[usize], parser: &mut Parser) -> Result<Puzzle> {
    if cells.iter().all(|&at| fields.get(at).is_empty()) {
        bail!("every cell's field is empty; write an empty grid with zeros");
    }
    // Where dots are the blanks, `NaN` is a digit that was lost.
    let has_dots = || cells.iter().any(|&at| fields.get(at) == ".");
    let order = order(cells.len()).unwrap_or(Order::CLASSIC);
    let (mut texts, count) = ([String::with_capacity(order.cells()), String::new()], order.cells());
    for (index, &at) in cells.iter().enumerate() {
        let text = &mut texts[usize::from(index >= count)];
        if let &[digit] = fields.get(at).as_bytes()
            && order <= Order::CLASSIC
        {
            text.push(digit.into());
            continue;
        }
        let cell = fields.get(at).strip_suffix(".0").unwrap_or(fields.get(at));
        let is_sound = |it: &str| {
            (it.len() == 1 || order > Order::CLASSIC)
                && (it != "." || cell.is_empty() || !has_dots())
        };
        let symbol = Some(cell.into()).filter(|_| cell.chars().count() == 1);
        let symbol = symbol.or_else(|| plain_cell(cell).filter(|it| is_sound(it)));
        let fault = || {
            fault!("found {}, expected one digit or a blank", quote(cell)).in_column(at + 1, None)
        };
        let gap = if order > Order::CLASSIC { " " } else { "" };
        text.extend([&symbol.ok_or_else(fault)?, gap]);
    }
    let given = if texts[1].trim_matches(['.', ' ']).is_empty() { "" } else { &texts[1] };
    parser.puzzle(&texts[0], given).map_err(|(_, fault)| fault)
}
