//! What a game says about its puzzles on paper.

use super::svg::Svg;
use crate::game::{Case, Game};
use crate::model::{Error, Language, Outcome, Result};

/// A puzzle, or its key. Words go in the lines, which can wrap, rather than in the picture.
#[derive(Default)]
pub struct Panel {
    /// What follows the puzzle's id, such as its level.
    pub label: Option<String>,
    pub picture: Option<Svg>,
    pub lines: Vec<String>,
    /// Whether a key lacks something that there was no time to work out.
    pub is_partial: bool,
}

impl Panel {
    pub(crate) fn new(picture: Option<Svg>, lines: Vec<String>) -> Self {
        Self { picture, lines, ..Self::default() }
    }

    /// The key of a puzzle that no search has finished.
    pub(crate) fn unknown(language: Language) -> Self {
        let line = language.say("The answer is not known.", "La réponse n'est pas connue.");
        Self { is_partial: true, ..Self::new(None, vec![line]) }
    }
}

pub fn too_large_to_print() -> Error {
    Error::input("it is too large to print with its numbers at 7 pt")
}

/// How a game's puzzles are set as exercises.
pub trait Printable: Game {
    /// The rules, for someone who has never played.
    fn rules(language: Language) -> &'static str;

    /// What a sheet asks for.
    fn task(language: Language) -> &'static str;

    /// The puzzle, with nothing that a question could ask for.
    fn question(case: &Case<Self>, language: Language) -> Result<Panel>;

    /// All that it takes to mark an answer. `best` is by the default method, or as good.
    fn answer_key(
        case: &Case<Self>,
        best: &Outcome<Self::Answer>,
        language: Language,
    ) -> Result<Panel>;
}
