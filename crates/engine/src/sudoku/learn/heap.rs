//! The variables in order of how often they took part in recent conflicts.

const ABSENT: u32 = u32::MAX;

/// A binary max-heap of variables, keyed by an activity that decays.
pub struct Activity {
    score: Vec<f64>,
    increment: f64,
    heap: Vec<u32>,
    position: Vec<u32>,
}

impl Activity {
    /// A heap of all variables, with these starting scores, each below 1.
    pub fn new(score: Vec<f64>) -> Self {
        let count = score.len();
        let (heap, position) = (Vec::with_capacity(count), vec![ABSENT; count]);
        let mut activity = Self { score, increment: 1.0, heap, position };
        (0..count).for_each(|variable| activity.insert(variable));
        activity
    }

    pub fn insert(&mut self, variable: usize) {
        if self.position[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.raise(variable, self.heap.len() - 1);
        }
    }

    pub fn bump(&mut self, variable: usize) {
        self.score[variable] += self.increment;
        if self.position[variable] != ABSENT {
            self.raise(variable, self.position[variable] as usize);
        }
    }

    /// Makes earlier bumps count for `factor` of what they did.
    pub fn decay(&mut self, factor: f64) {
        self.increment /= factor;
        if self.increment > 1e100 {
            self.score.iter_mut().for_each(|score| *score *= 1e-100);
            self.increment *= 1e-100;
        }
    }

    /// Removes the most active variable.
    pub fn pop(&mut self) -> Option<usize> {
        let last = self.heap.pop()? as usize;
        let top = self.heap.first().map_or(last, |&top| top as usize);
        if top != last {
            self.lower(last);
        }
        self.position[top] = ABSENT;
        Some(top)
    }

    fn score_at(&self, at: usize) -> f64 {
        self.score[self.heap[at] as usize]
    }

    fn put(&mut self, variable: usize, at: usize) {
        self.heap[at] = variable as u32;
        self.position[variable] = at as u32;
    }

    /// Settles `variable` at `at` or above.
    fn raise(&mut self, variable: usize, mut at: usize) {
        while at > 0 && self.score_at((at - 1) / 2) < self.score[variable] {
            self.put(self.heap[(at - 1) / 2] as usize, at);
            at = (at - 1) / 2;
        }
        self.put(variable, at);
    }

    /// Settles `variable` at the top or below.
    fn lower(&mut self, variable: usize) {
        let mut at = 0;
        while 2 * at + 1 < self.heap.len() {
            let (left, right) = (2 * at + 1, (2 * at + 2).min(self.heap.len() - 1));
            let child = if self.score_at(right) > self.score_at(left) { right } else { left };
            if self.score_at(child) <= self.score[variable] {
                break;
            }
            self.put(self.heap[child] as usize, at);
            at = child;
        }
        self.put(variable, at);
    }
}
