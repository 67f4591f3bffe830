//! Prepares what the crate embeds, and rebuilds it when an embedded folder changes.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    ["migrations", "queries"].into_iter().try_for_each(list_sql)
}

/// Writes the name and text of each of a folder's SQL files as a Rust slice.
fn list_sql(folder: &str) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let mut entries = Vec::new();
    for file in fs::read_dir(folder)? {
        let file = file?.file_name();
        if let Some(name) = file.to_string_lossy().strip_suffix(".sql") {
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{folder}/{name}.sql\")");
            entries.push(format!("({name:?}, include_str!({path})),\n"));
        }
    }
    entries.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join(format!("{folder}.rs")), format!("&[\n{}]", entries.concat()))
}
