//! Gathering what a report shows.

use super::show::{ShowOptions, drawn};
use crate::draw::report::{Figure, Gallery, Section};
use crate::kinds::{Kind, Measure};
use crate::model::{Bars, Result, SetSummary, Status, fault_of};
use crate::store::{Db, Scope, SetPart};

/// Past this size a report takes no more pictures of a kind.
const PICTURE_BYTES: usize = 3 << 20;

/// A kind's charts and methods, and `limit` pictures of each of its `sets`.
pub(crate) fn section<K: Kind>(
    db: &Db,
    scope: &Scope,
    sets: &[(SetPart, SetSummary)],
    limit: usize,
) -> Result<Section> {
    let total = |count: &dyn Fn(&SetSummary) -> u64| sets.iter().map(|(_, set)| count(set)).sum();
    let bar =
        |&status: &Status| (status.name().replace('_', " "), total(&|set| set.statuses[status]));
    let mut by_status: Bars = Status::ALL.iter().map(bar).collect();
    by_status.push(("pending".to_owned(), total(&|set| set.pending)));
    by_status.retain(|&(_, count)| count > 0);
    let (measure, by_measure) = match K::MEASURE {
        Measure::Number(column) => (column, db.histogram(scope, column)?),
        Measure::Words(column, words) => (column, db.categories(scope, column, words)?),
    };
    let sets = if limit == 0 { &[] } else { sets };
    let galleries = galleries::<K>(db, sets, limit)?;
    Ok(Section {
        kind: K::NAME,
        measure,
        by_status,
        by_measure,
        by_time: db.times(scope)?,
        more_charts: K::charts(db, scope)?,
        methods: db.method_summaries(scope, measure)?,
        undrawn_sets: sets.len() - galleries.len(),
        galleries,
    })
}

fn galleries<K: Kind>(
    db: &Db,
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
        galleries.push(Gallery { set: set.name.clone(), puzzles: summary.puzzles, figures });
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
