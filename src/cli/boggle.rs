//! `puzzledb boggle`.
