//! The files of a Hugging Face data set, beside its Parquet.

pub(super) mod card;
pub(super) mod folder;
pub(super) mod npy;
