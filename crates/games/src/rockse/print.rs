//! Rockse on paper.

use puzzledb_engine::rockse::notation::write_jumps;
use puzzledb_engine::rockse::{Cell, Grid};

use super::game::Rockse;
use super::paper::found::Found;
use super::puzzle::{Answer, cells, places};
use crate::draw::{Panel, Printable, Svg, colour, too_large_to_print};
use crate::game::Case;
use crate::model::{Language, Outcome, Result, Status};

impl Printable for Rockse {
    fn rules(language: Language) -> &'static str {
        language.pick(
            "Go from cell (0,0), top left, to the bottom right cell. A jump (a,b) goes a rows down and b columns right, \
             and never lands on a cell with no number. Once you have landed on a ringed bonus cell, its jumps are allowed too, \
             and stay allowed for the rest of the path. The weight of a path is the sum of its cells, both ends included.",
            "Allez de la case (0,0), en haut à gauche, à la case en bas à droite. Un saut (a,b) descend de a lignes et \
             avance de b colonnes, jamais sur une case sans nombre. Une case bonus, cerclée, ajoute ses sauts une fois atteinte ; \
             ils restent permis jusqu'à la fin du chemin. Le poids d'un chemin est la somme de ses cases, extrémités comprises.",
        )
    }

    fn task(language: Language) -> &'static str {
        language.pick(
            "Draw a path of least weight and give its weight.",
            "Tracez un chemin de poids minimal et donnez son poids.",
        )
    }

    fn question(case: &Case<Self>, language: Language) -> Result<Panel> {
        let grid = &case.puzzle.grid;
        let mut lines =
            vec![format!("{} {}", language.pick("Jumps:", "Sauts :"), write_jumps(grid.jumps()))];
        let adds = language.pick("adds", "ajoute");
        for ((i, j), jumps) in grid.bonus() {
            lines.push(format!("Bonus ({i},{j}) {adds} {}", write_jumps(jumps)));
        }
        let blanks = vec![language.say("Weight:", "Poids :")];
        Ok(Panel { blanks, ..Panel::new(Some(picture(grid, &[])?), lines) })
    }

    fn answer_key(case: &Case<Self>, best: &Outcome<Answer>, language: Language) -> Result<Panel> {
        let grid = &case.puzzle.grid;
        let found = Found::new(grid, Answer::cells(Some(&best.answer)).to_vec());
        let (least, weight) = match (best.status, found.weight) {
            (Status::Unsolvable, _) => {
                let line = language.say("There is no path.", "Il n'y a pas de chemin.");
                return Ok(Panel::new(Some(picture(grid, &[])?), vec![line]));
            }
            (Status::Solved, Some(weight)) => {
                (language.pick("Least weight:", "Poids minimal :"), weight)
            }
            (Status::BestFound, Some(weight)) => {
                (language.pick("Least weight known:", "Meilleur poids connu :"), weight)
            }
            _ => return Ok(Panel::unknown(language)),
        };
        let one = language.pick("One such path:", "Un tel chemin :");
        let lines =
            vec![format!("{least} {weight}"), format!("{one} {}", write_jumps(&found.cells))];
        Ok(Panel {
            is_partial: best.status != Status::Solved,
            ..Panel::new(Some(picture(grid, &found.cells)?), lines)
        })
    }
}

/// Every penalty, on white.
fn picture(grid: &Grid, path: &[Cell]) -> Result<Svg> {
    const SIDE: f64 = 44.0;
    const MARGIN: f64 = 30.0;
    const FONT: f64 = 19.0;
    if grid.rows().max(grid.columns()) > 60 {
        return Err(too_large_to_print());
    }
    let (last_i, last_j) = grid.goal();
    let digits = cells(grid).map(|(_, penalty)| penalty.to_string().len()).max();
    let wide = SIDE.max(0.58 * FONT * digits.unwrap_or(1) as f64 + 12.0);
    let centre =
        |(i, j): Cell| (MARGIN + (j as f64 + 0.5) * wide, MARGIN + (i as f64 + 0.5) * SIDE);
    let mut svg = Svg::new(
        MARGIN + wide * grid.columns() as f64 + 2.0,
        MARGIN + SIDE * grid.rows() as f64 + 2.0,
    );
    let [ink, faint] = [colour::INK, colour::FAINT].map(colour::fill);
    (0..=last_j).for_each(|j| svg.text((centre((0, j)).0, MARGIN - 13.0), FONT, &faint, j));
    (0..=last_i).for_each(|i| svg.text((MARGIN - 15.0, centre((i, 0)).1), FONT, &faint, i));
    for cell in places(grid) {
        let fill = match grid.penalty(cell) {
            None => colour::INK,
            Some(_) if path.contains(&cell) => "#d5e6f7",
            Some(_) => "white",
        };
        let (x, y) = centre(cell);
        let style = format!(r#"fill="{fill}" stroke="{}""#, colour::FAINT);
        svg.rect((x - wide / 2.0, y - SIDE / 2.0), (wide, SIDE), style);
        if grid.bonus().contains_key(&cell) {
            let ring =
                format!(r#"rx="19" fill="none" stroke="{}" stroke-width="2.5""#, colour::MARKED);
            svg.rect((x - wide / 2.0 + 3.0, y - SIDE / 2.0 + 3.0), (wide - 6.0, SIDE - 6.0), ring);
        }
    }
    path.array_windows().for_each(|&[from, to]| {
        svg.arrow(centre(from), centre(to), 0.29 * SIDE, 2.4, colour::ANSWER)
    });
    for (cell, penalty) in cells(grid) {
        svg.text(centre(cell), FONT, &ink, penalty);
    }
    Ok(svg)
}
