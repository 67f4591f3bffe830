//! Groups of arguments that several commands take.

use std::collections::BTreeMap;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::engine::literal::quote;
use crate::flags::{Flags, Job};
use crate::ops::import::{Existing, Target};
use crate::ops::registry::{Jobs, KINDS, Selection};
use crate::ops::solve::{MAX_THREADS, Plan};
use crate::read::ReadOptions;
use crate::store::sql::Argument;

pub(super) fn kind() -> impl TypedValueParser<Value = &'static Jobs> {
    PossibleValuesParser::new(KINDS.iter().map(|kind| kind.name)).try_map(|name| Jobs::named(&name))
}

pub(super) fn threads() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_THREADS as u64)
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(|| "expected a positive number of seconds".to_owned())
}

pub(super) fn argument(text: &str) -> Result<Argument, String> {
    let (name, value) = text
        .split_once('=')
        .ok_or_else(|| format!("found {}, expected NAME=VALUE", quote(text)))?;
    Ok((name.trim_start_matches([':', '@', '$']).to_owned(), Some(value.to_owned())))
}

fn method_help() -> String {
    let kinds: Vec<_> =
        KINDS.iter().map(|kind| format!("{}: {}", kind.name, kind.methods.join(", "))).collect();
    format!("The method; each kind's first is its default\n{}", kinds.join("\n"))
}

/// Sets of jobs, for [`KindFlags`].
pub(super) const IMPORT: u8 = 1;
pub(super) const GENERATE: u8 = 2;
pub(super) const SOLVE: u8 = 4;
pub(super) const SHOW: u8 = 8;
pub(super) const VERIFY: u8 = 16;

/// The flags that the kinds declare for a set of jobs.
pub(super) struct KindFlags<const JOBS: u8>(pub(super) Flags);

impl<const JOBS: u8> KindFlags<JOBS> {
    pub(super) fn jobs() -> Vec<Job> {
        let all = [
            (IMPORT, Job::Import),
            (GENERATE, Job::Generate),
            (SOLVE, Job::Solve(&[])),
            (SHOW, Job::Show),
            (VERIFY, Job::Verify),
        ];
        all.into_iter().filter(|(bit, _)| JOBS & bit != 0).map(|(_, job)| job).collect()
    }

    /// For each name, its value's name and what each kind says of it.
    fn declared() -> BTreeMap<&'static str, (Option<&'static str>, Vec<String>)> {
        let (mut declared, jobs) = (BTreeMap::new(), Self::jobs());
        for kind in KINDS {
            for flag in kind.flags.iter().filter(|flag| jobs.iter().any(|job| job.is(flag.job))) {
                let (_, help): &mut (_, Vec<_>) =
                    declared.entry(flag.name).or_insert((flag.value, Vec::new()));
                help.push(format!("{}: {}", kind.name, flag.help));
            }
        }
        declared
    }
}

impl<const JOBS: u8> clap::Args for KindFlags<JOBS> {
    fn augment_args(command: Command) -> Command {
        let mut declared = Vec::from_iter(Self::declared());
        declared.sort_by_key(|(_, (_, help))| {
            KINDS.iter().position(|kind| help[0].starts_with(kind.name))
        });
        command.args(declared.into_iter().map(|(name, (value, help))| {
            let arg = Arg::new(format!("kind-{name}"))
                .long(name)
                .help(help.join("\n"))
                .help_heading("Options of one kind");
            match value {
                Some(value) => arg.value_name(value).allow_negative_numbers(true),
                None => arg.action(ArgAction::Set).num_args(0).default_missing_value(""),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const JOBS: u8> clap::FromArgMatches for KindFlags<JOBS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name| Some((name, matches.get_one::<String>(&format!("kind-{name}"))?));
        Ok(Self(Self::declared().into_keys().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

#[derive(clap::Args)]
pub(super) struct SelectArgs {
    /// Only puzzles of this kind
    #[arg(value_parser = kind())]
    kind: Option<&'static Jobs>,
    /// Only the puzzles of this set
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Only the puzzle with this id or name
    #[arg(long)]
    id: Option<String>,
}

impl SelectArgs {
    pub(super) fn selection(self) -> Selection {
        Selection { kind: self.kind.map(|kind| kind.name.to_owned()), set: self.set, id: self.id }
    }
}

#[derive(clap::Args)]
pub(super) struct PlanArgs {
    #[arg(long, help = method_help())]
    pub(super) method: Option<String>,
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = threads())]
    pub(super) threads: Option<usize>,
    /// The most time for one puzzle
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The most memory for one puzzle [default: 2000]
    #[arg(long, value_name = "MB", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1 << 30))]
    memory: Option<usize>,
}

impl PlanArgs {
    pub(super) fn plan(&self, flags: Flags) -> Plan {
        let default = Plan::default();
        Plan {
            method: self.method.clone(),
            flags,
            threads: self.threads.unwrap_or(default.threads),
            timeout: self.timeout,
            memory: self
                .memory
                .map_or(default.memory, |megabytes| megabytes.saturating_mul(1_000_000)),
            again: false,
        }
    }

    /// Whether any of them says how to solve.
    pub(super) fn any(&self) -> bool {
        self.method.is_some() || self.timeout.is_some() || self.memory.is_some()
    }
}

#[derive(clap::Args)]
pub(super) struct ReadArgs {
    /// The header of the column that holds the puzzle
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// What separates the fields, if it is not found by itself
    #[arg(long, value_name = "CHAR", value_parser = ReadOptions::parse_delimiter)]
    delimiter: Option<u8>,
    /// The encoding, if it is not UTF-8, UTF-16 or Windows-1252
    #[arg(long, value_name = "NAME", value_parser = ReadOptions::parse_encoding)]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// Keep the good rows and report the others
    #[arg(long)]
    pub(super) skip_bad: bool,
}

impl ReadArgs {
    pub(super) fn options(&self) -> ReadOptions {
        ReadOptions {
            column: self.column.clone(),
            delimiter: self.delimiter,
            encoding: self.encoding,
        }
    }
}

#[derive(clap::Args)]
pub(super) struct TargetArgs {
    /// The set to put the puzzles in
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Add to a set that holds other content
    #[arg(long, conflicts_with = "replace")]
    append: bool,
    /// Replace such a set's puzzles and their results
    #[arg(long)]
    replace: bool,
    /// Solve the set afterwards
    #[arg(long)]
    pub(super) solve: bool,
}

impl TargetArgs {
    pub(super) fn target(&self) -> Target {
        let existing = match (self.append, self.replace) {
            (true, _) => Existing::Append,
            (_, true) => Existing::Replace,
            _ => Existing::Refuse,
        };
        Target { set: self.set.clone(), existing }
    }
}
