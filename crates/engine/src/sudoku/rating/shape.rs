//! The shapes that players know by name. The scale does not tell them apart, so they are recognised
//! in a step after it is found, and change no rating.

use std::fmt;

use super::deduction::{Deduction, Escape, Form, Pattern};
use super::geometry::*;
use super::position::Position;
use super::scale::Rating;
use super::technique::Technique;

/// A case of a [`Technique`] that has a name of its own.
///
/// A *strong link* joins the only two places of a digit in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A unique rectangle in which one corner has other candidates.
    UniqueRectangle1,
    /// One in which two corners of a side have the same one other candidate.
    UniqueRectangle2,
    /// One in which two corners, taken as one cell, are part of a naked or hidden subset.
    UniqueRectangle3,
    /// One in which two corners are a strong link on one of its digits.
    UniqueRectangle4,
    /// One in which opposite corners, or three, have the same one other candidate.
    UniqueRectangle5,
    /// Strong links in two parallel lines, with one end of each in the same crossing line.
    Skyscraper,
    /// Strong links in a row and a column, with one end of each in the same box.
    TwoStringKite,
    /// Any other two strong links on a digit, with an end of one that sees an end of the other.
    TurbotFish,
    /// Cells with two candidates, each of which sees the next and shares a digit with it.
    XyChain,
}

impl Shape {
    /// Every shape, in order.
    pub const ALL: &[Self] = &[
        Self::UniqueRectangle1,
        Self::UniqueRectangle2,
        Self::UniqueRectangle3,
        Self::UniqueRectangle4,
        Self::UniqueRectangle5,
        Self::Skyscraper,
        Self::TwoStringKite,
        Self::TurbotFish,
        Self::XyChain,
    ];

    /// Its name in kebab case, which will not change.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// What a player calls it: `two-string kite`.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::UniqueRectangle1 => ("unique-rectangle-1", "unique rectangle type 1"),
            Self::UniqueRectangle2 => ("unique-rectangle-2", "unique rectangle type 2"),
            Self::UniqueRectangle3 => ("unique-rectangle-3", "unique rectangle type 3"),
            Self::UniqueRectangle4 => ("unique-rectangle-4", "unique rectangle type 4"),
            Self::UniqueRectangle5 => ("unique-rectangle-5", "unique rectangle type 5"),
            Self::Skyscraper => ("skyscraper", "skyscraper"),
            Self::TwoStringKite => ("two-string-kite", "two-string kite"),
            Self::TurbotFish => ("turbot-fish", "turbot fish"),
            Self::XyChain => ("xy-chain", "XY-chain"),
        }
    }

    /// The technique that it is a case of.
    pub fn technique(self) -> Technique {
        match self {
            Self::Skyscraper | Self::TwoStringKite | Self::TurbotFish => Technique::XChain,
            Self::XyChain => Technique::ForcingChain,
            _ => Technique::UniqueRectangle,
        }
    }

    /// The lowest rating that it has in a solve. An XY-chain of under four cells is an easier pattern.
    pub(super) fn lowest_rating(self) -> Rating {
        if self == Self::XyChain { Rating(72) } else { *self.technique().ratings().start() }
    }

    pub(super) fn of(deduction: &Deduction, position: &Position) -> Option<Self> {
        let Pattern::Loop { ref cells, digits, escape } = deduction.pattern else {
            return OpenChain::of(deduction, position)?.shape;
        };
        let corners = cells.iter().fold(0, |all, cell| all | 1 << cell);
        let is_side = || common_houses(position.select(corners, !digits).cells()) != 0;
        (cells.len() == 4).then(|| match escape {
            Escape::OneCell => Self::UniqueRectangle1,
            Escape::OneDigit if is_side() => Self::UniqueRectangle2,
            Escape::OneDigit => Self::UniqueRectangle5,
            Escape::Naked(_) | Escape::Hidden(_) => Self::UniqueRectangle3,
            Escape::Conjugate { .. } => Self::UniqueRectangle4,
        })
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// An X-chain or an XY-chain as a player reads it: from end to end, with nothing assumed. One of its two
/// ends is true.
pub(super) struct OpenChain {
    /// One of each pair is true, and the second of a pair rules out the first of the next.
    pub pairs: Vec<[Candidate; 2]>,
    /// The house of each pair. An XY-chain has none, since its pairs are cells.
    pub houses: Vec<usize>,
    /// What both ends rule out.
    pub victim: Candidate,
    pub shape: Option<Shape>,
}

impl OpenChain {
    /// A candidate that refutes itself is the victim of the chain between its two mentions. One that proves
    /// itself is an end, and the victim is its neighbour on either side, which leaves it as a single.
    pub fn of(deduction: &Deduction, position: &Position) -> Option<Self> {
        let Pattern::Chain(chain) = &deduction.pattern else { return None };
        let is_one_path =
            matches!(deduction.technique, Technique::XChain | Technique::ForcingChain);
        if chain.form != Form::Refutation || !is_one_path {
            return None;
        }
        let path = Vec::from_iter(chain.branches[0].iter().map(|node| node.literal.candidate()));
        let last = path.len() - 1;
        // Inside another chain, a path may go round a loop and come back the way it went.
        if (1..last).any(|at| path[..at].contains(&path[at])) {
            return None;
        }
        let readings = match deduction.placement {
            None => vec![(path[0], &path[1..last])],
            Some(_) => vec![(path[1], &path[2..]), (path[last - 1], &path[..last - 1])],
        };
        let read = |(victim, nodes): (_, &[_])| Self::read(position, nodes.as_chunks().0, victim);
        readings.into_iter().filter_map(read).min_by_key(|chain| chain.shape)
    }

    fn read(position: &Position, pairs: &[[Candidate; 2]], victim: Candidate) -> Option<Self> {
        let chain = |houses, shape| Some(Self { pairs: pairs.to_vec(), houses, victim, shape });
        let nodes = pairs.as_flattened();
        let has_digit = |node: &Candidate| node.digit() == victim.digit();
        if !nodes.iter().all(has_digit) {
            let is_cell = |[a, b]: &[Candidate; 2]| a.cell() == b.cell();
            let shares_digit = |[[_, a], [b, _]]: &[[Candidate; 2]; 2]| a.digit() == b.digit();
            let is_xy = pairs.len() > 2
                && pairs.iter().all(is_cell)
                && pairs.array_windows().all(shares_digit)
                && [nodes[0], nodes[nodes.len() - 1]].iter().all(has_digit);
            return chain(Vec::new(), Some(Shape::XyChain)).filter(|_| is_xy);
        }
        let &[first @ [a, b], second @ [c, d]] = pairs else {
            return chain(pairs.iter().map(|&pair| strong_house(position, pair)).collect(), None);
        };
        let share = |x: Candidate, y: Candidate, kind: usize| {
            common_houses(1 << x.cell() | 1 << y.cell()) >> kind & 0x1ff != 0
        };
        let line = |pair, kind| strong_houses(position, pair).find(|house| house / 9 == kind / 9);
        for (along, across) in [(ROW, COLUMN), (COLUMN, ROW)] {
            let Some(one) = line(first, along) else { continue };
            if let Some(other) = line(second, along)
                && share(b, c, across)
                && !share(a, d, across)
            {
                return chain(vec![one, other], Some(Shape::Skyscraper));
            }
            if let Some(other) = line(second, across)
                && share(b, c, BOX)
                && !share(a, b, BOX)
                && !share(c, d, BOX)
            {
                return chain(vec![one, other], Some(Shape::TwoStringKite));
            }
        }
        let houses = [first, second].map(|pair| strong_house(position, pair));
        chain(houses.to_vec(), Some(Shape::TurbotFish))
    }

    pub fn ends(&self) -> [Candidate; 2] {
        [self.pairs[0][0], self.pairs[self.pairs.len() - 1][1]]
    }
}

/// The houses in which two candidates are the only places of their digit.
fn strong_houses(position: &Position, [a, b]: [Candidate; 2]) -> impl Iterator<Item = usize> {
    let (cells, places) = (1 << a.cell() | 1 << b.cell(), position.sheet.places(a.digit()));
    common_houses(cells).ones().filter(move |&house| places & HOUSE[house] == cells)
}

/// The first of them.
pub(super) fn strong_house(position: &Position, pair: [Candidate; 2]) -> usize {
    strong_houses(position, pair).next().expect("a chain's links on one digit are in houses")
}
