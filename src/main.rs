//! The `puzzledb` program.

fn main() -> std::process::ExitCode {
    // glibc hands freed memory back to the kernel past twice the largest block yet freed, and jobs
    // that pass buffers between threads then fault it in again. An untouched block raises that mark.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
    puzzledb::cli::main()
}
