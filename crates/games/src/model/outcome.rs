//! What comes of solving.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use puzzledb_engine::Stop;

use super::error::{Error, Result};
use super::text::counted;

/// What a method made of a puzzle. The more informative status is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// A correct answer, proved optimal where there is something to optimise.
    Solved,
    /// Proved to have no answer.
    Unsolvable,
    /// A legal, complete answer with no proof that it is the best.
    BestFound,
    /// The method's own rule stopped short of an answer.
    Stuck,
    /// Time or memory ran out with no answer.
    OutOfBudget,
    /// The method does not apply.
    Unsupported,
}

impl Status {
    /// Every status, in order.
    pub const ALL: &[Self] = &[
        Self::Solved,
        Self::Unsolvable,
        Self::BestFound,
        Self::Stuck,
        Self::OutOfBudget,
        Self::Unsupported,
    ];

    /// Its name in the result views.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::BestFound => "best_found",
            Self::Stuck => "stuck",
            Self::OutOfBudget => "out_of_budget",
            Self::Unsupported => "unsupported",
        }
    }

    #[doc(hidden)]
    pub fn parse(name: &str) -> Result<Self> {
        let status = Self::ALL.iter().copied().find(|status| status.name() == name);
        status.ok_or_else(|| Error::input(format!("`{name}` is not a status")))
    }
}

/// A count for each status: `counts[Status::Solved]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatusCounts([u64; Status::ALL.len()]);

impl StatusCounts {
    /// Each status with its count, in the order of [`Status::ALL`].
    pub fn iter(&self) -> impl Iterator<Item = (Status, u64)> + use<> {
        Status::ALL.iter().copied().zip(self.0)
    }

    /// The sum of the counts.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

impl Index<Status> for StatusCounts {
    type Output = u64;

    fn index(&self, status: Status) -> &u64 {
        &self.0[status as usize]
    }
}

impl IndexMut<Status> for StatusCounts {
    fn index_mut(&mut self, status: Status) -> &mut u64 {
        &mut self.0[status as usize]
    }
}

impl serde::Serialize for StatusCounts {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// A status, and the kind's own columns. The default answer is the one with nothing in it.
#[derive(Clone, Debug)]
pub struct Outcome<A> {
    pub status: Status,
    pub detail: Option<Cow<'static, str>>,
    pub answer: A,
    /// What cut the search short. A larger budget retries it, and a cancelled one is not stored.
    pub cut: Option<Stop>,
}

impl<A: Default> Outcome<A> {
    pub fn new(status: Status, answer: A) -> Self {
        Self { status, detail: None, answer, cut: None }
    }

    pub fn unsupported(reason: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Unsupported, A::default()).because(reason)
    }

    /// The budget ran out with no answer.
    pub fn stopped(stop: Stop) -> Self {
        Self::new(Status::OutOfBudget, A::default()).cut_by(stop)
    }

    pub fn because(self, detail: impl Into<Cow<'static, str>>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }

    /// The same outcome with another answer.
    pub fn with<B>(&self, answer: B) -> Outcome<B> {
        Outcome { status: self.status, detail: self.detail.clone(), answer, cut: self.cut }
    }

    pub(crate) fn cut_by(self, stop: Stop) -> Self {
        Self { cut: Some(stop), ..self.because(stop.to_string()) }
    }
}

/// A method with its options, as the result views have them.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Method {
    /// Such as `greedy`.
    pub name: String,
    /// A JSON object with the defaults filled in, such as `{"horizon":2}`.
    pub options: String,
}

impl Method {
    /// Databases tell methods apart by this text, so its form must not change.
    pub(crate) fn new(name: &str, mut options: serde_json::Value) -> Self {
        options.sort_all_objects();
        Self { name: name.to_owned(), options: options.to_string() }
    }

    /// One option; null if it is not there.
    #[doc(hidden)]
    pub fn option(&self, name: &str) -> serde_json::Value {
        let options = serde_json::from_str::<serde_json::Value>(&self.options);
        options.ok().and_then(|options| options.get(name).cloned()).unwrap_or_default()
    }
}

/// The name and the options that are set: `greedy horizon=2`.
impl std::fmt::Display for Method {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.name)?;
        let options: serde_json::Map<_, _> =
            serde_json::from_str(&self.options).unwrap_or_default();
        options.iter().try_for_each(|(name, value)| match value {
            serde_json::Value::Null => Ok(()),
            serde_json::Value::String(text) => write!(out, " {name}={text}"),
            _ => write!(out, " {name}={value}"),
        })
    }
}

/// What a run over stored puzzles has committed.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// How many puzzles got each status.
    pub statuses: StatusCounts,
    /// How many pieces of long jobs were saved.
    pub pieces: u64,
    /// How many puzzles were edited or removed meanwhile, so that nothing was stored for them.
    pub changed: u64,
    /// The id of the first puzzle that was `unsupported`, and why it was.
    pub first_unsupported: Option<(i64, String)>,
    /// How long the run took.
    pub seconds: f64,
}

impl Tally {
    /// Takes in another's results and time.
    #[doc(hidden)]
    pub fn add(&mut self, other: &Self) {
        other.statuses.iter().for_each(|(status, count)| self.statuses[status] += count);
        self.seconds += other.seconds;
    }
}

/// What one run of one kind's solver did.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Solved {
    /// The kind.
    pub kind: &'static str,
    /// The method that was used.
    pub method: Method,
    /// What it stored.
    pub tally: Tally,
}

impl Solved {
    /// Says it, a line for each thing that the user should know.
    pub fn describe(&self) -> Vec<String> {
        let Self { kind, method, tally } = self;
        let changed = (tally.changed > 0).then(|| {
            format!("{} changed during the run; solve again", counted(tally.changed, "puzzle"))
        });
        let counts = tally.statuses.iter().filter(|&(_, count)| count > 0);
        let mut parts: Vec<_> =
            counts.map(|(status, count)| format!("{count} {}", status.name())).collect();
        if parts.is_empty() && tally.pieces > 0 {
            parts.push(format!("{} of a long job saved", counted(tally.pieces, "piece")));
        }
        let stored = match parts.is_empty() {
            true => format!("{kind} {method}: no new results"),
            false => format!("{kind} {method}: {} in {:.2} s", parts.join(", "), tally.seconds),
        };
        let unsupported = tally.first_unsupported.as_ref();
        let unsupported = unsupported.map(|(id, why)| format!("{kind} {id} is unsupported: {why}"));
        [changed, Some(stored), unsupported].into_iter().flatten().collect()
    }
}
