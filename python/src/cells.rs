//! A result as columns of bytes, which Arrow can take as they are.

use puzzledb::{Column, ColumnType, Result, RowSink, Rows, ValueRef};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::running::Running;

// The types of values, as `_table.py` numbers them too.
const NULL: u8 = 0;
const INTEGER: u8 = 1;
const REAL: u8 = 2;
const TEXT: u8 = 3;
const BLOB: u8 = 4;

/// So many bytes of a result are handed over at a time.
const CHUNK: usize = 4 << 20;

/// Some values of one column.
#[derive(Default)]
struct Cells {
    /// The type of each.
    types: Vec<u8>,
    /// Eight bytes for each: the number, or else the length of its text or blob.
    words: Vec<u8>,
    /// The texts and blobs, end to end.
    data: Vec<u8>,
}

impl Cells {
    #[inline]
    fn push(&mut self, value: ValueRef) {
        let (code, word, data) = match value {
            ValueRef::Integer(integer) => (INTEGER, integer.cast_unsigned(), &[][..]),
            ValueRef::Real(real) => (REAL, real.to_bits(), &[][..]),
            ValueRef::Text(text) => (TEXT, text.len() as u64, text.as_bytes()),
            ValueRef::Blob(bytes) => (BLOB, bytes.len() as u64, bytes),
            _ => (NULL, 0, &[][..]),
        };
        self.types.push(code);
        self.words.extend(word.to_ne_bytes());
        self.data.extend_from_slice(data);
    }

    /// Hands them over, and leaves room for as many again.
    fn take(&mut self) -> [Vec<u8>; 3] {
        [&mut self.types, &mut self.words, &mut self.data]
            .map(|part| std::mem::replace(part, Vec::with_capacity(part.len() + part.len() / 8)))
    }
}

/// Gives a listener each result: `begin` with its columns, and then `chunk` with the cells of each.
pub struct CellSink<'a> {
    running: &'a Running,
    columns: Vec<Cells>,
}

impl<'a> CellSink<'a> {
    pub fn new(running: &'a Running) -> Self {
        Self { running, columns: Vec::new() }
    }

    fn bytes(&self) -> usize {
        self.columns.iter().map(|cells| cells.words.len() + cells.data.len()).sum()
    }

    fn send(&mut self) -> Result<()> {
        let chunk: Vec<_> = self.columns.iter_mut().map(Cells::take).collect();
        self.running.deliver(move |listener| {
            let as_bytes = |[types, words, data]: &[Vec<u8>; 3]| {
                let bytes = |part| PyBytes::new(listener.py(), part);
                (bytes(types), bytes(words), bytes(data))
            };
            listener.call_method1("chunk", (Vec::from_iter(chunk.iter().map(as_bytes)),)).map(drop)
        })
    }
}

impl RowSink for CellSink<'_> {
    fn begin(&mut self, columns: &[Column]) -> Result<()> {
        self.columns = columns.iter().map(|_| Cells::default()).collect();
        let described = |column: &Column| {
            let code = match column.declared {
                ColumnType::Integer => INTEGER,
                ColumnType::Real => REAL,
                ColumnType::Text => TEXT,
                _ => NULL,
            };
            (column.name.clone(), code)
        };
        let columns: Vec<_> = columns.iter().map(described).collect();
        self.running.deliver(|listener| listener.call_method1("begin", (columns,)).map(drop))
    }

    fn write(&mut self, rows: &Rows) -> Result<()> {
        for row in rows.iter() {
            self.columns
                .iter_mut()
                .zip(row.numeric_values())
                .for_each(|(cells, value)| cells.push(value));
        }
        if self.bytes() >= CHUNK { self.send() } else { Ok(()) }
    }

    fn end(&mut self) -> Result<()> {
        if self.bytes() > 0 { self.send() } else { Ok(()) }
    }
}

pub fn object<'py>(py: Python<'py>, value: ValueRef) -> PyResult<Bound<'py, PyAny>> {
    match value {
        ValueRef::Integer(integer) => integer.into_bound_py_any(py),
        ValueRef::Real(real) => real.into_bound_py_any(py),
        ValueRef::Text(text) => text.into_bound_py_any(py),
        ValueRef::Blob(bytes) => bytes.into_bound_py_any(py),
        _ => py.None().into_bound_py_any(py),
    }
}

/// The values that some cells hold, as Python objects.
#[pyfunction]
pub fn values<'py>(
    py: Python<'py>,
    types: &[u8],
    words: &[u8],
    mut data: &[u8],
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let value = |(&code, &word): (&u8, &[u8; 8])| {
        let word = u64::from_ne_bytes(word);
        let mut bytes = || {
            data.split_off(..word as usize).ok_or_else(|| PyValueError::new_err("too few bytes"))
        };
        let value = match code {
            INTEGER => ValueRef::Integer(word.cast_signed()),
            REAL => ValueRef::Real(f64::from_bits(word)),
            TEXT => ValueRef::Text(
                str::from_utf8(bytes()?)
                    .map_err(|fault| PyValueError::new_err(fault.to_string()))?,
            ),
            BLOB => ValueRef::Blob(bytes()?),
            _ => ValueRef::Null,
        };
        object(py, value)
    };
    types.iter().zip(words.as_chunks().0).map(value).collect()
}
