//! A puzzle of each game with a right and a wrong answer, and the ways to write them.

use puzzledb::{
    CheckOptions, GenerateOptions, Kind, Mark, Monitor, Plan, Puzzle, ReadOptions, Source,
    ValueRef, Verdict,
};

pub const SUDOKU: &str =
    "1.2..8....8..6.......2...4....8...3....7....4.9...562.5.8.4....2.7.....3.4.61..7.";
pub const SOLUTION: &str =
    "132478956485963712679251348756824139321796584894135627568347291217589463943612875";

/// The puzzle of a table with one row, solved.
pub fn puzzle(kind: &str, table: &str) -> Puzzle {
    let (kind, monitor) = (Kind::named(kind).unwrap(), Monitor::default());
    let read =
        kind.read(&Source::text("puzzle", table), &ReadOptions::default(), &monitor).unwrap();
    kind.solve(&read, &Plan::default(), &monitor).unwrap().remove(0)
}

/// Generated puzzles, solved.
pub fn generated(kind: &str, count: u64, flags: &[(&str, &str)]) -> Vec<Puzzle> {
    let (kind, monitor) = (Kind::named(kind).unwrap(), Monitor::default());
    let mut options = GenerateOptions::default();
    (options.count, options.seed) = (Some(count), 1);
    options.flags = flags.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    kind.solve(&kind.generate(&options, &monitor).unwrap(), &Plan::default(), &monitor).unwrap()
}

/// A column of a puzzle or of its result.
pub fn column(puzzle: &Puzzle, name: &str) -> String {
    let mut columns = puzzle.result().into_iter().chain(puzzle.columns());
    ValueRef::from(&columns.find(|column| column.0 == name).unwrap().1).to_string()
}

pub fn mark_with(puzzle: &Puzzle, reply: &str, extract: bool) -> Mark {
    let (kind, mut options) = (Kind::named(puzzle.kind()).unwrap(), CheckOptions::default());
    options.extract = extract;
    let marks = kind.check(&[(puzzle.clone(), reply)], &options, Some(1), &Monitor::default());
    marks.unwrap().remove(0)
}

pub fn mark(puzzle: &Puzzle, reply: &str) -> Mark {
    mark_with(puzzle, reply, true)
}

/// Fails with every reply that does not get the verdict.
#[track_caller]
pub fn assert_all(puzzle: &Puzzle, verdict: Verdict, replies: &[impl AsRef<str>]) {
    let marks = replies.iter().map(|reply| (reply.as_ref(), mark(puzzle, reply.as_ref())));
    let others = marks.filter(|(_, mark)| mark.verdict != verdict);
    let others: Vec<_> = others.map(|(reply, mark)| format!("{reply}\n=> {mark:?}")).collect();
    assert!(others.is_empty(), "expected {verdict:?}:\n\n{}", others.join("\n\n"));
}

pub struct Game {
    pub puzzle: Puzzle,
    /// The right answer and a wrong one, in each notation.
    pub answers: Vec<[String; 2]>,
}

pub fn games() -> [Game; 5] {
    let game = |puzzle, write: fn(&str) -> Vec<String>, right: &str, wrong: &str| {
        let answers = write(right).into_iter().zip(write(wrong)).map(Into::into).collect();
        Game { puzzle, answers }
    };
    let grid = "grid,jumps\n\"[[1,9,9],[2,3,9],[9,1,4]]\",\"[(0,1),(1,0)]\"";
    let board = puzzle("boggle", "board,lexicon\nca/ts,en");
    let words = column(&board, "words").to_lowercase();
    [
        game(sudoku(), grids, SOLUTION, &SOLUTION.replacen("13", "14", 1)),
        game(queens(), boards, "b1 d2 f3 a4 c5 e6", "b1 d2 f3 c4 a5 e6"),
        game(puzzle("rockse", grid), paths, "0,0 1,0 1,1 2,1 2,2", "0,0 1,0 2,1 2,2"),
        game(halma(), plays, "1,1 1,0;2,0 0,0", "1,1 1,0;2,0 2,1"),
        game(board, lists, &words, &format!("{words} dog")),
    ]
}

pub fn sudoku() -> Puzzle {
    puzzle("sudoku", SUDOKU)
}

pub fn queens() -> Puzzle {
    puzzle("queens", "n,queens\n6,b1")
}

pub fn halma() -> Puzzle {
    puzzle("halma", "size,jumps,pawns\n3,short,\"[(2,0),(1,1)]\"")
}

/// A line for each item, which is numbered from 1.
pub fn each<T>(items: &[T], line: impl Fn(usize, &T) -> String) -> String {
    Vec::from_iter(items.iter().zip(1..).map(|(item, number)| line(number, item))).join("\n")
}

fn indented(json: &str) -> String {
    serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(json).unwrap()).unwrap()
}

/// Layouts that suit any square of symbols.
fn squares(rows: &[Vec<String>]) -> Vec<String> {
    let rule = "|---".repeat(rows.len()) + "|";
    let bold = |row: &[String]| Vec::from_iter(row.iter().map(|it| format!("\\mathbf{{{it}}}")));
    vec![
        each(rows, |_, row| row.join(" ")),
        each(rows, |_, row| row.concat()),
        format!("```text\n{}\n```", each(rows, |_, row| row.join(" "))),
        each(rows, |_, row| format!("| {} |\n{rule}", row.join(" | "))),
        each(rows, |_, row| format!("│ {} │\n├───┼───┤", row.join(" │ "))),
        each(rows, |_, row| format!("[{}]", row.join(", "))),
        format!(
            "$$\\begin{{array}}{{|ccc|}}\\hline\n{}\n\\end{{array}}$$",
            each(rows, |_, row| bold(row).join(" & ") + " \\\\ \\hline")
        ),
        format!(
            "<table>{}</table>",
            each(rows, |_, row| format!("<tr><td>{}</td></tr>", row.join("</td><td>")))
        ),
        indented(&format!("{rows:?}")),
        indented(&format!("{:?}", Vec::from_iter(rows.iter().map(|row| row.concat())))),
    ]
}

pub fn rows_of(grid: &str) -> Vec<Vec<String>> {
    let cells: Vec<_> = grid.chars().map(String::from).collect();
    cells.chunks(cells.len().isqrt()).map(<[_]>::to_vec).collect()
}

pub fn grids(grid: &str) -> Vec<String> {
    let rows = rows_of(grid);
    let boxed = |row: &[String]| Vec::from_iter(row.chunks(3).map(|it| it.join(" "))).join(" | ");
    let band = |number| if number % 3 == 1 { "+-------+-------+-------+\n" } else { "" };
    let json = format!("{rows:?}").replace('"', "");
    let own = [
        grid.to_owned(),
        format!("**{grid}**"),
        format!(
            "  1 2 3 4 5 6 7 8 9\n{}",
            each(&rows, |at, row| format!("{}| {} |", band(at), boxed(row)))
        ),
        each(&rows, |at, row| format!("Row {at}: {}", row.join(", "))),
        each(&rows, |at, row| format!("- **Ligne {at}** : {} ✓", row.join(" "))),
        each(&rows, |at, row| format!("{at}. {}", row.concat())),
        each(&rows, |_, row| format!("- {}", row.concat())),
        each(&rows, |_, row| row.join("-")),
        each(&rows, |_, row| format!("*{}*", row.join("* *"))),
        each(&rows, |_, row| row.join(".0 ") + ".0"),
        each(&rows, |_, row| format!("\\boxed{{{}}} \\\\", row.join("} & \\boxed{"))),
        each(&rows, |at, row| format!("{}{}", row.join(" "), if at % 3 == 0 { "\n" } else { "" })),
        format!(
            "|   | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|---|---|\n{}",
            each(&rows, |at, row| format!("| **{at}** | {} |", row.join(" | ")))
        ),
        format!(
            "|   | C1 | C2 |\n|:-:|:-:|\n{}",
            each(&rows, |at, row| format!("| R{at} | {} |", row.join(" | ")))
        ),
        indented(&format!("{{\"grid\": {json}}}")),
        json,
    ];
    own.into_iter().chain(squares(&rows)).collect()
}

pub fn boards(queens: &str) -> Vec<String> {
    let queens: Vec<_> = queens.split(' ').collect();
    let files: Vec<_> = queens.iter().map(|it| usize::from(it.as_bytes()[0] - b'a')).collect();
    let matrix = |queen: &str, empty: &str| -> Vec<Vec<String>> {
        let cell = |is_queen| if is_queen { queen } else { empty }.to_owned();
        files.iter().map(|&own| (0..files.len()).map(|file| cell(file == own)).collect()).collect()
    };
    let drawing = |queen, empty| Vec::from_iter(matrix(queen, empty).into_iter().rev());
    let (n, pairs) = (files.len(), Vec::from_iter(files.iter().copied().enumerate()));
    let own = [
        queens.join(" "),
        format!("{} and {}", queens[..n - 1].join(", "), queens[n - 1]).to_uppercase(),
        format!("{queens:?}"),
        indented(&format!("{queens:?}")),
        each(&queens, |at, queen| format!("{at}. Queen on **{queen}** (rank {at})")),
        each(&queens, |at, queen| format!("Rank {at}: Q{queen}")),
        format!("{pairs:?}"),
        each(&files, |at, file| format!("- Row {at}, column {}", file + 1)),
        format!(
            "| Row | Column |\n|---|---|\n{}",
            each(&files, |at, file| format!("| {at} | {} |", file + 1))
        ),
        each(&drawing("Q", "."), |at, row| format!("{} {}", n + 1 - at, row.join(" ")))
            + "\n  a b c d e f",
        each(&matrix("♛", "·"), |at, row| format!("{at} | {} | {at}", row.join(" "))),
        each(&drawing("Q", " "), |_, row| format!("| {} |\n+---+---+", row.join(" | "))),
        each(&drawing("[Q]", "[ ]"), |_, row| row.concat()),
        each(&drawing("Q", ""), |_, row| row.join(" & ") + " \\\\"),
        format!("{:?}", matrix("1", "0")).replace('"', ""),
        each(&matrix("1", "0"), |_, row| row.join(" ")),
    ];
    let glyphs = [
        ("Q", "_"),
        ("♕", "□"),
        ("👑", "⬜"),
        ("X", "."),
        ("Q", "x"),
        ("Q", "*"),
        ("Q", "-"),
        ("●", "○"),
    ];
    let drawn = glyphs.into_iter().flat_map(|(queen, empty)| {
        [" ", ""].map(|gap| each(&drawing(queen, empty), |_, row| row.join(gap)))
    });
    own.into_iter().chain(drawn).chain(squares(&drawing("Q", "."))).collect()
}

fn pairs(list: &str, between: &str) -> String {
    Vec::from_iter(list.split(' ').map(|pair| format!("({pair})"))).join(between)
}

fn json(list: &str) -> String {
    format!("[{}]", pairs(list, ",")).replace('(', "[").replace(')', "]")
}

pub fn paths(path: &str) -> Vec<String> {
    let cells: Vec<_> = path.split(' ').collect();
    let steps: Vec<_> = cells.windows(2).collect();
    vec![
        json(path),
        indented(&json(path)),
        format!("[{}]", pairs(path, ", ")),
        pairs(path, " "),
        pairs(path, " -> "),
        pairs(path, " → "),
        pairs(path, " -&gt; "),
        format!("\\[ {} \\]", pairs(path, " \\rightarrow ")),
        pairs(path, "\n"),
        each(&cells, |at, cell| format!("{at}. ({cell})")),
        each(&cells, |at, cell| format!("Step {at}: jump (0,1) to **({cell})**, penalty 3")),
        each(&steps, |_, step| format!("- From ({}) go to ({})", step[0], step[1])),
        format!(
            "| Step | Cell | Penalty |\n|---|---|---|\n{}",
            each(&cells, |at, cell| format!("| {at} | ({cell}) | 1 |"))
        ),
        format!(
            "| Step | Row | Col |\n|---|---|---|\n{}",
            each(&cells, |at, cell| format!("| {at} | {} |", cell.replace(',', " | ")))
        ),
    ]
}

pub fn plays(play: &str) -> Vec<String> {
    let moves: Vec<_> = play.split(';').collect();
    let all = |write: &dyn Fn(&str) -> String, gap| {
        Vec::from_iter(moves.iter().map(|it| write(it))).join(gap)
    };
    vec![
        format!("[{}]", all(&json, ",")),
        indented(&format!("[{}]", all(&json, ","))),
        format!(
            "```python\n[\n{}\n]\n```",
            each(&moves, |at, it| format!("  [{}],  # move {at}", pairs(it, ", ")))
        ),
        all(&|it| pairs(it, " -> "), ", "),
        all(&|it| pairs(it, " \\to "), "\n"),
        all(&|it| pairs(it, " -> "), "\n\n"),
        each(&moves, |at, it| format!("{at:>3}. {}", pairs(it, " "))),
        each(&moves, |at, it| {
            format!("**Move {at}:** the pawn on {}, not over (2,2)", pairs(it, " steps to "))
        }),
        format!(
            "| Move | From | To |\n|---|---|---|\n{}",
            each(&moves, |at, it| format!("| {at} | {} |", pairs(it, " | ")))
        ),
    ]
}

pub fn lists(words: &str) -> Vec<String> {
    let words: Vec<_> = words.split(' ').collect();
    let (last, others) = words.split_last().unwrap();
    let (short, long): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| word.len() == 3);
    vec![
        words.join(" "),
        words.join(", ").to_uppercase(),
        format!("{} and {last}.", others.join(", ")),
        format!("```\n{}\n```", words.join("\n")),
        format!("{words:?}"),
        indented(&format!("{words:?}")),
        format!("\\text{{{}}}", words.join("}, \\text{")),
        each(&words, |at, word| format!("{at}. **{word}**")),
        each(&words, |_, word| format!("- {} (1 point)", word.to_uppercase())),
        each(&words, |_, word| format!("* {word}: C(0,0) → A(0,1)")),
        Vec::from_iter(words.iter().map(|word| format!("{word} (1)"))).join(", "),
        format!(
            "| Word | Points |\n|---|---|\n{}",
            each(&words, |_, word| format!("| {word} | 1 |"))
        ),
        format!(
            "**3 letters:** {}\n\n### 4-letter words\n{}",
            short.join(", "),
            each(&long, |_, word| format!("- {word}"))
        ),
    ]
}
