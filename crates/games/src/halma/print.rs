//! Halma on paper.

use puzzledb_engine::halma::Jumps;

use super::draw::{spelt, still};
use super::game::Halma;
use super::puzzle::Answer;
use crate::draw::{Panel, Printable};
use crate::game::Case;
use crate::model::{Language, Outcome, Result, Status, bail};

impl Printable for Halma {
    fn rules(language: Language) -> &'static str {
        language.pick(
            "Square (x,y) is in column x and row y. In one move a pawn either steps to a free square beside it, or makes a \
             chain of jumps, never diagonally. A short jump goes over the next pawn to the free square behind it. A long \
             jump goes over one pawn at any distance and as far again, across free squares. The board is tidy when no \
             free square has a smaller x + y than some pawn has.",
            "La case (x,y) est en colonne x et ligne y. En un coup, un pion passe sur une case voisine libre ou enchaîne des \
             sauts, jamais en diagonale. Un petit saut franchit le pion voisin vers la case libre qui le suit. Un grand saut \
             franchit un seul pion, à toute distance, et va d'autant plus loin, par des cases libres. Le plateau est rangé \
             quand aucune case libre n'a un x + y plus petit que celui d'un pion.",
        )
    }

    fn task(language: Language) -> &'static str {
        language.pick(
            "Tidy the pawns into the shaded corner in as few moves as you can, and write the moves down.",
            "Rangez les pions dans le coin grisé en un minimum de coups, et notez ces coups.",
        )
    }

    fn question(case: &Case<Self>, language: Language) -> Result<Panel> {
        let rule = match case.puzzle.jumps() {
            Jumps::Short => language.pick("Short jumps only.", "Petits sauts seulement."),
            Jumps::Long => language.pick("Short and long jumps.", "Petits et grands sauts."),
        };
        Ok(Panel { ruled: 5, ..Panel::new(Some(still(case.puzzle)), vec![rule.to_owned()]) })
    }

    fn answer_key(_: &Case<Self>, best: &Outcome<Answer>, language: Language) -> Result<Panel> {
        let Some(play) = best.answer.play.as_ref().filter(|_| best.status <= Status::BestFound)
        else {
            return Ok(Panel::unknown(language));
        };
        let moves = language.counted(play.len(), "move", "coup");
        let summary = match (best.status, best.answer.lower_bound) {
            (Status::Solved, _) => language.pick(
                format!("{moves}; no game is shorter."),
                format!("{moves} ; on ne peut pas faire moins."),
            ),
            (_, Some(bound)) => language.pick(
                format!("{moves}, the shortest game known. None has fewer than {bound}."),
                format!("{moves}, la plus courte partie connue. Il en faut au moins {bound}."),
            ),
            (_, None) => language.pick(
                format!("{moves}, the shortest game known."),
                format!("{moves}, la plus courte partie connue."),
            ),
        };
        let listed =
            play.iter().zip(1..).map(|(path, number)| format!("{number}. {}", spelt(path, " ")));
        Ok(Panel::new(None, [summary].into_iter().chain(listed).collect()))
    }

    fn solution(case: &Case<Self>, best: &Outcome<Answer>, language: Language) -> Result<Panel> {
        if best.answer.moves == Some(0) {
            bail!("it is tidy already");
        }
        Self::answer_key(case, best, language)
    }
}
