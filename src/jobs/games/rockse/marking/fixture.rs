//! Databases that are built to show up mistakes.

use puzzledb_engine::Rng;
use puzzledb_games::model::{Result, Rows};

use crate::store::Sandbox;

/// With no keys there is no index, so rows come back in the order that they are stored.
const SCHEMA: &str = "
    CREATE TABLE Grille (id_grille INTEGER, nom TEXT);
    CREATE TABLE Cases (id_grille INTEGER, i INTEGER, j INTEGER, penalite INTEGER);
    CREATE TABLE Bonus (id_grille INTEGER, i INTEGER, j INTEGER);
    CREATE TABLE Saut (id_grille INTEGER, code_saut INTEGER, delta_i INTEGER, delta_j INTEGER);";

/// `id0`, `i0` and `j0`.
pub(super) type Case = [i64; 3];

/// The rows of the paper's tables. Each grid that has a row has one in `Grille` too.
#[derive(Clone, Default)]
pub(super) struct Fixture {
    pub(super) cells: Vec<[i64; 4]>,
    pub(super) jumps: Vec<[i64; 4]>,
    pub(super) bonus: Vec<[i64; 3]>,
}

/// Rows, columns, the gap between columns, and the greatest penalty. Small penalties tie, and large ones sort
/// otherwise as text. Long sides and wide gaps defeat sorting by `10 * i + j` and the like.
const SHAPES: [(i64, i64, i64, i64); 12] = [
    (2, 2, 1, 1),
    (2, 2, 1, 9),
    (2, 3, 1, 1),
    (3, 3, 1, 9),
    (3, 3, 1, 1),
    (4, 3, 1, 30),
    (4, 4, 1, 2),
    (3, 4, 400, 9),
    (5, 5, 1, 200),
    (2, 13, 1, 9),
    (13, 2, 1, 1),
    (12, 12, 1, 20),
];

impl Fixture {
    /// Fixtures from the smallest to the largest, each of three grids.
    pub(super) fn all(seed: u64) -> Vec<Self> {
        let fixture = |(shape, index)| {
            let (mut fixture, rng) = (Self::default(), &mut Rng::new(seed, index));
            let mut ids = [1, 2, 3, 7, 12];
            rng.shuffle(&mut ids);
            let (_, _, gap, greatest) = shape;
            fixture.add(ids[0], shape, 3 + rng.below(4), rng);
            fixture.add(ids[1], (3, 3, gap, greatest), 2 + rng.below(3), rng);
            fixture.add(ids[2], (2, 2, gap, greatest), rng.below(2), rng);
            rng.shuffle(&mut fixture.cells);
            rng.shuffle(&mut fixture.jumps);
            fixture
        };
        SHAPES.into_iter().zip(0..).map(fixture).collect()
    }

    fn add(
        &mut self,
        id: i64,
        (rows, columns, gap, greatest): (i64, i64, i64, i64),
        jumps: usize,
        rng: &mut Rng,
    ) {
        for (i, j) in (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j))) {
            let is_corner = [(0, 0), (rows - 1, columns - 1)].contains(&(i, j));
            if is_corner || rng.below(5) > 0 {
                self.cells.push([
                    id,
                    i,
                    j * gap,
                    rng.below(2 * greatest as usize + 1) as i64 - greatest,
                ]);
                self.bonus.extend((rng.below(4) == 0).then_some([id, i, j * gap]));
            }
        }
        let (mut ways, mut codes) = (
            [(0, 1), (1, 0), (1, 1), (1, -1), (0, 2), (2, 1), (-1, 0), (0, -1)],
            [1, 2, 3, 4, 5, 8, 11],
        );
        rng.shuffle(&mut ways);
        rng.shuffle(&mut codes);
        self.jumps.extend(
            ways.iter().zip(codes).take(jumps).map(|(&(di, dj), code)| [id, code, di, dj * gap]),
        );
    }

    pub(super) fn sandbox(&self) -> Result<Sandbox> {
        fn rows<const N: usize>(all: &[[i64; N]]) -> Rows {
            let mut rows = Rows::new(N);
            rows.extend(all.as_flattened().iter().map(|&number| number.into()));
            rows
        }
        let (mut grids, ids) =
            (Rows::new(2), self.cells.iter().chain(&self.jumps).map(|row| row[0]));
        for id in std::collections::BTreeSet::from_iter(ids) {
            grids.push(id).push_display(format_args!("grille {id}"));
        }
        Sandbox::new(
            SCHEMA,
            &[
                ("Grille", grids),
                ("Cases", rows(&self.cells)),
                ("Saut", rows(&self.jumps)),
                ("Bonus", rows(&self.bonus)),
            ],
        )
    }

    /// The fixture without as many rows as can go while it still `fails`.
    pub(super) fn shrunk(mut self, fails: impl Fn(&Self) -> bool) -> Self {
        loop {
            let size = self.size();
            for row in (0..size).rev() {
                if let Some(smaller) = self.without(row).filter(&fails) {
                    self = smaller;
                }
            }
            if self.size() == size {
                return self;
            }
        }
    }

    fn size(&self) -> usize {
        self.cells.len() + self.jumps.len() + self.bonus.len()
    }

    /// Rows are counted through the three tables. The cell of a bonus stays.
    fn without(&self, row: usize) -> Option<Self> {
        let mut smaller = self.clone();
        match row.checked_sub(self.cells.len()) {
            None => {
                let [id, i, j, _] = smaller.cells.remove(row);
                return (!self.bonus.contains(&[id, i, j])).then_some(smaller);
            }
            Some(at) if at < self.jumps.len() => _ = smaller.jumps.remove(at),
            Some(at) => _ = smaller.bonus.remove(at - self.jumps.len()),
        }
        Some(smaller)
    }
}
