//! A kit for a class: what the students get, and the key apart.

pub(crate) mod kit;
