//! Boggle on paper.

use std::collections::BTreeMap;

use puzzledb_engine::boggle::{Board, Totals};

use super::dice::Dice;
use super::draw::svg;
use super::game::Boggle;
use super::lexicon::filter::Filter;
use super::puzzle::Answer;
use crate::draw::{Panel, Printable};
use crate::game::Case;
use crate::model::{Flags, Language, Outcome, Result, bail};

impl Printable for Boggle {
    fn rules(language: Language) -> &'static str {
        language.pick(
            "A word is spelt by going from a tile to one that touches it, by a side or a corner, using no tile twice. \
             Each word counts once. It scores 1 point for 3 or 4 letters, 2 for 5, 3 for 6, 5 for 7, and 11 for more.",
            "Un mot se lit en passant d'un dé à un dé qui le touche, par un côté ou un coin, sans prendre deux fois le même. \
             Chaque mot compte une fois : 1 point pour 3 ou 4 lettres, 2 pour 5, 3 pour 6, 5 pour 7 et 11 au-delà.",
        )
    }

    fn task(language: Language) -> &'static str {
        language
            .pick("Write down as many words as you can find.", "Écrivez le plus de mots possible.")
    }

    fn option_for(language: Language, given: &Flags) -> Option<(String, String)> {
        let value = |wanted: &str| given.iter().find(|(name, _)| name == wanted).map(|it| &it.1);
        let option = match (value("dice").map(|it| Dice::parse(it)), value("lexicon")) {
            (None, None) => "dice",
            (Some(Ok(Dice::Own(_))), None) => "lexicon",
            _ => return None,
        };
        Some((option.to_owned(), language.say("en", "fr")))
    }

    fn question(case: &Case<Self>, language: Language) -> Result<Panel> {
        let &Case { shared: lexicons, puzzle, .. } = case;
        let lexicon = lexicons.get(&puzzle.lexicon)?;
        let words = match &*puzzle.lexicon {
            "en" => language.say("English words", "Mots anglais"),
            "fr" => language.say("French words", "Mots français"),
            name => format!("{} {name}", language.pick("Words of the list", "Mots de la liste")),
        };
        let least = lexicon.rules().shortest;
        let line = language.pick(
            format!("{words}, of {least} letters or more."),
            format!("{words}, de {least} lettres ou plus."),
        );
        let picture = Some(svg(&lexicon.play(&puzzle.board), lexicon.qu(), &[], None));
        Ok(Panel { picture, rules: vec![line], ruled: 7, ..Panel::default() })
    }

    /// A stored result may have only a score, or be for another lexicon.
    fn answer_key(case: &Case<Self>, _: &Outcome<Answer>, language: Language) -> Result<Panel> {
        let &Case { shared: lexicons, puzzle, budget } = case;
        let (words, left_out) = lexicons.shown_words(&puzzle.lexicon, &puzzle.board, budget)?;
        let (totals, mut by_points) = (Totals::of(&words), BTreeMap::<u32, Vec<&str>>::new());
        for found in &words {
            by_points.entry(found.points()).or_default().push(&found.word);
        }
        let points = |points: u32| language.counted(points, "point", "point");
        let count = language.counted(totals.words, "word", "mot");
        let mut lines = vec![format!("{count}, {}.", points(totals.score))];
        lines.extend(by_points.iter().map(|(&each, words)| {
            format!("{}{} {}", points(each), language.pick(":", " :"), words.join(" "))
        }));
        if left_out.words > 0 {
            let more = format!(
                "{}, {}",
                language.counted(left_out.words, "word", "mot"),
                points(left_out.score)
            );
            lines.push(language.pick(
                format!("Not listed or counted here: {more}."),
                format!("Hors liste et hors total : {more}."),
            ));
        }
        Ok(Panel::new(None, lines))
    }

    fn solution(case: &Case<Self>, best: &Outcome<Answer>, language: Language) -> Result<Panel> {
        if best.answer.word_count == Some(0) {
            bail!("it has no word");
        }
        let lexicon = case.shared.get(&case.puzzle.lexicon)?;
        if spells_in_line(&lexicon.play(&case.puzzle.board), case.shared.filter(lexicon)) {
            bail!("a row or a column of it spells an offensive word");
        }
        Self::answer_key(case, best, language)
    }
}

/// Whether a hidden word of four tiles or more meets the eye, across or down.
fn spells_in_line(board: &Board, filter: Filter) -> bool {
    board.cells().any(|(row, column)| {
        [(0, 1), (1, 0)].into_iter().any(|(down, across)| {
            let cells = (0..).map(|step| (row + step * down, column + step * across));
            let tiles = Vec::from_iter(cells.map_while(|cell| board.tile(cell)));
            (4..=tiles.len()).any(|length| filter.hides(&tiles[..length].concat()))
        })
    })
}
