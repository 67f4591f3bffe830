//! Making a book from a recipe, which a set's form can write.

use std::io::Write;
use std::sync::Arc;

use maud::html;
use puzzledb::text::counted;
use puzzledb::{Book, Result, Source};
use tempfile::NamedTempFile;

use super::watch;
use crate::web::app::App;
use crate::web::jobs::Report;
use crate::web::message::{Request, Response, link};
use crate::web::pages::filter;

/// The recipe for the puzzles of a set that its filter keeps.
fn recipe_of_set(request: &Request) -> Result<String> {
    // A string of JSON is one of TOML too.
    let line = |key: &str, text: Option<String>| {
        text.map(|text| format!("{key} = {}\n", serde_json::Value::from(text))).unwrap_or_default()
    };
    let (selection, title) =
        (filter::selection(request)?, request.name("title").or(request.name("name")));
    let lines = [
        line("title", title),
        line("author", request.name("author")),
        line("trim", request.given("trim")),
        line("lang", request.given("lang")),
        format!("large-print = {}\n", request.given("large-print").is_some()),
        "\n[[section]]\n".to_owned(),
        line("title", request.name("name")),
        line("set", selection.set),
        line("where", selection.condition),
    ];
    Ok(lines.concat())
}

fn recipe(request: &Request) -> Result<String> {
    match (request.given("recipe"), request.given("name")) {
        (None, Some(_)) => recipe_of_set(request),
        (recipe, _) => Ok(recipe.unwrap_or(Book::EXAMPLE.to_owned())),
    }
}

pub(crate) fn page(_: &Arc<App>, request: &Request) -> Result<Response> {
    let body = html! {
        h1 { "Make a book" }
        p.quiet { "A recipe says what each section takes: new puzzles, or those of a set. It is not stored, so copy one that you want to keep." }
        form method="post" action="book/make" autocomplete="off" data-draft {
            textarea.code name="recipe" rows="22" aria-label="Recipe" spellcheck="false" required { "\n" (recipe(request)?) }
            div.row { button.primary { "Make the PDF" } }
        }
    };
    Ok(Response::Page("Book".to_owned(), body))
}

pub(crate) fn make(app: &Arc<App>, request: &Request) -> Result<Response> {
    let recipe = recipe(request)?;
    let (book, editor) =
        (Book::read(&Source::text("the recipe", &*recipe))?, link("book", &[("recipe", &recipe)]));
    let name = format!(
        "{}.pdf",
        request.name("title").or(request.name("name")).unwrap_or("book".to_owned())
    );
    watch::start(app, request, "Making a book".to_owned(), move |db| {
        let (pages, mut file) = (book.lay_out(Some(db), db.monitor())?, NamedTempFile::new()?);
        file.write_all(&pages.pdf()?)?;
        Ok(Report {
            lines: vec![format!("made {}", counted(pages.count(), "page"))],
            links: vec![("Edit the recipe".to_owned(), editor)],
            file: Some((Arc::new(file), name)),
        })
    })
}
