//! Boards laid out a row to a line, with titles, sizes, borders or labels around them.

use puzzledb_engine::boggle::Board;

use crate::boggle::puzzle::Puzzle;
use crate::model::{Error, Result};
use crate::read::{
    Cells, Frame, Header, Input, PuzzleSink, Remarks, Shape, is_border, is_empty_row, matrices,
    opens_list, rough_fields, size_line, take_list,
};

/// How many lines are looked at for the rows of a grid, under titles, sizes and borders.
const LOOKAHEAD: usize = 12;

const SHAPE: Shape = Shape { is_cell: is_tile, fits: |rows, columns| rows > 1 && columns > 1 };

fn is_tile(text: &str) -> bool {
    text.chars().count() == 1 && !text.starts_with(char::is_numeric)
        || text.eq_ignore_ascii_case("qu")
}

/// Whether a word has one capital, at its start, as a title and the tile `Th` do.
fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase)
        && word.len() > 1
        && letters.all(char::is_lowercase)
}

/// Cells in the notation of a board's row.
fn tiles(cells: &[impl AsRef<str>]) -> String {
    let tile = |cell: &str| {
        if cell.is_empty() || is_tile(cell) { cell.to_owned() } else { format!("[{cell}]") }
    };
    cells.iter().map(|cell| tile(cell.as_ref())).collect::<Vec<_>>().join(" ")
}

/// A line of a grid. A row of a tile to a cell has its delimiters and quotes taken out.
fn grid_row(line: &str) -> String {
    let cells = line.split([',', ';', '|', '│', ' ', '\t']).map(|cell| cell.trim_matches('"'));
    let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
    let has_capitals =
        cells.iter().any(|cell| is_tile(cell) && cell.starts_with(char::is_uppercase));
    let is_pair = |cell: &str| has_capitals && cell.len() == 2 && is_capitalised(cell);
    if cells.iter().all(|cell| is_tile(cell) || is_pair(cell)) {
        tiles(&cells)
    } else if cells.iter().all(|cell| is_tile(cell) || cell.len() == 1) {
        cells.join(" ")
    } else {
        line.to_owned()
    }
}

/// The number of tiles on a line that could be a row of a grid, and is not more likely a whole board.
fn row_width(line: &str) -> Option<usize> {
    let row = grid_row(line);
    let twice = format!("{row}/{row}").parse::<Board>().ok();
    twice.filter(|board| board.rows() == 2 && !is_likely_board(&row)).map(|board| board.columns())
}

/// Whether a field is a board, and not a short word that happens to be one, as `name` is.
pub(super) fn is_likely_board(field: &str) -> bool {
    field.parse::<Board>().is_ok_and(|board| field.contains('/') || board.cells().count() >= 9)
}

/// Whether a line opens a list of tiles or of rows. A bracket may also open a tile such as `[th]`.
fn is_list(line: &str) -> bool {
    let inside = line.split_once('[').map_or("", |(_, inside)| inside.trim_start());
    opens_list(line) && (inside.is_empty() || inside.starts_with(['[', '"', '\'']))
}

/// The widths of the next two lines, if they could be rows.
fn widths(input: &mut Input) -> Result<Option<(usize, usize)>> {
    let first = input.peek_line(0)?.and_then(|line| row_width(line.text));
    Ok(first.zip(input.peek_line(1)?.and_then(|line| row_width(line.text))))
}

/// Whether the next lines are the rows of a board, rather than a board each. A board on one line has
/// separated rows or 9 tiles or more, so only a grid of width 9, 16 or 25 can look like a list.
pub(super) fn is_next(input: &mut Input) -> Result<bool> {
    input.skip_empty_lines()?;
    if input.peek_line(0)?.is_some_and(|line| is_list(line.text)) {
        return Ok(is_long_list(&input.peek_paragraph(2)?.0));
    }
    Ok(widths(input)?.is_some_and(|(first, second)| first == second)
        || double_spaced(input)?.is_some())
}

/// Whether the list that starts these lines is more than a table's row: it goes on over several lines,
/// or holds several boards.
fn is_long_list(lines: &[String]) -> bool {
    let (first, second) = (&lines[0], lines.get(1));
    if first.matches('[').count() > first.matches(']').count() {
        return !second.is_some_and(|line| line.trim_start().starts_with('{'));
    }
    let Ok(all) = matrices(first) else { return false };
    let is_row = |rows: &Cells| matches!(&rows[..], [row] if row.len() < 9 && row.iter().all(|cell| is_tile(cell)));
    second.is_some() && all.first().is_some_and(is_row) || first.parse::<Board>().is_err()
}

/// The side of the square board ahead, if a blank line follows each of its rows.
fn double_spaced(input: &mut Input) -> Result<Option<usize>> {
    let Some(side) = input.peek_line(0)?.and_then(|line| row_width(line.text)) else {
        return Ok(None);
    };
    for row in 1..side {
        let is_gap = input.peek_line(2 * row - 1)?.is_some_and(|line| is_empty_row(line.text));
        if !is_gap || input.peek_line(2 * row)?.and_then(|line| row_width(line.text)) != Some(side)
        {
            return Ok(None);
        }
    }
    Ok(Some(side))
}

/// Whether the next lines are as many as the tiles on each, and too short to be a board each.
pub(super) fn is_small_square_next(input: &mut Input) -> Result<bool> {
    let (lines, is_whole) = input.peek_paragraph(8)?;
    Ok(is_whole && lines.len() > 2 && lines.iter().all(|line| row_width(line) == Some(lines.len())))
}

/// Whether the rows of a grid come before any whole board, under a title, a size or a spoilt row.
pub(super) fn is_below(input: &mut Input) -> Result<bool> {
    if widths(input)?.is_some() {
        return Ok(true);
    }
    let mut above = None;
    for skipped in 0..LOOKAHEAD {
        let Some(line) = input.peek_line(skipped)? else { break };
        if is_border(line.text) || skipped == 0 && is_capitalised(line.text.trim()) {
            continue;
        }
        let mut fields = rough_fields(line.text);
        // Words with spaces between them may be a title, even if they make a board.
        if fields.any(|field| is_likely_board(field) && (skipped > 0 || !field.contains(' '))) {
            return Ok(false);
        }
        let width = row_width(line.text);
        if width.is_some() && std::mem::replace(&mut above, width) == width {
            return Ok(true);
        }
        above = above.filter(|_| !is_empty_row(line.text));
    }
    Ok(labels(input)?.is_some())
}

/// The frame of the grid ahead, if it has labels.
fn labels(input: &mut Input) -> Result<Option<Frame>> {
    let line = input.peek_line(1)?.map_or("", |line| line.text);
    let fields = line.rsplit([',', ';', '\t', ' ', '"']).filter(|it| !it.is_empty());
    let has_tiles = fields.take(2).filter(|field| is_tile(field)).count() == 2;
    Ok(has_tiles.then(|| Frame::find(input, &SHAPE)).transpose()?.filter(Frame::has_labels))
}

/// Reads boards, with blank lines, titles or sizes between them.
pub(super) fn read(input: &mut Input, lexicon: &str, sink: &mut PuzzleSink<Puzzle>) -> Result<()> {
    let mut name = None;
    loop {
        input.skip_empty_lines()?;
        let first = input.line_number();
        let Some(line) = input.peek_line(0)? else { return Ok(()) };
        if is_list(line.text) {
            read_list(first, &take_list(input)?, lexicon, sink)?;
            continue;
        }
        let size = size_line(line.text);
        if size.is_some() {
            input.next_line()?;
            input.skip_empty_lines()?;
        }
        let mut rows = take_rows(input, sink)?;
        if has_title(&rows) {
            sink.note(format!("line {first} is taken as a title"))?;
            let title = rows.remove(0);
            name = (!title.starts_with('#'))
                .then(|| title.trim_matches([' ', ',', ';', ':', '"']).to_owned());
        }
        if rows.is_empty() && size.is_none() {
            continue;
        }
        let (text, name) = (rows.join("/"), name.take());
        let board = Board::as_written(&text).map_err(|fault| fault.to_string());
        match board.and_then(|board| sized(board, size)) {
            Ok(board) => {
                let (rows, columns) = (board.rows(), board.columns());
                if rows != columns && size.is_none() && !input.is_argument {
                    sink.note(format!(
                        "line {first}: read as one board of {rows}x{columns}; a blank line ends a board, and under \
                         a header `board` each line is one"
                    ))?;
                }
                sink.keep(name.as_deref(), [], Puzzle::new(board, lexicon))?;
            }
            Err(fault) => sink.refuse(first, &text, Error::input(fault))?,
        }
    }
}

fn sized(board: Board, size: Option<(usize, usize)>) -> Result<Board, String> {
    let (rows, columns) = (board.rows(), board.columns());
    match size.filter(|&size| size != (rows, columns) && size != (columns, rows)) {
        Some((a, b)) => {
            Err(format!("found a board of {rows}x{columns}, expected {a}x{b} as this line says"))
        }
        None => Ok(board),
    }
}

/// Reads a list of a board's rows, or a list of boards.
fn read_list(line: u64, list: &str, lexicon: &str, sink: &mut PuzzleSink<Puzzle>) -> Result<()> {
    let all = match matrices(list) {
        Ok(all) => all,
        Err(fault) => return sink.refuse(line, list.trim_end(), Error::input(fault)),
    };
    for cells in all {
        let boards = match &cells[..] {
            [boards] if boards.iter().all(|board| is_likely_board(board)) => boards.clone(),
            [rows] => vec![rows.join(" ")],
            boards if boards.iter().flatten().all(|row| row.chars().count() > 2) => {
                boards.iter().map(|rows| rows.join("/")).collect()
            }
            _ => vec![notation(&cells)],
        };
        boards.iter().try_for_each(|board| push(line, board, lexicon, sink))?;
    }
    Ok(())
}

/// Reads a board whose rows are JSON objects.
pub(super) fn read_json(
    header: Header,
    input: &mut Input,
    lexicon: &str,
    sink: &mut PuzzleSink<Puzzle>,
) -> Result<()> {
    let (line, cells) = header.into_matrix(input, sink)?;
    push(line, &notation(&cells), lexicon, sink)
}

fn notation(cells: &Cells) -> String {
    cells.iter().map(|row| tiles(row) + "/").collect()
}

fn push(line: u64, text: &str, lexicon: &str, sink: &mut PuzzleSink<Puzzle>) -> Result<()> {
    match Board::as_written(text) {
        Ok(board) => sink.keep(None, [], Puzzle::new(board, lexicon)),
        Err(fault) => sink.refuse(line, text, Error::input(fault)),
    }
}

/// Takes the lines of one board, without their borders and labels.
fn take_rows(input: &mut Input, sink: &mut PuzzleSink<Puzzle>) -> Result<Vec<String>> {
    let (first, mut rows) = (input.line_number(), Vec::new());
    if let Some(side) = double_spaced(input)? {
        sink.note(format!("line {first}: read as one board with blank lines between its rows; a line such as ab/cd is read as a 2x2 board"))?;
        for _ in 0..side {
            input.skip_empty_lines()?;
            rows.extend(input.next_line()?.map(|line| grid_row(line.text)));
        }
        return Ok(rows);
    }
    let frame = labels(input)?;
    if let Some(frame) = &frame {
        frame.enter(input, sink)?;
    }
    while let Some(line) = input.peek_line(0)? {
        let is_next_title =
            is_phrase(line.text) && is_square(&rows[usize::from(has_title(&rows))..]);
        if is_empty_row(line.text) || size_line(line.text).is_some() || is_next_title {
            break;
        }
        match &frame {
            _ if is_border(line.text) => {}
            Some(frame) => rows.extend(frame.cells(line.text).map(|cells| tiles(&cells))),
            None => rows.push(grid_row(line.text)),
        }
        if rows.len() > Board::MAX_SIDE + usize::from(has_title(&rows)) {
            let advice = "put a blank line between boards, or a header `board` above a list";
            let most = Board::MAX_SIDE;
            let fault = format!("found a board of more than {most} rows; {advice}");
            return Err(input.fault(first, fault));
        }
        input.next_line()?;
    }
    Ok(rows)
}

fn is_square(rows: &[String]) -> bool {
    let board = rows.join("/").parse::<Board>();
    board.is_ok_and(|board| [board.rows(), board.columns()] == [rows.len(); 2])
}

/// Whether a line is words, as `Board 2`, `Words:` and `# the end` are.
fn is_phrase(line: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().filter(|c| c.is_alphabetic()).count() > 2 && !word.contains(['[', '/'])
    };
    let line = line.trim();
    (line.contains(' ') || line.ends_with(':')) && line.split(' ').any(is_word)
}

/// Whether the first line is words that stand alone, or above a square board that it does not fit.
fn has_title(rows: &[String]) -> bool {
    let [title, below @ ..] = rows else { return false };
    let is_whole = || rows.join("/").parse::<Board>().is_ok();
    let stands_out = is_capitalised(title)
        && !title.starts_with("Qu")
        && !below.iter().any(|row| is_capitalised(row));
    match below {
        [] => (is_phrase(title) || stands_out) && !is_whole(),
        _ => is_square(below) && (stands_out || !is_whole()) && !title.split(' ').all(is_tile),
    }
}
