//! All that a job can ask of a game.

use std::cmp::Ordering;

use puzzledb_engine::{Budget, Rng};

use super::solver::AnySolver;
use super::values::{AnyOutcome, AnyPuzzle, AnyShared};
use crate::draw::{Ink, Panel, Svg};
use crate::game::{
    Controls, Generator, Judgement, Key, Level, Match, Plan, Proof, ReadFile, Start, Task, Wanted,
};
use crate::model::{Flags, Job, Language, Method, OptionInfo, Outcome, Result, Row, Rows};
use crate::read::{Input, LayoutInfo, Recipient};
use crate::sql::{Scalar, TableFunction};

/// What a game says of itself.
pub struct About {
    pub name: &'static str,
    /// What the game is, in a line.
    pub summary: &'static str,
    pub puzzle_columns: &'static [&'static str],
    pub answer_columns: &'static [&'static str],
    /// Those of the list that goes with an answer.
    pub list_columns: &'static [&'static str],
    /// Those of an answer as `answer` prints it.
    pub printed_columns: &'static [&'static str],
    /// What a sheet may call each of the columns that tell a puzzle from any other.
    pub headings: &'static [&'static [&'static str]],
    /// Those columns that a bare board may leave out, with a value that can stand in for each.
    pub beside_the_board: &'static [(&'static str, &'static str)],
    pub functions: &'static [Scalar],
    pub table_functions: &'static [TableFunction],
    pub controls: Controls,
    /// The names of its methods, the default first.
    pub methods: fn() -> Vec<&'static str>,
    pub layouts: fn() -> Vec<LayoutInfo>,
    /// The rules, and what a worksheet asks for.
    pub rules: fn(Language) -> &'static str,
    pub task: fn(Language) -> &'static str,
    pub is_always_solvable: bool,
    pub has_arrays: bool,
}

/// Reads the files of one import.
pub type Reader =
    Box<dyn FnOnce(&mut dyn Iterator<Item = Result<Input>>, Recipient) -> Result<()> + Send>;

/// Judges a player's answer to a puzzle, given its best outcome if that is known and needed.
pub type Referee =
    Box<dyn Fn(&AnyPuzzle, Option<&AnyOutcome>, &str, &Budget) -> Result<Judgement> + Send + Sync>;

/// Fails with what is wrong with a puzzle itself, or with its `extra`.
pub type Auditor = Box<dyn Fn(&AnyPuzzle, Option<&str>) -> Result<()> + Send + Sync>;

/// A puzzle in disguise, with the outcomes that it carries.
pub type Disguised = (AnyPuzzle, Vec<AnyOutcome>);

/// A puzzle that is being judged or printed, with what that work may draw on.
#[derive(Clone, Copy)]
pub struct AnyCase<'a> {
    pub shared: &'a AnyShared,
    pub puzzle: &'a AnyPuzzle,
    pub budget: &'a Budget,
}

/// What a drawing is of, and the game's options for it.
pub struct Subject<'a> {
    pub puzzle: &'a AnyPuzzle,
    pub outcome: Option<&'a AnyOutcome>,
    pub flags: &'a Flags,
}

/// Every [`Complete`](crate::game::Complete) game is one. A method that is named as one of its traits' does
/// what that does. It must be given only puzzles, outcomes and shared things of its own.
pub trait AnyGame: Sync {
    fn about(&self) -> &'static About;

    fn name(&self) -> &'static str {
        self.about().name
    }

    /// The options of its own that a job takes.
    fn options(&self, job: Job) -> Vec<OptionInfo>;

    /// What there is beside the puzzles without a database.
    fn built_in(&self) -> AnyShared;
    /// What makes keys and tasks keep the offensive words that they leave out with `shared`.
    fn unfiltered(&self, shared: AnyShared) -> AnyShared;

    // Columns

    fn read_puzzles(&self, rows: &mut dyn Iterator<Item = Row>) -> Vec<Result<AnyPuzzle>>;
    fn read_puzzle(&self, columns: Row) -> Result<AnyPuzzle>;
    fn write_puzzle(&self, puzzle: &AnyPuzzle, row: &mut Rows);
    /// The memory that a puzzle takes, if it can be large.
    fn bytes(&self, puzzle: &AnyPuzzle) -> usize;
    fn are_equal(&self, puzzle: &AnyPuzzle, other: &AnyPuzzle) -> bool;
    /// `head` with the answer that these columns and this list hold.
    fn read_answer(&self, head: Outcome<()>, columns: Row, list: &Rows) -> Result<AnyOutcome>;
    /// The answer as it is stored beside this puzzle, if that was loaded.
    fn write_answer(&self, puzzle: Option<&AnyPuzzle>, outcome: &AnyOutcome, row: &mut Rows);
    fn write_list(&self, outcome: &AnyOutcome, list: &mut Rows);
    fn print_answer(&self, puzzle: &AnyPuzzle, outcome: &AnyOutcome, row: &mut Rows);

    // Reading, making and solving

    fn reader(&self, flags: &Flags) -> Result<Reader>;
    fn written_puzzle(&self, fields: &[Option<&str>]) -> Result<AnyPuzzle>;
    /// Whether a prompt holds a puzzle that cannot be this one.
    fn quotes_another(&self, prompt: &str, puzzle: &AnyPuzzle) -> bool;
    /// Options for generating, with what a file holds in place of its name.
    fn inline_files(&self, flags: &Flags, read: ReadFile) -> Result<Vec<(String, String)>>;
    fn generator(&self, flags: &Flags, shared: &AnyShared) -> Result<Generator<AnyPuzzle>>;
    /// The solver that a plan asks for, and the method that its results are recorded under.
    fn solver(&self, plan: &Plan, shared: &AnyShared) -> Result<(Box<AnySolver>, Method)>;
    /// The better outcome is the lesser. There is no puzzle if it is ill-formed, or was too large to load.
    fn compare(
        &self,
        puzzle: Option<&AnyPuzzle>,
        outcome: &AnyOutcome,
        other: &AnyOutcome,
    ) -> Ordering;

    // Judging

    /// The answer that a reply in prose finally gives, or why there is none.
    fn final_answer(&self, puzzle: &AnyPuzzle, reply: &str) -> Result<String, String>;
    fn needs_best(&self, puzzle: &AnyPuzzle, reply: &str) -> bool;
    /// With a plan, answers are held to what its method gives.
    fn referee(&self, shared: &AnyShared, plan: Option<&Plan>) -> Result<Referee>;
    fn auditor(&self, flags: &Flags) -> Result<Auditor>;
    fn verify(
        &self,
        shared: &AnyShared,
        puzzle: &AnyPuzzle,
        method: &Method,
        outcome: &AnyOutcome,
    ) -> Result<()>;
    /// The first two of some verified results that cannot both be right.
    fn contradiction(&self, results: &[(&Method, &AnyOutcome)]) -> Option<String>;
    /// A proof for each of some verified outcomes.
    fn prove(&self, case: AnyCase, outcomes: &[&AnyOutcome]) -> Result<Vec<Proof>>;

    // Tasks

    /// `None` too unless `best` is proved.
    fn level(&self, case: AnyCase, best: &AnyOutcome) -> Result<Option<Level>>;
    /// It is an input error if the puzzle makes no task, as when `best` is not proved. `imported` is any
    /// `solution` among its other columns.
    fn task(
        &self,
        case: AnyCase,
        best: &AnyOutcome,
        imported: Option<&str>,
        wanted: Wanted,
    ) -> Result<Task>;
    /// Judges a reply to a task, given its `puzzle` and perhaps its `answer`.
    fn reward(
        &self,
        shared: &AnyShared,
        task: (&str, Option<&str>),
        reply: &str,
        budget: &Budget,
    ) -> Result<Judgement>;

    // Disguises

    fn key(&self, puzzle: &AnyPuzzle) -> Key;
    fn least_key(&self, puzzle: &AnyPuzzle) -> Option<Key>;
    /// Up to `count` random disguises, which differ from each other and from the puzzle.
    fn disguise(
        &self,
        puzzle: &AnyPuzzle,
        outcomes: &[&AnyOutcome],
        count: usize,
        rng: &mut Rng,
    ) -> Result<Vec<Disguised>>;

    // Drawing and playing

    /// Lines for a program, or with a `width` for a person at a terminal.
    fn text(&self, subject: Subject, ink: Ink, width: Option<usize>) -> Result<String>;
    fn picture(&self, subject: Subject) -> Result<Svg>;
    fn option_for(&self, language: Language, given: &Flags) -> Option<(String, String)>;
    fn question(&self, case: AnyCase, language: Language) -> Result<Panel>;
    fn answer_key(&self, case: AnyCase, best: &AnyOutcome, language: Language) -> Result<Panel>;
    fn solution(&self, case: AnyCase, best: &AnyOutcome, language: Language) -> Result<Panel>;
    fn begin(&self, shared: &AnyShared, puzzle: &AnyPuzzle, start: Start)
    -> Result<Box<dyn Match>>;
}
