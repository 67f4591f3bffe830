//! The boggle benchmark.

fn main() {}
