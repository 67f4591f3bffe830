//! `puzzledb check`.

use std::path::PathBuf;

use super::{Context, args};
use crate::error::{Error, Result};
use crate::ops::check::{Mark, Sheet};
use crate::ops::registry::Jobs;
use crate::read::{Input, ReadOptions, Source};
use crate::rows::Value;
use crate::store::kind::Verdict;

/// Judge a player's answer and name its first fault, or mark a class's answers
#[derive(clap::Args)]
#[command(after_help = "\
The verdict is `correct`, `legal` (it follows the rules, but is not the best) or `wrong`.
A row whose puzzle cannot be found is `unmarked`. Either of the last two makes the exit status 1.

Examples:
  puzzledb check rockse 1 '[[0,0],[1,1],[2,2],[3,3]]'
  puzzledb check rockse --answers class.csv")]
pub(super) struct Args {
    /// The game
    #[arg(value_parser = args::kind())]
    kind: &'static Jobs,
    /// The puzzle's id or name
    #[arg(required_unless_present = "answers", requires = "answer")]
    id: Option<String>,
    /// The answer, written as the result view writes it; - is standard input
    #[arg(allow_hyphen_values = true)]
    answer: Option<String>,
    /// A file of id,answer rows; its other columns are printed back
    #[arg(long, value_name = "FILE", conflicts_with = "id")]
    answers: Option<PathBuf>,
}

fn words(mark: &Result<Mark>) -> (&'static str, String) {
    match mark.as_ref().map(|mark| &mark.verdict) {
        Ok(Verdict::Correct(detail)) => ("correct", detail.clone()),
        Ok(Verdict::Legal(detail)) => ("legal", detail.clone()),
        Ok(Verdict::Wrong(fault)) => ("wrong", fault.clone()),
        Err(error) => ("unmarked", error.to_string()),
    }
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let db = context.read()?;
        let Some(path) = self.answers else {
            let (id, mut answer) = self.id.zip(self.answer).unwrap_or_default();
            if answer == "-" {
                answer = Input::open(&Source::File("-".into()), &ReadOptions::default())?.rest()?;
            }
            let mark = (self.kind.check)(&db, &[(id, answer)])?.remove(0)?;
            let (id, (verdict, detail)) = (mark.id, words(&Ok(mark)));
            context.table(&["id", "verdict", "detail"], |printer| {
                printer.row([id.into(), verdict.into(), Value::from(&detail)])
            })?;
            return if verdict == "wrong" {
                Err(Error::input("the answer is wrong"))
            } else {
                Ok(())
            };
        };
        let sheet = Sheet::read(&Source::File(path))?;
        let marks = (self.kind.check)(&db, &sheet.answers)?;
        let mut others: Vec<&str> = Vec::new();
        for (key, _) in sheet.labels.iter().flat_map(|(_, columns)| columns) {
            // A sheet that was marked before has these already.
            if !others.contains(&key.as_str())
                && !["line", "verdict", "detail"].contains(&key.as_str())
            {
                others.push(key);
            }
        }
        context.table(
            &[&["line"], &others[..], &["id", "verdict", "detail"]].concat(),
            |printer| {
                for ((mark, (line, columns)), (puzzle, _)) in
                    marks.iter().zip(&sheet.labels).zip(&sheet.answers)
                {
                    let other = |key: &&str| {
                        columns
                            .iter()
                            .find(|(known, _)| known == key)
                            .map(|(_, value)| value)
                            .into()
                    };
                    let (id, (verdict, detail)) = (
                        mark.as_ref().map_or(Value::guess(puzzle), |mark| mark.id.into()),
                        words(mark),
                    );
                    printer.row(
                        [(*line).into()].into_iter().chain(others.iter().map(other)).chain([
                            id,
                            verdict.into(),
                            (&detail).into(),
                        ]),
                    )?;
                }
                Ok(())
            },
        )?;
        match marks.iter().filter(|mark| matches!(words(mark).0, "wrong" | "unmarked")).count() {
            0 => Ok(()),
            wrong => Err(Error::input(format!("wrong or unmarked: {wrong} of {}", marks.len()))),
        }
    }
}
