//! What only a sheet has: cells with names, merged cells, and edges that may be empty.

use crate::typed::{sample, xlsx, zip};
use crate::workdir::Workdir;

/// A workbook of one sheet, whose styles are `box`, which has borders, and `bare`.
fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><style:style style:name='bare'/><style:style style:name='box'>\
         <style:table-cell-properties fo:border='1pt solid'/></style:style>\
         <table:table table:name='S'>{rows}</table:table></office:document-content>"
    );
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ];
    zip(&parts.map(|(name, text)| (name.to_owned(), text.to_owned())))
}

fn rows(count: u32, cells: &[&str]) -> String {
    let cells = cells.concat();
    format!("<table:table-row table:number-rows-repeated='{count}'>{cells}</table:table-row>")
}

fn text(text: &str) -> String {
    format!(
        "<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
    )
}

fn blanks(count: u32) -> String {
    format!("<table:table-cell table:number-columns-repeated='{count}'/>")
}

const SIX: &str = "<table:table-cell office:value-type='float' office:value='6'/>";

#[test]
fn an_ods_cell_gives_its_own_text_or_value() {
    let dir = Workdir::new();
    let noted = "<table:table-cell office:value-type='string'><office:annotation><text:p>no</text:p>\
        </office:annotation><text:p>a<text:s text:c='2'/><text:span>&amp;&#233;</text:span></text:p>\
        <text:p>b</text:p></table:table-cell>";
    let header = rows(1, &[&text("name"), &text("n")]);
    let sheet = header.clone() + &rows(2, &[&text("007"), SIX]) + &rows(1, &[noted, SIX]);
    dir.pipe(ods(&sheet), "import queens -").ok();
    assert_eq!(
        dir.sql("SELECT replace(name, char(10), '/') FROM puzzle"),
        ["007", "007", "a  &é/b"]
    );
    let formula = rows(1, &[&text("a"), "<table:table-cell table:formula='of:=1+1'/>"]);
    dir.pipe(ods(&(header + &formula)), "import queens -").says(1, &["B2", "no value"]);
    dir.pipe(zip(&[("a.csv".into(), "8".into())]), "import queens -").says(1, &["unpack it"]);
}

#[test]
fn a_fault_names_its_cell_and_says_nothing_of_quotes() {
    let dir = sample("side-note.xlsx");
    let run = dir.run("import sudoku side-note.xlsx").says(1, &["cell D3", "outside the table"]);
    assert!(!run.stderr.contains("quotes") && !run.stderr.contains("delimiter"), "{run:?}");
    let shifted = xlsx(&[("S", "C2=name D2=n C3=a D3=4 C4=b D4=many")]);
    dir.pipe(&shifted, "import queens -").says(1, &["cell D4 (n)"]);
    dir.pipe(&shifted, "import queens - --skip-bad").says(0, &["cell D4 (n)"]);
    let run = dir.pipe(&shifted, "import halma - --set h").says(1, &["row 2", "--column"]);
    assert!(!run.stderr.contains("delimiter"), "{run:?}");
    let matrix = xlsx(&[("S", "C2=5 D2=7 E2=1 C3=3 D3=4 E3=z")]);
    dir.pipe(matrix, "import rockse - --set r --jumps []").says(1, &["cell E3"]);
}

#[test]
fn a_merged_cell_counts_in_each_row_and_column_of_the_table() {
    let dir = sample("merged-level.xlsx");
    dir.ok("import sudoku merged-level.xlsx");
    assert_eq!(dir.sql("SELECT extra ->> 'level' FROM puzzle"), ["easy", "easy"]);

    let merged = |value: &str, rows: u32, columns: u32| {
        let span = format!(
            "table:number-rows-spanned='{rows}' table:number-columns-spanned='{columns}' o"
        );
        text(value).replacen("office", &format!("{span}ffice"), 1)
    };
    let covered = "<table:covered-table-cell/>";
    let sheet = [
        rows(1, &[&merged("Marks", 1, 3), covered, covered]),
        rows(1, &[&merged("who", 2, 1), &merged("Tries", 1, 2), covered]),
        rows(1, &[covered, &text("first"), &text("second")]),
        rows(1, &[&text("ann"), &merged("absent", 2, 2), covered]),
        rows(1, &[&text("bob"), covered, covered]),
        rows(1, &[&merged("cy", 2, 1), SIX, SIX]),
        rows(1, &[covered]),
    ];
    dir.pipe(ods(&sheet.concat()), "table import t -").ok();
    assert_eq!(
        dir.sql("SELECT who, first, second FROM t"),
        ["ann,absent,absent", "bob,absent,absent", "cy,6,6"]
    );
}

#[test]
fn a_board_keeps_its_empty_edges() {
    let dir = sample("empty-edges.ods");
    dir.ok("import queens empty-edges.ods");
    assert!(dir.rows("export queens")[0].starts_with(",8,f3 b5 c7,"));

    // LibreOffice gives a column its most common style.
    let column = |count, style| {
        format!(
            "<table:table-column table:number-columns-repeated='{count}' table:default-cell-style-name='{style}'/>"
        )
    };
    let sheet = [
        column(1, "bare") + &column(5, "box") + &column(1018, "Default"),
        rows(2, &[&blanks(6), &blanks(1018)]),
        rows(1, &[&blanks(2), &text("Q"), &blanks(3), &blanks(1018)]),
        rows(2, &[&blanks(6), &blanks(1018)]),
        rows(1_048_571, &[&blanks(6), &blanks(1018)]),
    ];
    dir.pipe(ods(&sheet.concat()), "import queens - --set styled").ok();
    assert!(dir.rows("export queens --set styled")[0].starts_with(",5,b3,"));
}

#[test]
fn a_grid_whose_edges_are_unknown_is_refused() {
    let dir = sample("empty-last-column.xlsx");
    dir.run("import sudoku empty-last-column.xlsx")
        .says(1, &["A1:H9, 9 rows of 8 columns", "borders"]);
    // It may be a 9x9 grid with no 9, and nothing in its last row and column.
    let eight = xlsx(&[("S", "A1=1 H1=2 B2=3 C3=4 D4=5 E5=6 F6=7 G7=8 A8=4 H8=1")]);
    dir.pipe(eight, "import sudoku -").says(1, &["8 rows of 8 columns", "borders"]);
    let import = |cells: &str| dir.pipe(xlsx(&[("S", cells)]), "import queens -");
    for cells in ["C2=Q B4=Q F6=Q", "B1=Q A3=Q E5=Q", "D3=Q F4=Q C5=Q E6=Q", "C2=1 B4=1 F6=1"] {
        import(cells).says(1, &["where their board ends", "borders"]);
    }
    import("B1=Q D2=Q A3=Q C4=Q").says(0, &["added 1"]);
}

#[test]
fn a_table_keeps_a_row_of_totals_and_tells_of_gaps() {
    let dir = Workdir::new();
    let sheet = xlsx(&[("S", "A1=name B1=n A2=a B2=4 A4=b B4=5 A5=Total B5=9")]);
    dir.pipe(&sheet, "table import t -").says(0, &["row 5 seems to hold totals", "1 empty row"]);
    assert_eq!(dir.sql("SELECT name FROM t"), ["a", "b", "Total"]);
    dir.pipe(&sheet, "import queens -").says(0, &["row 5 holds totals", "added 2"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_stray_cell_far_away_is_named_in_little_memory() {
    let dir = Workdir::new();
    let sheet = [
        rows(1, &[&text("name"), &text("n")]),
        rows(1, &[&text("a"), SIX]),
        rows(90_000, &[&blanks(901)]),
        rows(1, &[&blanks(900), &text("x")]),
    ];
    dir.write("far.ods", ods(&sheet.concat()));
    dir.write("far.xlsx", xlsx(&[("S", "A1=name B1=n A2=a B2=6 AHQ90003=x")]));
    for file in ["far.ods", "far.xlsx"] {
        for job in ["import queens", "import rockse --jumps []", "table import t"] {
            let line = format!("ulimit -v 2000000; exec \"$0\" {job} {file}");
            let run = dir.tool("sh", &["-c", &line, env!("CARGO_BIN_EXE_puzzledb")]).unwrap();
            run.says(1, &["stray cell, such as AHQ90003"]);
        }
    }
}

#[test]
fn a_number_that_is_merged_across_a_grid_is_its_title() {
    let year = "<table:table-cell office:value-type='float' office:value='2024' \
        table:number-columns-spanned='3'/><table:covered-table-cell table:number-columns-repeated='2'/>";
    let (dir, sheet) = (Workdir::new(), rows(1, &[year]) + &rows(2, &[SIX; 3]));
    dir.pipe(ods(&sheet), "import rockse - --jumps [(0,1),(1,0)]").says(0, &["title"]);
    assert_eq!(dir.sql("SELECT count(*), sum(penalite) FROM Cases"), dir.sql("SELECT 6, 36"));
}

#[test]
fn a_duration_in_ods_reads_as_it_does_in_xlsx() {
    let time =
        |it| format!("<table:table-cell office:value-type='time' office:time-value='{it}'/>");
    let times =
        ["PT01H30M00S", "PT26H00M05.25S", "-PT90S", "P1DT1H"].map(|it| rows(1, &[&time(it)]));
    let dir = Workdir::new();
    dir.pipe(ods(&(rows(1, &[&text("took")]) + &times.concat())), "table import t -").ok();
    assert_eq!(dir.sql("SELECT * FROM t"), ["01:30:00", "26:00:05.250", "'-00:01:30", "25:00:00"]);
}
