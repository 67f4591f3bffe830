//! What the solver asks of a vector, and a version for any processor.

use super::Node;

/// A row of 16-bit lanes. Every operation works lane by lane.
///
/// Code that is generic over this trait must be `#[inline(always)]` and must not call it from a
/// closure. Only then is it compiled with its back end's instructions.
pub trait Vector: Copy {
    /// The number of lanes, at most 32.
    const LANES: usize;

    fn splat(value: u16) -> Self;
    fn lanes(&self) -> &[u16];
    fn lanes_mut(&mut self) -> &mut [u16];

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// The wrapping sum.
    fn add(self, other: Self) -> Self;
    /// The wrapping difference.
    fn sub(self, other: Self) -> Self;
    /// The wrapping product.
    fn mul(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn count_ones(self) -> Self;
    /// `then` where `self` is zero, and `otherwise` elsewhere.
    fn if_zero(self, then: Self, otherwise: Self) -> Self;
    /// A bit for each lane, set where the lane is zero.
    fn zero_lanes(self) -> u32;

    /// `self` with its lowest bit cleared.
    #[inline(always)]
    fn but_lowest(self) -> Self {
        self.and(self.sub(Self::splat(1)))
    }

    /// `self` where it has one bit, and zero elsewhere.
    #[inline(always)]
    fn single(self) -> Self {
        self.but_lowest().if_zero(self, Self::splat(0))
    }
}

/// Copies a grid out of its lane.
#[inline(always)]
pub fn extract<V: Vector>(cells: &[V; 81], lane: usize, node: &mut Node) {
    for (set, cell) in node.iter_mut().zip(cells) {
        *set = cell.lanes()[lane];
    }
}

/// Copies a grid into a lane.
#[inline(always)]
pub fn insert<V: Vector>(cells: &mut [V; 81], lane: usize, node: &Node) {
    for (cell, &set) in cells.iter_mut().zip(node) {
        cell.lanes_mut()[lane] = set;
    }
}

/// Plain arrays, which the compiler turns into SSE2, NEON or scalar code.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable([u16; 8]);

macro_rules! lane_by_lane {
    ($($name:ident: |$a:ident, $b:ident| $value:expr;)*) => {$(
        #[inline(always)]
        fn $name(mut self, other: Self) -> Self {
            for lane in 0..Self::LANES {
                let ($a, $b) = (self.0[lane], other.0[lane]);
                self.0[lane] = $value;
            }
            self
        }
    )*};
}

impl Vector for Portable {
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; 8])
    }

    #[inline(always)]
    fn lanes(&self) -> &[u16] {
        &self.0
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [u16] {
        &mut self.0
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

    #[inline(always)]
    fn count_ones(mut self) -> Self {
        for lane in &mut self.0 {
            *lane = lane.count_ones() as u16;
        }
        self
    }

    #[inline(always)]
    fn if_zero(mut self, then: Self, otherwise: Self) -> Self {
        for lane in &mut self.0 {
            *lane = if *lane == 0 { u16::MAX } else { 0 };
        }
        then.and(self).or(otherwise.without(self))
    }

    #[inline(always)]
    fn zero_lanes(self) -> u32 {
        self.0.iter().rev().fold(0, |bits, &lane| bits << 1 | u32::from(lane == 0))
    }
}
