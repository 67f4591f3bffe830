//! A page as outlines and text in their final inks, which is all that a format has to write.
//!
//! The games draw in a small part of SVG, with no groups and no transparency, and that part is read here.

use puzzledb_games::draw::{Svg, short};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use svgtypes::{Color, NumberListParser, SimplePathSegment, SimplifyingPathParser, Transform};

use super::flow::{Align, Mark, Point, Strip, Text};
use super::font::Font;

/// A press loses finer lines, and tints that are paler than this grey.
const FINEST: f64 = 0.5;
const PALEST: f64 = 0.88;
/// In a picture's units, the width from which a line is bold, and the one past which it is an area.
const BOLD: f64 = 2.5;
const THICK: f64 = 3.0;
/// A colour that is darker than this is printed in solid black.
const DARK: f64 = 0.36;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Paint {
    /// From 0 for black to 1 for white.
    Grey(f64),
    Colour([u8; 3]),
}

#[derive(Clone, Copy)]
pub(super) enum Segment {
    Move(Point),
    Line(Point),
    Curve([Point; 3]),
    Close,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cap {
    Butt,
    /// Its corners are round too.
    Round,
    Square,
}

#[derive(Clone, PartialEq)]
pub(super) struct Stroke {
    pub(super) paint: Paint,
    pub(super) width: f64,
    pub(super) cap: Cap,
    pub(super) dashes: Vec<f64>,
}

pub(super) enum Shape {
    Text(Point, Text, Paint),
    Path { segments: Vec<Segment>, fill: Option<Paint>, stroke: Option<Stroke> },
}

/// What a colour is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Area,
    ThinLine,
    Text,
}

/// In black ink, text is solid and thin lines are darkened, since a press makes greys of dots.
fn paint(colour: &str, role: Role, has_colour: bool) -> Option<Paint> {
    let Color { red, green, blue, .. } = colour.parse().ok()?;
    let channels = [red, green, blue];
    let grey = (0.3 * f64::from(red) + 0.59 * f64::from(green) + 0.11 * f64::from(blue)) / 255.0;
    let is_vivid = red.max(green).max(blue) - red.min(green).min(blue) > 30;
    Some(match role {
        _ if channels == [255; 3] => Paint::Grey(1.0),
        _ if has_colour && (is_vivid || role == Role::Area && grey >= DARK) => {
            Paint::Colour(channels)
        }
        _ if role == Role::Text || grey < DARK => Paint::Grey(0.0),
        Role::ThinLine => Paint::Grey(short(0.55 * grey)),
        _ => Paint::Grey(short(grey.min(PALEST))),
    })
}

pub(super) fn shapes(page: &Strip, has_colour: bool) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for &((x, y), ref mark) in &page.marks {
        match mark {
            Mark::Text(text) | Mark::Reference(text, _) => {
                shapes.push(Shape::Text((x, y), text.clone(), Paint::Grey(0.0)));
            }
            &Mark::Rule { length, is_faint } => {
                let (grey, width) = if is_faint { (0.45, FINEST) } else { (0.0, 1.0) };
                let stroke =
                    Stroke { paint: Paint::Grey(grey), width, cap: Cap::Butt, dashes: vec![] };
                let segments = vec![Segment::Move((x, y)), Segment::Line((x + length, y))];
                shapes.push(Shape::Path { segments, fill: None, stroke: Some(stroke) });
            }
            Mark::Picture(svg, scale) => picture(svg, (x, y), *scale, has_colour, &mut shapes),
            Mark::Target(_) => {}
        }
    }
    shapes
}

const OUR_OWN: &str = "the games draw well-formed SVG";

fn picture(svg: &Svg, corner: Point, scale: f64, has_colour: bool, shapes: &mut Vec<Shape>) {
    let markup = svg.parts(false);
    let mut reader = quick_xml::Reader::from_str(&markup);
    loop {
        let (tag, words) = match reader.read_event().expect(OUR_OWN) {
            Event::Empty(tag) => (tag, None),
            Event::Start(tag) => {
                let words = reader.read_text(tag.name()).expect(OUR_OWN).xml10_content();
                (tag, Some(unescape(&words).expect(OUR_OWN).into_owned()))
            }
            _ => return,
        };
        let element = Element::new(&tag, corner, scale, has_colour);
        shapes.push(match words {
            Some(words) => element.text(words),
            None => element.path(tag.name().as_ref()),
        });
    }
}

struct Element {
    attributes: Vec<(String, String)>,
    /// From its own coordinates to the page's. It turns nothing.
    shift: Point,
    scale: f64,
    has_colour: bool,
}

impl Element {
    fn new(tag: &BytesStart, (left, top): Point, scale: f64, has_colour: bool) -> Self {
        let attributes = tag.attributes().map(|it| it.expect(OUR_OWN));
        let attributes = attributes.map(|it| (it.key.as_ref().to_owned(), it.value.into_owned()));
        let mut element =
            Self { attributes: attributes.collect(), shift: (left, top), scale, has_colour };
        debug_assert!(element.attributes.iter().all(|(name, _)| !name.ends_with("opacity")));
        if let Some(Ok(Transform { a, e, f, .. })) = element.get("transform").map(str::parse) {
            (element.shift, element.scale) = (element.point(e, f), scale * a);
        }
        element
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| &**value)
    }

    fn number(&self, name: &str) -> Option<f64> {
        self.get(name)?.parse().ok()
    }

    fn numbers<const N: usize>(&self, names: [&str; N]) -> [f64; N] {
        names.map(|name| self.number(name).unwrap_or(0.0))
    }

    fn point(&self, x: f64, y: f64) -> Point {
        (self.shift.0 + self.scale * x, self.shift.1 + self.scale * y)
    }

    fn paint(&self, name: &str, role: Role) -> Option<Paint> {
        paint(self.get(name)?, role, self.has_colour)
    }

    fn text(&self, words: String) -> Shape {
        let [x, y, size] = self.numbers(["x", "y", "font-size"]);
        let font = if self.get("font-weight").is_some() { Font::bold } else { Font::regular };
        let text = Text { words, font: font(self.scale * size), align: Align::Centre };
        Shape::Text(self.point(x, y), text, self.paint("fill", Role::Text).expect(OUR_OWN))
    }

    /// Its outline, as the data of a `path`.
    fn outline(&self, name: &str) -> String {
        let get = |name| self.get(name).unwrap_or_default();
        match name {
            "path" => get("d").to_owned(),
            "polyline" => format!("M{}", get("points")),
            "polygon" => format!("M{}z", get("points")),
            "circle" => {
                let [x, y, r] = self.numbers(["cx", "cy", "r"]);
                format!("M{} {y}A{r} {r} 0 0 1 {} {y}A{r} {r} 0 0 1 {0} {y}z", x - r, x + r)
            }
            "rect" => {
                let [x, y, width, height, r] = self.numbers(["x", "y", "width", "height", "rx"]);
                let (across, down) = (width - 2.0 * r, height - 2.0 * r);
                let arc = |dx: f64, dy: f64| match r > 0.0 {
                    true => format!("a{r} {r} 0 0 1 {dx} {dy}"),
                    false => String::new(),
                };
                let [a, b, c, d] = [arc(r, r), arc(-r, r), arc(-r, -r), arc(r, -r)];
                format!("M{} {y}h{across}{a}v{down}{b}h{}{c}v{}{d}z", x + r, -across, -down)
            }
            _ => unreachable!("a picture for paper has no <{name}>"),
        }
    }

    fn path(&self, name: &str) -> Shape {
        let segment = |segment: Result<_, _>| match segment.expect(OUR_OWN) {
            SimplePathSegment::MoveTo { x, y } => Segment::Move(self.point(x, y)),
            SimplePathSegment::LineTo { x, y } => Segment::Line(self.point(x, y)),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                Segment::Curve([(x1, y1), (x2, y2), (x, y)].map(|(x, y)| self.point(x, y)))
            }
            SimplePathSegment::Quadratic { .. } => unreachable!("no picture has such a curve"),
            SimplePathSegment::ClosePath => Segment::Close,
        };
        let width = self.number("stroke-width").unwrap_or(1.0);
        let weight = width
            * self
                .get("transform")
                .and_then(|it| it.parse().ok())
                .map_or(1.0, |it: Transform| it.a);
        let role = if weight <= THICK { Role::ThinLine } else { Role::Area };
        let stroke = self.paint("stroke", role).map(|paint| Stroke {
            paint,
            // However small the picture, a bold line stays bolder than a fine one.
            width: short((self.scale * width).max(if weight >= BOLD {
                2.4 * FINEST
            } else {
                FINEST
            })),
            cap: match self.get("stroke-linecap").or(self.get("stroke-linejoin")) {
                Some("round") => Cap::Round,
                Some("square") => Cap::Square,
                _ => Cap::Butt,
            },
            dashes: NumberListParser::from(self.get("stroke-dasharray").unwrap_or_default())
                .map(|dash| short(self.scale * dash.expect(OUR_OWN)))
                .collect(),
        });
        let segments = SimplifyingPathParser::from(&*self.outline(name)).map(segment).collect();
        Shape::Path { segments, fill: self.paint("fill", Role::Area), stroke }
    }
}
