//! What a kernel and a back end each provide.

use super::vector::{Blocks, Lanes, Table, Words};

/// The vector types of one back end.
pub(crate) trait Vectors {
    type Lanes: Lanes;
    type Table: Table;
    type Words: Words;
    type Blocks: Blocks;
}

/// Work to be done with vectors.
///
/// `run`, and all that it calls with a vector, must be `#[inline(always)]` and must not touch a
/// vector in a closure. Only then is it compiled with its back end's instructions.
pub(crate) trait Kernel {
    type Output;

    fn run<V: Vectors>(self) -> Self::Output;
}

/// Starts the caller's stack frame on a cache line. The compiler otherwise spills wide vectors
/// wherever they fall, and one that falls across two pages can slow a whole kernel by a third.
#[allow(dead_code, reason = "some processors have the portable back end alone")]
#[inline(always)]
pub(super) fn align_frame() {
    #[repr(align(64))]
    struct Line(u8);
    let line = Line(0);
    std::hint::black_box(&line.0);
}

/// Declares a back end's token, which runs kernels with the `$vectors` if `$detected!` finds every
/// feature.
#[allow(unused_macros, reason = "some processors have the portable back end alone")]
macro_rules! token {
    ($token:ident, $detected:ident, [$($feature:tt),*], { $($vectors:item)* }) => {
        /// Proof that this processor has the instructions.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $token(());

        impl $token {
            pub fn detect() -> Option<Self> {
                ($(std::arch::$detected!($feature))&&*).then_some(Self(()))
            }

            pub fn run<K: $crate::simd::Kernel>(self, kernel: K) -> K::Output {
                struct Types;
                impl $crate::simd::Vectors for Types {
                    $($vectors)*
                }

                $(#[target_feature(enable = $feature)])*
                fn run<K: $crate::simd::Kernel>(kernel: K) -> K::Output {
                    $crate::simd::kernel::align_frame();
                    kernel.run::<Types>()
                }
                // SAFETY: `self` proves that the features were detected.
                unsafe { run(kernel) }
            }
        }
    };
}

/// Writes methods whose bodies are intrinsics.
#[allow(unused_macros, reason = "some processors have the portable back end alone")]
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $output)? {
            // SAFETY: the type is used only behind its token. A pointer is either to the register
            // itself, seen as an array of its size, or to a slice just cut to that size.
            unsafe { $body }
        }
    )*};
}

#[allow(unused_imports, reason = "some processors have the portable back end alone")]
pub(super) use {intrinsics, token};
