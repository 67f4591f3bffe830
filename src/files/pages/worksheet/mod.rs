//! Sheets to print: each student's questions, and then the keys on pages of their own.

pub(crate) mod layout;

use maud::{Markup, PreEscaped, html};
use puzzledb_games::draw::{Text, short};
use puzzledb_games::model::{Language, wrapped};

use super::page::page;
use layout::{Item, Page, paginate, shortened};

/// What a page has left under its title and above its number, in millimetres.
const BELOW_TITLE: f64 = 226.0;
/// The height of the line for a name, and of a line of the rules, which has at least so many characters.
const NAME: f64 = 9.0;
const RULES_LINE: f64 = 4.1;
const RULES_COLUMNS: usize = 104;

/// What all the pages of a worksheet have in common.
pub(crate) struct Worksheet<'a> {
    pub(crate) title: &'a str,
    pub(crate) language: Language,
    pub(crate) rules: &'static str,
    pub(crate) task: &'static str,
    pub(crate) per_page: Option<usize>,
}

/// The puzzles of one student, or of everybody.
pub(crate) struct Handout<'a> {
    /// What goes on the name line.
    pub(crate) student: Option<&'a str>,
    /// What tells it from the others, if there are any.
    pub(crate) number: Option<usize>,
    pub(crate) questions: Vec<&'a Item>,
    pub(crate) keys: Vec<&'a Item>,
}

impl Worksheet<'_> {
    pub(crate) fn can_print(&self, question: &Item) -> bool {
        question.is_printable(self.question_height())
    }

    /// The page, and whether any sheet has fewer puzzles than were asked for.
    pub(crate) fn render(&self, handouts: &[Handout]) -> (String, bool) {
        let questions: Vec<_> = handouts
            .iter()
            .map(|it| paginate(&it.questions, self.question_height(), self.per_page))
            .collect();
        let is_sparser = questions.iter().any(|pages| {
            pages
                .iter()
                .rev()
                .skip(1)
                .any(|page| self.per_page.is_some_and(|wanted| page.placed.len() < wanted))
        });
        // A key is only read, so it can be smaller than its question.
        let per_key_page = self.per_page.filter(|&wanted| wanted > 6);
        let body = html! {
            @for (handout, pages) in handouts.iter().zip(&questions) { (self.sheets(handout, pages, false)) }
            @for handout in handouts { (self.sheets(handout, &paginate(&handout.keys, BELOW_TITLE - NAME, per_key_page), true)) }
        };
        (page(self.title, "worksheet", self.language, include_str!("sheet.css"), &body), is_sparser)
    }

    fn question_height(&self) -> f64 {
        let lines = wrapped(self.rules, RULES_COLUMNS - 8).len()
            + wrapped(self.task, RULES_COLUMNS - 8).len();
        BELOW_TITLE - NAME - RULES_LINE * lines as f64
    }

    fn sheets(&self, handout: &Handout, pages: &[Page], is_key: bool) -> Markup {
        let say = |english, french| self.language.pick(english, french);
        let student = handout.student.map(|name| shortened(name, 48));
        let number = handout.number.map(|number| format!("{} {number} · ", say("sheet", "sujet")));
        html! {
            @for (page_number, page) in (1..).zip(pages) {
                div.sheet {
                    h1 { (Text(&shortened(self.title, 60))) }
                    @if is_key {
                        p.name { b { (say("Answers", "Corrigé")) } @if let Some(student) = &student { code { (Text(student)) } } }
                    } @else {
                        p.name {
                            (say("Name:", "Nom :")) code.blank.long { (Text(student.as_deref().unwrap_or_default())) }
                            (say("Date:", "Date :")) code.blank {}
                        }
                        p.rules { b { (say("Rules. ", "Règles. ")) } (self.rules) }
                        p.rules { b { (say("Task. ", "Consigne. ")) } (self.task) }
                    }
                    (panels(page))
                    footer {
                        (number.as_deref().unwrap_or_default())
                        @if is_key { (say("answers, ", "corrigé, ")) }
                        "page " (page_number) " / " (pages.len())
                    }
                }
            }
        }
    }
}

fn panels(Page { columns, rows, placed }: &Page) -> Markup {
    html! {
        main style=(format!("grid-template: repeat({rows}, minmax(0, 1fr)) / repeat({columns}, minmax(0, 1fr))")) {
            @for it in placed {
                figure {
                    figcaption { (it.heading.join("\n")) }
                    @if let Some((svg, width, height)) = it.picture {
                        div style=(format!("width: {}mm; height: {}mm", short(width), short(height))) {
                            (PreEscaped(svg.render(&it.item.heading, false)))
                        }
                    }
                    @if !it.lines.is_empty() { pre { (it.lines.join("\n")) } }
                }
            }
        }
    }
}
