//! `puzzledb sudoku explain`.

use std::io::Write;
use std::path::PathBuf;

use puzzledb::engine::sudoku::rating::{Shape, Step};
use puzzledb::text::{counted, printable, quote};
use puzzledb::{Column, Plan, Result, RowSink, Rows, Source, ValueRef, bail, fault, sudoku};

use super::puzzle::PuzzleArgs;
use crate::cli::common::args::{LimitArgs, ReadArgs, threads};
use crate::cli::common::context::Context;

/// Solve a 9x9 puzzle as a person would, with a sentence or a picture for each step
#[derive(clap::Args)]
#[command(after_help = "\
PUZZLE may be - for standard input, in any format that `import` reads. With --format, the steps are rows.

Examples:
  puzzledb sudoku explain 1
  puzzledb sudoku explain 1 --step 12
  puzzledb sudoku explain 1 --step hardest --output step.svg
  puzzledb sudoku explain - --format jsonl < puzzles.txt")]
pub(super) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Draw a step: its number, hardest, or all
    #[arg(long, value_name = "N", value_parser = Choice::parse)]
    step: Option<Choice>,
    /// Draw the step in this .svg file [default step: hardest]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limit: LimitArgs,
    /// Threads to use on a stream [default: every core]
    #[arg(long, value_name = "N", value_parser = threads())]
    threads: Option<usize>,
    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Number(usize),
    Hardest,
    All,
}

impl Choice {
    fn parse(text: &str) -> Result<Self, String> {
        match (text, text.parse()) {
            ("hardest", _) => Ok(Self::Hardest),
            ("all", _) => Ok(Self::All),
            (_, Ok(number @ 1..)) => Ok(Self::Number(number)),
            _ => Err("expected a number from 1, `hardest` or `all`".to_owned()),
        }
    }

    /// The chosen steps, each with its number. Those after a numbered one are never worked out.
    fn among(self, steps: impl Iterator<Item = Result<Step>>) -> Result<Vec<(usize, Step)>> {
        let needed = if let Self::Number(number) = self { number } else { usize::MAX };
        let mut steps: Vec<_> =
            (1..).zip(steps.take(needed).collect::<Result<Vec<_>>>()?).collect();
        match self {
            Self::Number(number) if number > steps.len() => Err(fault!(
                "there is no step {number}; the solve has {}",
                counted(steps.len(), "step")
            )),
            Self::Number(number) => Ok(steps.split_off(number - 1)),
            Self::Hardest => {
                let first_hardest = steps.into_iter().rev().max_by_key(|(_, step)| step.rating());
                Ok(Vec::from_iter(first_hardest))
            }
            Self::All => Ok(steps),
        }
    }
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let choice = self.step.or(self.output.as_ref().map(|_| Choice::Hardest));
        match choice {
            Some(choice) => self.draw(context, choice),
            None if context.format().is_some() => self.tell(context, &mut context.writer()),
            None => self.tell(context, &mut Prose { out: context.out(), has_begun: false }),
        }
    }

    fn tell(&self, context: &Context, sink: &mut dyn RowSink) -> Result<()> {
        if self.puzzle.is_stream() {
            let (source, read) = (Source::File("-".into()), self.read.options(self.puzzle.flags()));
            let mut plan = Plan::default();
            (plan.threads, plan.timeout) = (self.threads, self.limit.timeout);
            return sudoku::explain_all(&source, &read, &plan, &context.monitor, sink);
        }
        let grid = self.puzzle.grid(context)?;
        let found = sudoku::explain(&grid, &self.limit.budget(&context.monitor), sink)?;
        context.note(format!("rated {} ({}): {}", found.rating, found.level(), found.technique));
        Ok(())
    }

    fn draw(&self, context: &Context, choice: Choice) -> Result<()> {
        if self.puzzle.is_stream() {
            bail!(Usage, "--step and --output draw one puzzle, not a stream");
        }
        if context.format().is_some() {
            bail!(Usage, "--step and --output draw a step; leave out --format");
        }
        if let Some(path) = &self.output {
            if path.extension().is_none_or(|end| !end.eq_ignore_ascii_case("svg")) {
                let found = quote(&path.to_string_lossy());
                bail!(Usage, "found {found}, expected a name that ends in .svg");
            }
            if choice == Choice::All {
                bail!(Usage, "a picture is of one step; give --step a number");
            }
        }
        let grid = self.puzzle.grid(context)?;
        let steps = choice.among(sudoku::steps(&grid, &self.limit.budget(&context.monitor))?)?;
        for (index, (number, step)) in steps.iter().enumerate() {
            let Some(path) = &self.output else {
                let gap = if index == 0 { "" } else { "\n" };
                let drawing = sudoku::step_drawing(step, context.ink());
                context.print(format_args!("{gap}Step {number}: {drawing}"))?;
                continue;
            };
            context.save(path, sudoku::step_picture(step))?;
            context.note(format!(
                "drew step {number}, {}, in {}",
                step.shape().map_or(step.technique().name(), Shape::name),
                path.display()
            ));
        }
        Ok(())
    }
}

/// Prints steps for a reader, a line each. The puzzles of a stream get headings.
struct Prose<W> {
    out: W,
    has_begun: bool,
}

impl<W: Write> RowSink for Prose<W> {
    fn begin(&mut self, _columns: &[Column]) -> Result<()> {
        Ok(())
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        for row in rows.iter() {
            let values = Vec::from_iter(row.values());
            let [ref puzzle @ .., step, technique, rating, _, _, reason] = values[..] else {
                unreachable!("a step has six columns");
            };
            if let ([name, grid], ValueRef::Null | ValueRef::Integer(1)) = (puzzle, step) {
                let gap = if std::mem::replace(&mut self.has_begun, true) { "\n" } else { "" };
                writeln!(self.out, "{gap}{}", printable(format!("{name} {grid}").trim_start()))?;
            }
            match step {
                ValueRef::Integer(step) => {
                    writeln!(self.out, "{step:>3}. {technique} ({rating}): {reason}")?
                }
                _ => writeln!(self.out, "  no steps: {reason}")?,
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }

    fn end(&mut self) -> Result<()> {
        self.flush()
    }
}
