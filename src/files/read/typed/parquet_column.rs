//! The values of one Parquet column in one row group, a row at a time.

use std::fmt::Write;

use parquet::basic::ConvertedType;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::RowGroupReader;
use parquet::record::reader::RowIter;
use parquet::schema::types::{Type, TypePtr};
use puzzledb_games::model::ValueRef;

use super::parquet_value::{is_in_nanoseconds, push_field};
use super::transcript::push_text;

/// How many rows are decoded at once.
const BATCH: usize = 256;

/// The usual types are read in batches, several times as fast as the crate's records, which serve the rest.
pub(super) enum Column<'a> {
    Text(Flat<ByteArrayType>),
    Integer(Flat<Int64Type>),
    Real(Flat<DoubleType>),
    Other(RowIter<'a>, &'a Type),
}

impl<'a> Column<'a> {
    pub(super) fn new(field: &'a TypePtr, group: &'a dyn RowGroupReader) -> Result<Self> {
        let schema = group.metadata().schema_descr();
        let leaf = schema.columns().iter().enumerate().find(|(_, leaf)| {
            leaf.path().parts() == [field.name()]
                && leaf.max_rep_level() == 0
                && !is_in_nanoseconds(field)
        });
        if let Some((at, leaf)) = leaf {
            use {ColumnReader::*, ConvertedType::*};
            let is_optional = leaf.max_def_level() > 0;
            match (group.get_column_reader(at)?, leaf.converted_type()) {
                (ByteArrayColumnReader(it), UTF8) => {
                    return Ok(Self::Text(Flat::new(it, is_optional)));
                }
                (Int64ColumnReader(it), NONE | INT_64) => {
                    return Ok(Self::Integer(Flat::new(it, is_optional)));
                }
                (DoubleColumnReader(it), _) => return Ok(Self::Real(Flat::new(it, is_optional))),
                _ => {}
            }
        }
        let alone =
            Type::group_type_builder(schema.name()).with_fields(vec![field.clone()]).build()?;
        Ok(Self::Other(RowIter::from_row_group(Some(alone), group)?, field))
    }

    /// Appends the next row's value, as one field of CSV.
    pub(super) fn push_next(&mut self, line: &mut String) -> Result<()> {
        match self {
            Self::Text(column) => {
                if let Some(bytes) = column.next()? {
                    push_text(str::from_utf8(bytes.data())?, line);
                }
            }
            Self::Integer(column) => {
                if let Some(&integer) = column.next()? {
                    line.push_str(itoa::Buffer::new().format(integer));
                }
            }
            Self::Real(column) => {
                let real = ValueRef::from(column.next()?.copied().filter(|real| !real.is_nan()));
                write!(line, "{real}").expect("a string takes any text");
            }
            Self::Other(rows, field) => {
                let row = rows.next().ok_or_else(too_short)??;
                row.get_column_iter().for_each(|(_, value)| push_field(value, field, line));
            }
        }
        Ok(())
    }
}

fn too_short() -> ParquetError {
    ParquetError::EOF("a column has too few rows".to_owned())
}

/// A column that is neither a list nor part of a structure.
pub(super) struct Flat<T: DataType> {
    reader: Box<ColumnReaderImpl<T>>,
    is_optional: bool,
    /// For each row of the batch, 0 if it has no value.
    levels: Vec<i16>,
    values: Vec<T::T>,
    /// How many of the levels and of the values have been taken.
    taken: (usize, usize),
}

impl<T: DataType> Flat<T> {
    fn new(reader: ColumnReaderImpl<T>, is_optional: bool) -> Self {
        Self {
            reader: Box::new(reader),
            is_optional,
            levels: Vec::new(),
            values: Vec::new(),
            taken: (0, 0),
        }
    }

    fn next(&mut self) -> Result<Option<&T::T>> {
        if self.taken.0 == self.levels.len() {
            self.levels.clear();
            self.values.clear();
            let levels = self.is_optional.then_some(&mut self.levels);
            let (rows, ..) = self.reader.read_records(BATCH, levels, None, &mut self.values)?;
            self.levels.resize(rows, 1);
            self.taken = (0, 0);
        }
        let (row, value) = self.taken;
        let has_value = *self.levels.get(row).ok_or_else(too_short)? > 0;
        self.taken = (row + 1, value + usize::from(has_value));
        has_value.then(|| self.values.get(value).ok_or_else(too_short)).transpose()
    }
}
