//! `puzzledb rockse lab`.

use puzzledb::rockse::{self, Lab};
use puzzledb::text::counted;
use puzzledb::{Result, Selection, bail};

use crate::cli::common::context::Context;
use crate::cli::games::class;

/// The most stored grids in a kit.
const MOST_GRIDS: usize = 100;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    kit: class::LabArgs,
    /// Take this set's grids [default: the paper's example and seven new ones]
    #[arg(long, value_name = "NAME")]
    set: Option<String>,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let mut lab = match &self.set {
            Some(set) => Lab::new(rockse::lab_grids(
                &context.read()?,
                &Selection::of_set(set),
                MOST_GRIDS + 1,
            )?),
            None => Lab::seeded(self.kit.seed)?,
        };
        if lab.grids.len() > MOST_GRIDS {
            bail!("a kit has at most {MOST_GRIDS} grids; `subset --sample` makes a smaller set");
        }
        (lab.seed, lab.language) = (self.kit.seed, self.kit.lang);
        let files = lab.files(&context.monitor.budget())?;
        self.kit.write(context, files, &counted(lab.grids.len(), "grid"))
    }
}
