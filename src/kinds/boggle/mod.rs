//! Boggle: the words that paths of neighbouring tiles spell.

pub(crate) mod best;
mod draw;
mod entries;
mod functions;
pub(crate) mod game;
pub(crate) mod hint;
mod judge;
pub(crate) mod lexicons;
mod packed;
mod play;
mod print;
mod prove;
pub(crate) mod puzzle;
mod read;
pub(crate) mod round;
pub(crate) mod score;
pub(crate) mod setup;
mod shelf;
mod solver;
pub(crate) mod steps;
mod symmetry;
pub(crate) mod tables;
pub(crate) mod words;
mod written;

use crate::kinds::kind::{Kind, Measure, Sample};
use crate::model::{Result, ValueRef};
use crate::store::{Argument, Db, Function};
pub(crate) use game::Boggle;

impl Kind for Boggle {
    const ABOUT: &'static str = "Find the words that paths of neighbouring letters spell";
    const SAMPLE: Sample = Sample {
        set: include_str!("../../../data/boggle.csv"),
        methods: &[],
        queries: &[
            ("boggle-best", &[("set", "$set"), ("limit", "5")]),
            ("boggle-longest", &[("set", "$set"), ("limit", "5")]),
        ],
    };
    const MEASURE: Measure = Measure::Number("score");
    const FUNCTIONS: &'static [Function] = functions::ALL;

    fn argument(db: &Db, name: &str, value: &str, given: &[Argument]) -> Option<Result<String>> {
        match name {
            "lexicon" => Some(words::lexicon_name(value)),
            "word" => {
                let lexicon = given.iter().find(|(name, _)| name == "lexicon");
                let lexicon = lexicon
                    .and_then(|(_, it)| words::lexicon_name(&ValueRef::from(it).to_string()).ok());
                Some(lexicons::spell_argument(db, value, lexicon.as_deref()))
            }
            _ => None,
        }
    }
}
