//! Grids in sheets, and paths in prose.

use puzzledb_engine::literal::json_pairs;
use puzzledb_engine::rockse::{self, Cell, Grid};

use super::game::Rockse;
use super::paper::found::Reply;
use super::puzzle::Puzzle;
use crate::game::{Beside, Reading, Written};
use crate::model::{Error, Result, Status};
use crate::reply::{Item, Layout, has_other_pairs, pairs, patterns, span_of, tail};

patterns! {
    /// What comes before a jump that a step names beside its cell.
    JUMP = r"\b(jump|saut|move|by|via|using|with|unlocks|unlocking|débloque)[ :]*$|\+ ?$";
    /// The start of a line that lists the jumps.
    JUMPS = r"\b(jumps|sauts)\b[^\n]*$";
    /// The start of the paper's `(poids, sauts)`.
    WEIGHT = r"[(\[]\s*([-−]?\d+)\s*,\s*\[\s*$";
    NO_PATH = r"\([^(),\n]{1,24},\s*\[\]\)|^\s*(\[\]|none)\s*$";
    FROM = r"\b(from|de|between|start:?) $";
}

impl Written for Rockse {
    const HEADINGS: &'static [&'static [&'static str]] =
        &[&["grid", "grille"], &["jumps", "sauts"], &["bonus"]];

    const BESIDE_THE_BOARD: &'static [(&'static str, &'static str)] =
        &[("jumps", "[(0,1)]"), ("bonus", "{}")];

    fn written_puzzle(fields: &[Option<&str>]) -> Result<Puzzle> {
        let [grid, jumps, bonus] =
            [(0, "[[0]]"), (1, "[(0,1)]"), (2, "")].map(|(at, any)| fields[at].unwrap_or(any));
        Grid::parse(grid, jumps, bonus).map(Puzzle::from).map_err(Error::input)
    }

    /// A path is a list of pairs from (0,0), or the paper's `(poids, sauts)`. Jumps are pairs too, but no
    /// jump is (0,0).
    fn answers_in(Puzzle { grid, .. }: &Puzzle, text: &str) -> Vec<Reading> {
        let mut readings = Vec::new();
        for found in NO_PATH.find_iter(text) {
            let answer = match Reply::parse(grid, found.as_str().trim()) {
                Ok(Reply::NoPath) => Status::Unsolvable.name().to_owned(),
                Ok(Reply::Path(path, _)) => json_pairs(&path),
                Ok(Reply::Weight(_)) | Err(_) => continue,
            };
            readings.push(Reading { span: found.range(), answer, is_whole: true });
        }
        for list in Layout::FLAT.lists(text, &pairs(text, |before| JUMP.is_match(before))) {
            match WEIGHT.captures(tail(&text[..list[0].0.start])) {
                Some(weight) => readings.extend(weighed(grid, &weight[1], list)),
                None => {
                    let paths = list.chunk_by(|a, b| (a.1, b.1) != (grid.goal(), (0, 0)));
                    readings.extend(paths.filter_map(|path| visited(grid, text, path)));
                }
            }
        }
        readings
    }

    fn names_more(_: &Puzzle, answer: &str, Beside { before, after, .. }: Beside) -> bool {
        has_other_pairs(answer, [before, after], |lead| JUMP.is_match(lead) || JUMPS.is_match(lead))
    }
}

/// `(poids, sauts)`. With the right weight it is the same answer as its cells.
fn weighed(grid: &Grid, weight: &str, list: &[Item<Cell>]) -> Option<Reading> {
    let pair = format!("({weight}, {})", json_pairs(&Vec::from_iter(list.iter().map(|it| it.1))));
    let Ok(Reply::Path(path, claimed)) = Reply::parse(grid, &pair) else { return None };
    let answer = if rockse::weight(grid, &path) == claimed { json_pairs(&path) } else { pair };
    Some(Reading { span: span_of(list), answer, is_whole: true })
}

fn visited(grid: &Grid, text: &str, list: &[Item<Cell>]) -> Option<Reading> {
    let (span, mut path) = (span_of(list), Vec::from_iter(list.iter().map(|it| it.1)));
    // A step may name both its ends.
    path.dedup();
    let (starts, ends) = (path[0] == (0, 0), path[path.len() - 1] == grid.goal());
    // "From (0,0) to (9,9)" is the question.
    let is_question = path.len() == 2 && starts && ends && FROM.is_match(tail(&text[..span.start]));
    let is_whole = starts && ends && (path.len() != 2 || rockse::jumps_allowed(grid, &path));
    (!is_question && (is_whole || path.len() > 1 && (starts || ends))).then(|| Reading {
        span,
        answer: json_pairs(&path),
        is_whole,
    })
}
