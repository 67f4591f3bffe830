//! The halma benchmark.

fn main() {}
