//! Answers about all the solutions of a position: their number, or a list of them.

use std::collections::BTreeSet;

use puzzledb_engine::Budget;
use puzzledb_engine::literal::integer;
use puzzledb_engine::queens::{self, Position, Square, check};

use crate::game::{CHECK_TIMEOUT, Judgement};
use crate::model::{Error, Result, counted};

pub(super) enum Total {
    Count(i64),
    List(Vec<Vec<Square>>),
}

impl Total {
    /// Reads a number, a list of lists of squares, or whole solutions between commas or line ends. `None`
    /// for anything else, such as one solution.
    pub(super) fn parse(size: usize, text: &str) -> Option<Self> {
        if let Ok(count) = integer(text) {
            return Some(Self::Count(count));
        }
        let list = |text: &str| Square::parse_list(text).ok();
        let inside = text
            .strip_prefix(['[', '{'])
            .and_then(|rest| rest.strip_suffix([']', '}']))
            .map(str::trim);
        let nested = inside.filter(|inside| inside.is_empty() || inside.starts_with(['[', '(']));
        let lists: Option<Vec<_>> = match nested {
            Some(inside) => inside.split(['[', ']', '(', ')']).map(list).collect(),
            None if text.trim_end().contains('\n') => text.lines().map(list).collect(),
            None => text.split([',', ';']).map(list).collect(),
        };
        let lists: Vec<_> = lists?.into_iter().filter(|list| !list.is_empty()).collect();
        (nested.is_some() || lists.len() > 1 && lists[0].len() == size).then_some(Self::List(lists))
    }

    /// `stored` is the number of solutions, if it is known.
    pub(super) fn judge(
        &self,
        position: &Position,
        stored: Option<u64>,
        budget: &Budget,
    ) -> Result<Judgement> {
        let mut different = BTreeSet::new();
        if let Self::List(lists) = self {
            for (number, list) in (1..).zip(lists) {
                if let Err(fault) = check::solution(position, list) {
                    return Ok(Judgement::wrong(format!("solution {number}: {fault}")));
                }
                if !different.insert(BTreeSet::from_iter(list)) {
                    return Ok(Judgement::wrong(format!("solution {number} is listed twice")));
                }
            }
        }
        let count = match stored {
            Some(count) => count,
            None => queens::count(position, &budget.at_most(CHECK_TIMEOUT))
                .map_err(|stop| {
                    Error::from(stop).within(
                        "the solutions are not counted yet; `solve` them by the method `count`",
                    )
                })?
                .solutions(),
        };
        let (all, listed) = (counted(count, "solution"), different.len() as u64);
        Ok(match *self {
            Self::Count(given) if u64::try_from(given) == Ok(count) => Judgement::correct(all),
            Self::Count(given) => {
                Judgement::wrong(format!("found {given}, and the position has {all}"))
            }
            Self::List(_) if listed == count => Judgement::correct(format!("all {all}")),
            Self::List(_) if listed == 0 => {
                Judgement::wrong(format!("the list is empty, and the position has {all}"))
            }
            Self::List(_) => {
                Judgement::legal(format!("{listed} of {all}"), Some(listed as f64 / count as f64))
            }
        })
    }
}
