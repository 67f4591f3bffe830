//! Gathering what a report shows.

use super::show::{ShowOptions, drawn};
use crate::draw::report::{Figure, Gallery, Section};
use crate::kinds::{Kind, Measure};
use crate::model::{Bar, Bars, Chart, Result, SetSummary, Status, fault_of};
use crate::store::{Db, Scope, SetPart};

/// Past this size a report takes no more pictures of a kind.
const PICTURE_BYTES: usize = 3 << 20;

/// The charts of a scope, whose sets are summed up in `sets`. None is empty.
pub(crate) fn charts<K: Kind>(db: &Db, scope: &Scope, sets: &[&SetSummary]) -> Result<Vec<Chart>> {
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

    let by_measure = match K::MEASURE {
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
        Chart::new(measure::<K>(), by_measure),
        Chart::new("solving time", db.times(scope)?),
    ];
    charts.extend(K::charts(db, scope)?);
    charts.retain(|chart| chart.bars.iter().any(|bar| bar.count > 0));
    Ok(charts)
}

fn measure<K: Kind>() -> &'static str {
    let (Measure::Number(column) | Measure::Words { column, .. }) = K::MEASURE;
    column
}

/// A kind's charts and methods, and `limit` pictures of each of its `sets`.
pub(crate) fn section<K: Kind>(
    db: &Db,
    scope: &Scope,
    sets: &[(SetPart, SetSummary)],
    limit: usize,
) -> Result<Section> {
    let drawn = if limit == 0 { &[] } else { sets };
    let galleries = galleries::<K>(db, scope, drawn, limit)?;
    Ok(Section {
        kind: K::NAME,
        measure: measure::<K>(),
        charts: charts::<K>(db, scope, &Vec::from_iter(sets.iter().map(|(_, set)| set)))?,
        methods: db.method_summaries(scope, measure::<K>())?,
        undrawn_sets: drawn.len() - galleries.len(),
        galleries,
    })
}

fn galleries<K: Kind>(
    db: &Db,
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
            let figure = figure::<K>(db, id, &format!("#{id}"), &ShowOptions::default(), true)?;
            bytes += figure.bytes();
            figures.push(figure);
            if bytes > PICTURE_BYTES {
                break;
            }
        }
        // The charts of a kind's only set are the kind's.
        let charts = if sets.len() > 1 {
            charts::<K>(db, &scope.in_set(set), &[summary])?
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

/// A puzzle's picture under `title` and its name, or why it has none.
fn figure<K: Kind>(
    db: &Db,
    id: i64,
    title: &str,
    options: &ShowOptions,
    steps: bool,
) -> Result<Figure> {
    db.monitor.check()?;
    let title = match db.label(K::NAME, id)?.name {
        Some(name) => format!("{title} · {name}"),
        None => title.to_owned(),
    };
    Ok(match fault_of(drawn::<K, _>(db, id, options, K::picture))? {
        Ok((caption, svg)) => Figure::new(&title, caption.remark().as_deref(), &svg, steps),
        Err(fault) => Figure::missing(&title, &fault.to_string()),
    })
}
