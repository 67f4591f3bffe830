//! The shapes that have names, and X-chains of any length, in words.

use super::super::deduction::{Escape, Subset};
use super::super::geometry::{self, Bits, Cells, Nine, common_houses, house_named};
use super::super::shape::{OpenChain, Shape, strong_house};
use super::super::step::Step;
use super::words::{cell, cells, conclusion, digits, list};

fn capitalised(shape: Shape) -> String {
    let title = shape.title();
    title[..1].to_uppercase() + &title[1..]
}

fn at(candidate: geometry::Candidate) -> String {
    cell(candidate.cell())
}

pub(super) fn chain(step: &Step, chain: &OpenChain) -> String {
    let (digit, victim, [start, end]) = (chain.victim.digit() + 1, at(chain.victim), chain.ends());
    let mut text = format!(
        "{} One of {} and {} is therefore {digit}. {victim} sees both, so {victim} is not {digit}.",
        if chain.houses.is_empty() { through_cells(chain) } else { on_one_digit(chain) },
        at(start),
        at(end),
    );
    if let Some(placed) = step.deduction.placement {
        let house = house_named(strong_house(&step.position, [chain.victim, placed]));
        text += &format!(" That leaves {} as the only place for {digit} in {house}.", at(placed));
    }
    text
}

fn on_one_digit(OpenChain { pairs, houses, victim, shape }: &OpenChain) -> String {
    let digit = victim.digit() + 1;
    let link = |(&[a, b], &house): (&[_; 2], _)| {
        format!("The {digit} of {} is in {} or {}.", house_named(house), at(a), at(b))
    };
    let links = Vec::from_iter(pairs.iter().zip(houses).map(link)).join(" ");
    let (Some(shape), &[[_, b], [c, _]]) = (*shape, &pairs[..]) else {
        let nodes = pairs.as_flattened();
        let turns = nodes[1..].iter().zip(["is", "is not"].iter().cycle());
        let turns = list(turns.map(|(&node, verb)| format!("{} {verb}", at(node))), "and");
        return format!("{links} If {} is not {digit}, then {turns}.", at(nodes[0]));
    };
    let mut shared = common_houses(1 << b.cell() | 1 << c.cell()).ones();
    let shared = if shape == Shape::Skyscraper { shared.last() } else { shared.next() };
    format!(
        "{} on {digit}. {links} {} and {} share {}, so they are not both {digit}.",
        capitalised(shape),
        at(b),
        at(c),
        house_named(shared.expect("they rule each other out")),
    )
}

fn through_cells(OpenChain { pairs, .. }: &OpenChain) -> String {
    let both = |&[a, b]: &[_; 2]| format!("{} ({} or {})", at(a), a.digit() + 1, b.digit() + 1);
    let second = |&[_, b]: &[_; 2]| format!("{} is {}", at(b), b.digit() + 1);
    format!(
        "XY-chain through {}. If {} is not {}, then {}.",
        list(pairs.iter().map(both), "and"),
        at(pairs[0][0]),
        pairs[0][0].digit() + 1,
        list(pairs.iter().map(second), "and"),
    )
}

pub(super) fn rectangle(
    step: &Step,
    shape: Shape,
    corners: Cells,
    pair: Nine,
    escape: Escape,
) -> String {
    let (extras, so) = (step.alternatives(), conclusion(step));
    let (roof, others) = (extras.cells(), digits(extras.digits(), "or"));
    let subset = |Subset { house, cells: partners, digits: own }, sort: &str| {
        format!(
            "With {}, that cell makes a {sort} {} on {} in {}, so {so}.",
            cells(partners, "and"),
            ["pair", "triple", "quad"][geometry::count(own) - 2],
            digits(own, "and"),
            house_named(house),
        )
    };
    let way_out = match escape {
        Escape::OneCell => format!("Only {} has another candidate, so {so}.", cells(roof, "and")),
        Escape::OneDigit => {
            let victims = step.deduction.eliminations.cells();
            let (see, are) =
                if victims.has_several() { ("see", "they are") } else { ("sees", "it is") };
            format!(
                "Their only other candidate is {others}, so one of {} is {others}. {} {see} {}, so {are} not {others}.",
                cells(roof, "and"),
                cells(victims, "and"),
                if roof.count_ones() == 2 { "both" } else { "all three" },
            )
        }
        Escape::Naked(own) => {
            format!("So one of {} is {others}. {}", cells(roof, "and"), subset(own, "naked"))
        }
        Escape::Hidden(own) => format!(
            "So at most one of {} is {}. {}",
            cells(roof, "and"),
            digits(pair, "or"),
            subset(own, "hidden"),
        ),
        Escape::Conjugate { house, digit } => format!(
            "The {} of {} is in {}. A {} in the other would complete the pattern, so {so}.",
            digit + 1,
            house_named(house),
            cells(roof, "or"),
            digits(pair ^ 1 << digit, ""),
        )
        .replace("A 8", "An 8"),
    };
    format!(
        "{}. {} cannot all be {}, or the two could be exchanged for a second solution. {way_out}",
        capitalised(shape),
        cells(corners, "and"),
        digits(pair, "or"),
    )
}
