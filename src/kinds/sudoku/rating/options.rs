//! The words of the scale, as users type them.

use crate::engine::sudoku::rating::Technique;
use crate::model::parse_name;

/// Reads a technique's name. `X-Wing` and `naked pair` are as good as `x-wing` and `naked-pair`.
pub(crate) fn parse_technique(text: &str) -> Result<Technique, String> {
    let names: Vec<_> = Technique::ALL.iter().map(|&it| (it.name(), it)).collect();
    parse_name(&text.to_lowercase().replace([' ', '_'], "-"), &names)
}
