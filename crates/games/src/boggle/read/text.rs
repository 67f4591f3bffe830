//! What a line of text holds: a row of tiles, a board, or words.

use puzzledb_engine::boggle::Board;

pub(super) fn is_tile(text: &str) -> bool {
    text.chars().count() == 1 && !text.starts_with(char::is_numeric)
        || text.eq_ignore_ascii_case("qu")
}

/// Whether a word has one capital, at its start, as a title and the tile `Th` do.
pub(super) fn is_capitalised(word: &str) -> bool {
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
pub(super) fn is_phrase(line: &str) -> bool {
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
pub(super) fn tiles(cells: &[impl AsRef<str>]) -> String {
    let tile = |cell: &str| {
        if cell.len() < 2 || is_tile(cell) { cell.to_owned() } else { format!("[{cell}]") }
    };
    cells.iter().map(|cell| tile(cell.as_ref())).collect::<Vec<_>>().join(" ")
}

/// A line of a grid in that notation, without its delimiters and quotes.
pub(super) fn grid_row(line: &str) -> String {
    if plain_width(line).is_some() {
        return line.to_owned();
    }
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

/// The width of a row of plain letters, side by side or a space apart, as most are. It needs no parsing.
pub(super) fn plain_width(line: &str) -> Option<usize> {
    let tiles = line.as_bytes().chunks(if line.as_bytes().get(1) == Some(&b' ') { 2 } else { 1 });
    let is_plain = |case: fn(&u8) -> bool| {
        tiles.clone().all(|tile| {
            case(&tile[0]) && !matches!(tile[0], b'q' | b'Q') && matches!(tile, [_] | [_, b' '])
        })
    };
    let is_plain = is_plain(u8::is_ascii_lowercase) || is_plain(u8::is_ascii_uppercase);
    (is_plain && !line.ends_with(' ') && (2..=Board::MAX_SIDE).contains(&tiles.len()))
        .then_some(tiles.len())
}

/// The number of tiles on a line that could be a row of a grid.
pub(super) fn width(line: &str) -> Option<usize> {
    if let plain @ Some(_) = plain_width(line) {
        return plain;
    }
    let twice = format!("{0}/{0}", grid_row(line)).parse::<Board>().ok();
    twice.filter(|board| board.rows() == 2 && !is_phrase(line)).map(|board| board.columns())
}

/// Whether a field is a board, and not a short word that happens to be one, as `name` is.
pub(super) fn is_likely_board(field: &str) -> bool {
    field.parse::<Board>().is_ok_and(|board| field.contains('/') || board.cells().count() >= 9)
}

pub(super) fn is_square(rows: &[String]) -> bool {
    rows.iter().filter_map(|row| plain_width(row)).all(|width| width == rows.len())
        && rows
            .join("/")
            .parse::<Board>()
            .is_ok_and(|board| [board.rows(), board.columns()] == [rows.len(); 2])
}
