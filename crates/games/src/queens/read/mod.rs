//! Queens files: a size, and perhaps some placed queens, per row; or whole boards.

mod board;
mod pairs;
mod row;

use puzzledb_engine::literal;
use puzzledb_engine::queens::{Position, PositionError, Square};

use super::puzzle::DEFAULT_SIZE;
use crate::model::{OPTION, Result, Syntax, options, quote};
use crate::read::{Header, Heading, Input, PuzzleSink, Readable, Record, Remarks, size_line};

const SIZE: usize = 0;
const QUEENS: usize = 1;
const SIZES: &[&str] = &["n", "size", "taille"];
const PLACED: &[&str] = &["queens", "reines", "dames", "placed", "queen"];

options! {
    pub struct ImportOptions {
        /// The size of boards that give none
        n: Option<usize> = Syntax::number("N", 1..=Position::MAX_SIZE),
    }
}

impl Readable for Position {
    type Options = ImportOptions;

    fn read(input: &mut Input, options: &Self::Options, sink: &mut PuzzleSink<Self>) -> Result<()> {
        if input.peek_line(0)?.is_some_and(|line| pairs::is_essence(line.text)) {
            return pairs::read_essence(input, sink);
        }
        let mut given = options.n;
        let mut columns =
            [Heading::optional(SIZES), Heading::optional(PLACED).resembling(are_squares)];
        let is_header =
            |header: &Header| header.has(&Heading::main(SIZES)) || header.has(&columns[QUEENS]);
        let is_data = |line: &str| {
            line.split([',', ';', '\t', '|']).any(|field| is_size(field) || are_squares(field))
        };
        let header = match Header::find(input, is_header, is_data)? {
            Some(header) if header.is_matrix() => return board::read_json(header, input, sink),
            Some(header) => {
                // The option `column` names the sizes, unless `n` gives them.
                match given {
                    None => columns[SIZE] = Heading::main(SIZES),
                    Some(_) if header.has(&Heading::main(PLACED)) => {
                        columns[QUEENS] = Heading::main(PLACED).if_any()
                    }
                    Some(_) => {}
                }
                header
            }
            None if may_look_ahead(input, sink)? && board::is_next(input)? => {
                return board::read(input, sink);
            }
            None => {
                let header = Header::assume(input, columns_of)?;
                let header = header.ok_or_else(|| Header::missing(input, &["n", "queens"]))?;
                if given.is_none() && !header.has(&columns[SIZE]) {
                    sink.note(format!(
                        "no size is given, so it is {DEFAULT_SIZE}; {OPTION}n sets another"
                    ))?;
                    given = Some(DEFAULT_SIZE);
                }
                header
            }
        };
        let mut told = input.is_argument;
        header.each(input, sink, &columns, |record, sink| {
            let position = parse_record(record, given)?;
            let queens = record.get(QUEENS);
            if pairs::are_pairs(queens) && !std::mem::replace(&mut told, true) {
                sink.note(match board::holds_board(queens) {
                    true => "the first row of a matrix is read as rank 1",
                    false => "pairs are read as (row, column) from 0, so (1,4) is e2",
                })?;
            }
            sink.keep(record.name(), record.extra(), position)
        })
    }
}

/// A size or a position that is typed into a pipe is answered without waiting for the next line.
fn may_look_ahead(input: &mut Input, sink: &PuzzleSink<Position>) -> Result<bool> {
    let first = input.peek_line(0)?.map_or("", |line| line.text);
    let is_puzzle = size_line(first).is_some() || first.split([',', ' ']).any(are_squares);
    Ok(!sink.is_unbuffered() || !is_puzzle || input.has_second_line())
}

fn parse_size(text: &str) -> Result<usize, String> {
    let number = literal::integer(text).ok();
    let size = number.and_then(|number| usize::try_from(number).ok());
    size.filter(|size| (1..=Position::MAX_SIZE).contains(size)).ok_or_else(|| {
        format!("found {}, expected a size from 1 to {}", quote(text), Position::MAX_SIZE)
    })
}

/// The size in `8` or in `8 a1 e2`, and what follows it.
fn split_size(field: &str) -> (&str, &str) {
    match field.split_once(' ') {
        Some((size, rest)) if !rest.trim_start().starts_with(|c: char| c.is_ascii_digit()) => {
            (size, rest)
        }
        _ => (field, ""),
    }
}

fn is_size(field: &str) -> bool {
    let (size, rest) = split_size(field.trim_matches(['"', ' ']));
    size.parse::<f64>().is_ok_and(f64::is_finite) && Square::parse_list(rest).is_ok()
}

fn are_squares(field: &str) -> bool {
    Square::parse_list(field.trim_start_matches('[')).is_ok_and(|squares| !squares.is_empty())
        || field.starts_with('[')
}

/// What the fields of a row are, in a file with no header.
fn columns_of(fields: &[&str]) -> Option<&'static [&'static str]> {
    match fields {
        [_, size, ..] if is_size(size) => Some(&["name", "n", "queens"]),
        [first, ..] if first.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
            Some(&["n", "queens"])
        }
        [only] if are_squares(only) => Some(&["queens"]),
        _ => None,
    }
}

fn parse_record(record: &Record, given: Option<usize>) -> Result<Position> {
    let (column, size, queens) = match (split_size(record.get(SIZE)), record.get(QUEENS)) {
        ((size, rest), "") if !rest.is_empty() => (SIZE, size, rest),
        (_, queens) => (QUEENS, record.get(SIZE), queens),
    };
    let size = record
        .parse(SIZE, |_| given.filter(|_| size.is_empty()).map_or_else(|| parse_size(size), Ok))?;
    if queens.starts_with('[') && board::holds_board(queens) {
        return board::parse_field(queens, size).map_err(|fault| record.fault(column, fault));
    }
    if pairs::are_pairs(queens) {
        return pairs::parse(size, queens).map_err(|fault| record.fault(column, fault));
    }
    Position::parse(size, queens).map_err(|fault: PositionError| record.fault(column, fault))
}
