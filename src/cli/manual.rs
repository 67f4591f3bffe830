//! `puzzledb completions` and `puzzledb man`.

use std::path::PathBuf;

use puzzledb::{Error, Result};

use super::common::context::Context;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  puzzledb completions bash > ~/.local/share/bash-completion/completions/puzzledb"
)]
pub(super) struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

impl CompletionsArgs {
    pub(super) fn run(self, context: &Context, mut program: clap::Command) -> Result<()> {
        // The generator panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "puzzledb", &mut script);
        context.print(String::from_utf8_lossy(&script))
    }
}

/// Print the manual page, or write one for every command
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  puzzledb man | man -l -\n  puzzledb man --output ~/.local/share/man/man1"
)]
pub(super) struct ManArgs {
    /// Write a page for each command into this folder
    #[arg(long, short, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

impl ManArgs {
    pub(super) fn run(self, context: &Context, program: clap::Command) -> Result<()> {
        let Some(folder) = self.output else {
            let mut page = Vec::new();
            clap_mangen::Man::new(program).render(&mut page)?;
            return context.print(String::from_utf8_lossy(&page));
        };
        let written = std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(program, &folder));
        written.map_err(|error| Error::at_path(&folder, error))
    }
}
