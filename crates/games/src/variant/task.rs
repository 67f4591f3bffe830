//! Variant Sudoku as a task. A prompt has no picture, so each rule is defined on a list of its cells.

use std::collections::BTreeMap;

use puzzledb_engine::sudoku;
use puzzledb_engine::variant::{self, Cell, Kind, Layout, Rule, human};

use super::game::Variant;
use super::puzzle::{Answer, Puzzle};
use super::solver::only_solution;
use super::symmetry::key_of_solution;
use super::written::parse_grid;
use crate::game::{Askable, Case, Game, Judge, Judgement, Level, Symmetric, TaskKeys, misfit};
use crate::model::{Error, Language, Outcome, Result, Status, fault_of};
use crate::sudoku::{Sudoku, asked, houses_in_words, rows_of, variant_steps};

impl Askable for Variant {
    fn level(case: &Case<Self>, best: &Outcome<Answer>) -> Result<Option<Level>> {
        let &Case { puzzle, budget, .. } = case;
        // A result lacks its level if its time ran out.
        if best.answer.level.is_some() || best.answer.count.is_some_and(|count| count != 1) {
            return Ok(best.answer.level);
        }
        let solution = fault_of(only_solution(puzzle, budget))?.ok();
        budget.check()?;
        Ok(solution.map(|it| human::level(puzzle, &it, budget)).transpose()?)
    }

    fn prompt(case: &Case<Self>, language: Language) -> Result<String> {
        let (puzzle, size) = (case.puzzle, case.puzzle.size());
        let boxes = size.box_shape().filter(|_| puzzle.layout().has_boxes());
        let opening = houses_in_words(size.side(), boxes, language)
            + language.pick(
                " R2C3 is the cell in row 2 and column 3, from the top left. Two cells are adjacent if they share a \
                 side. Numbers may repeat within a list of cells, unless some rule forbids it.",
                " R2C3 est la case en ligne 2 et colonne 3, depuis le haut à gauche. Deux cases sont voisines si elles \
                 ont un côté commun. Un nombre peut se répéter dans une liste de cases, sauf si une règle l'interdit.",
            );
        let mut parts = vec![opening];
        parts.extend(regions_and_marks(puzzle, language));
        let mut by_kind = BTreeMap::<Kind, Vec<&Rule>>::new();
        puzzle.rules().iter().for_each(|rule| by_kind.entry(rule.kind).or_default().push(rule));
        parts.extend(by_kind.values().map(|rules| rules_in_words(rules, puzzle, language)));
        parts.push(asked(puzzle.givens().digits(), language)?);
        Ok(parts.join("\n\n"))
    }

    fn reference(_: &Case<Self>, best: &Answer) -> Result<String> {
        let solution = best.solution.as_ref().ok_or_else(|| Error::input("its result has no grid"));
        Ok(rows_of(solution?.digits()))
    }

    /// One that has only givens is a Sudoku too.
    fn keys(puzzle: &Puzzle, reference: Option<&str>) -> Result<Vec<TaskKeys>> {
        let (size, givens) = (puzzle.size(), puzzle.givens());
        let solution = reference.map(|it| parse_grid(it, size).map_err(misfit)).transpose()?;
        let solution = solution.as_ref().and_then(key_of_solution);
        let mut keys =
            vec![TaskKeys { kind: Self::NAME, puzzle: Self::least_key(puzzle), solution }];
        if let Some(grid) = sudoku::Grid::from_cells(givens.digits())
            && let Ok(plain) = Puzzle::with_givens(Layout::boxed(size), &givens, Vec::new())
            && Self::key(&plain) == Self::key(puzzle)
        {
            keys.extend(Sudoku::keys(&grid.into(), reference)?);
        }
        Ok(keys)
    }

    fn trace(
        case: &Case<Self>,
        _: &Outcome<Answer>,
        language: Language,
    ) -> Result<Option<Vec<String>>> {
        variant_steps(case.puzzle, language, case.budget)
    }

    fn mark(case: &Case<Self>, reference: Option<&str>, answer: &str) -> Result<Judgement> {
        let best = |reference| -> Result<_> {
            let solution = parse_grid(reference, case.puzzle.size()).map_err(misfit)?;
            variant::check(case.puzzle, &solution).map_err(misfit)?;
            let answer = Answer { solution: Some(solution), ..Answer::default() };
            Ok(Outcome::new(Status::Solved, answer))
        };
        Self::check(case, reference.map(best).transpose()?.as_ref(), answer)
    }
}

/// A line of a list: any numbers, and then the cells.
fn item(numbers: impl IntoIterator<Item = u16>, cells: &[Cell]) -> String {
    let numbers = Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(", ");
    let colon = if numbers.is_empty() { "" } else { ": " };
    format!("\n- {numbers}{colon}{}", Vec::from_iter(cells.iter().map(Cell::to_string)).join(" "))
}

fn regions_and_marks(puzzle: &Puzzle, language: Language) -> impl Iterator<Item = String> {
    let size = puzzle.size();
    let regions = puzzle.layout().regions().iter().map(|cells| item([], cells));
    let marked = size.cells().zip(puzzle.marks());
    let marked = marked.filter(|(_, marks)| !marks.is_power_of_two() && **marks != size.digits());
    let marks = marked.map(|(cell, marks)| {
        item((1..=size.side() as u16).filter(|digit| marks >> (digit - 1) & 1 == 1), &[cell])
    });
    let headings = language.pick(
        [
            "Each of these regions holds each number once too.",
            "Each of these cells holds one of the numbers before it.",
        ],
        [
            "Chacune de ces régions contient aussi une fois chaque nombre.",
            "Chacune de ces cases contient l'un des nombres qui la précèdent.",
        ],
    );
    let lists = [String::from_iter(regions), String::from_iter(marks)];
    headings
        .into_iter()
        .zip(lists)
        .filter(|it| !it.1.is_empty())
        .map(|(head, list)| head.to_owned() + &list)
}

/// The definition of one kind of rule, and a line for each rule of it that has cells or numbers.
fn rules_in_words(rules: &[&Rule], puzzle: &Puzzle, language: Language) -> String {
    let (kind, size) = (rules[0].kind, puzzle.size());
    let [english, french] = DEFINITIONS.iter().find(|it| it.0 == kind).map_or([""; 2], |it| it.1);
    let (high, wide) = size.box_shape().unwrap_or((1, size.side()));
    let values = Vec::from_iter(rules.iter().map(|rule| rule.value().to_string()));
    let mut words = (language.pick(english, french))
        .replace("{side}", &size.side().to_string())
        .replace("{box}", &format!("{high}x{wide}"))
        .replace("{values}", &values.join(language.pick(" or ", " ou ")));
    if kind == Kind::Windoku {
        // Windows are a line apart, and a line from each edge.
        let starts = |length: usize| (1..size.side() - length).step_by(length + 1);
        for (top, left) in starts(high).flat_map(|top| starts(wide).map(move |left| (top, left))) {
            let cells = (0..high * wide).map(|at| Cell::new(top + at / wide, left + at % wide));
            words += &item([], &Vec::from_iter(cells));
        }
    }
    for rule in rules.iter().filter(|rule| !rule.cells.is_empty()) {
        let has_no_sum = kind == Kind::Cage && rule.value() == 0;
        words += &item(rule.values.iter().copied().filter(|_| !has_no_sum), &rule.cells);
    }
    words
}

/// `{side}` stands for the greatest digit, `{box}` for the shape of a box, and `{values}` for the rules' numbers.
#[rustfmt::skip]
const DEFINITIONS: &[(Kind, [&str; 2])] = &[
    (Kind::RisingDiagonal, [
        "No number repeats on the rising diagonal, from R{side}C1 to R1C{side}.",
        "Aucun nombre ne se répète sur la diagonale montante, de R{side}C1 à R1C{side}."]),
    (Kind::FallingDiagonal, [
        "No number repeats on the falling diagonal, from R1C1 to R{side}C{side}.",
        "Aucun nombre ne se répète sur la diagonale descendante, de R1C1 à R{side}C{side}."]),
    (Kind::Windoku, [
        "No number repeats in any of these windoku windows.",
        "Aucun nombre ne se répète dans chacune de ces fenêtres."]),
    (Kind::DisjointGroups, [
        "Disjoint groups: with the grid cut into {box} boxes, cells in the same place of their boxes hold different numbers.",
        "La grille étant découpée en blocs {box}, les cases de même position dans leur bloc ont des nombres différents."]),
    (Kind::ExtraRegion, [
        "No number repeats in any of these extra regions.",
        "Aucun nombre ne se répète dans chacune de ces régions supplémentaires."]),
    (Kind::AntiKnight, [
        "Anti-knight: cells that are two rows and one column apart, or one row and two columns, hold different numbers.",
        "Deux cases séparées de deux lignes et d'une colonne, ou d'une ligne et de deux colonnes, ont des nombres différents."]),
    (Kind::AntiKing, [
        "Anti-king: cells that touch at a corner hold different numbers.",
        "Deux cases qui se touchent par un coin ont des nombres différents."]),
    (Kind::NonConsecutive, [
        "Adjacent cells never hold consecutive numbers.",
        "Deux cases voisines n'ont jamais de nombres consécutifs."]),
    (Kind::StrictKropki, [
        "Strict kropki: in adjacent cells with no white or black dot, the numbers are not consecutive, and neither is twice the other.",
        "Dans deux cases voisines sans point blanc ni noir, les nombres ne sont ni consécutifs ni double l'un de l'autre."]),
    (Kind::StrictXv, [
        "Strict XV: adjacent cells with no X or V add to neither 10 nor 5.",
        "La somme de deux cases voisines sans X ni V n'est ni 10 ni 5."]),
    (Kind::NegativeDifference, [
        "Negative difference: adjacent cells that are listed under no sort of dot do not hold consecutive numbers.",
        "Deux cases voisines qui ne sont listées sous aucune sorte de point n'ont pas de nombres consécutifs."]),
    (Kind::NegativeRatio, [
        "Negative ratio: of two adjacent cells that are listed under no sort of dot, neither is {values} times the other.",
        "De deux cases voisines qui ne sont listées sous aucune sorte de point, aucune ne vaut {values} fois l'autre."]),
    (Kind::Odd, [
        "Each of these cells is odd.",
        "Chacune de ces cases est impaire."]),
    (Kind::Even, [
        "Each of these cells is even.",
        "Chacune de ces cases est paire."]),
    (Kind::Maximum, [
        "Each cell of a maximum is greater than every adjacent cell that is not in the same list.",
        "Chaque case de ces listes est plus grande que toute voisine qui n'est pas dans la même liste."]),
    (Kind::Minimum, [
        "Each cell of a minimum is less than every adjacent cell that is not in the same list.",
        "Chaque case de ces listes est plus petite que toute voisine qui n'est pas dans la même liste."]),
    (Kind::GreaterThan, [
        "The first cell of each greater-than sign is greater than the second.",
        "Dans chacune de ces paires, la première case est plus grande que la seconde."]),
    (Kind::WhiteDot, [
        "The two cells of each white dot hold consecutive numbers.",
        "Les deux cases de chaque point blanc ont des nombres consécutifs."]),
    (Kind::BlackDot, [
        "One cell of each black dot is twice the other.",
        "L'une des deux cases de chaque point noir est le double de l'autre."]),
    (Kind::Difference, [
        "The two cells of each difference dot differ by the number before them.",
        "Les deux cases de chaque point d'écart diffèrent du nombre qui les précède."]),
    (Kind::Ratio, [
        "One cell of each ratio dot is the other times the number before them.",
        "L'une des deux cases de chaque point de rapport vaut l'autre fois le nombre qui les précède."]),
    (Kind::X, [
        "The two cells of each X add to 10.",
        "La somme des deux cases de chaque X est 10."]),
    (Kind::V, [
        "The two cells of each V add to 5.",
        "La somme des deux cases de chaque V est 5."]),
    (Kind::Quadruple, [
        "The four cells of each quadruple hold each number before them, at least as often as it is listed.",
        "Chacun de ces groupes de quatre cases contient chaque nombre qui le précède, au moins autant de fois qu'il est listé."]),
    (Kind::Clone, [
        "The cells of each clone hold the same number.",
        "Les cases de chacune de ces listes ont le même nombre."]),
    (Kind::ColumnIndexer, [
        "Column indexers: if one of these cells is in row r and column c and holds n, then row r holds c in column n.",
        "Si l'une de ces cases est en ligne r et colonne c et contient n, alors la ligne r contient c en colonne n."]),
    (Kind::RowIndexer, [
        "Row indexers: if one of these cells is in row r and column c and holds n, then column c holds r in row n.",
        "Si l'une de ces cases est en ligne r et colonne c et contient n, alors la colonne c contient r en ligne n."]),
    (Kind::Cage, [
        "The cells of each killer cage are all different, and add to the number before them if there is one.",
        "Les cases de chaque cage sont toutes différentes, et leur somme est le nombre qui les précède s'il y en a un."]),
    (Kind::Sum, [
        "The cells of each sum add to the number before them.",
        "La somme des cases de chacune de ces listes est le nombre qui les précède."]),
    (Kind::Thermometer, [
        "Along each thermometer, every cell is greater than the one before it.",
        "Le long de chaque thermomètre, chaque case est plus grande que la précédente."]),
    (Kind::SlowThermometer, [
        "Along each slow thermometer, every cell is at least as great as the one before it.",
        "Le long de chaque thermomètre lent, chaque case est au moins égale à la précédente."]),
    (Kind::Arrow, [
        "The first cell of each arrow is the sum of the others.",
        "La première case de chaque flèche est la somme des autres."]),
    (Kind::PillArrow, [
        "Each pill arrow has a number n before it. Its first n cells, as the digits of a decimal number, are the sum of the others.",
        "Chacune de ces flèches est précédée d'un nombre n. Ses n premières cases, lues comme les chiffres d'un nombre décimal, sont la somme des autres."]),
    (Kind::DoubleArrow, [
        "The first and last cells of each double arrow add to the sum of the others.",
        "La première et la dernière case de chaque double flèche ont pour somme celle des autres."]),
    (Kind::Palindrome, [
        "Each palindrome reads the same from both ends.",
        "Chaque palindrome se lit de même dans les deux sens."]),
    (Kind::Between, [
        "On each between line, every inner cell is strictly between the first cell and the last in value.",
        "Dans chacune de ces listes, chaque case intérieure a une valeur strictement comprise entre la première et la dernière."]),
    (Kind::Lockout, [
        "The two ends of each lockout line differ by at least the number before it, and every inner cell is below both or above both.",
        "Les deux bouts de chacune de ces listes diffèrent d'au moins le nombre qui la précède, et chaque case intérieure est sous les deux ou au-dessus des deux."]),
    (Kind::Renban, [
        "Each renban line holds a run of consecutive numbers, each once, in any order.",
        "Chaque ligne renban contient une suite de nombres consécutifs, chacun une fois, dans un ordre quelconque."]),
    (Kind::Nabner, [
        "No two cells anywhere on a nabner line are equal or consecutive.",
        "Sur chaque ligne nabner, deux cases quelconques ne sont ni égales ni consécutives."]),
    (Kind::Whisper, [
        "On each whisper line, cells that follow each other differ by at least the number before the line.",
        "Dans chacune de ces listes, deux cases qui se suivent diffèrent d'au moins le nombre qui précède la liste."]),
    (Kind::RegionSum, [
        "Cut each region sum line wherever it passes into another box, or another region if there are no boxes. Its pieces all have the same sum.",
        "Coupez chacune de ces listes là où elle change de bloc, ou de région s'il n'y a pas de blocs. Ses tronçons ont tous la même somme."]),
    (Kind::Zipper, [
        "On each zipper line, all pairs of cells equally far from the middle have one sum, which is the middle cell if there is one.",
        "Dans chacune de ces listes, les paires de cases à égale distance du milieu ont une même somme, qui est la case du milieu si elle existe."]),
    (Kind::Entropic, [
        "Any three cells that follow each other on an entropic line hold a number from each third of 1 to {side}.",
        "Dans chacune de ces listes, trois cases qui se suivent ont un nombre de chaque tiers de 1 à {side}."]),
    (Kind::Modular, [
        "Each modular line has a number n before it. Any n cells that follow each other leave different remainders when divided by n.",
        "Chacune de ces listes est précédée d'un nombre n. Ses cases, prises par n à la suite, ont des restes différents modulo n."]),
    (Kind::LittleKiller, [
        "The cells of each little killer add to the number before them.",
        "La somme des cases de chacune de ces diagonales est le nombre qui les précède."]),
    (Kind::Sandwich, [
        "In each sandwich, the cells that lie between its 1 and its {side} add to the number before it.",
        "Dans chaque sandwich, la somme des cases situées entre son 1 et son {side} est le nombre qui le précède."]),
    (Kind::XSum, [
        "If the first cell of an X-sum holds n, its first n cells add to the number before it.",
        "Si la première case d'une de ces listes contient n, la somme de ses n premières cases est le nombre qui la précède."]),
    (Kind::Skyscraper, [
        "The number before each skyscraper counts its cells that are greater than all those listed before them, the first included.",
        "Le nombre qui précède chacune de ces listes compte ses cases plus grandes que toutes les précédentes, la première comprise."]),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_rule_has_its_definition() {
        assert_eq!(Vec::from_iter(DEFINITIONS.iter().map(|it| it.0)), Kind::ALL);
    }
}
