//! The words of a list that holds more than words: counts, definitions, Hunspell's flags, or JSON.

use std::borrow::Cow;

use serde_json::Value;

use super::words::{HEADERS, written_words};
use crate::read::{Fit, Layout, Split, fold_name, is_total, split_row};

/// How many lines are looked at for a header.
const MAX_TITLES: usize = 10;

type Words = Result<Vec<String>, String>;

pub(super) type ListLayout = Layout<fn(&List) -> Fit, fn(&List) -> Words>;

/// Most lines decide the layout, so a phrase in a plain list stays one entry.
pub(super) const LAYOUTS: &[ListLayout] = &[
    Layout {
        name: "json",
        about: "JSON: its strings, its keys, or each `word`",
        example: r#"{"cat": 9, "oat": 5}"#,
        fits: |list| ["{\"", "[\"", "[{", "[["].contains(&&*list.start()).into(),
        read: |list| json(list.text),
    },
    Layout {
        name: "python",
        about: "a Python list",
        example: "['cat', 'oat']",
        fits: |list| (list.start() == "['").into(),
        read: |list| Ok(written_words(list.text).into_iter().map(str::to_owned).collect()),
    },
    Layout {
        name: "hunspell",
        about: "a Hunspell dictionary, whose affixes are not expanded (its `unmunch` writes every form)",
        example: "2\ncat/SM\noat",
        fits: |List { lines, .. }| {
            let has_flags =
                |line: &str| line.split_whitespace().next().is_some_and(|it| it.contains('/'));
            let has_count = lines.first().is_some_and(|first| is_number(first));
            (has_count && lines.iter().any(|line| has_flags(line)) || most(lines, has_flags)).into()
        },
        read: |list| Ok(list.lines.iter().skip_while(|it| is_number(it)).map(stem).collect()),
    },
    Layout {
        name: "table",
        about: "a header with `word`",
        example: "count,word\n9,cat\n5,oat",
        // Alone on its line, `word` may be one. The order of a sorted list tells.
        fits: |list| match list.header() {
            None => Fit::No,
            Some(_) if list.has_fields => Fit::Yes,
            Some(_) => Fit::new(!list.lines.is_sorted(), list.lines[1..].is_sorted()),
        },
        read: |list| {
            let (at, column) = list.header().ok_or("found no header with `word`")?;
            let word = |line: &&str| match list.has_fields {
                true => list.fields(line).get(column).map(Cow::to_string),
                false => Some(unquoted(line)),
            };
            Ok(list.without_total()[at + 1..].iter().filter_map(word).collect())
        },
    },
    Layout {
        name: "lines",
        about: "a word on each line",
        example: "cat\noat",
        fits: |list| (!list.has_fields).into(),
        read: |list| Ok(list.lines.iter().map(|line| unquoted(line)).collect()),
    },
    Layout {
        name: "several",
        about: "several words on each line",
        example: "cat oat",
        fits: |list| {
            let is_word = |it: Cow<str>| it.len() > 2 && it.chars().all(char::is_alphabetic);
            let is_one_case =
                list.text == list.text.to_lowercase() || list.text == list.text.to_uppercase();
            let is_sure = list.lines.len() == 1
                || list.all().is_sorted() && !list.all().any(|it| is_number(&it));
            Fit::new(is_sure || is_one_case && list.all().all(is_word), is_sure)
        },
        read: |list| Ok(list.all().filter(|it| !is_number(it)).map(Cow::into_owned).collect()),
    },
    Layout {
        name: "first",
        about: "the first word of each line; counts and definitions are left out",
        example: "cat 9\noat 5",
        fits: |_| Fit::Yes,
        read: |list| {
            let lines = list.without_total();
            let has_header = lines.len() > 1
                && lines.iter().enumerate().all(|(at, it)| list.has_number(it) == (at > 0));
            Ok(lines[usize::from(has_header)..].iter().map(|line| list.first_word(line)).collect())
        },
    },
];

pub(super) struct List<'a> {
    text: &'a str,
    /// Those that hold something.
    pub(super) lines: Vec<&'a str>,
    /// Whether most have several fields, and what separates those, if not spaces.
    has_fields: bool,
    delimiter: Option<u8>,
}

impl<'a> List<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let ends_first_word = |line: &str, delimiter: u8| {
            let first = line.split_once(char::from(delimiter)).map(|(first, _)| first.trim());
            first.is_some_and(|first| delimiter == b'\t' || !first.contains(' '))
        };
        let delimiter =
            b"\t;,|:".iter().copied().find(|&it| most(&lines, |line| ends_first_word(line, it)));
        let has_fields =
            delimiter.is_some() || most(&lines, |line| line.contains(char::is_whitespace));
        Self { text, lines, has_fields, delimiter }
    }

    fn start(&self) -> String {
        self.text.chars().filter(|c| !c.is_whitespace()).take(2).collect()
    }

    fn fields<'b>(&self, line: &'b str) -> Split<'b> {
        split_row(line, self.delimiter)
    }

    fn all(&self) -> impl Iterator<Item = Cow<'a, str>> {
        self.lines.iter().flat_map(|line| self.fields(line)).filter(|it| !it.is_empty())
    }

    fn has_number(&self, line: &str) -> bool {
        self.fields(line).iter().any(|field| is_number(field))
    }

    /// The line of the header, and the column of the words. Above counts, it may stand under titles.
    fn header(&self) -> Option<(usize, usize)> {
        let above = MAX_TITLES.min(self.lines.len().saturating_sub(1));
        let header = |at: usize| {
            let names = self.fields(self.lines[at]);
            let is_placed = self.has_number(self.lines[at + 1])
                || at == 0 && (self.delimiter.is_some() || names.len() <= 2);
            let fits = is_placed && self.has_fields == (names.len() > 1);
            let named = |header: &&str| names.iter().position(|name| fold_name(name) == *header);
            Some((at, HEADERS.iter().find_map(named).filter(|_| fits)?))
        };
        (0..above).filter(|&at| !self.has_number(self.lines[at])).find_map(header)
    }

    fn first_word(&self, line: &str) -> String {
        let fields = self.fields(line);
        let words: Vec<_> = fields.iter().map(|it| &**it).filter(|it| !is_number(it)).collect();
        // `ice cream 30` counts a phrase, and `cat NOUN 30` has a tag.
        let is_phrase = self.delimiter.is_none()
            && words.len() + 1 == fields.len()
            && is_number(&fields[words.len()])
            && words.concat().chars().all(char::is_lowercase);
        if is_phrase && words.len() > 1 {
            words.join(" ")
        } else {
            words.first().unwrap_or(&line).to_string()
        }
    }

    /// The lines without a last one that adds up the counts of the others.
    fn without_total(&self) -> &[&'a str] {
        let Some((last, others)) = self.lines.split_last() else { return &[] };
        let count = |line| self.fields(line).iter().rev().find_map(|it| it.parse::<u64>().ok());
        let sum = || others.iter().copied().filter_map(count).fold(0, u64::saturating_add);
        let is_named = self.fields(last).iter().any(|field| is_total(field));
        if is_named && count(last) == Some(sum()) { others } else { &self.lines }
    }
}

fn most(lines: &[&str], test: impl Fn(&str) -> bool) -> bool {
    2 * lines.iter().filter(|line| test(line)).count() > lines.len()
}

fn is_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && text.replace(',', "").parse::<f64>().is_ok()
}

fn unquoted(line: &str) -> String {
    line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(line).to_owned()
}

/// A line of a Hunspell dictionary without its flags (`/SM`) and its morphology (`po:noun`).
fn stem(line: &&str) -> String {
    let stem = line.split(['/', '\t']).next().unwrap_or(line);
    let morphology = stem.find(':').and_then(|colon| stem[..colon].rfind(' '));
    stem[..morphology.unwrap_or(stem.len())].to_owned()
}

/// The words of one JSON value, or of one a line.
fn json(text: &str) -> Words {
    let mut words = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        gather(value.map_err(|fault| format!("found invalid JSON ({fault})"))?, true, &mut words)?;
    }
    Ok(words)
}

fn gather(value: Value, is_outermost: bool, words: &mut Vec<String>) -> Result<(), String> {
    match value {
        Value::String(word) => words.push(word),
        // Inside a list, another is a word and its count.
        Value::Array(items) if !is_outermost => {
            words.extend(items.iter().find_map(Value::as_str).map(str::to_owned));
        }
        Value::Array(items) => items.into_iter().try_for_each(|it| gather(it, false, words))?,
        Value::Object(mut members) => {
            // A dictionary may well define `word`, but it has more keys than a record has.
            let is_record = !is_outermost || members.len() <= 8;
            let key = members.iter().find(|(key, value)| {
                is_record && HEADERS.contains(&&*fold_name(key)) && !value.is_number()
            });
            match key.map(|(key, _)| key.clone()) {
                Some(key) => gather(members[&key].take(), true, words)?,
                None if is_outermost => words.extend(members.into_iter().map(|(key, _)| key)),
                None => return Err("found a JSON object with no key `word`".to_owned()),
            }
        }
        _ => {}
    }
    Ok(())
}
