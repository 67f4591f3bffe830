//! Worksheets, as Chromium prints them.

use crate::workdir::Workdir;

/// The text of each page of `sheet.html`, with single spaces. No text is under 7 pt or off its page.
fn printed(dir: &Workdir) -> Option<Vec<String>> {
    let profile = format!("--user-data-dir={}", dir.path("profile").display());
    let mut arguments = vec![
        "--headless",
        "--disable-background-networking",
        "--no-pdf-header-footer",
        &profile,
        "--print-to-pdf=sheet.pdf",
        "sheet.html",
    ];
    // Chromium does not start as root with its sandbox.
    arguments.extend(
        (dir.tool("id", &["-u"])?.ok()
            == "0
")
        .then_some("--no-sandbox"),
    );
    dir.tool("chromium", &arguments)?.ok();
    let xml = dir.tool("pdftohtml", &["-xml", "-stdout", "-i", "-zoom", "3", "sheet.pdf"])?.ok();
    let number = |line: &str, name: &str| {
        line.split(&format!(" {name}=\""))
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
            / 3.0
    };
    let smallest = xml
        .lines()
        .filter(|line| line.contains("<fontspec"))
        .map(|line| number(line, "size"))
        .fold(f64::MAX, f64::min);
    assert!((7.0..12.0).contains(&smallest), "{smallest} pt");
    for line in xml.lines().filter(|line| line.starts_with("<text")) {
        // The margins are 14 mm, or 40 pt, on Letter paper.
        assert!(
            number(line, "left") + number(line, "width") < 573.0 && number(line, "top") < 752.0,
            "{line}"
        );
    }
    let text = dir.tool("pdftotext", &["-layout", "sheet.pdf", "-"])?.ok();
    let pages: Vec<_> = text
        .split_terminator('\x0c')
        .map(|page| Vec::from_iter(page.split_whitespace()).join(" "))
        .collect();
    assert_eq!(pages.len(), dir.read("sheet.html").matches("class=\"sheet\"").count());
    Some(pages)
}

#[test]
fn each_kind_prints_with_its_rules_and_a_key_to_mark_by() {
    let dir = Workdir::new();
    let long = "W".repeat(400);
    for (kind, puzzles, rule, key, pages) in [
        (
            "rockse --jumps [(0,1),(1,0)]",
            format!("name,grid\n{long},\"[[2,-4],[1,7]]\"\n"),
            "bonus cell",
            "Least weight: 5",
            2,
        ),
        (
            "sudoku",
            "53748.6.982169375449675.3.8268345197973168245145927836782534961359816472614279583\n"
                .to_owned(),
            "every digit",
            "One of 2 solutions",
            2,
        ),
        (
            "boggle --lexicon en",
            "pers/latg/sine/ters\n".to_owned(),
            "no tile twice",
            "plastering",
            3,
        ),
        ("queens", "8\n".to_owned(), "two diagonals", "One of 92 solutions", 2),
        ("halma", "4,short,1,6\n".to_owned(), "chain of jumps", "5 moves; no game is shorter", 2),
    ] {
        let set = kind.split(' ').next().unwrap();
        dir.pipe(puzzles, &format!("import {kind} - --set {set}")).ok();
        dir.run(&format!("report --worksheet --set {set} --output sheet.html"))
            .says(0, &["solved 1 unsolved puzzle"]);
        let Some(printed) = printed(&dir) else { return };
        let (question, answers) = (&printed[0], printed[1..].concat());
        assert_eq!(printed.len(), pages, "{kind}");
        assert!(
            [rule, "Task.", "Name:", "id 1", "page 1 / 1"]
                .iter()
                .all(|words| question.contains(words)),
            "{question}"
        );
        assert!(
            !question.contains(key)
                && !question.contains("dissatisfaction")
                && answers.contains(key),
            "{answers}"
        );
        assert!(
            ["exact", "best_found", "solved"]
                .iter()
                .all(|jargon| !answers.contains(&format!("{jargon}:")))
        );
    }
}

#[test]
fn a_book_has_levels_and_large_grids_get_room_or_are_refused() {
    let dir = Workdir::new();
    dir.ok("generate sudoku --count 5 --level hard --seed 1 --set book --solve");
    dir.ok("report --worksheet --set book --per-page 2 --lang fr --title Été --output sheet.html");
    if let Some(pages) = printed(&dir) {
        assert_eq!(pages.len(), 4);
        assert!(
            ["Été", "Règles.", "id 2 · difficile", "page 1 / 3"]
                .iter()
                .all(|words| pages[0].contains(words)),
            "{}",
            pages[0]
        );
    }
    for size in [20, 4, 45] {
        dir.ok(&format!(
            "generate rockse --count 2 --size {size} --seed 1 --set grids --append --solve"
        ));
    }
    dir.run("report --worksheet --set grids --per-page 6 --output sheet.html")
        .says(0, &["rockse 5 is left out: it is too large", "fewer puzzles"]);
    assert!(printed(&dir).is_none_or(|pages| pages.len() == 6));
    dir.run("report --worksheet --set grids --where id>4")
        .says(1, &["no puzzle that can be printed"]);
}

#[test]
fn each_student_is_dealt_a_sheet_of_their_own() {
    let dir = Workdir::new();
    dir.ok("generate queens --count 6 --seed 1 --solve");
    dir.write("class.csv", "Nom;Prénom;Mail\nDurand;Zoé;z@x\n<b>;Al;a@x\nLi;Bo;b@x\n");
    let dealt = |seed: u32| {
        dir.ok(&format!("report --worksheet --students class.csv --limit 2 --seed {seed}"));
        let page = dir.read("report.html");
        assert!(page.matches("Durand Zoé<").count() == 2 && !page.contains("<b> Al"));
        Vec::from_iter(page.split("<figcaption>id ").skip(1).map(|rest| rest[..1].to_owned()))
    };
    let ids = dealt(1);
    assert_eq!((std::collections::BTreeSet::from_iter(&ids[..6]).len(), &ids[..6]), (6, &ids[6..]));
    assert!(dealt(1) == ids && dealt(2) != ids);
    dir.run("report --worksheet --students 9").says(0, &["some students share"]);
}
