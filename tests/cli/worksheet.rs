//! Worksheets, as PDF and as Chromium prints them.

use crate::poppler::{Pdf, has_colour};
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
    let sheet = Pdf::read(dir, "sheet.pdf")?;
    assert!((7.0..12.0).contains(&sheet.smallest_type), "{} pt", sheet.smallest_type);
    for word in sheet.pages.iter().flatten() {
        // The margins are 14 mm, or 40 pt, on Letter paper.
        assert!(word.right < 573.0 && word.bottom < 754.0, "{word:?}");
    }
    let pages = Vec::from_iter((1..=sheet.pages.len()).map(|page| sheet.text(page).to_owned()));
    assert_eq!(pages.len(), dir.read("sheet.html").matches("class=\"sheet\"").count());
    Some(pages)
}

#[test]
fn each_kind_prints_with_its_rules_and_a_key_to_mark_by() {
    let dir = Workdir::new();
    let long = "W".repeat(400);
    for (kind, puzzles, rule, key) in [
        (
            "rockse --jumps [(0,1),(1,0)]",
            format!("name,grid\n{long},\"[[2,-4],[1,7]]\"\n"),
            "stay allowed",
            "Least weight: 5",
        ),
        (
            "sudoku",
            "53748.6.982169375449675.3.8268345197973168245145927836782534961359816472614279583\n"
                .to_owned(),
            "every digit",
            "One of 2 solutions",
        ),
        ("boggle --lexicon en", "pers/latg/sine/ters\n".to_owned(), "no tile twice", "plastering"),
        ("queens", "8\n".to_owned(), "two diagonals", "One of 92 solutions"),
        ("halma", "4,short,1,6\n".to_owned(), "chain of jumps", "5 moves; no game is shorter"),
    ] {
        let set = kind.split(' ').next().unwrap();
        dir.pipe(puzzles, &format!("import {kind} - --set {set}")).ok();
        dir.run(&format!("report --worksheet --set {set} --output sheet.html"))
            .says(0, &["solved 1 unsolved puzzle"]);
        let Some(printed) = printed(&dir) else { return };
        let (question, answers) = (&printed[0], printed[1..].concat());
        assert_eq!(printed.len(), 2, "{kind}");
        assert!(
            [rule, "Name:", "id 1", "page 1 / 1"].iter().all(|words| question.contains(words)),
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
            ["Été", "Chaque ligne", "id 2 difficile", "page 1 / 3"]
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
        Vec::from_iter(page.split(">id ").skip(1).map(|rest| rest[..1].to_owned()))
    };
    let ids = dealt(1);
    assert_eq!((std::collections::BTreeSet::from_iter(&ids[..6]).len(), &ids[..6]), (6, &ids[6..]));
    assert!(dealt(1) == ids && dealt(2) != ids);
    dir.run("report --worksheet --students 9").says(0, &["some students share"]);
}

#[test]
fn a_pdf_has_its_key_apart_and_its_questions_give_nothing_away() {
    let dir = Workdir::new();
    dir.ok("generate sudoku --count 2 --level easy --seed 1 --set mixed");
    dir.pipe(
        format!("name,puzzle\nclash,11{}\n", ".".repeat(79)),
        "import sudoku - --set mixed --append",
    )
    .ok();
    dir.ok("report --worksheet --set mixed --paper letter --output sheet.pdf --key key.pdf");
    let Some((sheet, key)) = Pdf::read(&dir, "sheet.pdf").zip(Pdf::read(&dir, "key.pdf")) else {
        return;
    };
    assert_eq!((sheet.pages.len(), key.pages.len(), sheet.size), (1, 1, (612.0, 792.0)));
    let (questions, answers) = (sheet.text(1), key.text(1));
    assert!(["clash", "easy", "Answers"].iter().all(|it| !questions.contains(it)), "{questions}");
    assert_eq!(questions.matches("☐ It cannot be done").count(), 3);
    assert!(answers.contains("clash") && answers.contains("There is no solution."), "{answers}");
    assert!(!has_colour(&dir, "key.pdf"));

    dir.ok("report --worksheet --where id<3 --colour --output sheet.pdf");
    let both = Pdf::read(&dir, "sheet.pdf").unwrap();
    assert!(both.text(1).contains("id 2 easy") && both.text(2).contains("Answers"));
    assert!(has_colour(&dir, "sheet.pdf"));
}

#[test]
fn a_name_that_a_pdf_cannot_show_is_refused_and_no_file_is_touched() {
    let dir = Workdir::with_example();
    dir.write("class.txt", "Zoe\u{301} Nguyễn\nДарья Ψ\n");
    dir.ok("report --worksheet --students class.txt --output sheet.pdf");
    if let Some(sheet) = Pdf::read(&dir, "sheet.pdf") {
        assert!(sheet.text(1).contains("Zoé Nguyễn") && sheet.text(2).contains("Дарья Ψ"));
    }
    dir.write("sheet.pdf", "old").write("key.html", "old");
    for (name, code) in [("王伟", "U+738B"), ("ليلى", "U+0644")] {
        dir.write("class.txt", name);
        let command = "report --worksheet --students class.txt --key key.html --output";
        dir.run(&format!("{command} sheet.pdf")).says(1, &[code, name, "HTML"]);
        assert_eq!(dir.read("sheet.pdf") + &dir.read("key.html"), "oldold");
    }
    dir.ok("report --worksheet --students class.txt --output sheet.html");
    assert!(dir.read("sheet.html").contains("ليلى"));
    dir.run("report --worksheet --output new.pdf --key ./new.pdf").says(2, &["the same file"]);
    dir.run("report --worksheet --students class.txt --key class.txt").says(1, &["uses that file"]);
}
