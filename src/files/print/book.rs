//! The pages of a book: its title, its contents, its chapters of puzzles, and their solutions.

use std::collections::BTreeMap;

use puzzledb_games::model::{Error, fault};

use super::figure::{Item, Style};
use super::flow::{Align, Flow, Mark, Point, Strip, Target, Text};
use super::font::Font;
use super::grid::{Density, scale_alone, set_keys, set_questions};
use super::pages::Pages;
use super::paper::{INCH, Paper};

/// The top, bottom and outer margins.
const MARGIN: f64 = 0.5 * INCH;

/// The inner margin in inches, for a book of up to so many pages. Each is a quarter of an inch over the
/// least that Amazon's print on demand takes, since a pencil has to get in there.
const GUTTERS: [(usize, f64); 5] =
    [(150, 0.625), (300, 0.75), (500, 0.875), (700, 1.0), (usize::MAX, 1.125)];

pub(crate) struct BookDesign<'a> {
    pub(crate) title: &'a str,
    pub(crate) subtitle: Option<&'a str>,
    pub(crate) author: Option<&'a str>,
    /// What the back of the title page says.
    pub(crate) copyright: Option<&'a str>,
    pub(crate) trim: Paper,
    pub(crate) style: Style,
}

/// A section of the book.
pub(crate) struct Chapter<'a> {
    pub(crate) title: &'a str,
    /// The author's own words, before the rules.
    pub(crate) text: Option<&'a str>,
    pub(crate) rules: Vec<String>,
    pub(crate) task: String,
    pub(crate) per_page: Option<usize>,
    /// Each with its solution.
    pub(crate) puzzles: Vec<[Item; 2]>,
}

/// A page, and what its foot says beside its number. The pages before the contents have no foot.
type Leaf<'a> = (Strip, Option<&'a str>);

impl<'a> BookDesign<'a> {
    /// The book, and the places of the chapters that have fewer puzzles to a page than they ask for. An error
    /// comes with the place of its chapter.
    pub(crate) fn lay_out(
        &self,
        chapters: &mut [Chapter<'a>],
    ) -> Result<(Pages, Vec<usize>), (usize, Error)> {
        let language = self.style.language;
        let puzzles = chapters.iter_mut().flat_map(|chapter| &mut chapter.puzzles);
        for (number, [question, solution]) in (1..).zip(puzzles) {
            let (here, there) = (Target::Puzzle(number), Target::Solution(number));
            (question.heading, solution.heading) = (number.to_string(), number.to_string());
            (question.target, solution.target) = (Some(here), Some(there));
            question.reference =
                Some((language.pick("Solution: page ", "Solution : page "), there));
            solution.reference = Some(("page ", here));
        }
        // A wider gutter may itself take more pages.
        let mut least = 0;
        loop {
            let &(most, gutter) =
                GUTTERS.iter().find(|it| it.0 >= least).expect("the last has no limit");
            let Paper { width, height } = self.trim;
            let frame = (width - MARGIN - gutter * INCH, height - 2.0 * MARGIN);
            let (leaves, sparser) = self.leaves(chapters, frame)?;
            least = leaves.len();
            if least <= most {
                let pages = Pages {
                    title: self.title.to_owned(),
                    author: self.author.map(str::to_owned),
                    style: self.style,
                    paper: Some(self.trim),
                    frame,
                    corners: [(gutter * INCH, MARGIN), (MARGIN, MARGIN)],
                    pages: self.numbered(leaves, frame),
                };
                return Ok((pages, sparser));
            }
        }
    }

    fn leaves(
        &self,
        chapters: &[Chapter<'a>],
        frame: Point,
    ) -> Result<(Vec<Leaf<'a>>, Vec<usize>), (usize, Error)> {
        let (style, mut leaves, mut sparser) = (self.style, Vec::new(), Vec::new());
        let body = (frame.0, frame.1 - 2.0 * style.font(9.0).line());
        let (mut flow, say) =
            (Flow::new(body), |english, french| style.language.pick(english, french));
        let mut close = |flow: &mut Flow, foot: Option<&'a str>, fills_its_sheet: bool| {
            leaves.extend(flow.pages().into_iter().map(|page| (page, foot)));
            if fills_its_sheet && leaves.len() % 2 == 1 {
                leaves.push((Strip::default(), None));
            }
        };
        self.title_pages(&mut flow);
        close(&mut flow, None, true);

        let solutions = "Solutions";
        self.heading(&mut flow, say("Contents", "Sommaire"));
        for (at, Chapter { title, puzzles, .. }) in chapters.iter().enumerate() {
            let numbers = match &puzzles[..] {
                [[first, _], .., [last, _]] => format!("{}–{}", first.heading, last.heading),
                only => only.iter().map(|[only, _]| &*only.heading).collect(),
            };
            let numbers = format!(
                "{} {numbers}",
                if puzzles.len() > 1 { say("puzzles", "grilles") } else { say("puzzle", "grille") }
            );
            self.entry(&mut flow, title, Some(numbers), Target::Chapter(at));
        }
        self.entry(&mut flow, solutions, None, Target::Chapter(chapters.len()));
        close(&mut flow, Some(""), true);

        for (at, chapter) in chapters.iter().enumerate() {
            let questions = Vec::from_iter(chapter.puzzles.iter().map(|[question, _]| question));
            if let Some(large) =
                questions.iter().position(|it| scale_alone(it, body, style).is_none())
            {
                let fault = fault!(
                    "its puzzle {} does not fit on a page with its type at {} pt; give a larger \
                     `trim` or a smaller `smallest-type`, or take smaller puzzles",
                    large + 1,
                    style.smallest
                );
                return Err((at, fault));
            }
            self.opening(&mut flow, at, chapter);
            let density = chapter.per_page.map_or(Density::Usual(&[4, 2]), Density::Asked);
            sparser.extend(set_questions(&mut flow, &questions, density, style).then_some(at));
            close(&mut flow, Some(chapter.title), false);
        }

        flow.put(0.0, target(Target::Chapter(chapters.len())));
        self.heading(&mut flow, solutions);
        for chapter in chapters {
            let keys = Vec::from_iter(chapter.puzzles.iter().map(|[_, solution]| solution));
            set_keys(&mut flow, &keys, style);
        }
        close(&mut flow, Some(solutions), true);
        Ok((leaves, sparser))
    }

    /// The title page, and its back.
    fn title_pages(&self, flow: &mut Flow) {
        let (style, width) = (self.style, flow.width);
        // A title is smaller rather than broken inside a word.
        let longest = self.title.split_whitespace().map(|word| Font::bold(1.0).width(word));
        let size = (0.98 * width / longest.fold(11.0, f64::max)).min(44.0);
        let centred = |text: &str, font| paragraphs(text, font, Align::Centre, width);
        flow.put(0.0, Strip::blank(0.22 * flow.height));
        flow.pour(0.0, centred(self.title, Font::bold(style.font(size).size)));
        let mut rule = Strip::default();
        rule.lay((width / 3.0, 0.0), Strip::rule(width / 3.0, 36.0));
        flow.put(0.0, rule);
        flow.pour(0.0, self.subtitle.iter().flat_map(|it| centred(it, style.font(0.48 * size))));
        let author = self.author.iter().flat_map(|it| centred(it, style.font(0.48 * size)));
        flow.pour(0.16 * flow.height, author);
        flow.turn();
        if let Some(text) = self.copyright {
            let lines = paragraphs(text, style.font(9.0), Align::Left, width);
            let above = flow.height - lines.iter().map(|line| line.height).sum::<f64>();
            flow.put(0.0, Strip::blank(above.max(0.0)));
            flow.pour(0.0, lines);
        }
    }

    fn heading(&self, flow: &mut Flow, title: &str) {
        let font = Font::bold((1.4 * self.style.smallest).max(20.0));
        flow.pour(0.0, paragraphs(title, font, Align::Left, flow.width));
        flow.put(0.0, Strip::rule(flow.width, 8.0));
    }

    /// A line of the contents.
    fn entry(&self, flow: &mut Flow, title: &str, numbers: Option<String>, target: Target) {
        let (width, font) = (flow.width, self.style.font(12.0));
        let room = width - font.width(" 00000");
        let mut lines = paragraphs(title, Font::bold(font.size), Align::Left, room);
        let number = Text { words: String::new(), font, align: Align::Right };
        lines[0].marks.push(((width, font.size), Mark::Reference(number, target)));
        lines.extend(numbers.map(|it| Strip::line(it, self.style.font(10.0), Align::Left, room)));
        flow.put(font.size, lines.into_iter().collect());
    }

    /// A chapter's title and its rules.
    fn opening(&self, flow: &mut Flow, at: usize, chapter: &Chapter) {
        let (width, font) = (flow.width, self.style.font(10.0));
        flow.put(0.0, target(Target::Chapter(at)));
        self.heading(flow, chapter.title);
        let gap = 0.5 * font.size;
        flow.pour(gap, chapter.text.iter().flat_map(|it| paragraphs(it, font, Align::Left, width)));
        flow.pour(gap, Style::prose(&[chapter.rules.join(" ")], font, width));
        flow.pour(
            gap,
            Style::prose(std::slice::from_ref(&chapter.task), Font::bold(font.size), width),
        );
    }

    /// The pages with their feet, and with the number that each reference asks for.
    fn numbered(&self, leaves: Vec<Leaf>, (width, height): Point) -> Vec<Strip> {
        let mut places = BTreeMap::new();
        for (number, (page, _)) in (1usize..).zip(&leaves) {
            for (_, mark) in &page.marks {
                if let Mark::Target(target) = mark {
                    places.insert(*target, number);
                }
            }
        }
        let font = self.style.font(9.0);
        let finish = |(number, (mut page, foot)): (usize, Leaf)| {
            for (_, mark) in &mut page.marks {
                if let Mark::Reference(text, target) = mark {
                    text.words += &places[target].to_string();
                }
            }
            if let Some(foot) = foot {
                let (y, indent) = (height - font.line() + font.size, font.width("000000"));
                let (align, edge, inward) = match number % 2 {
                    1 => (Align::Right, width, -indent),
                    _ => (Align::Left, 0.0, indent),
                };
                page.write((edge, y), number.to_string(), Font::bold(font.size), align);
                let foot = font.shortened(&foot.replace('\n', " "), width - indent);
                page.write((edge + inward, y), foot, font, align);
            }
            page
        };
        (1..).zip(leaves).map(finish).collect()
    }
}

fn target(target: Target) -> Strip {
    Strip { height: 0.0, marks: vec![((0.0, 0.0), Mark::Target(target))] }
}

/// An author's text, whose line ends are kept.
fn paragraphs(text: &str, font: Font, align: Align, width: f64) -> Vec<Strip> {
    text.split('\n').flat_map(|line| Strip::paragraph(line, font, align, width)).collect()
}
