//! Grids of bytes as one NumPy array, in version 1.0 of its file format.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};

use puzzledb_games::model::{Result, bail};

/// The header is padded to this length, so that it can be written again once the grids are counted.
const HEADER: usize = 128;

pub(crate) struct NpyWriter {
    file: BufWriter<File>,
    shape: (usize, usize),
    count: u64,
}

impl NpyWriter {
    /// For grids of so many rows and columns.
    pub(crate) fn new(file: File, shape: (usize, usize)) -> Result<Self> {
        let mut file = BufWriter::new(file);
        file.write_all(&[0; HEADER])?;
        Ok(Self { file, shape, count: 0 })
    }

    pub(crate) fn push(&mut self, shape: (usize, usize), cells: &[u8]) -> Result<()> {
        if shape != self.shape {
            let [first, other] =
                [self.shape, shape].map(|(rows, columns)| format!("{rows}x{columns}"));
            bail!("an array holds grids of one size, and there are both {first} and {other}");
        }
        self.count += 1;
        Ok(self.file.write_all(cells)?)
    }

    pub(crate) fn finish(self) -> Result<()> {
        let Self { mut file, shape: (rows, columns), count } = self;
        let fields = format!(
            "{{'descr': '|u1', 'fortran_order': False, 'shape': ({count}, {rows}, {columns})}}"
        );
        let length = HEADER - 10;
        file.rewind()?;
        file.write_all(b"\x93NUMPY\x01\x00")?;
        file.write_all(&(length as u16).to_le_bytes())?;
        writeln!(file, "{fields:<0$}", length - 1)?;
        Ok(file.flush()?)
    }
}
