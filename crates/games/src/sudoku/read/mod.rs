//! Sudoku files: tables with a puzzle column or a column a cell, a puzzle a line, and drawn grids.

mod block;
mod cells;
mod entries;
mod line;
pub(crate) mod maths;
mod numbers;
pub(crate) mod parser;
mod programs;
mod text;

use super::puzzle::Puzzle;
use crate::model::Result;
use crate::read::{Header, Heading, Input, PuzzleSink, Readable};
use entries::is_qqwing_log;
use line::is_data;
use numbers::plain_list;
use parser::{ImportOptions, PUZZLE, PUZZLE_NAMES, Parser, SOLUTION};

const COLUMNS: [Heading; 2] = [
    Heading::main(PUZZLE_NAMES),
    Heading::optional(&["solution", "solutions", "answer", "answers", "réponse"]),
];

impl Readable for Puzzle {
    type Options = ImportOptions;

    fn read(input: &mut Input, options: &Self::Options, sink: &mut PuzzleSink<Self>) -> Result<()> {
        let mut parser = Parser::new(options);
        let header = Header::find(input, |header| header.has(&COLUMNS[PUZZLE]), is_data)?;
        // A lone `[Puzzle]` or `Grid` above a drawn grid is a title.
        let is_title = header.as_ref().is_some_and(Header::may_be_title) && block::is_next(input)?;
        match header.filter(|_| !is_title) {
            Some(header) if header.is_matrix() && !header.has(&COLUMNS[PUZZLE]) => {
                text::read_json(header, input, &mut parser, sink)
            }
            Some(header) => header.each(input, sink, &COLUMNS, |record, sink| {
                let (grid, given) = (record.get(PUZZLE), record.get(SOLUTION));
                if let Some(grid) = parser.classic(grid)
                    && let solution = parser.classic(given)
                    && (solution.is_some() || given.is_empty())
                {
                    let puzzle = Puzzle { grid, given: solution };
                    return sink.keep(record.name(), record.extra(), puzzle);
                }
                let puzzle = parser.puzzle(grid, given).or_else(|fault| {
                    // qqwing says in the solution's place that there is none.
                    let given = if is_qqwing_log(given) { "" } else { given };
                    parser.puzzle(&plain_list(grid), &plain_list(given)).or(Err(fault))
                });
                match puzzle {
                    Ok(puzzle) => sink.keep(record.name(), record.extra(), puzzle),
                    Err(_) if is_qqwing_log(record.fields().raw()) => Ok(()),
                    Err((column, fault)) => Err(record.blame(column, fault)),
                }
            }),
            None => text::read(input, &mut parser, sink),
        }
    }
}
