//! Finding a book's puzzles, and working out what is printed of each. Nothing is stored.

use std::collections::HashMap;
use std::time::Duration;

use puzzledb_games::any::{AnyCase, AnyPuzzle, AnyShared, AnySolver};
use puzzledb_games::draw::Panel;
use puzzledb_games::game::{Key, Plan};
use puzzledb_games::model::{
    Error, Language, Monitor, Result, Status, bail, counted, fault, fault_of, grouped, in_order,
    thread_count,
};

use super::recipe::{Book, Section, Supply, expect_few};
use crate::jobs::Selection;
use crate::jobs::show::key::Known;
use crate::store::{Store, StoredGame};

/// How long the solution and the level of one puzzle may take. A book is refused rather than printed with
/// what a slow machine found, so that its bytes do not depend on the clock.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A section gives up generating after so many puzzles in a row that it cannot use.
const TRIES: u64 = 1000;

/// The puzzles of a section, each with its solution.
pub(super) struct Gathered {
    pub(super) game: &'static dyn StoredGame,
    pub(super) puzzles: Vec<[Panel; 2]>,
}

/// What a section needs from the database.
pub(super) struct Stock {
    game: &'static dyn StoredGame,
    shared: AnyShared,
    /// Its stored puzzles, each with its id.
    puzzles: Vec<(i64, AnyPuzzle, Known)>,
}

/// Reads all that the book takes from the database, as it is at one moment.
pub(super) fn stock(book: &Book, db: Option<&Store>) -> Result<Vec<Stock>> {
    let read = |db: Option<&Store>| {
        let mut total = 0;
        let of_section = |section: &Section| match (&section.supply, db) {
            (Supply::Generated { kind, .. }, _) => {
                let shared =
                    db.map_or_else(|| Ok(kind.game.built_in()), |db| kind.game.shared(db))?;
                total += section.count.unwrap_or(0);
                expect_few(total).map(|()| Stock { game: kind.game, shared, puzzles: Vec::new() })
            }
            (Supply::Stored(selection), Some(db)) => {
                stored(db, selection, section.count, &mut total)
            }
            (Supply::Stored(_), None) => bail!("it takes stored puzzles, and there is no database"),
        };
        let sections = book.sections.iter().map(of_section).zip(&book.sections);
        let finish = |(stock, section): (Result<Stock>, _)| {
            let mut stock = stock.map_err(|error| book.blame(section, error))?;
            if book.is_unfiltered {
                stock.shared = stock.game.unfiltered(stock.shared);
            }
            Ok(stock)
        };
        sections.map(finish).collect()
    };
    db.map_or_else(|| read(None), |db| db.long_snapshot(|db| read(Some(db))))
}

fn stored(
    db: &Store,
    selection: &Selection,
    count: Option<usize>,
    total: &mut usize,
) -> Result<Stock> {
    let ((kind, scope), mut ids) = (selection.one_kind(db)?, Vec::new());
    for part in db.parts(&scope)? {
        ids.extend(db.ids_in_order(&part.set, &part.set.part_of(&scope))?);
    }
    match count {
        _ if ids.is_empty() => bail!("there is no such puzzle in the database"),
        Some(count) if count > ids.len() => {
            bail!(
                "`count` is {count}, and the database has only {}",
                counted(ids.len(), "such puzzle")
            )
        }
        _ => ids.truncate(count.unwrap_or(usize::MAX)),
    }
    *total += ids.len();
    expect_few(*total)?;
    let game = kind.game;
    let read = |id| {
        let named = |error: Error| error.within(format!("{} {id}", game.name()));
        Ok((id, db.puzzle(game, id).map_err(named)?, Known::of(db, game, id)?))
    };
    Ok(Stock {
        game,
        shared: game.shared(db)?,
        puzzles: ids.into_iter().map(read).collect::<Result<_>>()?,
    })
}

/// A puzzle that is ready to print, and what it has in common with its disguises.
struct Entry {
    key: Key,
    panels: [Panel; 2],
}

struct Printer<'a> {
    stock: &'a Stock,
    solver: Box<AnySolver>,
    language: Language,
    monitor: &'a Monitor,
}

impl Printer<'_> {
    /// The inner error says why the puzzle is not fit for a book.
    fn entry(&self, puzzle: &AnyPuzzle, known: &Known) -> Result<Result<Entry>> {
        let (Stock { game, shared, .. }, budget) =
            (self.stock, &self.monitor.budget().with_timeout(TIMEOUT));
        let (case, language) = (AnyCase { shared, puzzle, budget }, self.language);
        let work = || {
            let mut question = game.question(case, language)?;
            let best = known.best(*game, &*self.solver, puzzle, budget);
            match (best.status, &best.detail) {
                (Status::Solved | Status::BestFound, _) => {}
                (Status::Unsolvable, _) => bail!("it has no solution"),
                (status, detail) => {
                    bail!("it has no answer: {}", detail.as_deref().unwrap_or(status.name()))
                }
            }
            let solution = game.solution(case, &best, language)?;
            if question.level.is_none() {
                question.level = game.level(case, &best)?;
            }
            let key = game.least_key(puzzle).unwrap_or_else(|| game.key(puzzle));
            Ok(Entry { key, panels: [question, solution] })
        };
        let entry = work();
        self.monitor.check()?;
        budget.check().map_err(|_| {
            fault!(
                "its answer takes over {} s; take an easier one, or a stored one that is solved",
                TIMEOUT.as_secs()
            )
        })?;
        fault_of(entry)
    }

    /// Works on every core, and hands the results on in order.
    fn each<T: Send>(
        count: usize,
        work: impl Fn(usize) -> Result<T> + Sync,
        take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        in_order(
            vec![(); thread_count(None)],
            count as u64,
            |(), at, emit| emit(work(at as usize)?),
            take,
        )
    }
}

/// What the sections so far have taken.
#[derive(Default)]
struct Taken {
    /// For each kind and key, the stored puzzle that has it and its section.
    keys: HashMap<(&'static str, Key), Option<(i64, usize)>>,
    /// For each kind, request and seed, how many puzzles were drawn.
    drawn: HashMap<(&'static str, String, u64), u64>,
}

/// The puzzles of each section. The stored ones come first, since the others can make way for them.
pub(super) fn gather(book: &Book, stocks: &[Stock], monitor: &Monitor) -> Result<Vec<Gathered>> {
    let mut sections = Vec::from_iter(book.sections.iter().zip(stocks));
    sections.sort_by_key(|(_, stock)| stock.puzzles.is_empty());
    let total =
        sections.iter().map(|(it, stock)| it.count.unwrap_or(stock.puzzles.len()) as u64).sum();
    let (mut taken, mut all) = (Taken::default(), Vec::new());
    let mut of_section = |section: &Section, stock: &Stock| {
        let (solver, _) = stock.game.solver(&Plan::default(), &stock.shared)?;
        let printer = Printer { stock, solver, language: book.style.language, monitor };
        match &section.supply {
            Supply::Stored(_) => taken.stored(&printer, section.number),
            Supply::Generated { flags, seed, .. } => {
                taken.generated(&printer, flags, *seed, section.count)
            }
        }
    };
    monitor.stage("book", Some(total), || {
        sections.into_iter().try_for_each(|(section, stock)| {
            let puzzles = of_section(section, stock).map_err(|error| book.blame(section, error))?;
            all.push((section.number, Gathered { game: stock.game, puzzles }));
            Ok::<(), Error>(())
        })
    })?;
    all.sort_by_key(|(number, _)| *number);
    Ok(all.into_iter().map(|(_, gathered)| gathered).collect())
}

impl Taken {
    /// It refuses any that is unfit, or a copy.
    fn stored(&mut self, printer: &Printer, section: usize) -> Result<Vec<[Panel; 2]>> {
        let (stored, kind, mut puzzles) =
            (&printer.stock.puzzles, printer.stock.game.name(), Vec::new());
        let refusal = |id: i64, why: Error| {
            let way_out = format!("`where = \"id <> {id}\"` leaves it out");
            why.within(format!("{kind} {id}")).followed_by(way_out)
        };
        let work = |at: usize| {
            let (id, puzzle, known) = &stored[at];
            let entry = fault_of(printer.entry(puzzle, known).flatten())?;
            Ok((*id, entry.map_err(|why| refusal(*id, why))?))
        };
        Printer::each(stored.len(), work, |(id, Entry { key, panels })| {
            let why = match self.keys.insert((kind, key), Some((id, section))).flatten() {
                Some((same, section)) if same == id => fault!("section {section} has it already"),
                Some((other, section)) => {
                    fault!(
                        "it is a copy, perhaps in disguise, of {kind} {other} in section {section}"
                    )
                }
                None => {
                    puzzles.push(panels);
                    printer.monitor.advance(1);
                    return Ok(());
                }
            };
            Err(refusal(id, why))
        })?;
        Ok(puzzles)
    }

    /// It passes over any that is unfit, or a copy. A section that asks for the same as an earlier one goes on
    /// from where that one stopped.
    fn generated(
        &mut self,
        printer: &Printer,
        flags: &[(String, String)],
        seed: u64,
        count: Option<usize>,
    ) -> Result<Vec<[Panel; 2]>> {
        let (Stock { game, shared, .. }, monitor) = (printer.stock, printer.monitor);
        let flags =
            Vec::from_iter(flags.iter().cloned().chain(game.option_for(printer.language, flags)));
        let (generator, kind) = (game.generator(&flags, shared)?, game.name());
        let all = generator.fixed.as_ref().map(|&(_, count)| count);
        let Some(count) = count.or(all.map(|it| it as usize)) else {
            bail!(
                "say how many puzzles to generate with `count`, or take stored ones with `set` or `where`"
            )
        };
        let drawn = self.drawn.entry((kind, generator.request.clone(), seed)).or_default();
        let (mut puzzles, mut misses, mut last) = (Vec::new(), 0, fault!("there is no other"));
        while puzzles.len() < count {
            let (first, left) = (*drawn, all.map_or(u64::MAX, |all| all - *drawn));
            if misses >= TRIES || left == 0 {
                let (found, tries) = (counted(puzzles.len(), "puzzle"), grouped(misses));
                let outcome = format!("{tries} more were passed over, and of the last, {last}");
                let outcome = if misses > 0 { outcome } else { last.to_string() };
                bail!(
                    "these options give only {found} for it: {outcome}; give others, or a smaller `count`"
                );
            }
            let round = left.min((count - puzzles.len()) as u64);
            let work = |at: usize| {
                let index = first + at as u64;
                let (_, puzzle) =
                    (generator.make)(seed, index..index + 1, &monitor.budget())?.remove(0);
                printer
                    .entry(&puzzle, &Known::default())
                    .map_err(|it| it.within("a puzzle that it made"))
            };
            Printer::each(round as usize, work, |entry| {
                let is_new = |it: &Entry| !self.keys.contains_key(&(kind, it.key));
                let copy = || fault!("it is a copy of another in disguise");
                match entry.and_then(|it| is_new(&it).then_some(it).ok_or_else(copy)) {
                    Ok(Entry { key, panels }) => {
                        self.keys.insert((kind, key), None);
                        puzzles.push(panels);
                        monitor.advance(1);
                        misses = 0;
                    }
                    Err(why) => (misses, last) = (misses + 1, why),
                }
                Ok(())
            })?;
            *drawn += round;
        }
        Ok(puzzles)
    }
}
