//! The tables of ratings, steps and least forms.

use puzzledb_engine::sudoku::Grid;
use puzzledb_games::any::any_solver;
use puzzledb_games::sudoku::{LeastForm, Rated, Rater, push_grid};

use crate::store::records::facts::{Fact, FactExport, InDisguise};

pub(crate) const RATINGS: Fact = Fact {
    name: "ratings",
    command: Some("sudoku rate"),
    table: "sudoku_difficulty",
    columns: &["id", "rating", "pearl", "diamond", "technique", "techniques", "unratable"],
    is_lacking: "NOT EXISTS (SELECT 1 FROM sudoku_difficulty AS d WHERE d.id = p.id)",
    export: Some(FactExport {
        columns: &["rating", "pearl", "diamond", "technique", "level"],
        query: "SELECT id, rating, pearl, diamond, technique, level FROM sudoku_rating
                WHERE id BETWEEN ?1 AND ?2 ORDER BY id",
    }),
    stage: "rating",
    solver: || any_solver(Rater { keeps_steps: false }),
    write: |id, outcome, rows| outcome.typed::<Rated>().answer.write(rows.push(id)),
    brings: None,
    // Where two steps are as easy, the rater takes the first in the grid, and the rest may then differ.
    in_disguise: InDisguise::WorkedOutAgain,
};

pub(crate) const STEPS: Fact = Fact {
    name: "steps",
    command: None,
    table: "sudoku_deduction",
    columns: &["id", "step", "technique", "rating", "placements", "eliminations", "reason"],
    is_lacking: "NOT EXISTS (SELECT 1 FROM sudoku_deduction AS e WHERE e.id = p.id) AND NOT EXISTS (
        SELECT 1 FROM sudoku_difficulty AS d WHERE d.id = p.id AND d.rating IS NULL)",
    export: Some(FactExport {
        columns: &["steps"],
        query: "SELECT id, json_group_array(json_object('technique', technique, 'rating', rating,
                    'placements', placements, 'eliminations', eliminations, 'reason', reason) ORDER BY step)
                FROM sudoku_deduction WHERE id BETWEEN ?1 AND ?2 GROUP BY id ORDER BY id",
    }),
    stage: "rating",
    solver: || any_solver(Rater { keeps_steps: true }),
    write: |id, outcome, rows| {
        for step in outcome.typed::<Rated>().answer.steps.iter() {
            rows.push(id).extend(step.values());
        }
    },
    brings: Some(&RATINGS),
    in_disguise: InDisguise::Dropped,
};

pub(crate) const FORMS: Fact = Fact {
    name: "forms",
    command: Some("sudoku canonicalize"),
    table: "sudoku_canonical",
    columns: &["id", "form"],
    is_lacking: "length(p.puzzle) = 81 AND p.id NOT IN (SELECT id FROM sudoku_canonical)",
    export: None,
    stage: "canonicalizing",
    solver: || any_solver(LeastForm),
    // A puzzle spoilt by hand has no form; `verify` reports it.
    write: |id, outcome, rows| {
        if let Some(form) = &outcome.typed::<Option<Grid>>().answer {
            push_grid(rows.push(id), Some(form));
        }
    },
    brings: None,
    in_disguise: InDisguise::Holds,
};
