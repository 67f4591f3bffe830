//! Marking every student's work, and keeping the marks.

use std::collections::BTreeMap;
use std::path::Path;

use puzzledb_games::game::Verdict;
use puzzledb_games::model::{
    Language, Monitor, OPTION, Result, bail, counted, fault_of, in_order, quote, thread_count,
};
use xxhash_rust::xxh3::xxh3_64;

use super::marks::{
    ClassMarks, ClassOptions, Item, ItemVerdict, QuestionMark, StudentMarks, rounded,
};
use super::paper::{Assignment, Form, Question};
use super::python::{PythonMarker, expect_kit};
use super::scale::{OwnMarks, read_own_marks, read_scale};
use super::work::{Work, read_class};
use crate::files::Source;
use crate::jobs::Database;
use crate::jobs::judge::sheet::keep::place_of;
use crate::store::{Attempt, NewAttempts, Store};

impl Database {
    /// Marks the work in `folder`, which has a folder for each student, and keeps the marks as attempts.
    ///
    /// Students' programs run with the rights of this process.
    pub fn mark_class(
        &self,
        paper: &Assignment,
        folder: &Path,
        options: &ClassOptions,
    ) -> Result<ClassMarks> {
        let (db, monitor) = (&self.db, self.monitor());
        let attempts =
            NewAttempts::begin(db, paper.kind, &place_of(folder, db).unwrap_or_default())?;
        options.lab.as_deref().map(expect_kit).transpose()?;
        let lab_scale = options.lab.as_ref().map(|lab| Source::File(lab.join("key/scale.csv")));
        let scale = match options.scale.as_ref().or(lab_scale.as_ref()) {
            Some(source) => read_scale(paper, source)?,
            None => paper.questions.to_vec(),
        };
        let passed_over = Vec::from_iter(options.passed_over.iter().chain(&options.lab).cloned());
        let (class, loose) = read_class(paper, folder, &passed_over)?;
        let names = Vec::from_iter(class.iter().map(|work| &*work.student));
        let own = options.marks.as_ref().map(|it| read_own_marks(paper, &scale, &names, it));
        let own = own.transpose()?.unwrap_or_default();

        let counts = |question: &Question| {
            own.keys().any(|(_, name)| *name == question.name)
                || question.form != Form::Prose
                    && (options.scale.is_some()
                        || class.iter().any(|it| it.has_any(paper, question.form)))
        };
        let scale = Vec::from_iter(scale.iter().map(|question| (*question, counts(question))));
        if !scale.iter().any(|(_, counts)| *counts) {
            bail!("no question of the scale can be marked");
        }
        let is_for_python = |(it, counts): &(Question, bool)| {
            *counts && matches!(it.form, Form::Program | Form::Written(_))
        };
        let python =
            scale.iter().any(is_for_python).then(|| PythonMarker::new(paper, options, monitor));
        let marker = Marker { paper, options, monitor, python: python.transpose()?, scale, own };

        let (threads, mut students) = (vec![(); thread_count(options.threads)], Vec::new());
        monitor.stage("marking", Some(class.len() as u64), || {
            in_order(
                threads,
                class.len() as u64,
                |(), at, emit| emit(marker.mark(&class[at as usize])?),
                |marks| {
                    monitor.advance(1);
                    students.push(marks);
                    Ok(())
                },
            )
        })?;
        let marks = ClassMarks { students };
        note_gaps(monitor, &marker.scale, &marks, &loose);
        keep(db, attempts, paper, folder, &marks).map(|()| marks)
    }
}

struct Marker<'a> {
    paper: &'a Assignment,
    options: &'a ClassOptions,
    monitor: &'a Monitor,
    python: Option<PythonMarker<'a>>,
    /// Each question, and whether it counts.
    scale: Vec<(Question, bool)>,
    own: OwnMarks,
}

impl Marker<'_> {
    fn mark(&self, work: &Work) -> Result<StudentMarks> {
        self.monitor.check()?;
        let by_python = self.by_python(work);
        // Ctrl-C reaches Python too, and its failure is then no mark.
        self.monitor.check()?;
        let by_python = fault_of(by_python)?.map_err(|fault| fault.to_string());
        let mark = |&(question, counts): &(Question, bool)| {
            let items = if counts { self.items(work, &question, &by_python)? } else { Vec::new() };
            let has = |verdict| items.iter().filter(|it| it.verdict == verdict).count();
            let share = has(ItemVerdict::Correct) as f64 / items.len().max(1) as f64;
            let credit = (counts && has(ItemVerdict::Unmarked) == 0).then_some(share);
            let Question { name, points: out_of, .. } = question;
            // A table that comes back with a few cells filled in leaves the others as they were.
            let own = self.own.get(&(work.student.clone(), name)).copied();
            let own = own.filter(|&own| credit.is_none_or(|it| rounded(it * out_of) != own));
            let (credit, is_teachers) = (own.map(|own| own / out_of).or(credit), own.is_some());
            Ok(QuestionMark { question: name, out_of, counts, credit, is_teachers, items })
        };
        let questions = self.scale.iter().map(mark).collect::<Result<_>>()?;
        Ok(StudentMarks { student: work.student.clone(), questions, unread: work.unread.clone() })
    }

    fn by_python(&self, work: &Work) -> Result<Vec<Item>> {
        let Some(python) = &self.python else { return Ok(Vec::new()) };
        let written = work.answers.iter().map(|(label, answers)| (*label, &*answers[0].1));
        let questions = self.scale.iter().filter(|(it, _)| matches!(it.form, Form::Written(_)));
        let questions = Vec::from_iter(questions.map(|(it, _)| it.name));
        python.mark(&work.programs, &BTreeMap::from_iter(written), &questions)
    }

    fn items(
        &self,
        work: &Work,
        question: &Question,
        by_python: &Result<Vec<Item>, String>,
    ) -> Result<Vec<Item>> {
        let ClassOptions { language, seed, .. } = *self.options;
        let answers = |label| work.answers.get(label).map_or(&[][..], Vec::as_slice);
        let whole = answers(question.name).first().map_or("", |(_, text)| text);
        let item = |verdict, detail: &str, answer: &str| {
            let [question, item, detail, answer] =
                [question.name, "", detail, answer].map(str::to_owned);
            Ok(vec![Item { question, item, verdict, detail, answer }])
        };
        if work.is_empty() && !work.unread.is_empty() {
            let detail = language.pick("no file could be read", "aucun fichier n'a pu être lu");
            return item(ItemVerdict::Unmarked, detail, "");
        }
        if let Some(rivals) = question.labels().into_iter().map(answers).find(|it| it.len() > 1) {
            let all = Vec::from_iter(rivals.iter().map(|(file, text)| format!("{file}:\n{text}")));
            let detail = language.pick("it has several answers", "elle a plusieurs réponses");
            return item(ItemVerdict::Unmarked, detail, &all.join("\n\n"));
        }
        let marked = by_python.iter().flatten().filter(|it| it.question == question.name);
        let marked = Vec::from_iter(marked.cloned());
        let has_items = marked.iter().any(|it| it.verdict != ItemVerdict::Missing);
        match (question.form, self.paper.mark_query, by_python) {
            (Form::Query, Some(mark), _) if !whole.is_empty() => {
                let query = &Source::text(question.name, whole);
                let (is_right, detail) = mark(question.name, query, seed, language, self.monitor)?;
                item(
                    if is_right { ItemVerdict::Correct } else { ItemVerdict::Wrong },
                    &detail,
                    whole,
                )
            }
            (Form::Program | Form::Written(_), _, Err(fault)) => {
                item(ItemVerdict::Unmarked, fault, "")
            }
            _ if !whole.is_empty() && !has_items => {
                item(ItemVerdict::Unmarked, for_teacher(language), whole)
            }
            _ if marked.is_empty() => {
                item(ItemVerdict::Missing, language.pick("missing", "absente"), "")
            }
            _ => Ok(marked),
        }
    }
}

fn for_teacher(language: Language) -> &'static str {
    language.pick("it is for the teacher to mark", "elle est à corriger par l'enseignant")
}

/// Says what the totals leave out, and what they wait for.
fn note_gaps(monitor: &Monitor, scale: &[(Question, bool)], marks: &ClassMarks, loose: &[String]) {
    let left_out = |is_prose: bool| {
        let out =
            scale.iter().filter(|(it, counts)| !counts && (it.form == Form::Prose) == is_prose);
        Some(Vec::from_iter(out.map(|(it, _)| it.name)).join(", ")).filter(|it| !it.is_empty())
    };
    if let Some(names) = left_out(false) {
        monitor
            .note(format!("the totals leave out {names}: nobody handed in an answer of that sort"));
    }
    if let Some(names) = left_out(true) {
        monitor.note(format!(
            "the totals leave out {names}, until {OPTION}marks gives your marks for them"
        ));
    }
    if !loose.is_empty() {
        monitor.note(format!("found no answer in {}", loose.join(", ")));
    }
    for StudentMarks { student, questions, unread } in &marks.students {
        if !unread.is_empty() {
            monitor.note(format!("{student}: found no answer in {}", unread.join(", ")));
        }
        let waiting = questions.iter().filter(|it| it.counts && it.credit.is_none());
        let waiting = Vec::from_iter(waiting.map(|it| it.question)).join(", ");
        if !waiting.is_empty() {
            monitor.note(format!(
                "{student} has no total until {OPTION}marks gives your mark for {waiting}"
            ));
        }
    }
}

/// An attempt's `id` is its question's place in the paper, from 1.
fn keep(
    db: &Store,
    mut attempts: NewAttempts,
    paper: &Assignment,
    folder: &Path,
    marks: &ClassMarks,
) -> Result<()> {
    for StudentMarks { student: player, questions, .. } in &marks.students {
        for QuestionMark { question, credit, items, .. } in questions.iter().filter(|it| it.counts)
        {
            let joined = |part: fn(&Item) -> String| {
                let mut parts = Vec::from_iter(items.iter().map(part).filter(|it| !it.is_empty()));
                parts.dedup();
                parts.join("\n")
            };
            let answer = &joined(|it| it.answer.clone());
            let detail = &joined(|it| {
                format!("{}: {}", it.item, it.detail).trim_start_matches(": ").to_owned()
            });
            let place =
                paper.questions.iter().position(|it| it.name == *question).unwrap_or_default();
            let extra = serde_json::json!({ "question": question }).to_string();
            let attempt = Attempt {
                id: place as i64 + 1,
                player,
                answer,
                reply: answer,
                verdict: credit.map(|it| if it < 1.0 { Verdict::Wrong } else { Verdict::Correct }),
                malformed: false,
                credit: *credit,
                detail,
                extra: Some(&extra),
            };
            attempts.push(
                player,
                xxh3_64([*question, answer].join(" ").as_bytes()) as i64,
                Some(&attempt),
            )?;
        }
    }
    let whole = folder.canonicalize()?;
    let source = whole.file_name().unwrap_or_default().to_string_lossy();
    let further = attempts.save(Some(&source), None, &|| Ok(Vec::new()))?.further;
    if further > 0 {
        db.monitor.note(format!(
            "{} has {} to questions that their students had answered; the earlier attempts are kept too",
            quote(&source),
            counted(further, "answer")
        ));
    }
    Ok(())
}
