//! Shaking the dice.

use super::rules::{Board, Tile};
use crate::Rng;

/// A set of dice.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::Rng;
/// use puzzledb::engine::boggle::Dice;
///
/// let board = Dice::English5.shake(&mut Rng::new(7, 0));
/// assert_eq!((board.rows(), board.columns()), (5, 5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dice {
    /// The paper's 16 dice.
    French,
    /// The 16 dice of the English game since 1987.
    English,
    /// The 25 dice of Big Boggle.
    English5,
}

impl Dice {
    /// The six faces of each die.
    pub fn faces(self) -> impl Iterator<Item = &'static str> {
        let dice = match self {
            Self::French => {
                "etukno evgtin decamp ielruw ehifse recals entdos ofxria \
                 navedz eioata glenyu bmaqjo tlibra spulte aimsor enhris"
            }
            Self::English => {
                "aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy \
                 distty eeghnw eeinsu ehrtvw eiosst elrtty himnqu hlnnrz"
            }
            Self::English5 => {
                "aaafrs aaeeee aafirs adennn aeeeem aeegmu aegmnn afirsy bjkqxz \
                 ccnstw ceiilt ceilpt ceipst ddlnor dhhlor dhhnot dhlnor eiiitt \
                 emottt ensssu fiprsy gorrvw hiprry nootuw ooottu"
            }
        };
        dice.split(' ')
    }

    /// The side of the board that they fill.
    pub fn side(self) -> usize {
        self.faces().count().isqrt()
    }

    /// A square board with each die once, in a random place and on a random face.
    pub fn shake(self, rng: &mut Rng) -> Board {
        self.shake_some(self.side(), rng)
    }

    /// The same with as many of the dice, drawn at random, as a board of this side takes. The side is kept
    /// from 1 to [`Self::side`].
    pub fn shake_some(self, side: usize, rng: &mut Rng) -> Board {
        let mut tiles: Vec<Tile> =
            self.faces().map(|die| Tile::letter(die.as_bytes()[rng.below(6)])).collect();
        rng.shuffle(&mut tiles);
        let side = side.clamp(1, tiles.len().isqrt());
        tiles.truncate(side * side);
        Board { rows: side, columns: side, tiles }
    }
}
