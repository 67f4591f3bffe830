//! Boggle files: a board per row, or boards laid out as grids.

use super::puzzle::Puzzle;
use super::words::{DEFAULT_LEXICON, lexicon_name};
use crate::engine::boggle::Board;
use crate::formats::read::{Header, Heading, Input, PuzzleSink, Readable, Remarks, is_empty_row};
use crate::model::{Error, Result, Syntax, options, quote};

const BOARD: usize = 0;
const LEXICON: usize = 1;
const COLUMNS: [Heading; 2] = [
    Heading::main(&["board", "grille", "plateau", "grid", "letters", "lettres", "puzzle"]),
    Heading::optional(&["lexicon", "lexique", "dictionary", "dictionnaire", "language", "langue"]),
];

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
        if is_grid_next(input, true)? {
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
            None if is_grid_next(input, false)? => return read_grids(input, given, sink),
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
            let (board, text): (Board, _) = (record.parse(BOARD, str::parse)?, record.get(BOARD));
            if text.chars().count() == 4 && !std::mem::replace(&mut told, true) {
                let (line, text) = (record.fields().line(), quote(text));
                sink.note(format!("line {line}: {text} is read as a 2x2 board; put / between the rows of a larger one"))?;
            }
            sink.keep(record.name(), record.extra(), Self::new(board, &lexicon))
        })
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
        line.split([',', ';', '|']).map(|cell| cell.trim().trim_matches('"')).collect();
    let is_tile = |cell: &&str| cell.chars().count() < 2 || cell.eq_ignore_ascii_case("qu");
    if cells.iter().all(is_tile) { cells.join(" ") } else { line.to_owned() }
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
    let width = |line: &str| {
        let line = &grid_row(line);
        let twice = format!("{line}/{line}").parse::<Board>().ok();
        twice
            .filter(|board| board.rows() == 2 && !is_likely_board(line))
            .map(|board| board.columns())
    };
    let first = input.peek_line(0)?.and_then(|line| width(line.text));
    let second = input.peek_line(1)?.and_then(|line| width(line.text));
    Ok(first.zip(second).is_some_and(|(first, second)| first == second || !even))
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

/// Reads boards written a row to a line, with blank lines between them.
fn read_grids(input: &mut Input, lexicon: &str, sink: &mut PuzzleSink<Puzzle>) -> Result<()> {
    loop {
        input.skip_empty_lines()?;
        let (first, mut rows) = (input.line_number(), Vec::new());
        while let Some(line) = input.next_line()?.filter(|line| !is_empty_row(line.text)) {
            if rows.len() == Board::MAX_SIDE {
                let advice = "put a blank line between boards, or a header `board` above a list";
                let most = Board::MAX_SIDE;
                return Err(
                    input.fault(first, format!("found a board of more than {most} rows; {advice}"))
                );
            }
            rows.push(grid_row(line.text));
        }
        if rows.is_empty() {
            return Ok(());
        }
        let text = rows.join("/");
        match text.parse::<Board>() {
            Ok(board) => {
                let (rows, columns) = (board.rows(), board.columns());
                if rows != columns && !input.is_argument {
                    sink.note(format!(
                        "line {first}: read as one board of {rows}x{columns}; under a header `board` or \
                         `name,board`, each line is a board"
                    ))?;
                }
                sink.keep(None, [], Puzzle::new(board, lexicon))?;
            }
            Err(fault) => sink.refuse(first, &text, Error::input(fault))?,
        }
    }
}
