//! What the user says about a file.

use std::str::FromStr;

use crate::model::{Error, Result, fault, parse_name, quote};

/// What cannot be told from a file itself. The default leaves everything to be found out.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The header of the column that holds the puzzle.
    pub column: Option<String>,
    /// What separates the fields.
    pub delimiter: Option<Delimiter>,
    /// The encoding, if it is not UTF-8, UTF-16 or Windows-1252.
    pub encoding: Option<Encoding>,
    /// Which edges of a matrix hold labels rather than cells.
    pub labels: Option<Labels>,
    /// The sheet of a workbook, by its name or its number from 1. It is needed if several hold something.
    pub sheet: Option<String>,
    /// Whether to keep the good rows and report the others, rather than fail.
    pub skip_bad: bool,
    /// The kind's own options, by name: `("jumps", "[(0,1)]")`.
    pub flags: Vec<(String, String)>,
}

impl ReadOptions {
    /// Those that have a value, as it is parsed, and the kind's own.
    #[doc(hidden)]
    pub fn given(&self) -> Vec<(String, String)> {
        let Self { column, delimiter, encoding, labels, sheet, skip_bad: _, flags } = self;
        let delimiter = delimiter.map(|Delimiter(byte)| match byte {
            b'\t' => "tab".to_owned(),
            byte => char::from(byte).to_string(),
        });
        let general = [
            ("column", column.clone()),
            ("delimiter", delimiter),
            ("encoding", encoding.map(|Encoding(encoding)| encoding.name().to_owned())),
            ("labels", labels.map(|labels| labels.name().to_owned())),
            ("sheet", sheet.clone()),
        ];
        let general =
            general.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        general.chain(flags.iter().cloned()).collect()
    }
}

/// The edges of a matrix that hold labels. It is parsed from `none`, `top`, `left` or `both`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// Every field is a cell.
    None,
    /// The first row is a header.
    Top,
    /// The first column names or numbers the rows.
    Left,
    /// Both of those.
    Both,
}

impl Labels {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Top => "top",
            Self::Left => "left",
            Self::Both => "both",
        }
    }

    pub(super) fn has_top(self) -> bool {
        matches!(self, Self::Top | Self::Both)
    }

    pub(super) fn has_left(self) -> bool {
        matches!(self, Self::Left | Self::Both)
    }
}

impl FromStr for Labels {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let all = [Self::None, Self::Top, Self::Left, Self::Both];
        parse_name(text, &all.map(|labels| (labels.name(), labels))).map_err(Error::usage)
    }
}

/// What separates a table's fields. It is parsed from one ASCII character, or from `tab`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiter(pub(super) u8);

impl FromStr for Delimiter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.as_bytes() {
            b"tab" | b"\\t" => Ok(Self(b'\t')),
            [byte] if !b"\"\n\r".contains(byte) => Ok(Self(*byte)),
            _ => Err(fault!(Usage, "found {}, expected one ASCII character or `tab`", quote(text))),
        }
    }
}

/// An encoding of text. It is parsed from any name that browsers know, such as `latin1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = encoding_rs::Encoding::for_label_no_replacement(text.as_bytes());
        let expected = "a name such as utf-8, latin1 or macintosh";
        found.map(Self).ok_or_else(|| fault!(Usage, "found {}, expected {expected}", quote(text)))
    }
}
