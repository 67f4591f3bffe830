//! Gathering what a worksheet prints.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use puzzledb_engine::Budget;
use puzzledb_games::any::{AnyCase, AnyShared, AnySolver};
use puzzledb_games::draw::{Panel, too_large_to_print};
use puzzledb_games::game::Plan;
use puzzledb_games::model::{Language, OPTION, Result, bail, counted, fault_of};

use super::deal::{Hand, deal, keep_deal};
use super::key::Known;
use crate::files::{Handout, Item, MOST_PER_PAGE, Paper, PrintStyle, SheetDesign, Worksheet, pose};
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
    /// too small.
    pub per_page: Option<usize>,
    /// The paper. By default a PDF is on A4, and HTML fits both A4 and US Letter.
    pub paper: Option<Paper>,
    /// Whether to use colour, rather than black ink only.
    pub colour: bool,
    /// Whether no type is under 16 pt, rather than 7.
    pub large_print: bool,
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
    pub const MOST_PER_PAGE: usize = MOST_PER_PAGE;
}

impl Database {
    /// [`Self::lay_out_worksheet`] as one HTML page to print, with the keys last.
    pub fn worksheet_with(
        &self,
        selection: &Selection,
        options: &WorksheetOptions,
    ) -> Result<String> {
        Ok(self.lay_out_worksheet(selection, options)?.whole().html())
    }

    /// One set's puzzles on pages, and their keys on others. The selection need not name the set if there is
    /// only one. What has no result is solved for the key, but not stored. A deal to students is kept, if the
    /// database is open for writing.
    pub fn lay_out_worksheet(
        &self,
        selection: &Selection,
        options: &WorksheetOptions,
    ) -> Result<Worksheet> {
        let (set, (worksheet, hands)) = self.db.long_snapshot(|db| {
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
            Ok((set.clone(), worksheet(db, kind.game, scope, set, options)?))
        })?;
        if !options.students.is_empty() {
            keep_deal(&self.db, &set, &options.students, hands)?;
        }
        Ok(worksheet)
    }
}

/// The puzzles of a scope and their keys, laid out for printing, and the ids on each sheet.
fn worksheet(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    set: &Set,
    options: &WorksheetOptions,
) -> Result<(Worksheet, Vec<Vec<i64>>)> {
    let &WorksheetOptions { language, per_page, ref students, .. } = options;
    let most = WorksheetOptions::MOST_PER_PAGE;
    if let Some(count) = per_page.filter(|count| !(1..=most).contains(count)) {
        bail!(Usage, "{OPTION}per-page: found {count}, expected 1 to {most}");
    }
    let mut hands = if students.is_empty() {
        vec![first_puzzles(db, db.ids_in_order(set, scope)?, options)]
    } else {
        let each = Hand { limit: options.limit, per_page };
        deal(db, db.ids_in_order(set, scope)?, students.len(), each, options.seed)
    };
    if hands.iter().map(Vec::len).sum::<usize>() > MOST_PRINTED {
        bail!("a worksheet has at most {MOST_PRINTED} puzzles; give a smaller {OPTION}limit");
    }

    let shared = game.shared(db)?;
    let shared = if options.unfiltered { game.unfiltered(shared) } else { shared };
    let (solver, _) = game.solver(&Plan::default(), &shared)?;
    let mut printer =
        Printer { db, game, language, shared, solver, unsolved: 0, partial: Vec::new() };
    let ids = BTreeSet::from_iter(hands.concat());
    let questions =
        printer
            .each("worksheet", ids.into_iter().map(|id| (id, ())), |it, id, ()| it.question(id))?;
    let (ids, panels): (Vec<_>, Vec<_>) = questions.into_iter().unzip();
    let (shared_rules, questions) = pose(panels, language);

    let (about, mut task) = (game.about(), (game.about().task)(language).to_owned());
    let tick = (!about.is_always_solvable).then(|| {
        task += language
            .pick(" If it cannot be done, tick the box.", " Si c'est impossible, cochez la case.");
        language.pick("It cannot be done", "C’est impossible")
    });
    let sheet = SheetDesign {
        title: options.title.as_deref().unwrap_or(&set.name),
        style: PrintStyle::new(language, options.colour, options.large_print),
        paper: options.paper,
        rules: [(about.rules)(language).to_owned()].into_iter().chain(shared_rules).collect(),
        task,
        per_page,
    };
    let items =
        printer.each("keys", ids.into_iter().zip(questions), |printer, id, mut question| {
            (question.heading, question.tick) = (format!("id {id}"), tick);
            if !sheet.can_print(&question) {
                return Err(too_large_to_print());
            }
            let key = printer.key(id, &question)?;
            Ok([question, key])
        })?;
    if items.is_empty() {
        bail!("there is no puzzle that can be printed");
    }

    hands.iter_mut().for_each(|hand| hand.retain(|id| items.contains_key(id)));
    let handout = |(index, hand): (usize, &Vec<i64>)| {
        let (questions, keys) = hand.iter().map(|id| (&items[id][0], &items[id][1])).unzip();
        let student = students.get(index).map(String::as_str);
        Handout {
            student: student.filter(|name| !name.is_empty()),
            number: student.map(|_| index + 1),
            questions,
            keys,
        }
    };
    let (worksheet, is_sparser) =
        sheet.lay_out(&Vec::from_iter(hands.iter().enumerate().map(handout)));
    if printer.unsolved > 0 {
        db.monitor.note(format!(
            "solved {} for the key, without storing; `solve` stores",
            counted(printer.unsolved, "unsolved puzzle")
        ));
    }
    for id in printer.partial {
        db.monitor.note(format!(
            "the key of {} {id} is not complete, since time ran out; `solve` it first",
            game.name()
        ));
    }
    if is_sparser {
        db.monitor.note(format!("some pages have fewer puzzles than {OPTION}per-page, to keep their text at {} pt or more", sheet.style.smallest));
    }
    Ok((worksheet, hands))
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

struct Printer<'a> {
    db: &'a Store,
    game: &'a dyn StoredGame,
    language: Language,
    shared: AnyShared,
    solver: Box<AnySolver>,
    /// How many puzzles had no result.
    unsolved: usize,
    /// The puzzles whose keys lack something.
    partial: Vec<i64>,
}

impl Printer<'_> {
    /// Does a stage's work on each puzzle. One that is at fault is left out, with a note.
    fn each<S, T>(
        &mut self,
        stage: &str,
        puzzles: impl ExactSizeIterator<Item = (i64, S)>,
        work: impl Fn(&mut Self, i64, S) -> Result<T>,
    ) -> Result<BTreeMap<i64, T>> {
        let (monitor, kind, mut done) = (&self.db.monitor, self.game.name(), BTreeMap::new());
        monitor.stage(stage, Some(puzzles.len() as u64), || {
            for (id, given) in puzzles {
                match fault_of(work(self, id, given))? {
                    Ok(made) => _ = done.insert(id, made),
                    Err(fault) => monitor
                        .note(format!("{kind} {id} is left out: {}", fault.message().marked())),
                }
                monitor.check()?;
                monitor.advance(1);
            }
            Ok(done)
        })
    }

    fn budget(&self) -> Budget {
        self.db.monitor.budget().with_timeout(KEY_TIMEOUT)
    }

    fn question(&self, id: i64) -> Result<Panel> {
        let (shared, puzzle) = (&self.shared, &self.db.puzzle(self.game, id)?);
        self.game.question(AnyCase { shared, puzzle, budget: &self.budget() }, self.language)
    }

    /// Only the key has a puzzle's name, which may say what its answer is.
    fn key(&mut self, id: i64, question: &Item) -> Result<Item> {
        let (db, game, shared) = (self.db, self.game, &self.shared);
        let (puzzle, known) = (&db.puzzle(game, id)?, Known::of(db, game, id)?);
        let best = known.best(game, &*self.solver, puzzle, &self.budget());
        db.monitor.check()?;
        let panel = game.answer_key(
            AnyCase { shared, puzzle, budget: &self.budget() },
            &best,
            self.language,
        )?;
        self.unsolved += usize::from(!known.is_enough);
        self.partial.extend(panel.is_partial.then_some(id));
        let mut key = Item::new(panel);
        (key.heading, key.level) = (question.heading.clone(), question.level);
        key.name = db.label(game.name(), id)?.name;
        Ok(key)
    }
}
