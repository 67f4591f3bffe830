//! A position and a game, as rows hold them.

use puzzledb_engine::halma::{Game, Jumps, Position, Square, plain};
use puzzledb_engine::literal::{self, Cursor};

use crate::model::{Error, Result, Rows, Tabular, quote};

impl Tabular for Position {
    const COLUMNS: &'static [&'static str] = &["size", "jumps", "pawns"];

    fn write(&self, row: &mut Rows) {
        row.push(self.size()).push_display(self.jumps()).push(&write_squares(self.pawns()));
    }
}

#[derive(Clone, Default)]
pub struct Answer {
    pub(super) moves: Option<usize>,
    pub(super) lower_bound: Option<usize>,
    /// After the last move.
    pub(super) dissatisfaction: Option<u32>,
    pub(super) play: Option<Vec<Vec<Square>>>,
}

impl Answer {
    pub(super) fn new(game: Game, lower_bound: Option<usize>) -> Self {
        let (moves, dissatisfaction) = (Some(game.moves.len()), Some(game.dissatisfaction));
        Self { moves, lower_bound, dissatisfaction, play: Some(game.moves) }
    }
}

impl Tabular for Answer {
    const COLUMNS: &'static [&'static str] = &["moves", "lower_bound", "dissatisfaction", "play"];

    fn write(&self, row: &mut Rows) {
        let play = self.play.as_deref().map(write_play);
        row.push(self.moves).push(self.lower_bound).push(self.dissatisfaction);
        row.push(play.as_ref());
    }
}

pub(super) fn position_of(
    size: usize,
    jumps: Jumps,
    pawns: impl Iterator<Item = Square>,
) -> Result<Position> {
    Position::new(size, jumps, pawns.map(|it| (it.x.into(), it.y.into()))).map_err(Error::input)
}

/// The square that a move leaves, and the one that it reaches.
pub(super) fn ends(path: &[Square]) -> (Square, Square) {
    (path[0], path[path.len() - 1])
}

/// Plays moves that are known to be legal.
pub(super) fn advance(pawns: &mut plain::Pawns, moves: &[Vec<Square>]) {
    for path in moves {
        pawns.remove(&path[0]);
        pawns.extend(path.last());
    }
}

/// Reads `15` or `15x15`.
pub(super) fn parse_side(text: &str) -> Result<usize, String> {
    let (across, up) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let [across, up] = [across, up].map(|side| literal::integer(side).ok()?.try_into().ok());
    across.filter(|size| across == up && (1..=Position::MAX_SIZE).contains(size)).ok_or_else(|| {
        let most = Position::MAX_SIZE;
        format!("found {}, expected the side of a square board, from 1 to {most}", quote(text))
    })
}

/// Squares as JSON: `[[3,3],[2,3]]`.
fn write_squares(squares: &[Square]) -> String {
    literal::json_pairs(&squares.iter().map(|square| (square.x, square.y)).collect::<Vec<_>>())
}

/// A game as JSON: a list of moves, each the list of squares it visits.
pub(super) fn write_play(moves: &[Vec<Square>]) -> String {
    format!("[{}]", moves.iter().map(|path| write_squares(path)).collect::<Vec<_>>().join(","))
}

/// Reads a game in JSON or Python notation.
pub(super) fn parse_play(text: &str) -> Result<Vec<Vec<Square>>, String> {
    let path = |cursor: &mut Cursor, index: usize| {
        let square = |(x, y): (i64, i64)| match (x.try_into(), y.try_into()) {
            (Ok(x), Ok(y)) => Ok(Square::new(x, y)),
            _ => Err(format!("({x},{y}) is off the board")),
        };
        let squares = cursor.pairs().and_then(|pairs| pairs.into_iter().map(square).collect());
        squares.map_err(|fault| format!("move {}: {fault}", index + 1))
    };
    literal::parse(text, |cursor| cursor.list(path))
}
