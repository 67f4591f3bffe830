//! The `puzzledb` program.

fn main() -> std::process::ExitCode {
    puzzledb::cli::main()
}
