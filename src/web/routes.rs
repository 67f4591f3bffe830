//! Which page answers which address.

use std::sync::Arc;

use puzzledb::{Result, Shown};

use super::app::App;
use super::message::{Request, Response};
use super::pages::jobs::{actions, book, downloads, generate, import, marking, watch};
use super::pages::play::{game, lobby};
use super::pages::{editor, extras, home, puzzle, set, sql, steps};

type Handler = fn(&Arc<App>, &Request) -> Result<Response>;

/// What a route does, which decides its method and its limits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    /// A GET of a whole page, where an error is a page too.
    Page,
    /// A GET of anything else that is quick.
    Part,
    /// A GET that runs a user's SQL.
    Query,
    /// A GET that goes through a whole set or file.
    Long,
    /// A POST that needs no right to write.
    Trial,
    /// The same, which may have to search or generate.
    LongTrial,
    /// A POST that changes the database.
    Change,
}

const STYLE: &str = concat!(include_str!("assets/app.css"), include_str!("assets/play.css"));

fn script(text: &str) -> Result<Response> {
    Ok(Response::Asset("text/javascript; charset=utf-8", text.to_owned()))
}

pub(super) fn route(path: &str) -> Option<(Sort, Handler)> {
    use Sort::*;
    Some(match path {
        "" => (Page, home::sets),
        "search" => (Page, home::search),
        "set" => (Page, set::page),
        "set/count" => (Part, set::count),
        "set/charts" => (Part, set::charts),
        "puzzle" => (Page, puzzle::page),
        "puzzle/copies" => (Part, puzzle::copies),
        "puzzle/paper" => (Part, extras::paper),
        "puzzle/level" => (Part, puzzle::level),
        "puzzle/word" => (Part, extras::word),
        "puzzle/steps" => (Part, steps::step),
        "picture.svg" => (Part, puzzle::picture),
        "sql" => (Page, sql::page),
        "sql/rows" => (Query, sql::rows),
        "sql/download" => (Long, sql::download),
        "export" => (Long, downloads::export),
        "worksheet" => (Long, downloads::worksheet),
        "import" => (Page, import::page),
        "import/trial" => (Long, import::trial),
        "import/start" => (Change, import::start),
        "generate" => (Page, generate::page),
        "generate/start" => (Change, generate::start),
        "samples" => (Change, generate::samples),
        "solve" => (Change, actions::solve),
        "rate" => (Change, actions::rate),
        "subset" => (Change, actions::subset),
        "split" => (Change, actions::split),
        "rename" => (Change, actions::rename),
        "remove" => (Change, actions::remove),
        "players" => (Page, marking::players),
        "players/scores" => (Query, marking::scores),
        "mark" => (Page, marking::page),
        "mark/trial" => (Long, marking::trial),
        "mark/download" => (Long, marking::marks),
        "mark/keep" => (Change, marking::keep),
        "book" => (Page, book::page),
        "book/make" => (Trial, book::make),
        "job" => (Page, watch::page),
        "job/progress" => (Part, watch::progress),
        "job/file" => (Part, watch::file),
        "job/cancel" => (Trial, watch::cancel),
        "play" => (Page, lobby::page),
        "play/next" => (LongTrial, lobby::next),
        "play/name" => (Change, lobby::name),
        "game" => (Page, game::page),
        "game/act" => (Trial, game::act),
        "game/clock" => (Trial, game::clock),
        "game/discard" => (Trial, game::discard),
        "edit" => (Page, editor::page),
        "edit/trial" => (Trial, editor::trial),
        "edit/save" => (Change, editor::save),
        "app.css" => {
            (Part, |_, _| Ok(Response::Asset("text/css; charset=utf-8", STYLE.to_owned())))
        }
        "app.js" => (Part, |_, _| script(include_str!("assets/app.js"))),
        "forms.js" => (Part, |_, _| script(include_str!("assets/forms.js"))),
        "parts.js" => (Part, |_, _| script(include_str!("assets/parts.js"))),
        "board.js" => (Part, |_, _| script(include_str!("assets/board.js"))),
        "play.js" => (Part, |_, _| script(include_str!("assets/play.js"))),
        "steps.js" => (Part, |_, _| script(Shown::SCRIPT)),
        _ => return None,
    })
}
