//! The queens engine.
