//! Vectors, and the choice of the instructions that work on them.
//!
//! A *kernel* is a hot loop, written once in safe code over the traits of [`vector`]. A *back end*
//! is an instruction set with a type for each trait. [`Backend::run`] compiles a kernel for every
//! back end and runs the chosen copy. All back ends compute the same values, so they give the same
//! answers.
//!
//! The engine's only `unsafe` code is in the back ends. Their vector types are private, and reach
//! a kernel only through a token that detection alone can make. So wherever a vector exists, its
//! instructions do.

mod kernel;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
#[allow(unsafe_code)]
mod neon;
mod pair;
mod portable;
#[cfg(test)]
mod tests;
mod vector;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

pub(crate) use kernel::{Kernel, Vectors};
pub(crate) use vector::{Blocks, Lanes, Shorts, Table, Words};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Neon),
    #[cfg(target_arch = "x86_64")]
    Sse4(x86::Sse4),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

impl Backend {
    /// Those that run here, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            Some(Instructions::Portable),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            neon::Neon::detect().map(Instructions::Neon),
            #[cfg(target_arch = "x86_64")]
            x86::Sse4::detect().map(Instructions::Sse4),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Instructions::Avx512),
        ];
        all.into_iter().flatten().map(Self)
    }

    /// The fastest that runs here.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(Instructions::Portable))
    }

    /// Its usual name, for reports.
    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Instructions::Neon(_) => "NEON",
            #[cfg(target_arch = "x86_64")]
            Instructions::Sse4(_) => "SSE4",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_) => "AVX-512",
        }
    }

    /// The bits in its widest vector, or `None` if it has no vector instructions.
    pub(crate) fn width(self) -> Option<usize> {
        match self.0 {
            Instructions::Portable => None,
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Instructions::Neon(_) => Some(128),
            #[cfg(target_arch = "x86_64")]
            Instructions::Sse4(_) => Some(128),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => Some(256),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_) => Some(512),
        }
    }

    /// Runs `kernel` with these instructions.
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Instructions::Portable => portable::run(kernel),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Instructions::Neon(token) => token.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Instructions::Sse4(token) => token.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(token) => token.run(kernel),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(token) => token.run(kernel),
        }
    }
}
