//! What kernels ask of vectors. An operation works lane by lane unless it says otherwise.

/// Lanes of 16 bits.
pub trait Shorts: Copy {
    fn splat(value: u16) -> Self;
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

/// A row of [`Shorts`], as wide as the processor allows.
pub trait Lanes: Shorts {
    /// The number of lanes: 8, 16 or 32.
    const LANES: usize;

    fn lanes(&self) -> &[u16];
    fn lanes_mut(&mut self) -> &mut [u16];
    /// A bit for each lane, set where the lane is zero.
    fn zero_lanes(self) -> u32;
    /// Within each run of 8 lanes, those of `self` and `other` in turn: the first four of each, and
    /// the last four.
    fn zip(self, other: Self) -> (Self, Self);
}

/// A 3x3 table of [`Shorts`].
///
/// It is held in 4x4 lanes, whose last row and column repeat the first. A question about all the
/// lanes then needs no mask.
pub trait Table: Shorts {
    /// The table of `lanes`, which must repeat the first row and column.
    fn load(lanes: &[u16; 16]) -> Self;
    fn store(self) -> [u16; 16];
    /// For each entry, the next in its row and the one after that, wrapping round.
    fn row_mates(self) -> (Self, Self);
    /// For each entry, the next in its column and the one after that, wrapping round.
    fn column_mates(self) -> (Self, Self);
    /// Whether every entry is zero.
    fn is_zero(self) -> bool;
    /// The least entry.
    fn least(self) -> u16;
}

/// A row of 32-bit lanes.
pub trait Words: Copy {
    /// The number of lanes, at most 16.
    const LANES: usize;

    fn splat(value: u32) -> Self;
    /// The first `LANES` numbers of `from`.
    fn load(from: &[u32]) -> Self;
    fn or(self, other: Self) -> Self;
    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;
    /// `self` with its lowest bit cleared.
    fn but_lowest(self) -> Self;
    fn min(self, other: Self) -> Self;
    /// Shifts by fewer than 32 places.
    fn shift_left(self, by: u32) -> Self;
    /// Shifts by fewer than 32 places.
    fn shift_right(self, by: u32) -> Self;
    /// A bit for each lane, set where the lane is not zero.
    fn nonzero_lanes(self) -> u32;
    /// Overwrites the first `LANES` numbers of `to`, starting with the `chosen` lanes.
    fn pack(self, chosen: u32, to: &mut [u32]);
}

/// [`Words`] in up to four *blocks* of 128 bits, which can also be seen as bytes, the lowest first.
pub trait Blocks: Words {
    /// The first 4 numbers of `from`, in every block.
    fn repeat(from: &[u32]) -> Self;
    /// Overwrites the first `LANES` numbers of `to`.
    fn store(self, to: &mut [u32]);
    fn and(self, other: Self) -> Self;
    /// The wrapping sum.
    fn add(self, other: Self) -> Self;
    /// The wrapping product.
    fn mul(self, other: Self) -> Self;
    /// For each byte of `indices`, that byte of the same block of `self`. An index is below 16, or
    /// else is 128, which gives zero.
    fn look_up(self, indices: Self) -> Self;
    /// The number of ones in each byte.
    fn ones_by_byte(self) -> Self;
    /// The sum of all the bytes.
    fn sum_bytes(self) -> u32;
}

/// For each choice among 4 lanes of 32 bits, the byte shuffle that brings them to the front.
#[allow(dead_code, reason = "some processors have the portable back end alone")]
pub const PACKINGS_OF_4: [[u8; 16]; 16] = {
    let (mut table, mut chosen) = ([[0; 16]; 16], 0);
    while chosen < 16 {
        let (mut lanes, mut byte) = (chosen as u8, 0);
        while lanes != 0 {
            table[chosen][byte] = 4 * lanes.trailing_zeros() as u8 + byte as u8 % 4;
            byte += 1;
            if byte % 4 == 0 {
                lanes &= lanes - 1;
            }
        }
        chosen += 1;
    }
    table
};

/// The byte shuffles that give [`Table::row_mates`] for two rows.
#[allow(dead_code, reason = "some processors have the portable back end alone")]
pub const ROW_MATES: [[u8; 16]; 2] = [
    [2, 3, 4, 5, 0, 1, 2, 3, 10, 11, 12, 13, 8, 9, 10, 11],
    [4, 5, 0, 1, 2, 3, 4, 5, 12, 13, 8, 9, 10, 11, 12, 13],
];
