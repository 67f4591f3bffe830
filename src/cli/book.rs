//! `puzzledb book`.

use std::io::Write;
use std::path::{Path, PathBuf};

use puzzledb::{Access, Book, Database, OutputFile, Result, Source, bail, expect_ending};

use super::common::context::Context;

/// Make a book of puzzles from a recipe, as a PDF that is ready for the printer
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb book --example --output book.toml
  puzzledb book book.toml --output book.pdf")]
pub(super) struct Args {
    /// The recipe, in TOML; - is standard input
    #[arg(value_name = "RECIPE", required_unless_present = "example", requires = "output")]
    recipe: Option<PathBuf>,
    /// Print a recipe to start from, or write it to a new file
    #[arg(long, conflicts_with = "recipe")]
    example: bool,
    /// The file to write
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        match (&self.recipe, &self.output) {
            (Some(recipe), Some(output)) => make(context, recipe, output),
            (None, Some(output)) => save_example(context, output),
            (_, None) => context.print(Book::EXAMPLE),
        }
    }
}

fn make(context: &Context, recipe: &Path, output: &Path) -> Result<()> {
    let book = Book::read(&Source::File(recipe.into()))?;
    // Not even the format of an older database is changed.
    let open = || Database::open_with(context.path(), Access::Inspect, &context.monitor);
    let db = context.path().exists().then(open).transpose()?;
    context.signals.wait_for_the_job();
    let mut file =
        OutputFile::create(output, [context.path(), recipe].into_iter().chain(book.files()))?;
    expect_ending(output, &["pdf"])?;
    let pages = book.lay_out(db.as_ref(), &context.monitor)?;
    file.write_all(&pages.pdf()?)?;
    context.monitor.check()?;
    file.finish()?;
    context.note(format!("wrote {}: {} pages", output.display(), pages.count()));
    Ok(())
}

fn save_example(context: &Context, output: &Path) -> Result<()> {
    expect_ending(output, &["toml"])?;
    if output.is_file()
        && std::fs::read(output).is_ok_and(|old| !Book::EXAMPLE.as_bytes().starts_with(&old))
    {
        bail!("{} exists, and may be a recipe of yours; give another name", output.display());
    }
    context.save(output, Book::EXAMPLE)?;
    context.note(format!("wrote {}", output.display()));
    Ok(())
}
