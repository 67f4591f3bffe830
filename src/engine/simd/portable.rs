//! The back end for any processor: plain arrays and numbers, which the compiler may vectorise.

use super::pair::{Half, Pair};
use super::{Counters, Kernel, Lanes, Shorts, Vectors, Words};

#[inline(never)]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    struct Types;
    impl Vectors for Types {
        type Lanes = Array;
        type Table = Pair<Array>;
        type Words = Word;
        type Counters = Word;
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

/// One lane. Packing several without a shuffle instruction would be no faster.
#[derive(Clone, Copy)]
struct Word(u32);

macro_rules! inlined {
    ($($method:item)*) => {$(#[inline(always)] $method)*};
}

impl Words for Word {
    const LANES: usize = 1;

    inlined! {
        fn splat(value: u32) -> Self { Self(value) }
        fn load(from: &[u32]) -> Self { Self(from[0]) }
        fn or(self, other: Self) -> Self { Self(self.0 | other.0) }
        fn without(self, other: Self) -> Self { Self(self.0 & !other.0) }
        fn but_lowest(self) -> Self { Self(self.0 & self.0.wrapping_sub(1)) }
        fn min(self, other: Self) -> Self { Self(self.0.min(other.0)) }
        fn shift_left(self, by: u32) -> Self { Self(self.0 << by) }
        fn shift_right(self, by: u32) -> Self { Self(self.0 >> by) }
        fn nonzero_lanes(self) -> u32 { u32::from(self.0 != 0) }
        fn pack(self, _chosen: u32, to: &mut [u32]) { to[0] = self.0 }
    }
}

impl Counters for Word {
    inlined! {
        fn and(self, other: Self) -> Self { Self(self.0 & other.0) }
        fn count_zeros(self, tests: [Self; 4]) -> Self {
            Self(tests.iter().fold(self.0, |count, test| count + u32::from(test.0 == 0)))
        }
        fn total(self) -> u32 { self.0 }
    }
}
