//! Reading statements and commands, from a person or from a pipe.

use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use puzzledb::text::counted;
use puzzledb::{Error, ErrorKind, Query, Result, bail, fault};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};

use super::complete::Names;
use super::state::Shell;
use crate::cli::common::args;
use crate::cli::common::context::Context;
use crate::cli::common::progress::spelt;

/// Run SQL at a prompt, read-only unless --write
#[derive(clap::Args)]
#[command(after_help = "\
A statement ends at its semicolon. Tab completes names, Ctrl-C stops a statement, and .help lists the
shell's own commands. History is kept in ~/.puzzledb_history, or in $PUZZLEDB_HISTORY.

Examples:
  puzzledb shell
  puzzledb shell --write < edits.sql")]
pub(crate) struct Args {
    /// Allow changes; each statement takes effect by itself, unless you BEGIN
    #[arg(long)]
    write: bool,
    /// Stop each statement after this long
    #[arg(long, value_name = "SECS", value_parser = args::seconds)]
    timeout: Option<Duration>,
}

const ROWS_SHOWN: usize = 100;
const LINES_REMEMBERED: usize = 2000;

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let db = if self.write { context.write_noting_creation()? } else { context.read()? };
        let mut shell = Shell {
            context,
            session: db.session()?,
            db,
            style: context.style(),
            timeout: self.timeout,
            width: None,
            max_rows: ROWS_SHOWN,
            is_over: false,
        };
        if io::stdin().is_terminal() {
            converse(&mut shell)?
        } else {
            script(&mut shell, self.write)?
        }
        match self.write && shell.session.is_in_transaction() {
            true => {
                Err(Error::input("a transaction was begun and never committed, so it is undone"))
            }
            false => Ok(()),
        }
    }
}

/// The lines of a statement so far.
#[derive(Default)]
struct Pending(String);

impl Pending {
    /// Takes a line, and gives the command or the statements that it completes.
    fn push(&mut self, line: &str) -> Option<String> {
        let start = line.trim_start_matches('\u{FEFF}').trim();
        if self.0.is_empty() && (start.is_empty() || start.starts_with("--")) {
            return None;
        }
        if self.0.is_empty() && start.starts_with('.') {
            return Some(start.to_owned());
        }
        self.0.extend([if self.0.is_empty() { "" } else { "\n" }, line]);
        (line.contains(';') && Query::is_complete(&self.0)).then(|| std::mem::take(&mut self.0))
    }
}

impl Shell<'_> {
    fn enter(&mut self, text: &str) -> Result<()> {
        if text.starts_with('.') { self.command(text) } else { self.run(Query::new(text), &[]) }
    }
}

fn complaint(error: &Error) -> String {
    spelt(error.message()).replace("`sql --write`", "`shell --write`")
}

/// Goes on past a fault, unless later statements could change the database because of it.
fn script(shell: &mut Shell, stops_at_fault: bool) -> Result<()> {
    let (mut pending, mut faults, mut first_line) = (Pending::default(), 0, 0);
    // The last statement may lack its semicolon.
    let lines = io::stdin().lock().lines().map(|line| line.map(Some)).chain([Ok(None)]);
    for (line, number) in lines.zip(1..) {
        if pending.0.is_empty() {
            first_line = number;
        }
        let text = match line.map_err(|error| Error::at_path("standard input".as_ref(), error))? {
            Some(line) => pending.push(&line),
            None => Some(std::mem::take(&mut pending.0)).filter(|rest| !rest.is_empty()),
        };
        match text.map_or(Ok(()), |text| shell.enter(&text)) {
            Ok(()) if shell.is_over => break,
            Ok(()) => {}
            Err(error) if !matches!(error.kind(), ErrorKind::Input | ErrorKind::Usage) => {
                return Err(error);
            }
            Err(error) => {
                shell.context.note(format!("error: from line {first_line}: {}", complaint(&error)));
                if stops_at_fault {
                    bail!("the rest was not run");
                }
                faults += 1;
            }
        }
    }
    if faults == 0 { Ok(()) } else { Err(fault!("{} failed", counted(faults, "statement"))) }
}

fn converse(shell: &mut Shell) -> Result<()> {
    let (context, failed) =
        (shell.context, |error: ReadlineError| Error::new(ErrorKind::Io, error));
    let config =
        Config::builder().completion_type(CompletionType::List).max_history_size(LINES_REMEMBERED);
    let mut editor = Editor::<Names, FileHistory>::with_config(config.map_err(failed)?.build())
        .map_err(failed)?;
    let named = std::env::var_os("PUZZLEDB_HISTORY").map(PathBuf::from);
    let history = named.or_else(|| Some(std::env::home_dir()?.join(".puzzledb_history")));
    // A shell is of use without its history, which is missing at first and may be read-only.
    let _ = history.as_ref().map(|path| editor.load_history(path));
    context.signals.stay_at_prompt();
    context.note(format!(
        "{}: end SQL with a semicolon; .help lists the commands",
        context.path().display()
    ));
    let mut pending = Pending::default();
    while !shell.is_over {
        if pending.0.is_empty() {
            editor.set_helper(Names::of(shell).ok());
        }
        let prompt = match (pending.0.is_empty(), shell.session.is_in_transaction()) {
            (false, _) => "     ...> ",
            (true, true) => "puzzledb*> ",
            (true, false) => "puzzledb> ",
        };
        let text = match editor.readline(prompt) {
            Ok(line) => pending.push(&line),
            Err(ReadlineError::Interrupted) => {
                pending.0.clear();
                None
            }
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(failed(error)),
        };
        let Some(text) = text else { continue };
        editor.add_history_entry(&text).map_err(failed)?;
        let _ = history.as_ref().map(|path| editor.append_history(path));
        shell.width = editor.dimensions().map(|(columns, _)| columns.into());
        context.monitor.reset();
        match shell.enter(&text) {
            Err(error) if error.kind() == ErrorKind::Interrupted => context.note(complaint(&error)),
            Err(error) => context.note(format!("error: {}", complaint(&error))),
            Ok(()) => {}
        }
        context.monitor.reset();
    }
    Ok(())
}
