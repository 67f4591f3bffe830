//! The values of one column in one row group, and the Parquet type that they need.

use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{self, Compression, LogicalType, Repetition};
use parquet::column::writer::{ColumnCloseResult, ColumnWriterImpl};
use parquet::data_type::{ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::Result;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{ColumnDescriptor, Type, TypePtr};
use puzzledb_games::model::{ColumnType, ValueRef};

/// The type of a Parquet column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Storage {
    Integer,
    Real,
    Text,
    Blob,
}

impl Storage {
    pub(super) fn field(self, name: &str) -> Result<TypePtr> {
        let (physical, logical) = match self {
            Self::Integer => (basic::Type::INT64, None),
            Self::Real => (basic::Type::DOUBLE, None),
            Self::Text => (basic::Type::BYTE_ARRAY, Some(LogicalType::String)),
            Self::Blob => (basic::Type::BYTE_ARRAY, None),
        };
        let field = Type::primitive_type_builder(name, physical).with_logical_type(logical);
        field.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    }
}

/// What a value is. Each sort is a bit, so that a union says what a column has held.
const NULL: u8 = 0;
const INTEGER: u8 = 1;
/// An integer that a double cannot hold.
const LONG: u8 = 2;
const REAL: u8 = 4;
/// Text that stands for a real number. It keeps its spelling, in case the column turns out to be text.
const NUMERAL: u8 = 8;
const TEXT: u8 = 16;
const BLOB: u8 = 32;

/// How many rows the column writer is given at once.
const BATCH: usize = 1 << 10;

const WHOLE: &str = "a chunk holds what was pushed";

/// Values of any sort, before they are given a type.
#[derive(PartialEq)]
pub(super) struct Chunk {
    /// The sorts that the column has held, in earlier chunks too, or is declared to.
    sorts: u8,
    /// Each value's sort, then eight bytes of a number, or the length and the bytes of text or a blob.
    pub(super) values: Vec<u8>,
}

impl Chunk {
    pub(super) fn new(declared: ColumnType) -> Self {
        let sorts = match declared {
            ColumnType::Integer => INTEGER,
            ColumnType::Real => REAL,
            ColumnType::Text => TEXT,
            ColumnType::Any | ColumnType::Numeric => NULL,
        };
        Self { sorts, values: Vec::new() }
    }

    #[inline]
    pub(super) fn push(&mut self, value: ValueRef, is_numeral: bool) {
        let mut put = |sort: u8, parts: &[&[u8]]| {
            self.sorts |= sort;
            self.values.push(sort);
            parts.iter().for_each(|part| self.values.extend_from_slice(part));
        };
        // SQLite's limit keeps a value under 4 GiB.
        let length = |bytes: &[u8]| (bytes.len() as u32).to_le_bytes();
        match value {
            ValueRef::Null => put(NULL, &[]),
            ValueRef::Integer(integer) => {
                let is_long = integer.unsigned_abs() > 1 << f64::MANTISSA_DIGITS;
                put(if is_long { LONG } else { INTEGER }, &[&integer.to_le_bytes()]);
            }
            ValueRef::Real(real) => put(REAL, &[&real.to_le_bytes()]),
            ValueRef::Text(text) => {
                let sort = if is_numeral { NUMERAL } else { TEXT };
                put(sort, &[&length(text.as_bytes()), text.as_bytes()]);
            }
            ValueRef::Blob(bytes) => put(BLOB, &[&length(bytes), bytes]),
        }
    }

    /// Hands the values over, and starts the column's next chunk.
    pub(super) fn take(&mut self) -> Self {
        let room = Vec::with_capacity(self.values.len() * 9 / 8);
        Self { values: std::mem::replace(&mut self.values, room), ..*self }
    }

    /// The narrowest type that loses none of the column's values so far.
    pub(super) fn storage(&self) -> Storage {
        let are_only = |sorts: u8| self.sorts & !sorts == 0;
        match self.sorts {
            NULL => Storage::Text,
            BLOB => Storage::Blob,
            _ if are_only(INTEGER | LONG) => Storage::Integer,
            _ if are_only(INTEGER | REAL | NUMERAL) => Storage::Real,
            _ => Storage::Text,
        }
    }

    /// Whether a later value could change the column's type.
    pub(super) fn may_change_type(&self) -> bool {
        self.sorts == NULL || self.storage() != Storage::Text
    }
}

/// The compressed pages of a chunk's `values` as `storage`, and their description.
pub(super) fn encode(values: &Bytes, storage: Storage) -> Result<(Vec<u8>, ColumnCloseResult)> {
    let word = |bytes: &[u8]| bytes.try_into().expect(WHOLE);
    let value = |sort, bytes| match sort {
        INTEGER | LONG => ValueRef::Integer(i64::from_le_bytes(word(bytes))),
        REAL => ValueRef::Real(f64::from_le_bytes(word(bytes))),
        BLOB => ValueRef::Blob(bytes),
        _ => ValueRef::Text(str::from_utf8(bytes).expect(WHOLE)),
    };
    match storage {
        Storage::Integer => {
            encode_as::<Int64Type>(values, storage, |_, bytes| i64::from_le_bytes(word(bytes)))
        }
        Storage::Real => encode_as::<DoubleType>(values, storage, |sort, bytes| {
            let real = match value(sort, bytes) {
                ValueRef::Text(numeral) => numeral.parse().ok(),
                number => number.real().ok(),
            };
            real.expect("only numbers widen to a real")
        }),
        Storage::Text | Storage::Blob => {
            encode_as::<ByteArrayType>(values, storage, |sort, bytes| {
                if storage == Storage::Blob || matches!(sort, TEXT | NUMERAL) {
                    values.slice_ref(bytes).into()
                } else {
                    value(sort, bytes).to_string().into_bytes().into()
                }
            })
        }
    }
}

fn encode_as<'a, T: DataType>(
    mut values: &'a [u8],
    storage: Storage,
    convert: impl Fn(u8, &'a [u8]) -> T::T,
) -> Result<(Vec<u8>, ColumnCloseResult)> {
    // Grids are nearly all different and in no order, so dictionaries and statistics only cost time.
    let properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(Default::default()))
        .set_dictionary_enabled(false)
        .set_statistics_enabled(EnabledStatistics::None)
        .set_offset_index_disabled(true);
    let mut out = TrackedWrite::new(Vec::new());
    let mut writer = ColumnWriterImpl::<T>::new(
        Arc::new(ColumnDescriptor::new(storage.field("")?, 1, 0, "".into())),
        Arc::new(properties.build()),
        Box::new(SerializedPageWriter::new(&mut out)),
    );
    let (mut batch, mut has_value) = (Vec::new(), Vec::new());
    while let Some(&sort) = values.split_off_first() {
        let mut next = |length: usize| values.split_off(..length).expect(WHOLE);
        has_value.push(i16::from(sort != NULL));
        match sort {
            NULL => {}
            INTEGER | LONG | REAL => batch.push(convert(sort, next(8))),
            _ => {
                let length = u32::from_le_bytes(next(4).try_into().expect(WHOLE));
                batch.push(convert(sort, next(length as usize)));
            }
        }
        if has_value.len() == BATCH || values.is_empty() {
            writer.write_batch(&batch, Some(&has_value), None)?;
            batch.clear();
            has_value.clear();
        }
    }
    let description = writer.close()?;
    Ok((out.into_inner()?, description))
}
