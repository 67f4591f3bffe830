//! What the signs of a diagram mean, which depends on the technique.

use puzzledb_engine::sudoku::rating::{Role, Technique};

use super::panel::{Link, Panel};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Houses,
    Cleared,
    Cells,
    Ties,
    Assumed,
    Turn,
    Mark(Role),
    Arrow(Link),
}

/// Each sign that the panels use, with its meaning, in the order that the reasoning needs them.
pub(super) fn key(panels: &[Panel]) -> Vec<(Sign, String)> {
    #[rustfmt::skip]
    const ORDER: [Sign; 17] = [
        Sign::Houses, Sign::Cells, Sign::Ties, Sign::Mark(Role::Pattern), Sign::Cleared,
        Sign::Arrow(Link::Either), Sign::Arrow(Link::NotBoth),
        Sign::Mark(Role::Alternative), Sign::Assumed, Sign::Mark(Role::On), Sign::Mark(Role::Off),
        Sign::Turn, Sign::Arrow(Link::Weak), Sign::Arrow(Link::Strong), Sign::Arrow(Link::Inner),
        Sign::Mark(Role::Removed), Sign::Mark(Role::Placed),
    ];
    let mut key = Vec::new();
    for sign in ORDER {
        let mut told = Vec::new();
        for panel in panels.iter().filter(|panel| uses(panel, sign)) {
            let (meaning, is_inner) = (meaning(sign, panel), panel.step != panels[0].step);
            if !told.contains(&meaning) {
                told.push(meaning);
                let place =
                    if is_inner { format!("{}: ", panel.step.title()) } else { String::new() };
                key.push((sign, place + meaning));
            }
        }
    }
    key
}

fn uses(panel: &Panel, sign: Sign) -> bool {
    let mut marks = panel.marks.values();
    match sign {
        Sign::Houses => !panel.picture.houses.is_empty(),
        Sign::Cleared => !panel.picture.cleared.is_empty(),
        Sign::Cells => !panel.picture.cells.is_empty(),
        Sign::Ties => !panel.picture.ties.is_empty(),
        Sign::Assumed => marks.any(|mark| mark.is_assumed),
        Sign::Turn => marks.any(|mark| mark.turn.is_some()),
        Sign::Mark(role) => marks.any(|mark| [mark.part, mark.fate].contains(&Some(role))),
        Sign::Arrow(link) => panel.arrows.iter().any(|arrow| arrow.link == link),
    }
}

/// Techniques that are drawn alike.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    HiddenSingle,
    NakedSingle,
    Locked,
    Naked,
    Hidden,
    Wing,
    Loop,
    Bug,
    Aligned,
    Cycle,
    OpenChain,
    Chain,
}

fn family(panel: &Panel) -> Family {
    use Technique::*;
    match panel.step.technique() {
        _ if !panel.picture.chain.is_empty() => Family::OpenChain,
        FullHouse | HiddenSingleBox | HiddenSingleLine => Family::HiddenSingle,
        NakedSingle | Trial => Family::NakedSingle,
        DirectPointing | DirectClaiming | Pointing | Claiming => Family::Locked,
        XWing | Swordfish | Jellyfish => Family::Locked,
        NakedPair | NakedTriple | NakedQuad => Family::Naked,
        DirectHiddenPair | DirectHiddenTriple => Family::Hidden,
        HiddenPair | HiddenTriple | HiddenQuad => Family::Hidden,
        XyWing | XyzWing => Family::Wing,
        UniqueRectangle | UniqueLoop => Family::Loop,
        Bug => Family::Bug,
        AlignedPair | AlignedTriple => Family::Aligned,
        XCycle | YCycle | XyCycle => Family::Cycle,
        XChain | ForcingChain | Nishio | MultipleChains => Family::Chain,
        DynamicChains | DynamicChainsPlus | NestedChains => Family::Chain,
    }
}

pub(super) fn meaning(sign: Sign, panel: &Panel) -> &'static str {
    use Family::*;
    match (sign, family(panel)) {
        (Sign::Houses, HiddenSingle) => "the row, column or box with one place left for the digit",
        (Sign::Houses, Locked) => "each of these rows, columns or boxes needs the digit",
        (Sign::Houses, OpenChain) => "each of these has only two places for the digit",
        (Sign::Houses, Chain) => "the digit must go somewhere in here: a grid tries each place",
        (Sign::Houses, _) => "the row, column or box to look in",
        (Sign::Cleared, _) => {
            "each of these gets the digit from the pattern, so has it nowhere else"
        }

        (Sign::Cells, HiddenSingle) => "digits that rule out the other places",
        (Sign::Cells, NakedSingle) => "the cell to fill",
        (Sign::Cells, Aligned) => "the cells to try filling together",
        (Sign::Cells, Bug) => "cells with extra candidates",
        (Sign::Cells, Cycle | Chain) => "the cell to start from",
        (Sign::Cells, _) => "the cells of the pattern",
        (Sign::Ties, Wing) => "the middle cell sees both ends",
        (Sign::Ties, _) => "a ring in which two digits could be exchanged: a second solution",

        (Sign::Mark(Role::Pattern), Locked) => "the only places where it can go there",
        (Sign::Mark(Role::Pattern), Naked) => "as many digits as cells, so they take them all",
        (Sign::Mark(Role::Pattern), Hidden) => "digits with no other place, which fill these cells",
        (Sign::Mark(Role::Pattern), Wing) => {
            "if the middle cell takes one, an end is left with its other digit"
        }
        (Sign::Mark(Role::Pattern), Aligned) => {
            "the candidates of cells that see them all, and must each keep one"
        }
        (Sign::Mark(Role::Pattern), OpenChain) => "the middle of the chain",
        (Sign::Mark(Role::Alternative), OpenChain) => "its two ends: at least one is true",
        (Sign::Mark(Role::Pattern), Loop) => "the ring's two digits, and any subset that helps",
        (Sign::Mark(Role::Alternative), Loop) => "the ways out: at least one is true",
        (Sign::Mark(Role::Alternative), Bug) => {
            "one is true: with only pairs left, no solution would be unique"
        }
        (Sign::Mark(Role::Alternative), Chain) => "the other cases, each on a grid of its own",
        (Sign::Mark(Role::Alternative), _) => "at least one of these is true",

        (Sign::Assumed, _) => "the assumption: follow the arrows from here",
        (Sign::Turn, _) => "the order in which the true ones are found",
        (Sign::Mark(Role::On), Cycle) => "either all of these are true,",
        (Sign::Mark(Role::Off), Cycle) => "or all of these are",
        (Sign::Mark(Role::On), _) => "true, given the assumption",
        (Sign::Mark(Role::Off), Chain) => "false, given the assumption",
        (Sign::Mark(Role::Off), _) => "ruled out by the pattern, which leaves one place",
        (Sign::Arrow(Link::Weak), _) => "rules out, in the same cell, row, column or box",
        (Sign::Arrow(Link::Strong), _) => "leaves as the last in its cell, row, column or box",
        (Sign::Arrow(Link::Either), _) => "a strong link: one of the two is true",
        (Sign::Arrow(Link::NotBoth), _) => "they see each other, so they are not both true",
        (Sign::Arrow(Link::Inner), _) => "allows a step that is drawn on a grid of its own",

        (Sign::Mark(Role::Removed), Naked) => "removed, since those cells take the digit",
        (Sign::Mark(Role::Removed), Hidden) => "removed, since its cell is needed for those digits",
        (Sign::Mark(Role::Removed), Wing | Loop | Bug) => "removed, whichever of those is true",
        (Sign::Mark(Role::Removed), Aligned) => {
            "removed, since with it every way to fill the cells empties one of those"
        }
        (Sign::Mark(Role::Removed), Cycle) => {
            "removed, since it sees its digit in both of those groups"
        }
        (Sign::Mark(Role::Removed), OpenChain) => "removed, since it sees both ends",
        (Sign::Mark(Role::Removed), Chain) => "removed: it fails when tried, or in every case",
        (Sign::Mark(Role::Removed), _) => "removed",
        (Sign::Mark(Role::Placed), _) => "placed",
        (Sign::Mark(Role::Pattern), _) => {
            "with the true extra, these are all needed in their cells"
        }
    }
}
