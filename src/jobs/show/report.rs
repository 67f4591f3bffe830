//! Gathering what a report shows.

use puzzledb_games::model::{Bar, Bars, Chart, Result, SetSummary, Status, fault_of};

use super::draw::{ShowOptions, pictured};
use crate::files::{Figure, Gallery, Section, report};
use crate::jobs::{Database, Selection};
use crate::store::{Measure, Scope, SetPart, Store, StoredGame};

/// Past this size a report takes no more pictures of a kind.
const PICTURE_BYTES: usize = 3 << 20;

/// How much a report shows.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PageOptions {
    /// The most puzzles to draw of each set, instead of [`Self::IN_REPORT`].
    pub limit: Option<usize>,
}

impl PageOptions {
    /// How many puzzles of each set a report draws by default.
    pub const IN_REPORT: usize = 6;
}

impl Database {
    /// The charts that a report has of the selected puzzles. The selection must name a kind or a set.
    pub fn charts(&self, selection: &Selection) -> Result<Vec<Chart>> {
        self.db.long_snapshot(|db| {
            let (kind, scope) = selection.one_kind(db)?;
            let sets = db
                .parts(&scope)?
                .iter()
                .map(|part| db.summary(part))
                .collect::<Result<Vec<_>>>()?;
            charts(db, kind.game, &scope, &Vec::from_iter(&sets))
        })
    }

    /// One HTML page that needs nothing else: the sets, and for each kind charts, methods and pictures.
    pub fn report(&self, selection: &Selection, options: &PageOptions) -> Result<String> {
        let limit = options.limit.unwrap_or(PageOptions::IN_REPORT);
        self.db.long_snapshot(|db| {
            let (mut sets, mut sections) = (Vec::new(), Vec::new());
            for (kind, scope) in selection.scopes(db)? {
                let summed = |part: SetPart| db.summary(&part).map(|summary| (part, summary));
                let own = db.parts(&scope)?.into_iter().map(summed).collect::<Result<Vec<_>>>()?;
                sections.push(section(db, kind.game, &scope, &own, limit)?);
                sets.extend(own);
            }
            sets.sort_by_key(|(part, _)| part.set.id);
            let sets: Vec<_> = sets.into_iter().map(|(_, summary)| summary).collect();
            let title = db.path().file_name().unwrap_or_default().to_string_lossy();
            Ok(report(&title, selection.condition.as_deref(), &sets, &sections))
        })
    }
}

/// The charts of a scope, whose sets are summed up in `sets`. None is empty.
fn charts(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    sets: &[&SetSummary],
) -> Result<Vec<Chart>> {
    let total = |count: &dyn Fn(&SetSummary) -> u64| sets.iter().map(|set| count(set)).sum();
    let bar = |&status: &Status| {
        Bar::new(
            status.name().replace('_', " "),
            total(&|set| set.statuses[status]),
            format!("status = '{}'", status.name()),
        )
    };
    let mut by_status: Bars = Status::ALL.iter().map(bar).collect();
    by_status.push(Bar::new("pending", total(&|set| set.pending), "status IS NULL"));
    by_status.retain(|bar| bar.count > 0);

    let by_measure = match game.schema().measure {
        Measure::Number(column) => db.histogram(scope, column)?,
        Measure::Words { column, words, others } => {
            let mut bars = db.categories(scope, column, words)?;
            for (label, condition) in others {
                bars.extend(Some(db.bar(scope, label, condition)?).filter(|bar| bar.count > 0));
            }
            bars
        }
    };
    let mut charts = vec![
        Chart::new("status", by_status),
        Chart::new(measure(game), by_measure),
        Chart::new("solving time", db.times(scope)?),
    ];
    charts.extend(game.charts(db, scope)?);
    charts.retain(|chart| chart.bars.iter().any(|bar| bar.count > 0));
    Ok(charts)
}

fn measure(game: &dyn StoredGame) -> &'static str {
    let (Measure::Number(column) | Measure::Words { column, .. }) = game.schema().measure;
    column
}

/// A kind's charts and methods, and `limit` pictures of each of its `sets`.
fn section(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    sets: &[(SetPart, SetSummary)],
    limit: usize,
) -> Result<Section> {
    let drawn = if limit == 0 { &[] } else { sets };
    let galleries = galleries(db, game, scope, drawn, limit)?;
    Ok(Section {
        kind: game.name(),
        measure: measure(game),
        charts: charts(db, game, scope, &Vec::from_iter(sets.iter().map(|(_, set)| set)))?,
        methods: db.method_summaries(scope, measure(game))?,
        undrawn_sets: drawn.len() - galleries.len(),
        galleries,
    })
}

fn galleries(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    sets: &[(SetPart, SetSummary)],
    limit: usize,
) -> Result<Vec<Gallery>> {
    let (mut galleries, mut bytes) = (Vec::new(), 0);
    for (SetPart { set, runs }, summary) in sets {
        let (mut ids, mut figures) = (Vec::new(), Vec::new());
        for run in runs {
            ids.extend(db.first_ids(run, limit - ids.len())?);
        }
        for id in ids {
            let figure = figure(db, game, id)?;
            bytes += figure.bytes();
            figures.push(figure);
            if bytes > PICTURE_BYTES {
                break;
            }
        }
        // The charts of a kind's only set are the kind's.
        let charts = if sets.len() > 1 {
            charts(db, game, &set.part_of(scope), &[summary])?
        } else {
            Vec::new()
        };
        galleries.push(Gallery {
            set: set.name.clone(),
            puzzles: summary.puzzles,
            charts,
            figures,
        });
        if bytes > PICTURE_BYTES {
            break;
        }
    }
    Ok(galleries)
}

/// A puzzle's picture under its id and name, or why it has none.
fn figure(db: &Store, game: &dyn StoredGame, id: i64) -> Result<Figure> {
    db.monitor.check()?;
    let title = match db.label(game.name(), id)?.name {
        Some(name) => format!("#{id} · {name}"),
        None => format!("#{id}"),
    };
    Ok(match fault_of(pictured(db, game, id, &ShowOptions::default()))? {
        Ok((caption, svg)) => Figure::new(&title, caption.remark().as_deref(), &svg),
        Err(fault) => Figure::missing(&title, &fault.to_string()),
    })
}
