//! Boards in sheets, and lists of words in prose.

use std::ops::Range;

use puzzledb_engine::boggle::Board;
use rustc_hash::FxHashSet;

use super::game::Boggle;
use super::lexicon::words::{DEFAULT_LEXICON, lexicon_name};
use super::puzzle::Puzzle;
use crate::game::{Beside, Reading, Written};
use crate::model::{Error, Result};
use crate::reply::{lines, patterns};

patterns! {
    BULLET = r"^\s*([-*•+] |\d+[.)] |\|(\s*\d+\s*\|)?)";
    /// Points, paths and ticks beside a word.
    NOTE = r"\([^()]*\)|[ :=–—-]*\+?\b\d+( ?(points?|pts?))?\s*(,|$)|[✓✔✅]";
    /// A word, and perhaps something about it.
    ENTRY = r"^[\s*_]*(\p{L}{2,})[*_]*\s*($|[,.]\s*$|[:|(→=–—✓✔✅]|- |\d)";
    BRACKETS = r#"\[(\s*("|')[^\[\]]*|[^\[\]]*,[^\[\]]*|)\]"#;
    FIELD = r#""(?:word|mot)": *"(\p{L}+)""#;
    INTRODUCTION = r"^[^,]*\b(are|is|found|find|include|sont|trouvé) ";
    /// A heading within a list, such as "4-letter words".
    GROUP = r"\b(letters?|lettres?|length|(starting|beginning) (with|at|from)|commençant|points?)\b|^\W*[a-z]\W*$";
    /// A label or a column's header.
    LABEL = r"^\W*(words?|mots?|answer|réponse|solution|list|liste|total|score|count|note|longest|path|chemin)\W*$";
    /// A heading or a note that rules words out.
    REJECTED = r"\b(not|invalid|rejected|excluded|discarded|can't|cannot|pas|invalides?|rejetés)\b|[✗✘❌]";
    /// A heading over some words of the list, or over the board.
    RECAP = r"\b(longest|best|highest|examples?|note|lexicon|path|plus longs?)\b|^\W*(verification|explanation)\W*$";
    /// A numbered heading, or the label of something other than words.
    HEADING = r"^[\s*_-]*(\p{L}+ #?\d+[*_ ]*:[*_\s]*$|(?-i:Attempt|Option|Try|Step|Draft|Version|Essai|Étape) #?\d+\W*$"
        r"|(?-i:Confidence|Certainty|Explanation|Reason(ing)?|Justification|Method|Approach|Strategy|Status|Verification"
        r"|Verdict|Difficulty|Language|Dictionary|Lexicon|Confiance|Explication|Méthode|Langue)( [a-z]+)?[*_ ]*:)"
        r"|^[^,]*:[*_ ]*\d+ ?%\W*$";
    /// The end of a list that a sentence follows on its line.
    STOP = r"\p{L}{3}\**,? \**\p{L}{3,}\**,? \**\p{L}{3,}\**[.!] ";
    /// The words that bring a list in.
    LEAD_IN = r#"^[^\[",]*(:|\b(are|is|sont)\b)[\s*]*$"#;
    /// A word that sentences about a list are made of.
    PROSE = r"^(each|every|all|the|these|this|they|was|were|are|been|uses?|with|from|and|words?|tiles?|letters?|adjacent|valid|checked|board)$";
}

impl Written for Boggle {
    const HEADINGS: &'static [&'static [&'static str]] =
        &[&["board", "plateau", "grille"], &["lexicon", "lexique"]];

    const BESIDE_THE_BOARD: &'static [(&'static str, &'static str)] = &[("lexicon", "en")];

    fn written_puzzle(fields: &[Option<&str>]) -> Result<Puzzle> {
        let board = Board::as_written(fields[0].unwrap_or("ab/cd")).map_err(Error::input)?;
        Ok(Puzzle::new(board, &lexicon_name(fields[1].unwrap_or(DEFAULT_LEXICON))?))
    }

    /// Prose is words too, so a list is known by how it is set apart. It goes on over blank lines and
    /// the headings of its groups.
    fn answers_in(Puzzle { board, .. }: &Puzzle, text: &str) -> Vec<Reading> {
        let mut lists = Vec::<(Range<usize>, Vec<&str>)>::new();
        let (mut goes_on, mut is_skipped, end) = (false, false, text.trim_end().len());
        for (offset, line) in lines(text).flat_map(pieces) {
            let is_header = line.contains('|')
                && line.split('|').any(|cell| LABEL.is_match(cell))
                && !line.contains(char::is_numeric);
            if is_header || !line.contains(char::is_alphabetic) && !line.contains("[]") {
                continue;
            }
            let (label, words) = read_line(line);
            if label.contains(char::is_alphabetic) {
                let is_recap = RECAP.is_match(label) && !lists.is_empty();
                is_skipped = (is_recap || REJECTED.is_match(label))
                    && (words.is_some() || line.trim_end().ends_with(':') || line.starts_with('#'));
                goes_on &= GROUP.is_match(label) || words.is_none() && BULLET.is_match(line);
            }
            let Some(words) = words.filter(|_| !is_skipped) else { continue };
            let span = offset + label.len()..offset + line.trim_end().len();
            match lists.last_mut() {
                Some((whole, list)) if goes_on => {
                    whole.end = span.end;
                    list.extend(words);
                }
                // A word after the list is a farewell.
                Some(_)
                    if words.len() == 1
                        && label.is_empty()
                        && !BULLET.is_match(line)
                        && span.end == end => {}
                _ => lists.push((span, words)),
            }
            goes_on = !line.contains(']');
        }
        let tiles: String = board.cells().filter_map(|cell| board.tile(cell)).collect();
        lists.retain(|(_, words)| {
            words.len() != board.rows() || !words.concat().eq_ignore_ascii_case(&tiles)
        });
        let reading = |(span, words): (_, Vec<&str>)| Reading {
            span,
            is_whole: !words.is_empty(),
            answer: words.join(" "),
        };
        lists.into_iter().map(reading).collect()
    }

    /// Any word could be on the board, so only those of labels and scores may stand beside the list.
    fn names_more(_: &Puzzle, answer: &str, Beside { all, before, .. }: Beside) -> bool {
        let own = FxHashSet::from_iter(answer.split(' ').map(str::to_lowercase));
        let is_label = |word: &str| {
            word == "pts" || [&LABEL, &GROUP, &PROSE].iter().any(|it| it.is_match(word))
        };
        let words = |text| {
            let lines = str::lines(text).filter(|line| !LEAD_IN.is_match(line));
            let words = lines.flat_map(|line| line.split(|sign: char| !sign.is_alphabetic()));
            words.filter(|word| word.chars().count() > 2)
        };
        !LEAD_IN.is_match(before) && words(before).any(|word| !is_label(word))
            || words(&all[before.len()..])
                .any(|word| !own.contains(&word.to_lowercase()) && !is_label(word))
    }
}

/// A line, cut after each list that ends with a full stop.
fn pieces((offset, line): (usize, &str)) -> Vec<(usize, &str)> {
    let mut cuts = vec![0];
    if !BULLET.is_match(line) {
        cuts.extend(STOP.find_iter(line).map(|stop| stop.end()));
    }
    cuts.push(line.len());
    cuts.array_windows().map(|&[from, to]| (offset + from, &line[from..to])).collect()
}

/// The prose that a line starts with, and the words that it lists after that.
fn read_line(line: &str) -> (&str, Option<Vec<&str>>) {
    let fields = FIELD.captures_iter(line).filter_map(|field| Some(field.get(1)?.as_str()));
    if let Some(words) = Some(Vec::from_iter(fields)).filter(|words| !words.is_empty()) {
        return ("", Some(words));
    }
    if let Some(list) =
        BRACKETS.find_iter(line).last().filter(|it| !it.as_str().contains(char::is_numeric))
    {
        let words = listed(list.as_str()).or((list.len() == 2).then(Vec::new));
        return (if words.is_some() { &line[..list.start()] } else { line }, words);
    }
    if HEADING.is_match(line) {
        return (line, None);
    }
    let bullet = BULLET.find(line).map_or(0, |bullet| bullet.end());
    let item = &line[bullet..];
    let after_colon =
        line.rfind(':').and_then(|colon| Some((&line[..=colon], listed(&line[colon + 1..])?)));
    if let Some(entry) = ENTRY.captures(item).and_then(|entry| entry.get(1)) {
        let (word, note) = (entry.as_str(), &item[entry.end()..]);
        if note.starts_with(':') && LABEL.is_match(word) && after_colon.is_none() {
            return (line, None);
        }
        let is_label =
            after_colon.as_ref().is_some_and(|it| it.1.len() > 1 || LABEL.is_match(word));
        let is_entry = bullet > 0 || note.contains(char::is_numeric);
        if is_entry && !is_label && listed(item).is_none_or(|words| words.len() == 1) {
            return ("", Some(if REJECTED.is_match(note) { Vec::new() } else { vec![word] }));
        }
    }
    let introduced = || {
        let start = INTRODUCTION.find(line)?.end();
        Some((&line[..start], listed(&line[start..]).filter(|_| line.contains(','))?))
    };
    let alone = || Some(("", listed(item).filter(|words| !is_sentence(item, words))?));
    after_colon
        .or_else(alone)
        .or_else(introduced)
        .map_or((line, None), |(label, words)| (label, Some(words)))
}

/// The words of a text that holds nothing else, between commas or between spaces.
fn listed(text: &str) -> Option<Vec<&str>> {
    let is_padding = |c: char| c.is_whitespace() || "[]\"'“”«»*_.!".contains(c);
    let bare = NOTE.split(text).flat_map(|piece| piece.split([',', ';']));
    let items: Vec<Vec<_>> =
        bare.map(|item| item.split(is_padding).filter(|it| !it.is_empty()).collect()).collect();
    let has_commas = text.trim_end_matches([',', ' ']).contains([',', ';']);
    let mut words = Vec::new();
    for item in items {
        match item[..] {
            ["and" | "et", word] if has_commas => words.push(word),
            [first, "and" | "et", second] if has_commas => words.extend([first, second]),
            [_, _, ..] if has_commas => return None,
            _ => words.extend(item),
        }
    }
    // Prose has short words, and a board has letters.
    let short = words.iter().filter(|word| word.chars().count() < 3).count();
    let are_words = words.iter().all(|word| word.chars().all(char::is_alphabetic));
    let is_prose = !has_commas
        && text.trim_end().ends_with('.')
        && 2 * words.iter().filter(|word| PROSE.is_match(word)).count() >= words.len().max(3);
    (are_words
        && !is_prose
        && !words.is_empty()
        && short * if has_commas { 2 } else { 6 } < words.len())
    .then_some(words)
}

/// Whether words with nothing before them are written as a sentence or a title is.
fn is_sentence(text: &str, words: &[&str]) -> bool {
    let is_capitalised = |word: &str| {
        word == "I" || word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase)
    };
    is_capitalised(words[0])
        && text.matches(',').count() < 2
        && (text.trim_end().ends_with(['.', '!'])
            || !words.iter().all(|word| is_capitalised(word))
            || LABEL.is_match(text))
}
