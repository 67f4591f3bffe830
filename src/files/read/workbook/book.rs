//! Which sort of workbook a zip archive is, and which of its sheets is meant.

use std::fs::File;
use std::io::{BufReader, Seek};

use puzzledb_games::model::{Error, OPTION, Result, bail, fault, one_of, quote};
use puzzledb_games::read::Content;

use super::super::decoding::in_background;
use super::ods::Ods;
use super::sheet::{Sheet, Tab, Workbook};
use super::xlsx::Xlsx;

/// The sheet of this name or number, or else the only one that holds anything.
pub(crate) fn read_workbook(file: File, wanted: Option<&str>) -> Result<Content> {
    let wanted = wanted.map(str::to_owned);
    let (extent, rows) = in_background(move |out| {
        let mut book = open(BufReader::new(file))?;
        let name = choose(&book.tabs()?, wanted.as_deref())?;
        let mut sheet = Sheet::new(out);
        book.read(&name, &mut sheet)?;
        sheet.end()
    })?;
    Ok(Content::Sheet { extent, rows })
}

fn open(mut file: BufReader<File>) -> Result<Box<dyn Workbook>> {
    let archive = zip::ZipArchive::new(&mut file).map_err(|error| {
        fault!("this workbook or zip archive is cut short or damaged ({error})")
    })?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    let (is_ods, is_xlsx) = (has("META-INF/manifest.xml"), has("[Content_Types].xml"));
    if has("xl/workbook.bin") {
        bail!("this is an xlsb workbook; save it as xlsx");
    }
    if has("word/document.xml") || !is_ods && !is_xlsx {
        bail!(
            "this is a zip archive but no xlsx or ods workbook; unpack it, or save its table as CSV"
        );
    }
    file.rewind()?;
    Ok(if is_xlsx { Box::new(Xlsx::open(file)?) } else { Box::new(Ods::open(file)?) })
}

fn choose(tabs: &[Tab], wanted: Option<&str>) -> Result<String> {
    let mut shown = tabs.iter().filter(|tab| tab.is_shown);
    if let Some(wanted) = wanted {
        let named = tabs.iter().find(|tab| tab.name.to_lowercase() == wanted.to_lowercase());
        let numbered = || shown.nth(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        return named.or_else(numbered).map(|tab| tab.name.clone()).ok_or_else(|| {
            let names = one_of(tabs.iter().map(|tab| &tab.name));
            fault!("there is no sheet {}, expected {names}", quote(wanted))
        });
    }
    let filled: Vec<_> = shown.filter(|tab| tab.is_filled).map(|tab| &tab.name).collect();
    match filled[..] {
        [] => Err(Error::input("the workbook has nothing in any sheet that it shows")),
        [only] => Ok(only.clone()),
        _ => Err(fault!(
            "the workbook has {} sheets; give {OPTION}sheet with {}",
            filled.len(),
            one_of(&filled)
        )),
    }
}
