//! Books, as poppler's tools read them.

use std::fs;

use crate::poppler::{Pdf, has_colour};
use crate::workdir::Workdir;

/// A section of each kind, with 16 puzzles in all.
const EVERY_KIND: &str = r#"section = [
    { title = "Classics", kind = "sudoku", level = "hard", count = 5 },
    { title = "Paths", kind = "rockse", level = "medium", count = 3 },
    { title = "Words", kind = "boggle", level = "medium", count = 2 },
    { title = "Crowns", kind = "queens", level = "easy", count = 2 },
    { title = "Pawns", kind = "halma", level = "easy", count = 2 },
    { title = "Mixed", kind = "variant", count = 2, options = { rules = ["killer", "diagonal"], size = 6 } },
]"#;

/// Makes `book.pdf` of a recipe that has a title and these lines.
fn book(dir: &Workdir, lines: &str) -> Option<Pdf> {
    dir.write("book.toml", format!("title = \"Été\"\n{lines}"))
        .ok("book book.toml --output book.pdf");
    Pdf::read(dir, "book.pdf")
}

/// The least distance of any word from the inner edge of its page, and from the outer one.
fn margins(book: &Pdf) -> [i32; 2] {
    let mut least = [f64::MAX; 2];
    for (page, words) in book.pages.iter().enumerate() {
        for word in words {
            assert!(word.bottom < book.size.1 - 35.9, "{word:?}");
            least[page % 2] = least[page % 2].min(word.left);
            least[1 - page % 2] = least[1 - page % 2].min(book.size.0 - word.right);
        }
    }
    least.map(|it| it.round() as i32)
}

/// Each puzzle's number and page, and the page that it refers to, in the captions of some pages.
fn references(book: &Pdf, pages: std::ops::Range<usize>) -> Vec<[usize; 3]> {
    let mut found = Vec::new();
    for page in pages {
        let words = &book.pages[page - 1];
        for at in (0..words.len()).filter(|&at| words[at].text == "page") {
            let number = words[..at].iter().rev().find_map(|it| it.text.parse().ok());
            found.push([number.unwrap(), page, words[at + 1].text.parse().unwrap()]);
        }
    }
    found
}

#[test]
fn a_book_of_every_kind_is_as_a_printer_asks() {
    let dir = Workdir::new();
    for (settings, size, smallest, contents, words) in [
        ("", (432, 648), 7.0, "Contents", "English words"),
        ("trim = 'A5'\nlang = 'fr'", (420, 595), 7.0, "Sommaire", "Mots français"),
        ("trim = '8.5 x 11'\nlarge-print = true", (612, 792), 16.0, "Contents", "English words"),
    ] {
        let Some(book) = book(&dir, &format!("{settings}\n{EVERY_KIND}")) else { return };
        assert_eq!((book.size.0.round() as i32, book.size.1.round() as i32), size);
        assert!((smallest..smallest + 1.5).contains(&book.smallest_type), "{}", book.smallest_type);
        assert_eq!((margins(&book), book.pages.len() % 2), ([45, 36], 0));
        assert!(!has_colour(&dir, "book.pdf"));
        let fonts = dir.tool("pdffonts", &["book.pdf"]).unwrap().ok();
        assert!(
            fonts.lines().count() == 4
                && fonts.lines().skip(2).all(|it| it.contains("yes yes yes"))
        );
        assert_eq!(dir.tool("pdfimages", &["-list", "book.pdf"]).unwrap().ok().lines().count(), 2);

        assert!(book.text(1) == "Été" && book.text(3).starts_with(contents));
        let start = |title: &str| {
            let mut entry = book.pages[2].iter().skip_while(|word| word.text != title);
            let page = entry.nth(1).unwrap().text.parse().unwrap();
            assert!(book.text(page).starts_with(title), "{title}: {}", book.text(page));
            page
        };
        let [first, _, boggle, .., back] =
            ["Classics", "Paths", "Words", "Crowns", "Pawns", "Mixed", "Solutions"].map(start);
        let all = String::from_iter((1..=book.pages.len()).map(|page| book.text(page)));
        assert!(book.text(boggle).contains(words) && all.matches(words).count() == 1);
        let (puzzles, keys) =
            (references(&book, first..back), references(&book, back..book.pages.len() + 1));
        assert!(puzzles.iter().map(|it| it[0]).eq(1..=16), "{puzzles:?}");
        assert_eq!(
            keys,
            Vec::from_iter(puzzles.iter().map(|&[number, here, there]| [number, there, here]))
        );
        let foot =
            |page: usize| book.pages[page - 1].iter().filter(|it| it.bottom > book.size.1 - 45.0);
        assert!((first..=back).all(|page| foot(page).any(|it| it.text == page.to_string())));
    }
    assert_eq!(dir.files(), ["book.pdf", "book.toml"]);
    book(&dir, &format!("colour = true\n{EVERY_KIND}"));
    assert!(has_colour(&dir, "book.pdf"));
}

#[test]
fn the_gutter_grows_with_the_pages() {
    let dir = Workdir::new();
    let section =
        "[[section]]\ntitle = 'Six'\nkind = 'sudoku'\ncount = 150\nper-page = 1\noptions.size = 6";
    let Some(book) = book(&dir, section) else { return };
    assert!(book.pages.len() > 150);
    assert_eq!(margins(&book), [54, 36]);
}

#[test]
fn stored_puzzles_are_printed_with_their_solutions_and_the_same_bytes_each_time() {
    let dir = Workdir::new();
    dir.ok("generate sudoku --count 2 --level easy --seed 1 --set mine");
    dir.ok("generate sudoku --count 3 --level hard --seed 1 --set mine --append");
    let bytes = |file| fs::read(dir.path(file)).unwrap();
    let database = bytes("puzzles.db");
    // The first section would make puzzle 3 of the set again, and so passes over it.
    let recipe = "seed = 1\nsection = [{ title = 'New', kind = 'sudoku', level = 'hard', count = 1 },\n\
                  { title = 'Old', set = 'mine', level = 'hard', where = 'id <> 4 -- dull', count = 2 }]";
    let Some(pdf) = book(&dir, recipe) else { return };
    let first = bytes("book.pdf");
    let saved = format!("\u{FEFF}{}", dir.read("book.toml").replace('\n', "\r\n"));
    dir.write("book.toml", Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes)));
    dir.ok("book book.toml --output book.pdf");
    assert!(first == bytes("book.pdf") && database == bytes("puzzles.db"));

    let digits = |page| pdf.text(page).replace(' ', "");
    let grids = dir
        .sql("SELECT replace(puzzle, '.', ''), sudoku_solve(puzzle) FROM sudoku_grid ORDER BY id");
    for (number, id, page) in [(1, 4, 5), (2, 3, 6), (3, 5, 7)] {
        let (givens, solution) = grids[id - 1].split_once(',').unwrap();
        assert!(
            digits(page).contains(&format!("{number}hardSolution:page8{givens}")),
            "{}",
            digits(page)
        );
        assert!(digits(8).contains(&format!("{number}page{page}{solution}")), "{}", digits(8));
    }
}

#[test]
fn an_unfit_puzzle_or_a_mistake_is_refused_by_its_line_and_the_old_file_stays() {
    let dir = Workdir::new();
    dir.ok("generate sudoku --count 2 --seed 1 --set mine");
    dir.ok("augment mine --copies 1 --seed 1 --into masked");
    let two = "53748.6.982169375449675.3.8268345197973168245145927836782534961359816472614279583";
    dir.pipe(two, "import sudoku - --set two --solve --method dfs").ok();
    dir.pipe(".Shape~4x4.AntiKnight", "import variant - --set loose").ok();
    dir.pipe("3", "import queens - --set none").ok();
    dir.pipe("1234341221434321", "import sudoku - --set full").ok();
    dir.pipe("vogp/sszn/nlvo/tits", "import boggle - --set rude --lexicon en").ok();
    dir.write("book.pdf", "old");
    let section = |lines: &str| format!("title = 'T'\n[[section]]\ntitle = 'S'\n{lines}");
    let sudokus = |lines: &str| section(&format!("kind = 'sudoku'\n{lines}"));
    for (recipe, says) in [
        (section("set = 'two'"), &["line 2: section 1: sudoku", "several solutions"][..]),
        (section("set = 'loose'"), &["variant 1: it has several solutions"]),
        (section("set = 'full'"), &["it has no blank cell"]),
        (section("set = 'rude'"), &["spells an offensive word"]),
        (section("set = 'none'"), &["queens 1: it has no solution"]),
        (
            section("set = 'mine'\n[[section]]\ntitle = 'U'\nset = 'masked'"),
            &["line 5: section 2", "in disguise, of sudoku 1 in section 1"],
        ),
        (
            section("set = 'mine'\n[[section]]\ntitle = 'U'\nset = 'mine'"),
            &["section 1 has it already"],
        ),
        (section("set = 'mien'"), &["line 2", "mien"]),
        (section("set = 'mine'\ncount = 3"), &["only 2 such puzzles"]),
        (section("set = 'mine'\nwhere = 'id > 9'"), &["no such puzzle"]),
        (section("set = 'mine'\nwhere = 'clus > 9'"), &["line 2", "`where`", "clus"]),
        (section("set = 'mine'\noptions.size = 4"), &["are for generating"]),
        (section(""), &["line 2", "`kind`"]),
        (sudokus(""), &["line 2", "`count`"]),
        (sudokus("cuont = 3"), &["line 5", "unknown key `cuont`"]),
        (sudokus("count = '3'"), &["line 5", "whole number"]),
        (sudokus("count = 0"), &["at least 1"]),
        (sudokus("count = 1_000_000"), &["at most 10,000"]),
        (sudokus("count = 1\nlevel = 'tough'"), &["`level`", "tough"]),
        (sudokus("count = 1\noptions.sise = 4"), &["`sise` does not apply"]),
        (sudokus("count = 1\noptions.minimal = 'no'"), &["true or false"]),
        (sudokus("count = 500\noptions.size = 4"), &["these options give only", "in disguise"]),
        (
            format!("large-print = true\n{}", sudokus("count = 1\noptions.size = 16")),
            &["line 3", "16 pt"],
        ),
        (format!("\ntrim = '148x210'\n{}", sudokus("count = 1")), &["line 2", "148x210mm"]),
        ("title = '数独'".to_owned(), &["line 1", "U+6570"]),
        ("title = 'T'\n[section]".to_owned(), &["line 2", "two brackets"]),
        ("title = 'T'".to_owned(), &["no `[[section]]`"]),
        ("title = Winter".to_owned(), &["book.toml, line 1"]),
    ] {
        dir.write("book.toml", recipe).run("book book.toml --output book.pdf").says(1, says);
    }
    dir.run("book --example --output book.toml").says(1, &["exists"]);
    assert_eq!((dir.read("book.pdf"), dir.files().len()), ("old".to_owned(), 3));
}

#[test]
fn dice_of_ones_own_spell_the_language_of_the_book_and_are_not_overwritten() {
    let dir = Workdir::new();
    let dice = format!("die,f1,f2,f3,f4,f5,f6\n{}", "1,A,E,R,S,T,N\n".repeat(9));
    dir.write("dice.txt", &dice);
    let section = "[[section]]\ntitle = 'S'\nkind = 'boggle'\ncount = 1\noptions.dice = 'dice.txt'";
    dir.write("own.toml", format!("title = 'T'\n{section}"));
    dir.run("book own.toml --output dice.txt").says(1, &["give another name"]);
    assert_eq!(dir.read("dice.txt"), dice);
    let Some(book) = book(&dir, section) else { return };
    assert!((1..=book.pages.len()).any(|page| book.text(page).contains("English words")));
}
