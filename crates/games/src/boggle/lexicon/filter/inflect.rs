//! The regular forms of a word. Some of them are no words, which does no harm.

/// What a word is, as the lists say it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Class {
    Noun,
    Verb,
    Adjective,
}

/// `word` with each of `endings` in place of its last `cut` letters.
fn with(word: &str, cut: usize, endings: &str) -> Vec<String> {
    let stem = &word[..word.len() - cut];
    endings.split(' ').map(|ending| format!("{stem}{ending}")).collect()
}

pub(super) fn english(word: &str, class: Class) -> Vec<String> {
    let is_vowel = |letter: &u8| b"aeiouy".contains(letter);
    let endings = match (class, word.as_bytes()) {
        (Class::Noun, [.., before, b'y']) if !is_vowel(before) => return with(word, 1, "ies"),
        (Class::Noun, [.., b's' | b'x' | b'z'] | [.., b'c' | b's', b'h']) => "es",
        (Class::Noun, [.., b'o']) => "s es",
        (Class::Noun, _) => "s",
        (Class::Adjective, [.., b'y']) => return with(word, 1, "ier iest ily iness"),
        (Class::Adjective, _) => "s er est",
        (Class::Verb, _) => {
            let plural = english(word, Class::Noun);
            let (stem, cut) = match word.as_bytes() {
                [.., b'e'] => (word.to_owned(), 1),
                [.., b'e', b'r' | b'w'] | [.., b'x'] => (word.to_owned(), 0),
                [.., vowel, last] if is_vowel(vowel) => (format!("{word}{}", char::from(*last)), 0),
                _ => (word.to_owned(), 0),
            };
            return [plural, with(&stem, cut, "ed ing ings er ers")].concat();
        }
    };
    with(word, 0, endings)
}

/// Verbs are of the first group, and have lost their accents.
pub(super) fn french(word: &str, class: Class) -> Vec<String> {
    const CONJUGATION: &str = "e es ons ez ent ais ait ions iez aient ai as a ames ates erent \
        erai eras era erons erez eront erais erait erions eriez eraient \
        asse asses at assions assiez assent ee ees ant ante ants antes";
    match class {
        Class::Verb => {
            let stressed = word.replace("eler", "eller").replace("oyer", "oier");
            [with(word, 2, CONJUGATION), with(&stressed, 2, CONJUGATION)].concat()
        }
        Class::Noun | Class::Adjective => with(word, 0, "s"),
    }
}
