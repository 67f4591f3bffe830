//! The figures that a report charts.

use puzzledb_games::model::{
    Bar, Bars, MethodSummary, Result, Row, SetSummary, Status, StatusCounts, ValueRef,
};

use super::parts::SetPart;
use crate::store::connection::store::Store;
use puzzledb_games::tables::Scope;

/// The most bars in a histogram.
const BARS: i64 = 12;

/// The puzzles of a scope as `p`, and their outcomes as `o`.
fn outcomes_of(scope: &Scope) -> String {
    scope.sql_joining(&format!("JOIN {}_outcome AS o ON o.id = p.id", scope.kind))
}

/// A count for each status, which [`read_counts`] reads.
fn status_counts() -> String {
    let count = |status: &Status| format!("count(*) FILTER (WHERE o.status = '{}')", status.name());
    Status::ALL.iter().map(count).collect::<Vec<_>>().join(", ")
}

fn read_counts(row: Row) -> Result<StatusCounts> {
    let mut counts = StatusCounts::default();
    for (&status, count) in Status::ALL.iter().zip(row.values()) {
        counts[status] = count.integer()?;
    }
    Ok(counts)
}

const COMPLETE: &str = "o.status IN ('solved', 'best_found')";

impl Store {
    /// How far some of a set is solved.
    pub(crate) fn summary(&self, SetPart { set, runs }: &SetPart) -> Result<SetSummary> {
        let (mut puzzles, mut statuses) = (0, StatusCounts::default());
        for run in runs {
            let sql = format!("SELECT {} FROM {} AND o.is_best", status_counts(), outcomes_of(run));
            for (status, count) in read_counts(self.select(&sql, &run.arguments())?.row(0))?.iter()
            {
                statuses[status] += count;
            }
            puzzles += self.count(run)?;
        }
        let pending = puzzles.saturating_sub(statuses.total());
        let (name, kind) = (set.name.clone(), set.kind.clone());
        Ok(SetSummary { name, kind, puzzles, pending, statuses })
    }

    pub(crate) fn method_summaries(
        &self,
        scope: &Scope,
        measure: &str,
    ) -> Result<Vec<MethodSummary>> {
        let sql = format!(
            "SELECT o.method_id, sum(o.is_best), avg(o.seconds),
                    avg(o.{measure}) FILTER (WHERE {COMPLETE} AND typeof(o.{measure}) = 'integer'), {}
             FROM {} GROUP BY o.method_id ORDER BY o.method_id",
            status_counts(),
            outcomes_of(scope)
        );
        let (mut methods, mut stats) = (self.methods(&scope.kind)?, Vec::new());
        for row in self.select(&sql, &scope.arguments())?.iter() {
            let ([method_id, best, mean_seconds, mean], statuses) = row.split();
            let Some(method) = methods.remove(&method_id.integer()?) else { continue };
            stats.push(MethodSummary {
                method,
                statuses: read_counts(statuses)?,
                best: best.integer()?,
                mean: mean.optional(ValueRef::real)?,
                mean_seconds: mean_seconds.real()?,
            });
        }
        Ok(stats)
    }

    /// For each value of `bucket` over the best results that meet `condition`, how many there are.
    fn tally(&self, scope: &Scope, bucket: &str, condition: &str) -> Result<Vec<(String, u64)>> {
        let from = outcomes_of(scope);
        let sql = format!(
            "SELECT {bucket}, count(*) FROM {from} AND o.is_best AND {condition} GROUP BY 1 ORDER BY 1"
        );
        self.each(&sql, &scope.arguments(), |[it, count]| Ok((it.to_string(), count.integer()?)))
    }

    /// The best results by the named values of a column.
    pub(crate) fn categories(&self, scope: &Scope, column: &str, values: &[&str]) -> Result<Bars> {
        let counts =
            self.tally(scope, &format!("o.{column}"), &format!("o.{column} IS NOT NULL"))?;
        let bar = |&it| Bar::new(it, count_of(&counts, it), format!("{column} = '{it}'"));
        Ok(values.iter().map(bar).collect())
    }

    /// The best results that meet a condition on their own columns.
    pub(crate) fn bar(&self, scope: &Scope, label: &str, condition: &str) -> Result<Bar> {
        let counts = self.tally(scope, "'all'", &format!("({condition})"))?;
        Ok(Bar::new(label, count_of(&counts, "all"), condition))
    }

    /// The best complete answers by ranges of a column of whole numbers.
    pub(crate) fn histogram(&self, scope: &Scope, column: &str) -> Result<Bars> {
        let condition = format!("{COMPLETE} AND typeof(o.{column}) = 'integer'");
        let sql = format!(
            "SELECT min(o.{column}), max(o.{column}) FROM {} AND o.is_best AND {condition}",
            outcomes_of(scope)
        );
        let extremes = self.select(&sql, &scope.arguments())?;
        let [ValueRef::Integer(least), ValueRef::Integer(greatest)] = extremes.row(0).array()
        else {
            return Ok(Bars::new());
        };
        let widths = (0..=18).flat_map(|power| [1, 2, 5].map(|step| step * 10i64.pow(power)));
        let fits = |width: &i64| {
            greatest.div_euclid(*width).saturating_sub(least.div_euclid(*width)) < BARS
        };
        let width = widths.into_iter().find(fits).unwrap_or(i64::MAX);
        // SQLite's division rounds towards zero, and buckets must round down.
        let bucket = format!("o.{column} / {width} - (o.{column} % {width} < 0)");
        let counts = self.tally(scope, &bucket, &condition)?;
        let bar = |bucket: i64| {
            let first = bucket.saturating_mul(width);
            let last = first.saturating_add(width - 1);
            let label = if width == 1 { first.to_string() } else { format!("{first} to {last}") };
            let condition =
                format!("{column} BETWEEN {first} AND {last} AND {}", COMPLETE.replace("o.", ""));
            Bar::new(label, count_of(&counts, &bucket.to_string()), condition)
        };
        Ok((least.div_euclid(width)..=greatest.div_euclid(width)).map(bar).collect())
    }

    /// The best results by solving time, a power of ten to a bar.
    pub(crate) fn times(&self, scope: &Scope) -> Result<Bars> {
        #[rustfmt::skip]
        const LABELS: [&str; 10] = [
            "under 1 µs", "1 to 10 µs", "10 to 100 µs", "0.1 to 1 ms", "1 to 10 ms", "10 to 100 ms",
            "0.1 to 1 s", "1 to 10 s", "10 to 100 s", "over 100 s",
        ];
        let bucket = (-6..=2)
            .map(|power| format!("(o.seconds >= 1e{power})"))
            .collect::<Vec<_>>()
            .join(" + ");
        let counts = self.tally(scope, &bucket, "1")?;
        let bar = |(at, label): (i32, &str)| {
            let limits = [
                (at > 0).then(|| format!("seconds >= 1e{}", at - 7)),
                (at < 9).then(|| format!("seconds < 1e{}", at - 6)),
            ];
            let condition = Vec::from_iter(limits.into_iter().flatten()).join(" AND ");
            Bar::new(label, count_of(&counts, &at.to_string()), condition)
        };
        let mut bars: Bars = (0..).zip(LABELS).map(bar).skip_while(|bar| bar.count == 0).collect();
        while bars.pop_if(|bar| bar.count == 0).is_some() {}
        Ok(bars)
    }
}

fn count_of(counts: &[(String, u64)], wanted: &str) -> u64 {
    counts.iter().find(|(bucket, _)| bucket == wanted).map_or(0, |&(_, count)| count)
}
