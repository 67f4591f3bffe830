//! A puzzle part way through its solve.

use super::geometry::*;

/// The digits placed and the pencil marks. Singles need no more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PencilMarks {
    /// As in a `Grid`: from 1, with 0 for a blank.
    pub digits: [u8; 81],
    pub blanks: Cells,
    pub candidates: Candidates,
}

impl PencilMarks {
    /// The givens with every candidate that they allow, unless two of them clash.
    pub fn new(digits: &[u8; 81]) -> Option<Self> {
        let blanks = digits.iter().rev().fold(0, |set, &digit| set << 1 | Cells::from(digit == 0));
        let (mut allowed, mut clash) = ([ALL_CELLS; 9], false);
        for cell in (ALL_CELLS ^ blanks).ones() {
            let places = &mut allowed[usize::from(digits[cell] - 1)];
            clash |= !places.has(cell);
            *places &= !PEERS[cell];
        }
        let candidates = Candidates(allowed.map(|places| places & blanks));
        (!clash).then_some(Self { digits: *digits, blanks, candidates })
    }

    /// The cells that have `digit` as a candidate.
    #[inline(always)]
    pub fn places(&self, digit: usize) -> Cells {
        self.candidates.0[digit]
    }

    /// Writes `digit` in each of `cells` that still allows it when its turn comes.
    #[inline]
    pub fn place(&mut self, cells: Cells, digit: usize) {
        let mut left = cells;
        while left != 0 {
            let cell = left.first();
            self.digits[cell] = digit as u8 + 1;
            self.blanks ^= left & left.wrapping_neg();
            self.candidates.0[digit] &= !PEERS[cell];
            left &= (left - 1) & !PEERS[cell];
        }
        self.candidates.0.iter_mut().for_each(|places| *places &= self.blanks);
    }
}

/// The options that each constraint has left. One that is met has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options([Nine; Constraint::COUNT]);

impl Options {
    pub fn new(candidates: &Candidates) -> Self {
        let mut options = Self([0; Constraint::COUNT]);
        options.toggle_all(candidates);
        options
    }

    /// Removes `candidate` if it is there, and adds it if it is not.
    #[inline(always)]
    pub fn toggle(&mut self, candidate: Candidate) {
        for &(constraint, option) in candidate.constraints() {
            self.0[constraint.index()] ^= option;
        }
    }

    fn toggle_all(&mut self, candidates: &Candidates) {
        for (digit, cells) in candidates.0.iter().enumerate() {
            cells.ones().for_each(|cell| self.toggle(Candidate::new(cell, digit)));
        }
    }

    #[inline(always)]
    pub fn of(&self, constraint: Constraint) -> Nine {
        self.0[constraint.index()]
    }

    /// The other options of the constraints of `candidate`.
    #[inline(always)]
    pub fn rivals(&self, candidate: Candidate) -> Lanes {
        let lanes = candidate.constraints().iter().rev();
        lanes.fold(0, |all, &(constraint, own)| all << 16 | Lanes::from(self.of(constraint) & !own))
    }
}

/// A sheet, indexed by constraint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub sheet: PencilMarks,
    pub options: Options,
}

impl Position {
    pub fn new(sheet: PencilMarks) -> Self {
        Self { options: Options::new(&sheet.candidates), sheet }
    }

    /// Moves on to `sheet`, a later state of the same solve. Returns the candidates that went.
    pub fn advance(&mut self, sheet: &PencilMarks) -> Candidates {
        let gone = self.sheet.candidates.without(&sheet.candidates);
        self.options.toggle_all(&gone);
        self.sheet.clone_from(sheet);
        gone
    }

    /// The candidates of `cell`.
    #[inline(always)]
    pub fn digits(&self, cell: usize) -> Nine {
        self.options.of(Constraint::cell(cell))
    }

    /// The candidates of each place in `house`.
    #[inline(always)]
    pub fn digits_by_place(&self, house: usize) -> [Nine; 9] {
        std::array::from_fn(|place| self.digits(cell_at(house, place)))
    }

    /// The places of each digit in `house`.
    #[inline(always)]
    pub fn places_by_digit(&self, house: usize) -> [Nine; 9] {
        std::array::from_fn(|digit| self.options.of(Constraint::house(house, digit)))
    }

    /// The candidates that `constraint` has left.
    #[inline(always)]
    pub fn rivals(
        &self,
        constraint: Constraint,
    ) -> impl Iterator<Item = Candidate> + Clone + use<> {
        constraint.candidates(self.options.of(constraint))
    }

    /// Every candidate, in order.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        self.sheet.blanks.ones().flat_map(|cell| self.rivals(Constraint::cell(cell)))
    }

    /// The candidates of `cells` that are among `digits`.
    pub fn select(&self, cells: Cells, digits: Nine) -> Candidates {
        self.sheet.candidates.and(&Candidates::product(cells, digits))
    }

    /// The number of blanks in `house`.
    pub fn blanks_in(&self, house: usize) -> usize {
        (self.sheet.blanks & HOUSE[house]).count_ones() as usize
    }
}
