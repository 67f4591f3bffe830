//! The Boggle kind.

pub(crate) mod lexicons;
mod packed;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::json;

use self::lexicons::Shelf;
use self::packed::Packed;
use super::kind::{Demo, Generator, Verdict};
use super::puzzles::Span;
use super::runs::Method;
use super::{Db, Kind, Outcome, Status};
use crate::draw::svg::Svg;
use crate::draw::{self, Ink};
use crate::engine::boggle::game::{self, Ruling};
use crate::engine::boggle::{self, Board, Dice, Found, Lexicon, Totals, bisect, check};
use crate::engine::literal::quote;
use crate::engine::{Budget, Stop};
use crate::error::{Error, Result, counted, one_of};
use crate::flags::{Flag, Flags, Job};
use crate::monitor::Monitor;
use crate::read::boggle::{Puzzle, lexicon_name, written_words};
use crate::rows::{Row, Rows, Value};

pub(crate) struct Boggle;

#[derive(Default)]
pub(crate) struct Answer {
    lexicon: Option<String>,
    word_count: Option<u32>,
    score: Option<u32>,
    words: Option<Packed>,
    /// Whether drawings show Q as Qu.
    qu: bool,
}

impl Answer {
    fn found(&self) -> Result<Vec<Found>> {
        self.words.as_ref().map_or(Ok(Vec::new()), Packed::unpack)
    }

    fn summary(&self) -> Option<String> {
        Some(summary(self.word_count?, self.score?, self.lexicon.as_ref()?))
    }
}

/// "12 words, 15 points (lexicon fr)".
pub(crate) fn summary(words: u32, score: u32, lexicon: &str) -> String {
    format!("{}, {} (lexicon {lexicon})", counted(words, "word"), counted(score, "point"))
}

#[derive(Clone, Copy)]
enum Route {
    Exact,
    Score,
    Bisect,
}

pub(crate) struct Solver {
    route: Route,
    /// The lexicon that overrides each board's own.
    lexicon: Option<String>,
    shelf: Shelf,
    /// Told of each lexicon as it is first used. `answer` has none, since its rows name theirs.
    monitor: Option<Monitor>,
    announced: Mutex<BTreeSet<String>>,
}

impl Solver {
    fn lexicon_of<'a>(&'a self, puzzle: &'a Puzzle) -> &'a str {
        self.lexicon.as_ref().unwrap_or(&puzzle.lexicon)
    }

    fn announce(&self, name: &str, lexicon: &Lexicon) {
        if let Some(monitor) = &self.monitor
            && self.announced.lock().is_ok_and(|mut announced| announced.insert(name.to_owned()))
        {
            monitor.note(&format!(
                "boggle: lexicon {name}, {}",
                counted(lexicon.word_count(), "word")
            ));
        }
    }

    fn run(
        &self,
        engine: &mut boggle::Solver,
        lexicon: &Lexicon,
        board: &Board,
        budget: &Budget,
    ) -> Result<Answer, Stop> {
        let listed = |words: Vec<Found>| (Totals::of(&words), Some(Packed::new(board, &words)));
        let (totals, words) = match self.route {
            Route::Exact => listed(engine.words(board, budget)?),
            Route::Bisect => listed(bisect::words(board, lexicon, budget)?),
            Route::Score => (engine.score(board, budget)?, None),
        };
        Ok(Answer {
            lexicon: None,
            word_count: Some(totals.words),
            score: Some(totals.score),
            words,
            qu: lexicon.qu(),
        })
    }
}

/// The sets of dice, with the lexicon that goes with each.
const DICE: [(&str, Dice, &str); 3] =
    [("fr", Dice::French, "fr"), ("en", Dice::English, "en"), ("en5", Dice::English5, "en")];

/// The dice and the lexicon that `--dice` and `--lexicon` mean. Each follows the other by default.
pub(crate) fn dice_and_lexicon(
    dice: Option<&str>,
    lexicon: Option<String>,
) -> Result<(Dice, String)> {
    let wanted = dice.unwrap_or(if lexicon.as_deref() == Some("en") { "en" } else { "fr" });
    let (_, dice, usual) =
        DICE.into_iter().find(|(name, ..)| *name == wanted).ok_or_else(|| {
            Error::usage(format!(
                "--dice: found {}, expected {}",
                quote(wanted),
                one_of(DICE.map(|dice| dice.0))
            ))
        })?;
    Ok((dice, lexicon.unwrap_or_else(|| usual.to_owned())))
}

/// Longest first, then in alphabetical order.
pub(crate) fn best_first(words: &mut [Found]) {
    words.sort_by_key(|found| Reverse(found.word.len()));
}

/// How long one thread solves boards before it hands their outcomes over.
const BATCH_TIME: Duration = Duration::from_millis(20);

/// How many words a drawing lists, and a picture steps through.
const SHOWN_WORDS: usize = 12;

impl Kind for Boggle {
    const NAME: &'static str = "boggle";
    const METHODS: &'static [&'static str] = &["exact", "score", "bisect"];
    const FLAGS: &'static [Flag] = &[
        Flag::new(
            Job::Import,
            "lexicon",
            "NAME",
            "The lexicon of boards that name none [default: fr]",
        ),
        Flag::new(
            Job::Solve(&[]),
            "lexicon",
            "NAME",
            "In `solve`, use this lexicon instead of each board's own",
        ),
        Flag::new(
            Job::Generate,
            "dice",
            "SET",
            "fr (the paper's), en (English 4x4) or en5 (English 5x5) [default: fr]",
        ),
        Flag::new(
            Job::Generate,
            "lexicon",
            "NAME",
            "The boards' own lexicon [default: that of the dice]",
        ),
        Flag::new(Job::Show, "word", "WORD", "The word whose path is drawn [default: the longest]"),
    ];
    const DEMO: Demo = Demo {
        set: include_str!("../../../data/boggle.csv"),
        methods: &[],
        queries: &[
            ("boggle-best", &[("set", "$set"), ("limit", "5")]),
            ("boggle-longest", &[("set", "$set"), ("limit", "5")]),
        ],
    };
    const PUZZLE_COLUMNS: &'static [&'static str] = &["board", "lexicon"];
    const ANSWER_COLUMNS: &'static [&'static str] = &["lexicon", "word_count", "score"];
    const PRINTED_COLUMNS: &'static [&'static str] =
        &["board", "lexicon", "word_count", "score", "words"];
    const MEASURE: (&'static str, &'static [&'static str]) = ("score", &[]);
    const ANSWER_TABLES: &'static [&'static str] = &["boggle_found"];
    const SHARED_TABLES: &'static [&'static str] = &["boggle_lexicon"];

    type Puzzle = Puzzle;
    type Answer = Answer;
    type Solver = Solver;
    type Judge = Shelf;

    fn load(db: &Db, _id: i64, row: Row) -> Result<Puzzle> {
        let [board, lexicon] = row.array().map(Value::text);
        let (board, lexicon) = (board?, lexicon?);
        let qu = board.contains('q') && lexicons::qu(db, lexicon)?;
        Ok(Puzzle { qu, ..Puzzle::new(board.parse().map_err(Error::input)?, lexicon) })
    }

    fn argument(name: &str, value: &str) -> Result<String> {
        match name {
            "lexicon" => lexicon_name(value).map_err(Error::input),
            // What cannot be folded is no word, and finds nothing.
            "word" => Ok(crate::engine::boggle::fold(value).unwrap_or_else(|_| value.to_owned())),
            _ => Ok(value.to_owned()),
        }
    }

    fn generator(flags: &Flags) -> Result<Generator<Puzzle>> {
        let (dice, lexicon) =
            dice_and_lexicon(flags.text("dice"), flags.parse("lexicon", lexicon_name)?)?;
        Ok(Generator::each(move |rng, _, _| Ok((None, Puzzle::new(dice.shake(rng), &lexicon)))))
    }

    fn solver(method: &str, flags: &Flags, db: Option<&Db>) -> Result<Solver> {
        let lexicon = flags.parse("lexicon", lexicon_name)?;
        let mut shelf = if lexicon.is_some() { Shelf::default() } else { Shelf::for_boards(db)? };
        if let Some(name) = &lexicon {
            shelf.take_down(db, name)?;
        }
        if let Some(db) = db {
            shelf.names().try_for_each(|name| lexicons::keep_built_in(db, name))?;
        }
        let route = match method {
            "score" => Route::Score,
            "bisect" => Route::Bisect,
            _ => Route::Exact,
        };
        let monitor = db.map(|db| db.monitor.clone());
        Ok(Solver { route, lexicon, shelf, monitor, announced: Mutex::default() })
    }

    fn options(solver: &Solver) -> serde_json::Value {
        json!({ "lexicon": solver.lexicon })
    }

    fn solve(solver: &Solver, puzzle: &Puzzle, budget: &Budget) -> Outcome<Answer> {
        let mut outcomes = Vec::new();
        Self::solve_front(solver, std::slice::from_ref(puzzle), budget, &mut outcomes);
        outcomes.swap_remove(0)
    }

    /// Boards of one lexicon share the engine's buffers.
    fn solve_front(
        solver: &Solver,
        puzzles: &[Puzzle],
        budget: &Budget,
        outcomes: &mut Vec<Outcome<Answer>>,
    ) {
        let name = solver.lexicon_of(&puzzles[0]);
        let mut push = |mut outcome: Outcome<Answer>| {
            outcome.answer.lexicon = Some(name.to_owned());
            outcomes.push(outcome);
        };
        let Some(lexicon) = solver.shelf.get(name) else {
            let advice = format!("`boggle lexicon import {name} FILE` adds it to a database");
            return push(Outcome::unsupported(format!("there is no lexicon `{name}`; {advice}")));
        };
        solver.announce(name, lexicon);
        let (mut engine, start) = (boggle::Solver::new(lexicon), Instant::now());
        for puzzle in puzzles.iter().take_while(|puzzle| solver.lexicon_of(puzzle) == name) {
            let answer = solver.run(&mut engine, lexicon, &puzzle.board, &budget.restarted());
            push(
                answer.map_or_else(Outcome::stopped, |answer| Outcome::new(Status::Solved, answer)),
            );
            if start.elapsed() > BATCH_TIME {
                break;
            }
        }
    }

    /// The best answer uses the board's own lexicon, and then lists its words.
    fn cost(puzzle: &Puzzle, answer: &Answer) -> (i64, i64) {
        ((answer.lexicon.as_ref() != Some(&puzzle.lexicon)).into(), answer.words.is_none().into())
    }

    fn write_answer(answer: &Answer, row: &mut Rows) {
        row.push(answer.lexicon.as_ref()).push(answer.word_count).push(answer.score);
    }

    fn save_lists(db: &Db, id: i64, method_id: i64, answer: &Answer) -> Result<()> {
        let (Some(lexicon), Some(words)) = (&answer.lexicon, &answer.words) else { return Ok(()) };
        let sql = "INSERT OR FAIL INTO boggle_found (id, method_id, lexicon, width, words) VALUES (?, ?, ?, ?, ?)";
        db.execute(
            sql,
            &[
                id.into(),
                method_id.into(),
                lexicon.into(),
                words.width.into(),
                (&words.text).into(),
            ],
        )
        .map(drop)
    }

    fn load_answer(db: &Db, id: i64, method_id: i64, row: Row) -> Result<Answer> {
        let sql = "SELECT width, words FROM boggle_found WHERE id = ? AND method_id = ?";
        let words = db.select(sql, &[id.into(), method_id.into()])?;
        let packed = |[width, text]: [Value; 2]| {
            width.integer().map(|width| Packed { width, text: text.to_string() })
        };
        let [lexicon, word_count, score] = row.array();
        let lexicon = lexicon.optional(Value::text)?;
        Ok(Answer {
            lexicon: lexicon.map(str::to_owned),
            word_count: word_count.optional(Value::integer)?,
            score: score.optional(Value::integer)?,
            words: words.iter().next().map(|row| packed(row.array())).transpose()?,
            qu: lexicon.map_or(Ok(false), |name| lexicons::qu(db, name))?,
        })
    }

    fn print_answer(puzzle: &Puzzle, answer: &Answer, row: &mut Rows) {
        let words = answer.words.as_ref().and_then(|words| words.unpack().ok());
        let words = words
            .map(|words| words.into_iter().map(|found| found.word).collect::<Vec<_>>().join(" "));
        Self::write_answer(answer, row.push_display(&puzzle.board));
        row.push(words.as_ref());
    }

    fn verify(
        shelf: &mut Shelf,
        db: &Db,
        puzzle: &Puzzle,
        method: &Method,
        outcome: &Outcome<Answer>,
    ) -> Result<()> {
        let answer = &outcome.answer;
        if outcome.status != Status::Solved {
            let is_blank = answer.score.is_none()
                && answer.words.is_none()
                && outcome.status >= Status::OutOfBudget;
            return if is_blank {
                Ok(())
            } else {
                Err(Error::input("the answer does not fit its status"))
            };
        }
        let asked = method.option("lexicon");
        let name = asked.as_str().unwrap_or(&puzzle.lexicon);
        if answer.lexicon.as_deref() != Some(name) {
            return Err(Error::input(format!("the stored lexicon is not `{name}`")));
        }
        let lexicon = shelf.take_down(Some(db), name)?;
        let actual = if method.name == "score" {
            check::totals(&puzzle.board, &lexicon)
        } else {
            let words = answer.found()?;
            let fault = |(word, fault)| Error::input(format!("{}: {fault}", quote(word)));
            check::list(&puzzle.board, &lexicon, &words).map_err(fault)?;
            Totals::of(&words)
        };
        if (answer.word_count, answer.score) != (Some(actual.words), Some(actual.score)) {
            let (stored, actual) =
                (answer.summary().unwrap_or_default(), summary(actual.words, actual.score, name));
            return Err(Error::input(format!("found {stored}, expected {actual}")));
        }
        Ok(())
    }

    /// The answer is a list of words.
    fn check(
        shelf: &mut Shelf,
        db: &Db,
        puzzle: &Puzzle,
        _best: Option<&Outcome<Answer>>,
        answer: &str,
    ) -> Result<Verdict> {
        let lexicon = shelf.take_down(Some(db), &puzzle.lexicon)?;
        let list = [written_words(answer)];
        let rulings = game::referee(&puzzle.board, &lexicon, &list).concat();
        for (word, ruling) in list[0].iter().zip(&rulings) {
            if let Ruling::Refused(fault) = ruling {
                return Ok(Verdict::Wrong(format!(
                    "{} is {fault} (lexicon {})",
                    quote(word),
                    puzzle.lexicon
                )));
            }
        }
        let all = boggle::Solver::new(&lexicon).score(&puzzle.board, &db.monitor.budget())?;
        let (whole, points) = (
            summary(all.words, all.score, &puzzle.lexicon),
            rulings.iter().map(Ruling::points).sum::<u32>(),
        );
        Ok(match rulings.len() {
            words if words == all.words as usize => Verdict::Correct(format!("all {whole}")),
            words => Verdict::Legal(format!(
                "{}, {}, of {whole}",
                counted(words, "word"),
                counted(points, "point")
            )),
        })
    }

    fn draw(puzzle: &Puzzle, answer: Option<&Answer>, flags: &Flags, ink: Ink) -> Result<String> {
        let words = shown_words(answer, flags)?;
        let path = words.first().map_or(&[][..], |found| &found.path);
        let mut text = draw::boggle::text(&puzzle.board, reads_qu(puzzle, answer), path, ink);
        if let Some(found) = words.first() {
            text += &format!("path of {}\n", draw::boggle::caption(found));
        }
        if words.len() > 1 {
            text += &format!(
                "longest: {}\n",
                words.iter().map(|found| &*found.word).collect::<Vec<_>>().join(" ")
            );
        }
        let summary = answer
            .and_then(Answer::summary)
            .unwrap_or_else(|| format!("lexicon {}", puzzle.lexicon));
        Ok(text + &summary + "\n")
    }

    fn picture(puzzle: &Puzzle, answer: Option<&Answer>, flags: &Flags) -> Result<Svg> {
        let mut words = shown_words(answer, flags)?;
        // A file shows the last step.
        words.reverse();
        let summary = answer.and_then(Answer::summary);
        Ok(draw::boggle::svg(&puzzle.board, reads_qu(puzzle, answer), &words, summary.as_deref()))
    }
}

fn reads_qu(puzzle: &Puzzle, answer: Option<&Answer>) -> bool {
    answer.map_or(puzzle.qu, |answer| answer.qu)
}

/// The word that `--word` names, or else the longest ones.
fn shown_words(answer: Option<&Answer>, flags: &Flags) -> Result<Vec<Found>> {
    let mut words = answer.map_or(Ok(Vec::new()), Answer::found)?;
    if let Some(wanted) = flags.text("word") {
        let Some(Answer { words: Some(_), lexicon: Some(lexicon), .. }) = answer else {
            return Err(Error::input("--word needs the board's words; `solve boggle` stores them"));
        };
        let folded = boggle::fold(wanted).unwrap_or_default();
        words.retain(|found| found.word == folded);
        if words.is_empty() {
            return Err(Error::input(format!(
                "{} is not a word of this board (lexicon {lexicon})",
                quote(wanted)
            )));
        }
    }
    best_first(&mut words);
    words.truncate(SHOWN_WORDS);
    Ok(words)
}

/// The id of the last copy of a puzzle among those of `span`.
pub(crate) fn id_of(db: &Db, span: Span, puzzle: &Puzzle) -> Result<i64> {
    let sql = format!(
        "SELECT max(id) FROM boggle_puzzle AS p WHERE {} AND board = ?4 AND lexicon = ?5",
        Span::SQL
    );
    let board = puzzle.board.to_string();
    let id = db.integer(
        &sql,
        &[&span.parameters()[..], &[(&board).into(), (&puzzle.lexicon).into()]].concat(),
    )?;
    id.ok_or_else(|| Error::input(format!("{board} was removed as soon as it was stored")))
}
