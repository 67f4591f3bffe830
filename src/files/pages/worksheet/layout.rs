//! Fitting panels on pages. Lengths are in millimetres, and match sheet.css.
//!
//! Whatever text a user or a puzzle supplies is set in a monospaced font and broken into lines here, so its
//! size is known and no browser has to decide where a page ends.

use puzzledb_games::draw::{Panel, Svg};
use puzzledb_games::model::{printable, wrapped};
use unicode_width::UnicodeWidthChar;

/// The part of a page that both A4 and US Letter have.
const WIDTH: f64 = 182.0;
const GAP: f64 = 5.0;
/// The width of a character, and the height of a line.
const CHARACTER: f64 = 1.84;
const LINE: f64 = 3.9;
/// The space above and below a picture, together.
const AROUND_PICTURE: f64 = 2.0;

const POINT: f64 = 25.4 / 72.0;
/// A picture's smallest text: at the very least, unless the user wants more to a page, and at most.
const LEGIBLE: f64 = 7.05 * POINT;
const COMFORTABLE: f64 = 8.0 * POINT;
const LARGE: f64 = 30.0 * POINT;

/// How many panels a page has by default: the first of these that leaves them comfortable.
const USUAL_COUNTS: [usize; 4] = [6, 4, 2, 1];

pub(crate) struct Item {
    pub(crate) heading: String,
    pub(crate) panel: Panel,
}

/// An item, or some lines of it, at its size.
pub(super) struct Placed<'a> {
    pub(super) item: &'a Item,
    pub(super) heading: Vec<String>,
    /// With its width and height.
    pub(super) picture: Option<(&'a Svg, f64, f64)>,
    pub(super) lines: Vec<String>,
}

pub(super) struct Page<'a> {
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) placed: Vec<Placed<'a>>,
}

/// Text in at most `columns`, with an ellipsis if some has to go.
pub(super) fn shortened(text: &str, columns: usize) -> String {
    let (text, mut used) = (printable(text), 0);
    let kept = text.char_indices().find(|&(_, c)| {
        // Marks that pile up would run over other lines.
        used += c.width().unwrap_or(0).max(1);
        used >= columns
    });
    kept.map_or_else(|| text.to_string(), |(end, _)| format!("{}…", &text[..end]))
}

impl Item {
    /// Whether its picture is legible on a page of its own.
    pub(super) fn is_printable(&self, height: f64) -> bool {
        self.place(WIDTH, height, LEGIBLE, 0).is_some()
    }

    /// The item in a space, with no more than `most_lines` of its text, if its picture can be large enough.
    fn place(
        &self,
        width: f64,
        height: f64,
        smallest: f64,
        most_lines: usize,
    ) -> Option<Placed<'_>> {
        let columns = (width / CHARACTER) as usize;
        let mut heading = wrapped(&shortened(&self.heading, 3 * columns / 2), columns);
        if heading.len() > 2 {
            heading = vec![shortened(&self.heading, columns)];
        }
        let lines: Vec<_> = self.lines(columns).take(most_lines).collect();
        let room = height - LINE * (heading.len() + lines.len()) as f64 - AROUND_PICTURE;
        let picture = match &self.panel.picture {
            Some(svg) => {
                let (across, down) = svg.size();
                let scale = (width / across).min(room / down).min(LARGE / svg.smallest());
                Some((scale * svg.smallest() >= smallest).then_some((
                    svg,
                    scale * across,
                    scale * down,
                ))?)
            }
            None => None,
        };
        (room >= 0.0).then_some(Placed { item: self, heading, picture, lines })
    }

    fn lines(&self, columns: usize) -> impl Iterator<Item = String> {
        self.panel.lines.iter().flat_map(move |line| wrapped(&printable(line), columns))
    }

    /// Pages for an item that is too long for one: its picture, and then its text.
    fn spread(&self, height: f64) -> Vec<Page<'_>> {
        let (mut placed, lines) =
            (Vec::new(), Vec::from_iter(self.lines((WIDTH / CHARACTER) as usize)));
        let Some(first) = self.place(WIDTH, height, LEGIBLE, 0) else { return Vec::new() };
        for lines in lines.chunks(((height - AROUND_PICTURE) / LINE) as usize - first.heading.len())
        {
            placed.push(Placed {
                item: self,
                heading: first.heading.clone(),
                picture: None,
                lines: lines.to_vec(),
            });
        }
        let pages = first.picture.is_some().then_some(first).into_iter().chain(placed);
        pages.map(|placed| Page { columns: 1, rows: 1, placed: vec![placed] }).collect()
    }
}

/// Lays items out in order, `wanted` to a page or else as many as is usual. Where they would be too small, a
/// page has fewer. `height` is what a page's heading and number leave.
pub(super) fn paginate<'a>(
    mut items: &[&'a Item],
    height: f64,
    wanted: Option<usize>,
) -> Vec<Page<'a>> {
    let asked =
        wanted.into_iter().flat_map(|wanted| (1..=wanted).rev()).map(|count| (count, LEGIBLE));
    let usual =
        USUAL_COUNTS.into_iter().filter(|_| wanted.is_none()).map(|count| (count, COMFORTABLE));
    let choices: Vec<_> = asked.chain(usual).chain([(1, LEGIBLE)]).collect();
    let mut pages = Vec::new();
    while let Some(first) = items.first() {
        let page = choices.iter().find_map(|&(count, smallest)| {
            let columns = match count {
                ..=2 => 1,
                3..=8 => 2,
                9..=15 => 3,
                _ => 4,
            };
            let rows = count.div_ceil(columns);
            let share = |length: f64, parts: usize| (length + GAP) / parts as f64 - GAP;
            let place = |item: &&'a Item| {
                item.place(share(WIDTH, columns), share(height, rows), smallest, usize::MAX)
            };
            Some(Page {
                columns,
                rows,
                placed: items.iter().take(count).map(place).collect::<Option<_>>()?,
            })
        });
        items = &items[page.as_ref().map_or(1, |page| page.placed.len())..];
        pages.extend(page.map_or_else(|| first.spread(height), |page| vec![page]));
    }
    pages
}
