//! Boards laid out a row to a line, or as lists.

use std::borrow::Cow;

use puzzledb_engine::boggle::Board;

use crate::boggle::puzzle::Puzzle;
use crate::model::{Error, OPTION, Result, bail, counted, quote};
use crate::read::{
    self, Ending, Entry, Fit, Frame, Labels, Looks, Notation, Reading, Shape, Split, Text,
    are_rows_next, cells_or, is_border, is_empty_row, opens_list, rough_fields, size_line,
};

fn is_tile(text: &str) -> bool {
    text.chars().count() == 1 && !text.starts_with(char::is_numeric)
        || text.eq_ignore_ascii_case("qu")
}

/// Whether a word has one capital, at its start, as a title and the tile `Th` do.
fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase)
        && word.len() > 1
        && letters.all(char::is_lowercase)
}

/// Whether words are written as a sentence is, and not as tiles are.
pub(super) fn is_title(text: &str) -> bool {
    text.split(' ')
        .next()
        .is_some_and(|first| is_capitalised(first) && first.len() > 2 && !first.starts_with("Qu"))
}

/// Whether a line is words, as `Board 2`, `Words:` and `# the end` are.
fn is_phrase(line: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().filter(|c| c.is_alphabetic()).count() > 2 && !word.contains(['[', '/'])
    };
    let line = line.trim_matches([' ', ',', ';', '\t', '"']);
    (line.contains(' ') || line.ends_with(':')) && line.split(' ').any(is_word)
}

/// `#` is also a blocked cell, but no row has a word or a number after a space.
pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with("# ") && (is_phrase(line) || line.contains(char::is_numeric))
}

/// Cells in the notation of a board's row.
fn tiles(cells: &[impl AsRef<str>]) -> String {
    let tile = |cell: &str| {
        if cell.len() < 2 || is_tile(cell) { cell.to_owned() } else { format!("[{cell}]") }
    };
    cells.iter().map(|cell| tile(cell.as_ref())).collect::<Vec<_>>().join(" ")
}

/// A line of a grid in that notation, without its delimiters and quotes.
fn grid_row(line: &str) -> String {
    let cells = line.split([',', ';', '|', '│', ' ', '\t']).map(|cell| cell.trim_matches('"'));
    let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
    let has_capitals =
        cells.iter().any(|cell| is_tile(cell) && cell.starts_with(char::is_uppercase));
    let is_pair = |cell: &str| has_capitals && cell.len() == 2 && is_capitalised(cell);
    match cells[..] {
        [word] => word.to_owned(),
        // An empty field is no tile, and the others must not close up over it.
        _ if [",,", ";;"].iter().any(|gap| line.trim_matches([',', ';']).contains(gap)) => {
            line.to_owned()
        }
        _ if cells.iter().all(|cell| cell.len() == 1 || is_tile(cell) || is_pair(cell)) => {
            tiles(&cells)
        }
        _ => line.to_owned(),
    }
}

/// The number of tiles on a line that could be a row of a grid.
fn width(line: &str) -> Option<usize> {
    // Most rows are plain letters, which need no parsing.
    let is_plain = |case: fn(&u8) -> bool| line.bytes().all(|it| case(&it) && !b"qQ".contains(&it));
    if (2..=Board::MAX_SIDE).contains(&line.len())
        && (is_plain(u8::is_ascii_lowercase) || is_plain(u8::is_ascii_uppercase))
    {
        return Some(line.len());
    }
    let twice = format!("{0}/{0}", grid_row(line)).parse::<Board>().ok();
    twice.filter(|board| board.rows() == 2 && !is_phrase(line)).map(|board| board.columns())
}

/// Whether a field is a board, and not a short word that happens to be one, as `name` is.
pub(super) fn is_likely_board(field: &str) -> bool {
    field.parse::<Board>().is_ok_and(|board| field.contains('/') || board.cells().count() >= 9)
}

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
        !is_phrase(line)
            && !is_comment(line)
            && size_line(line).is_none()
            && !line.starts_with("```")
    }

    /// A row stays in one piece, since only the whole board tells whether `qu` is one tile.
    fn split(line: &str, _: Option<u8>) -> Split<'_> {
        vec![grid_row(line).into()]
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
        let stands_out = is_capitalised(&word)
            && !word.starts_with("Qu")
            && !below.iter().any(|row| is_capitalised(row));
        let fits =
            width(line) == Some(below.len()) && (!stands_out || Frame::is_named(&file.input));
        if is_square(&below) && !fits {
            file.out.entitle(number, line).map(|()| true)
        } else {
            Ok(false)
        }
    }

    fn puzzle(&mut self, board: &mut read::Board<Self>, file: &mut Text<Self>) -> Result<Puzzle> {
        let row =
            |cells: &Vec<String>| if let [row] = &cells[..] { row.clone() } else { tiles(cells) };
        let rows = Vec::from_iter(board.rows.iter().map(row));
        let puzzle = puzzle(&rows.join("/"), file)?;
        let (height, side) = (rows.len(), width(&rows[0]).unwrap_or(0));
        let is_broken =
            height == 1 && side < 9 || board.gaps.first().is_some_and(|&gap| gap < height);
        if is_broken && !board.bare.is_empty() && height != side {
            bail!(
                "found {} that blank lines set apart, expected a square of them",
                counted(height, "row")
            );
        } else if board.bare.is_empty() || board.is_sized || Frame::is_named(&file.input) {
            return Ok(puzzle);
        } else if !file.is_named && height < side && is_completed(&rows, file)? {
            let advice = format!("remove it, or say {OPTION}layout grids if it ends a board");
            bail!("found a gap in a square of tiles, which is ambiguous: {advice}");
        } else if !rows[0].contains(' ') && is_square(&rows[1..]) {
            return Err(cells_or("a title", &rows[0], Labels::Top));
        } else if !file.is_named && side > 2 && height > side && height.is_multiple_of(side) {
            bail!(
                "found {height} rows of {side}, which is ambiguous: put a blank line between boards, or say \
                 {OPTION}layout grids for one board"
            );
        }
        Ok(puzzle)
    }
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

fn is_square(rows: &[String]) -> bool {
    rows.join("/")
        .parse::<Board>()
        .is_ok_and(|board| [board.rows(), board.columns()] == [rows.len(); 2])
}

fn puzzle(text: &str, file: &Reading<Puzzle>) -> Result<Puzzle> {
    Ok(Puzzle::new(Board::as_written(text).map_err(Error::input)?, &file.options.lexicon))
}
