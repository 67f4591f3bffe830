//! Reading ISS text: *tokens* such as `.Cage~7~R1C1~R1C2`, run together.

use super::error::ReadError;
use super::iss_pairs::{self, PairToken};
use super::url::unescape;
use crate::variant::grid::{Cell, Digits, Size};
use crate::variant::layout::Layout;
use crate::variant::puzzle::{MAX_RULES, Puzzle, PuzzleError};
use crate::variant::rule::{Kind, Rule};
use crate::variant::rules::{
    Cells, Spelling, Values, definition, diagonal_from, parity_rule, square_at,
};

/// The least difference on a whisper line that states none.
const GERMAN_WHISPER: u16 = 5;

pub fn link(link: &str) -> Option<Result<Puzzle, ReadError>> {
    let address = link.strip_prefix("https://").or_else(|| link.strip_prefix("http://"))?;
    let (_, query) = address.split('#').next()?.split_once('?')?;
    let escaped = query.split('&').find_map(|parameter| parameter.strip_prefix("q="))?;
    text(&unescape(&escaped.replace('+', " ")))
}

pub fn text(text: &str) -> Option<Result<Puzzle, ReadError>> {
    let tidied: String;
    let mut text = text;
    if !text.bytes().fold(true, |is_tidy, byte| is_tidy & byte.is_ascii_graphic())
        || text.starts_with('#')
    {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        tidied = lines.flat_map(str::split_whitespace).collect();
        text = &tidied;
    }
    // Blanks, digits and capitals alone are some kind of plain grid.
    let is_tokens = text.starts_with('.') && text.bytes().any(|byte| byte >= b'a');
    is_tokens.then(|| tokens(text))
}

/// Splits at an ASCII `separator`. The pieces are too short for `str::split` to pay for its set-up.
fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut start = 0;
    text.as_bytes().split(move |&byte| byte == separator).map(move |piece| {
        start += piece.len() + 1;
        &text[start - piece.len() - 1..start - 1]
    })
}

fn tokens(text: &str) -> Result<Puzzle, ReadError> {
    let tokens: Vec<_> = text.split('.').filter(|token| !token.is_empty()).collect();
    let size = shape(&tokens)?;
    let mut reader = Reader {
        size,
        has_boxes: true,
        labels: None,
        marks: vec![size.digits(); size.area()],
        rules: Vec::with_capacity(tokens.len().min(MAX_RULES)),
        claims: Vec::new(),
    };
    // An unknown rule says more than the cells of its own that other tokens may then name.
    let (mut words, mut first_error) = (Vec::new(), None);
    for token in tokens {
        words.clear();
        words.extend(split(token, b'~'));
        match reader.token(words[0], &words[1..]) {
            Ok(()) if reader.rules.len() > MAX_RULES => return Err(PuzzleError::TooLarge.into()),
            Ok(()) => {}
            Err(unknown @ ReadError::UnknownRule(_)) => return Err(unknown),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    first_error.map_or_else(|| reader.finish(), Err)
}

fn shape(tokens: &[&str]) -> Result<Size, ReadError> {
    let mut found = None;
    for shape in tokens.iter().filter_map(|token| token.strip_prefix("Shape~")) {
        let (sides, digits) = shape.split_once('~').unwrap_or((shape, ""));
        let side = sides.split_once('x').filter(|(rows, columns)| rows == columns).map(|it| it.0);
        let side =
            side.filter(|&side| digits.is_empty() || digits.trim_start_matches("1-") == side);
        let size = side.and_then(|side| Size::new(side.parse().ok()?));
        let size = size.ok_or_else(|| ReadError::unknown_grid(shape))?;
        if *found.get_or_insert(size) != size {
            return Err(ReadError::syntax("one shape", shape));
        }
    }
    Ok(found.unwrap_or(Size::CLASSIC))
}

struct Reader {
    size: Size,
    has_boxes: bool,
    labels: Option<Vec<Option<u32>>>,
    marks: Vec<Digits>,
    rules: Vec<Rule>,
    /// The rules that were guessed from a token for pairs, which must come to just those pairs.
    claims: Vec<(Rule, PairToken)>,
}

impl Reader {
    fn token(&mut self, name: &str, args: &[&str]) -> Result<(), ReadError> {
        match (name, args) {
            ("Shape", [_, ..]) => {}
            ("NoBoxes", []) => self.has_boxes = false,
            ("" | "Given", _) => args.iter().try_for_each(|given| self.given(given))?,
            ("Jigsaw", [labels] | [_, labels]) if self.labels.is_none() => self.jigsaw(labels),
            ("Shape" | "NoBoxes" | "Jigsaw", _) => {
                return Err(ReadError::syntax("one shape and one jigsaw at most", name));
            }
            ("Pair" | "PairX", [key, items @ ..]) => self.pairs(name, key, items)?,
            ("Sum", [total, ..]) if total.contains("_=") => {
                return Err(ReadError::unknown_rule("Sum with coefficients"));
            }
            ("SameValues", [sets, cells @ ..]) if usize::from(number(sets)?) != cells.len() => {
                return Err(ReadError::unknown_rule("SameValues with sets of several cells"));
            }
            ("SameValues", [_, cells @ ..]) => self.rule(Kind::Clone, cells)?,
            ("Whisper", [first, ..]) if cell(first).is_ok() => {
                self.rules.push(Rule::with_value(Kind::Whisper, cells(args)?, GERMAN_WHISPER));
            }
            _ => {
                let spelt = |&kind: &Kind| Some((kind, after_token(kind, name, args)?));
                let found = Kind::ALL.iter().find_map(spelt);
                let (kind, args) = found.ok_or_else(|| ReadError::unknown_rule(name))?;
                self.rule(kind, args)?;
            }
        }
        Ok(())
    }

    /// Reads `R1C2_3_4`.
    fn given(&mut self, given: &str) -> Result<(), ReadError> {
        let (size, mut words, mut marks) = (self.size, split(given, b'_'), 0);
        let refusal = || ReadError::syntax("a cell of the grid and its digits", given);
        let cell = cell(words.next().unwrap_or_default())?;
        for word in words {
            let digit = number(word).ok().filter(|&it| (1..=size.side()).contains(&it.into()));
            marks |= 1 << (digit.ok_or_else(refusal)? - 1);
        }
        if marks == 0 || !size.contains(cell) {
            return Err(refusal());
        }
        match parity_rule(size, cell, marks) {
            Some(rule) => self.rules.push(rule),
            None => self.marks[size.index(cell)] &= marks,
        }
        Ok(())
    }

    /// One label may have the cells of several regions. Those are in none.
    fn jigsaw(&mut self, text: &str) {
        let labels: Vec<u32> = text.chars().map(u32::from).collect();
        let count = |label: u32| labels.iter().filter(|&&other| other == label).count();
        let is_unfit = |&&label: &&u32| count(label) > self.size.side();
        let spare = labels.iter().take(self.size.area()).find(is_unfit);
        let spare = spare.filter(|&&label| count(label) % self.size.side() == 0);
        self.labels =
            Some(labels.iter().map(|label| (Some(label) != spare).then_some(*label)).collect());
    }

    fn pairs(&mut self, name: &str, key: &str, items: &[&str]) -> Result<(), ReadError> {
        // An empty item ends a list. So does a title, which is that of the lists after it.
        let mut tokens = vec![PairToken::new(name, key, "")];
        let mut is_new_list = true;
        for item in items {
            let lists = tokens.last_mut().map(|token| &mut token.lists);
            match (item.strip_prefix('_'), lists) {
                (Some(title), _) => tokens.push(PairToken::new(name, key, &unescape(title))),
                (None, Some(lists)) if !item.is_empty() => {
                    lists.extend(is_new_list.then(Vec::new));
                    lists
                        .last_mut()
                        .into_iter()
                        .try_for_each(|list| cell(item).map(|it| list.push(it)))?;
                }
                (None, _) => {}
            }
            is_new_list = item.is_empty() || item.starts_with('_');
            if tokens.len() > MAX_RULES {
                return Err(PuzzleError::TooLarge.into());
            }
        }
        for token in tokens.into_iter().filter(|it| !it.lists.is_empty() || !it.title.is_empty()) {
            let rules = iss_pairs::read(&token, self.size).ok_or_else(|| token.refusal())?;
            if let [rule] = &rules[..]
                && iss_pairs::is_one_token(rule.kind)
            {
                self.claims.push((rule.clone(), token));
            }
            self.rules.extend(rules);
        }
        Ok(())
    }

    /// Reads the arguments of a kind's own token, which its form lays out.
    fn rule(&mut self, kind: Kind, args: &[&str]) -> Result<(), ReadError> {
        let (size, form) = (self.size, &definition(kind).form);
        let refusal = |expected| ReadError::syntax(expected, &args.join("~"));
        match (form.cells, args) {
            (Cells::Edge, _) => {
                let (cells, before) = (cells(args)?, self.rules.len());
                if cells.len() > size.area() || !cells.iter().all(|&cell| size.contains(cell)) {
                    return Err(refusal("cells of the grid"));
                }
                for (at, &a) in cells.iter().enumerate() {
                    let later = cells[at + 1..].iter().filter(|b| b.is_adjacent(a));
                    self.rules.extend(later.map(|&b| Rule::new(kind, vec![a, b])));
                }
                if self.rules.len() == before {
                    return Err(refusal("adjacent cells"));
                }
            }
            (Cells::Square, [corner, digits @ ..]) => {
                let values = digits.iter().map(|digit| number(digit)).collect::<Result<_, _>>()?;
                self.rules.push(Rule { kind, cells: square_at(cell(corner)?), values });
            }
            (Cells::Diagonal, [sum, first]) => {
                let cells = diagonal_from(size, cell(first)?);
                let cells = cells.ok_or_else(|| refusal("a cell on the border"))?;
                self.rules.push(Rule::with_value(kind, cells, number(sum)?));
            }
            (Cells::Line, [value, name]) => {
                self.rules.push(Rule::with_value(kind, line(size, name)?, number(value)?));
            }
            (Cells::View, [name, clues @ ..]) if matches!(clues.len(), 1 | 2) => {
                let mut cells = line(size, name)?;
                for clue in clues {
                    if !clue.is_empty() {
                        self.rules.push(Rule::with_value(kind, cells.clone(), number(clue)?));
                    }
                    cells.reverse();
                }
            }
            (Cells::Square | Cells::Diagonal | Cells::Line | Cells::View, _) => {
                return Err(refusal("a clue and its place"));
            }
            (_, [value, rest @ ..]) if form.values != Values::None => {
                let mut rule = Rule::with_value(kind, cells(rest)?, number(value)?);
                if kind == Kind::PillArrow {
                    let pill = rest.len().min(rule.value() as usize);
                    rule.cells[..pill].sort_unstable();
                }
                self.rules.push(rule);
            }
            _ => self.rules.push(Rule::new(kind, cells(args)?)),
        }
        Ok(())
    }

    fn finish(self) -> Result<Puzzle, ReadError> {
        let mut layout = if self.has_boxes { Layout::boxed } else { Layout::latin }(self.size);
        if let Some(labels) = &self.labels {
            layout = layout.with_regions(labels)?;
        }
        let puzzle = Puzzle::new(layout, self.marks, self.rules)?;
        match self.claims.iter().find(|(rule, token)| !iss_pairs::says(token, rule, &puzzle)) {
            Some((_, token)) => Err(token.refusal()),
            None => Ok(puzzle),
        }
    }
}

/// The arguments after the token of `kind`, if this is it.
fn after_token<'a>(kind: Kind, name: &str, args: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let Spelling::Token(token) = definition(kind).spelling else { return None };
    match (token.strip_prefix(name)?, args) {
        ("", _) => Some(args),
        (fixed, [first, rest @ ..]) if fixed.strip_prefix('~') == Some(first) => Some(rest),
        _ => None,
    }
}

fn number(word: &str) -> Result<u16, ReadError> {
    word.parse().map_err(|_| ReadError::syntax("a whole number", word))
}

/// A row or column from 0, which is written from 1 in base 17.
fn coordinate(symbol: u8) -> Option<usize> {
    (char::from(symbol).to_digit(17)? as usize).checked_sub(1)
}

fn cell(word: &str) -> Result<Cell, ReadError> {
    let place = match *word.as_bytes() {
        [b'R' | b'r', row, b'C' | b'c', column] => coordinate(row).zip(coordinate(column)),
        _ => None,
    };
    let (row, column) = place.ok_or_else(|| ReadError::syntax("a cell such as R1C2", word))?;
    Ok(Cell::new(row, column))
}

fn cells(words: &[&str]) -> Result<Vec<Cell>, ReadError> {
    let mut cells = Vec::with_capacity(words.len());
    for word in words {
        cells.push(cell(word)?);
    }
    Ok(cells)
}

/// Reads `R3` or `C3`.
fn line(size: Size, word: &str) -> Result<Vec<Cell>, ReadError> {
    let cells = match *word.as_bytes() {
        [b'R' | b'r', row] => coordinate(row).map(|row| size.row(row)),
        [b'C' | b'c', column] => coordinate(column).map(|column| size.column(column)),
        _ => None,
    };
    cells.ok_or_else(|| ReadError::syntax("a row or column such as R1 or C2", word))
}
