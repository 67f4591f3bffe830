//! A Sudoku's solve, a step at a time. A step and its reason fit one screen.

use std::sync::Arc;

use maud::{PreEscaped, html};
use puzzledb::sudoku::{self, StepParts};
use puzzledb::{Result, fault_of};

use super::extras::MEMORY;
use super::frame::prose;
use super::parts::enlargeable;
use crate::web::app::App;
use crate::web::message::{Request, Response, link};
use crate::web::words::told;

pub(crate) fn step(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (id, budget) = (request.id()?, request.monitor.budget().with_memory(MEMORY));
    let grid = sudoku::grid(&id.to_string(), &[], || app.store.read(&request.monitor))?;
    let steps = sudoku::steps(&grid, &budget).and_then(Iterator::collect::<Result<Vec<_>>>);
    let steps = match fault_of(steps)? {
        Ok(steps) => steps,
        Err(fault) => {
            return Ok(Response::Fragment(
                html! { p.quiet { "There are no steps. " (prose(&told(&fault))) } },
            ));
        }
    };
    let hardest =
        (1..=steps.len()).rev().max_by_key(|&number| steps[number - 1].rating()).unwrap_or(1);
    let shown = request.parsed("step")?.unwrap_or(1).clamp(1, steps.len());
    let StepParts { title, grids, key, caption, .. } = sudoku::step_parts(&steps[shown - 1]);
    let grid = request.parsed("grid")?.unwrap_or(1).clamp(1, grids.len());
    let to = |step: usize, grid: usize| {
        link("puzzle/steps", &[("id", &id), ("step", &step), ("grid", &grid)])
    };
    let (heading, picture) = &grids[grid - 1];
    Ok(Response::Fragment(html! {
        div.explained data-screenful {
            div.row.stepper {
                @for (label, number) in [("Previous", shown - 1), ("Next", shown + 1), ("Hardest", hardest)] {
                    button id=(label) data-show=(to(number, 1)) aria-label={ (label) " step" } disabled[!(1..=steps.len()).contains(&number)] { (label) }
                }
                span.quiet { (shown) " of " (steps.len()) }
            }
            div.diagram { (enlargeable(html! { div.picture { (PreEscaped(picture)) } })) }
            div.reason tabindex="0" {
                @if grids.len() > 1 {
                    div.grids role="group" aria-label="Grids" {
                        "Grid " @for number in 1..=grids.len() {
                            button.plain id={ "grid-" (number) } data-show=(to(shown, number)) aria-current=[(number == grid).then_some("true")] { (number) }
                        }
                    }
                }
                @if let Some(heading) = heading { p.quiet { (heading) } }
                p { b { (prose(&title)) "." } " " (caption) }
                ul.key { @for (sign, meaning) in &key { li { span.picture aria-hidden="true" { (PreEscaped(sign)) } (meaning) } } }
            }
        }
        details.every-step {
            summary { "Every step" }
            ol {
                @for (number, step) in (1..).zip(&steps) {
                    li { button.plain data-show=(to(number, 1)) aria-current=[(number == shown).then_some("step")] { (step.title()) " " span.quiet { (step.rating()) } } }
                }
            }
        }
    }))
}
