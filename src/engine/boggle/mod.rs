//! The boggle engine.
