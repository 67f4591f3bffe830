//! What makes a game a kind of puzzle that every job works on.

use puzzledb_engine::Budget;

use super::askable::Askable;
use super::playable::Playable;
use super::rules::Game;
use super::storable::Storable;
use super::symmetric::Symmetric;
use crate::draw::{Drawable, Printable};
use crate::model::{Result, Value, ValueRef};
use crate::read::Readable;

/// A [`Game`] that can be read, stored, judged, disguised, drawn, played and asked.
pub trait Complete:
    Game<Puzzle: Readable> + Storable + Askable + Symmetric + Drawable + Printable + Playable
{
    /// What the game is, in a line.
    const ABOUT: &'static str;
    /// Its functions for SQL.
    const FUNCTIONS: &'static [PureFunction] = &[];
}

/// A function for SQL whose value depends on its arguments alone. None of them is NULL.
pub struct PureFunction {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub body: fn(&[ValueRef], &Budget) -> Result<Value>,
}
