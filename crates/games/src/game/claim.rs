//! What results say about their puzzle, in a form that can be compared and proved.
//!
//! A *claim* is a limit on one *quantity* of a puzzle, such as its number of solutions. A *fact* is a
//! claim that is known to hold. Claims contradict each other when no value meets both.

use std::fmt::{self, Display};

/// A number that belongs to a puzzle, whichever method finds it.
pub trait Quantity: Clone + PartialEq + Send {
    /// The claim as a clause: "there are at least 2 solutions".
    fn describe(&self, relation: Relation, value: i128) -> String;

    fn exactly(self, value: impl Into<i128>) -> Claim<Self> {
        Claim { about: self, relation: Relation::Exactly, value: value.into() }
    }

    fn at_least(self, value: impl Into<i128>) -> Claim<Self> {
        Claim { about: self, relation: Relation::AtLeast, value: value.into() }
    }

    fn at_most(self, value: impl Into<i128>) -> Claim<Self> {
        Claim { about: self, relation: Relation::AtMost, value: value.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Exactly,
    AtLeast,
    AtMost,
}

/// The words that go before a number.
impl Display for Relation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Exactly => "exactly",
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Claim<Q> {
    about: Q,
    relation: Relation,
    value: i128,
}

impl<Q: Quantity> Claim<Q> {
    fn least(&self) -> i128 {
        if self.relation == Relation::AtMost { i128::MIN } else { self.value }
    }

    fn most(&self) -> i128 {
        if self.relation == Relation::AtLeast { i128::MAX } else { self.value }
    }

    pub(crate) fn contradicts(&self, other: &Self) -> bool {
        self.about == other.about && (self.most() < other.least() || other.most() < self.least())
    }

    fn implies(&self, other: &Self) -> bool {
        self.about == other.about && other.least() <= self.least() && self.most() <= other.most()
    }
}

impl<Q: Quantity> Display for Claim<Q> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.about.describe(self.relation, self.value))
    }
}

/// All that one result says.
pub struct Claims<Q> {
    /// What its answer shows by being legal, as a path shows that none need be heavier.
    pub(crate) shown: Option<Claim<Q>>,
    /// What only a search can confirm.
    pub(crate) unproved: Vec<Claim<Q>>,
}

impl<Q> Claims<Q> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Claim<Q>> {
        self.unproved.iter().chain(&self.shown)
    }
}

/// What the facts make of a claim.
pub(crate) enum Ruling<'a, Q> {
    Confirmed,
    RefutedBy(&'a Claim<Q>),
    Open,
}

/// The claims about one puzzle, and the facts that have been established to decide them.
pub struct Trial<Q> {
    claims: Vec<Claim<Q>>,
    /// None implies another.
    facts: Vec<Claim<Q>>,
}

impl<Q: Quantity> Trial<Q> {
    /// Starts from what the results show.
    pub(crate) fn of<'a>(results: impl Iterator<Item = &'a Claims<Q>>) -> Self
    where
        Q: 'a,
    {
        let mut trial = Self { claims: Vec::new(), facts: Vec::new() };
        for Claims { shown, unproved } in results {
            trial.claims.extend_from_slice(unproved);
            shown.iter().cloned().for_each(|fact| trial.establish(fact));
        }
        trial
    }

    pub(crate) fn establish(&mut self, fact: Claim<Q>) {
        if !self.facts.iter().any(|known| known.implies(&fact)) {
            self.facts.retain(|known| !fact.implies(known));
            self.facts.push(fact);
        }
    }

    pub(crate) fn ruling(&self, claim: &Claim<Q>) -> Ruling<'_, Q> {
        if let Some(fact) = self.facts.iter().find(|fact| fact.contradicts(claim)) {
            return Ruling::RefutedBy(fact);
        }
        let facts = || self.facts.iter().filter(|fact| fact.about == claim.about);
        let least = facts().map(Claim::least).max().unwrap_or(i128::MIN);
        let most = facts().map(Claim::most).min().unwrap_or(i128::MAX);
        if claim.least() <= least && most <= claim.most() {
            Ruling::Confirmed
        } else {
            Ruling::Open
        }
    }

    /// The quantity of each claim that is neither confirmed nor refuted.
    pub(crate) fn open(&self) -> impl Iterator<Item = &Q> {
        let open = self.claims.iter().filter(|claim| matches!(self.ruling(claim), Ruling::Open));
        open.map(|claim| &claim.about)
    }

    pub(crate) fn is_decided(&self) -> bool {
        self.open().next().is_none()
    }
}
