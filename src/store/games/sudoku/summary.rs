//! What is said about stored ratings and least forms: after a run, under a drawing, and in a report.

use puzzledb_engine::sudoku::rating::{Level, Technique};
use puzzledb_games::model::{Bar, Bars, Chart, Choice, Result, Status, Tally, ValueRef, counted};
use puzzledb_games::sudoku::Unratable;

use crate::store::connection::store::Store;
use puzzledb_games::tables::Scope;

/// What a run of [`rate`](crate::sudoku::rate) did, and how its puzzles now stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Ratings {
    /// How many puzzles this run rated.
    pub stored: u64,
    /// How many it left for another run, because time or memory ran out.
    pub out_of_budget: u64,
    /// How many it left because they were edited or removed meanwhile.
    pub changed: u64,
    /// How long it took.
    pub seconds: f64,
    /// How many of the puzzles have a rating, from this run or an earlier one.
    pub rated: u64,
    /// How many have none because they have no solution.
    pub no_solution: u64,
    /// How many have none because they have several solutions.
    pub several_solutions: u64,
    /// How many have none because they have no blank.
    pub complete: u64,
    /// How many have none because they are not 9x9.
    pub other_sizes: u64,
    /// How many have none because their text is not a grid.
    pub ill_formed: u64,
}

impl Ratings {
    /// Says it, a line for each thing that the user should know.
    pub fn describe(&self) -> Vec<String> {
        let Self { stored, rated, seconds, out_of_budget, changed, .. } = *self;
        let earlier = match rated.saturating_sub(stored) {
            0 => String::new(),
            earlier => format!("; {earlier} had a rating already"),
        };
        let unratable = [
            (self.no_solution, "with no solution"),
            (self.several_solutions, "with several solutions"),
            (self.complete, "already complete"),
            (self.other_sizes, "not 9x9"),
            (self.ill_formed, "ill-formed"),
        ];
        let counts = unratable.iter().filter(|(count, _)| *count > 0);
        let parts: Vec<_> = counts.map(|(count, why)| format!("{count} {why}")).collect();
        let left = |count: u64, why: &str| {
            (count > 0).then(|| format!("{} {why}", counted(count, "puzzle")))
        };
        let lines = [
            Some(format!("rated {} in {seconds:.2} s{earlier}", counted(stored, "puzzle"))),
            (!parts.is_empty()).then(|| format!("no rating for {}", parts.join(", "))),
            left(out_of_budget, "ran out of time or memory; rate again with more"),
            left(changed, "changed during the run; rate again"),
        ];
        lines.into_iter().flatten().collect()
    }
}

pub(crate) fn count_ratings(db: &Store, scope: &Scope, tally: &Tally) -> Result<Ratings> {
    let from = scope.sql_joining("JOIN sudoku_difficulty AS d ON d.id = p.id");
    let each = Unratable::names()
        .into_iter()
        .map(|why| format!(", count(*) FILTER (WHERE d.unratable = '{why}')"));
    let sql = format!("SELECT count(d.rating){} FROM {from}", each.collect::<String>());
    let rows = db.select(&sql, &scope.arguments())?;
    let ([rated], unratable) = rows.row(0).split();
    let count = |why: Unratable| unratable.at(why as usize).integer();
    Ok(Ratings {
        stored: tally.statuses[Status::Solved],
        out_of_budget: tally.statuses[Status::OutOfBudget],
        changed: tally.changed,
        seconds: tally.seconds,
        rated: rated.integer()?,
        no_solution: count(Unratable::NoSolution)?,
        several_solutions: count(Unratable::SeveralSolutions)?,
        complete: count(Unratable::Complete)?,
        other_sizes: count(Unratable::OtherSize)?,
        ill_formed: count(Unratable::IllFormed)?,
    })
}

/// `rated 4.2 (hard): xy-wing`. The technique is a hint, so it goes only with the answer.
pub(crate) fn remark(db: &Store, id: i64, with_answer: bool) -> Result<Option<String>> {
    let sql = "SELECT rating, level, technique FROM sudoku_rating WHERE id = ?";
    Ok(db.select(sql, &[id.into()])?.iter().next().map(|row| {
        let [rating, level, technique] = row.array();
        let hardest = if with_answer { format!(": {technique}") } else { String::new() };
        format!("rated {rating} ({level}){hardest}")
    }))
}

/// The rated puzzles of a scope by level, by rating and by hardest technique.
pub(crate) fn charts(db: &Store, scope: &Scope) -> Result<Vec<Chart>> {
    let from = scope.sql_joining("JOIN sudoku_rating AS r ON r.id = p.id");
    let sql = format!(
        "SELECT r.level, CAST(r.rating AS INTEGER), r.technique, count(*) FROM {from}
         GROUP BY r.rating, r.technique ORDER BY r.rating"
    );
    let groups = db.select(&sql, &scope.arguments())?;
    let count = |column: usize, value: ValueRef| -> Result<u64> {
        let matching = groups.iter().filter(|group| group.at(column) == value);
        matching.map(|group| group.at(3).integer::<u64>()).sum()
    };
    let named = |(column, header): (usize, &str), name: &str| {
        Ok(Bar::new(name, count(column, name.into())?, format!("{header} = '{name}'")))
    };
    let highest = groups.iter().last().map_or(Ok(0), |group| group.at(1).integer::<u32>())?;
    let band = |units: u32| {
        Ok(Bar::new(
            format!("{units}.0 to {units}.9"),
            count(1, units.into())?,
            format!("rating >= {units} AND rating < {}", units + 1),
        ))
    };

    let levels =
        Level::ALL.iter().map(|level| named((0, "level"), level.name())).collect::<Result<_>>()?;
    let bands = (1..=highest.min(20)).map(band).collect::<Result<_>>()?;
    let techniques =
        Technique::ALL.iter().map(|technique| named((2, "technique"), technique.name()));
    let mut techniques: Bars = techniques.collect::<Result<_>>()?;
    techniques.retain(|bar| bar.count > 0);
    Ok(vec![
        Chart::new("level", levels),
        Chart::new("rating", bands),
        Chart::new("hardest technique", techniques),
    ])
}

/// The least forms of some puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Forms {
    /// How many were worked out and stored just now.
    pub stored: u64,
    /// How many of the puzzles have one.
    pub puzzles: u64,
    /// How many different forms those have.
    pub distinct: u64,
    /// How many have none, because they are not 9x9 grids.
    pub others: u64,
}

pub(crate) fn count_forms(db: &Store, scope: &Scope, stored: u64) -> Result<Forms> {
    let from = scope.sql_joining("LEFT JOIN sudoku_canonical AS c ON c.id = p.id");
    let sql = format!(
        "SELECT count(c.form), count(DISTINCT c.form), count(*) - count(c.form) FROM {from}"
    );
    let rows = db.select(&sql, &scope.arguments())?;
    let [puzzles, distinct, others] = rows.row(0).array().map(ValueRef::integer);
    Ok(Forms { stored, puzzles: puzzles?, distinct: distinct?, others: others? })
}
