//! Tasks, and the reward for right and wrong replies to them.

use std::time::{Duration, Instant};

use puzzledb::engine::halma::{self, Jumps};
use puzzledb::{
    CheckOptions, GenerateOptions, Kind, Language, Monitor, Puzzle, ReadOptions, Result, Scorer,
    Source, Table, TaskOptions, Value, ValueRef,
};

pub const LEVELS: [&str; 5] = ["easy", "medium", "hard", "expert", "extreme"];
const LANGUAGES: [Language; 2] = [Language::English, Language::French];

#[derive(Debug)]
pub struct Task {
    kind: &'static Kind,
    pub puzzle: String,
    pub prompt: String,
    pub answer: String,
    pub level: String,
    /// Empty if there is none.
    pub trace: String,
}

impl Task {
    /// The reward and the credit of a reply, which must be the same with the reference as without.
    #[track_caller]
    pub fn earns(&self, reply: &str) -> (f64, f64) {
        let scorer = Scorer::new(self.kind);
        let [with, without] = [Some(&*self.answer), None].map(|answer| {
            let reward = |scorer: &Scorer| scorer.reward(&self.puzzle, answer, reply).unwrap();
            (reward(&scorer), reward(&scorer.clone().partial()))
        });
        assert_eq!(with, without, "{reply} to {self:#?}");
        with
    }

    #[track_caller]
    fn is_sound(&self) {
        for reply in [
            self.answer.clone(),
            tagged(&self.answer),
            self.prompt.clone() + &tagged(&self.answer),
            format!("<think>reason='<analysis></think>{}", self.answer),
        ] {
            assert_eq!(self.earns(&reply), (1.0, 1.0), "{reply} to {self:#?}");
        }
        assert_eq!(self.earns(&self.prompt), (0.0, 0.0), "{self:#?}");
        assert!(self.trace.is_empty() || self.earns(&self.trace) == (1.0, 1.0), "{self:#?}");
    }
}

fn tagged(answer: &str) -> String {
    format!("\nHere it is.\n<answer>{answer}</answer>")
}

/// `flags` are written `name=value name=value`.
pub fn generated(kind: &str, flags: &str, count: u64) -> Vec<Puzzle> {
    let mut options = GenerateOptions::default();
    (options.count, options.seed) = (Some(count), 1);
    let flag = |flag: &str| flag.split_once('=').map(|(name, value)| (name.into(), value.into()));
    options.flags = flags.split(' ').filter_map(flag).collect();
    Kind::named(kind).unwrap().generate(&options, &Monitor::default()).unwrap()
}

pub fn read(kind: &str, text: &str) -> Vec<Puzzle> {
    let (kind, source) = (Kind::named(kind).unwrap(), Source::text("given", text));
    kind.read(&source, &ReadOptions::default(), &Monitor::default()).unwrap()
}

/// With traces.
pub fn try_tasks(puzzles: &[Puzzle], language: Language) -> Result<Vec<Task>> {
    let (kind, mut options, mut table) =
        (Kind::named(puzzles[0].kind())?, TaskOptions::default(), Table::default());
    (options.language, options.traces) = (language, true);
    kind.tasks(puzzles, &options, &Monitor::default(), &mut table)?;
    let task = |row: &Vec<Value>| {
        let text = |at: usize| {
            row.get(at).and_then(|it| ValueRef::from(it).text().ok()).unwrap_or_default().to_owned()
        };
        Task {
            kind,
            puzzle: text(2),
            prompt: text(3),
            answer: text(4),
            level: text(5),
            trace: text(6),
        }
    };
    Ok(table.rows.iter().map(task).collect())
}

pub fn tasks(puzzles: &[Puzzle]) -> Vec<Task> {
    try_tasks(puzzles, Language::English).unwrap()
}

fn sound_tasks(puzzles: &[Puzzle]) -> Vec<Task> {
    let [english, french] = LANGUAGES.map(|language| try_tasks(puzzles, language).unwrap());
    for (english, french) in english.iter().zip(&french) {
        english.is_sound();
        french.is_sound();
        assert!(english.answer == french.answer && french.prompt.contains("Terminez"));
        let [english, french] = [english, french].map(|task| task.trace.lines().count());
        assert_eq!(english, french);
    }
    english
}

/// The answer without its last cell, word, queen or move; and with its first two digits or letters exchanged.
fn spoilt(answer: &str) -> [String; 2] {
    let cut = answer.rfind(if answer.contains("->") { '(' } else { ' ' }).unwrap_or(0);
    let mut symbols = answer.char_indices().filter(|(_, it)| it.is_alphanumeric());
    let (at, first) = symbols.next().unwrap();
    let (other, second) = symbols.find(|(_, it)| *it != first).unwrap();
    let (between, rest) = (&answer[at + 1..other], &answer[other + 1..]);
    [answer[..cut].to_owned(), format!("{}{second}{between}{first}{rest}", &answer[..at])]
}

#[test]
fn at_every_level_of_every_kind_the_reference_earns_1_and_the_prompt_or_a_wrong_answer_0() {
    for (kind, level) in
        Kind::all().iter().flat_map(|kind| LEVELS.map(|level| (kind.name(), level)))
    {
        let count =
            if ["halma", "variant"].contains(&kind) && level.starts_with("ex") { 2 } else { 6 };
        let tasks = sound_tasks(&generated(kind, &format!("level={level}"), count));
        assert_eq!(tasks.len() as u64, count);
        assert!(tasks.iter().all(|it| it.level == level && !it.trace.is_empty()), "{tasks:#?}");
        for [task, other] in tasks.array_windows() {
            for wrong in
                [&spoilt(&task.answer)[..], &[other.answer.clone(), "unsolvable".into()]].concat()
            {
                assert_eq!(task.earns(&tagged(&wrong)).0, 0.0, "{wrong} to {task:#?}");
            }
        }
    }
}

#[test]
fn other_sizes_and_rules_make_sound_tasks() {
    for (kind, flags, count) in [
        ("rockse", "size=5x7 holes=0.3", 30),
        ("rockse", "size=1x2", 3),
        ("sudoku", "size=4", 5),
        ("sudoku", "size=6", 5),
        ("sudoku", "size=12 clues=110", 2),
        ("sudoku", "size=16 clues=220", 1),
        ("boggle", "dice=en", 60),
        ("boggle", "dice=en level=easy", 60),
        ("boggle", "dice=en5", 3),
        ("queens", "n=8 placed=3 random=", 30),
        ("queens", "n=30", 2),
        ("queens", "n=100", 1),
        ("halma", "size=5 pawns=5 jumps=long", 10),
        ("variant", "size=6 rules=jigsaw,thermo", 3),
        ("variant", "rules=windoku,odd-even level=easy", 1),
    ] {
        assert_eq!(
            sound_tasks(&generated(kind, flags, count)).len() as u64,
            count,
            "{kind} {flags}"
        );
    }
}

#[test]
fn to_say_that_there_is_no_solution_is_right_only_if_so() {
    let clash = format!("11{}", ".".repeat(79));
    for (kind, text) in [
        ("sudoku", &*clash),
        ("queens", "n,queens\n3,\n8,a1 b2\n4,a1"),
        ("rockse", "grid,jumps\n\"[[1,2],[3,4]]\",\"[(0,1)]\""),
        ("variant", ".Shape~4x4.Cage~2~R1C1~R1C2"),
    ] {
        for task in sound_tasks(&read(kind, text)) {
            assert_eq!(task.answer, "unsolvable");
            assert_eq!(task.earns("This puzzle has no solution."), (1.0, 1.0));
            assert_eq!(task.earns("I found no solution in time."), (0.0, 0.0));
        }
    }
}

#[test]
fn wrong_replies_earn_nothing() {
    for kind in Kind::all() {
        let tasks = tasks(&generated(kind.name(), "level=easy", 2));
        let (task, right, other) = (&tasks[0], &tasks[0].answer, &tasks[1].answer);
        for reply in [
            String::new(),
            "I give up.".to_owned(),
            "There is no solution.".to_owned(),
            tagged("unsolvable"),
            tagged(""),
            tagged(&task.puzzle),
            format!("<think>{}", tagged(right)),
            format!("<answer>\n{other}\n</answer> or <answer>\n{right}\n</answer>"),
            tagged(right) + &tagged("I cannot solve it"),
            "<answer>(((\0\u{feff}[[".repeat(20_000),
        ] {
            assert_eq!(task.earns(&reply), (0.0, 0.0), "{reply:.300} to {task:#?}");
        }
    }
}

#[test]
fn a_legal_answer_that_is_not_the_best_earns_only_credit() {
    for (kind, puzzle, reply) in [
        ("rockse", "grid,jumps\n\"[[1,2],[3,4]]\",\"[(0,1),(1,0)]\"", "(0,0) -> (1,0) -> (1,1)"),
        ("halma", "3,short,[(0,1)]", "(0,1) -> (1,1)\n(1,1) -> (1,0)\n(1,0) -> (0,0)"),
        ("boggle", "board,lexicon\nte/as,en", r#"["tea", "seat", "eat"]"#),
        ("boggle", "board,lexicon\nte/as,en", r#"["TEA", "seat", "eat", "eat", "tsae"]"#),
    ] {
        let (reward, credit) = tasks(&read(kind, puzzle))[0].earns(&tagged(reply));
        assert!(reward == 0.0 && 0.0 < credit && credit < 1.0, "{kind}: {reward} {credit}");
    }
}

#[test]
fn any_right_answer_earns_1_and_a_count_of_them_nothing() {
    let task = &tasks(&read("queens", "n,queens\n4,"))[0];
    assert_eq!(
        ["b1 d2 a3 c4", "c1 a2 d3 b4", "2"].map(|it| task.earns(&tagged(it)).0),
        [1.0, 1.0, 0.0]
    );
    let task = &tasks(&read("sudoku", &".".repeat(16)))[0];
    assert_eq!((&*task.level, &*task.trace), ("", ""));
    for grid in ["1234 3412 2143 4321", "4321 2143 3412 1234"] {
        assert_eq!(task.earns(&tagged(&grid.replace(' ', "\n"))).0, 1.0);
    }
}

#[test]
fn a_list_of_words_may_have_escapes_and_repeats() {
    let task = &tasks(&read("boggle", "board,lexicon\nte/as,en"))[0];
    for list in [task.answer.replace('e', "\\u00e9"), task.answer.replace(']', ", \"Tea\"]")] {
        assert_eq!(task.earns(&tagged(&list)), (1.0, 1.0), "{list}");
    }
    let (scorer, puzzle) = (Scorer::new(task.kind), r#"{"board":"añ/os","lexicon":"es"}"#);
    let reward = |list| scorer.reward(puzzle, Some(r#"["año"]"#), &tagged(list)).unwrap();
    assert_eq!([r#"["a\u00f1o"]"#, r#"["ano"]"#].map(reward), [1.0, 0.0]);
}

#[test]
fn what_is_unproved_or_leaves_nothing_to_do_is_no_task() {
    for (kind, text, why) in [
        ("halma", "4,short,[(0,0)]", "tidy already"),
        ("rockse", "grid,jumps\n[[1]],\"[(0,1)]\"", "starts on its goal"),
        ("sudoku", "1234341221434321", "no blank"),
        ("queens", "n,queens\n4,b1 d2 a3 c4", "no queen left"),
        ("boggle", "board,lexicon\nxx/xx,en", "no word"),
        ("boggle", "board,lexicon\nte/as,mine", "no lexicon `mine`"),
    ] {
        let fault = try_tasks(&read(kind, text), Language::English).unwrap_err().to_string();
        assert!(fault.contains("found no task") && fault.contains(why), "{fault}");
    }
}

#[test]
fn a_puzzle_or_a_reference_that_is_at_fault_is_an_error() {
    for kind in ["rockse", "sudoku", "halma", "variant"] {
        let (tasks, scorer) =
            (tasks(&generated(kind, "level=medium", 2)), Scorer::new(Kind::named(kind).unwrap()));
        let fault = |puzzle, answer| {
            scorer.reward(puzzle, answer, &tasks[1].answer).unwrap_err().to_string()
        };
        assert!(fault("nonsense", None).starts_with("the puzzle: "));
        assert!(
            fault(&tasks[0].puzzle, Some("(9,9) -> (9,8)")).contains("does not fit the puzzle")
        );
    }
}

#[test]
fn a_large_position_is_not_solved_to_mark_a_reply_that_tidies_nothing() {
    let pawns = halma::start(1, 15, 20, Jumps::Short).unwrap();
    let pawns = Vec::from_iter(pawns.pawns().iter().map(|it| [it.x, it.y]));
    let (kind, start) = (Kind::named("halma").unwrap(), Instant::now());
    let puzzle = format!(r#"{{"size":15,"jumps":"short","pawns":{pawns:?}}}"#);
    for reply in ["I give up.", "unsolvable", "(0,0) -> (0,1)"].repeat(20) {
        assert_eq!(Scorer::new(kind).reward(&puzzle, None, reply).unwrap(), 0.0);
    }
    let mut options = CheckOptions::default();
    options.extract = true;
    let answers = Vec::from_iter((0..20).map(|_| (read("halma", &puzzle).remove(0), "I give up.")));
    let marks = kind.check(&answers, &options, Some(1), &Monitor::default()).unwrap();
    // One search takes seconds.
    assert!(marks.iter().all(|mark| mark.malformed) && start.elapsed() < Duration::from_secs(20));
}

/// Empty reasoning at its end keeps a reply from the short cut, and changes nothing else.
#[test]
fn the_short_cut_for_a_tagged_grid_agrees_with_the_whole_rule() {
    #[rustfmt::skip]
    const PIECES: [&str; 24] = [
        "", "Here it is: ", "<think>", "</think>", "<think>a < b</think>\n", "<reasoning>", "analysis ", "```python\nprint(1)\n",
        "```", "Final answer: ", "<answer>unsolvable</answer> or ", "<answer>", "\\boxed{", "{\"reasoning\": \"", "finish_reason=",
        "It has no solution. ", "I give up. ", "If unsure, write ", "and not ", "[think]", "<|channel|>analysis", "<details>think",
        "Thinking...\n", "One of these: ",
    ];
    let (mut right, mut all) = (0, 0);
    for (kind, flags) in [("sudoku", "size=9"), ("variant", "size=4")] {
        let task = &tasks(&generated(kind, flags, 1))[0];
        let (answer, scorer) = (&task.answer, Scorer::new(task.kind).partial());
        let in_order = Vec::from_iter(
            answer.lines().map(|_| &"1 2 3 4 5 6 7 8 9"[..answer.find('\n').unwrap()]),
        );
        for grid in [answer.clone(), answer.replacen('1', "2", 1), in_order.join("\n")] {
            let reward = |reply: &str| scorer.reward(&task.puzzle, Some(answer), reply).unwrap();
            assert_eq!(reward(&grid), reward(&format!("{grid}\n\nDone.")));
            let tag = format!("<answer>\n{grid}\n</answer>");
            assert_eq!(reward(&format!("{tag}\nor else\n{}", answer.replacen('2', "1", 1))), 0.0);
            let around =
                |(a, b)| [format!("{a}{b}{tag}"), format!("{a}{tag}{b}"), format!("{tag}{a}{b}")];
            for reply in PIECES.iter().flat_map(|a| PIECES.map(|b| (a, b))).flat_map(around) {
                let (short, whole) =
                    (reward(&reply), reward(&format!("{reply}<scratch></scratch>")));
                assert_eq!(short, whole, "{reply}");
                (right, all) = (right + usize::from(short == 1.0), all + 1);
            }
        }
    }
    assert!(all / 12 < right && right < all / 3, "{right} of {all}");
}

#[test]
fn a_variants_prompt_lists_every_cell_of_every_rule() {
    let puzzles = read("variant", &std::fs::read_to_string("data/variant.csv").unwrap());
    for task in sound_tasks(&puzzles) {
        let puzzle: puzzledb::engine::variant::Puzzle = task.puzzle.parse().unwrap();
        let lists = puzzle.rules().iter().map(|rule| &rule.cells).chain(puzzle.layout().regions());
        for cells in lists.filter(|cells| !cells.is_empty()) {
            let list = Vec::from_iter(cells.iter().map(ToString::to_string)).join(" ");
            assert!(task.prompt.contains(&format!(" {list}\n")), "{list} in {}", task.prompt);
        }
        assert!(!task.prompt.contains('{'));
    }
    let prompt = &tasks(&generated("variant", "rules=windoku level=easy", 1))[0].prompt;
    let windows = Vec::from_iter(
        prompt.lines().filter_map(|line| Some((line.strip_prefix("- ")?.get(..4)?, line.len()))),
    );
    assert_eq!(windows, ["R2C2", "R2C6", "R6C2", "R6C6"].map(|first| (first, 46)));
}
