//! The pages of a worksheet: each student's questions, and their keys.

use super::figure::{Item, Style};
use super::flow::{Align, Flow, Mark, Point, Strip};
use super::font::Font;
use super::grid::{Density, scale_alone, set_keys, set_questions};
use super::pages::Pages;
use super::paper::{MM, Paper};
use super::worksheet_files::Worksheet;

const MARGIN: f64 = 14.0 * MM;

/// What all the pages of a worksheet have in common.
pub(crate) struct SheetDesign<'a> {
    pub(crate) title: &'a str,
    pub(crate) style: Style,
    pub(crate) paper: Option<Paper>,
    pub(crate) rules: Vec<String>,
    pub(crate) task: String,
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

impl SheetDesign<'_> {
    pub(crate) fn can_print(&self, question: &Item) -> bool {
        scale_alone(question, self.below(&self.question_head(None)), self.style).is_some()
    }

    /// The worksheet, and whether any page has fewer puzzles than were asked for.
    pub(crate) fn lay_out(&self, handouts: &[Handout]) -> (Worksheet, bool) {
        let density = self.per_page.map_or(Density::Usual(&[6, 4, 2]), Density::Asked);
        let (mut questions, mut key, mut is_sparser) = (self.no_pages(), self.no_pages(), false);
        for handout in handouts {
            let head = self.question_head(handout.student);
            let mut flow = Flow::new(self.below(&head));
            is_sparser |= set_questions(&mut flow, &handout.questions, density, self.style);
            questions.pages.extend(self.framed(&head, flow.pages(), handout, ""));

            let head = self.key_head(handout.student);
            let mut flow = Flow::new(self.below(&head));
            set_keys(&mut flow, &handout.keys, self.style);
            let part = self.style.language.pick("answers, ", "corrigé, ");
            key.pages.extend(self.framed(&head, flow.pages(), handout, part));
        }
        (Worksheet { questions, key }, is_sparser)
    }

    fn no_pages(&self) -> Pages {
        Pages {
            title: self.title.to_owned(),
            author: None,
            style: self.style,
            paper: self.paper,
            frame: self.frame(),
            corners: [(MARGIN, MARGIN); 2],
            pages: Vec::new(),
        }
    }

    fn frame(&self) -> Point {
        // The part of a page that both A4 and US Letter have, less what a browser may round away.
        let shared = Paper { width: Paper::A4.width, height: Paper::LETTER.height - 2.0 * MM };
        let Paper { width, height } = self.paper.unwrap_or(shared);
        (width - 2.0 * MARGIN, height - 2.0 * MARGIN)
    }

    /// The room between a head and the page's number.
    fn below(&self, head: &Strip) -> Point {
        let (width, height) = self.frame();
        (width, height - head.height - 1.6 * self.style.font(9.0).line())
    }

    fn title(&self) -> Strip {
        let (width, font) = (self.frame().0, Font::bold(self.style.font(14.0).size));
        let title = Strip::line(font.shortened(self.title, width), font, Align::Left, width);
        Strip::from_iter([title, Strip::rule(width, 5.0)])
    }

    fn question_head(&self, student: Option<&str>) -> Strip {
        let (width, font, language) = (self.frame().0, self.style.font(10.0), self.style.language);
        let (mut names, y) =
            (Strip::blank(self.style.handwriting() + 6.0), self.style.handwriting() - 3.0);
        let fields = [
            (language.pick("Name:", "Nom :"), student, 0.0, 0.68 * width),
            (language.pick("Date:", "Date :"), None, 0.7 * width, width),
        ];
        for (label, filled, left, right) in fields {
            let start = left + font.width(label) + 0.5 * font.size;
            let length = right - start;
            names.write((left, y), label.to_owned(), font, Align::Left);
            names.marks.push(((start, y + 0.3 * font.size), Mark::Rule { length, is_faint: true }));
            if let Some(name) = filled {
                names.write((start, y), font.shortened(name, length), font, Align::Left);
            }
        }
        let font = self.style.font(9.0);
        let rules = Style::prose(&[self.rules.join(" ")], font, width);
        let task = Style::prose(std::slice::from_ref(&self.task), Font::bold(font.size), width);
        let parts = [vec![self.title(), names], rules, task, vec![Strip::blank(self.style.gap())]];
        parts.into_iter().flatten().collect()
    }

    fn key_head(&self, student: Option<&str>) -> Strip {
        let (width, font) = (self.frame().0, Font::bold(self.style.font(10.0).size));
        let parts = [Some(self.style.language.pick("Answers", "Corrigé")), student];
        let words = font.shortened(&Vec::from_iter(parts.into_iter().flatten()).join(" · "), width);
        let line = Strip::line(words, font, Align::Left, width);
        Strip::from_iter([self.title(), Strip::blank(4.0), line, Strip::blank(self.style.gap())])
    }

    /// Pages under their head, and numbered.
    fn framed(&self, head: &Strip, pages: Vec<Strip>, handout: &Handout, part: &str) -> Vec<Strip> {
        let ((width, height), font, count) = (self.frame(), self.style.font(9.0), pages.len());
        let sheet = self.style.language.pick("sheet", "sujet");
        let sheet = handout.number.map(|number| format!("{sheet} {number} · ")).unwrap_or_default();
        let framed = |(number, body)| {
            let mut page = Strip::from_iter([head.clone(), body]);
            let foot = format!("{sheet}{part}page {number} / {count}");
            page.lay((0.0, height - font.line()), Strip::line(foot, font, Align::Centre, width));
            page
        };
        (1..).zip(pages).map(framed).collect()
    }
}
