//! The AVX2 and AVX-512 back ends.
//!
//! The vector types are private to this file, and are named only in functions that a token guards.
//! A token comes only from `detect`. So wherever a vector exists, its instructions do.

use std::arch::x86_64::*;

use super::search::Forest;
use super::vector::Vector;
use super::{Grade, Node, sift};

macro_rules! token {
    ($token:ident, $vector:ident, $($feature:tt),*) => {
        /// Proof that this processor has the instructions.
        #[derive(Clone, Copy, Debug)]
        pub struct $token(());

        impl $token {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }

            pub fn sift(self, puzzles: &[&[u8; 81]], report: &mut dyn FnMut(Grade, &Node)) {
                $(#[target_feature(enable = $feature)])*
                fn run(puzzles: &[&[u8; 81]], report: &mut dyn FnMut(Grade, &Node)) {
                    sift::sift::<$vector>(puzzles, report);
                }
                // SAFETY: `self` proves that the features were detected.
                unsafe { run(puzzles, report) }
            }

            pub fn explore(self, forest: &mut Forest<'_>) {
                $(#[target_feature(enable = $feature)])*
                fn run(forest: &mut Forest<'_>) {
                    forest.explore::<$vector>();
                }
                // SAFETY: `self` proves that the features were detected.
                unsafe { run(forest) }
            }
        }
    };
}

token!(Avx2, Ymm, "avx2", "bmi1", "bmi2");
token!(Avx512, Zmm, "avx512bw", "avx512vl", "avx512bitalg", "bmi1", "bmi2");

/// The methods that differ between the back ends only in the intrinsic that they call.
macro_rules! common_methods {
    ($lanes:literal, $splat:ident, $and_not:ident, $($name:ident: $intrinsic:ident),*) => {
        const LANES: usize = $lanes;

        #[inline(always)]
        fn splat(value: u16) -> Self {
            // SAFETY: this type is used only behind its token.
            Self(unsafe { $splat(value as i16) })
        }

        #[inline(always)]
        fn lanes(&self) -> &[u16] {
            // SAFETY: the register has the array's size, a stricter alignment and no padding.
            unsafe { &*(&raw const self.0).cast::<[u16; $lanes]>() }
        }

        #[inline(always)]
        fn lanes_mut(&mut self) -> &mut [u16] {
            // SAFETY: as in `lanes`, and any bits are a valid register.
            unsafe { &mut *(&raw mut self.0).cast::<[u16; $lanes]>() }
        }

        #[inline(always)]
        fn without(self, other: Self) -> Self {
            // SAFETY: this type is used only behind its token.
            Self(unsafe { $and_not(other.0, self.0) })
        }

        $(
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                // SAFETY: this type is used only behind its token.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        )*
    };
}

#[derive(Clone, Copy)]
struct Ymm(__m256i);

impl Vector for Ymm {
    common_methods!(
        16, _mm256_set1_epi16, _mm256_andnot_si256,
        and: _mm256_and_si256, or: _mm256_or_si256, xor: _mm256_xor_si256, add: _mm256_add_epi16,
        sub: _mm256_sub_epi16, mul: _mm256_mullo_epi16, min: _mm256_min_epu16
    );

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: this type is used only behind its token.
        unsafe {
            let by_nibble = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let by_nibble = _mm256_broadcastsi128_si256(by_nibble);
            let low = self.and(Self::splat(0x0f0f));
            let high = Self(_mm256_srli_epi16(self.0, 4)).and(Self::splat(0x0f0f));
            let by_byte = _mm256_add_epi8(
                _mm256_shuffle_epi8(by_nibble, low.0),
                _mm256_shuffle_epi8(by_nibble, high.0),
            );
            Self(_mm256_maddubs_epi16(by_byte, _mm256_set1_epi8(1)))
        }
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: this type is used only behind its token.
        let zero = Self(unsafe { _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256()) });
        then.and(zero).or(otherwise.without(zero))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        // SAFETY: this type is used only behind its token.
        unsafe {
            let zero = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
            let (low, high) = (_mm256_castsi256_si128(zero), _mm256_extracti128_si256(zero, 1));
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u32
        }
    }
}

#[derive(Clone, Copy)]
struct Zmm(__m512i);

impl Vector for Zmm {
    common_methods!(
        32, _mm512_set1_epi16, _mm512_andnot_si512,
        and: _mm512_and_si512, or: _mm512_or_si512, xor: _mm512_xor_si512, add: _mm512_add_epi16,
        sub: _mm512_sub_epi16, mul: _mm512_mullo_epi16, min: _mm512_min_epu16
    );

    #[inline(always)]
    fn count_ones(self) -> Self {
        // SAFETY: this type is used only behind its token.
        Self(unsafe { _mm512_popcnt_epi16(self.0) })
    }

    #[inline(always)]
    fn if_zero(self, then: Self, otherwise: Self) -> Self {
        // SAFETY: this type is used only behind its token.
        Self(unsafe { _mm512_mask_blend_epi16(self.zero_lanes(), otherwise.0, then.0) })
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        // SAFETY: this type is used only behind its token.
        unsafe { _mm512_cmpeq_epi16_mask(self.0, _mm512_setzero_si512()) }
    }
}
