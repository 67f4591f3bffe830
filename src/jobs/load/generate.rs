//! Generating into a set: a new one, one that a run left unfinished, or one that holds something else.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use puzzledb_games::model::{Digest, ErrorKind, Job, OPTION, Result, Rows, ValueRef, fault};
use puzzledb_games::read::{Batch, Event, Origin};

use super::destination::{Destination, Existing, Imported, Target};
use super::growing::Growing;
use super::import::{StepOf, Supply, load};
use super::order::{GenerateOptions, Order};
use super::produce::Events;
use super::repeats::Held;
use crate::jobs::sets::recipe::{GENERATE, descends_from};
use crate::jobs::{Database, Kind};
use crate::store::{Step, Store, StoredGame};

impl Database {
    /// Makes puzzles on every core. Unless the target names a set, it is named after the seed.
    pub fn generate(
        &self,
        kind: &str,
        options: &GenerateOptions,
        target: &Target,
    ) -> Result<Vec<Imported>> {
        let kind = Kind::named(kind)?;
        kind.check_flags(&[Job::Generate], None, &options.flags)?;
        let (db, game, destination) = (&self.db, kind.game, &Destination { target, option: "set" });
        db.refuse_shard("add puzzles to")?;
        let order = Order::new(game, &game.shared(db)?, options)?;
        let name = &target.set.clone().unwrap_or_else(|| order.set());
        let request = Step::new(GENERATE).with("count", options.count).with("seed", options.seed);
        let request = request.with_flags(&order.flags).with("request", &*order.generator.request);
        let earlier = earlier_run(db, &order, name)?;
        let (set, existing) = (destination.find(db, game.name(), name)?, target.existing);
        let steps = set.as_ref().map_or(Ok(Vec::new()), |set| db.steps(set))?;
        let made = match (&set, earlier) {
            (None, _) => Some(0),
            (Some(set), _) if db.is_empty(set)? => Some(0),
            // A run can go on from where it stopped as long as nothing else has touched its set.
            (_, Some(run))
                if steps.last() == Some(&run)
                    && (steps.len() == 1 || existing == Existing::Append) =>
            {
                let finished =
                    run.option("count").as_u64().filter(|_| existing == Existing::Append);
                run.option("made").as_u64().or(finished).filter(|&made| made < order.count)
            }
            (_, None)
                if existing == Existing::Append
                    && order.generator.fixed.is_none()
                    && steps.first().is_some_and(|it| it.command != Step::EDIT) =>
            {
                Some(0)
            }
            _ => None,
        };
        let is_appended = existing == Existing::Append;
        if let Some(made) = made {
            return Ok(vec![
                Growing { db, game, name, set, request, made, is_appended }.finish(&order)?,
            ]);
        }
        let held = Held::by(db, game, set.as_ref().filter(|_| is_appended))?;
        // A set from before recipes were kept has no step but an edit.
        let has_no_recipe = steps.iter().all(|step| step.command == Step::EDIT);
        compare_and_load(db, game, order, (destination, name), held, request).map_err(|error| {
            match error.kind() == ErrorKind::Input && existing == Existing::Refuse && has_no_recipe
            {
                true => error.followed_by(
                    "it is left as it was. If an earlier release generated it, that one made other \
                 puzzles from the same options and seed",
                ),
                false => error,
            }
        })
    }
}

/// The step in which the set `name` got puzzles of this order, if it has. If another set has, the two
/// would share them, and that is an error.
fn earlier_run(db: &Store, order: &Order, name: &str) -> Result<Option<Step>> {
    let is_same = |step: &Step| {
        *step.option("seed") == order.seed && *step.option("request") == *order.generator.request
    };
    let steps = db.steps_from_seed(order.game.name(), order.seed)?;
    if let Some((_, own)) = steps.iter().rfind(|(set, step)| set == name && is_same(step)) {
        return Ok(Some(own.clone()));
    }
    // The set that others were made from may be made again under its name.
    let shares =
        |step| is_same(step) || descends_from(step, &is_same).is_some_and(|source| source != name);
    match steps.iter().find(|(_, step)| order.generator.fixed.is_none() && shares(step)) {
        None => Ok(None),
        Some((set, _)) => Err(fault!(
            "the set `{set}` comes from the same request and seed, so `{name}` would share its \
             puzzles; give another {OPTION}seed"
        )),
    }
}

/// For a set that holds something else, or these puzzles already: they are all made before it is touched.
/// Those that it has `held` are left out, so that appending again adds nothing.
fn compare_and_load(
    db: &Store,
    game: &'static dyn StoredGame,
    order: Order,
    (destination, name): (&Destination, &str),
    held: Held,
    request: Step,
) -> Result<Vec<Imported>> {
    let (monitor, left_out) = (db.monitor.clone(), Arc::new(AtomicU64::new(0)));
    let (count, origin) = (
        order.count,
        Origin { file: format!("seed {}", order.seed), set: order.set(), sheet: None },
    );
    let tally = left_out.clone();
    let produce = move |send: Events| {
        send(Event::Start(origin))?;
        let mut digest = Digest::default();
        order.fill(&monitor, &mut |puzzles| {
            let mut rows = Rows::new(2 + game.about().puzzle_columns.len());
            for (name, puzzle) in &puzzles {
                if held.has(game, puzzle) {
                    tally.fetch_add(1, Ordering::Relaxed);
                } else {
                    game.write_puzzle(puzzle, rows.push(name.as_ref()).push(ValueRef::Null));
                }
            }
            digest.add(&rows);
            send(Event::Batch(Batch { rows, puzzles: Vec::new() }))
        })?;
        send(Event::End { digest: digest.finish(), extra_columns: Vec::new() })
    };
    let step: StepOf = &|_, _| request.clone();
    let supply = Supply { produce: Box::new(produce), total: Some(count), early: None };
    let loaded = load(db, game, destination, supply, &mut |_| Ok(()), step).map(|it| it.sets);
    let left_out = left_out.load(Ordering::Relaxed);
    // To a load, no puzzles at all are an error.
    let mut imported = match left_out == count {
        true => vec![Imported { set: name.to_owned(), ..Imported::default() }],
        false => loaded?,
    };
    imported.iter_mut().for_each(|it| it.already_there += left_out);
    Ok(imported)
}
