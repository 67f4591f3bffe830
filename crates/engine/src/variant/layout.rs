//! The houses that a grid has before any rule is added.

use super::grid::{Cell, Size};

/// A grid's size, and its boxes and jigsaw regions. It may have either, both or neither.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    size: Size,
    has_boxes: bool,
    regions: Vec<Vec<Cell>>,
}

/// Why labels make no jigsaw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// There is not one label for each cell.
    #[error("the jigsaw has {found} cells, and the grid {expected}")]
    Area {
        /// The labels.
        found: usize,
        /// The cells of the grid.
        expected: usize,
    },
    /// A region has more or fewer cells than a row.
    #[error("the jigsaw region of {first} has {found} cells, not {expected}")]
    Region {
        /// Its first cell.
        first: Cell,
        /// Its cells.
        found: usize,
        /// The cells of a row.
        expected: usize,
    },
}

impl Layout {
    /// Rows, columns and the usual boxes, if the size has any.
    pub fn boxed(size: Size) -> Self {
        Self { size, has_boxes: size.box_shape().is_some(), regions: Vec::new() }
    }

    /// Rows and columns alone.
    pub fn latin(size: Size) -> Self {
        Self { size, has_boxes: false, regions: Vec::new() }
    }

    /// The same with jigsaw regions. `labels` has an entry for each cell in reading order: equal
    /// within a region, and `None` outside them all.
    pub fn with_regions(self, labels: &[Option<u32>]) -> Result<Self, LayoutError> {
        let (size, side) = (self.size, self.size.side());
        if labels.len() != size.area() {
            return Err(LayoutError::Area { found: labels.len(), expected: size.area() });
        }
        let mut groups: Vec<(Option<u32>, Vec<Cell>)> = Vec::new();
        for (cell, &label) in size.cells().zip(labels) {
            match groups.iter_mut().find(|group| group.0 == label) {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((label, vec![cell])),
            }
        }
        // If just one region's worth of cells is left over, they hold each digit once like the rest.
        groups.retain(|(label, cells)| label.is_some() || cells.len() == side);
        let regions: Vec<_> = groups.into_iter().map(|(_, cells)| cells).collect();
        match regions.iter().find(|cells| cells.len() != side) {
            Some(cells) => {
                Err(LayoutError::Region { first: cells[0], found: cells.len(), expected: side })
            }
            None => Ok(Self { regions, ..self }),
        }
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the usual boxes are houses.
    pub fn has_boxes(&self) -> bool {
        self.has_boxes
    }

    /// The cells of each box, in reading order.
    pub fn boxes(&self) -> Vec<Vec<Cell>> {
        let Some((height, width)) = self.size.box_shape().filter(|_| self.has_boxes) else {
            return Vec::new();
        };
        let cells = |index: usize| {
            let (top, left) = (index / height * height, index % height * width);
            let mut cells = Vec::with_capacity(height * width);
            for row in top..top + height {
                cells.extend((left..left + width).map(|column| Cell::new(row, column)));
            }
            cells
        };
        (0..self.size.side()).map(cells).collect()
    }

    /// The cells of each jigsaw region, in reading order.
    pub fn regions(&self) -> &[Vec<Cell>] {
        &self.regions
    }

    /// The number of the box that `cell` is in or, if there are no boxes, that of its region.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        match self.size.box_shape().filter(|_| self.has_boxes) {
            Some((height, width)) => Some(cell.row() / height * height + cell.column() / width),
            None => self.regions.iter().position(|cells| cells.contains(&cell)),
        }
    }
}
