//! The cells of an ods workbook.
//!
//! `calamine` would hold every cell between the first value and the last in memory, and it leaves out borders and
//! merged cells, so the XML is read here as it streams.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};

use puzzledb_games::model::{Result, bail, fault};
use puzzledb_games::read::{FieldType, MAX_RECORD, OwnedField, too_long};
use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;
use zip::ZipArchive;

use super::sheet::{
    self, MAX_BLANKS, MAX_ROWS, Sheet, Tab, Workbook, damaged, number, string, unworked,
};

pub(super) struct Ods(ZipArchive<BufReader<File>>);

impl Ods {
    pub(super) fn open(file: BufReader<File>) -> Result<Self> {
        let mut archive = ZipArchive::new(file).map_err(damaged)?;
        let mut has = |part: &str, word: &str| {
            let mut text = String::new();
            let read = archive.by_name(part).map(|it| it.take(1 << 16).read_to_string(&mut text));
            read.is_ok() && text.contains(word)
        };
        if has("META-INF/manifest.xml", "encryption-data") {
            bail!("this workbook has a password; save it without one");
        }
        if !has("mimetype", "opendocument.spreadsheet") {
            bail!("this zip archive is no ods workbook; save its table as CSV");
        }
        Ok(Self(archive))
    }

    /// Gives the cells of the sheet that is `wanted`, if any. Lists the sheets up to that one.
    fn walk(&mut self, mut wanted: Option<(&str, &mut Sheet)>) -> Result<Vec<Tab>> {
        let content = self.0.by_name("content.xml").map_err(damaged)?;
        let mut xml = Xml::new(Box::new(BufReader::new(content)));
        let (mut styles, mut tabs, mut row) = (Styles::default(), Vec::<Tab>::new(), 0u32);
        let mut buffer = Vec::new();
        loop {
            let sheet =
                wanted.as_mut().filter(|it| tabs.last().is_some_and(|tab| tab.name == it.0));
            match xml.next(&mut buffer)? {
                Event::Start(tag) => match tag.name().as_ref() {
                    "table:table" => {
                        let name = attribute(&tag, "table:name")?.unwrap_or_default();
                        let style = attribute(&tag, "table:style-name")?;
                        let is_shown = style.is_none_or(|it| !styles.hidden.contains(&it));
                        tabs.push(Tab { name, is_shown, is_filled: false });
                        (row, styles.columns) = (0, Vec::new());
                    }
                    "table:table-row" => {
                        let end = row.saturating_add(count(&tag, "table:number-rows-repeated")?);
                        let runs = xml.row(&styles)?;
                        if let Some(tab) = tabs.last_mut() {
                            tab.is_filled |= runs.iter().any(Run::is_filled);
                        }
                        if let Some((_, sheet)) = sheet {
                            give(&runs, std::mem::replace(&mut row, end)..end, sheet)?;
                        }
                    }
                    name if is_apart(name) => xml.skip(&tag)?,
                    _ => styles.learn(&tag)?,
                },
                Event::End(tag) => match tag.name().as_ref() {
                    "table:table" if sheet.is_none() => {}
                    "table:table" | "office:document-content" => return Ok(tabs),
                    _ => {}
                },
                _ => {}
            }
        }
    }
}

impl Workbook for Ods {
    fn tabs(&mut self) -> Result<Vec<Tab>> {
        self.walk(None)
    }

    fn read(&mut self, name: &str, sheet: &mut Sheet) -> Result<()> {
        self.walk(Some((name, sheet))).map(drop)
    }
}

/// Equal cells side by side, which have a value or can be seen without one.
struct Run {
    columns: std::ops::Range<u32>,
    /// `None` for a formula that has not been worked out.
    value: Option<OwnedField>,
    /// How many rows and columns each is merged over.
    span: (u32, u32),
}

impl Run {
    fn is_filled(&self) -> bool {
        self.value.as_ref().is_none_or(|value| value.of != FieldType::Null)
    }
}

/// Gives the cells of equal rows.
fn give(runs: &[Run], rows: std::ops::Range<u32>, sheet: &mut Sheet) -> Result<()> {
    match runs.iter().any(Run::is_filled) {
        false if rows.len() > MAX_BLANKS as usize => return Ok(()),
        true if rows.end > MAX_ROWS => return Err(damaged(format!("it has over {MAX_ROWS} rows"))),
        _ => {}
    }
    for (row, run) in rows.flat_map(|row| runs.iter().map(move |run| (row, run))) {
        for column in run.columns.clone() {
            if run.span != (1, 1) {
                let last =
                    (row.saturating_add(run.span.0 - 1), column.saturating_add(run.span.1 - 1));
                sheet.merge((row, column), last);
            }
            sheet.cell((row, column), run.value.clone().ok_or_else(|| unworked((row, column)))?)?;
        }
    }
    Ok(())
}

/// What matters of the styles, which come before the cells.
#[derive(Default)]
struct Styles {
    /// The name of the one that is being defined.
    current: String,
    /// Those of hidden sheets.
    hidden: FxHashSet<String>,
    /// Those with neither a border nor a colour, which leave an empty cell unseen.
    plain: FxHashSet<String>,
    /// The style that each of the sheet's first columns gives to cells that name none.
    columns: Vec<Option<String>>,
}

impl Styles {
    fn learn(&mut self, tag: &BytesStart) -> Result<()> {
        match tag.name().as_ref() {
            "style:style" => {
                self.current = attribute(tag, "style:name")?.unwrap_or_default();
                self.plain.insert(self.current.clone());
            }
            "style:table-properties"
                if attribute(tag, "table:display")?.is_some_and(|it| it == "false") =>
            {
                self.hidden.insert(self.current.clone());
            }
            "style:table-cell-properties" => {
                let is_seen = tag.attributes().flatten().any(|it| {
                    ["fo:border", "fo:background"]
                        .iter()
                        .any(|key| it.key.as_ref().starts_with(key))
                        && !matches!(&*it.value, "none" | "transparent")
                });
                if is_seen {
                    self.plain.remove(&self.current);
                }
            }
            "table:table-column" => {
                let end =
                    self.columns.len() + count(tag, "table:number-columns-repeated")? as usize;
                let style = attribute(tag, "table:default-cell-style-name")?;
                self.columns.resize(end.min(MAX_BLANKS as usize), style);
            }
            _ => {}
        }
        Ok(())
    }

    fn shows(&self, own: Option<&str>, column: u32) -> bool {
        let style = own.or_else(|| self.columns.get(column as usize)?.as_deref());
        style.is_some_and(|style| style != "Default" && !self.plain.contains(style))
    }
}

struct Xml<'a>(quick_xml::Reader<Box<dyn BufRead + 'a>>);

impl<'a> Xml<'a> {
    fn new(content: Box<dyn BufRead + 'a>) -> Self {
        let mut reader = quick_xml::Reader::from_reader(content);
        reader.config_mut().expand_empty_elements = true;
        Self(reader)
    }

    /// The next event of a document that has not closed yet.
    fn next<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>> {
        buffer.clear();
        match self.0.read_event_into(buffer).map_err(damaged)? {
            Event::Eof => Err(damaged("its XML ends too soon")),
            event => Ok(event),
        }
    }

    fn skip(&mut self, tag: &BytesStart) -> Result<()> {
        self.0.read_to_end_into(tag.name(), &mut Vec::new()).map(drop).map_err(damaged)
    }

    /// Takes the rest of a row.
    fn row(&mut self, styles: &Styles) -> Result<Vec<Run>> {
        let (mut runs, mut buffer, mut column) = (Vec::new(), Vec::new(), 0u32);
        let mut room = MAX_RECORD;
        loop {
            let tag = match self.next(&mut buffer)? {
                Event::Start(tag) if tag.name().as_ref().ends_with("table-cell") => tag,
                Event::Start(tag) => {
                    self.skip(&tag)?;
                    continue;
                }
                Event::End(_) => return Ok(runs),
                _ => continue,
            };
            let end = column.saturating_add(count(&tag, "table:number-columns-repeated")?);
            let columns = std::mem::replace(&mut column, end)..end;
            let span = (
                count(&tag, "table:number-rows-spanned")?,
                count(&tag, "table:number-columns-spanned")?,
            );
            let shown = self.text(&mut room)?;
            // What a merged cell covers is not shown.
            let is_covered = tag.name().as_ref() == "table:covered-table-cell";
            let value = if is_covered { Some(string(String::new())) } else { value(&tag, shown)? };
            let run = Run { columns, value, span };
            if run.is_filled() {
                runs.push(run);
            } else if end <= MAX_BLANKS {
                // A program that gives a blank cell a type means it as part of the table.
                let is_typed = attribute(&tag, "office:value-type")?.is_some();
                let style = attribute(&tag, "table:style-name")?;
                let seen = run.columns.filter(|&at| is_typed || styles.shows(style.as_deref(), at));
                runs.extend(seen.map(|at| Run {
                    columns: at..at + 1,
                    value: run.value.clone(),
                    span,
                }));
            }
        }
    }

    /// Takes the rest of a cell, and gives its paragraphs if it has any. Its row has `room` for so many bytes.
    fn text(&mut self, room: &mut usize) -> Result<Option<String>> {
        let (mut text, mut buffer, mut depth) = (None::<String>, Vec::new(), 0usize);
        loop {
            let event = self.next(&mut buffer)?;
            let piece = match &event {
                Event::Start(tag) if is_apart(tag.name().as_ref()) => {
                    self.skip(tag)?;
                    continue;
                }
                Event::Start(tag) => {
                    depth += 1;
                    match tag.name().as_ref() {
                        "text:p" if text.is_none() => "".into(),
                        "text:p" | "text:line-break" => "\n".into(),
                        "text:tab" => "\t".into(),
                        "text:s" => {
                            " ".repeat((count(tag, "text:c")? as usize).min(*room + 1)).into()
                        }
                        _ => continue,
                    }
                }
                Event::End(_) if depth == 0 => return Ok(text),
                Event::End(_) => {
                    depth -= 1;
                    continue;
                }
                Event::Text(piece) if depth > 0 => piece.xml10_content(),
                Event::CData(piece) => piece.xml10_content(),
                Event::GeneralRef(name) => unescape(&format!("&{};", name.xml10_content()))
                    .map_err(damaged)?
                    .into_owned()
                    .into(),
                _ => continue,
            };
            let too_long = || fault!("a row is {}", too_long(MAX_RECORD));
            *room = room.checked_sub(piece.len()).ok_or_else(too_long)?;
            text.get_or_insert_default().push_str(&piece);
        }
    }
}

/// Whether an element holds something other than the sheet's own cells and their text.
fn is_apart(name: &str) -> bool {
    name.starts_with("draw:")
        || matches!(name, "office:annotation" | "table:tracked-changes" | "table:dde-links")
}

/// The value of a cell that shows this text; `None` for a formula that has not been worked out.
fn value(tag: &BytesStart, shown: Option<String>) -> Result<Option<OwnedField>> {
    let get = |name| attribute(tag, name);
    let types = [get("office:value-type")?, get("calcext:value-type")?];
    Ok(Some(match types.each_ref().map(Option::as_deref) {
        [Some("error"), _] | [_, Some("error")] => sheet::error(shown.unwrap_or_default()),
        [Some("float" | "percentage" | "currency"), _] if let Some(real) = get("office:value")? => {
            number(real.parse().map_err(damaged)?)
        }
        [Some("date"), _] if let Some(date) = get("office:date-value")? => sheet::iso_date(&date),
        [Some("time"), _] if let Some(time) = get("office:time-value")? => {
            string(milliseconds(&time).map_or(time, sheet::clock))
        }
        [Some("boolean"), _] if let Some(it) = get("office:boolean-value")? => {
            string(it.to_lowercase())
        }
        _ => match get("office:string-value")?.or(shown) {
            None if get("table:formula")?.is_some() => return Ok(None),
            text => string(text.unwrap_or_default()),
        },
    }))
}

/// The length of a duration such as `PT01H30M00S`.
fn milliseconds(duration: &str) -> Option<i64> {
    let (sign, parts) = duration.split_once('P')?;
    let (days, time) = parts.split_once('T').unwrap_or((parts, ""));
    let days = if days.is_empty() { 0.0 } else { days.strip_suffix('D')?.parse::<f64>().ok()? };
    let seconds = time.split_inclusive(['H', 'M', 'S']).map(|part| {
        let unit =
            [('H', 3600.0), ('M', 60.0), ('S', 1.0)].into_iter().find(|it| part.ends_with(it.0))?;
        Some(part.trim_end_matches(unit.0).parse::<f64>().ok()? * unit.1)
    });
    let seconds = 86_400.0 * days + seconds.sum::<Option<f64>>()?;
    Some((seconds * if sign == "-" { -1000.0 } else { 1000.0 }).round() as i64)
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>> {
    let found = tag.try_get_attribute(name).map_err(damaged)?;
    let value = found.map(|it| it.normalized_value(XmlVersion::Implicit1_0).map(String::from));
    value.transpose().map_err(damaged)
}

/// An attribute that is 1 or more, and 1 if it is left out.
fn count(tag: &BytesStart, name: &str) -> Result<u32> {
    let count = attribute(tag, name)?.map_or(Ok(1), |text| text.parse()).map_err(damaged)?;
    Ok(count.max(1))
}
