//! The end of a Parquet file, which says what its columns are and where.

use std::sync::Arc;

use parquet::basic::{self, Compression, Encoding, LogicalType, Repetition};
use parquet::errors::Result;
use parquet::file::metadata::{
    ColumnChunkMetaData, FileMetaData, ParquetMetaData, ParquetMetaDataWriter, RowGroupMetaData,
};
use parquet::schema::types::{SchemaDescPtr, SchemaDescriptor, Type};

use super::chunk::Chunk;
use super::page::Storage;

/// Some rows, as a chunk for each column.
pub(super) struct RowGroup {
    pub(super) rows: usize,
    pub(super) chunks: Vec<Chunk>,
}

pub(super) fn footer(columns: &[(&str, Storage)], groups: &[RowGroup]) -> Result<Vec<u8>> {
    let fields = columns.iter().map(|&(name, storage)| field(name, storage).map(Arc::new));
    let root = Type::group_type_builder("schema").with_fields(fields.collect::<Result<_>>()?);
    let schema = Arc::new(SchemaDescriptor::new(Arc::new(root.build()?)));
    let rows = groups.iter().map(|group| group.rows as i64).sum();
    let groups = groups.iter().map(|group| describe(group, &schema)).collect::<Result<_>>()?;
    let writer = concat!("puzzledb version ", env!("CARGO_PKG_VERSION")).to_owned();
    let file = FileMetaData::new(1, rows, Some(writer), None, schema, None);
    let mut bytes = Vec::new();
    ParquetMetaDataWriter::new(&mut bytes, &ParquetMetaData::new(file, groups)).finish()?;
    Ok(bytes)
}

fn field(name: &str, storage: Storage) -> Result<Type> {
    let (physical, logical) = match storage {
        Storage::Integer => (basic::Type::INT64, None),
        Storage::Real => (basic::Type::DOUBLE, None),
        Storage::Text => (basic::Type::BYTE_ARRAY, Some(LogicalType::String)),
        Storage::Blob => (basic::Type::BYTE_ARRAY, None),
    };
    Type::primitive_type_builder(name, physical)
        .with_repetition(Repetition::OPTIONAL)
        .with_logical_type(logical)
        .build()
}

fn describe(group: &RowGroup, schema: &SchemaDescPtr) -> Result<RowGroupMetaData> {
    let chunks = group.chunks.iter().zip(schema.columns()).map(|(chunk, column)| {
        ColumnChunkMetaData::builder(column.clone())
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE])
            .set_compression(Compression::ZSTD(Default::default()))
            .set_num_values(group.rows as i64)
            .set_data_page_offset(chunk.offset as i64)
            .set_total_compressed_size(chunk.size as i64)
            .set_total_uncompressed_size(chunk.unpacked_size as i64)
            .build()
    });
    RowGroupMetaData::builder(schema.clone())
        .set_num_rows(group.rows as i64)
        .set_total_byte_size(group.chunks.iter().map(|chunk| chunk.unpacked_size as i64).sum())
        .set_column_metadata(chunks.collect::<Result<_>>()?)
        .build()
}
