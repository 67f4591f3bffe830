//! The names of a table's columns, and matching them to those that a kind reads.

use unicode_normalization::UnicodeNormalization;

use super::json::Objects;
use super::nested::FieldPath;
use crate::model::{one_of, quote};
use crate::read::input::Input;

/// A column that a kind reads, with every header that it goes by, the usual one first.
#[derive(Clone, Copy)]
pub struct Heading {
    pub(super) names: &'static [&'static str],
    pub(super) required: bool,
    /// Whether the option `column` names it.
    main: bool,
    /// Tells a value that belongs in it, to catch it under a header that is not known.
    pub(super) resembles: Option<fn(&str) -> bool>,
}

impl Heading {
    pub(super) const NAME: Self = Self::optional(&["name", "nom"]);

    /// The column that holds the puzzle. It is required, and the option `column` can name it.
    pub const fn main(names: &'static [&'static str]) -> Self {
        Self { main: true, ..Self::required(names) }
    }

    pub(crate) const fn required(names: &'static [&'static str]) -> Self {
        Self { names, required: true, main: false, resembles: None }
    }

    pub(crate) const fn optional(names: &'static [&'static str]) -> Self {
        Self::required(names).if_any()
    }

    /// The same column, where some records may do without it.
    pub(crate) const fn if_any(self) -> Self {
        Self { required: false, ..self }
    }

    pub(crate) const fn resembling(self, test: fn(&str) -> bool) -> Self {
        Self { resembles: Some(test), ..self }
    }
}

/// A header without its case, accents, spaces and punctuation.
pub fn fold_name(name: &str) -> String {
    name.nfd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// How the records under a header are written.
#[derive(Default)]
pub(super) enum Records {
    Delimited(u8),
    /// The rows of a file that names its columns.
    #[default]
    Schema,
    Sheet,
    Json(Objects),
}

/// The names of a table's columns and how its records are written.
#[derive(Default)]
pub struct Header {
    pub(super) records: Records,
    pub(super) names: Vec<String>,
    folded: Vec<String>,
    /// The value of the option `column`.
    main: Option<String>,
    /// The same, if it is a path into one of the columns.
    pub(super) path: Option<String>,
    pub(super) line: u64,
    /// How many more lines it takes, because a name has a line break.
    pub(super) breaks: usize,
    pub(super) is_under_text: bool,
    /// Whether rows that are empty or hold totals are data too, where the file is not mere text.
    pub(super) keeps_every_row: bool,
    /// The columns that hold the puzzle's cells, which no [`Heading`] names.
    pub(crate) cells: Vec<usize>,
    /// What there is to say about how it was found.
    pub(crate) notes: Vec<String>,
}

impl Header {
    pub(super) fn new(records: Records, names: Vec<String>, line: u64, input: &Input) -> Self {
        let main = input.options.column.clone();
        let leads_in = |name: &String| {
            FieldPath::parse(name).is_some_and(|path| names.iter().any(|it| it == path.column))
                && !names.contains(name)
        };
        let path = main.clone().filter(leads_in);
        let mut header = Self { records, main, path, line, ..Self::default() };
        header.rename(names);
        header
    }

    pub(super) fn rename(&mut self, names: Vec<String>) {
        self.folded = names.iter().map(|name| fold_name(name)).collect();
        self.names = names;
    }

    pub(crate) fn is_json(&self) -> bool {
        matches!(self.records, Records::Json(..))
    }

    /// Whether `export` wrote the file, so that every row is a puzzle and every name is meant.
    pub(crate) fn is_exported(&self) -> bool {
        self.names.iter().any(|name| name == "result_status")
    }

    /// Whether it is a line of one word, which could as well be a title. The keys of JSON and the names of a
    /// schema are no line.
    pub(crate) fn may_be_title(&self) -> bool {
        self.names.len() == 1 && matches!(self.records, Records::Delimited(_) | Records::Sheet)
    }

    /// The names as written.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn has(&self, column: &Heading) -> bool {
        column.main && self.path.is_some() || !self.positions(column).is_empty()
    }

    /// What the column may be called, for a message.
    pub(super) fn expected(&self, column: &Heading) -> String {
        self.main.as_deref().filter(|_| column.main).map_or_else(|| one_of(column.names), quote)
    }

    /// Where the column stands, under the first of its names that the header has.
    pub(super) fn positions(&self, column: &Heading) -> Vec<usize> {
        let main = self.main.as_deref().map(fold_name);
        let mut names = column.names.iter().map(|name| fold_name(name));
        let usual = names.find(|name| self.folded.contains(name) && main.as_ref() != Some(name));
        let wanted = main.filter(|_| column.main).or(usual);
        (0..self.folded.len()).filter(|&at| Some(&self.folded[at]) == wanted.as_ref()).collect()
    }
}
