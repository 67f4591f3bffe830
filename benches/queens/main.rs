//! The queens benchmark.

fn main() {}
