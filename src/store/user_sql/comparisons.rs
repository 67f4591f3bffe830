//! Keeping a word in a column of numbers, such as the rating `unrated`, from passing for a number.
//!
//! SQLite sorts any text above any number, and takes a word for 0 in a sum. A value from JSON has no
//! declared type to prevent that, and a name is text even if it reads `10`. So in a condition either goes
//! through `if_comparable`, `unless_word` or `unless_misquoted`.

use super::tokens::tokens;

/// What gives a value from JSON. `value` is the column of `json_each`.
const READERS: &str = "-> ->> JSON_EXTRACT JSONB_EXTRACT VALUE";
/// The columns of text that people fill with numbers.
const NAMES: &str = "NAME RESULT_NAME SET_NAME RESULT_SET_NAME SOURCE_SET";
const ORDERINGS: &str = "< <= > >=";
const EQUALITIES: &str = "= == != <> IN IS";
const ARITHMETIC: &str = "+ - * / %";
const NUMERIC_FUNCTIONS: &str = "ABS ROUND AVG SUM TOTAL";
const NUMERIC_TYPES: &str = "INT INTEGER REAL FLOAT DOUBLE NUMERIC";
/// What ends an operand of a comparison.
const BOUNDARIES: &str = "< <= > >= = == != <> , AND OR NOT IS IN BETWEEN LIKE GLOB REGEXP MATCH ISNULL \
    NOTNULL CASE WHEN THEN ELSE END AS SELECT DISTINCT ALL FROM JOIN LEFT INNER CROSS ON WHERE GROUP \
    ORDER BY ASC DESC NULLS HAVING LIMIT OFFSET UNION EXCEPT INTERSECT ( )";
/// The signs of more than one character.
const SIGNS: &str = "-> ->> <= >= <> << >> == !=";

/// SQLite limits a function's arguments.
const MOST_LITERALS: usize = 100;

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// A token, or a run of them.
#[derive(Default)]
struct Piece {
    /// The token, if it is just one.
    token: String,
    /// As the user wrote it, with the spaces and comments before it.
    written: String,
    guarded: String,
    /// Whether it reads JSON or a name.
    may_mislead: bool,
}

impl Piece {
    fn is(&self, list: &str) -> bool {
        is_among(&self.token, list)
    }

    fn append(&mut self, next: &Self) {
        self.token.clear();
        self.written += &next.written;
        self.guarded += &next.guarded;
        self.may_mislead |= next.may_mislead;
    }

    fn joined(pieces: &[Self]) -> Self {
        let mut all = Self::default();
        pieces.iter().for_each(|piece| all.append(piece));
        all
    }

    fn reads_json(&self) -> bool {
        pieces_of(&self.written).iter().any(|piece| piece.is(READERS))
    }

    /// Its values with commas between them, if it is a literal or a list of literals.
    fn literals(&self) -> Option<String> {
        let inner = tokens(&self.written).filter(|(_, token)| !is_among(token, "( )"));
        let is_literal =
            |token: &str| token.starts_with(|c: char| "'.,-".contains(c) || c.is_ascii_digit());
        let list: Option<String> =
            inner.map(|(_, token)| is_literal(token).then_some(token)).collect();
        list.filter(|list| !list.is_empty() && list.matches(',').count() < MOST_LITERALS)
    }

    fn guard_as_number(&mut self) {
        if self.may_mislead {
            self.guarded = format!(" unless_word({})", self.guarded);
        }
    }
}

/// An expression in parentheses that compiles, with a guard on each value from JSON that it orders or
/// computes with.
pub(super) fn guarded(sql: &str) -> String {
    // The pieces of each parenthesis or CASE that is open.
    let (mut open, mut pieces) = (Vec::new(), Vec::<Piece>::new());
    for piece in pieces_of(sql) {
        let closes = piece.is(")") || piece.is("END") && pieces[0].is("CASE");
        if piece.is("( CASE") {
            open.push(std::mem::take(&mut pieces));
        }
        pieces.push(piece);
        if closes && let Some(outer) = open.pop() {
            let inner = std::mem::replace(&mut pieces, outer);
            pieces.push(group(inner, pieces.last()));
        }
    }
    open.into_iter().flatten().chain(pieces).map(|piece| piece.guarded).collect()
}

fn pieces_of(sql: &str) -> Vec<Piece> {
    let (mut pieces, mut copied) = (Vec::<Piece>::new(), 0);
    for (at, token) in tokens(sql) {
        let is_sign =
            |last: &mut Piece| at == copied && is_among(&(last.token.clone() + token), SIGNS);
        let mut piece = pieces.pop_if(is_sign).unwrap_or_default();
        piece.token += token;
        piece.written += &sql[copied..at + token.len()];
        piece.guarded = piece.written.clone();
        piece.may_mislead = piece.is(READERS) || piece.is(NAMES);
        pieces.push(piece);
        copied = at + token.len();
    }
    pieces
}

/// A parenthesis or a CASE, with its ends, as one piece. `before` may be the name of a function.
fn group(pieces: Vec<Piece>, before: Option<&Piece>) -> Piece {
    // Operands and boundaries by turns. Between two boundaries is an empty operand.
    let (mut parts, mut operand) = (Vec::new(), Vec::new());
    for piece in pieces {
        match piece.is(BOUNDARIES) {
            true => parts.extend([sum(std::mem::take(&mut operand)), piece]),
            false => operand.push(piece),
        }
    }
    let is_cast =
        matches!(&parts[..], [.., word, name, _] if word.is("AS") && name.is(NUMERIC_TYPES));
    if before.is_some_and(|it| it.is(NUMERIC_FUNCTIONS) || it.is("CAST") && is_cast) {
        parts[2].guard_as_number();
    }
    for at in (0..parts.len()).step_by(2) {
        let (operand, rest) = parts[at..].split_first_mut().expect("`at` is in range");
        let rest = if rest[0].is("NOT") && rest[1].written.is_empty() { &rest[2..] } else { rest };
        let others = match rest {
            [sign, other, ..] if sign.is(ORDERINGS) => vec![other],
            [word, low, and, high, ..] if word.is("BETWEEN") && and.is("AND") => vec![low, high],
            [sign, other, ..] if sign.is(EQUALITIES) => {
                let is_quotable = |value: &Piece, written: &Piece| {
                    value.reads_json() && written.literals().is_some()
                };
                let is_row = operand.written.trim_start().starts_with('(')
                    && other.written.contains(',')
                    && !sign.is("IN")
                    || sign.is("IN") && other.written.matches('(').count() > 1;
                if !is_row
                    && (is_quotable(operand, other)
                        || !sign.is("IN") && is_quotable(other, operand))
                {
                    let others = other.literals().unwrap_or_else(|| other.written.clone());
                    operand.guarded = format!(" unless_misquoted({},{others})", operand.guarded);
                }
                continue;
            }
            _ => continue,
        };
        let all = || others.iter().copied().chain([&*operand]);
        if all().any(|it| it.may_mislead) && all().all(|it| !it.written.is_empty()) {
            let others: String = others.iter().map(|it| format!(",{}", it.written)).collect();
            operand.guarded = format!(" if_comparable({}{others})", operand.guarded);
        }
    }
    Piece::joined(&parts)
}

/// An operand as one piece, with a guard on each of its terms if it has several.
fn sum(mut pieces: Vec<Piece>) -> Piece {
    if !pieces.iter().any(|piece| piece.is(ARITHMETIC)) {
        return if pieces.len() == 1 { pieces.remove(0) } else { Piece::joined(&pieces) };
    }
    let runs = pieces.chunk_by(|a, b| !a.is(ARITHMETIC) && !b.is(ARITHMETIC));
    let mut terms: Vec<_> = runs.map(Piece::joined).collect();
    terms.iter_mut().for_each(Piece::guard_as_number);
    Piece::joined(&terms)
}
