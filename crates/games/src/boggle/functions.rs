//! Boggle's functions for SQL.

use puzzledb_engine::boggle::{self, Board, Solver, points};
use puzzledb_engine::{Budget, Stop, literal};

use super::game::Boggle;
use super::lexicon::lexicons::Lexicons;
use super::lexicon::words::lexicon_name;
use crate::model::{Error, Result, Rows, Value, ValueRef};
use crate::sql::{Found, Function, Scalar, TableFunction};
use crate::tables::{Tabled, Tables};

pub(super) const ALL: &[Scalar] =
    &[Function::reading("boggle_score", &["board", "lexicon"], score)];

pub(super) const TABLES: &[TableFunction] = &[TableFunction {
    function: Function::reading("boggle_words", &["board", "lexicon"], words),
    columns: &["word TEXT", "points INTEGER", "path TEXT"],
}];

/// What `search` finds on the board of the first argument, with the lexicon of the second.
fn searched<T>(
    db: &dyn Tables,
    arguments: &[ValueRef],
    search: impl FnOnce(&mut Solver, &Board) -> Result<T, Stop>,
) -> Result<T> {
    let board = Board::as_written(&arguments[0].as_text()).map_err(Error::input)?;
    let shared = Boggle.kept_shared(db)?;
    let lexicon = shared.typed::<Lexicons>().get(&lexicon_name(&arguments[1].as_text())?)?;
    Ok(search(&mut Solver::new(lexicon), &board)?)
}

fn score(db: &dyn Tables, arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    searched(db, arguments, |solver, board| Ok(Value::of(solver.score(board, budget)?.score)))
}

fn words(db: &dyn Tables, arguments: &[ValueRef], budget: &Budget) -> Result<Found> {
    let mut rows = Rows::new(3);
    for boggle::Found { word, path } in
        searched(db, arguments, |it, board| it.words(board, budget))?
    {
        let path = Vec::from_iter(path.iter().map(|&(row, column)| (row as i64, column as i64)));
        rows.push(&word).push(points(word.chars().count())).push(&literal::json_pairs(&path));
    }
    Ok(rows.into())
}
