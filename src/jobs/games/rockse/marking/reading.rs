//! Which of an answer's columns stands for which of the question's.

use puzzledb_games::model::{Language, Rows, ValueRef};
use puzzledb_games::read::fold_name;

use super::question::{SqlQuestion, Tuple};

/// The most readings that are tried. Only an answer with many equal columns has more than a few.
const MOST_READINGS: usize = 1000;

/// For each of the question's columns, the place of one of the answer's.
pub(super) type Reading = Vec<usize>;

/// What one case expects, and what the answer gave.
pub(super) struct Run {
    pub(super) expected: Vec<Tuple>,
    pub(super) got: Rows,
}

impl Run {
    pub(super) fn fault(
        &self,
        question: SqlQuestion,
        reading: &[usize],
        language: Language,
    ) -> Option<&'static str> {
        let got: Vec<_> = self
            .got
            .iter()
            .map(|row| reading.iter().map(|&at| whole(row.at(at))).collect())
            .collect();
        question.fault(&self.expected, &got, language)
    }

    /// How many values of the answer's column `at` are among those of the question's column `role`.
    fn likeness(&self, role: usize, at: usize) -> usize {
        self.got
            .iter()
            .filter(|row| self.expected.iter().any(|wanted| wanted[role] == whole(row.at(at))))
            .count()
    }
}

/// SQL holds 2.0 equal to 2.
fn whole(value: ValueRef) -> Option<i64> {
    match value {
        ValueRef::Integer(integer) => Some(integer),
        ValueRef::Real(real) if real.fract() == 0.0 => Some(real as i64),
        _ => None,
    }
}

/// The readings of an answer, the likeliest first. A column that has one of the question's names stands for
/// that and nothing else. There are none if it has too few columns.
pub(super) fn readings(question: SqlQuestion, columns: &[String], runs: &[&Run]) -> Vec<Reading> {
    let roles: Vec<_> = question.columns().iter().map(|name| fold_name(name)).collect();
    let names: Vec<_> = columns.iter().map(|name| fold_name(name)).collect();
    let mut readings = vec![Reading::new()];
    for (role, wanted) in roles.iter().enumerate() {
        let may_be = |name: &String| {
            if names.contains(wanted) { name == wanted } else { !roles.contains(name) }
        };
        let mut places: Vec<_> = (0..names.len()).filter(|&at| may_be(&names[at])).collect();
        places.sort_by_cached_key(|&at| {
            std::cmp::Reverse(runs.iter().map(|run| run.likeness(role, at)).sum::<usize>())
        });
        places.truncate(5);
        let longer = readings.iter().flat_map(|reading| {
            places
                .iter()
                .filter(|at| !reading.contains(at))
                .map(|&at| [&reading[..], &[at]].concat())
        });
        readings = longer.take(MOST_READINGS).collect();
    }
    readings
}
