//! Prepares what the crate embeds.

#[cfg(any(feature = "lexicon-en", feature = "lexicon-fr"))]
#[path = "build/lexicons.rs"]
mod lexicons;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(any(feature = "lexicon-en", feature = "lexicon-fr"))]
    lexicons::compile()?;
    Ok(())
}
