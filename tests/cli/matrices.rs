//! One matrix, laid out as R, pandas and NumPy lay it out, is one puzzle for every kind.

use crate::workdir::Workdir;

/// A matrix whose cells are separated by spaces and its rows by `/`. `_` is a missing value.
struct Matrix(Vec<Vec<&'static str>>);

impl Matrix {
    fn new(text: &'static str) -> Self {
        Self(text.split('/').map(|row| row.split(' ').collect()).collect())
    }

    /// The names of the columns, from their numbers.
    fn top(&self, name: impl Fn(usize) -> String, gap: &str) -> String {
        (0..self.0[0].len()).map(name).collect::<Vec<_>>().join(gap)
    }

    /// Each row as `line` writes its number and its cells. Letters stand between `quotes`.
    fn rows(
        &self,
        [gap, missing, quotes]: [&str; 3],
        line: impl Fn(usize, String) -> String,
    ) -> Vec<String> {
        let cell = |cell: &&str| match *cell {
            "_" => missing.to_owned(),
            cell if cell.starts_with(char::is_alphabetic) => format!("{quotes}{cell}{quotes}"),
            cell => cell.to_owned(),
        };
        let cells = self.0.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(gap));
        cells.enumerate().map(|(at, cells)| line(at, cells)).collect()
    }

    fn layouts(&self) -> Vec<String> {
        let lines = |style, line: &dyn Fn(usize, String) -> String| {
            self.rows(style, line).join("\n") + "\n"
        };
        let list = |style, gap: &str| self.rows(style, |_, cells| format!("[{cells}]")).join(gap);
        let (r, pandas, bare) =
            (|at| format!("\"V{}\"", at + 1), |at: usize| at.to_string(), |_, cells| cells);
        let pandas_csv = format!(
            ",{}\n{}",
            self.top(pandas, ","),
            lines([",", "", ""], &|at, it| format!("{at},{it}"))
        );
        let object = |_, cells: String| {
            let members = cells.split(',').enumerate().map(|(at, cell)| format!("\"{at}\":{cell}"));
            format!("{{{}}}", members.collect::<Vec<_>>().join(","))
        };
        let columns = Self(
            (0..self.0[0].len()).map(|at| self.0.iter().map(|row| row[at]).collect()).collect(),
        );
        let json = [",", "null", "\""];
        vec![
            // R: write.csv, write.csv2 without row names, write.table with and without labels, print.
            format!(
                "\"\",{}\n{}",
                self.top(r, ","),
                lines([",", "NA", "\""], &|at, it| format!("\"{}\",{it}", at + 1))
            ),
            format!("{}\n{}", self.top(r, ";"), lines([";", "NA", "\""], &bare)),
            format!(
                "{}\n{}",
                self.top(r, " "),
                lines([" ", "NA", "\""], &|at, it| format!("\"{}\" {it}", at + 1))
            ),
            lines([" ", "NA", "\""], &bare),
            format!(
                "     {}\n{}",
                self.top(|at| format!("[,{}]", at + 1), " "),
                lines(["    ", "NA", "\""], &|at, it| format!("[{},]    {it}", at + 1))
            ),
            // pandas: to_csv, the same read back and saved again, without labels, to_string and to_json.
            pandas_csv.clone(),
            format!(
                ",Unnamed: 0,{}\n{}",
                self.top(pandas, ","),
                lines([",", "", ""], &|at, it| format!("{at},{at},{it}"))
            ),
            lines([",", "", ""], &bare),
            format!(
                "   {}\n{}",
                self.top(pandas, "  "),
                lines(["  ", "NaN", ""], &|at, it| format!("{at}  {it}"))
            ),
            format!(
                "{{{}}}",
                columns.rows(json, |at, it| format!("\"V{at}\":{}", object(at, it))).join(",")
            ),
            format!("[{}]", self.rows(json, object).join(",")),
            format!("{{\"columns\":[{}],\"data\":[{}]}}", self.top(pandas, ","), list(json, ",")),
            format!(
                "{{\"schema\":{{}},\"data\":[{}]}}",
                self.rows(json, |at, it| object(at, it).replacen(
                    '{',
                    &format!("{{\"index\":{at},"),
                    1
                ))
                .join(",")
            ),
            format!("{{{}}}", self.rows(json, |at, it| format!("\"row_{at}\":[{it}]")).join(",")),
            // NumPy and Python: savetxt with a header, print, repr, a row at a time, and JSON.
            format!("# my board\n{}", lines([" ", "nan", ""], &bare)),
            format!("[{}]\n", list([" ", "nan", "'"], "\n ")),
            format!("array([{}], dtype=object)\n", list([", ", "nan", "'"], ",\n       ")),
            list([", ", "None", "'"], "\n") + "\n",
            format!("[{}]", list(json, ",")),
            format!("[\n{}\n]", list(json, ",\n").replace(',', ",\n").replace('[', "[\n")),
            // A spreadsheet: a delimiter after each row, and empty rows at the end.
            pandas_csv.replace('\n', ",\r\n"),
            pandas_csv + &(",".repeat(self.0[0].len()) + "\n").repeat(2),
        ]
    }

    /// Asserts that each layout imports as one puzzle with no name, whose export starts with `expected`.
    #[track_caller]
    fn is_always(&self, kind: &str, flags: &str, expected: &str) {
        let (dir, layouts) = (Workdir::new(), self.layouts());
        let files: Vec<_> = (0..layouts.len()).map(|at| format!("layout-{at}")).collect();
        files.iter().zip(&layouts).for_each(|(file, text)| _ = dir.write(file, text));
        dir.ok(&format!("import {kind} {} {flags}", files.join(" ")));
        let puzzles = dir.rows(&format!("export {kind}"));
        assert_eq!(puzzles.len(), layouts.len(), "{puzzles:#?}");
        for (puzzle, text) in puzzles.iter().zip(layouts) {
            assert!(puzzle.starts_with(&format!(",{expected},")), "{puzzle} from\n{text}");
        }
    }
}

#[test]
fn rockse() {
    let jumps = "--jumps [(0,1),(1,0)]";
    Matrix::new("5 _ 1 -4/_ 9 1 _/9 19 1 2").is_always(
        "rockse",
        jumps,
        "\"[[5,None,1,-4],[None,9,1,None],[9,19,1,2]]\"",
    );
    Matrix::new("2.0 -4.0/1.5e+01 7.0").is_always("rockse", jumps, "\"[[2,-4],[15,7]]\"");
}

#[test]
fn sudoku() {
    for matrix in ["1 0 0 0/0 0 2 0/0 3 0 0/0 0 0 4", "1.0 _ _ _/_ _ 2.0 _/_ 3.0 _ _/_ _ _ 4.0"] {
        Matrix::new(matrix).is_always("sudoku", "", "1.....2..3.....4");
    }
    let with_empty_row = Matrix::new("1.0 _ _ _/_ _ _ _/_ 3.0 _ _/_ _ _ 4.0");
    with_empty_row.is_always("sudoku", "", "1........3.....4");
}

#[test]
fn queens() {
    for matrix in ["0 1 0 0/0 0 0 0/1 0 0 0/0 0 0 0", "_ 1.0 _ _/_ _ _ _/1.0 _ _ _/_ _ _ _"] {
        Matrix::new(matrix).is_always("queens", "", "4,b1 a3");
    }
}

#[test]
fn boggle() {
    Matrix::new("P E R S/L A T G/S I N E/T E Qu S").is_always(
        "boggle",
        "",
        "pers/latg/sine/te[qu]s",
    );
}

#[test]
fn a_board_with_rows_to_spare_is_refused_whole() {
    let header: String = (1..=20).map(|column| format!(" V{column}")).collect();
    let rows: String = (1..=30)
        .map(|row| {
            format!(
                "{row}{}
",
                " 0".repeat(20)
            )
        })
        .collect();
    let wrapped = &*format!(
        " {header}
{rows}  V21
1 0
"
    );
    let markdown = "|0|1|2|3|\n|---|---|---|---|\n|1|0|0|0|\n|0|0|2|0|\n|0|3|0|0|\n|0|0|0|4|\n";
    for (kind, text, cause) in [
        ("queens", wrapped, "wrapped"),
        ("queens", "0100\n0001\n1000\n0010\n0000\n", "found 5 rows"),
        ("sudoku", markdown, "1 of 4 rows"),
    ] {
        Workdir::new().pipe(text, &format!("import {kind} - --skip-bad")).says(1, &[cause]);
    }
    let stacked = "0100\n0000\n0000\n0000\n0010\n0000\n0000\n0000\n";
    Workdir::new().pipe(stacked, "import queens -").says(0, &["added 2"]);
}

#[test]
fn empty_rows_under_a_header_are_ranks_with_no_queen() {
    for header in ["V1,V2,V3,V4,V5", "0,1,2,3,4"] {
        let dir = Workdir::new();
        dir.pipe(format!("{header}\n,,,,\n,,,1,\n,,,,\n,1,,,\n,,,,\n"), "import queens -").ok();
        assert_eq!(dir.sql("SELECT n, queens FROM queens_puzzle"), ["5,d2 b4"], "{header}");
    }
}
