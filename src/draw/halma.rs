//! Drawing halma.
