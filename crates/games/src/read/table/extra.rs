//! A file's other columns, as the values of a JSON object.
//!
//! SQLite sorts any text above any number, so `extra ->> 'rating' > 5` is right only if a missing value
//! is null and a number is a number.

use std::borrow::Cow;

use super::json::raw_members;
use crate::model::Result;
use crate::read::cell::is_missing;
use crate::read::typed::{Field, FieldType};

/// The most digits of a whole number. A longer one is an id, which arithmetic would spoil.
const MAX_DIGITS: usize = 16;

/// What a field holds.
#[derive(Debug, PartialEq)]
pub(crate) enum Cell<'a> {
    Missing,
    /// As JSON writes it.
    Number(Cow<'a, str>),
    /// Text such as `1,500` or `1 200 000`, which could be a number with its thousands set apart, or not.
    Ambiguous,
    Text,
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Digits with no zero before them: `007` is a code.
fn is_whole(text: &str) -> bool {
    is_digits(text) && text.len() <= MAX_DIGITS && (text == "0" || !text.starts_with('0'))
}

/// Text such as `1,200.5`, whose thousands are set apart. It is a number only if it could be no list, code or
/// telephone's: `1 200 000` could.
fn grouped(text: &str) -> Option<Cell<'static>> {
    let unsigned = text.strip_prefix(['-', '\u{2212}']).unwrap_or(text);
    let (first, rest) =
        unsigned.split_at(unsigned.bytes().take(4).position(|it| !it.is_ascii_digit())?);
    let separator = rest.chars().next().filter(|&it| ",.' \u{A0}\u{202F}".contains(it))?;
    let parts = rest.split_once(|it| it != separator && ".,".contains(it));
    let groups = parts.map_or(rest, |(groups, _)| groups).split(separator).skip(1);
    let whole = String::from_iter([first].into_iter().chain(groups.clone()));
    if first.is_empty() || !is_whole(&whole) || groups.clone().any(|group| group.len() != 3) {
        return None;
    }
    let sign = if unsigned == text { "" } else { "-" };
    match parts {
        Some((_, fraction)) if !is_digits(fraction) => None,
        Some((_, fraction)) => Some(Cell::Number(format!("{sign}{whole}.{fraction}").into())),
        None if ",. ".contains(separator) => Some(Cell::Ambiguous),
        None => Some(Cell::Number(format!("{sign}{whole}").into())),
    }
}

impl<'a> Cell<'a> {
    /// What its file says that it holds, or else what it seems to.
    pub(crate) fn of_field(Field { text, of }: Field<'a>) -> Self {
        match of {
            FieldType::Unknown => Self::of(text),
            FieldType::Null => Self::Missing,
            FieldType::Text | FieldType::Bytes => Self::Text,
            FieldType::Number => match Self::of(text) {
                // SQLite would round a longer whole number, and JSON has no infinity.
                Self::Text if text.parse::<i64>().is_ok() || text.contains(['.', 'e', 'E']) => {
                    Self::Number(text.into())
                }
                cell => cell,
            },
        }
    }

    pub(crate) fn of(text: &'a str) -> Self {
        if is_missing(text) {
            return Self::Missing;
        }
        // A plus sign before a whole number is most often a telephone's.
        let unsigned = text.strip_prefix(['-', '\u{2212}', '+']).unwrap_or(text);
        let (digits, exponent) =
            unsigned.split_once(['e', 'E']).map_or((unsigned, None), |(a, b)| (a, Some(b)));
        let (whole, fraction) =
            digits.split_once(['.', ',']).map_or((digits, None), |(a, b)| (a, Some(b)));
        let is_number = match fraction {
            None => is_whole(whole) && !(text.starts_with('+') && whole.len() > 6),
            Some(fraction) => {
                is_digits(fraction)
                    && (is_whole(whole) || (whole.is_empty() && digits.starts_with('.')))
            }
        };
        // A hexadecimal id such as `31e42` has no sign after its `e`, and no point before it.
        let is_exponent = |text: &str| match text.strip_prefix(['-', '+']) {
            Some(digits) => is_digits(digits),
            None => is_digits(text) && text.len() <= 2 && (fraction.is_some() || whole.len() == 1),
        };
        let has_comma = digits.contains(',');
        if (!is_number || has_comma)
            && let Some(cell) = grouped(text.trim_start_matches('+'))
                .filter(|_| is_number || !text.starts_with('+'))
        {
            return cell;
        } else if !is_number || !exponent.is_none_or(is_exponent) {
            return Self::Text;
        }
        if exponent.is_none()
            && !has_comma
            && !whole.is_empty()
            && !text.starts_with(['+', '\u{2212}'])
        {
            return Self::Number(text.into());
        }
        let plain = text.trim_start_matches('+').replace('\u{2212}', "-").replace(',', ".");
        let number = match plain.parse::<i64>() {
            Ok(integer) => Some(integer.into()),
            Err(_) => plain.parse().ok().and_then(serde_json::Number::from_f64),
        };
        number.map_or(Self::Text, |number| Self::Number(number.to_string().into()))
    }

    /// Why a field that is kept as text may have been meant as a number, and what to do about it.
    pub(crate) fn doubt(&self, Field { text, of }: Field) -> Option<&'static str> {
        match (self, of) {
            (Self::Ambiguous, _) => Some(
                "could have its thousands set apart, or not, so it is kept as text, which SQL sorts above any \
                 number; write decimals with a point, and thousands with no separator",
            ),

            (Self::Text, FieldType::Text)
                if text.len() < 32 && matches!(Cell::of(text), Cell::Number(_)) =>
            {
                Some(
                    "is a string in the file, so it is kept as text, which SQL sorts above any number",
                )
            }
            _ => None,
        }
    }

    /// Appends it as JSON. `text` is what it was read from.
    pub(crate) fn write(&self, text: &str, out: &mut Vec<u8>) {
        match self {
            Self::Missing => out.extend(b"null"),
            Self::Number(number) => out.extend(number.bytes()),
            Self::Ambiguous | Self::Text => write_string(text, out),
        }
    }

    /// How format 6 read the same text: a short plain decimal was a number, and all else was text.
    fn in_format_6(text: &'a str) -> Self {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
        let is_number = unsigned.len() <= MAX_DIGITS && is_whole(whole) && is_digits(fraction);
        if is_number { Self::Number(text.into()) } else { Self::Text }
    }
}

/// What is said of such a number as `1.200`, in a column whose [`Marks`] clash.
pub const DOTTED: &str = "could have its thousands set apart, since the column also has decimal commas or dots between \
    thousands; write decimals with a point, and thousands with no separator";

/// How a column of text uses dots and commas. `1.200` is a decimal, unless it stands among such numbers as `3,5`.
#[derive(Clone, Default)]
pub struct Marks {
    /// The first number such as `1.200`.
    dotted: Option<String>,
    /// Whether a number has shown that a dot does not start its decimals.
    has_other_dots: bool,
}

impl Marks {
    /// Whether the dot of a number could set its thousands apart.
    fn is_dotted(text: &str) -> bool {
        text.as_bytes().iter().rev().nth(3) == Some(&b'.')
            && grouped(text.trim_start_matches('+')) == Some(Cell::Ambiguous)
    }

    /// Takes note of a field, and says whether it is such a number as `1.200`.
    #[inline]
    pub(crate) fn see(&mut self, Field { text, of }: Field, cell: &Cell) -> bool {
        if of != FieldType::Unknown || matches!(cell, Cell::Text | Cell::Missing) {
            return false;
        }
        let last = text.bytes().rfind(|byte| matches!(byte, b'.' | b','));
        match (cell, last) {
            (Cell::Number(_), Some(b',')) | (Cell::Ambiguous, Some(b'.')) => {
                self.has_other_dots = true
            }
            (Cell::Number(_), Some(b'.')) if Self::is_dotted(text) => {
                self.dotted.get_or_insert_with(|| text.to_owned());
                return true;
            }
            _ => {}
        }
        false
    }

    pub(crate) fn has_dotted(&self) -> bool {
        self.dotted.is_some()
    }

    /// The first number that the others put in doubt.
    pub fn clash(&self) -> Option<&str> {
        self.dotted.as_deref().filter(|_| self.has_other_dots)
    }
}

/// An object in which such a number as `1.200` under `column` is a string.
pub(crate) fn with_dotted_as_text(object: &str, column: &str) -> Result<String> {
    let mut out = Vec::new();
    for (key, raw) in raw_members(object)? {
        write_key(&key, &mut out);
        if key == column && Marks::is_dotted(raw) {
            write_string(raw, &mut out)
        } else {
            out.extend(raw.bytes())
        }
    }
    Ok(String::from_utf8_lossy(&out).into_owned() + "}")
}

/// Starts a member of the object that `out` holds so far, or the object if it is empty.
pub(crate) fn write_key(key: &str, out: &mut Vec<u8>) {
    out.push(if out.is_empty() { b'{' } else { b',' });
    write_string(key, out);
    out.push(b':');
}

fn write_string(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("a vector takes any text");
}

/// Fields as the JSON object that an import would keep them in; `None` if there are none.
pub fn extra_object<'a>(fields: impl Iterator<Item = (&'a str, Field<'a>)>) -> Option<String> {
    let mut out = Vec::new();
    for (key, field) in fields {
        write_key(key, &mut out);
        Cell::of_field(field).write(field.text, &mut out);
    }
    (!out.is_empty()).then(|| String::from_utf8_lossy(&out).into_owned() + "}")
}

/// A stored object with the strings that format 6 could have left in it read as an import reads fields;
/// `None` if that changes nothing, or it is no object.
pub fn retyped_extra(object: &str) -> Option<String> {
    let (mut out, mut is_changed) = (Vec::new(), false);
    for (key, raw) in raw_members(object).ok()? {
        write_key(&key, &mut out);
        let text = serde_json::from_str::<String>(raw).ok();
        let text = text.filter(|text| Cell::in_format_6(text) == Cell::Text);
        match text.as_deref().map(|text| (text, Cell::of(text))) {
            Some((text, cell @ (Cell::Missing | Cell::Number(_)))) => {
                cell.write(text, &mut out);
                is_changed = true;
            }
            _ => out.extend(raw.bytes()),
        }
    }
    is_changed.then(|| String::from_utf8_lossy(&out).into_owned() + "}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzledb_engine::Rng;

    #[test]
    fn whatever_is_taken_for_a_number_is_that_number_in_json() {
        let (symbols, mut numbers) =
            (['0', '1', '7', '9', '.', ',', 'e', 'E', '-', '+', '\u{2212}'], 0);
        for seed in 0..200_000 {
            let mut rng = Rng::new(seed, 0);
            let text: String =
                (0..=rng.below(7)).map(|_| symbols[rng.below(symbols.len())]).collect();
            let Cell::Number(json) = Cell::of(&text) else {
                assert_eq!(Cell::in_format_6(&text), Cell::Text, "{text}");
                continue;
            };
            // Only the last mark starts the decimals.
            let (whole, decimals) = text.split_at(text.rfind(['.', ',']).unwrap_or(text.len()));
            let plain = whole.replace(['.', ','], "") + &decimals.replace(',', ".");
            let meant: f64 = plain.replace('\u{2212}', "-").parse().unwrap();
            assert!(serde_json::from_str::<serde_json::Number>(&json).is_ok(), "{text} as {json}");
            assert_eq!(json.parse(), Ok(meant), "{text}");
            assert_eq!(Cell::of(&json), Cell::Number(json.clone()), "{text}");
            numbers += 1;
        }
        assert!(numbers > 10_000);
    }
}
