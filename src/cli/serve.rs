//! `puzzledb serve`.

use std::io::{self, Write};

use puzzledb::Result;
use tempfile::NamedTempFile;

use super::common::context::Context;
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
    /// Change nothing; games last until it stops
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
        let is_new = !context.path().exists();
        let server = Server::bind(context.path(), self.port, self.read_only)?;
        context.print(format_args!("{}\n", server.address()))?;
        let (path, new) = (context.path().display(), if is_new { ", a new database" } else { "" });
        context.note(format!("serving {path}{new}; Ctrl-C stops"));
        let page = (!self.no_open).then(|| open_browser(&server.address()));
        if matches!(page, Some(Err(_))) {
            context.note("found no browser to open; go to that address yourself");
        }
        server.run(&context.monitor)
    }
}

/// Opens a page that leads to `address`, and lasts until it is dropped. Any user can read a browser's
/// command line, so the secret goes in a file that only this one can.
fn open_browser(address: &str) -> io::Result<NamedTempFile> {
    let mut page = tempfile::Builder::new().prefix("puzzledb-").suffix(".html").tempfile()?;
    let markup = maud::html! {
        (maud::DOCTYPE)
        meta http-equiv="refresh" content={ "0; url=" (address) };
        title { "puzzledb" }
        a href=(address) { "Open puzzledb" }
    };
    page.write_all(markup.into_string().as_bytes())?;
    open::that_detached(page.path()).map(|()| page)
}
