//! Words for a person, which may name options without saying how a front end spells them.

use std::fmt::{self, Display};

/// Marks the word after it as the name of an option, as in `"give {OPTION}append"`.
///
/// It is one of the code points that Unicode keeps for a program's own use.
pub const OPTION: char = '\u{FDD0}';

/// The text of an error, a note or a piece of help.
///
/// It prints the options that it names between backquotes. A front end that writes them another
/// way uses [`Message::spelt`].
///
/// ```
/// let error = puzzledb::Kind::named("rockse")?
///     .check_flags(&[puzzledb::Job::Solve], None, &[("horizon".into(), "3".into())])
///     .unwrap_err();
/// assert!(error.to_string().starts_with("`horizon` needs `method`"));
/// assert!(error.message().spelt(|name| format!("--{name}")).starts_with("--horizon needs --method"));
/// # Ok::<(), puzzledb::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message(String);

impl Message {
    pub(crate) fn new(text: impl Display) -> Self {
        Self(text.to_string())
    }

    /// The text with its marks, to make a longer message from.
    #[doc(hidden)]
    pub fn marked(&self) -> &str {
        &self.0
    }

    /// The text, with the name of each option as `spell` writes it.
    pub fn spelt(&self, spell: impl Fn(&str) -> String) -> String {
        self.replacing(|_, name| spell(name))
    }

    /// `spell` is given the text so far and an option's name.
    fn replacing(&self, spell: impl Fn(&str, &str) -> String) -> String {
        let mut parts = self.0.split(OPTION);
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let rest = part.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-');
            text += &spell(&text, &part[..part.len() - rest.len()]);
            text += rest;
        }
        text
    }
}

impl Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.replacing(|before, name| {
            let is_quoted = before.matches('`').count() % 2 == 1;
            if is_quoted { name.to_owned() } else { format!("`{name}`") }
        }))
    }
}

impl serde::Serialize for Message {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
