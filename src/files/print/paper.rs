//! The size of a page.

use std::ops::RangeInclusive;
use std::str::FromStr;

use puzzledb_games::model::{Error, Result, fault, quote};

pub(super) const INCH: f64 = 72.0;
pub(super) const MM: f64 = INCH / 25.4;

const SIDES: RangeInclusive<f64> = 4.0 * INCH..=17.0 * INCH;

/// The size of a page, once trimmed. It is parsed from `a4`, `a5` or `letter`, or from a width and a height:
/// `6x9` in inches, or `148x210mm`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper {
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Paper {
    pub(super) const A4: Self = Self { width: 210.0 * MM, height: 297.0 * MM };
    pub(super) const LETTER: Self = Self { width: 8.5 * INCH, height: 11.0 * INCH };
    /// The usual size of a paperback.
    pub(crate) const TRADE: Self = Self { width: 6.0 * INCH, height: 9.0 * INCH };
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain = text.to_lowercase().replace(' ', "").replace(',', ".");
        let plain = match &*plain {
            "a3" => "297x420mm",
            "a4" => "210x297mm",
            "a5" => "148x210mm",
            "letter" => "8.5x11",
            other => other,
        };
        let units = [("mm", MM), ("cm", 10.0 * MM), ("inches", INCH), ("in", INCH), ("", INCH)];
        let paper = units.into_iter().find_map(|(name, unit)| {
            let (width, height) = plain.strip_suffix(name)?.split_once(['x', '×'])?;
            let side =
                |text: &str| Some(text.parse::<f64>().ok()? * unit).filter(|it| SIDES.contains(it));
            Some(Self { width: side(width)?, height: side(height)? })
        });
        paper.ok_or_else(|| {
            fault!(
                Usage,
                "found {}, expected `a4`, `a5`, `letter`, or a size such as `6x9` (inches) or \
                 `148x210mm`, with sides of 4 to 17 inches",
                quote(text)
            )
        })
    }
}
