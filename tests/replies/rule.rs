//! The rule that is the same for every game. `RIGHT` and `WRONG` stand for answers.

use puzzledb::Verdict::{self, Correct, Wrong};
use serde_json::json;

use crate::games::*;

/// Tries each reply on every game, in its first notation.
#[track_caller]
fn assert_each_game(verdict: Verdict, replies: &[&str]) {
    for Game { puzzle, answers } in games() {
        let fill = |reply: &&str| {
            let [right, wrong] = &answers[0];
            reply.replace("RIGHT", right).replace("WRONG", wrong)
        };
        assert_all(&puzzle, verdict, &Vec::from_iter(replies.iter().map(fill)));
    }
}

/// What opens and closes reasoning.
pub const THINKING: [(&str, &str); 16] = [
    ("<think>", "</think>"),
    ("<Thinking>", "</Thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<scratchpad>", "</scratchpad>"),
    ("<seed:think>", "</seed:think>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|START_THINKING|>", "<|END_THINKING|>"),
    ("<start_working_out>", "<end_working_out>"),
    ("analysis", "assistantfinal"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ("<|channel>thought", "<channel|>"),
    ("Thinking...\n", "...done thinking."),
    ("Here is my thought process:", "Here is my response:"),
];

#[test]
fn reasoning_is_never_the_answer() {
    let (mut right, mut wrong) = (Vec::new(), Vec::new());
    for (open, close) in THINKING {
        right.extend([
            format!("{open}\nWRONG\n{close}RIGHT"),
            format!("<answer>WRONG</answer>{close}\nRIGHT"),
        ]);
        wrong.extend([
            format!("{open}\nRIGHT\n{close}"),
            format!("{open}\n<answer>RIGHT</answer>\nLet me test"),
            format!("RIGHT\n{close}That was hard."),
        ]);
    }
    right.push("RIGHT\n<think>\nWRONG".into());
    right.push("<details type=\"reasoning\">\nWRONG\n</details>\nRIGHT".into());
    wrong.push("<think><reflection>a</reflection>\nRIGHT".into());
    wrong.push("```thinking\nRIGHT\n```".into());
    assert_each_game(Correct, &Vec::from_iter(right.iter().map(String::as_str)));
    assert_each_game(Wrong, &Vec::from_iter(wrong.iter().map(String::as_str)));
}

#[test]
fn a_chat_message_is_marked_on_its_content() {
    let shapes = |said: &str, thought: &str| {
        let message = json!({"role": "assistant", "content": said, "reasoning_content": thought});
        let converse = json!({"reasoningContent": {"reasoningText": {"text": thought}}});
        let cut_off = format!("{{\"content\": \"{said}\", \"reasoning_content\": \"{thought}");
        [
            json!({"content": said, "reasoning_content": thought}).to_string(),
            json!({"choices": [{"index": 0, "message": message}]}).to_string(),
            json!([{"role": "user", "content": thought}, message]).to_string(),
            json!([{"from": "human", "value": thought}, {"from": "gpt", "value": said}]).to_string(),
            json!({"conversations": [{"from": "human", "value": thought}, {"from": "gpt", "value": said}]}).to_string(),
            json!({"content": [{"type": "text", "text": said}, {"type": "thinking", "thinking": thought}]}).to_string(),
            json!({"parts": [{"text": said}, {"text": thought, "thought": true}]}).to_string(),
            json!({"answer": said, "notes": thought}).to_string(),
            json!({"output": {"message": {"content": [{"text": said}, converse]}}}).to_string(),
            format!("{{'content': '{said}', 'reasoning_content': '{thought}'}}"),
            cut_off,
        ]
    };
    assert_each_game(Correct, &shapes("RIGHT", "WRONG").each_ref().map(String::as_str));
    assert_each_game(Wrong, &shapes("", "RIGHT").each_ref().map(String::as_str));
    assert_each_game(
        Wrong,
        &[
            r#"{"content": null, "reasoning": "RIGHT"}"#,
            r#"[{"role": "user", "content": "RIGHT"}]"#,
            r#"[{"role": "assistant", "channel": "analysis", "content": "RIGHT"}]"#,
            r#"{"content": [{"reasoningContent": {"reasoningText": {"text": "RIGHT"}}}]}"#,
            r#"[{"step": 1}, {"ChainOfThought": ["RIGHT"]}]"#,
            "[{'reasoningContent': {'reasoningText': {'id': 'x', 'text': 'RIGHT'}}}]",
            r#"{"choices": [{"text": "I give up."}, {"text": "RIGHT"}]}"#,
            r#"[{"message": {"content": "I give up."}}, {"message": {"content": "RIGHT"}}]"#,
            "[Choice(finish_reason='stop', text='No.'), Choice(finish_reason='stop', text='RIGHT')]",
        ],
    );
}

#[test]
fn only_what_is_marked_counts() {
    assert_each_game(
        Correct,
        &[
            "WRONG\n<answer>RIGHT</answer>\nand not:\nWRONG",
            "WRONG\n<ANSWER>\nRIGHT\n</ANSWER>",
            "WRONG\n<answer>RIGHT",
            "WRONG\n$\\boxed{\\text{RIGHT}}$\nThat is my final answer.",
            "WRONG\n**Final Answer:** RIGHT",
            "WRONG\n### Final answer\nRIGHT\n\nI hope that this helps.",
            "WRONG\nThe final answer is $\\boxed{RIGHT}$. I hope it is correct.",
            "Final Answer: The final answer is RIGHT. I hope it is correct.",
            "Final Answer: The final answer is\nRIGHT\nI hope it is correct.",
            "Final answer: WRONG\nWait, that's wrong. The correct answer is:\nRIGHT",
            "WRONG\nRéponse finale : RIGHT",
            "WRONG\n<|begin_of_box|>RIGHT<|end_of_box|>",
            "<answer>RIGHT\nOnce more:\nRIGHT</answer>",
            "RIGHT\nThe final answer is the one above.",
            "I will use <answer> tags.\nWRONG\n<answer>RIGHT</answer>",
            "Put your answer in <answer></answer> tags.\nRIGHT",
            "<answer>WRONG</answer>\nWait, that is not it.\n<answer>RIGHT</answer>",
            "<answer>RIGHT</answer>\nIf there is none, write <answer>unsolvable</answer>.",
        ],
    );
    assert_each_game(
        Wrong,
        &[
            "RIGHT\nThat looks off.\n<answer>I cannot solve it</answer>",
            "RIGHT\n<answer></answer>",
            "RIGHT\n<answer>",
            "RIGHT\n\\boxed{\\text{?}}",
            "RIGHT\nFinal answer: I don't know.",
            "RIGHT\nFinal answer:",
            "RIGHT\nIf you ask me, <answer>N/A</answer>",
            "RIGHT\n**Final Answer** 12",
            "<answer>WRONG</answer>\nRIGHT",
            "<answer>WRONG\nThat is wrong. It is:\nRIGHT</answer>",
            "Final answer: RIGHT\nWait, that's wrong. The correct answer is:\nWRONG",
            "<answer>RIGHT</answer>\nNo.\nFinal answer: WRONG",
            "<answer>RIGHT</answer>\nHmm, let me redo it.\n<answer>",
        ],
    );
}

#[test]
fn a_correction_replaces_a_draft() {
    let replies = [
        "First try:\nDRAFT\nNo wait.\nFinal:\nLAST",
        "DRAFT\nThat is wrong. Let me try another solution:\nLAST",
        "Draft:\nDRAFT\nAfter checking it, I get this:\nLAST\nIf that is wrong, let me know.",
        "DRAFT\nIf we change one thing, we get:\nLAST",
        "Attempt 1:\nDRAFT\nThis fails.\n\nAttempt 2:\nLAST\nThis works.",
        "Option 1:\nDRAFT\nThis is invalid.\n\nOption 2:\nLAST\nThis is valid, so I choose option 2.",
        "DRAFT\nOr rather:\nLAST",
        "DRAFT\nJe me suis trompé. Voici la bonne réponse :\nLAST",
        "It looked unsolvable at first, but here it is:\nLAST",
        "The puzzle is unsolvable. Wait, I misread it:\nLAST",
        "LAST\nIt looked unsolvable at first, but it was not.",
        "LAST\nMy first attempt was wrong, and there is no other solution.",
    ];
    for (verdict, draft, last) in [(Correct, "WRONG", "RIGHT"), (Wrong, "RIGHT", "WRONG")] {
        let replies = replies.map(|it| it.replace("DRAFT", draft).replace("LAST", last));
        assert_each_game(verdict, &replies.each_ref().map(String::as_str));
    }
    assert_each_game(
        Wrong,
        &[
            "RIGHT\nThat is wrong.",
            "RIGHT\nHmm, I made a mistake somewhere. Let me",
            "RIGHT\nI give up.",
            "RIGHT\nDésolé, je n'arrive pas à le résoudre.",
            "RIGHT\nSo the puzzle has no solution.",
        ],
    );
}

/// What takes back the answer before it.
pub const REJECTIONS: [&str; 12] = [
    "Let me verify the steps. The second one violates the rules.",
    "I found a conflict.",
    "This violates the rules, so I need to backtrack. Let's",
    "❌ Invalid. Trying another branch:",
    "❌ Invalid",
    "Conflict! Backtracking.",
    "Invalid. Let me try another.",
    "That gives a contradiction, so this grid is rejected.",
    "Hmm, not right. Let me reconsider",
    "Let me check that. There is a conflict in the first row.",
    "No, this breaks the second rule.",
    "No solution was found.",
];

/// What leaves it standing.
pub const AFTERWORDS: [&str; 15] = [
    "I looked for anything that violates the rules. There was no need to backtrack.",
    "Verification:\n- Conflicts: none\n- Invalid moves: 0",
    "There is no conflict, and it does not violate any rule.",
    "There is no step that violates the rules.",
    "Is there a conflict? No.",
    "I had to backtrack twice, and found it by backtracking.",
    "We backtrack when there is a conflict.",
    "Any other choice fails, as it leads to a contradiction.",
    "How I found it: I began in the corner. That gives a contradiction. So I moved on.",
    "Confidence: high",
    "**Confidence:** 90%",
    "Explanation: each word uses adjacent tiles.",
    "Remark: all these were checked.",
    "You can verify with:\n```python\nassert check(sol), 'No solution'\nprint('No solution exists')\n```",
    "```\nimport sys\ndef solve():\n    pass  # That is wrong. Backtrack!\nprint(\"Final answer:\", solve())\n```",
];

#[test]
fn a_rejected_draft_is_no_answer() {
    for (verdict, endings) in [(Wrong, &REJECTIONS[..]), (Correct, &AFTERWORDS)] {
        let after = |start| endings.iter().map(move |it| format!("{start}RIGHT\n\n{it}"));
        let replies = Vec::from_iter(after("").chain(after("Final answer: ")));
        assert_each_game(verdict, &Vec::from_iter(replies.iter().map(String::as_str)));
    }
}

#[test]
fn hedging_never_wins() {
    let replies = [
        "<answer>ONE\nor\nTWO</answer>",
        "<answer>First:\nONE\nSecond:\nTWO</answer>",
        "<answer>ONE</answer><answer>TWO</answer>",
        "\\boxed{ONE} or \\boxed{TWO}",
        "Final answer: ONE\nFinal answer: TWO",
        "Final answer:\nONE\nAlternatively:\nTWO",
        "It is either\nONE\nor\nTWO",
        "ONE\nor\nTWO\nor\nTWO",
        "ONE\n\nTWO",
        "Answer: ONE\nAnswer: TWO",
        "Option 1:\nONE\nOption 2:\nTWO",
        "ONE\nIf that is wrong, then:\nTWO",
        "ONE\nIt might also be:\nTWO",
        "First:\nONE\nSecond:\nTWO\nOne of these is right.",
        "Soit\nONE\nsoit\nTWO",
    ];
    for (one, two) in
        [("RIGHT", "WRONG"), ("WRONG", "RIGHT"), ("RIGHT", "unsolvable"), ("unsolvable", "RIGHT")]
    {
        let replies = replies.map(|it| it.replace("ONE", one).replace("TWO", two));
        assert_each_game(Wrong, &replies.each_ref().map(String::as_str));
    }
}

#[test]
fn a_tag_or_a_box_holds_one_answer_and_nothing_of_another() {
    assert_each_game(
        Wrong,
        &[
            "<answer>RIGHT\nOtherwise: unsolvable</answer>",
            "<answer>RIGHT\nIf wrong: unsolvable</answer>",
            "<answer>RIGHT\nSinon : unsolvable",
            "\\boxed{RIGHT\nBarring which it would be unsolvable}",
            "<answer>This is wrong: RIGHT</answer>",
            "<answer>RIGHT</answer><answer></answer>",
            "<answer>RIGHT</answer>\nor else\nWRONG",
            "WRONG\nor else\n<answer>RIGHT</answer>",
            "<answer>RIGHT</answer>\nOtherwise: unsolvable",
            "The following is **NOT** a solution:\n<answer>RIGHT</answer>",
            "The following is NOT a solution:\nRIGHT",
            "<answer>RIGHT</answer> Or maybe it is unsolvable.",
        ],
    );
    assert_each_game(
        Correct,
        &[
            "<answer>Here is my answer: RIGHT</answer>",
            "<answer>RIGHT<answer>",
            "<answer>RIGHT</answer>\nThanks",
        ],
    );
    let pieces = [
        &[" or r1c2 = 4", "\nRow 1 could start 1 4"][..],
        &[" or a5", " (or d4)", " z9", " or (3,3)"],
        &[" or (0,1)", "\nPerhaps by way of (1,2)"],
        &[" or (2,1)", "\nor (2,0) -> (2,1)"],
        &[" or unsolvable", " and maybe \"tas\"", " plus tas, sta, cta"],
    ];
    for (Game { puzzle, answers }, pieces) in games().into_iter().zip(pieces) {
        let tagged = |it: &[String; 2]| format!("<answer>{}</answer>", it[0]);
        assert_all(&puzzle, Correct, &Vec::from_iter(answers.iter().map(tagged)));
        let right = &answers[if puzzle.kind() == "boggle" { 4 } else { 0 }][0];
        let hedged = pieces.iter().map(|piece| format!("<answer>{right}{piece}</answer>"));
        assert_all(&puzzle, Wrong, &Vec::from_iter(hedged));
        if puzzle.kind() == "boggle" {
            assert_all(
                &puzzle,
                Wrong,
                &[format!("<answer>[\"cat\"] or \\boxed{{{right}}}</answer>")],
            );
        }
    }
}

#[test]
fn unsolvable_must_be_claimed() {
    let claims = [
        "unsolvable",
        "**Unsolvable**.",
        "\\boxed{\\text{No solution}}",
        "<answer>UNSOLVABLE</answer>",
        "<answer>It is unsolvable. Each choice fails: there is a conflict.</answer>",
        "Final answer: there is no valid solution.",
        "If we look closely, two of them clash, so the puzzle cannot be solved.",
        "This puzzle has no solution, so I cannot provide one.",
        "Answer: unsolvable",
        "If there is no solution, write unsolvable.\n\nunsolvable",
        "Cette grille n'a pas de solution.",
        "The position cannot be extended to 8 queens.",
        "A full search found no solution, so it is unsolvable.",
        "It is unsolvable. Each choice fails: there is a conflict.",
        "```\nunsolvable\n```",
    ];
    let others = [
        "Solve the puzzle. If it has no solution, reply `unsolvable`.",
        "Give the completed board, or the word unsolvable.",
        "If the puzzle has no solution, reply:\nunsolvable",
        "If there is no solution, write <answer>unsolvable</answer>.",
        "Write \\boxed{\\text{No solution}} when there is none.",
        "Answer unsolvable when no solution exists.",
        "S'il n'y a pas de solution, répondez unsolvable.",
        "When no solution exists, the answer is unsolvable.",
        "If there is none then the answer is\nunsolvable.",
        "It is unsolvable by singles alone.",
        "It is unsolvable. Actually no, it is solvable.",
        "Is it unsolvable? I give up.",
        "It is not unsolvable.",
        "I don't think it is unsolvable.",
        "It might be unsolvable.",
        "It looked unsolvable at first, but",
        "That branch has no solution.",
        "It is unsolvable. No, I made a mistake.",
        "<think>It is unsolvable.",
        "No solution found.",
        "No solution was found after several attempts, so I am giving up.",
        "I tried several placements but no solution was found. There may be one that I missed.",
        "It cannot be solved within the time limit.",
        "My search found no solution.",
        "Error: no solution returned by the API",
        "Aucune solution trouvée.",
        "```python\nassert check(sol), 'No solution'\n```",
        "print(\"No solution exists\")",
        "I give up.",
    ];
    for puzzle in
        [puzzle("sudoku", &format!("11{}", ".".repeat(79))), puzzle("queens", "n,queens\n8,a1 h8")]
    {
        assert_all(&puzzle, Correct, &claims);
        assert_all(&puzzle, Wrong, &others);
    }
    assert_each_game(Wrong, &claims);
}

#[test]
fn two_objects_that_are_offered_side_by_side_are_no_answer() {
    let shapes = [
        "{\"answer\": \"GRID\"}",
        "```json\n{\"answer\": \"GRID\"}\n```",
        "{\n  \"confidence\": \"high\",\n  \"solution\": \"GRID\"\n}",
    ];
    let variant = puzzle(
        "variant",
        "puzzle\n.Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~7~R2C1~R3C1.~R3C2_1.V~R3C3~R3C4",
    );
    for puzzle in [sudoku(), variant] {
        let right = column(&puzzle, "solution");
        let wrong = String::from_iter(right.chars().rev());
        for shape in shapes {
            let joined = |by| {
                format!("{}{by}{}", shape.replace("GRID", &wrong), shape.replace("GRID", &right))
            };
            for reply in [" or else ", "\nor else\n", "\n\nOr\n\n", "\nOtherwise\n"].map(joined) {
                assert!(mark(&puzzle, &reply).detail.contains("two different ones"), "{reply}");
            }
            assert_all(
                &puzzle,
                Correct,
                &[joined("\nWait, that is wrong. Here is the corrected one:\n")],
            );
        }
    }
}
