//! Drawing one puzzle with one of its results.

use crate::draw::Ink;
use crate::draw::svg::Svg;
use crate::error::{Error, Result};
use crate::flags::Flags;
use crate::store::results::Stored;
use crate::store::{Db, Kind};

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    /// `None` takes the best result.
    pub(crate) method: Option<String>,
    pub(crate) puzzle_only: bool,
    pub(crate) flags: Flags,
    /// Draw for a terminal, with this ink, rather than as a picture.
    pub(crate) ink: Option<Ink>,
}

pub(crate) enum Drawing {
    Text(String),
    Picture(Svg),
}

pub(crate) struct Shown {
    /// Which puzzle it is.
    pub(crate) title: String,
    /// Which result is drawn, or that there is none; `None` for the puzzle alone.
    pub(crate) result: Option<String>,
    pub(crate) drawing: Drawing,
}

/// A puzzle's best result. Of one method's, the best if it is among them, else the latest.
pub(super) fn choose<K: Kind>(
    db: &Db,
    id: i64,
    method: Option<&str>,
) -> Result<Option<Stored<K::Answer>>> {
    let methods = db.methods(K::NAME)?;
    let mut candidates = Vec::new();
    for (method_id, stored) in db.outcomes::<K>(id)? {
        if method
            .is_none_or(|name| methods.get(&method_id).is_some_and(|method| method.name == name))
        {
            candidates.push(stored.map_err(|fault| {
                fault.within(format!("a result of {} {id} is damaged", K::NAME))
            })?);
        }
    }
    Ok(candidates.into_iter().max_by_key(|stored| (stored.is_best, stored.run_id)))
}

pub(crate) fn show<K: Kind>(db: &Db, id: i64, request: &Request) -> Result<Shown> {
    db.snapshot(|| {
        let (puzzle, label) = (db.puzzle::<K>(id)?, db.label(K::NAME, id)?);
        let name = label.name.map(|name| format!(" \"{name}\"")).unwrap_or_default();
        let title = format!("{} {id}{name} in {}", K::NAME, label.set);
        let stored = if request.puzzle_only { None } else { choose::<K>(db, id, request.method.as_deref())? };
        let result = match (&stored, &request.method) {
            _ if request.puzzle_only => None,
            (None, Some(method)) => {
                let kind = K::NAME;
                return Err(Error::input(format!(
                    "{title} has no result by `{method}`; run `solve {kind} --id {id} --method {method}`"
                )));
            }
            (None, None) => Some("not solved yet".to_owned()),
            (Some(Stored { method_id, outcome, .. }), _) => {
                let method = db.methods(K::NAME)?.get(method_id).map(ToString::to_string).unwrap_or_default();
                let detail = outcome.detail.as_ref().map(|detail| format!(" ({detail})")).unwrap_or_default();
                Some(format!("{method}: {}{detail}", outcome.status.name()))
            }
        };
        let answer = stored.as_ref().map(|stored| &stored.outcome.answer);
        let drawing = match request.ink {
            Some(ink) => Drawing::Text(K::draw(&puzzle, answer, &request.flags, ink)?),
            None => Drawing::Picture(K::picture(&puzzle, answer, &request.flags)?),
        };
        Ok(Shown { title, result, drawing })
    })
}
