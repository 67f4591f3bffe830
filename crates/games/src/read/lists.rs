//! Matrices that a program printed as lists: Python's, NumPy's and JSON's.

use super::input::Input;
use super::matrix::is_missing;
use crate::model::{Result, quote};

/// The most bytes of one list, where it is not a table's field.
const MAX_LIST: usize = 64 << 20;

/// The rows of a matrix, with each missing value empty.
pub(crate) type Cells = Vec<Vec<String>>;

/// Whether a line starts with a list, perhaps after `name =` or `array(`.
pub(crate) fn opens_list(line: &str) -> bool {
    line.split_once('[').is_some_and(|(before, after)| {
        let is_name =
            |name: &str| name.trim().chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
        let call =
            before.split_once('=').filter(|(name, _)| is_name(name)).map_or(before, |it| it.1);
        let is_bare = call.trim().is_empty() || call.strip_suffix("array(").is_some_and(is_name);
        // R prints `[,1]` above the first column, and `[1,]` before the first row.
        is_bare
            && !after.starts_with(',')
            && !after.trim_start_matches(char::is_numeric).starts_with(",]")
    })
}

/// The text from the first bracket to the last, if only `name = array(` and the like are around it.
fn bare(text: &str) -> Option<&str> {
    let (start, end) = (text.find('[')?, text.rfind(']')?);
    let after = text[end + 1..].trim_matches(|c: char| c.is_whitespace() || "),;".contains(c));
    let is_wrapped = opens_list(text)
        && (after.is_empty() || after.starts_with("dtype=") || after.starts_with("shape="));
    text.get(start..=end).filter(|_| is_wrapped)
}

/// Takes the list that the next line opens. Lists with none inside are rows, and are taken together.
pub(crate) fn take_list(input: &mut Input) -> Result<String> {
    let is_row = |line: &str| line.matches('[').count() == 1 && bare(line).is_some();
    let (first, mut text, mut depth, mut are_rows) = (input.line_number(), String::new(), 0, true);
    while let Some(line) = input.next_line()? {
        text.extend([line.text, "\n"]);
        depth += line.text.matches('[').count() as i64 - line.text.matches(']').count() as i64;
        are_rows &= is_row(line.text);
        if text.len() > MAX_LIST {
            return Err(input.fault(first, "this list is longer than the limit of 64 MiB"));
        }
        let goes_on =
            |next: &str| are_rows && is_row(next) || next.trim_start().starts_with("dtype=");
        if depth <= 0 && !input.peek_line(0)?.is_some_and(|next| goes_on(next.text)) {
            break;
        }
    }
    Ok(text)
}

/// The matrices in a list of rows, in a list of such lists, or in rows that follow each other.
pub(crate) fn matrices(text: &str) -> Result<Vec<Cells>, String> {
    let fault = |found: &str| format!("found {}, expected a list of rows", quote(found.trim()));
    let mut rest = bare(text).ok_or_else(|| fault(text))?;
    let (mut all, mut rows, mut row, mut depth) =
        (Vec::new(), Cells::new(), None::<Vec<String>>, 0usize);
    while let Some(symbol) = rest.chars().next() {
        let mut length = symbol.len_utf8();
        match (symbol, &mut row) {
            _ if symbol == ',' || symbol.is_whitespace() => {}
            ('[', row) if row.as_ref().is_none_or(Vec::is_empty) => {
                (*row, depth) = (Some(Vec::new()), depth + 1)
            }
            (']', row) if depth > 0 => {
                depth -= 1;
                match row.take() {
                    Some(row) => rows.push(row),
                    None => all.push(std::mem::take(&mut rows)),
                }
            }
            ('"' | '\'', Some(row)) => {
                let (cell, _) = rest[1..].split_once(symbol).ok_or_else(|| fault(rest))?;
                length = cell.len() + 2;
                row.push(plain_cell(cell));
            }
            (_, Some(row)) if symbol != '[' => {
                length = rest
                    .find(|c: char| c.is_whitespace() || "[],".contains(c))
                    .unwrap_or(rest.len());
                if &rest[..length] == "..." {
                    return Err(ABRIDGED.to_owned());
                }
                row.push(plain_cell(&rest[..length]));
            }
            _ => return Err(fault(rest)),
        }
        rest = &rest[length..];
    }
    if depth > 0 {
        return Err("found a list that is never closed; the file may be cut short".to_owned());
    }
    all.push(rows);
    all.retain(|rows| !rows.is_empty());
    Ok(all)
}

const ABRIDGED: &str =
    "found `...` where NumPy left cells out, expected the whole matrix, as `savetxt` writes it";

fn plain_cell(text: &str) -> String {
    let text = text.trim();
    if text == "None" || is_missing(text) { String::new() } else { text.to_owned() }
}

/// The matrix in a text that holds one.
pub(crate) fn one_matrix(text: &str) -> Result<Cells, String> {
    match <[Cells; 1]>::try_from(matrices(text)?) {
        Ok([only]) => Ok(only),
        Err(all) => Err(format!("found {} matrices, expected one", all.len())),
    }
}
