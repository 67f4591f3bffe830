//! What the release of format 10 added at the top of `puzzledb`.

use puzzledb::*;

use super::has;

fn database_traits(it: Database) -> impl Send {
    it
}

fn database_list(
    it: &Database,
    selection: &Selection,
    place: Place,
    size: usize,
) -> Result<Listing> {
    Database::list(it, selection, place, size)
}

fn database_charts(it: &Database, selection: &Selection) -> Result<Vec<Chart>> {
    Database::charts(it, selection)
}

fn database_search(it: &Database, text: &str, limit: usize) -> Result<Vec<(&'static str, i64)>> {
    Database::search(it, text, limit)
}

fn database_play(
    it: &Database,
    kind: &str,
    puzzle: &str,
    moves: &[&str],
    options: &PlayOptions,
) -> Result<Played> {
    Database::play(it, kind, puzzle, moves, options)
}

fn database_show(
    it: &Database,
    kind: &str,
    puzzle: &str,
    options: &ShowOptions,
    ink: Ink,
) -> Result<Shown> {
    Database::show(it, kind, puzzle, options, ink)
}

fn database_picture(
    it: &Database,
    kind: &str,
    puzzle: &str,
    options: &ShowOptions,
) -> Result<Shown> {
    Database::picture(it, kind, puzzle, options)
}

fn database_report(it: &Database, selection: &Selection, options: &PageOptions) -> Result<String> {
    Database::report(it, selection, options)
}

fn database_worksheet(
    it: &Database,
    selection: &Selection,
    options: &PageOptions,
) -> Result<String> {
    Database::worksheet(it, selection, options)
}

fn database_worksheet_with(
    it: &Database,
    selection: &Selection,
    options: &WorksheetOptions,
) -> Result<String> {
    Database::worksheet_with(it, selection, options)
}

fn database_export_selection(
    it: &Database,
    selection: &Selection,
    options: &ExportOptions,
    sink: &mut dyn RowSink,
) -> Result<u64> {
    Database::export_selection(it, selection, options, sink)
}

fn database_open_with(
    path: impl AsRef<std::path::Path>,
    access: Access,
    monitor: &Monitor,
) -> Result<Database> {
    Database::open_with(path, access, monitor)
}

fn database_path(it: &Database) -> &std::path::Path {
    Database::path(it)
}

fn database_monitor(it: &Database) -> &Monitor {
    Database::monitor(it)
}

fn database_import_sources(
    it: &Database,
    kind: &str,
    sources: &[Source],
    options: &ReadOptions,
    target: &Target,
    refused: impl FnMut(Refusal) -> Result<()>,
) -> Result<Vec<Imported>> {
    Database::import_sources(it, kind, sources, options, target, refused)
}

fn database_generate(
    it: &Database,
    kind: &str,
    options: &GenerateOptions,
    target: &Target,
) -> Result<Vec<Imported>> {
    Database::generate(it, kind, options, target)
}

fn database_check(it: &Database, kind: &str, puzzle: &str, answer: &str) -> Result<Mark> {
    Database::check(it, kind, puzzle, answer)
}

fn database_check_with(
    it: &Database,
    kind: &str,
    puzzle: &str,
    answer: &str,
    options: &CheckOptions,
) -> Result<Mark> {
    Database::check_with(it, kind, puzzle, answer, options)
}

fn database_check_sheet(
    it: &Database,
    kind: &str,
    sheet: &Source,
    sink: &mut dyn RowSink,
) -> Result<Marked> {
    Database::check_sheet(it, kind, sheet, sink)
}

fn database_check_sheet_with(
    it: &Database,
    kind: &str,
    sheet: &Source,
    read: &ReadOptions,
    options: &CheckOptions,
    sink: &mut dyn RowSink,
) -> Result<Marked> {
    Database::check_sheet_with(it, kind, sheet, read, options, sink)
}

fn database_verify(
    it: &Database,
    selection: &Selection,
    options: &VerifyOptions,
    report: impl FnMut(Problem) -> Result<()>,
) -> Result<Verified> {
    Database::verify(it, selection, options, report)
}

fn database_subset(
    it: &Database,
    kind: &str,
    options: &SubsetOptions,
    target: &Target,
) -> Result<Subset> {
    Database::subset(it, kind, options, target)
}

fn database_split(it: &Database, set: &str, options: &SplitOptions) -> Result<Vec<Imported>> {
    Database::split(it, set, options)
}

fn database_augment(
    it: &Database,
    set: &str,
    options: &AugmentOptions,
    target: &Target,
) -> Result<Imported> {
    Database::augment(it, set, options, target)
}

fn database_select(
    it: &Database,
    query: &Query,
    arguments: &[Argument],
    sink: &mut dyn RowSink,
) -> Result<()> {
    Database::select(it, query, arguments, sink)
}

fn database_write(
    it: &Database,
    query: &Query,
    arguments: &[Argument],
    sink: &mut dyn RowSink,
) -> Result<u64> {
    Database::write(it, query, arguments, sink)
}

fn database_compare(
    it: &Database,
    student: &Query,
    reference: &Query,
    arguments: &[Argument],
) -> Result<Comparison> {
    Database::compare(it, student, reference, arguments)
}

fn database_save_query(it: &Database, name: &str, query: &Query, bare: &[&str]) -> Result<()> {
    Database::save_query(it, name, query, bare)
}

fn database_forget_query(it: &Database, name: &str) -> Result<()> {
    Database::forget_query(it, name)
}

fn database_import_sample(it: &Database, kind: &str) -> Result<Vec<Imported>> {
    Database::import_sample(it, kind)
}

fn database_solve_sample(it: &Database, kind: &str) -> Result<Option<Tour>> {
    Database::solve_sample(it, kind)
}

fn database_session(it: &Database) -> Result<Session> {
    Database::session(it)
}

fn database_sets(it: &Database) -> Result<Vec<SetSummary>> {
    Database::sets(it)
}

fn database_count(it: &Database, selection: &Selection) -> Result<u64> {
    Database::count(it, selection)
}

fn database_rename_set(it: &Database, old: &str, new: &str) -> Result<()> {
    Database::rename_set(it, old, new)
}

fn database_remove(it: &Database, selection: &Selection) -> Result<u64> {
    Database::remove(it, selection)
}

fn database_remove_set(it: &Database, name: &str) -> Result<u64> {
    Database::remove_set(it, name)
}

fn database_shard(
    it: &Database,
    selection: &Selection,
    options: &ShardOptions,
) -> Result<Vec<ShardFile>> {
    Database::shard(it, selection, options)
}

fn database_merge(it: &Database, shards: &[impl AsRef<std::path::Path>]) -> Result<Vec<Merged>> {
    Database::merge(it, shards)
}

fn database_solve_selection(
    it: &Database,
    selection: &Selection,
    plan: &Plan,
) -> Result<Vec<Solved>> {
    Database::solve_selection(it, selection, plan)
}

fn database_import_table(
    it: &Database,
    name: &str,
    source: &Source,
    options: &TableOptions,
    refused: impl FnMut(Refusal) -> Result<()>,
) -> Result<ImportedTable> {
    Database::import_table(it, name, source, options, refused)
}

fn database_tables(it: &Database) -> Result<Vec<UserTable>> {
    Database::tables(it)
}

fn database_remove_table(it: &Database, name: &str) -> Result<UserTable> {
    Database::remove_table(it, name)
}

fn export_options_parts(it: ExportOptions) {
    has::<Option<String>>(it.method);
    has::<Vec<String>>(it.columns);
}

fn export_options_traits(
    it: ExportOptions,
) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn import_options_parts(it: ImportOptions) {
    has::<Option<String>>(it.set);
    has::<Existing>(it.existing);
    has::<Option<String>>(it.column);
    has::<Vec<(String, String)>>(it.flags);
}

fn import_options_traits(
    it: ImportOptions,
) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn kind_traits(it: Kind) -> impl Send + Sync + std::fmt::Debug {
    it
}

fn kind_read(
    it: &Kind,
    source: &Source,
    options: &ReadOptions,
    monitor: &Monitor,
) -> Result<Vec<Puzzle>> {
    Kind::read(it, source, options, monitor)
}

fn kind_generate(it: &Kind, options: &GenerateOptions, monitor: &Monitor) -> Result<Vec<Puzzle>> {
    Kind::generate(it, options, monitor)
}

fn kind_solve(
    it: &Kind,
    puzzles: &[Puzzle],
    plan: &Plan,
    monitor: &Monitor,
) -> Result<Vec<Puzzle>> {
    Kind::solve(it, puzzles, plan, monitor)
}

fn kind_check(
    it: &Kind,
    answers: &[(Puzzle, &str)],
    options: &CheckOptions,
    threads: Option<usize>,
    monitor: &Monitor,
) -> Result<Vec<Mark>> {
    Kind::check(it, answers, options, threads, monitor)
}

fn kind_all() -> &'static [Kind] {
    Kind::all()
}

fn kind_named(name: &str) -> Result<&'static Kind> {
    Kind::named(name)
}

fn kind_name(it: &Kind) -> &'static str {
    Kind::name(it)
}

fn kind_about(it: &Kind) -> &'static str {
    Kind::about(it)
}

fn kind_rules(it: &Kind, language: Language) -> &'static str {
    Kind::rules(it, language)
}

fn kind_methods(it: &Kind) -> Vec<&'static str> {
    Kind::methods(it)
}

fn kind_options(it: &Kind, job: Job) -> Vec<OptionInfo> {
    Kind::options(it, job)
}

fn kind_check_flags(
    it: &Kind,
    jobs: &[Job],
    method: Option<&str>,
    flags: &[(String, String)],
) -> Result<()> {
    Kind::check_flags(it, jobs, method, flags)
}

fn kind_flags_for(it: &Kind, job: Job, flags: &[(String, String)]) -> Vec<(String, String)> {
    Kind::flags_for(it, job, flags)
}

fn kind_answer(
    it: &Kind,
    source: &Source,
    options: &ReadOptions,
    plan: &Plan,
    monitor: &Monitor,
    sink: &mut dyn RowSink,
) -> Result<()> {
    Kind::answer(it, source, options, plan, monitor, sink)
}

const _: usize = MAX_SHARDS;

fn page_options_parts(it: PageOptions) {
    has::<Option<usize>>(it.limit);
}

fn page_options_traits(it: PageOptions) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

const _: usize = PageOptions::IN_REPORT;

const _: usize = PageOptions::IN_WORKSHEET;

fn selection_parts(it: Selection) {
    has::<Option<String>>(it.kind);
    has::<Option<String>>(it.set);
    has::<Option<String>>(it.id);
    has::<Option<String>>(it.condition);
}

fn selection_traits(it: Selection) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn selection_of_kind(kind: impl Into<String>) -> Selection {
    Selection::of_kind(kind)
}

fn selection_of_set(set: impl Into<String>) -> Selection {
    Selection::of_set(set)
}

fn session_traits(it: Session) -> impl Send {
    it
}

fn session_run(
    it: &mut Session,
    query: &Query,
    arguments: &[Argument],
    sink: &mut dyn RowSink,
) -> Result<u64> {
    Session::run(it, query, arguments, sink)
}

fn session_table_names(it: &Session) -> Result<Vec<String>> {
    Session::table_names(it)
}

fn session_is_in_transaction(it: &Session) -> bool {
    Session::is_in_transaction(it)
}

fn shard_options_parts(it: ShardOptions) {
    has::<usize>(it.parts);
    has::<std::path::PathBuf>(it.folder);
    has::<Option<String>>(it.method);
    has::<Vec<(String, String)>>(it.flags);
    has::<Option<String>>(it.lacking);
}

fn shard_options_traits(it: ShardOptions) -> impl Clone + Send + Sync + std::fmt::Debug {
    it
}

fn shard_options_new(parts: usize, folder: impl Into<std::path::PathBuf>) -> ShardOptions {
    ShardOptions::new(parts, folder)
}

fn solve_options_parts(it: SolveOptions) {
    has::<Option<String>>(it.kind);
    has::<Option<String>>(it.set);
    has::<Option<String>>(it.method);
    has::<Vec<(String, String)>>(it.flags);
    has::<Option<usize>>(it.threads);
    has::<Option<std::time::Duration>>(it.timeout);
}

fn solve_options_traits(it: SolveOptions) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn tour_parts(it: Tour) {
    has::<i64>(it.id);
    has::<Vec<(Query, Vec<Argument>)>>(it.queries);
}

fn tour_traits(it: Tour) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn verified_parts(it: Verified) {
    has::<u64>(it.results);
    has::<u64>(it.problems);
    has::<u64>(it.confirmed);
    has::<u64>(it.beyond_budget);
}

fn verified_traits(
    it: Verified,
) -> impl Copy + Default + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn verify_options_parts(it: VerifyOptions) {
    has::<Vec<(String, String)>>(it.flags);
    has::<bool>(it.deep);
    has::<Option<std::time::Duration>>(it.timeout);
    has::<Option<usize>>(it.memory);
    has::<Option<usize>>(it.threads);
}

fn verify_options_traits(
    it: VerifyOptions,
) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

const _: std::time::Duration = VerifyOptions::DEFAULT_TIMEOUT;

fn ink_parts() {
    has::<[Ink; 2]>([Ink::Plain, Ink::Colour]);
}

fn ink_traits(it: Ink) -> impl Copy + Default + Eq + Send + Sync + std::fmt::Debug {
    it
}

fn ink_paint(it: Ink, tone: Tone, text: impl std::fmt::Display) -> String {
    Ink::paint(it, tone, text)
}

fn screen_parts(it: Screen) {
    has::<Ink>(it.ink);
    has::<usize>(it.width);
}

fn screen_traits(it: Screen) -> impl Copy + Send + Sync + std::fmt::Debug {
    it
}

fn screen_new(ink: Ink, width: usize) -> Screen {
    Screen::new(ink, width)
}

fn tone_parts() {
    has::<[Tone; 4]>([Tone::Answer, Tone::Marked, Tone::Faint, Tone::Excluded]);
}

fn tone_traits(it: Tone) -> impl Copy + Eq + Send + Sync + std::fmt::Debug {
    it
}

fn delimiter_traits(
    it: Delimiter,
) -> impl Copy + Eq + Send + Sync + std::fmt::Debug + std::str::FromStr {
    it
}

fn encoding_traits(
    it: Encoding,
) -> impl Copy + Eq + Send + Sync + std::fmt::Debug + std::str::FromStr {
    it
}

fn labels_parts() {
    has::<[Labels; 4]>([Labels::None, Labels::Top, Labels::Left, Labels::Both]);
}

fn labels_traits(it: Labels) -> impl Copy + Eq + Send + Sync + std::fmt::Debug + std::str::FromStr {
    it
}

fn read_options_parts(it: ReadOptions) {
    has::<Option<String>>(it.column);
    has::<Option<Delimiter>>(it.delimiter);
    has::<Option<Encoding>>(it.encoding);
    has::<Option<Labels>>(it.labels);
    has::<Option<String>>(it.sheet);
    has::<bool>(it.skip_bad);
    has::<Vec<(String, String)>>(it.flags);
}

fn read_options_traits(it: ReadOptions) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn refusal_parts(it: Refusal) {
    has::<String>(it.file);
    has::<u64>(it.line);
    has::<Option<usize>>(it.column);
    has::<Option<String>>(it.header);
    has::<Message>(it.reason);
    has::<String>(it.row);
}

fn refusal_traits(it: Refusal) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn refusal_message(it: &Refusal) -> Message {
    Refusal::message(it)
}

fn source_parts(it: Source) {
    if let Source::File(v0) = &it {
        has::<&std::path::PathBuf>(v0);
    }
    if let Source::Text { name, text, .. } = &it {
        has::<&String>(name);
        has::<&String>(text);
    }
    if let Source::Bytes { name, bytes, .. } = &it {
        has::<&String>(name);
        has::<&std::sync::Arc<[u8]>>(bytes);
    }
}

fn source_traits(it: Source) -> impl Clone + Send + Sync + std::fmt::Debug {
    it
}

fn source_read_to_string(it: &Source) -> Result<String> {
    Source::read_to_string(it)
}

fn source_text(name: impl Into<String>, text: impl Into<String>) -> Source {
    Source::text(name, text)
}

fn format_parts() {
    has::<[Format; 7]>([
        Format::Table,
        Format::Csv,
        Format::Json,
        Format::Jsonl,
        Format::Markdown,
        Format::Parquet,
        Format::Xlsx,
    ]);
}

fn format_traits(it: Format) -> impl Copy + Default + Eq + Send + Sync + std::fmt::Debug {
    it
}

const _: &[Format] = Format::ALL;

fn format_name(it: Format) -> &'static str {
    Format::name(it)
}

fn format_named(name: &str) -> Option<Format> {
    Format::named(name)
}

fn format_is_text(it: Format) -> bool {
    Format::is_text(it)
}

fn format_for_path(path: &std::path::Path, asked: Option<Format>) -> Result<Format> {
    Format::for_path(path, asked)
}

fn output_file_traits(it: OutputFile) -> impl Send + Sync + std::io::Write {
    it
}

fn output_file_create<'a>(
    path: &std::path::Path,
    protected: impl IntoIterator<Item = &'a std::path::Path>,
) -> Result<OutputFile> {
    OutputFile::create(path, protected)
}

fn output_file_finish(it: OutputFile) -> Result<()> {
    OutputFile::finish(it)
}

fn parquet_writer_new<W>(out: W) -> ParquetWriter<W> {
    ParquetWriter::new(out)
}

fn parquet_writer_into_inner<W>(it: ParquetWriter<W>) -> W {
    ParquetWriter::into_inner(it)
}

fn row_file_traits(it: RowFile) -> impl RowSink + Send + Sync {
    it
}

fn row_file_create<'a>(
    path: &std::path::Path,
    style: impl Into<Style>,
    protected: impl IntoIterator<Item = &'a std::path::Path>,
) -> Result<RowFile> {
    RowFile::create(path, style, protected)
}

fn row_file_has_result(it: &RowFile) -> bool {
    RowFile::has_result(it)
}

fn row_file_finish(it: RowFile) -> Result<u64> {
    RowFile::finish(it)
}

fn row_writer_new<W: std::io::Write>(out: W, style: impl Into<Style>) -> Result<RowWriter<W>> {
    RowWriter::new(out, style)
}

fn row_writer_into_inner<W: std::io::Write>(it: RowWriter<W>) -> W {
    RowWriter::into_inner(it)
}

fn style_parts(it: Style) {
    has::<Format>(it.format);
    has::<bool>(it.raw);
    has::<bool>(it.terminal);
    has::<Option<usize>>(it.width);
}

fn style_traits(it: Style) -> impl Copy + Default + Send + Sync + std::fmt::Debug {
    it
}

fn text_writer_new<W>(out: W, style: impl Into<Style>) -> TextWriter<W> {
    TextWriter::new(out, style)
}

fn text_writer_into_inner<W>(it: TextWriter<W>) -> W {
    TextWriter::into_inner(it)
}

fn xlsx_writer_new<W>(out: W) -> XlsxWriter<W> {
    XlsxWriter::new(out)
}

fn xlsx_writer_into_inner<W>(it: XlsxWriter<W>) -> W {
    XlsxWriter::into_inner(it)
}

fn expect_ending(path: &std::path::Path, endings: &[&str]) -> Result<()> {
    puzzledb::expect_ending(path, endings)
}

fn play_options_parts(it: PlayOptions) {
    has::<bool>(it.hint);
    has::<Option<String>>(it.player);
    has::<Option<String>>(it.partner);
    has::<u64>(it.seed);
}

fn play_options_traits(it: PlayOptions) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn scene_parts(it: Scene) {
    has::<usize>(it.columns);
    has::<Vec<Tile>>(it.tiles);
    has::<Vec<String>>(it.symbols);
    has::<Vec<String>>(it.facts);
}

fn scene_traits(
    it: Scene,
) -> impl Clone + Default + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn tile_parts(it: Tile) {
    has::<String>(it.name);
    has::<String>(it.text);
    has::<Vec<String>>(it.notes);
    has::<Vec<&'static str>>(it.marks);
    has::<bool>(it.is_move);
    has::<Vec<String>>(it.targets);
}

fn tile_traits(
    it: Tile,
) -> impl Clone + Default + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn bar_parts(it: Bar) {
    has::<String>(it.label);
    has::<u64>(it.count);
    has::<String>(it.condition);
}

fn bar_traits(it: Bar) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn chart_parts(it: Chart) {
    has::<String>(it.by);
    has::<Vec<Bar>>(it.bars);
}

fn chart_traits(it: Chart) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn column_parts(it: Column) {
    has::<String>(it.name);
    has::<ColumnType>(it.declared);
}

fn column_traits(it: Column) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn column_new(name: impl Into<String>, declared: ColumnType) -> Column {
    Column::new(name, declared)
}

fn column_all(names: impl IntoIterator<Item: AsRef<str>>) -> Vec<Column> {
    Column::all(names)
}

fn column_type_parts() {
    has::<[ColumnType; 5]>([
        ColumnType::Any,
        ColumnType::Integer,
        ColumnType::Real,
        ColumnType::Text,
        ColumnType::Numeric,
    ]);
}

fn column_type_traits(
    it: ColumnType,
) -> impl Copy + Default + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn column_type_number_in(it: ColumnType, text: &str) -> Option<f64> {
    ColumnType::number_in(it, text)
}

fn error_traits(it: Error) -> impl Send + Sync + std::error::Error {
    it
}

fn error_new(kind: ErrorKind, message: impl std::fmt::Display) -> Error {
    Error::new(kind, message)
}

fn error_input(message: impl std::fmt::Display) -> Error {
    Error::input(message)
}

fn error_usage(message: impl std::fmt::Display) -> Error {
    Error::usage(message)
}

fn error_at_path(path: &std::path::Path, error: impl Into<Error>) -> Error {
    Error::at_path(path, error)
}

fn error_message(it: &Error) -> &Message {
    Error::message(it)
}

fn error_file(it: &Error) -> Option<&str> {
    Error::file(it)
}

fn error_line(it: &Error) -> Option<u64> {
    Error::line(it)
}

fn error_column(it: &Error) -> Option<usize> {
    Error::column(it)
}

fn error_kind_parts() {
    has::<[ErrorKind; 6]>([
        ErrorKind::Input,
        ErrorKind::Usage,
        ErrorKind::Database,
        ErrorKind::Io,
        ErrorKind::ClosedPipe,
        ErrorKind::Interrupted,
    ]);
}

fn error_kind_traits(it: ErrorKind) -> impl Copy + Eq + Send + Sync + std::fmt::Debug {
    it
}

fn job_parts() {
    has::<[Job; 5]>([Job::Import, Job::Solve, Job::Generate, Job::Show, Job::Verify]);
}

fn job_traits(it: Job) -> impl Copy + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn language_parts() {
    has::<[Language; 2]>([Language::English, Language::French]);
}

fn language_traits(
    it: Language,
) -> impl Copy + Default + Eq + Send + Sync + std::fmt::Debug + std::str::FromStr {
    it
}

const _: usize = MAX_THREADS;

fn message_traits(
    it: Message,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display {
    it
}

fn message_spelt(it: &Message, spell: impl Fn(&str) -> String) -> String {
    Message::spelt(it, spell)
}

fn method_parts(it: Method) {
    has::<String>(it.name);
    has::<String>(it.options);
}

fn method_traits(
    it: Method,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display {
    it
}

fn monitor_traits(it: Monitor) -> impl Clone + Default + Send + Sync {
    it
}

fn monitor_new(observer: std::sync::Arc<dyn Observer>) -> Monitor {
    Monitor::new(observer)
}

fn monitor_observed_by(it: &Monitor, observer: std::sync::Arc<dyn Observer>) -> Monitor {
    Monitor::observed_by(it, observer)
}

fn monitor_cancel(it: &Monitor) {
    Monitor::cancel(it)
}

fn monitor_reset(it: &Monitor) {
    Monitor::reset(it)
}

fn monitor_is_cancelled(it: &Monitor) -> bool {
    Monitor::is_cancelled(it)
}

fn monitor_budget(it: &Monitor) -> engine::Budget {
    Monitor::budget(it)
}

fn option_info_parts(it: OptionInfo) {
    has::<String>(it.name);
    has::<Option<&'static str>>(it.value);
    has::<Message>(it.help);
    has::<Vec<&'static str>>(it.methods);
}

fn option_info_traits(
    it: OptionInfo,
) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn plan_parts(it: Plan) {
    has::<Option<String>>(it.method);
    has::<Vec<(String, String)>>(it.flags);
    has::<Option<usize>>(it.threads);
    has::<Option<std::time::Duration>>(it.timeout);
    has::<Option<usize>>(it.memory);
    has::<bool>(it.again);
}

fn plan_traits(it: Plan) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn row_traits<'a>(it: Row<'a>) -> impl Copy + Send + Sync {
    it
}

fn row_at<'a>(it: Row<'a>, index: usize) -> ValueRef<'a> {
    Row::at(it, index)
}

fn row_values<'a>(it: Row<'a>) -> impl Iterator<Item = ValueRef<'a>> {
    Row::values(it)
}

fn row_buffer_begin<'a>(
    sink: &'a mut dyn RowSink,
    columns: &[impl AsRef<str>],
) -> Result<RowBuffer<'a>> {
    RowBuffer::begin(sink, columns)
}

fn row_buffer_row<'a, 'v>(
    it: &mut RowBuffer<'a>,
    values: impl IntoIterator<Item = ValueRef<'v>>,
) -> Result<()> {
    RowBuffer::row(it, values)
}

fn row_buffer_flush<'a>(it: &mut RowBuffer<'a>) -> Result<()> {
    RowBuffer::flush(it)
}

fn row_buffer_end<'a>(it: RowBuffer<'a>) -> Result<()> {
    RowBuffer::end(it)
}

fn rows_traits(it: Rows) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn rows_len(it: &Rows) -> usize {
    Rows::len(it)
}

fn rows_is_empty(it: &Rows) -> bool {
    Rows::is_empty(it)
}

fn rows_iter(it: &Rows) -> impl Iterator<Item = Row<'_>> {
    Rows::iter(it)
}

fn set_summary_parts(it: SetSummary) {
    has::<String>(it.name);
    has::<String>(it.kind);
    has::<u64>(it.puzzles);
    has::<u64>(it.pending);
    has::<StatusCounts>(it.statuses);
}

fn set_summary_traits(
    it: SetSummary,
) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn solved_parts(it: Solved) {
    has::<&'static str>(it.kind);
    has::<Method>(it.method);
    has::<Tally>(it.tally);
}

fn solved_traits(it: Solved) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn status_parts() {
    has::<[Status; 6]>([
        Status::Solved,
        Status::Unsolvable,
        Status::BestFound,
        Status::Stuck,
        Status::OutOfBudget,
        Status::Unsupported,
    ]);
}

fn status_traits(it: Status) -> impl Copy + Ord + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

const _: &[Status] = Status::ALL;

fn status_name(it: Status) -> &'static str {
    Status::name(it)
}

fn status_counts_traits(
    it: StatusCounts,
) -> impl Copy + Default + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn status_counts_iter(it: &StatusCounts) -> impl Iterator<Item = (Status, u64)> + use<> {
    StatusCounts::iter(it)
}

fn status_counts_total(it: &StatusCounts) -> u64 {
    StatusCounts::total(it)
}

fn table_parts(it: Table) {
    has::<Vec<String>>(it.columns);
    has::<Vec<Vec<Value>>>(it.rows);
}

fn table_traits(
    it: Table,
) -> impl Clone + Default + PartialEq + RowSink + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn tally_parts(it: Tally) {
    has::<StatusCounts>(it.statuses);
    has::<u64>(it.pieces);
    has::<u64>(it.changed);
    has::<Option<(i64, String)>>(it.first_unsupported);
    has::<f64>(it.seconds);
}

fn tally_traits(
    it: Tally,
) -> impl Clone + Default + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn value_parts(it: Value) {
    has::<[Value; 1]>([Value::Null]);
    if let Value::Integer(v0) = &it {
        has::<&i64>(v0);
    }
    if let Value::Real(v0) = &it {
        has::<&f64>(v0);
    }
    if let Value::Text(v0) = &it {
        has::<&String>(v0);
    }
    if let Value::Blob(v0) = &it {
        has::<&Vec<u8>>(v0);
    }
}

fn value_traits(
    it: Value,
) -> impl Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn value_of<'a>(value: impl Into<ValueRef<'a>>) -> Value {
    Value::of(value)
}

fn value_ref_parts<'a>(it: ValueRef<'a>) {
    has::<[ValueRef<'a>; 1]>([ValueRef::Null]);
    if let ValueRef::Integer(v0) = &it {
        has::<&i64>(v0);
    }
    if let ValueRef::Real(v0) = &it {
        has::<&f64>(v0);
    }
    if let ValueRef::Text(v0) = &it {
        has::<&&'a str>(v0);
    }
    if let ValueRef::Blob(v0) = &it {
        has::<&&'a [u8]>(v0);
    }
}

fn value_ref_traits<'a>(
    it: ValueRef<'a>,
) -> impl Copy + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display {
    it
}

fn value_ref_guess<'a>(text: &'a str) -> ValueRef<'a> {
    ValueRef::guess(text)
}

fn verdict_parts() {
    has::<[Verdict; 3]>([Verdict::Correct, Verdict::Legal, Verdict::Wrong]);
}

fn verdict_traits(
    it: Verdict,
) -> impl Copy + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn verdict_name(it: Verdict) -> &'static str {
    Verdict::name(it)
}

fn fresh_seed() -> u64 {
    puzzledb::fresh_seed()
}

fn listing_parts(it: Listing) {
    has::<&'static str>(it.kind);
    has::<Vec<i64>>(it.ids);
    has::<Table>(it.table);
    has::<Option<i64>>(it.previous);
    has::<Option<i64>>(it.next);
}

fn listing_traits(it: Listing) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn place_parts(it: Place) {
    has::<[Place; 2]>([Place::First, Place::Last]);
    if let Place::From(v0) = &it {
        has::<&i64>(v0);
    }
    if let Place::To(v0) = &it {
        has::<&i64>(v0);
    }
}

fn place_traits(it: Place) -> impl Copy + Default + Eq + Send + Sync + std::fmt::Debug {
    it
}

fn check_options_parts(it: CheckOptions) {
    has::<Option<String>>(it.set);
    has::<bool>(it.extract);
    has::<bool>(it.save);
    has::<Option<String>>(it.player);
    has::<Option<String>>(it.method);
    has::<Vec<(String, String)>>(it.flags);
}

fn check_options_traits(it: CheckOptions) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn mark_parts(it: Mark) {
    has::<i64>(it.id);
    has::<Verdict>(it.verdict);
    has::<String>(it.detail);
    has::<bool>(it.malformed);
    has::<Option<f64>>(it.credit);
    has::<Option<String>>(it.extracted);
}

fn mark_traits(it: Mark) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn comparison_parts(it: Comparison) {
    has::<usize>(it.rows);
    has::<Option<Difference>>(it.difference);
}

fn comparison_traits(
    it: Comparison,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn difference_parts(it: Difference) {
    if let Difference::Columns { found, expected, .. } = &it {
        has::<&Vec<String>>(found);
        has::<&Vec<String>>(expected);
    }
    if let Difference::Rows { missing, unexpected, .. } = &it {
        has::<&Option<SomeRows>>(missing);
        has::<&Option<SomeRows>>(unexpected);
    }
    if let Difference::Order { row, found, expected, .. } = &it {
        has::<&usize>(row);
        has::<&Vec<String>>(found);
        has::<&Vec<String>>(expected);
    }
}

fn difference_traits(
    it: Difference,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display {
    it
}

fn some_rows_parts(it: SomeRows) {
    has::<u64>(it.count);
    has::<Vec<String>>(it.example);
}

fn some_rows_traits(
    it: SomeRows,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn generate_options_parts(it: GenerateOptions) {
    has::<Option<u64>>(it.count);
    has::<u64>(it.seed);
    has::<Option<usize>>(it.threads);
    has::<Vec<(String, String)>>(it.flags);
}

fn generate_options_traits(
    it: GenerateOptions,
) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn existing_parts() {
    has::<[Existing; 3]>([Existing::Refuse, Existing::Append, Existing::Replace]);
}

fn existing_traits(it: Existing) -> impl Copy + Default + Eq + Send + Sync + std::fmt::Debug {
    it
}

fn imported_parts(it: Imported) {
    has::<String>(it.set);
    has::<u64>(it.added);
    has::<u64>(it.already_there);
    has::<u64>(it.removed);
}

fn imported_traits(
    it: Imported,
) -> impl Clone + Default + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn target_parts(it: Target) {
    has::<Option<String>>(it.set);
    has::<Existing>(it.existing);
}

fn target_traits(it: Target) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn puzzle_traits(it: Puzzle) -> impl Clone + Send + Sync + std::fmt::Debug {
    it
}

fn puzzle_kind(it: &Puzzle) -> &'static str {
    Puzzle::kind(it)
}

fn puzzle_name(it: &Puzzle) -> Option<&str> {
    Puzzle::name(it)
}

fn puzzle_columns(it: &Puzzle) -> Vec<(&'static str, Value)> {
    Puzzle::columns(it)
}

fn puzzle_result(it: &Puzzle) -> Vec<(&'static str, Value)> {
    Puzzle::result(it)
}

fn puzzle_drawing(it: &Puzzle, flags: &[(String, String)], screen: Screen) -> Result<String> {
    Puzzle::drawing(it, flags, screen)
}

fn puzzle_picture(it: &Puzzle, flags: &[(String, String)]) -> Result<String> {
    Puzzle::picture(it, flags)
}

fn merged_parts(it: Merged) {
    has::<u64>(it.results);
    has::<u64>(it.known);
    has::<u64>(it.pieces);
    has::<u64>(it.skipped);
    has::<u64>(it.unsolved);
    has::<u64>(it.derived);
}

fn merged_traits(
    it: Merged,
) -> impl Copy + Default + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn played_parts(it: Played) {
    has::<Scene>(it.scene);
    has::<usize>(it.moves);
    has::<Option<String>>(it.refusal);
    has::<Option<String>>(it.hint);
    has::<Option<Mark>>(it.mark);
    has::<Vec<String>>(it.ending);
}

fn played_traits(it: Played) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn augment_options_parts(it: AugmentOptions) {
    has::<usize>(it.copies);
    has::<u64>(it.seed);
}

fn augment_options_traits(it: AugmentOptions) -> impl Clone + Send + Sync + std::fmt::Debug {
    it
}

const _: usize = AugmentOptions::MAX_COPIES;

fn augment_options_new(copies: usize) -> AugmentOptions {
    AugmentOptions::new(copies)
}

fn split_options_parts(it: SplitOptions) {
    has::<Vec<(String, f64)>>(it.parts);
    has::<Option<String>>(it.stratify);
    has::<u64>(it.seed);
    has::<bool>(it.replace);
}

fn split_options_traits(it: SplitOptions) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn subset_parts(it: Subset) {
    has::<Imported>(it.made);
    has::<u64>(it.excluded);
    has::<u64>(it.copies);
}

fn subset_traits(
    it: Subset,
) -> impl Clone + Default + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn subset_options_parts(it: SubsetOptions) {
    has::<Vec<String>>(it.sets);
    has::<Option<String>>(it.condition);
    has::<Vec<String>>(it.exclude);
    has::<bool>(it.distinct);
    has::<Option<usize>>(it.sample);
    has::<u64>(it.seed);
}

fn subset_options_traits(
    it: SubsetOptions,
) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn shard_file_parts(it: ShardFile) {
    has::<std::path::PathBuf>(it.path);
    has::<u64>(it.puzzles);
}

fn shard_file_traits(
    it: ShardFile,
) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn marked_parts(it: Marked) {
    has::<u64>(it.correct);
    has::<u64>(it.legal);
    has::<u64>(it.wrong);
    has::<u64>(it.unmarked);
    has::<u64>(it.malformed);
    has::<u64>(it.saved);
}

fn marked_traits(
    it: Marked,
) -> impl Copy + Default + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn marked_total(it: &Marked) -> u64 {
    Marked::total(it)
}

fn caption_parts(it: Caption) {
    has::<&'static str>(it.kind);
    has::<i64>(it.id);
    has::<Option<String>>(it.name);
    has::<String>(it.set);
    has::<bool>(it.puzzle_only);
    has::<Option<ShownResult>>(it.result);
    has::<Option<String>>(it.facts);
}

fn caption_traits(
    it: Caption,
) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display {
    it
}

fn show_options_parts(it: ShowOptions) {
    has::<Option<String>>(it.method);
    has::<Option<String>>(it.method_options);
    has::<bool>(it.steps);
    has::<bool>(it.puzzle_only);
    has::<Vec<(String, String)>>(it.flags);
    has::<Option<usize>>(it.width);
}

fn show_options_traits(it: ShowOptions) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn shown_parts(it: Shown) {
    has::<Caption>(it.caption);
    has::<String>(it.drawing);
    has::<Vec<String>>(it.steps);
}

fn shown_traits(it: Shown) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

const _: &str = Shown::SCRIPT;

fn shown_result_parts(it: ShownResult) {
    has::<Option<Method>>(it.method);
    has::<Status>(it.status);
    has::<Option<String>>(it.detail);
}

fn shown_result_traits(
    it: ShownResult,
) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn imported_table_parts(it: ImportedTable) {
    has::<UserTable>(it.table);
    has::<bool>(it.was_there);
}

fn imported_table_traits(
    it: ImportedTable,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn table_options_parts(it: TableOptions) {
    has::<ReadOptions>(it.read);
    has::<bool>(it.no_header);
    has::<bool>(it.replace);
}

fn table_options_traits(it: TableOptions) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

fn problem_parts(it: Problem) {
    has::<&'static str>(it.kind);
    has::<i64>(it.id);
    has::<Option<Method>>(it.method);
    has::<String>(it.fault);
}

fn problem_traits(it: Problem) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn worksheet_options_parts(it: WorksheetOptions) {
    has::<Option<String>>(it.title);
    has::<Language>(it.language);
    has::<Option<usize>>(it.limit);
    has::<Option<usize>>(it.per_page);
    has::<Vec<String>>(it.students);
    has::<u64>(it.seed);
}

fn worksheet_options_traits(
    it: WorksheetOptions,
) -> impl Clone + Default + Send + Sync + std::fmt::Debug {
    it
}

const _: usize = WorksheetOptions::USUAL_LIMIT;

const _: usize = WorksheetOptions::MOST_PER_PAGE;

fn read_students(source: &Source) -> Result<Vec<String>> {
    puzzledb::read_students(source)
}

fn access_parts() {
    has::<[Access; 4]>([Access::Read, Access::Inspect, Access::Update, Access::Write]);
}

fn access_traits(it: Access) -> impl Copy + Eq + Send + Sync + std::fmt::Debug {
    it
}

fn parameter_parts(it: Parameter) {
    has::<String>(it.name);
    has::<ParameterType>(it.takes);
    has::<Option<Value>>(it.default);
    has::<String>(it.meaning);
}

fn parameter_traits(
    it: Parameter,
) -> impl Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::fmt::Display {
    it
}

fn parameter_type_parts(it: ParameterType) {
    has::<[ParameterType; 3]>([ParameterType::Any, ParameterType::Integer, ParameterType::Text]);
    if let ParameterType::Puzzle { kind, .. } = &it {
        has::<&String>(kind);
    }
    if let ParameterType::Set { kind, .. } = &it {
        has::<&String>(kind);
    }
    if let ParameterType::Own { kind, name, .. } = &it {
        has::<&String>(kind);
        has::<&String>(name);
    }
}

fn parameter_type_traits(
    it: ParameterType,
) -> impl Clone + Default + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn query_parts(it: Query) {
    has::<String>(it.name);
    has::<String>(it.sql);
    has::<bool>(it.built_in);
    has::<Option<std::time::Duration>>(it.timeout);
    has::<Option<usize>>(it.max_bytes);
}

fn query_traits(it: Query) -> impl Clone + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn query_all(database: Option<&Database>) -> Result<Vec<Query>> {
    Query::all(database)
}

fn query_named(database: Option<&Database>, name: &str) -> Result<Query> {
    Query::named(database, name)
}

fn query_is_complete(sql: &str) -> bool {
    Query::is_complete(sql)
}

fn query_read(source: &Source) -> Result<Query> {
    Query::read(source)
}

fn query_new(sql: impl Into<String>) -> Query {
    Query::new(sql)
}

fn query_summary(it: &Query) -> String {
    Query::summary(it)
}

fn query_parameters(it: &Query) -> Vec<Parameter> {
    Query::parameters(it)
}

fn query_is_ordered(it: &Query) -> bool {
    Query::is_ordered(it)
}

fn user_table_parts(it: UserTable) {
    has::<String>(it.name);
    has::<Vec<(String, String)>>(it.columns);
    has::<u64>(it.rows);
}

fn user_table_traits(
    it: UserTable,
) -> impl Clone + Eq + Send + Sync + serde::Serialize + std::fmt::Debug {
    it
}

fn text_quote(text: &str) -> String {
    text::quote(text)
}

fn text_counted(count: impl std::fmt::Display, noun: &str) -> String {
    text::counted(count, noun)
}

fn text_grouped(count: u64) -> String {
    text::grouped(count)
}

fn text_printable(text: &str) -> std::borrow::Cow<'_, str> {
    text::printable(text)
}

fn text_parse_size(text: &str) -> Result<(usize, usize), String> {
    text::parse_size(text)
}

fn text_wrapped(text: &str, width: usize) -> Vec<String> {
    text::wrapped(text, width)
}

struct Own;

impl Observer for Own {
    fn note(&self, _message: &Message) {}
    fn is_watching(&self) -> bool {
        true
    }
    fn start(&self, _stage: &str, _total: Option<u64>) {}
    fn advance(&self, _steps: u64) {}
    fn detail(&self, _text: &str) {}
    fn finish(&self) {}
    fn solved(&self, _solved: &Solved) {}
}

impl RowSink for Own {
    fn begin(&mut self, _columns: &[Column]) -> Result<()> {
        Ok(())
    }
    fn write(&mut self, _rows: &Rows) -> Result<()> {
        Ok(())
    }
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
    fn end(&mut self) -> Result<()> {
        Ok(())
    }
}
