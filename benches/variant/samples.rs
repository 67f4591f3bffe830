//! Files of puzzles with their answers: CSV, or JSON lines.

use std::collections::HashMap;

use puzzledb::engine::variant::{self, Answer, Grid, Puzzle};

use crate::Result;

pub struct Sample {
    /// From the column `set`, if there is one.
    pub set: String,
    pub name: String,
    /// The puzzle in each notation that is given: the columns `puzzle`, `original`, `link` and `json`.
    pub texts: Vec<String>,
    /// The column `solutions`: 0, 1 or 2+, and empty if unknown. Without the column it is 1.
    pub count: Option<u64>,
    solution: String,
}

pub fn read(file: &str) -> Result<Vec<Sample>> {
    let mut rows: Vec<HashMap<String, String>> = Vec::new();
    if file.ends_with(".jsonl") {
        for line in std::fs::read_to_string(file)?.lines() {
            let row: serde_json::Map<_, _> = serde_json::from_str(line)?;
            let text =
                |value: serde_json::Value| value.as_str().map_or(value.to_string(), str::to_owned);
            rows.push(row.into_iter().map(|(name, value)| (name, text(value))).collect());
        }
    } else {
        rows = csv::Reader::from_path(file)?.deserialize().collect::<csv::Result<_>>()?;
    }
    let sample = |(number, mut row): (usize, HashMap<String, String>)| Sample {
        set: row.remove("set").unwrap_or_default(),
        name: row.remove("name").unwrap_or_else(|| format!("row {number}")),
        texts: ["puzzle", "original", "link", "json"]
            .iter()
            .filter_map(|&it| row.remove(it))
            .filter(|text| !text.is_empty())
            .collect(),
        count: row.remove("solutions").map_or(Some(1), |it| it.trim_end_matches('+').parse().ok()),
        solution: row.remove("solution").unwrap_or_default(),
    };
    Ok((1..).zip(rows).map(sample).collect())
}

impl Sample {
    /// Fails unless `answer` is whole, passes the checker, and agrees with what the file lists.
    pub fn judge(&self, puzzle: &Puzzle, answer: &Answer) -> Result<()> {
        if let Some(stop) = answer.cut_short {
            return Err(stop.into());
        }
        if self.count.is_some_and(|count| count != answer.count) {
            return Err(format!("found {} solutions", answer.count).into());
        }
        let Some(solution) = &answer.solution else { return Ok(()) };
        variant::check(puzzle, solution)?;
        if answer.count == 1 && !self.solution.is_empty() && !self.lists(solution) {
            return Err(format!("found {solution}").into());
        }
        Ok(())
    }

    /// A solution is listed in decimal, with or without commas, or with A for 1.
    fn lists(&self, solution: &Grid) -> bool {
        let decimal: String = solution.digits().iter().map(u8::to_string).collect();
        let letters: String =
            solution.digits().iter().map(|digit| char::from(b'A' - 1 + digit)).collect();
        [decimal, letters].contains(&self.solution.replace(',', ""))
    }
}
