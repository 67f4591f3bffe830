//! A Boggle board, with the path of a word.

use puzzledb_engine::boggle::{Board, Cell, Found};

use super::game::Boggle;
use super::lexicon::filter::Filter;
use super::lexicon::words::best_first;
use super::puzzle::{Answer, Puzzle};
use crate::draw::{Drawable, Ink, Point, Svg, Tone, colour};
use crate::model::{OPTION, Result, Syntax, bail, counted, options, quote};

options! {
    pub struct ShowOptions {
        /// The word whose path is drawn
        word: Option<String> = Syntax::value("WORD", str::parse::<String>).otherwise("the longest"),
        /// Let slurs and obscenities be among the longest words
        unfiltered: bool = Syntax::switch(),
    }
}

impl Drawable for Boggle {
    type ShowOptions = ShowOptions;

    fn text(
        puzzle: &Puzzle,
        answer: Option<&Answer>,
        options: &ShowOptions,
        ink: Ink,
    ) -> Result<String> {
        let words = shown_words(answer, options)?;
        let path = words.first().map_or(&[][..], |found| &found.path);
        let mut text = board_text(&puzzle.board, reads_qu(puzzle, answer), path, ink);
        if let Some(found) = words.first() {
            text += &format!("path of {}\n", caption(found));
        }
        if words.len() > 1 {
            let longest: Vec<_> = words.iter().map(|found| &*found.word).collect();
            text += &format!("longest: {}\n", longest.join(" "));
        }
        let summary = answer
            .and_then(Answer::summary)
            .unwrap_or_else(|| format!("lexicon {}", puzzle.lexicon));
        Ok(text + &summary + "\n")
    }

    fn picture(puzzle: &Puzzle, answer: Option<&Answer>, options: &ShowOptions) -> Result<Svg> {
        let mut words = shown_words(answer, options)?;
        // A file shows the last step.
        words.reverse();
        let summary = answer.and_then(Answer::summary);
        Ok(svg(&puzzle.board, reads_qu(puzzle, answer), &words, summary.as_deref()))
    }
}

/// A tile as it is printed on a die: `A`, `Qu`.
pub(super) fn face(board: &Board, cell: Cell, qu: bool) -> Option<String> {
    let mut letters = board.reads(cell, qu)?.chars();
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}

/// A word and its points, for a caption.
fn caption(found: &Found) -> String {
    format!("{}, {}", found.word.to_uppercase(), counted(found.points(), "point"))
}

/// The board, with `path` drawn between its tiles: `[A]` starts it and `(B)` is on it.
pub(super) fn board_text(board: &Board, qu: bool, path: &[Cell], ink: Ink) -> String {
    let label = |cell| face(board, cell, qu).unwrap_or_else(|| ".".to_owned());
    let width = board.cells().map(|cell| label(cell).chars().count()).max().unwrap_or(1);
    let link = |a: Cell, b: Cell| path.windows(2).any(|step| step == [a, b] || step == [b, a]);
    let stroke = |mark: char| if mark == ' ' { " ".into() } else { ink.paint(Tone::Answer, mark) };
    let mut out = String::new();
    for row in 0..board.rows() {
        let (mut tiles, mut between) = (String::from(" "), String::from(" "));
        for column in 0..board.columns() {
            let (here, right) = ((row, column), (row, column + 1));
            let (below, across) = ((row + 1, column), (row + 1, column + 1));
            let tile = match path.iter().position(|&cell| cell == here) {
                Some(0) => ink.paint(Tone::Marked, format!("[{}]", label(here))),
                Some(_) => ink.paint(Tone::Answer, format!("({})", label(here))),
                None => format!(" {} ", label(here)),
            };
            let filler = stroke(if link(here, right) { '─' } else { ' ' });
            tiles += &(tile + &filler.repeat(1 + width - label(here).chars().count()));
            let diagonal = match (link(here, across), link(right, below)) {
                (true, true) => '╳',
                (true, false) => '╲',
                (false, true) => '╱',
                (false, false) => ' ',
            };
            let down = stroke(if link(here, below) { '│' } else { ' ' });
            between += &format!(" {down}{:width$}{}", "", stroke(diagonal));
        }
        out += tiles.trim_end();
        out.push('\n');
        if row + 1 < board.rows() {
            out += between.trim_end();
            out.push('\n');
        }
    }
    out
}

const PITCH: f64 = 72.0;
const DIE: f64 = 54.0;
const MARGIN: f64 = 12.0;

/// The board, with a step for each of `words` that shows its path, and `summary` underneath.
pub(super) fn svg(board: &Board, qu: bool, words: &[Found], summary: Option<&str>) -> Svg {
    let tray = (board.columns() as f64 * PITCH, board.rows() as f64 * PITCH);
    let lines = usize::from(!words.is_empty()) + usize::from(summary.is_some());
    let width = tray.0.max(if lines > 0 { 270.0 } else { 0.0 }) + 2.0 * MARGIN;
    let mut svg = Svg::new(width, tray.1 + 2.0 * MARGIN + 24.0 * lines as f64);
    let left = (width - tray.0) / 2.0;
    let centre = |(row, column): Cell| -> Point {
        (left + (column as f64 + 0.5) * PITCH, MARGIN + (row as f64 + 0.5) * PITCH)
    };
    let die = |svg: &mut Svg, cell: Cell, fill: &str, edge: &str, ink: &str| {
        let Some(face) = face(board, cell, qu) else { return };
        let (x, y) = centre(cell);
        let style = format!(r#"rx="9" fill="{fill}" stroke="{edge}" stroke-width="1.5""#);
        svg.rect((x - DIE / 2.0, y - DIE / 2.0), (DIE, DIE), style);
        let size = (70.0 / face.chars().count() as f64).min(28.0);
        svg.text((x, y), size, format!(r#"font-weight="bold" fill="{ink}""#), face);
    };

    svg.rect((left, MARGIN), tray, r##"rx="14" fill="#e8ecf1""##);
    board.cells().for_each(|cell| die(&mut svg, cell, "white", colour::RULE, colour::INK));
    let line = |number: usize| (width / 2.0, MARGIN + tray.1 + 24.0 * number as f64 - 6.0);
    for found in words {
        let step = svg.step(caption(found));
        svg.during(step..=step, |svg| {
            for (place, &cell) in found.path.iter().enumerate() {
                match place {
                    0 => die(svg, cell, colour::ANSWER, colour::ANSWER, "white"),
                    _ => die(svg, cell, "#dcebfa", colour::ANSWER, colour::INK),
                }
            }
            for pair in found.path.windows(2) {
                let is_straight = pair[0].0 == pair[1].0 || pair[0].1 == pair[1].1;
                let margin = if is_straight { 21.0 } else { 26.0 };
                svg.arrow(centre(pair[0]), centre(pair[1]), margin, 3.5, colour::MARKED);
            }
            let style = format!(r#"font-weight="bold" fill="{}""#, colour::ANSWER);
            svg.text(line(1), 16.0, style, caption(found));
        });
    }
    if let Some(summary) = summary {
        svg.text(line(lines), 13.0, colour::fill(colour::FAINT), summary);
    }
    svg
}

/// How many words a drawing lists, and a picture steps through.
const SHOWN_WORDS: usize = 12;

fn reads_qu(puzzle: &Puzzle, answer: Option<&Answer>) -> bool {
    answer.map_or(puzzle.qu, |answer| answer.rules.qu)
}

/// The word that is asked for, or else the longest ones.
fn shown_words(answer: Option<&Answer>, options: &ShowOptions) -> Result<Vec<Found>> {
    let mut words = answer.map_or(Ok(Vec::new()), Answer::found)?;
    if let Some(wanted) = &options.word {
        let Some(Answer { words: Some(_), lexicon: Some(lexicon), rules, .. }) = answer else {
            bail!("{OPTION}word needs the board's words; `solve boggle` stores them");
        };
        let folded = rules.letters.fold(wanted).unwrap_or_default();
        words.retain(|found| found.word == folded);
        if words.is_empty() {
            bail!("{} is not a word of this board (lexicon {lexicon})", quote(wanted));
        }
    } else if !options.unfiltered {
        Filter::named(answer.and_then(|it| it.lexicon.as_deref()).unwrap_or_default())
            .apply(&mut words);
    }
    best_first(&mut words);
    words.truncate(SHOWN_WORDS);
    Ok(words)
}
