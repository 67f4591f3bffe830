//! `puzzledb queens`.
