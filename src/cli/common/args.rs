//! Groups of arguments that several commands take.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use puzzledb::engine::Budget;
use puzzledb::text::quote;
use puzzledb::{
    Argument, Delimiter, Encoding, Existing, Kind, Labels, MAX_THREADS, Monitor, Plan, ReadOptions,
    Result, Selection, Target, Value, ValueRef,
};

pub(crate) fn kind() -> impl TypedValueParser<Value = &'static Kind> {
    PossibleValuesParser::new(Kind::all().iter().map(Kind::name)).try_map(|name| Kind::named(&name))
}

pub(crate) fn threads() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_THREADS as u64)
}

/// Reads megabytes, and gives bytes.
pub(crate) fn megabytes() -> impl TypedValueParser<Value = usize> {
    let range = RangedU64ValueParser::<usize>::new().range(1..=1 << 30);
    range.map(|megabytes| megabytes.saturating_mul(1_000_000))
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "expected a positive number of seconds".to_owned())
}

pub(crate) fn argument(text: &str) -> Result<Argument, String> {
    let (name, value) = text
        .split_once('=')
        .ok_or_else(|| format!("found {}, expected NAME=VALUE", quote(text)))?;
    Ok((name.trim_start_matches([':', '@', '$']).to_owned(), Value::of(ValueRef::guess(value))))
}

/// Those of a kind's options that were given.
pub(crate) fn given<const N: usize>(flags: [(&str, Option<String>); N]) -> Vec<(String, String)> {
    flags.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}

pub(crate) fn selection(kind: Option<&Kind>, set: Option<String>) -> Selection {
    let mut selection = Selection::default();
    (selection.kind, selection.set) = (kind.map(|kind| kind.name().to_owned()), set);
    selection
}

#[derive(clap::Args)]
pub(crate) struct ReplaceArgs {
    /// Replace the content of a set of that name; a puzzle that stays keeps its id, results and attempts
    #[arg(long)]
    pub(crate) replace: bool,
    /// Let --replace delete puzzles that have attempts
    #[arg(long, requires = "replace")]
    pub(crate) drop_attempts: bool,
}

impl ReplaceArgs {
    pub(crate) fn target(&self, set: Option<String>, append: bool) -> Target {
        let mut target = Target::default();
        (target.set, target.drop_attempts) = (set, self.drop_attempts);
        target.existing = match (append, self.replace) {
            (true, _) => Existing::Append,
            (_, true) => Existing::Replace,
            _ => Existing::Refuse,
        };
        target
    }
}

fn method_help() -> String {
    let kinds: Vec<_> = Kind::all()
        .iter()
        .map(|kind| format!("{}: {}", kind.name(), kind.methods().join(", ")))
        .collect();
    format!("The method; each kind's first is its default\n{}", kinds.join("\n"))
}

#[derive(clap::Args)]
pub(crate) struct SelectArgs {
    /// Only puzzles of this kind
    #[arg(value_parser = kind())]
    kind: Option<&'static Kind>,
    /// Only the puzzles of this set
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Only the puzzle with this id or name
    #[arg(long)]
    id: Option<String>,
    /// Only the puzzles that meet this condition on their columns, best result and rating
    #[arg(long = "where", value_name = "SQL")]
    condition: Option<String>,
}

impl SelectArgs {
    pub(crate) fn selection(self) -> Selection {
        let mut selection = selection(self.kind, self.set);
        (selection.id, selection.condition) = (self.id, self.condition);
        selection
    }
}

#[derive(clap::Args)]
pub(crate) struct PlanArgs {
    #[arg(long, help = method_help())]
    pub(crate) method: Option<String>,
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub(crate) threads: Option<usize>,
    /// The most time for one puzzle
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The most memory for one puzzle [default: 2000]
    #[arg(long, value_name = "MB", value_parser = megabytes())]
    memory: Option<usize>,
}

impl PlanArgs {
    pub(crate) fn plan(&self, flags: Vec<(String, String)>) -> Plan {
        let mut plan = Plan::default();
        (plan.method, plan.flags) = (self.method.clone(), flags);
        (plan.threads, plan.timeout) = (self.threads, self.timeout);
        plan.memory = self.memory;
        plan
    }

    /// Whether any of them says how to solve.
    pub(crate) fn any(&self) -> bool {
        self.method.is_some() || self.timeout.is_some() || self.memory.is_some()
    }
}

// What any file of rows may not tell. clap would take a doc comment for the help of a command.
#[derive(clap::Args)]
pub(crate) struct FileArgs {
    /// What separates the fields, if it is not found by itself
    #[arg(long, value_name = "CHAR")]
    delimiter: Option<Delimiter>,
    /// The encoding, if it is not UTF-8, UTF-16 or Windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// The sheet of a workbook, by name or number, if several hold something
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Keep the good rows and report the others
    #[arg(long)]
    skip_bad: bool,
}

impl FileArgs {
    pub(crate) fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.delimiter, options.encoding) = (self.delimiter, self.encoding);
        (options.sheet, options.skip_bad) = (self.sheet.clone(), self.skip_bad);
        options
    }
}

#[derive(clap::Args)]
pub(crate) struct ReadArgs {
    /// The header of the column that holds the puzzle, or a path such as doc.puzzle
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The edges of a matrix that hold labels: none, top, left or both
    #[arg(long, value_name = "EDGES")]
    labels: Option<Labels>,
    #[command(flatten)]
    file: FileArgs,
}

impl ReadArgs {
    pub(crate) fn options(&self, flags: Vec<(String, String)>) -> ReadOptions {
        let mut options = self.file.options();
        (options.column, options.labels, options.flags) = (self.column.clone(), self.labels, flags);
        options
    }
}

#[derive(clap::Args)]
pub(crate) struct TargetArgs {
    /// The set to put the puzzles in
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Add to a set that holds other content
    #[arg(long, conflicts_with = "replace")]
    append: bool,
    #[command(flatten)]
    replacing: ReplaceArgs,
    /// Solve the set afterwards
    #[arg(long)]
    pub(crate) solve: bool,
}

impl TargetArgs {
    pub(crate) fn target(&self) -> Target {
        self.replacing.target(self.set.clone(), self.append)
    }
}

#[derive(clap::Args)]
pub(crate) struct LimitArgs {
    /// Give up after this long
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
}

impl LimitArgs {
    pub(crate) fn budget(&self, monitor: &Monitor) -> Budget {
        self.timeout.into_iter().fold(monitor.budget(), Budget::with_timeout)
    }
}
