//! The places that a reply marks as its answer: a tag, `\boxed{}`, or the words "final answer".

use std::ops::Range;

use super::pattern::{head, patterns, tail};
use super::plain::plain;
use super::prose::{has_words, introduces_a_format, may_claim_none};

patterns! {
    START = r"(?<tag><(final[_ -]?)?(answer|solution|r[ée]ponse)( [a-z]+=[^<>\n]{1,40})?>|<final>|\[answer\]"
        r"|<\|begin_of_box\|>)"
        r"|(?<box>\\(boxed|fbox)\s*\{)"
        r#"|(?m:^[ #*_]*)(final answer|réponse finale)([ *_\r]*\n|\*\*| [-–—] )"#
        r#"|\b(final[ _]answer|r[ée]ponse (finale|définitive))([ *_}]+(is|est|would be)\b|[^.,!?:=\n]{0,40}[:=])"#;
    TAG = r"</?(final[_ -]?)?(answer|solution|r[ée]ponse)>|</?final>|\[/?answer\]|<\|(begin|end)_of_box\|>";
    /// What follows a mark that is spoken of, rather than used.
    MENTION = r"^(\W{0,5}(</[a-z_]+>|\}))?[`*$ ]*(tags?|blocks?|format|balises?|and </[a-z_]+>)(\W|$)";
    /// What instructions put where the answer goes.
    PLACEHOLDER = r"^\W*$|\b(your|votre|answer|réponse|solution|grid|grille|board|path|words|moves)(\b|_)";
    /// The rest of a box around one cell of a table.
    CELL = r"^[a-z0-9]{1,2}\}\s*(&|\\\\|\\end)";
    /// The start of "Before I give the final answer:".
    LOOKS_AHEAD = r"\b(before|avant|verify(ing)?|check(ing)?|verification of|vérifi(er|ons)) [a-z ]{0,20}$";
    /// All that is between the two marks of "Final answer: The final answer is".
    LEAD_IN = r"^[\s*$]*((so|thus|therefore|hence|the|my|our|donc|la|ma)[, *]+)+$";
    /// The rest of "The final answer is the grid above."
    LOOKS_BACK = r"^[a-z *]*\b(above|ci-dessus)\b|^ (indeed )?(correct|right|valid|verified|correcte) *[.!]";
}

/// The pattern that every mark starts with.
pub(super) fn sign() -> &'static str {
    START.as_str()
}

/// A reply in [plain] text.
#[derive(Default)]
pub(super) struct Marked {
    pub(super) text: String,
    pub(super) marks: Vec<Mark>,
}

pub(super) struct Mark {
    pub(super) span: Range<usize>,
    pub(super) sort: Sort,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Tag,
    Box,
    /// What follows the words "final answer", up to the next mark.
    Phrase,
}

impl Marked {
    pub(super) fn new(reply: &str) -> Self {
        let (mut marked, mut last) = (Self::default(), None);
        let mut is_open = false;
        // How much of the reply has been copied, and how much searched.
        let (mut from, mut at) = (0, 0);
        while let Some(start) = START.captures_at(reply, at) {
            let (opener, rest) = (start.get_match(), &reply[start.get_match().end()..]);
            let sort = match (start.name("tag"), start.name("box")) {
                (Some(_), _) => Sort::Tag,
                (_, Some(_)) => Sort::Box,
                _ => Sort::Phrase,
            };
            at = opener.end();
            let before = &reply[from..opener.start()];
            let is_elsewhere =
                || LOOKS_AHEAD.is_match(tail(before)) || LOOKS_BACK.is_match(head(rest));
            if MENTION.is_match(head(rest))
                || CELL.is_match(head(rest))
                || sort == Sort::Phrase && is_elsewhere()
            {
                continue;
            }
            let (length, closer) = match sort {
                Sort::Tag => end_of_tag(opener.as_str(), rest),
                Sort::Box => end_of_box(rest),
                Sort::Phrase => (0, 0),
            };
            let inside = &rest[..length];
            at += length + closer;
            let sample = if sort == Sort::Phrase {
                head(rest).lines().next().unwrap_or_default()
            } else {
                inside
            };
            let is_sample = PLACEHOLDER.is_match(sample) || may_claim_none(sample);
            if is_sample && !sample.contains(char::is_numeric) && introduces_a_format(before) {
                continue;
            }
            // A box for each row is one answer, and a closing tag may lack its slash.
            let continues = last.is_some_and(|last| match sort {
                Sort::Box => last == Sort::Box && !has_words(&plain(before)),
                Sort::Tag => is_open && closer == 0 && inside.trim().is_empty(),
                Sort::Phrase => false,
            });
            marked.push(before, last == Some(Sort::Phrase) && !LEAD_IN.is_match(before));
            if !continues {
                let end = marked.text.len();
                marked.marks.push(Mark { span: end..end, sort });
            }
            marked.push(inside, true);
            (from, last, is_open) = (at, Some(sort), sort == Sort::Tag && closer == 0);
        }
        marked.push(&reply[from..], last == Some(Sort::Phrase));
        marked
    }

    /// Adds a piece of the reply, and perhaps takes it into the last mark.
    fn push(&mut self, piece: &str, is_marked: bool) {
        self.text += &plain(piece);
        if let Some(mark) = self.marks.last_mut().filter(|_| is_marked) {
            mark.span.end = self.text.len();
        }
    }
}

/// The lengths of what a tag holds and of its closing tag. One that is left open ends where it opens
/// again, or with the reply.
fn end_of_tag(opener: &str, rest: &str) -> (usize, usize) {
    let name = |tag: &str| {
        let name = tag.split(' ').next().unwrap_or(tag).to_lowercase();
        name.replace(['/', '>'], "").replace("end", "begin")
    };
    match TAG.find_iter(rest).find(|tag| name(tag.as_str()) == name(opener)) {
        Some(tag) if tag.as_str().eq_ignore_ascii_case(opener) => (tag.start(), 0),
        Some(tag) => (tag.start(), tag.len()),
        None => (rest.len(), 0),
    }
}

/// The same for a box.
fn end_of_box(rest: &str) -> (usize, usize) {
    let mut depth = 1usize;
    let end = rest.bytes().position(|byte| {
        depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        depth == 0
    });
    end.map_or((rest.len(), 0), |end| (end, 1))
}
