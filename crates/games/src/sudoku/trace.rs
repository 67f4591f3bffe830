//! A Sudoku's or a variant's deductions as a trace.
//!
//! The engine argues in English. A French step names its technique and what that proves.

use puzzledb_engine::Budget;
use puzzledb_engine::sudoku::Grid;
use puzzledb_engine::sudoku::rating::{self, Candidate, RateError, Shape};
use puzzledb_engine::variant::{self, Cell, human};

use crate::model::{Language, Result};

/// The rater's steps through a 9x9 grid. `None` unless it has exactly one solution.
pub(super) fn rated_steps(
    grid: &Grid,
    language: Language,
    budget: &Budget,
) -> Result<Option<Vec<String>>> {
    let steps = match rating::explain(grid, budget) {
        Ok(steps) => steps,
        Err(RateError::Stopped(stop)) => return Err(stop.into()),
        Err(_) => return Ok(None),
    };
    let own = |Candidate { cell, digit }| (Cell::new(cell / 9, cell % 9), digit);
    let mut lines = vec![opening(language)];
    for step in steps {
        let step = step?;
        lines.push(match language {
            Language::English => titled(step.technique().title(), &step.to_string()),
            Language::French => in_french(
                step.shape().map_or(step.technique().name(), Shape::name),
                step.placements().next().map(own),
                step.eliminations().map(own),
            ),
        });
    }
    Ok(Some(lines))
}

/// The same by the variants' techniques.
pub(crate) fn variant_steps(
    puzzle: &variant::Puzzle,
    language: Language,
    budget: &Budget,
) -> Result<Option<Vec<String>>> {
    let found = variant::solve(puzzle, 2, budget)?;
    found.cut_short.map_or(Ok(()), Err)?;
    let Some(solution) = found.solution.filter(|_| found.count == 1) else { return Ok(None) };
    let line = |step: human::Step| match language {
        Language::English => titled(&step.technique.name().replace('-', " "), &step.reason),
        Language::French => {
            let removed = step.removed.iter().flat_map(|&(cell, digits)| {
                (1..=16).filter(move |it| digits >> (it - 1) & 1 == 1).map(move |it| (cell, it))
            });
            in_french(step.technique.name(), step.written, removed)
        }
    };
    let steps = human::explain(puzzle, &solution, budget)?.into_iter().map(line);
    Ok(Some([opening(language)].into_iter().chain(steps).collect()))
}

fn opening(language: Language) -> String {
    language.say(
        "Cells are named by row and column from the top left, and boxes are numbered in reading order. A cell's \
         candidates are the digits that it may still hold.",
        "R2C3 est la case en ligne 2 et colonne 3, depuis le haut à gauche. Chaque étape nomme une technique, puis ce \
         qu'elle prouve.",
    )
}

fn titled(technique: &str, reason: &str) -> String {
    format!("{}{}: {reason}", technique[..1].to_uppercase(), &technique[1..])
}

fn in_french(
    technique: &str,
    written: Option<(Cell, u8)>,
    removed: impl Iterator<Item = (Cell, u8)>,
) -> String {
    let mut removed = Vec::from_iter(removed);
    removed.sort_unstable();
    let denials = removed.chunk_by(|a, b| a.0 == b.0).map(|own| {
        let digits = Vec::from_iter(own.iter().map(|(_, digit)| digit.to_string()));
        format!("{} ne vaut pas {}", own[0].0, digits.join(" ni "))
    });
    let facts = denials.chain(written.map(|(cell, digit)| format!("{cell} vaut {digit}")));
    format!(
        "{} : {}.",
        french_name(technique).unwrap_or(technique),
        Vec::from_iter(facts).join(", ")
    )
}

fn french_name(technique: &str) -> Option<&'static str> {
    Some(match technique {
        "full-house" => "Dernière case vide d'une région",
        "hidden-single" => "Seule place d'un nombre dans une région",
        "hidden-single-box" => "Seule place d'un nombre dans un bloc",
        "hidden-single-line" => "Seule place d'un nombre dans une ligne ou une colonne",
        "naked-single" => "Dernier candidat d'une case",
        "pointing" | "direct-pointing" | "claiming" | "direct-claiming" | "intersection" => {
            "Candidats verrouillés"
        }
        "naked-pair" => "Paire nue",
        "naked-triple" => "Triplet nu",
        "naked-quad" => "Quadruplet nu",
        "hidden-pair" | "direct-hidden-pair" => "Paire cachée",
        "hidden-triple" | "direct-hidden-triple" => "Triplet caché",
        "hidden-quad" => "Quadruplet caché",
        "subset" => "Groupe nu ou caché",
        "x-wing" => "X-wing",
        "xy-wing" => "XY-wing",
        "xyz-wing" => "XYZ-wing",
        "swordfish" => "Espadon",
        "jellyfish" => "Méduse",
        "fish" => "X-wing ou espadon",
        "unique-rectangle" | "unique-loop" | "bug" => "Unicité de la solution",
        "unique-rectangle-1" => "Rectangle unique de type 1",
        "unique-rectangle-2" => "Rectangle unique de type 2",
        "unique-rectangle-3" => "Rectangle unique de type 3",
        "unique-rectangle-4" => "Rectangle unique de type 4",
        "unique-rectangle-5" => "Rectangle unique de type 5",
        "skyscraper" => "Gratte-ciel",
        "two-string-kite" => "Cerf-volant",
        "turbot-fish" => "Turbot",
        "xy-chain" => "Chaîne XY",
        "aligned-pair" | "aligned-triple" => "Exclusion alignée",
        "x-cycle" | "y-cycle" | "xy-cycle" => "Cycle de déductions",
        "x-chain" | "forcing-chain" | "nishio" | "short-chain" | "long-chain" => {
            "Chaîne menant à une contradiction"
        }
        "multiple-chains" => "Chaînes multiples",
        "dynamic-chains" | "dynamic-chains-plus" => "Chaînes dynamiques",
        "nested-chains" => "Chaînes imbriquées",
        "trial" | "cases" => "Essai de tous les cas",
        "mark" | "rule" => "Application d'une règle",
        "bounds" => "Limites imposées par les cases liées",
        "short-sum" => "Somme",
        "combinations" => "Combinaisons possibles",
        "lone-innie" | "innies-and-outies" | "long-innies-and-outies" => "Total des régions",
        "leftovers" => "Loi des restes",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_technique_has_a_french_name() {
        let names = rating::Technique::ALL.iter().map(|it| it.name());
        let names = names.chain(Shape::ALL.iter().map(|it| it.name()));
        for name in names.chain(human::Technique::ALL.iter().map(|it| it.name())) {
            assert!(french_name(name).is_some(), "{name}");
        }
    }
}
