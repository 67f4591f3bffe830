//! The page where a player chooses a puzzle, or goes on with a game.

use std::sync::Arc;
use std::time::Duration;

use maud::{Markup, PreEscaped, html};
use puzzledb::text::counted;
use puzzledb::{
    Database, Existing, GenerateOptions, Kind, Place, Result, SavedGame, Selection, Target, bail,
    fault_of, fresh_seed,
};

use crate::web::app::App;
use crate::web::message::{Request, Response, link};
use crate::web::pages::fields::{expect_named_dice, hidden};
use crate::web::pages::filter::{self, equals, levels};
use crate::web::pages::parts::{bare_picture, shortened};

/// How long a stored puzzle of a level is looked for before one is generated, and one of a set before giving up.
const QUICK_SEARCH: Duration = Duration::from_secs(1);
const LONG_SEARCH: Duration = Duration::from_secs(20);
/// How many of the games in progress have a picture.
const MOST_DRAWN: usize = 24;
/// The lexicons that Boggle has dice for.
const LANGUAGES: [(&str, &str); 2] = [("en", "English"), ("fr", "French")];

pub(crate) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
    let db = app.store.read(&request.monitor)?;
    let games = app.games.in_progress(&db)?;
    let body = html! {
        div.row.spread {
            h1 { "Play" }
            @if !app.store.read_only {
                form.row method="post" action="play/name" autocomplete="off" data-quietly {
                    label { "Your name" input name="player" value=(db.player()?) maxlength="60"; }
                }
            }
        }
        @if app.store.read_only { p.notice { "This server is read-only, so games last until it stops." } }
        @if !games.is_empty() {
            h2 { "Games in progress" }
            div.gallery { @for (at, game) in games.iter().enumerate() { (card(&db, game, at < MOST_DRAWN)?) } }
            h2 { "A new game" }
        }
        div.sets {
            @for kind in Kind::all() {
                form.card method="post" action="play/next" aria-label=(kind.name()) {
                    (hidden("kind", kind.name()))
                    h3.kind { (kind.name()) }
                    p.quiet { (kind.about()) "." }
                    @if kind.name() == "boggle" {
                        label { "Words" select name="lexicon" { @for (code, language) in LANGUAGES { option value=(code) { (language) } } } }
                    }
                    div.row.levels { @for level in levels() { button.kind name="level" value=(level) { (level) } } }
                }
            }
        }
    };
    Ok(Response::Page("Play".to_owned(), body))
}

fn card(db: &Database, game: &SavedGame, is_drawn: bool) -> Result<Markup> {
    let (number, kind) = (game.number.unwrap_or_default(), Kind::named(&game.kind)?);
    // A round's dice stay hidden while its clock is stopped.
    let is_drawn = is_drawn && !kind.controls().takes_words;
    let shown = is_drawn.then(|| fault_of(bare_picture(db, &game.kind, game.id))).transpose()?;
    let day = game.played_at.split('T').next().unwrap_or_default();
    Ok(html! {
        div.card {
            a.resume href=(link("game", &[("n", &number)])) {
                div.picture aria-hidden="true" { @if let Some(Ok(shown)) = shown { (PreEscaped(shown.drawing)) } }
                b.kind { (game.kind) " #" (game.id) }
                span.quiet { (shortened(&game.player)) ", " (counted(game.moves.len(), "move")) br; (day) }
            }
            form method="post" action=(link("game/discard", &[("n", &number)])) data-confirm="Discard this game and its moves?" {
                button.plain { "Discard" }
            }
        }
    })
}

pub(crate) fn name(app: &Arc<App>, request: &Request) -> Result<Response> {
    app.store.write(&request.monitor)?.set_player(request.get("player"))?;
    Ok(Response::Done("play".to_owned()))
}

/// Leads to a puzzle that the player has not tried: of a set and its filter, or of a kind and a level.
pub(crate) fn next(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, after) = (app.store.write(&request.monitor)?, request.parsed("after")?);
    let (kind, id) = match request.given("name") {
        Some(_) => of_set(&db, request, after)?,
        None => (request.kind()?.name(), of_level(app, &db, request, after)?),
    };
    let series = request.parameters.iter().filter(|(name, _)| name != "after");
    let series = form_urlencoded::Serializer::new(String::new()).extend_pairs(series).finish();
    Ok(Response::Done(link("game", &[("kind", &kind), ("id", &id), ("series", &series)])))
}

fn of_set(db: &Database, request: &Request, after: Option<i64>) -> Result<(&'static str, i64)> {
    let selection = filter::selection(request)?;
    for start in after.into_iter().chain([i64::MIN]) {
        if let Some(id) =
            db.untried(&selection, start, LONG_SEARCH)?.filter(|&id| Some(id) != after)
        {
            return Ok((db.list(&selection, Place::First, 0)?.kind, id));
        }
    }
    bail!(
        "no other puzzle of `{}` is left for you to try; the Play page makes new ones",
        request.get("name")
    );
}

fn of_level(app: &App, db: &Database, request: &Request, after: Option<i64>) -> Result<i64> {
    let kind = request.kind()?.name();
    let mut conditions =
        ["lexicon", "level"].into_iter().filter_map(|column| equals(request, column));
    let selection = conditions.try_fold(Selection::of_kind(kind), |all, next| all.and(&next))?;
    let time = if app.store.read_only { LONG_SEARCH } else { QUICK_SEARCH };
    if let Some(id) = db.untried(&selection, after.unwrap_or(i64::MIN), time)? {
        return Ok(id);
    }
    if app.store.read_only {
        bail!("no stored puzzle of that level is left, and a read-only server makes none");
    }
    let (mut options, mut target) = (GenerateOptions::default(), Target::default());
    expect_named_dice(request.get("lexicon"))?;
    let flags = [("level", request.given("level")), ("dice", request.given("lexicon"))];
    options.flags =
        flags.into_iter().filter_map(|(name, it)| Some((name.to_owned(), it?))).collect();
    (options.count, options.seed) = (Some(1), fresh_seed());
    let set = format!("play-{kind}");
    (target.set, target.existing) = (Some(set.clone()), Existing::Append);
    db.generate(kind, &options, &target)?;
    Ok(db.list(&Selection::of_set(set), Place::Last, 1)?.ids.pop().unwrap_or_default())
}
