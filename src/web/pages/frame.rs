//! What goes around every page, and errors.

use maud::{DOCTYPE, Markup, html};
use puzzledb::Error;
use puzzledb::text::printable;

use crate::web::app::App;
use crate::web::message::link;
use crate::web::words::told;

pub(crate) fn page(app: &App, base: &str, path: &str, title: &str, body: &Markup) -> String {
    let mut tabs = vec![
        ("play", "Play"),
        ("", "Sets"),
        ("sql", "SQL"),
        ("players", "Players"),
        ("book", "Book"),
    ];
    if !app.store.read_only {
        tabs.extend([("import", "Import"), ("generate", "Generate")]);
    }
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            base href=(base);
            title { (printable(title)) " · puzzledb" }
            link rel="icon" href="data:,";
            link rel="stylesheet" href="app.css";
            script type="module" src="app.js" {}
            body {
                header.top {
                    a.brand href="." { "puzzledb" small { (app.store.name) @if app.store.read_only { ", read-only" } } }
                    nav aria-label="Main" {
                        @for (to, name) in tabs {
                            a href=(format!("./{to}")) aria-current=[(to == path).then_some("page")] { (name) }
                        }
                    }
                    @if path != "search" { (search("")) }
                }
                main {
                    @if let Some((number, title)) = app.jobs.running().filter(|_| path != "job") {
                        p.notice { a href=(link("job", &[("n", &number)])) { (printable(&title)) } " is running." }
                    }
                    (body)
                }
            }
        }
    };
    page.into_string()
}

/// The search box, which keeps the lines of a pasted puzzle.
pub(crate) fn search(text: &str) -> Markup {
    html! {
        form role="search" method="post" action="search" autocomplete="off" data-applies[!text.is_empty()] {
            textarea role="searchbox" name="q" rows=(text.lines().count().clamp(1, 12)) wrap="off" spellcheck="false" enterkeyhint="search"
                placeholder="Id, name or a pasted puzzle" aria-label="Search" required { "\n" (text) }
        }
    }
}

/// A message of the library as a sentence, with what it puts between backquotes as code.
pub(crate) fn prose(message: &str) -> Markup {
    let mut letters = message.chars();
    let is_plain_word =
        message.split(' ').next().is_some_and(|word| word.chars().all(|c| c.is_ascii_lowercase()));
    let first = letters.next().map(|c| if is_plain_word { c.to_ascii_uppercase() } else { c });
    let sentence = String::from_iter(first.into_iter().chain(letters));
    html! { @for (at, part) in printable(&sentence).split('`').enumerate() { @if at % 2 == 1 { code { (part) } } @else { (part) } } }
}

pub(crate) fn error(message: &str) -> Markup {
    html! { p.error role="alert" { (prose(message)) } }
}

pub(crate) fn fault(fault: &Error) -> Markup {
    error(&told(fault))
}

pub(crate) fn notes(notes: &[String]) -> Markup {
    html! { @for note in notes { p.notice { (prose(note)) } } }
}

/// A way back to the page at `origin`.
pub(crate) fn back(origin: &str) -> Markup {
    html! { a.button href={ "./" (origin) } { "Go back" } }
}

pub(crate) fn failure(message: &str, origin: &str) -> Markup {
    html! { h1 { "That did not work" } (error(message)) p { (back(origin)) } }
}
