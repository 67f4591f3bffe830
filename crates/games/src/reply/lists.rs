//! Lists of squares or cells in plain text: in brackets, between arrows, or an item to a line.

use std::ops::Range;

use puzzledb_engine::literal::integer;
use rustc_hash::FxHashSet;

use super::pattern::{lines, patterns, tail};

patterns! {
    PAIR = r"[(\[] *([-−]?\d+) *[,;] *([-−]?\d+) *[)\]]"
        r#"|\b(?:row|ligne)[ ":=]*(\d+)[ ",:→-]*(?:col|column|colonne)[ ":=]*(\d+)"#
        r#"|"(\d+), ?(\d+)""#;
    /// The start of a line of a list or a table.
    BULLET = r"^\s*([-*•+] |[|\[]|([a-zéÉ]+ ?)?(?<number>\d+) ?[.):–-])";
    /// What may stand between two items on a line.
    LINK = r#"^([\s,;|→"()\[\]♛♕–-]|'|[(\[](-?\d+|given|placed|fixed|start)[)\]]|\bq\d+:"#
        r"|\b(to|then|and|finally|move|jump|go|up|down|left|right|diagonally|et|puis|vers)\b)*$";
}

/// Something that a list holds, and where it is.
pub(crate) type Item<T> = (Range<usize>, T);

/// Each pair of numbers, but those that `is_aside` knows by the text before them.
pub(crate) fn pairs(text: &str, is_aside: impl Fn(&str) -> bool) -> Vec<Item<(i64, i64)>> {
    let pair = |found: regex::Captures| {
        let span = found.get_match().range();
        let mut numbers = found.iter().skip(1).flatten().map(|it| integer(it.as_str()).ok());
        (!is_aside(tail(&text[..span.start])))
            .then_some((span, (numbers.next()??, numbers.next()??)))
    };
    PAIR.captures_iter(text).filter_map(pair).collect()
}

/// Whether some texts have such a pair that an answer lacks.
pub(crate) fn has_other_pairs(
    answer: &str,
    texts: [&str; 2],
    is_aside: impl Fn(&str) -> bool,
) -> bool {
    let mut named = texts.into_iter().flat_map(|text| pairs(text, &is_aside)).peekable();
    named.peek().is_some() && {
        let own = FxHashSet::from_iter(pairs(answer, |_| false).into_iter().map(|it| it.1));
        named.any(|it| !own.contains(&it.1))
    }
}

/// Whether a line starts as an item of a list does.
pub(crate) fn is_listed(line: &str) -> bool {
    BULLET.is_match(line)
}

/// The text from the first item of a list to its last.
pub(crate) fn span_of<T>(list: &[Item<T>]) -> Range<usize> {
    list.first().zip(list.last()).map_or(0..0, |(first, last)| first.0.start..last.0.end)
}

/// How a game's lists are laid out.
pub(crate) struct Layout {
    /// How many brackets may close between two items.
    pub(crate) nesting: usize,
    /// The most items on a line that is one step of a list, and so may hold any words.
    pub(crate) per_step: usize,
}

impl Layout {
    pub(crate) const FLAT: Self = Self { nesting: 0, per_step: 2 };

    /// Cuts the items of a text into the lists that they make.
    pub(crate) fn lists<'a, T>(&self, text: &str, items: &'a [Item<T>]) -> Vec<&'a [Item<T>]> {
        let (mut lists, mut start, mut next) = (Vec::new(), 0, 0);
        // Whether the last line with items was a step, with nothing since but its notes; and its number.
        let (mut after_step, mut last_number) = (false, None);
        for (offset, line) in lines(text) {
            let count = items[next..].partition_point(|item| item.0.start <= offset + line.len());
            if count == 0 {
                after_step &= line.trim().is_empty() || line.starts_with([' ', '\t']);
                continue;
            }
            let bullet = BULLET.captures(line);
            let number =
                bullet.as_ref().and_then(|it| it.name("number")?.as_str().parse::<u32>().ok());
            let is_step = bullet.is_some() && count <= self.per_step;
            let restarts = match (number, last_number) {
                (Some(number), Some(last)) => number <= last,
                (None, None) => false,
                _ => text[..offset].ends_with("\n\n"),
            };
            for at in next.max(1)..next + count {
                let between = text.get(items[at - 1].0.end..items[at].0.start).unwrap_or_default();
                let is_in_steps = is_step && (at > next || after_step && !restarts);
                let is_linked = LINK.is_match(between) && between.matches('\n').count() <= 1;
                if !(is_in_steps || is_linked) || closed(between) > self.nesting {
                    lists.push(&items[std::mem::replace(&mut start, at)..at]);
                }
            }
            (next, after_step, last_number) = (next + count, is_step, number);
        }
        lists.extend((start < items.len()).then(|| &items[start..]));
        lists
    }
}

/// How many brackets close right after an item.
pub(crate) fn closed(after: &str) -> usize {
    let signs = after.chars().take_while(|&sign| "]) \n\"'".contains(sign));
    signs.filter(|sign| matches!(sign, ']' | ')')).count()
}
