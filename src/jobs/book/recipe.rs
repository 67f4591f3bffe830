//! Reading a book's recipe. Whatever is wrong with it is told with its line.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use puzzledb_games::game::{Level, parse_level};
use puzzledb_games::model::{Error, ErrorKind, Job, Language, Result, bail, grouped, quote};
use serde::de::{Deserialize, Deserializer, Error as _};
use toml::{Spanned, Value};

use crate::files::{MOST_PER_PAGE, Paper, PrintStyle, SMALLEST_TYPE, Source, expect_settable};
use crate::jobs::load::order::inline_files;
use crate::jobs::{Kind, Selection};

/// No printer binds as many as this.
const MOST_PUZZLES: usize = 10_000;
const TYPE_SIZES: RangeInclusive<f64> = SMALLEST_TYPE..=24.0;

/// The recipe of a book, read and checked.
///
/// ```
/// use puzzledb::{Book, Monitor, Source};
///
/// let recipe = "title = 'Queens'\n[[section]]\ntitle = 'Small boards'\nkind = 'queens'\ncount = 4";
/// let pages = Book::read(&Source::text("recipe", recipe))?.lay_out(None, &Monitor::default())?;
/// assert!(pages.pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), puzzledb::Error>(())
/// ```
pub struct Book {
    /// What messages call the recipe.
    pub(super) file: String,
    pub(super) title: String,
    pub(super) subtitle: Option<String>,
    pub(super) author: Option<String>,
    pub(super) copyright: Option<String>,
    pub(super) trim: Paper,
    pub(super) style: PrintStyle,
    /// Whether keys list the words that are offensive.
    pub(super) is_unfiltered: bool,
    pub(super) sections: Vec<Section>,
    files: Vec<PathBuf>,
}

pub(super) struct Section {
    /// Its place among the sections, from 1, and the line where it starts.
    pub(super) number: usize,
    line: u64,
    pub(super) title: String,
    pub(super) text: Option<String>,
    pub(super) per_page: Option<usize>,
    pub(super) count: Option<usize>,
    pub(super) supply: Supply,
}

/// Where a section's puzzles come from.
pub(super) enum Supply {
    Stored(Selection),
    Generated { kind: &'static Kind, flags: Vec<(String, String)>, seed: u64 },
}

impl Book {
    /// A recipe to start from, which needs no database.
    pub const EXAMPLE: &str = include_str!("example.toml");

    /// Reads a recipe in TOML. Only one that is a file may name other files, such as one of dice.
    pub fn read(source: &Source) -> Result<Self> {
        let (text, file) = (source.read_to_string()?, source.name());
        let ends = Vec::from_iter(memchr::memchr_iter(b'\n', text.as_bytes()));
        let line = |at: usize| 1 + ends.partition_point(|&end| end < at) as u64;
        let written: WrittenBook = toml::from_str(&text).map_err(|error| {
            let fault = Error::input(in_plain_words(error.message()));
            fault.on_line(&file, line(error.span().map_or(0, |span| span.start)))
        })?;
        let language = written.lang.map(|it| it.0).unwrap_or_default();
        let mut style = PrintStyle::new(language, written.colour, written.large_print);
        if let Some(size) = &written.smallest_type {
            style.smallest = *size.get_ref();
            if !TYPE_SIZES.contains(&style.smallest) {
                let (found, least, most) = (style.smallest, TYPE_SIZES.start(), TYPE_SIZES.end());
                let fault =
                    format!("`smallest-type`: found {found}, expected {least} to {most} points");
                return Err(Error::input(fault).on_line(&file, line(size.span().start)));
            }
        }
        if written.section.is_empty() {
            return Err(Error::input("found no `[[section]]`, expected at least one").in_file(file));
        }
        let mut book = Self {
            title: written.title.0.0,
            subtitle: written.subtitle.map(|it| it.0.0),
            author: written.author.map(|it| it.0.0),
            copyright: written.copyright.map(|it| it.0.0),
            trim: written.trim.map_or(Paper::TRADE, |it| it.0),
            style,
            is_unfiltered: written.unfiltered,
            sections: Vec::new(),
            files: Vec::new(),
            file,
        };
        let (seed, mut total) = (written.seed.0, 0usize);
        for (number, written) in (1..).zip(written.section) {
            let (line, written) = (line(written.span().start), written.into_inner());
            let [count, per_page] =
                [written.count, written.per_page].map(|it| it.map(|it| it.0 as usize));
            total = total.saturating_add(count.unwrap_or(1));
            let supply = expect_few(total)
                .and_then(|()| written.supply(seed, matches!(source, Source::File(_))));
            let supply = supply.map_err(|error| located(error, &book.file, line, number))?;
            let named = written.options.iter().flatten().filter_map(|(_, value)| value.as_str());
            book.files.extend(named.map(PathBuf::from).filter(|it| it.is_file()));
            let (title, text) = (written.title.0.0, written.text.map(|it| it.0.0));
            book.sections.push(Section { number, line, title, text, per_page, count, supply });
        }
        Ok(book)
    }

    /// The files that the recipe names, such as one of dice.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(PathBuf::as_path)
    }

    /// An error, as a fault of one section of the recipe.
    pub(super) fn blame(&self, section: &Section, error: Error) -> Error {
        located(error, &self.file, section.line, section.number)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Book").field("title", &self.title).finish_non_exhaustive()
    }
}

/// A message of serde's, in the words of TOML.
fn in_plain_words(message: &str) -> String {
    const WORDS: [(&str, &str); 6] = [
        ("unknown field", "unknown key"),
        ("missing field", "missing key"),
        ("invalid type: map", "invalid type: table"),
        ("expected a map", "expected a table, such as { size = 6 }"),
        ("expected a sequence", "expected `[[section]]`, with two brackets"),
        ("expected f64", "expected a number"),
    ];
    WORDS.iter().fold(message.to_owned(), |text, (theirs, ours)| text.replace(theirs, ours))
}

/// The options that an error names are keys of the recipe here, whatever the front end.
fn located(error: Error, file: &str, line: u64, section: usize) -> Error {
    match error.kind() {
        ErrorKind::Input | ErrorKind::Usage => {
            let text = error.to_string().replace("`condition`", "`where`");
            Error::input(format!("section {section}: {text}")).on_line(file, line)
        }
        _ => error,
    }
}

pub(super) fn expect_few(puzzles: usize) -> Result<()> {
    if puzzles > MOST_PUZZLES {
        bail!(
            "a book has at most {} puzzles; give a smaller `count`",
            grouped(MOST_PUZZLES as u64)
        );
    }
    Ok(())
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct WrittenBook {
    title: Parsed<Words>,
    subtitle: Option<Parsed<Words>>,
    author: Option<Parsed<Words>>,
    copyright: Option<Parsed<Words>>,
    trim: Option<Parsed<Paper>>,
    lang: Option<Parsed<Language>>,
    #[serde(default, alias = "color")]
    colour: bool,
    #[serde(default)]
    large_print: bool,
    #[serde(default)]
    unfiltered: bool,
    smallest_type: Option<Spanned<f64>>,
    #[serde(default)]
    seed: Whole,
    #[serde(default)]
    section: Vec<Spanned<WrittenSection>>,
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "a `[[section]]`")]
struct WrittenSection {
    title: Parsed<Words>,
    text: Option<Parsed<Words>>,
    kind: Option<String>,
    set: Option<String>,
    #[serde(rename = "where")]
    condition: Option<String>,
    level: Option<String>,
    count: Option<Whole>,
    per_page: Option<Whole>,
    seed: Option<Whole>,
    options: Option<BTreeMap<String, Value>>,
}

impl WrittenSection {
    fn supply(&self, book_seed: u64, reads_files: bool) -> Result<Supply> {
        if self.count.is_some_and(|it| it.0 == 0) {
            bail!("`count`: found 0, expected at least 1");
        }
        if let Some(Whole(found)) =
            self.per_page.filter(|it| !(1..=MOST_PER_PAGE as u64).contains(&it.0))
        {
            bail!("`per-page`: found {found}, expected 1 to {MOST_PER_PAGE}");
        }
        let kind = self.kind.as_deref().map(Kind::named).transpose()?;
        let level = self.level.as_deref().map(parse_level).transpose();
        let level = level.map_err(|fault| Error::input(fault).within("`level`"))?;
        if kind.is_none() && self.set.is_none() {
            bail!("give the `kind` of its puzzles, or a `set` to take them from");
        }
        if let (Some(kind), None, None) = (kind, &self.set, &self.condition) {
            let seed = self.seed.map_or(book_seed, |it| it.0);
            let flags = self.flags(kind, level)?;
            let flags = if reads_files { inline_files(kind.game, &flags)? } else { flags };
            return Ok(Supply::Generated { kind, flags, seed });
        }
        if self.options.is_some() || self.seed.is_some() {
            bail!("`options` and `seed` are for generating, and do not go with `set` or `where`");
        }
        let condition = match (self.condition.clone(), level) {
            (Some(own), Some(level)) => Some(format!("({own}\n) AND level = '{level}'")),
            (own, level) => own.or(level.map(|level| format!("level = '{level}'"))),
        };
        let (kind, set) = (self.kind.clone(), self.set.clone());
        Ok(Supply::Stored(Selection { kind, set, condition, ..Selection::default() }))
    }

    /// Its options and its level, as a generator takes them.
    fn flags(&self, kind: &Kind, level: Option<Level>) -> Result<Vec<(String, String)>> {
        let (declared, mut flags) = (kind.options(Job::Generate), Vec::new());
        for (name, value) in self.options.iter().flatten() {
            let name = name.replace('_', "-");
            kind.check_flags(&[Job::Generate], None, &[(name.clone(), String::new())])?;
            let is_switch = declared.iter().any(|it| it.name == name && it.value.is_none());
            let text = match value {
                Value::Boolean(is_on) if is_switch => is_on.then(String::new),
                _ if is_switch => {
                    bail!("`{name}`: found a {}, expected true or false", value.type_str())
                }
                Value::Array(items) => {
                    let items = items.iter().map(|item| as_text(&name, item));
                    Some(items.collect::<Result<Vec<_>>>()?.join(","))
                }
                _ => Some(as_text(&name, value)?),
            };
            flags.extend(text.map(|text| (name, text)));
        }
        if level.is_some() && flags.iter().any(|(name, _)| name == "level") {
            bail!("`level` is given twice");
        }
        flags.extend(level.map(|level| ("level".to_owned(), level.to_string())));
        Ok(flags)
    }
}

fn as_text(name: &str, value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        _ => bail!("`{name}`: expected a number, or text between quotes"),
    }
}

/// A string that is parsed as it is read, so that a fault has its line.
struct Parsed<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}

/// Text to print.
struct Words(String);

impl FromStr for Words {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            bail!("found {}, expected some words", quote(text));
        }
        text.lines().try_for_each(expect_settable)?;
        Ok(Self(Vec::from_iter(text.trim().lines()).join("\n")))
    }
}

/// A number that is not negative, whose faults name no type of Rust's.
#[derive(Clone, Copy, Default)]
struct Whole(u64);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number =
            Value::deserialize(deserializer)?.as_integer().and_then(|it| it.try_into().ok());
        number
            .map(Self)
            .ok_or_else(|| D::Error::custom("expected a whole number, with no quotes or sign"))
    }
}
