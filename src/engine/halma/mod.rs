//! The halma engine.
