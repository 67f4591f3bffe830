//! The rockse benchmark.

fn main() {}
