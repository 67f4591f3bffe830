//! N-Queens as a task.

use puzzledb_engine::queens::{Position, Square, check};

use super::game::Queens;
use super::puzzle::Answer;
use super::search::{Line, Search, Step};
use crate::draw::Printable;
use crate::game::{
    Arrays, Askable, Case, Game, Judge, Judgement, Level, Symmetric, TaskKeys, ToArrays, misfit,
};
use crate::model::{Error, Language, Outcome, Result, bail};

/// The largest board that a prompt draws: its columns have one letter each.
const LARGEST_DRAWN: u32 = 26;

/// The largest that has arrays.
const LARGEST_ARRAY: usize = 1024;

impl Askable for Queens {
    const ARRAYS: Option<ToArrays<Position>> = Some(arrays);

    fn level(case: &Case<Self>, _: &Outcome<Answer>) -> Result<Option<Level>> {
        Ok(Search::of(case.puzzle).map(|search| search.level()))
    }

    fn prompt(case: &Case<Self>, language: Language) -> Result<String> {
        let (position, size) = (case.puzzle, case.puzzle.size() as u32);
        if check::solution(position, position.queens()).is_ok() {
            bail!("it has no queen left to place");
        }
        let (rules, last) = (Self::rules(language), column_name(size - 1));
        let past_z =
            language.pick(" After z come aa, ab and so on.", " Après z viennent aa, ab, etc.");
        let past_z = if size > LARGEST_DRAWN { past_z } else { "" };
        let mut lines = vec![language.pick(
            format!(
                "Place {size} queens on a {size}x{size} board so that none attacks another. {rules} A square is named by \
                 its column, from a to {last}, and then its row, from 1 to {size}.{past_z}\n"
            ),
            format!(
                "Placez {size} reines sur un échiquier {size}x{size} sans qu'aucune en attaque une autre. {rules} Une case \
                 est nommée par sa colonne, de a à {last}, puis par sa ligne, de 1 à {size}.{past_z}\n"
            ),
        )];
        if size <= LARGEST_DRAWN {
            lines.extend((0..size).rev().map(|rank| {
                let has = |file| position.queens().contains(&Square { rank, file });
                let row =
                    String::from_iter((0..size).map(|file| if has(file) { " Q" } else { " ." }));
                format!("{:>2}{row}", rank + 1)
            }));
            lines.push(format!("   {}\n", Vec::from_iter((0..size).map(column_name)).join(" ")));
        }
        lines.push(match position.queens() {
            [] => language.say("The board starts empty.", "L'échiquier est vide au départ."),
            _ => format!("{} {position}", language.pick("Already on the board:", "Déjà posées :")),
        });
        lines.push(language.pick(
            format!("\nWrite the squares of all {size} queens, with those already on the board, between spaces."),
            format!("\nÉcrivez les cases des {size} reines, y compris celles déjà posées, séparées par des espaces."),
        ));
        Ok(lines.join("\n"))
    }

    fn imported(position: &Position, solution: &str) -> Option<Answer> {
        let full = Position::parse(position.size(), solution).ok()?;
        check::solution(position, full.queens()).ok()?;
        Some(Answer { solution: Some(full.to_string()), ..Answer::default() })
    }

    fn reference(_: &Case<Self>, best: &Answer) -> Result<String> {
        best.solution.clone().ok_or_else(|| Error::input("its result has no solution"))
    }

    fn keys(position: &Position, reference: Option<&str>) -> Result<Vec<TaskKeys>> {
        let solution = full_board(position, reference)?.as_ref().and_then(Self::least_key);
        Ok(vec![TaskKeys { kind: Self::NAME, puzzle: Self::least_key(position), solution }])
    }

    fn trace(
        case: &Case<Self>,
        best: &Outcome<Answer>,
        language: Language,
    ) -> Result<Option<Vec<String>>> {
        let goal = full_board(case.puzzle, best.answer.solution.as_deref())?;
        let Some(search) = Search::ending_in(case.puzzle, goal.as_ref()) else { return Ok(None) };
        let opening = match search.steps[..] {
            [] => language.say(
                "Two of the placed queens attack each other.",
                "Deux des reines déjà posées s'attaquent.",
            ),
            _ => language.say(
                "Each row and each column needs a queen. A square is open if no queen attacks it. Each time, take the \
                 empty row or column with the fewest open squares.",
                "Il faut une reine par ligne et par colonne. Une case est libre si aucune reine ne l'attaque. Prenons \
                 chaque fois la ligne ou la colonne vide qui a le moins de cases libres.",
            ),
        };
        let closing = match search.solution() {
            Some(_) => {
                language.say("Every row now has its queen.", "Chaque ligne a maintenant sa reine.")
            }
            None => language.say(
                "Nothing is left to try, so there is no solution.",
                "Il ne reste rien à essayer, donc il n'y a pas de solution.",
            ),
        };
        let steps = search.steps.iter().map(|step| sentence(step, language));
        Ok(Some([opening].into_iter().chain(steps).chain([closing]).collect()))
    }

    /// The prompt asks for squares, so the number of solutions is no answer.
    fn mark(case: &Case<Self>, _: Option<&str>, answer: &str) -> Result<Judgement> {
        match Square::parse_list(answer) {
            Ok(_) => Self::check(case, None, answer),
            Err(fault) => Ok(Judgement::malformed(fault.to_string())),
        }
    }
}

fn full_board(position: &Position, solution: Option<&str>) -> Result<Option<Position>> {
    solution.map(|it| Position::parse(position.size(), it).map_err(misfit)).transpose()
}

fn column_name(file: u32) -> String {
    Square { rank: 0, file }.file_name()
}

fn sentence(step: &Step, language: Language) -> String {
    let (line, open, tried) = match step {
        Step::Look(Line::Row(rank), open, tried) => {
            (format!("{} {}", language.pick("Row", "La ligne"), rank + 1), open, tried)
        }
        Step::Look(Line::Column(file), open, tried) => (
            format!("{} {}", language.pick("Column", "La colonne"), column_name(*file)),
            open,
            tried,
        ),
        Step::Back { failed, next } => {
            return language.pick(
                format!("So {failed} fails. Take it back, with any queens placed since, and place {next}."),
                format!("Donc {failed} échoue. Retirons-la, avec les reines posées depuis, et posons {next}."),
            );
        }
    };
    let all = Vec::from_iter(open.iter().map(Square::to_string)).join(", ");
    match tried {
        None => format!("{line} {}.", language.pick("has no open square", "n'a aucune case libre")),
        Some(only) if open.len() == 1 => language.pick(
            format!("{line} has only {only} open, so place {only}."),
            format!("{line} n'a que {only} de libre, donc posons {only}."),
        ),
        Some(first) => language.pick(
            format!("{line} has {all} open. As a guess, place {first}."),
            format!("{line} a {all} de libres. Pour essayer, posons {first}."),
        ),
    }
}

/// 1 for a queen, with row 1 first.
fn arrays(position: &Position, solution: Option<&str>) -> Result<Arrays> {
    let size = position.size();
    if size > LARGEST_ARRAY {
        bail!("a board in an array has at most {LARGEST_ARRAY} rows");
    }
    let board = |position: &Position| {
        let mut cells = vec![0; size * size];
        position
            .queens()
            .iter()
            .for_each(|it| cells[it.rank as usize * size + it.file as usize] = 1);
        cells
    };
    let solution = Position::parse(size, solution.unwrap_or_default()).map_err(misfit)?;
    Ok(Arrays { shape: (size, size), inputs: board(position), labels: board(&solution) })
}
