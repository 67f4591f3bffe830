//! `puzzledb halma`.
