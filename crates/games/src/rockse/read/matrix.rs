//! One grid as a bare matrix of numbers.

use std::borrow::Cow;

use puzzledb_engine::rockse::rules::MAX_CELLS;

use super::given::{Matrix, parse_rows, penalty};
use crate::model::{Error, OPTION, Result, bail, fault_of, quote};
use crate::read::{
    Board, Ending, Entry, Fit, Frame, Labels, Notation, Reading, Shape, Split, cells_or, fold_name,
    is_aside, opens_list, size_line, split_row,
};
use crate::rockse::puzzle::Puzzle;

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|\"[]".contains(c)).filter(|word| !word.is_empty())
}

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok() || penalty(word).is_ok()
}

/// Whether a line is meant as a row of numbers, even if some are wrong: half its words or more look
/// like numbers, and if there are only two, the first does. A comment has a word after its `#`.
pub(super) fn is_row(line: &str) -> bool {
    let words = || words(line).take(64);
    let (count, numbers) = (words().count(), words().filter(|word| is_number(word)).count());
    let is_title = count == 2 && words().next().is_some_and(|word| !is_number(word));
    // A spreadsheet writes `#DIV/0!` for a formula that fails.
    let is_error = words().next().is_some_and(|it| it.starts_with('#') && it.ends_with(['!', '?']));
    is_error
        || count > 0
            && 2 * numbers >= count
            && (!is_title || line.contains([',', ';', '\t', '|']))
            && (!is_aside(line) || words().all(|word| word == "#" || is_number(word)))
}

/// The first lines that are rows of numbers, up to one that has a list.
fn rows_ahead(file: &mut Reading<Puzzle>) -> Result<Vec<String>> {
    let has_list = |line: &str| line.contains('[') && !is_aside(line);
    file.ahead(|line| has_list(line) || is_row(line) && !line.starts_with("# "), has_list)
}

pub(super) fn is_next(file: &mut Reading<Puzzle>) -> Result<Fit> {
    // R prints `[,1]` above the first column.
    let is_plain = |first: &String| !first.contains('[') || first.trim().starts_with("[,1]");
    Ok(rows_ahead(file)?.first().is_some_and(is_plain).into())
}

/// Whether a list opens that is no row of a table: a grid on several lines, or after `name =`.
pub(super) fn is_list_next(file: &mut Reading<Puzzle>) -> Result<Fit> {
    let rows = rows_ahead(file)?;
    let (start, next) = (rows.first().map_or("", |first| first), file.next()?);
    let first = if !start.is_empty() && next.starts_with(start) { next } else { start }.trim();
    let is_open = first.matches('[').count() > first.matches(']').count();
    let is_field = first.strip_prefix('[').is_some_and(|rest| rest.contains('['));
    Ok((opens_list(first) && (is_open || !is_field)).into())
}

pub(super) fn read_list(file: &mut Reading<Puzzle>) -> Result<()> {
    while !opens_list(file.next()?) && file.input.next_line()?.is_some() {}
    let (first, text) = (file.input.line_number(), file.input.rest()?);
    // A list that is pasted from a chat ends with a fence.
    let text = text.trim_end().trim_end_matches('`');
    keep(parse_rows(text).map_err(Error::input), first, file)
}

/// Keeps the puzzle of the rows that start on `line`, or refuses it.
pub(super) fn keep(rows: Result<Matrix>, line: u64, file: &mut Reading<Puzzle>) -> Result<()> {
    let puzzle = fault_of(rows.and_then(|rows| file.options.puzzle(rows, line, file.out.sink)))?;
    file.out.take(line, "", puzzle.map(|puzzle| Entry::new(line, puzzle)))
}

/// Runs of digits of one length could also be a column of numbers, unless a jump crosses columns.
pub(super) fn are_digits_next(file: &mut Reading<Puzzle>) -> Result<Fit> {
    let rows = rows_ahead(file)?;
    let length = |row: &String| {
        Some(row.trim()).filter(|it| it.bytes().all(|it| it.is_ascii_digit())).map_or(0, str::len)
    };
    let mut lengths = Vec::from_iter(rows.iter().map(length));
    lengths.sort_unstable();
    let usual = lengths.get(rows.len() / 2).copied().unwrap_or(0);
    // The first line may be a size, and among long rows any may be spoilt.
    let has_size = rows.first().and_then(|first| size_line(first)).is_some_and(|it| it.1 == usual);
    let most = if usual > 4 { rows.len().saturating_sub(1) / 2 } else { usize::from(has_size) };
    let others = lengths.iter().filter(|&&length| length != usual).count();
    let fits = usual > 1 && others <= most && rows.len() > others + 1;
    let has_columns = file.options.jumps.as_ref().is_none_or(|all| all.iter().any(|it| it.1 != 0));
    Ok(Fit::new(fits && !file.input.has_named_delimiter(), usual > 18 || usual > 2 && has_columns))
}

/// The rows of a matrix. If they are `PACKED`, each digit is a cell.
pub(super) struct Rows<const PACKED: bool>;

pub(super) type Numbers = Rows<false>;
pub(super) type Digits = Rows<true>;

impl<const PACKED: bool> Notation for Rows<PACKED> {
    type Puzzle = Puzzle;
    type Cell = Option<i64>;
    const ENDING: Ending = Ending::File;
    const SHAPE: Shape = Shape { is_cell: is_number, fits: |_, _| true };
    const MAX_CELLS: usize = MAX_CELLS;

    fn new(file: &mut Reading<Puzzle>) -> Result<Self> {
        file.options.jumps().map(|_| Self).map_err(|fault| file.fault(fault))
    }

    fn is_row(line: &str) -> bool {
        is_row(line)
    }

    fn split(line: &str, delimiter: Option<u8>) -> Split<'_> {
        let cells = split_row(line, delimiter);
        let digits = || line.trim().split_inclusive(|_| true).map(Cow::from).collect();
        if PACKED && cells.len() == 1 { digits() } else { cells }
    }

    fn cell(text: &str) -> Result<Self::Cell, String> {
        penalty(text)
    }

    fn claims(&mut self, line: &str, file: &mut Reading<Puzzle>) -> Result<bool> {
        let is_named = Frame::is_named(&file.input);
        // NumPy writes its header as a comment, and `#` is also a hole.
        if line.starts_with("# ") {
            let below = file.input.peek_line(1)?.map_or(0, |below| words(below.text).count());
            return match words(line).count() == below {
                true if !is_named => {
                    Err(file.fault(cells_or("a comment", line, Labels::Top).message().marked()))
                }
                is_row => Ok(!is_row),
            };
        } else if is_named || !lists_cells(line) {
            return Ok(false);
        }
        let fault = format!(
            "found {}, which heads a list of cells; expected a row of the grid on each line, or the \
             paper's table Cases(id_grille, i, j, penalite). If these lines are rows, say {OPTION}labels top",
            quote(line)
        );
        Err(file.fault(fault))
    }

    /// A frame is refused, since its bars would be read as delimiters.
    fn is_border(&self, _: &str) -> bool {
        false
    }

    fn opens_list(_: &str) -> bool {
        false
    }

    fn puzzle(&mut self, board: &mut Board<Self>, file: &mut Reading<Puzzle>) -> Result<Puzzle> {
        let rows = std::mem::take(&mut board.rows);
        let is_filled = |row: &Vec<Self::Cell>| row.iter().any(Option::is_some);
        let last = rows.iter().rposition(is_filled).unwrap_or(0);
        board.gaps.retain(|&above| above <= last);
        let is_double_spaced = board.gaps.len() == last && rows[..last].iter().all(is_filled);
        if let Some(above) = board.gaps.first().filter(|_| !file.is_named && !is_double_spaced) {
            let layout = if PACKED { "digits" } else { "matrix" };
            bail!(
                "the gap after row {above} is ambiguous, since a file holds one grid; remove it, or say \
                 {OPTION}layout {layout} to skip blank lines and read empty fields as holes"
            );
        }
        let first = board.bare.first().filter(|_| rows.len() > 2 && !Frame::is_named(&file.input));
        if let Some(size) =
            first.filter(|it| size_line(it) == Some((rows.len() - 1, rows[0].len())))
        {
            return Err(cells_or("the size of the grid", size, Labels::Top));
        }
        file.options.puzzle(rows, board.line, file.out.sink)
    }
}

/// Whether a line heads rows of coordinates and a value, as Matrix Market, R's `melt` and pandas's
/// `stack` write a matrix.
fn lists_cells(line: &str) -> bool {
    const AXES: [&str; 6] =
        ["i j", "row col", "row column", "ligne colonne", "var1 var2", "level0 level1"];
    let is_table = match &Vec::from_iter(words(line).take(4).map(fold_name))[..] {
        [first, second, value] => match &*format!("{first} {second}") {
            "x y" => value != "z",
            axes => AXES.contains(&axes) && value != "k",
        },
        _ => false,
    };
    is_table || line.starts_with("%%MatrixMarket")
}
