//! The flags that the kinds declare, gathered for each command.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Command};
use puzzledb::{Job, Kind, Result};

use super::progress::spelt;

/// A command that takes the kinds' own options.
pub(crate) trait TakesFlags {
    /// The jobs whose options it takes.
    const JOBS: &[Job];
}

/// The flags that a user gave to the command `C`, by name.
pub(crate) struct KindFlags<C> {
    pub(crate) given: Vec<(String, String)>,
    command: PhantomData<C>,
}

/// A flag that one or more kinds have.
struct Declared {
    /// The place in the list of kinds of the first that has it.
    place: usize,
    value: Option<&'static str>,
    /// What each kind says of it.
    help: Vec<String>,
}

impl<C: TakesFlags> KindFlags<C> {
    /// Fails unless the kind has the method and takes each flag.
    pub(crate) fn check(&self, kind: &Kind, method: Option<&str>) -> Result<()> {
        kind.check_flags(C::JOBS, method, &self.given)
    }

    fn declared() -> BTreeMap<String, Declared> {
        let mut declared = BTreeMap::new();
        for (place, kind) in Kind::all().iter().enumerate() {
            for option in C::JOBS.iter().flat_map(|&job| kind.options(job)) {
                let flag = declared.entry(option.name).or_insert(Declared {
                    place,
                    value: option.value,
                    help: Vec::new(),
                });
                flag.help.push(format!("{}: {}", kind.name(), spelt(&option.help)));
            }
        }
        declared
    }
}

impl<C: TakesFlags> clap::Args for KindFlags<C> {
    fn augment_args(command: Command) -> Command {
        let mut declared = Vec::from_iter(Self::declared());
        declared.sort_by_key(|(_, flag)| flag.place);
        command.args(declared.into_iter().map(|(name, flag)| {
            let arg = Arg::new(format!("kind-{name}"))
                .long(name)
                .help(flag.help.join("\n"))
                .help_heading("Options of one kind");
            match flag.value {
                Some(value) => arg.value_name(value).allow_negative_numbers(true),
                None => arg.action(ArgAction::Set).num_args(0).default_missing_value(""),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<C: TakesFlags> clap::FromArgMatches for KindFlags<C> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name: String| {
            let value = matches.get_one::<String>(&format!("kind-{name}"))?;
            Some((name, value.clone()))
        };
        Ok(Self {
            given: Self::declared().into_keys().filter_map(given).collect(),
            command: PhantomData,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
