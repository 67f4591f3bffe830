//! Judging one answer.

use std::collections::BTreeMap;

use puzzledb_engine::Budget;
use puzzledb_games::any::{AnyGame, AnyOutcome, AnyPuzzle, AnyShared, Referee, judge_reply};
use puzzledb_games::game::{Judgement, Plan, Verdict};
use puzzledb_games::model::{Error, Job, OPTION, Result};

use super::deals::Deals;
use crate::jobs::{Database, Kind, Selection};
use crate::store::{Attempt, NewAttempts, Scope, Store, StoredGame};

/// The judgement of one answer.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The puzzle's id; or with no database, the answer's place among those given, from 0.
    pub id: i64,
    /// How good the answer is.
    pub verdict: Verdict,
    /// Why, or the answer's first fault.
    pub detail: String,
    /// Whether it is wrong because it could not be read as an answer at all.
    pub malformed: bool,
    /// How much of a correct answer it is, from 0 to 1; `None` if what is correct is not known.
    pub credit: Option<f64>,
    /// The answer that was found in the reply, if one was looked for and found.
    pub extracted: Option<String>,
}

impl Mark {
    /// What is kept of it. The answer is the whole reply, unless one was extracted from it.
    pub(super) fn attempt<'a>(&'a self, player: &'a str, reply: &'a str) -> Attempt<'a> {
        let Self { id, verdict, malformed, credit, ref detail, ref extracted } = *self;
        let (reply, verdict) = (reply.trim(), Some(verdict));
        let answer = extracted.as_deref().unwrap_or(reply);
        Attempt { id, player, answer, reply, verdict, malformed, credit, detail, extra: None }
    }
}

/// Where the puzzles are, how to read the answers, and whether to keep them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// Only this set's puzzles. Sets made from others share names and puzzles with them.
    pub set: Option<String>,
    /// Whether answers are replies in prose, to be marked on what they finally say.
    pub extract: bool,
    /// Whether to keep the answers in the view `attempt`.
    pub save: bool,
    /// Whose they are. A sheet's column of players or students comes first, and its `model` does not.
    pub player: Option<String>,
    /// The `source` of the attempts, instead of their file's name. Equal answers from two sources both count.
    pub source: Option<String>,
    /// The header of a sheet's column that says which puzzle, or a path such as `doc.puzzle`.
    pub puzzle_column: Option<String>,
    /// Judge whether the answers are what this method gives, rather than the best.
    pub method: Option<String>,
    /// The method's own options, by name: `("horizon", "2")`.
    pub flags: Vec<(String, String)>,
}

/// The options that bear on a mark, as an attempt keeps them.
#[derive(Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
struct Marking {
    extract: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    flags: BTreeMap<String, String>,
}

impl CheckOptions {
    pub(super) fn named_player(&self) -> Option<&str> {
        self.player.as_deref().filter(|player| !player.trim().is_empty())
    }

    /// Their [`Marking`] as JSON, unless it is the default.
    pub(super) fn marking(&self) -> Option<String> {
        let Self { extract, method, flags, .. } = self.clone();
        let marking = Marking { extract, method, flags: flags.into_iter().collect() };
        (marking != Marking::default()).then(|| serde_json::json!(marking).to_string())
    }

    pub(super) fn of_marking(json: Option<&str>) -> Result<Self> {
        let Marking { extract, method, flags } =
            serde_json::from_str(json.unwrap_or("{}")).map_err(Error::database)?;
        Ok(Self { extract, method, flags: flags.into_iter().collect(), ..Self::default() })
    }
}

impl Database {
    /// Judges an answer to the puzzle with this id or name. It is written as the result view writes
    /// it, or is `unsolvable`.
    pub fn check(&self, kind: &str, puzzle: &str, answer: &str) -> Result<Mark> {
        self.check_with(kind, puzzle, answer, &CheckOptions::default())
    }

    /// The same, with options to find the answer inside prose or to keep it.
    pub fn check_with(
        &self,
        kind: &str,
        puzzle: &str,
        answer: &str,
        options: &CheckOptions,
    ) -> Result<Mark> {
        let (kind, scope) = self.to_check(kind, options)?;
        check(&self.db, kind.game, &scope, (puzzle, answer), options, &self.db.monitor.budget())
    }

    pub(crate) fn to_check(
        &self,
        kind: &str,
        options: &CheckOptions,
    ) -> Result<(&'static Kind, Scope)> {
        let selection = Selection { set: options.set.clone(), ..Selection::of_kind(kind) };
        let (kind, scope) = selection.ranges(&self.db)?.remove(0);
        kind.check_flags(&[Job::Solve], options.method.as_deref(), &options.flags)?;
        Ok((kind, scope))
    }
}

/// What judges a game's answers, on any thread.
pub(crate) struct Marker<'a> {
    game: &'a dyn AnyGame,
    referee: Referee,
    extract: bool,
}

impl<'a> Marker<'a> {
    pub(crate) fn new(
        game: &'a dyn AnyGame,
        shared: &AnyShared,
        options: &CheckOptions,
    ) -> Result<Self> {
        let plan = Plan {
            method: options.method.clone(),
            flags: options.flags.clone(),
            ..Plan::default()
        };
        let is_held = plan.method.is_some() || !plan.flags.is_empty();
        Ok(Self {
            game,
            referee: game.referee(shared, is_held.then_some(&plan))?,
            extract: options.extract,
        })
    }

    /// Whether a reply holds anything to judge.
    pub(crate) fn finds_answer(&self, puzzle: &AnyPuzzle, reply: &str) -> bool {
        !self.extract || self.game.final_answer(puzzle, reply).is_ok()
    }

    pub(crate) fn mark(
        &self,
        id: i64,
        puzzle: &AnyPuzzle,
        best: Option<&AnyOutcome>,
        reply: &str,
        budget: &Budget,
    ) -> Result<Mark> {
        let (Judgement { verdict, detail, is_malformed, credit }, extracted) =
            judge_reply(self.game, &self.referee, (puzzle, best), reply, self.extract, budget)?;
        Ok(Mark { id, verdict, detail, malformed: is_malformed, credit, extracted })
    }
}

/// Judges an answer to the puzzle with this id or name.
pub(crate) fn check(
    db: &Store,
    game: &dyn StoredGame,
    scope: &Scope,
    (label, reply): (&str, &str),
    options: &CheckOptions,
    budget: &Budget,
) -> Result<Mark> {
    let (id, puzzle, best) = db.to_judge(game, scope, label, reply)?;
    let shared = game.kept_shared(db)?;
    let marker = Marker::new(game, &shared, options)?;
    let mark = marker.mark(id, &puzzle, best.as_ref(), reply, budget)?;
    if options.save {
        keep(db, game, (&puzzle, reply), (&mark, None), options)?;
    }
    Ok(mark)
}

/// Keeps a marked reply as an attempt.
pub(super) fn keep(
    db: &Store,
    game: &dyn StoredGame,
    (puzzle, reply): (&AnyPuzzle, &str),
    (mark, extra): (&Mark, Option<&str>),
    options: &CheckOptions,
) -> Result<()> {
    let no_player = || Error::usage("an attempt needs the name of its player");
    let (player, source) =
        (options.named_player().ok_or_else(no_player)?, options.source.as_deref());
    let deals = Deals::of(db, game.name())?;
    let player = deals.admit(player, mark.id).map(|()| deals.name(player))?;
    // One answer is a file of its own, so saving it again adds nothing.
    let place = format!("{} {} {}", source.unwrap_or_default(), mark.id, reply.trim());
    let mut attempts = NewAttempts::begin(db, game.name(), &place)?;
    attempts.push(player, 0, Some(&Attempt { extra, ..mark.attempt(player, reply) }))?;
    let unless_edited = || match game.are_equal(&db.puzzle(game, mark.id)?, puzzle) {
        true => Ok(Vec::new()),
        false => Err(Error::input("the puzzle was edited meanwhile; check the answer again")),
    };
    if attempts.save(source, options.marking().as_deref(), &unless_edited)?.new == 0 {
        db.monitor.note(format!(
            "this answer was saved before; with another {OPTION}source it counts as another run"
        ));
    }
    Ok(())
}
