//! Playing a puzzle. The browser keeps the moves and the clock, and the library judges each move.

use std::sync::Arc;

use maud::{Markup, PreEscaped, html};
use puzzledb::{Language, Mark, PlayOptions, Played, Result, Scene, Tile, Verdict};

use super::super::app::App;
use super::super::message::{Request, Response, puzzle_link};
use super::frame::prose;
use super::parts::{bare_picture, select, shortened};

pub(in super::super) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, kind, id) = (app.store.read(&request.monitor)?, request.kind()?, request.id()?);
    let (name, played) =
        (kind.name(), db.play(kind.name(), &id.to_string(), &[], &PlayOptions::default())?);
    let controls = kind.controls();
    let title = format!("#{id} {}", bare_picture(&db, name, id)?.caption.name.unwrap_or_default());
    let body = html! {
        p.crumbs { a href=(puzzle_link("puzzle", name, id)) { "Its answer and attempts" } " · " span.kind { (name) } }
        h1 { "Play " (shortened(&title)) }
        div #game.game data-kind=(name) data-moves=(puzzle_link("play/moves", name, id)) {
            div.table-top {
                @if let Some(backdrop) = &played.scene.backdrop {
                    div.backed.with-margin[backdrop.has_margin] {
                        div.backdrop aria-hidden="true" { (PreEscaped(&backdrop.svg)) }
                        div #board { (board(&played.scene)) }
                    }
                } @else {
                    div #board { (board(&played.scene)) }
                }
                @if !played.scene.symbols.is_empty() {
                    div.row.pad role="group" aria-label="Digits" {
                        @for symbol in &played.scene.symbols { button data-symbol=(symbol) { (symbol) } }
                        button data-symbol="" { "Erase" }
                        button #pencil aria-pressed="false" { "Pencil" }
                    }
                }
                @if controls.takes_words {
                    form #spelling.row {
                        input #word aria-label="Word" autocomplete="off" autocapitalize="none" spellcheck="false" placeholder="Your word";
                        button.primary { "Add" }
                        b #clock role="timer" {}
                    }
                }
            }
            div.side {
                div #state aria-live="polite" {}
                div.row {
                    button #undo { "Undo" } button #hint { "Hint" }
                    @if controls.may_be_unsolvable { button #unsolvable { "It has no solution" } }
                    button #end { @if controls.takes_words { "End the round" } @else { "Give up" } }
                    button #restart { "New game" }
                }
                div.row {
                    @if !app.store.read_only { label { "Your name" input #player value="me" maxlength="60"; } }
                    @for it in controls.settings { (select(it.name, it.label, it.choices, it.default)) }
                }
                h2 { "Rules" }
                @if played.scene.rules.is_empty() { p { (kind.rules(Language::English)) } }
                @for rule in &played.scene.rules { p { (rule) } }
                p { (controls.instructions) }
                p.quiet { "Arrow keys move over the board, Enter chooses, Ctrl+Z undoes and ? gives a hint." }
            }
        }
        script type="module" src="play.js" {}
    };
    Ok(Response::Page(format!("Play {title}"), body))
}

pub(in super::super) fn moves(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, kind, id) = (app.store.write(&request.monitor)?, request.kind()?, request.id()?);
    let mut options = PlayOptions::default();
    (options.hint, options.seed) =
        (request.given("hint").is_some(), request.parsed("seed")?.unwrap_or(0));
    let settings = kind.controls().settings.iter();
    options.flags =
        settings.filter_map(|it| Some((it.name.to_owned(), request.given(it.name)?))).collect();
    options.player = request.given("player").filter(|_| !app.store.read_only);
    let Played { scene, moves, refusal, hint, mark, ending, .. } =
        db.play(kind.name(), &id.to_string(), &Vec::from_iter(request.all("move")), &options)?;
    Ok(Response::Fragment(html! {
        (board(&scene))
        div data-played=(moves) data-over[mark.is_some()] {
            @if let Some(mark) = &mark { (verdict(mark, &ending, request.given("player").is_some() && !app.store.read_only)) }
            @if let Some(refusal) = refusal.filter(|_| mark.is_none()) { p.error { (prose(&refusal)) } }
            @if let Some(hint) = hint { p.notice { (prose(&hint)) } }
            ul.facts { @for fact in &scene.facts { li { (fact) } } }
        }
    }))
}

fn verdict(mark: &Mark, ending: &[String], is_kept: bool) -> Markup {
    let heading = match mark.verdict {
        _ if !ending.is_empty() => &ending[0],
        Verdict::Correct => "Solved. It cannot be done better.",
        Verdict::Legal => "Finished.",
        _ => "Not solved.",
    };
    html! {
        div class={ "verdict " (mark.verdict.name()) } role="status" {
            b { (heading) }
            p { (prose(&mark.detail)) "." }
            @for line in ending.iter().skip(1) { p.quiet { (line) } }
            @if is_kept { p.quiet { "The game is kept among this puzzle's attempts." } }
        }
    }
}

fn board(scene: &Scene) -> Markup {
    let said = |tile: &Tile| {
        let marks = tile
            .marks
            .iter()
            .copied()
            .filter(|mark| !mark.starts_with("wall") && !["dark", "die"].contains(mark));
        let pencilled = (!scene.symbols.is_empty() && !tile.notes.is_empty())
            .then(|| format!("pencilled {}", tile.notes.join(" ")));
        let text = Some(&*tile.text).filter(|text| text.contains(char::is_alphanumeric));
        Vec::from_iter(
            [&*tile.name].into_iter().chain(text).chain(marks).chain(pencilled.as_deref()),
        )
        .join(", ")
    };
    html! {
        div.board role="group" aria-label="Board" data-columns=(scene.columns) {
            @for tile in &scene.tiles {
                button class=(tile.marks.join(" ")) tabindex="-1" aria-label=(said(tile)) data-name=(tile.name) data-text=(tile.text)
                    data-move[tile.is_move] data-targets=[(!tile.targets.is_empty()).then(|| tile.targets.join(" "))] {
                    (tile.text)
                    @if !tile.notes.is_empty() && scene.symbols.is_empty() { small { (tile.notes.join(" ")) } }
                    @else if !tile.notes.is_empty() {
                        span.pencilled { @for symbol in &scene.symbols { span { @if tile.notes.contains(symbol) { (symbol) } } } }
                    }
                }
            }
        }
    }
}
