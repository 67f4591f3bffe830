//! The rockse engine.
