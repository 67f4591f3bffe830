//! Boards written a rank to a line: drawn with `Q` and `.`, or as a matrix of 0 and 1.

use puzzledb_engine::queens::{Position, Square};

use super::row::{Mark, Row, position};
use crate::model::{Error, Result, quote};
use crate::queens::tools::write_partial;
use crate::read::{
    Cells, Extent, Frame, Header, Input, PuzzleSink, Remarks, Shape, delimiter_of, is_border,
    is_empty_row, matrices, opens_list, peek_rows, size_line, split_row, take_list,
};

/// How many lines are looked at to tell a board from a list of sizes.
const LOOKAHEAD: usize = 24;

const SHAPE: Shape =
    Shape { is_cell: |text| Mark::of(text).is_some(), fits: |rows, columns| rows == columns };

const EXPECTED: &str = "expected Q or 1 for a queen, and . or 0 for none";

/// Whether a line names the files, as `a b c d` does.
fn are_files(line: &str) -> bool {
    let names: Vec<_> = line.split([' ', '|']).filter(|name| !name.is_empty()).collect();
    let is_name = |(name, file): (&&str, u32)| {
        name.eq_ignore_ascii_case(&Square { rank: 0, file }.file_name())
    };
    names.len() > 1 && names.iter().zip(0..).all(is_name)
}

/// Whether the lines ahead are the ranks of a board, rather than a puzzle each.
pub(super) fn is_next(input: &mut Input) -> Result<bool> {
    let (mut lines, mut rows) = (0, 0);
    for skipped in 0..LOOKAHEAD {
        let Some(line) = input.peek_line(skipped)? else { break };
        let text = line.text.trim_matches(' ');
        if text.is_empty() || is_border(text) {
            continue;
        }
        if opens_list(text) {
            return is_list_next(input, skipped);
        }
        // `100` and `1,,` are sizes, and `0,1,` is a name and a size.
        let is_puzzle = |row: &Row| {
            let is_size = text.starts_with('1') && text.bytes().all(|byte| byte.is_ascii_digit());
            let filled = text.split([',', ';', '\t', ' ', '"']).filter(|it| !it.is_empty()).count();
            !row.is_drawn && (is_size || row.marks.len() < 3 || filled == 0)
        };
        let unlabelled = text.split_once([',', ';', '\t', ' ']).map_or("", |(_, rest)| rest);
        let is_full = |row: &Row| row.marks.len() > 2 && !unlabelled.ends_with([',', ';', '\t']);
        let is_row = Row::parse(text).is_some_and(|row| !is_puzzle(&row))
            || Row::parse(unlabelled.trim()).is_some_and(|row| is_full(&row) && text.len() > 6);
        rows += usize::from(is_row);
        lines += usize::from(rows > 0);
    }
    Ok(rows > 1 && 2 * rows >= lines || is_sparse(input)? || is_labelled(input)?)
}

/// Whether the list that opens after `skipped` lines holds boards, rather than squares or pairs.
fn is_list_next(input: &mut Input, skipped: usize) -> Result<bool> {
    let mut text = String::new();
    for ahead in skipped..skipped + LOOKAHEAD {
        let Some(line) = input.peek_line(ahead)? else { break };
        text.extend(line.text.chars().take(1 << 12).chain([' ']));
        if line.text.contains(']') {
            break;
        }
    }
    Ok(holds_board(&text))
}

/// Whether a list starts with a row of a board. Two numbers are a queen's place.
pub(super) fn holds_board(list: &str) -> bool {
    let row = list.split(']').next().and_then(|it| it.rsplit_once('[')).map_or("", |it| it.1);
    let cells: Vec<_> =
        row.split([',', ' ', '\n', '"', '\'']).filter(|it| !it.is_empty()).collect();
    let is_square = |cell: &&str| *cell == "None" || Mark::of(cell).is_some();
    let is_row = |cell: &&str| cell.len() == cells.len() && Row::packed(cell).is_some();
    let has_blanks = row.contains("' '") || row.contains("\" \"");
    has_blanks
        || cells.len() > 2 && (cells[..3].iter().all(is_square) || cells[..3].iter().all(is_row))
}

/// Whether the lines ahead are a spreadsheet's square of cells, most of which may be empty.
fn is_sparse(input: &mut Input) -> Result<bool> {
    let (mut lines, is_whole) = input.peek_paragraph(LOOKAHEAD)?;
    let side = lines.first().map_or(0, |line| split_row(line, delimiter_of(line)).len());
    while lines.len() > side && lines.pop_if(|line| is_empty_row(line)).is_some() {}
    let is_row = |line: &String| {
        let width =
            Row::parse(line).filter(|_| delimiter_of(line).is_some()).map(|row| row.marks.len());
        width.is_some_and(|width| width == lines.len() || width > lines.len() && !is_whole)
    };
    Ok(lines.len() > 2 && lines.iter().all(is_row) && !lines.iter().all(|line| is_empty_row(line)))
}

fn is_labelled(input: &mut Input) -> Result<bool> {
    let (mut lines, is_whole) = peek_rows(input, LOOKAHEAD)?;
    // An empty row may be a gap, or a rank with no queen.
    let most = lines.len();
    lines.retain(|line| !is_empty_row(line));
    let width = |line: &String| split_row(line, delimiter_of(line)).len();
    let is_square = most > 3
        && lines.len() > 1
        && (!is_whole || (lines.len() - 1..=most + 1).contains(&width(&lines[1])));
    if !is_square
        || width(&lines[1]) < 4
        || input.peek_line(0)?.is_some_and(|it| is_empty_row(it.text))
    {
        return Ok(false);
    }
    let frame = Frame::find(input, &SHAPE)?;
    let is_row = |line: &String| frame.cells(line).is_none_or(|cells| Row::of(&cells).is_some());
    Ok(frame.has_labels() && lines[1..].iter().all(is_row))
}

/// Sends on boards, and says once which way up they were read.
struct Boards<'a, 'b> {
    sink: &'a mut PuzzleSink<'b, Position>,
    has_told: bool,
    sheet: Option<Extent>,
    /// What stood above the next board.
    title: Option<String>,
    size: Option<usize>,
    /// The last board and its name, held back in case its solution follows.
    held: Option<(Option<String>, Position)>,
}

impl<'a, 'b> Boards<'a, 'b> {
    fn new(input: &Input, sink: &'a mut PuzzleSink<'b, Position>) -> Self {
        Self {
            sink,
            has_told: input.is_argument,
            sheet: input.sheet(),
            title: None,
            size: None,
            held: None,
        }
    }

    fn push(&mut self, line: u64, raw: &str, rows: Result<Vec<Row>, String>) -> Result<()> {
        let (title, size) = (self.title.take(), self.size.take());
        let board = rows.and_then(|rows| match (position(&rows)?, size) {
            (_, Some(size)) if size != rows.len() => Err(format!(
                "found a board of {} rows, expected {size} as the line above says",
                rows.len()
            )),
            (position, None)
                if self
                    .sheet
                    .is_some_and(|it| !it.bounds_board(position.queens().len() == rows.len())) =>
            {
                Err("found queens, but nothing that shows where their board ends".to_owned())
            }
            (position, _) => Ok((position, rows)),
        });
        let (position, rows) = match board {
            Ok(board) => board,
            Err(fault) => return self.sink.refuse(line, raw.trim_end(), Error::input(fault)),
        };
        if rows[0].label.is_none() && !std::mem::replace(&mut self.has_told, true) {
            let end = if rows.iter().any(|row| row.is_drawn) { "last" } else { "first" };
            self.sink.note(format!("line {line}: read as a board whose {end} row is rank 1"))?;
        }
        if let Some((name, puzzle)) = self.held.take_if(|(_, puzzle)| completes(&position, puzzle))
        {
            self.sink.note(format!(
                "line {line}: a full board under a puzzle is kept as its `solution`"
            ))?;
            let solution = write_partial(position.queens());
            return self.sink.keep(
                name.as_deref(),
                [("solution", solution.as_str().into())],
                puzzle,
            );
        }
        self.flush()?;
        self.held = Some((title, position));
        if self.sink.is_unbuffered() { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        self.held
            .take()
            .map_or(Ok(()), |(name, position)| self.sink.keep(name.as_deref(), [], position))
    }
}

/// Whether `full` adds all the missing queens to the few that `puzzle` has.
fn completes(full: &Position, puzzle: &Position) -> bool {
    full.size() == puzzle.size()
        && full.queens().len() == full.size()
        && (1..puzzle.size()).contains(&puzzle.queens().len())
        && puzzle.queens().iter().all(|queen| full.queens().contains(queen))
}

/// Reads boards, each perhaps under a title or its size.
pub(super) fn read(input: &mut Input, sink: &mut PuzzleSink<Position>) -> Result<()> {
    let mut boards = Boards::new(input, sink);
    while let Some(line) = input.peek_line(0)? {
        let (first, text) = (line.number, line.text.to_owned());
        let (is_empty, is_comment) =
            (text.trim_matches(' ').is_empty(), text.starts_with(['#', '`']));
        if is_empty || is_border(&text) || are_files(&text) || is_comment || is_gap(input)? {
            input.next_line()?;
            continue;
        }
        if opens_list(&text) {
            let list = take_list(input)?;
            listed(&list).into_iter().try_for_each(|rows| boards.push(first, &list, rows))?;
            continue;
        }
        let size = size_line(&text);
        let row =
            Row::parse(&text).filter(|row| row.marks.len() > 2 || row.is_drawn && size.is_none());
        let frame = is_labelled(input)?.then(|| Frame::find(input, &SHAPE)).transpose()?;
        let frame = frame.filter(|_| row.as_ref().is_none_or(|row| row.label.is_none()));
        if let Some(frame) = &frame {
            frame.enter(input, boards.sink)?;
        } else if row.is_none() && !is_spoilt_row(&text) {
            match size {
                Some((side, _)) => boards.size = Some(side),
                None => {
                    boards.sink.note(format!("line {first} is taken as a title"))?;
                    boards.title = Some(text.trim_matches([' ', ',', ';', ':', '"']).to_owned());
                }
            }
            input.next_line()?;
            continue;
        }
        let (mut rows, mut raw) = take_rows(input, frame.as_ref())?;
        if let Ok(rows) = &mut rows
            && !boards.sink.is_unbuffered()
        {
            take_surplus(input, frame.as_ref(), rows, &mut raw)?;
        }
        boards.push(first, &raw, rows)?;
    }
    boards.flush()
}

/// Reads a board whose rows are JSON objects.
pub(super) fn read_json(
    header: Header,
    input: &mut Input,
    sink: &mut PuzzleSink<Position>,
) -> Result<()> {
    let (line, cells) = header.into_matrix(input, sink)?;
    let mut boards = Boards::new(input, sink);
    boards.push(line, "", rows_of(&cells))?;
    boards.flush()
}

/// The board in a table's field, which must have the row's `size`.
pub(super) fn parse_field(list: &str, size: usize) -> Result<Position, String> {
    let rows = match <[_; 1]>::try_from(listed(list)) {
        Ok([rows]) => rows?,
        Err(all) => return Err(format!("found {} boards, expected one", all.len())),
    };
    if rows.len() != size {
        return Err(format!("found a board of {} rows, expected {size}", rows.len()));
    }
    position(&rows)
}

/// The boards in a list. Each is a list of rows, which are lists of squares or strings such as `.Q..`.
fn listed(list: &str) -> Vec<Result<Vec<Row>, String>> {
    let is_packed = |cell: &String| Mark::of(cell).is_none() && Row::packed(cell).is_some();
    let unpacked = |board: &Vec<String>| {
        rows_of(&board.iter().map(|row| row.chars().map(String::from).collect()).collect())
    };
    let boards = |cells: Cells| match cells[0].iter().any(is_packed) {
        true => cells.iter().map(unpacked).collect(),
        false => vec![rows_of(&cells)],
    };
    matrices(list)
        .map_or_else(|fault| vec![Err(fault)], |all| all.into_iter().flat_map(boards).collect())
}

fn rows_of(cells: &Cells) -> Result<Vec<Row>, String> {
    let fault = |row: &[String]| format!("found the row {}, {EXPECTED}", quote(&row.join(" ")));
    cells.iter().map(|row| Row::of(row).ok_or_else(|| fault(row))).collect()
}

/// Whether the next line is a spreadsheet's empty row that no board needs.
fn is_gap(input: &mut Input) -> Result<bool> {
    let Some(line) = input.peek_line(0)?.filter(|line| is_empty_row(line.text)) else {
        return Ok(false);
    };
    if line.text.contains('|') {
        return Ok(false);
    }
    let side = split_row(line.text, delimiter_of(line.text)).len();
    let (lines, is_whole) = input.peek_paragraph(side + LOOKAHEAD)?;
    let first = lines.iter().position(|line| !is_empty_row(line));
    let last = lines.iter().rposition(|line| !is_empty_row(line));
    // One board, with or without a header, ends too far down to start here.
    Ok(is_whole && first.zip(last).is_none_or(|(first, last)| last >= side && last - first <= side))
}

/// Whether most of a line is squares.
fn is_spoilt_row(line: &str) -> bool {
    let symbols = || line.chars().filter(|&c| !c.is_whitespace() && !",;|".contains(c));
    let squares = symbols().filter(|&c| "01Qq._-".contains(c)).count();
    squares > 2 && 2 * squares > symbols().count()
}

/// Takes one board, and gives its rows and its text. It ends once it is square, or at a blank line
/// unless one follows its first row too.
fn take_rows(
    input: &mut Input,
    frame: Option<&Frame>,
) -> Result<(Result<Vec<Row>, String>, String)> {
    let (mut rows, mut raw, mut fault) = (Vec::<Row>::new(), String::new(), None);
    let (mut taken, mut is_double_spaced) = (0, false);
    while rows.first().is_none_or(|first| taken < first.marks.len())
        && let Some(line) = input.next_line()?
    {
        if line.text.trim_matches(' ').is_empty() {
            is_double_spaced |= taken < 2;
            if is_double_spaced { continue } else { break }
        }
        raw.extend([line.text, "\n"]);
        let row = match frame.map(|frame| frame.cells(line.text)) {
            _ if is_border(line.text) => continue,
            Some(None) => continue,
            Some(Some(cells)) => Row::of(&cells),
            None => Row::parse(line.text),
        };
        taken += 1;
        match row {
            Some(row) => rows.push(row),
            None => {
                let (found, line) = (quote(line.text), line.number);
                fault.get_or_insert(format!("found {found} on line {line}, {EXPECTED}"));
            }
        }
    }
    Ok((fault.map_or(Ok(rows), Err), raw))
}

/// Adds the rows right under a square board that are too few to be another, since then it was no board.
fn take_surplus(
    input: &mut Input,
    frame: Option<&Frame>,
    rows: &mut Vec<Row>,
    raw: &mut String,
) -> Result<()> {
    let (side, mut surplus) = (rows.len(), Vec::new());
    let parse = |text: &str| match frame {
        Some(frame) => Row::of(&frame.cells(text)?),
        None => Row::parse(text),
    };
    while surplus.len() < side.min(LOOKAHEAD)
        && let Some(line) = input.peek_line(surplus.len())?
        && !is_empty_row(line.text)
        && let Some(row) = parse(line.text).filter(|row| row.marks.len() == side)
    {
        surplus.push(row);
    }
    if frame.is_some() && !surplus.is_empty() {
        let fault = format!(
            "found more than {side} rows of {side} squares, expected a square board; if printing wrapped \
             its columns, save it with `write.csv` or `to_csv`"
        );
        return Err(input.fault(input.line_number(), fault));
    }
    if surplus.len() < side.min(LOOKAHEAD) {
        for row in surplus {
            raw.extend(input.next_line()?.into_iter().flat_map(|line| [line.text, "\n"]));
            rows.push(row);
        }
    }
    Ok(())
}
