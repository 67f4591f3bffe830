//! A game. The server keeps its moves, and the script sends one action at a time and runs the clock.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use maud::{Markup, html};
use puzzledb::{
    Controls, Database, Kind, Language, Mark, Played, Result, SavedGame, Scene, Verdict, bail,
    fault_of, fresh_seed,
};

use super::board;
use crate::web::app::App;
use crate::web::long;
use crate::web::message::{Request, Response, link, puzzle_link};
use crate::web::pages::fields::{hidden, select};
use crate::web::pages::frame::{error, prose};
use crate::web::pages::parts::{bare_picture, enlargeable};

const ROUND_SECONDS: u64 = 180;
const ELSEWHERE: &str =
    "That was not played, since this game has gone on in another tab. This is how it stands.";

/// The game that a request names by its number, or else a new one of its puzzle.
fn asked(app: &App, db: &Database, request: &Request) -> Result<SavedGame> {
    if let Some(number) = request.parsed("n")? {
        return app.games.get(db, number);
    }
    let (kind, id) = (request.kind()?.name(), request.id()?);
    let mut game = db.new_game(kind, &id.to_string())?;
    let in_its_set = || -> Result<String> {
        let set = bare_picture(db, kind, id)?.caption.set;
        Ok(form_urlencoded::Serializer::new(String::new()).append_pair("name", &set).finish())
    };
    game.series = request.given("series").map_or_else(in_its_set, Ok)?;
    game.seed = fresh_seed();
    Ok(game)
}

/// What tells the start of one puzzle from that of another.
fn look(scene: &Scene) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(format!("{scene:?}"))
}

pub(crate) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
    let db = app.store.read(&request.monitor)?;
    let mut game = asked(app, &db, request)?;
    if game.number.is_none() {
        let is_same =
            |it: &SavedGame| (&it.kind, it.id, &it.player) == (&game.kind, game.id, &game.player);
        game = app.games.in_progress(&db)?.into_iter().find(is_same).unwrap_or(game);
    }
    let (kind, id, mut played) = (Kind::named(&game.kind)?, game.id, db.replay(&game, None)?);
    let (controls, mut series) = (kind.controls(), long::parameters(game.series.as_bytes())?);
    let address = link(
        "game/act",
        &[
            ("kind", &game.kind),
            ("id", &id),
            ("series", &game.series),
            ("look", &look(&played.scene)),
        ],
    );
    let is_covered = controls.takes_words && played.mark.is_none();
    if is_covered {
        played.scene.tiles.iter_mut().for_each(|tile| tile.text.clear());
    }
    played.refusal = None;
    // Its set may have been renamed since the game began.
    let stored = fault_of(bare_picture(&db, kind.name(), id))?.ok();
    if let Some(((_, set), stored)) = series.iter_mut().find(|it| it.0 == "name").zip(stored) {
        *set = stored.caption.set;
    }
    let level = series.iter().find(|(name, _)| name == "level").map(|(_, level)| level);
    let body = html! {
        div.heading {
            // A puzzle's name could give its answer away.
            h1 { span.kind { (kind.name()) } " #" (id) }
            @if let Some(level) = level { span.badge.level { (level) } }
        }
        div #game.game.covered[is_covered] data-kind=(kind.name()) data-act=(address) data-round=[controls.takes_words.then_some(ROUND_SECONDS)] {
            div.table-top {
                (enlargeable(board::labelled(&played.scene)))
                @if is_covered { (cover(&game, controls)) }
            }
            div.side {
                (entry(&played.scene, controls))
                (tools(app, &game, controls, &series, !played.scene.symbols.is_empty()))
                div #note role="alert" {}
                div #state aria-live="polite" { (state(app, &game, &played)) }
                h2 { "Rules" }
                @if played.scene.rules.is_empty() { p { (kind.rules(Language::English)) } }
                @for rule in &played.scene.rules { p { (rule) } }
                p { (controls.instructions) }
                p.quiet {
                    "Arrow keys move over the board, and Ctrl+Z undoes. ? gives a hint. "
                    @if controls.takes_words { "Space takes a die." }
                    @else if played.scene.symbols.is_empty() { "Enter chooses." }
                    @else { "Space turns Pencil on and off, and Delete erases." }
                }
            }
        }
        script type="module" src="play.js" {}
    };
    Ok(Response::Page(format!("Play #{id}"), body))
}

/// What lies over the dice while the clock is stopped.
fn cover(game: &SavedGame, controls: Controls) -> Markup {
    html! {
        form #cover.card {
            @if game.number.is_none() {
                p { "A round lasts " (ROUND_SECONDS / 60) " minutes." }
                @for it in controls.settings { (select(it.name, it.label, it.choices, it.default)) }
            }
            button.primary autofocus { @if game.number.is_none() { "Start" } @else { "Resume" } }
        }
    }
}

/// The digits to press, or the field for a word.
fn entry(scene: &Scene, controls: Controls) -> Markup {
    html! {
        @if !scene.symbols.is_empty() {
            div.pad role="group" aria-label="Digits" {
                @for symbol in &scene.symbols { button data-symbol=(symbol) data-in-play { (symbol) } }
            }
        }
        @if controls.takes_words {
            form #spelling.row autocomplete="off" {
                input #word aria-label="Word" autocapitalize="none" spellcheck="false" placeholder="Your word" data-in-play;
                button.primary data-in-play { "Add" }
                b #clock role="timer" {}
            }
        }
    }
}

/// The buttons. All that changes size comes after them, so they never move; and what ends a game is in a menu.
fn tools(
    app: &App,
    game: &SavedGame,
    controls: Controls,
    series: &[(String, String)],
    has_digits: bool,
) -> Markup {
    let ending = if controls.takes_words {
        ("End the round", "End the round now?")
    } else {
        ("Give up", "Give up this game?")
    };
    html! {
        div.tools.actions {
            @if has_digits {
                button #pencil aria-pressed="false" data-in-play { "Pencil" }
                button data-symbol="" data-in-play { "Erase" }
            }
            button #undo data-in-play { "Undo" }
            button #hint data-in-play { "Hint" }
            form #next method="post" action="play/next" {
                @for (name, value) in series { (hidden(name, value)) }
                (hidden("after", &game.id.to_string()))
                button { "Next" }
            }
            details.menu {
                summary.button { "More" }
                div.row {
                    @if controls.may_be_unsolvable {
                        button data-ending="!unsolvable" data-question="Answer that it has no solution? That ends the game." data-in-play { "It has no solution" }
                    }
                    button data-ending="!end" data-question=(ending.1) data-in-play { (ending.0) }
                    form #restart method="post" action="game/discard" {
                        input type="hidden" name="n" value=[game.number];
                        (hidden("again", "1"))
                        button { "Start again" }
                    }
                    @if !app.store.read_only {
                        label { "Your name" input #player value=(game.player) maxlength="60" autocomplete="off" data-in-play; }
                    }
                }
            }
        }
    }
}

/// Does one thing in a game, and gives its board and how it then stands.
pub(crate) fn act(app: &Arc<App>, request: &Request) -> Result<Response> {
    let db = app.store.write(&request.monitor)?;
    let before = asked(app, &db, request)?;
    let answer = |game: &SavedGame, played: &Played, fault: Option<&str>| {
        Ok(Response::Fragment(html! {
            (board::tiles(&played.scene))
            @if let Some(fault) = fault { div data-stale { (error(fault)) } }
            (state(app, game, played))
        }))
    };
    let as_it_stands = |game: &SavedGame| answer(game, &db.replay(game, None)?, Some(ELSEWHERE));
    if before.number.is_none()
        && request.parsed("look")? != Some(look(&db.replay(&before, None)?.scene))
    {
        bail!("the puzzle has been edited since this page was opened; reload it");
    }
    if before.is_over || request.parsed("revision")? != Some(before.revision) {
        return as_it_stands(&before);
    }
    let (mut game, action) = (before.clone(), request.get("do"));
    match action {
        "move" => game.moves.push(request.get("move").to_owned()),
        "hint" => game.hints += 1,
        "undo" => _ = game.moves.pop(),
        "name" if !app.store.read_only => game.player = db.set_player(request.get("player"))?,
        "start" if game.number.is_none() => {
            let settings = Kind::named(&game.kind)?.controls().settings.iter();
            game.flags = settings
                .filter_map(|it| Some((it.name.to_owned(), request.given(it.name)?)))
                .collect();
        }
        _ => {}
    }
    let mut played = db.replay(&game, request.parsed("stage")?)?;
    played.refusal.take_if(|_| action != "move");
    if played.refusal.is_some() {
        return answer(&before, &played, None);
    }
    // Looking or giving a name begins no game.
    let is_due = if game.number.is_some() {
        game != before
    } else {
        ["move", "hint", "start"].contains(&action)
    };
    if is_due {
        game.seconds = game.seconds.max(request.parsed("seconds")?.unwrap_or(0)).min(ROUND_SECONDS);
        if !app.games.save(&db, &mut game, &played)? {
            return as_it_stands(&asked(app, &db, request)?);
        }
    }
    answer(&game, &played, None)
}

pub(crate) fn clock(app: &Arc<App>, request: &Request) -> Result<Response> {
    if let Some((number, seconds)) = request.parsed("n")?.zip(request.parsed::<u64>("seconds")?) {
        app.games.save_clock(
            &app.store.write(&request.monitor)?,
            number,
            seconds.min(ROUND_SECONDS),
        )?;
    }
    Ok(Response::Fragment(html! {}))
}

/// Discards a game in progress. With `again` it leads to a new game of the same puzzle, whatever became of this.
pub(crate) fn discard(app: &Arc<App>, request: &Request) -> Result<Response> {
    let db = app.store.write(&request.monitor)?;
    let Some(number) = request.parsed("n")? else {
        return Ok(Response::Done(request.origin.clone()));
    };
    let SavedGame { kind, id, series, is_over, .. } = app.games.get(&db, number)?;
    let next = match request.given("again") {
        Some(_) => db
            .new_game(&kind, &id.to_string())
            .map(|_| link("game", &[("kind", &kind), ("id", &id), ("series", &series)]))?,
        None => "play".to_owned(),
    };
    if !is_over {
        app.games.discard(&db, number)?;
    }
    Ok(Response::Done(next))
}

fn state(app: &App, game: &SavedGame, played: &Played) -> Markup {
    let Played { scene, refusal, hint, has_more_hint, mark, ending, is_stored, .. } = played;
    html! {
        div data-number=[game.number] data-revision=(game.revision) data-seconds=(game.seconds) data-moves=(game.moves.len())
            data-over[mark.is_some()] data-more-hint[*has_more_hint] {
            @if let Some(mark) = mark {
                @if game.number.is_none() {
                    p.verdict { "This puzzle is finished as it stands, so there is nothing to play." }
                } @else {
                    (verdict(game, mark, ending, played.uncounted.as_deref(), !app.store.read_only))
                }
            } @else if !is_stored {
                p.quiet { "The puzzle has been edited or removed since this game began. You can finish it as it was." }
            }
            @if let Some(refusal) = refusal { (error(refusal)) }
            @if let Some(hint) = hint {
                p.notice { (prose(hint)) @if *has_more_hint { " " span.quiet { "Hint again says more." } } }
            }
            // An ending has the final score.
            @if ending.is_empty() { ul.facts { @for fact in &scene.facts { li { (fact) } } } }
            @if mark.is_none() { @for jumps in &scene.jumps { (board::jumps(jumps)) } }
        }
    }
}

fn verdict(
    game: &SavedGame,
    mark: &Mark,
    ending: &[String],
    uncounted: Option<&str>,
    may_keep: bool,
) -> Markup {
    let heading = match mark.verdict {
        _ if !ending.is_empty() => &ending[0],
        Verdict::Correct => "Solved.",
        Verdict::Legal => "Finished.",
        _ => "Not solved.",
    };
    html! {
        div class={ "verdict " (mark.verdict.name()) } role="status" {
            b { (heading) }
            @if ending.is_empty() { p { (prose(&mark.detail)) "." } }
            @for line in ending.iter().skip(1) { p.quiet { (line) } }
            p.quiet {
                @if let Some(why) = uncounted {
                    (prose(why)) ", so the game is not kept as an attempt."
                } @else {
                    @if may_keep { "The game is kept among this puzzle's attempts. " }
                    a href=(puzzle_link("puzzle", &game.kind, game.id)) { "See the answer" }
                }
            }
        }
    }
}
