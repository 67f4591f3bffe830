//! The tiles that a search may lay: any letter anywhere, or the faces of some dice, each die once.

use super::rules::Tile;
use super::{Board, BoardError, Lexicon};

/// What the boards of a search are made of.
///
/// ```
/// # mod puzzledb { pub use puzzledb_engine as engine; }
/// use puzzledb::engine::boggle::{Lexicon, Stock};
///
/// let (lexicon, _) = Lexicon::compile(["tea"], &Default::default())?;
/// let stock = Stock::dice(&lexicon, [["t", "e"], ["t", "a"], ["a", "s"], ["th", ""]]);
/// assert!(stock.shows(&"et/a.".parse()?));
/// assert!(!stock.shows(&"te/as".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stock {
    pub(super) lexicon: Lexicon,
    /// As the lexicon plays them. No two read the same.
    pub(super) tiles: Vec<Tile>,
    /// The tiles of each die, by their number.
    pub(super) dice: Option<Vec<Vec<usize>>>,
    /// The dice that show each tile.
    showing: Vec<Vec<usize>>,
}

impl Stock {
    /// The letters of the lexicon's alphabet, each as often as one likes.
    pub fn letters(lexicon: &Lexicon) -> Self {
        let tile = |letter: char| Tile::new(letter.encode_utf8(&mut [0; 4]));
        let tiles = lexicon.rules().letters.alphabet().filter_map(tile).collect();
        Self { lexicon: lexicon.clone(), tiles, dice: None, showing: Vec::new() }
    }

    /// Dice, each as the letters of its faces. A face that is no tile is blank, and blocks its cell.
    pub fn dice<'a>(
        lexicon: &Lexicon,
        dice: impl IntoIterator<Item: IntoIterator<Item = &'a str>>,
    ) -> Self {
        let (mut stock, mut all) = (Self { tiles: Vec::new(), ..Self::letters(lexicon) }, vec![]);
        for (die, faces) in dice.into_iter().enumerate() {
            let mut numbers = Vec::from_iter(faces.into_iter().map(|face| stock.add(face)));
            numbers.extend(numbers.is_empty().then(|| stock.add("")));
            numbers.iter().for_each(|&tile| stock.showing[tile].push(die));
            all.push(numbers);
        }
        Self { dice: Some(all), ..stock }
    }

    fn add(&mut self, face: &str) -> usize {
        self.number(face).unwrap_or_else(|| {
            self.tiles.push(self.played(face));
            self.showing.push(Vec::new());
            self.tiles.len() - 1
        })
    }

    fn played(&self, face: &str) -> Tile {
        match self.lexicon.fold(face).ok().and_then(|letters| Tile::new(&letters)) {
            Some(Tile::QU) if self.lexicon.qu() => Tile::letter(b'q'),
            tile => tile.unwrap_or(Tile::BLOCKED),
        }
    }

    /// The place of a face among the tiles.
    pub(super) fn number(&self, face: &str) -> Option<usize> {
        let tile = self.played(face);
        self.tiles.iter().position(|&own| own == tile)
    }

    /// What a tile adds to a word, with each letter as the lexicon's graph has it.
    pub(super) fn spelling(&self, tile: usize) -> Vec<u8> {
        let tile = self.tiles[tile].read(self.lexicon.qu());
        let letters = str::from_utf8(tile.letters()).unwrap_or("");
        self.lexicon.rules().letters.encode(letters).unwrap_or_default().into_bytes()
    }

    /// For each tile, how common its first letter is in the lexicon's graph: 0 only if no word has it.
    pub(super) fn commonness(&self) -> Vec<usize> {
        let counts = self.lexicon.letter_counts();
        let count = |letter: &u8| counts[usize::from(letter - b'a')];
        (0..self.tiles.len()).map(|tile| self.spelling(tile).first().map_or(0, count)).collect()
    }

    /// Fails unless a board can have this size, and there is a die for each of its cells.
    pub fn check_size(&self, (rows, columns): (usize, usize)) -> Result<(), BoardError> {
        Board::check_size(rows, columns)?;
        match self.dice.as_ref().map(Vec::len) {
            Some(dice) if dice < rows * columns => Err(BoardError::Dice(dice, rows * columns)),
            _ => Ok(()),
        }
    }

    /// Whether `board` can be made of these tiles.
    pub fn shows(&self, board: &Board) -> bool {
        let mut tray = Tray::new(self);
        let numbers = board.cells().map(|cell| self.number(board.tile(cell).unwrap_or("")));
        numbers.enumerate().all(|(cell, tile)| tile.is_some_and(|tile| tray.lay(cell, tile)))
    }

    /// The board that has the tiles with these numbers, row after row.
    pub(super) fn board(&self, (rows, columns): (usize, usize), tiles: &[usize]) -> Board {
        Board { rows, columns, tiles: tiles.iter().map(|&tile| self.tiles[tile]).collect() }
    }
}

/// Which die lies on which cell: a matching, kept up as tiles come and go. Without dice, all fits.
#[derive(Clone)]
pub(super) struct Tray<'a> {
    showing: &'a [Vec<usize>],
    /// For each die, its cell and the tile that it shows.
    dice: Vec<Option<(usize, usize)>>,
}

impl<'a> Tray<'a> {
    pub fn new(stock: &'a Stock) -> Self {
        Self { showing: &stock.showing, dice: vec![None; stock.dice.as_ref().map_or(0, Vec::len)] }
    }

    /// Puts a tile on an empty cell, if some choice of dice shows it with all the others.
    pub fn lay(&mut self, cell: usize, tile: usize) -> bool {
        self.showing.is_empty() || self.find_die(cell, tile, &mut vec![false; self.dice.len()])
    }

    pub fn lift(&mut self, cell: usize) {
        for die in &mut self.dice {
            die.take_if(|(own, _)| *own == cell);
        }
    }

    /// Takes a free die, or else one whose cell can find another.
    fn find_die(&mut self, cell: usize, tile: usize, tried: &mut [bool]) -> bool {
        let dice = || self.showing[tile].iter().copied();
        let (free, mut taken) = (dice().find(|&die| self.dice[die].is_none()), dice());
        let die = free.or_else(|| {
            taken.find(|&die| {
                !std::mem::replace(&mut tried[die], true)
                    && self.dice[die].is_some_and(|(cell, tile)| self.find_die(cell, tile, tried))
            })
        });
        die.map(|die| self.dice[die] = Some((cell, tile))).is_some()
    }
}
