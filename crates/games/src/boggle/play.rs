//! Playing Boggle against the partner. A move is a word, and whoever runs the game keeps the clock.

use puzzledb_engine::boggle::game::{Level, Ruling};
use puzzledb_engine::{Budget, Rng};

use super::draw::face;
use super::game::Boggle;
use super::lexicon::lexicons::Lexicons;
use super::puzzle::Puzzle;
use super::tools::round::Round;
use super::tools::setup::Setup;
use crate::game::{Advice, Controls, Match, Playable, Scene, Setting, Start, Tile};
use crate::model::{OPTION, Result, bail, counted, fault, parse_name, quote};

const PARTNER: Setting = Setting {
    name: "partner",
    label: "Partner",
    choices: &["beginner", "casual", "expert", "perfect"],
    default: "casual",
};
const LEVELS: [Level; 4] = [Level::Beginner, Level::Casual, Level::Expert, Level::Perfect];

struct Hunt {
    round: Round,
    /// The good words, with the points that they earn unless the partner has them too.
    words: Vec<(String, u32)>,
}

impl Playable for Boggle {
    const CONTROLS: Controls = Controls {
        instructions: "Type a word, or spell it on dice that touch, and press Enter. Words that your partner finds too are cancelled.",
        takes_words: true,
        may_be_unsolvable: false,
        settings: &[PARTNER],
    };

    fn begin(
        lexicons: &Lexicons,
        Puzzle { board, lexicon, .. }: Puzzle,
        start: Start,
    ) -> Result<Box<dyn Match>> {
        let given = start.flags.iter().rfind(|(name, _)| name == PARTNER.name);
        let levels = Vec::from_iter(PARTNER.choices.iter().copied().zip(LEVELS));
        let level = parse_name(given.map_or(PARTNER.default, |(_, value)| value), &levels)
            .map_err(|fault| fault!(Usage, "{OPTION}partner: {fault}"))?;
        let setup = Setup::load(lexicons, board, lexicon)?;
        let round = Round::new(setup, level, &mut Rng::new(start.seed, 0), start.budget)?;
        Ok(Box::new(Hunt { round, words: Vec::new() }))
    }
}

impl Match for Hunt {
    fn play(&mut self, text: &str) -> Result<()> {
        match self.round.play(text) {
            Ruling::Refused(fault) => {
                bail!("{} is {fault}", quote(text));
            }
            ruling => self.words.push((text.to_lowercase(), ruling.points())),
        }
        Ok(())
    }

    fn scene(&self) -> Scene {
        let Setup { board, lexicon, lexicon_name, .. } = self.round.setup();
        let name = |(row, column)| format!("({row},{column})");
        let tile = |cell| {
            let face = face(board, cell, lexicon.qu());
            let marks = [("die", face.is_some()), ("hole", face.is_none())];
            let tile = Tile::new(name(cell), face.unwrap_or_default(), &marks);
            Tile { targets: board.neighbours(cell).map(name).collect(), ..tile }
        };
        let cells =
            (0..board.rows()).flat_map(|row| (0..board.columns()).map(move |column| (row, column)));
        let points: u32 = self.words.iter().map(|(_, points)| points).sum();
        let (words, points) = (counted(self.words.len(), "word"), counted(points, "point"));
        let mut facts = vec![format!("{words}, {points} (lexicon {lexicon_name})")];
        facts.extend((!self.words.is_empty()).then(|| self.answer()));
        Scene::new(board.columns(), cells.map(tile), facts)
    }

    fn hint(&self, _: &Budget) -> Result<Vec<Advice>> {
        let missed = self.round.ending().missed;
        let advice = missed.last().map_or("You have found every word.".to_owned(), |(word, _)| {
            let start = String::from_iter(word.chars().take(2)).to_uppercase();
            let (words, letters) = (counted(missed.len(), "word"), word.chars().count());
            format!("{words} to find. One starts with {start} and has {letters} letters.")
        });
        Ok(vec![Advice::plain(advice)])
    }

    fn answer(&self) -> String {
        Vec::from_iter(self.words.iter().map(|(word, _)| &**word)).join(" ")
    }

    fn is_over(&self) -> bool {
        self.round.ending().missed.is_empty()
    }

    fn ending(&self) -> Vec<String> {
        let ending = self.round.ending();
        let result = match ending.points.cmp(&ending.partner_points) {
            std::cmp::Ordering::Greater => "You win",
            std::cmp::Ordering::Equal => "A draw",
            std::cmp::Ordering::Less => "Your partner wins",
        };
        let missed: Vec<_> = ending.missed.iter().take(12).map(|(word, _)| word.clone()).collect();
        let lists = [
            ("Your words", &ending.words),
            ("Found by both, so cancelled", &ending.shared),
            ("Your partner's words", &ending.partner_words),
            ("The longest that you missed", &missed),
        ];
        let lists = lists
            .iter()
            .filter(|(_, words)| !words.is_empty())
            .map(|(what, words)| format!("{what}: {}", words.join(" ")));
        let (own, theirs) = (counted(ending.points, "point"), ending.partner_points);
        let score = format!("{result}: you have {own}, and your partner {theirs}.");
        [score].into_iter().chain(lists).collect()
    }
}
