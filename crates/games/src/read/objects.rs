//! The layouts of a matrix in JSON objects, whose keys number its rows or its columns.

use super::boards::read_matrix;
use super::layout::{Fit, Layout, PuzzleLayout};
use super::notation::{Notation, Text};
use super::sink::Remarks;
use super::table::header::{Header, fold_name};
use crate::model::Result;

/// The layout of a matrix that has a JSON object for each row.
pub(crate) const fn objects<N: Notation>(example: &'static str) -> PuzzleLayout<N::Puzzle> {
    Layout {
        name: "objects",
        about: "a JSON object for each row of a matrix",
        example,
        fits: |file| Ok(file.header()?.is_some_and(|it| it.is_matrix() && !it.is_keyed()).into()),
        read: Some(|file| read::<N>(file, false)),
    }
}

/// The layout of a matrix that is one JSON object, with a key for each row.
pub(crate) const fn row_keys<N: Notation>(example: &'static str) -> PuzzleLayout<N::Puzzle> {
    Layout {
        name: "row-keys",
        about: "a JSON key for each row",
        example,
        fits: |file| Ok(keys_fit(file.header()?, ROWS, COLUMNS)),
        read: Some(|file| read::<N>(file, true)),
    }
}

/// The same with a key for each column, as pandas writes by default.
pub(crate) const fn column_keys<N: Notation>(example: &'static str) -> PuzzleLayout<N::Puzzle> {
    Layout {
        name: "column-keys",
        about: "a JSON key for each column",
        fits: |file| Ok(keys_fit(file.header()?, COLUMNS, ROWS)),
        ..objects::<N>(example)
    }
}

/// What the keys of rows and of columns are called, before their numbers.
const ROWS: &[&str] = &["row", "r", "line", "ligne", "rank", "rangee"];
const COLUMNS: &[&str] = &["column", "col", "c", "colonne", "v"];

fn keys_fit(header: Option<&Header>, own: &[&str], others: &[&str]) -> Fit {
    let Some(header) = header.filter(|it| it.is_matrix() && it.is_keyed()) else { return Fit::No };
    let stem = fold_name(header.unlabelled()[0].trim_end_matches(char::is_numeric));
    Fit::new(!others.contains(&&*stem), own.contains(&&*stem))
}

fn read<N: Notation>(file: &mut Text<N>, is_transposed: bool) -> Result<()> {
    let header = file.take_header()?;
    if !header.is_keyed() {
        header.notes.iter().try_for_each(|note| file.out.sink.note(note))?;
    }
    let (line, mut rows) = header.into_matrix(&mut file.input)?;
    if is_transposed {
        let column = |at: usize| rows.iter().map(|row| row[at].clone()).collect();
        rows = (0..rows.first().map_or(0, Vec::len)).map(column).collect();
    }
    read_matrix::<N>(file, line, &rows)
}
