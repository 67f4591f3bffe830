//! A puzzle's rules in sentences, for someone who has its picture.

use puzzledb_engine::variant::{Cell, Kind, Puzzle, Rule};

use crate::model::Language;

/// As a move names it: `r2c7`.
pub(super) fn cell_name(cell: Cell) -> String {
    format!("r{}c{}", cell.row() + 1, cell.column() + 1)
}

/// What holds of the houses, and then a sentence for each sort of rule that the puzzle has.
pub fn rules_of(puzzle: &Puzzle, language: Language) -> Vec<String> {
    let mut lines = vec![houses(puzzle, language)];
    let has_marks = |marks: &u16| !marks.is_power_of_two() && *marks != puzzle.size().digits();
    if puzzle.marks().iter().any(has_marks) {
        lines.push(language.say(
            "A cell with small digits holds one of them.",
            "Une case à petits chiffres contient l'un d'eux.",
        ));
    }
    let has_bulbs = puzzle.rules().iter().any(|rule| rule.kind == Kind::Thermometer);
    for rule in puzzle.rules() {
        let mut sentence = sentence(rule, puzzle.size().side(), language);
        if rule.kind == Kind::Odd && has_bulbs {
            sentence += language.pick(
                " The bulb of a thermometer need not.",
                " Le bulbe d'un thermomètre n'y est pas tenu.",
            );
        }
        if !lines.contains(&sentence) {
            lines.push(sentence);
        }
    }
    lines
}

/// The same for a picture on paper, which may have no colour.
pub(super) fn rules_on_paper(puzzle: &Puzzle, language: Language) -> Vec<String> {
    rules_of(puzzle, language).into_iter().map(without_colour).collect()
}

fn without_colour(sentence: String) -> String {
    let phrases = WITHOUT_COLOUR.iter().flatten();
    phrases.fold(sentence, |sentence, (coloured, plain)| sentence.replace(coloured, plain))
}

/// What stands on paper for the colour of a line.
pub(super) fn line_letter(kind: Kind) -> Option<char> {
    Some(match kind {
        Kind::Palindrome => 'P',
        Kind::Renban => 'R',
        Kind::Nabner => 'N',
        Kind::Whisper => 'W',
        Kind::RegionSum => 'S',
        Kind::Zipper => 'Z',
        Kind::Entropic => 'E',
        Kind::Modular => 'M',
        _ => return None,
    })
}

/// A line for each of these rules, with its cells in order.
pub(super) fn listed<'a>(rules: impl Iterator<Item = &'a Rule>) -> impl Iterator<Item = String> {
    rules.filter(|rule| !rule.cells.is_empty()).map(|rule| {
        let (values, cells) = spelt(rule);
        format!("{}{values}: {cells}", rule.kind.name())
    })
}

/// The same for paper, where a line goes by its letter.
pub(super) fn listed_on_paper<'a>(
    rules: impl Iterator<Item = &'a Rule>,
    language: Language,
) -> impl Iterator<Item = String> {
    rules.filter(|rule| !rule.cells.is_empty()).map(move |rule| {
        let ((values, cells), kind) = (spelt(rule), rule.kind);
        let name = match line_letter(kind) {
            Some(letter) => format!("{letter}{}", values.trim_start()),
            None => format!("{}{values}", language.pick(kind.name(), french_name(kind))),
        };
        format!("{name}{} {cells}", language.pick(":", " :"))
    })
}

/// A rule's numbers, each after a space, and its cells.
fn spelt(rule: &Rule) -> (String, String) {
    let values = rule.values.iter().map(|value| format!(" {value}")).collect();
    (values, Vec::from_iter(rule.cells.iter().map(Cell::to_string)).join(" "))
}

/// For the rules that a picture may leave in doubt, in the words of their sentences.
fn french_name(kind: Kind) -> &'static str {
    match kind {
        Kind::ExtraRegion => "région à majuscule",
        Kind::Odd => "case impaire",
        Kind::Even => "case paire",
        Kind::WhiteDot | Kind::Difference => "point blanc",
        Kind::BlackDot | Kind::Ratio => "point noir",
        Kind::Clone => "même petite lettre",
        Kind::ColumnIndexer => "cases ↔",
        Kind::RowIndexer => "cases ↕",
        Kind::Cage => "cage en tirets",
        Kind::Sum => "cage Σ",
        Kind::Thermometer => "thermomètre",
        Kind::SlowThermometer => "thermomètre à bulbe creux",
        Kind::Arrow => "flèche",
        Kind::PillArrow => "flèche à pilule",
        Kind::DoubleArrow => "trait fin",
        Kind::Between => "trait épais",
        Kind::Lockout => "losanges",
        Kind::LittleKiller => "nombre fléché",
        Kind::Sandwich => "nombre seul",
        Kind::XSum => "nombre cerclé",
        Kind::Skyscraper => "nombre encadré",
        kind => kind.name(),
    }
}

fn houses(puzzle: &Puzzle, language: Language) -> String {
    let (layout, side) = (puzzle.layout(), puzzle.size().side());
    let (english, french) = match (layout.has_boxes(), !layout.regions().is_empty()) {
        (true, false) => ("row, column and box", "ligne, colonne et bloc"),
        (false, true) => {
            ("row, column and outlined region", "ligne, colonne et région bordée de gras")
        }
        (true, true) => {
            ("row, column, box and tinted region", "ligne, colonne, bloc et région teintée")
        }
        (false, false) => ("row and column", "ligne et colonne"),
    };
    let letters = if side > 9 {
        language.pick(", with A for 10, B for 11 and so on", ", A valant 10, B 11, etc")
    } else {
        ""
    };
    language.pick(
        format!("Each {english} holds the digits 1 to {side} once{letters}."),
        format!("Chaque {french} contient une fois les chiffres de 1 à {side}{letters}."),
    )
}

/// In the table below, `{n}` stands for the rule's number and `{side}` for the greatest digit.
fn sentence(rule: &Rule, side: usize, language: Language) -> String {
    let [english, french] = SENTENCES
        .iter()
        .find(|(kinds, _)| kinds.contains(&rule.kind))
        .map_or([rule.kind.name(); 2], |it| it.1);
    language
        .pick(english, french)
        .replace("{n}", &rule.value().to_string())
        .replace("{side}", &side.to_string())
}

#[rustfmt::skip]
const SENTENCES: &[(&[Kind], [&str; 2])] = &[
    (&[Kind::RisingDiagonal, Kind::FallingDiagonal], [
        "No digit repeats along a marked diagonal.",
        "Aucun chiffre ne se répète sur une diagonale marquée."]),
    (&[Kind::Windoku], [
        "No digit repeats in a shaded window.",
        "Aucun chiffre ne se répète dans une fenêtre grisée."]),
    (&[Kind::DisjointGroups], [
        "Cells in the same place of their boxes hold different digits.",
        "Les cases de même position dans leur bloc ont des chiffres différents."]),
    (&[Kind::ExtraRegion], [
        "No digit repeats among the cells of one tint.",
        "Aucun chiffre ne se répète dans les cases d'une même teinte."]),
    (&[Kind::AntiKnight], [
        "Cells a chess knight's move apart hold different digits.",
        "Deux cases séparées par un saut de cavalier ont des chiffres différents."]),
    (&[Kind::AntiKing], [
        "Cells that touch at a corner hold different digits.",
        "Deux cases qui se touchent par un coin ont des chiffres différents."]),
    (&[Kind::NonConsecutive], [
        "Cells that share a side never hold consecutive digits.",
        "Deux cases voisines par un côté n'ont jamais de chiffres consécutifs."]),
    (&[Kind::StrictKropki], [
        "Every dot is shown: across a side with none, digits are not consecutive, and neither is twice the other.",
        "Tous les points sont donnés : sans point, deux chiffres voisins ne sont ni consécutifs ni double l'un de l'autre."]),
    (&[Kind::StrictXv], [
        "Every X and V is shown: across a side with neither, digits add to neither 10 nor 5.",
        "Tous les X et V sont donnés : sans eux, la somme de deux chiffres voisins n'est ni 10 ni 5."]),
    (&[Kind::NegativeDifference], [
        "Across a side with no dot, digits are not consecutive.",
        "Sans point entre eux, deux chiffres voisins ne sont pas consécutifs."]),
    (&[Kind::NegativeRatio], [
        "Across a side with no dot, neither digit is {n} times the other.",
        "Sans point entre eux, aucun de deux chiffres voisins ne vaut {n} fois l'autre."]),
    (&[Kind::Odd], [
        "A grey circle holds an odd digit.",
        "Un disque gris contient un chiffre impair."]),
    (&[Kind::Even], [
        "A grey square holds an even digit.",
        "Un carré gris contient un chiffre pair."]),
    (&[Kind::Maximum], [
        "A cell whose chevrons point outwards is greater than the neighbours that they point at.",
        "Une case dont les chevrons pointent vers l'extérieur dépasse les voisines qu'ils désignent."]),
    (&[Kind::Minimum], [
        "A cell whose chevrons point inwards is less than the neighbours that they come from.",
        "Une case dont les chevrons pointent vers l'intérieur est inférieure aux voisines d'où ils viennent."]),
    (&[Kind::GreaterThan], [
        "A sign between two cells points at the smaller digit.",
        "Un signe entre deux cases pointe vers le plus petit chiffre."]),
    (&[Kind::WhiteDot], [
        "A white dot joins consecutive digits.",
        "Un point blanc relie deux chiffres consécutifs."]),
    (&[Kind::BlackDot], [
        "A black dot joins two digits of which one is twice the other.",
        "Un point noir relie deux chiffres dont l'un est le double de l'autre."]),
    (&[Kind::Difference], [
        "A white dot with a number joins digits that differ by that number.",
        "Un point blanc numéroté relie deux chiffres dont ce nombre est l'écart."]),
    (&[Kind::Ratio], [
        "A black dot with a number joins two digits of which one is so many times the other.",
        "Un point noir numéroté relie deux chiffres dont ce nombre est le rapport."]),
    (&[Kind::X, Kind::V], [
        "Digits joined by an X add to 10, and by a V to 5.",
        "La somme de deux chiffres reliés par un X est 10, et par un V, 5."]),
    (&[Kind::Quadruple], [
        "The digits in a circle on a corner all stand in the four cells around it.",
        "Les chiffres d'un cercle posé sur un coin figurent tous dans les quatre cases qui l'entourent."]),
    (&[Kind::Clone], [
        "Cells with the same small letter in their lower corner hold the same digit.",
        "Les cases marquées en bas de la même petite lettre ont le même chiffre."]),
    (&[Kind::ColumnIndexer], [
        "A red cell gives the column in which its row holds the number of the cell's own column.",
        "Une case rouge donne la colonne où sa ligne contient le numéro de sa propre colonne."]),
    (&[Kind::RowIndexer], [
        "A blue cell gives the row in which its column holds the number of the cell's own row.",
        "Une case bleue donne la ligne où sa colonne contient le numéro de sa propre ligne."]),
    (&[Kind::Cage], [
        "The digits in a dashed cage are all different, and add to the number in its corner.",
        "Les chiffres d'une cage en tirets sont tous différents, et leur somme est le nombre inscrit dans son coin."]),
    (&[Kind::Sum], [
        "The digits in a dotted cage add to the number after Σ, and may repeat.",
        "La somme des chiffres d'une cage en pointillé est le nombre qui suit Σ ; ils peuvent se répéter."]),
    (&[Kind::Thermometer], [
        "Digits rise along a grey thermometer from its bulb, by any step.",
        "Les chiffres croissent strictement le long d'un thermomètre gris, depuis son bulbe."]),
    (&[Kind::SlowThermometer], [
        "Digits never fall along a thermometer from its hollow bulb.",
        "Les chiffres ne décroissent jamais le long d'un thermomètre, depuis son bulbe creux."]),
    (&[Kind::Arrow], [
        "The digits along an arrow add to the digit in its circle, and may repeat.",
        "La somme des chiffres d'une flèche est le chiffre de son cercle ; ils peuvent se répéter."]),
    (&[Kind::PillArrow], [
        "The digits along an arrow from a pill add to the number that the pill spells, from the left or the top.",
        "La somme des chiffres d'une flèche issue d'une pilule est le nombre qu'on y lit, depuis la gauche ou le haut."]),
    (&[Kind::DoubleArrow], [
        "The two circles of a thin line add to the sum of the digits between them.",
        "Les deux cercles d'un trait fin ont pour somme celle des chiffres qui les séparent."]),
    (&[Kind::Palindrome], [
        "A grey line with no bulb reads the same from both ends.",
        "Une ligne grise sans bulbe se lit de même dans les deux sens."]),
    (&[Kind::Between], [
        "Each digit on a thick line between two circles is strictly between the digits in them.",
        "Chaque chiffre d'un trait épais entre deux cercles est strictement compris entre ceux des cercles."]),
    (&[Kind::Lockout], [
        "Two joined diamonds differ by at least {n}, and each digit on their line is below both or above both.",
        "Deux losanges reliés diffèrent d'au moins {n}, et chaque chiffre de leur ligne est sous les deux ou au-dessus des deux."]),
    (&[Kind::Renban], [
        "A purple line holds a run of consecutive digits, each once, in any order.",
        "Une ligne violette contient une suite de chiffres consécutifs, chacun une fois, dans un ordre quelconque."]),
    (&[Kind::Nabner], [
        "No two digits anywhere on a yellow line are equal or consecutive.",
        "Sur une ligne jaune, deux chiffres quelconques ne sont ni égaux ni consécutifs."]),
    (&[Kind::Whisper], [
        "Neighbours on a green line marked {n} differ by at least {n}.",
        "Deux voisins sur une ligne verte marquée {n} diffèrent d'au moins {n}."]),
    (&[Kind::RegionSum], [
        "The bold borders cut a blue line into pieces that all have the same sum.",
        "Les bordures grasses coupent une ligne bleue en tronçons qui ont tous la même somme."]),
    (&[Kind::Zipper], [
        "On a pink line, cells equally far from the middle have one sum, which is the middle digit if there is one.",
        "Sur une ligne rose, les cases à égale distance du milieu ont une même somme, qui est le chiffre du milieu s'il existe."]),
    (&[Kind::Entropic], [
        "Any three cells in a row on an orange line hold a digit from each third of 1 to {side}.",
        "Trois cases de suite sur une ligne orange ont un chiffre de chaque tiers de 1 à {side}."]),
    (&[Kind::Modular], [
        "Any {n} cells in a row on a teal line marked {n} leave different remainders when divided by {n}.",
        "{n} cases de suite sur une ligne turquoise marquée {n} ont des restes différents modulo {n}."]),
    (&[Kind::LittleKiller], [
        "A number with an arrow outside the grid is the sum of that diagonal, whose digits may repeat.",
        "Un nombre fléché hors de la grille est la somme de cette diagonale, dont les chiffres peuvent se répéter."]),
    (&[Kind::Sandwich], [
        "A bare number outside the grid is the sum of the digits between 1 and {side} in its row or column.",
        "Un nombre seul hors de la grille est la somme des chiffres situés entre 1 et {side} dans sa ligne ou sa colonne."]),
    (&[Kind::XSum], [
        "A circled number outside the grid is the sum of the first X digits from that side, X being the first.",
        "Un nombre cerclé hors de la grille est la somme des X premiers chiffres vus de ce côté, X étant le premier."]),
    (&[Kind::Skyscraper], [
        "A boxed number outside the grid counts the digits that exceed all before them, from that side.",
        "Un nombre encadré hors de la grille compte les chiffres qui dépassent tous les précédents, vus de ce côté."]),
];

/// Each phrase above that needs colour, and what paper has instead, in English and in French.
#[rustfmt::skip]
const WITHOUT_COLOUR: &[[(&str, &str); 2]] = &[
    [("tinted region", "lettered region"), ("région teintée", "région marquée d'une lettre")],
    [("of one tint", "with the same capital letter in their corner"), ("d'une même teinte", "marquées en coin de la même majuscule")],
    [("red cell", "cell marked ↔"), ("case rouge", "case marquée ↔")],
    [("blue cell", "cell marked ↕"), ("case bleue", "case marquée ↕")],
    [("grey line with no bulb", "line marked P"), ("ligne grise sans bulbe", "ligne marquée P")],
    [("purple line", "line marked R"), ("ligne violette", "ligne marquée R")],
    [("yellow line", "line marked N"), ("ligne jaune", "ligne marquée N")],
    [("green line marked ", "line marked W"), ("ligne verte marquée ", "ligne marquée W")],
    [("blue line", "line marked S"), ("ligne bleue", "ligne marquée S")],
    [("pink line", "line marked Z"), ("ligne rose", "ligne marquée Z")],
    [("an orange line", "a line marked E"), ("ligne orange", "ligne marquée E")],
    [("teal line marked ", "line marked M"), ("ligne turquoise marquée ", "ligne marquée M")],
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_paper_no_sentence_names_a_colour() {
        let colours = "red blue green yellow purple pink orange teal tint tinted \
                       rouge bleue verte jaune violette rose turquoise teinte teintée";
        for kind in Kind::ALL {
            for sentence in SENTENCES.iter().find(|it| it.0.contains(kind)).unwrap().1 {
                let plain = without_colour(sentence.to_owned());
                let mut words = plain.split(|c: char| !c.is_alphabetic());
                assert!(
                    !words.any(|word| colours.split_whitespace().any(|it| it == word)),
                    "{plain}"
                );
                let names = |letter| {
                    plain.contains(&format!("marked {letter}"))
                        || plain.contains(&format!("marquée {letter}"))
                };
                assert!(line_letter(*kind).is_none_or(names), "{plain}");
            }
        }
    }

    #[test]
    fn every_kind_of_rule_has_its_sentence() {
        for kind in Kind::ALL {
            assert_eq!(SENTENCES.iter().filter(|it| it.0.contains(kind)).count(), 1, "{kind:?}");
        }
    }
}
