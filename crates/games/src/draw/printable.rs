//! What a game says about its puzzles on paper.

use super::svg::Svg;
use crate::game::{Case, Game, Level};
use crate::model::{Error, Flags, Language, Outcome, Result};

/// A puzzle, or its key. Words go in the lines, which can wrap, rather than in the picture.
#[derive(Default)]
pub struct Panel {
    /// Only for a game whose level says nothing of the answer.
    pub level: Option<Level>,
    /// It must need no colour.
    pub picture: Option<Svg>,
    /// Rules beyond the game's. Those that all the puzzles of a sheet share are printed once.
    pub rules: Vec<String>,
    pub lines: Vec<String>,
    /// What stands before each blank that a player fills in.
    pub blanks: Vec<String>,
    /// The fewest ruled lines that a written answer needs.
    pub ruled: usize,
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
    Error::input("it is too large to print legibly on one page")
}

pub fn level_in_words(level: Level, language: Language) -> &'static str {
    let french = match level {
        Level::Easy => "facile",
        Level::Medium => "moyen",
        Level::Hard => "difficile",
        Level::Expert => "expert",
        Level::Extreme => "extrême",
    };
    language.pick(level.name(), french)
}

/// How a game's puzzles are set as exercises.
pub trait Printable: Game {
    /// The rules, for someone who has never played.
    fn rules(language: Language) -> &'static str;

    /// What a page asks for, of a puzzle that has an answer.
    fn task(language: Language) -> &'static str;

    /// An option that makes puzzles for readers of a language, if the options that are `given` leave that open.
    fn option_for(_language: Language, _given: &Flags) -> Option<(String, String)> {
        None
    }

    /// The puzzle, with nothing that a question could ask for.
    fn question(case: &Case<Self>, language: Language) -> Result<Panel>;

    /// All that it takes to mark an answer. `best` is by the default method, or as good.
    fn answer_key(
        case: &Case<Self>,
        best: &Outcome<Self::Answer>,
        language: Language,
    ) -> Result<Panel>;

    /// The answer in brief, for the back of a book; `best` has one. It is an input error if the puzzle is
    /// not what a reader would take it for, as when it has several solutions and the rules speak of one.
    fn solution(
        case: &Case<Self>,
        best: &Outcome<Self::Answer>,
        language: Language,
    ) -> Result<Panel> {
        Self::answer_key(case, best, language)
    }
}
