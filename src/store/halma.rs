//! The halma kind.
