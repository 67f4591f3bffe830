//! The typeface, DejaVu Sans Condensed: which characters it has, and how wide they are.

use std::sync::LazyLock;

use puzzledb_games::model::{Result, bail, printable, quote};
use ttf_parser::{Face, GlyphId};
use unicode_normalization::UnicodeNormalization;

/// From one baseline to the next, as a share of the size.
const LEADING: f64 = 1.3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weight {
    Regular,
    Bold,
}

pub(super) struct Typeface {
    pub(super) name: &'static str,
    pub(super) file: &'static [u8],
    pub(super) face: Face<'static>,
    /// The advances of the first 256 characters, which are nearly all that are measured.
    common: Vec<f64>,
}

impl Weight {
    pub(super) const ALL: [Self; 2] = [Self::Regular, Self::Bold];

    pub(super) fn typeface(self) -> &'static Typeface {
        static TYPEFACES: LazyLock<[Typeface; 2]> = LazyLock::new(|| {
            [
                Typeface::new("DejaVuSansCondensed", dejavu::sans_condensed::regular()),
                Typeface::new("DejaVuSansCondensed-Bold", dejavu::sans_condensed::bold()),
            ]
        });
        &TYPEFACES[self as usize]
    }
}

impl Typeface {
    fn new(name: &'static str, file: &'static [u8]) -> Self {
        let face = Face::parse(file, 0).expect("the font is built in");
        let mut typeface = Self { name, file, face, common: Vec::new() };
        typeface.common = ('\0'..='\u{FF}').map(|c| typeface.advance(c)).collect();
        typeface
    }

    /// `None` too for the scripts that run from right to left, or whose letters join, since glyphs are only
    /// set side by side.
    pub(super) fn glyph(&self, c: char) -> Option<GlyphId> {
        let needs_shaping =
            matches!(c, '\u{590}'..='\u{109F}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}');
        self.face.glyph_index(c).filter(|_| !needs_shaping)
    }

    /// As a share of the size. A character that only a browser can set is taken to be square.
    pub(super) fn advance(&self, c: char) -> f64 {
        self.common.get(c as usize).copied().unwrap_or_else(|| {
            let units = self.glyph(c).and_then(|glyph| self.face.glyph_hor_advance(glyph));
            units.map_or(1.0, |units| f64::from(units) / f64::from(self.face.units_per_em()))
        })
    }
}

/// Text as it is set: with its accents on their letters, and its control codes spelt out.
pub(super) fn tidied(text: &str) -> String {
    printable(&text.replace('\t', " ")).nfc().collect()
}

/// Fails if a PDF cannot show some character of the text.
pub(crate) fn expect_settable(text: &str) -> Result<()> {
    let is_lacking = |&c: &char| Weight::ALL.iter().any(|it| it.typeface().glyph(c).is_none());
    match tidied(text).chars().find(is_lacking) {
        Some(c) => bail!(
            "a PDF cannot show the `{c}` (U+{:04X}) of {}: its font is for Latin, Greek and Cyrillic letters",
            u32::from(c),
            quote(text)
        ),
        None => Ok(()),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Font {
    pub(super) weight: Weight,
    pub(super) size: f64,
}

impl Font {
    pub(super) fn regular(size: f64) -> Self {
        Self { weight: Weight::Regular, size }
    }

    pub(super) fn bold(size: f64) -> Self {
        Self { weight: Weight::Bold, size }
    }

    /// The height of a line.
    pub(super) fn line(self) -> f64 {
        LEADING * self.size
    }

    fn advance(self, c: char) -> f64 {
        self.size * self.weight.typeface().advance(c)
    }

    pub(super) fn width(self, text: &str) -> f64 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    /// Lines of at most `width`. They break at spaces and between the items of a list, and inside a word only
    /// if that is wider than a line.
    pub(super) fn wrapped(self, text: &str, width: f64) -> Vec<String> {
        let (text, mut lines) = (tidied(text), Vec::new());
        let (mut start, mut used, mut last_break) = (0, 0.0, None);
        for (at, c) in text.char_indices() {
            let is_between = [" ", "),", "],"].iter().any(|end| text[..at].ends_with(end));
            // French has a space before these.
            if is_between && at > start && !" :;!?»".contains(c) {
                last_break = Some((at, used));
            }
            while c != ' ' && at > start && used + self.advance(c) > width {
                let (end, taken) = last_break.take().unwrap_or((at, used));
                lines.push(text[start..end].trim_end().to_owned());
                (start, used) = (end, used - taken);
            }
            used += self.advance(c);
        }
        lines.push(text[start..].trim_end().to_owned());
        lines
    }

    /// One line of at most `width`, with an ellipsis if some has to go.
    pub(super) fn shortened(self, text: &str, width: f64) -> String {
        let (text, mut used) = (tidied(text), self.advance('…'));
        if self.width(&text) <= width {
            return text;
        }
        let fits = |&c: &char| {
            used += self.advance(c);
            used <= width
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_fit_and_lose_nothing() {
        let (font, text) =
            (Font::regular(10.0), "Sauts : [(0,1),(10,11),(2,3)] anticonstitutionnellement");
        for width in (12..300).map(f64::from) {
            let lines = font.wrapped(text, width);
            assert!(lines.iter().all(|line| font.width(line) <= width + 1e-9), "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
            assert!(font.width(&font.shortened(text, width)) <= width);
        }
        assert_eq!(font.wrapped("un deux : trois", 38.0), ["un", "deux :", "trois"]);
    }
}
