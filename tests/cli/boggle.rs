//! boggle, as a user drives it.
