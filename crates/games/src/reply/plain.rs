//! Markdown, LaTeX, HTML and indented JSON as plain lines, so that no game need know of them.

use std::borrow::Cow;

use regex::{Captures, Regex};

use super::pattern::patterns;
use super::prose::may_claim_none;

patterns! {
    MARKUP = r"(?<line>\\\\(\[\d+[a-z]+\])?|\\(begin|end)\{[a-z*]+\}(\{[lcr| ]+\})?|\\newline|\\r\\n|\r\n?|<br ?/?>|</(tr|li|p)>"
        r"|```([a-z]+\r?\n)?|<\|[a-z_]+\|>)"
        r"|(?<arrow>\\((long)?rightarrow|to\b|mapsto)|[-=]{1,2}(>|&gt;)|[⇒⟶➔➜➡])"
        r"|(?<blank>\\(cdot|square|Box|ldots|dots)\b)"
        r"|(?<space>\\(q?quad|[,;:! ])|&nbsp;|~|[\u{a0}\u{202f}])"
        r"|(?<bar>\\(mid|vert)\b|</t[dh]>)"
        r"|(?<apart>=+|[✓✔✅✗✘❌])"
        r"|\\(text|cell)?color\{[a-z!0-9]+\}|\\(noindent|neq?)\b|\[\{\}+\]"
        r"|(?<escaped>(?-i:\\n))"
        r"|\\u(?<code>[0-9a-f]{4})"
        r"|\\(?<kept>[_*#\x22])"
        r"|\\[a-z]+|\\[()\[\]{}]|[{}$`\u{fe0f}]|</?(b|i|u|s|p|em|strong|code|pre|span|div|table|t[rdh]|t(head|body)|[uo]l|li"
        r"|(final_)?answer|solution)( [^<>\n]{0,80})?>";
    /// A line of indented JSON that opens a list, or holds one value and a comma.
    UNFINISHED = r#"\[$|^("[a-z]+": )?(-?\d+|"[^"]*"|null|true|false),$|^\],$"#;
    ROW = r"^(row|rank|ligne|rangée|(?-i:i))( \([a-z]\))?$";
    COLUMN = r"^(col|column|file|colonne|(?-i:j))( \([a-z]\))?$";
    JUMP = r"^(jump|saut|over)( used| over)?$";
    FENCE = r"(?s)```.*?(```|$)";
    PROGRAM = r#"(?m-i)^[ \t]*((def|fn|function) [a-zA-Z_]+\(|import [a-z]|assert[ (]|raise [A-Z]|return ("|'|None|[Ff]alse))"#
        r"|\b(print[a-z]*!?|console\.log)\(|cout <<";
    /// A line of a program that spells out a value, which could be an answer.
    VALUE = r#"(^|[=(:\s])\[\s*($|[\[("0-9]|')|("|')[a-z]?\d|^\s*("|')[a-z]+("|'),?\s*$|^[^a-z]*$"#;
}

/// Keeps only the values of each program in a code fence. Its messages and comments say nothing of the puzzle.
pub(super) fn without_programs(text: &str) -> Cow<'_, str> {
    FENCE.replace_all(text, |fence: &Captures| {
        if !PROGRAM.is_match(&fence[0]) {
            return fence[0].to_owned();
        }
        let code = fence[0].lines().filter_map(|line| line.split('#').next()?.split("//").next());
        let values = code.map(|it| if VALUE.is_match(it) && !may_claim_none(it) { it } else { "" });
        Vec::from_iter(values).join("\n")
    })
}

/// Arrows become `→`, the cells of a table stand between bars, and a table of rows and columns lists
/// its places as pairs or squares.
pub(super) fn plain(text: &str) -> String {
    let text = MARKUP.replace_all(text, |found: &Captures| {
        let meanings = [
            ("line", "\n"),
            ("escaped", "\n"),
            ("arrow", " → "),
            ("blank", "."),
            ("space", " "),
            ("bar", "|"),
        ];
        if let Some(code) = found.name("code") {
            return String::from_iter(
                u32::from_str_radix(code.as_str(), 16).ok().and_then(char::from_u32),
            );
        }
        match (found.name("apart"), found.name("kept")) {
            (Some(apart), _) => format!(" {} ", apart.as_str()),
            (_, Some(kept)) => kept.as_str().to_owned(),
            _ => meanings
                .iter()
                .find(|it| found.name(it.0).is_some())
                .map_or("", |it| it.1)
                .to_owned(),
        }
    });
    let (mut plain, mut table, mut joins) =
        (String::with_capacity(text.len()), Table::default(), true);
    for line in text.split('\n') {
        // A row of a board may be drawn with stars.
        let is_drawn = line.trim().chars().all(|symbol| "*Qq".contains(symbol));
        let mut line = if is_drawn { line.to_owned() } else { line.replace("**", "") };
        if line.contains('&') {
            line = format!("| {} |", line.replace('&', " | "));
        }
        if line.contains('|') {
            line = table.row(&line);
        } else if line.contains(char::is_alphanumeric) {
            table = Table::default();
        }
        if !joins && !line.trim_start().starts_with(']') {
            plain.push('\n');
        }
        joins = UNFINISHED.is_match(line.trim());
        plain += &line;
    }
    plain
}

/// The columns that a table's header has named.
#[derive(Default)]
struct Table {
    row_and_column: Option<(usize, usize)>,
    /// Its pairs are not the places that are visited.
    jump: Option<usize>,
}

impl Table {
    fn row(&mut self, line: &str) -> String {
        let cells: Vec<_> = line.split('|').collect();
        let headed = |name: &Regex| cells.iter().position(|cell| name.is_match(cell.trim()));
        self.row_and_column = headed(&ROW).zip(headed(&COLUMN)).or(self.row_and_column);
        self.jump = headed(&JUMP).or(self.jump);
        let place = self.row_and_column.and_then(|(row, column)| {
            let (row, column) =
                (cells.get(row)?.trim().parse::<u32>().ok()?, cells.get(column)?.trim());
            match column.parse::<u32>() {
                Ok(column) => Some(format!("| ({row},{column}) |")),
                Err(_) => (column.len() == 1).then(|| format!("| {column}{row} |")),
            }
        });
        place.unwrap_or_else(|| {
            let kept = cells.iter().enumerate().filter(|&(at, _)| Some(at) != self.jump);
            Vec::from_iter(kept.map(|(_, cell)| *cell)).join("|")
        })
    }
}
