//! What the kernels do to lanes beyond what a back end offers. The compiler makes a few vector
//! instructions of each loop.

use crate::simd::Lanes;

/// Reverses the 16 bits of each lane.
#[inline(always)]
pub fn mirror<V: Lanes>(mut sets: V) -> V {
    for set in sets.lanes_mut() {
        *set = set.reverse_bits();
    }
    sets
}

/// Moves the bits of each lane up by fewer than 16 places, or down if `by` is negative.
#[inline(always)]
pub fn shift<V: Lanes>(mut sets: V, by: i32) -> V {
    if by >= 0 {
        return sets.mul(V::splat(1 << by));
    }
    for set in sets.lanes_mut() {
        *set >>= -by & 15;
    }
    sets
}

/// 2 to the power of `exponent`, which wraps round to 0 from 16 on.
#[inline(always)]
pub fn power_of_two<V: Lanes>(exponent: V) -> V {
    let mut power = exponent.and(V::splat(!15)).if_zero(V::splat(1), V::splat(0));
    for bit in [1, 2, 4, 8] {
        power = exponent.and(V::splat(bit)).if_zero(power, power.mul(V::splat(1 << bit)));
    }
    power
}

/// `slack` over `weight`, rounded down, or else 16 or more if it is that.
#[inline(always)]
pub fn share<V: Lanes>(mut slack: V, weight: u16) -> V {
    let mut quotient = V::splat(0);
    for times in [16, 8, 4, 2, 1] {
        let part = V::splat(weight.saturating_mul(times));
        let lacking = part.sub(slack.min(part));
        quotient = lacking.if_zero(quotient.add(V::splat(times)), quotient);
        slack = lacking.if_zero(slack.sub(part), slack);
    }
    quotient
}
