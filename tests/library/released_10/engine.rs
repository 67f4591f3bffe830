//! What the release of format 10 added in `puzzledb::engine`.

use puzzledb::*;

use super::has;

fn boggle_letters_is_empty(it: &engine::boggle::Letters) -> bool {
    engine::boggle::Letters::is_empty(it)
}

fn boggle_letters_fold(
    it: &engine::boggle::Letters,
    text: &str,
) -> std::result::Result<String, engine::boggle::Flaw> {
    engine::boggle::Letters::fold(it, text)
}

fn boggle_letters_error_parts(it: engine::boggle::LettersError) {
    if let engine::boggle::LettersError::Rule(v0) = &it {
        has::<&String>(v0);
    }
    if let engine::boggle::LettersError::Repeated(v0) = &it {
        has::<&char>(v0);
    }
    if let engine::boggle::LettersError::TooMany(v0) = &it {
        has::<&usize>(v0);
    }
}

fn boggle_letters_error_traits(
    it: engine::boggle::LettersError,
) -> impl Clone + Eq + Send + Sync + std::error::Error {
    it
}

fn boggle_lexicon_compile_with<'a>(
    entries: impl IntoIterator<Item = &'a str>,
    rules: &engine::boggle::WordRules,
) -> std::result::Result<
    (engine::boggle::Lexicon, engine::boggle::Dropped<'a>),
    engine::boggle::LexiconError,
> {
    engine::boggle::Lexicon::compile_with(entries, rules)
}

fn boggle_lexicon_rules(it: &engine::boggle::Lexicon) -> &engine::boggle::WordRules {
    engine::boggle::Lexicon::rules(it)
}

fn boggle_lexicon_fold(
    it: &engine::boggle::Lexicon,
    text: &str,
) -> std::result::Result<String, engine::boggle::Flaw> {
    engine::boggle::Lexicon::fold(it, text)
}

fn boggle_lexicon_play<'a>(
    it: &engine::boggle::Lexicon,
    board: &'a engine::boggle::Board,
) -> std::borrow::Cow<'a, engine::boggle::Board> {
    engine::boggle::Lexicon::play(it, board)
}

fn boggle_word_rules_parts(it: engine::boggle::WordRules) {
    has::<bool>(it.qu);
    has::<usize>(it.shortest);
    has::<engine::boggle::Letters>(it.letters);
}

fn boggle_word_rules_traits(
    it: engine::boggle::WordRules,
) -> impl Clone + Default + Eq + Send + Sync + std::fmt::Debug {
    it
}

fn boggle_board_as_written(
    text: &str,
) -> std::result::Result<engine::boggle::Board, engine::boggle::BoardError> {
    engine::boggle::Board::as_written(text)
}

fn boggle_board_folded<'s>(
    it: &'s engine::boggle::Board,
    letters: &engine::boggle::Letters,
) -> std::borrow::Cow<'s, engine::boggle::Board> {
    engine::boggle::Board::folded(it, letters)
}

fn boggle_found_letters(it: &engine::boggle::Found) -> usize {
    engine::boggle::Found::letters(it)
}

fn halma_legal_moves(position: &engine::halma::Position) -> Vec<Vec<engine::halma::Square>> {
    engine::halma::legal_moves(position)
}

fn queens_pieces_fastest(position: &engine::queens::Position) -> engine::queens::Pieces {
    engine::queens::Pieces::fastest(position)
}

fn sudoku_disguise_traits(
    it: engine::sudoku::Disguise,
) -> impl Clone + Send + Sync + std::fmt::Debug {
    it
}

fn sudoku_disguise_random(
    order: engine::sudoku::Order,
    rng: &mut engine::Rng,
) -> engine::sudoku::Disguise {
    engine::sudoku::Disguise::random(order, rng)
}

fn sudoku_disguise_of(
    it: &engine::sudoku::Disguise,
    grid: &engine::sudoku::Grid,
) -> engine::sudoku::Grid {
    engine::sudoku::Disguise::of(it, grid)
}

fn sudoku_rating_rate_error_parts(it: engine::sudoku::rating::RateError) {
    has::<[engine::sudoku::rating::RateError; 3]>([
        engine::sudoku::rating::RateError::NoSolution,
        engine::sudoku::rating::RateError::SeveralSolutions,
        engine::sudoku::rating::RateError::Complete,
    ]);
    if let engine::sudoku::rating::RateError::Size(v0) = &it {
        has::<&engine::sudoku::Order>(v0);
    }
    if let engine::sudoku::rating::RateError::Stopped(v0) = &it {
        has::<&engine::Stop>(v0);
    }
}

fn sudoku_rating_rate_error_traits(
    it: engine::sudoku::rating::RateError,
) -> impl Copy + Eq + Send + Sync + std::error::Error {
    it
}

fn sudoku_rating_generate_error_parts(it: engine::sudoku::rating::GenerateError) {
    has::<[engine::sudoku::rating::GenerateError; 2]>([
        engine::sudoku::rating::GenerateError::ImpossibleRating,
        engine::sudoku::rating::GenerateError::ImpossibleClues,
    ]);
    if let engine::sudoku::rating::GenerateError::TooRare(v0) = &it {
        has::<&u64>(v0);
    }
    if let engine::sudoku::rating::GenerateError::Stopped(v0) = &it {
        has::<&engine::Stop>(v0);
    }
}

fn sudoku_rating_generate_error_traits(
    it: engine::sudoku::rating::GenerateError,
) -> impl Copy + Eq + Send + Sync + std::error::Error {
    it
}

fn sudoku_rating_request_parts(it: engine::sudoku::rating::Request) {
    has::<std::ops::RangeInclusive<engine::sudoku::rating::Rating>>(it.ratings);
    has::<Option<engine::sudoku::rating::Level>>(it.level);
    has::<Option<engine::sudoku::rating::Technique>>(it.technique);
    has::<std::ops::RangeInclusive<usize>>(it.clues);
    has::<engine::sudoku::Symmetry>(it.symmetry);
    has::<bool>(it.minimal);
    has::<u64>(it.tries);
}

fn sudoku_rating_request_traits(
    it: engine::sudoku::rating::Request,
) -> impl Clone + Default + Eq + Send + Sync + std::fmt::Debug {
    it
}

fn sudoku_rating_request_check(
    it: &engine::sudoku::rating::Request,
) -> std::result::Result<(), engine::sudoku::rating::GenerateError> {
    engine::sudoku::rating::Request::check(it)
}

fn sudoku_rating_generate(
    request: &engine::sudoku::rating::Request,
    seed: u64,
    numbers: std::ops::Range<u64>,
    budget: &engine::Budget,
) -> std::result::Result<Vec<engine::sudoku::Grid>, engine::sudoku::rating::GenerateError> {
    engine::sudoku::rating::generate(request, seed, numbers, budget)
}

fn sudoku_rating_link_parts(it: engine::sudoku::rating::Link) {
    has::<engine::sudoku::rating::Candidate>(it.from);
    has::<engine::sudoku::rating::Candidate>(it.to);
    has::<bool>(it.is_strong);
    has::<usize>(it.branch);
}

fn sudoku_rating_link_traits(
    it: engine::sudoku::rating::Link,
) -> impl Copy + Eq + Send + Sync + std::fmt::Debug {
    it
}

fn sudoku_rating_mark_parts(it: engine::sudoku::rating::Mark) {
    has::<engine::sudoku::rating::Candidate>(it.candidate);
    has::<engine::sudoku::rating::Role>(it.role);
    has::<Option<usize>>(it.branch);
}

fn sudoku_rating_mark_traits(
    it: engine::sudoku::rating::Mark,
) -> impl Copy + Eq + Send + Sync + std::fmt::Debug {
    it
}

fn sudoku_rating_picture_parts(it: engine::sudoku::rating::Picture) {
    has::<Vec<usize>>(it.cells);
    has::<Vec<engine::sudoku::House>>(it.houses);
    has::<Vec<engine::sudoku::House>>(it.cleared);
    has::<Vec<[usize; 2]>>(it.ties);
    has::<Vec<engine::sudoku::rating::Mark>>(it.marks);
    has::<Vec<engine::sudoku::rating::Link>>(it.links);
}

fn sudoku_rating_picture_traits(
    it: engine::sudoku::rating::Picture,
) -> impl Clone + Default + Eq + Send + Sync + std::fmt::Debug {
    it
}

fn sudoku_rating_role_parts() {
    has::<[engine::sudoku::rating::Role; 6]>([
        engine::sudoku::rating::Role::Pattern,
        engine::sudoku::rating::Role::Alternative,
        engine::sudoku::rating::Role::On,
        engine::sudoku::rating::Role::Off,
        engine::sudoku::rating::Role::Removed,
        engine::sudoku::rating::Role::Placed,
    ]);
}

fn sudoku_rating_role_traits(
    it: engine::sudoku::rating::Role,
) -> impl Copy + Eq + Send + Sync + std::fmt::Debug + std::hash::Hash {
    it
}

fn sudoku_rating_level_parts() {
    has::<[engine::sudoku::rating::Level; 5]>([
        engine::sudoku::rating::Level::Easy,
        engine::sudoku::rating::Level::Medium,
        engine::sudoku::rating::Level::Hard,
        engine::sudoku::rating::Level::Expert,
        engine::sudoku::rating::Level::Extreme,
    ]);
}

fn sudoku_rating_level_traits(
    it: engine::sudoku::rating::Level,
) -> impl Copy
+ Ord
+ Send
+ Sync
+ std::fmt::Debug
+ std::fmt::Display
+ std::hash::Hash
+ std::str::FromStr {
    it
}

const _: &[engine::sudoku::rating::Level] = engine::sudoku::rating::Level::ALL;

fn sudoku_rating_level_name(it: engine::sudoku::rating::Level) -> &'static str {
    engine::sudoku::rating::Level::name(it)
}

fn sudoku_rating_level_ratings(
    it: engine::sudoku::rating::Level,
) -> std::ops::RangeInclusive<engine::sudoku::rating::Rating> {
    engine::sudoku::rating::Level::ratings(it)
}

fn sudoku_rating_parse_error_parts(it: engine::sudoku::rating::ParseError) {
    if let engine::sudoku::rating::ParseError::Rating(v0) = &it {
        has::<&String>(v0);
    }
    if let engine::sudoku::rating::ParseError::Level(v0) = &it {
        has::<&String>(v0);
    }
    if let engine::sudoku::rating::ParseError::Technique(v0) = &it {
        has::<&String>(v0);
    }
}

fn sudoku_rating_parse_error_traits(
    it: engine::sudoku::rating::ParseError,
) -> impl Clone + Eq + Send + Sync + std::error::Error {
    it
}

fn sudoku_rating_rating_traits(
    it: engine::sudoku::rating::Rating,
) -> impl Copy
+ Ord
+ Send
+ Sync
+ std::fmt::Debug
+ std::fmt::Display
+ std::hash::Hash
+ std::str::FromStr {
    it
}

const _: engine::sudoku::rating::Rating = engine::sudoku::rating::Rating::MIN;

const _: engine::sudoku::rating::Rating = engine::sudoku::rating::Rating::MAX;

fn sudoku_rating_rating_from_tenths(tenths: u32) -> Option<engine::sudoku::rating::Rating> {
    engine::sudoku::rating::Rating::from_tenths(tenths)
}

fn sudoku_rating_rating_tenths(it: engine::sudoku::rating::Rating) -> u32 {
    engine::sudoku::rating::Rating::tenths(it)
}

fn sudoku_rating_rating_level(it: engine::sudoku::rating::Rating) -> engine::sudoku::rating::Level {
    engine::sudoku::rating::Rating::level(it)
}

fn sudoku_rating_candidate_parts(it: engine::sudoku::rating::Candidate) {
    has::<usize>(it.cell);
    has::<u8>(it.digit);
}

fn sudoku_rating_candidate_traits(
    it: engine::sudoku::rating::Candidate,
) -> impl Copy + Ord + Send + Sync + std::fmt::Debug + std::hash::Hash {
    it
}

fn sudoku_rating_inference_parts(it: engine::sudoku::rating::Inference) {
    has::<engine::sudoku::rating::Candidate>(it.candidate);
    has::<bool>(it.is_on);
    has::<engine::sudoku::rating::Reason>(it.reason);
    has::<Vec<usize>>(it.premises);
}

fn sudoku_rating_inference_traits(
    it: engine::sudoku::rating::Inference,
) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug {
    it
}

fn sudoku_rating_reason_parts(it: engine::sudoku::rating::Reason) {
    has::<[engine::sudoku::rating::Reason; 2]>([
        engine::sudoku::rating::Reason::Assumed,
        engine::sudoku::rating::Reason::Cell,
    ]);
    if let engine::sudoku::rating::Reason::House(v0) = &it {
        has::<&engine::sudoku::House>(v0);
    }
    if let engine::sudoku::rating::Reason::Step(v0) = &it {
        has::<&Box<engine::sudoku::rating::Step>>(v0);
    }
}

fn sudoku_rating_reason_traits(
    it: engine::sudoku::rating::Reason,
) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug {
    it
}

fn sudoku_rating_step_traits(
    it: engine::sudoku::rating::Step,
) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug + std::fmt::Display {
    it
}

fn sudoku_rating_step_picture(
    it: &engine::sudoku::rating::Step,
) -> engine::sudoku::rating::Picture {
    engine::sudoku::rating::Step::picture(it)
}

fn sudoku_rating_step_technique(
    it: &engine::sudoku::rating::Step,
) -> engine::sudoku::rating::Technique {
    engine::sudoku::rating::Step::technique(it)
}

fn sudoku_rating_step_rating(it: &engine::sudoku::rating::Step) -> engine::sudoku::rating::Rating {
    engine::sudoku::rating::Step::rating(it)
}

fn sudoku_rating_step_placements(
    it: &engine::sudoku::rating::Step,
) -> impl Iterator<Item = engine::sudoku::rating::Candidate> {
    engine::sudoku::rating::Step::placements(it)
}

fn sudoku_rating_step_eliminations(
    it: &engine::sudoku::rating::Step,
) -> impl Iterator<Item = engine::sudoku::rating::Candidate> {
    engine::sudoku::rating::Step::eliminations(it)
}

fn sudoku_rating_step_grid(it: &engine::sudoku::rating::Step) -> engine::sudoku::Grid {
    engine::sudoku::rating::Step::grid(it)
}

fn sudoku_rating_step_candidates(
    it: &engine::sudoku::rating::Step,
) -> impl Iterator<Item = engine::sudoku::rating::Candidate> {
    engine::sudoku::rating::Step::candidates(it)
}

fn sudoku_rating_step_branches(
    it: &engine::sudoku::rating::Step,
) -> Vec<Vec<engine::sudoku::rating::Inference>> {
    engine::sudoku::rating::Step::branches(it)
}

fn sudoku_rating_technique_parts() {
    has::<[engine::sudoku::rating::Technique; 37]>([
        engine::sudoku::rating::Technique::FullHouse,
        engine::sudoku::rating::Technique::HiddenSingleBox,
        engine::sudoku::rating::Technique::HiddenSingleLine,
        engine::sudoku::rating::Technique::DirectPointing,
        engine::sudoku::rating::Technique::DirectClaiming,
        engine::sudoku::rating::Technique::DirectHiddenPair,
        engine::sudoku::rating::Technique::NakedSingle,
        engine::sudoku::rating::Technique::DirectHiddenTriple,
        engine::sudoku::rating::Technique::Pointing,
        engine::sudoku::rating::Technique::Claiming,
        engine::sudoku::rating::Technique::NakedPair,
        engine::sudoku::rating::Technique::XWing,
        engine::sudoku::rating::Technique::HiddenPair,
        engine::sudoku::rating::Technique::NakedTriple,
        engine::sudoku::rating::Technique::Swordfish,
        engine::sudoku::rating::Technique::HiddenTriple,
        engine::sudoku::rating::Technique::XyWing,
        engine::sudoku::rating::Technique::XyzWing,
        engine::sudoku::rating::Technique::UniqueRectangle,
        engine::sudoku::rating::Technique::UniqueLoop,
        engine::sudoku::rating::Technique::NakedQuad,
        engine::sudoku::rating::Technique::Jellyfish,
        engine::sudoku::rating::Technique::HiddenQuad,
        engine::sudoku::rating::Technique::Bug,
        engine::sudoku::rating::Technique::AlignedPair,
        engine::sudoku::rating::Technique::XCycle,
        engine::sudoku::rating::Technique::YCycle,
        engine::sudoku::rating::Technique::XChain,
        engine::sudoku::rating::Technique::XyCycle,
        engine::sudoku::rating::Technique::ForcingChain,
        engine::sudoku::rating::Technique::AlignedTriple,
        engine::sudoku::rating::Technique::Nishio,
        engine::sudoku::rating::Technique::MultipleChains,
        engine::sudoku::rating::Technique::DynamicChains,
        engine::sudoku::rating::Technique::DynamicChainsPlus,
        engine::sudoku::rating::Technique::NestedChains,
        engine::sudoku::rating::Technique::Trial,
    ]);
}

fn sudoku_rating_technique_traits(
    it: engine::sudoku::rating::Technique,
) -> impl Copy
+ Ord
+ Send
+ Sync
+ std::fmt::Debug
+ std::fmt::Display
+ std::hash::Hash
+ std::str::FromStr {
    it
}

const _: &[engine::sudoku::rating::Technique] = engine::sudoku::rating::Technique::ALL;

fn sudoku_rating_technique_name(it: engine::sudoku::rating::Technique) -> &'static str {
    engine::sudoku::rating::Technique::name(it)
}

fn sudoku_rating_technique_ratings(
    it: engine::sudoku::rating::Technique,
) -> std::ops::RangeInclusive<engine::sudoku::rating::Rating> {
    engine::sudoku::rating::Technique::ratings(it)
}

fn sudoku_rating_technique_title(it: engine::sudoku::rating::Technique) -> &'static str {
    engine::sudoku::rating::Technique::title(it)
}

fn sudoku_rating_techniques_traits(
    it: engine::sudoku::rating::Techniques,
) -> impl Copy + Default + Eq + Send + Sync + std::fmt::Debug + std::hash::Hash {
    it
}

fn sudoku_rating_techniques_contains(
    it: engine::sudoku::rating::Techniques,
    technique: engine::sudoku::rating::Technique,
) -> bool {
    engine::sudoku::rating::Techniques::contains(it, technique)
}

fn sudoku_rating_techniques_iter(
    it: engine::sudoku::rating::Techniques,
) -> impl Iterator<Item = engine::sudoku::rating::Technique> {
    engine::sudoku::rating::Techniques::iter(it)
}

fn sudoku_rating_difficulty_parts(it: engine::sudoku::rating::Difficulty) {
    has::<engine::sudoku::rating::Rating>(it.rating);
    has::<engine::sudoku::rating::Rating>(it.pearl);
    has::<engine::sudoku::rating::Rating>(it.diamond);
    has::<engine::sudoku::rating::Technique>(it.technique);
    has::<engine::sudoku::rating::Techniques>(it.techniques);
}

fn sudoku_rating_difficulty_traits(
    it: engine::sudoku::rating::Difficulty,
) -> impl Copy + Eq + Send + Sync + std::fmt::Debug {
    it
}

fn sudoku_rating_difficulty_of(
    steps: &[engine::sudoku::rating::Step],
) -> Option<engine::sudoku::rating::Difficulty> {
    engine::sudoku::rating::Difficulty::of(steps)
}

fn sudoku_rating_difficulty_level(
    it: &engine::sudoku::rating::Difficulty,
) -> engine::sudoku::rating::Level {
    engine::sudoku::rating::Difficulty::level(it)
}

fn sudoku_rating_rate(
    puzzle: &engine::sudoku::Grid,
    budget: &engine::Budget,
) -> std::result::Result<engine::sudoku::rating::Difficulty, engine::sudoku::rating::RateError> {
    engine::sudoku::rating::rate(puzzle, budget)
}

fn sudoku_rating_explain(
    puzzle: &engine::sudoku::Grid,
    budget: &engine::Budget,
) -> std::result::Result<engine::sudoku::rating::Steps, engine::sudoku::rating::RateError> {
    engine::sudoku::rating::explain(puzzle, budget)
}

fn sudoku_rating_hint(
    position: &engine::sudoku::Grid,
    budget: &engine::Budget,
) -> std::result::Result<Vec<engine::sudoku::rating::Step>, engine::sudoku::rating::RateError> {
    engine::sudoku::rating::hint(position, budget)
}

fn sudoku_rating_steps_traits(
    it: engine::sudoku::rating::Steps,
) -> impl Iterator + Send + Sync + std::fmt::Debug {
    it
}
