//! Records as JSON objects: one a line, or in an array.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::model::{Result, fault};
use crate::read::input::{Input, is_aside};
use crate::read::typed::{Field, FieldType, OwnedField};

/// Whether a JSON object, or an array of them, starts after so many lines.
pub(super) fn is_json(input: &mut Input, above: usize) -> Result<bool> {
    let mut start = String::new();
    for skipped in above..above + 3 {
        let Some(line) = input.peek_line(skipped)? else { break };
        if start == "[" && is_aside(line.text) {
            continue;
        }
        start.extend(line.text.chars().filter(|c| !c.is_whitespace()).take(3));
        if !matches!(start.as_str(), "[" | "{" | "[{") {
            break;
        }
    }
    Ok(start.strip_prefix('[').unwrap_or(&start).starts_with("{\""))
}

/// Cuts a stream into the text of each object.
#[derive(Default)]
pub(super) struct Objects {
    /// The line being cut, its number, and how much of it is used.
    line: String,
    number: u64,
    used: usize,
    /// The line where an array opened that has not closed yet.
    open_array: Option<u64>,
    /// The objects to give before any more of the stream, with their lines.
    pub(super) queued: std::vec::IntoIter<(u64, String)>,
}

impl Objects {
    /// The next object and its first line. Text that starts no object comes back as it is.
    pub(super) fn next(&mut self, input: &mut Input) -> Result<Option<(u64, String)>> {
        if let Some(queued) = self.queued.next() {
            return Ok(Some(queued));
        }
        let (mut object, mut first_line, mut depth) = (String::new(), 0, 0usize);
        let (mut in_string, mut escaped) = (false, false);
        loop {
            if object.is_empty() {
                let rest = self.line[self.used..].trim_start_matches([' ', '\t', '[', ',', ']']);
                let between = &self.line[self.used..self.line.len() - rest.len()];
                if let Some(bracket) = between.chars().rfind(|c| "[]".contains(*c)) {
                    self.open_array = (bracket == '[').then_some(self.number);
                }
                (self.used, first_line) = (self.line.len() - rest.len(), self.number);
            }
            let rest = &self.line[self.used..];
            let end = rest.bytes().position(|byte| {
                match byte {
                    _ if std::mem::take(&mut escaped) => {}
                    b'\\' => escaped = in_string,
                    b'"' => in_string = !in_string,
                    b'{' if !in_string => depth += 1,
                    b'}' if !in_string => depth = depth.saturating_sub(1),
                    _ => {}
                }
                byte == b'}' && !in_string && depth == 0
            });
            let taken = end.map_or(rest.len(), |end| end + 1);
            object.push_str(&rest[..taken]);
            self.used += taken;
            if object.len() > input.max_record() {
                return Err(input.fault(first_line, input.too_long()));
            }
            let may_go_on = object.starts_with('{') && !in_string;
            let is_over = !object.is_empty()
                && (end.is_some()
                    || !input.is_within_line()
                        && (!may_go_on || self.is_cut_short(first_line, &object, input)?));
            if is_over {
                return Ok(Some((first_line, object)));
            }
            let is_between = object.is_empty() && !input.is_within_line();
            let Some(line) = input.next_line()? else {
                if let Some(line) = self.open_array {
                    return Err(input.fault(
                        line,
                        "an array opens here and is never closed; the file may be cut short",
                    ));
                }
                return Ok((!object.is_empty()).then_some((first_line, object)));
            };
            let text = if is_between && is_aside(line.text) { "" } else { line.text };
            text.clone_into(&mut self.line);
            (self.number, self.used) = (line.number, 0);
        }
    }

    /// Whether an unfinished object is a damaged row, because the next line holds a whole one.
    fn is_cut_short(&self, first_line: u64, object: &str, input: &mut Input) -> Result<bool> {
        let next = input.peek_line(0)?.map_or("", |line| line.text.trim());
        let is_whole = next.starts_with('{') && raw_members(next.trim_end_matches(',')).is_ok();
        let awaits_value = self.open_array.is_some() && object.trim_end().ends_with([':', '[']);
        Ok(first_line == self.number && is_whole && !awaits_value)
    }
}

/// An object's keys and values, in order.
pub fn json_members(object: &str) -> Result<Vec<(String, OwnedField)>> {
    Ok(raw_members(object)?.into_iter().map(|(key, raw)| (key, field_of(raw))).collect())
}

/// A string, a number or null as it is, and any other value as its JSON.
pub(super) fn field_of(raw: &str) -> OwnedField {
    match raw.as_bytes() {
        [b'-' | b'0'..=b'9', ..] => Field { text: raw, of: FieldType::Number }.into(),
        b"null" => Field::NULL.into(),
        [b'"', ..] if let Ok(text) = serde_json::from_str(raw) => {
            OwnedField { text, of: FieldType::Text }
        }
        _ => Field::string(raw).into(),
    }
}

/// An object's keys, with each value as it is written.
pub(super) fn raw_members(object: &str) -> Result<Vec<(String, &str)>> {
    let Members(members) = serde_json::from_str(object)
        .map_err(|error| fault!("found invalid JSON ({error}), expected an object"))?;
    Ok(members.into_iter().map(|(key, raw)| (key, raw.get())).collect())
}

/// An array's values, each as it is written.
pub(super) fn items(array: &str) -> Option<Vec<&str>> {
    let items: Vec<&RawValue> = serde_json::from_str(array).ok()?;
    Some(items.into_iter().map(RawValue::get).collect())
}

/// Keeps order, repeated keys and the exact digits of numbers, all of which a map of values loses.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
