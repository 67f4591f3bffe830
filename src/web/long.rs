//! Texts that are too long for an address, such as a large query. The address has a number for each instead.

use std::collections::BTreeMap;
use std::sync::Mutex;

use puzzledb::{Error, Result};

use super::jobs::locked;
use super::limits;

/// The most bytes of a text that an address spells out.
const LONGEST: usize = 1500;
/// What ends the name of a parameter whose value is such a number.
const MARK: char = '*';

static TEXTS: Mutex<BTreeMap<u64, String>> = Mutex::new(BTreeMap::new());

/// A parameter as an address has it.
pub(crate) fn folded(name: &str, value: String) -> (String, String) {
    if value.len() <= LONGEST {
        return (name.to_owned(), value);
    }
    let texts = &mut *locked(&TEXTS);
    let known = texts.iter().find(|(_, text)| **text == value).map(|(&number, _)| number);
    let number = known.unwrap_or(texts.last_key_value().map_or(1, |(last, _)| last + 1));
    texts.insert(number, value);
    while texts.values().map(String::len).sum::<usize>() > limits::LONG_TEXTS {
        texts.pop_first();
    }
    (format!("{name}{MARK}"), number.to_string())
}

/// The parameters of an address or a form.
pub(crate) fn parameters(encoded: &[u8]) -> Result<Vec<(String, String)>> {
    let unfolded = |(name, value): (String, String)| {
        let Some(name) = name.strip_suffix(MARK) else { return Ok((name, value)) };
        let text = value.parse().ok().and_then(|number| locked(&TEXTS).get(&number).cloned());
        let gone = || Error::input("this address stands for a long text, which is no longer kept");
        Ok((name.to_owned(), text.ok_or_else(gone)?))
    };
    form_urlencoded::parse(encoded).into_owned().map(unfolded).collect()
}
