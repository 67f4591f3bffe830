//! Queens files: a size, and perhaps some placed queens, per row; or whole boards.

mod board;
mod pairs;

use puzzledb_engine::literal;
use puzzledb_engine::queens::{Position, PositionError, Square};

use super::puzzle::DEFAULT_SIZE;
use super::tools::write_partial;
use crate::model::{OPTION, Result, Syntax, bail, options, quote};
use crate::read::{
    Adopt, Columns, Fit, Header, Heading, Input, Layout, PuzzleLayout, Readable, Reading, Record,
    Remarks, are_rows_next, column_keys, fold_name, objects, read_boards, rough_fields, row_keys,
};
use board::Ranks;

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

    const LAYOUTS: &[PuzzleLayout<Self>] = &[
        Layout {
            name: "essence",
            about: "an Essence file of CSPLib's problem 79",
            example: "letting n = 4\nletting init = [[0, 1]]",
            fits: |file| Ok(pairs::is_essence(file.next()?).into()),
            read: Some(pairs::read_essence),
        },
        objects::<Ranks>(r#"[{"0":0,"1":1},{"0":0,"1":0}]"#),
        row_keys::<Ranks>(r#"{"row_1":[0,1],"row_2":[0,0]}"#),
        column_keys::<Ranks>(r#"{"col_1":[0,0],"col_2":[1,0]}"#),
        Layout {
            name: "grids",
            about: "boards with a rank on each line, or in each list",
            example: "0100\n0000\n0000\n0000",
            fits: |file| are_rows_next(file, board::looks).map(Fit::from),
            read: Some(read_boards::<Ranks>),
        },
        Layout::table("a header with `n` or `queens`", "name,n,queens\neasy,4,b1"),
        Layout {
            name: "named",
            about: "a name, a size and any queens on each line",
            example: "easy,4,b1",
            fits: |file| Ok(Fit::new(file.has_rows(named)?, file.has_rows(surely_named)?)),
            read: Some(|file| Self::read_table(file.assume_header(named)?, file)),
        },
        Layout {
            read: Some(read_lines),
            ..Layout::lines("a size and any queens on each line", "4,b1\n8")
        },
    ];

    /// A solution adds all the missing queens to the few that a puzzle has.
    const ADOPT: Adopt<Self> = |above, below, _| {
        let (open, full) = (above.puzzle.queens(), below.puzzle.queens());
        let completes = above.extra.is_empty()
            && [below.puzzle.size(), full.len()] == [above.puzzle.size(); 2]
            && (1..full.len()).contains(&open.len())
            && open.iter().all(|queen| full.contains(queen));
        above.extra.extend(completes.then(|| ("solution".to_owned(), write_partial(full))));
        completes.then_some(true)
    };

    fn find_header(input: &mut Input) -> Result<Option<Header>> {
        let is_header = |header: &Header| {
            header.has(&Heading::main(SIZES)) || header.has(&Heading::optional(PLACED))
        };
        let is_data = |line: &str| rough_fields(line).any(|it| is_size(it) || are_squares(it));
        Header::find(input, is_header, is_data)
    }

    fn columns_of(fields: &[&str]) -> Columns {
        let is_sized = fields.first()?.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let is_bare = fields.len() == 1 && are_squares(fields[0]);
        (is_sized || is_bare).then(|| &["n", "queens"][usize::from(!is_sized)..])
    }

    fn read_table(header: Header, file: &mut Reading<Self>) -> Result<()> {
        let (is_bare, mut given) = (header.names() == ["queens"], file.options.n);
        let (mut size, mut placed) = (Heading::optional(SIZES), Heading::optional(PLACED));
        // The option `column` names the sizes, unless `n` gives them.
        if given.is_some() && header.has(&Heading::main(PLACED)) {
            placed = Heading::main(PLACED).if_any();
        } else if given.is_none() && !is_bare {
            size = Heading::main(SIZES);
        } else if given.is_none() && file.input.is_argument {
            let note = format!("no size is given, so it is {DEFAULT_SIZE}; {OPTION}n sets another");
            given = file.out.sink.note(note).map(|()| Some(DEFAULT_SIZE))?;
        } else if given.is_none() {
            return Err(file.fault(format!("found queens but no size; give it with {OPTION}n")));
        }
        let mut told = file.input.is_argument;
        let (columns, has_queens) = ([size, placed.resembling(are_squares)], header.has(&placed));
        header.each(&mut file.input, file.out.sink, &columns, |record, sink| {
            let is_solution = |key: &str| ["solution", "answer"].contains(&&*fold_name(key));
            if !has_queens
                && let Some((key, _)) =
                    record.extra().find(|(key, it)| board::is_drawing(it.text) && !is_solution(key))
            {
                bail!(
                    "the column {} holds a board; call it `queens`, or `solution` if it is one",
                    quote(key)
                );
            }
            let (position, queens) = (parse_record(record, given)?, record.get(QUEENS));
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

/// A year above far smaller sizes is more often a title.
fn read_lines(file: &mut Reading<Position>) -> Result<()> {
    let size =
        |line: &String| rough_fields(line).next().and_then(|it| parse_size(split_size(it).0).ok());
    let is_year = |line: &str| {
        line.trim_matches([' ', ',', ';']).parse().is_ok_and(|it| (1990..2100).contains(&it))
    };
    if !file.is_named && !file.may_block() && is_year(file.next()?) {
        let lines = file.ahead(|_| true, |_| false)?;
        if lines[1..].iter().filter_map(size).max().is_some_and(|largest| largest < 100) {
            let advice =
                format!("remove it if it is a title, or say {OPTION}layout lines if it is a size");
            return Err(
                file.fault(format!("found {}, which is ambiguous; {advice}", quote(&lines[0])))
            );
        }
    }
    Position::read_table(file.assume_header(Position::columns_of)?, file)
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

/// What the fields of a row with no header are, if the first is its name.
fn named(fields: &[&str]) -> Columns {
    fields.get(1).is_some_and(|size| is_size(size)).then_some(&["name", "n", "queens"])
}

/// In `8,9` either could be the size. pandas numbers its rows from 0, which is none.
fn surely_named(fields: &[&str]) -> Columns {
    named(fields).filter(|_| fields.len() > 2 || parse_size(fields[0]).is_err())
}

fn parse_record(record: &Record, given: Option<usize>) -> Result<Position> {
    let (column, size, queens) = match (split_size(record.get(SIZE)), record.get(QUEENS)) {
        ((size, rest), "") if !rest.is_empty() => (SIZE, size, rest),
        (_, queens) => (QUEENS, record.get(SIZE), queens),
    };
    let size = record
        .parse(SIZE, |_| given.filter(|_| size.is_empty()).map_or_else(|| parse_size(size), Ok))?;
    if queens.starts_with('[') && board::holds_board(queens) {
        return board::parse_field(queens, size).map_err(|fault| record.blame(column, fault));
    }
    if board::is_drawing(queens) {
        let ranks = serde_json::Value::from_iter(queens.split(['/', '\n'])).to_string();
        return board::parse_field(&ranks, size).map_err(|fault| record.blame(column, fault));
    }
    if pairs::are_pairs(queens) {
        return pairs::parse(size, queens).map_err(|fault| record.fault(column, fault));
    }
    Position::parse(size, queens).map_err(|fault: PositionError| record.fault(column, fault))
}
