//! What pandas keeps only in a file's metadata: an index whose values are evenly spaced, and the units of periods.

use puzzledb_games::model::{Result, bail, quote};
use serde_json::Value;

use super::value::Meaning;

pub(super) struct Pandas(Value);

/// An index that has no column.
pub(super) struct RangeIndex {
    /// Empty if it has none.
    pub(super) name: String,
    pub(super) values: Box<dyn Iterator<Item = i128>>,
}

impl Pandas {
    pub(super) fn new(json: Option<&str>) -> Self {
        Self(json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default())
    }

    /// `None` for mere row numbers, and for an index that no longer fits the file's `rows`, which pandas ignores too.
    pub(super) fn range_index(&self, rows: i64) -> Option<RangeIndex> {
        let range = &self.0["index_columns"][0];
        let number = |key: &str| range[key].as_i64().map(i128::from);
        let (start, stop, step) = (number("start")?, number("stop")?, number("step")?);
        let name = match &range["name"] {
            Value::Null if (start, step) == (0, 1) => return None,
            Value::Null => String::new(),
            name => name.as_str().map_or_else(|| name.to_string(), str::to_owned),
        };
        let length = (stop - start + step - step.signum()).checked_div(step)?;
        let values = Box::new((0..).map(move |row| start + row * step));
        (length == rows.into()).then_some(RangeIndex { name, values })
    }

    /// What the integers of a column stand for, if they are periods.
    pub(super) fn period(&self, name: &str) -> Result<Option<Meaning>> {
        let mut columns = self.0["columns"].as_array().into_iter().flatten();
        let of =
            columns.find(|it| it["field_name"] == name).and_then(|it| it["numpy_type"].as_str());
        Ok(Some(match of.and_then(|it| it.strip_prefix("period[")?.strip_suffix(']')) {
            None => return Ok(None),
            Some("D") => Meaning::Date,
            Some("M") => Meaning::Month,
            Some("Q-DEC") => Meaning::Quarter,
            Some("Y-DEC" | "A-DEC") => Meaning::Year,
            Some(unit) => bail!(
                "the column {} holds pandas's periods of {}; save it with `.astype(str)`",
                quote(name),
                quote(unit)
            ),
        }))
    }
}
