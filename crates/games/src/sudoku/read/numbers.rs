//! Grids as matrices of numbers, from R, pandas and NumPy; and pencil marks, which look like one.

use std::borrow::Cow;

use puzzledb_engine::sudoku::{is_blank, is_rule, words};

use crate::model::Result;
use crate::read::{
    Frame, Input, Shape, delimiter_of, is_missing, one_matrix, peek_rows, plain_number, split_row,
};

pub(super) const SIDES: [usize; 4] = [4, 9, 16, 25];

const SHAPE: Shape = Shape {
    is_cell: |text| plain_cell(text).is_some(),
    fits: |rows, columns| SIDES.contains(&columns) && rows % columns == 0,
};

/// A cell as grids usually have it. A missing value and -1 are blanks.
pub(super) fn plain_cell(text: &str) -> Option<Cow<'_, str>> {
    match plain_number(text) {
        Some(-1) => Some(".".into()),
        Some(_) if text.len() > 2 && text.bytes().all(|byte| byte.is_ascii_digit()) => None,
        Some(number @ 0..=25) => Some(number.to_string().into()),
        _ if is_missing(text) || text.chars().count() == 1 && text.starts_with(is_blank) => {
            Some(".".into())
        }
        _ => None,
    }
}

/// A row or a whole grid of such cells as plain ones, and any other line as it is.
pub(super) fn plain_row(line: &str) -> Cow<'_, str> {
    let is_marked = |cell: &str| {
        cell == "-1"
            || !cell.is_empty() && is_missing(cell)
            || cell.len() > 1 && cell.contains(['.', '+'])
    };
    if !line.contains(['.', '-', '+', 'N', 'n']) || !line.contains([' ', ',', ';', '\t']) {
        return line.into();
    }
    let cells = split_row(line, delimiter_of(line));
    let is_whole = SIDES.iter().any(|side| [*side, side * side].contains(&cells.len()));
    // Where dots are the blanks, `NaN` and `..` mean something else.
    if !is_whole || !cells.iter().any(|cell| is_marked(cell)) || has_dotted_blanks(&cells) {
        return line.into();
    }
    // `1.` is a float from NumPy, but `.1` and `1.` side by side are two cells each.
    plain_cells(&cells).map_or(line.into(), Cow::from)
}

/// A list of such cells, or a list of rows, as plain cells; and any other text as it is.
pub(super) fn plain_list(text: &str) -> Cow<'_, str> {
    let plain = one_matrix(text).ok().and_then(|rows| plain_cells(&rows.concat()));
    plain.map_or(text.into(), Cow::from)
}

/// The cells with spaces between them; `None` if one is no cell.
pub(super) fn plain_cells(cells: &[impl AsRef<str>]) -> Option<String> {
    let plain: Option<Vec<_>> = cells.iter().map(|cell| plain_cell(cell.as_ref())).collect();
    plain.map(|cells| cells.join(" "))
}

fn has_dotted_blanks(cells: &[Cow<str>]) -> bool {
    cells.iter().any(|cell| cell.starts_with('.'))
}

/// The frame of the grid ahead, if it has labels.
pub(super) fn labelled(input: &mut Input) -> Result<Option<Frame>> {
    let Some(line) = input.peek_line(0)? else { return Ok(None) };
    let fields = split_row(line.text, delimiter_of(line.text));
    let is_wide_enough = SIDES.iter().any(|&side| (side..=side + 2).contains(&fields.len()));
    if !is_wide_enough || fields.iter().any(|field| field.len() > 30) || line.text.starts_with('#')
    {
        return Ok(None);
    }
    let frame = Frame::find(input, &SHAPE)?;
    let (lines, _) = peek_rows(input, 3)?;
    let row = lines.iter().skip(1).find_map(|line| frame.cells(line));
    let is_row = row.is_some_and(|cells| SIDES.contains(&cells.len()));
    Ok((frame.has_labels() && is_row).then_some(frame))
}

/// Whether `line` is a row of nine lists of candidates, or is all 729 candidates of a grid.
pub(super) fn has_pencil_marks(line: &str) -> bool {
    if line.len() == 729 {
        let is_mark = |(byte, digit): (u8, u8)| byte == digit || byte == b'.' || byte == b'0';
        return line.bytes().zip((b'1'..=b'9').cycle()).all(is_mark);
    }
    let is_list = |word: &str| {
        word.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
            && word.as_bytes().is_sorted_by(|a, b| a < b)
    };
    !is_rule(line)
        && words(line).take(10).count() == 9
        && words(line).all(is_list)
        && words(line).filter(|word| word.len() > 1).count() > 1
}
