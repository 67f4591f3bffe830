//! Matrices that a program printed as lists: Python's, NumPy's, C's and JSON's.

use super::cell::is_missing;
use crate::model::quote;

/// The rows of a matrix.
pub(crate) type Cells = Vec<Vec<String>>;

/// A line from its list on, if only `name =` or `array(` stands before that.
fn list_in(line: &str) -> Option<&str> {
    let declared = line.split_once('=').filter(|(name, _)| !name.contains([',', ';', '"', '#']));
    let value = declared.map_or(line, |(_, value)| value);
    let (call, list) = value.split_at(value.find(['[', '{'])?);
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
    // R prints `[,1]` above the first column, and `[1,]` before the first row.
    let is_label =
        list.starts_with("[,") || list[1..].trim_start_matches(char::is_numeric).starts_with(",]");
    let is_bare = call.trim().is_empty() || call.trim().strip_suffix('(').is_some_and(is_name);
    (is_bare && !is_label).then_some(list)
}

pub(crate) fn opens_list(line: &str) -> bool {
    list_in(line).is_some()
}

pub(super) enum Piece {
    /// A list with none inside, whose missing values are empty.
    Row(Vec<String>),
    /// The end of a list of lists.
    End,
    Fault(String),
}

/// Cuts lists into pieces, wherever their lines break.
#[derive(Default)]
pub(super) struct Lists {
    pub(super) depth: usize,
    /// The list that is open, unless it has had another inside.
    row: Option<Vec<String>>,
}

pub(super) const UNCLOSED: &str = "found a list that is never closed; the file may be cut short";

const ABRIDGED: &str =
    "found `...` where NumPy left cells out, expected the whole matrix, as `savetxt` writes it";

/// An item of so many bytes is no cell, and its list may be too long to hold.
const LONG_ITEM: usize = 64;

impl Lists {
    pub(super) fn feed(&mut self, mut rest: &str) -> Vec<Piece> {
        let is_gap = |c: char| c.is_whitespace() || ",;()".contains(c);
        let mut pieces = Vec::new();
        loop {
            rest = rest.trim_start_matches(is_gap);
            if self.depth == 0 && !rest.starts_with(['[', '{']) {
                rest = list_in(rest).unwrap_or(rest);
            }
            let is_remark = self.depth == 0 && rest.contains('=') && !rest.contains(['[', '{']);
            let (word, length) = match rest.chars().next() {
                None => return pieces,
                _ if is_remark || rest.starts_with("# ") || rest.starts_with("//") => {
                    return pieces;
                }
                Some(mark @ ('"' | '\'')) if let Some((word, _)) = rest[1..].split_once(mark) => {
                    (word.trim(), word.len() + 2)
                }
                Some(bracket @ ('[' | '{' | ']' | '}')) => {
                    pieces.extend(self.bracket(matches!(bracket, '[' | '{')));
                    rest = &rest[1..];
                    continue;
                }
                _ => {
                    let end = rest.find(|c| is_gap(c) || "[]{}".contains(c)).unwrap_or(rest.len());
                    (&rest[..end], end)
                }
            };
            // As in `array(` and `dtype=int`.
            let is_code = rest[length..].starts_with('(') || word.contains('=');
            match &mut self.row {
                _ if is_code => {}
                _ if rest[..length] == *"..." => pieces.push(Piece::Fault(ABRIDGED.to_owned())),
                Some(row) if row.is_empty() && word.len() >= LONG_ITEM => {
                    pieces.push(Piece::Row(vec![word.to_owned()]));
                }
                Some(row) if word == "None" || is_missing(word) => row.push(String::new()),
                Some(row) => row.push(word.to_owned()),
                None => pieces.push(Piece::Fault(unexpected(rest))),
            }
            rest = &rest[length..];
        }
    }

    fn bracket(&mut self, opens: bool) -> Option<Piece> {
        let depth = if opens { Some(self.depth + 1) } else { self.depth.checked_sub(1) };
        let Some(depth) = depth else { return Some(Piece::Fault(unexpected("]"))) };
        self.depth = depth;
        match std::mem::replace(&mut self.row, opens.then(Vec::new)).filter(|it| !it.is_empty()) {
            Some(row) if opens => Some(Piece::Fault(unexpected(&row.join(" ")))),
            Some(row) => Some(Piece::Row(row)),
            None => (!opens).then_some(Piece::End),
        }
    }
}

fn unexpected(found: &str) -> String {
    format!("found {}, expected a list of rows", quote(found.trim()))
}

/// The matrix in a text that holds one: a list of rows, or rows that follow each other.
pub(crate) fn one_matrix(text: &str) -> Result<Cells, String> {
    let (mut lists, mut rows, mut is_over) = (Lists::default(), Cells::new(), false);
    for piece in text.lines().flat_map(|line| lists.feed(line)) {
        match piece {
            Piece::Row(_) if is_over => return Err("found several matrices, expected one".into()),
            Piece::Row(row) => rows.push(row),
            Piece::End => is_over = true,
            Piece::Fault(fault) => return Err(fault),
        }
    }
    if lists.depth > 0 { Err(UNCLOSED.to_owned()) } else { Ok(rows) }
}
