//! Gathering what a worksheet prints.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use puzzledb_engine::Rng;
use puzzledb_games::any::{AnyCase, AnyOutcome, AnyPuzzle, AnyShared, AnySolver};
use puzzledb_games::draw::{Panel, too_large_to_print};
use puzzledb_games::game::Plan;
use puzzledb_games::model::{Error, Language, OPTION, Result, Status, bail, counted, fault_of};
use puzzledb_games::read::{delimiter_of, fold_name, is_empty_row, split_row};

use super::draw::chosen_result;
use crate::files::{Handout, Item, Source, Worksheet};
use crate::jobs::{Database, Selection};
use crate::store::{Scope, Set, Store, StoredGame};

/// How long each search for a key may take.
const KEY_TIMEOUT: Duration = Duration::from_secs(5);
/// No browser would print more puzzles than this.
const MOST_PRINTED: usize = 10_000;

/// What a worksheet has. The default is one English sheet of the set's first puzzles.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WorksheetOptions {
    /// The title, instead of the set's name.
    pub title: Option<String>,
    /// The language.
    pub language: Language,
    /// The most puzzles, instead of [`Self::USUAL_LIMIT`]; or for each student, instead of a page's worth.
    pub limit: Option<usize>,
    /// How many puzzles a page has, up to [`Self::MOST_PER_PAGE`]. Pages have fewer where text would be
    /// under 7 pt.
    pub per_page: Option<usize>,
    /// A sheet for each of these students, with puzzles dealt at random. A name may be empty.
    pub students: Vec<String>,
    /// The same seed deals the same puzzles.
    pub seed: u64,
    /// Whether keys keep the slurs and obscenities that a word game's lexicon has.
    pub unfiltered: bool,
}

impl WorksheetOptions {
    /// How many puzzles a worksheet has by default.
    pub const USUAL_LIMIT: usize = 120;
    /// The most puzzles on a page.
    pub const MOST_PER_PAGE: usize = 24;
}

impl Database {
    /// One set's puzzles as an HTML page to print, with their keys on pages of their own. The selection need
    /// not name the set if there is only one. What has no result is solved for the key, but not stored.
    pub fn worksheet_with(
        &self,
        selection: &Selection,
        options: &WorksheetOptions,
    ) -> Result<String> {
        self.db.long_snapshot(|db| {
            let mut sets = Vec::new();
            for (kind, scope) in selection.scopes(db)? {
                sets.extend(
                    db.parts(&scope)?
                        .into_iter()
                        .map(|part| (kind, part.set.part_of(&scope), part.set)),
                );
            }
            let [(kind, scope, set)] = &sets[..] else {
                bail!(Usage, "a worksheet is of one set; name it with {OPTION}set");
            };
            worksheet(db, kind.game, scope, set, options)
        })
    }
}

/// The names in a class list: one to a line, whose fields are joined, under a header or not.
pub fn read_students(source: &Source) -> Result<Vec<String>> {
    const HEADERS: [&str; 9] =
        ["name", "names", "student", "students", "firstname", "lastname", "nom", "prenom", "eleve"];
    let text = source.read_to_string()?;
    let lines = text.lines().filter(|line| !is_empty_row(line) && !line.starts_with("sep="));
    let mut rows: Vec<_> =
        lines.map(|line| split_row(line, Some(delimiter_of(line).unwrap_or(b',')))).collect();
    let is_name = |header: &str| HEADERS.contains(&&*fold_name(header));
    let header = rows.first().filter(|first| first.iter().any(|it| is_name(it))).cloned();
    rows.drain(..usize::from(header.is_some()));
    let is_wanted = |at: usize| {
        header.as_ref().is_none_or(|header| header.get(at).is_some_and(|it| is_name(it)))
    };
    let name = |row: &Vec<Cow<str>>| {
        let parts = row.iter().enumerate().filter(|(at, part)| is_wanted(*at) && !part.is_empty());
        Vec::from_iter(parts.map(|(_, part)| &**part)).join(" ")
    };
    if rows.is_empty() {
        return Err(Error::input("found no names, expected one to a line").in_file(source.name()));
    }
    Ok(rows.iter().map(name).collect())
}

/// The puzzles of a scope and their keys, laid out for printing. Nothing is stored.
fn worksheet(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    set: &Set,
    options: &WorksheetOptions,
) -> Result<String> {
    let &WorksheetOptions { language, per_page, ref students, .. } = options;
    let most = WorksheetOptions::MOST_PER_PAGE;
    if let Some(count) = per_page.filter(|count| !(1..=most).contains(count)) {
        bail!(Usage, "{OPTION}per-page: found {count}, expected 1 to {most}");
    }
    let title = options.title.as_deref().unwrap_or(&set.name);
    let sheet = Worksheet {
        title,
        language,
        rules: (game.about().rules)(language),
        task: (game.about().task)(language),
        per_page,
    };
    let hands = if students.is_empty() {
        vec![first_puzzles(db, db.ids_in_order(set, scope)?, options)]
    } else {
        deal(db, db.ids_in_order(set, scope)?, options)
    };
    if hands.iter().map(Vec::len).sum::<usize>() > MOST_PRINTED {
        bail!("a worksheet has at most {MOST_PRINTED} puzzles; give a smaller {OPTION}limit");
    }

    let shared = game.shared(db)?;
    let shared = if options.unfiltered { game.unfiltered(shared) } else { shared };
    let (solver, _) = game.solver(&Plan::default(), &shared)?;
    let mut printer = Printer { db, game, sheet: &sheet, shared, solver, unsolved: 0 };
    let (ids, mut items) = (BTreeSet::from_iter(hands.concat()), BTreeMap::new());
    db.monitor.stage("worksheet", Some(ids.len() as u64), || {
        ids.iter().try_for_each(|&id| {
            db.monitor.check()?;
            match fault_of(printer.items(id))? {
                Ok(both) => _ = items.insert(id, both),
                Err(fault) => db.monitor.note(format!(
                    "{} {id} is left out: {}",
                    game.name(),
                    fault.message().marked()
                )),
            }
            db.monitor.advance(1);
            Ok::<(), Error>(())
        })
    })?;
    if items.is_empty() {
        bail!("there is no puzzle that can be printed");
    }

    let handout = |(index, hand): (usize, &Vec<i64>)| {
        let (questions, keys) = hand
            .iter()
            .filter_map(|id| items.get(id))
            .map(|[question, key]| (question, key))
            .unzip();
        let student = students.get(index).map(String::as_str);
        Handout {
            student: student.filter(|name| !name.is_empty()),
            number: student.map(|_| index + 1),
            questions,
            keys,
        }
    };
    let (page, is_sparser) = sheet.render(&Vec::from_iter(hands.iter().enumerate().map(handout)));
    if printer.unsolved > 0 {
        db.monitor.note(format!(
            "solved {} for the key, without storing; `solve` stores",
            counted(printer.unsolved, "unsolved puzzle")
        ));
    }
    for id in items.iter().filter(|(_, [_, key])| key.panel.is_partial).map(|(id, _)| id) {
        db.monitor.note(format!(
            "the key of {} {id} is not complete, since time ran out; `solve` it first",
            game.name()
        ));
    }
    if is_sparser {
        db.monitor.note(format!("some pages have fewer puzzles than {OPTION}per-page, to keep their text at 7 pt or more"));
    }
    Ok(page)
}

fn first_puzzles(db: &Store, mut ids: Vec<i64>, options: &WorksheetOptions) -> Vec<i64> {
    let total = ids.len();
    ids.truncate(options.limit.unwrap_or(WorksheetOptions::USUAL_LIMIT));
    if total > ids.len() {
        db.monitor.note(format!(
            "the worksheet has the first {} of {total} puzzles; {OPTION}limit takes more",
            ids.len()
        ));
    }
    ids
}

/// Each student's puzzles. No two share one while the set lasts, and then it is shuffled again.
fn deal(db: &Store, mut deck: Vec<i64>, options: &WorksheetOptions) -> Vec<Vec<i64>> {
    /// How often a shuffle is tried that gives nobody another's whole sheet.
    const SHUFFLES: usize = 100;
    let students = options.students.len();
    let usual =
        options.per_page.unwrap_or(6).min((deck.len() / students).max(deck.len() / 2).max(1));
    let each = options.limit.unwrap_or(usual).min(deck.len());
    if each.saturating_mul(students) > deck.len() {
        let (wanted, there) = (each * students, counted(deck.len(), "puzzle"));
        db.monitor.note(format!(
            "some students share puzzles: the set has {there}, and it would take {wanted}"
        ));
    }
    let (mut rng, mut hands, mut dealt) =
        (Rng::new(options.seed, 0), Vec::<Vec<i64>>::new(), deck.len());
    let mut seen = BTreeSet::new();
    for _ in 0..students {
        for tries in 1..=SHUFFLES {
            if dealt + each > deck.len() || hands.is_empty() {
                rng.shuffle(&mut deck);
                dealt = 0;
            }
            let hand = &deck[dealt..dealt + each];
            dealt += each;
            if seen.insert(BTreeSet::from_iter(hand.iter().copied())) || tries == SHUFFLES {
                hands.push(hand.to_vec());
                break;
            }
        }
    }
    hands
}

struct Printer<'a> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    sheet: &'a Worksheet<'a>,
    shared: AnyShared,
    solver: Box<AnySolver>,
    /// How many puzzles had no result.
    unsolved: usize,
}

impl Printer<'_> {
    /// A puzzle's question and its key.
    fn items(&mut self, id: i64) -> Result<[Item; 2]> {
        let (db, game, language) = (self.db, self.game, self.sheet.language);
        let (puzzle, name) = (db.puzzle(game, id)?, db.label(game.name(), id)?.name);
        let budget = || db.monitor.budget().with_timeout(KEY_TIMEOUT);
        let (shared, puzzle) = (&self.shared.clone(), &puzzle);
        let question = game.question(AnyCase { shared, puzzle, budget: &budget() }, language)?;
        let parts = [Some(format!("id {id}")), question.label.clone(), name];
        let item = |panel: Panel| Item {
            heading: Vec::from_iter(parts.iter().flatten().cloned()).join(" · "),
            panel,
        };
        let question = item(question);
        if !self.sheet.can_print(&question) {
            return Err(too_large_to_print());
        }
        let (best, case) = (self.best(id, puzzle)?, AnyCase { shared, puzzle, budget: &budget() });
        Ok([question, item(game.answer_key(case, &best, language)?)])
    }

    /// The stored result if it is proved or the default method's, and else the better of it and a new one.
    fn best(&mut self, id: i64, puzzle: &AnyPuzzle) -> Result<AnyOutcome> {
        let (db, game) = (self.db, self.game);
        let default = (game.about().methods)()[0];
        let stored = chosen_result(db, game, id, None)?.map(|stored| stored.outcome);
        let has_default = chosen_result(db, game, id, Some(default))?.is_some();
        match stored {
            Some(stored)
                if stored.status <= Status::Unsolvable
                    || has_default && stored.status == Status::BestFound =>
            {
                Ok(stored)
            }
            stored => {
                self.unsolved += 1;
                let new = self.solver.solve(puzzle, &db.monitor.budget().with_timeout(KEY_TIMEOUT));
                db.monitor.check()?;
                Ok(stored
                    .filter(|stored| game.compare(Some(puzzle), stored, &new).is_lt())
                    .unwrap_or(new))
            }
        }
    }
}
