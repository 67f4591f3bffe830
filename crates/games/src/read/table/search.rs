//! Finding a table's header and its delimiter, under whatever stands above it.

use super::fields::{DELIMITERS, Fields, delimiter_of};
use super::header::{Header, Records};
use super::json::{Objects, is_json, json_members};
use super::json_tables::rows_of;
use super::nested::FieldPath;
use crate::model::{Error, OPTION, Result, quote};
use crate::read::guard::{unguard, unguard_inside};
use crate::read::input::{Input, is_aside, is_empty_row};
use crate::read::options::Delimiter;
use crate::read::typed::FieldType;

/// How many lines of titles and comments may stand above a header.
const MAX_PREAMBLE: usize = 50;

/// How much of a line is looked at for a header.
const MAX_HEADER: usize = 1 << 16;

type Test<'a, T> = &'a dyn Fn(&T) -> bool;

impl Header {
    /// Looks for the first line that `is_header` accepts, and takes it with all above it.
    ///
    /// If a line that `is_data` accepts comes first, the file has no header and only its leading
    /// blank lines are taken. JSON objects always have one: their keys. The names of a schema are its only candidate.
    pub fn find(
        input: &mut Input,
        is_header: impl Fn(&Self) -> bool,
        is_data: impl Fn(&str) -> bool,
    ) -> Result<Option<Self>> {
        Self::find_with(input, is_header, is_data, |_, header| Ok(header))
    }

    /// The same, where `settle` has the last word on a header in text or a sheet, before any line is taken.
    pub(super) fn find_with(
        input: &mut Input,
        is_header: impl Fn(&Self) -> bool,
        is_data: impl Fn(&str) -> bool,
        settle: fn(&mut Input, Self) -> Result<Self>,
    ) -> Result<Option<Self>> {
        take_separator_line(input)?;
        let found = if let Some(names) = input.schema() {
            Some(Self::new(Records::Schema, names.to_vec(), 1, input)).filter(&is_header)
        } else if !input.is_typed() && starts_as_json(input, &is_data)? {
            return of_json(input, &is_header);
        } else {
            search(input, &is_header, &is_data)?.map(|it| settle(input, it)).transpose()?
        };
        match (&found, input.options.column.clone(), input.schema()) {
            (Some(header), ..) => {
                let last = header.line + header.breaks as u64;
                while input.line_number() <= last && input.next_line()?.is_some() {}
            }
            (None, Some(column), _) => return Err(missing(input, &column)?),
            // Its name must not be read as a puzzle, or as a row of one.
            (None, None, Some([only])) if input.has_own_header() => {
                let advice = format!("if it holds the puzzles, name it with {OPTION}column");
                return Err(
                    input.fault(1, format!("found only the column {}; {advice}", quote(only)))
                );
            }
            _ => {}
        }
        Ok(found)
    }

    /// A header for a file that has none. `names` sees the fields of the first row and says what
    /// they are, or gives `None` if it cannot tell.
    pub fn assume<N: IntoIterator<Item: ToString>>(
        input: &mut Input,
        names: impl FnOnce(&[&str]) -> Option<N>,
    ) -> Result<Option<Self>> {
        if input.has_own_header() {
            return Ok(None);
        }
        input.skip_empty_lines()?;
        let (mut fields, named) = (Fields::default(), input.options.delimiter);
        let records = if fields.peek_typed(input, 0)? {
            if input.sheet().is_some() { Records::Sheet } else { Records::Schema }
        } else {
            let Some(line) = input.peek_line(0)? else { return Ok(None) };
            let delimiter =
                named.map(|it| it.0).or_else(|| delimiter_of(line.text)).unwrap_or(b',');
            fields = Fields::of_line(line.text, delimiter);
            Records::Delimited(delimiter)
        };
        let Some(names) = names(&Vec::from_iter(fields.iter())) else { return Ok(None) };
        let names = Vec::from_iter(names.into_iter().map(|name| name.to_string()));
        let guessed = names
            .get(..fields.filled())
            .filter(|it| (2..50).contains(&it.len()) && !input.is_argument);
        let note = |names: &[String]| {
            format!("there is no header, so the columns are read as {}", names.join(","))
        };
        let notes = Vec::from_iter(guessed.map(note));
        Ok(Some(Self::new(records, names, input.line_number(), input).with(notes)))
    }

    fn with(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }
}

/// The header of a sheet or of delimited text, which may stand under titles. It takes no line.
fn search(
    input: &mut Input,
    is_header: Test<Header>,
    is_data: Test<str>,
) -> Result<Option<Header>> {
    let (mut found, mut is_under_text) = (None, false);
    for skipped in 0..MAX_PREAMBLE {
        let Some(line) = input.peek_line(skipped)? else { break };
        if is_empty_row(line.text) {
            continue;
        }
        let text = line.text[..line.text.floor_char_boundary(MAX_HEADER)].to_owned();
        let candidates = match input.is_typed() {
            true => Vec::from_iter(of_sheet(input, skipped)?),
            false => of_delimited(input, skipped, &text, is_header)?,
        };
        let is_grouping = input.is_typed() && candidates.is_empty();
        let mut widest = candidates.into_iter().filter(is_header).max_by_key(|it| it.names.len());
        if let Some(header) = widest.as_mut().filter(|_| is_under_text) {
            let line = header.line;
            header
                .notes
                .push(format!("the header is on line {line}; the text above it is skipped"));
            header.is_under_text = true;
        }
        match widest {
            Some(header) if header.names.len() > 1 => return Ok(Some(header)),
            // A line of one word may be a title, so a wider header under it wins.
            Some(header) if header.names.len() == 1 && found.is_none() => found = Some(header),
            _ if !is_grouping && (found.is_some() || is_data(&text)) => break,
            _ => {}
        }
        is_under_text = true;
    }
    Ok(found)
}

/// The row of a sheet that comes after `skipped` others, unless it only groups the names below it: its cells
/// are merged across them, and they are all text.
fn of_sheet(input: &mut Input, skipped: usize) -> Result<Option<Header>> {
    let mut fields = Fields::default();
    fields.peek_typed(input, skipped)?;
    let names = Vec::from_iter((0..fields.filled()).map(|at| fields.field(at).text.to_owned()));
    let line = fields.line();
    let is_grouping = names.array_windows().any(|[a, b]| a == b && !a.is_empty())
        && fields.peek_typed(input, skipped + 1)?
        && (0..names.len()).all(|at| fields.field(at).of == FieldType::Text);
    Ok((!is_grouping).then(|| Header::new(Records::Sheet, names, line, input)))
}

/// The header, if any, that each delimiter makes of `text`, the line that comes after `skipped` others.
///
/// R's `write.table` separates its quoted names with spaces, and names no column for the row's number.
fn of_delimited(
    input: &mut Input,
    skipped: usize,
    text: &str,
    is_header: Test<Header>,
) -> Result<Vec<Header>> {
    let (is_quoted, named) =
        (text.starts_with('"') && text.ends_with('"'), input.options.delimiter);
    let usual = DELIMITERS.into_iter().chain(is_quoted.then_some(b' '));
    let mut headers = Vec::new();
    for delimiter in named.map_or(usual.collect(), |it| vec![it.0]) {
        let (mut fields, mut breaks) = (Fields::of_line(text, delimiter), 0);
        while fields.is_open
            && breaks + 1 < MAX_PREAMBLE
            && let Some(next) = input.peek_line(skipped + breaks + 1)?
            && fields.raw().len() + next.text.len() < MAX_HEADER
        {
            fields.add_line(next.text, true);
            breaks += 1;
        }
        if fields.is_open {
            (fields, breaks) = (Fields::of_line(text, delimiter), 0);
        }
        let names = fields.iter().map(|name| unguard_inside(unguard(name)).into()).collect();
        let line = input.line_number() + skipped as u64;
        let mut header = Header::new(Records::Delimited(delimiter), names, line, input);
        if !is_header(&header) {
            continue;
        }
        header.breaks = breaks;
        if breaks == 0
            && !header.is_exported()
            && (is_quoted || header.names.len() > 1)
            && let Some(row) = input.peek_line(skipped + 1)?
            && is_quoted == row.text.starts_with('"')
            && is_numbered_by_r(row.text, delimiter, &header)
        {
            header.rename([&[String::new()], header.names()].concat());
            header
                .notes
                .push("the first column has no header, and is taken as R's row numbers".into());
        }
        headers.extend(
            Some(header).filter(|it| delimiter != b' ' || it.names.len() > 1 || named.is_some()),
        );
    }
    Ok(headers)
}

/// Whether a first row starts with its number, and so has a field more than the header.
fn is_numbered_by_r(row: &str, delimiter: u8, header: &Header) -> bool {
    let fields = Fields::of_line(row, delimiter);
    (fields.get(0) == "1" || row.starts_with('"') && fields.get(0).parse::<u64>().is_ok())
        && fields.len() == header.names.len() + 1
        && !row.ends_with(char::from(delimiter))
}

/// The keys of the first row.
fn of_json(input: &mut Input, is_header: Test<Header>) -> Result<Option<Header>> {
    let (mut objects, mut note) = (Objects::default(), None);
    let Some((line, object)) = objects.next(input)? else { return Ok(None) };
    let are_wanted =
        |names| is_header(&Header::new(Records::Json(Objects::default()), names, line, input));
    // An object that a path leads into is a row, however much it looks like a table.
    let is_row = input.options.column.as_deref().and_then(FieldPath::parse).is_some_and(|path| {
        json_members(&object).is_ok_and(|all| all.iter().any(|(key, _)| key == path.column))
    });
    let mut queued = vec![(line, object)];
    if !is_row && let Some((rows, how)) = rows_of(&queued[0].1, &are_wanted) {
        match objects.next(input)? {
            // So is one that has others after it.
            Some(second) => queued.push(second),
            None => (queued, note) = (rows.into_iter().map(|it| (line, it)).collect(), Some(how)),
        }
    }
    let members = json_members(&queued[0].1).map_err(|error| input.fault(line, error))?;
    let names = members.into_iter().map(|(key, _)| key).collect();
    objects.queued = queued.into_iter();
    Ok(Some(Header::new(Records::Json(objects), names, line, input).with(note)))
}

/// The fault of a file that has no header with the `column` that the user named.
fn missing(input: &mut Input, column: &str) -> Result<Error> {
    let (line, found) = match input.schema() {
        Some(names) => (1, format!("the columns {}", quote(&names.join(",")))),
        None => (input.line_number(), quote(input.peek_line(0)?.map_or("", |line| line.text))),
    };
    let mut advice = format!("{OPTION}column names another");
    if !input.is_typed() {
        advice += &format!(", {OPTION}delimiter says what separates them");
    }
    Ok(input
        .fault(line, format!("found {found}, expected a header with {} ({advice})", quote(column))))
}

/// Whether JSON objects come next, perhaps under comments.
fn starts_as_json(input: &mut Input, is_data: Test<str>) -> Result<bool> {
    let is_above = |text: &str| text.trim().is_empty() || is_aside(text) && !is_data(text);
    let mut above = 0;
    while above < MAX_PREAMBLE && input.peek_line(above)?.is_some_and(|line| is_above(line.text)) {
        above += 1;
    }
    is_json(input, above)
}

/// Takes leading blank lines and Excel's `sep=;` line. A schema has neither.
pub(in crate::read) fn take_separator_line(input: &mut Input) -> Result<()> {
    while input.schema().is_none()
        && let Some(line) = input.peek_line(0)?
    {
        match *line.text.trim_matches(['"', ' ']).as_bytes() {
            [] => {}
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter @ ..=127, ..] => {
                input.options.delimiter.get_or_insert(Delimiter(delimiter));
            }
            _ => break,
        }
        input.next_line()?;
    }
    Ok(())
}
