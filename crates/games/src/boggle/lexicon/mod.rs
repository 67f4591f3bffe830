//! Lists of words: reading them, and having them at hand.

mod entries;
pub(crate) mod filter;
pub(crate) mod lexicons;
pub(crate) mod word_list;
pub(crate) mod words;
