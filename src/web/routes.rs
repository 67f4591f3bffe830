//! Which page answers which address.

use std::sync::Arc;

use puzzledb::{Result, Shown};

use super::app::App;
use super::message::{Request, Response};
use super::pages::{downloads, editor, extras, home, import, jobs, play, puzzle, set, sql};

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
        "puzzle/steps" => (Part, extras::steps),
        "picture.svg" => (Part, puzzle::picture),
        "sql" => (Page, sql::page),
        "sql/rows" => (Query, sql::rows),
        "sql/download" => (Long, downloads::rows),
        "export" => (Long, downloads::export),
        "worksheet" => (Long, downloads::worksheet),
        "import" => (Page, import::page),
        "import/trial" => (Long, import::trial),
        "import/start" => (Change, import::start),
        "samples" => (Change, jobs::samples),
        "solve" => (Change, jobs::solve),
        "rate" => (Change, jobs::rate),
        "subset" => (Change, jobs::subset),
        "job" => (Page, jobs::page),
        "job/progress" => (Part, jobs::progress),
        "job/cancel" => (Change, jobs::cancel),
        "play" => (Page, play::page),
        "play/moves" => (Trial, play::moves),
        "edit" => (Page, editor::page),
        "edit/trial" => (Trial, editor::trial),
        "edit/save" => (Change, editor::save),
        "app.css" => {
            (Part, |_, _| Ok(Response::Asset("text/css; charset=utf-8", STYLE.to_owned())))
        }
        "app.js" => (Part, |_, _| script(include_str!("assets/app.js"))),
        "play.js" => (Part, |_, _| script(include_str!("assets/play.js"))),
        "steps.js" => (Part, |_, _| script(Shown::SCRIPT)),
        _ => return None,
    })
}
