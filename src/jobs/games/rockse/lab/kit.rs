//! The paper's questions, and the files of a kit.

use std::path::PathBuf;

use puzzledb_engine::rockse::{Grid, Recipe, notation};
use puzzledb_engine::{Budget, Rng};
use puzzledb_games::model::{Error, Language, Monitor, Result, Row, RowBuffer, Rows, bail, values};
use puzzledb_games::rockse::{AnswerSheet, QUESTIONS};

use crate::files::{Format, Source, TextWriter};
use crate::jobs::class::paper::{Assignment, Form, KIT_MARK, Question, kit_sources};
use crate::jobs::games::rockse::marking::marker::{SqlMarker, SqlVerdict};
use crate::store::games::rockse::part_rows;
use crate::store::{Query, Sandbox};

const SCALE: &[Question] = &[
    Question::new("0a", 1.0, Form::Query),
    Question::new("0b", 1.0, Form::Query),
    Question::new("0c", 1.5, Form::Query),
    Question::new("1", 0.5, Form::Program),
    Question::new("2", 0.5, Form::Program),
    Question::new("3", 1.5, Form::Program),
    Question::new("4", 1.0, Form::Program),
    Question::new("5", 1.0, Form::Written(&["5a", "5b"])),
    Question::new("6", 2.5, Form::Program),
    Question::new("7", 1.0, Form::Prose),
    Question::new("8", 1.0, Form::Written(&["8a", "8b", "8c", "8d", "8e"])),
    Question::new("9", 2.0, Form::Program),
    Question::new("10", 0.5, Form::Program),
    Question::new("11", 1.0, Form::Prose),
    Question::new("12", 1.0, Form::Program),
    Question::new("13", 0.5, Form::Program),
    Question::new("14", 1.5, Form::Program),
    Question::new("15", 1.0, Form::Program),
];

/// The paper, to write a kit for or to mark a class on.
pub static PAPER: Assignment = Assignment {
    kind: "rockse class",
    questions: SCALE,
    kit: |seed, language, budget| Lab { language, ..Lab::seeded(seed)? }.files(budget),
    solution: include_str!("solution.py"),
    mark_query: Some(mark_query),
};

fn mark_query(
    question: &str,
    query: &Source,
    seed: u64,
    language: Language,
    monitor: &Monitor,
) -> Result<(bool, String)> {
    let marker = SqlMarker { seed, language, ..SqlMarker::new(question.parse()?) };
    marker.mark(query, monitor).map(|mark| (mark.verdict == SqlVerdict::Correct, mark.detail))
}

/// The paper's figure 1, and one more table for what a bonus cell unlocks.
const SCHEMA: &str = "
CREATE TABLE Grille (id_grille INTEGER PRIMARY KEY, nom TEXT);
CREATE TABLE Cases (id_grille INTEGER REFERENCES Grille, i INTEGER, j INTEGER, penalite INTEGER,
    PRIMARY KEY (id_grille, i, j));
CREATE TABLE Bonus (id_grille INTEGER, i INTEGER, j INTEGER,
    PRIMARY KEY (id_grille, i, j), FOREIGN KEY (id_grille, i, j) REFERENCES Cases);
CREATE TABLE Saut (id_grille INTEGER REFERENCES Grille, code_saut INTEGER, delta_i INTEGER, delta_j INTEGER,
    PRIMARY KEY (id_grille, code_saut));
CREATE TABLE SautBonus (id_grille INTEGER, i INTEGER, j INTEGER, delta_i INTEGER, delta_j INTEGER,
    PRIMARY KEY (id_grille, i, j, delta_i, delta_j), FOREIGN KEY (id_grille, i, j) REFERENCES Bonus);";

/// The most cells of a grid in a kit.
const MOST_CELLS: usize = 10_000;

/// A grid of a [`Lab`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LabGrid {
    /// Its `id_grille`.
    pub id: i64,
    /// Its `nom`.
    pub name: Option<String>,
    /// The grid.
    pub grid: Grid,
}

impl LabGrid {
    /// A grid with its id and name.
    pub fn new(id: i64, name: Option<String>, grid: Grid) -> Self {
        Self { id, name, grid }
    }
}

/// A kit for a class.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lab {
    /// Its grids.
    pub grids: Vec<LabGrid>,
    /// The seed of its test cases.
    pub seed: u64,
    /// The language of its instructions.
    pub language: Language,
}

impl Lab {
    /// A kit of these grids.
    pub fn new(grids: Vec<LabGrid>) -> Self {
        Self { grids, seed: 0, language: Language::default() }
    }

    /// A kit of the paper's example and seven grids made from a seed. One has no path, and one has holes.
    pub fn seeded(seed: u64) -> Result<Self> {
        let example = Grid::parse(
            "[[2,-4,-6,0],[1,-2,2,3],[-2,2,-3,4],[-1,4,-3,7]]",
            "[(0,1),(1,-1),(1,1)]",
            "{(1,2):[(1,0)]}",
        );
        let recipes = [
            Recipe::square(3, 0, 2),
            Recipe::square(4, 1, 2),
            Recipe::square(5, 2, 2),
            Recipe::square(6, 3, 2),
            Recipe::square(10, 4, 3),
            Recipe { jumps: vec![(0, 2), (2, 0), (2, 1)], ..Recipe::square(4, 0, 2) },
            Recipe { holes: 0.25, ..Recipe::square(5, 1, 2) },
        ];
        let made =
            recipes.iter().zip(0..).map(|(recipe, index)| recipe.grid(&mut Rng::new(seed, index)));
        let named = |(grid, id): (Result<Grid, _>, i64)| {
            let name = if id == 1 { "exemple".to_owned() } else { format!("grille {id}") };
            Ok(LabGrid::new(id, Some(name), grid.map_err(Error::input)?))
        };
        let grids = [example].into_iter().chain(made).zip(1..).map(named).collect::<Result<_>>()?;
        Ok(Self { seed, ..Self::new(grids) })
    }

    /// Each file's path and content. Those under `student` hold no answer; the others are under `key`.
    pub fn files(&self, budget: &Budget) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        if self.grids.is_empty() {
            bail!("a kit needs at least one grid");
        }
        if let Some(large) =
            self.grids.iter().find(|it| it.grid.rows() * it.grid.columns() > MOST_CELLS)
        {
            bail!("grid {} has over {MOST_CELLS} cells, the most for a kit", large.id);
        }
        let answers =
            self.language.pick(include_str!("answers.en.txt"), include_str!("answers.fr.txt"));
        let mut files = vec![
            ("student/answers.txt", answers.into()),
            ("student/rockse.db", self.database()?),
            ("student/grids.py", self.literals().into()),
            ("key/answers.txt", include_str!("answers.key.txt").into()),
            ("key/answers.csv", self.sheets(budget)?),
        ];
        for (file, query) in [
            ("key/0a.sql", "rockse-cells"),
            ("key/0b.sql", "rockse-successors"),
            ("key/0c.sql", "rockse-best-successor"),
        ] {
            let sql = Query::find(None, query)?.sql;
            let lines = sql.split_inclusive('\n').filter(|line| !line.starts_with("--"));
            files.push((file, String::from_iter(lines).into()));
        }
        let files = files.into_iter().map(|(path, bytes)| (path.into(), bytes));
        Ok(files.chain(kit_sources!().files(SCALE, self.seed, self.language)).collect())
    }

    fn database(&self) -> Result<Vec<u8>> {
        let mut tables = [("Grille", 2), ("Cases", 4), ("Saut", 4), ("Bonus", 3), ("SautBonus", 5)]
            .map(|(name, width)| (name, Rows::new(width)));
        for LabGrid { id, name, grid } in &self.grids {
            tables[0].1.push(*id).push(name.as_ref());
            part_rows(*id, grid, &[], &mut |part, rows| {
                tables[part].1.extend(rows.iter().flat_map(Row::values));
                Ok(())
            })?;
        }
        Sandbox::new(SCHEMA, &tables)?.bytes()
    }

    /// Three dictionaries by `id_grille`.
    fn literals(&self) -> String {
        let written: Vec<_> =
            self.grids.iter().map(|it| (it.id, notation::write(&it.grid))).collect();
        let dictionary = |(part, name): (usize, &str)| {
            let entries: String =
                written.iter().map(|(id, parts)| format!("    {id}: {},\n", parts[part])).collect();
            format!("{name} = {{\n{entries}}}\n")
        };
        let all = ["T", "SAUTS", "BONUS"].into_iter().enumerate().map(dictionary);
        format!("# {KIT_MARK}: its grids, by id_grille.\n\n{}", Vec::from_iter(all).join("\n"))
    }

    fn sheets(&self, budget: &Budget) -> Result<Vec<u8>> {
        let mut csv = TextWriter::new(Vec::new(), Format::Csv);
        let mut out = RowBuffer::begin(&mut csv, &["id_grille", "question", "item", "value"])?;
        for LabGrid { id, grid, .. } in
            self.grids.iter().filter(|it| it.grid.penalty((0, 0)).is_some())
        {
            let sheet = AnswerSheet::new(grid.clone());
            for &question in QUESTIONS {
                let figures = sheet.answers(question, budget);
                for it in figures.map_err(|fault| fault.within(format!("grid {id}")))? {
                    out.row(values![*id, question, &it.item, &it.value])?;
                }
            }
        }
        out.end().map(|()| csv.into_inner())
    }
}
