//! What goes around every page, and errors.

use maud::{DOCTYPE, Markup, html};
use puzzledb::text::printable;

use super::super::app::App;
use super::super::message::link;

pub(in super::super) fn page(
    app: &App,
    base: &str,
    path: &str,
    title: &str,
    body: &Markup,
) -> String {
    let mut tabs = vec![("", "Sets"), ("sql", "SQL")];
    tabs.extend((!app.store.read_only).then_some(("import", "Import")));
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
                    form role="search" action="search" {
                        input type="search" name="q" placeholder="Id, name or a pasted puzzle" aria-label="Search" required;
                    }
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

/// A message of the library as a sentence, with what it puts between backquotes as code.
pub(super) fn prose(message: &str) -> Markup {
    let mut letters = message.chars();
    let is_plain_word =
        message.split(' ').next().is_some_and(|word| word.chars().all(|c| c.is_ascii_lowercase()));
    let first = letters.next().map(|c| if is_plain_word { c.to_ascii_uppercase() } else { c });
    let sentence = String::from_iter(first.into_iter().chain(letters));
    html! { @for (at, part) in printable(&sentence).split('`').enumerate() { @if at % 2 == 1 { code { (part) } } @else { (part) } } }
}

pub(in super::super) fn error(message: &str) -> Markup {
    html! { p.error role="alert" { (prose(message)) } }
}

pub(in super::super) fn failure(message: &str) -> Markup {
    html! { h1 { "That did not work" } (error(message)) p { a href="." { "Go to the sets" } } }
}
