//! What the release of format 10 added in each game's module.

use puzzledb::*;

use super::has;

fn boggle_best_parts(it: boggle::Best) {
    has::<engine::boggle::Board>(it.board);
    has::<engine::boggle::Totals>(it.totals);
    has::<u64>(it.runs);
    has::<u64>(it.reached);
}

fn boggle_best_traits(it: boggle::Best) -> impl Clone + Send + Sync + std::fmt::Debug {
    it
}

fn boggle_search_parts(it: boggle::Search) {
    has::<(usize, usize)>(it.size);
    has::<u64>(it.seed);
    has::<u64>(it.runs);
    has::<Option<usize>>(it.threads);
    has::<Option<std::time::Duration>>(it.timeout);
}

fn boggle_search_traits(it: boggle::Search) -> impl Clone + Send + Sync + std::fmt::Debug {
    it
}

fn boggle_search_new(size: (usize, usize), seed: u64, runs: u64) -> Result<boggle::Search> {
    boggle::Search::new(size, seed, runs)
}

fn boggle_search_run(
    it: &boggle::Search,
    lexicon: &engine::boggle::Lexicon,
    monitor: &Monitor,
) -> Result<boggle::Best> {
    boggle::Search::run(it, lexicon, monitor)
}

const _: u8 = boggle::HINT_LEVELS;

fn boggle_remaining(
    words: &[engine::boggle::Found],
    written: &[&str],
) -> Vec<engine::boggle::Found> {
    boggle::remaining(words, written)
}

fn boggle_lexicon_info_parts(it: boggle::LexiconInfo) {
    has::<String>(it.name);
    has::<u64>(it.word_count);
    has::<bool>(it.qu);
    has::<String>(it.source);
    has::<usize>(it.shortest);
    has::<Option<String>>(it.letters);
}

fn boggle_lexicon_info_traits(
    it: boggle::LexiconInfo,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn boggle_word_list_parts(it: boggle::WordList) {
    has::<String>(it.name);
    has::<String>(it.source);
    has::<engine::boggle::Lexicon>(it.lexicon);
    has::<Vec<(String, engine::boggle::Flaw)>>(it.dropped);
    has::<Option<String>>(it.note);
    has::<bool>(it.has_accents);
    has::<bool>(it.hides_built_in);
}

fn boggle_word_list_traits(it: boggle::WordList) -> impl Send + Sync {
    it
}

fn boggle_word_list_read(
    name: &str,
    source: &Source,
    options: &ReadOptions,
    qu: bool,
) -> Result<boggle::WordList> {
    boggle::WordList::read(name, source, options, qu)
}

fn boggle_word_list_read_with(
    name: &str,
    source: &Source,
    options: &ReadOptions,
    rules: &engine::boggle::WordRules,
) -> Result<boggle::WordList> {
    boggle::WordList::read_with(name, source, options, rules)
}

fn boggle_ending_parts(it: boggle::Ending) {
    has::<Vec<String>>(it.words);
    has::<u32>(it.points);
    has::<Vec<String>>(it.partner_words);
    has::<u32>(it.partner_points);
    has::<Vec<String>>(it.shared);
    has::<Vec<(String, u32)>>(it.missed);
    has::<u32>(it.board_words);
    has::<u32>(it.board_points);
}

fn boggle_ending_traits(
    it: boggle::Ending,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn boggle_round_traits(it: boggle::Round) -> impl Send + Sync {
    it
}

fn boggle_round_new(
    setup: boggle::Setup,
    level: engine::boggle::game::Level,
    rng: &mut engine::Rng,
    budget: &engine::Budget,
) -> Result<boggle::Round> {
    boggle::Round::new(setup, level, rng, budget)
}

fn boggle_round_setup(it: &boggle::Round) -> &boggle::Setup {
    boggle::Round::setup(it)
}

fn boggle_round_play(it: &mut boggle::Round, word: &str) -> engine::boggle::game::Ruling {
    boggle::Round::play(it, word)
}

fn boggle_round_hint(it: &mut boggle::Round, ink: Ink) -> String {
    boggle::Round::hint(it, ink)
}

fn boggle_round_ending(it: &boggle::Round) -> boggle::Ending {
    boggle::Round::ending(it)
}

fn boggle_player_parts(it: boggle::Player) {
    has::<String>(it.name);
    has::<String>(it.words);
}

fn boggle_player_traits(it: boggle::Player) -> impl Clone + Send + Sync + std::fmt::Debug {
    it
}

fn boggle_player_new(name: impl Into<String>, words: impl Into<String>) -> boggle::Player {
    boggle::Player::new(name, words)
}

fn boggle_player_read(source: &Source) -> Result<boggle::Player> {
    boggle::Player::read(source)
}

fn boggle_score_parts(it: boggle::Score) {
    has::<String>(it.player);
    has::<u32>(it.points);
    has::<bool>(it.is_first);
    has::<usize>(it.scored);
    has::<usize>(it.shared);
    has::<usize>(it.refused);
    has::<Vec<boggle::ScoredWord>>(it.words);
}

fn boggle_score_traits(
    it: boggle::Score,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn boggle_scored_word_parts(it: boggle::ScoredWord) {
    has::<String>(it.word);
    has::<u32>(it.points);
    has::<String>(it.ruling);
}

fn boggle_scored_word_traits(
    it: boggle::ScoredWord,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn boggle_setup_parts(it: boggle::Setup) {
    has::<engine::boggle::Board>(it.board);
    has::<engine::boggle::Lexicon>(it.lexicon);
    has::<String>(it.lexicon_name);
}

fn boggle_setup_traits(it: boggle::Setup) -> impl Send + Sync {
    it
}

fn boggle_setup_remaining(
    it: &boggle::Setup,
    words: &[engine::boggle::Found],
    written: &[&str],
) -> Vec<engine::boggle::Found> {
    boggle::Setup::remaining(it, words, written)
}

fn boggle_setup_hint(
    it: &boggle::Setup,
    remaining: &[engine::boggle::Found],
    level: u8,
    ink: Ink,
) -> String {
    boggle::Setup::hint(it, remaining, level, ink)
}

fn boggle_setup_score(
    it: &boggle::Setup,
    players: &[boggle::Player],
) -> Result<Vec<boggle::Score>> {
    boggle::Setup::score(it, players)
}

fn boggle_setup_words(
    it: &boggle::Setup,
    budget: &engine::Budget,
) -> Result<Vec<engine::boggle::Found>> {
    boggle::Setup::words(it, budget)
}

fn boggle_setup_referee(
    it: &boggle::Setup,
    lists: &[Vec<&str>],
) -> Vec<Vec<engine::boggle::game::Ruling>> {
    boggle::Setup::referee(it, lists)
}

fn boggle_setup_draw(it: &boggle::Setup, path: &[engine::boggle::Cell], ink: Ink) -> String {
    boggle::Setup::draw(it, path, ink)
}

fn boggle_setup_paths(
    it: &boggle::Setup,
    options: &boggle::PathOptions,
    visit: impl FnMut(&str, &[engine::boggle::Cell]) -> Result<()>,
) -> Result<Vec<u64>> {
    boggle::Setup::paths(it, options, visit)
}

fn boggle_lookup_parts(it: boggle::Lookup) {
    has::<String>(it.word);
    has::<bool>(it.found);
    has::<bool>(it.is_prefix);
    has::<Vec<boggle::Probe>>(it.probes);
}

fn boggle_lookup_traits(
    it: boggle::Lookup,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn boggle_path_options_parts(it: boggle::PathOptions) {
    has::<Option<engine::boggle::Cell>>(it.from);
    has::<bool>(it.all);
    has::<Option<usize>>(it.max_length);
}

fn boggle_path_options_traits(
    it: boggle::PathOptions,
) -> impl Copy + Default + Send + Sync + std::fmt::Debug {
    it
}

fn boggle_probe_parts(it: boggle::Probe) {
    has::<usize>(it.first);
    has::<usize>(it.last);
    has::<usize>(it.middle);
    has::<String>(it.middle_word);
    has::<&'static str>(it.word_is);
}

fn boggle_probe_traits(
    it: boggle::Probe,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn boggle_blank_board(a0: (usize, usize)) -> Result<engine::boggle::Board> {
    boggle::blank_board(a0)
}

fn boggle_lookup(lexicon: &engine::boggle::Lexicon, word: &str) -> Result<boggle::Lookup> {
    boggle::lookup(lexicon, word)
}

fn boggle_parse_cell(text: &str, board: &engine::boggle::Board) -> Result<engine::boggle::Cell> {
    boggle::parse_cell(text, board)
}

fn boggle_write_path(path: &[engine::boggle::Cell]) -> String {
    boggle::write_path(path)
}

const _: &str = boggle::DEFAULT_LEXICON;

fn boggle_lexicon_name(text: &str) -> Result<String> {
    boggle::lexicon_name(text)
}

fn boggle_summary(words: u32, score: u32, lexicon: &str) -> String {
    boggle::summary(words, score, lexicon)
}

fn boggle_written_words(text: &str) -> Vec<&str> {
    boggle::written_words(text)
}

fn boggle_lexicon(database: Option<&Database>, name: &str) -> Result<engine::boggle::Lexicon> {
    boggle::lexicon(database, name)
}

fn boggle_lexicons(database: Option<&Database>) -> Result<Vec<boggle::LexiconInfo>> {
    boggle::lexicons(database)
}

fn boggle_save_lexicon(database: &Database, list: &boggle::WordList) -> Result<Option<usize>> {
    boggle::save_lexicon(database, list)
}

fn boggle_remove_lexicon(database: &Database, name: &str) -> Result<usize> {
    boggle::remove_lexicon(database, name)
}

fn boggle_board(database: Option<&Database>, text: &str) -> Result<engine::boggle::Board> {
    boggle::board(database, text)
}

fn boggle_setup(
    database: Option<&Database>,
    text: &str,
    lexicon: Option<&str>,
) -> Result<boggle::Setup> {
    boggle::setup(database, text, lexicon)
}

fn boggle_shake(
    database: Option<&Database>,
    flags: &[(String, String)],
    rng: &mut engine::Rng,
) -> Result<boggle::Setup> {
    boggle::shake(database, flags, rng)
}

fn boggle_search(
    database: &Database,
    search: &boggle::Search,
    lexicon: &engine::boggle::Lexicon,
) -> Result<boggle::Best> {
    boggle::search(database, search, lexicon)
}

fn boggle_keep_board(
    database: &Database,
    board: &engine::boggle::Board,
    lexicon: &str,
    set: &str,
) -> Result<i64> {
    boggle::keep_board(database, board, lexicon, set)
}

fn halma_sheet_mark_parts(it: halma::SheetMark) {
    has::<u64>(it.line);
    has::<Option<String>>(it.student);
    has::<String>(it.u0);
    has::<String>(it.question);
    has::<&'static str>(it.verdict);
    has::<String>(it.detail);
}

fn halma_sheet_mark_traits(
    it: halma::SheetMark,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn halma_is_class_sheet(source: &Source, options: &ReadOptions) -> bool {
    halma::is_class_sheet(source, options)
}

fn halma_mark(
    source: &Source,
    options: &ReadOptions,
    monitor: &Monitor,
) -> Result<Vec<halma::SheetMark>> {
    halma::mark(source, options, monitor)
}

fn halma_figure_parts(it: halma::Figure) {
    has::<u32>(it.question);
    has::<Option<usize>>(it.n);
    has::<Option<usize>>(it.p);
    has::<Option<String>>(it.jumps);
    has::<&'static str>(it.item);
    has::<Value>(it.value);
}

fn halma_figure_traits(
    it: halma::Figure,
) -> impl Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

const _: usize = halma::LAYER_WIDTH;

const _: usize = halma::MAX_WIDTH;

const _: &[u32] = halma::QUESTIONS;

fn halma_sheet_parts(it: halma::Sheet) {
    has::<u64>(it.u0);
    has::<usize>(it.width);
}

fn halma_sheet_traits(it: halma::Sheet) -> impl Copy + Send + Sync + std::fmt::Debug {
    it
}

fn halma_sheet_new(u0: u64) -> halma::Sheet {
    halma::Sheet::new(u0)
}

fn halma_sheet_answers(
    it: &halma::Sheet,
    question: u32,
    budget: &engine::Budget,
) -> Result<Vec<halma::Figure>> {
    halma::Sheet::answers(it, question, budget)
}

fn halma_tidy(pawns: u32, size: Option<usize>) -> Result<u64> {
    halma::tidy(pawns, size)
}

fn halma_position<D: std::borrow::Borrow<Database>>(
    text: &str,
    flags: &[(String, String)],
    database: impl FnOnce() -> Result<D>,
) -> Result<engine::halma::Position> {
    halma::position(text, flags, database)
}

fn rockse_lab_parts(it: rockse::Lab) {
    has::<Vec<rockse::LabGrid>>(it.grids);
    has::<u64>(it.seed);
    has::<Language>(it.language);
}

fn rockse_lab_traits(it: rockse::Lab) -> impl Clone + Send + Sync + std::fmt::Debug {
    it
}

fn rockse_lab_new(grids: Vec<rockse::LabGrid>) -> rockse::Lab {
    rockse::Lab::new(grids)
}

fn rockse_lab_seeded(seed: u64) -> Result<rockse::Lab> {
    rockse::Lab::seeded(seed)
}

fn rockse_lab_files(
    it: &rockse::Lab,
    budget: &engine::Budget,
) -> Result<Vec<(std::path::PathBuf, Vec<u8>)>> {
    rockse::Lab::files(it, budget)
}

fn rockse_lab_grid_parts(it: rockse::LabGrid) {
    has::<i64>(it.id);
    has::<Option<String>>(it.name);
    has::<engine::rockse::Grid>(it.grid);
}

fn rockse_lab_grid_traits(it: rockse::LabGrid) -> impl Clone + Send + Sync + std::fmt::Debug {
    it
}

fn rockse_lab_grid_new(
    id: i64,
    name: Option<String>,
    grid: engine::rockse::Grid,
) -> rockse::LabGrid {
    rockse::LabGrid::new(id, name, grid)
}

fn rockse_counterexample_parts(it: rockse::Counterexample) {
    has::<Vec<[i64; 4]>>(it.cells);
    has::<Vec<[i64; 4]>>(it.jumps);
    has::<Vec<[i64; 3]>>(it.bonus);
    has::<Vec<(&'static str, i64)>>(it.arguments);
    has::<&'static [&'static str]>(it.columns);
    has::<Vec<Vec<Value>>>(it.expected);
    has::<bool>(it.is_any_one);
    has::<Vec<Vec<Value>>>(it.got);
}

fn rockse_counterexample_traits(
    it: rockse::Counterexample,
) -> impl Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display {
    it
}

fn rockse_sql_mark_parts(it: rockse::SqlMark) {
    has::<rockse::SqlVerdict>(it.verdict);
    has::<String>(it.detail);
    has::<Option<rockse::Counterexample>>(it.counterexample);
}

fn rockse_sql_mark_traits(
    it: rockse::SqlMark,
) -> impl Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn rockse_sql_marker_parts(it: rockse::SqlMarker) {
    has::<rockse::SqlQuestion>(it.question);
    has::<u64>(it.seed);
    has::<std::time::Duration>(it.timeout);
}

fn rockse_sql_marker_traits(it: rockse::SqlMarker) -> impl Copy + Send + Sync + std::fmt::Debug {
    it
}

const _: std::time::Duration = rockse::SqlMarker::DEFAULT_TIMEOUT;

fn rockse_sql_marker_new(question: rockse::SqlQuestion) -> rockse::SqlMarker {
    rockse::SqlMarker::new(question)
}

fn rockse_sql_marker_mark(
    it: &rockse::SqlMarker,
    answer: &Source,
    monitor: &Monitor,
) -> Result<rockse::SqlMark> {
    rockse::SqlMarker::mark(it, answer, monitor)
}

fn rockse_sql_question_parts() {
    has::<[rockse::SqlQuestion; 3]>([
        rockse::SqlQuestion::Cells,
        rockse::SqlQuestion::Successors,
        rockse::SqlQuestion::Cheapest,
    ]);
}

fn rockse_sql_question_traits(
    it: rockse::SqlQuestion,
) -> impl Copy + Eq + Send + Sync + std::fmt::Debug + std::str::FromStr {
    it
}

fn rockse_sql_verdict_parts() {
    has::<[rockse::SqlVerdict; 3]>([
        rockse::SqlVerdict::Correct,
        rockse::SqlVerdict::Wrong,
        rockse::SqlVerdict::Error,
    ]);
}

fn rockse_sql_verdict_traits(
    it: rockse::SqlVerdict,
) -> impl Copy + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn rockse_sql_verdict_name(it: rockse::SqlVerdict) -> &'static str {
    rockse::SqlVerdict::name(it)
}

fn rockse_backward_jump(grid: &engine::rockse::Grid) -> Option<engine::rockse::Jump> {
    rockse::backward_jump(grid)
}

fn rockse_longest_parts(it: rockse::Longest) {
    has::<usize>(it.bound);
    has::<Vec<engine::rockse::Jump>>(it.example);
    has::<rockse::Found>(it.own);
}

fn rockse_longest_traits(
    it: rockse::Longest,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn rockse_forbidden_step(
    grid: &engine::rockse::Grid,
    path: &[engine::rockse::Cell],
) -> Result<Option<String>> {
    rockse::forbidden_step(grid, path)
}

fn rockse_greedy(
    grid: &engine::rockse::Grid,
    horizon: usize,
    budget: &engine::Budget,
) -> Result<rockse::Found> {
    rockse::greedy(grid, horizon, budget)
}

fn rockse_longest(grid: &engine::rockse::Grid, budget: &engine::Budget) -> Result<rockse::Longest> {
    rockse::longest(grid, budget)
}

fn rockse_parse_cell(text: &str) -> Result<engine::rockse::Cell> {
    rockse::parse_cell(text)
}

fn rockse_parse_mask(text: &str, bonus_cells: Option<usize>) -> Result<Vec<bool>> {
    rockse::parse_mask(text, bonus_cells)
}

fn rockse_parse_pairs(text: &str) -> Result<Vec<(i64, i64)>> {
    rockse::parse_pairs(text)
}

fn rockse_possible_jumps(grid: &engine::rockse::Grid, mask: &[bool]) -> Vec<engine::rockse::Jump> {
    rockse::possible_jumps(grid, mask)
}

fn rockse_search(
    grid: &engine::rockse::Grid,
    from: engine::rockse::Cell,
    horizon: Option<usize>,
    budget: &engine::Budget,
) -> Result<rockse::Found> {
    rockse::search(grid, from, horizon, budget)
}

fn rockse_weight(grid: &engine::rockse::Grid, path: &[engine::rockse::Cell]) -> Result<i64> {
    rockse::weight(grid, path)
}

fn rockse_write_mask(mask: &[bool]) -> String {
    rockse::write_mask(mask)
}

fn rockse_write_pairs(pairs: &[(i64, i64)]) -> String {
    rockse::write_pairs(pairs)
}

fn rockse_found_parts(it: rockse::Found) {
    has::<Option<i64>>(it.weight);
    has::<Vec<engine::rockse::Jump>>(it.jumps);
    has::<Vec<engine::rockse::Cell>>(it.cells);
}

fn rockse_found_traits(
    it: rockse::Found,
) -> impl Clone + Default + Eq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display
{
    it
}

fn rockse_cells_of(
    start: engine::rockse::Cell,
    jumps: &[engine::rockse::Jump],
) -> Vec<engine::rockse::Cell> {
    rockse::cells_of(start, jumps)
}

fn rockse_figure_parts(it: rockse::Figure) {
    has::<String>(it.question);
    has::<String>(it.item);
    has::<String>(it.value);
}

fn rockse_figure_traits(
    it: rockse::Figure,
) -> impl Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

const _: &[&str] = rockse::QUESTIONS;

fn rockse_sheet_parts(it: rockse::Sheet) {
    has::<engine::rockse::Grid>(it.grid);
    has::<engine::rockse::Cell>(it.from);
    has::<Vec<usize>>(it.horizons);
}

fn rockse_sheet_traits(it: rockse::Sheet) -> impl Clone + Send + Sync + std::fmt::Debug {
    it
}

fn rockse_sheet_new(grid: engine::rockse::Grid) -> rockse::Sheet {
    rockse::Sheet::new(grid)
}

fn rockse_sheet_answers(
    it: &rockse::Sheet,
    question: &str,
    budget: &engine::Budget,
) -> Result<Vec<rockse::Figure>> {
    rockse::Sheet::answers(it, question, budget)
}

fn rockse_entry_parts(it: rockse::Entry) {
    has::<engine::rockse::Cell>(it.cell);
    has::<usize>(it.code);
    has::<Option<i64>>(it.weight);
    has::<Option<engine::rockse::Jump>>(it.jump);
}

fn rockse_entry_traits(
    it: rockse::Entry,
) -> impl Copy + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn rockse_optimum_table_traits(it: rockse::OptimumTable) -> impl Send + Sync {
    it
}

fn rockse_optimum_table_new(
    grid: &engine::rockse::Grid,
    budget: &engine::Budget,
) -> Result<rockse::OptimumTable> {
    rockse::OptimumTable::new(grid, budget)
}

fn rockse_optimum_table_best(it: &rockse::OptimumTable) -> rockse::Found {
    rockse::OptimumTable::best(it)
}

fn rockse_optimum_table_entries(
    it: &rockse::OptimumTable,
    code: Option<usize>,
) -> Result<impl Iterator<Item = rockse::Entry>> {
    rockse::OptimumTable::entries(it, code)
}

fn rockse_optimum_table_drawing(
    it: &rockse::OptimumTable,
    code: Option<usize>,
    ink: Ink,
) -> Result<String> {
    rockse::OptimumTable::drawing(it, code, ink)
}

fn rockse_optimum_table_picture(it: &rockse::OptimumTable, code: Option<usize>) -> Result<String> {
    rockse::OptimumTable::picture(it, code)
}

fn rockse_grid<D: std::borrow::Borrow<Database>>(
    text: &str,
    flags: &[(String, String)],
    database: impl FnOnce() -> Result<D>,
) -> Result<engine::rockse::Grid> {
    rockse::grid(text, flags, database)
}

fn rockse_lab_grids(
    database: &Database,
    selection: &Selection,
    limit: usize,
) -> Result<Vec<rockse::LabGrid>> {
    rockse::lab_grids(database, selection, limit)
}

fn rockse_replace_grid(
    database: &Database,
    puzzle: &str,
    grid: &engine::rockse::Grid,
) -> Result<()> {
    rockse::replace_grid(database, puzzle, grid)
}

fn rockse_write_grid(grid: &engine::rockse::Grid) -> [String; 3] {
    rockse::write_grid(grid)
}

fn sudoku_step_drawing(step: &engine::sudoku::rating::Step, ink: Ink) -> String {
    sudoku::step_drawing(step, ink)
}

fn sudoku_step_picture(step: &engine::sudoku::rating::Step) -> String {
    sudoku::step_picture(step)
}

fn sudoku_explain(
    puzzle: &engine::sudoku::Grid,
    budget: &engine::Budget,
    sink: &mut dyn RowSink,
) -> Result<engine::sudoku::rating::Difficulty> {
    sudoku::explain(puzzle, budget, sink)
}

fn sudoku_steps(
    puzzle: &engine::sudoku::Grid,
    budget: &engine::Budget,
) -> Result<impl Iterator<Item = Result<engine::sudoku::rating::Step>> + use<>> {
    sudoku::steps(puzzle, budget)
}

fn sudoku_forms_parts(it: sudoku::Forms) {
    has::<u64>(it.stored);
    has::<u64>(it.puzzles);
    has::<u64>(it.distinct);
    has::<u64>(it.others);
}

fn sudoku_forms_traits(
    it: sudoku::Forms,
) -> impl Copy + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn sudoku_hint_parts(it: sudoku::Hint) {
    has::<Option<String>>(it.cell);
    has::<Option<String>>(it.digit);
    has::<&'static str>(it.rule);
    has::<String>(it.reason);
}

fn sudoku_hint_traits(
    it: sudoku::Hint,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn sudoku_hints(
    grid: &engine::sudoku::Grid,
    budget: &engine::Budget,
) -> impl Iterator<Item = Result<sudoku::Hint>> + use<> {
    sudoku::hints(grid, budget)
}

fn sudoku_hints_from(
    puzzle: &engine::sudoku::Grid,
    position: &engine::sudoku::Grid,
    budget: &engine::Budget,
) -> Result<impl Iterator<Item = Result<sudoku::Hint>> + use<>> {
    sudoku::hints_from(puzzle, position, budget)
}

fn sudoku_band_class_parts(it: sudoku::BandClass) {
    has::<u64>(it.bands);
    has::<u64>(it.completions);
}

fn sudoku_band_class_traits(
    it: sudoku::BandClass,
) -> impl Copy + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn sudoku_chromatic_parts(it: sudoku::Chromatic) {
    has::<usize>(it.vertices);
    has::<usize>(it.edges);
    has::<String>(it.polynomial);
    has::<Vec<String>>(it.values);
}

fn sudoku_chromatic_traits(
    it: sudoku::Chromatic,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn sudoku_chromatic_step_parts(it: sudoku::ChromaticStep) {
    has::<String>(it.name);
    has::<usize>(it.vertices);
    has::<Vec<(usize, usize)>>(it.edges);
    has::<Option<(usize, usize)>>(it.split_at);
    has::<String>(it.polynomial);
}

fn sudoku_chromatic_step_traits(
    it: sudoku::ChromaticStep,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn sudoku_graph_traits(it: sudoku::Graph) -> impl Send + Sync {
    it
}

fn sudoku_graph_read(source: &Source) -> Result<sudoku::Graph> {
    sudoku::Graph::read(source)
}

fn sudoku_graph_sudoku(order: engine::sudoku::Order) -> sudoku::Graph {
    sudoku::Graph::sudoku(order)
}

fn sudoku_graph_chromatic(
    it: &sudoku::Graph,
    at: &[i64],
    budget: &engine::Budget,
) -> Result<sudoku::Chromatic> {
    sudoku::Graph::chromatic(it, at, budget)
}

fn sudoku_graph_steps(
    it: &sudoku::Graph,
    depth: Option<usize>,
    budget: &engine::Budget,
    visit: impl FnMut(sudoku::ChromaticStep) -> Result<()>,
) -> Result<()> {
    sudoku::Graph::steps(it, depth, budget, visit)
}

fn sudoku_latin_parts(it: sudoku::Latin) {
    has::<usize>(it.side);
    has::<Option<String>>(it.fault);
}

fn sudoku_latin_traits(
    it: sudoku::Latin,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn sudoku_band_classes() -> Vec<sudoku::BandClass> {
    sudoku::band_classes()
}

fn sudoku_cnf(grid: &engine::sudoku::Grid) -> String {
    sudoku::cnf(grid)
}

fn sudoku_count_grids(order: engine::sudoku::Order) -> Result<u128> {
    sudoku::count_grids(order)
}

fn sudoku_first(
    order: engine::sudoku::Order,
    budget: &engine::Budget,
) -> Result<engine::sudoku::Grid> {
    sudoku::first(order, budget)
}

fn sudoku_latin(table: &Source) -> Result<sudoku::Latin> {
    sudoku::latin(table)
}

fn sudoku_solutions(
    grid: &engine::sudoku::Grid,
    limit: u64,
    timeout: Option<std::time::Duration>,
    monitor: &Monitor,
    visit: impl FnMut(engine::sudoku::Grid) -> Result<()>,
) -> Result<u64> {
    sudoku::solutions(grid, limit, timeout, monitor, visit)
}

fn sudoku_ratings_parts(it: sudoku::Ratings) {
    has::<u64>(it.stored);
    has::<u64>(it.out_of_budget);
    has::<u64>(it.changed);
    has::<f64>(it.seconds);
    has::<u64>(it.rated);
    has::<u64>(it.no_solution);
    has::<u64>(it.several_solutions);
    has::<u64>(it.complete);
    has::<u64>(it.other_sizes);
    has::<u64>(it.ill_formed);
}

fn sudoku_ratings_traits(
    it: sudoku::Ratings,
) -> impl Copy + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn sudoku_grid<D: std::borrow::Borrow<Database>>(
    text: &str,
    flags: &[(String, String)],
    database: impl FnOnce() -> Result<D>,
) -> Result<engine::sudoku::Grid> {
    sudoku::grid(text, flags, database)
}

fn sudoku_canonicalize(
    database: &Database,
    selection: &Selection,
    threads: Option<usize>,
) -> Result<sudoku::Forms> {
    sudoku::canonicalize(database, selection, threads)
}

fn sudoku_rate_options_parts(it: sudoku::RateOptions) {
    has::<bool>(it.steps);
    has::<Option<usize>>(it.threads);
    has::<Option<std::time::Duration>>(it.timeout);
    has::<Option<usize>>(it.memory);
}

fn sudoku_rate_options_traits(
    it: sudoku::RateOptions,
) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn sudoku_rate(
    database: &Database,
    selection: &Selection,
    options: &sudoku::RateOptions,
) -> Result<sudoku::Ratings> {
    sudoku::rate(database, selection, options)
}

fn sudoku_explain_all(
    source: &Source,
    options: &ReadOptions,
    plan: &Plan,
    monitor: &Monitor,
    sink: &mut dyn RowSink,
) -> Result<()> {
    sudoku::explain_all(source, options, plan, monitor, sink)
}

const _: usize = queens::DEFAULT_SIZE;

fn queens_parse_partial(size: usize, text: &str) -> Result<Vec<engine::queens::Square>> {
    queens::parse_partial(size, text)
}

fn queens_write_partial(queens: &[engine::queens::Square]) -> String {
    queens::write_partial(queens)
}

fn queens_trace_parts(it: queens::Trace) {
    has::<usize>(it.size);
    has::<Vec<engine::queens::Square>>(it.queens);
    has::<bool>(it.first);
    has::<bool>(it.no_abandoned);
}

fn queens_trace_traits(it: queens::Trace) -> impl Clone + Send + Sync + std::fmt::Debug {
    it
}

fn queens_trace_new(size: usize, queens: Vec<engine::queens::Square>) -> queens::Trace {
    queens::Trace::new(size, queens)
}

fn queens_trace_each(
    it: &queens::Trace,
    visit: impl FnMut(queens::Node<'_>) -> Result<()>,
) -> Result<queens::Traced> {
    queens::Trace::each(it, visit)
}

fn queens_trace_draw(
    it: &queens::Trace,
    visit: impl FnMut(&str) -> Result<()>,
) -> Result<queens::Traced> {
    queens::Trace::draw(it, visit)
}

fn queens_node_parts<'a>(it: queens::Node<'a>) {
    has::<usize>(it.depth);
    has::<&'a [engine::queens::Square]>(it.queens);
    has::<engine::queens::backtrack::Verdict>(it.verdict);
}

fn queens_node_traits<'a>(it: queens::Node<'a>) -> impl Copy + Send + Sync + std::fmt::Debug {
    it
}

fn queens_traced_parts(it: queens::Traced) {
    has::<u64>(it.nodes);
    has::<u64>(it.abandoned);
    has::<u64>(it.solutions);
}

fn queens_traced_traits(
    it: queens::Traced,
) -> impl Copy + Default + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}
