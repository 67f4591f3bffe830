//! The web app: pages that are made on the server, and a little JavaScript.
//!
//! Like the command line, it uses the public library and nothing else. Each request opens the database and
//! closes it again, so other programs can work on the file meanwhile.

// From outside, the library's structs have no literals and its enums may grow.
#![allow(clippy::field_reassign_with_default, unreachable_patterns)]

mod app;
mod games;
mod gate;
mod jobs;
mod limits;
mod long;
mod message;
mod pages;
mod routes;
mod server;
mod uploads;
mod words;

pub(crate) use server::Server;
