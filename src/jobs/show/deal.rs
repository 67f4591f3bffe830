//! Giving each student of a class a sheet of their own.

use std::borrow::Cow;
use std::collections::BTreeSet;

use puzzledb_engine::Rng;
use puzzledb_games::model::{Error, Result, counted};
use puzzledb_games::read::{delimiter_of, fold_name, is_empty_row, split_row};

use crate::files::Source;
use crate::store::{Set, Store};

/// The names in a class list: one to a line, whose fields are joined, under a header or not.
pub fn read_students(source: &Source) -> Result<Vec<String>> {
    const HEADERS: [&str; 9] =
        ["name", "names", "student", "students", "firstname", "lastname", "nom", "prenom", "eleve"];
    let text = source.read_to_string()?;
    let lines = text.lines().filter(|line| !is_empty_row(line) && !line.starts_with("sep="));
    let mut rows: Vec<_> =
        lines.map(|line| split_row(line, Some(delimiter_of(line).unwrap_or(b',')))).collect();
    let is_name = |header: &str| HEADERS.contains(&&*fold_name(header));
    let header = rows.first().filter(|first| first.iter().any(|it| is_name(it))).cloned();
    rows.drain(..usize::from(header.is_some()));
    let is_wanted = |at: usize| {
        header.as_ref().is_none_or(|header| header.get(at).is_some_and(|it| is_name(it)))
    };
    let name = |row: &Vec<Cow<str>>| {
        let parts = row.iter().enumerate().filter(|(at, part)| is_wanted(*at) && !part.is_empty());
        Vec::from_iter(parts.map(|(_, part)| &**part)).join(" ")
    };
    if rows.is_empty() {
        return Err(Error::input("found no names, expected one to a line").in_file(source.name()));
    }
    Ok(rows.iter().map(name).collect())
}

/// What says how many puzzles a student gets: a limit, or else a page's worth.
pub(super) struct Hand {
    pub(super) limit: Option<usize>,
    pub(super) per_page: Option<usize>,
}

/// Each student's puzzles. No two share one while the set lasts, and then it is shuffled again.
pub(super) fn deal(
    db: &Store,
    mut deck: Vec<i64>,
    students: usize,
    each: Hand,
    seed: u64,
) -> Vec<Vec<i64>> {
    /// How often a shuffle is tried that gives nobody another's whole sheet.
    const SHUFFLES: usize = 100;
    let usual = each.per_page.unwrap_or(6).min((deck.len() / students).max(deck.len() / 2).max(1));
    let each = each.limit.unwrap_or(usual).min(deck.len());
    if each.saturating_mul(students) > deck.len() {
        let (wanted, there) = (each * students, counted(deck.len(), "puzzle"));
        db.monitor.note(format!(
            "some students share puzzles: the set has {there}, and it would take {wanted}"
        ));
    }
    let (mut rng, mut hands, mut dealt) = (Rng::new(seed, 0), Vec::<Vec<i64>>::new(), deck.len());
    let mut seen = BTreeSet::new();
    for _ in 0..students {
        for tries in 1..=SHUFFLES {
            if dealt + each > deck.len() || hands.is_empty() {
                rng.shuffle(&mut deck);
                dealt = 0;
            }
            let hand = &deck[dealt..dealt + each];
            dealt += each;
            if seen.insert(BTreeSet::from_iter(hand.iter().copied())) || tries == SHUFFLES {
                hands.push(hand.to_vec());
                break;
            }
        }
    }
    hands
}

/// Keeps the puzzles that were printed for each student, so that their answers are marked against them.
pub(super) fn keep_deal(
    db: &Store,
    set: &Set,
    students: &[String],
    hands: Vec<Vec<i64>>,
) -> Result<()> {
    if !db.writable || db.shard()?.is_some() {
        db.monitor
            .note("this database cannot keep who was dealt what, so scores will not count blanks");
        return Ok(());
    }
    let names = students.iter().map(|name| Some(name.trim()).filter(|name| !name.is_empty()));
    db.keep_deal(set, &Vec::from_iter(names.zip(hands)))
}
