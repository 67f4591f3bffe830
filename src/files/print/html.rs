//! Pages as HTML, each one drawing in SVG.

use maud::{Markup, html};
use puzzledb_games::draw::{Text, short};
use puzzledb_games::model::Language;

use super::flow::{Align, Point};
use super::font::Weight;
use super::paper::Paper;
use super::shapes::{Cap, Paint, Segment, Shape};
use crate::files::pages::page::page;

pub(super) fn document(
    title: &str,
    language: Language,
    paper: Option<Paper>,
    frame: Point,
    pages: impl Iterator<Item = Vec<Shape>>,
) -> String {
    let (width, height, mut style) =
        (short(frame.0), short(frame.1), include_str!("sheet.css").to_owned());
    if let Some(Paper { width, height }) = paper {
        // A browser rounds, and a frame that is a hair too tall would take two pages.
        style += &format!(
            "@page {{ size: {width:.2}pt {height:.2}pt; margin: 14mm 13mm 12mm 14mm; }}\n"
        );
    }
    let body = html! {
        @for shapes in pages {
            svg.sheet width=(format!("{width}pt")) height=(format!("{height}pt")) viewBox=(format!("0 0 {width} {height}")) {
                @for shape in &shapes { (element(shape)) }
            }
        }
    };
    page(title, "worksheet", language, &style, &body)
}

fn element(shape: &Shape) -> Markup {
    match shape {
        Shape::Text((x, y), text, paint) => {
            let anchor = match text.align {
                Align::Left => None,
                Align::Centre => Some("middle"),
                Align::Right => Some("end"),
            };
            let weight = (text.font.weight == Weight::Bold).then_some("bold");
            let fill = (*paint != Paint::Grey(0.0)).then(|| colour(*paint));
            html! {
                text x=(short(*x)) y=(short(*y)) font-size=(short(text.font.size)) font-weight=[weight]
                    text-anchor=[anchor] fill=[fill] { (Text(&text.words)) }
            }
        }
        Shape::Path { segments, fill, stroke } => {
            let stroke = stroke.as_ref();
            let cap = stroke.and_then(|it| match it.cap {
                Cap::Butt => None,
                Cap::Round => Some("round"),
                Cap::Square => Some("square"),
            });
            let dashes = stroke.filter(|it| !it.dashes.is_empty());
            let dashes =
                dashes.map(|it| Vec::from_iter(it.dashes.iter().map(f64::to_string)).join(" "));
            html! {
                path d=(String::from_iter(segments.iter().map(command))) fill=(fill.map_or("none".to_owned(), colour))
                    stroke=[stroke.map(|it| colour(it.paint))] stroke-width=[stroke.map(|it| it.width)]
                    stroke-linecap=[cap] stroke-linejoin=[cap.filter(|&it| it == "round")] stroke-dasharray=[dashes] {}
            }
        }
    }
}

fn command(segment: &Segment) -> String {
    let point = |(x, y): Point| format!("{} {}", short(x), short(y));
    match *segment {
        Segment::Move(to) => format!("M{}", point(to)),
        Segment::Line(to) => format!("L{}", point(to)),
        Segment::Curve(points) => format!("C{}", points.map(point).join(" ")),
        Segment::Close => "z".to_owned(),
    }
}

fn colour(paint: Paint) -> String {
    let [red, green, blue] = match paint {
        Paint::Grey(grey) => [(255.0 * grey).round() as u8; 3],
        Paint::Colour(channels) => channels,
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
