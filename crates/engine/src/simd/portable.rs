//! The back end for any processor: plain arrays, which the compiler may vectorise.

use super::pair::{Half, Pair};
use super::{Blocks, Kernel, Lanes, Shorts, Vectors, Words};

#[inline(never)]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    struct Types;
    impl Vectors for Types {
        type Lanes = Array;
        type Table = Pair<Array>;
        type Words = Quad;
        type Blocks = Quad;
    }
    kernel.run::<Types>()
}

/// Its methods are not forced inline. The compiler then turns each loop into a vector operation
/// once, and not once for each use, which takes it many times as long.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Array([u16; 8]);

macro_rules! lane_by_lane {
    ($($name:ident: |$a:ident, $b:ident| $value:expr;)*) => {$(
        #[inline]
        fn $name(mut self, other: Self) -> Self {
            for lane in 0..Self::LANES {
                let ($a, $b) = (self.0[lane], other.0[lane]);
                self.0[lane] = $value;
            }
            self
        }
    )*};
}

impl Shorts for Array {
    #[inline]
    fn splat(value: u16) -> Self {
        Self([value; 8])
    }

    lane_by_lane! {
        and: |a, b| a & b;
        or: |a, b| a | b;
        xor: |a, b| a ^ b;
        without: |a, b| a & !b;
        add: |a, b| a.wrapping_add(b);
        sub: |a, b| a.wrapping_sub(b);
        mul: |a, b| a.wrapping_mul(b);
        min: |a, b| a.min(b);
    }

    #[inline]
    fn count_ones(mut self) -> Self {
        for lane in &mut self.0 {
            *lane = lane.count_ones() as u16;
        }
        self
    }

    #[inline]
    fn if_zero(mut self, then: Self, otherwise: Self) -> Self {
        for lane in &mut self.0 {
            *lane = if *lane == 0 { u16::MAX } else { 0 };
        }
        then.and(self).or(otherwise.without(self))
    }
}

impl Lanes for Array {
    const LANES: usize = 8;

    #[inline]
    fn lanes(&self) -> &[u16] {
        &self.0
    }

    #[inline]
    fn lanes_mut(&mut self) -> &mut [u16] {
        &mut self.0
    }

    #[inline]
    fn zero_lanes(self) -> u32 {
        self.0.iter().rev().fold(0, |bits, &lane| bits << 1 | u32::from(lane == 0))
    }

    #[inline]
    fn zip(self, other: Self) -> (Self, Self) {
        let (a, b) = (self.0, other.0);
        (
            Self([a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]]),
            Self([a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]]),
        )
    }
}

impl Half for Array {
    #[inline]
    fn row_mates(self) -> (Self, Self) {
        let [a, b, c, _, d, e, f, _] = self.0;
        (Self([b, c, a, b, e, f, d, e]), Self([c, a, b, c, f, d, e, f]))
    }

    #[inline]
    fn straddle(self, next: Self) -> Self {
        let ([.., a, b, c, d], [e, f, g, h, ..]) = (self.0, next.0);
        Self([a, b, c, d, e, f, g, h])
    }

    #[inline]
    fn is_zero(self) -> bool {
        self.0 == [0; 8]
    }

    #[inline]
    fn least(self) -> u16 {
        self.0.into_iter().fold(u16::MAX, u16::min)
    }
}

#[derive(Clone, Copy)]
struct Quad([u32; 4]);

impl Quad {
    #[inline]
    fn zip(self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self(std::array::from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

macro_rules! inlined {
    ($($method:item)*) => {$(#[inline] $method)*};
}

impl Words for Quad {
    const LANES: usize = 4;

    inlined! {
        fn splat(value: u32) -> Self { Self([value; 4]) }
        fn load(from: &[u32]) -> Self { Self([from[0], from[1], from[2], from[3]]) }
        fn or(self, other: Self) -> Self { self.zip(other, |a, b| a | b) }
        fn without(self, other: Self) -> Self { self.zip(other, |a, b| a & !b) }
        fn but_lowest(self) -> Self { Self(self.0.map(|lane| lane & lane.wrapping_sub(1))) }
        fn min(self, other: Self) -> Self { self.zip(other, u32::min) }
        fn shift_left(self, by: u32) -> Self { Self(self.0.map(|lane| lane << by)) }
        fn shift_right(self, by: u32) -> Self { Self(self.0.map(|lane| lane >> by)) }
        fn nonzero_lanes(self) -> u32 {
            self.0.iter().rev().fold(0, |bits, &lane| bits << 1 | u32::from(lane != 0))
        }
        fn pack(self, chosen: u32, to: &mut [u32]) {
            let (to, mut kept) = (&mut to[..4], 0);
            for (lane, value) in self.0.into_iter().enumerate() {
                to[kept] = value;
                kept += (chosen >> lane & 1) as usize;
            }
        }
    }
}

impl Blocks for Quad {
    inlined! {
        fn repeat(from: &[u32]) -> Self { Self::load(from) }
        fn store(self, to: &mut [u32]) { to[..4].copy_from_slice(&self.0) }
        fn and(self, other: Self) -> Self { self.zip(other, |a, b| a & b) }
        fn add(self, other: Self) -> Self { self.zip(other, u32::wrapping_add) }
        fn mul(self, other: Self) -> Self { self.zip(other, u32::wrapping_mul) }
        fn look_up(self, indices: Self) -> Self {
            let table = self.0.map(u32::to_le_bytes);
            let entry = |index: u8| table.as_flattened().get(usize::from(index)).map_or(0, |&byte| byte);
            Self(indices.0.map(|lane| u32::from_le_bytes(lane.to_le_bytes().map(entry))))
        }
        fn ones_by_byte(self) -> Self {
            let ones = |byte: u8| byte.count_ones() as u8;
            Self(self.0.map(|lane| u32::from_le_bytes(lane.to_le_bytes().map(ones))))
        }
        fn sum_bytes(self) -> u32 { self.0.into_iter().flat_map(u32::to_le_bytes).map(u32::from).sum() }
    }
}
