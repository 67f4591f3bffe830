//! Prepares what the crate embeds, and rebuilds it when an embedded folder changes.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    for folder in ["migrations", "queries"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    list_queries()
}

/// Writes the name and text of each stored query as a Rust slice.
fn list_queries() -> io::Result<()> {
    let mut entries = Vec::new();
    for file in fs::read_dir("queries")? {
        let file = file?.file_name();
        if let Some(name) = file.to_string_lossy().strip_suffix(".sql") {
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/queries/{name}.sql\")");
            entries.push(format!("({name:?}, include_str!({path})),\n"));
        }
    }
    entries.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("queries.rs"), format!("&[\n{}]", entries.concat()))
}
