//! The ways in which each game's answers are written.

use puzzledb::Verdict::{Correct, Legal, Wrong};
use puzzledb::{Ink, Screen};

use crate::games::*;

#[test]
fn every_notation_is_read_whether_right_or_wrong() {
    for Game { puzzle, answers } in games() {
        let [right, wrong] = [0, 1].map(|at| Vec::from_iter(answers.iter().map(|it| &it[at])));
        assert_all(&puzzle, Correct, &right);
        assert_all(&puzzle, Wrong, &wrong);
        for wrong in wrong {
            assert!(!mark(&puzzle, wrong).malformed, "{wrong}");
        }
    }
}

#[test]
fn what_show_prints_is_an_answer() {
    for (kind, flags) in [
        ("sudoku", &[][..]),
        ("sudoku", &[("order", "2")]),
        ("queens", &[]),
        ("queens", &[("n", "12")]),
        ("queens", &[("n", "30")]),
        ("rockse", &[]),
        ("halma", &[("size", "4"), ("pawns", "4")]),
    ] {
        for puzzle in generated(kind, 5, flags) {
            let drawing = puzzle.drawing(&[], Screen::new(Ink::Plain, 200)).unwrap();
            let board = drawing.split("solution ").next().unwrap();
            assert_all(&puzzle, Correct, &[&drawing, board]);
        }
    }
}

#[test]
fn large_sudokus_in_each_alphabet() {
    let digit = |at: usize| (at / 16 % 4 * 4 + at / 64 + at % 16) % 16;
    let written = |symbols: &str, gap: &str| {
        let symbols: Vec<_> = symbols.split(' ').collect();
        let cells: Vec<_> = (0..256).map(|at| symbols[digit(at)]).collect();
        each(&Vec::from_iter(cells.chunks(16)), |_, row| row.join(gap))
    };
    let digits = "1 2 3 4 5 6 7 8 9 A B C D E F G";
    let puzzle = puzzle("sudoku", &written(digits, "").replace('\n', "").replace('3', "."));
    let replies = [
        written(digits, ""),
        written("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16", " "),
        written("0 1 2 3 4 5 6 7 8 9 A B C D E F", " "),
        written("A B C D E F G H I J K L M N O P", ""),
        puzzle.drawing(&[], Screen::new(Ink::Plain, 200)).unwrap(),
    ];
    assert_all(&puzzle, Correct, &replies.map(|it| format!("I filled it in:\n{it}\nA nice one.")));
}

#[test]
fn checks_after_a_grid_do_not_replace_it() {
    let rows = rows_of(SOLUTION);
    let grid = each(&rows, |_, row| row.join(" "));
    let houses = |cell: fn(usize, usize) -> (usize, usize)| {
        let digit = |(row, column): (usize, usize)| rows[row][column].as_str();
        Vec::from_iter(
            (0..9).map(|it| Vec::from_iter((0..9).map(|at| digit(cell(it, at)))).join(" ")),
        )
    };
    let columns = houses(|column, at| (at, column));
    let boxes = houses(|it, at| (it / 3 * 3 + at / 3, it % 3 * 3 + at % 3));
    let checks = [
        each(&columns, |at, it| format!("Column {at}: {it} ok")),
        each(&columns, |_, it| it.clone()),
        each(&columns[..4], |at, it| format!("C{at}: {it}")),
        each(&boxes, |at, it| format!("- Box {at} (rows 1-3): {it} ✓")),
        each(&boxes, |at, it| format!("{at}. {it}")),
        each(&rows, |at, _| format!("Row {at}: 1,2,3,4,5,6,7,8,9 ✓")),
        each(&rows[..3], |at, row| format!("Row {at}: {} - valid", row.join(" "))),
        each(&rows, |at, row| {
            format!("Row {at}: {}\nCol {at}: {}", row.join(" "), columns[at - 1])
        }),
        "Each row has 1, 2, 3, 4, 5, 6, 7, 8, 9.".to_owned(),
        format!("It keeps the givens of {SUDOKU}"),
    ];
    for before in ["Solution:", "Final answer:"] {
        let replies =
            checks.each_ref().map(|check| format!("{before}\n{grid}\n\nChecking:\n{check}"));
        assert_all(&sudoku(), Correct, &replies);
    }
}

#[test]
fn a_row_in_the_working_is_no_part_of_the_grid() {
    let grid = "3 4 1 2\n1 2 3 4\n4 3 2 1\n2 1 4 3";
    let replies = [format!("Row 4: 2 1 4 3\n\n{grid}"), format!("{grid}\n\nIt ends 2 1 4 3.")];
    assert_all(&puzzle("sudoku", "3....2..4..1..4."), Correct, &replies);
}

#[test]
fn a_grid_with_a_cell_or_a_row_too_many_is_wrong() {
    let grid = each(&rows_of(SOLUTION), |_, row| row.join(" "));
    let replies = [
        format!("{SOLUTION}1"),
        format!("7 {grid}"),
        format!("{grid} 7"),
        format!("{grid}\n4 8 5 9 6 3 7 1 2"),
        format!("{SOLUTION}\nCorrection: {}", &SOLUTION[1..]),
    ];
    assert_all(&sudoku(), Wrong, &replies);
}

#[test]
fn queens_keep_their_way_up_and_their_number() {
    let right = [
        "Given b1, place them on b1, d2, f3, a4, c5 and e6. Then c5 and d2 are safe.",
        "b1 d2 f3 a4 c5 e6\nAdded: d2, f3, a4, c5, e6",
        "b1 d2 f3 a4 c5 e6\n\nChecks:\n- b1 and d2 differ\n- b1 and f3 differ\n- b1 and a4 differ",
        "\\boxed{[1, 3, 5, 0, 2, 4]}",
        "<answer>2 4 6 1 3 5</answer>",
        "\\boxed{b_1,\\ d_2,\\ f_3,\\ a_{4},\\ c_5,\\ e_6}",
        "Given: b1.\nAdd queens at: d2, f3, a4, c5, e6.",
        "```python\nqueens = ['b1', 'd2', 'f3', 'a4', 'c5', 'e6']\nprint(queens or 'No solution')\n```",
        "(b,1), (d,2), (f,3), (a,4), (c,5), (e,6)",
        "1. b1 (given)\n2. d2 (c2 and a2 are attacked)\n3. f3\n4. a4\n5. c5\n6. e6",
        "Row 1: ....Q.\nRow 2: ..Q...\nRow 3: Q.....\nRow 4: .....Q\nRow 5: ...Q..\nRow 6: .Q....",
        "....Q.\n..Q...\nQ.....\n.....Q\n...Q..\n.Q....\nThat is (1,5), (2,3), (3,1), (4,6), (5,4), (6,2).",
    ];
    assert_all(&queens(), Correct, &right);
    let wrong = [
        ".Q....\n...Q..\n.....Q\nQ.....\n..Q...\n....Q.",
        "d2 f3 a4 c5 e6",
        "b1 d2 f3 a4 c5 e6 g7",
        "There is a queen on b1.",
        "Given: b1.\nAdd queens at: d2, f3, c4, a5, e6.",
        "b1 d2 f3 a4 c5 e6. No, the answer is b1 d2 f3.",
    ];
    assert_all(&queens(), Wrong, &wrong);
}

#[test]
fn paths_are_told_from_jumps_and_from_the_question() {
    let tiny = puzzle("rockse", "grid,jumps\n\"[[1,9],[2,3]]\",\"[(0,1),(1,0)]\"");
    let right = [
        "1. (0,0)\n2. (1,0)\n3. (1,1)",
        "With jumps [(0,1),(1,0)] the path is [(0,0), (1,0), (1,1)], of weight 6.",
        "Try (0,0) -> (0,1) -> (1,1). Better: (0, 0) → (1, 0) → (1, 1). It ends at (1,1).",
        "[[0,0],[1,0],[1,1]] is the lightest from (0,0) to (1,1)",
        "- Path: (0,0) → (1,0) → (1,1)\n- Jumps: (1,0), (0,1)\n- Weight: 6",
        "Start at (0,0), move down to (1,0), then right to (1,1).",
        "(0,0)[1] → (1,0)[2] → (1,1)[3] weighs 6, while (0,0) → (0,1) → (1,1) weighs 13.",
        "| Cell | Jump |\n|-|-|\n| (0,0) | (1,0) |\n| (1,0) | (0,1) |\n| (1,1) | |",
        "I get (6, [(1,0), (0,1)]) in the end.",
        "<answer>(0,0) (1,0) (1,1)</answer> So the final answer is 6.",
        "(0,0) (1,0) (1,1). There is no path lighter than that.",
        "(0,0) (1,0) (1,1)\n\nThe top way (0,0) -> (0,1) -> (1,1) costs 13, which is worse.",
        "(0,0) (1,0) (1,1). The goal is unreachable in one jump.",
    ];
    assert_all(&tiny, Correct, &right);
    assert_all(&tiny, Legal, &["(0,0) → (0,1) → (1,1)"]);
    assert_all(
        &tiny,
        Wrong,
        &["(5, [(1,0), (0,1)])", "It starts at (0,0) :)", "(0,0) (1,0) (1,1) (2,1)"],
    );
    let wall = puzzle("rockse", "grid,jumps\n\"[[1,None],[None,1]]\",\"[(0,1),(1,0)]\"");
    assert_all(
        &wall,
        Correct,
        &[
            "I get (INFINI, []).",
            "\\boxed{[]}",
            "There is no path from (0,0) to (1,1).",
            "The goal is unreachable.",
        ],
    );
}

#[test]
fn moves_are_told_from_positions() {
    let game = "1. (1,1) → (1,0)\n2. (2,0) → (0,0)";
    let replies = [
        format!("Pawns: [(2,0), (1,1)]\n{game}\nFinal position: (0,0), (1,0)"),
        format!("{game}\n\nThe jump (2,0) → (0,0) is legal. None is left: []"),
        game.replace('\n', "\nBoard: (2,0), (1,0)\n") + "\nBoard: (0,0), (1,0)",
        game.replace('\n', "\n- New position: [(2,0),(1,0)]\n\n"),
        game.replace('\n', ", pawns: (2,0), (1,0)\n"),
        game.replace('\n', "\nBoard after move 1:\n```\n. . .\nX . .\nX . .\n```\n"),
        "(1,1) → (1,0)\nPawns: (2,0), (1,0)\n(2,0) → (0,0)".to_owned(),
    ];
    assert_all(&halma(), Correct, &replies);
}

#[test]
fn words_are_told_from_prose() {
    let board = puzzle("boggle", "board,lexicon\ncat/ore/dns,en");
    for reply in [
        "- CAT (1 point)\n- CORE (1 point)\n- RATE (1 point)",
        "I found these words: cat, core, rate.",
        "The words are cat, core and rate.",
        "Here they are:\n1. cat\n2. **core**\n3. rate\n\nThat is all of them.\nThanks",
        "Board:\n```\ncat\nore\ndns\n```\nSo the list is ['cat', 'core', 'rate'].",
        "C A T\nO R E\nD N S\n\nWords\ncat\ncore\nrate\n\nTotal: 3 points",
        "- cat\n  - Path: (0,0), (0,1)\n- core\n- rate\n\nNote: words need three letters",
        r#"[{"word": "cat", "points": 1}, {"word": "core"}, {"word": "rate"}]"#,
        "Words: cat, core, rate\nLongest: core, rate",
        "Valid words:\n- cat\n- core\n- rate\n\nNot on the board:\n- dog\n- pig",
        "Mots trouvés : cat, core et rate. ",
        "cat, core, rate\n\nI could not find any more words.",
        "dog, pig\n<answer>cat core rate</answer>",
        "{\"words\": [\"cat\", \"core\", \"rate\"]}",
    ] {
        let mark = mark(&board, reply);
        let found = mark.extracted.as_deref().map(str::to_lowercase);
        assert_eq!((mark.verdict, found.as_deref()), (Legal, Some("cat core rate")), "{reply}");
    }
    for reply in ["I cannot find any word.", "Sure, here goes.", "Done.", "C A T\nO R E\nD N S"] {
        assert_eq!(mark(&board, reply).extracted, None, "{reply}");
    }
}
