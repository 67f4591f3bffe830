//! What each grid of a diagram shows.

use std::collections::BTreeMap;

use puzzledb_engine::sudoku::rating::{Candidate, Inference, Picture, Reason, Role, Step};

use crate::model::counted;
use crate::sudoku::puzzle::cell_name;

/// A nested chain can have hundreds of inner steps, which nobody would scroll through.
const MOST_PANELS: usize = 24;

pub(super) struct Panel {
    /// The step that it belongs to, whose grid and candidates it shows.
    pub(super) step: Step,
    pub(super) picture: Picture,
    pub(super) heading: Option<String>,
    pub(super) marks: BTreeMap<Candidate, Marking>,
    pub(super) arrows: Vec<Arrow>,
}

/// A candidate can have both a part in the reasoning and a fate, as an assumption that is refuted does.
#[derive(Clone, Copy, Default)]
pub(super) struct Marking {
    pub(super) part: Option<Role>,
    pub(super) fate: Option<Role>,
    /// Whether the branch starts from it.
    pub(super) is_assumed: bool,
    /// In a long branch that forks, how many other candidates it has found true before this one.
    pub(super) turn: Option<usize>,
}

pub(super) struct Arrow {
    pub(super) from: Candidate,
    pub(super) to: Candidate,
    pub(super) link: Link,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    /// A true candidate makes a rival false.
    Weak,
    /// False candidates leave a last one, which is true.
    Strong,
    /// False candidates allow an inner step, which has panels of its own.
    Inner,
    /// In an open chain, one of two candidates is true. It has no direction.
    Either,
    /// In an open chain, two candidates are not both true.
    NotBoth,
}

pub(super) struct Panels {
    pub(super) drawn: Vec<Panel>,
    /// How many inner steps there was no room for.
    undrawn: usize,
}

impl Panels {
    pub(super) fn of(step: &Step) -> Self {
        let mut panels = Self { drawn: Vec::new(), undrawn: 0 };
        // The steps to draw, outermost first, each with the start of its headings.
        let mut steps = vec![(step.clone(), String::new())];
        let mut next = 0;
        while let Some((step, prefix)) = steps.get(next).cloned() {
            next += 1;
            let branches =
                if step.picture().chain.is_empty() { step.branches() } else { Vec::new() };
            if panels.drawn.len() + branches.len().max(1) > MOST_PANELS {
                panels.undrawn += 1;
                continue;
            }
            if branches.is_empty() {
                let heading = prefix.strip_suffix(": ").map(str::to_owned);
                panels.drawn.push(Panel { heading, ..Panel::pattern(&step) });
            }
            for (index, branch) in branches.iter().enumerate() {
                let at = panels.drawn.len();
                let panel = panels.drawn.push_mut(Panel::branch(&step, branch, &prefix));
                for other in &branches {
                    let case = panel.marks.entry(other[0].candidate).or_default();
                    case.part.get_or_insert(Role::Alternative);
                }
                if index == 1 && branch[0] == branches[0][0] {
                    let clash = format!(", which contradicts {}", letter(at - 1));
                    panel.heading = panel.heading.take().map(|heading| heading + &clash);
                }
                for inference in branch {
                    if let Reason::Step(inner) = &inference.reason
                        && steps.iter().all(|(known, _)| *known != **inner)
                    {
                        let (letter, title) = (letter(at), inner.title());
                        steps.push((*inner.clone(), format!("Within {letter}, {title}: ")));
                    }
                }
            }
        }
        if let several @ [_, _, ..] = &mut panels.drawn[..] {
            for (index, panel) in several.iter_mut().enumerate() {
                panel.heading = panel.heading.as_ref().map(|it| format!("{}. {it}", letter(index)));
            }
        }
        panels
    }

    /// The step in words, and what is not drawn.
    pub(super) fn caption(&self) -> String {
        let step = &self.drawn[0].step;
        match self.undrawn {
            0 => step.to_string(),
            count => format!("{step} Not drawn: {}.", counted(count, "inner step")),
        }
    }

    /// Such as `skyscraper, rated 6.6`.
    pub(super) fn title(&self) -> String {
        let step = &self.drawn[0].step;
        format!("{}, rated {}", step.title(), step.rating())
    }
}

fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

impl Panel {
    /// All of a step but its branches.
    fn pattern(step: &Step) -> Self {
        let (picture, mut marks) = (step.picture(), BTreeMap::<_, Marking>::new());
        for mark in picture.marks.iter().filter(|mark| mark.branch.is_none()) {
            let marking = marks.entry(mark.candidate).or_default();
            match mark.role {
                Role::Removed | Role::Placed => marking.fate = Some(mark.role),
                role => marking.part = Some(role),
            }
        }
        let mut ring = picture.chain.clone();
        if let Some(&start) = picture.chain.first() {
            let victim =
                picture.marks.iter().find(|it| matches!(it.role, Role::Removed | Role::Off));
            ring.extend([victim.expect("a chain rules something out").candidate, start]);
        }
        let arrow = |(at, &[from, to]): (usize, &[Candidate; 2])| {
            let is_strong = at % 2 == 0 && at < picture.chain.len();
            Arrow { from, to, link: if is_strong { Link::Either } else { Link::NotBoth } }
        };
        let arrows = ring.array_windows().enumerate().map(arrow).collect();
        Self { step: step.clone(), picture, heading: None, marks, arrows }
    }

    fn branch(step: &Step, branch: &[Inference], prefix: &str) -> Self {
        let mut panel = Self::pattern(step);
        for inference in branch {
            let to = inference.candidate;
            let marking = panel.marks.entry(to).or_default();
            marking.part.get_or_insert(if inference.is_on { Role::On } else { Role::Off });
            marking.is_assumed |= inference.reason == Reason::Assumed;
            let link = match inference.reason {
                Reason::Step(_) => Link::Inner,
                _ if inference.is_on => Link::Strong,
                _ => Link::Weak,
            };
            let premises = inference.premises.iter().map(|&place| branch[place].candidate);
            panel.arrows.extend(premises.map(|from| Arrow { from, to, link }));
        }
        let found = Vec::from_iter(branch[1..].iter().filter(|it| it.is_on));
        if found.len() > 2 && branch.iter().any(|inference| inference.premises.len() > 1) {
            for (turn, found) in found.iter().enumerate() {
                panel.marks.entry(found.candidate).or_default().turn = Some(turn);
            }
        }
        let (start, end) = (&branch[0], &branch[branch.len() - 1]);
        let (first, last) = (statement(start), statement(end));
        panel.heading = Some(match branch.len() {
            1 => format!("{prefix}If {first}, there is nothing to show"),
            _ if first == last => format!("{prefix}A ring from \"{first}\" back to itself"),
            _ if start.candidate == end.candidate => {
                format!("{prefix}If {first}, then {last}: a contradiction")
            }
            _ => format!("{prefix}If {first}, then {last}"),
        });
        panel
    }

    /// The digit that all its marks are on, if there is one.
    pub(super) fn only_digit(&self) -> Option<u8> {
        let mut digits = self.marks.keys().map(|candidate| candidate.digit);
        digits.next().filter(|&first| digits.all(|digit| digit == first))
    }
}

fn statement(inference: &Inference) -> String {
    let Candidate { cell, digit } = inference.candidate;
    format!("{} is {}{digit}", cell_name(cell, 9), if inference.is_on { "" } else { "not " })
}
