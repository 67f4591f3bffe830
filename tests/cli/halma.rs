//! halma, as a user drives it.
