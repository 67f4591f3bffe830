//! The queens kind.
