//! Drawing queens.
