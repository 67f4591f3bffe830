//! The x86-64 back ends: 128, 256 and 512 bits.
//!
//! SSE4 is the twin of NEON: the same kernels over the same shapes of vector.

use std::arch::x86_64::*;

use super::kernel::{intrinsics, token};
use super::pair::{Half, Pair};
use super::vector::{PACKINGS_OF_4, ROW_MATES};
use super::{Blocks, Lanes, Shorts, Table, Words};

token!(Sse4, is_x86_feature_detected, ["sse4.1", "popcnt"], {
    type Lanes = Xmm;
    type Table = Pair<Xmm>;
    type Words = Xmm;
    type Blocks = Xmm;
});

token!(Avx2, is_x86_feature_detected, ["avx2", "bmi1", "bmi2", "popcnt"], {
    type Lanes = Ymm;
    type Table = Ymm;
    type Words = Ymm;
    type Blocks = Ymm;
});

token!(
    Avx512,
    is_x86_feature_detected,
    ["avx2", "avx512f", "avx512bw", "avx512vl", "avx512bitalg", "bmi1", "bmi2", "popcnt"],
    {
        type Lanes = Zmm;
        type Table = Ymm;
        type Words = Zmm;
        type Blocks = Zmm;
    }
);

/// The number of ones in each nibble.
const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

intrinsics! {
    fn sum_halves(sums: __m128i) -> u32 {
        _mm_cvtsi128_si32(_mm_add_epi64(sums, _mm_unpackhi_epi64(sums, sums))) as u32
    }
}

#[derive(Clone, Copy)]
struct Xmm(__m128i);

impl Xmm {
    intrinsics! {
        fn bytes(bytes: &[u8; 16]) -> __m128i { _mm_loadu_si128(bytes.as_ptr().cast()) }
    }
}

impl Shorts for Xmm {
    intrinsics! {
        fn splat(value: u16) -> Self { Self(_mm_set1_epi16(value as i16)) }
        fn and(self, other: Self) -> Self { Self(_mm_and_si128(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm_or_si128(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm_xor_si128(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm_andnot_si128(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm_add_epi16(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm_sub_epi16(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(_mm_mullo_epi16(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm_min_epu16(self.0, other.0)) }
        fn count_ones(self) -> Self { Self(_mm_maddubs_epi16(self.ones_by_byte().0, _mm_set1_epi8(1))) }
        fn if_zero(self, then: Self, otherwise: Self) -> Self {
            let zero = _mm_cmpeq_epi16(self.0, _mm_setzero_si128());
            Self(_mm_or_si128(_mm_and_si128(zero, then.0), _mm_andnot_si128(zero, otherwise.0)))
        }
    }
}

impl Lanes for Xmm {
    const LANES: usize = 8;

    intrinsics! {
        fn lanes(&self) -> &[u16] { &*(&raw const self.0).cast::<[u16; 8]>() }
        fn lanes_mut(&mut self) -> &mut [u16] { &mut *(&raw mut self.0).cast::<[u16; 8]>() }
        fn zero_lanes(self) -> u32 {
            let zero = _mm_setzero_si128();
            _mm_movemask_epi8(_mm_packs_epi16(_mm_cmpeq_epi16(self.0, zero), zero)) as u32
        }
        fn zip(self, other: Self) -> (Self, Self) {
            (Self(_mm_unpacklo_epi16(self.0, other.0)), Self(_mm_unpackhi_epi16(self.0, other.0)))
        }
    }
}

impl Half for Xmm {
    intrinsics! {
        fn row_mates(self) -> (Self, Self) {
            let (next, after) = (Self::bytes(&ROW_MATES[0]), Self::bytes(&ROW_MATES[1]));
            (Self(_mm_shuffle_epi8(self.0, next)), Self(_mm_shuffle_epi8(self.0, after)))
        }
        fn straddle(self, next: Self) -> Self { Self(_mm_alignr_epi8(next.0, self.0, 8)) }
        fn is_zero(self) -> bool { _mm_testz_si128(self.0, self.0) != 0 }
        fn least(self) -> u16 { _mm_cvtsi128_si32(_mm_minpos_epu16(self.0)) as u16 }
    }
}

impl Words for Xmm {
    const LANES: usize = 4;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm_set1_epi32(value as i32)) }
        fn load(from: &[u32]) -> Self { Self(_mm_loadu_si128(from[..4].as_ptr().cast())) }
        fn or(self, other: Self) -> Self { Self(_mm_or_si128(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm_andnot_si128(other.0, self.0)) }
        fn but_lowest(self) -> Self {
            Self(_mm_and_si128(self.0, _mm_add_epi32(self.0, _mm_set1_epi32(-1))))
        }
        fn min(self, other: Self) -> Self { Self(_mm_min_epu32(self.0, other.0)) }
        fn shift_left(self, by: u32) -> Self { Self(_mm_sll_epi32(self.0, _mm_cvtsi32_si128(by as i32))) }
        fn shift_right(self, by: u32) -> Self { Self(_mm_srl_epi32(self.0, _mm_cvtsi32_si128(by as i32))) }
        fn nonzero_lanes(self) -> u32 {
            let zero = _mm_cmpeq_epi32(self.0, _mm_setzero_si128());
            _mm_movemask_ps(_mm_castsi128_ps(zero)) as u32 ^ 0xf
        }
        fn pack(self, chosen: u32, to: &mut [u32]) {
            let order = Self::bytes(&PACKINGS_OF_4[chosen as usize & 0xf]);
            _mm_storeu_si128(to[..4].as_mut_ptr().cast(), _mm_shuffle_epi8(self.0, order))
        }
    }
}

impl Blocks for Xmm {
    intrinsics! {
        fn and(self, other: Self) -> Self { Self(_mm_and_si128(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(_mm_add_epi32(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(_mm_mullo_epi32(self.0, other.0)) }
        fn repeat(from: &[u32]) -> Self { Self(_mm_loadu_si128(from[..4].as_ptr().cast())) }
        fn store(self, to: &mut [u32]) { _mm_storeu_si128(to[..4].as_mut_ptr().cast(), self.0) }
        fn look_up(self, indices: Self) -> Self { Self(_mm_shuffle_epi8(self.0, indices.0)) }
        fn ones_by_byte(self) -> Self {
            let (ones, nibble) = (Self::bytes(&ONES), _mm_set1_epi8(0x0f));
            let low = _mm_shuffle_epi8(ones, _mm_and_si128(self.0, nibble));
            let high = _mm_shuffle_epi8(ones, _mm_and_si128(_mm_srli_epi16(self.0, 4), nibble));
            Self(_mm_add_epi8(low, high))
        }
        fn sum_bytes(self) -> u32 { sum_halves(_mm_sad_epu8(self.0, _mm_setzero_si128())) }
    }
}

#[derive(Clone, Copy)]
struct Ymm(__m256i);

impl Ymm {
    intrinsics! {
        fn twice(bytes: &[u8; 16]) -> __m256i { _mm256_broadcastsi128_si256(Xmm::bytes(bytes)) }
        fn halves(self) -> (__m128i, __m128i) {
            (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256(self.0, 1))
        }
    }
}

impl Shorts for Ymm {
    intrinsics! {
        fn splat(value: u16) -> Self { Self(_mm256_set1_epi16(value as i16)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm256_sub_epi16(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(_mm256_mullo_epi16(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu16(self.0, other.0)) }
        fn count_ones(self) -> Self { Self(_mm256_maddubs_epi16(self.ones_by_byte().0, _mm256_set1_epi8(1))) }
        fn if_zero(self, then: Self, otherwise: Self) -> Self {
            let zero = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
            Self(_mm256_or_si256(_mm256_and_si256(zero, then.0), _mm256_andnot_si256(zero, otherwise.0)))
        }
    }
}

impl Lanes for Ymm {
    const LANES: usize = 16;

    intrinsics! {
        fn lanes(&self) -> &[u16] { &*(&raw const self.0).cast::<[u16; 16]>() }
        fn lanes_mut(&mut self) -> &mut [u16] { &mut *(&raw mut self.0).cast::<[u16; 16]>() }
        fn zero_lanes(self) -> u32 {
            let (low, high) = Self(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256())).halves();
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u32
        }
        fn zip(self, other: Self) -> (Self, Self) {
            (Self(_mm256_unpacklo_epi16(self.0, other.0)), Self(_mm256_unpackhi_epi16(self.0, other.0)))
        }
    }
}

impl Table for Ymm {
    intrinsics! {
        fn load(lanes: &[u16; 16]) -> Self { Self(_mm256_loadu_si256(lanes.as_ptr().cast())) }
        fn store(self) -> [u16; 16] { *(&raw const self.0).cast() }
        fn row_mates(self) -> (Self, Self) {
            let (next, after) = (Self::twice(&ROW_MATES[0]), Self::twice(&ROW_MATES[1]));
            (Self(_mm256_shuffle_epi8(self.0, next)), Self(_mm256_shuffle_epi8(self.0, after)))
        }
        fn column_mates(self) -> (Self, Self) {
            let next = _mm256_permute4x64_epi64(self.0, 0b01_00_10_01);
            (Self(next), Self(_mm256_permute4x64_epi64(self.0, 0b10_01_00_10)))
        }
        fn is_zero(self) -> bool { _mm256_testz_si256(self.0, self.0) != 0 }
        fn least(self) -> u16 {
            let (low, high) = self.halves();
            Xmm(_mm_min_epu16(low, high)).least()
        }
    }
}

/// For each choice among 8 lanes, their numbers.
static PACKINGS_OF_8: Packings = {
    let (mut table, mut chosen) = ([[0; 8]; 256], 0);
    while chosen < 256 {
        let (mut lanes, mut next) = (chosen as u8, 0);
        while lanes != 0 {
            table[chosen][next] = lanes.trailing_zeros();
            (lanes, next) = (lanes & (lanes - 1), next + 1);
        }
        chosen += 1;
    }
    Packings(table)
};

#[repr(align(32))]
struct Packings([[u32; 8]; 256]);

impl Words for Ymm {
    const LANES: usize = 8;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm256_set1_epi32(value as i32)) }
        fn load(from: &[u32]) -> Self { Self(_mm256_loadu_si256(from[..8].as_ptr().cast())) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn but_lowest(self) -> Self {
            Self(_mm256_and_si256(self.0, _mm256_add_epi32(self.0, _mm256_set1_epi32(-1))))
        }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu32(self.0, other.0)) }
        fn shift_left(self, by: u32) -> Self { Self(_mm256_sllv_epi32(self.0, _mm256_set1_epi32(by as i32))) }
        fn shift_right(self, by: u32) -> Self { Self(_mm256_srlv_epi32(self.0, _mm256_set1_epi32(by as i32))) }
        fn nonzero_lanes(self) -> u32 {
            let zero = _mm256_cmpeq_epi32(self.0, _mm256_setzero_si256());
            _mm256_movemask_ps(_mm256_castsi256_ps(zero)) as u32 ^ 0xff
        }
        fn pack(self, chosen: u32, to: &mut [u32]) {
            let order = <Self as Words>::load(&PACKINGS_OF_8.0[chosen as usize & 0xff]);
            _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(self.0, order.0))
        }
    }
}

impl Blocks for Ymm {
    intrinsics! {
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi32(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(_mm256_mullo_epi32(self.0, other.0)) }
        fn repeat(from: &[u32]) -> Self { Self(_mm256_broadcastsi128_si256(Xmm::repeat(from).0)) }
        fn store(self, to: &mut [u32]) { _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), self.0) }
        fn look_up(self, indices: Self) -> Self { Self(_mm256_shuffle_epi8(self.0, indices.0)) }
        fn ones_by_byte(self) -> Self {
            let (ones, nibble) = (Self::twice(&ONES), _mm256_set1_epi8(0x0f));
            let low = _mm256_shuffle_epi8(ones, _mm256_and_si256(self.0, nibble));
            let high = _mm256_shuffle_epi8(ones, _mm256_and_si256(_mm256_srli_epi16(self.0, 4), nibble));
            Self(_mm256_add_epi8(low, high))
        }
        fn sum_bytes(self) -> u32 {
            let (low, high) = Self(_mm256_sad_epu8(self.0, _mm256_setzero_si256())).halves();
            sum_halves(_mm_add_epi64(low, high))
        }
    }
}

#[derive(Clone, Copy)]
struct Zmm(__m512i);

impl Shorts for Zmm {
    intrinsics! {
        fn splat(value: u16) -> Self { Self(_mm512_set1_epi16(value as i16)) }
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi16(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm512_sub_epi16(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(_mm512_mullo_epi16(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epu16(self.0, other.0)) }
        fn count_ones(self) -> Self { Self(_mm512_popcnt_epi16(self.0)) }
        fn if_zero(self, then: Self, otherwise: Self) -> Self {
            Self(_mm512_mask_blend_epi16(self.zero_lanes(), otherwise.0, then.0))
        }
    }
}

impl Lanes for Zmm {
    const LANES: usize = 32;

    intrinsics! {
        fn lanes(&self) -> &[u16] { &*(&raw const self.0).cast::<[u16; 32]>() }
        fn lanes_mut(&mut self) -> &mut [u16] { &mut *(&raw mut self.0).cast::<[u16; 32]>() }
        fn zero_lanes(self) -> u32 { _mm512_cmpeq_epi16_mask(self.0, _mm512_setzero_si512()) }
        fn zip(self, other: Self) -> (Self, Self) {
            (Self(_mm512_unpacklo_epi16(self.0, other.0)), Self(_mm512_unpackhi_epi16(self.0, other.0)))
        }
    }
}

impl Words for Zmm {
    const LANES: usize = 16;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(_mm512_set1_epi32(value as i32)) }
        fn load(from: &[u32]) -> Self { Self(_mm512_loadu_si512(from[..16].as_ptr().cast())) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn but_lowest(self) -> Self {
            Self(_mm512_and_si512(self.0, _mm512_add_epi32(self.0, _mm512_set1_epi32(-1))))
        }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epu32(self.0, other.0)) }
        fn shift_left(self, by: u32) -> Self { Self(_mm512_sllv_epi32(self.0, _mm512_set1_epi32(by as i32))) }
        fn shift_right(self, by: u32) -> Self { Self(_mm512_srlv_epi32(self.0, _mm512_set1_epi32(by as i32))) }
        fn nonzero_lanes(self) -> u32 { _mm512_test_epi32_mask(self.0, self.0).into() }
        fn pack(self, chosen: u32, to: &mut [u32]) {
            // Merging into `self` spares Zen a false dependency on the destination register.
            let packed = _mm512_mask_compress_epi32(self.0, chosen as u16, self.0);
            _mm512_storeu_si512(to[..16].as_mut_ptr().cast(), packed)
        }
    }
}

impl Blocks for Zmm {
    intrinsics! {
        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi32(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(_mm512_mullo_epi32(self.0, other.0)) }
        fn repeat(from: &[u32]) -> Self { Self(_mm512_broadcast_i32x4(Xmm::repeat(from).0)) }
        fn store(self, to: &mut [u32]) { _mm512_storeu_si512(to[..16].as_mut_ptr().cast(), self.0) }
        fn look_up(self, indices: Self) -> Self { Self(_mm512_shuffle_epi8(self.0, indices.0)) }
        fn ones_by_byte(self) -> Self { Self(_mm512_popcnt_epi8(self.0)) }
        fn sum_bytes(self) -> u32 {
            _mm512_reduce_add_epi64(_mm512_sad_epu8(self.0, _mm512_setzero_si512())) as u32
        }
    }
}
