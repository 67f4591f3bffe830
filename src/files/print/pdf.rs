//! Pages as a PDF that a printer takes: vector drawings, subset fonts, no transparency and no date.

use std::collections::BTreeMap;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};
use puzzledb_games::draw::short;
use puzzledb_games::model::{Error, Language, Result};
use subsetter::GlyphRemapper;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::flow::{Point, Text};
use super::font::{Weight, expect_settable};
use super::paper::Paper;
use super::shapes::{Cap, Paint, Segment, Shape, Stroke};

const CATALOG: Ref = Ref::new(1);
const TREE: Ref = Ref::new(2);
const INFO: Ref = Ref::new(3);
/// For each weight.
const FONTS: [(Name, Ref); 2] = [(Name(b"R"), Ref::new(4)), (Name(b"B"), Ref::new(5))];

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct Writer {
    pdf: Pdf,
    next: Ref,
    paper: Paper,
    pages: Vec<Ref>,
    subsets: [Subset; 2],
    /// Of all that is drawn, for the file's identifier.
    digest: Xxh3,
}

/// The characters that are used of a weight, each with its number in the embedded font.
struct Subset {
    glyphs: GlyphRemapper,
    numbers: BTreeMap<char, u16>,
}

fn deflated(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?)
}

impl Writer {
    pub(super) fn new(paper: Paper) -> Self {
        let mut pdf = Pdf::new();
        pdf.set_version(1, 4);
        let subsets =
            Weight::ALL.map(|_| Subset { glyphs: GlyphRemapper::new(), numbers: BTreeMap::new() });
        Self { pdf, next: Ref::new(6), paper, pages: Vec::new(), subsets, digest: Xxh3::new() }
    }

    /// Adds a page, whose frame has its top left corner at `corner`.
    pub(super) fn page(&mut self, (left, top): Point, shapes: &[Shape]) -> Result<()> {
        let (mut content, Paper { width, height }) = (Content::new(), self.paper);
        let place = |(x, y): Point| [left + x, height - top - y].map(|it| short(it) as f32);
        for shape in shapes {
            match shape {
                Shape::Text((x, y), text, paint) => {
                    let start = x - text.align.within(text.font.width(&text.words));
                    set_fill(&mut content, *paint);
                    self.text(&mut content, place((start, *y)), text)?;
                }
                Shape::Path { segments, fill, stroke } => {
                    fill.iter().for_each(|&paint| set_fill(&mut content, paint));
                    stroke.iter().for_each(|stroke| set_stroke(&mut content, stroke));
                    for segment in segments {
                        let (operator, points) = match segment {
                            Segment::Move(to) => ("m", std::slice::from_ref(to)),
                            Segment::Line(to) => ("l", std::slice::from_ref(to)),
                            Segment::Curve(points) => ("c", &points[..]),
                            Segment::Close => ("h", &[][..]),
                        };
                        content.op(operator).operands(points.iter().copied().flat_map(place));
                    }
                    match (fill, stroke) {
                        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
                        (Some(_), None) => content.fill_nonzero(),
                        (None, Some(_)) => content.stroke(),
                        (None, None) => content.end_path(),
                    };
                }
            }
        }
        let (id, stream, content) = (self.next.bump(), self.next.bump(), content.finish());
        self.digest.update(&content);
        self.pdf.stream(stream, &deflated(&content)?).filter(Filter::FlateDecode);
        let size = Rect::new(0.0, 0.0, short(width) as f32, short(height) as f32);
        let mut page = self.pdf.page(id);
        page.parent(TREE).media_box(size).trim_box(size).contents(stream);
        page.resources().fonts().pairs(FONTS);
        self.pages.push(id);
        Ok(())
    }

    fn text(&mut self, content: &mut Content, [x, y]: [f32; 2], text: &Text) -> Result<()> {
        let (weight, mut codes) = (text.font.weight, Vec::new());
        let Subset { glyphs, numbers } = &mut self.subsets[weight as usize];
        for c in text.words.chars() {
            if !numbers.contains_key(&c) {
                expect_settable(&text.words)?;
                numbers.extend(weight.typeface().glyph(c).map(|glyph| (c, glyphs.remap(glyph.0))));
            }
            codes.extend(numbers[&c].to_be_bytes());
        }
        content.begin_text().set_font(FONTS[weight as usize].0, short(text.font.size) as f32);
        content.next_line(x, y).show(Str(&codes)).end_text();
        Ok(())
    }

    fn embed(&mut self, weight: Weight) -> Result<()> {
        let (typeface, Subset { glyphs, numbers }) =
            (weight.typeface(), &self.subsets[weight as usize]);
        let [descendant, descriptor, file, unicode] = [(); 4].map(|()| self.next.bump());
        let subset = subsetter::subset(typeface.file, 0, glyphs).map_err(Error::input)?;
        // Six capitals before its name say that a font is a subset, and which.
        let tag = xxh3_64(&subset).to_le_bytes().map(|byte| b'A' + byte % 26);
        let name = [&tag[..6], b"+", typeface.name.as_bytes()].concat();
        let (name, face) = (Name(&name), &typeface.face);
        let thousandths = |units: i16| 1000.0 * f32::from(units) / f32::from(face.units_per_em());

        self.pdf
            .type0_font(FONTS[weight as usize].1)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);
        let advance = |glyph| face.glyph_hor_advance(ttf_parser::GlyphId(glyph)).unwrap_or(0);
        self.pdf
            .cid_font(descendant)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, glyphs.remapped_gids().map(|glyph| thousandths(advance(glyph) as i16)));
        let bounds = face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(thousandths);
        self.pdf
            .font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(thousandths(face.ascender()))
            .descent(thousandths(face.descender()))
            .cap_height(thousandths(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(if weight == Weight::Bold { 160.0 } else { 90.0 })
            .font_file2(file);
        self.pdf
            .stream(file, &deflated(&subset)?)
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), subset.len() as i32);
        let mut characters = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        numbers.iter().for_each(|(&c, &number)| characters.pair(number, c));
        self.pdf.cmap(unicode, &characters.finish());
        Ok(())
    }

    pub(super) fn finish(
        mut self,
        title: &str,
        author: Option<&str>,
        language: Language,
    ) -> Result<Vec<u8>> {
        Weight::ALL.into_iter().try_for_each(|weight| self.embed(weight))?;
        self.pdf.catalog(CATALOG).pages(TREE).lang(TextStr(language.pick("en", "fr")));
        self.pdf.pages(TREE).count(self.pages.len() as i32).kids(self.pages);
        self.pdf
            .document_info(INFO)
            .title(TextStr(title))
            .producer(TextStr("puzzledb"))
            .pairs(author.map(|author| (Name(b"Author"), TextStr(author))));
        let id = self.digest.digest128().to_be_bytes().to_vec();
        self.pdf.set_file_id((id.clone(), id));
        Ok(self.pdf.finish())
    }
}

fn set_stroke(content: &mut Content, Stroke { paint, width, cap, dashes }: &Stroke) {
    match *paint {
        Paint::Grey(grey) => content.set_stroke_gray(grey as f32),
        Paint::Colour(channels) => {
            let [red, green, blue] = shares(channels);
            content.set_stroke_rgb(red, green, blue)
        }
    };
    let (cap, join) = match cap {
        Cap::Butt => (LineCapStyle::ButtCap, LineJoinStyle::MiterJoin),
        Cap::Round => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin),
        Cap::Square => (LineCapStyle::ProjectingSquareCap, LineJoinStyle::MiterJoin),
    };
    content.set_line_width(*width as f32).set_line_cap(cap).set_line_join(join);
    content.set_dash_pattern(dashes.iter().map(|&dash| dash as f32), 0.0);
}

fn set_fill(content: &mut Content, paint: Paint) {
    match paint {
        Paint::Grey(grey) => content.set_fill_gray(grey as f32),
        Paint::Colour(channels) => {
            let [red, green, blue] = shares(channels);
            content.set_fill_rgb(red, green, blue)
        }
    };
}

fn shares(channels: [u8; 3]) -> [f32; 3] {
    channels.map(|channel| f32::from(channel) / 255.0)
}
