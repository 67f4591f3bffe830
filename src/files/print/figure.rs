//! One puzzle, or one key, at a size: its heading, its picture, its words and its room to write.

use std::sync::Arc;

use puzzledb_games::draw::{Panel, Svg, level_in_words};
use puzzledb_games::model::Language;

use super::flow::{Align, Mark, Point, Strip, Target, Text};
use super::font::Font;

/// The size that no text is under, as printers ask.
pub(crate) const SMALLEST_TYPE: f64 = 7.0;
/// The same in large print.
const LARGE_PRINT: f64 = 16.0;
/// A picture grows only until its smallest text is this size.
const LARGEST_TYPE: f64 = 32.0;

/// The space between a picture and the words above or below it.
const AROUND_PICTURE: f64 = 3.0;

/// What holds for every page.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) language: Language,
    pub(crate) has_colour: bool,
    /// No text is smaller, in pictures or out of them.
    pub(crate) smallest: f64,
}

impl Style {
    pub(crate) fn new(language: Language, has_colour: bool, is_large: bool) -> Self {
        Self { language, has_colour, smallest: if is_large { LARGE_PRINT } else { SMALLEST_TYPE } }
    }

    /// Type of this size, unless that is too small.
    pub(super) fn font(self, size: f64) -> Font {
        Font::regular(size.max(self.smallest))
    }

    /// The space between two figures.
    pub(super) fn gap(self) -> f64 {
        1.7 * self.smallest.min(12.0)
    }

    /// The height of a line of handwriting.
    pub(super) fn handwriting(self) -> f64 {
        (2.0 * self.smallest).max(22.0)
    }

    /// Paragraphs of our own, with curly apostrophes.
    pub(super) fn prose(text: &[String], font: Font, width: f64) -> Vec<Strip> {
        let set = |it: &String| Strip::paragraph(&it.replace('\'', "’"), font, Align::Left, width);
        text.iter().flat_map(set).collect()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Item {
    /// Its number or its id.
    pub(crate) heading: String,
    pub(crate) level: Option<&'static str>,
    /// A user's text, of which one line is shown.
    pub(crate) name: Option<String>,
    pub(super) lines: Vec<String>,
    /// What stands beside a box to tick.
    pub(crate) tick: Option<&'static str>,
    pub(super) target: Option<Target>,
    pub(super) reference: Option<(&'static str, Target)>,
    pub(super) picture: Option<Arc<Svg>>,
    pub(super) ruled: usize,
    pub(super) blanks: Vec<String>,
}

/// Questions that are printed together, and the rules that they share, which are printed once. They have
/// their levels only if all do, since the lack of one would give a puzzle away.
pub(crate) fn pose(panels: Vec<Panel>, language: Language) -> (Vec<String>, Vec<Item>) {
    let mut shared = panels.get(1).map(|it| it.rules.clone()).unwrap_or_default();
    shared.retain(|rule| panels.iter().all(|it| it.rules.contains(rule)));
    let has_levels = panels.iter().all(|it| it.level.is_some());
    let item = |mut panel: Panel| {
        panel.rules.retain(|rule| !shared.contains(rule));
        let level = panel.level.filter(|_| has_levels).map(|it| level_in_words(it, language));
        Item { level, ..Item::new(panel) }
    };
    let items = panels.into_iter().map(item).collect();
    (shared, items)
}

impl Item {
    /// With no heading yet.
    pub(crate) fn new(panel: Panel) -> Self {
        let Panel { picture, rules, lines, blanks, ruled, .. } = panel;
        let (picture, lines) = (picture.map(Arc::new), [rules, lines].concat());
        Self { picture, lines, blanks, ruled, ..Self::default() }
    }

    /// The width of its picture when the smallest text there has this size.
    pub(super) fn width_at(&self, size: f64) -> Option<f64> {
        self.picture.as_ref().map(|svg| svg.size().0 * size / svg.smallest())
    }

    /// The scale at which its picture fills a space. `None` if some text would be under `least`.
    pub(super) fn scale_in(&self, (width, height): Point, least: f64) -> Option<f64> {
        let Some(svg) = &self.picture else { return (height >= 0.0).then_some(1.0) };
        let ((across, down), height) = (svg.size(), height - 2.0 * AROUND_PICTURE);
        let scale = (width / across).min(height / down).min(LARGEST_TYPE / svg.smallest());
        (scale * svg.smallest() >= least).then_some(scale)
    }

    /// Its heading and level, and the page that it refers to.
    pub(super) fn caption(&self, width: f64, font: Font) -> Strip {
        let bold = Font::bold(1.1 * font.size);
        let mut caption = Strip::line(self.heading.clone(), bold, Align::Left, width);
        caption.marks.extend(self.target.map(|it| ((0.0, 0.0), Mark::Target(it))));
        let mut end = bold.width(&self.heading) + 0.8 * font.size;
        // What does not fit beside the last part goes under it.
        let mut baseline = |caption: &mut Strip, needed: f64| {
            if end + needed > width {
                (caption.height, end) = (caption.height + font.line(), 0.0);
            }
            end += needed + font.size;
            (end - needed - font.size, caption.height - bold.line() + bold.size)
        };
        if let Some(level) = self.level {
            let at = baseline(&mut caption, font.width(level));
            caption.write(at, level.to_owned(), font, Align::Left);
        }
        if let Some((words, target)) = self.reference {
            let (x, y) = baseline(&mut caption, font.width(words) + font.width("0000"));
            // Keys stand so close that the right of one is the left of the next.
            let is_key = matches!(target, Target::Puzzle(_));
            let (x, align) = if is_key { (x, Align::Left) } else { (width, Align::Right) };
            let text = Text { words: words.to_owned(), font, align };
            caption.marks.push(((x, y), Mark::Reference(text, target)));
        }
        let name = self.name.iter().map(|name| font.shortened(name, width));
        name.for_each(|name| caption.push(Strip::line(name, font, Align::Left, width)));
        caption
    }

    /// Its caption with its picture, and then each line of its words.
    pub(super) fn strips(&self, width: f64, scale: f64, font: Font, style: Style) -> Vec<Strip> {
        let mut top = self.caption(width, font);
        if let Some(svg) = &self.picture {
            let ((across, down), y) = (svg.size(), top.height + AROUND_PICTURE);
            top.marks
                .push((((width - scale * across) / 2.0, y), Mark::Picture(svg.clone(), scale)));
            top.height = y + scale * down + AROUND_PICTURE;
        }
        [top].into_iter().chain(self.words(width, font, style)).collect()
    }

    /// Its lines, its blanks and its box to tick.
    fn words(&self, width: f64, font: Font, style: Style) -> Vec<Strip> {
        let (mut strips, height) = (Style::prose(&self.lines, font, width), style.handwriting());
        let mut tick = self.tick.map(|words| format!("☐ {words}"));
        for label in &self.blanks {
            let (mut blank, y) = (Strip::blank(height), height - 0.3 * font.size);
            let (start, mut end) = (font.width(label) + 0.5 * font.size, width);
            blank.write((0.0, y), label.clone(), font, Align::Left);
            if let Some(tick) = tick.take_if(|it| start + 3.0 * height + font.width(it) < width) {
                end -= font.width(&tick) + font.size;
                blank.write((width, y), tick, font, Align::Right);
            }
            blank
                .marks
                .push(((start, y + 1.0), Mark::Rule { length: end - start, is_faint: true }));
            strips.push(blank);
        }
        strips.extend(tick.iter().flat_map(|it| Strip::paragraph(it, font, Align::Left, width)));
        strips
    }

    /// The height that its caption and its words take at a width.
    fn text_height(&self, width: f64, font: Font, style: Style) -> f64 {
        let words = self.words(width, font, style);
        self.caption(width, font).height + words.iter().map(|it| it.height).sum::<f64>()
    }

    /// The question as large as a cell allows, and its scale. `None` if some text would be under `least`.
    pub(super) fn fitted(&self, cell: Point, least: f64, style: Style) -> Option<(Strip, f64)> {
        let ((width, height), font, mut whole) = (cell, style.font(9.0), Strip::default());
        let within = |(width, height): Point| {
            let scale =
                self.scale_in((width, height - self.text_height(width, font, style)), least)?;
            Some((Strip::from_iter(self.strips(width, scale, font, style)), scale))
        };
        if self.ruled == 0 {
            // The words keep to the width of the picture, unless that would shrink it.
            let wide = within(cell)?;
            let across = self.picture.as_ref().map_or(width, |svg| wide.1 * svg.size().0);
            let narrow = within((across, height)).filter(|narrow| narrow.1 > 0.97 * wide.1);
            let left = if narrow.is_some() { (width - across) / 2.0 } else { 0.0 };
            let (figure, scale) = narrow.unwrap_or(wide);
            whole.lay((left, 0.0), figure);
            return Some((whole, scale));
        }
        // Lines to write on are beside the picture in a wide cell, and else under it.
        let (needed, half) = (self.ruled as f64 * style.handwriting(), (width - style.gap()) / 2.0);
        let beside = (width > height && height >= needed).then(|| within((half, height))).flatten();
        let left = if beside.is_some() { width - half } else { 0.0 };
        let (figure, scale) = beside.or_else(|| within((width, height - needed)))?;
        let top = if left > 0.0 { 0.0 } else { figure.height };
        whole.lay((0.0, 0.0), figure);
        let count = ((height - top) / style.handwriting() + 1e-6) as usize;
        whole.lay((left, top), ruled_lines(count, width - left, style).collect());
        Some((whole, scale))
    }
}

pub(super) fn ruled_lines(count: usize, length: f64, style: Style) -> impl Iterator<Item = Strip> {
    let height = style.handwriting();
    let marks = vec![((0.0, height - 1.0), Mark::Rule { length, is_faint: true })];
    std::iter::repeat_n(Strip { height, marks }, count)
}
