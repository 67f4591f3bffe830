//! The output formats.

use crate::model::{Error, Result};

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
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Table, Self::Csv, Self::Json, Self::Jsonl, Self::Markdown];

    /// Its name in lower case, such as `jsonl`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Jsonl => "jsonl",
            Self::Markdown => "markdown",
        }
    }

    /// The format of this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name() == name)
    }

    /// The format that a file's ending asks for, if it asks for one. It fails on an ending that
    /// promises a format which cannot be written.
    pub fn of_path(path: &std::path::Path) -> Result<Option<Self>> {
        Ok(match &*path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase() {
            "json" => Some(Self::Json),
            "jsonl" | "ndjson" => Some(Self::Jsonl),
            "md" => Some(Self::Markdown),
            end @ ("gz" | "tsv" | "xlsx" | "parquet") => {
                return Err(Error::usage(format!(
                    "export does not write .{end}; write .csv, or pipe it into a converter"
                )));
            }
            _ => None,
        })
    }
}
