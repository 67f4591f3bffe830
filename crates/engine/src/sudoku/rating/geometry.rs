//! Cells, houses, candidates and constraints, as numbers and bit sets.
//!
//! Digits count from 0 here. Houses are numbered boxes first, then rows, then columns.

use crate::sudoku::House;

/// A set of cells.
pub type Cells = u128;
/// A set of houses.
pub type Houses = u32;
/// A subset of nine things: of the digits, or of the places in a house.
pub type Nine = u16;

/// Some options of each of a candidate's four constraints, 16 bits apart.
pub type Lanes = u64;

pub const ALL_CELLS: Cells = (1 << 81) - 1;
pub const ALL_HOUSES: Houses = (1 << 27) - 1;
pub const ALL_NINE: Nine = (1 << 9) - 1;

/// The numbers of the first box, row and column.
pub const BOX: usize = 0;
pub const ROW: usize = 9;
pub const COLUMN: usize = 18;

/// An integer read as a set of small numbers.
pub trait Bits: Copy {
    /// The members, least first.
    fn ones(self) -> impl Iterator<Item = usize> + Clone;
    /// The least member.
    fn first(self) -> usize;
    fn has(self, member: usize) -> bool;
    /// Whether there are at least two members.
    fn has_several(self) -> bool;
}

macro_rules! bits {
    ($($int:ty),*) => {$(
        impl Bits for $int {
            #[inline(always)]
            fn ones(mut self) -> impl Iterator<Item = usize> + Clone {
                std::iter::from_fn(move || {
                    let member = (self != 0).then(|| self.first())?;
                    self &= self - 1;
                    Some(member)
                })
            }

            #[inline(always)]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn has(self, member: usize) -> bool {
                self >> member & 1 == 1
            }

            #[inline(always)]
            fn has_several(self) -> bool {
                self & self.wrapping_sub(1) != 0
            }
        }
    )*};
}
bits!(u16, u32, u64, u128);

/// The array whose element `$index` is `$value`, at compile time.
macro_rules! table {
    ($length:literal, $zero:expr, |$index:ident| $value:expr) => {{
        let (mut table, mut $index) = ([$zero; $length], 0);
        while $index < $length {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}
pub(super) use table;

/// The number of members. Baseline x86-64 has no instruction for it, so it is looked up.
#[inline(always)]
pub fn count(set: Nine) -> usize {
    static COUNTS: [u8; 512] = table!(512, 0, |set| set.count_ones() as u8);
    usize::from(COUNTS[usize::from(set & ALL_NINE)])
}

/// The cell at `place` in `house`. Places are in reading order.
#[inline(always)]
pub const fn cell_at(house: usize, place: usize) -> usize {
    static CELLS: [[u8; 9]; 27] = table!(27, [0; 9], |house| table!(9, 0, |place| match house {
        ..ROW => house / 3 * 27 + house % 3 * 3 + place / 3 * 9 + place % 3,
        ROW..COLUMN => (house - ROW) * 9 + place,
        _ => place * 9 + house - COLUMN,
    } as u8));
    CELLS[house][place] as usize
}

/// The box, row and column of `cell`.
#[inline(always)]
pub const fn houses_of(cell: usize) -> [usize; 3] {
    static TABLE: [[u8; 3]; 81] = table!(81, [0; 3], |cell| {
        let (row, column) = (cell / 9, cell % 9);
        [(BOX + row / 3 * 3 + column / 3) as u8, (ROW + row) as u8, (COLUMN + column) as u8]
    });
    [TABLE[cell][0] as usize, TABLE[cell][1] as usize, TABLE[cell][2] as usize]
}

/// The cells of each house.
pub static HOUSE: [Cells; 27] = table!(27, 0, |house| {
    let shape = [0b111 | 0b111 << 9 | 0b111 << 18, 0x1ff, ALL_CELLS / 0x1ff][house / 9];
    shape << cell_at(house, 0)
});

/// The houses of each cell.
pub static HOUSES: [Houses; 81] = table!(81, 0, |cell| {
    let [b, row, column] = houses_of(cell);
    1 << b | 1 << row | 1 << column
});

/// The other cells that each cell *sees*: those that share a house with it.
pub static PEERS: [Cells; 81] = table!(81, 0, |cell| {
    let [b, row, column] = houses_of(cell);
    (HOUSE[b] | HOUSE[row] | HOUSE[column]) ^ 1 << cell
});

/// The cells at `places` in `house`.
pub fn cells_at(house: usize, places: Nine) -> Cells {
    places.ones().fold(0, |cells, place| cells | 1 << cell_at(house, place))
}

/// The places of `house` that are among `cells`.
pub fn places_of(house: usize, cells: Cells) -> Nine {
    (0..9).fold(0, |places, place| places | Nine::from(cells.has(cell_at(house, place))) << place)
}

/// The cells of all `houses`.
pub fn cells_in(houses: Houses) -> Cells {
    houses.ones().fold(0, |cells, house| cells | HOUSE[house])
}

/// The houses that hold any of `cells`.
pub fn houses_with(cells: Cells) -> Houses {
    cells.ones().fold(0, |houses, cell| houses | HOUSES[cell])
}

/// The cells that see all of `cells`.
pub fn common_peers(cells: Cells) -> Cells {
    cells.ones().fold(ALL_CELLS, |peers, cell| peers & PEERS[cell])
}

/// The houses that hold all of `cells`.
pub fn common_houses(cells: Cells) -> Houses {
    cells.ones().fold(ALL_HOUSES, |houses, cell| houses & HOUSES[cell])
}

/// The peers of `cell` that are `among` these: its box, then the rest of its row and column.
pub fn peers_by_house(cell: usize, among: Cells) -> impl Iterator<Item = usize> + Clone {
    let [b, row, column] = houses_of(cell).map(|house| HOUSE[house] & PEERS[cell] & among);
    b.ones().chain((row & !b).ones()).chain((column & !b).ones())
}

/// `houses` in the order that patterns are looked for: boxes, columns, rows.
pub fn in_scan_order(houses: Houses) -> impl Iterator<Item = usize> {
    let rows = Houses::from(ALL_NINE) << ROW;
    let rows_last = u64::from(houses & !rows) | u64::from(houses & rows) << 27;
    rows_last.ones().map(|house| house % 27)
}

/// The public name of a house.
pub fn house_named(house: usize) -> House {
    [House::Box, House::Row, House::Column][house / 9](house % 9)
}

/// The members of `cells` that have no other in their box, row or column, as `kind` says.
///
/// Every house is three groups of three cells at fixed strides, so two rounds of shifts count all
/// nine houses at once, each in its first cell. A multiplication spreads the result back.
#[inline(always)]
pub fn alone_in(kind: usize, cells: Cells) -> Cells {
    let (strides, first_cells) = match kind {
        BOX => ([1, 9], 0b1001001 * (1 | 1 << 27 | 1 << 54)),
        ROW => ([1, 3], HOUSE[COLUMN]),
        _ => ([9, 27], HOUSE[ROW]),
    };
    let (mut some, mut several) = (cells, 0);
    for stride in strides {
        let (second, third) = (some >> stride, some >> (2 * stride));
        several |= several >> stride | several >> (2 * stride);
        several |= some & (second | third) | second & third;
        some |= second | third;
    }
    cells & (first_cells & !several).wrapping_mul(HOUSE[kind])
}

/// A digit in a cell. They are ordered by cell, then digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate(pub u16);

impl Candidate {
    #[inline(always)]
    pub const fn new(cell: usize, digit: usize) -> Self {
        Self((cell * 9 + digit) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline(always)]
    pub fn cell(self) -> usize {
        usize::from(self.0 / 9)
    }

    #[inline(always)]
    pub fn digit(self) -> usize {
        usize::from(self.0 % 9)
    }

    /// The constraints of its cell, box, row and column, each with the option that it is there.
    #[inline(always)]
    pub fn constraints(self) -> &'static [(Constraint, Nine); 4] {
        static TABLE: [[(Constraint, Nine); 4]; 729] =
            table!(729, [(Constraint(0), 0); 4], |candidate| {
                let (cell, digit) = (candidate / 9, candidate % 9);
                let [b, row, column] = houses_of(cell);
                [
                    (Constraint::cell(cell), 1 << digit),
                    (Constraint::house(b, digit), 1 << (cell / 9 % 3 * 3 + cell % 3)),
                    (Constraint::house(row, digit), 1 << (cell % 9)),
                    (Constraint::house(column, digit), 1 << (cell / 9)),
                ]
            });
        &TABLE[self.index()]
    }

    /// The candidates that `lanes` stand for, each with the constraint that it shares with this.
    #[inline(always)]
    pub fn links(self, lanes: Lanes) -> impl Iterator<Item = (Constraint, Self)> {
        let constraints = self.constraints();
        lanes.ones().map(|bit| {
            let constraint = constraints[bit / 16].0;
            (constraint, constraint.option(bit % 16))
        })
    }
}

/// Nine candidates, its *options*, of which exactly one is true: the digits of a cell, or the
/// places of a digit in a house.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Constraint(pub u16);

impl Constraint {
    pub const COUNT: usize = 81 + 27 * 9;

    #[inline(always)]
    pub const fn cell(cell: usize) -> Self {
        Self(cell as u16)
    }

    #[inline(always)]
    pub const fn house(house: usize, digit: usize) -> Self {
        Self((81 + house * 9 + digit) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The house, unless this is the constraint of a cell.
    pub fn in_house(self) -> Option<usize> {
        Some(self.index().checked_sub(81)? / 9)
    }

    /// The candidate that is option number `option`.
    #[inline(always)]
    pub fn option(self, option: usize) -> Candidate {
        static TABLE: [[Candidate; 9]; 324] =
            table!(324, [Candidate(0); 9], |index| table!(9, Candidate(0), |option| match index {
                ..81 => Candidate::new(index, option),
                _ => Candidate::new(cell_at(index / 9 - 9, option), index % 9),
            }));
        TABLE[self.index()][option]
    }

    /// The candidates that are these options.
    #[inline(always)]
    pub fn candidates(self, options: Nine) -> impl Iterator<Item = Candidate> + Clone {
        options.ones().map(move |option| self.option(option))
    }
}

/// A set of candidates: the cells for each digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Candidates(pub [Cells; 9]);

impl Candidates {
    /// Each of `digits` in each of `cells`.
    pub fn product(cells: Cells, digits: Nine) -> Self {
        Self(std::array::from_fn(|digit| if digits.has(digit) { cells } else { 0 }))
    }

    pub fn is_empty(&self) -> bool {
        self.cells() == 0
    }

    /// The cells that have a member.
    pub fn cells(&self) -> Cells {
        self.0.iter().fold(0, |all, cells| all | cells)
    }

    /// The digits that have a member.
    pub fn digits(&self) -> Nine {
        (0..9).fold(0, |digits, digit| digits | Nine::from(self.0[digit] != 0) << digit)
    }

    /// The digits that are members in `cell`.
    pub fn digits_in(&self, cell: usize) -> Nine {
        (0..9).fold(0, |digits, digit| digits | Nine::from(self.0[digit].has(cell)) << digit)
    }

    pub fn insert(&mut self, candidate: Candidate) {
        self.0[candidate.digit()] |= 1 << candidate.cell();
    }

    /// The members, in order.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        self.cells().ones().flat_map(|cell| Constraint::cell(cell).candidates(self.digits_in(cell)))
    }

    pub fn and(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] & other.0[digit]))
    }

    pub fn or(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] | other.0[digit]))
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] & !other.0[digit]))
    }

    /// The cells that have at least 1, 2, 3 and 4 members.
    pub fn crowding(&self) -> [Cells; 4] {
        self.0.iter().fold([0; 4], |[one, two, three, four], cells| {
            [one | cells, two | one & cells, three | two & cells, four | three & cells]
        })
    }
}

impl FromIterator<Candidate> for Candidates {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = Self::default();
        candidates.into_iter().for_each(|candidate| set.insert(candidate));
        set
    }
}
