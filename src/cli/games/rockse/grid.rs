//! The argument that names one grid.

use puzzledb::engine::rockse::Grid;
use puzzledb::{Result, rockse};

use crate::cli::common::args::given;
use crate::cli::common::context::Context;

#[derive(clap::Args)]
pub(super) struct GridArgs {
    /// The id or name of a stored grid, or a grid such as '[[2,-4],[1,7]]'
    grid: String,
    /// A written grid's default jumps, such as '[(0,1),(1,0)]'
    #[arg(long)]
    jumps: Option<String>,
    /// Its bonus cells, such as '{(1,2):[(1,0)]}'
    #[arg(long)]
    bonus: Option<String>,
}

impl GridArgs {
    pub(super) fn grid(self, context: &Context) -> Result<Grid> {
        let flags = given([("jumps", self.jumps), ("bonus", self.bonus)]);
        rockse::grid(&self.grid, &flags, || context.read())
    }

    /// The same, where a written grid needs no jumps.
    pub(super) fn penalties(mut self, context: &Context) -> Result<Grid> {
        if self.grid.starts_with('[') {
            self.jumps.get_or_insert("[]".to_owned());
        }
        self.grid(context)
    }
}
