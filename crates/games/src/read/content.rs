//! What a file holds, once its container is taken off.

use std::io::Read;

pub type Bytes = Box<dyn Read + Send>;

/// What a file was saved as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Saved {
    Text,
    Workbook,
    Parquet { has_header: bool },
}

pub struct Unpacked {
    pub saved: Saved,
    /// Text as it was saved, or a table as CSV in UTF-8.
    pub bytes: Bytes,
    /// The first few bytes of text.
    pub start: Vec<u8>,
}

impl Unpacked {
    pub fn text(text: &str) -> Self {
        let start = text.bytes().take(16).collect();
        Self { saved: Saved::Text, bytes: Box::new(std::io::Cursor::new(text.to_owned())), start }
    }
}
