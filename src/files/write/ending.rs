//! What the end of a file's name promises about its content.

use std::path::Path;

use puzzledb_games::model::{Error, Result, fault};

/// The endings that promise a format. Any other, such as `.txt` or `.tmp`, promises nothing.
const KNOWN: &str = "\
    csv json jsonl ndjson md markdown parquet parq pq xlsx html htm svg \
    tsv tab psv xls xlsb xlsm xltx ods fods numbers xml yaml yml toml sql tex \
    arrow arrows feather ipc orc avro lance npy npz mat h5 hdf hdf5 nc zarr pkl pickle joblib \
    pt pth safetensors tfrecord rds rda rdata fst sav dta sas7bdat msgpack cbor bson pb bin \
    db sqlite sqlite3 duckdb mdb accdb dbf \
    gzip zip tar tgz bz2 xz zst zstd lz4 lzma br snappy 7z rar z \
    pdf ps eps doc docx odt rtf ppt pptx odp epub ipynb png jpg jpeg gif webp bmp tif tiff";

pub(crate) struct Ending {
    /// The known ending before any `.gz`, in lower case.
    pub(crate) format: Option<&'static str>,
    pub(super) is_gzipped: bool,
}

impl Ending {
    pub(crate) fn of(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let plain = name.strip_suffix(".gz");
        let ending = plain.unwrap_or(&name).rsplit_once('.').map(|(_, ending)| ending);
        let format = KNOWN.split(' ').find(|&known| Some(known) == ending);
        Self { format, is_gzipped: plain.is_some() }
    }
}

/// Fails if the name of a file promises a format other than `endings`, which are in lower case and without
/// their dot. A name that promises nothing passes.
///
/// ```
/// assert!(puzzledb::expect_ending("report.pdf".as_ref(), &["html", "htm"]).is_err());
/// assert!(puzzledb::expect_ending("/dev/stdout".as_ref(), &["html", "htm"]).is_ok());
/// ```
pub fn expect_ending(path: &Path, endings: &[&str]) -> Result<()> {
    let Ending { format, is_gzipped } = Ending::of(path);
    match if is_gzipped { Some("gz") } else { format } {
        Some(found) if !endings.contains(&found) => {
            Err(cannot_write(path, found, &format!(".{}", endings.join(" or ."))))
        }
        _ => Ok(()),
    }
}

pub(super) fn cannot_write(path: &Path, found: &str, expected: &str) -> Error {
    fault!(Usage, "cannot write .{found}; give a name that ends in {expected}")
        .in_file(path.display())
}
