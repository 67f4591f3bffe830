//! The figures that a report charts.

use super::puzzles::Span;
use super::runs::Method;
use super::{Db, Status};
use crate::draw::report::Bars;
use crate::error::Result;
use crate::rows::Value;

/// The most bars in a histogram.
const BARS: i64 = 12;

/// How one method did.
pub(crate) struct MethodStats {
    pub(crate) method: Method,
    /// In the order of [`Status::ALL`].
    pub(crate) statuses: [u64; 6],
    /// For how many puzzles its result is the best.
    pub(crate) best: u64,
    /// The mean of the measure over its complete answers.
    pub(crate) mean: Option<f64>,
    pub(crate) mean_seconds: f64,
}

/// The outcomes of a span, as `o`.
fn outcomes_of(kind: &str) -> String {
    format!("{kind}_puzzle AS p JOIN {kind}_outcome AS o ON o.id = p.id WHERE {}", Span::SQL)
}

/// A count for each status, in the order of [`Status::ALL`].
fn status_counts() -> String {
    Status::ALL
        .map(|status| format!("count(*) FILTER (WHERE o.status = '{}')", status.name()))
        .join(", ")
}

const COMPLETE: &str = "o.status IN ('solved', 'best_found')";

impl Db {
    /// How many puzzles have each status as their best, in the order of [`Status::ALL`].
    pub(crate) fn count_statuses(&self, kind: &str, span: Span) -> Result<[u64; 6]> {
        let sql = format!("SELECT {} FROM {} AND o.is_best", status_counts(), outcomes_of(kind));
        Ok(self
            .select(&sql, &span.parameters())?
            .row(0)
            .array()
            .map(|count| count.integer().unwrap_or(0)))
    }

    pub(crate) fn method_stats(
        &self,
        kind: &str,
        span: Span,
        measure: &str,
    ) -> Result<Vec<MethodStats>> {
        let sql = format!(
            "SELECT o.method_id, sum(o.is_best), avg(o.seconds),
                    avg(o.{measure}) FILTER (WHERE {COMPLETE} AND typeof(o.{measure}) = 'integer'), {}
             FROM {} GROUP BY o.method_id ORDER BY o.method_id",
            status_counts(),
            outcomes_of(kind)
        );
        let (mut methods, mut stats) = (self.methods(kind)?, Vec::new());
        for row in self.select(&sql, &span.parameters())?.iter() {
            let ([method_id, best, mean_seconds, mean], statuses) = row.split();
            let Some(method) = methods.remove(&method_id.integer()?) else { continue };
            stats.push(MethodStats {
                method,
                statuses: statuses.array().map(|count| count.integer().unwrap_or(0)),
                best: best.integer()?,
                mean: mean.optional(Value::real)?,
                mean_seconds: mean_seconds.real()?,
            });
        }
        Ok(stats)
    }

    /// For each value of `bucket` over the best results that meet `condition`, how many there are.
    fn tally(
        &self,
        kind: &str,
        span: Span,
        bucket: &str,
        condition: &str,
    ) -> Result<Vec<(String, u64)>> {
        let from = outcomes_of(kind);
        let sql = format!(
            "SELECT {bucket}, count(*) FROM {from} AND o.is_best AND {condition} GROUP BY 1 ORDER BY 1"
        );
        self.select(&sql, &span.parameters())?
            .iter()
            .map(|row| Ok((row.at(0).to_string(), row.at(1).integer()?)))
            .collect()
    }

    /// The best results by the named values of a column.
    pub(crate) fn categories(
        &self,
        kind: &str,
        span: Span,
        column: &str,
        values: &[&str],
    ) -> Result<Bars> {
        let counts =
            self.tally(kind, span, &format!("o.{column}"), &format!("o.{column} IS NOT NULL"))?;
        Ok(values.iter().map(|&value| (value.to_owned(), count_of(&counts, value))).collect())
    }

    /// The best complete answers by ranges of a column of whole numbers.
    pub(crate) fn histogram(&self, kind: &str, span: Span, column: &str) -> Result<Bars> {
        let condition = format!("{COMPLETE} AND typeof(o.{column}) = 'integer'");
        let sql = format!(
            "SELECT min(o.{column}), max(o.{column}) FROM {} AND o.is_best AND {condition}",
            outcomes_of(kind)
        );
        let extremes = self.select(&sql, &span.parameters())?;
        let [Value::Integer(least), Value::Integer(greatest)] = extremes.row(0).array() else {
            return Ok(Bars::new());
        };
        let widths = (0..=18).flat_map(|power| [1, 2, 5].map(|step| step * 10i64.pow(power)));
        let fits = |width: &i64| {
            greatest.div_euclid(*width).saturating_sub(least.div_euclid(*width)) < BARS
        };
        let width = widths.into_iter().find(fits).unwrap_or(i64::MAX);
        // SQLite's division rounds towards zero, and buckets must round down.
        let bucket = format!("o.{column} / {width} - (o.{column} % {width} < 0)");
        let counts = self.tally(kind, span, &bucket, &condition)?;
        let bar = |bucket: i64| {
            let first = bucket.saturating_mul(width);
            let label = if width == 1 {
                first.to_string()
            } else {
                format!("{first} to {}", first.saturating_add(width - 1))
            };
            (label, count_of(&counts, &bucket.to_string()))
        };
        Ok((least.div_euclid(width)..=greatest.div_euclid(width)).map(bar).collect())
    }

    /// The best results by solving time, a power of ten to a bar.
    pub(crate) fn times(&self, kind: &str, span: Span) -> Result<Bars> {
        const LABELS: [&str; 10] = [
            "under 1 µs",
            "1 to 10 µs",
            "10 to 100 µs",
            "0.1 to 1 ms",
            "1 to 10 ms",
            "10 to 100 ms",
            "0.1 to 1 s",
            "1 to 10 s",
            "10 to 100 s",
            "over 100 s",
        ];
        let bucket = (-6..=2)
            .map(|power| format!("(o.seconds >= 1e{power})"))
            .collect::<Vec<_>>()
            .join(" + ");
        let counts = self.tally(kind, span, &bucket, "1")?;
        let bars = LABELS
            .iter()
            .enumerate()
            .map(|(at, &label)| (label.to_owned(), count_of(&counts, &at.to_string())));
        let mut bars: Bars = bars.skip_while(|(_, count)| *count == 0).collect();
        while bars.pop_if(|(_, count)| *count == 0).is_some() {}
        Ok(bars)
    }
}

fn count_of(counts: &[(String, u64)], wanted: &str) -> u64 {
    counts.iter().find(|(bucket, _)| bucket == wanted).map_or(0, |&(_, count)| count)
}
