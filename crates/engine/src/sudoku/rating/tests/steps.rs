//! Steps as a caller sees them. The checks here share no code with the techniques.

use std::collections::BTreeSet;

use super::*;
use crate::sudoku::House;

fn holds(house: House, cell: usize) -> bool {
    Order::CLASSIC.cells_of(house).any(|member| member == cell)
}

fn conflict(a: Candidate, b: Candidate) -> bool {
    let (row, column) = (|it: Candidate| it.cell / 9, |it: Candidate| it.cell % 9);
    let same_box = row(a) / 3 == row(b) / 3 && column(a) / 3 == column(b) / 3;
    let are_peers = same_box || row(a) == row(b) || column(a) == column(b);
    a != b && (a.cell == b.cell || a.digit == b.digit && are_peers)
}

/// Checks that each inference of `step` follows from its premises by its rule.
pub fn check_inferences(step: &Step) {
    for branch in step.branches() {
        assert_eq!(branch[0].reason, Reason::Assumed);
        for (place, inference) in branch.iter().enumerate().skip(1) {
            let own = inference.candidate;
            assert!(inference.premises.iter().all(|&premise| premise < place));
            let premises = inference.premises.iter().map(|&premise| &branch[premise]);
            let is_rival = |other: &Candidate| match inference.reason {
                Reason::Cell => *other != own && other.cell == own.cell,
                Reason::House(house) => {
                    assert!(holds(house, own.cell));
                    *other != own && other.digit == own.digit && holds(house, other.cell)
                }
                _ => panic!("{inference:?} has no rivals"),
            };
            if let Reason::Step(lemma) = &inference.reason {
                let left: BTreeSet<_> = lemma.candidates().collect();
                assert!(premises.clone().all(|it| !it.is_on && !left.contains(&it.candidate)));
                let displaces = lemma.placements().any(|placed| conflict(placed, own));
                assert!(
                    !inference.is_on && (displaces || lemma.eliminations().any(|it| it == own))
                );
                check_inferences(lemma);
            } else if inference.is_on {
                let off = premises.filter(|it| !it.is_on).map(|it| it.candidate);
                let rivals: BTreeSet<_> = step.candidates().filter(is_rival).collect();
                assert_eq!(off.collect::<BTreeSet<_>>(), rivals, "{step}");
            } else {
                assert!(premises.clone().any(|it| it.is_on && is_rival(&it.candidate)), "{step}");
            }
        }
    }
}

pub fn check_against(solution: &Grid, step: &Step) {
    let is_true = |candidate: Candidate| solution.cells()[candidate.cell] == candidate.digit;
    assert!(step.placements().all(is_true), "{}: {step}", step.grid());
    assert!(!step.eliminations().any(is_true), "{}: {step}", step.grid());
    let alternatives = step.picture().marks.into_iter().filter(|it| it.role == Role::Alternative);
    let alternatives: Vec<_> = alternatives.map(|mark| mark.candidate).collect();
    assert!(alternatives.is_empty() || alternatives.into_iter().any(is_true), "{step}");
}

#[test]
fn no_step_contradicts_the_solution() {
    for (puzzle, steps) in SOLVES.iter() {
        let solution = solution_of(puzzle);
        steps.iter().for_each(|step| check_against(&solution, step));
    }
}

#[test]
fn each_step_leads_to_the_next() {
    for (puzzle, steps) in SOLVES.iter() {
        let mut grid = puzzle.clone();
        let all = (0..81).flat_map(|cell| (1..=9).map(move |digit| Candidate { cell, digit }));
        let givens: Vec<_> = all.clone().filter(|it| grid.cells()[it.cell] == it.digit).collect();
        let is_open =
            |it: &Candidate| givens.iter().all(|given| given != it && !conflict(*given, *it));
        let mut candidates: Vec<_> = all.filter(is_open).collect();
        for step in steps {
            assert_eq!(
                (&step.grid(), &step.candidates().collect::<Vec<_>>()),
                (&grid, &candidates)
            );
            assert!(step.technique().ratings().contains(&step.rating()));
            let changes: Vec<_> = step.placements().chain(step.eliminations()).collect();
            assert!(!changes.is_empty() && changes.iter().all(|it| candidates.contains(it)));
            candidates.retain(|candidate| !changes.contains(candidate));
            for placed in step.placements() {
                grid = grid.with(placed.cell, placed.digit);
                candidates.retain(|&candidate| !conflict(placed, candidate));
            }
        }
        assert_eq!(grid, solution_of(puzzle));
    }
}

#[test]
fn every_inference_follows() {
    assert!(all_steps().filter(|step| !step.branches().is_empty()).count() > 500);
    all_steps().for_each(check_inferences);
}

#[test]
fn pictures_and_sentences_show_the_conclusion() {
    for step in all_steps() {
        let (picture, sentence) = (step.picture(), step.to_string());
        let marked = |role| picture.marks.iter().filter(move |it| it.role == role);
        assert!(marked(Role::Removed).map(|mark| mark.candidate).eq(step.eliminations()));
        assert!(marked(Role::Placed).map(|mark| mark.candidate).eq(step.placements()));
        let candidates: Vec<_> = step.candidates().collect();
        assert!(picture.marks.iter().all(|mark| candidates.contains(&mark.candidate)), "{step}");
        assert!(!picture.cells.is_empty() || !picture.houses.is_empty(), "{step}");
        for link in &picture.links {
            let role = if link.is_strong { Role::On } else { Role::Off };
            assert!(
                marked(role).any(|it| (it.candidate, it.branch) == (link.to, Some(link.branch)))
            );
        }
        for Candidate { cell, .. } in step.placements().chain(step.eliminations()) {
            assert!(sentence.contains(&format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)), "{step}");
        }
    }
}

/// `sentences.txt` has the first step of each example's hardest technique.
#[test]
fn examples_read_as_written() {
    let sentence = |Example { puzzle, technique, .. }| {
        let step = steps_of(&puzzle).into_iter().find(|step| step.technique() == technique);
        format!("{technique}: {}\n", step.unwrap())
    };
    assert_eq!(examples().map(sentence).collect::<String>(), include_str!("sentences.txt"));
}
