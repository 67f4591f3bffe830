//! The words of the scale, as users type them.

use std::ops::RangeInclusive;
use std::str::FromStr;

use puzzledb_engine::sudoku::rating::{Rating, Shape, Technique};

use crate::model::{parse_name, quote};

/// Reads a technique's name. `X-Wing` and `naked pair` are as good as `x-wing` and `naked-pair`.
/// A rating such as `3.2` will do too, if only one technique gives it.
pub fn parse_technique(text: &str) -> Result<Technique, String> {
    let gives = |it: &&Technique| text.parse().is_ok_and(|rating| it.ratings().contains(&rating));
    if let [&only] = Technique::ALL.iter().filter(gives).collect::<Vec<_>>()[..] {
        return Ok(only);
    }
    match parse_named(text)? {
        (technique, None) => Ok(technique),
        (technique, Some(shape)) => Err(format!(
            "stored ratings count `{shape}` as `{technique}`; ask for that, or use `generate sudoku`"
        )),
    }
}

/// The same, or the name of a shape, which comes with its technique.
pub(crate) fn parse_technique_or_shape(text: &str) -> Result<(Technique, Option<Shape>), String> {
    parse_technique(text).map(|technique| (technique, None)).or_else(|_| parse_named(text))
}

fn parse_named(text: &str) -> Result<(Technique, Option<Shape>), String> {
    let techniques = Technique::ALL.iter().map(|&it| (it.name(), (it, None)));
    let shapes = Shape::ALL.iter().map(|&it| (it.name(), (it.technique(), Some(it))));
    let name = text.to_lowercase().replace([' ', '_'], "-").replace("-type-", "-");
    parse_name(&name.replace("2-string", "two-string"), &Vec::from_iter(techniques.chain(shapes)))
}

pub(crate) fn parse_ratings(text: &str) -> Result<RangeInclusive<Rating>, String> {
    parse_range(
        text,
        Rating::MIN..=Rating::MAX,
        "ratings from 1.0 to 20.0 in tenths, such as 4.5..6",
    )
}

pub(crate) fn parse_clues(text: &str, cells: usize) -> Result<RangeInclusive<usize>, String> {
    parse_range(text, 0..=cells, &format!("numbers up to {cells}, such as 26..30"))
}

/// Reads `LOW..HIGH`, which includes both and may leave either out, or one value.
fn parse_range<T: FromStr + PartialOrd + Copy>(
    text: &str,
    whole: RangeInclusive<T>,
    expected: &str,
) -> Result<RangeInclusive<T>, String> {
    let fault = |expected: &str| format!("found {}, expected {expected}", quote(text));
    let end = |text: &str, default: &T| match text.trim() {
        "" => Some(*default),
        text => text.parse().ok().filter(|value| whole.contains(value)),
    };
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (end(low, whole.start()), end(high, whole.end())) {
        (Some(low), Some(high)) if low > high => Err(fault("the lower end first")),
        (Some(low), Some(high)) if !text.trim().is_empty() => Ok(low..=high),
        _ => Err(fault(expected)),
    }
}
