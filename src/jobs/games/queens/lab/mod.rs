//! The questions of the paper on the eight queens.

use crate::jobs::class::paper::{Assignment, Form, Question, kit_sources};

const QUESTIONS: &[Question] = &[
    Question::new("attack", 5.0, Form::Program),
    Question::new("examine", 5.0, Form::Program),
    Question::new("extend", 4.0, Form::Program),
    Question::new("solve", 6.0, Form::Program),
];

/// The paper, to write a kit for or to mark a class on.
pub static PAPER: Assignment = Assignment {
    kind: "queens class",
    questions: QUESTIONS,
    kit: |seed, language, _| Ok(kit_sources!().files(QUESTIONS, seed, language)),
    solution: include_str!("solution.py"),
    mark_query: None,
};
