//! The output formats.

use std::path::Path;

use puzzledb_games::model::{Column, Error, OPTION, Result, fault};

use super::ending::{Ending, cannot_write};

/// How rows are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Aligned columns, for people.
    #[default]
    Table,
    /// Comma-separated, with a header.
    Csv,
    /// One array of objects.
    Json,
    /// One object a line.
    Jsonl,
    /// A Markdown table.
    Markdown,
    /// Apache Parquet.
    Parquet,
    /// An Excel workbook.
    Xlsx,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Table,
        Self::Csv,
        Self::Json,
        Self::Jsonl,
        Self::Markdown,
        Self::Parquet,
        Self::Xlsx,
    ];

    /// Its name in lower case, such as `jsonl`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Jsonl => "jsonl",
            Self::Markdown => "markdown",
            Self::Parquet => "parquet",
            Self::Xlsx => "xlsx",
        }
    }

    /// The format of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }

    /// Whether it is text, which a terminal can show.
    pub fn is_text(self) -> bool {
        !matches!(self, Self::Parquet | Self::Xlsx)
    }

    /// The format to write a file in: the one that is `asked` for, else that of its ending, else CSV. It
    /// fails if the ending promises something that the file would not be.
    pub fn for_path(path: &Path, asked: Option<Self>) -> Result<Self> {
        let ending = Ending::of(path);
        let promised = ending.format.map(|ending| match ending {
            "markdown" | "md" => Ok(Self::Markdown),
            "ndjson" => Ok(Self::Jsonl),
            "parq" | "pq" => Ok(Self::Parquet),
            _ => Self::named(ending).ok_or_else(|| {
                cannot_write(path, ending, ".csv, .parquet, .xlsx, .json, .jsonl, .md or .csv.gz")
            }),
        });
        let promised = promised.transpose()?;
        let format = asked.or(promised).unwrap_or(Self::Csv);
        let name = format.name();
        let fault = match promised {
            // One text format may stand under another's ending, as JSON Lines often does under `.json`.
            Some(promised) if promised != format && !(promised.is_text() && format.is_text()) => {
                format!("the ending says {}, but {OPTION}format says {name}", promised.name())
            }
            _ if ending.is_gzipped && !format.is_text() => {
                format!("{name} is compressed already; leave out .gz")
            }
            _ => return Ok(format),
        };
        Err(Error::usage(fault).in_file(path.display()))
    }

    /// The error of a format that holds one table, when it is given another.
    pub(super) fn second_result(self) -> Error {
        fault!(
            "{} holds one result, and this is a second; write each to a file of its own",
            self.name()
        )
    }
}

/// The columns' names, for a format that needs them to differ. A repeat gets its number after it.
pub(super) fn distinct_names(columns: &[Column]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (index, column) in columns.iter().enumerate() {
        let mut name = column.name.clone();
        while names.contains(&name) {
            name = format!("{name}_{}", index + 1);
        }
        names.push(name);
    }
    names
}
