//! Boards laid out a row to a line, or as lists.

use std::borrow::Cow;

use puzzledb_engine::boggle::Board;

use super::text::{
    grid_row, is_capitalised, is_comment, is_likely_board, is_phrase, is_square, is_tile,
    plain_width, tiles, width,
};
use crate::boggle::puzzle::Puzzle;
use crate::model::{Error, OPTION, Result, bail, counted, quote};
use crate::read::{
    self, Ending, Entry, Fit, Frame, Labels, Looks, Notation, Reading, Shape, Split, Text,
    are_rows_next, cells_or, is_border, is_empty_row, opens_list, rough_fields, size_line,
};

fn looks(line: &str) -> Looks {
    let is_title = line.starts_with(char::is_uppercase)
        && line.contains(char::is_lowercase)
        && !line.contains(['/', 'Q']);
    let fields = line.rsplit([',', ';', '\t', ' ', '"']).filter(|field| !field.is_empty());
    // A list of all a board's tiles has a line to itself, and one before a lexicon is a field.
    let is_field = line.ends_with(char::is_alphanumeric)
        || line.matches('[').count() == 1
            && line.matches(',').count() > 7
            && fields.clone().all(|it| it.len() < 6);
    let has_tiles = || fields.take(2).filter(|field| is_tile(field)).count() == 2;
    match (Tiles::opens_list(line), rough_fields(&grid_row(line)).any(is_likely_board)) {
        (true, _) if is_field => Looks::Puzzle,
        (true, _) => Looks::Row,
        (_, true) if !is_title => Looks::Puzzle,
        (_, false) if width(line).is_some() || has_tiles() => Looks::Row,
        _ => Looks::Neither,
    }
}

/// Whether the lines ahead are rows, rather than a board each. Both are possible for 9 lines of 9
/// letters, and for lines of 4 letters under the word `board`.
pub(super) fn is_next(file: &mut Reading<Puzzle>) -> Result<Fit> {
    let may_block = file.may_block();
    let lines =
        file.ahead(|line| !is_empty_row(line), |line| may_block || width(line).is_none())?;
    let side =
        lines.first().and_then(|first| width(first)).filter(|_| !file.input.has_own_header());
    let rows = lines.iter().take_while(|line| side.is_some() && width(line) == side).count();
    // A row may spell `grid`, so this comes before the search for a header.
    if rows > 1 && (looks(&lines[0]) == Looks::Row || side == Some(rows)) {
        return Ok(Fit::new(true, looks(&lines[0]) == Looks::Row));
    }
    let may_be_table = file.header()?.is_some() && width(file.next()?) == Some(4);
    let fits = are_rows_next(file, looks)? && !(may_be_table && lines.len() > Board::MAX_SIDE);
    Ok(Fit::new(fits, !may_be_table))
}

pub(super) struct Tiles;

impl Notation for Tiles {
    type Puzzle = Puzzle;
    type Cell = String;
    const ENDING: Ending = Ending::Paragraph;
    const SHAPE: Shape = Shape { is_cell: is_tile, fits: |rows, columns| rows > 1 && columns > 1 };
    const MAX_CELLS: usize = 1 << 16;

    fn new(_: &mut Reading<Puzzle>) -> Result<Self> {
        Ok(Self)
    }

    fn is_row(line: &str) -> bool {
        let is_other = || {
            is_phrase(line)
                || is_comment(line)
                || size_line(line).is_some()
                || line.starts_with("```")
        };
        plain_width(line).is_some() || !is_other()
    }

    /// A row stays in one piece, since only the whole board tells whether `qu` is one tile.
    fn split(line: &str, _: Option<u8>) -> Split<'_> {
        vec![if plain_width(line).is_some() { line.into() } else { grid_row(line).into() }]
    }

    fn side(cells: &[Cow<str>]) -> usize {
        if let [row] = cells { width(row).unwrap_or(1) } else { cells.len() }
    }

    fn cell(text: &str) -> Result<String, String> {
        Ok(text.to_owned())
    }

    /// A bracket may also open a tile such as `[th]`.
    fn opens_list(line: &str) -> bool {
        let inside = line.split_once('[').map(|(_, inside)| inside.trim_start());
        opens_list(line)
            && inside.is_some_and(|it| it.is_empty() || it.starts_with(['[', '"', '\'']))
    }

    fn whole(&mut self, text: &str, file: &Reading<Puzzle>) -> Option<Result<Puzzle>> {
        is_likely_board(text).then(|| puzzle(text, file))
    }

    /// Takes a title that could pass for a row, and a board that has a line to itself.
    fn claims(&mut self, line: &str, file: &mut Reading<Puzzle>) -> Result<bool> {
        if let Some(side) = plain_width(line)
            && file.input.peek_line(1)?.is_some_and(|below| plain_width(below.text) == Some(side))
        {
            return Ok(false);
        }
        let (number, word) = (file.input.line_number(), grid_row(line));
        if !Self::is_row(line) || Self::opens_list(line) || word.contains([',', ';', '\t', ' ']) {
            return Ok(false);
        }
        let (lines, _) = file.input.peek_paragraph(2 * Board::MAX_SIDE)?;
        let below = lines.iter().skip(1).filter(|line| !is_border(line));
        let below = below.take_while(|line| !is_empty_row(line) && Self::is_row(line));
        let below = Vec::from_iter(below.map(|line| grid_row(line)));
        if below.is_empty() {
            return take_lone_line(line, file);
        }
        // Above a square, it is a title unless it is written as the rows are, and is as wide.
        let stands_out = is_capitalised(&word)
            && !word.starts_with("Qu")
            && !below.iter().any(|row| is_capitalised(row))
            && !Frame::is_named(&file.input);
        let is_title = is_square(&below) && (stands_out || width(line) != Some(below.len()));
        if is_title { file.out.entitle(number, line).map(|()| true) } else { Ok(false) }
    }

    fn puzzle(&mut self, board: &mut read::Board<Self>, file: &mut Text<Self>) -> Result<Puzzle> {
        let row =
            |mut cells: Vec<String>| if cells.len() == 1 { cells.remove(0) } else { tiles(&cells) };
        let rows = Vec::from_iter(std::mem::take(&mut board.rows).into_iter().map(row));
        let puzzle = puzzle(&rows.join("/"), file)?;
        if !board.bare.is_empty() {
            refuse_other_readings(board, &rows, file)?;
        }
        Ok(puzzle)
    }
}

/// Fails if bare `rows` could be a part of a board, a board under its title, or several boards.
fn refuse_other_readings(
    board: &read::Board<Tiles>,
    rows: &[String],
    file: &mut Reading<Puzzle>,
) -> Result<()> {
    let (height, side) = (rows.len(), width(&rows[0]).unwrap_or(0));
    let is_broken = height == 1 && side < 9 || board.gaps.first().is_some_and(|&gap| gap < height);
    if is_broken && height != side {
        let found = counted(height, "row");
        bail!("found {found} that blank lines set apart, expected a square of them");
    } else if board.is_sized || Frame::is_named(&file.input) {
        return Ok(());
    } else if !file.is_named && height < side && is_completed(rows, file)? {
        let advice = format!("remove it, or say {OPTION}layout grids if it ends a board");
        bail!("found a gap in a square of tiles, which is ambiguous: {advice}");
    } else if !rows[0].contains(' ') && is_square(&rows[1..]) {
        return Err(cells_or("a title", &rows[0], Labels::Top));
    } else if !file.is_named && side > 2 && height > side && height.is_multiple_of(side) {
        let advice =
            format!("put a blank line between boards, or say {OPTION}layout grids for one board");
        bail!("found {height} rows of {side}, which is ambiguous: {advice}");
    }
    Ok(())
}

/// Takes a word that has no row under it, unless it starts a double-spaced square.
fn take_lone_line(line: &str, file: &mut Reading<Puzzle>) -> Result<bool> {
    let (number, word, lines) =
        (file.input.line_number(), grid_row(line), file.ahead(|_| true, |_| false)?);
    let is_spaced = |pair: &&[String]| {
        width(&pair[0]) == width(line) && pair[1..].iter().all(|it| is_empty_row(it))
    };
    if width(line).is_some_and(|side| lines.chunks(2).take_while(is_spaced).count() >= side) {
        return Ok(false);
    } else if word.contains('/') || word.len() >= 16 && is_likely_board(&word) {
        file.out.take(
            number,
            line,
            puzzle(&word, file).map(|puzzle| Entry::new(number, puzzle)),
        )?;
    } else if word.parse::<Board>().is_err() || file.is_named {
        file.out.entitle(number, line)?;
    } else {
        let advice =
            format!("say {OPTION}layout grids if it is a title, or put / between its rows");
        return Err(file.fault(format!(
            "found {}, which is ambiguous: it could be a title or a board; {advice}",
            quote(line)
        )));
    }
    Ok(true)
}

/// Whether the rows after a gap make these a square. If so it takes them, to be refused together.
fn is_completed(rows: &[String], file: &mut Reading<Puzzle>) -> Result<bool> {
    file.input.skip_empty_lines()?;
    let (lines, _) = file.input.peek_paragraph(Board::MAX_SIDE)?;
    let more =
        Vec::from_iter(lines.iter().take_while(|it| !is_empty_row(it)).map(|it| grid_row(it)));
    let is_completed = is_square(&[rows, &more].concat());
    for _ in more.iter().filter(|_| is_completed) {
        file.input.next_line()?;
    }
    Ok(is_completed)
}

fn puzzle(text: &str, file: &Reading<Puzzle>) -> Result<Puzzle> {
    Ok(Puzzle::new(Board::as_written(text).map_err(Error::input)?, &file.options.lexicon))
}
