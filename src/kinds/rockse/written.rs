//! Grids in sheets, and paths in prose.

use super::game::Rockse;
use super::puzzle::Puzzle;
use super::reply::Reply;
use crate::engine::literal::{self, Cursor};
use crate::engine::rockse::{Cell, Grid};
use crate::kinds::written::{Written, bracketed};
use crate::model::{Error, Result};

impl Written for Rockse {
    const HEADINGS: &'static [&'static [&'static str]] =
        &[&["grid", "grille"], &["jumps", "sauts"], &["bonus"]];

    fn written_puzzle(fields: &[Option<&str>]) -> Result<Puzzle> {
        let [grid, jumps, bonus] =
            [(0, "[[0]]"), (1, "[(0,1)]"), (2, "")].map(|(at, any)| fields[at].unwrap_or(any));
        Grid::parse(grid, jumps, bonus).map(Puzzle::from).map_err(Error::input)
    }

    /// The paper's `(poids, sauts)` wins. Else a path is a run of pairs with no word between them, from (0,0). Jumps are pairs too, but no
    /// jump is (0,0).
    fn last_answer(Puzzle { grid, .. }: &Puzzle, text: &str) -> Option<String> {
        let is_pair = |span: &&str| {
            span.starts_with('(') && matches!(Reply::of_pair(grid, span), Some(Ok(_)))
        };
        if let Some(pair) = bracketed(text).into_iter().map(|span| &text[span]).rfind(is_pair) {
            return Some(pair.to_owned());
        }
        let (mut runs, mut end) = (Vec::<Vec<Cell>>::new(), 0);
        for span in bracketed(text) {
            let Ok(cell) = literal::parse(&text[span.clone()], Cursor::pair) else { continue };
            let between = text.get(end..span.start).unwrap_or_default();
            let is_link = |word| ["", "to", "then", "rightarrow"].contains(&word);
            let follows = !between.contains([']', ')'])
                && between.split(|c: char| !c.is_alphanumeric()).all(is_link);
            match runs.last_mut().filter(|_| follows) {
                Some(run) => run.push(cell),
                None => runs.push(vec![cell]),
            }
            end = span.end;
        }
        let paths = || runs.iter().rev().filter(|run| run[0] == (0, 0));
        let whole = paths()
            .find(|run| run.last() == Some(&grid.goal()) && (run.len() > 2 || runs.len() == 1));
        let longer = || paths().chain(runs.iter().rev()).find(|run| run.len() > 1);
        whole.or_else(longer).map(|path| literal::json_pairs(path))
    }
}
