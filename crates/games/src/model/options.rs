//! Options that belong to one kind.
//!
//! A kind declares each once, in [`options!`]: its name, help, default and parser. Front ends list
//! them and hand over names and values as text, which becomes a typed struct before the job starts.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::error::{Error, ErrorKind, Result};
use super::message::{Message, OPTION};
use super::text::{one_of, quote};

/// Options as they were given, by name. A switch has the empty value.
pub type Flags = [(String, String)];

/// A job for which a kind may have options of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Job {
    /// Reading puzzles, to import or to answer them.
    Import,
    /// Solving, answering and cutting shards.
    Solve,
    /// Making puzzles.
    Generate,
    /// Drawing one.
    Show,
    /// Checking stored results.
    Verify,
}

/// An option of one kind.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct OptionInfo {
    /// Such as `bonus-cells`.
    pub name: String,
    /// What help calls its value, such as `N`; `None` for a switch.
    pub value: Option<&'static str>,
    /// What it does, and its default.
    pub help: Message,
    /// The methods that take it; empty if all do.
    pub methods: Vec<&'static str>,
}

/// The options of one kind for one job.
pub trait Options: Sized + Send + Sync {
    fn declared() -> Vec<OptionInfo>;

    /// Reads the declared options from `flags`, and passes over any others.
    fn read(flags: &Flags) -> Result<Self>;
}

impl Options for () {
    fn declared() -> Vec<OptionInfo> {
        Vec::new()
    }

    fn read(_flags: &Flags) -> Result<Self> {
        Ok(())
    }
}

/// Declares a struct of [`Options`]. A field gives an option its name, with `-` for `_`; its doc
/// comment is the help; and the [`Syntax`] after `=` reads it.
macro_rules! options {
    ($visibility:vis struct $name:ident {
        $(#[doc = $help:literal] $field:ident: $type:ty = $syntax:expr,)+
    }) => {
        $visibility struct $name {
            $(#[doc = $help] $visibility $field: $type,)+
        }

        impl $crate::model::Options for $name {
            fn declared() -> Vec<$crate::model::OptionInfo> {
                vec![$($syntax.describe(stringify!($field), $help)),+]
            }

            fn read(flags: &$crate::model::Flags) -> $crate::model::Result<Self> {
                Ok(Self { $($field: $syntax.read(stringify!($field), flags)?),+ })
            }
        }
    };
}
pub(crate) use options;

/// Turns an option's text, or its absence, into a value or a fault.
type Parse<T> = Box<dyn Fn(Option<&str>) -> Result<T, String>>;

/// How one option is written.
pub(crate) struct Syntax<T> {
    value: Option<&'static str>,
    /// What help adds in brackets.
    remark: Option<String>,
    methods: Vec<&'static str>,
    fault_kind: ErrorKind,
    parse: Parse<T>,
}

impl Syntax<bool> {
    /// An option with no value.
    pub(crate) fn switch() -> Self {
        Self::new(None, Box::new(|text| Ok(text.is_some())))
    }
}

impl<T: 'static> Syntax<Option<T>> {
    /// An option whose value `parse` reads, and which help calls `name`.
    pub(crate) fn value<E: Display>(
        name: &'static str,
        parse: impl Fn(&str) -> Result<T, E> + 'static,
    ) -> Self {
        let parse = move |text: Option<&str>| {
            text.map(&parse).transpose().map_err(|fault| fault.to_string())
        };
        Self::new(Some(name), Box::new(parse))
    }

    pub(crate) fn number(name: &'static str, range: RangeInclusive<T>) -> Self
    where
        T: FromStr + PartialOrd + Display,
    {
        Self::value(name, move |text| parse_number(text, &range))
    }

    /// Gives the option a default, which is read as if the user had typed it.
    pub(crate) fn or(self, default: impl Display) -> Syntax<T> {
        let Self { value, remark, methods, fault_kind, parse } = self.otherwise(&default);
        let default = default.to_string();
        let parse = move |text: Option<&str>| {
            Ok(parse(text.or(Some(&default)))?.expect("text gives a value"))
        };
        Syntax { value, remark, methods, fault_kind, parse: Box::new(parse) }
    }

    /// Describes a default that depends on other options, and which the job works out.
    pub(crate) fn otherwise(self, default: impl Display) -> Self {
        Self { remark: Some(format!("default: {default}")), ..self }
    }

    /// Keeps the option to some methods, and describes the default of each.
    pub(crate) fn by_method<M: Choice>(self, defaults: &[(M, &dyn Display)]) -> Self {
        let describe = |(method, default): &(M, _)| format!("{}: {default}", method.name());
        let remark = defaults.iter().map(describe).collect::<Vec<_>>().join("; ");
        let methods = defaults.iter().map(|(method, _)| method.name()).collect();
        Self { remark: Some(remark), methods, ..self }
    }
}

impl<T> Syntax<T> {
    fn new(value: Option<&'static str>, parse: Parse<T>) -> Self {
        Self { value, remark: None, methods: Vec::new(), fault_kind: ErrorKind::Usage, parse }
    }

    /// Keeps the option to one method.
    pub(crate) fn only(self, method: impl Choice) -> Self {
        Self { methods: vec![method.name()], ..self }
    }

    /// Makes a fault in the value bad input rather than bad usage.
    pub(crate) fn part_of_the_puzzle(self) -> Self {
        Self { fault_kind: ErrorKind::Input, ..self }
    }

    pub(crate) fn describe(self, field: &str, help: &str) -> OptionInfo {
        let remark = self.remark.map(|remark| format!(" [{remark}]")).unwrap_or_default();
        let help = Message::new(format!("{}{remark}", help.trim()));
        OptionInfo { name: field.replace('_', "-"), value: self.value, help, methods: self.methods }
    }

    pub(crate) fn read(self, field: &str, flags: &Flags) -> Result<T> {
        let name = field.replace('_', "-");
        let given = flags.iter().rfind(|(given, _)| *given == name);
        (self.parse)(given.map(|(_, text)| text.as_str()))
            .map_err(|fault| Error::new(self.fault_kind, format!("{OPTION}{name}: {fault}")))
    }
}

/// One of a few named things, such as a game's methods.
pub trait Choice: Copy + 'static {
    /// The default first.
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.name() == name)
    }

    fn names() -> Vec<&'static str> {
        Self::ALL.iter().map(|choice| choice.name()).collect()
    }
}

/// Declares an enum that is a [`Choice`], with the name of each variant.
macro_rules! choice {
    ($visibility:vis enum $name:ident { $($variant:ident = $text:literal,)+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($variant,)+
        }

        impl $crate::model::Choice for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)+
                }
            }
        }
    };
}
pub(crate) use choice;

/// The value that has this name in a list.
pub fn parse_name<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let found = choices.iter().find(|(name, _)| *name == text).map(|&(_, value)| value);
    let names = || one_of(choices.iter().map(|(name, _)| name));
    found.ok_or_else(|| format!("found {}, expected {}", quote(text), names()))
}

pub(crate) fn parse_number<T: FromStr + PartialOrd + Display>(
    text: &str,
    range: &RangeInclusive<T>,
) -> Result<T, String> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (least, greatest) = (range.start(), range.end());
        format!("found {}, expected a number from {least} to {greatest}", quote(text))
    })
}
