//! A grid from a stream of cells, in no more memory than the grid itself takes.

use std::collections::BTreeMap;

use super::rules::{Extent, HOLE};
use super::{Cell, Fault, Grid, Jump};

/// Takes cells in reading order. The width is known only at the end, so until then each row stops at
/// its last cell.
#[derive(Default)]
pub struct GridBuilder {
    extent: Extent,
    penalties: Vec<i64>,
    /// Where each row starts in `penalties`.
    starts: Vec<u32>,
}

impl GridBuilder {
    /// The least memory of a grid that has this cell; `None` if no grid has it.
    pub fn bytes_to_reach(cell: Cell) -> Option<usize> {
        let mut builder = Self::default();
        builder.extent.add(cell, 0).ok().map(|()| builder.bytes())
    }

    /// The memory that the grid would take if it ended here.
    pub fn bytes(&self) -> usize {
        self.extent.rows * (self.extent.columns * size_of::<i64>() + size_of::<u32>())
    }

    /// Adds a cell that comes after all those so far.
    #[inline]
    pub fn push(&mut self, (i, j): Cell, penalty: i64) -> Result<(), Fault> {
        self.extent.add((i, j), penalty)?;
        self.starts.resize(i as usize + 1, self.penalties.len() as u32);
        self.penalties.resize(self.starts[i as usize] as usize + j as usize, HOLE);
        self.penalties.push(penalty);
        Ok(())
    }

    /// The grid of its cells.
    pub fn finish(self, jumps: Vec<Jump>, bonus: BTreeMap<Cell, Vec<Jump>>) -> Result<Grid, Fault> {
        let Self { extent, mut penalties, starts } = self;
        let (mut end, width) = (penalties.len(), extent.columns);
        penalties.resize(extent.rows * width, HOLE);
        // Rows only move towards the end, so the last goes first.
        for (i, start) in starts.into_iter().map(|start| start as usize).enumerate().rev() {
            penalties.copy_within(start..end, i * width);
            penalties[i * width..][end - start..width].fill(HOLE);
            end = start;
        }
        penalties.shrink_to_fit();
        Grid::assemble(extent, penalties, jumps, bonus)
    }
}
