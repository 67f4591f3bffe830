//! Whole numbers, lists, pairs and dictionaries as Python and JSON write them.
//!
//! The caller asks for the shape it expects, so nesting is bounded by the caller and no tree is built.

use std::borrow::Cow;

/// What was found where something else was expected.
pub type Parsed<T> = Result<T, String>;

/// Quotes the start of `text` for an error message.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        _ if text.is_empty() => "nothing".to_owned(),
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// Reads a whole number, also when a spreadsheet wrote `3.0`, `3,0`, `3E+00` or a Unicode minus.
pub fn integer(text: &str) -> Parsed<i64> {
    if let Ok(value) = text.parse() {
        return Ok(value);
    }
    let text = text.trim();
    let (sign, unsigned) = match text.strip_prefix(['-', '\u{2212}', '\u{2013}']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let unsigned = without_exponent(unsigned).map_or(Cow::from(unsigned), Cow::from);
    let (whole, fraction) = unsigned.split_once(['.', ',']).unwrap_or((&unsigned, ""));
    let found = quote(text);
    if whole.is_empty()
        || !whole.bytes().all(|byte| byte.is_ascii_digit())
        || !fraction.bytes().all(|byte| byte == b'0')
    {
        return Err(format!("found {found}, expected a whole number"));
    }
    if fraction.len() == 3 && whole.len() <= 3 && whole != "0" {
        return Err(format!(
            "found {found}, which could be {sign}{whole} or {sign}{whole}000; expected plain digits"
        ));
    }
    format!("{sign}{whole}")
        .parse()
        .map_err(|_| format!("found {found}, which overflows; expected a 64-bit whole number"))
}

/// `1.2e+01`, as NumPy saves 12, in plain digits. A spreadsheet rounds numbers of twelve digits or
/// more to this form, so those must have all their digits written.
fn without_exponent(text: &str) -> Option<String> {
    let (mantissa, exponent) = text.split_once(['e', 'E'])?;
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let shift = usize::from(exponent.parse::<u8>().ok()?);
    let is_whole = fraction.bytes().skip(shift).all(|digit| digit == b'0');
    let is_exact = shift <= fraction.len() || whole.len() + shift < 12;
    let digits = fraction.chars().chain(std::iter::repeat('0')).take(shift);
    (is_whole && is_exact && !whole.is_empty()).then(|| whole.chars().chain(digits).collect())
}

/// A position in a literal.
pub struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

/// Reads the whole of `text` with `read`.
pub fn parse<'a, T>(text: &'a str, read: impl FnOnce(&mut Cursor<'a>) -> Parsed<T>) -> Parsed<T> {
    let mut cursor = Cursor { text, rest: text };
    let value = read(&mut cursor)?;
    match cursor.peek() {
        None => Ok(value),
        Some(_) => Err(cursor.expected("the end")),
    }
}

impl<'a> Cursor<'a> {
    /// The next character that is not a space.
    pub fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn eat(&mut self, symbol: char) -> bool {
        let found = self.peek() == Some(symbol);
        if found {
            self.rest = &self.rest[symbol.len_utf8()..];
        }
        found
    }

    fn expected(&self, what: &str) -> String {
        let at = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        format!("found {} at character {at}, expected {what}", quote(self.rest))
    }

    /// A bare word or number, or the inside of a quoted string.
    pub fn word(&mut self, what: &str) -> Parsed<&'a str> {
        if let Some(mark @ ('"' | '\'')) = self.peek() {
            let closed = self.rest[1..].split_once(mark);
            let (word, rest) = closed.ok_or_else(|| self.expected("a closing quote"))?;
            self.rest = rest;
            return Ok(word);
        }
        let ends = |c: char| c.is_whitespace() || ",:[](){}".contains(c);
        let (word, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        if word.is_empty() {
            return Err(self.expected(what));
        }
        self.rest = rest;
        Ok(word)
    }

    /// A whole number.
    pub fn integer(&mut self) -> Parsed<i64> {
        integer(self.word("a whole number")?)
    }

    /// A list in `[]`, `()` or `{}`, each element read by `element`, which is told its index.
    pub fn list<T>(
        &mut self,
        mut element: impl FnMut(&mut Self, usize) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let brackets = [('[', ']'), ('(', ')'), ('{', '}')];
        let Some((_, close)) = brackets.into_iter().find(|&(open, _)| self.eat(open)) else {
            return Err(self.expected("a list in brackets"));
        };
        let mut elements = Vec::new();
        while !self.eat(close) {
            elements.push(element(self, elements.len())?);
            if !self.eat(',') && self.peek() != Some(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(elements)
    }

    /// Two whole numbers: `(1,2)`, `[1,2]` or, as JSON keys must be written, `"1,2"`.
    pub fn pair(&mut self) -> Parsed<(i64, i64)> {
        const PAIR: &str = "a pair such as (1,2)";
        if matches!(self.peek(), Some('"' | '\'')) {
            let word = self.word(PAIR)?;
            let halves = word.trim_matches(['(', ')', '[', ']', ' ']).split_once(',');
            return match halves {
                Some((first, second)) if !second.contains(',') => {
                    Ok((integer(first)?, integer(second)?))
                }
                _ => Err(format!("found {}, expected {PAIR}", quote(word))),
            };
        }
        let start = Cursor { text: self.text, rest: self.rest };
        if !matches!(self.peek(), Some('(' | '[')) {
            return Err(start.expected(PAIR));
        }
        let number = |cursor: &mut Self, index| match index {
            0 | 1 => cursor.integer(),
            _ => Err(start.expected(PAIR)),
        };
        match self.list(number)?[..] {
            [first, second] => Ok((first, second)),
            _ => Err(start.expected(PAIR)),
        }
    }

    /// A list of pairs.
    pub fn pairs(&mut self) -> Parsed<Vec<(i64, i64)>> {
        self.list(|cursor, _| cursor.pair())
    }

    /// The colon between a dictionary's key and its value.
    pub fn colon(&mut self) -> Parsed<()> {
        if self.eat(':') { Ok(()) } else { Err(self.expected("`:`")) }
    }
}

/// Reads a list of pairs, also as `show` prints one, with no commas or outer brackets: `(0,0) (0,1)`.
pub fn loose_pairs(text: &str) -> Parsed<Vec<(i64, i64)>> {
    let listed = || format!("[{}]", text.replace(") (", "),(").replace(")(", "),("));
    parse(text, Cursor::pairs).or_else(|fault| parse(&listed(), Cursor::pairs).map_err(|_| fault))
}

/// Writes pairs as JSON: `[[0,0],[0,1]]`.
pub fn json_pairs<T: std::fmt::Display>(pairs: &[(T, T)]) -> String {
    let pairs: Vec<_> = pairs.iter().map(|(a, b)| format!("[{a},{b}]")).collect();
    format!("[{}]", pairs.join(","))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn spreadsheet_numbers_are_whole_numbers() {
        for (text, value) in [
            ("3.0", 3),
            (" +3 ", 3),
            ("\u{2212}4", -4),
            ("-4,00", -4),
            ("-1.200000e+01", -12),
            ("1E3", 1000),
        ] {
            assert_eq!(integer(text), Ok(value));
        }
        for text in
            ["3.5", "", "-", "1.25e1", "4.3E+17", "e1", "1.000", "--1", "99999999999999999999"]
        {
            assert!(integer(text).is_err(), "{text}");
        }
    }

    #[test]
    fn faults_name_their_place() {
        let fault = parse("[(0,1),(1 0)]", Cursor::pairs).unwrap_err();
        assert_eq!(fault, "found `0)]` at character 11, expected `,` or `)`");
        assert!(parse("[(0,1,2)]", Cursor::pairs).unwrap_err().contains("a pair"));
        assert!(parse(&"[".repeat(1 << 20), Cursor::pairs).is_err());
    }

    #[test]
    fn written_pairs_read_back_and_damaged_ones_never_panic() {
        let symbols: Vec<char> = "[](){},:\"' -.0é\u{2212}".chars().collect();
        for seed in 0..2000 {
            let mut rng = Rng::new(seed, 0);
            let pairs: Vec<_> =
                (0..rng.below(4)).map(|_| (rng.bits() as i64, rng.below(9) as i64)).collect();
            let text = json_pairs(&pairs);
            assert_eq!(parse(&text, Cursor::pairs), Ok(pairs));
            let mut damaged: Vec<char> = text.chars().collect();
            damaged.insert(rng.below(damaged.len()), symbols[rng.below(symbols.len())]);
            if let Err(fault) = parse(&String::from_iter(damaged), Cursor::pairs) {
                assert!(fault.contains("expected"), "{fault}");
            }
        }
    }
}
