//! `puzzledb serve`.

use puzzledb::Result;

use super::context::Context;
use crate::web::Server;

/// Browse, query, solve and play in your browser
#[derive(clap::Args)]
#[command(after_help = "\
It listens on this machine only, and prints its address, which holds a secret. Ctrl-C stops it.

Examples:
  puzzledb serve
  puzzledb --db class.db serve --read-only --port 8080 --no-open")]
pub(super) struct Args {
    /// The port; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Change nothing, and keep no games
    #[arg(long)]
    read_only: bool,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        context.signals.wait_for_the_job();
        context.outlast_reader();
        let server = Server::bind(context.path(), self.port, self.read_only)?;
        context.print(format_args!("{}\n", server.address()))?;
        context.note(format!("serving {}; Ctrl-C stops", context.path().display()));
        if !self.no_open && open::that_detached(server.address()).is_err() {
            context.note("found no browser to open; go to that address yourself");
        }
        server.run(&context.monitor)
    }
}
