//! Editing a Rockse grid, while its best path follows.

use std::sync::Arc;

use maud::html;
use puzzledb::engine::rockse::Grid;
use puzzledb::{Error, Plan, Result, Selection, bail, rockse};

use super::extras::solved;
use crate::web::app::App;
use crate::web::limits;
use crate::web::message::{Request, Response, puzzle_link};

const MAX_SIDE: usize = 32;

pub(crate) fn page(app: &Arc<App>, request: &Request) -> Result<Response> {
    let id = request.id()?;
    let grid = rockse::grid(&id.to_string(), &[], || app.store.read(&request.monitor))?;
    if grid.rows().max(grid.columns()) > MAX_SIDE {
        bail!("grids are edited here up to {MAX_SIDE}x{MAX_SIDE}; SQL can edit any");
    }
    let (before, (last_i, last_j)) = (rockse::write_grid(&grid), grid.goal());
    let [_, jumps, bonus] = &before;
    let body = html! {
        p.crumbs { a href=(puzzle_link("puzzle", "rockse", id)) { "Rockse #" (id) } }
        h1 { "Edit the grid" }
        div.split {
            form.card method="post" action=(puzzle_link("edit/save", "rockse", id)) data-live="edit/trial" autocomplete="off" data-draft {
                @for text in &before { input type="hidden" name="before" value=(text); }
                input type="hidden" name="columns" value=(grid.columns());
                div.scroll { table.penalties {
                    caption { "Penalties. An empty cell is a hole." }
                    tr { td {} @for j in 0..=last_j { th scope="col" { (j) } } }
                    @for i in 0..=last_i {
                        tr {
                            th scope="row" { (i) }
                            @for j in 0..=last_j { td { input type="number" name="cell" value=[grid.penalty((i, j))] aria-label={ "(" (i) "," (j) ")" }; } }
                        }
                    }
                } }
                label { "Default jumps" input.code name="jumps" value=(jumps) spellcheck="false"; }
                label { "Bonus cells, as {(1,2):[(1,0)]}" input.code name="bonus" value=(bonus) spellcheck="false"; }
                @if !app.store.read_only {
                    div.row { button.primary { "Save" } span.quiet { "Only what you changed is saved. That drops the grid's results, and leaves its attempts unmarked." } }
                }
                p.notice.if-changed role="status" {
                    "These changes are not saved. " a href=(puzzle_link("edit", "rockse", id)) { "Discard them" } " to see the grid as it is stored."
                }
            }
            section.card { h2 { "Best path" } div #live aria-live="polite" { (solved(rockse::write_grid(&grid), None, &request.monitor)?) } }
        }
    };
    Ok(Response::Page(format!("Edit #{id}"), body))
}

fn edited(request: &Request) -> Result<Grid> {
    let cells: Vec<_> = request
        .all("cell")
        .map(|text| if text.trim().is_empty() { "None" } else { text })
        .collect();
    let rows = cells
        .chunks(request.parsed("columns")?.unwrap_or(1).max(1))
        .map(|row| format!("[{}]", row.join(",")));
    Grid::parse(
        &format!("[{}]", Vec::from_iter(rows).join(",")),
        request.get("jumps"),
        request.get("bonus"),
    )
    .map_err(Error::input)
}

pub(crate) fn trial(_: &Arc<App>, request: &Request) -> Result<Response> {
    Ok(Response::Fragment(solved(rockse::write_grid(&edited(request)?), None, &request.monitor)?))
}

pub(crate) fn save(app: &Arc<App>, request: &Request) -> Result<Response> {
    let (db, id) = (app.store.write(&request.monitor)?, request.id()?);
    let [grid, jumps, bonus] = Vec::from_iter(request.all("before"))[..] else {
        bail!("the form does not say what grid was edited");
    };
    let before = Grid::parse(grid, jumps, bonus).map_err(Error::input)?;
    rockse::edit_grid(&db, &id.to_string(), &before, &edited(request)?)?;
    let (mut selection, mut plan) = (Selection::of_kind("rockse"), Plan::default());
    (selection.id, plan.timeout) = (Some(id.to_string()), Some(limits::TIME / 3));
    db.solve_selection(&selection, &plan)
        .map(|_| Response::Done(puzzle_link("puzzle", "rockse", id)))
}
