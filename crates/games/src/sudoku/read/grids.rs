//! Grids drawn a row to a line, with or without bars and frames, and matrices of numbers.

use puzzledb_engine::sudoku::clash;

use super::boxes::{expect_boxes, is_rule};
use super::line::read_line;
use super::parser::{Parser, may_be_cut};
use super::programs::take_report;
use super::text::{
    PENCIL_MARKS, cells, has_pencil_marks, has_row_shape, is_comment, is_count, is_data, is_list,
    is_side, is_whole, numbers, plain_cell, plain_cells,
};
use crate::model::{OPTION, Result, bail};
use crate::read::{
    Board, Ending, Frame, Labels, Looks, Notation, Reading, Shape, Split, cells_or, is_aside,
};
use crate::sudoku::puzzle::Puzzle;

pub(super) fn looks(line: &str) -> Looks {
    if is_list(line) || line.len() != 729 && has_pencil_marks(line) {
        return Looks::Row;
    } else if is_whole(line) {
        return Looks::Puzzle;
    }
    // Sixteen cells are a 4x4 puzzle or a row of a 16x16 one, where most digits are above 4.
    let cells = cells(line);
    let is_at_most = |digit| plain_cells(&cells).split(' ').all(|it| it.len() == 1 && it <= digit);
    match cells.len() {
        _ if is_comment(line) || is_rule(line) => Looks::Neither,
        16 if is_at_most("0") => Looks::Neither,
        16 if is_at_most("4") => Looks::Either,
        _ if has_row_shape(line) || numbers(line).is_some() => Looks::Row,
        _ => Looks::Neither,
    }
}

pub(super) struct Rows {
    parser: Parser,
    /// Whether blanks are dashes, so that a line of them may be a row rather than a rule.
    has_dashes: bool,
}

impl Notation for Rows {
    type Puzzle = Puzzle;
    type Cell = String;
    const ENDING: Ending = Ending::Square;
    const SHAPE: Shape = Shape {
        is_cell: |text| plain_cell(text).is_some(),
        fits: |rows, columns| is_side(columns) && rows % columns == 0,
    };
    const MAX_CELLS: usize = 1 << 20;

    fn new(file: &mut Reading<Puzzle>) -> Result<Self> {
        let may_block = file.may_block();
        let lines = file.ahead(|line| !is_rule(line), |_| may_block)?;
        // Some rows of candidates could pass for small puzzles.
        if lines.iter().take(12).any(|line| has_pencil_marks(line)) {
            return Err(file.fault(PENCIL_MARKS));
        }
        let has_dashes =
            lines.iter().any(|line| has_row_shape(line) && cells(line).contains(&"-".into()));
        Ok(Self { parser: Parser::new(file.options), has_dashes })
    }

    fn is_row(line: &str) -> bool {
        (is_data(line) || has_row_shape(line)) && !is_whole(line) && !is_comment(line)
    }

    fn split(line: &str, _: Option<u8>) -> Split<'_> {
        cells(line)
    }

    fn cell(text: &str) -> Result<String, String> {
        Ok(plain_cell(text).unwrap_or(text.into()).into())
    }

    fn is_comment(line: &str) -> bool {
        is_aside(line) && is_comment(line)
    }

    fn is_border(&self, line: &str) -> bool {
        is_rule(line) && !(self.has_dashes && has_row_shape(line) && !line.contains('+'))
    }

    fn opens_list(line: &str) -> bool {
        is_list(line)
    }

    fn whole(&mut self, text: &str, _: &Reading<Puzzle>) -> Option<Result<Puzzle>> {
        is_whole(text).then(|| self.parser.grid(text).map(Puzzle::from))
    }

    fn claims(&mut self, line: &str, file: &mut Reading<Puzzle>) -> Result<bool> {
        let number = file.input.line_number();
        // A saved game repeats the puzzle under this heading, with the player's moves.
        if line.trim().eq_ignore_ascii_case("[state]") {
            file.out.tell(number, "starts a saved game, which is skipped")?;
            while file.input.next_line()?.is_some() {}
        } else if is_whole(line) && !is_list(line) {
            read_line(number, line, &mut self.parser, &mut file.out)?;
        } else if numbers(line).is_some() || is_count(line) && line.trim().contains(['x', '×', ' '])
        {
            return Ok(false);
        } else if is_count(line) {
            // Above the first grid it counts them, and after that it names one.
            let below = file.input.peek_line(1)?.map_or(0, |below| cells(below.text).len());
            if Self::is_row(line) && below <= line.len() + 1 {
                return Ok(false);
            } else if file.out.last.is_some() {
                file.out.entitle(number, line)?;
            }
        } else {
            return Ok(is_comment(line) || take_report(line, &mut file.out));
        }
        Ok(true)
    }

    fn puzzle(&mut self, board: &mut Board<Self>, file: &mut Reading<Puzzle>) -> Result<Puzzle> {
        if board.rows.len() == 8 && file.input.sheet().is_some_and(|it| it.is_sparse_grid) {
            bail!("found 8 rows of 8, which could be a 9x9 grid with empty edges");
        }
        let grid = self.parser.grid(&board.rows.concat().join(" "))?;
        expect_boxes(&board.raw, grid.order())?;
        let counts =
            grid.cells().iter().copied().take(board.rows.len()).eq(1..=board.rows.len() as u8);
        if counts && clash(&grid).is_some() && !Frame::is_named(&file.input) {
            return Err(cells_or(
                "the numbers of the columns",
                &board.rows[0].join(" "),
                Labels::Top,
            ));
        } else if board.rows.len() == 8 && !board.is_sized && !file.is_named && may_be_cut(&grid) {
            bail!(
                "found 8 rows of 8, which could be what is left of a 9x9 grid; if not, say {OPTION}layout grids"
            );
        }
        Ok(grid.into())
    }
}
