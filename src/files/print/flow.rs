//! Marks, strips of them, and the pages that strips fill.

use std::sync::Arc;

use puzzledb_games::draw::Svg;

use super::font::Font;

/// Across, then down.
pub(super) type Point = (f64, f64);

/// Lengths that were shared out may add up to this much more than the whole.
const SLACK: f64 = 1e-6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// Where its point lies in a width.
    pub(super) fn within(self, width: f64) -> f64 {
        width * f64::from(self as u8) / 2.0
    }
}

#[derive(Clone)]
pub(super) struct Text {
    pub(super) words: String,
    pub(super) font: Font,
    pub(super) align: Align,
}

/// What a page number can be asked of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Chapter(usize),
    Puzzle(usize),
    Solution(usize),
}

#[derive(Clone)]
pub(super) enum Mark {
    /// Its point is on the baseline.
    Text(Text),
    /// Text that will end with the number of a target's page.
    Reference(Text, Target),
    Target(Target),
    /// A level line, which is black unless it is to write on.
    Rule {
        length: f64,
        is_faint: bool,
    },
    /// With the points that one of its units takes.
    Picture(Arc<Svg>, f64),
}

#[derive(Clone, Default)]
pub(super) struct Strip {
    pub(super) height: f64,
    pub(super) marks: Vec<(Point, Mark)>,
}

impl Strip {
    pub(super) fn blank(height: f64) -> Self {
        Self { height, marks: Vec::new() }
    }

    /// A line of text.
    pub(super) fn line(words: String, font: Font, align: Align, width: f64) -> Self {
        let mut line = Self::blank(font.line());
        line.write((align.within(width), font.size), words, font, align);
        line
    }

    /// A strip for each line of a paragraph.
    pub(super) fn paragraph(text: &str, font: Font, align: Align, width: f64) -> Vec<Self> {
        font.wrapped(text, width).into_iter().map(|it| Self::line(it, font, align, width)).collect()
    }

    /// A line across, in the middle of a space.
    pub(super) fn rule(length: f64, height: f64) -> Self {
        Self { height, marks: vec![((0.0, height / 2.0), Mark::Rule { length, is_faint: false })] }
    }

    pub(super) fn write(&mut self, at: Point, words: String, font: Font, align: Align) {
        self.marks.push((at, Mark::Text(Text { words, font, align })));
    }

    /// Lays another over it, and grows if it must.
    pub(super) fn lay(&mut self, (left, top): Point, other: Self) {
        self.height = self.height.max(top + other.height);
        self.marks.extend(other.marks.into_iter().map(|((x, y), it)| ((left + x, top + y), it)));
    }

    pub(super) fn push(&mut self, below: Self) {
        self.lay((0.0, self.height), below);
    }
}

/// One under another.
impl FromIterator<Strip> for Strip {
    fn from_iter<I: IntoIterator<Item = Self>>(strips: I) -> Self {
        let mut whole = Self::default();
        strips.into_iter().for_each(|strip| whole.push(strip));
        whole
    }
}

pub(super) struct Flow {
    pub(super) width: f64,
    pub(super) height: f64,
    full: Vec<Strip>,
    page: Strip,
}

impl Flow {
    pub(super) fn new((width, height): Point) -> Self {
        Self { width, height, full: Vec::new(), page: Strip::default() }
    }

    /// The height that is left on this page after a gap.
    pub(super) fn room(&self, gap: f64) -> f64 {
        if self.page.height == 0.0 { self.height } else { self.height - self.page.height - gap }
    }

    /// Adds a strip under a gap, or else at the top of the next page.
    pub(super) fn put(&mut self, gap: f64, strip: Strip) {
        if strip.height > self.room(gap) + SLACK {
            self.turn();
        }
        self.page.lay((0.0, self.height - self.room(gap)), strip);
    }

    /// Adds strips that may be parted, with a gap before the first.
    pub(super) fn pour(&mut self, mut gap: f64, strips: impl IntoIterator<Item = Strip>) {
        strips.into_iter().for_each(|strip| self.put(std::mem::take(&mut gap), strip));
    }

    /// Ends the page, unless it is empty.
    pub(super) fn turn(&mut self) {
        let page = std::mem::take(&mut self.page);
        self.full.extend((!page.marks.is_empty()).then_some(page));
    }

    /// Takes the pages so far.
    pub(super) fn pages(&mut self) -> Vec<Strip> {
        self.turn();
        std::mem::take(&mut self.full)
    }
}
