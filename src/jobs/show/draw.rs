//! Drawing one puzzle with one of its results.

use std::fmt::{self, Display};

use puzzledb_games::any::Subject;
use puzzledb_games::draw::{Ink, Svg};
use puzzledb_games::model::{Job, Method, OPTION, Result, Status, bail};
use puzzledb_games::tables::best_of;

use crate::files::STEPS_SCRIPT;
use crate::jobs::{Database, Kind};
use crate::store::{Label, Scope, Store, Stored, StoredGame};

/// What to draw of a puzzle. The default is the puzzle with its best result.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ShowOptions {
    /// This method's result, rather than the best.
    pub method: Option<String>,
    /// With [`Self::method`], its result under these options, as the result view has them.
    pub method_options: Option<String>,
    /// Whether a picture has all its steps, for [`Shown::SCRIPT`] to walk through.
    pub steps: bool,
    /// Whether to leave the answer out.
    pub puzzle_only: bool,
    /// The kind's own options, by name: `("word", "plate")`.
    pub flags: Vec<(String, String)>,
    /// The columns of the terminal that lines are for. Long lists then wrap, and a path shows its order.
    pub width: Option<usize>,
}

/// What a drawing is of. It prints as a heading: `rockse 1 "paper" in demo, exact: solved`.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Caption {
    /// The puzzle's kind.
    pub kind: &'static str,
    /// Its id.
    pub id: i64,
    /// Its name.
    pub name: Option<String>,
    /// Its set.
    pub set: String,
    /// Whether the answer was left out on request.
    pub puzzle_only: bool,
    /// The result that is drawn.
    pub result: Option<ShownResult>,
    /// What else is known about the puzzle, such as its rating.
    pub facts: Option<String>,
}

/// Which result a drawing shows.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct ShownResult {
    /// Its method; `None` if the database has lost it.
    pub method: Option<Method>,
    /// Its status.
    pub status: Status,
    /// The reason for that status, if one is stored.
    pub detail: Option<String>,
}

impl Caption {
    fn title(&self) -> String {
        let name = self.name.as_ref().map(|name| format!(" \"{name}\"")).unwrap_or_default();
        format!("{} {}{name} in {}", self.kind, self.id, self.set)
    }

    /// What follows the title.
    pub(super) fn remark(&self) -> Option<String> {
        let parts = self.result_remark().into_iter().chain(self.facts.clone());
        parts.reduce(|result, facts| format!("{result}, {facts}"))
    }

    /// Which result is drawn, or that there is none; `None` for the puzzle alone.
    fn result_remark(&self) -> Option<String> {
        let Some(ShownResult { method, status, detail }) = &self.result else {
            return (!self.puzzle_only).then(|| "not solved yet".to_owned());
        };
        let method = method.as_ref().map(Method::to_string).unwrap_or_default();
        let detail = detail.as_ref().map(|detail| format!(" ({detail})")).unwrap_or_default();
        Some(format!("{method}: {}{detail}", status.name()))
    }
}

impl Display for Caption {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.title())?;
        self.remark().map_or(Ok(()), |remark| write!(out, ", {remark}"))
    }
}

/// A drawing of a stored puzzle.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Shown {
    /// What it is of.
    pub caption: Caption,
    /// Lines of text, or an SVG document.
    pub drawing: String,
    /// What each step of a picture shows, if its steps were asked for.
    pub steps: Vec<String>,
}

impl Shown {
    /// JavaScript that adds controls to each `figure` that holds a picture with its steps, and then their
    /// captions as the items of an `ol` of class `steps`.
    pub const SCRIPT: &str = STEPS_SCRIPT;
}

impl Database {
    /// Draws the puzzle with this id or name as lines for a terminal.
    pub fn show(&self, kind: &str, puzzle: &str, options: &ShowOptions, ink: Ink) -> Result<Shown> {
        let (kind, id) = self.to_show(kind, puzzle, options)?;
        let text = |subject: Subject| kind.game.text(subject, ink, options.width);
        let (caption, drawing) = drawn(&self.db, kind.game, id, options, text)?;
        Ok(Shown { caption, drawing, steps: Vec::new() })
    }

    /// Draws it as an SVG document.
    pub fn picture(&self, kind: &str, puzzle: &str, options: &ShowOptions) -> Result<Shown> {
        let (kind, id) = self.to_show(kind, puzzle, options)?;
        let (caption, svg) = pictured(&self.db, kind.game, id, options)?;
        let steps = if options.steps { svg.captions().to_vec() } else { Vec::new() };
        Ok(Shown { drawing: svg.render(&caption.to_string(), options.steps), caption, steps })
    }

    fn to_show(
        &self,
        kind: &str,
        puzzle: &str,
        options: &ShowOptions,
    ) -> Result<(&'static Kind, i64)> {
        let kind = Kind::named(kind)?;
        kind.check_flags(&[Job::Show], options.method.as_deref(), &options.flags)?;
        Ok((kind, self.db.resolve(&Scope::all(kind.name()), puzzle)?))
    }
}

/// A puzzle's best result. Of one method's, the best if it is among them, else the latest.
pub(crate) fn chosen_result(
    db: &Store,
    game: &dyn StoredGame,
    id: i64,
    method: Option<&str>,
) -> Result<Option<Stored>> {
    result_by(db, game, id, method, None)
}

fn result_by(
    db: &Store,
    game: &dyn StoredGame,
    id: i64,
    method: Option<&str>,
    options: Option<&str>,
) -> Result<Option<Stored>> {
    let methods = db.methods(game.name())?;
    let mut results = db.outcomes(game, id)?;
    results.retain(|(method_id, _)| {
        method.is_none_or(|name| {
            methods.get(method_id).is_some_and(|method| {
                method.name == name && options.is_none_or(|it| it == method.options)
            })
        })
    });
    best_of(game, id, results)
}

pub(super) fn pictured(
    db: &Store,
    game: &dyn StoredGame,
    id: i64,
    options: &ShowOptions,
) -> Result<(Caption, Svg)> {
    drawn(db, game, id, options, |subject| game.picture(subject))
}

/// What `draw` makes of a puzzle and the answer that the options ask for.
pub(super) fn drawn<T>(
    db: &Store,
    game: &dyn StoredGame,
    id: i64,
    options: &ShowOptions,
    draw: impl FnOnce(Subject) -> Result<T>,
) -> Result<(Caption, T)> {
    let ShowOptions { method, puzzle_only, .. } = options;
    db.snapshot(|| {
        let (puzzle, Label { set, name }) = (db.puzzle(game, id)?, db.label(game.name(), id)?);
        let facts = game.remark(db, id, !puzzle_only)?;
        let mut caption =
            Caption { kind: game.name(), id, name, set, puzzle_only: *puzzle_only, result: None, facts };
        let stored = if *puzzle_only { None } else { result_by(db, game, id, method.as_deref(), options.method_options.as_deref())? };
        if let Some(Stored { method_id, outcome, .. }) = &stored {
            caption.result = Some(ShownResult {
                method: db.methods(game.name())?.remove(method_id),
                status: outcome.status,
                detail: outcome.detail.as_deref().map(str::to_owned),
            });
        } else if let Some(method) = method.as_ref().filter(|_| !puzzle_only) {
            let (title, kind) = (caption.title(), game.name());
            bail!("{title} has no result by `{method}`; run `solve {kind} {OPTION}id {id} {OPTION}method {method}`");
        }
        let outcome = stored.as_ref().map(|stored| &stored.outcome);
        Ok((caption, draw(Subject { puzzle: &puzzle, outcome, flags: &options.flags })?))
    })
}
