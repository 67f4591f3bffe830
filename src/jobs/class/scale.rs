//! What the teacher decides: the points of each question, and marks of their own.

use std::collections::BTreeMap;

use puzzledb_games::model::{Error, Result, bail, fault, one_of, quote};

use super::marks::rounded;
use super::paper::{Assignment, Question};
use super::table::{each_row, is_called};
use crate::files::Source;
use crate::jobs::judge::deals::name_words;

const QUESTION: &[&str] = &["question", "q"];
const POINTS: &[&str] = &["points", "point", "bareme", "weight", "poids", "coefficient"];
const STUDENT: &[&str] = &["student", "eleve", "etudiant", "name", "nom"];

const MOST_POINTS: f64 = 1000.0;

/// The questions that count, in the paper's order, each with its points.
pub(super) fn read_scale(paper: &Assignment, source: &Source) -> Result<Vec<Question>> {
    let mut points = BTreeMap::new();
    each_row(source, &[QUESTION, POINTS], |row| {
        let question = named(paper, row.under(QUESTION))?.name;
        match points.insert(question, rounded(number(row.under(POINTS), MOST_POINTS)?)) {
            Some(_) => Err(fault!("found question {question} again, expected it once")),
            None => Ok(()),
        }
    })?;
    let scaled = |it: &Question| Some(Question { points: *points.get(it.name)?, ..*it });
    let scale =
        Vec::from_iter(paper.questions.iter().filter_map(scaled).filter(|it| it.points > 0.0));
    if scale.is_empty() {
        return Err(Error::input("no question has any points").in_file(source.name()));
    }
    Ok(scale)
}

/// The points that the teacher gives, by student and question.
pub(super) type OwnMarks = BTreeMap<(String, &'static str), f64>;

/// Reads a table like the one that marking gives: a row for each student, and a column for each question.
pub(super) fn read_own_marks(
    paper: &Assignment,
    scale: &[Question],
    students: &[&str],
    source: &Source,
) -> Result<OwnMarks> {
    let mut marks = OwnMarks::new();
    each_row(source, &[STUDENT], |row| {
        let name = row.under(STUDENT);
        let alike = students.iter().filter(|it| name_words(it) == name_words(name));
        let student = match Vec::from_iter(alike)[..] {
            _ if students.contains(&name) => name,
            [only] => only,
            _ => bail!("found {}, expected the name of one student's folder", quote(name)),
        };
        for (header, text) in &row.0 {
            if text.is_empty() || is_called(header, STUDENT) || is_called(header, &["total", ""]) {
                continue;
            }
            let name = named(paper, header)?.name;
            let Some(question) = scale.iter().find(|it| it.name == name) else {
                bail!("question {name} has a mark, but no points on the scale");
            };
            let points = number(text, question.points)
                .map_err(|it| it.within(format!("question {name}")))?;
            if marks.insert((student.to_owned(), name), points).is_some_and(|old| old != points) {
                bail!("{} has two marks for question {name}", quote(student));
            }
        }
        Ok(())
    })?;
    Ok(marks)
}

fn named(paper: &Assignment, text: &str) -> Result<&'static Question> {
    let known = || one_of(paper.questions.iter().map(|it| it.name));
    paper
        .question(text)
        .ok_or_else(|| fault!("found the question {}, expected {}", quote(text), known()))
}

fn number(text: &str, most: f64) -> Result<f64> {
    let points = text.replace(',', ".").parse().ok().filter(|it| (0.0..=most).contains(it));
    points.ok_or_else(|| fault!("found {}, expected points from 0 to {most}", quote(text)))
}
