//! Pictures, the report and the worksheet.

use crate::workdir::Workdir;

#[test]
fn every_kind_is_drawn_with_and_without_its_answer() {
    let dir = Workdir::new();
    dir.ok("demo");
    for kind in dir.sql("SELECT DISTINCT kind FROM puzzle") {
        dir.ok(&format!("show {kind} 1 --output full.svg"));
        dir.ok(&format!("show {kind} 1 --output bare.svg --puzzle-only"));
        let (full, bare) = (dir.read("full.svg"), dir.read("bare.svg"));
        assert!(
            bare.starts_with("<svg xmlns=")
                && full.matches('<').count() > bare.matches('<').count(),
            "{kind}"
        );
        assert!(!dir.ok(&format!("show {kind} 1")).contains('\u{1b}'));
    }
    dir.ok("show halma crossing --output game.svg");
    assert!(dir.read("game.svg").contains(">12. (") && !dir.read("game.svg").contains(">13. ("));
    dir.run("show rockse 1 --output x.png").says(2, &[".svg"]);

    dir.ok("report");
    let page = dir.read("report.html");
    for section in page.split("<h2>").skip(2) {
        let steps = ["rockse", "queens", "halma"].iter().any(|kind| section.starts_with(kind));
        assert!(section.contains("Methods compared") && section.contains("by solving time"));
        assert!(!steps || section.contains("class=\"steps\""), "{}", &section[..10]);
    }
    assert!(
        !page.contains("grade")
            && page.contains("one solution")
            && page.contains("Puzzles by score")
    );
    assert!(
        !page.replace("http://www.w3.org/2000/svg", "").contains("http:")
            && !page.contains(" src=")
    );
}

#[test]
fn charts_count_what_the_database_holds() {
    let dir = Workdir::new();
    dir.pipe("[[-15]]\n[[-11]]\n[[-10]]\n[[31]]\n", "import rockse - --jumps [] --solve").ok();
    dir.ok("report");
    let page = dir.read("report.html");
    let bar =
        |label: &str| page.lines().find(|line| line.starts_with(&format!("<dt>{label}<"))).unwrap();
    for (label, count) in
        [("solved", 4), ("-15 to -11", 2), ("-10 to -6", 1), ("0 to 4", 0), ("30 to 34", 1)]
    {
        assert!(bar(label).ends_with(&format!(">{count}</dd>")), "{}", bar(label));
    }
}

#[test]
fn names_stay_text_and_galleries_stay_small() {
    let dir = Workdir::new();
    dir.pipe(
        "name,grid\n</title><img src=x>,[[1]]\n",
        "import rockse - --jumps [] --set <img> --solve",
    )
    .ok();
    dir.ok("generate rockse --count 500 --size 3 --seed 1");
    dir.ok("report");
    dir.ok("report --worksheet --set <img> --output sheet.html");
    dir.ok("show rockse 1 --output one.svg");
    for file in ["report.html", "sheet.html", "one.svg"] {
        assert!(
            !dir.read(file).contains("<img") && dir.read(file).contains("&lt;img src=x&gt;"),
            "{file}"
        );
    }
    assert_eq!(dir.read("report.html").matches("<svg").count(), 7);
}

#[test]
fn a_worksheet_has_its_answers_on_their_own_pages() {
    let dir = Workdir::with_example();
    dir.ok("generate rockse --count 8 --size 3 --seed 1 --set class --solve");
    dir.run("report --worksheet").says(2, &["--set"]);
    dir.ok("report --worksheet --set class");
    let page = dir.read("report.html");
    let sheets = page
        .split("class=\"sheet\"")
        .skip(1)
        .map(|sheet| (sheet.matches(">id ").count(), sheet.contains("Least weight")));
    assert!(sheets.eq([(6, false), (2, false), (8, true)]));
}

#[test]
fn a_report_says_what_condition_chose_its_puzzles() {
    let dir = Workdir::with_example();
    dir.ok("report --where weight<0");
    assert!(dir.read("report.html").contains("only the puzzles where <code>weight&lt;0</code>"));
    dir.ok("report");
    assert!(!dir.read("report.html").contains("only the puzzles where"));
}
