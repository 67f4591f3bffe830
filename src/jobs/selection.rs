//! Which puzzles a job is about.

use puzzledb_games::game::Plan;
use puzzledb_games::model::{Error, Job, OPTION, Result, bail};

use super::kind::Kind;
use crate::store::{Condition, Scope, Store, is_one_expression};

/// Some puzzles. Each field narrows it, and the default is them all.
///
/// ```
/// use puzzledb::{Database, Plan, Selection};
///
/// let folder = tempfile::tempdir()?;
/// let db = Database::open(folder.path().join("puzzles.db"))?;
/// db.import_sample("queens")?;
///
/// let mut small = Selection::of_kind("queens");
/// small.condition = Some("n < 6 AND status IS NULL".into());
/// assert!(db.count(&small)? > 0);
/// db.solve_selection(&small, &Plan::default())?;
/// assert_eq!(db.count(&small)?, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// Only puzzles of this kind.
    pub kind: Option<String>,
    /// Only the puzzles of this set.
    pub set: Option<String>,
    /// Only the puzzle with this id or name.
    pub id: Option<String>,
    /// Only puzzles that meet this SQL condition. It sees the puzzle's own columns, `position` and
    /// `extra`, a Sudoku's `clues` and rating, and the columns of the kind's result view for its best
    /// result, which are NULL if it has none.
    pub condition: Option<String>,
}

impl Selection {
    /// The puzzles of a kind.
    pub fn of_kind(kind: impl Into<String>) -> Self {
        Self { kind: Some(kind.into()), ..Self::default() }
    }

    /// The puzzles of a set.
    pub fn of_set(set: impl Into<String>) -> Self {
        Self { set: Some(set.into()), ..Self::default() }
    }

    /// Those of its puzzles that also meet this condition, which cannot reach out of its parentheses.
    pub fn and(self, condition: &str) -> Result<Self> {
        if !is_one_expression(condition) {
            bail!("{OPTION}condition takes one condition, with no parameters");
        }
        let earlier = self.condition.as_ref().map(|earlier| ended(earlier));
        let condition = match earlier {
            Some(earlier) => format!("({earlier}) AND ({})", ended(condition)),
            None => condition.to_owned(),
        };
        Ok(Self { condition: Some(condition), ..self })
    }

    /// Each kind concerned, with its puzzles. A kind that was not named is left out if it has none.
    pub(super) fn scopes(&self, db: &Store) -> Result<Vec<(&'static Kind, Scope)>> {
        let narrowed = |(kind, scope): (&'static Kind, Scope)| match self.compiled(db, kind)? {
            Some(condition) => Ok((kind, condition.choose(db, &scope)?)),
            None => Ok((kind, scope)),
        };
        self.ranges(db)?.into_iter().map(narrowed).collect()
    }

    /// Its puzzles, for a job that is about one kind at a time.
    pub(super) fn one_kind(&self, db: &Store) -> Result<(&'static Kind, Scope)> {
        let is_named = self.kind.is_some() || self.set.is_some();
        self.scopes(db)?
            .pop()
            .filter(|_| is_named)
            .ok_or_else(|| Error::usage("name a kind, or a set"))
    }

    /// Its puzzles, for a job that only one kind has.
    pub(super) fn scope_of(&self, db: &Store, kind: &str) -> Result<Scope> {
        if let Some(other) = self.kind.as_ref().filter(|other| *other != kind) {
            bail!(Usage, "this job is for {kind} puzzles, not {other}");
        }
        Ok(Self { kind: Some(kind.to_owned()), ..self.clone() }.scopes(db)?.remove(0).1)
    }

    pub(super) fn compiled(&self, db: &Store, kind: &Kind) -> Result<Option<Condition>> {
        self.condition
            .as_ref()
            .map(|text| Condition::new(db, kind.game, "condition", text))
            .transpose()
    }

    /// The same as [`Self::scopes`], without the condition.
    pub(super) fn ranges(&self, db: &Store) -> Result<Vec<(&'static Kind, Scope)>> {
        let named = self.kind.as_deref().map(Kind::named).transpose()?;
        let mut ranges = Vec::new();
        match (&self.set, named) {
            (Some(name), _) => {
                let set = db.set(name, self.kind.as_deref())?;
                ranges.push((Kind::named(&set.kind)?, set.scope()));
            }
            (None, Some(kind)) => ranges.push((kind, Scope::all(kind.name()))),
            (None, None) => {
                for kind in Kind::all() {
                    let scope = Scope::all(kind.name());
                    ranges.extend(db.first_id(&scope)?.map(|_| (kind, scope)));
                }
            }
        }
        let Some(id) = &self.id else { return Ok(ranges) };
        let [(kind, scope)] = &ranges[..] else {
            bail!(Usage, "ids are per kind, so {OPTION}id needs a KIND");
        };
        let id = db.resolve(scope, id)?;
        Ok(vec![(kind, scope.between(id, id))])
    }

    /// Those of the [`Self::scopes`] whose kind has the plan's method and flags. It is an error if none has.
    pub(super) fn solvable_by(
        &self,
        db: &Store,
        plan: &Plan,
    ) -> Result<Vec<(&'static Kind, Scope)>> {
        let (mut scopes, mut refusals) = (self.scopes(db)?, Vec::new());
        scopes.retain(|(kind, _)| {
            let fits = kind.check_flags(&[Job::Solve], plan.method.as_deref(), &plan.flags);
            fits.map_err(|refusal| refusals.push(refusal.message().marked().to_owned())).is_ok()
        });
        if scopes.is_empty() && !refusals.is_empty() {
            Err(Error::usage(refusals.join("; ")))
        } else {
            Ok(scopes)
        }
    }
}

/// SQL that a parenthesis can follow.
fn ended(sql: &str) -> String {
    if sql.contains("--") { format!("{sql}\n") } else { sql.to_owned() }
}
