//! How a set was made, as commands that make it again.
//!
//! A step's options go by the names that users give them, but for the few in [`BOOKKEEPING`]. A step
//! that took puzzles from other sets keeps their steps too, so its recipe outlives them.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use puzzledb_games::model::{Digest, Error, Result, Rows, counted};
use serde_json::{Value as Json, json};

use crate::jobs::load::replace::visit_stored;
use crate::jobs::{Database, Kind};
use crate::store::{Set, Step, Store, StoredGame};

pub(crate) const IMPORT: &str = "import";
pub(crate) const GENERATE: &str = "generate";
pub(super) const SUBSET: &str = "subset";
pub(super) const SPLIT: &str = "split";
pub(super) const AUGMENT: &str = "augment";
pub(super) const REMOVE: &str = "remove";

/// What a step keeps beside its options:
/// - `files`: the name and the fingerprint of each;
/// - `lines`: what it imported from no file;
/// - `from`: the sets that it read, each an [`Ancestor`];
/// - `known`: the steps that gave its own set the results that its condition could see;
/// - `part`: which of a split's parts it made;
/// - `request`: what its options say about the puzzles that it generated;
/// - `made`: how many it has generated, until that is all of them.
const BOOKKEEPING: [&str; 7] = ["files", "lines", "from", "known", "part", "request", "made"];

/// A set as a job found it.
#[derive(serde::Serialize, serde::Deserialize)]
struct Ancestor {
    set: String,
    steps: Vec<Step>,
    /// The steps that gave it the results that the job could see.
    known: Vec<Step>,
}

impl Database {
    /// How a set was made.
    pub fn recipe(&self, name: &str) -> Result<Recipe> {
        self.recipe_with(name, |path| path)
    }

    /// The same, with the path of each imported file as it is to be `shown`.
    pub(crate) fn recipe_with(&self, name: &str, shown: fn(&str) -> &str) -> Result<Recipe> {
        self.db.long_snapshot(|db| {
            let set = db.set(name, None)?;
            recipe(db, Kind::named(&set.kind)?.game, &set, shown)
        })
    }
}

/// What a step keeps of the sets that it reads, and of what is known about them if it looks at that.
pub(super) fn ancestors(
    db: &Store,
    game: &dyn StoredGame,
    sets: &[Set],
    sees_results: bool,
) -> Result<Vec<Json>> {
    let ancestor = |set: &Set| {
        let known = if sees_results { known_about(db, game, set)? } else { Vec::new() };
        Ok(json!({ "set": set.name, "steps": db.steps(set)?, "known": known }))
    };
    sets.iter().map(ancestor).collect()
}

/// The name of a set that a step's puzzles come from, however far back, if one of its steps `is_wanted`.
pub(crate) fn descends_from(step: &Step, is_wanted: &dyn Fn(&Step) -> bool) -> Option<String> {
    let is_excluded = |name: &str| {
        step.option("exclude").as_array().is_some_and(|all| all.contains(&name.into()))
    };
    let sources =
        list::<Ancestor>(step, "from").ok()?.into_iter().filter(|it| !is_excluded(&it.set));
    sources.into_iter().find_map(|Ancestor { set, steps, .. }| match steps.iter().any(is_wanted) {
        true => Some(set),
        false => steps.iter().find_map(|step| descends_from(step, is_wanted)),
    })
}

/// The steps that work out what is known about a set's puzzles.
pub(super) fn known_about(db: &Store, game: &dyn StoredGame, set: &Set) -> Result<Vec<Json>> {
    let any_has = |table: &str, condition: &str| {
        let has_row =
            format!("EXISTS (SELECT 1 FROM {table} AS t WHERE t.id = p.id AND {condition})");
        db.stoppably(|| db.first_id(&set.scope().and(&has_row, &[]))).map(|id| id.is_some())
    };
    let mut steps = Vec::new();
    for (id, method) in db.methods(game.name())? {
        if any_has(&format!("{}_outcome", game.name()), &format!("t.method_id = {id}"))? {
            let options: serde_json::Map<_, _> =
                serde_json::from_str(&method.options).map_err(Error::database)?;
            let step = Step::new("solve").with("method", method.name);
            steps.push(
                options
                    .into_iter()
                    .fold(step, |step, (name, value)| step.with(&name.replace('_', "-"), value)),
            );
        }
    }
    for fact in game.schema().facts {
        if let Some(command) = fact.command
            && any_has(fact.table, "1")?
        {
            steps.push(Step::new(command));
        }
    }
    Ok(steps.iter().map(|step| json!(step)).collect())
}

/// How a set was made. It prints as a shell script that makes the set again.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Recipe {
    /// The set's name.
    pub set: String,
    /// How many puzzles it has now.
    pub puzzles: u64,
    /// A fingerprint of those puzzles and their order, without their names and other columns.
    pub digest: String,
    /// Whether the commands tell the whole story: nothing was typed in or edited, here or in a set that it
    /// came from.
    pub is_complete: bool,
    /// The commands and the comments between them, from the first sources on.
    pub lines: Vec<String>,
}

impl Display for Recipe {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (set, puzzles) = (self.set.escape_debug(), counted(self.puzzles, "puzzle"));
        writeln!(out, "# The set `{set}` has {puzzles}, with the digest {}.", self.digest)?;
        self.lines.iter().try_for_each(|line| writeln!(out, "{line}"))
    }
}

fn recipe(db: &Store, game: &dyn StoredGame, set: &Set, shown: fn(&str) -> &str) -> Result<Recipe> {
    let (ids, mut digest) = (db.ids_in_order(set, &set.scope())?, Digest::default());
    let mut rows = Rows::new(game.about().puzzle_columns.len());
    visit_stored(db, game, &ids, &mut |row, puzzle| {
        match puzzle {
            Some(puzzle) => game.write_puzzle(puzzle, &mut rows),
            None => drop(rows.extend(row.values().skip(2))),
        }
        if rows.is_full() {
            digest.add(&rows.take());
        }
        Ok(())
    })?;
    digest.add(&rows);
    let (lines, made, version) = Default::default();
    let mut script = Script { kind: game.name(), shown, lines, is_complete: true, made, version };
    script.make(&set.name, &db.steps(set)?)?;
    let Script { is_complete, lines, .. } = script;
    Ok(Recipe {
        set: set.name.clone(),
        puzzles: ids.len() as u64,
        digest: digest.finish(),
        is_complete,
        lines,
    })
}

struct Script {
    kind: &'static str,
    shown: fn(&str) -> &str,
    lines: Vec<String>,
    is_complete: bool,
    /// The steps that the lines so far have taken for each set.
    made: BTreeMap<String, Vec<Step>>,
    /// The version that ran the last command.
    version: String,
}

impl Script {
    /// Adds what is lacking for the set of this name to be the result of `steps`.
    fn make(&mut self, name: &str, steps: &[Step]) -> Result<()> {
        for (at, step) in steps.iter().enumerate() {
            if self.made.get(name).is_some_and(|made| steps.starts_with(made) && made.len() > at) {
                continue;
            }
            for ancestor in list::<Ancestor>(step, "from")? {
                self.make(&ancestor.set, &ancestor.steps)?;
                self.work_out(&ancestor.set, &ancestor.known);
            }
            self.work_out(name, &list(step, "known")?);
            self.take(name, step, at > 0);
            self.made.insert(name.to_owned(), steps[..=at].to_vec());
        }
        Ok(())
    }

    fn work_out(&mut self, name: &str, steps: &[Step]) {
        for step in steps {
            let words = Vec::from_iter(step.command.split(' '));
            self.command(&words, &step.clone().with("set", name));
        }
    }

    /// Adds the line for one step of the set `name`.
    fn take(&mut self, name: &str, step: &Step, is_appended: bool) {
        let (command, kind) = (&*step.command, self.kind);
        if command == Step::EDIT {
            self.is_complete = false;
            return self.comment(match is_appended {
                true => format!("`{name}` was then edited, in ways that no command here repeats."),
                false => {
                    format!("`{name}` was typed in, or made by a version that kept no recipe.")
                }
            });
        }
        if step.version != self.version {
            self.version.clone_from(&step.version);
            self.comment(format!("Made by puzzledb {}.", step.version));
        }
        // A set of this name may have been made on the way, and been replaced since.
        let is_replaced = !is_appended && self.made.contains_key(name);
        let source = step.option("from")[0]["set"].as_str().unwrap_or_default();
        let filling = |option| {
            step.clone().with(option, name).with("append", is_appended).with("replace", is_replaced)
        };
        match command {
            IMPORT if let Some(lines) = step.option("lines").as_array() => {
                let lines = lines.iter().filter_map(Json::as_str);
                self.lines.push(format!("printf '%s\\n' {} |", quoted(lines)));
                self.command(&[command, kind, "-"], &filling("set"));
            }
            IMPORT => {
                let mut words = vec![command, kind];
                for file in step.option("files").as_array().into_iter().flatten() {
                    let path = (self.shown)(file["name"].as_str().unwrap_or_default());
                    if let Some(digest) = file["digest"].as_str() {
                        self.comment(format!("The puzzles of {path} had the digest {digest}."));
                    }
                    words.push(if path == "standard input" { "-" } else { path });
                }
                self.command(&words, &filling("set"));
            }
            GENERATE => self.command(
                &[command, kind],
                &filling("set").with("count", step.option("made").clone()),
            ),
            SUBSET => self.command(&[command, kind], &filling("into")),
            AUGMENT => self.command(&[command, source], &filling("into")),
            SPLIT => self.split(source, name, step),
            _ => self.command(&[command, kind], &step.clone().with("set", name)),
        }
    }

    /// One command makes all of a split's parts.
    fn split(&mut self, source: &str, name: &str, step: &Step) {
        let (mut parts, mut is_replaced) = (Vec::new(), false);
        for (at, part) in step.option("into").as_array().into_iter().flatten().enumerate() {
            // The set may have been renamed since.
            let own = if *step.option("part") == at {
                name
            } else {
                part[0].as_str().unwrap_or_default()
            };
            is_replaced |=
                self.made.insert(own.to_owned(), vec![step.clone().with("part", at)]).is_some();
            parts.push(format!("{own}={}", part[1]));
        }
        self.command(
            &[SPLIT, source],
            &step.clone().with("into", parts.join(",")).with("replace", is_replaced),
        );
    }

    fn command(&mut self, words: &[&str], step: &Step) {
        let mut options = Vec::new();
        for (name, values) in
            step.options.iter().filter(|(name, _)| !BOOKKEEPING.contains(&name.as_str()))
        {
            for value in values.as_array().map_or(std::slice::from_ref(values), Vec::as_slice) {
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                match value {
                    Json::Bool(_) => options.push(format!("--{name}")),
                    _ if text.starts_with('-') => options.push(format!("--{name}={text}")),
                    _ => options.extend([format!("--{name}"), text]),
                }
            }
        }
        let (options, mut words) = (options.iter().map(String::as_str), words.to_vec());
        match words.iter().position(|word| word.len() > 1 && word.starts_with('-')) {
            Some(_) => drop(words.splice(1..1, options.chain(["--"]))),
            None => words.extend(options),
        }
        self.lines.push(format!("puzzledb {}", quoted(words)));
    }

    /// A line break in a user's text must not end the comment.
    fn comment(&mut self, text: String) {
        self.lines.push(format!("# {}", text.replace(char::is_control, " ")));
    }
}

/// Words for a shell.
fn quoted<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    shlex::Quoter::new().allow_nul(true).join(words).unwrap_or_default()
}

fn list<T: serde::de::DeserializeOwned>(step: &Step, name: &str) -> Result<Vec<T>> {
    let list = serde_json::from_value::<Option<_>>(step.option(name).clone());
    Ok(list.map_err(Error::database)?.unwrap_or_default())
}
