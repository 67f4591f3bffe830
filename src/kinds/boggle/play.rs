//! Playing Boggle against the partner. A move is a word, and whoever runs the game keeps the clock.

use super::draw::face;
use super::game::Boggle;
use super::puzzle::Puzzle;
use super::round::Round;
use super::setup::Setup;
use crate::engine::boggle::game::{Level, Ruling};
use crate::engine::{Budget, Rng};
use crate::kinds::playable::{Advice, Match, PlayOptions, Playable, Scene, Tile};
use crate::model::{Error, OPTION, Result, counted, parse_name, quote};
use crate::store::Db;

const LEVELS: [(&str, Level); 4] = [
    ("beginner", Level::Beginner),
    ("casual", Level::Casual),
    ("expert", Level::Expert),
    ("perfect", Level::Perfect),
];

struct Hunt {
    round: Round,
    /// The good words, with the points that they earn unless the partner has them too.
    words: Vec<(String, u32)>,
}

impl Playable for Boggle {
    fn begin(
        db: &Db,
        Puzzle { board, lexicon, .. }: Puzzle,
        options: &PlayOptions,
    ) -> Result<Box<dyn Match>> {
        let level = parse_name(options.partner.as_deref().unwrap_or("casual"), &LEVELS);
        let level = level.map_err(|fault| Error::usage(format!("{OPTION}partner: {fault}")))?;
        let round = Round::new(
            Setup::load(Some(db), board, lexicon)?,
            level,
            &mut Rng::new(options.seed, 0),
            &db.monitor.budget(),
        )?;
        Ok(Box::new(Hunt { round, words: Vec::new() }))
    }
}

impl Match for Hunt {
    fn play(&mut self, text: &str) -> Result<()> {
        match self.round.play(text) {
            Ruling::Refused(fault) => {
                return Err(Error::input(format!("{} is {fault}", quote(text))));
            }
            ruling => self.words.push((text.to_lowercase(), ruling.points())),
        }
        Ok(())
    }

    fn scene(&self) -> Scene {
        let Setup { board, lexicon, lexicon_name } = self.round.setup();
        let tile = |cell @ (row, column)| {
            let face = face(board, cell, lexicon.qu());
            Tile::new(
                format!("({row},{column})"),
                face.as_deref().unwrap_or_default(),
                &[("die", face.is_some()), ("hole", face.is_none())],
            )
        };
        let cells =
            (0..board.rows()).flat_map(|row| (0..board.columns()).map(move |column| (row, column)));
        let points: u32 = self.words.iter().map(|(_, points)| points).sum();
        let mut facts = vec![format!(
            "{}, {} (lexicon {lexicon_name})",
            counted(self.words.len(), "word"),
            counted(points, "point")
        )];
        facts.extend((!self.words.is_empty()).then(|| self.answer()));
        Scene {
            columns: board.columns(),
            tiles: cells.map(tile).collect(),
            facts,
            ..Scene::default()
        }
    }

    fn hint(&self, _: &Budget) -> Result<Advice> {
        let missed = self.round.ending().missed;
        let advice = missed.last().map_or("You have found every word.".to_owned(), |(word, _)| {
            let start = String::from_iter(word.chars().take(2)).to_uppercase();
            format!(
                "{} to find. One starts with {start} and has {} letters.",
                counted(missed.len(), "word"),
                word.chars().count()
            )
        });
        Ok((advice, Vec::new()))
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
            ("Found by both, so cancelled", &ending.shared),
            ("Your partner's words", &ending.partner_words),
            ("The longest that you missed", &missed),
        ];
        let lists = lists
            .iter()
            .filter(|(_, words)| !words.is_empty())
            .map(|(what, words)| format!("{what}: {}", words.join(" ")));
        [format!(
            "{result}: you have {}, and your partner {}.",
            counted(ending.points, "point"),
            ending.partner_points
        )]
        .into_iter()
        .chain(lists)
        .collect()
    }
}
