//! Sudoku files: tables with a puzzle column or a column a cell, a puzzle a line, and drawn grids.

mod boxes;
mod cells;
mod grids;
mod line;
pub(crate) mod maths;
pub(crate) mod parser;
mod programs;
mod text;

use super::puzzle::Puzzle;
use crate::model::Result;
use crate::read::{
    Adopt, Field, Fit, Header, Input, Layout, PuzzleLayout, Readable, Reading, Record,
    are_rows_next, column_keys, objects, read_boards, row_keys,
};
use grids::Rows;
use parser::{COLUMNS, ImportOptions, PUZZLE, Parser, SOLUTION, expect_whole};
use programs::is_qqwing_log;
use text::{is_data, plain_list};

/// Whether a column is one in which data sets that mix Sudokus with their variants say which a row is.
pub(crate) fn is_description(column: &str) -> bool {
    ["rules", "ruleset", "constraints", "visual_elements", "cages", "regions"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(column))
}

/// Whether a column may describe a variant, or only name one.
fn may_tell_a_variant(column: &str) -> bool {
    is_description(column)
        || ["variant", "variante"].iter().any(|it| it.eq_ignore_ascii_case(column))
}

/// Words that the rules of a plain Sudoku have no use for.
#[rustfmt::skip]
const VARIANT_WORDS: &[&str] = &[
    "cage", "killer", "thermo", "arrow", "knight", "diagonal", "dot", "circle", "consecutive", "adjacent", "irregular",
    "jigsaw", "sandwich", "whisper", "renban", "palindrome", "outside", "shaded",
];

/// More that a variant's name starts with.
const NAMES: &[&str] =
    &["anti", "hyper", "windoku", "kropki", "xv", "odd", "disjoint", "nonconsec"];

/// Without its other rules, a variant's grid would be solved as another puzzle.
fn refuse_variant(record: &Record) -> Result<()> {
    for (column, Field { text, .. }) in record.all().filter(|it| may_tell_a_variant(it.0)) {
        let (text, name) = (text.to_lowercase(), column.to_lowercase());
        let mut words = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        let sign = words.find(|word| match &*name {
            "rules" | "ruleset" | "constraints" => {
                VARIANT_WORDS.iter().any(|start| word.starts_with(start))
            }
            "variant" | "variante" => {
                *word == "x"
                    || VARIANT_WORDS.iter().chain(NAMES).any(|start| word.starts_with(start))
            }
            // A number alone may only count them.
            _ => text.len() > 8,
        });
        if let Some(word) = sign {
            let fault = format!("its column `{column}` says `{word}`, so it is no plain Sudoku");
            return Err(record.fault(PUZZLE, fault + "; `import variant` reads ISS text and links"));
        }
    }
    Ok(())
}

impl Readable for Puzzle {
    type Options = ImportOptions;

    const LAYOUTS: &[PuzzleLayout<Self>] = &[
        Layout {
            name: "opensudoku",
            about: "an OpenSudoku collection",
            example: r#"<opensudoku><game data="1000002003000004"/></opensudoku>"#,
            fits: |file| Ok(programs::is_xml(file.next()?).into()),
            read: Some(programs::read_opensudoku),
        },
        objects::<Rows>(concat!(
            r#"[{"0":1,"1":0,"2":0,"3":0},{"0":0,"1":0,"2":2,"3":0},"#,
            r#"{"0":0,"1":3,"2":0,"3":0},{"0":0,"1":0,"2":0,"3":4}]"#
        )),
        row_keys::<Rows>(r#"{"r1":[1,0,0,0],"r2":[0,0,2,0],"r3":[0,3,0,0],"r4":[0,0,0,4]}"#),
        column_keys::<Rows>(r#"{"c1":[1,0,0,0],"c2":[0,0,3,0],"c3":[0,2,0,0],"c4":[0,0,0,4]}"#),
        Layout {
            name: "grids",
            about: "grids with a row on each line, or in each list",
            example: "1.|..\n..|2.\n.3|..\n..|.4",
            fits: |file| are_rows_next(file, grids::looks).map(Fit::from),
            read: Some(read_boards::<Rows>),
        },
        Layout {
            name: "cells",
            about: "a column for each cell",
            example: "a1,a2,a3,a4,b1,b2,b3,b4,c1,c2,c3,c4,d1,d2,d3,d4\n1,,,,,,2,,,3,,,,,,4",
            fits: cells::is_next,
            read: Some(cells::read),
        },
        Layout::table("a header with `puzzle`", "name,puzzle\nsmall,1.....2..3.....4"),
        Layout {
            name: "lines",
            about: "a puzzle on each line",
            example: "small 1.....2..3.....4 1.2",
            fits: line::is_next,
            read: Some(line::read),
        },
    ];

    const ADOPT: Adopt<Self> = parser::ADOPT;

    fn find_header(input: &mut Input) -> Result<Option<Header>> {
        let is_header =
            |it: &Header| it.has(&COLUMNS[PUZZLE]) || cells::named(it.names()).is_some();
        Header::find(input, is_header, is_data)
    }

    fn read_table(header: Header, file: &mut Reading<Self>) -> Result<()> {
        let (mut parser, mut is_under_classic) = (Parser::new(file.options), false);
        let may_be_cut = !header.is_exported() && !file.out.sink.is_unbuffered();
        let has_rules = header.names().iter().any(|name| may_tell_a_variant(name));
        header.each(&mut file.input, file.out.sink, &COLUMNS, |record, sink| {
            if has_rules {
                refuse_variant(record)?;
            }
            let (grid, given) = (record.get(PUZZLE), record.get(SOLUTION));
            if let Some(grid) = parser.classic(grid)
                && let solution = parser.classic(given)
                && (solution.is_some() || given.is_empty())
            {
                is_under_classic = may_be_cut;
                return sink.keep(record.name(), record.extra(), Puzzle::new(grid, solution));
            }
            let puzzle = parser.puzzle(grid, given).or_else(|fault| {
                // qqwing says in the solution's place that there is none.
                let given = if is_qqwing_log(given) { "" } else { given };
                parser.puzzle(&plain_list(grid), &plain_list(given)).or(Err(fault))
            });
            let puzzle = puzzle.and_then(|it| {
                let is_whole = expect_whole(&it, std::mem::take(&mut is_under_classic));
                is_whole.map(|()| it).map_err(|fault| (PUZZLE, fault))
            });
            match puzzle {
                Ok(puzzle) => sink.keep(record.name(), record.extra(), puzzle),
                Err(_) if is_qqwing_log(record.fields().raw()) => Ok(()),
                Err((column, fault)) => Err(record.blame(column, fault)),
            }
        })
    }
}
