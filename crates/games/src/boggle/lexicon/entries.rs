//! The words of a list that holds more than words: counts, definitions, Hunspell's flags, or JSON.

use std::borrow::Cow;

use serde_json::Value;

use super::words::{HEADERS, written_words};
use crate::model::quote;
use crate::read::{fold_name, is_total, split_row};

/// How many lines are looked at for a header.
const MAX_TITLES: usize = 10;

/// A list's entries, and what to tell the user about how they were found.
pub(super) struct Entries {
    pub(super) words: Vec<String>,
    pub(super) note: Option<String>,
}

impl Entries {
    fn noted(words: impl IntoIterator<Item: Into<String>>, note: &str) -> Self {
        Self { words: words.into_iter().map(Into::into).collect(), note: Some(note.to_owned()) }
    }

    /// Most lines decide the layout, so a phrase in a plain list stays one entry.
    pub(super) fn of(text: &str) -> Result<Self, String> {
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let start: String = text.chars().filter(|c| !c.is_whitespace()).take(2).collect();
        match &*start {
            "{\"" | "[\"" | "[{" | "[[" => return Ok(Self::noted(json(text)?, "read as JSON")),
            "['" => return Ok(Self::noted(written_words(text), "read as a Python list")),
            _ => {}
        }
        let has_flags =
            |line: &str| line.split_whitespace().next().is_some_and(|it| it.contains('/'));
        let has_count = lines.first().is_some_and(|first| first.parse::<u64>().is_ok());
        if has_count && lines.iter().any(|line| has_flags(line)) || most(&lines, has_flags) {
            let stems = lines[usize::from(has_count)..].iter().map(|line| stem(line));
            let note = "read as a Hunspell dictionary; affixes are not expanded, so it has stems only \
                        (Hunspell's `unmunch` writes every form)";
            return Ok(Self::noted(stems, note));
        }
        let ends_first_word = |line: &str, delimiter: u8| {
            let first = line.split_once(char::from(delimiter)).map(|(first, _)| first.trim());
            first.is_some_and(|first| delimiter == b'\t' || !first.contains(' '))
        };
        let delimiter =
            b"\t;,|:".iter().copied().find(|&it| most(&lines, |line| ends_first_word(line, it)));
        if delimiter.is_none() && !most(&lines, |line| line.contains(char::is_whitespace)) {
            return Ok(Self::plain(&lines));
        }
        Ok(Self::of_fields(&lines, delimiter))
    }

    fn plain(lines: &[&str]) -> Self {
        let words: Vec<_> = lines.iter().map(|line| unquoted(line)).collect();
        let header = words.first().filter(|first| HEADERS.contains(&&*fold_name(first)));
        let note = header.map(|first| {
            format!(
                "{} on the first line is kept as a word; remove it if it is a header",
                quote(first)
            )
        });
        Self { words, note }
    }

    /// Reads lines that most often hold several fields.
    fn of_fields(lines: &[&str], delimiter: Option<u8>) -> Self {
        let fields = |line| split_row(line, delimiter);
        let all = || lines.iter().flat_map(|line| fields(line)).filter(|it| !it.is_empty());
        if lines.len() == 1 || all().is_sorted() && !all().any(|it| is_number(&it)) {
            return Self::noted(
                all().filter(|it| !is_number(it)),
                "read as several words to a line",
            );
        }
        let has_number = |line: &str| split_row(line, delimiter).iter().any(|it| is_number(it));
        let has_counts = most(&lines[1..], has_number);
        let lines = if has_counts { without_total(lines, delimiter) } else { lines };
        let may_be_header = |line| {
            !has_number(line) && (delimiter.is_some() || fields(line).len() == 2 || has_counts)
        };
        // Above counts, a header may stand under titles.
        let above = if has_counts { lines.len().min(MAX_TITLES) } else { 1 };
        for (at, &line) in lines[..above].iter().enumerate().filter(|(_, line)| may_be_header(line))
        {
            let names = fields(line);
            let named = |header: &&str| names.iter().position(|name| fold_name(name) == *header);
            if let Some(column) = HEADERS.iter().find_map(named).filter(|_| names.len() > 1) {
                let words =
                    lines[at + 1..].iter().filter_map(|line| fields(line).into_iter().nth(column));
                let note = format!("the words are read from the column {}", quote(&names[column]));
                return Self::noted(words, &note);
            }
        }
        let word = |line: &&str| {
            let fields = split_row(line, delimiter);
            let mut words = fields.iter().map(|it| &**it).filter(|it| !is_number(it));
            match words.next() {
                // `ice cream 30` counts a phrase.
                Some(first) if delimiter.is_none() && is_counted_phrase(&fields) => {
                    words.fold(first.to_owned(), |phrase, word| phrase + " " + word)
                }
                first => first.unwrap_or(line).to_owned(),
            }
        };
        let note = "the first word of each line is read; counts and definitions are left out";
        match may_be_header(lines[0])
            && has_counts
            && lines[1..].iter().all(|line| has_number(line))
        {
            true => {
                Self::noted(lines[1..].iter().map(word), &format!("{note}, and so is the header"))
            }
            false => Self::noted(lines.iter().map(word), note),
        }
    }
}

/// The lines without a last one that adds up the counts of the others.
fn without_total<'a, 'b>(lines: &'a [&'b str], delimiter: Option<u8>) -> &'a [&'b str] {
    let count =
        |line: &&str| split_row(line, delimiter).iter().rev().find_map(|it| it.parse::<u64>().ok());
    match lines.split_last() {
        Some((last, others)) if split_row(last, delimiter).iter().any(|field| is_total(field)) => {
            let sum = others.iter().filter_map(count).fold(0, u64::saturating_add);
            if count(last) == Some(sum) { others } else { lines }
        }
        _ => lines,
    }
}

fn most(lines: &[&str], test: impl Fn(&str) -> bool) -> bool {
    2 * lines.iter().filter(|line| test(line)).count() > lines.len()
}

fn is_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && text.replace(',', "").parse::<f64>().is_ok()
}

/// Whether the fields are words in lower case and then one count, with no tag such as `NOUN`.
fn is_counted_phrase(fields: &[Cow<str>]) -> bool {
    fields.split_last().is_some_and(|(count, words)| {
        is_number(count) && words.iter().all(|word| word.chars().all(char::is_lowercase))
    })
}

fn unquoted(line: &str) -> String {
    line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(line).to_owned()
}

/// A line of a Hunspell dictionary without its flags (`/SM`) and its morphology (`po:noun`).
fn stem(line: &str) -> &str {
    let stem = line.split(['/', '\t']).next().unwrap_or(line);
    let morphology = stem.find(':').and_then(|colon| stem[..colon].rfind(' '));
    &stem[..morphology.unwrap_or(stem.len())]
}

/// The words of one JSON value, or of one a line.
fn json(text: &str) -> Result<Vec<String>, String> {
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
