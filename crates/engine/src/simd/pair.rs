//! A [`Table`] in two vectors of 128 bits.

use super::vector::{Lanes, Shorts, Table};

/// Eight lanes, seen as two rows of a table.
pub trait Half: Lanes {
    /// As [`Table::row_mates`].
    fn row_mates(self) -> (Self, Self);
    /// The second row of `self` and the first of `next`.
    fn straddle(self, next: Self) -> Self;
    /// Whether every lane is zero.
    fn is_zero(self) -> bool;
    /// The least lane.
    fn least(self) -> u16;
}

/// Rows 0 and 1, then rows 2 and 0.
#[derive(Clone, Copy)]
pub struct Pair<H>(H, H);

macro_rules! half_by_half {
    ($($name:ident($($argument:ident),*);)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: Self),*) -> Self {
            Self(self.0.$name($($argument.0),*), self.1.$name($($argument.1),*))
        }
    )*};
}

impl<H: Half> Shorts for Pair<H> {
    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self(H::splat(value), H::splat(value))
    }

    half_by_half! {
        and(other);
        or(other);
        xor(other);
        without(other);
        add(other);
        sub(other);
        mul(other);
        min(other);
        count_ones();
        if_zero(then, otherwise);
    }
}

impl<H: Half> Table for Pair<H> {
    #[inline(always)]
    fn load(lanes: &[u16; 16]) -> Self {
        let mut table = Self::splat(0);
        table.0.lanes_mut().copy_from_slice(&lanes[..8]);
        table.1.lanes_mut().copy_from_slice(&lanes[8..]);
        table
    }

    #[inline(always)]
    fn store(self) -> [u16; 16] {
        let mut lanes = [0; 16];
        lanes[..8].copy_from_slice(self.0.lanes());
        lanes[8..].copy_from_slice(self.1.lanes());
        lanes
    }

    #[inline(always)]
    fn row_mates(self) -> (Self, Self) {
        let (upper, lower) = (self.0.row_mates(), self.1.row_mates());
        (Self(upper.0, lower.0), Self(upper.1, lower.1))
    }

    #[inline(always)]
    fn column_mates(self) -> (Self, Self) {
        let middle = self.0.straddle(self.1);
        (Self(middle, self.0), Self(self.1, middle))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.or(self.1).is_zero()
    }

    #[inline(always)]
    fn least(self) -> u16 {
        self.0.min(self.1).least()
    }
}
