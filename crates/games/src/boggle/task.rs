//! Boggle as a task. A stored result may have only a score, or be for another lexicon, so none is used.

use puzzledb_engine::boggle::{Found, Solver, fold, points};
use rustc_hash::FxHashSet;

use super::game::Boggle;
use super::lexicon::words::written_words;
use super::puzzle::{Answer, Puzzle};
use super::shaking::level;
use crate::draw::Printable;
use crate::game::{Askable, Case, Game, Judgement, Level, Symmetric, TaskKeys, misfit, share};
use crate::model::{Language, Outcome, Result, bail, counted};

impl Askable for Boggle {
    fn level(case: &Case<Self>, _: &Outcome<Answer>) -> Result<Option<Level>> {
        Ok(level(word_count(case)?))
    }

    fn prompt(case: &Case<Self>, language: Language) -> Result<String> {
        let (lexicon, count) = (case.shared.get(&case.puzzle.lexicon)?, word_count(case)?);
        if count == 0 {
            bail!("it has no word");
        }
        let board = lexicon.play(&case.puzzle.board);
        let row = |row| {
            let tile = |column| board.reads((row, column), lexicon.qu()).unwrap_or(".");
            Vec::from_iter((0..board.columns()).map(tile)).join(" ")
        };
        let tiles = Vec::from_iter((0..board.rows()).map(row)).join("\n");
        let words = match &*case.puzzle.lexicon {
            "en" => language.say("English word", "mots anglais"),
            "fr" => language.say("French word", "mots français"),
            name => format!("{} `{name}`", language.pick("word of the list", "mots de la liste")),
        };
        let (rules, least) = (Self::rules(language), lexicon.rules().shortest);
        let count = language.counted(count, "word", "mot");
        Ok(language.pick(
            format!(
                "Find every {words} of {least} letters or more on this board. {rules} Rare words and inflected forms \
                 count too. A tile with several letters gives them all, and a dot is no tile.\n\n\
                 {tiles}\n\n\
                 The board has exactly {count}. Write them all as a JSON list of strings, in any order, spelt with just \
                 the letters of their tiles."
            ),
            format!(
                "Trouvez tous les {words} de {least} lettres ou plus sur ce plateau. {rules} Les mots rares et les formes \
                 fléchies comptent aussi. Un dé à plusieurs lettres les donne toutes, et un point n'est pas un dé.\n\n\
                 {tiles}\n\n\
                 Le plateau a exactement {count}. Écrivez-les tous dans une liste JSON de chaînes, dans un ordre \
                 quelconque, avec les seules lettres de leurs dés."
            ),
        ))
    }

    fn reference(case: &Case<Self>, _: &Answer) -> Result<String> {
        let words = words(case)?.into_iter().map(|found| format!("\"{}\"", found.word));
        Ok(format!("[{}]", Vec::from_iter(words).join(", ")))
    }

    /// Two lexicons may have the same words, so a board is compared without its own.
    fn keys(puzzle: &Puzzle, _: Option<&str>) -> Result<Vec<TaskKeys>> {
        let board = Puzzle { qu: true, ..Puzzle::new(puzzle.board.clone(), "") };
        Ok(vec![TaskKeys { kind: Self::NAME, puzzle: Self::least_key(&board), solution: None }])
    }

    fn trace(
        case: &Case<Self>,
        _: &Outcome<Answer>,
        language: Language,
    ) -> Result<Option<Vec<String>>> {
        let (lexicon, words) = (case.shared.get(&case.puzzle.lexicon)?, words(case)?);
        let board = lexicon.play(&case.puzzle.board);
        let mut lines = vec![language.say(
            "A tile is named by its row and its column, counted from 0 at the top left.",
            "Un dé est nommé par sa ligne et sa colonne, comptées depuis 0 en haut à gauche.",
        )];
        for Found { word, path } in &words {
            let tile = |&(row, column): &_| {
                let letters = board.reads((row, column), lexicon.qu()).unwrap_or_default();
                format!("{letters} ({row},{column})")
            };
            let tiles = Vec::from_iter(path.iter().map(tile)).join(", ");
            lines.push(language.pick(
                format!("The tiles {tiles} spell \"{word}\"."),
                format!("Les dés {tiles} donnent \"{word}\"."),
            ));
        }
        let count = language.counted(words.len(), "word", "mot");
        lines.push(format!("{} {count}.", language.pick("That makes", "Cela fait")));
        Ok(Some(lines))
    }

    /// The reference stands in for the lexicon, which only a database may have. The credit is as for any
    /// list: its share of the points, less one for each word that is refused. A word that is repeated counts once.
    fn mark(case: &Case<Self>, reference: Option<&str>, answer: &str) -> Result<Judgement> {
        let all: FxHashSet<String> = match reference {
            Some(reference) => serde_json::from_str(reference).map_err(misfit)?,
            None => words(case)?.into_iter().map(|found| found.word.to_string()).collect(),
        };
        let worth = |word: &String| points(word.chars().count()) as usize;
        let (mut found, mut refused) = (FxHashSet::default(), 0);
        for word in written_words(answer) {
            let known = all.get(&word.to_lowercase()).or_else(|| all.get(&fold(word).ok()?));
            refused += usize::from(known.is_none());
            found.extend(known);
        }
        let whole = counted(all.len(), "word");
        if refused == 0 && found.len() == all.len() {
            return Ok(Judgement::correct(format!("all {whole}")));
        }
        let earned = found.iter().copied().map(worth).sum::<usize>().saturating_sub(refused);
        let detail = format!("{} of the {whole}, and {refused} refused", found.len());
        Ok(Judgement::partly_right(detail, Some(share(earned, all.iter().map(worth).sum()))))
    }
}

fn words(&Case { shared: lexicons, puzzle, budget }: &Case<Boggle>) -> Result<Vec<Found>> {
    Ok(Solver::new(lexicons.get(&puzzle.lexicon)?).words(&puzzle.board, budget)?)
}

fn word_count(&Case { shared: lexicons, puzzle, budget }: &Case<Boggle>) -> Result<u32> {
    Ok(Solver::new(lexicons.get(&puzzle.lexicon)?).score(&puzzle.board, budget)?.words)
}
