//! The notations in which forums pass on 9x9 killers and pencil marks.

use super::error::ReadError;
use crate::variant::grid::{Cell, Digits, Size};
use crate::variant::layout::Layout;
use crate::variant::puzzle::Puzzle;
use crate::variant::rule::{Kind, Rule};

const SIZE: Size = Size::CLASSIC;

fn with_rules(rules: Vec<Rule>) -> Result<Puzzle, ReadError> {
    Ok(Puzzle::new(Layout::boxed(SIZE), vec![SIZE.digits(); SIZE.area()], rules)?)
}

/// The cages of cells that each have a sum and a label, in the order of their first cells.
fn cages(labels: &[(u16, usize)]) -> Vec<Rule> {
    let firsts = (0..labels.len()).filter(|&at| !labels[..at].contains(&labels[at]));
    let cage = |first: usize| {
        let cells = SIZE.cells().filter(|&cell| labels[SIZE.index(cell)] == labels[first]);
        Rule::with_value(Kind::Cage, cells.collect(), labels[first].0)
    };
    firsts.map(cage).collect()
}

/// Nine characters a cell: each digit in its place, or a dot.
pub fn pencil_marks(text: &str) -> Option<Result<Puzzle, ReadError>> {
    let is_mark = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let symbols = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    if !symbols.clone().all(|byte| is_mark(&byte)) || symbols.clone().count() != 9 * SIZE.area() {
        return None;
    }
    let read = |marks: &[u8]| {
        (0..9).zip(marks).try_fold(0, |digits: Digits, (place, &mark)| match mark {
            b'.' | b'0' => Ok(digits),
            _ if mark == b'1' + place => Ok(digits | 1 << place),
            _ => Err(ReadError::syntax(
                "a cell's digits in their places",
                &String::from_utf8_lossy(marks),
            )),
        })
    };
    let marks: Result<_, _> = symbols.collect::<Vec<_>>().chunks(9).map(read).collect();
    Some(marks.and_then(|marks| Ok(Puzzle::new(Layout::boxed(SIZE), marks, Vec::new())?)))
}

/// SumoCue's and JSudoku's `3x3:d:k:`, then for each cell 256 times its cage's sum plus its label.
pub fn numbered_killer(text: &str) -> Option<Result<Puzzle, ReadError>> {
    let (diagonals, numbers) = text.strip_prefix("3x3:")?.split_once(":k:")?;
    Some(read_numbers(diagonals, numbers))
}

fn read_numbers(diagonals: &str, numbers: &str) -> Result<Puzzle, ReadError> {
    let mut rules = match diagonals {
        "" => Vec::new(),
        "d" => {
            [Kind::RisingDiagonal, Kind::FallingDiagonal].map(|it| Rule::new(it, Vec::new())).into()
        }
        _ => return Err(ReadError::unknown_rule(diagonals)),
    };
    let label = |word: &str| match word.trim().parse::<u16>() {
        Ok(number) => Ok((number / 256, usize::from(number % 256))),
        Err(_) => Err(ReadError::syntax("a cell's number", word)),
    };
    let labels: Vec<_> = numbers.split_terminator(':').map(label).collect::<Result<_, _>>()?;
    if labels.len() != SIZE.area() {
        return Err(ReadError::syntax("81 numbers", &labels.len().to_string()));
    }
    rules.extend(cages(&labels).into_iter().filter(|cage| cage.value() > 0));
    with_rules(rules)
}

/// A character a cell: its cage's sum, or an arrow to another cell of its cage.
pub fn short_killer(text: &str) -> Option<Result<Puzzle, ReadError>> {
    let symbols = text.as_bytes();
    let is_known = |&symbol: &u8| arrow(symbol).is_some() || sum(symbol).is_some();
    let has_arrows = || symbols.iter().any(|symbol| b"<>^v`',".contains(symbol));
    (symbols.len() == SIZE.area() && symbols.iter().all(is_known) && has_arrows()).then(|| {
        let labels: Result<Vec<_>, _> = SIZE.cells().map(|cell| follow(symbols, cell)).collect();
        with_rules(cages(&labels?))
    })
}

/// The sum that the arrows from `start` lead to, and its place.
fn follow(symbols: &[u8], start: Cell) -> Result<(u16, usize), ReadError> {
    let next = |&cell: &Cell| SIZE.step(cell, arrow(symbols[SIZE.index(cell)])?);
    let path = std::iter::successors(Some(start), next).take(SIZE.area());
    let end = path.map(|cell| SIZE.index(cell)).find_map(|at| Some((sum(symbols[at])?, at)));
    end.ok_or_else(|| ReadError::syntax("arrows that lead to a sum", &start.to_string()))
}

fn arrow(symbol: u8) -> Option<(i8, i8)> {
    let at = b"`^'< >,v.".iter().position(|&arrow| arrow == symbol && symbol != b' ')? as i8;
    Some((at / 3 - 1, at % 3 - 1))
}

fn sum(symbol: u8) -> Option<u16> {
    match symbol {
        b'0'..=b'9' => Some((symbol - b'0').into()),
        b'A'..=b'Z' => Some((symbol - b'A' + 10).into()),
        b'a'..=b'j' => Some((symbol - b'a' + 36).into()),
        _ => None,
    }
}
