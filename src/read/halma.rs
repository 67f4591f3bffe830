//! Reading halma files.
