//! The rater against its peers and the reference ratings.

fn main() {}
