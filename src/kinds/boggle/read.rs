//! Boggle files: a board per row, or boards laid out as grids.

use std::borrow::Cow;

use super::puzzle::Puzzle;
use super::words::{DEFAULT_LEXICON, lexicon_name};
use crate::engine::boggle::{Board, Letters};
use crate::formats::read::{
    Frame, Header, Heading, Input, PuzzleSink, Readable, Remarks, Shape, is_border, is_empty_row,
    size_line,
};
use crate::model::{Error, Result, Syntax, options, quote};

const BOARD: usize = 0;
const LEXICON: usize = 1;
const COLUMNS: [Heading; 2] = [
    Heading::main(&["board", "grille", "plateau", "grid", "letters", "lettres", "puzzle"]),
    Heading::optional(&["lexicon", "lexique", "dictionary", "dictionnaire", "language", "langue"]),
];

/// How many lines are looked at for the rows of a grid, under titles, sizes and borders.
const LOOKAHEAD: usize = 12;

const SHAPE: Shape = Shape { is_cell: is_tile, fits: |rows, columns| rows > 1 && columns > 1 };

options! {
    pub(crate) struct ImportOptions {
        /// The lexicon of boards that name none
        lexicon: String = Syntax::value("NAME", lexicon_name).or(DEFAULT_LEXICON),
    }
}

impl Readable for Puzzle {
    type Options = ImportOptions;

    fn read(input: &mut Input, options: &Self::Options, sink: &mut PuzzleSink<Self>) -> Result<()> {
        let given = &*options.lexicon;
        skip_comments(input)?;
        if !input.has_own_header() && is_grid_next(input, true)? {
            return read_grids(input, given, sink);
        }
        // Words with spaces between them may be a title, even if they make a board.
        let is_data = |line: &str| {
            let mut fields =
                line.split([',', ';', '\t', '|']).map(|field| field.trim_matches(['"', ' ']));
            fields.any(|field| is_likely_board(field) && !field.contains(' '))
        };
        let header = match Header::find(input, |header| header.has(&COLUMNS[BOARD]), is_data)? {
            Some(header) => Some(header),
            None if is_grid_next(input, false)? || is_grid_below(input)? => {
                return read_grids(input, given, sink);
            }
            None => {
                if let Some(side) = side_if_also_a_grid(input)? {
                    sink.note(format!("read as {side} boards, one a line; for one board of {side}x{side}, put / between its rows"))?;
                }
                Header::assume(input, columns_of)?
            }
        };
        let header = header.ok_or_else(|| Header::missing(input, &["board", "grille"]))?;
        let mut told = input.is_argument;
        header.each(input, sink, &COLUMNS, |record, sink| {
            let lexicon = record.parse(LEXICON, |text| match text {
                "" => Ok(given.to_owned()),
                text => lexicon_name(text),
            })?;
            let (board, text) = (record.parse(BOARD, Board::as_written)?, record.get(BOARD));
            if text.chars().count() == 4 && !std::mem::replace(&mut told, true) {
                let (line, text) = (record.fields().line(), quote(text));
                sink.note(format!("line {line}: {text} is read as a 2x2 board; put / between the rows of a larger one"))?;
            }
            keep(sink, record.name(), record.extra(), Self::new(board, &lexicon))
        })
    }
}

/// Format 6 stored every board without its accents.
fn keep<'a>(
    sink: &mut PuzzleSink<Puzzle>,
    name: Option<&str>,
    extra: impl IntoIterator<Item = (&'a str, &'a str)>,
    puzzle: Puzzle,
) -> Result<()> {
    match puzzle.board.folded(&Letters::default()) {
        Cow::Borrowed(_) => sink.keep(name, extra, puzzle),
        Cow::Owned(board) => {
            let in_format_6 = Puzzle::new(board, &puzzle.lexicon);
            sink.keep_changed(name, extra, puzzle, &in_format_6)
        }
    }
}

/// Takes the comments at the top. `#` is also a blocked cell, but no row has a word after a space.
fn skip_comments(input: &mut Input) -> Result<()> {
    let is_word = |word: &str| word.len() > 2 && !word.contains(['[', '/']);
    while input.peek_line(0)?.is_some_and(|line| {
        line.text.strip_prefix("# ").is_some_and(|rest| rest.split(' ').any(is_word))
    }) {
        input.next_line()?;
    }
    Ok(())
}

/// A line of a grid. A spreadsheet's row of a tile to a cell has its delimiters taken out.
fn grid_row(line: &str) -> String {
    let cells: Vec<_> =
        line.split([',', ';', '|', '│']).map(|cell| cell.trim().trim_matches('"')).collect();
    if cells.iter().all(|cell| cell.is_empty() || is_tile(cell) || cell.len() == 1) {
        cells.join(" ")
    } else {
        line.to_owned()
    }
}

fn is_tile(text: &str) -> bool {
    text.chars().count() == 1 && !text.starts_with(char::is_numeric)
        || text.eq_ignore_ascii_case("qu")
}

/// The number of tiles on a line that could be a row of a grid.
fn width(row: &str) -> Option<usize> {
    let twice = format!("{row}/{row}").parse::<Board>().ok();
    twice.filter(|board| board.rows() == 2).map(|board| board.columns())
}

/// The same, unless the line is more likely a whole board.
fn row_width(line: &str) -> Option<usize> {
    let row = grid_row(line);
    width(&row).filter(|_| !is_likely_board(&row))
}

/// Whether a field is a board, and not a short word that happens to be one, as `name` is.
fn is_likely_board(field: &str) -> bool {
    field.parse::<Board>().is_ok_and(|board| field.contains('/') || board.cells().count() >= 9)
}

/// What the fields of a row are, in a file with no header.
fn columns_of(fields: &[&str]) -> Option<&'static [&'static str]> {
    let board = fields.iter().rposition(|field| is_likely_board(field));
    match board.or((fields.len() == 1).then_some(0))? {
        0 => Some(&["board", "lexicon"]),
        1 => Some(&["name", "board", "lexicon"]),
        _ => None,
    }
}

/// Whether the lines are the rows of a board, rather than a board each. A board on one line has
/// separated rows or 9 tiles or more, so only a grid of width 9, 16 or 25 can look like a list.
/// With `even`, the first two lines must also be of one width.
fn is_grid_next(input: &mut Input, even: bool) -> Result<bool> {
    input.skip_empty_lines()?;
    let first = input.peek_line(0)?.and_then(|line| row_width(line.text));
    let second = input.peek_line(1)?.and_then(|line| row_width(line.text));
    Ok(first.zip(second).is_some_and(|(first, second)| first == second || !even))
}

/// Whether the rows of a grid come before any whole board, under a title, a size or a spoilt row.
fn is_grid_below(input: &mut Input) -> Result<bool> {
    let mut above = None;
    for skipped in 0..LOOKAHEAD {
        let Some(line) = input.peek_line(skipped)? else { break };
        if is_border(line.text) {
            continue;
        }
        if line
            .text
            .split([',', ';', '\t', '|'])
            .any(|field| is_likely_board(field.trim_matches(['"', ' '])))
        {
            return Ok(false);
        }
        let width = row_width(line.text);
        if width.is_some() && std::mem::replace(&mut above, width) == width {
            return Ok(true);
        }
        above = above.filter(|_| !is_empty_row(line.text));
    }
    Ok(Frame::find(input, &SHAPE)?.has_labels() && has_tiles_below(input)?)
}

/// Whether the second line ends with fields of one tile each.
fn has_tiles_below(input: &mut Input) -> Result<bool> {
    let line = input.peek_line(1)?.map_or("", |line| line.text);
    let fields: Vec<_> =
        line.split([',', ';', '\t', ' ', '"']).filter(|it| !it.is_empty()).collect();
    Ok(fields.len() > 2 && fields[1..].iter().all(|field| is_tile(field)))
}

/// The number of lines, if they are as many as the tiles on each and nothing else is on them.
fn side_if_also_a_grid(input: &mut Input) -> Result<Option<usize>> {
    let mut rows = Vec::new();
    while let Some(line) = input.peek_line(rows.len())?.filter(|line| !line.text.trim().is_empty())
    {
        if rows.len() == Board::MAX_SIDE || line.text.contains('/') {
            return Ok(None);
        }
        rows.push(line.text.to_owned());
    }
    let board = rows.join("/").parse::<Board>().ok();
    Ok(board.filter(|board| [board.rows(), board.columns()] == [rows.len(); 2]).map(|_| rows.len()))
}

/// Reads boards written a row to a line, with blank lines or sizes between them.
fn read_grids(input: &mut Input, lexicon: &str, sink: &mut PuzzleSink<Puzzle>) -> Result<()> {
    loop {
        input.skip_empty_lines()?;
        let first = input.line_number();
        let Some(line) = input.peek_line(0)? else { return Ok(()) };
        let size = size_line(line.text);
        if size.is_some() {
            input.next_line()?;
            input.skip_empty_lines()?;
        }
        let mut rows = take_rows(input, sink)?;
        let title = has_title(&rows).then(|| rows.remove(0));
        if title.is_some() {
            sink.note(format!("line {first} is taken as a title"))?;
        }
        if rows.is_empty() && size.is_none() {
            continue;
        }
        let text = rows.join("/");
        let board = match Board::as_written(&text) {
            Ok(board) => board,
            Err(fault) => {
                sink.refuse(first, &text, Error::input(fault))?;
                continue;
            }
        };
        let (rows, columns) = (board.rows(), board.columns());
        match size {
            Some((a, b)) if (rows, columns) != (a, b) && (rows, columns) != (b, a) => {
                let fault = format!(
                    "found a board of {rows}x{columns}, expected {a}x{b} as this line says"
                );
                sink.refuse(first, &text, Error::input(fault))?;
                continue;
            }
            None if rows != columns && !input.is_argument => sink.note(format!(
                "line {first}: read as one board of {rows}x{columns}; under a header `board` or \
                 `name,board`, each line is a board"
            ))?,
            _ => {}
        }
        let name = title.as_deref().map(|title| title.trim_matches([' ', ',', ';', ':', '"']));
        keep(sink, name, [], Puzzle::new(board, lexicon))?;
    }
}

/// Takes the lines up to a blank one or a size, without their borders and labels.
fn take_rows(input: &mut Input, sink: &mut PuzzleSink<Puzzle>) -> Result<Vec<String>> {
    let (first, mut rows) = (input.line_number(), Vec::new());
    let frame = has_tiles_below(input)?.then(|| Frame::find(input, &SHAPE)).transpose()?;
    let frame = frame.filter(Frame::has_labels);
    if let Some(frame) = &frame {
        frame.enter(input, sink)?;
    }
    while let Some(line) = input.peek_line(0)? {
        if is_empty_row(line.text) || size_line(line.text).is_some() {
            break;
        }
        match &frame {
            _ if is_border(line.text) => {}
            Some(frame) => rows.extend(frame.cells(line.text).map(|cells| cells.join(" "))),
            None => rows.push(grid_row(line.text)),
        }
        if rows.len() > Board::MAX_SIDE + usize::from(has_title(&rows)) {
            let advice = "put a blank line between boards, or a header `board` above a list";
            let most = Board::MAX_SIDE;
            return Err(
                input.fault(first, format!("found a board of more than {most} rows; {advice}"))
            );
        }
        input.next_line()?;
    }
    Ok(rows)
}

/// Whether the first line is words that stand alone, or above a square board that it does not fit.
fn has_title(rows: &[String]) -> bool {
    let [title, below @ ..] = rows else { return false };
    let is_whole = || rows.join("/").parse::<Board>().is_ok();
    let is_square = || {
        let board = below.join("/").parse::<Board>();
        board.is_ok_and(|board| [board.rows(), board.columns()] == [below.len(); 2])
    };
    let is_phrase = title.contains(' ') && title.split(' ').any(|word| word.len() > 3);
    (if below.is_empty() { is_phrase } else { is_square() }) && !is_whole()
}
