//! `puzzledb boggle lexicon`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use puzzledb::boggle::{self, WordList, lexicon_name};
use puzzledb::engine::boggle::{Flaw, Letters, WordRules};
use puzzledb::text::counted;
use puzzledb::{Encoding, ReadOptions, Result, Source};

use crate::cli::common::context::Context;
use crate::cli::common::progress::spelt;

/// Import, list, export or remove lists of words
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle lexicon import wfrench /usr/share/dict/french
  puzzledb boggle lexicon import enable enable2k.txt --qu
  puzzledb boggle lexicon export fr")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Import(ImportArgs),
    /// List the lexicons
    #[command(after_help = "Examples:\n  puzzledb boggle lexicon list")]
    List,
    /// Print a lexicon's words, one a line
    #[command(after_help = "Examples:\n  puzzledb boggle lexicon export fr")]
    Export(Named),
    /// Delete a lexicon and its results; `en` and `fr` go back to the built-in lists
    #[command(after_help = "Examples:\n  puzzledb boggle lexicon remove enable")]
    Remove(Named),
}

#[derive(clap::Args)]
struct Named {
    /// The lexicon's name
    #[arg(value_parser = lexicon_name)]
    name: String,
}

/// Load a list of words, one a line; one that replaces another drops its results
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzledb boggle lexicon import enable enable2k.txt --qu
  puzzledb boggle lexicon import big enable2k.txt --qu --shortest 4
  puzzledb boggle lexicon import de de_DE.dic --letters ä=ae,ö=oe,ü=ue
  puzzledb boggle lexicon import es palabras.txt --letters ñ")]
struct ImportArgs {
    #[command(flatten)]
    named: Named,
    /// The list: words, perhaps with counts, definitions or Hunspell flags, or JSON; - is standard input
    file: PathBuf,
    /// A Q tile reads QU, as it always does for `en`
    #[arg(long)]
    qu: bool,
    /// The fewest letters in a word; Big Boggle has 4
    #[arg(long, value_name = "LETTERS", default_value_t = WordRules::default().shortest)]
    shortest: usize,
    /// Letters that do not just lose their accents: ä=ae reads Ä as AE, and ñ keeps Ñ apart from N
    #[arg(long, value_name = "RULES")]
    letters: Option<Letters>,
    /// Take the place of the built-in `en` or `fr` without a warning
    #[arg(long)]
    replace: bool,
    /// The encoding, if it is not UTF-8, UTF-16 or Latin-1
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// How the list is laid out: json, python, hunspell, table, lines, several or first
    #[arg(long, value_name = "NAME")]
    layout: Option<String>,
    /// Leave out the entries that have a capital, such as Lisbon and NASA
    #[arg(long)]
    skip_names: bool,
    /// Print a row for each dropped entry, not for each reason
    #[arg(long)]
    show_dropped: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        match self.command {
            Command::Import(args) => args.run(context),
            Command::List => {
                let lexicons = boggle::lexicons(context.read_if_there()?.as_ref())?;
                context.table(
                    &["name", "word_count", "qu", "source", "shortest", "letters"],
                    |table| {
                        lexicons.iter().try_for_each(|it| {
                            table.row([
                                (&it.name).into(),
                                it.word_count.into(),
                                it.qu.into(),
                                (&it.source).into(),
                                it.shortest.into(),
                                it.letters.as_ref().into(),
                            ])
                        })
                    },
                )
            }
            Command::Export(Named { name }) => {
                let (lexicon, mut out) =
                    (boggle::lexicon(context.read_if_there()?.as_ref(), &name)?, context.out());
                lexicon.words().iter().try_for_each(|word| writeln!(out, "{word}"))?;
                Ok(out.flush()?)
            }
            Command::Remove(Named { name }) => {
                let dropped = boggle::remove_lexicon(&context.write_existing()?, &name)?;
                context.note(format!(
                    "removed the lexicon `{name}` and {}",
                    counted(dropped, "result")
                ));
                Ok(())
            }
        }
    }
}

impl ImportArgs {
    fn run(self, context: &Context) -> Result<()> {
        let mut options = ReadOptions::default();
        options.encoding = self.encoding;
        options.flags.extend(self.layout.map(|name| ("layout".to_owned(), name)));
        options.flags.extend(self.skip_names.then(|| ("skip-names".to_owned(), String::new())));
        let mut rules = WordRules::default();
        (rules.qu, rules.shortest, rules.letters) =
            (self.qu, self.shortest, self.letters.unwrap_or_default());
        let list = WordList::read(&self.named.name, &Source::File(self.file), &options, &rules)?;
        let WordList { name, lexicon, dropped, .. } = &list;
        for note in &list.notes {
            context.note(format!("{}: {}", list.source, spelt(note)));
        }
        let words = counted(lexicon.word_count(), "word");
        let q = if lexicon.qu() { "QU" } else { "Q" };
        let kept = format!("{words} kept, {} dropped; Q reads {q}", dropped.len());
        context.note(match boggle::save_lexicon(&context.write()?, &list)? {
            None => format!("lexicon `{name}` is unchanged: {kept}"),
            Some(0) => format!("lexicon `{name}`: {kept}"),
            Some(old) => format!(
                "lexicon `{name}`: {kept}; {} removed, so solve again",
                counted(old, "old result")
            ),
        });
        if list.hides_built_in && !self.replace {
            context.note(format!(
                "it replaces the built-in `{name}` in this database; `boggle lexicon remove {name}` brings that back"
            ));
        }
        if list.has_accents && rules.letters.is_empty() && !list.hides_built_in {
            context.note(
                "letters lose their accents, unless --letters says otherwise, as in ä=ae or ñ",
            );
        }
        if self.show_dropped {
            return context.table(&["entry", "reason"], |table| {
                dropped.iter().try_for_each(|(entry, flaw)| {
                    table.row([entry.into(), (&flaw.to_string()).into()])
                })
            });
        }
        let mut by_flaw: BTreeMap<Flaw, Vec<&str>> = BTreeMap::new();
        dropped.iter().for_each(|(entry, flaw)| by_flaw.entry(*flaw).or_default().push(entry));
        if by_flaw.is_empty() {
            return Ok(());
        }
        context.table(&["dropped", "reason", "examples"], |table| {
            by_flaw.iter().try_for_each(|(flaw, entries)| {
                let examples = entries.iter().take(4).map(|entry| entry.chars().take(30).collect());
                let examples = examples.collect::<Vec<String>>().join(", ");
                table.row([entries.len().into(), (&flaw.to_string()).into(), (&examples).into()])
            })
        })
    }
}
