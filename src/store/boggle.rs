//! The boggle kind.
