//! Levels: bands of a measure that each game takes of solving a puzzle.

pub use puzzledb_engine::Level;

use crate::model::{Error, OPTION, fault, grouped, parse_name};

pub fn parse_level(text: &str) -> Result<Level, String> {
    let names: Vec<_> = Level::ALL.iter().map(|&it| (it.name(), it)).collect();
    parse_name(&text.to_lowercase(), &names)
}

/// The greatest measure of each level but the last, which has none.
pub(crate) struct Bands(pub(crate) [usize; 4]);

impl Bands {
    pub(crate) fn level(&self, measure: usize) -> Level {
        Level::ALL[self.0.partition_point(|&greatest| greatest < measure)]
    }
}

/// A generator's request with its level. One that has none is left as it is.
pub(crate) fn request_at(request: String, level: Option<Level>) -> String {
    level.into_iter().fold(request, |request, level| format!("{request} {level}"))
}

/// What a generator says when it gives up. `option` is the one that bears most on the level.
pub(crate) fn too_rare(level: Level, tries: usize, option: &str) -> Error {
    fault!(
        "{} tries gave no {level} puzzle; give another {OPTION}{option}, or leave it out for one \
         that suits the level",
        grouped(tries as u64)
    )
}
