//! Each method of [`AnyGame`] gives a game's values their types back, and calls the game.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::sync::Arc;

use puzzledb_engine::{Budget, Rng};
use rustc_hash::FxHashSet;

use super::game::{About, AnyCase, AnyGame, Auditor, Disguised, Reader, Referee, Subject};
use super::solver::{AnySolver, any_solver};
use super::values::{AnyOutcome, AnyPuzzle, AnyShared};
use crate::draw::{Ink, Panel, Printable, Screen, Svg};
use crate::game::{
    Askable, Case, Complete, Game, Generator, Judgement, Key, Level, Match, Plan, Proof, ReadFile,
    Start, Task, Wanted, contradiction, judge, prove, quotes_another, reward, solver_of, task,
};
use crate::model::{
    Choice, Flags, Job, Language, Method, OptionInfo, Options, Outcome, Result, Row, Rows, Status,
    Tabular, one_of,
};
use crate::read::{Layout, PuzzleSink, Readable, read_all};
use crate::reply::{final_answer, may_claim_none};

/// How many random disguises are tried for each that is wanted, since a symmetric puzzle repeats itself.
const TRIES: usize = 16;

#[inline]
fn typed<K: Game>(outcome: &AnyOutcome) -> Cow<'_, Outcome<K::Answer>> {
    outcome.typed()
}

fn shared<K: Game>(shared: &AnyShared) -> &Arc<K::Shared> {
    shared.typed()
}

fn typed_case<K: Game>(AnyCase { shared: any, puzzle, budget }: AnyCase) -> Case<K> {
    Case { shared: shared::<K>(any), puzzle: puzzle.typed(), budget }
}

impl<K: Complete> AnyGame for K {
    fn about(&self) -> &'static About {
        &const {
            About {
                name: K::NAME,
                summary: K::ABOUT,
                puzzle_columns: K::Puzzle::COLUMNS,
                answer_columns: K::Answer::COLUMNS,
                list_columns: K::LIST_COLUMNS,
                printed_columns: K::PRINTED_COLUMNS,
                headings: K::HEADINGS,
                beside_the_board: K::BESIDE_THE_BOARD,
                functions: K::FUNCTIONS,
                table_functions: K::TABLE_FUNCTIONS,
                controls: K::CONTROLS,
                methods: K::MethodName::names,
                layouts: || K::Puzzle::LAYOUTS.iter().map(Layout::info).collect(),
                rules: K::rules,
                task: <K as Printable>::task,
                is_always_solvable: K::IS_ALWAYS_SOLVABLE,
                has_arrays: K::ARRAYS.is_some(),
            }
        }
    }

    fn options(&self, job: Job) -> Vec<OptionInfo> {
        match job {
            Job::Import => {
                let mut options = <K::Puzzle as Readable>::Options::declared();
                let names = one_of(K::Puzzle::LAYOUTS.iter().map(|layout| layout.name));
                let help = format!("How the file is laid out: {names}");
                options.push(Layout::option(K::Puzzle::LAYOUTS).describe("layout", &help));
                options
            }
            Job::Solve => K::SolveOptions::declared(),
            Job::Generate => K::GenerateOptions::declared(),
            Job::Show => K::ShowOptions::declared(),
            Job::Verify => K::VerifyOptions::declared(),
        }
    }

    fn built_in(&self) -> AnyShared {
        AnyShared::of(K::Shared::default())
    }

    fn unfiltered(&self, any: AnyShared) -> AnyShared {
        K::unfiltered(shared::<K>(&any)).map_or(any, AnyShared::of)
    }

    fn read_puzzles(&self, rows: &mut dyn Iterator<Item = Row>) -> Vec<Result<AnyPuzzle>> {
        let mut sound = Vec::with_capacity(rows.size_hint().0);
        let read: Vec<_> =
            rows.map(|row| K::puzzle(row).map(|puzzle| sound.push(puzzle))).collect();
        let mut sound = AnyPuzzle::all(sound);
        read.into_iter().map(|read| read.map(|()| sound.next().expect("it was pushed"))).collect()
    }

    fn read_puzzle(&self, columns: Row) -> Result<AnyPuzzle> {
        K::puzzle(columns).map(AnyPuzzle::of)
    }

    fn write_puzzle(&self, puzzle: &AnyPuzzle, row: &mut Rows) {
        puzzle.typed::<K::Puzzle>().write(row);
    }

    fn bytes(&self, puzzle: &AnyPuzzle) -> usize {
        K::bytes(puzzle.typed())
    }

    fn are_equal(&self, puzzle: &AnyPuzzle, other: &AnyPuzzle) -> bool {
        puzzle.typed::<K::Puzzle>() == other.typed::<K::Puzzle>()
    }

    fn read_answer(&self, head: Outcome<()>, columns: Row, list: &Rows) -> Result<AnyOutcome> {
        Ok(AnyOutcome::of(head.with(K::answer(columns, list)?)))
    }

    fn write_answer(&self, puzzle: Option<&AnyPuzzle>, outcome: &AnyOutcome, row: &mut Rows) {
        K::write_answer(puzzle.map(AnyPuzzle::typed), &typed::<K>(outcome).answer, row);
    }

    fn write_list(&self, outcome: &AnyOutcome, list: &mut Rows) {
        K::write_list(&typed::<K>(outcome).answer, list);
    }

    fn print_answer(&self, puzzle: &AnyPuzzle, outcome: &AnyOutcome, row: &mut Rows) {
        K::print_answer(puzzle.typed(), &typed::<K>(outcome).answer, row);
    }

    fn reader(&self, flags: &Flags) -> Result<Reader> {
        let options = <K::Puzzle as Readable>::Options::read(flags)?;
        let layout = Layout::option(K::Puzzle::LAYOUTS).read("layout", flags)?;
        Ok(Box::new(move |inputs, recipient| {
            read_all(inputs, (&options, layout), &mut PuzzleSink::new(recipient))
        }))
    }

    fn written_puzzle(&self, fields: &[Option<&str>]) -> Result<AnyPuzzle> {
        K::written_puzzle(fields).map(AnyPuzzle::of)
    }

    fn quotes_another(&self, prompt: &str, puzzle: &AnyPuzzle) -> bool {
        quotes_another::<K>(prompt, puzzle.typed())
    }

    fn inline_files(&self, flags: &Flags, read: ReadFile) -> Result<Vec<(String, String)>> {
        flags
            .iter()
            .map(|(name, value)| Ok((name.clone(), K::inline_file(name, value, read)?)))
            .collect()
    }

    fn generator(&self, flags: &Flags, any: &AnyShared) -> Result<Generator<AnyPuzzle>> {
        let of = |flags| K::generator(K::GenerateOptions::read(flags)?, shared::<K>(any));
        let Generator { fixed, request, keeps_apart, batch, make } =
            of(flags)?.apart_from(&of(&[])?);
        let make = move |seed, indices, budget: &Budget| {
            let (names, puzzles): (Vec<_>, Vec<_>) =
                make(seed, indices, budget)?.into_iter().unzip();
            Ok(names.into_iter().zip(AnyPuzzle::all(puzzles)).collect())
        };
        Ok(Generator { fixed, request, keeps_apart, batch, make: Box::new(make) })
    }

    fn solver(&self, plan: &Plan, any: &AnyShared) -> Result<(Box<AnySolver>, Method)> {
        solver_of::<K>(plan, shared::<K>(any)).map(|(solver, method)| (any_solver(solver), method))
    }

    fn compare(
        &self,
        puzzle: Option<&AnyPuzzle>,
        outcome: &AnyOutcome,
        other: &AnyOutcome,
    ) -> Ordering {
        let rank = |it: &AnyOutcome| {
            (it.status, K::cost(puzzle.map(AnyPuzzle::typed), &typed::<K>(it).answer))
        };
        rank(outcome).cmp(&rank(other))
    }

    fn final_answer(&self, puzzle: &AnyPuzzle, reply: &str) -> Result<String, String> {
        final_answer::<K>(puzzle.typed(), reply).map_err(|fault| fault.to_string())
    }

    fn needs_best(&self, puzzle: &AnyPuzzle, reply: &str) -> bool {
        K::needs_best(puzzle.typed(), reply) || may_claim_none(reply)
    }

    fn referee(&self, any: &AnyShared, plan: Option<&Plan>) -> Result<Referee> {
        let shared = shared::<K>(any).clone();
        let solver =
            plan.map(|plan| solver_of::<K>(plan, &shared)).transpose()?.map(|(solver, _)| solver);
        Ok(Box::new(move |puzzle, best, answer, budget| {
            let case = Case::<K> { shared: &shared, puzzle: puzzle.typed(), budget };
            judge(&case, solver.as_ref(), best.map(typed::<K>).as_deref(), answer)
        }))
    }

    fn auditor(&self, flags: &Flags) -> Result<Auditor> {
        let options = K::VerifyOptions::read(flags)?;
        Ok(Box::new(move |puzzle, extra| K::audit(puzzle.typed(), extra, &options)))
    }

    fn verify(
        &self,
        any: &AnyShared,
        puzzle: &AnyPuzzle,
        method: &Method,
        outcome: &AnyOutcome,
    ) -> Result<()> {
        K::verify(shared::<K>(any), puzzle.typed(), method, &typed::<K>(outcome))
    }

    fn contradiction(&self, results: &[(&Method, &AnyOutcome)]) -> Option<String> {
        let claims = results.iter().map(|&(method, it)| (method, K::claims(&typed::<K>(it))));
        contradiction(&Vec::from_iter(claims))
    }

    fn prove(&self, case: AnyCase, outcomes: &[&AnyOutcome]) -> Result<Vec<Proof>> {
        let outcomes: Vec<_> = outcomes.iter().copied().map(typed::<K>).collect();
        prove(&typed_case::<K>(case), &Vec::from_iter(outcomes.iter().map(Cow::as_ref)))
    }

    fn level(&self, case: AnyCase, best: &AnyOutcome) -> Result<Option<Level>> {
        match best.status {
            Status::Solved | Status::Unsolvable => {
                <K as Askable>::level(&typed_case(case), &typed::<K>(best))
            }
            _ => Ok(None),
        }
    }

    fn task(
        &self,
        case: AnyCase,
        best: &AnyOutcome,
        imported: Option<&str>,
        wanted: Wanted,
    ) -> Result<Task> {
        task::<K>(&typed_case(case), (&typed::<K>(best), imported), wanted)
    }

    fn reward(
        &self,
        any: &AnyShared,
        task: (&str, Option<&str>),
        reply: &str,
        budget: &Budget,
    ) -> Result<Judgement> {
        reward::<K>(shared::<K>(any), task, reply, budget)
    }

    fn key(&self, puzzle: &AnyPuzzle) -> Key {
        K::key(puzzle.typed())
    }

    fn least_key(&self, puzzle: &AnyPuzzle) -> Option<Key> {
        K::least_key(puzzle.typed())
    }

    fn disguise(
        &self,
        puzzle: &AnyPuzzle,
        outcomes: &[&AnyOutcome],
        count: usize,
        rng: &mut Rng,
    ) -> Result<Vec<Disguised>> {
        let puzzle = puzzle.typed();
        let (mut seen, mut copies) = (FxHashSet::from_iter([K::key(puzzle)]), Vec::new());
        for disguise in K::disguises(puzzle, rng).take(TRIES * count) {
            let copy = K::disguised(puzzle, &disguise)?;
            if seen.insert(K::key(&copy)) {
                let carried = |outcome| {
                    K::carried(puzzle, &typed::<K>(outcome), &disguise).map(AnyOutcome::of)
                };
                let outcomes = outcomes.iter().copied().map(carried).collect::<Result<_>>()?;
                copies.push((AnyPuzzle::of(copy), outcomes));
            }
            if copies.len() == count {
                break;
            }
        }
        Ok(copies)
    }

    fn text(&self, subject: Subject, ink: Ink, width: Option<usize>) -> Result<String> {
        let Subject { puzzle, outcome, flags } = subject;
        let (outcome, options) = (outcome.map(typed::<K>), K::ShowOptions::read(flags)?);
        let (puzzle, answer) = (puzzle.typed(), outcome.as_ref().map(|outcome| &outcome.answer));
        match width {
            Some(width) => K::on_screen(puzzle, answer, &options, Screen::new(ink, width)),
            None => K::text(puzzle, answer, &options, ink),
        }
    }

    fn picture(&self, subject: Subject) -> Result<Svg> {
        let Subject { puzzle, outcome, flags } = subject;
        let (outcome, options) = (outcome.map(typed::<K>), K::ShowOptions::read(flags)?);
        K::picture(puzzle.typed(), outcome.as_ref().map(|it| &it.answer), &options)
    }

    fn option_for(&self, language: Language, given: &Flags) -> Option<(String, String)> {
        K::option_for(language, given)
    }

    fn question(&self, case: AnyCase, language: Language) -> Result<Panel> {
        K::question(&typed_case(case), language)
    }

    fn answer_key(&self, case: AnyCase, best: &AnyOutcome, language: Language) -> Result<Panel> {
        K::answer_key(&typed_case(case), &typed::<K>(best), language)
    }

    fn solution(&self, case: AnyCase, best: &AnyOutcome, language: Language) -> Result<Panel> {
        K::solution(&typed_case(case), &typed::<K>(best), language)
    }

    fn begin(&self, any: &AnyShared, puzzle: &AnyPuzzle, start: Start) -> Result<Box<dyn Match>> {
        K::begin(shared::<K>(any), puzzle.typed::<K::Puzzle>().clone(), start)
    }
}
