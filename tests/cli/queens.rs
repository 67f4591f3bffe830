//! queens, as a user drives it.
