//! The questions of the Boggle paper. The first and the third ask for an algorithm in words.

use crate::jobs::class::paper::{Assignment, Form, Question, kit_sources};

const QUESTIONS: &[Question] = &[
    Question::new("1", 1.0, Form::Prose),
    Question::new("2", 3.0, Form::Program),
    Question::new("3", 1.0, Form::Prose),
    Question::new("4", 2.0, Form::Program),
    Question::new("5", 4.0, Form::Program),
    Question::new("6", 4.0, Form::Program),
    Question::new("7", 5.0, Form::Program),
];

/// The paper, to write a kit for or to mark a class on.
pub static PAPER: Assignment = Assignment {
    kind: "boggle class",
    questions: QUESTIONS,
    kit: |seed, language, _| Ok(kit_sources!().files(QUESTIONS, seed, language)),
    solution: include_str!("solution.py"),
    mark_query: None,
};
