//! Judging an answer as what one of the paper's algorithms gives.

use puzzledb_engine::Budget;
use puzzledb_engine::halma::{self, Game, Position, check};

use super::puzzle::{ends, parse_play};
use super::solver::{HalmaSolver, MethodName, too_wide};
use crate::game::Judgement;
use crate::model::{Error, Result, counted};

/// The whole numbers in a text.
pub(super) fn numbers(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// The answer is a game, or its number of moves and perhaps its last dissatisfaction.
pub(super) fn judge_against(
    HalmaSolver { method, width }: HalmaSolver,
    position: &Position,
    answer: &str,
    budget: &Budget,
) -> Result<Option<Judgement>> {
    let games = match method {
        MethodName::Best | MethodName::Optimal | MethodName::Beam => return Ok(None),
        MethodName::A => vec![halma::a(position, budget)?],
        MethodName::B => vec![halma::b(position, budget)?],
        MethodName::C => {
            vec![halma::c(position, budget)?, halma::c_by_greatest_gain(position, budget)?]
        }
        MethodName::D => {
            vec![halma::d(position, width, budget)?.ok_or_else(|| Error::input(too_wide(width)))?]
        }
    };
    let (given, play) = match (parse_play(answer), numbers(answer)) {
        (Ok(play), _) => match check::replay(position, &play) {
            Ok(end) => (vec![play.len() as u64, end.dissatisfaction.into()], Some(play)),
            Err(fault) => return Ok(Some(Judgement::wrong(fault.to_string()))),
        },
        (Err(_), given) if matches!(given.len(), 1 | 2) => (given, None),
        (Err(fault), _) => return Ok(Some(Judgement::malformed(fault))),
    };
    let ending = |game: &Game| {
        format!("{} to dissatisfaction {}", counted(game.moves.len(), "move"), game.dissatisfaction)
    };

    // Only A and B leave no choice between moves.
    let play = play.filter(|_| matches!(method, MethodName::A | MethodName::B));
    let own = play.iter().flatten().map(|path| ends(path));
    let moves = own.zip(games[0].moves.iter().map(|path| ends(path)));
    if let Some((number, (_, (from, to)))) =
        (1..).zip(moves).find(|(_, (own, theirs))| own != theirs)
    {
        return Ok(Some(Judgement::wrong(format!(
            "move {number}: the algorithm plays {from} to {to}"
        ))));
    }
    let fits =
        |game: &&Game| [game.moves.len() as u64, game.dissatisfaction.into()].starts_with(&given);
    Ok(Some(match games.iter().find(fits) {
        Some(game) => Judgement::correct(format!("{}, as the algorithm gives", ending(game))),
        None => Judgement::wrong(format!("the algorithm gives {}", ending(&games[0]))),
    }))
}
