//! What makes a game a kind of puzzle that every job works on.

use super::askable::Askable;
use super::playable::Playable;
use super::rules::Game;
use super::storable::Storable;
use super::symmetric::Symmetric;
use crate::draw::{Drawable, Printable};
use crate::read::Readable;
use crate::sql::{Scalar, TableFunction};

/// A [`Game`] that can be read, stored, judged, disguised, drawn, played and asked.
pub trait Complete:
    Game<Puzzle: Readable> + Storable + Askable + Symmetric + Drawable + Printable + Playable
{
    /// What the game is, in a line.
    const ABOUT: &'static str;
    /// Its functions for SQL.
    const FUNCTIONS: &'static [Scalar] = &[];
    const TABLE_FUNCTIONS: &'static [TableFunction] = &[];
}
