//! An HTML page that needs nothing else.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use puzzledb_games::draw::Text;
use puzzledb_games::model::Language;

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// `sort` is the class of its body.
pub(crate) fn page(
    title: &str,
    sort: &str,
    language: Language,
    style: &str,
    body: &Markup,
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(language.pick("en", "fr")) {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            link rel="icon" href="data:,";
            title { (Text(title)) }
            style { (PreEscaped(style)) }
            body class=(sort) { (body) }
        }
        "\n"
    };
    page.into_string()
}
