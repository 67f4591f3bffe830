//! `puzzledb check`.

use std::path::PathBuf;

use puzzledb::text::counted;
use puzzledb::{
    CheckOptions, Database, Error, Job, Kind, Mark, ReadOptions, Result, Source, Verdict, bail,
    fault, values,
};

use super::common::args::{self, FileArgs};
use super::common::context::Context;
use super::common::kind_flags::{KindFlags, TakesFlags};

/// Judge a player's answer and name its first fault, or mark a file of answers
#[derive(clap::Args)]
#[command(after_help = "\
The verdict is `correct`, `legal` (it follows the rules, but is not the best) or `wrong`.
A row whose puzzle cannot be found is `unmarked`. Either of the last two makes the exit status 1.

With --save, a file's answers are kept in the view `attempt`, a row is printed for each player, and
wrong answers are no failure. Editing a puzzle leaves its attempts `unmarked`, and --again marks them.

Examples:
  puzzledb check rockse 1 '[[0,0],[1,1],[2,2],[3,3]]'
  puzzledb check rockse 1 '(-7, [(0,1),(0,1),(1,-1),(0,1),(1,0),(1,0),(0,1)])'
  puzzledb check rockse --answers class.csv --method greedy --horizon 2
  puzzledb check sudoku --answers replies.jsonl --set test --extract --save my-model
  puzzledb check sudoku --answers log.jsonl --puzzle-column doc.puzzle --column resps --extract
  puzzledb check sudoku --again")]
pub(super) struct Args {
    /// The game
    #[arg(value_parser = args::kind())]
    kind: &'static Kind,
    /// The puzzle's id or name
    #[arg(required_unless_present_any = ["answers", "again"], requires = "answer")]
    id: Option<String>,
    /// The answer, as the result view or the paper writes it; - is standard input
    #[arg(allow_hyphen_values = true)]
    answer: Option<String>,
    /// A file with a column of answers, and one of ids, names or the puzzles themselves
    #[arg(long, value_name = "FILE", conflicts_with = "id")]
    answers: Option<PathBuf>,
    /// Look for the puzzles in this set alone
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Mark a reply in prose on what it finally says
    #[arg(long)]
    extract: bool,
    /// Keep the answers as this player's, or as those that a `player` column names
    #[arg(long, value_name = "PLAYER", num_args = 0..=1, default_missing_value = "")]
    save: Option<String>,
    /// Name the run that is saved, instead of its file; equal answers in two runs both count
    #[arg(long, value_name = "NAME", requires = "save")]
    source: Option<String>,
    /// Mark the kept attempts afresh, as after an edit
    #[arg(long, conflicts_with_all = ["id", "answers", "extract", "save", "method"])]
    again: bool,
    /// The header of the answers, or a path such as response.text
    #[arg(long, value_name = "NAME", requires = "answers")]
    column: Option<String>,
    /// The header of the puzzles' ids, names or text, or a path such as doc.puzzle
    #[arg(long, value_name = "NAME", requires = "answers")]
    puzzle_column: Option<String>,
    #[command(flatten)]
    file: FileArgs,
    /// Judge whether the answer is what this method gives, however it breaks ties
    #[arg(long)]
    method: Option<String>,
    #[command(flatten)]
    flags: KindFlags<Self>,
}

impl TakesFlags for Args {
    const JOBS: &[Job] = &[Job::Solve];
}

/// A sort of sheet that one game marks itself, since it is about no stored puzzle.
pub(super) struct OwnSheet {
    pub(super) kind: &'static str,
    /// What tells it from any other, as in "a sheet with ...".
    pub(super) sign: &'static str,
    pub(super) is_one: fn(&Source, &ReadOptions) -> bool,
    pub(super) mark: fn(&Context, &Source, &ReadOptions) -> Result<()>,
}

impl Args {
    pub(super) fn run(self, context: &Context, own_sheets: &[OwnSheet]) -> Result<()> {
        self.flags.check(self.kind, self.method.as_deref())?;
        if self.again {
            return self.mark_again(context);
        }
        let mut read = self.file.options();
        read.column = self.column;
        // The file is read twice, which a pipe cannot be.
        if let Some(file) = self.answers.clone().filter(|path| path.is_file()).map(Source::File)
            && let Some(own) = own_sheets
                .iter()
                .find(|it| it.kind == self.kind.name() && (it.is_one)(&file, &read))
        {
            if self.save.is_some() || self.method.is_some() || self.extract {
                bail!(
                    Usage,
                    "a sheet with {} is about no stored puzzle, so it takes no --save, --method or --extract",
                    own.sign
                );
            }
            return (own.mark)(context, &file, &read);
        }
        let mut options = CheckOptions::default();
        (options.method, options.flags) = (self.method, self.flags.given);
        (options.set, options.extract) = (self.set, self.extract);
        (options.save, options.player) = (self.save.is_some(), self.save);
        (options.source, options.puzzle_column) = (self.source, self.puzzle_column);
        let db = if options.save { context.write_existing()? } else { context.read()? };
        let kind = self.kind.name();
        if let Some(path) = self.answers {
            return sheet(context, &db, kind, (&Source::File(path), &read), &options);
        }
        let (id, mut answer) = self.id.zip(self.answer).unwrap_or_default();
        if answer == "-" {
            answer = Source::File("-".into()).read_to_string()?;
        }
        let Mark { id, verdict, detail, .. } = db.check_with(kind, &id, &answer, &options)?;
        context.table(&["id", "verdict", "detail"], |table| {
            table.row(values![id, verdict.name(), &detail])
        })?;
        if verdict == Verdict::Wrong { Err(Error::input("the answer is wrong")) } else { Ok(()) }
    }

    fn mark_again(self, context: &Context) -> Result<()> {
        if let Some((flag, _)) = self.flags.given.first() {
            bail!(Usage, "--again marks each attempt as it was saved, so it takes no --{flag}");
        }
        let (db, set) = (context.write_existing()?, self.set.as_deref());
        let marked = db.check_again(self.kind.name(), set, &mut context.writer())?;
        let mut done = format!("marked {}", counted(marked.total() - marked.unmarked, "attempt"));
        done.extend(
            (marked.unmarked > 0).then(|| {
                format!("; {} stay unmarked, and their `detail` says why", marked.unmarked)
            }),
        );
        context.note(done);
        Ok(())
    }
}

fn sheet(
    context: &Context,
    db: &Database,
    kind: &str,
    (source, read): (&Source, &ReadOptions),
    options: &CheckOptions,
) -> Result<()> {
    let marked = db.check_sheet_with(kind, source, read, options, &mut context.writer())?;
    if !options.extract && 2 * marked.malformed > marked.total() {
        context.note("most answers are malformed; --extract looks for them inside prose");
    }
    if options.save {
        context.note(marked.describe_saving());
        return Ok(());
    }
    match marked.wrong + if read.skip_bad { 0 } else { marked.unmarked } {
        0 => Ok(()),
        wrong => Err(fault!("wrong or unmarked: {wrong} of {}", marked.total())),
    }
}
