//! Looking for a puzzle by its id, its name, its text or its drawing.

use puzzledb_engine::literal::integer;
use puzzledb_games::any::{AnyPuzzle, Subject};
use puzzledb_games::draw::Ink;
use puzzledb_games::model::text::{folded, grouped};
use puzzledb_games::model::{Result, Rows, Value, fault_of};
use puzzledb_games::read::ReadOptions;
use puzzledb_games::tables::best_of;

use crate::files::Source;
use crate::jobs::{Database, Kind, Selection};
use crate::store::{Outcomes, Scope, Store, StoredGame};

/// How many puzzles of a kind are drawn to be compared with a text that nothing can read.
const MOST_DRAWN: usize = 2000;

/// The ids of up to so many puzzles of a kind that a text may mean.
type Finder = fn(&Store, &Kind, &str, usize) -> Result<Vec<i64>>;

/// Those of a row are tried only if the rows before it have found nothing, since they take longer.
const FINDERS: [&[Finder]; 3] = [&[by_heading], &[by_id, by_text, by_name], &[by_drawing]];

impl Database {
    /// The kind and id of the puzzles that `text` may mean, up to `limit` of each kind. It is an id such as `12`,
    /// `#12` or `queens 12`; part of a name, in any case and with or without accents; or a puzzle as an import
    /// reads it or [`Self::show`] draws it.
    pub fn search(&self, text: &str, limit: usize) -> Result<Vec<(&'static str, i64)>> {
        self.db.long_snapshot(|db| {
            let (kinds, mut found) = (Selection::default().scopes(db)?, Vec::new());
            for finders in FINDERS {
                for (kind, _) in &kinds {
                    let mut ids = Vec::new();
                    for finder in finders {
                        let more = finder(db, kind, text, limit)?;
                        ids.extend(Vec::from_iter(more.into_iter().filter(|it| !ids.contains(it))));
                    }
                    found.extend(ids.into_iter().take(limit).map(|id| (kind.name(), id)));
                }
                if !found.is_empty() {
                    break;
                }
            }
            Ok(found)
        })
    }
}

fn with_id(db: &Store, kind: &Kind, text: &str) -> Result<Option<i64>> {
    let id = integer(text.strip_prefix('#').unwrap_or(text)).ok().filter(|_| text.len() < 16);
    id.map_or(Ok(None), |id| db.first_id(&Scope::one(kind.name(), id)))
}

fn by_id(db: &Store, kind: &Kind, text: &str, _: usize) -> Result<Vec<i64>> {
    let text = text.trim().to_lowercase();
    with_id(db, kind, text.strip_prefix(kind.name()).unwrap_or(&text).trim()).map(Vec::from_iter)
}

/// The line above a drawing. One from another database names another set, or is about another puzzle.
fn by_heading(db: &Store, kind: &Kind, text: &str, _: usize) -> Result<Vec<i64>> {
    let (heading, drawing) = split_heading(kind, text);
    let id = with_id(db, kind, heading.split(' ').nth(1).unwrap_or_default())?;
    let Some(id) = id else { return Ok(Vec::new()) };
    if drawing.trim().is_empty() {
        let in_set = format!(" in {},", db.label(kind.name(), id)?.set);
        let is_ours = format!("{},", heading.trim_end()).contains(&in_set);
        return Ok(Vec::from_iter(is_ours.then_some(id)));
    }
    drawn_among(db, kind.game, &Scope::one(kind.name(), id), drawing, 1)
}

/// The heading that a drawing has, if any, and the rest.
fn split_heading<'a>(kind: &Kind, text: &'a str) -> (&'a str, &'a str) {
    let (first, rest) = text.trim_start().split_once('\n').unwrap_or((text.trim(), ""));
    let is_heading = first.strip_prefix(kind.name()).is_some_and(|it| it.contains(" in "));
    if is_heading { (first, rest) } else { ("", text) }
}

/// Those of this very name come first.
fn by_name(db: &Store, kind: &Kind, text: &str, limit: usize) -> Result<Vec<i64>> {
    let (all, wanted) = (Scope::all(kind.name()), folded(text.trim()));
    let mut found = db.first_ids(&all.and("p.name = ?", &[text.trim().into()]), limit)?;
    // SQLite can fold ASCII alone.
    let condition = "instr(lower(p.name), ?) OR length(p.name) < length(CAST(p.name AS BLOB))";
    let likely = all.and(condition, &[(&wanted).into()]);
    let sql = format!("SELECT p.id, p.name FROM {} ORDER BY p.id", likely.sql());
    db.scan(&sql, &likely.arguments(), &mut Rows::default(), |rows| {
        let [id, name] = rows.row(0).array();
        let id = id.integer().ok().filter(|id| !found.contains(id));
        found.extend(id.filter(|_| folded(&name.as_text()).contains(&wanted)));
        rows.clear();
        found.len() >= limit
    })?;
    Ok(found)
}

/// A puzzle matches in the columns that its board shows.
fn by_text(db: &Store, kind: &Kind, text: &str, limit: usize) -> Result<Vec<i64>> {
    let (game, about, text) = (kind.game, kind.game.about(), split_heading(kind, text).1);
    if integer(text.trim()).is_ok() && text.trim().len() < 16 {
        return Ok(Vec::new());
    }
    let is_shown =
        |at: &usize| about.beside_the_board.iter().all(|it| it.0 != about.headings[*at][0]);
    let shown = Vec::from_iter((0..about.headings.len()).filter(is_shown));
    let board = |puzzle: &AnyPuzzle| {
        let mut row = Rows::new(about.puzzle_columns.len());
        game.write_puzzle(puzzle, &mut row);
        Vec::from_iter(shown.iter().map(|&at| Value::of(row.row(0).at(at))))
    };
    let flags = about.beside_the_board.iter().map(|&(name, it)| (name.to_owned(), it.to_owned()));
    let read = ReadOptions { flags: flags.collect(), ..ReadOptions::default() };
    let (mut wanted, mut alone) = (Vec::new(), vec![None; about.headings.len()]);
    alone[0] = Some(text.trim());
    wanted.extend(game.written_puzzle(&alone).ok().as_ref().map(board));
    // A file and an argument are read a little differently.
    let file = Source::Bytes { name: String::new(), bytes: text.as_bytes().into() };
    for source in [file, Source::text("", text.trim()), Source::text("", left_board(text))] {
        for puzzle in fault_of(kind.read(&source, &read, &db.monitor))?.iter().flatten().take(limit)
        {
            let columns = puzzle.columns();
            wanted.push(shown.iter().map(|&at| columns[at].1.clone()).collect());
        }
    }
    if wanted.is_empty() {
        return Ok(Vec::new());
    }
    matching(db, game, &Scope::all(game.name()), limit, |_, it| Ok(wanted.contains(&board(it))))
}

/// The lines of a drawing that has a framed puzzle beside its answer, without the answer and the caption.
fn left_board(text: &str) -> String {
    let framed = text.lines().map(str::trim).filter(|line| line.starts_with(['+', '|']));
    Vec::from_iter(framed.filter_map(|line| line.split("   ").next())).join("\n")
}

fn by_drawing(db: &Store, kind: &Kind, text: &str, limit: usize) -> Result<Vec<i64>> {
    let (all, text) = (Scope::all(kind.name()), split_heading(kind, text).1);
    if text.lines().filter(|line| !line.trim().is_empty()).count() < 2 {
        return Ok(Vec::new());
    }
    let past = db.first_ids(&all, MOST_DRAWN + 1)?.get(MOST_DRAWN).copied();
    let scope = all.between(i64::MIN, past.map_or(i64::MAX, |id| id - 1));
    let found = drawn_among(db, kind.game, &scope, text, limit)?;
    if found.is_empty() && past.is_some() {
        db.monitor.note(format!(
            "that was compared with the drawings of only the first {} {} puzzles; with the line \
             above it, a drawing is found among any number",
            grouped(MOST_DRAWN as u64),
            kind.name()
        ));
    }
    Ok(found)
}

/// The puzzles whose drawing, alone or with its answer, starts as `text` does or has all of it.
fn drawn_among(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    text: &str,
    limit: usize,
) -> Result<Vec<i64>> {
    /// The columns of a terminal: none, the usual number, and plenty.
    const WIDTHS: [Option<usize>; 3] = [None, Some(80), Some(1000)];
    let bare = |text: &str| String::from_iter(text.split_whitespace());
    let (wanted, mut outcomes) = (bare(text), Outcomes::up_to(db, game, scope.last));
    matching(db, game, scope, limit, |id, puzzle| {
        let best = fault_of(best_of(game, id, outcomes.of(id)?))?.unwrap_or_default();
        let mut answers = [None].into_iter().chain(best.as_ref().map(|it| Some(&it.outcome)));
        Ok(answers.any(|outcome| {
            let draw =
                |width| game.text(Subject { puzzle, outcome, flags: &[] }, Ink::Plain, width);
            let mut drawings = WIDTHS.into_iter().filter_map(|width| draw(width).ok());
            drawings.any(|it| bare(&it).contains(&wanted) || wanted.starts_with(&bare(&it)))
        }))
    })
}

/// Up to `limit` of a scope's well-formed puzzles that pass a test.
fn matching(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    limit: usize,
    mut test: impl FnMut(i64, &AnyPuzzle) -> Result<bool>,
) -> Result<Vec<i64>> {
    let mut found = Vec::new();
    for stretch in db.stretches(scope, 4096)? {
        for row in db.puzzle_rows(game, &stretch)?.iter() {
            db.monitor.check()?;
            if let (id, Ok(puzzle)) = db.decode(game, row)?
                && test(id, &puzzle)?
            {
                found.push(id);
            }
            if found.len() == limit {
                return Ok(found);
            }
        }
    }
    Ok(found)
}
