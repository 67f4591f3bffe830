//! `puzzledb report`.

use std::io::Write;
use std::path::{Path, PathBuf};

use puzzledb::{
    Kind, Language, PageOptions, Paper, Result, Source, WorksheetFiles, WorksheetOptions, bail,
    expect_ending, fault, read_students,
};

use super::common::args;
use super::common::context::Context;

/// Write one self-contained HTML page of charts and pictures, or a worksheet to print
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb report --output report.html
  puzzledb report --worksheet --set demo-sudoku --output handout.pdf --key key.pdf
  puzzledb report --worksheet --set exam --lang fr --students class.txt --limit 4")]
pub(super) struct Args {
    /// Only puzzles of this kind
    #[arg(value_parser = args::kind())]
    kind: Option<&'static Kind>,
    /// Only this set
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
    /// Lay one set out for printing, with the answers on their own pages
    #[arg(long)]
    worksheet: bool,
    #[arg(long, value_name = "N", help = format!(
        "The most puzzles to draw of each set [default: {}; {} in a worksheet]",
        PageOptions::IN_REPORT,
        WorksheetOptions::USUAL_LIMIT
    ))]
    limit: Option<usize>,
    /// The file to write; a worksheet may be a .pdf [default: report.html, or worksheet.html for a worksheet if a report is there]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Only the puzzles that meet this condition on their columns, best result and rating
    #[arg(long = "where", value_name = "SQL")]
    condition: Option<String>,
    #[command(flatten)]
    sheet: SheetArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options of a worksheet")]
struct SheetArgs {
    /// The title [default: the set's name]
    #[arg(long, requires = "worksheet")]
    title: Option<String>,
    /// The language: en or fr [default: en]
    #[arg(long, value_name = "CODE", requires = "worksheet")]
    lang: Option<Language>,
    /// Puzzles on a page [default: up to 6, as their size allows]
    #[arg(long, value_name = "N", requires = "worksheet")]
    per_page: Option<usize>,
    /// Write the answers to this .pdf or .html file, and leave them out of the other
    #[arg(long, value_name = "FILE", requires = "worksheet")]
    key: Option<PathBuf>,
    /// a4, a5, letter, or a size such as 6x9 [default: A4; HTML fits US Letter too]
    #[arg(long, value_name = "SIZE", requires = "worksheet")]
    paper: Option<Paper>,
    /// Use colour, rather than black ink only
    #[arg(long, alias = "color", requires = "worksheet")]
    colour: bool,
    /// Keep all type at 16 pt or more
    #[arg(long, requires = "worksheet")]
    large_print: bool,
    /// Deal each student a different sheet, of --limit puzzles: their number, or a file of names
    #[arg(long, value_name = "N|FILE", requires = "worksheet")]
    students: Option<String>,
    /// The same seed deals the same sheets [default: 0]
    #[arg(long, value_name = "S", requires = "students")]
    seed: Option<u64>,
    /// Keep slurs and obscenities in Boggle's keys
    #[arg(long, requires = "worksheet")]
    unfiltered: bool,
}

impl SheetArgs {
    fn options(self, limit: Option<usize>) -> Result<WorksheetOptions> {
        let mut options = WorksheetOptions::default();
        (options.title, options.language) = (self.title, self.lang.unwrap_or_default());
        (options.limit, options.per_page, options.seed) =
            (limit, self.per_page, self.seed.unwrap_or(0));
        options.unfiltered = self.unfiltered;
        (options.paper, options.colour, options.large_print) =
            (self.paper, self.colour, self.large_print);
        options.students = match self.students.map(|text| text.parse::<u64>().map_err(|_| text)) {
            None => Vec::new(),
            Some(Ok(count @ 1..=10_000)) => vec![String::new(); count as usize],
            Some(Ok(count)) => {
                bail!(Usage, "--students: found {count}, expected 1 to 10000");
            }
            Some(Err(file)) => read_students(&Source::File(file.into()))?,
        };
        Ok(options)
    }
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let (mut selection, mut options) =
            (args::selection(self.kind, self.set), PageOptions::default());
        (selection.condition, options.limit) = (self.condition, self.limit);
        // A deal is kept where it can be.
        let writer = self.sheet.students.as_ref().and_then(|_| context.write_existing().ok());
        let db = writer.map_or_else(|| context.read(), Ok)?;
        let output = self.output.map_or_else(|| usual_name(self.worksheet), Ok)?;
        let key = self.sheet.key.clone();
        if self.worksheet {
            context.signals.wait_for_the_job();
            let class = self.sheet.students.as_deref().map(Path::new);
            let protected = Vec::from_iter(class.into_iter().chain([context.path()]));
            let files = WorksheetFiles::create(&output, key.as_deref(), &protected)?;
            files.finish(db.lay_out_worksheet(&selection, &self.sheet.options(self.limit)?)?)?;
        } else {
            let mut file = context.create(&output)?;
            expect_ending(&output, &["html", "htm"])?;
            file.write_all(db.report(&selection, &options)?.as_bytes())?;
            file.finish()?;
        }
        [output]
            .into_iter()
            .chain(key)
            .for_each(|it| context.note(format!("wrote {}", it.display())));
        Ok(())
    }
}

/// A name that holds nothing yet, or an earlier page of the same sort.
fn usual_name(is_worksheet: bool) -> Result<PathBuf> {
    let (sort, names) = match is_worksheet {
        true => ("worksheet", &["report.html", "worksheet.html"][..]),
        false => ("report", &["report.html"][..]),
    };
    let body = format!("<body class=\"{sort}\">");
    let is_free = |name: &&&str| match std::fs::read(name) {
        Ok(page) => page.is_empty() || String::from_utf8_lossy(&page).contains(&body),
        Err(_) => true,
    };
    names.iter().find(is_free).map(PathBuf::from).ok_or_else(|| {
        let name = names[names.len() - 1];
        fault!("{name} is not a {sort} of puzzledb's; give --output {name} to replace it, or another name")
    })
}
