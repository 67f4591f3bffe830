//! What guessing each candidate has come to.
//!
//! A tree shrinks by a like factor with each value that is ruled out. So a guess costs the less, the
//! more values go with it, and little if it fails outright. A candidate's cost is a moving average
//! of what it has cost lately. It is all in whole numbers, so every processor makes the same choices.

/// The cost of a guess that rules out nothing. Sixteen of them fit in a lane.
const FULL_COST: u32 = 4095;

/// The cost of one that fails. At 0, lucky failures deep in the tree would count for too much.
const FAILURE_COST: u16 = 300;

/// A new cost counts for one part in this many of the average.
const INERTIA: u32 = 10;

/// The cost of ruling out each number of values: 3% less for each, down to a floor.
const COST_OF_GAIN: [u16; 256] = {
    let (mut costs, mut cost, mut gain) = ([0; 256], (FULL_COST - 8) << 8, 0);
    while gain < 256 {
        costs[gain] = (cost >> 8) as u16 + 8;
        (cost, gain) = (cost * 97 / 100, gain + 1);
    }
    costs
};

/// A digit that an open cell may hold.
#[derive(Clone, Copy, Default)]
pub struct Candidate {
    pub cell: u8,
    /// The place of the digit's bit.
    pub place: u8,
}

pub struct Costs {
    area: usize,
    /// A row of cells for each digit. None is 0.
    pub recent: Vec<u16>,
    /// The sum and the number of all that each candidate has cost.
    totals: Vec<(u64, u64)>,
}

impl Costs {
    pub fn new(side: usize) -> Self {
        let area = side * side;
        Self {
            area,
            recent: vec![FULL_COST as u16; side * area],
            totals: vec![(0, 0); side * area],
        }
    }

    fn index(&self, candidate: Candidate) -> usize {
        usize::from(candidate.place) * self.area + usize::from(candidate.cell)
    }

    pub fn of(&self, candidate: Candidate) -> u16 {
        self.recent[self.index(candidate)]
    }

    /// Takes note of a guess, with the values that there were before it and after, or 0 if it failed.
    pub fn note(&mut self, candidate: Candidate, before: u16, after: u16) {
        let gain = usize::from(before - after).min(COST_OF_GAIN.len() - 1);
        let cost = if after == 0 { FAILURE_COST } else { COST_OF_GAIN[gain] };
        let at = self.index(candidate);
        let (recent, (sum, count)) = (&mut self.recent[at], &mut self.totals[at]);
        (*sum, *count) = (*sum + u64::from(cost), *count + 1);
        *recent = ((u32::from(*recent) * (INERTIA - 1) + u32::from(cost)) / INERTIA) as u16;
    }

    /// Goes over to the averages of all time, which suit the top of the tree better than those of
    /// the corner that the lanes were last in.
    pub fn take_long_view(&mut self) {
        for (recent, &(sum, count)) in self.recent.iter_mut().zip(&self.totals) {
            *recent = sum.checked_div(count).map_or(*recent, |mean| mean as u16);
        }
    }
}
