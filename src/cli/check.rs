//! `puzzledb check`.

use std::path::PathBuf;

use puzzledb::{Error, Kind, Mark, ReadOptions, Result, Source, Verdict};

use super::args;
use super::context::Context;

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
    kind: &'static Kind,
    /// The puzzle's id or name
    #[arg(required_unless_present = "answers", requires = "answer")]
    id: Option<String>,
    /// The answer, written as the result view writes it; - is standard input
    #[arg(allow_hyphen_values = true)]
    answer: Option<String>,
    /// A file of id,answer rows; its other columns are printed back
    #[arg(long, value_name = "FILE", conflicts_with = "id")]
    answers: Option<PathBuf>,
    /// The header of the column of that file that names the puzzles
    #[arg(long, value_name = "NAME", requires = "answers")]
    column: Option<String>,
    /// The sheet of that file, if it is a workbook in which several hold something
    #[arg(long, value_name = "NAME", requires = "answers")]
    sheet: Option<String>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (db, kind) = (context.read()?, self.kind.name());
        if let Some(path) = self.answers {
            let mut options = ReadOptions::default();
            (options.column, options.sheet) = (self.column, self.sheet);
            let marked =
                db.check_sheet_with(kind, &Source::File(path), &options, &mut context.writer())?;
            return match marked.wrong + marked.unmarked {
                0 => Ok(()),
                wrong => {
                    Err(Error::input(format!("wrong or unmarked: {wrong} of {}", marked.total())))
                }
            };
        }
        let (id, mut answer) = self.id.zip(self.answer).unwrap_or_default();
        if answer == "-" {
            answer = Source::File("-".into()).read_to_string()?;
        }
        let Mark { id, verdict, detail, .. } = db.check(kind, &id, &answer)?;
        context.table(&["id", "verdict", "detail"], |table| {
            table.row([id.into(), verdict.name().into(), (&detail).into()])
        })?;
        if verdict == Verdict::Wrong { Err(Error::input("the answer is wrong")) } else { Ok(()) }
    }
}
