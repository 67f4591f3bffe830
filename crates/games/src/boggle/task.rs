//! Boggle as a task. A stored result may have only a score, or be for another lexicon, so none is used.

use puzzledb_engine::boggle::{Found, Lexicon, Solver, Totals, WordRules, check, fold, points};
use rustc_hash::FxHashSet;

use super::game::Boggle;
use super::lexicon::filter::Filter;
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
        let (lexicon, (shown, left_out)) =
            (case.shared.get(&case.puzzle.lexicon)?, shown_words(case)?);
        if shown.is_empty() {
            bail!(
                "it has no word{}",
                if left_out.words > 0 { " but slurs or obscenities" } else { "" }
            );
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
        let count = language.counted(shown.len(), "word", "mot");
        let board = match left_out.words {
            0 => language.pick("The board", "Le plateau"),
            _ => language.pick(
                "Leave out slurs and obscenities. Without them, the board",
                "Omettez les injures et les obscénités. Sans elles, le plateau",
            ),
        };
        Ok(language.pick(
            format!(
                "Find every {words} of {least} letters or more on this board. {rules} Rare words and inflected forms \
                 count too. A tile with several letters gives them all, and a dot is no tile.\n\n\
                 {tiles}\n\n\
                 {board} has exactly {count}. Write them all as a JSON list of strings, in any order, spelt with just \
                 the letters of their tiles."
            ),
            format!(
                "Trouvez tous les {words} de {least} lettres ou plus sur ce plateau. {rules} Les mots rares et les formes \
                 fléchies comptent aussi. Un dé à plusieurs lettres les donne toutes, et un point n'est pas un dé.\n\n\
                 {tiles}\n\n\
                 {board} a exactement {count}. Écrivez-les tous dans une liste JSON de chaînes, dans un ordre \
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
    /// One that the reference leaves out as offensive is as good as any other.
    fn mark(case: &Case<Self>, reference: Option<&str>, answer: &str) -> Result<Judgement> {
        let mut all: FxHashSet<String> = match reference {
            Some(reference) => serde_json::from_str(reference).map_err(misfit)?,
            None => words(case)?.into_iter().map(|found| found.word.to_string()).collect(),
        };
        let written = written_words(answer);
        let folded = written.iter().filter_map(|word| fold(word).ok());
        all.extend(folded.filter(|word| is_left_out(case, word)));
        let worth = |word: &String| points(word.chars().count()) as usize;
        let (mut found, mut refused) = (FxHashSet::default(), 0);
        for word in written {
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

fn shown_words(&Case { shared, puzzle, budget }: &Case<Boggle>) -> Result<(Vec<Found>, Totals)> {
    shared.shown_words(&puzzle.lexicon, &puzzle.board, budget)
}

fn words(case: &Case<Boggle>) -> Result<Vec<Found>> {
    Ok(shown_words(case)?.0)
}

/// Whether a word is one of the board's that the filter hides. If the lexicon is not at hand, it is taken to
/// have the word.
fn is_left_out(&Case { shared: lexicons, puzzle, .. }: &Case<Boggle>, word: &str) -> bool {
    let has = |lexicon: &Lexicon| check::word(&puzzle.board, lexicon, word).is_ok();
    let alone = |qu| Lexicon::compile([word], &WordRules::usual(qu)).is_ok_and(|(it, _)| has(&it));
    Filter::BOTH.hides(word)
        && match lexicons.get(&puzzle.lexicon) {
            Ok(lexicon) => Filter::of(lexicon).hides(word) && has(lexicon),
            Err(_) => alone(false) || alone(true),
        }
}

fn word_count(&Case { shared: lexicons, puzzle, budget }: &Case<Boggle>) -> Result<u32> {
    Ok(Solver::new(lexicons.get(&puzzle.lexicon)?).score(&puzzle.board, budget)?.words)
}
