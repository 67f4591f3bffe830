//! The list of kinds, and each job bound to each kind.

use std::collections::BTreeSet;
use std::fmt;

use crate::draw::Ink;
use crate::draw::report::Section;
use crate::engine::Budget;
use crate::formats::read::{ReadOptions, Readable, Source};
use crate::kinds::playable::PlayOptions;
use crate::kinds::{self, Sample};
use crate::model::{
    Chart, Choice, Error, Flags, Job, Language, Monitor, OPTION, OptionInfo, Options, Plan, Result,
    RowSink, SetSummary, Solved, Value, ValueRef, one_of,
};
use crate::ops::browse::{self, Listing, Place};
use crate::ops::check::{CheckOptions, Mark};
use crate::ops::destination::{Destination, Imported, Target};
use crate::ops::import::OnRefusal;
use crate::ops::loose::{self, Puzzle};
use crate::ops::merge::Merged;
use crate::ops::order::GenerateOptions;
use crate::ops::play::{Played, play};
use crate::ops::recipe::{Recipe, recipe};
use crate::ops::sets::augment::{AugmentOptions, augment};
use crate::ops::sets::likeness;
use crate::ops::sets::split::{SplitOptions, split};
use crate::ops::sets::subset::{Subset, SubsetOptions, subset};
use crate::ops::shard::Dealer;
use crate::ops::sheet::Marked;
use crate::ops::show::{ShowOptions, Shown};
use crate::ops::solve::no_such_method;
use crate::ops::verify::{OnProblem, Verified};
use crate::ops::worksheet::{WorksheetOptions, worksheet};
use crate::ops::{
    answer, check, export, generate, import, merge, remove, report, shard, sheet, show, solve,
    verify,
};
use crate::store::{
    Argument, Condition, Db, Fact, Function, Removed, Scope, Set, SetPart, TypedSet,
};

/// Every kind, in the order that lists show them.
static KINDS: &[Kind] = &[
    Kind::of::<kinds::rockse::Rockse>(),
    Kind::of::<kinds::sudoku::Sudoku>(),
    Kind::of::<kinds::boggle::Boggle>(),
    Kind::of::<kinds::queens::Queens>(),
    Kind::of::<kinds::halma::Halma>(),
];

type SheetJob =
    fn(&Db, &Scope, (&Source, &ReadOptions), &CheckOptions, &mut dyn RowSink) -> Result<Marked>;

/// A kind of puzzle: its name, its methods and its options.
///
/// ```
/// use puzzledb::{Job, Kind};
///
/// let queens = Kind::named("queens")?;
/// assert_eq!(queens.methods()[0], "first");
/// assert_eq!(queens.options(Job::Generate)[0].help.to_string(), "The size of the board [default: 8]");
/// # Ok::<(), puzzledb::Error>(())
/// ```
#[expect(clippy::type_complexity, reason = "each field is the signature of the job that it names")]
pub struct Kind {
    name: &'static str,
    about: &'static str,
    rules: fn(Language) -> &'static str,
    methods: fn() -> Vec<&'static str>,
    options: fn(Job) -> Vec<OptionInfo>,
    pub(super) sample: Sample,
    pub(super) typed_set: Option<TypedSet>,
    pub(super) bare_parameters: &'static [&'static str],
    pub(super) argument: fn(&Db, &str, &str, &[Argument]) -> Option<Result<String>>,
    pub(super) condition: fn(&Db, &str, &str) -> Result<Condition>,
    pub(super) import:
        fn(&Db, &[Source], &ReadOptions, &Destination, &mut OnRefusal) -> Result<Vec<Imported>>,
    pub(super) generate: fn(&Db, &GenerateOptions, &Destination) -> Result<Vec<Imported>>,
    pub(super) solve: fn(&Db, &Scope, &Plan) -> Result<Solved>,
    pub(super) answer: fn(&Source, &ReadOptions, &Plan, &Monitor, &mut dyn RowSink) -> Result<()>,
    pub(super) read_loose: fn(&Source, &ReadOptions, &Monitor) -> Result<Vec<Puzzle>>,
    pub(super) generate_loose: fn(&GenerateOptions, &Monitor) -> Result<Vec<Puzzle>>,
    pub(super) solve_loose: fn(&[Puzzle], &Plan, &Monitor) -> Result<Vec<Puzzle>>,
    pub(super) check_loose:
        fn(&[(Puzzle, &str)], &CheckOptions, Option<usize>, &Monitor) -> Result<Vec<Mark>>,
    pub(super) export: fn(
        &Db,
        &Scope,
        Option<&str>,
        Option<Condition>,
        &[String],
        &mut dyn RowSink,
    ) -> Result<u64>,
    pub(super) text: fn(&Db, i64, &ShowOptions, Ink) -> Result<Shown>,
    pub(super) picture: fn(&Db, i64, &ShowOptions) -> Result<Shown>,
    pub(super) list: fn(&Db, &Scope, Place, usize) -> Result<Listing>,
    pub(super) search: fn(&Db, &str, usize) -> Result<Vec<i64>>,
    pub(super) play: fn(&Db, i64, &[&str], &PlayOptions) -> Result<Played>,
    pub(super) charts: fn(&Db, &Scope, &[&SetSummary]) -> Result<Vec<Chart>>,
    pub(super) section: fn(&Db, &Scope, &[(SetPart, SetSummary)], usize) -> Result<Section>,
    pub(super) worksheet: fn(&Db, &Scope, &str, &WorksheetOptions) -> Result<String>,
    pub(super) check: fn(&Db, &Scope, (&str, &str), &CheckOptions, &Budget) -> Result<Mark>,
    pub(super) list_sheet: SheetJob,
    pub(super) save_sheet: SheetJob,
    pub(super) mark_again: fn(&Db, &Scope, &mut dyn RowSink) -> Result<Marked>,
    pub(super) functions: &'static [Function],
    pub(super) verdict: fn(&Db, ValueRef, ValueRef, &Budget) -> Result<Value>,
    pub(super) key: fn(&Db, ValueRef, Option<&Budget>) -> Result<Value>,
    pub(super) subset: fn(&Db, &SubsetOptions, &Destination) -> Result<Subset>,
    pub(super) split: fn(&Db, Set, &SplitOptions, &Destination) -> Result<Vec<Imported>>,
    pub(super) augment: fn(&Db, Set, &AugmentOptions, &Destination) -> Result<Imported>,
    pub(super) recipe: fn(&Db, &Set) -> Result<Recipe>,
    pub(super) remove: fn(&Db, &Scope, Option<&str>) -> Result<Removed>,
    pub(super) verify:
        fn(&Db, &Scope, &Flags, Option<&Plan>, &mut Verified, &mut OnProblem) -> Result<()>,
    pub(super) remove_set: fn(&Db, &Set) -> Result<Removed>,
    pub(super) discard_draft: fn(&Db, i64, i64) -> Result<()>,
    pub(super) deal: fn(&Db, &Scope, &Plan, &mut Dealer) -> Result<()>,
    pub(super) facts: &'static [Fact],
    pub(super) deal_lacking: fn(&Db, &Scope, &Fact, &mut Dealer) -> Result<()>,
    pub(super) merge: fn(&Db, &Db, &mut Merged) -> Result<()>,
}

impl Kind {
    const fn of<K: kinds::Kind>() -> Self {
        Self {
            name: K::NAME,
            about: K::ABOUT,
            rules: K::rules,
            methods: K::MethodName::names,
            options: |job| match job {
                Job::Import => <K::Puzzle as Readable>::Options::declared(),
                Job::Solve => K::SolveOptions::declared(),
                Job::Generate => K::GenerateOptions::declared(),
                Job::Show => K::ShowOptions::declared(),
                Job::Verify => K::VerifyOptions::declared(),
            },
            sample: K::SAMPLE,
            typed_set: K::TYPED_SET,
            bare_parameters: K::BARE_PARAMETERS,
            argument: K::argument,
            condition: Condition::new::<K>,
            import: import::import::<K>,
            generate: generate::generate::<K>,
            solve: solve::solve::<K>,
            answer: answer::answer::<K>,
            read_loose: loose::read::<K>,
            generate_loose: loose::generate::<K>,
            solve_loose: loose::solve::<K>,
            check_loose: loose::check::<K>,
            export: export::export::<K>,
            text: show::text::<K>,
            picture: show::picture::<K>,
            list: browse::list::<K>,
            search: browse::search::<K>,
            play: play::<K>,
            charts: report::charts::<K>,
            section: report::section::<K>,
            worksheet: worksheet::<K>,
            check: check::check::<K>,
            list_sheet: sheet::list::<K>,
            save_sheet: sheet::save::<K>,
            mark_again: sheet::mark_again::<K>,
            functions: K::FUNCTIONS,
            verdict: check::verdict::<K>,
            key: likeness::key::<K>,
            subset: subset::<K>,
            split: split::<K>,
            augment: augment::<K>,
            recipe: recipe::<K>,
            remove: remove::remove::<K>,
            verify: verify::verify::<K>,
            remove_set: remove::remove_set::<K>,
            discard_draft: Db::discard_draft::<K>,
            deal: shard::deal::<K>,
            facts: K::FACTS,
            deal_lacking: shard::deal_lacking::<K>,
            merge: merge::merge::<K>,
        }
    }

    /// Where its puzzles go, if `option` names the target's set.
    pub(super) fn destination<'a>(
        &self,
        target: &'a Target,
        option: &'static str,
    ) -> Destination<'a> {
        let others = KINDS.iter().filter(|other| other.name != self.name);
        Destination {
            target,
            option,
            reserved: others.filter_map(|other| other.typed_set).collect(),
        }
    }

    /// Every kind.
    pub fn all() -> &'static [Self] {
        KINDS
    }

    /// The kind of this name, such as `sudoku`.
    pub fn named(name: &str) -> Result<&'static Self> {
        KINDS.iter().find(|kind| kind.name == name).ok_or_else(|| {
            let kinds = one_of(KINDS.iter().map(|kind| kind.name));
            Error::usage(format!("`{name}` is not a kind of puzzle; expected {kinds}"))
        })
    }

    /// Its name, which its views start with.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What the game is, in a line.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// Its rules, for someone who has never played.
    pub fn rules(&self, language: Language) -> &'static str {
        (self.rules)(language)
    }

    /// The names of its methods, the default first.
    pub fn methods(&self) -> Vec<&'static str> {
        (self.methods)()
    }

    /// The options of its own that a job takes.
    pub fn options(&self, job: Job) -> Vec<OptionInfo> {
        (self.options)(job)
    }

    /// Fails unless the kind has `method`, and each flag is an option of one of `jobs` and of that
    /// method. Jobs check this themselves; a front end can do so before it opens a database.
    pub fn check_flags(
        &self,
        jobs: &[Job],
        method: Option<&str>,
        flags: &[(String, String)],
    ) -> Result<()> {
        let methods = self.methods();
        let method = method.unwrap_or(methods[0]);
        if !methods.contains(&method) {
            return Err(no_such_method(self.name, method, &methods));
        }
        let options: Vec<_> = jobs.iter().flat_map(|&job| self.options(job)).collect();
        for (name, _) in flags {
            let declared: Vec<_> = options.iter().filter(|option| option.name == *name).collect();
            if declared.iter().any(|it| it.methods.is_empty() || it.methods.contains(&method)) {
                continue;
            }
            return Err(Error::usage(match declared.first() {
                Some(option) => format!(
                    "{OPTION}{name} needs {OPTION}method {}, not `{method}`",
                    one_of(&option.methods)
                ),
                None => {
                    let known: BTreeSet<_> =
                        options.iter().map(|it| format!("{OPTION}{}", it.name)).collect();
                    format!(
                        "{OPTION}{name} does not apply to {} here, which takes {}",
                        self.name,
                        one_of(known)
                    )
                }
            }));
        }
        Ok(())
    }

    /// Those of `flags` that are options of `job`.
    pub fn flags_for(&self, job: Job, flags: &[(String, String)]) -> Vec<(String, String)> {
        let options = self.options(job);
        flags
            .iter()
            .filter(|(name, _)| options.iter().any(|option| option.name == *name))
            .cloned()
            .collect()
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)
    }
}
