//! Many figures on pages: questions in equal cells, and keys packed close.

use super::figure::{Item, Style, ruled_lines};
use super::flow::{Flow, Point, Strip};

pub(crate) const MOST_PER_PAGE: usize = 24;

/// Unless more to a page are asked for, a picture's text is this much over the smallest size, and its cell is
/// large enough for a pencil.
const COMFORT: f64 = 1.1;
const ROOMY: Point = (230.0, 180.0);

/// The share of their size that puzzles keep under the head of a section.
const UNDER_A_HEAD: f64 = 0.8;

/// How many puzzles a page has.
#[derive(Clone, Copy)]
pub(super) enum Density {
    /// So many, or as near as is legible.
    Asked(usize),
    /// The first of these that leaves them comfortable.
    Usual(&'static [usize]),
}

/// One of `parts` equal shares of a length, with gaps between them.
fn share(length: f64, parts: usize, gap: f64) -> f64 {
    (length + gap) / parts as f64 - gap
}

/// Strips side by side, each `step` from the last.
fn row(strips: impl IntoIterator<Item = Strip>, step: f64) -> Strip {
    let mut row = Strip::default();
    (0..).zip(strips).for_each(|(at, strip)| row.lay((f64::from(at) * step, 0.0), strip));
    row
}

/// Equal cells, each with its figure and that one's scale.
struct Grid {
    columns: usize,
    cell: Point,
    figures: Vec<(Strip, f64)>,
}

/// The two best ways to put so many squares, each with a caption, in columns and rows: those in which they are
/// largest and leave fewest cells empty.
fn best_shapes(count: usize, (width, height): Point) -> impl Iterator<Item = (usize, usize)> {
    let merit = |&(columns, rows): &(usize, usize)| {
        let side = (width / columns as f64).min(0.85 * height / rows as f64);
        side * count as f64 / (columns * rows) as f64
    };
    let mut shapes = Vec::from_iter((1..=count).map(|columns| (columns, count.div_ceil(columns))));
    shapes.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
    shapes.into_iter().take(2)
}

/// The scale of a picture that has a page to itself, if it is legible there.
pub(super) fn scale_alone(item: &Item, (width, height): Point, style: Style) -> Option<f64> {
    let caption = item.caption(width, style.font(9.0));
    item.scale_in((width, height - caption.height), style.smallest)
}

/// Lays questions out in order, each of which has a [`scale_alone`]. It says whether a page has fewer than
/// were asked for, to stay legible.
pub(super) fn set_questions(
    flow: &mut Flow,
    mut items: &[&Item],
    density: Density,
    style: Style,
) -> bool {
    let (frame, gap, mut is_sparser) = ((flow.width, flow.height), 1.2 * style.gap(), false);
    let fill = |items: &[&Item], count: usize, columns: usize, cell: Point, least: f64| {
        let figures = items.iter().take(count).map(|item| item.fitted(cell, least, style));
        Some(Grid { columns, cell, figures: figures.collect::<Option<_>>()? })
    };
    while let [first, ..] = items {
        let whole_page = |count: usize, is_comfortable: bool| {
            best_shapes(count, frame).find_map(|(columns, rows)| {
                let cell = (share(frame.0, columns, gap), share(frame.1, rows, gap));
                let is_roomy =
                    cell.0 >= ROOMY.0 && cell.1 >= ROOMY.1 && (count <= 2 || first.ruled == 0);
                match is_comfortable {
                    true if !is_roomy => None,
                    true => fill(items, count, columns, cell, COMFORT * style.smallest),
                    false => fill(items, count, columns, cell, style.smallest),
                }
            })
        };
        let grid = match density {
            Density::Asked(most) => (1..=most).rev().find_map(|count| whole_page(count, false)),
            Density::Usual(counts) => counts.iter().find_map(|&count| whole_page(count, true)),
        };
        let taken = grid.as_ref().map_or(1, |grid| grid.figures.len());
        is_sparser |= matches!(density, Density::Asked(most) if taken < most.min(items.len()));
        let Some(mut grid) = grid.or_else(|| whole_page(1, false)) else {
            spread(flow, first, style);
            items = &items[1..];
            continue;
        };
        let room = flow.room(gap);
        if room < frame.1 {
            let shorter = |rows: usize| {
                let cell = (grid.cell.0, grid.cell.1.min(share(room, rows, gap)));
                let count = grid.figures.len().min(rows * grid.columns);
                let less = fill(items, count, grid.columns, cell, style.smallest)?;
                let mut pairs = less.figures.iter().zip(&grid.figures);
                pairs.all(|(new, old)| new.1 >= UNDER_A_HEAD * old.1).then_some(less)
            };
            match (1..=taken.div_ceil(grid.columns)).rev().find_map(shorter) {
                Some(less) => grid = less,
                None => flow.turn(),
            }
        }
        items = &items[grid.figures.len()..];
        for figures in grid.figures.chunks_mut(grid.columns) {
            let row =
                row(figures.iter_mut().map(|it| std::mem::take(&mut it.0)), grid.cell.0 + gap);
            flow.put(gap, Strip { height: grid.cell.1, ..row });
        }
        flow.turn();
    }
    is_sparser
}

/// A question that is too long for one page: its picture, and then the rest.
fn spread(flow: &mut Flow, item: &Item, style: Style) {
    let scale = scale_alone(item, (flow.width, flow.height), style).expect("it was checked");
    flow.turn();
    flow.pour(0.0, item.strips(flow.width, scale, style.font(9.0), style));
    flow.pour(0.0, ruled_lines(item.ruled, flow.width, style));
    flow.turn();
}

/// Lays keys out in order, as many to a row as are legible. A long one takes the whole width, and may go on
/// overleaf. A picture that no page could hold is left out, since its key is in its words too.
pub(super) fn set_keys(flow: &mut Flow, mut items: &[&Item], style: Style) {
    let (frame, gap, font) = ((flow.width, flow.height), style.gap(), style.font(8.0));
    let strips = |item: &Item, width: f64| {
        // Keys in a row of their own are no larger than they need be.
        let most = item.width_at(1.6 * style.smallest).map_or(width, |most| most.min(width));
        let room = (most, frame.1 - item.caption(width, font).height);
        match item.scale_in(room, style.smallest) {
            Some(scale) => item.strips(width, scale, font, style),
            None => Item { picture: None, ..item.clone() }.strips(width, 1.0, font, style),
        }
    };
    let most_columns = |item: &Item| {
        let least = item.width_at(COMFORT * style.smallest).unwrap_or(18.0 * font.size);
        let name = item.name.as_deref().map_or(0.0, |name| font.width(name));
        let least = least.max(name.clamp(11.0 * font.size, 20.0 * font.size));
        let columns = ((frame.0 + gap) / (least + gap)) as usize;
        let is_short = |&columns: &usize| {
            let strips = strips(item, share(frame.0, columns, gap));
            let height = |strips: &[Strip]| strips.iter().map(|it| it.height).sum::<f64>();
            height(&strips[1..]) <= frame.1 / 3.0 && height(&strips) <= frame.1
        };
        (2..=columns).rev().find(is_short).unwrap_or(1)
    };
    while let [first, ..] = items {
        // The row has room for the widest of those that are in it.
        let (mut columns, mut count) = (most_columns(first), 1);
        while let Some(next) = items[..columns.min(items.len())].get(count) {
            match most_columns(next) {
                most if most > count => (columns, count) = (columns.min(most), count + 1),
                _ => break,
            }
        }
        let width = share(frame.0, columns, gap);
        if columns > 1 {
            let figures =
                items[..count].iter().map(|item| strips(item, width).into_iter().collect());
            flow.put(gap, row(figures, width + gap));
        } else {
            let mut lines = strips(first, width).into_iter();
            // A caption is never the last line of its page.
            let start = lines.by_ref().take(if first.picture.is_some() { 1 } else { 3 }).collect();
            flow.put(gap, start);
            flow.pour(0.0, lines);
        }
        items = &items[count..];
    }
}
