//! A program written against the release whose databases are of format 10. Like `released`, it need
//! only compile, and is never edited. It leaves out what that one has.

#![allow(dead_code, clippy::type_complexity)]

mod database;
mod engine;
mod games;

/// Compiles only if the value has the type that is named.
fn has<T>(_: T) {}
