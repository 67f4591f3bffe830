//! `lab` and `class`, for each paper that asks for functions.

use std::path::{Path, PathBuf};
use std::time::Duration;

use puzzledb::{
    Assignment, ClassMarks, ClassOptions, Error, Format, Language, Result, Source, bail,
};

use crate::cli::common::args::{megabytes, seconds, threads};
use crate::cli::common::context::Context;
use crate::cli::common::output::OutputArgs;

/// The examples of a game's `lab`.
pub(super) fn lab_help(game: &str) -> String {
    format!(
        "Hand out FOLDER/student, which holds no answer. `{game} class` marks what comes back.

Examples:
  puzzledb {game} lab --output lab
  puzzledb {game} lab --output tp --lang fr --seed 2
  python3 lab/student/run.py theirs.py lab/key/results.py"
    )
}

/// The examples of a game's `class`.
pub(super) fn class_help(game: &str) -> String {
    format!(
        "Students' programs run with your rights. The marks are kept in the view `attempt`.

Examples:
  puzzledb {game} class work/ --output marks.xlsx
  puzzledb {game} class work/ --lab lab --lang fr --scale scale.csv
  puzzledb {game} class work/ --marks mine.xlsx --output final.xlsx"
    )
}

/// Write a kit for a class: test cases and their runner, and the key apart
#[derive(clap::Args)]
pub(super) struct LabArgs {
    /// The folder to write it in
    #[arg(long, short, value_name = "FOLDER")]
    output: PathBuf,
    /// The same seed gives the same kit
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub(super) seed: u64,
    /// The language of the instructions: en or fr
    #[arg(long, value_name = "CODE", default_value = "en")]
    pub(super) lang: Language,
    /// Replace files that hold something else
    #[arg(long)]
    replace: bool,
}

impl LabArgs {
    pub(super) fn run(self, context: &Context, paper: &Assignment) -> Result<()> {
        let files = paper.kit(self.seed, self.lang, &context.monitor.budget())?;
        self.write(context, files, "the students' files")
    }

    /// `what` is handed out.
    pub(super) fn write(
        &self,
        context: &Context,
        files: Vec<(PathBuf, Vec<u8>)>,
        what: &str,
    ) -> Result<()> {
        let files: Vec<_> =
            files.into_iter().map(|(path, bytes)| (self.output.join(path), bytes)).collect();
        let differs = |(path, bytes): &&(PathBuf, Vec<u8>)| {
            std::fs::read(path).is_ok_and(|old| old != *bytes)
        };
        if let Some((path, _)) = files.iter().find(differs).filter(|_| !self.replace) {
            bail!("{} holds something else; give --replace, or another folder", path.display());
        }
        files.iter().try_for_each(|(path, bytes)| write_in_folder(path, bytes))?;
        let [student, key] = ["student", "key"].map(|folder| self.output.join(folder));
        context.note(format!(
            "wrote {what} to {}, and their key to {}",
            student.display(),
            key.display()
        ));
        Ok(())
    }
}

fn write_in_folder(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = std::fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| std::fs::write(path, bytes));
    written.map_err(|error| Error::at_path(path, error))
}

/// Mark a class's work: a table of marks out of 20, and a page of feedback for each student
#[derive(clap::Args)]
pub(super) struct ClassArgs {
    /// It has a folder for each student, named after them
    folder: PathBuf,
    /// The kit that they were given, for its cases, its key and its scale
    #[arg(long, value_name = "FOLDER")]
    lab: Option<PathBuf>,
    /// A table of `question` and `points` [default: the lab's key/scale.csv]
    #[arg(long, value_name = "FILE")]
    scale: Option<PathBuf>,
    /// Your own marks, which overrule these: a table of `student`, with points under each question
    #[arg(long, value_name = "FILE")]
    marks: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    /// The folder for the pages of feedback [default: feedback; or with --output marks.xlsx, marks-feedback]
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// The language of the feedback: en or fr
    #[arg(long, value_name = "CODE", default_value = "en")]
    lang: Language,
    /// The seed of the cases, but for those of a lab
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    #[arg(long, value_name = "SECS", value_parser = seconds, help = format!(
        "The processor time of one function, for all its cases [default: {}]", ClassOptions::default().timeout.as_secs()))]
    timeout: Option<Duration>,
    #[arg(long, value_name = "MB", value_parser = megabytes(), help = format!(
        "The memory of one function [default: {}]", ClassOptions::default().memory / 1_000_000))]
    memory: Option<usize>,
    /// The program that runs Python [default: python3]
    #[arg(long, value_name = "PROGRAM")]
    python: Option<PathBuf>,
    /// How many students to mark at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<usize>,
}

impl ClassArgs {
    pub(super) fn run(mut self, context: &Context, paper: &Assignment) -> Result<()> {
        let feedback = self.feedback.unwrap_or_else(|| self.output.beside("feedback"));
        self.output.reads.extend(self.scale.iter().chain(&self.marks).cloned());
        let mut options = ClassOptions::default();
        (options.scale, options.marks) =
            (self.scale.map(Source::File), self.marks.map(Source::File));
        (options.lab, options.seed, options.language) = (self.lab, self.seed, self.lang);
        options.timeout = self.timeout.unwrap_or(options.timeout);
        options.memory = self.memory.unwrap_or(options.memory);
        options.python = self.python.unwrap_or(options.python);
        (options.threads, options.passed_over) = (self.threads, vec![feedback.clone()]);
        let db = context.write_noting_creation()?;
        self.output.write(context, Format::default(), |sink| {
            let marks = db.mark_class(paper, &self.folder, &options)?;
            write_feedback(&marks, &feedback, self.lang)?;
            context.note(format!("wrote a page for each student to {}", feedback.display()));
            marks.write(sink)
        })
    }
}

fn write_feedback(marks: &ClassMarks, folder: &Path, language: Language) -> Result<()> {
    let paths =
        Vec::from_iter(marks.students.iter().map(|it| folder.join(format!("{}.html", it.student))));
    let is_anothers = |path: &&PathBuf| {
        std::fs::read(path)
            .is_ok_and(|old| !String::from_utf8_lossy(&old).contains("<body class=\"feedback\">"))
    };
    if let Some(path) = paths.iter().find(is_anothers) {
        bail!("{} is no page of feedback; give --feedback another folder", path.display());
    }
    let mut pages = paths.iter().zip(&marks.students);
    pages.try_for_each(|(path, student)| {
        write_in_folder(path, student.feedback(language).as_bytes())
    })
}
