//! What jobs and the functions of SQL both do with any game.

use std::collections::BTreeSet;

use puzzledb_engine::Budget;

use super::game::{AnyGame, Referee};
use super::values::{AnyOutcome, AnyPuzzle};
use crate::game::{Judgement, no_such_method};
use crate::model::{Error, Flags, Job, OPTION, Result, Rows, fault, one_of};
use crate::read::{Content, Delivery, Event, Input, ReadOptions, Recipient};

/// The one of `kinds` that has the `wanted` name.
pub fn find_kind<'a, K>(
    kinds: &'a [K],
    name: fn(&K) -> &'static str,
    wanted: &str,
) -> Result<&'a K> {
    kinds.iter().find(|kind| name(kind) == wanted).ok_or_else(|| {
        let kinds = one_of(kinds.iter().map(name));
        fault!(Usage, "`{wanted}` is not a kind of puzzle; expected {kinds}")
    })
}

/// Fails unless the game has `method`, and each flag is an option of one of `jobs` and of that method.
pub fn check_flags(
    game: &dyn AnyGame,
    jobs: &[Job],
    method: Option<&str>,
    flags: &Flags,
) -> Result<()> {
    let methods = (game.about().methods)();
    let method = method.unwrap_or(methods[0]);
    if !methods.contains(&method) {
        return Err(no_such_method(game.name(), method, &methods));
    }
    let options: Vec<_> = jobs.iter().flat_map(|&job| game.options(job)).collect();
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
                    game.name(),
                    one_of(known)
                )
            }
        }));
    }
    Ok(())
}

/// Those of `flags` that are options of `job`.
pub fn flags_for(game: &dyn AnyGame, job: Job, flags: &Flags) -> Vec<(String, String)> {
    let options = game.options(job);
    flags
        .iter()
        .filter(|(name, _)| options.iter().any(|option| option.name == *name))
        .cloned()
        .collect()
}

/// The puzzle that `text` is, under the flags that an import takes.
pub fn read_one(game: &dyn AnyGame, text: &str, flags: &Flags) -> Result<AnyPuzzle> {
    let (name, mut all) = ("the puzzle".to_owned(), Vec::new());
    let options = ReadOptions { flags: flags.to_vec(), ..ReadOptions::default() };
    let mut input = Input::new(name.clone(), name, Content::text(text), &options);
    input.is_argument = true;
    let send = &mut |event| {
        if let Event::Batch(batch) = event {
            all.extend(batch.puzzles);
        }
        Ok(())
    };
    let recipient = Recipient { send, delivery: Delivery::RowsAndPuzzles, skip_bad: false };
    game.reader(flags)?(&mut [Ok(input)].into_iter(), recipient)?;
    match <[_; 1]>::try_from(all) {
        Ok([(_, puzzle)]) => Ok(puzzle),
        Err(all) if all.is_empty() => Err(fault!("found no puzzle, expected one")),
        Err(all) => Err(fault!("found {} puzzles, expected one", all.len())),
    }
}

/// The columns that [`print_result`] fills.
pub fn result_names(game: &dyn AnyGame) -> Vec<&'static str> {
    [&["status"], game.about().printed_columns, &["detail"]].concat()
}

#[inline]
pub fn print_result(game: &dyn AnyGame, puzzle: &AnyPuzzle, outcome: &AnyOutcome, row: &mut Rows) {
    game.print_answer(puzzle, outcome, row.push(outcome.status.name()));
    row.push(outcome.detail.as_deref());
}

/// Judges a reply to a puzzle, whose best outcome may be known. If the reply is prose, it also gives the answer
/// that it found there.
pub fn judge_reply(
    game: &dyn AnyGame,
    referee: &Referee,
    (puzzle, best): (&AnyPuzzle, Option<&AnyOutcome>),
    reply: &str,
    is_prose: bool,
    budget: &Budget,
) -> Result<(Judgement, Option<String>)> {
    let found = is_prose.then(|| game.final_answer(puzzle, reply));
    let judgement = match &found {
        None => referee(puzzle, best, reply.trim(), budget)?,
        Some(Ok(answer)) => referee(puzzle, best, answer, budget)?,
        Some(Err(fault)) => Judgement::malformed(fault),
    };
    budget.check()?;
    Ok((judgement, found.and_then(Result::ok)))
}
