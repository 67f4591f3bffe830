//! A Rockse grid as a table of penalties, or as a heat map with the path's arrows.

use std::collections::BTreeSet;

use puzzledb_engine::rockse::notation::write_jumps;
use puzzledb_engine::rockse::{Cell, Grid};

use super::game::Rockse;
use super::paper::found::Found;
use super::puzzle::{Answer, Puzzle, places};
use crate::draw::{Drawable, Ink, Point, Screen, Svg, Tone, colour};
use crate::model::Result;

impl Drawable for Rockse {
    type ShowOptions = ();

    fn text(puzzle: &Puzzle, answer: Option<&Answer>, (): &(), ink: Ink) -> Result<String> {
        Ok(text(&puzzle.grid, Answer::cells(answer), ink) + &weight_line(answer))
    }

    fn on_screen(
        puzzle: &Puzzle,
        answer: Option<&Answer>,
        (): &(),
        screen: Screen,
    ) -> Result<String> {
        let (grid, path) = (&puzzle.grid, Answer::cells(answer));
        let plain = |path| penalties(grid, path, Ink::Plain);
        let wide = is_small(grid).then(|| plain(path).iter().map(String::len).max().unwrap_or(0));
        let Some(wide) = wide.filter(|&wide| wide <= screen.width) else {
            let lines =
                [overview(grid, path, screen.ink, screen.width), legend(grid, false)].concat();
            return Ok(screen.fitted(&lines.join("\n")) + &weight_line(answer));
        };
        let mut lines = penalties(grid, path, screen.ink);
        if !path.is_empty() {
            let order = order(grid, path, screen.ink);
            if wide + 4 + self::order(grid, path, Ink::Plain)[1].len() <= screen.width {
                for ((line, bare), beside) in lines.iter_mut().zip(plain(path)).zip(order) {
                    *line += &format!("{:gap$}{beside}", "", gap = wide + 4 - bare.len());
                }
            } else {
                lines.extend(order);
            }
        }
        lines.extend(legend(grid, true));
        if !path.is_empty() {
            let found = Found::new(grid, path.to_vec());
            lines.extend([
                format!("path {}", write_jumps(path)),
                format!("weight and jumps {found}"),
            ]);
        }
        Ok(screen.fitted(&lines.join("\n")))
    }

    fn picture(puzzle: &Puzzle, answer: Option<&Answer>, (): &()) -> Result<Svg> {
        Ok(svg(&puzzle.grid, Answer::cells(answer)))
    }
}

/// The most columns whose penalties a terminal drawing spells out.
const MAX_TEXT_COLUMNS: usize = 30;
const MAX_TEXT_ROWS: usize = 100;

fn is_small(grid: &Grid) -> bool {
    grid.columns() <= MAX_TEXT_COLUMNS && grid.rows() <= MAX_TEXT_ROWS
}

fn weight_line(answer: Option<&Answer>) -> String {
    answer.and_then(|it| it.weight).map(|weight| format!("weight {weight}\n")).unwrap_or_default()
}

/// The jumps and bonus cells. A drawing with its penalties in it lists enough to be played.
fn legend(grid: &Grid, has_penalties: bool) -> Vec<String> {
    let listed = if has_penalties { 40 } else { 4 };
    let mut lines = vec![format!("jumps {}", write_jumps(grid.jumps()))];
    for ((i, j), jumps) in grid.bonus().iter().take(listed) {
        lines.push(format!("bonus ({i},{j}) unlocks {}", write_jumps(jumps)));
    }
    if grid.bonus().len() > listed {
        lines.push(format!("and {} more in the table SautBonus", grid.bonus().len() - listed));
    }
    lines
}

fn text(grid: &Grid, path: &[Cell], ink: Ink) -> String {
    let small = is_small(grid);
    let mut lines = if small { penalties(grid, path, ink) } else { overview(grid, path, ink, 80) };
    lines.extend(legend(grid, small));
    if small && !path.is_empty() {
        let cells: Vec<_> = path.iter().map(|(i, j)| format!("({i},{j})")).collect();
        lines.push(format!("path {}", cells.join(" ")));
    }
    lines.join("\n") + "\n"
}

/// Every penalty: `[5]` on the path, `5*` on a bonus cell, `.` for a hole.
fn penalties(grid: &Grid, path: &[Cell], ink: Ink) -> Vec<String> {
    let (on_path, (last_i, last_j)) = (BTreeSet::from_iter(path), grid.goal());
    let label = |cell| grid.penalty(cell).map_or(".".to_owned(), |penalty| penalty.to_string());
    let width =
        places(grid).map(|cell| label(cell).len()).fold(last_j.to_string().len(), usize::max);
    let numbers: String = (0..=last_j).map(|j| format!(" {j:>width$}  ")).collect();
    let mut lines = vec![ink.paint(Tone::Faint, format!("    {}", numbers.trim_end()))];
    for i in 0..=last_i {
        let mut line = ink.paint(Tone::Faint, format!("{i:>3} "));
        for j in 0..=last_j {
            let label = label((i, j));
            line += &match on_path.contains(&(i, j)) {
                true => ink.paint(Tone::Answer, format!("[{label:>width$}]")),
                false => format!(" {label:>width$} "),
            };
            let is_bonus = grid.bonus().contains_key(&(i, j));
            line += &if is_bonus { ink.paint(Tone::Marked, '*') } else { " ".to_owned() };
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}

/// The number of each step of the path, on its cell.
fn order(grid: &Grid, path: &[Cell], ink: Ink) -> Vec<String> {
    let width = path.len().to_string().len() + 1;
    let mark = |cell| match path.iter().position(|&step| step == cell) {
        Some(step) => ink.paint(Tone::Answer, format!("{:>width$}", step + 1)),
        None => ink.paint(Tone::Faint, format!("{:>width$}", '.')),
    };
    let rows = (0..=grid.goal().0).map(|i| (0..=grid.goal().1).map(|j| mark((i, j))).collect());
    [ink.paint(Tone::Faint, " order")].into_iter().chain(rows).collect()
}

/// A character for each block of cells.
fn overview(grid: &Grid, path: &[Cell], ink: Ink, width: usize) -> Vec<String> {
    let (tall, wide) = (grid.rows().div_ceil(40), grid.columns().div_ceil(width.max(1)));
    let mut blocks =
        vec![vec![".".to_owned(); grid.columns().div_ceil(wide)]; grid.rows().div_ceil(tall)];
    let marks = path.iter().map(|cell| (cell, Tone::Answer, '#'));
    for (&(i, j), tone, mark) in
        marks.chain(grid.bonus().keys().map(|cell| (cell, Tone::Marked, '*')))
    {
        if grid.penalty((i, j)).is_some() {
            blocks[i as usize / tall][j as usize / wide] = ink.paint(tone, mark);
        }
    }
    let (rows, columns) = (grid.rows(), grid.columns());
    let key = format!("{rows}x{columns} cells, {tall}x{wide} a character: # path, * bonus");
    blocks.iter().map(|row| row.concat()).chain([key]).collect()
}

/// The most squares along a heat map's side. Past it a square is the mean of a block of cells.
const MAX_SQUARES: usize = 125;

/// Shades from the greatest gain, through nothing, to the greatest penalty.
const SHADES: [&str; 9] = [
    "#5fb8a8", "#8fcfc2", "#b9e2da", "#def1ed", "#fafafa", "#fbe6de", "#f6c8b8", "#efa58e",
    "#e58268",
];
const HOLE: &str = "#3e4750";

/// The most steps of a walk-through. A longer path advances several jumps a step.
const MAX_STEPS: usize = 200;

const MARGIN: f64 = 28.0;

/// The least side of a cell that has its penalty written in it.
const LEGIBLE: f64 = 30.0;

fn svg(grid: &Grid, path: &[Cell]) -> Svg {
    let side = (900.0 / grid.rows().max(grid.columns()) as f64).min(64.0);
    let (width, height) = (side * grid.columns() as f64, side * grid.rows() as f64);
    let (block, mut notes) =
        (grid.rows().max(grid.columns()).div_ceil(MAX_SQUARES), legend(grid, side >= LEGIBLE));
    notes.insert(0, "green gains, red costs, a gold ring is a bonus".to_owned());
    if block > 1 {
        notes[0] += &format!("; a square is the mean of {block}x{block} cells");
    }
    let full_width = (width + 2.0 * MARGIN).max(320.0);
    let mut svg = Svg::new(full_width, height + 1.5 * MARGIN + 17.0 * notes.len() as f64);
    let left = (full_width - width) / 2.0;
    let centre = |(i, j): Cell| (left + (j as f64 + 0.5) * side, MARGIN + (i as f64 + 0.5) * side);

    heat_map(&mut svg, grid, block, (left, MARGIN), side);
    svg.rect((left, MARGIN), (width, height), format!(r#"fill="none" stroke="{}""#, colour::RULE));
    let faint = colour::fill(colour::FAINT);
    let every = [1, 2, 5].iter().cycle().zip((0..).map(|k| 10i64.pow(k / 3)));
    let every = every.map(|(a, b)| a * b).find(|&step| step as f64 * side >= 28.0).unwrap_or(1);
    for j in (0..=grid.goal().1).step_by(every as usize) {
        svg.text((centre((0, j)).0, MARGIN - 11.0), 11.0, &faint, j);
    }
    for i in (0..=grid.goal().0).step_by(every as usize) {
        svg.text((left - 14.0, centre((i, 0)).1), 11.0, &faint, i);
    }
    let ring = format!(r#"fill="none" stroke="{}" stroke-width="2.5""#, colour::MARKED);
    for &cell in grid.bonus().keys() {
        svg.circle(centre(cell), (0.4 * side).max(5.0), &ring);
    }
    walk(&mut svg, grid, path, side, centre);
    if side >= LEGIBLE {
        let ink = colour::fill(colour::INK);
        for cell in places(grid) {
            let label = grid.penalty(cell).map_or(String::new(), |penalty| penalty.to_string());
            svg.text(centre(cell), side * (0.95 / label.len() as f64).min(0.32), &ink, label);
        }
    }
    for (line, note) in notes.iter().enumerate() {
        let room = (full_width / 6.2) as usize;
        let note =
            if note.len() > room { format!("{}...", &note[..room - 3]) } else { note.clone() };
        let down = MARGIN + height + 17.0 * (line + 1) as f64;
        svg.text((full_width / 2.0, down), 12.0, &faint, note);
    }
    svg
}

/// One outline for each shade, in units of blocks, keeps a large map small.
fn heat_map(svg: &mut Svg, grid: &Grid, block: usize, (left, top): Point, side: f64) {
    let mut squares = Vec::new();
    for i in (0..grid.rows()).step_by(block) {
        for j in (0..grid.columns()).step_by(block) {
            let (tall, wide) = (block.min(grid.rows() - i), block.min(grid.columns() - j));
            let cells =
                (i..i + tall).flat_map(|i| (j..j + wide).map(move |j| (i as i64, j as i64)));
            let penalties = cells.filter_map(|cell| grid.penalty(cell));
            let (count, sum) = penalties.fold((0.0, 0.0), |(n, sum), p| (n + 1.0, sum + p as f64));
            let outline = format!("M{j} {i}h{wide}v{tall}h-{wide}z");
            squares.push((outline, (count > 0.0).then(|| sum / count)));
        }
    }
    let extreme =
        squares.iter().filter_map(|(_, mean)| *mean).fold(f64::EPSILON, |a, b| a.max(b.abs()));
    let mut outlines = vec![String::new(); SHADES.len() + 1];
    for (outline, mean) in squares {
        let shade = mean.map_or(SHADES.len(), |mean| (4.0 + 4.0 * mean / extreme).round() as usize);
        outlines[shade] += &outline;
    }
    let edge = if side >= 12.0 {
        r#"stroke="white" stroke-width="0.03""#
    } else {
        r#"shape-rendering="crispEdges""#
    };
    svg.add(format_args!(r#"<g transform="translate({left} {top}) scale({side})" {edge}>"#));
    for (outline, shade) in outlines.iter().zip(SHADES.iter().chain([&HOLE])) {
        if !outline.is_empty() {
            svg.add(format_args!(r#"<path d="{outline}" fill="{shade}"/>"#));
        }
    }
    svg.add("</g>");
}

/// The path, as steps: arrows where cells are large enough, else a line with an arrow a step.
fn walk(svg: &mut Svg, grid: &Grid, path: &[Cell], side: f64, centre: impl Fn(Cell) -> Point) {
    let Some(&start) = path.first() else { return };
    let mut weight = grid.penalty(start).unwrap_or(0);
    let mut held = grid.jumps().to_vec();
    let mut holding = |cells: &[Cell]| {
        for jump in cells.iter().filter_map(|cell| grid.bonus().get(cell)).flatten() {
            held.extend((!held.contains(jump)).then_some(*jump));
        }
        if held.len() <= 16 {
            format!("holding {}", write_jumps(&held))
        } else {
            format!("holding {} jumps", held.len())
        }
    };
    svg.step(format!("start at (0,0), weight {weight}, {}", holding(&[start])));
    let stride = (path.len() - 1).div_ceil(MAX_STEPS).max(1);
    for first in (0..path.len() - 1).step_by(stride) {
        let run = &path[first..path.len().min(first + stride + 1)];
        weight = run[1..]
            .iter()
            .filter_map(|&cell| grid.penalty(cell))
            .fold(weight, i64::saturating_add);
        let (i, j) = run[run.len() - 1];
        let jumps = match run.len() - 1 {
            1 => format!("jump {} lands", first + 1),
            count => format!("jumps {} to {} at once land", first + 1, first + count),
        };
        let step = svg.step(format!("{jumps} on ({i},{j}), weight {weight}, {}", holding(run)));
        let points: Vec<Point> = run.iter().map(|&cell| centre(cell)).collect();
        svg.during(step..=usize::MAX, |svg| {
            if side >= 20.0 {
                for &[from, to] in points.array_windows() {
                    svg.arrow(from, to, 0.26 * side, 0.055 * side, colour::ANSWER);
                }
            } else {
                svg.line(&points, 1.8, colour::ANSWER);
                if step.is_multiple_of(8) {
                    // A head alone, pointing the way that the whole run went.
                    let (from, to) = (points[0], points[points.len() - 1]);
                    let tail = (to.0 + (from.0 - to.0) / 100.0, to.1 + (from.1 - to.1) / 100.0);
                    svg.arrow(tail, to, 0.0, 3.0, colour::ANSWER);
                }
            }
        });
    }
}
