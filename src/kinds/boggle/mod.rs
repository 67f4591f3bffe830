//! Boggle: the words that paths of neighbouring tiles spell.

pub(crate) mod best;
mod draw;
mod entries;
pub(crate) mod game;
pub(crate) mod hint;
mod judge;
pub(crate) mod lexicons;
mod packed;
mod prove;
pub(crate) mod puzzle;
mod read;
pub(crate) mod round;
pub(crate) mod score;
pub(crate) mod setup;
mod shelf;
mod solver;
pub(crate) mod steps;
pub(crate) mod tables;
pub(crate) mod words;

use crate::kinds::kind::{Kind, Measure, Sample};
use crate::model::Result;
pub(crate) use game::Boggle;

impl Kind for Boggle {
    const SAMPLE: Sample = Sample {
        set: include_str!("../../../data/boggle.csv"),
        methods: &[],
        queries: &[
            ("boggle-best", &[("set", "$set"), ("limit", "5")]),
            ("boggle-longest", &[("set", "$set"), ("limit", "5")]),
        ],
    };
    const MEASURE: Measure = Measure::Number("score");

    fn argument(name: &str, value: &str) -> Option<Result<String>> {
        match name {
            "lexicon" => Some(words::lexicon_name(value)),
            // What cannot be folded is no word, and finds nothing.
            "word" => {
                Some(Ok(crate::engine::boggle::fold(value).unwrap_or_else(|_| value.to_owned())))
            }
            _ => None,
        }
    }
}
