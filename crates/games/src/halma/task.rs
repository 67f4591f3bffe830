//! Halma as a task.

use puzzledb_engine::halma::{Jumps, Square, check};

use super::draw::spelt;
use super::game::Halma;
use super::level::level;
use super::puzzle::{Answer, ends, parse_play};
use crate::draw::Printable;
use crate::game::{Askable, Case, Judge, Judgement, Level, misfit};
use crate::model::{Language, Outcome, Result, Status, bail};
use crate::reply::final_answer;

impl Askable for Halma {
    fn level(_: &Case<Self>, best: &Outcome<Answer>) -> Result<Option<Level>> {
        Ok(best.answer.moves.and_then(level))
    }

    fn prompt(case: &Case<Self>, language: Language) -> Result<String> {
        let position = case.puzzle;
        if position.dissatisfaction() == position.least_dissatisfaction() {
            bail!("it is tidy already");
        }
        let (rules, size) = (Self::rules(language), position.size());
        let (last, pawns) = (size - 1, spelt(position.pawns(), " "));
        let jumps = match position.jumps() {
            Jumps::Short => {
                language.pick("only short jumps are allowed", "seuls les petits sauts sont permis")
            }
            Jumps::Long => language
                .pick("both sorts of jump are allowed", "les deux sortes de saut sont permises"),
        };
        Ok(language.pick(
            format!(
                "Tidy the pawns of a {size}x{size} board into its corner, where x and y are 0. Both go from 0 to {last}. \
                 {rules} A chain may turn between jumps. No pawn is ever captured, and the one that moves leaves its \
                 square free. In this game {jumps}.\n\n\
                 Pawns: {pawns}\n\n\
                 Tidy the board in the fewest moves. Write each move on a line of its own, with every square that its \
                 pawn starts from or lands on, as (x,y) -> (x,y) -> (x,y)."
            ),
            format!(
                "Rangez les pions d'un plateau {size}x{size} dans son coin, où x et y valent 0. Tous deux vont de 0 à \
                 {last}. {rules} On peut tourner entre deux sauts. Aucun pion n'est jamais pris, et celui qui bouge \
                 libère sa case. Dans cette partie, {jumps}.\n\n\
                 Pions : {pawns}\n\n\
                 Rangez le plateau en un minimum de coups. Écrivez un coup par ligne, avec la case de départ du pion et \
                 chaque case où il se pose, sous la forme (x,y) -> (x,y) -> (x,y)."
            ),
        ))
    }

    fn reference(_: &Case<Self>, best: &Answer) -> Result<String> {
        Ok(Vec::from_iter(best.play.iter().flatten().map(|path| spelt(path, " -> "))).join("\n"))
    }

    fn trace(
        case: &Case<Self>,
        best: &Outcome<Answer>,
        language: Language,
    ) -> Result<Option<Vec<String>>> {
        let Some(play) = &best.answer.play else { return Ok(None) };
        let (mut sum, least) = (case.puzzle.dissatisfaction(), case.puzzle.least_dissatisfaction());
        let mut lines = vec![language.pick(
            format!("The sum of x + y over the pawns is {sum}, and the board is tidy when it is {least}."),
            format!("La somme des x + y des pions vaut {sum}, et le plateau est rangé quand elle vaut {least}."),
        )];
        for (number, path) in (1..).zip(play) {
            let (from, to) = ends(path);
            sum = sum + to.distance() - from.distance();
            let gain = i64::from(from.distance()) - i64::from(to.distance());
            let jump = |&[from, to]: &[Square; 2]| {
                let over = Square::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
                language
                    .pick(format!("over {over} to {to}"), format!("par-dessus {over} vers {to}"))
            };
            let way = match from.x.abs_diff(to.x) + from.y.abs_diff(to.y) {
                1 => format!("{} {to}", language.pick("steps to", "passe en")),
                _ => {
                    let jumps = Vec::from_iter(path.array_windows().map(jump));
                    let jumps = jumps.join(language.pick(", then ", ", puis "));
                    format!("{} {jumps}", language.pick("jumps", "saute"))
                }
            };
            lines.push(language.pick(
                format!("Move {number}: the pawn on {from} {way}. That gains {gain}, and the sum is {sum}."),
                format!("Coup {number} : le pion en {from} {way}. Le gain est de {gain}, et la somme vaut {sum}."),
            ));
        }
        let moves = language.counted(play.len(), "move", "coup");
        lines.push(language.pick(
            format!("The board is tidy after {moves}, and it cannot be in fewer."),
            format!("Le plateau est rangé en {moves}, et on ne peut pas faire moins."),
        ));
        Ok(Some(lines))
    }

    fn mark(case: &Case<Self>, reference: Option<&str>, answer: &str) -> Result<Judgement> {
        let best = |reference| {
            let play = final_answer::<Self>(case.puzzle, reference).map_err(misfit)?;
            let play = parse_play(&play).map_err(misfit)?;
            if !check::replay(case.puzzle, &play).map_err(misfit)?.is_tidy {
                return Err(misfit("it leaves the board untidy"));
            }
            let moves = Some(play.len());
            Ok(Outcome::new(
                Status::Solved,
                Answer { moves, lower_bound: moves, ..Answer::default() },
            ))
        };
        Self::check(case, reference.map(best).transpose()?.as_ref(), answer)
    }
}
