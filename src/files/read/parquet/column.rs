//! A column's values, put together from its leaves. Lists, maps and structures become JSON.
//!
//! The `parquet` crate's own records lose units and zones, and panic on some lists and dates that are valid.

use std::ops::Range;

use parquet::basic::{ConvertedType, Repetition};
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::Type;
use puzzledb_games::read::FieldType;

use super::leaf::Leaf;

/// How deep fields may be nested.
const MAX_DEPTH: usize = 128;

/// A column, or a field inside one.
pub(super) struct Column {
    shape: Shape,
    /// Which of the file's leaves are in it. There is at least one.
    pub(super) leaves: Range<usize>,
    /// The definition level from which it is not null.
    defined: i16,
}

enum Shape {
    Value,
    Structure(Vec<(String, Column)>),
    /// Its items, and the repetition level of each but the first. A map's items are pairs.
    List(Box<Column>, i16),
    Pair(Box<[Column; 2]>),
}

/// What the fields above one add up to.
#[derive(Clone, Copy, Default)]
struct Levels {
    definition: i16,
    repetition: i16,
    depth: usize,
}

impl Levels {
    /// The levels inside a field.
    fn within(self, field: &Type) -> Self {
        let repetition = field.get_basic_info().repetition();
        Self {
            definition: self.definition + i16::from(repetition != Repetition::REQUIRED),
            repetition: self.repetition + i16::from(repetition == Repetition::REPEATED),
            depth: self.depth + 1,
        }
    }
}

fn is_repeated(field: &Type) -> bool {
    field.get_basic_info().repetition() == Repetition::REPEATED
}

impl Column {
    /// The columns of a schema, with their names.
    pub(super) fn all(schema: &Type) -> Result<Vec<(String, Self)>> {
        Self::members(schema, Levels::default(), &mut 0)
    }

    /// `next` is the first leaf that no earlier field has.
    fn members(group: &Type, levels: Levels, next: &mut usize) -> Result<Vec<(String, Self)>> {
        let fields = group.get_fields().iter();
        fields.map(|it| Ok((it.name().to_owned(), Self::of(it, levels, next)?))).collect()
    }

    fn of(field: &Type, above: Levels, next: &mut usize) -> Result<Self> {
        let column = Self::once(field, above.within(field), next)?;
        Ok(if is_repeated(field) { Self::list(column, above) } else { column })
    }

    fn list(item: Self, levels: Levels) -> Self {
        let leaves = item.leaves.clone();
        let shape = Shape::List(Box::new(item), levels.repetition + 1);
        Self { shape, leaves, defined: levels.definition }
    }

    /// One occurrence of a field, inside which the levels are these.
    fn once(field: &Type, levels: Levels, next: &mut usize) -> Result<Self> {
        use ConvertedType::{LIST, MAP, MAP_KEY_VALUE};
        let first = *next;
        let shape = if field.is_primitive() {
            *next += 1;
            Shape::Value
        } else if levels.depth > MAX_DEPTH || field.get_fields().is_empty() {
            let fault = format!("the group `{}` is empty, or nested too deeply", field.name());
            return Err(ParquetError::General(fault));
        } else if let ([entry], LIST | MAP | MAP_KEY_VALUE) =
            (field.get_fields(), field.get_basic_info().converted_type())
            && is_repeated(entry)
        {
            return Ok(Self::list(Self::item(field, entry, levels.within(entry), next)?, levels));
        } else {
            Shape::Structure(Self::members(field, levels, next)?)
        };
        Ok(Self { shape, leaves: first..*next, defined: levels.definition })
    }

    /// An item of a list or a map, whose one field is the repeated `entry`. That wraps the item, or in the
    /// older files that the format's rules of compatibility describe, is the item.
    fn item(list: &Type, entry: &Type, levels: Levels, next: &mut usize) -> Result<Self> {
        let is_map = list.get_basic_info().converted_type() != ConvertedType::LIST;
        let is_item = entry.name() == "array" || entry.name() == format!("{}_tuple", list.name());
        match if entry.is_group() { entry.get_fields() } else { &[] } {
            [key, value] if is_map => {
                let first = *next;
                let pair = [Self::of(key, levels, next)?, Self::of(value, levels, next)?];
                let shape = Shape::Pair(Box::new(pair));
                Ok(Self { shape, leaves: first..*next, defined: levels.definition })
            }
            [only] if !is_item && !is_repeated(only) => Self::of(only, levels, next),
            _ => Self::once(entry, levels, next),
        }
    }

    /// Takes the next value from the file's `leaves`, and appends its text.
    pub(super) fn write_next(&self, leaves: &mut [Leaf], out: &mut String) -> Result<FieldType> {
        let first = self.leaves.start;
        let level = leaves[first].definition()?;
        let skip = |all: &mut [Leaf]| all[self.leaves.clone()].iter_mut().try_for_each(Leaf::skip);
        match &self.shape {
            _ if level < self.defined => return skip(leaves).map(|()| FieldType::Null),
            Shape::Value => return leaves[first].write(out),
            Shape::List(item, repetition) => {
                let [open, close] =
                    if matches!(item.shape, Shape::Pair(_)) { ['{', '}'] } else { ['[', ']'] };
                out.push(open);
                if level == self.defined {
                    skip(leaves)?;
                } else {
                    item.write_json(leaves, out)?;
                    while leaves[first].repetition() >= *repetition {
                        out.push(',');
                        item.write_json(leaves, out)?;
                    }
                }
                out.push(close);
            }
            Shape::Pair(pair) => {
                let start = out.len();
                pair[0].write_next(leaves, out)?;
                quote_from(start, out);
                out.push(':');
                pair[1].write_json(leaves, out)?;
            }
            Shape::Structure(members) => {
                for (at, (name, member)) in members.iter().enumerate() {
                    out.extend([if at == 0 { "{" } else { "," }, &json_string(name), ":"]);
                    member.write_json(leaves, out)?;
                }
                out.push('}');
            }
        }
        Ok(FieldType::Text)
    }

    /// The same, for a value inside another.
    fn write_json(&self, leaves: &mut [Leaf], out: &mut String) -> Result<()> {
        let start = out.len();
        match (self.write_next(leaves, out)?, &self.shape) {
            (FieldType::Null, _) => out.push_str("null"),
            // JSON has no infinity, but this is read as one.
            (FieldType::Number, _) if out.ends_with("inf") => {
                out.replace_range(out.len() - 3.., "9e999");
            }
            (FieldType::Text | FieldType::Bytes, Shape::Value)
                if !leaves[self.leaves.start].is_json() =>
            {
                quote_from(start, out);
            }
            _ => {}
        }
        Ok(())
    }
}

fn json_string(text: &str) -> String {
    serde_json::to_string(text).expect("any text is a string")
}

/// Makes the end of `out` a string of JSON.
fn quote_from(start: usize, out: &mut String) {
    out.replace_range(start.., &json_string(&out[start..]));
}
