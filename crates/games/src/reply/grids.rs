//! Square boards in plain text: on one line or a row to a line, with any frame, header and labels.

use std::ops::Range;

use super::pattern::{lines, patterns};

patterns! {
    /// A word, or an empty cell of a table or a list.
    WORD = r#"\[ \]|"\s?"|'\s?'|[^\s,;|/!:+\[\]()"'<>\u{2500}-\u{257f}]+|[|│] +"#;
    RULE = r"^[-=+|:*.\s\u{2500}-\u{257f}]*(--|[=\u{2500}\u{2501}\u{2550}])[-=+|:*.\s\u{2500}-\u{257f}]*$";
    /// The start of a line that checks something other than a row.
    NOT_A_ROW = r"^\W*([a-z]+[ -]){0,3}(col|column|colonne|box|block|bloc|subgrid|région|carré)[ \d#(),-]*:";
}

/// A board, or as much of one as was written.
pub(crate) struct Board<'a> {
    pub(crate) span: Range<usize>,
    /// Row after row. An empty cell of a table is `.`.
    pub(crate) cells: Vec<&'a str>,
    /// Whether its rows are numbered from the top, if they are numbered.
    pub(crate) counts_from_top: Option<bool>,
}

/// Every board of this side in a text. `is_cell` says whether a symbol, or a word, is one cell.
pub(crate) fn boards(text: &str, side: usize, is_cell: impl Fn(&str) -> bool) -> Vec<Board<'_>> {
    let (mut boards, mut block, mut paragraph) = (Vec::new(), Vec::new(), 0);
    for (offset, line) in lines(text).filter(|(_, line)| !RULE.is_match(line)) {
        paragraph += usize::from(line.trim().is_empty());
        let words = words((offset, line), side, &is_cell);
        let is_check = NOT_A_ROW.is_match(line);
        let is_apart = |word: &Word| word.cells.is_empty() || word.cells.len() >= side * side;
        let (mut has_rows, mut prose, mut label) = (false, 0, None);
        for run in words.chunk_by(|a, b| !is_apart(a) && !is_apart(b)) {
            if run[0].cells.is_empty() {
                (prose, label) = (prose + 1, number(run[0].text));
                continue;
            }
            let span = run[0].span.start..run[run.len() - 1].span.end;
            match rows(run, side, label.take()) {
                Some(rows) if rows.len() < side && is_check => {}
                // Three words or more bring in a new board. Fewer are a label.
                Some(rows) => {
                    let is_alone = rows.len() >= side;
                    if std::mem::take(&mut prose) >= 3 || is_alone {
                        end_block(&mut block, side, &mut boards);
                    }
                    block.extend(rows.into_iter().map(|row| Row {
                        line: offset,
                        paragraph,
                        ..row
                    }));
                    if is_alone {
                        end_block(&mut block, side, &mut boards);
                    }
                    has_rows = true;
                }
                None if run.iter().any(|word| word.cells.len() > 2 * side) => {
                    end_block(&mut block, side, &mut boards);
                    let cells = run.iter().flat_map(|word| word.cells.clone()).collect();
                    boards.push(Board { span, cells, counts_from_top: None });
                }
                None => {}
            }
        }
        if !has_rows && line.contains(char::is_alphanumeric) {
            end_block(&mut block, side, &mut boards);
        }
    }
    end_block(&mut block, side, &mut boards);
    boards
}

struct Word<'a> {
    span: Range<usize>,
    /// It is empty for an empty cell.
    text: &'a str,
    /// There are none if it is prose.
    cells: Vec<&'a str>,
    has_colon: bool,
}

fn words<'a>(
    (offset, line): (usize, &'a str),
    side: usize,
    is_cell: &impl Fn(&str) -> bool,
) -> Vec<Word<'a>> {
    let word = |found: regex::Match<'a>| {
        let (before, after) = (&line[..found.start()], &line[found.end()..]);
        let text = match found.as_str() {
            bar if bar.starts_with(['|', '│']) => after.starts_with(['|', '│']).then_some("")?,
            empty if empty.starts_with(['[', '"', '\'', '’']) => "",
            "." if before.ends_with([']', ')']) && after.trim().is_empty() => return None,
            word => word,
        };
        let is_dash = text == "-"
            && after.trim_start().bytes().take(2).filter(u8::is_ascii_alphabetic).count() == 2;
        let cells = if is_dash { Vec::new() } else { cells_of(text, side, is_cell) };
        let span = offset + found.start()..offset + found.end();
        Some(Word { span, text, cells, has_colon: after.starts_with(':') })
    };
    WORD.find_iter(line).filter_map(word).collect()
}

/// The cells that a word is. Stars, underscores and dashes are blanks, unless they stand around a number
/// or between numbers in a word that is not as long as a row.
fn cells_of<'a>(word: &'a str, side: usize, is_cell: &impl Fn(&str) -> bool) -> Vec<&'a str> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (symbols, bare) = (word.split_inclusive(|_| true), word.trim_matches(['*', '_']));
    match word {
        "" => vec!["."],
        _ if is_cell(word) => vec![word],
        _ if word.len() != side && is_number(bare) && is_cell(bare) => vec![bare],
        _ if word.len() != side && word.contains('-') && word.split('-').all(is_number) => {
            symbols.filter(|&symbol| symbol != "-").collect()
        }
        _ if symbols.clone().all(is_cell) => symbols.collect(),
        _ => word.strip_suffix('.').filter(|it| is_cell(it)).into_iter().collect(),
    }
}

/// The number in a label such as `3.` or `r3`.
fn number(label: &str) -> Option<usize> {
    label.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
}

struct Row<'a> {
    span: Range<usize>,
    line: usize,
    paragraph: usize,
    cells: Vec<&'a str>,
    label: Option<usize>,
    /// Its label, if that could as well be a cell too many.
    surplus: Option<&'a str>,
}

/// The rows that a run of cells makes, once its labels and full stop are left out.
fn rows<'a>(run: &[Word<'a>], side: usize, label: Option<usize>) -> Option<Vec<Row<'a>>> {
    let filled: Vec<_> = run.iter().filter(|word| !word.text.is_empty()).collect();
    [filled, run.iter().collect()].into_iter().find_map(|words| {
        let (first, last) = (*words.first()?, *words.last()?);
        let cells: Vec<_> = words.iter().flat_map(|word| word.cells.iter().copied()).collect();
        let is_label = first.text.len() <= 3 && words.len() > 1;
        let is_repeated = number(first.text).is_some() && first.text == last.text;
        let has_stop = last.text.ends_with('.')
            && (last.cells.len() > 1 && last.text.matches('.').count() == 1
                || cells.len() == side * side + 1);
        // How many cells may be left out at either end, and whether they may.
        let trims = [
            (0, 0, !first.has_colon),
            (0, 1, !first.has_colon && has_stop),
            (first.cells.len(), 0, is_label),
            (first.cells.len(), 1, is_label && has_stop),
            (first.cells.len(), last.cells.len(), is_label && is_repeated),
        ];
        let (start, cells) = trims.into_iter().find_map(|(start, end, may)| {
            let cells = cells.get(start..cells.len() - end)?;
            (may && !cells.is_empty() && cells.len().is_multiple_of(side)).then_some((start, cells))
        })?;
        let is_one = cells.len() == side;
        let label = if start > 0 { number(first.text).or(label) } else { label };
        let is_bare = start > 0 && !first.has_colon && first.text.parse::<u8>().is_ok();
        let row = |cells: &[&'a str]| Row {
            span: first.span.start..last.span.end - usize::from(has_stop),
            line: 0,
            paragraph: 0,
            cells: cells.to_vec(),
            label: label.filter(|_| is_one),
            surplus: (is_bare && is_one).then_some(first.text),
        };
        Some(cells.chunks(side).map(row).collect())
    })
}

/// Cuts adjoining rows into boards. Blank lines part boards if one is between them, and else only bands.
fn end_block<'a>(block: &mut Vec<Row<'a>>, side: usize, boards: &mut Vec<Board<'a>>) {
    let rows = std::mem::take(block);
    let paragraphs = || rows.chunk_by(|a, b| a.paragraph == b.paragraph);
    if paragraphs().any(|rows| rows.len() >= side) {
        paragraphs().for_each(|rows| cut(rows.iter().collect(), side, boards));
    } else {
        cut(rows.iter().collect(), side, boards);
    }
}

fn cut<'a>(mut rows: Vec<&Row<'a>>, side: usize, boards: &mut Vec<Board<'a>>) {
    // Two boards side by side.
    if rows.len() == 2 * side && rows.chunk_by(|a, b| a.line == b.line).all(|line| line.len() == 2)
    {
        rows = rows.iter().step_by(2).chain(rows[1..].iter().step_by(2)).copied().collect();
    }
    let is_header = |row: &Row| {
        let counts = |first| row.cells.iter().zip(first..).all(|(cell, at)| cell.parse() == Ok(at));
        counts(0usize) || counts(1)
    };
    let mut rest = &rows[..];
    while let Some(first) = rest.first() {
        if !rest.len().is_multiple_of(side) && is_header(first) {
            rest = &rest[1..];
            continue;
        }
        let mut own;
        (own, rest) = rest.split_at(side.min(rest.len()));
        // A lone row is a remark, unless it is one too many.
        if matches!(rest, [row] if row.label.is_none() && !is_header(row)) {
            (own, rest) = (&rows[rows.len() - side - 1..], &[]);
        } else if own.len() == 1 && side > 1 {
            continue;
        }
        let labels: Option<Vec<_>> = own.iter().map(|row| row.label).collect();
        let counts_from_top = labels.and_then(|labels| {
            let steps = |by: isize| {
                labels.array_windows().all(|[a, b]| a.checked_add_signed(by) == Some(*b))
            };
            if steps(1) { Some(true) } else { steps(-1).then_some(false) }
        });
        let cells = own.iter().flat_map(|row| {
            row.surplus
                .filter(|_| counts_from_top.is_none())
                .into_iter()
                .chain(row.cells.iter().copied())
        });
        let span = first.span.start..own[own.len() - 1].span.end;
        boards.push(Board { span, cells: cells.collect(), counts_from_top });
    }
}
