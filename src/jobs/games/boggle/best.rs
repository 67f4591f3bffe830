//! The best board: annealing finds a good one, and the method `rivals` proves what there is beside it.

use std::collections::HashMap;
use std::time::Instant;

use puzzledb_engine::boggle::{Board, Lexicon, Proof, Solver};
use puzzledb_games::boggle::{Best, Boggle, Puzzle, RIVALS, Search, lexicon_name, rivals_of};
use puzzledb_games::game::{Game, Plan};
use puzzledb_games::model::{Error, OPTION, Result, Status, bail, counted, fault, values};

use crate::jobs::database::{Database, connection};
use crate::jobs::load::import::append_lines;
use crate::jobs::load::order::inline_files;
use crate::jobs::solve::stored::solve;
use crate::store::games::boggle::lexicons::at_hand;
use crate::store::{Scope, Store, Stored, StoredGame};

/// What to do with a [`Search`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BestOptions {
    /// The lexicon, instead of that of the dice.
    pub lexicon: Option<String>,
    /// The set to add the boards to.
    pub set: String,
    /// Whether to go on to a proof. The search's timeout is then the proof's.
    pub prove: bool,
    /// Makes the proof list every board with this score or more.
    pub at_least: Option<u32>,
}

impl Default for BestOptions {
    fn default() -> Self {
        Self { lexicon: None, set: "boggle-best".to_owned(), prove: false, at_least: None }
    }
}

/// A board that [`best_boards`] has stored.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct BestBoard {
    /// Its id.
    pub id: i64,
    /// Its set.
    pub set_name: String,
    /// Its rows, with `/` between them.
    pub board: String,
    /// The lexicon.
    pub lexicon: String,
    /// How many words it has.
    pub word_count: u32,
    /// The sum of their points.
    pub score: u32,
    /// Whether a proof was finished: no board is better, or the list is complete.
    pub proved: bool,
}

/// Runs a search under a database's monitor. It fails at once if the database could not take the board.
pub fn search(database: &Database, search: &Search, lexicon: &Lexicon) -> Result<Best> {
    database.db.refuse_shard("add puzzles to")?;
    with_dice_read(search)?.run(lexicon, database.monitor())
}

fn with_dice_read(search: &Search) -> Result<Search> {
    let (mut search, flags) = (search.clone(), inline_files(&Boggle, &dice_flag(search))?);
    search.dice = flags.into_iter().next().map(|(_, dice)| dice);
    Ok(search)
}

fn dice_flag(search: &Search) -> Vec<(String, String)> {
    Vec::from_iter(search.dice.clone().map(|dice| ("dice".to_owned(), dice)))
}

/// Fails if [`best_boards`] would refuse the request.
pub fn check_best(
    database: Option<&Database>,
    search: &Search,
    options: &BestOptions,
) -> Result<()> {
    lexicon_for(connection(database), &with_dice_read(search)?, options).map(drop)
}

/// The lexicon of a request and its name, if the request is sound.
fn lexicon_for(
    db: Option<&Store>,
    search: &Search,
    options: &BestOptions,
) -> Result<(String, Lexicon)> {
    match options {
        BestOptions { prove: true, .. } => Proof::check_size(search.size).map_err(Error::usage)?,
        BestOptions { at_least: Some(_), .. } => {
            bail!(Usage, "{OPTION}at-least needs {OPTION}prove")
        }
        _ => {}
    }
    if let Some(db) = db
        && db.find_set(&options.set)?.is_some()
    {
        db.set(&options.set, Some(Boggle::NAME))?;
    }
    let name = lexicon_name(options.lexicon.as_deref().unwrap_or(search.usual_lexicon()))?;
    let lexicon = at_hand(db)?.take(&name)?;
    search.stock(&lexicon).map(|_| (name, lexicon))
}

/// Finds the best board that it can, or every board of some score, and adds them to a set, the best first.
///
/// A proof commits as it goes, and goes on from what the set's boards already have of it.
pub fn best_boards(
    database: &Database,
    search: &Search,
    options: &BestOptions,
) -> Result<Vec<BestBoard>> {
    let (db, search) = (&database.db, &with_dice_read(search)?);
    db.refuse_shard("add puzzles to")?;
    let (name, lexicon) = &lexicon_for(Some(db), search, options)?;
    let job = Job { database, search, options, name, lexicon };
    let (boards, proved) = match options.prove {
        true => job.prove()?,
        false => (vec![job.anneal(search, "; a better board is not ruled out")?], false),
    };
    let (ids, mut solver) =
        (keep_boards(database, &boards, name, &options.set)?, Solver::new(lexicon));
    let row = |(board, id): (&Board, i64)| {
        let totals = solver.score(board, &db.monitor.budget())?;
        let (set_name, board, lexicon) = (options.set.clone(), board.to_string(), name.clone());
        Ok(BestBoard {
            id,
            set_name,
            board,
            lexicon,
            word_count: totals.words,
            score: totals.score,
            proved,
        })
    };
    boards.iter().zip(ids).map(row).collect()
}

struct Job<'a> {
    database: &'a Database,
    search: &'a Search,
    options: &'a BestOptions,
    name: &'a str,
    lexicon: &'a Lexicon,
}

impl Job<'_> {
    fn anneal(&self, search: &Search, caveat: &str) -> Result<Board> {
        let (monitor, start) = (self.database.monitor(), Instant::now());
        let Best { board, totals, runs, reached, .. } = search.run(self.lexicon, monitor)?;
        monitor.note(format!(
            "{reached} of {} reached {} in {:.1} s (lexicon {}, {OPTION}seed {}){caveat}",
            counted(runs, "run"),
            counted(totals.score, "point"),
            start.elapsed().as_secs_f64(),
            self.name,
            search.seed
        ));
        Ok(board)
    }

    /// The boards, and whether the proof was finished.
    fn prove(&self) -> Result<(Vec<Board>, bool)> {
        let &Self { database, search, options, name, .. } = self;
        let (db, mut flags) = (&database.db, dice_flag(search));
        flags.extend(options.at_least.map(|score| ("at-least".to_owned(), score.to_string())));
        let (method, threads, timeout) = (Some(RIVALS.to_owned()), search.threads, search.timeout);
        let plan = Plan { method, flags, threads, timeout, again: true, ..Plan::default() };
        let game: &dyn StoredGame = &Boggle;
        let (_, method) = game.solver(&plan, &game.shared(db)?)?;
        let (id, board) = match self.begun(db.find_method(Boggle::NAME, &method)?)? {
            Some(begun) => begun,
            None => {
                let mut search = search.clone();
                search.timeout = None;
                let board = self.anneal(&search, "")?.first_turn();
                (keep_board(database, &board, name, &options.set)?, board)
            }
        };
        let stored = || {
            let method_id = db.find_method(Boggle::NAME, &method)?;
            let own = db.outcomes(game, id)?.into_iter().find(|it| Some(it.0) == method_id);
            own.map(|(_, stored)| stored).transpose()
        };
        if stored()?.is_none_or(|it| it.outcome.status != Status::Solved) {
            solve(db, game, &Scope::one(Boggle::NAME, id), &plan)?;
        }
        let Stored { outcome, cut_seconds, .. } =
            stored()?.ok_or_else(|| fault!("boggle {id} was changed during its proof"))?;
        let detail = outcome.detail.as_deref().unwrap_or_default();
        match outcome.status {
            Status::Solved => {}
            Status::OutOfBudget if cut_seconds.is_some() => {
                db.monitor.note(format!("not proved: {detail}; run it again to go on"));
                let score = Solver::new(self.lexicon).score(&board, &db.monitor.budget())?.score;
                let is_asked = options.at_least.is_none_or(|least| score >= least);
                return Ok((Vec::from_iter(is_asked.then_some(board)), false));
            }
            _ => bail!("{detail}"),
        }
        // A proof may give another turn of the board that is stored already.
        let own = board.first_turn();
        let rivals = rivals_of(detail)?
            .into_iter()
            .map(|(it, _)| if it == own { board.clone() } else { it });
        let mut boards = Vec::from_iter(rivals);
        let claim = match (options.at_least, &boards[..]) {
            (None, []) => detail.to_owned(),
            (None, _) => "a better board was found, and none has more points than that".to_owned(),
            (Some(least), _) => {
                let (boards, points) = (counted(boards.len(), "board"), counted(least, "point"));
                format!("{boards} with {points} or more, not counting turns and mirror images")
            }
        };
        db.monitor.note(format!("proved: {claim} (lexicon {name})"));
        boards.extend((boards.is_empty() && options.at_least.is_none()).then_some(board));
        Ok((boards, true))
    }

    /// A board of the set that has this proof, or else some of its pieces.
    fn begun(&self, method_id: Option<i64>) -> Result<Option<(i64, Board)>> {
        let db = &self.database.db;
        let Some(set) = db.find_set(&self.options.set)? else { return Ok(None) };
        for rows in
            ["boggle_outcome AS t WHERE t.status = 'solved'", "piece AS t WHERE t.kind = 'boggle'"]
        {
            let has_any =
                format!("EXISTS (SELECT 1 FROM {rows} AND t.id = p.id AND t.method_id = ?)");
            let boards = boards_of(db, &set.scope().and(&has_any, &values![method_id]), self.name)?;
            let fits =
                |(_, board): &(i64, Board)| (board.rows(), board.columns()) == self.search.size;
            if let Some(begun) = boards.into_iter().find(fits) {
                return Ok(Some(begun));
            }
        }
        Ok(None)
    }
}

/// The well-formed boards of a scope that have this lexicon, with their ids.
fn boards_of(db: &Store, scope: &Scope, lexicon: &str) -> Result<Vec<(i64, Board)>> {
    let scope = scope.and("p.lexicon = ?", &values![lexicon]);
    let sql = format!("SELECT p.id, p.board FROM {} ORDER BY p.id", scope.sql());
    let boards = db.each(&sql, &scope.arguments(), |[id, board]| {
        let id = id.integer()?;
        Ok(Board::as_written(&board.to_string()).ok().map(|board| (id, board)))
    })?;
    Ok(boards.into_iter().flatten().collect())
}

/// Adds a board to a set unless it is there already, solves it, and returns its id.
pub fn keep_board(database: &Database, board: &Board, lexicon: &str, set: &str) -> Result<i64> {
    Ok(keep_boards(database, std::slice::from_ref(board), &lexicon_name(lexicon)?, set)?[0])
}

fn keep_boards(
    database: &Database,
    boards: &[Board],
    lexicon: &str,
    set: &str,
) -> Result<Vec<i64>> {
    let db = &database.db;
    let boards =
        Vec::from_iter(boards.iter().map(|board| Puzzle::new(board.clone(), lexicon).board));
    let held = || -> Result<HashMap<Board, i64>> {
        let set = db.find_set(set)?.filter(|set| set.kind == Boggle::NAME);
        let all = set.map(|set| boards_of(db, &set.scope(), lexicon)).transpose()?;
        Ok(all.into_iter().flatten().map(|(id, board)| (board, id)).collect())
    };
    let known = held()?;
    let new = boards.iter().filter(|board| !known.contains_key(board));
    let mut lines = vec!["board,lexicon".to_owned()];
    lines.extend(new.map(|board| format!("{board},{lexicon}")));
    if lines.len() > 1 {
        append_lines(db, &Boggle, set, &lines)?;
    }
    let held = held()?;
    let id = |board| {
        held.get(board)
            .copied()
            .ok_or_else(|| fault!("{board} was removed as soon as it was stored"))
    };
    let ids = boards.iter().map(id).collect::<Result<Vec<_>>>()?;
    let mut sorted = ids.clone();
    sorted.sort_unstable();
    let scope = Scope::all(Boggle::NAME).among(&sorted);
    let lacks =
        "NOT EXISTS (SELECT 1 FROM boggle_found AS f WHERE f.id = p.id AND f.lexicon = p.lexicon)";
    if db.count(&scope.and(lacks, &[]))? > 0 {
        solve(db, &Boggle, &scope, &Plan::default())?;
    }
    Ok(ids)
}
