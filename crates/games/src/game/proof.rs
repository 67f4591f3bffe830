//! Holding a puzzle's results against each other, and against a plain search.

use puzzledb_engine::Stop;

use super::claim::{Claims, Quantity, Ruling, Trial};
use super::judge::Judge;
use super::rules::Case;
use crate::model::{Error, Method, Outcome, Result};

/// What came of the claims of one result.
#[derive(Default)]
pub struct Proof {
    pub confirmed: u64,
    /// Each claim that the budget left open, and why.
    pub open: Vec<String>,
    /// The first claim that is false, and what is true.
    pub refutation: Option<String>,
}

/// The first two results that cannot both be right.
pub(crate) fn contradiction<Q: Quantity>(results: &[(&Method, Claims<Q>)]) -> Option<String> {
    let mut pairs = (0..results.len())
        .flat_map(|later| results[..later].iter().map(move |earlier| (earlier, &results[later])));
    pairs.find_map(|((first, claims), (second, others))| {
        claims.iter().find_map(|one| {
            let other = others.iter().find(|other| other.contradicts(one))?;
            Some(format!("`{first}` says that {one}, and `{second}` that {other}"))
        })
    })
}

/// A proof for each of some outcomes that are legal and add up.
pub(crate) fn prove<K: Judge>(
    case: &Case<K>,
    outcomes: &[&Outcome<K::Answer>],
) -> Result<Vec<Proof>> {
    let claims: Vec<_> = outcomes.iter().map(|outcome| K::claims(outcome)).collect();
    let mut trial = Trial::of(claims.iter());
    let stop = match trial.is_decided() {
        true => None,
        false => K::prove(&Case { budget: &case.budget.restarted(), ..*case }, &mut trial).err(),
    };
    if stop == Some(Stop::Cancelled) {
        return Err(Error::interrupted());
    }
    let why = stop.map(|stop| format!(": {stop}")).unwrap_or_default();
    let proof = |(outcome, claims): (&&Outcome<_>, &Claims<_>)| {
        let mut proof = Proof::default();
        for claim in &claims.unproved {
            match trial.ruling(claim) {
                Ruling::Confirmed => proof.confirmed += 1,
                Ruling::RefutedBy(fact) => {
                    proof
                        .refutation
                        .get_or_insert_with(|| format!("it claims that {claim}, but {fact}"));
                }
                Ruling::Open => proof.open.push(format!("not confirmed that {claim}{why}")),
            }
        }
        if let Some(fault) = &mut proof.refutation {
            let case = Case { budget: &case.budget.restarted(), ..*case };
            let example = K::counterexample(&case, &outcome.answer);
            fault.extend(example.map(|example| format!("; {example}")));
        }
        proof
    };
    Ok(outcomes.iter().zip(&claims).map(proof).collect())
}
