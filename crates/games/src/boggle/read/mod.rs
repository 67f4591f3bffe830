//! Boggle files: a board per row, or boards laid out as grids.

mod grids;

use puzzledb_engine::boggle::Board;

use super::lexicon::words::{DEFAULT_LEXICON, lexicon_name};
use super::puzzle::Puzzle;
use crate::model::{Result, Syntax, options, quote};
use crate::read::{Header, Heading, Input, PuzzleSink, Readable, Remarks, rough_fields};
use grids::is_likely_board;

const BOARD: usize = 0;
const LEXICON: usize = 1;
const COLUMNS: [Heading; 2] = [
    Heading::main(&["board", "grille", "plateau", "grid", "letters", "lettres", "puzzle"]),
    Heading::optional(&["lexicon", "lexique", "dictionary", "dictionnaire", "language", "langue"]),
];

options! {
    pub struct ImportOptions {
        /// The lexicon of boards that name none
        lexicon: String = Syntax::value("NAME", lexicon_name).or(DEFAULT_LEXICON),
    }
}

impl Readable for Puzzle {
    type Options = ImportOptions;

    fn read(input: &mut Input, options: &Self::Options, sink: &mut PuzzleSink<Self>) -> Result<()> {
        let given = &*options.lexicon;
        skip_comments(input)?;
        if !input.has_own_header() && grids::is_next(input)? {
            return grids::read(input, given, sink);
        }
        // Words with spaces between them may be a title, even if they make a board.
        let is_data = |line: &str| {
            rough_fields(line).any(|field| is_likely_board(field) && !field.contains(' '))
        };
        let header = match Header::find(input, |header| header.has(&COLUMNS[BOARD]), is_data)? {
            Some(header) if header.is_matrix() => {
                return grids::read_json(header, input, given, sink);
            }
            Some(header) if header.may_be_title() && grids::is_small_square_next(input)? => {
                sink.note(
                    "the header is taken as the title of one board; write a 2x2 board as ab/cd",
                )?;
                return grids::read(input, given, sink);
            }
            Some(header) => Some(header),
            None if grids::is_below(input)? => return grids::read(input, given, sink),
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
            if board.cells().count() == 4 && !text.contains('/') {
                let (line, text) = (record.fields().line(), quote(text));
                // Among bad rows it is more likely a row of a board, or one of its words.
                if sink.refused() > 0 && record.fields().filled() == 1 {
                    return Err(record.fault(BOARD, format!("found {text}, expected a whole board; write a 2x2 one as ab/cd")));
                }
                if !std::mem::replace(&mut told, true) {
                    sink.note(format!("line {line}: {text} is read as a 2x2 board; put / between the rows of a larger one"))?;
                }
            }
            let is_listed = text.starts_with("[\"") && board.rows() != board.columns();
            if is_listed && [9, 16, 25].contains(&board.columns()) && !std::mem::replace(&mut told, true) {
                let line = record.fields().line();
                sink.note(format!("line {line}: the list is read as the rows of one board; give each board a row of the table"))?;
            }
            sink.keep(record.name(), record.extra(), Self::new(board, &lexicon))
        })
    }
}

/// Takes the comments at the top. `#` is also a blocked cell, but no row has a word after a space.
fn skip_comments(input: &mut Input) -> Result<()> {
    let is_word = |word: &str| {
        word.len() > 2 && !word.contains(['[', '/']) || word.contains(char::is_numeric)
    };
    while input.peek_line(0)?.is_some_and(|line| {
        line.text.strip_prefix("# ").is_some_and(|rest| rest.split(' ').any(is_word))
    }) {
        input.next_line()?;
    }
    Ok(())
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
