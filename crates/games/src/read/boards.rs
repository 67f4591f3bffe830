//! Finding the boards of a file that has a row to a line or to a list, among its
//! titles, sizes, comments, borders, labels and gaps.

use std::borrow::Cow;
use std::mem::take;

use super::cell::Split;
use super::entries::Entry;
use super::input::{is_border, is_empty_row, over_limit, size_line};
use super::layout::{Readable, Reading};
use super::lists::{Cells, Lists, Piece, UNCLOSED};
use super::matrix::{Frame, split_row};
use super::notation::{Board, Ending, Looks, Notation, Text};
use super::sink::Remarks;
use super::table::fields::delimiter_of;

use crate::model::{OPTION, Result, counted, fault_of};

const WRAPPED: &str = "if printing wrapped its columns, save it with `write.csv` or `to_csv`";

/// What a line is, once a board has begun.
enum Line<'a> {
    Skipped,
    Border,
    Totals,
    Gap,
    /// A spreadsheet's empty row.
    Empty(Split<'a>),
    Row(Split<'a>),
    Text(Split<'a>),
}

struct Boards<'a, 'b, 'c, N: Notation> {
    file: &'a mut Text<'b, 'c, N>,
    notation: N,
    board: Board<N>,
    /// A square board right above, which is none if too few rows follow to make another.
    above: Option<Board<N>>,
    /// The size that a line above the board gives, and that line.
    size: Option<(u64, (usize, usize))>,
}

/// Whether rows or a list lie ahead, before any whole puzzle. A header of one word may be their title.
pub(crate) fn are_rows_next<P: Readable>(
    file: &mut Reading<P>,
    looks: fn(&str) -> Looks,
) -> Result<bool> {
    if file.header()?.is_some_and(|header| !header.may_be_title()) {
        return Ok(false);
    }
    // What is typed into a pipe is answered without waiting for the next line.
    let may_block = file.may_block();
    let is_last = |line: &str| match looks(line) {
        Looks::Row => line.contains(['[', '{']),
        looks => looks == Looks::Puzzle || may_block,
    };
    let lines = file.ahead(|line| !is_blank(line) && !is_border(line), is_last)?;
    let (empty, filled): (Vec<_>, Vec<_>) = lines.iter().partition(|line| is_empty_row(line));
    let count = |wanted| filled.iter().filter(|line| looks(line) == wanted).count();
    let (rows, either) = (count(Looks::Row), count(Looks::Either));
    let has_list =
        filled.last().is_some_and(|it| it.contains(['[', '{']) && looks(it) == Looks::Row);
    Ok(has_list || rows > 0 && 4 * rows >= either && rows + either + empty.len() > 1)
}

/// Reads every board of a file.
pub(crate) fn read_boards<N: Notation>(file: &mut Text<N>) -> Result<()> {
    Boards::<N>::run(file, |boards| boards.read_lines())
}

/// Reads the boards in `rows`, which start on `line`.
pub(super) fn read_matrix<N: Notation>(file: &mut Text<N>, line: u64, rows: &Cells) -> Result<()> {
    Boards::<N>::run(file, |boards| {
        rows.iter()
            .try_for_each(|row| boards.add(line, &row.join(" "), &borrowed(row), &Frame::default()))
    })
}

fn borrowed(cells: &[String]) -> Split<'_> {
    cells.iter().map(Cow::from).collect()
}

/// The size that a title such as `Boggle 4x4` gives, if it gives just one.
fn size_in_title(title: &str) -> Option<(usize, usize)> {
    let words = title.split(|it: char| !it.is_alphanumeric() && it != '×');
    let is_size = |word: &&str| {
        word.trim_matches(char::is_numeric).chars().count() == 1
            && word.starts_with(char::is_numeric)
            && word.ends_with(char::is_numeric)
    };
    let mut sizes = words.filter(is_size).filter_map(size_line);
    sizes.next().filter(|_| sizes.next().is_none())
}

fn is_blank(line: &str) -> bool {
    line.trim_matches(' ').is_empty()
}

/// Whether a line is a spreadsheet's empty row. Between bars, it is a row of a drawing.
fn is_empty(line: &str) -> bool {
    is_empty_row(line) && !line.contains('|')
}

impl<'a, 'b, 'c, N: Notation> Boards<'a, 'b, 'c, N> {
    fn run(
        file: &'a mut Text<'b, 'c, N>,
        read: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (notation, board) = (N::new(file)?, Board::default());
        let mut boards = Self { file, notation, board, above: None, size: None };
        read(&mut boards).and_then(|()| boards.end())
    }

    fn read_lines(&mut self) -> Result<()> {
        // A file whose first board has no labels has none.
        let mut may_have_labels = true;
        while let Some(line) = self.file.input.peek_line(0)? {
            let (number, text) = (line.number, &*line.text.to_owned());
            if is_blank(text)
                || N::is_comment(text)
                || self.notation.is_border(text)
                || is_empty(text) && self.is_gap(text)?
            {
                // It stands between boards.
            } else if self.file.input.sheet().is_some_and(|sheet| sheet.banner == Some(number)) {
                self.file.out.entitle(number, text)?;
            } else if self.notation.claims(text, self.file)? {
                // The game has dealt with it.
            } else if N::opens_list(text) {
                self.read_lists()?;
                continue;
            } else {
                let size = self.size(text)?;
                let frame = may_have_labels.then(|| Frame::find(&mut self.file.input, &N::SHAPE));
                let frame = frame.transpose()?.unwrap_or_default();
                // `1 2` is as often the header of two columns.
                let is_top =
                    |size| frame.has_top && (size == (1, 2) || Frame::is_named(&self.file.input));
                if let Some(size) = size.filter(|&size| !is_top(size)) {
                    self.size = Some((number, size));
                } else if frame.has_labels() || N::is_row(text) || is_empty(text) {
                    may_have_labels = frame.has_labels();
                    self.read_rows(&frame)?;
                    continue;
                } else {
                    self.size = size_in_title(text).map(|size| (number, size)).or(self.size);
                    self.file.out.entitle(number, text)?;
                }
            }
            self.file.input.next_line()?;
        }
        Ok(())
    }

    /// The size that the next line gives. If it could be a row, it must give the width of the one below.
    fn size(&mut self, line: &str) -> Result<Option<(usize, usize)>> {
        let size = size_line(line);
        if size.is_none() || !N::is_row(line) {
            return Ok(size);
        }
        let width = |line: &str| N::split(line, delimiter_of(line)).len();
        let below = self.file.input.peek_line(1)?.map_or(0, |below| width(below.text));
        Ok(size.filter(|&(a, b)| {
            below != width(line)
                && (below == b || below.checked_sub(1) == Some(b) || below == a && a > 1)
        }))
    }

    /// Whether the next line, an empty row, is a gap rather than a board's first row.
    fn is_gap(&mut self, line: &str) -> Result<bool> {
        if N::ENDING != Ending::Square {
            return Ok(N::ENDING == Ending::Paragraph || self.file.out.title.is_some());
        }
        let (input, side) = (&mut self.file.input, split_row(line, delimiter_of(line)).len());
        let (lines, _) = input.peek_paragraph(2 * side.min(1000) + 32)?;
        let is_row = |line: &String| !is_empty(line) && N::is_row(line);
        let blanks =
            |line| split_row(line, delimiter_of(line)).iter().filter(|it| it.is_empty()).count();
        let above = lines.iter().take_while(|line| is_empty(line)).count();
        if !lines.get(above).is_some_and(|first| is_row(first) && blanks(first) > 1) {
            return Ok(true);
        }
        let starts_board = |&start: &usize| {
            let rows = lines.get(start..start + side).filter(|_| start + side > above);
            rows.is_some_and(|rows| rows.iter().all(|line| is_empty(line) || is_row(line)))
                && !lines.get(start + side).is_some_and(is_row)
        };
        match (0..=above).filter(starts_board).collect::<Vec<_>>()[..] {
            [_, _, ..] if Frame::is_named(input) => Ok(false),
            [_, _, ..] => {
                let fault = format!(
                    "this empty row is ambiguous: it could be the board's first, or a gap; \
                     remove it, or say {OPTION}labels none to keep it"
                );
                Err(self.file.fault(fault))
            }
            ref starts => Ok(starts.first().is_some_and(|&start| start > 0)),
        }
    }

    fn classify<'l>(&self, line: &'l str, frame: &Frame) -> Line<'l> {
        // A row with nothing between its cells is split by its game, even under a header.
        let framed = frame.has_labels().then(|| frame.cells(line));
        let framed = framed.filter(|cells| frame.left > 0 || cells.len() > 1);
        let is_labelled = framed.is_some();
        let cells = framed.unwrap_or_else(|| N::split(line, frame.delimiter));
        let held = || cells.iter().filter(|cell| N::SHAPE.holds(cell)).count();
        match () {
            () if self.notation.is_border(line) => Line::Border,
            () if N::is_comment(line) => Line::Skipped,
            () if is_blank(line) || frame.header.as_deref() == Some(line) => Line::Gap,
            () if is_empty(line) && frame.left > 0 => Line::Skipped,
            () if is_empty(line) => Line::Empty(cells),
            () if frame.holds_totals(line) => Line::Totals,
            () if N::ENDING == Ending::File => Line::Row(cells),
            () if is_labelled && 2 * held() > cells.len().max(2) => Line::Row(cells),
            () if !is_labelled && N::is_row(line) => Line::Row(cells),
            () => Line::Text(cells),
        }
    }

    /// Reads rows until something else comes.
    fn read_rows(&mut self, frame: &Frame) -> Result<()> {
        let first = self.file.input.line_number();
        for note in &frame.notes {
            self.file.out.sink.note(format!("line {first}: {note}"))?;
        }
        if frame.has_top {
            self.file.input.next_line()?;
        }
        while let Some(line) = self.file.input.peek_line(0)? {
            let (number, text, board) = (line.number, &*line.text.to_owned(), &self.board);
            let is_first = board.height == 0 && self.above.is_none();
            let is_numbered = frame.left > 0
                && N::ENDING == Ending::Square
                && (1..board.side).contains(&board.height);
            let is_open = board.is_sparse && board.height < board.side;
            let takes_empty = is_first || is_open || N::ENDING == Ending::File;
            let is_spoilt =
                N::ENDING == Ending::Paragraph && board.height != board.side && !frame.has_labels();
            match self.classify(text, frame) {
                Line::Skipped => {}
                Line::Border => self.board.add_raw(text),
                Line::Totals => self.file.out.tell(number, "holds totals, and is skipped")?,
                Line::Empty(cells) if takes_empty && N::ENDING != Ending::Paragraph => {
                    self.board.gaps.extend((N::ENDING == Ending::File).then_some(board.height));
                    self.add(number, text, &cells, frame)?;
                }
                Line::Gap | Line::Empty(_) if is_first || is_numbered => {}
                Line::Gap | Line::Empty(_) => {
                    self.board.gaps.push(self.board.height);
                    self.board.gaps.dedup();
                    if !self.board.goes_on() {
                        break;
                    }
                }
                Line::Text(_) if !is_first && !is_spoilt => break,
                Line::Row(cells) | Line::Text(cells) => {
                    if !frame.has_top && self.board.height < 2 {
                        self.board.bare.push(text.to_owned());
                    }
                    self.add(number, text, &cells, frame)?;
                }
            }
            self.file.input.next_line()?;
        }
        self.end()
    }

    /// Reads a list, with those that follow it as its rows.
    fn read_lists(&mut self) -> Result<()> {
        let (first, mut lists) = (self.file.input.line_number(), Lists::default());
        while let Some(line) = self.file.input.next_line()? {
            let number = line.number;
            for piece in lists.feed(line.text) {
                match piece {
                    Piece::Row(items) => self.add_list(number, &items)?,
                    Piece::End => self.end()?,
                    Piece::Fault(fault) => self.board.spoil(number, fault),
                }
            }
            if lists.depth > 0 {
                continue;
            }
            let is_short = N::ENDING == Ending::Square && self.board.height > 0;
            let goes_on = |next: &str| {
                N::opens_list(next) && next.matches(['[', '{']).count() == 1
                    || is_short && is_blank(next)
                    || next.trim_start().starts_with("dtype=")
            };
            if self.file.may_block() && !is_short
                || !self.file.input.peek_line(0)?.is_some_and(|next| goes_on(next.text))
            {
                break;
            }
        }
        if lists.depth > 0 {
            self.board.spoil(first, UNCLOSED);
        }
        self.end()
    }

    /// Takes a list with none inside: whole puzzles, a board's rows, one puzzle's cells, or one row.
    fn add_list(&mut self, line: u64, items: &[String]) -> Result<()> {
        let (frame, joined) = (Frame::default(), items.join(" "));
        let is_row = |item: &String| !N::SHAPE.holds(item) && N::is_row(item);
        let wholes = items.iter().map(|item| Some((item, self.notation.whole(item, self.file)?)));
        if let Some(wholes) = wholes.collect::<Option<Vec<_>>>() {
            self.end()?;
            return wholes.into_iter().try_for_each(|(item, puzzle)| {
                self.file.out.take(line, item, puzzle.map(|puzzle| Entry::new(line, puzzle)))
            });
        }
        if items.iter().all(is_row) && (N::ENDING == Ending::Square || self.board.height == 0) {
            items.iter().try_for_each(|row| self.add(line, row, &N::split(row, None), &frame))?;
            return if N::ENDING == Ending::Square { Ok(()) } else { self.end() };
        }
        let (cells, side) = (borrowed(items), items.len().isqrt());
        let is_flat = side > 5 && !(N::SHAPE.fits)(cells.len(), cells.len());
        let mut rows =
            cells.chunks(if is_flat && side * side == cells.len() { side } else { cells.len() });
        rows.try_for_each(|row| self.add(line, &joined, row, &frame))
    }

    /// Adds a row, which may complete a square board.
    fn add(&mut self, line: u64, text: &str, cells: &[Cow<str>], frame: &Frame) -> Result<()> {
        self.board.add(line, text, cells, frame);
        let Board { height, side, .. } = self.board;
        if height * side.max(1) > N::MAX_CELLS {
            return Err(self.file.input.fault(self.board.line, over_limit(N::MAX_CELLS, "cells")));
        }
        // Under one header, more rows could also be columns that printing has wrapped.
        let may_stack = !frame.has_labels() || (N::SHAPE.fits)(2 * side, side);
        // After a bad row, nothing tells where the next board starts.
        if N::ENDING != Ending::Square || height != side || !may_stack || self.board.fault.is_some()
        {
            return Ok(());
        }
        self.above.take().map_or(Ok(()), |above| self.keep(above))?;
        let board = take(&mut self.board);
        if self.file.out.sink.is_unbuffered() {
            return self.keep(board);
        }
        self.above = Some(board);
        Ok(())
    }

    /// Ends a run of rows. Some left over under a square board mean that its first may have been a header.
    fn end(&mut self) -> Result<()> {
        let mut board = take(&mut self.board);
        if let Some(above) = self.above.take() {
            if board.height == 0 || board.fault.is_some() {
                self.keep(above)?;
            } else {
                let (height, raw) = (above.height + board.height, above.raw + &board.raw);
                board = Board { height, raw, ..above };
            }
        }
        if board.height == 0 && board.fault.is_none() { Ok(()) } else { self.keep(board) }
    }

    fn keep(&mut self, mut board: Board<N>) -> Result<()> {
        let Board { line, height, side, .. } = board;
        if N::ENDING == Ending::Square && height != side {
            let fault = match height.checked_sub(side) {
                None => format!("the grid that starts here ends after {height} of {side} rows"),
                Some(more) => {
                    format!("found {height} rows: a grid, then {more} of {side} rows; {WRAPPED}")
                }
            };
            board.spoil(line, fault);
        }
        // A Sudoku's size may be given as that of its boxes.
        let is_size = |a: usize, b| {
            (a, b) == (height, side)
                || N::ENDING == Ending::Square && a.checked_mul(b) == Some(side)
        };
        let size = self.size.take().inspect(|_| board.is_sized = true);
        if let Some((line, (a, b))) = size.filter(|&(_, (a, b))| !is_size(a, b) && !is_size(b, a)) {
            let found = format!("found {} of {side}", counted(height, "row"));
            board.spoil(line, format!("{found}, expected {a} by {b} as this line says"));
        }
        let (line, puzzle) = match board.fault.take() {
            Some((line, fault)) => (line, Err(fault)),
            None => (line, fault_of(self.notation.puzzle(&mut board, self.file))?),
        };
        // A file of one board is named by its set.
        let name = self.file.out.title.take().filter(|_| N::ENDING != Ending::File);
        let entry = puzzle.map(|puzzle| Entry { name, ..Entry::new(line, puzzle) });
        self.file.out.take(line, board.raw.trim_end(), entry)
    }
}
