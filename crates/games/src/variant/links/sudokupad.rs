//! Telling a puzzle's notation by its shape, and the links of f-puzzles and SudokuPad.

use puzzledb_engine::variant::Puzzle;
use puzzledb_engine::variant::notation::{self, MAX_TEXT, ReadError, unescape};

use super::f_puzzles_write::{Notes, Unwritable, f_puzzles};
use super::{f_puzzles_read, lz_string};

/// How lz-string starts any JSON object.
const PACKED_OBJECT: &str = "N4Ig";

/// Reads a puzzle in any notation: f-puzzles JSON, a link of f-puzzles or SudokuPad that holds it,
/// or one that the engine reads.
pub fn read(text: &str) -> Result<Puzzle, ReadError> {
    if text.len() > MAX_TEXT {
        return Err(ReadError::TooLong(MAX_TEXT));
    }
    let text = text.trim();
    if text.starts_with('{') {
        return f_puzzles_read::document(text);
    }
    let Some(packed) = packed_part(text)? else { return notation::read(text) };
    let packed = unescape(packed.split(['&', '?', '#']).next().unwrap_or(packed)).replace(' ', "+");
    let json = lz_string::decompress(&packed, MAX_TEXT);
    f_puzzles_read::document(
        &json.ok_or_else(|| ReadError::syntax("a whole f-puzzles link", &packed))?,
    )
}

/// The compressed document, if `text` has one. Links to formats that hold no rules are refused.
fn packed_part(text: &str) -> Result<Option<&str>, ReadError> {
    let address =
        text.strip_prefix("https://").or_else(|| text.strip_prefix("http://")).unwrap_or(text);
    let (host, path) = address.split_once('/').unwrap_or_default();
    let after = |marker| path.split_once(marker).map(|(_, rest)| rest);
    let id = match host.trim_start_matches("www.") {
        "f-puzzles.com" => {
            let refusal =
                || ReadError::syntax("a link that holds its puzzle, after `?load=`", text);
            return after("load=").map(Some).ok_or_else(refusal);
        }
        "sudokumaker.app" => {
            return Err(ReadError::syntax("a link of f-puzzles or SudokuPad", text));
        }
        host if host.ends_with("sudokupad.app") || host.ends_with("crackingthecryptic.com") => {
            let id = after("puzzleid=").unwrap_or_else(|| path.trim_start_matches("sudoku/"));
            if id.starts_with("scl") || id.starts_with("ctc") {
                return Err(ReadError::unknown_rule(
                    "SudokuPad's own format, whose rules are drawings",
                ));
            }
            if !id.starts_with("fpuz") {
                return Err(ReadError::syntax(
                    "a link that holds its puzzle, not a short one",
                    text,
                ));
            }
            id
        }
        _ => text,
    };
    let packed = id.strip_prefix("fpuzzles").or_else(|| id.strip_prefix("fpuz"));
    // A short killer can start with the same letters, but has an arrow.
    let is_bare = id.starts_with(PACKED_OBJECT) && !id.contains(['<', '>', '^']);
    Ok(packed.or(is_bare.then_some(id)))
}

/// A link that opens `puzzle` in SudokuPad.
pub fn sudokupad_link(puzzle: &Puzzle, notes: &Notes) -> Result<String, Unwritable> {
    let packed = lz_string::compress(&f_puzzles(puzzle, notes)?);
    // Escaped, a `//` cannot be collapsed on the way, nor a `+` taken for a space.
    let escaped = packed.replace('/', "%2F").replace('+', "%2B").replace('=', "%3D");
    Ok(format!("https://sudokupad.app/fpuzzles{escaped}"))
}
