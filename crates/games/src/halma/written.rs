//! Positions in sheets, and games in prose.

use std::borrow::Cow;

use puzzledb_engine::halma::{Jumps, Position};
use puzzledb_engine::literal;

use super::game::Halma;
use super::puzzle::parse_side;
use crate::game::{Beside, Reading, Written};
use crate::model::{Error, Result};
use crate::reply::{
    Item, Layout, closed, has_other_pairs, is_listed, pairs, patterns, span_of, tail,
};

patterns! {
    /// What comes before a pawn that a move names but does not move.
    OVER = r"\b(over|dessus)( [a-z]+){0,3} $";
    ARROW = r"→|\b(to|vers)\W*$|^ ?[-–] ?$";
    /// What comes before the first square of a list of lists.
    NESTED = r"[(\[]\s*[(\[]\s*$";
    /// A position that is shown between moves: on a line of its own, after a move, or as a row of a drawing.
    SHOWN = r"(?m)(\n[ \t*#-]*([a-z]+ ){0,3}(board|positions?|pawns|pieces|state|after|pions|plateau|état)( [a-z0-9 ]{1,20})?[ :=]*"
        r"\[?([(\[]\d+, ?\d+[)\]](, ?|,? and )?)*\]?"
        r"|\b(board|positions?|pawns|pieces|state|pions|plateau|état)( [a-z]+)? *[:=] *\[?([(\[]\d+, ?\d+[)\]](, ?)?){2,}\]?"
        r"|\n *(([|.·_0-9xop●○■□] *){2,}|\+[-+]+))[ .)]*$";
}

impl Written for Halma {
    const HEADINGS: &'static [&'static [&'static str]] =
        &[&["size", "n", "taille"], &["jumps", "sauts"], &["pawns", "pions"]];

    const BESIDE_THE_BOARD: &'static [(&'static str, &'static str)] = &[("jumps", "short")];

    fn written_puzzle(fields: &[Option<&str>]) -> Result<Position> {
        let size = fields[0].map_or(Ok(Position::MAX_SIZE), parse_side).map_err(Error::input)?;
        let jumps = fields[1].map_or(Ok(Jumps::Short), str::parse).map_err(Error::input)?;
        let pawns = literal::loose_pairs(fields[2].unwrap_or("(0,0)")).map_err(Error::input)?;
        Position::new(size, jumps, pawns).map_err(Error::input)
    }

    /// A game is a list of moves, which are lists of squares. A list of squares alone is a position.
    fn answers_in(_position: &Position, text: &str) -> Vec<Reading> {
        let text = &*without_positions(text);
        let squares = pairs(text, |before| OVER.is_match(before));
        let (mut lists, mut end) = (Vec::<&[_]>::new(), 0);
        for list in (Layout { nesting: 1, per_step: usize::MAX }).lists(text, &squares) {
            let earlier = lists.pop_if(|last| goes_on(text, last, list)).map_or(0, <[_]>::len);
            lists.push(&squares[end - earlier..end + list.len()]);
            end += list.len();
        }
        let games = lists.into_iter().filter_map(|list| game(text, list));
        let empty = text.match_indices("[]").map(|(at, empty)| Reading {
            span: at..at + empty.len(),
            answer: empty.to_owned(),
            is_whole: false,
        });
        games.chain(empty).collect()
    }

    fn names_more(_: &Position, answer: &str, Beside { before, after, .. }: Beside) -> bool {
        let [before, after] = [before, after].map(without_positions);
        has_other_pairs(answer, [&before, &after], |lead| OVER.is_match(lead))
    }
}

fn without_positions(text: &str) -> Cow<'_, str> {
    SHOWN.replace_all(text, |shown: &regex::Captures| " ".repeat(shown[0].len()))
}

/// Whether moves with arrows go on after blank lines, rather than being said again.
fn goes_on(text: &str, moves: &[Item<(i64, i64)>], next: &[Item<(i64, i64)>]) -> bool {
    let between = |from, to| text.get(from..to).unwrap_or_default();
    let has_arrow = |list: &[Item<_>]| matches!(list, [a, b, ..] if ARROW.is_match(between(a.0.end, b.0.start)));
    between(span_of(moves).end, span_of(next).start).trim().is_empty()
        && has_arrow(moves)
        && has_arrow(next)
        && moves.iter().map(|it| it.1).ne(next.iter().map(|it| it.1))
}

fn game(text: &str, list: &[Item<(i64, i64)>]) -> Option<Reading> {
    let between = |a: &Item<_>, b: &Item<_>| text.get(a.0.end..b.0.start).unwrap_or_default();
    let has_arrows = list.array_windows().any(|[a, b]| ARROW.is_match(between(a, b)));
    let is_one_move = |a: &Item<_>, b: &Item<_>| match between(a, b) {
        gap if closed(gap) > 0 || gap.contains(['\n', ';']) => false,
        gap => ARROW.is_match(gap) || !(has_arrows && gap.contains(',')),
    };
    let moves: Vec<_> = list.chunk_by(is_one_move).collect();
    let span = span_of(list);
    let before = tail(&text[..span.start]);
    let line = before.rsplit('\n').next().unwrap_or(before);
    let is_set_apart =
        NESTED.is_match(before) || moves.len() > 1 || is_listed(line) && !line.contains([':', '[']);
    if moves[0].len() < 2 || !is_set_apart && !has_arrows {
        return None;
    }
    let written =
        |squares: &&[Item<_>]| literal::json_pairs(&Vec::from_iter(squares.iter().map(|it| it.1)));
    let answer = format!("[{}]", Vec::from_iter(moves.iter().map(written)).join(","));
    Some(Reading { span, answer, is_whole: is_set_apart || !line.contains(char::is_alphabetic) })
}
