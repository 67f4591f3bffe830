//! The paper's section 1: how many complete grids there are.
//!
//! Order 2 can be enumerated. For order 3, note that a band constrains the others only through the
//! set of digits in each of its columns: its *profile*. Relabelling digits and reordering columns and
//! boxes sorts the profiles into a few classes, so the rest of the grid is counted once for each class.

use rustc_hash::FxHashMap;

use super::board::Board;
use super::rules::{Order, digits, ones};

/// The number of complete grids, by visiting each in lexicographic order. Only order 2 ends in time.
pub fn count_by_enumeration(order: Order) -> u128 {
    fn completions(board: &mut Board) -> u128 {
        let Some(cell) = board.blanks().next() else { return 1 };
        let mut count = 0;
        for digit in digits(board.candidates(cell)) {
            board.place(cell, digit);
            count += completions(board);
            board.erase(cell);
        }
        count
    }
    completions(&mut Board::empty(order))
}

/// First bands of order 3 that have the same number of completions by symmetry.
#[derive(Clone, Copy, Debug)]
pub struct BandClass {
    /// The number of bands in the class.
    pub bands: u64,
    /// The number of complete grids that start with any one of them.
    pub completions: u64,
}

impl BandClass {
    /// The number of complete grids whose first band is in the class.
    pub fn grids(&self) -> u128 {
        u128::from(self.bands) * u128::from(self.completions)
    }
}

/// The digits of a box as three sets of three: its columns or its rows.
type Split = [u32; 3];

const ALL: u32 = 0o777;
const STANDARD: Split = [0o7, 0o70, 0o700];

/// The classes of first bands.
pub fn band_classes() -> Vec<BandClass> {
    let profiles = Profiles::new();
    let (class_of, members) = profiles.classes();
    let bands: Vec<u64> =
        members.iter().map(|class| count_bands(profiles.boxes(class[0]))).collect();
    let bands_of: Vec<u64> = class_of.iter().map(|&class| bands[class]).collect();
    // A numbered profile stands for any split of its first box, and any order of the others' columns.
    let copies = ordered_splits().count() as u64 * 6 * 6;
    let class = |(class, bands): (&Vec<usize>, u64)| BandClass {
        bands: copies * class.len() as u64 * bands,
        completions: profiles.completions(profiles.boxes(class[0]), &bands_of),
    };
    members.iter().zip(bands).map(class).collect()
}

fn ordered_splits() -> impl Iterator<Item = Split> {
    let triples = || (0..=ALL).filter(|set| set.count_ones() == 3);
    triples()
        .flat_map(move |a| triples().filter(move |b| a & b == 0).map(move |b| [a, b, ALL ^ a ^ b]))
}

/// Whether each of `rows` takes one digit from each of `columns`.
fn crosses(rows: Split, columns: Split) -> bool {
    rows.iter().all(|row| columns.iter().all(|column| (row & column).count_ones() == 1))
}

/// The number of bands whose boxes have these columns.
fn count_bands(boxes: [Split; 3]) -> u64 {
    let rows_of = |columns| ordered_splits().filter(|&rows| crosses(rows, columns)).collect();
    let (first, second): (Vec<Split>, Vec<Split>) = (rows_of(boxes[0]), rows_of(boxes[1]));
    let fits = |a: &Split, b: &Split| {
        (0..3).all(|row| a[row] & b[row] == 0)
            && crosses([0, 1, 2].map(|row| ALL ^ a[row] ^ b[row]), boxes[2])
    };
    first.iter().map(|a| second.iter().filter(|b| fits(a, b)).count() as u64).sum()
}

/// The relabelling that makes `split` standard, as the new bit of each digit.
fn standardising(split: Split) -> [usize; 9] {
    let mut labels = [0; 9];
    for (label, digit) in split.into_iter().flat_map(ones).enumerate() {
        labels[digit] = label;
    }
    labels
}

/// Numbers the profiles whose first box is standard, ignoring the order of each box's columns.
struct Profiles {
    splits: Vec<Split>,
    numbers: FxHashMap<Split, usize>,
}

impl Profiles {
    fn new() -> Self {
        let splits: Vec<Split> = ordered_splits().filter(|split| split.is_sorted()).collect();
        Self { numbers: splits.iter().copied().zip(0..).collect(), splits }
    }

    fn boxes(&self, profile: usize) -> [Split; 3] {
        let count = self.splits.len();
        [STANDARD, self.splits[profile / count], self.splits[profile % count]]
    }

    /// The number of `split` once relabelled.
    fn split_number(&self, split: Split, labels: &[usize; 9]) -> usize {
        let mut split: Split = split.map(|set| ones(set).map(|digit| 1 << labels[digit]).sum());
        split.sort_unstable();
        self.numbers[&split]
    }

    /// The class of each profile, and the profiles of each class.
    fn classes(&self) -> (Vec<usize>, Vec<Vec<usize>>) {
        // Together these generate the relabellings that keep the standard split.
        const RELABELLINGS: [[usize; 9]; 4] = [
            [1, 0, 2, 3, 4, 5, 6, 7, 8],
            [1, 2, 0, 3, 4, 5, 6, 7, 8],
            [3, 4, 5, 0, 1, 2, 6, 7, 8],
            [3, 4, 5, 6, 7, 8, 0, 1, 2],
        ];
        let count = self.splits.len();
        let number =
            |b, c, labels| self.split_number(b, &labels) * count + self.split_number(c, &labels);
        let mut class_of = vec![usize::MAX; count * count];
        let mut classes = Vec::new();
        for start in 0..class_of.len() {
            let (mut members, mut reached) = (Vec::new(), vec![start]);
            while let Some(profile) = reached.pop() {
                if class_of[profile] == usize::MAX {
                    class_of[profile] = classes.len();
                    members.push(profile);
                    let [a, b, c] = self.boxes(profile);
                    reached.extend(RELABELLINGS.map(|labels| number(b, c, labels)));
                    reached
                        .extend([number(c, b, standardising(a)), number(a, c, standardising(b))]);
                }
            }
            if !members.is_empty() {
                classes.push(members);
            }
        }
        (class_of, classes)
    }

    /// The ways to fill two more bands under one whose boxes have these columns.
    fn completions(&self, boxes: [Split; 3], bands_of: &[u64]) -> u64 {
        // Each way to split the box below also settles the box below that.
        let [first, second, third] = boxes.map(|top| -> Vec<[Split; 2]> {
            let middles = ordered_splits().filter(|middle| (0..3).all(|k| middle[k] & top[k] == 0));
            middles.map(|middle| [middle, [0, 1, 2].map(|k| ALL ^ top[k] ^ middle[k])]).collect()
        });
        let mut total = 0;
        for lower in first {
            let labels = lower.map(standardising);
            let numbers =
                |lower: &[Split; 2]| [0, 1].map(|k| self.split_number(lower[k], &labels[k]));
            let thirds: Vec<_> = third.iter().map(numbers).collect();
            for b in second.iter().map(numbers) {
                for c in &thirds {
                    let bands = |band: usize| bands_of[b[band] * self.splits.len() + c[band]];
                    total += bands(0) * bands(1);
                }
            }
        }
        total
    }
}
