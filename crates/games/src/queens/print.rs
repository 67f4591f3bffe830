//! N-Queens on paper.

use puzzledb_engine::queens;

use super::draw::{Labels, squares, still};
use super::game::Queens;
use super::puzzle::Answer;
use crate::draw::{Panel, Printable, too_large_to_print};
use crate::game::Case;
use crate::model::{Language, Outcome, Result, Status, bail};

/// The most queens still to place for which a key tries to count.
const MOST_COUNTED: usize = 24;

impl Printable for Queens {
    fn rules(language: Language) -> &'static str {
        language.pick(
            "A queen attacks every square on its row, its column and its two diagonals. Queens that are already on the \
             board stay where they are.",
            "Une reine attaque toutes les cases de sa ligne, de sa colonne et de ses deux diagonales. Les reines déjà \
             posées ne bougent pas.",
        )
    }

    fn task(language: Language) -> &'static str {
        language.pick(
            "Add queens until each row has one and none attacks another.",
            "Ajoutez des reines pour en avoir une par ligne, sans qu'aucune en attaque une autre.",
        )
    }

    fn question(case: &Case<Self>, language: Language) -> Result<Panel> {
        let picture = still(case.puzzle, &[], Labels::Shown).ok_or_else(too_large_to_print)?;
        let rules = vec![language.say(
            "Where there are several ways, any will do.",
            "S'il y a plusieurs solutions, toutes conviennent.",
        )];
        Ok(Panel { rules, ..Panel::new(Some(picture), Vec::new()) })
    }

    fn answer_key(case: &Case<Self>, best: &Outcome<Answer>, language: Language) -> Result<Panel> {
        let &Case { puzzle: position, budget, .. } = case;
        if best.status > Status::Unsolvable {
            return Ok(Panel::unknown(language));
        }
        let is_small = position.size() <= position.queens().len() + MOST_COUNTED;
        let counted = || queens::count(position, budget).ok().map(|tally| tally.solutions());
        let count = best.answer.count.or_else(|| is_small.then(counted).flatten());
        let line = match count {
            Some(0) => language.say("There is no solution.", "Il n'y a pas de solution."),
            Some(1) => language.say("The only solution:", "La seule solution :"),
            Some(count) => language
                .pick(format!("One of {count} solutions:"), format!("Une des {count} solutions :")),
            None => language.say(
                "One solution; the others were not counted:",
                "Une solution ; les autres n'ont pas été comptées :",
            ),
        };
        let lines = [line].into_iter().chain(best.answer.solution.clone()).collect();
        let picture = still(position, &squares(position, Some(&best.answer))?, Labels::Shown);
        Ok(Panel { is_partial: count.is_none(), ..Panel::new(picture, lines) })
    }

    fn solution(case: &Case<Self>, best: &Outcome<Answer>, _: Language) -> Result<Panel> {
        let (position, queens) = (case.puzzle, squares(case.puzzle, Some(&best.answer))?);
        if position.queens().len() == position.size() {
            bail!("it has no queen left to place");
        }
        Ok(Panel::new(still(position, &queens, Labels::Hidden), Vec::new()))
    }
}
