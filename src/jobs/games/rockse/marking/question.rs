//! What each question asks for, worked out with no SQL.

use std::str::FromStr;

use puzzledb_games::model::{Error, Language, Result, parse_name};

use super::fixture::{Case, Fixture};

/// One of the paper's questions in SQL. It is parsed from `0a`, `0b` or `0c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SqlQuestion {
    /// 0a: a grid's cells, in order.
    Cells,
    /// 0b: the cells that one jump reaches.
    Successors,
    /// 0c: one successor of least local cost.
    Cheapest,
}

impl FromStr for SqlQuestion {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names = [("0a", Self::Cells), ("0b", Self::Successors), ("0c", Self::Cheapest)];
        parse_name(&text.to_lowercase(), &names).map_err(Error::usage)
    }
}

/// A row of an answer. `None` is any value but a whole number.
pub(super) type Tuple = Vec<Option<i64>>;

impl SqlQuestion {
    pub(super) fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Cells => &["i", "j", "penalite"],
            Self::Successors => &["i_dest", "j_dest", "code_saut"],
            Self::Cheapest => &["i_dest", "j_dest", "code_saut", "cout_local"],
        }
    }

    /// Every cell; or for 0a, which takes none, one of each grid.
    pub(super) fn cases(self, fixture: &Fixture) -> Vec<Case> {
        let mut cases: Vec<_> = fixture.cells.iter().map(|&[id, i, j, _]| [id, i, j]).collect();
        cases.sort_unstable();
        if self == Self::Cells {
            cases.dedup_by_key(|case| case[0]);
        }
        cases
    }

    /// Whether the fixture has the grid, and for 0b and 0c the cell, that a case is about.
    pub(super) fn applies(self, fixture: &Fixture, case: Case) -> bool {
        let taken = self.parameters();
        fixture.cells.iter().any(|row| row[..taken] == case[..taken])
    }

    /// How many of `id0`, `i0` and `j0` it takes.
    pub(super) fn parameters(self) -> usize {
        if self == Self::Cells { 1 } else { 3 }
    }

    /// The right rows, in order. For 0c they are the choices.
    pub(super) fn expected(self, fixture: &Fixture, [id, i0, j0]: Case) -> Vec<Tuple> {
        let cells = || fixture.cells.iter().filter(|row| row[0] == id);
        let penalty = |i, j| cells().find(|row| row[1..3] == [i, j]).map(|row| row[3]);
        let successor = |&[_, code, di, dj]: &[i64; 4]| {
            Some(vec![i0 + di, j0 + dj, code, penalty(i0, j0)? + penalty(i0 + di, j0 + dj)?])
        };
        let mut rows: Vec<_> = match self {
            Self::Cells => cells().map(|row| row[1..].to_vec()).collect(),
            _ => fixture.jumps.iter().filter(|row| row[0] == id).filter_map(successor).collect(),
        };
        if self == Self::Cheapest {
            let least = rows.iter().map(|row| row[3]).min();
            rows.retain(|row| Some(row[3]) == least);
        }
        rows.sort_unstable();
        rows.iter()
            .map(|row| row[..self.columns().len()].iter().copied().map(Some).collect())
            .collect()
    }

    /// What is wrong with the rows that an answer gave, in a few words.
    pub(super) fn fault(
        self,
        expected: &[Tuple],
        got: &[Tuple],
        language: Language,
    ) -> Option<&'static str> {
        let mut sorted = got.to_vec();
        sorted.sort_unstable();
        Some(match self {
            Self::Cheapest
                if got.len() == expected.len().min(1)
                    && got.iter().all(|row| expected.contains(row)) =>
            {
                return None;
            }
            Self::Cells if got == expected => return None,
            Self::Successors if sorted == expected => return None,
            Self::Cells if sorted == expected => language.pick(
                "the rows are not sorted by i and then j",
                "les lignes ne sont pas triées par i puis j",
            ),
            _ if expected.is_empty() => language.pick(
                "it gives a row where there is no successor",
                "elle donne une ligne alors qu'il n'y a pas de successeur",
            ),
            Self::Cheapest if got.is_empty() => {
                language.pick("it gives no row", "elle ne donne aucune ligne")
            }
            Self::Cheapest if got.len() > 1 => {
                language.pick("it gives more than one row", "elle donne plus d'une ligne")
            }
            Self::Cheapest => language.pick(
                "the row is not that of a cheapest successor",
                "la ligne n'est pas celle d'un successeur de coût minimal",
            ),
            _ if got.iter().any(|row| !expected.contains(row)) => {
                language.pick("a row is not expected", "une ligne n'est pas attendue")
            }
            _ if expected.iter().any(|row| !got.contains(row)) => {
                language.pick("a row is missing", "il manque une ligne")
            }
            _ => language.pick("a row is repeated", "une ligne est répétée"),
        })
    }
}
