//! A page about the database, or a set laid out for printing.

use super::registry::{Jobs, Selection};
use super::sets::{self, Summary};
use super::show::{Drawing, Request, Shown};
use crate::draw::report::{Bars, Page, duration, grouped};
use crate::error::{Error, Result, counted, fault_of};
use crate::store::puzzles::Span;
use crate::store::sets::Set;
use crate::store::{Db, Status};

/// Past this size a report takes no more pictures of a kind.
const PICTURE_BYTES: usize = 3 << 20;

/// Past this size a worksheet is refused, since no browser would print it.
const WORKSHEET_BYTES: usize = 100 << 20;

/// How many pictures a printed page holds.
const PER_SHEET: usize = 6;

/// A count, or nothing for none.
fn figure(count: u64) -> String {
    if count == 0 { String::new() } else { grouped(count) }
}

/// The sets, and for each kind its charts, its methods, and `limit` pictures of each set.
pub(crate) fn report(db: &Db, selection: &Selection, limit: usize) -> Result<String> {
    let kinds = selection.spans(db)?;
    let mut summaries = sets::summaries(db)?;
    let covers = |set: &Set, (kind, span): &(&Jobs, Span)| {
        kind.name == set.kind && span.set_id.is_none_or(|id| id == set.id)
    };
    summaries.retain(|summary| kinds.iter().any(|selected| covers(&summary.set, selected)));

    let title = db.path().file_name().unwrap_or_default().to_string_lossy();
    let mut page = Page::new(&title, "report");
    page.text("h1", &title);
    let total = grouped(summaries.iter().map(|summary| summary.puzzles).sum());
    let version = env!("CARGO_PKG_VERSION");
    page.text(
        "p",
        &format!(
            "{} in {}. Made by puzzledb {version}.",
            counted(total, "puzzle"),
            counted(summaries.len(), "set")
        ),
    );
    page.text("h2", "Sets");
    let row = |summary: &Summary| {
        let counts =
            [summary.puzzles, summary.pending()].into_iter().chain(summary.statuses).map(figure);
        [summary.set.name.clone(), summary.set.kind.clone()].into_iter().chain(counts).collect()
    };
    let columns =
        [&["set", "kind", "puzzles", "pending"], &Status::ALL.map(Status::name)[..]].concat();
    page.table(&columns, 2, &summaries.iter().map(row).collect::<Vec<_>>());

    for (kind, span) in kinds {
        let own: Vec<_> =
            summaries.iter().filter(|summary| summary.set.kind == kind.name).collect();
        page.text("h2", kind.name);
        charts(db, kind, span, &own, &mut page)?;
        methods(db, kind, span, &mut page)?;
        gallery(db, kind, &own, limit, &mut page)?;
    }
    Ok(page.finish())
}

fn charts(db: &Db, kind: &Jobs, span: Span, sets: &[&Summary], page: &mut Page) -> Result<()> {
    let count = |status: Status| {
        (
            status.name().replace('_', " "),
            sets.iter().map(|set| set.statuses[status as usize]).sum(),
        )
    };
    let mut statuses: Bars = Status::ALL.map(count).into();
    statuses.push(("pending".to_owned(), sets.iter().map(|set| set.pending()).sum()));
    statuses.retain(|&(_, count)| count > 0);
    let (column, values) = kind.measure;
    let measured = match values {
        [] => db.histogram(kind.name, span, column)?,
        _ => db.categories(kind.name, span, column, values)?,
    };
    let times = db.times(kind.name, span)?;
    page.block("charts", |page| {
        page.bars("Puzzles by status", &statuses);
        page.bars(&format!("Puzzles by {}", column.replace('_', " ")), &measured);
        page.bars("Puzzles by solving time", &times);
    });
    Ok(())
}

fn methods(db: &Db, kind: &Jobs, span: Span, page: &mut Page) -> Result<()> {
    let mut rows = Vec::new();
    for stats in db.method_stats(kind.name, span, kind.measure.0)? {
        let counts =
            [stats.statuses.iter().sum(), stats.best].into_iter().chain(stats.statuses).map(figure);
        let means = [
            stats.mean.map(|mean| format!("{mean:.1}")).unwrap_or_default(),
            duration(stats.mean_seconds),
        ];
        rows.push([stats.method.to_string()].into_iter().chain(counts).chain(means).collect());
    }
    if !rows.is_empty() {
        let mean = format!("mean {}", kind.measure.0);
        page.text("h3", "Methods compared");
        page.table(
            &[
                &["method", "results", "best"],
                &Status::ALL.map(Status::name)[..],
                &[&mean, "mean time"],
            ]
            .concat(),
            1,
            &rows,
        );
        page.text(
            "p",
            "Methods may have run on different puzzles, and a mean covers only complete answers.",
        );
    }
    Ok(())
}

/// The ids of a set's first puzzles.
fn first_ids(db: &Db, set: &Set, limit: usize) -> Result<Vec<i64>> {
    let (mut ids, mut span) = (Vec::new(), Span::of(set));
    while let Some(id) = db.first_id(&set.kind, span)?.filter(|_| ids.len() < limit) {
        ids.push(id);
        span = span.after(id);
    }
    Ok(ids)
}

/// Adds a puzzle's picture under `title`, or says why it has none.
fn picture(
    db: &Db,
    kind: &Jobs,
    id: i64,
    title: &str,
    request: &Request,
    interactive: bool,
    page: &mut Page,
) -> Result<()> {
    db.monitor.check()?;
    let title = match db.label(kind.name, id)?.name {
        Some(name) => format!("{title} · {name}"),
        None => title.to_owned(),
    };
    match fault_of((kind.show)(db, id, request))? {
        Ok(Shown { result, drawing: Drawing::Picture(svg), .. }) => {
            page.picture(&title, result.as_deref(), &svg, interactive)
        }
        Ok(Shown { drawing: Drawing::Text(text), .. }) => page.text("pre", &text),
        Err(fault) => page.text("p", &format!("{title}: {fault}")),
    }
    Ok(())
}

fn gallery(db: &Db, kind: &Jobs, sets: &[&Summary], limit: usize, page: &mut Page) -> Result<()> {
    let full = page.size() + PICTURE_BYTES;
    for (index, Summary { set, puzzles, .. }) in sets.iter().enumerate().filter(|_| limit > 0) {
        if page.size() > full {
            page.text(
                "p",
                &format!("{} not drawn; --set draws one.", counted(sets.len() - index, "more set")),
            );
            break;
        }
        page.text("h3", &set.name);
        let mut drawn = 0;
        page.block("gallery", |page| {
            for id in first_ids(db, set, limit)? {
                if page.size() <= full {
                    picture(db, kind, id, &format!("#{id}"), &Request::default(), true, page)?;
                    drawn += 1;
                }
            }
            Ok::<(), Error>(())
        })?;
        if drawn < *puzzles {
            page.text("p", &format!("The first {drawn} of {} puzzles.", grouped(*puzzles)));
        }
    }
    Ok(())
}

/// A set's first `limit` puzzles, six to a page, and then their answers on pages of their own.
pub(crate) fn worksheet(db: &Db, selection: &Selection, limit: usize) -> Result<String> {
    let mut sets = db.sets()?;
    sets.retain(|set| selection.kind.as_ref().is_none_or(|kind| *kind == set.kind));
    let set = match (&selection.set, &sets[..]) {
        (Some(name), _) => &db.set(name, selection.kind.as_deref())?,
        (None, [only]) => only,
        (None, _) => return Err(Error::usage("a worksheet is of one set; name it with --set")),
    };
    let (kind, ids) = (Jobs::named(&set.kind)?, first_ids(db, set, limit)?);
    let total = db.count(kind.name, Span::of(set))?;
    if total > ids.len() as u64 {
        db.monitor.note(&format!(
            "the worksheet has the first {} of {total} puzzles; --limit takes more",
            ids.len()
        ));
    }
    let mut page = Page::new(&set.name, "worksheet");
    for (heading, puzzle_only) in
        [(set.name.clone(), true), (format!("{}: answers", set.name), false)]
    {
        let request = Request { puzzle_only, ..Request::default() };
        for (first, sheet) in (1..).step_by(PER_SHEET).zip(ids.chunks(PER_SHEET)) {
            if page.size() > WORKSHEET_BYTES {
                return Err(Error::input(
                    "the worksheet would be over 100 MB; give a smaller --limit",
                ));
            }
            page.block("sheet", |page| {
                page.text("h3", &heading);
                page.block("gallery", |page| {
                    (first..).zip(sheet).try_for_each(|(number, &id)| {
                        picture(db, kind, id, &format!("{number}"), &request, false, page)
                    })
                })
            })?;
        }
    }
    Ok(page.finish())
}
