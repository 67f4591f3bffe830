//! A paper's questions, and the files of its kit.

use std::path::PathBuf;

use puzzledb_engine::Budget;
use puzzledb_engine::literal::integer;
use puzzledb_games::model::{Language, Monitor, Result};
use puzzledb_games::read::fold_name;

use crate::files::Source;

/// Each file's path and content.
pub(crate) type Files = Vec<(PathBuf, Vec<u8>)>;

/// Marks a query, given its question, a seed and the language of the reason. It gives whether it is right.
pub(crate) type QueryMarker = fn(&str, &Source, u64, Language, &Monitor) -> Result<(bool, String)>;

/// A paper as work to be marked: the `PAPER` of a game's module.
#[derive(Debug)]
pub struct Assignment {
    /// The `kind` of the attempts at its questions.
    pub(crate) kind: &'static str,
    pub(crate) questions: &'static [Question],
    pub(crate) kit: fn(u64, Language, &Budget) -> Result<Files>,
    /// The key's program.
    pub(crate) solution: &'static str,
    pub(crate) mark_query: Option<QueryMarker>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Question {
    pub(crate) name: &'static str,
    /// What it is worth on the usual scale.
    pub(crate) points: f64,
    pub(crate) form: Form,
}

/// What a question is answered with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Query,
    Program,
    /// A short answer to each of these items.
    Written(&'static [&'static str]),
    /// Text that only the teacher can mark.
    Prose,
}

impl Question {
    pub(crate) const fn new(name: &'static str, points: f64, form: Form) -> Self {
        Self { name, points, form }
    }

    /// What its answers go by in a file of text.
    pub(super) fn labels(&self) -> Vec<&'static str> {
        match self.form {
            Form::Program => Vec::new(),
            Form::Query | Form::Prose => vec![self.name],
            Form::Written(items) => [&[self.name], items].concat(),
        }
    }
}

/// `Question 3`, `Q3` or a spreadsheet's `3.0` as `3`. `1.2` is not `12`.
pub(super) fn bare_label(text: &str) -> String {
    let text = &integer(text).map_or_else(|_| text.to_owned(), |number| number.to_string());
    if text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).count() > 1 {
        return text.clone();
    }
    let folded = fold_name(text);
    folded.strip_prefix("question").or(folded.strip_prefix('q')).unwrap_or(&folded).to_owned()
}

impl Assignment {
    /// The files of a kit for a lab, each with its path. Those under `student` hold no answer; the others are
    /// under `key`.
    pub fn kit(&self, seed: u64, language: Language, budget: &Budget) -> Result<Files> {
        (self.kit)(seed, language, budget)
    }

    /// Whether this is one of a kit's own programs, to which no function of the paper has been added.
    pub(super) fn is_part_of_kit(&self, program: &str) -> bool {
        let functions =
            |text| str::lines(text).filter_map(|it| it.strip_prefix("def ")?.split('(').next());
        program.lines().next().is_some_and(|line| line.contains(KIT_MARK))
            && !functions(program).any(|name| functions(self.solution).any(|it| it == name))
    }

    /// The question that a header or a cell names.
    pub(super) fn question(&self, text: &str) -> Option<&'static Question> {
        let label = bare_label(text);
        self.questions.iter().find(|question| question.name == label)
    }
}

/// The first line of a kit's own Python has this.
pub(crate) const KIT_MARK: &str = "Part of the lab kit";

/// The Python that is the same in every kit.
pub(super) const RUNNER: [(&str, &str); 4] = [
    ("run.py", include_str!("python/run.py")),
    ("lab_marking.py", include_str!("python/lab_marking.py")),
    ("lab_program.py", include_str!("python/lab_program.py")),
    ("lab_worker.py", include_str!("python/lab_worker.py")),
];

/// The files that each game writes for its kit.
pub(crate) struct KitSources {
    /// In English and in French.
    pub(crate) readme: [&'static str; 2],
    pub(crate) given: &'static str,
    pub(crate) cases: &'static str,
    pub(crate) results: &'static str,
    pub(crate) solution: &'static str,
}

/// The [`KitSources`] beside the file that this is written in.
macro_rules! kit_sources {
    () => {
        $crate::jobs::class::paper::KitSources {
            readme: [include_str!("README.en.txt"), include_str!("README.fr.txt")],
            given: include_str!("given.py"),
            cases: include_str!("cases.py"),
            results: include_str!("results.py"),
            solution: include_str!("solution.py"),
        }
    };
}
pub(crate) use kit_sources;

impl KitSources {
    pub(crate) fn files(&self, questions: &[Question], seed: u64, language: Language) -> Files {
        let settings = format!("SEED = {seed}\nLANGUAGE = \"{}\"", language.pick("en", "fr"));
        let scale = questions.iter().map(|it| format!("{},{}\n", it.name, it.points));
        let own = [
            ("student/README.txt", language.pick(self.readme[0], self.readme[1]).to_owned()),
            ("student/given.py", self.given.to_owned()),
            ("student/cases.py", self.cases.replace("SEED = 0\nLANGUAGE = \"en\"", &settings)),
            ("key/results.py", self.results.to_owned()),
            ("key/solution.py", self.solution.to_owned()),
            ("key/scale.csv", format!("question,points\n{}", String::from_iter(scale))),
        ];
        let runner = RUNNER.map(|(name, text)| (format!("student/{name}").into(), text.into()));
        own.map(|(path, text)| (path.into(), text.into())).into_iter().chain(runner).collect()
    }
}
