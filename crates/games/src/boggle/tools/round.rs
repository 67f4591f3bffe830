//! A round against an artificial partner. Whoever runs it keeps the clock.

use puzzledb_engine::boggle::game::{self, Level, Ruling};
use puzzledb_engine::boggle::{Found, Totals};
use puzzledb_engine::{Budget, Rng};

use super::hint::HINT_LEVELS;
use super::score::points;
use super::setup::Setup;
use crate::boggle::lexicon::words::best_first;
use crate::draw::Ink;
use crate::model::Result;

/// A round in progress.
///
/// ```
/// # #[cfg(feature = "lexicon-en")] {
/// use puzzledb::boggle::{self, Round};
/// use puzzledb::engine::{Budget, Rng, boggle::game::Level};
///
/// let setup = boggle::setup(None, "pers/latg/sine/ters", Some("en"))?;
/// let mut round = Round::new(setup, Level::Perfect, &mut Rng::new(1, 0), &Budget::default())?;
/// assert_eq!(round.play("plate").points(), 2);
/// assert_eq!(round.ending().shared, ["plate"]);
/// # }
/// # Ok::<(), puzzledb::Error>(())
/// ```
pub struct Round {
    setup: Setup,
    words: Vec<Found>,
    partner: Vec<String>,
    /// The player's good words.
    written: Vec<String>,
    /// The hints given since the last good word.
    hints: u8,
}

/// How a round ended.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// The player's words that score.
    pub words: Vec<String>,
    /// Their points.
    pub points: u32,
    /// The partner's words that score.
    pub partner_words: Vec<String>,
    /// Their points.
    pub partner_points: u32,
    /// The words that both found, which are cancelled.
    pub shared: Vec<String>,
    /// The words that the player did not find, the longest first, with their points. It lacks those that
    /// the filter hides.
    pub missed: Vec<(String, u32)>,
    /// How many words the board has, with those that the filter hides.
    pub board_words: u32,
    /// The points of them all.
    pub board_points: u32,
    /// How many of them the filter hides.
    pub left_out: u32,
}

impl Round {
    /// Starts a round. The partner chooses its words now, by `rng`.
    pub fn new(setup: Setup, level: Level, rng: &mut Rng, budget: &Budget) -> Result<Self> {
        let words = setup.words(budget)?;
        let seen = game::partner(&words, level, rng).into_iter().map(|found| found.word.clone());
        let partner = seen.filter(|word| !setup.filter.hides(word)).collect();
        Ok(Self { setup, words, partner, written: Vec::new(), hints: 0 })
    }

    /// The board and its lexicon.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Rules on a word, and keeps it unless it is refused. Whether it is shared shows only at the end.
    pub fn play(&mut self, word: &str) -> Ruling {
        let list = [[self.written(), vec![word]].concat()];
        let ruling = self.setup.referee(&list).concat().pop().expect("each word has a ruling");
        if !matches!(ruling, Ruling::Refused(_)) {
            self.written.push(word.to_owned());
            self.hints = 0;
        }
        ruling
    }

    /// A hint, which says more each time until the player finds a word.
    pub fn hint(&mut self, ink: Ink) -> String {
        self.hints = HINT_LEVELS.min(self.hints + 1);
        self.setup.hint(&self.setup.remaining(&self.words, &self.written()), self.hints, ink)
    }

    /// The scores, if the round ended now.
    pub fn ending(&self) -> Ending {
        let lists = [self.written(), self.partner.iter().map(String::as_str).collect()];
        let rulings = self.setup.referee(&lists);
        let words = |player: usize, wanted: fn(&Ruling) -> bool| {
            let entries = lists[player].iter().zip(&rulings[player]);
            entries.filter(|(_, ruling)| wanted(ruling)).map(|(&word, _)| word.to_owned()).collect()
        };
        let (mut missed, all) =
            (self.setup.remaining(&self.words, &lists[0]), Totals::of(&self.words));
        self.setup.filter.apply(&mut missed);
        best_first(&mut missed);
        Ending {
            words: words(0, |ruling| ruling.points() > 0),
            points: points(&rulings[0]),
            partner_words: words(1, |ruling| ruling.points() > 0),
            partner_points: points(&rulings[1]),
            shared: words(0, |ruling| *ruling == Ruling::Shared),
            missed: missed.iter().map(|found| (found.word.clone(), found.points())).collect(),
            board_words: all.words,
            board_points: all.score,
            left_out: self.setup.filter.apply(&mut self.words.clone()).words,
        }
    }

    fn written(&self) -> Vec<&str> {
        self.written.iter().map(String::as_str).collect()
    }
}
