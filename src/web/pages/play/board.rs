//! A game's scene as markup: its tiles, its labels and its jumps.

use maud::{Markup, PreEscaped, html};
use puzzledb::{Jumps, Scene, Tile};

/// The longest jump that is drawn. A longer one leaves any board that is played.
const LONGEST_JUMP: i64 = 31;

/// The board among its labels, over its picture if it has one.
pub(super) fn labelled(scene: &Scene) -> Markup {
    let has_margin = scene.backdrop.as_ref().is_some_and(|backdrop| backdrop.has_margin);
    let labels = |class: &str, labels: &[String]| {
        html! {
            div class={ "labels " (class) } aria-hidden="true" {
                @if has_margin { span {} } @for label in labels { span { (label) } } @if has_margin { span {} }
            }
        }
    };
    html! {
        div.sheet.labelled[!scene.row_labels.is_empty()] {
            @if !scene.row_labels.is_empty() { (labels("across", &scene.column_labels)) (labels("down", &scene.row_labels)) }
            div.field {
                div.backed[scene.backdrop.is_some()].with-margin[has_margin] {
                    @if let Some(backdrop) = &scene.backdrop { div.backdrop aria-hidden="true" { (PreEscaped(&backdrop.svg)) } }
                    div #board { (tiles(scene)) }
                }
            }
        }
    }
}

pub(super) fn tiles(scene: &Scene) -> Markup {
    let said = |tile: &Tile| {
        let is_told =
            |mark: &&str| !mark.starts_with("wall") && !["dark", "die", "chosen"].contains(mark);
        let marks = tile.marks.iter().copied().filter(is_told);
        let pencilled = (!scene.symbols.is_empty() && !tile.notes.is_empty())
            .then(|| format!("pencilled {}", tile.notes.join(" ")));
        let text = Some(&*tile.text).filter(|text| text.contains(char::is_alphanumeric));
        let parts = [&*tile.name].into_iter().chain(text).chain(marks).chain(pencilled.as_deref());
        Vec::from_iter(parts).join(", ")
    };
    let longest = scene.tiles.iter().map(|tile| tile.text.chars().count()).max().unwrap_or(0);
    html! {
        div.board role="group" aria-label="Board" data-columns=(scene.columns) data-longest=(longest.max(1)) {
            @for tile in &scene.tiles {
                button class=(tile.marks.join(" ")) tabindex="-1" aria-label=(said(tile)) data-name=(tile.name) data-text=(tile.text)
                    data-move[tile.is_move] data-targets=[(!tile.targets.is_empty()).then(|| tile.targets.join(" "))] {
                    (tile.text)
                    @if !tile.notes.is_empty() && scene.symbols.is_empty() { small { (tile.notes.join(" ")) } }
                    @else if !tile.notes.is_empty() {
                        span.pencilled { @for symbol in &scene.symbols { span { @if tile.notes.contains(symbol) { (symbol) } } } }
                    }
                }
            }
        }
    }
}

pub(super) fn jumps(Jumps { label, steps, .. }: &Jumps) -> Markup {
    let drawn = steps.iter().filter(|(down, right)| down.abs().max(right.abs()) <= LONGEST_JUMP);
    html! { div.jumps { span { (label) } @for &step in drawn { (arrow(step)) } @if steps.is_empty() { span.quiet { "none" } } } }
}

/// A jump over the cells that it spans.
fn arrow((down, right): (i64, i64)) -> Markup {
    const CELL: i64 = 18;
    let way = |steps: i64, forward: &str, backward: &str| {
        (steps != 0)
            .then(|| format!("{} {}", steps.abs(), if steps > 0 { forward } else { backward }))
    };
    let words =
        Vec::from_iter(way(down, "down", "up").into_iter().chain(way(right, "right", "left")))
            .join(", ");
    let (width, height) = (CELL * (right.abs() + 1), CELL * (down.abs() + 1));
    let across = (0..=height).step_by(CELL as usize).map(|y| format!("M0 {y}H{width}"));
    let upright = (0..=width).step_by(CELL as usize).map(|x| format!("M{x} 0V{height}"));
    let [x, y] = [right, down].map(|steps| CELL / 2 + CELL * (-steps).max(0));
    let (angle, length) =
        ((down as f64).atan2(right as f64), CELL as f64 * (down as f64).hypot(right as f64));
    html! {
        svg role="img" aria-label=(words) width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) } {
            title { (words) }
            path.cells d=(String::from_iter(across.chain(upright))) {}
            g transform=(format!("translate({x} {y}) rotate({:.1})", angle.to_degrees())) {
                circle r="2.5" {}
                path d=(format!("M0 -1H{:.1}v-3.5l9 4.5l-9 4.5v-3.5H0Z", length - 6.0)) {}
            }
        }
    }
}
