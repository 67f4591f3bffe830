//! Puzzles as tasks for a model: asked in plain text, answered in a stated form, and rewarded.

use puzzledb_engine::Budget;
use serde_json::{Map, Value as Json};

use super::judge::{Judge, Judgement, judge};
use super::level::Level;
use super::rules::Case;
use super::symmetric::{Key, Symmetric};
use super::written::Written;
use crate::model::{
    Error, Language, Outcome, Result, Rows, Status, Tabular, ValueRef, bail, fault, fault_of, quote,
};
use crate::reply::final_answer;

/// A puzzle and its solution as two grids of numbers, each row after row.
pub struct Arrays {
    pub shape: (usize, usize),
    pub inputs: Vec<u8>,
    /// All zeros if there is no solution.
    pub labels: Vec<u8>,
}

/// Makes the [`Arrays`] of a puzzle, given its reference answer unless it has no solution.
pub(crate) type ToArrays<P> = fn(&P, Option<&str>) -> Result<Arrays>;

/// What a task has in common with those that would give it away.
pub struct TaskKeys {
    /// The game that it is compared as.
    pub kind: &'static str,
    /// The same for every disguise of its puzzle.
    pub puzzle: Option<Key>,
    /// The same for every disguise of its answer, in games where that gives the puzzle away.
    pub solution: Option<Key>,
}

/// How a game's puzzles are asked. Each `best` is proved: it is `solved` or `unsolvable`.
pub trait Askable: Judge + Symmetric + Written {
    /// Only for a game whose puzzles are no more than a grid of numbers.
    const ARRAYS: Option<ToArrays<Self::Puzzle>> = None;

    /// `None` if the game's measure does not apply to the puzzle.
    fn level(case: &Case<Self>, best: &Outcome<Self::Answer>) -> Result<Option<Level>>;

    /// The rules, the puzzle and the form of the answer, for someone who has no picture. It is an input
    /// error if the puzzle leaves nothing to do.
    fn prompt(case: &Case<Self>, language: Language) -> Result<String>;

    /// The answer that a `solution` among a puzzle's other columns gives, if it is right and sets are split by it.
    fn imported(_puzzle: &Self::Puzzle, _solution: &str) -> Option<Self::Answer> {
        None
    }

    /// A solved puzzle's answer, in that form. Of several solutions, it is the one that sets are split by.
    fn reference(case: &Case<Self>, best: &Self::Answer) -> Result<String>;

    /// The keys of the task that has this reference, which an unsolvable one lacks. Its own game's come first.
    fn keys(puzzle: &Self::Puzzle, _reference: Option<&str>) -> Result<Vec<TaskKeys>> {
        Ok(vec![TaskKeys { kind: Self::NAME, puzzle: Self::least_key(puzzle), solution: None }])
    }

    /// The working that leads to the reference, a step to a line. `None` if there is none to give.
    fn trace(
        case: &Case<Self>,
        best: &Outcome<Self::Answer>,
        language: Language,
    ) -> Result<Option<Vec<String>>>;

    /// Judges an answer to the prompt. With the puzzle's reference, it searches for nothing. Neither is
    /// `unsolvable`.
    fn mark(case: &Case<Self>, reference: Option<&str>, answer: &str) -> Result<Judgement>;
}

/// What a task has beside its prompt, answer and level.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub language: Language,
    pub trace: bool,
    pub arrays: bool,
    pub keys: bool,
}

pub struct Task {
    /// The puzzle as one text, which is all that a reward needs.
    pub puzzle: String,
    pub prompt: String,
    pub answer: String,
    pub level: Option<Level>,
    /// A whole reply: the working, and then the answer in its tags.
    pub trace: Option<String>,
    pub arrays: Option<Arrays>,
    pub keys: Vec<TaskKeys>,
}

/// It is an input error if the puzzle makes no task.
pub(crate) fn task<K: Askable>(
    case: &Case<K>,
    (best, imported): (&Outcome<K::Answer>, Option<&str>),
    Wanted { language, trace, arrays, keys }: Wanted,
) -> Result<Task> {
    let imported = imported.and_then(|it| K::imported(case.puzzle, it)).map(|it| best.with(it));
    let best = imported.as_ref().unwrap_or(best);
    let reference = match (best.status, &best.detail) {
        (Status::Solved, _) => Some(K::reference(case, &best.answer)?),
        (Status::Unsolvable, _) => None,
        (Status::BestFound, _) => bail!("its best answer is not proved to be the best"),
        (status, detail) => {
            bail!("it has no answer: {}", detail.as_deref().unwrap_or(status.name()))
        }
    };
    let mut prompt = K::prompt(case, language)?;
    if !K::IS_ALWAYS_SOLVABLE {
        prompt += language.pick(
            " If there is no solution, write unsolvable instead.",
            " S'il n'y a pas de solution, écrivez unsolvable à la place.",
        );
    }
    prompt += language.pick(
        "\nEnd your reply with your answer, between <answer> and </answer>.",
        "\nTerminez par votre réponse, entre les balises <answer> et </answer>.",
    );
    let arrays = K::ARRAYS.filter(|_| arrays).map(|make| make(case.puzzle, reference.as_deref()));
    let keys = if keys { K::keys(case.puzzle, reference.as_deref())? } else { Vec::new() };
    let answer = reference.unwrap_or_else(|| Status::Unsolvable.name().to_owned());
    let steps = if trace { K::trace(case, best, language)? } else { None };
    let gap = if answer.contains('\n') { "\n" } else { "" };
    Ok(Task {
        puzzle: write_puzzle::<K>(case.puzzle),
        prompt,
        level: K::level(case, best)?,
        trace: steps.map(|it| format!("{}\n\n<answer>{gap}{answer}{gap}</answer>", it.join("\n"))),
        arrays: arrays.transpose()?,
        keys,
        answer,
    })
}

/// Judges what a reply finally says. Only the puzzle or the reference can make it fail.
pub(crate) fn reward<K: Askable>(
    shared: &K::Shared,
    (puzzle, reference): (&str, Option<&str>),
    reply: &str,
    budget: &Budget,
) -> Result<Judgement> {
    let puzzle = &read_puzzle::<K>(puzzle).map_err(|fault| fault.within("the puzzle"))?;
    let answer = match final_answer::<K>(puzzle, reply) {
        Ok(answer) => answer,
        Err(fault) => return Ok(Judgement::malformed(fault.to_string())),
    };
    let case = &Case { shared, puzzle, budget };
    let is_none = |text: &str| text.trim() == Status::Unsolvable.name();
    Ok(match (reference.map(is_none), is_none(&answer)) {
        (Some(true), true) => Judgement::correct("the puzzle has no answer"),
        (Some(true), false) => Judgement::wrong("the puzzle has no answer"),
        (Some(false), true) => Judgement::wrong("the puzzle has an answer"),
        // A claim that the search cannot settle earns nothing.
        (None, true) => fault_of(judge::<K>(case, None, None, &answer))?
            .unwrap_or_else(|doubt| Judgement::wrong(doubt.to_string())),
        (_, false) => K::mark(case, reference, &answer)?,
    })
}

/// The error for a reference that is no answer to its puzzle.
pub(crate) fn misfit(fault: impl std::fmt::Display) -> Error {
    fault!("the reference answer does not fit the puzzle: {fault}")
}

/// The column that tells a puzzle from any other; or if that takes several, a JSON object of them.
fn write_puzzle<K: Written>(puzzle: &K::Puzzle) -> String {
    let mut row = Rows::new(K::Puzzle::COLUMNS.len());
    puzzle.write(&mut row);
    if K::HEADINGS.len() == 1 {
        return row.row(0).at(0).to_string();
    }
    let field = |(&name, value): (&&str, ValueRef)| match value {
        ValueRef::Integer(number) => (name.to_owned(), Json::from(number)),
        text => (name.to_owned(), Json::from(text.to_string())),
    };
    let columns = K::Puzzle::COLUMNS.iter().zip(row.row(0).values());
    Json::Object(columns.take(K::HEADINGS.len()).map(field).collect()).to_string()
}

fn read_puzzle<K: Written>(text: &str) -> Result<K::Puzzle> {
    let names = &K::Puzzle::COLUMNS[..K::HEADINGS.len()];
    if names.len() == 1 && !text.starts_with('{') {
        return K::written_puzzle(&[Some(text)]);
    }
    let fault =
        || fault!("found {}, expected a JSON object with {}", quote(text), names.join(", "));
    let object: Map<_, _> = serde_json::from_str(text).map_err(|_| fault())?;
    let field = |name: &&str| match object.get(*name) {
        Some(Json::String(text)) => Ok(text.clone()),
        Some(Json::Null) | None => Err(fault()),
        Some(other) => Ok(other.to_string()),
    };
    let fields = names.iter().map(field).collect::<Result<Vec<_>>>()?;
    K::written_puzzle(&Vec::from_iter(fields.iter().map(|field| Some(field.as_str()))))
}
