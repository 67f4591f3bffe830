//! A leaf of the schema, which is what Parquet stores: its values in one row group, each with its levels.
//!
//! An entry's *definition* level counts how many of the optional or repeated fields above it are there, so only
//! one with the highest has a value. Its *repetition* level says which list it goes on, or is 0 at a new row.

use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::{ParquetError, Result};
use puzzledb_games::read::FieldType;

use super::value::{Meaning, Stored};

/// How many rows are decoded at once.
const BATCH: usize = 256;

pub(super) struct Leaf {
    values: Box<dyn Values>,
    meaning: Meaning,
    /// The levels of each entry of the batch, which ends with a row.
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
    entries_taken: usize,
    values_taken: usize,
}

impl Leaf {
    pub(super) fn new(reader: ColumnReader, meaning: Meaning) -> Self {
        use ColumnReader::*;
        let values = match reader {
            BoolColumnReader(it) => batched(it, |&value| Stored::Bool(value)),
            Int32ColumnReader(it) => batched(it, |&value| Stored::Int32(value)),
            Int64ColumnReader(it) => batched(it, |&value| Stored::Int64(value)),
            Int96ColumnReader(it) => batched(it, |&value| Stored::Int96(value)),
            FloatColumnReader(it) => batched(it, |&value| Stored::Float(value)),
            DoubleColumnReader(it) => batched(it, |&value| Stored::Double(value)),
            ByteArrayColumnReader(it) => batched(it, |value| Stored::Bytes(value.data())),
            FixedLenByteArrayColumnReader(it) => batched(it, |value| Stored::Bytes(value.data())),
        };
        let (definitions, repetitions) = Default::default();
        Self { values, meaning, definitions, repetitions, entries_taken: 0, values_taken: 0 }
    }

    /// The definition level of the next entry.
    #[inline]
    pub(super) fn definition(&mut self) -> Result<i16> {
        if self.entries_taken == self.definitions.len() {
            self.definitions.clear();
            self.repetitions.clear();
            let entries = self.values.decode(&mut self.definitions, &mut self.repetitions)?;
            // A required leaf stores no levels.
            self.definitions.resize(entries, 0);
            (self.entries_taken, self.values_taken) = (0, 0);
        }
        self.definitions.get(self.entries_taken).copied().ok_or_else(too_short)
    }

    /// The repetition level of the next entry.
    pub(super) fn repetition(&self) -> i16 {
        self.repetitions.get(self.entries_taken).copied().unwrap_or(0)
    }

    /// Whether its text is JSON as it stands, even where it is no number.
    pub(super) fn is_json(&self) -> bool {
        matches!(self.meaning, Meaning::Truth | Meaning::Decimal { .. })
    }

    /// Takes an entry that has no value.
    pub(super) fn skip(&mut self) -> Result<()> {
        self.definition().map(|_| self.entries_taken += 1)
    }

    /// Takes an entry that has one, and appends its text.
    #[inline]
    pub(super) fn write(&mut self, out: &mut String) -> Result<FieldType> {
        let value = self.values.get(self.values_taken).ok_or_else(too_short)?;
        (self.entries_taken, self.values_taken) = (self.entries_taken + 1, self.values_taken + 1);
        self.meaning.write(value, out)
    }
}

fn too_short() -> ParquetError {
    ParquetError::EOF("it has too few rows".to_owned())
}

/// A batch of values, of any physical type.
trait Values {
    /// Goes on to the next batch, and gives the number of its entries.
    fn decode(&mut self, definitions: &mut Vec<i16>, repetitions: &mut Vec<i16>) -> Result<usize>;

    fn get(&self, index: usize) -> Option<Stored<'_>>;
}

struct Batch<T: DataType> {
    reader: ColumnReaderImpl<T>,
    values: Vec<T::T>,
    stored: fn(&T::T) -> Stored,
}

fn batched<T: DataType>(
    reader: ColumnReaderImpl<T>,
    stored: fn(&T::T) -> Stored,
) -> Box<dyn Values> {
    Box::new(Batch { reader, values: Vec::new(), stored })
}

impl<T: DataType> Values for Batch<T> {
    fn decode(&mut self, definitions: &mut Vec<i16>, repetitions: &mut Vec<i16>) -> Result<usize> {
        self.values.clear();
        let (definitions, repetitions) = (Some(definitions), Some(repetitions));
        let (.., entries) =
            self.reader.read_records(BATCH, definitions, repetitions, &mut self.values)?;
        Ok(entries)
    }

    fn get(&self, index: usize) -> Option<Stored<'_>> {
        self.values.get(index).map(self.stored)
    }
}
