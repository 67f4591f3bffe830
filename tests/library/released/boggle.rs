//! What 47783c7 published in `puzzledb::engine::boggle`.

use crate::released::has;
use puzzledb::engine::boggle::{
    Board, BoardError, Cell, Dice, Dropped, Flaw, Found, Lexicon, LexiconError, Solver, Totals,
    anneal, fold, points,
};

fn call_anneal(
    lexicon: &Lexicon,
    cell: (usize, usize),
    rng: &mut puzzledb::engine::Rng,
    budget: &puzzledb::engine::Budget,
) -> Result<(Board, Totals), BoardError> {
    anneal(lexicon, cell, rng, budget)
}

fn dice_variants(it: Dice) {
    match it {
        Dice::French | Dice::English | Dice::English5 => {}
        _ => {}
    }
}

fn dice_faces(it: Dice) -> impl Iterator<Item = &'static str> {
    Dice::faces(it)
}

fn dice_shake(it: Dice, rng: &mut puzzledb::engine::Rng) -> Board {
    Dice::shake(it, rng)
}

fn dice_traits(it: Dice) -> impl Send + Sync + Copy + std::fmt::Debug + Eq {
    it
}

fn dropped_is(it: Dropped<'_>) -> Vec<(&str, Flaw)> {
    it
}

fn lexicon_compile<'a>(
    entries: impl IntoIterator<Item = &'a str>,
    qu: bool,
) -> Result<(Lexicon, Dropped<'a>), LexiconError> {
    Lexicon::compile(entries, qu)
}

fn lexicon_english() -> Lexicon {
    Lexicon::english()
}

fn lexicon_french() -> Lexicon {
    Lexicon::french()
}

fn lexicon_to_bytes(it: &Lexicon) -> Vec<u8> {
    Lexicon::to_bytes(it)
}

fn lexicon_from_bytes(bytes: Vec<u8>) -> Result<Lexicon, LexiconError> {
    Lexicon::from_bytes(bytes)
}

fn lexicon_qu(it: &Lexicon) -> bool {
    Lexicon::qu(it)
}

fn lexicon_word_count(it: &Lexicon) -> usize {
    Lexicon::word_count(it)
}

fn lexicon_contains(it: &Lexicon, word: &str) -> bool {
    Lexicon::contains(it, word)
}

fn lexicon_words(it: &Lexicon) -> &[String] {
    Lexicon::words(it)
}

fn lexicon_traits(it: Lexicon) -> impl Send + Sync + Clone + std::fmt::Debug {
    it
}

fn lexicon_error_variants(it: LexiconError) {
    match it {
        LexiconError::Empty | LexiconError::TooLarge | LexiconError::Damaged => {}
        _ => {}
    }
}

fn lexicon_error_traits(it: LexiconError) -> impl Send + Sync + Copy + Eq + std::error::Error {
    it
}

fn board_error_variants(it: BoardError) {
    match it {
        BoardError::Symbol(a) => has::<char>(a),
        BoardError::Tile(a) => has::<String>(a),
        BoardError::NotSquare(a) => has::<usize>(a),
        BoardError::Ragged { row, found, expected } => {
            has::<(usize, usize, usize)>((row, found, expected))
        }
        BoardError::Size(a, b) => has::<(usize, usize)>((a, b)),
        BoardError::TooLong(a) => has::<usize>(a),
        BoardError::Empty => {}
        _ => {}
    }
}

fn board_error_traits(it: BoardError) -> impl Send + Sync + Clone + Eq + std::error::Error {
    it
}

const _: usize = Board::MAX_SIDE;

fn board_rows(it: &Board) -> usize {
    Board::rows(it)
}

fn board_columns(it: &Board) -> usize {
    Board::columns(it)
}

fn board_cells(it: &Board) -> impl Iterator<Item = Cell> + use<> {
    Board::cells(it)
}

fn board_tile(it: &Board, cell: Cell) -> Option<&str> {
    Board::tile(it, cell)
}

fn board_reads(it: &Board, cell: Cell, qu: bool) -> Option<&str> {
    Board::reads(it, cell, qu)
}

fn board_neighbours(it: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    Board::neighbours(it, cell)
}

fn board_traits(
    it: Board,
) -> impl Send
+ Sync
+ std::str::FromStr<Err = BoardError>
+ std::fmt::Display
+ Clone
+ std::fmt::Debug
+ Eq
+ std::hash::Hash {
    it
}

fn cell_is(it: Cell) -> (usize, usize) {
    it
}

fn found_fields(Found { word, path, .. }: Found) -> (String, Vec<Cell>) {
    (word, path)
}

fn found_new(word: impl Into<String>, path: Vec<Cell>) -> Found {
    Found::new(word, path)
}

fn found_points(it: &Found) -> u32 {
    Found::points(it)
}

fn found_traits(it: Found) -> impl Send + Sync + Clone + std::fmt::Debug + Eq {
    it
}

fn totals_fields(Totals { words, score, .. }: Totals) -> (u32, u32) {
    (words, score)
}

fn totals_of(words: &[Found]) -> Totals {
    Totals::of(words)
}

fn totals_traits(it: Totals) -> impl Send + Sync + Copy + std::fmt::Debug + Default + Eq {
    it
}

const fn call_points(letters: usize) -> u32 {
    points(letters)
}

fn solver_new<'a>(lexicon: &'a Lexicon) -> Solver<'a> {
    Solver::new(lexicon)
}

fn solver_words<'a>(
    it: &mut Solver<'a>,
    board: &Board,
    budget: &puzzledb::engine::Budget,
) -> Result<Vec<Found>, puzzledb::engine::Stop> {
    Solver::words(it, board, budget)
}

fn solver_score<'a>(
    it: &mut Solver<'a>,
    board: &Board,
    budget: &puzzledb::engine::Budget,
) -> Result<Totals, puzzledb::engine::Stop> {
    Solver::score(it, board, budget)
}

fn solver_traits(it: Solver<'static>) -> impl Send + Sync + std::fmt::Debug {
    it
}

fn flaw_variants(it: Flaw) {
    match it {
        Flaw::TooShort
        | Flaw::TooLong
        | Flaw::Hyphen
        | Flaw::Apostrophe
        | Flaw::Space
        | Flaw::Digit
        | Flaw::Symbol
        | Flaw::Repeat => {}
        _ => {}
    }
}

fn flaw_traits(it: Flaw) -> impl Send + Sync + Copy + Ord + std::hash::Hash + std::error::Error {
    it
}

fn call_fold(text: &str) -> Result<String, Flaw> {
    fold(text)
}

mod bisect {
    use puzzledb::engine::boggle::bisect::{is_prefix, lookup, paths, words};

    fn call_lookup(
        list: &[String],
        word: &str,
        probe: impl FnMut(std::ops::Range<usize>, usize),
    ) -> Result<usize, usize> {
        lookup(list, word, probe)
    }

    fn call_is_prefix(list: &[String], prefix: &str) -> bool {
        is_prefix(list, prefix)
    }

    fn call_paths<B>(
        board: &puzzledb::engine::boggle::Board,
        start: puzzledb::engine::boggle::Cell,
        qu: bool,
        visit: impl FnMut(&[puzzledb::engine::boggle::Cell], &str) -> std::ops::ControlFlow<B, bool>,
    ) -> std::ops::ControlFlow<B> {
        paths(board, start, qu, visit)
    }

    fn call_words(
        board: &puzzledb::engine::boggle::Board,
        lexicon: &puzzledb::engine::boggle::Lexicon,
        budget: &puzzledb::engine::Budget,
    ) -> Result<Vec<puzzledb::engine::boggle::Found>, puzzledb::engine::Stop> {
        words(board, lexicon, budget)
    }
}

mod check {
    use crate::released::has;
    use puzzledb::engine::boggle::check::{Fault, list, totals, word};

    fn fault_variants(it: Fault) {
        match it {
            Fault::NoTile(a) => has::<puzzledb::engine::boggle::Cell>(a),
            Fault::Gap(a, b) => {
                has::<(puzzledb::engine::boggle::Cell, puzzledb::engine::boggle::Cell)>((a, b))
            }
            Fault::Reused(a) => has::<puzzledb::engine::boggle::Cell>(a),
            Fault::Misspelt(a) => has::<String>(a),
            Fault::TooShort | Fault::NotInLexicon | Fault::NotOnBoard | Fault::Repeated => {}
            _ => {}
        }
    }

    fn fault_traits(it: Fault) -> impl Send + Sync + Clone + Eq + std::error::Error {
        it
    }

    fn call_word(
        board: &puzzledb::engine::boggle::Board,
        lexicon: &puzzledb::engine::boggle::Lexicon,
        text: &str,
    ) -> Result<Vec<puzzledb::engine::boggle::Cell>, Fault> {
        word(board, lexicon, text)
    }

    fn call_list<'a>(
        board: &puzzledb::engine::boggle::Board,
        lexicon: &puzzledb::engine::boggle::Lexicon,
        words: &'a [puzzledb::engine::boggle::Found],
    ) -> Result<(), (&'a str, Fault)> {
        list(board, lexicon, words)
    }

    fn call_totals(
        board: &puzzledb::engine::boggle::Board,
        lexicon: &puzzledb::engine::boggle::Lexicon,
    ) -> puzzledb::engine::boggle::Totals {
        totals(board, lexicon)
    }
}

mod game {
    use crate::released::has;
    use puzzledb::engine::boggle::game::{Level, Ruling, partner, referee};

    fn level_variants(it: Level) {
        match it {
            Level::Beginner | Level::Casual | Level::Expert | Level::Perfect => {}
            _ => {}
        }
    }

    fn level_traits(it: Level) -> impl Send + Sync + Copy + std::fmt::Debug + Ord {
        it
    }

    fn call_partner<'a>(
        words: &'a [puzzledb::engine::boggle::Found],
        level: Level,
        rng: &mut puzzledb::engine::Rng,
    ) -> Vec<&'a puzzledb::engine::boggle::Found> {
        partner(words, level, rng)
    }

    fn ruling_variants(it: Ruling) {
        match it {
            Ruling::Scores(a) => has::<u32>(a),
            Ruling::Refused(a) => has::<puzzledb::engine::boggle::check::Fault>(a),
            Ruling::Shared => {}
            _ => {}
        }
    }

    fn ruling_points(it: &Ruling) -> u32 {
        Ruling::points(it)
    }

    fn ruling_traits(
        it: Ruling,
    ) -> impl Send + Sync + Clone + std::fmt::Debug + Eq + std::fmt::Display {
        it
    }

    fn call_referee(
        board: &puzzledb::engine::boggle::Board,
        lexicon: &puzzledb::engine::boggle::Lexicon,
        lists: &[Vec<&str>],
    ) -> Vec<Vec<Ruling>> {
        referee(board, lexicon, lists)
    }
}
