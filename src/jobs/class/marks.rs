//! A class's marks: how they are asked for, their table, and each student's feedback.

use std::path::PathBuf;
use std::time::Duration;

use puzzledb_games::model::{Language, Result, RowBuffer, RowSink, ValueRef};

use crate::files::{Feedback, Remark, Source, Standing};

/// What a total is out of.
const OUT_OF: f64 = 20.0;

/// How to mark a class.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClassOptions {
    /// The folder of the kit that the class was given, for its cases, its key and its scale.
    pub lab: Option<PathBuf>,
    /// The seed of the cases for SQL; and for Python, if there is no lab.
    pub seed: u64,
    /// A table of `question` and `points`, instead of the lab's or the usual one.
    pub scale: Option<Source>,
    /// The teacher's own marks, which overrule any other: a table of `student`, and points under each question.
    pub marks: Option<Source>,
    /// The language of the feedback.
    pub language: Language,
    /// The processor time that a function has for all of its cases.
    pub timeout: Duration,
    /// The bytes of memory that it has.
    pub memory: usize,
    /// The program that runs Python.
    pub python: PathBuf,
    /// How many students are marked at once; by default, one for each core.
    pub threads: Option<usize>,
    /// Folders among the students' that are no student's.
    pub passed_over: Vec<PathBuf>,
}

impl Default for ClassOptions {
    fn default() -> Self {
        Self {
            lab: None,
            seed: 0,
            scale: None,
            marks: None,
            language: Language::default(),
            timeout: Duration::from_secs(2),
            memory: 1_000_000_000,
            python: if cfg!(windows) { "python" } else { "python3" }.into(),
            threads: None,
            passed_over: Vec::new(),
        }
    }
}

/// The mark of a query, a function, or one item of a written question.
#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
pub(super) struct Item {
    pub(super) question: String,
    pub(super) item: String,
    pub(super) verdict: ItemVerdict,
    pub(super) detail: String,
    pub(super) answer: String,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ItemVerdict {
    Correct,
    Wrong,
    Missing,
    /// It is left to the teacher.
    Unmarked,
}

/// A student's mark for one question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct QuestionMark {
    /// Such as `0b`.
    pub question: &'static str,
    /// What it is worth.
    pub out_of: f64,
    /// Whether it is part of the total, for the whole class.
    pub counts: bool,
    /// The share of it that was earned, from 0 to 1; `None` while it waits for the teacher.
    pub credit: Option<f64>,
    /// Whether the teacher gave that.
    pub is_teachers: bool,
    pub(super) items: Vec<Item>,
}

impl QuestionMark {
    /// What was earned.
    pub fn points(&self) -> Option<f64> {
        self.credit.filter(|_| self.counts).map(|credit| rounded(credit * self.out_of))
    }
}

/// To hundredths.
pub(super) fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

/// One student's marks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StudentMarks {
    /// The name of their folder.
    pub student: String,
    /// A mark for each question of the scale.
    pub questions: Vec<QuestionMark>,
    /// Their files in which no answer was found.
    pub unread: Vec<String>,
}

impl StudentMarks {
    /// Out of 20; `None` while a question waits for the teacher.
    pub fn total(&self) -> Option<f64> {
        let counted = || self.questions.iter().filter(|it| it.counts);
        let earned: Option<f64> = counted().map(|it| Some(it.credit? * it.out_of)).sum();
        Some(rounded(OUT_OF * earned? / counted().map(|it| it.out_of).sum::<f64>()))
    }

    /// A page of HTML for the student. `language` should be the one that the class was marked in.
    pub fn feedback(&self, language: Language) -> String {
        let remark = |item: &'_ Item| Remark {
            item: item.item.clone(),
            is_right: item.verdict == ItemVerdict::Correct,
            detail: item.detail.clone(),
            answer: item.answer.clone(),
        };
        let standing = |mark: &QuestionMark| {
            let mut remarks = Vec::from_iter(mark.items.iter().map(remark));
            remarks.dedup_by(|next, first| next.item == first.item && next.detail == first.detail);
            let QuestionMark { question, out_of, is_teachers, .. } = *mark;
            Standing { question, points: mark.points(), out_of, is_teachers, remarks }
        };
        let questions = self.questions.iter().filter(|it| it.counts).map(standing).collect();
        let (student, total, unread) = (&*self.student, self.total(), &*self.unread);
        Feedback { student, total, out_of: OUT_OF, questions, unread }.render(language)
    }
}

/// The marks of a class, by name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClassMarks {
    /// There is at least one.
    pub students: Vec<StudentMarks>,
}

impl ClassMarks {
    /// Gives `sink` rows of `student`, the points for each question, and `total`.
    pub fn write(&self, sink: &mut dyn RowSink) -> Result<()> {
        let questions = self.students.iter().take(1).flat_map(|it| &it.questions);
        let columns = ["student"].into_iter().chain(questions.map(|it| it.question));
        let mut out = RowBuffer::begin(sink, &Vec::from_iter(columns.chain(["total"])))?;
        for marks in &self.students {
            let points = marks.questions.iter().map(QuestionMark::points).chain([marks.total()]);
            out.row([(&marks.student).into()].into_iter().chain(points.map(ValueRef::from)))?;
        }
        out.end()
    }
}
