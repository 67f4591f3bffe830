//! Import, solve and export of many Sudoku rows, beside the sqlite3 shell and a Python script.
//!
//! `cargo bench --bench pipeline -- PUZZLES.csv LIBTDOKU.so [ROWS]` compares with both.
//! `cargo bench --bench pipeline -- PUZZLES.csv scale [ROWS]` compares ROWS with ten times as many.
//! `cargo bench --bench pipeline -- PUZZLES.csv against OTHER_PUZZLEDB [ROWS]` compares with another build.
//! `cargo bench --bench pipeline -- PUZZLES.csv web [ROWS]` compares pages with those of a thousand rows.
//! `cargo bench --bench pipeline -- sets OTHER_PUZZLEDB [ROWS]` compares sets from sets, and attempts, with its import.
//! `cargo bench --bench pipeline -- PUZZLES.csv formats [ROWS [ENDING]]` compares Parquet, or ENDING, with CSV.
//!
//! PUZZLES.csv has a header and `puzzle,solution` rows, which are repeated with their digits
//! relabelled until there are ROWS (a million by default). It needs sqlite3, python3 and GNU time.

mod sets;
mod web;

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use puzzledb::engine::Rng;

const PUZZLEDB: &str = env!("CARGO_BIN_EXE_puzzledb");
const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/pipeline/script.py");
const ROUNDS: usize = 3;
const FORMAT_ROUNDS: usize = 5;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn write_input(seed_rows: &str, rows: usize, path: &Path) -> Outcome<()> {
    let (mut out, mut rng) = (BufWriter::new(File::create(path)?), Rng::new(1, 0));
    writeln!(out, "puzzle,solution")?;
    let mut digits = *b"123456789";
    for row in seed_rows.lines().skip(1).cycle().take(rows) {
        rng.shuffle(&mut digits);
        let relabel = |byte| {
            if (b'1'..=b'9').contains(&byte) { digits[usize::from(byte - b'1')] } else { byte }
        };
        out.write_all(&row.bytes().map(relabel).chain([b'\n']).collect::<Vec<_>>())?;
    }
    Ok(out.into_inner()?.sync_all()?)
}

/// Seconds and peak megabytes.
#[derive(Clone, Copy)]
struct Cost(f64, f64);

fn run(folder: &Path, command: &[&str]) -> Outcome<Cost> {
    let start = Instant::now();
    let output =
        Command::new("time").args(["-f", "%M"]).args(command).current_dir(folder).output()?;
    let (seconds, stderr) = (start.elapsed().as_secs_f64(), String::from_utf8(output.stderr)?);
    if !output.status.success() {
        return Err(format!("{command:?} failed: {stderr}").into());
    }
    Ok(Cost(seconds, stderr.lines().last().unwrap_or_default().parse::<f64>()? * 1024.0 / 1e6))
}

/// Runs `commands` in order in a new folder, and checks that `out.csv`, if they write one, has
/// `rows` right answers by `is_right`.
fn run_all(commands: &[&[&str]], rows: usize, is_right: fn(&str) -> bool) -> Outcome<Vec<Cost>> {
    let folder = tempfile::tempdir()?;
    let costs =
        commands.iter().map(|command| run(folder.path(), command)).collect::<Outcome<_>>()?;
    if let Ok(file) = File::open(folder.path().join("out.csv")) {
        let lines = std::io::BufRead::lines(std::io::BufReader::new(file)).map_while(Result::ok);
        assert_eq!(lines.filter(|line| is_right(line)).count(), rows);
    }
    Ok(costs)
}

fn ours(input: &str, rows: usize) -> Outcome<Vec<Cost>> {
    pipeline(PUZZLEDB, input, rows)
}

fn pipeline(program: &str, input: &str, rows: usize) -> Outcome<Vec<Cost>> {
    let commands: [&[&str]; 3] = [
        &[program, "import", "sudoku", input],
        &[program, "solve"],
        &[program, "export", "sudoku", "--output", "out.csv"],
    ];
    run_all(&commands, rows, is_solved)
}

fn in_one_pass(input: &str, rows: usize) -> Outcome<Vec<Cost>> {
    let commands: [&[&str]; 2] = [
        &[PUZZLEDB, "import", "sudoku", input, "--solve"],
        &[PUZZLEDB, "export", "sudoku", "--output", "out.csv"],
    ];
    run_all(&commands, rows, is_solved)
}

/// A solved row has its solution three times: as imported, as found, and as `given_solution`.
fn is_solved(line: &str) -> bool {
    let given = line.split(',').nth(2);
    given.is_some_and(|given| given.len() == 81 && line.matches(given).count() == 3)
}

fn total(costs: &[Cost]) -> f64 {
    costs.iter().map(|cost| cost.0).sum()
}

fn describe(rows: usize, costs: &[Cost]) -> String {
    let steps = ["import", "solve", "export"].iter().zip(costs);
    let steps: Vec<_> = steps
        .map(|(step, Cost(seconds, peak))| format!("{step} {seconds:.2} s, {peak:.0} MB"))
        .collect();
    format!("{rows} rows: {}", steps.join("; "))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Writes the solved rows as CSV and in another format, by `export` and by `sql`, and imports what was written.
fn formats(input: &str, rows: usize, other: &str) -> Outcome<()> {
    const JOBS: [&str; 4] = ["export", "sql", "import of the export", "import of two columns"];
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    run(folder, &[PUZZLEDB, "import", "sudoku", input, "--solve"])?;
    let write =
        |job: &[&str], name: &str| run(folder, &[&[PUZZLEDB], job, &["--output", name]].concat());
    let import = |name: &str| -> Outcome<Cost> {
        let cost = run(folder, &[PUZZLEDB, "--db", "again.db", "import", "sudoku", name])?;
        let count = "SELECT count(*) FROM sudoku_grid";
        let found = puzzledb::Database::open(folder.join("again.db"))?.sql(count, &[])?;
        assert_eq!(found.rows, [[puzzledb::Value::of(rows)]]);
        ["again.db", name].iter().try_for_each(|file| fs::remove_file(folder.join(file)))?;
        Ok(cost)
    };
    let mut rounds: [Vec<[Cost; 4]>; 2] = Default::default();
    let (endings, mut sizes) = (["csv", other], [0; 2]);
    // The other formats are slow enough for one round to tell.
    for _ in 0..if other == "parquet" { FORMAT_ROUNDS } else { 1 } {
        for (at, ending) in endings.iter().enumerate() {
            let name = &*format!("out.{ending}");
            let sql = write(&["sql", "SELECT * FROM sudoku_result"], name)?;
            fs::remove_file(folder.join(name))?;
            let export = write(&["export", "sudoku"], name)?;
            sizes[at] = fs::metadata(folder.join(name))?.len();
            let whole = import(name)?;
            write(&["sql", "SELECT puzzle, solution FROM sudoku_result"], name)?;
            rounds[at].push([export, sql, whole, import(name)?]);
        }
    }
    for ((ending, costs), size) in endings.iter().zip(&rounds).zip(sizes) {
        println!("{ending}: the export has {} MB", size / 1_000_000);
        for (at, job) in JOBS.iter().enumerate() {
            let ratio = median(
                costs.iter().zip(&rounds[0]).map(|(own, csv)| own[at].0 / csv[at].0).collect(),
            );
            let seconds = median(costs.iter().map(|own| own[at].0).collect());
            let peak = costs.iter().map(|own| own[at].1).fold(0.0, f64::max);
            println!("  {job}: {seconds:.2} s, {peak:.0} MB, {ratio:.2} of CSV's time");
        }
    }
    Ok(())
}

/// Runs the pipeline with this build and with another in turn.
fn against(other: &str, input: &str, rows: usize) -> Outcome<()> {
    let mut rounds = Vec::new();
    for _ in 0..FORMAT_ROUNDS {
        let (theirs, own) = (pipeline(other, input, rows)?, ours(input, rows)?);
        println!("other, {}\nthis, {}", describe(rows, &theirs), describe(rows, &own));
        rounds.push((own, theirs));
    }
    for (name, steps) in [("import", 0..1), ("solve", 1..2), ("export", 2..3), ("all three", 0..3)]
    {
        let ratios = rounds
            .iter()
            .map(|(own, theirs)| total(&own[steps.clone()]) / total(&theirs[steps.clone()]));
        println!("{name}: {:.2} of the other's time", median(ratios.collect()));
    }
    Ok(())
}

fn main() -> Outcome<()> {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let row_count = |rest: &[String]| rest.first().map_or(Ok(1_000_000), |rows| rows.parse());
    if let [mode, other, rest @ ..] = &args[..]
        && mode == "sets"
    {
        return sets::compare(&fs::canonicalize(other)?.to_string_lossy(), row_count(rest)?);
    }
    let [puzzles, peer, rest @ ..] = &args[..] else {
        println!(
            "usage: cargo bench --bench pipeline -- (PUZZLES.csv (LIBTDOKU.so | scale | formats | web | against PROGRAM) | sets PROGRAM) [ROWS]"
        );
        return Ok(());
    };
    let (other, rest) =
        rest.split_at_checked(usize::from(peer == "against")).ok_or("against which program?")?;
    let rows = row_count(rest)?;
    let (seed_rows, folder) = (fs::read_to_string(puzzles)?, tempfile::tempdir()?);
    if peer == "web" {
        return web::compare(&seed_rows, rows);
    }
    let path = folder.path().join("in.csv");
    let input = &*path.to_string_lossy();
    write_input(&seed_rows, rows, &path)?;

    if peer == "formats" {
        return formats(input, rows, rest.get(1).map_or("parquet", String::as_str));
    }
    if let [other] = other {
        return against(&fs::canonicalize(other)?.to_string_lossy(), input, rows);
    }
    if peer == "scale" {
        let mut small = Vec::new();
        for _ in 0..ROUNDS {
            let costs = ours(input, rows)?;
            println!("{}", describe(rows, &costs));
            small.push(total(&costs));
        }
        write_input(&seed_rows, 10 * rows, &path)?;
        let large = ours(input, 10 * rows)?;
        println!("{}", describe(10 * rows, &large));
        println!("ten times the rows take {:.1} times as long", total(&large) / median(small));
        return Ok(());
    }

    let library = fs::canonicalize(peer)?;
    let [mut import_ratios, mut script_ratios, mut one_pass_ratios] = [const { Vec::new() }; 3];
    for _ in 0..ROUNDS {
        let load = format!(".import --csv '{input}' puzzle");
        let shell = total(&run_all(&[&["sqlite3", "shell.db", &load]], rows, |_| false)?);
        let script = ["python3", SCRIPT, &library.to_string_lossy(), "script.db", input, "out.csv"];
        let script = total(&run_all(&[&script], rows, |line| line.ends_with(",1,1"))?);
        let costs = ours(input, rows)?;
        println!("{}; shell {shell:.2} s; script {script:.2} s", describe(rows, &costs));
        import_ratios.push(shell / costs[0].0);
        script_ratios.push(script / total(&costs));
        let costs = in_one_pass(input, rows)?;
        println!("import --solve {:.2} s, {:.0} MB", costs[0].0, costs[0].1);
        one_pass_ratios.push(script / total(&costs));
    }
    println!("shell .import / import: {:.2}", median(import_ratios));
    println!("script / (import + solve + export): {:.2}", median(script_ratios));
    println!("script / (import --solve + export): {:.2}", median(one_pass_ratios));
    Ok(())
}
