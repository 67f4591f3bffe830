//! Values inside a field that holds JSON, named by a path such as `doc.puzzle` or `choices[0].text`.

use super::json::{field_of, items, json_members};
use crate::read::typed::OwnedField;

/// A column, and the keys or places that lead down from it.
#[derive(Clone)]
pub struct FieldPath<'a> {
    pub column: &'a str,
    pub steps: Vec<&'a str>,
}

impl<'a> FieldPath<'a> {
    /// `None` for a plain name.
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut parts = text.split(['.', '[', ']']).filter(|part| !part.is_empty());
        let (column, steps) = (parts.next()?, Vec::from_iter(parts));
        (!steps.is_empty()).then_some(Self { column, steps })
    }
}

/// The text that `steps` lead to from a field: a string as it is, and anything else as JSON.
pub fn descend(field: &str, steps: &[&str]) -> Option<String> {
    steps.iter().try_fold(field.to_owned(), |json, step| {
        members(&json).into_iter().find(|(key, _)| key == step).map(|(_, value)| value.text)
    })
}

/// The keys and values of an object, or the places and values of a list. Other text has none.
pub fn members(json: &str) -> Vec<(String, OwnedField)> {
    match items(json) {
        Some(items) => (0..).zip(items).map(|(at, raw)| (format!("{at}"), field_of(raw))).collect(),
        None => json_members(json).unwrap_or_default(),
    }
}

/// The fields of a row, with the value at `path` as a field of that name. The other members of its object
/// become fields too, since they are the rest of the puzzle. `None` if the path leads nowhere.
pub(super) fn opened(
    mut row: Vec<(String, OwnedField)>,
    path: &str,
) -> Option<Vec<(String, OwnedField)>> {
    let FieldPath { column, steps } = FieldPath::parse(path)?;
    let (at, (last, above)) = (row.iter().position(|(key, _)| key == column)?, steps.split_last()?);
    let parent = descend(&row[at].1.text, above)?;
    let mut inner = members(&parent);
    let (_, value) = inner.remove(inner.iter().position(|(key, _)| key == last)?);
    if !parent.starts_with('{') {
        inner.clear();
    } else if above.is_empty() {
        row.remove(at);
    }
    for (place, (key, _)) in row.iter_mut().enumerate() {
        if inner.iter().any(|(sibling, _)| sibling.eq_ignore_ascii_case(key)) {
            *key = format!("{key}_{}", place + 1);
        }
    }
    row.push((path.to_owned(), value));
    row.extend(inner);
    Some(row)
}
