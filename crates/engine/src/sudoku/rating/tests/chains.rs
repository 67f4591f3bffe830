//! The fast searches for chains against the plain ones, and the chains that are too rare to meet.

use std::time::Instant;

use super::super::chains::forcing::Search;
use super::super::chains::{Best, Branch, Each, Keeper, Mode, Workspace, alternating};
use super::super::geometry::ALL_NINE;
use super::steps::{check_against, check_inferences};
use super::*;

/// The steps for which `first` and all the techniques after it were tried.
fn steps_from(first: Technique) -> impl Iterator<Item = &'static Step> {
    all_steps().filter(move |step| step.technique() >= first)
}

fn plainly<K: Keeper + Default>(
    position: &Position,
    mode: Mode,
    budget: &Budget,
) -> Result<K, Stop> {
    let mut keeper = K::default();
    Search::new(position, mode, &mut Workspace::default(), &mut keeper, budget).everything()?;
    Ok(keeper)
}

#[test]
fn the_best_alternating_chain_is_that_of_the_plain_search() {
    for step in steps_from(Technique::XCycle) {
        let mut plain = Best::default();
        alternating::search_plainly(&step.position, &mut plain);
        let fast = (step.technique() <= Technique::ForcingChain).then_some(&step.deduction);
        assert_eq!(fast, plain.deduction().as_ref(), "{}", step.grid());
    }
}

#[test]
fn all_alternating_chains_are_those_of_the_plain_search() {
    for step in steps_from(Technique::XCycle).step_by(5) {
        let (mut fast, mut plain) = (Each::default(), Each::default());
        alternating::search(&step.position, ALL_NINE, None, &mut Branch::default(), &mut fast);
        alternating::search_plainly(&step.position, &mut plain);
        assert!(fast.in_order().eq(plain.in_order()), "{}", step.grid());
    }
}

#[test]
fn forcing_chains_are_those_of_the_plain_search() {
    for mode in [Mode::Nishio, Mode::Multiple, Mode::Dynamic(0)] {
        assert!(steps_from(mode.technique()).count() >= 2);
        for step in steps_from(mode.technique()) {
            // A keeper of every proof sets no bar, so no branch is cut short.
            let all: Each = plainly(&step.position, mode, &Budget::default()).unwrap();
            let plain = all.in_order().next().map(|proof| proof.deduction);
            let fast = (step.technique() == mode.technique()).then_some(&step.deduction);
            assert_eq!(fast, plain.as_ref(), "{}", step.grid());
        }
    }
}

#[test]
fn chains_with_lemmas_are_sound() {
    let size = |step: &&Step| step.candidates().count();
    let start = steps_from(Technique::DynamicChains).min_by_key(size).unwrap();
    let solution = solution_of(&start.grid());
    for level in 1..=5 {
        let all: Each = plainly(&start.position, Mode::Dynamic(level), &Budget::default()).unwrap();
        let mut lemmas = Vec::new();
        for proof in all.in_order() {
            let step = Step::new(proof.deduction, Arc::clone(&start.position));
            check_against(&solution, &step);
            check_inferences(&step);
            for inference in step.branches().concat() {
                if let Reason::Step(lemma) = inference.reason {
                    assert!(step.to_string().contains(&lemma.to_string()));
                    lemmas.push(lemma.technique());
                }
            }
        }
        assert_eq!(lemmas.iter().max().unwrap() >= &Technique::XCycle, level >= 2, "{level}");
    }
}

#[test]
fn nested_chains_stop_in_time() {
    // With one row given, nothing follows from anything, so every lemma is looked for in vain.
    let sparse: Grid = format!("{:.<81}", "123456789").parse().unwrap();
    let position = Position::new(Solver::new(&sparse).unwrap().sheet);
    let start = Instant::now();
    let budget = Budget::default().with_timeout(Duration::from_millis(100));
    assert_eq!(plainly::<Best>(&position, Mode::Dynamic(5), &budget).err(), Some(Stop::Time));
    assert!(start.elapsed() < Duration::from_millis(600));
}
