//! A step in words.

mod shapes;
mod words;

use std::fmt::{self, Write};

use super::deduction::{Escape, Form, Pattern, Subset};
use super::geometry::{self, Bits, Cells, Constraint, house_named};
use super::step::{Candidate, DeadEnd, Inference, Reason, Step};
use super::technique::Technique;
use words::{cell, cells, conclusion, denial, digits, houses, list, statement};

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&of(self))
    }
}

fn of(step: &Step) -> String {
    if let Some(chain) = step.open_chain() {
        return shapes::chain(step, &chain);
    }
    let (position, so) = (&step.position, conclusion(step));
    let placed = step.placements().next();
    let direct = |house| {
        let Candidate { cell: at, digit } = placed.expect("a direct step places a digit");
        format!("That leaves {} as the only place for {digit} in {}.", cell(at), house_named(house))
    };
    match step.deduction.pattern {
        Pattern::Single(constraint) => {
            let Candidate { cell: at, digit } = placed.expect("a single places a digit");
            let at = cell(at);
            match constraint.in_house().map(house_named) {
                Some(house) if step.technique() == Technique::FullHouse => {
                    format!("{at} is the last blank in {house}, which lacks only {digit}.")
                }
                Some(house) => format!("{at} is the only place for {digit} in {house}."),
                None => format!("{digit} is the only candidate left in {at}."),
            }
        }
        Pattern::Locked { digit, base, cover, single } => {
            let (digit, is_fish) = (digit + 1, base.has_several());
            let (base, cover) = (houses(base), houses(cover));
            let plural = if is_fish { "s" } else { "" };
            let lock = format!("The {digit}{plural} of {base} can only go in {cover}");
            match single {
                Some(house) => {
                    format!("{lock}, so it is nowhere else in {cover}. {}", direct(house))
                }
                None if is_fish => {
                    format!("{lock}. That uses up the {digit}s of {cover}, so {so}.")
                }
                None => format!("{lock}, so {so}."),
            }
        }
        Pattern::Naked(subset) => format!(
            "In {}, {} have only {} between them, so {so}.",
            house_named(subset.house),
            cells(subset.cells, "and"),
            digits(subset.digits, "and"),
        ),
        Pattern::Hidden(subset) => {
            let (house, own) = (house_named(subset.house), digits(subset.digits, "and"));
            let lock =
                format!("The {own} of {house} can only go in {}", cells(subset.cells, "and"));
            match placed {
                Some(_) => format!("{lock}, so nothing else can. {}", direct(subset.house)),
                None => format!("{lock}, so {so}."),
            }
        }
        Pattern::Wing { pivot, pincers, digit } => {
            let [first, second] = pincers.map(|pincer| {
                let trigger = digits(position.digits(pincer) & !(1 << digit), "");
                format!("{trigger}, {} is {}", cell(pincer), digit + 1)
            });
            format!(
                "{} is {}. If it is {first}; if it is {second}. One of {} is therefore {}, so {so}.",
                cell(pivot),
                digits(position.digits(pivot), "or"),
                cells(step.alternatives().cells(), "and"),
                digit + 1,
            )
        }
        Pattern::Loop { cells: ref ring, digits: pair, escape }
            if let Some(shape) = step.shape() =>
        {
            shapes::rectangle(
                step,
                shape,
                ring.iter().fold(0, |all, at| all | 1 << at),
                pair,
                escape,
            )
        }
        Pattern::Loop { cells: ref ring, digits: pair, escape } => format!(
            "If {} held only {}, the two could be exchanged, and there would be a second solution. \
             {}, so {so}.",
            list(ring.iter().map(|&at| cell(at)), "and"),
            digits(pair, "and"),
            way_out(step, escape),
        ),
        Pattern::Bug { ref extras, escape } => format!(
            "Without {}, every blank would have two candidates and every digit two places in a \
             house, which never gives exactly one solution. {}, so {so}.",
            list(
                extras.iter().map(|extra| format!(
                    "{} in {}",
                    extra.digit() + 1,
                    cell(extra.cell())
                )),
                "and"
            ),
            way_out(step, escape),
        ),
        Pattern::Aligned { cells: aligned, .. } => format!("{} So {so}.", exclusion(step, aligned)),
        Pattern::Chain(ref chain) => argument(step, chain.form, &so),
        Pattern::Trial => format!("No technique applies. Trial and error shows that {so}."),
    }
}

/// What follows from the fact that an extra candidate of a loop or BUG is true.
fn way_out(step: &Step, escape: Escape) -> String {
    let extras = step.alternatives();
    let must = format!("{} must be {}", cells(extras.cells(), "or"), digits(extras.digits(), "or"));
    match escape {
        Escape::OneCell | Escape::OneDigit => must,
        Escape::Naked(Subset { house, cells: others, digits: own }) => format!(
            "{must}. That cell and {} then take {} in {}",
            cells(others, "and"),
            digits(own, "and"),
            house_named(house),
        ),
        Escape::Hidden(Subset { house, cells: others, digits: own }) => format!(
            "{must}. The {} of {} can then only go in the other of those cells and {}",
            digits(own, "and"),
            house_named(house),
            cells(others, "and"),
        ),
        Escape::Conjugate { house, digit } => format!(
            "{must}, and the other must be {}, which has no other place in {}",
            digit + 1,
            house_named(house),
        ),
    }
}

/// Goes through the ways to fill the `aligned` cells with each candidate that is eliminated.
fn exclusion(step: &Step, aligned: Cells) -> String {
    let ends = step.dead_ends();
    let blockers: Cells = ends.iter().fold(0, |all, end| all | 1 << end.blocker);
    let blocker = |at| format!("{} ({})", cell(at), digits(step.position.digits(at), "or"));
    let mut text = format!(
        "{} {} see {}, and must not take all the candidates of any.",
        cells(aligned, "and"),
        if aligned.count_ones() == 2 { "both" } else { "all" },
        list(blockers.ones().map(blocker), "and"),
    );
    for victim in step.deduction.eliminations.iter() {
        let case = |end: &DeadEnd| {
            let others = end.way[1..].iter().map(|it| (it.digit() + 1).to_string());
            format!("{} (emptying {})", list(others, "and"), cell(end.blocker))
        };
        let _ = write!(
            text,
            " If {}, then {} can only be {}.",
            statement(Candidate::of(victim), true),
            cells(aligned & !(1 << victim.cell()), "and"),
            list(ends.iter().filter(|end| end.way[0] == victim).map(case), "or"),
        );
    }
    text
}

/// The reasoning of a chain, whose conclusion is `so`.
fn argument(step: &Step, form: Form, so: &str) -> String {
    let branches = step.branches();
    let each = || branches.iter().map(|branch| story(&[branch])).collect::<Vec<_>>().join(" ");
    match form {
        Form::Cycle(_) => format!(
            "{} The ring closes, so either all of this is true or all of it is false. Either way, {so}.",
            each(),
        ),
        Form::Refutation => format!("{} That contradicts the start, so {so}.", each()),
        Form::Double => format!("{} Either way, {so}.", each()),
        Form::Cases(split) => format!("{} {} In every case, {so}.", cases(step, split), each()),
        Form::Contradiction => {
            let clash = branches[0][branches[0].len() - 1].candidate;
            format!(
                "{} But {} cannot both be {digit} and not be {digit}, so {so}.",
                story(&[&branches[0], &branches[1]]),
                cell(clash.cell),
                digit = clash.digit,
            )
        }
    }
}

fn cases(step: &Step, split: Constraint) -> String {
    let options: geometry::Candidates = step.position.rivals(split).collect();
    let (places, own) = (cells(options.cells(), "or"), digits(options.digits(), "or"));
    match split.in_house() {
        Some(house) => format!("The {own} of {} is in {places}.", house_named(house)),
        None => format!("{places} is {own}."),
    }
}

/// Tells `branches`, which share their assumption, as one. Each digit that is placed is followed
/// by all that it rules out.
fn story(branches: &[&[Inference]]) -> String {
    // Each clause has a cause, and what that turns off.
    let mut clauses: Vec<(&Inference, Vec<Candidate>)> = Vec::new();
    let mut told = Vec::new();
    for &branch in branches {
        for (place, inference) in branch.iter().enumerate() {
            let closes_ring = branches.len() == 1 && place > 0;
            if told.contains(&(inference.candidate, inference.is_on)) && !closes_ring {
                continue;
            }
            told.push((inference.candidate, inference.is_on));
            let is_cause = |cause: &Inference| match inference.reason {
                Reason::Step(_) => cause.reason == inference.reason,
                _ => {
                    let premise = inference.premises.first().map(|&place| branch[place].candidate);
                    !inference.is_on && cause.is_on && Some(cause.candidate) == premise
                }
            };
            match clauses.iter_mut().find(|(cause, _)| is_cause(cause)) {
                Some((_, effects)) => effects.push(inference.candidate),
                None => clauses.push((inference, Vec::new())),
            }
        }
    }

    let mut text = String::new();
    for (cause, effects) in clauses {
        let said = statement(cause.candidate, cause.is_on);
        let effects = effects.into_iter();
        let _ = match (&cause.reason, effects.len()) {
            (Reason::Assumed, 0) => write!(text, "Suppose {said}."),
            (Reason::Assumed, _) => write!(text, "Suppose {said}, so {}.", denial(effects)),
            (Reason::Step(lemma), _) => {
                let all = denial(effects.chain([cause.candidate]));
                write!(text, " Then {all} [{}: {lemma}].", lemma.technique().title())
            }
            (reason, count) => {
                let why = match reason {
                    Reason::House(house) => format!("the last place in {house}"),
                    _ => "its last candidate".to_owned(),
                };
                let so =
                    if count == 0 { String::new() } else { format!(", so {}", denial(effects)) };
                write!(text, " Then {said} ({why}){so}.")
            }
        };
    }
    text
}
