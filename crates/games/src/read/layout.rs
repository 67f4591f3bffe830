//! The layouts that a kind's files come in, and telling which one a file has.

use std::fmt::Display;

use super::entries::{Adopt, Entries};
use super::input::{Input, Line};
use super::sink::{PuzzleSink, Remarks};
use super::table::header::Header;
use super::table::search::take_separator_line;
use crate::model::{Error, OPTION, Options, Result, Syntax, Tabular, fault, parse_name, quote};

/// One way to lay a file out.
pub struct Layout<Fits, Read> {
    /// The value of the option `layout` that asks for it.
    pub(crate) name: &'static str,
    /// What it is, as the manual and messages put it.
    pub(crate) about: &'static str,
    pub(crate) example: &'static str,
    /// Whether a file has it. It takes no line, unless by looking for the header.
    pub(crate) fits: Fits,
    pub(crate) read: Read,
}

/// A layout of puzzles. It has no `read` if its files hold only parts, for [`Readable::join`].
pub type PuzzleLayout<P> =
    Layout<fn(&mut Reading<P>) -> Result<Fit>, Option<fn(&mut Reading<P>) -> Result<()>>>;

/// One of the ways in which files may be laid out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LayoutInfo {
    /// The value of the option `layout` that asks for it.
    pub name: &'static str,
    /// What it is.
    pub about: &'static str,
    /// A small file that has it.
    pub example: &'static str,
}

/// What a layout says of a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    No,
    /// The file has it, unless it fits a later layout too. Then only the user can tell.
    Perhaps,
    Yes,
}

impl Fit {
    pub(crate) fn new(fits: bool, is_sure: bool) -> Self {
        if fits && !is_sure { Self::Perhaps } else { fits.into() }
    }
}

impl From<bool> for Fit {
    fn from(fits: bool) -> Self {
        if fits { Self::Yes } else { Self::No }
    }
}

impl<Fits: 'static, Read: 'static> Layout<Fits, Read> {
    pub(crate) fn info(&self) -> LayoutInfo {
        LayoutInfo { name: self.name, about: self.about, example: self.example }
    }

    /// The option that names one of `table`.
    pub(crate) fn option(table: &'static [Self]) -> Syntax<Option<&'static Self>> {
        let named: Vec<_> = table.iter().map(|layout| (layout.name, layout)).collect();
        Syntax::value("NAME", move |text| parse_name(text, &named))
    }

    /// The layout that fits a file that starts with `first`, or why there is none.
    pub(crate) fn choose<'a>(
        table: &'a [Self],
        first: &str,
        mut fit: impl FnMut(&Fits) -> Result<Fit>,
    ) -> Result<Result<&'a Self>> {
        let mut fitting = Vec::new();
        for layout in table {
            let fit = fit(&layout.fits)?;
            fitting.extend((fit != Fit::No).then_some(layout));
            if fit == Fit::Yes {
                break;
            }
        }
        let found = quote(first);
        let asked = |layout: &&Self| format!("{OPTION}layout {} for {}", layout.name, layout.about);
        let asked = || Vec::from_iter(fitting.iter().map(asked)).join(", or ");
        let mut all = Vec::from_iter(table);
        all.sort_by_key(|layout| layout.name != "table");
        let all = || Vec::from_iter(all.iter().map(|layout| layout.about)).join("; or ");
        Ok(match fitting[..] {
            [only] => Ok(only),
            [] => Err(fault!("found {found}, expected {} ({OPTION}column names a header)", all())),
            _ => Err(fault!("found {found}, which is ambiguous; say {}", asked())),
        })
    }
}

impl<P: Readable> PuzzleLayout<P> {
    /// A table under a header.
    pub(crate) const fn table(about: &'static str, example: &'static str) -> Self {
        let fits = |file: &mut Reading<P>| Ok(file.header()?.is_some().into());
        let read = |file: &mut Reading<P>| P::read_table(file.take_header()?, file);
        Self { name: "table", about, example, fits, read: Some(read) }
    }

    /// A table with none.
    pub(crate) const fn lines(about: &'static str, example: &'static str) -> Self {
        let read = |file: &mut Reading<P>| P::read_table(file.assume_header(P::columns_of)?, file);
        let fits = |file: &mut Reading<P>| Ok(file.has_rows(P::columns_of)?.into());
        Self { name: "lines", about, example, fits, read: Some(read) }
    }
}

/// What the fields of a row are called, in a file with no header.
pub type Columns = Option<&'static [&'static str]>;

/// A puzzle that files can hold. It must read back what [`Tabular::write`] writes.
pub trait Readable: Tabular + Clone + Send + Sync + 'static {
    /// What the user may say that a file leaves out.
    type Options: Options;

    /// In the order in which they are asked whether a file is theirs.
    const LAYOUTS: &'static [PuzzleLayout<Self>];

    const ADOPT: Adopt<Self> = |_, _, _| None;

    /// Looks for the header of a table, and takes it.
    fn find_header(input: &mut Input) -> Result<Option<Header>>;

    fn columns_of(_fields: &[&str]) -> Columns {
        None
    }

    fn read_table(header: Header, file: &mut Reading<Self>) -> Result<()>;

    /// Reads the tables of one import that each hold only parts of puzzles.
    fn join(_: Vec<(Header, Input)>, _: &Self::Options, _: &mut PuzzleSink<Self>) -> Result<()> {
        Ok(())
    }
}

/// Reads the files of one import, or the text given to `answer`, in the layout that is `named` if one is.
pub(crate) fn read_all<P: Readable>(
    inputs: &mut dyn Iterator<Item = Result<Input>>,
    (options, named): (&P::Options, Option<&PuzzleLayout<P>>),
    sink: &mut PuzzleSink<P>,
) -> Result<()> {
    let (mut parts, is_named) = (Vec::new(), named.is_some());
    for input in inputs {
        let out = Entries::new(sink, P::ADOPT);
        let mut file = Reading { input: input?, options, out, is_named, header: None };
        take_separator_line(&mut file.input)?;
        let Some(read) = named.map_or_else(|| file.layout(), Ok)?.read else {
            parts.push((file.take_header()?, file.input));
            continue;
        };
        let Reading { input, header, .. } = file;
        sink.source(&input.origin(), |sink| {
            let out = Entries::new(sink, P::ADOPT);
            let mut file = Reading { input, options, out, is_named, header };
            read(&mut file)?;
            file.out.flush()?;
            file.input.take_notes().iter().try_for_each(|note| file.out.sink.note(note))
        })?;
    }
    P::join(parts, options, sink)
}

/// A file, what is known of it, and where its puzzles go.
pub struct Reading<'a, 'b, P: Readable> {
    pub(crate) input: Input,
    pub(crate) options: &'a P::Options,
    pub(crate) out: Entries<'a, 'b, P>,
    /// Whether the user has named its layout, and so settled the doubts that come with it.
    pub(crate) is_named: bool,
    /// `None` until it has been looked for.
    header: Option<Option<Header>>,
}

impl<P: Readable> Reading<'_, '_, P> {
    fn layout(&mut self) -> Result<&'static PuzzleLayout<P>> {
        let first = String::from_iter(self.next()?.chars().take(200));
        let line = self.input.line_number();
        let layout = Layout::choose(P::LAYOUTS, &first, |fits| fits(self))?;
        layout.map_err(|fault| self.input.fault(line, fault.message().marked()))
    }

    /// A fault that spoils the whole file, at its next line.
    pub(crate) fn fault(&self, message: impl Display) -> Error {
        self.input.fault(self.input.line_number(), message)
    }

    /// The next line, without taking it; empty at the end.
    pub(crate) fn next(&mut self) -> Result<&str> {
        Ok(self.input.peek_line(0)?.map_or("", |line| line.text))
    }

    /// Whether a look past the next line could keep someone who types into a pipe waiting.
    pub(crate) fn may_block(&self) -> bool {
        self.out.sink.is_unbuffered() && !self.input.has_second_line()
    }

    /// The start of each of the first few lines that `is_wanted`, up to one that `is_last`.
    pub(crate) fn ahead(
        &mut self,
        is_wanted: impl Fn(&str) -> bool,
        is_last: impl Fn(&str) -> bool,
    ) -> Result<Vec<String>> {
        let (mut lines, mut bytes) = (Vec::new(), 0);
        for skipped in 0..1000 {
            let Some(Line { text, .. }) = self.input.peek_line(skipped)? else { break };
            bytes += text.len();
            let text = &text[..text.floor_char_boundary(1 << 16)];
            lines.extend(is_wanted(text).then(|| text.to_owned()));
            if lines.len() == 40 || bytes > 1 << 18 && skipped > 2 || is_last(text) {
                break;
            }
        }
        Ok(lines)
    }

    pub(crate) fn header(&mut self) -> Result<Option<&Header>> {
        if self.header.is_none() {
            self.header = Some(P::find_header(&mut self.input)?);
        }
        Ok(self.header.as_ref().and_then(Option::as_ref))
    }

    pub(crate) fn take_header(&mut self) -> Result<Header> {
        self.header()?;
        self.header.take().flatten().ok_or_else(|| self.fault("found no header"))
    }

    pub(crate) fn has_rows(&mut self, columns: fn(&[&str]) -> Columns) -> Result<bool> {
        Ok(Header::assume(&mut self.input, columns)?.is_some())
    }

    pub(crate) fn assume_header(&mut self, columns: fn(&[&str]) -> Columns) -> Result<Header> {
        Header::assume(&mut self.input, columns)?.ok_or_else(|| self.fault("found no puzzle"))
    }
}
