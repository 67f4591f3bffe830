//! The back end for 64-bit ARM.

use std::arch::aarch64::*;

use super::kernel::{intrinsics, token};
use super::pair::{Half, Pair};
use super::vector::{PACKINGS_OF_4, ROW_MATES};
use super::{Blocks, Lanes, Shorts, Words};

token!(Neon, is_aarch64_feature_detected, ["neon"], {
    type Lanes = U16x8;
    type Table = Pair<U16x8>;
    type Words = U32x4;
    type Blocks = U32x4;
});

#[derive(Clone, Copy)]
struct U16x8(uint16x8_t);

impl U16x8 {
    intrinsics! {
        fn shuffle(self, order: &[u8; 16]) -> Self {
            Self(vreinterpretq_u16_u8(vqtbl1q_u8(vreinterpretq_u8_u16(self.0), vld1q_u8(order.as_ptr()))))
        }
    }
}

impl Shorts for U16x8 {
    intrinsics! {
        fn splat(value: u16) -> Self { Self(vdupq_n_u16(value)) }
        fn and(self, other: Self) -> Self { Self(vandq_u16(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(vorrq_u16(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(veorq_u16(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(vbicq_u16(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(vaddq_u16(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(vsubq_u16(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(vmulq_u16(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(vminq_u16(self.0, other.0)) }
        fn count_ones(self) -> Self { Self(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(self.0)))) }
        fn if_zero(self, then: Self, otherwise: Self) -> Self {
            Self(vbslq_u16(vceqzq_u16(self.0), then.0, otherwise.0))
        }
    }
}

impl Lanes for U16x8 {
    const LANES: usize = 8;

    intrinsics! {
        fn lanes(&self) -> &[u16] { &*(&raw const self.0).cast::<[u16; 8]>() }
        fn lanes_mut(&mut self) -> &mut [u16] { &mut *(&raw mut self.0).cast::<[u16; 8]>() }
        fn zero_lanes(self) -> u32 {
            let bits = vld1q_u16([1, 2, 4, 8, 16, 32, 64, 128].as_ptr());
            vaddvq_u16(vandq_u16(vceqzq_u16(self.0), bits)).into()
        }
        fn zip(self, other: Self) -> (Self, Self) {
            (Self(vzip1q_u16(self.0, other.0)), Self(vzip2q_u16(self.0, other.0)))
        }
    }
}

impl Half for U16x8 {
    #[inline(always)]
    fn row_mates(self) -> (Self, Self) {
        (self.shuffle(&ROW_MATES[0]), self.shuffle(&ROW_MATES[1]))
    }

    intrinsics! {
        fn straddle(self, next: Self) -> Self { Self(vextq_u16(self.0, next.0, 4)) }
        fn is_zero(self) -> bool { vmaxvq_u32(vreinterpretq_u32_u16(self.0)) == 0 }
        fn least(self) -> u16 { vminvq_u16(self.0) }
    }
}

#[derive(Clone, Copy)]
struct U32x4(uint32x4_t);

impl Words for U32x4 {
    const LANES: usize = 4;

    intrinsics! {
        fn splat(value: u32) -> Self { Self(vdupq_n_u32(value)) }
        fn load(from: &[u32]) -> Self { Self(vld1q_u32(from[..4].as_ptr())) }
        fn or(self, other: Self) -> Self { Self(vorrq_u32(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(vbicq_u32(self.0, other.0)) }
        fn but_lowest(self) -> Self { Self(vandq_u32(self.0, vsubq_u32(self.0, vdupq_n_u32(1)))) }
        fn min(self, other: Self) -> Self { Self(vminq_u32(self.0, other.0)) }
        fn shift_left(self, by: u32) -> Self { Self(vshlq_u32(self.0, vdupq_n_s32(by as i32))) }
        fn shift_right(self, by: u32) -> Self { Self(vshlq_u32(self.0, vdupq_n_s32(-(by as i32)))) }
        fn nonzero_lanes(self) -> u32 {
            vaddvq_u32(vandq_u32(vtstq_u32(self.0, self.0), vld1q_u32([1, 2, 4, 8].as_ptr())))
        }
        fn pack(self, chosen: u32, to: &mut [u32]) {
            let order = vld1q_u8(PACKINGS_OF_4[chosen as usize & 0xf].as_ptr());
            let packed = vqtbl1q_u8(vreinterpretq_u8_u32(self.0), order);
            vst1q_u32(to[..4].as_mut_ptr(), vreinterpretq_u32_u8(packed))
        }
    }
}

impl Blocks for U32x4 {
    intrinsics! {
        fn and(self, other: Self) -> Self { Self(vandq_u32(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(vaddq_u32(self.0, other.0)) }
        fn mul(self, other: Self) -> Self { Self(vmulq_u32(self.0, other.0)) }
        fn repeat(from: &[u32]) -> Self { Self(vld1q_u32(from[..4].as_ptr())) }
        fn store(self, to: &mut [u32]) { vst1q_u32(to[..4].as_mut_ptr(), self.0) }
        fn look_up(self, indices: Self) -> Self {
            let bytes = vqtbl1q_u8(vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(indices.0));
            Self(vreinterpretq_u32_u8(bytes))
        }
        fn ones_by_byte(self) -> Self { Self(vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(self.0)))) }
        fn sum_bytes(self) -> u32 { vaddlvq_u8(vreinterpretq_u8_u32(self.0)).into() }
    }
}
