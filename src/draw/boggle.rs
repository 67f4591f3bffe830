//! Drawing boggle.
