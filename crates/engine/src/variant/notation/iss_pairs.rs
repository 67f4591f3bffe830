//! The rules that ISS has no token for, as its tables of the digits that pairs of cells may hold.
//!
//! `.Pair~KEY~_title~R1C1~R1C2~~R5C5~R5C6` has a table, a title and lists of cells. It is read only
//! if it is just what some known rule would be written as. The title only settles which rule, when
//! several have the table.

use super::error::ReadError;
use crate::variant::grid::{Cell, Size};
use crate::variant::puzzle::Puzzle;
use crate::variant::rule::{Kind, Rule};
use crate::variant::rules::{Cells, Pairs, Spelling, Values, definition};

pub struct PairToken {
    pub name: String,
    pub key: String,
    pub title: String,
    pub lists: Vec<Vec<Cell>>,
}

impl PairToken {
    pub fn new(name: &str, key: &str, title: &str) -> Self {
        // No table is as long as this, so what is cut off changes nothing.
        let key = key.chars().take(64).collect();
        Self { name: name.into(), key, title: title.into(), lists: Vec::new() }
    }

    pub fn refusal(&self) -> ReadError {
        ReadError::unknown_rule(format!("{} {}", self.name, self.title).trim_end())
    }
}

fn pairs(kind: Kind) -> Option<&'static Pairs> {
    match &definition(kind).spelling {
        Spelling::Pairs(pairs) => Some(pairs),
        _ => None,
    }
}

/// Whether one rule of this kind makes all the lists of a token.
pub fn is_one_token(kind: Kind) -> bool {
    pairs(kind).is_some_and(|pairs| pairs.lists.is_some())
}

/// The table row by row, six bits to a character of base 64, the lowest first.
fn key(pairs: &Pairs, value: i32, size: Size) -> String {
    const SYMBOLS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    let mut sixes = vec![0; size.area().div_ceil(6)];
    for (at, cell) in size.cells().enumerate() {
        let is_allowed = (pairs.allows)(cell.row() as i32 + 1, cell.column() as i32 + 1, value);
        sixes[at / 6] |= usize::from(is_allowed) << (at % 6);
    }
    let key: String = sixes.into_iter().map(|six| char::from(SYMBOLS[six])).collect();
    key.trim_end_matches('A').to_owned()
}

pub fn write(pairs: &Pairs, rule: &Rule, puzzle: &Puzzle) -> PairToken {
    let lists = match pairs.lists {
        Some(lists) => lists(rule, puzzle.size(), puzzle.rules()),
        None => vec![rule.cells.clone()],
    };
    let key = key(pairs, rule.value(), puzzle.size());
    PairToken { lists, ..PairToken::new(pairs.token, &key, rule.kind.name()) }
}

/// The rules that `token` seems to be. One that makes all its lists is right only if [`says`] agrees.
pub fn read(token: &PairToken, size: Size) -> Option<Vec<Rule>> {
    let titled = Kind::ALL.iter().filter(|kind| kind.name().eq_ignore_ascii_case(&token.title));
    titled.chain(Kind::ALL).find_map(|&kind| {
        let (pairs, form) =
            (pairs(kind).filter(|it| it.token == token.name)?, &definition(kind).form);
        let has_key = |&value: &u16| key(pairs, value.into(), size) == token.key;
        let values = match form.values {
            Values::Digit(least) => vec![(least..=size.side() as u16).find(has_key)?],
            _ => has_key(&0).then(Vec::new)?,
        };
        let lists = match form.cells {
            Cells::Grid => vec![Vec::new()],
            Cells::Marked => {
                let mut firsts: Vec<_> = token.lists.iter().map(|list| list[0]).collect();
                firsts.dedup();
                vec![firsts]
            }
            _ => token.lists.clone(),
        };
        let rule = |cells| Rule { kind, cells, values: values.clone() };
        let rules: Vec<_> = lists.into_iter().map(rule).collect();
        rules.iter().all(|rule| form.admit(rule, size).is_ok()).then_some(rules)
    })
}

/// Whether `token` has just the lists that `rule` has in `puzzle`.
pub fn says(token: &PairToken, rule: &Rule, puzzle: &Puzzle) -> bool {
    pairs(rule.kind).is_some_and(|pairs| write(pairs, rule, puzzle).lists == token.lists)
}
