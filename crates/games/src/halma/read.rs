//! Halma files: a size, a jump rule, and either the pawns or the paper's `u0` and a count.

use puzzledb_engine::halma::{self, Jumps, Position, PositionError};
use puzzledb_engine::literal::{self, quote};

use super::puzzle::parse_side;
use crate::model::{OPTION, Result, Syntax, options};
use crate::read::{
    Columns, Header, Heading, Input, Layout, PuzzleLayout, Readable, Reading, Record, rough_fields,
};

const SIZE: usize = 0;
const JUMPS: usize = 1;
const PAWNS: usize = 2;
const U0: usize = 3;
const COUNT: usize = 4;
const NAMES: [&[&str]; 5] =
    [&["size", "n", "taille"], &["jumps", "sauts"], &["pawns", "pions"], &["u0"], &["count", "p"]];

options! {
    pub struct ImportOptions {
        /// The side of boards that give none
        size: Option<usize> = Syntax::value("N", parse_side),
        /// `short` or `long`, for boards that give neither
        jumps: Option<Jumps> = Syntax::value("RULE", str::parse::<Jumps>),
    }
}

impl Readable for Position {
    type Options = ImportOptions;

    const LAYOUTS: &[PuzzleLayout<Self>] = &[
        Layout::table("a header with `pawns` or `u0`", "size,jumps,u0,count\n15,long,12345,20"),
        Layout::lines("a position on each line", "4,short,[(3,3),(2,3)]"),
    ];

    fn find_header(input: &mut Input) -> Result<Option<Header>> {
        let is_header = |header: &Header| {
            header.has(&Heading::main(NAMES[PAWNS])) || header.has(&Heading::optional(NAMES[U0]))
        };
        let is_value = |field: &str| is_list(field) || field.parse::<Jumps>().is_ok();
        Header::find(input, is_header, |line| rough_fields(line).any(is_value))
    }

    fn columns_of(fields: &[&str]) -> Columns {
        const LISTED: &[&str] = &["name", "size", "jumps", "pawns"];
        const DRAWN: &[&str] = &["name", "size", "jumps", "u0", "count"];
        match (fields.iter().position(|field| is_list(field)), fields) {
            (Some(1), [size, ..]) if literal::integer(size).is_ok() => Some(&["size", "pawns"]),
            (Some(1), [jumps, ..]) if jumps.parse::<Jumps>().is_err() => Some(&["name", "pawns"]),
            (Some(at @ 0..=3), _) => Some(&LISTED[3 - at..]),
            (None, [_, _, _, last] | [_, _, _, _, last]) if literal::integer(last).is_ok() => {
                Some(&DRAWN[5 - fields.len()..])
            }
            _ => None,
        }
    }

    fn read_table(header: Header, file: &mut Reading<Self>) -> Result<()> {
        let (&ImportOptions { size, jumps }, mut columns) =
            (file.options, NAMES.map(Heading::optional));
        if header.has(&Heading::main(NAMES[PAWNS])) {
            columns[PAWNS] = Heading::main(NAMES[PAWNS]).if_any();
        }
        header.read(&mut file.input, file.out.sink, &columns, |row| parse_record(row, size, jumps))
    }
}

fn is_list(field: &str) -> bool {
    field.starts_with(['[', '(', '{'])
}

fn parse_natural<T: TryFrom<i64>>(text: &str, what: &str) -> Result<T, String> {
    let number = literal::integer(text).ok().and_then(|number| number.try_into().ok());
    number.ok_or_else(|| format!("found {}, expected {what}", quote(text)))
}

fn parse_record(record: &Record, size: Option<usize>, jumps: Option<Jumps>) -> Result<Position> {
    let size = record.parse(SIZE, |text| match text {
        "" => {
            size.ok_or_else(|| format!("found no size, expected a `size` column or {OPTION}size"))
        }
        _ => parse_side(text),
    })?;
    let jumps = record.parse(JUMPS, |text| match text {
        "" => jumps.ok_or_else(|| {
            format!("found no jump rule, expected `short` or `long` in a `jumps` column or {OPTION}jumps")
        }),
        _ => text.parse().map_err(|fault: PositionError| fault.to_string()),
    })?;
    let count = || record.parse(COUNT, |text| parse_natural(text, "a `count` of pawns"));
    let drawn = || {
        let u0 = record.parse(U0, |text| parse_natural(text, "a whole number, 0 or more"))?;
        halma::start(u0, size, count()?, jumps).map_err(|fault| {
            record
                .fault(if matches!(fault, PositionError::Cycle { .. }) { U0 } else { COUNT }, fault)
        })
    };
    let [has_pawns, has_u0, has_count] = [PAWNS, U0, COUNT].map(|at| !record.get(at).is_empty());
    if !has_pawns {
        let fault = "found no pawns, expected a list such as [(3,3),(2,3)], or `u0` and `count`";
        return if has_u0 { drawn() } else { Err(record.fault(PAWNS, fault)) };
    }
    let pawns = record.parse(PAWNS, literal::loose_pairs)?;
    if record.get(PAWNS).starts_with('(')
        && let Some((_, after)) = record.fields().raw().split_once(record.get(PAWNS))
        && after.trim_start_matches([',', ' ']).starts_with('(')
    {
        let fault =
            "the next field could be one of these pawns; put them in brackets, as [(3,3),(2,3)]";
        return Err(record.fault(PAWNS, fault));
    }
    let position = Position::new(size, jumps, pawns).map_err(|fault| record.fault(PAWNS, fault))?;
    let listed = position.pawns();
    if has_count && count()? != listed.len() {
        let found = quote(record.get(COUNT));
        let fault = format!("found {found}, expected {}, the pawns listed", listed.len());
        return Err(record.fault(COUNT, fault));
    }
    if has_u0 && has_count && drawn()?.pawns().iter().any(|pawn| !listed.contains(pawn)) {
        let fault = "this u0 gives other pawns than those listed; keep one of the two";
        return Err(record.fault(U0, fault));
    }
    Ok(position)
}
