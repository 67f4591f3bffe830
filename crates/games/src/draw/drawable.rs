//! What a game says about its looks.

use super::svg::Svg;
use super::terminal::{Ink, Screen};
use crate::game::Game;
use crate::model::{Options, Result};

/// How a game's puzzles are drawn, each with its answer if it has one.
pub trait Drawable: Game {
    type ShowOptions: Options;

    /// Lines for a terminal.
    fn text(
        puzzle: &Self::Puzzle,
        answer: Option<&Self::Answer>,
        options: &Self::ShowOptions,
        ink: Ink,
    ) -> Result<String>;

    /// The same for a person rather than a program, which may say more.
    fn on_screen(
        puzzle: &Self::Puzzle,
        answer: Option<&Self::Answer>,
        options: &Self::ShowOptions,
        screen: Screen,
    ) -> Result<String> {
        Ok(screen.fitted(&Self::text(puzzle, answer, options, screen.ink)?))
    }

    /// A picture, whose steps a page can walk through.
    fn picture(
        puzzle: &Self::Puzzle,
        answer: Option<&Self::Answer>,
        options: &Self::ShowOptions,
    ) -> Result<Svg>;
}
