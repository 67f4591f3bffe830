//! The kernel's pass on AVX2 and AVX-512: one body, over a vector of 8 or 16 lanes.

use std::arch::x86_64::*;

use super::{BATCH, Pile, ROOM, SLACK, Step};

/// An extension that this processor has: only [`detected`](Self::detected) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extension {
    is_512: bool,
}

impl Extension {
    pub fn detected() -> impl Iterator<Item = Self> {
        let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        let avx512 = avx2 && is_x86_feature_detected!("avx512f");
        [avx2.then_some(Self { is_512: false }), avx512.then_some(Self { is_512: true })]
            .into_iter()
            .flatten()
    }

    pub fn name(self) -> &'static str {
        if self.is_512 { "AVX-512" } else { "AVX2" }
    }

    pub fn pass(self, from: &mut Pile, to: &mut Pile, step: Step) {
        #[target_feature(enable = "avx2,popcnt")]
        fn avx2(from: &mut Pile, to: &mut Pile, step: Step) {
            // SAFETY: this function has the features of `__m256i`.
            unsafe { pass::<__m256i>(from, to, step) }
        }
        #[target_feature(enable = "avx512f,popcnt")]
        fn avx512(from: &mut Pile, to: &mut Pile, step: Step) {
            // SAFETY: this function has the features of `__m512i`.
            unsafe { pass::<__m512i>(from, to, step) }
        }
        // SAFETY: `self` exists only if its features were detected.
        unsafe { if self.is_512 { avx512(from, to, step) } else { avx2(from, to, step) } }
    }
}

/// Lanes of 32 bits.
///
/// # Safety
///
/// Every method needs the processor to have the vector's extension. `load` and `pack` need their
/// pointer to be good for `LANES` numbers.
trait Vector: Copy {
    const LANES: usize;
    /// A choice of lanes, in the form that `pack` wants.
    type Choice: Copy;

    unsafe fn splat(value: u32) -> Self;
    unsafe fn load(from: *const u32) -> Self;
    unsafe fn or(self, other: Self) -> Self;
    /// The bits of `self` that are not in `other`.
    unsafe fn without(self, other: Self) -> Self;
    /// Each lane less its lowest bit.
    unsafe fn clear_lowest(self) -> Self;
    unsafe fn min(self, other: Self) -> Self;
    unsafe fn shift_left(self, by: Self) -> Self;
    unsafe fn shift_right(self, by: Self) -> Self;
    /// The lanes that are not zero, and how many.
    unsafe fn nonzero(self) -> (Self::Choice, usize);
    /// Stores a whole vector that starts with the chosen lanes.
    unsafe fn pack(self, choice: Self::Choice, to: *mut u32);
}

/// [`portable_pass`](super::portable_pass), a vector at a time.
///
/// # Safety
///
/// The processor must have the extension of `V`.
#[inline(always)]
unsafe fn pass<V: Vector>(from: &mut Pile, to: &mut Pile, step: Step) {
    let (start, end) = (from.height.saturating_sub(BATCH), from.height);
    assert!(end + SLACK <= ROOM && to.height + BATCH + SLACK <= ROOM);
    if end < BATCH {
        // Lanes past the end have no square to try and no file left, so they come to nothing.
        from.rows[0][end..end + SLACK].fill(!0);
        from.rows[3][end..end + SLACK].fill(0);
    }
    let (mut kept, mut added) = (start, to.height);
    let (source, target) =
        (from.rows.as_mut_ptr().cast::<u32>(), to.rows.as_mut_ptr().cast::<u32>());
    // SAFETY: the caller vouches for the extension. Each pointer is into one of a pile's four rows,
    // at `kept <= at < end` or at `added <= to.height + BATCH`, and the assertion leaves a whole
    // vector of room after those.
    unsafe {
        let (gap, further) = (V::splat(step.gaps[0]), V::splat(step.gaps[1]));
        let (open, open_after) = (V::splat(step.open[0]), V::splat(step.open[1]));
        let mut at = start;
        while at < end {
            let files = V::load(source.add(at));
            let left = V::load(source.add(ROOM + at));
            let right = V::load(source.add(2 * ROOM + at));
            let untried = V::load(source.add(3 * ROOM + at));
            at += V::LANES;

            let others = untried.clear_lowest();
            let (choice, count) = others.nonzero();
            for (row, value) in [files, left, right, others].into_iter().enumerate() {
                value.pack(choice, source.add(row * ROOM + kept));
            }
            kept += count;

            let queen = untried.without(others);
            let files = files.or(queen);
            let left = left.or(queen).shift_left(gap);
            let right = right.or(queen).shift_right(gap);
            let next = open.without(files.or(left).or(right));
            let attacked = files.or(left.shift_left(further)).or(right.shift_right(further));
            let (choice, count) = next.min(open_after.without(attacked)).nonzero();
            for (row, value) in [files, left, right, next].into_iter().enumerate() {
                value.pack(choice, target.add(row * ROOM + added));
            }
            added += count;
        }
    }
    (from.height, to.height) = (kept, added);
}

/// For each set of 8 lanes that are zero, the numbers of the others.
static PACKINGS: Packings = {
    let (mut table, mut zeros) = ([[0; 8]; 256], 0);
    while zeros < 256 {
        let (mut lanes, mut next) = (!(zeros as u8), 0);
        while lanes != 0 {
            table[zeros][next] = lanes.trailing_zeros();
            (lanes, next) = (lanes & (lanes - 1), next + 1);
        }
        zeros += 1;
    }
    Packings(table)
};

#[repr(align(32))]
struct Packings([[u32; 8]; 256]);

/// Writes methods whose bodies are intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        unsafe fn $name($($parameters)*) $(-> $output)? {
            // SAFETY: the trait's contract gives the extension and the room behind any pointer.
            unsafe { $body }
        }
    )*};
}

impl Vector for __m256i {
    const LANES: usize = 8;
    type Choice = Self;

    intrinsics! {
        fn splat(value: u32) -> Self { _mm256_set1_epi32(value as i32) }
        fn load(from: *const u32) -> Self { _mm256_loadu_si256(from.cast()) }
        fn or(self, other: Self) -> Self { _mm256_or_si256(self, other) }
        fn without(self, other: Self) -> Self { _mm256_andnot_si256(other, self) }
        fn clear_lowest(self) -> Self { _mm256_and_si256(self, _mm256_add_epi32(self, Self::splat(!0))) }
        fn min(self, other: Self) -> Self { _mm256_min_epu32(self, other) }
        fn shift_left(self, by: Self) -> Self { _mm256_sllv_epi32(self, by) }
        fn shift_right(self, by: Self) -> Self { _mm256_srlv_epi32(self, by) }
        fn nonzero(self) -> (Self, usize) {
            let zeros = _mm256_cmpeq_epi32(self, Self::splat(0));
            let zeros = _mm256_movemask_ps(_mm256_castsi256_ps(zeros)) as usize;
            (Self::load(PACKINGS.0[zeros].as_ptr()), 8 - zeros.count_ones() as usize)
        }
        fn pack(self, choice: Self, to: *mut u32) {
            _mm256_storeu_si256(to.cast(), _mm256_permutevar8x32_epi32(self, choice))
        }
    }
}

impl Vector for __m512i {
    const LANES: usize = 16;
    type Choice = __mmask16;

    intrinsics! {
        fn splat(value: u32) -> Self { _mm512_set1_epi32(value as i32) }
        fn load(from: *const u32) -> Self { _mm512_loadu_si512(from.cast()) }
        fn or(self, other: Self) -> Self { _mm512_or_si512(self, other) }
        fn without(self, other: Self) -> Self { _mm512_andnot_si512(other, self) }
        fn clear_lowest(self) -> Self { _mm512_and_si512(self, _mm512_add_epi32(self, Self::splat(!0))) }
        fn min(self, other: Self) -> Self { _mm512_min_epu32(self, other) }
        fn shift_left(self, by: Self) -> Self { _mm512_sllv_epi32(self, by) }
        fn shift_right(self, by: Self) -> Self { _mm512_srlv_epi32(self, by) }
        fn nonzero(self) -> (__mmask16, usize) {
            let lanes = _mm512_test_epi32_mask(self, self);
            (lanes, lanes.count_ones() as usize)
        }
        fn pack(self, choice: __mmask16, to: *mut u32) {
            // Merging into `self` spares Zen a false dependency on the destination register.
            _mm512_storeu_si512(to.cast(), _mm512_mask_compress_epi32(self, choice, self))
        }
    }
}
