//! The `puzzledb` program. It can reach nothing but the public library.

mod cli;
mod web;

fn main() -> std::process::ExitCode {
    cli::main()
}
