//! Files of variant Sudokus. `links::read` tells the notations of one puzzle apart.

use puzzledb_engine::variant::{Grid, Puzzle};

use super::glance::count_at_a_glance;
use super::links;
use crate::model::{Error, OPTION, Result, bail};
use crate::read::{
    Entry, Field, Fit, Header, Heading, Input, Layout, PuzzleLayout, Readable, Reading, Record,
    is_aside, is_missing, rough_fields, split_numbered,
};
use crate::sudoku::is_description;

const NAMES: &[&str] = &["puzzle", "iss", "link", "url", "json", "initial_board", "grid"];

impl Readable for Puzzle {
    type Options = ();

    const LAYOUTS: &[PuzzleLayout<Self>] = &[
        Layout::table(
            "a header with `puzzle` or `link`, or an f-puzzles document",
            "name,puzzle\nsmall,.Shape~4x4.Cage~3~R1C1~R1C2",
        ),
        Layout {
            name: "iss",
            about: "the ISS text of one puzzle, on several lines",
            example: ".Shape~4x4\n.Cage~3~R1C1~R1C2",
            fits: is_one_text,
            read: Some(read_text),
        },
        Layout {
            name: "lines",
            about: "a puzzle or a link on each line",
            example: "2x3:b6a3d1a6d5b2d2a4d1a6b",
            fits: |file| {
                Ok(file
                    .ahead(is_content, |_| true)?
                    .iter()
                    .all(|line| is_notation(named(line).1))
                    .into())
            },
            read: Some(read_lines),
        },
    ];

    fn find_header(input: &mut Input) -> Result<Option<Header>> {
        Header::find(input, |header| header.has(&Heading::main(NAMES)), is_notation)
    }

    fn read_table(header: Header, file: &mut Reading<Self>) -> Result<()> {
        let (input, sink) = (&mut file.input, &mut *file.out.sink);
        if ["size", "grid"].iter().all(|key| header.names().iter().any(|name| name == key))
            && header.is_json()
        {
            return header.each(input, sink, &[Heading::optional(&["title"])], |record, sink| {
                let puzzle = links::read(record.fields().raw()).map_err(Error::input)?;
                let kept = record.all().filter(|(key, _)| ["author", "ruleset"].contains(key));
                sink.keep(Some(record.get(0)).filter(|title| !title.is_empty()), kept, puzzle)
            });
        }
        let is_exported = header.is_exported();
        header
            .read(input, sink, &[Heading::main(NAMES)], |record| parse_record(record, is_exported))
    }
}

/// A list of the puzzle's own tokens adds no rule, and the prose of an export was weighed when it was imported.
fn parse_record(record: &Record, is_exported: bool) -> Result<Puzzle> {
    let is_prose = |(key, it): &(&str, Field)| is_description(key) && !is_missing(it.text.trim());
    let prose = record.all().find(is_prose);
    if let Some((column, _)) = prose.filter(|_| record.get(0).parse::<Grid>().is_ok()) {
        let fault = format!(
            "this is a bare grid, and its rules are only described, in the column `{column}`"
        );
        return Err(record.fault(0, fault + "; give the puzzle as ISS text or an f-puzzles link"));
    }
    let puzzle = record.parse(0, links::read)?;
    let apart = record.all().filter(|(key, _)| ["givens", "initial_board"].contains(key));
    if apart.filter_map(|(_, it)| it.text.parse::<Grid>().ok()).any(|it| it != puzzle.givens()) {
        return Err(record
            .fault(0, "another column has other givens; put them in the puzzle, as `.~R1C1_5`"));
    }
    let is_token = |word: &str| {
        ["Shape", "Given"].contains(&word) || record.get(0).split(['.', '~']).any(|it| it == word)
    };
    let adds_words =
        |it: &(&str, Field)| is_prose(it) && !it.1.text.split_whitespace().all(is_token);
    if let Some((column, _)) = record.all().find(adds_words).filter(|_| !is_exported) {
        let given = record
            .all()
            .find(|(key, _)| ["solution", "answer"].iter().any(|it| it.eq_ignore_ascii_case(key)));
        let given = given.and_then(|(_, it)| it.text.parse::<Grid>().ok());
        links::refuse_unstated(&puzzle, given, Some(column)).map_err(|it| record.fault(0, it))?;
    }
    Ok(puzzle)
}

/// The name of a line such as `#1,PUZZLE`, and the rest of it.
fn named(line: &str) -> (Option<&str>, &str) {
    let holds_puzzle = |(_, rest): &(&str, &str)| {
        let first = rough_fields(rest).flat_map(str::split_whitespace).next();
        rest.starts_with('{') || first.is_some_and(|word| is_notation(word) && !word.ends_with(':'))
    };
    let row = split_numbered(line).filter(holds_puzzle);
    row.map_or((None, line), |(name, rest)| (Some(name), rest.trim_matches('"')))
}

fn is_content(line: &str) -> bool {
    !line.trim().is_empty() && !is_aside(named(line).1)
}

/// Whether a line is meant as a puzzle rather than as a header or a title.
fn is_notation(line: &str) -> bool {
    let line = line.trim();
    let is_read = || line.parse::<Grid>().is_ok() || links::read(line).is_ok();
    !line.contains(' ') && (line.starts_with('.') || line.contains(['~', ':']) || is_read())
}

/// Lines of ISS text are puzzles if each is pinned down alone, and parts of one if each is a single token.
fn is_one_text(file: &mut Reading<Puzzle>) -> Result<Fit> {
    if file.may_block() {
        return Ok(Fit::No);
    }
    let lines = file.ahead(is_content, |_| false)?;
    let is_iss =
        |line: &String| line.trim().starts_with(['.', '~']) && line.parse::<Grid>().is_err();
    if lines.len() < 2 || !lines.iter().all(is_iss) || !lines.iter().any(|line| line.contains('~'))
    {
        return Ok(Fit::No);
    }
    let is_whole =
        |line: &String| line.parse().is_ok_and(|puzzle| count_at_a_glance(&puzzle) != Some(2));
    let whole = lines.iter().take(3).filter(|line| is_whole(line)).count();
    let are_tokens = lines.iter().all(|line| line.matches('.').count() <= 1);
    Ok(Fit::new(whole < lines.len().min(3), whole == 0 && are_tokens))
}

/// Several puzzles that are run together have a size each, or no solution.
fn read_text(file: &mut Reading<Puzzle>) -> Result<()> {
    let (line, text) = (file.input.line_number(), file.input.rest()?);
    let entry = text.parse::<Puzzle>().map_err(Error::input).and_then(|puzzle| {
        if !file.is_named && (text.matches(".Shape").count() > 1 || count_at_a_glance(&puzzle) == Some(0)) {
            bail!(
                "these lines could be several puzzles; put each on a line of its own, or say {OPTION}layout iss if they are one"
            );
        }
        Ok(Entry::<Puzzle>::new(line, puzzle))
    });
    file.out.take(line, &text, entry)
}

fn read_lines(file: &mut Reading<Puzzle>) -> Result<()> {
    while let Some(line) = file.input.next_line()? {
        if is_content(line.text) {
            let (name, text) = named(line.text);
            let name = name.map(str::to_owned);
            let entry = links::read(text).map(|it| Entry { name, ..Entry::new(line.number, it) });
            file.out.take(line.number, line.text, entry.map_err(Error::input))?;
        }
    }
    Ok(())
}
