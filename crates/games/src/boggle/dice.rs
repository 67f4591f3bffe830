//! The dice that boards are shaken from: a built-in set, or one's own.

use std::fmt::{self, Display};

use puzzledb_engine::Rng;
use puzzledb_engine::boggle::{self, Board};
use unicode_normalization::UnicodeNormalization;

use crate::game::ReadFile;
use crate::model::{Error, OPTION, Result, counted, fault, quote};
use crate::reply::patterns;

const NAMED: [(&str, boggle::Dice); 3] =
    [("fr", boggle::Dice::French), ("en", boggle::Dice::English), ("en5", boggle::Dice::English5)];

const FACES: usize = 6;

patterns! {
    /// The number of a die, before its faces.
    LABEL = r"^\s*(die|dice|dé|cube)?( #| )?\d+(\s*[.):])?";
    /// The header of a table.
    HEADER = r"^sep=|^\W*(die|dice|dés?|faces?|sides?|letters|lettres) ?1?(\W+(f|faces?|sides?|letters|lettres|\d)[ _]?\d?)*\W*$";
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dice {
    Named(boggle::Dice),
    /// The faces of each die, as tiles are written in a board.
    Own(Vec<Vec<String>>),
}

impl Dice {
    /// Reads the name of a set, or the dice themselves.
    pub(super) fn parse(text: &str) -> Result<Self> {
        match NAMED.iter().find(|(name, _)| *name == text) {
            Some(&(_, dice)) => Ok(Self::Named(dice)),
            None if text.contains([',', ' ', '\n']) && !is_path(text) => Self::read(text),
            None => Err(fault!(
                "found {}, expected `fr`, `en`, `en5`, a file that exists, or dice such as aaeegn,abbjoo,...",
                quote(text)
            )),
        }
    }

    /// The value of the option, with the dice of a file in place of its name.
    pub(super) fn inline(value: &str, read: ReadFile) -> Result<String> {
        let is_named = NAMED.iter().any(|(name, _)| *name == value);
        let Some(text) = (if is_named { None } else { read(value)? }) else {
            return Ok(value.to_owned());
        };
        let dice = Self::read(&text).map_err(|fault| fault.in_file(value));
        Ok(dice.map_err(|fault| fault.within(format!("{OPTION}dice")))?.to_string())
    }

    /// A line has one die, whose faces may be set apart, or several, whose faces are not.
    fn read(text: &str) -> Result<Self> {
        let mut text: String = text.nfc().collect();
        if text.trim_start().starts_with('[') && text.contains(['"', '\'']) {
            text = text.replace('[', " ").replace("],", "\n").replace(']', " ");
        }
        let mut dice = Vec::new();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !HEADER.is_match(line)) {
            let line = &line[LABEL.find(line).map_or(0, |label| label.end())..];
            let line = line.split('#').next().unwrap_or(line);
            let parts = line.split(|c: char| c.is_whitespace() || ",;|/-\"'".contains(c));
            let parts = Vec::from_iter(parts.filter(|part| !part.is_empty()));
            let is_face = |part: &&str| {
                part.chars().count() < 4
                    || part.starts_with('[')
                        && part.matches('[').count() == 1
                        && part.ends_with(']')
            };
            let own = match parts.len() > 1 && parts.iter().all(is_face) {
                true => vec![die(parts, line.trim())],
                false => parts.iter().map(|part| die(faces(part), part)).collect(),
            };
            for die in own {
                let is_one_line = text.trim().lines().count() == 1;
                let place = if is_one_line {
                    format!("die {}", dice.len() + 1)
                } else {
                    format!("line {number}")
                };
                dice.push(die.map_err(|fault| fault.within(place))?);
            }
        }
        let side = dice.len().isqrt();
        if side * side != dice.len() || Board::check_size(side, side).is_err() {
            let found =
                if dice.len() == 1 { "1 die".into() } else { format!("{} dice", dice.len()) };
            let most = Board::MAX_SIDE.pow(2);
            return Err(fault!(
                "found {found}, expected a square number from 4 to {most}, such as 16 or 25"
            ));
        }
        Ok(Self::Own(dice))
    }

    /// The side of the board that they fill.
    pub(super) fn side(&self) -> usize {
        match self {
            Self::Named(dice) => dice.side(),
            Self::Own(dice) => dice.len().isqrt(),
        }
    }

    /// A board of this side, from as many of the dice as it takes.
    pub(super) fn shake(&self, side: usize, rng: &mut Rng) -> Board {
        let dice = match self {
            Self::Named(dice) => return dice.shake_some(side, rng),
            Self::Own(dice) => dice,
        };
        let mut tiles = Vec::from_iter(dice.iter().map(|die| die[rng.below(FACES)].as_str()));
        rng.shuffle(&mut tiles);
        let rows = Vec::from_iter(tiles.chunks(side).take(side).map(<[_]>::concat));
        Board::as_written(&rows.join("/")).expect("each face is a tile")
    }
}

/// The name of the set, or the dice in a form that [`Dice::parse`] reads.
impl Display for Dice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Named(dice) => {
                out.write_str(NAMED.iter().find(|it| it.1 == *dice).map_or("", |it| it.0))
            }
            Self::Own(dice) => {
                out.write_str(&Vec::from_iter(dice.iter().map(|die| die.concat())).join(","))
            }
        }
    }
}

/// Whether it ends as the name of a file does.
fn is_path(text: &str) -> bool {
    [".txt", ".csv", ".tsv", ".json", ".xlsx"].iter().any(|end| text.to_lowercase().ends_with(end))
}

/// The faces of a die that is written as one word. Brackets make a face of several letters. So does a
/// capital with small letters after it, or `qu`, if there would otherwise be too many.
fn faces(word: &str) -> Vec<&str> {
    let cut = |joins: fn(char, char) -> bool| {
        let (mut starts, mut before, mut is_inside) = (Vec::new(), ' ', false);
        for (at, symbol) in word.char_indices() {
            starts.extend((!is_inside && !joins(before, symbol)).then_some(at));
            (before, is_inside) = (symbol, symbol == '[' || is_inside && symbol != ']');
        }
        starts.push(word.len());
        Vec::from_iter(starts.array_windows().map(|&[from, to]| &word[from..to]))
    };
    let plain = cut(|_, _| false);
    let joined = [
        cut(|before, next| before.is_uppercase() && next.is_lowercase()),
        cut(|before, next| matches!((before, next), ('q' | 'Q', 'u' | 'U'))),
    ];
    joined.into_iter().find(|faces| plain.len() > FACES && faces.len() == FACES).unwrap_or(plain)
}

/// The tiles of a die's `faces`. Messages quote it as it was `written`.
fn die(faces: Vec<&str>, written: &str) -> Result<Vec<String>> {
    let tile = |face: &&str| {
        let tile = match face.trim_start_matches('[').trim_end_matches(']') {
            "." => ".".to_owned(),
            letters => format!("[{letters}]"),
        };
        let board = Board::as_written(&format!("{tile}./..")).ok();
        let tile = board.and_then(|board| Some(board.to_string().strip_suffix("./..")?.to_owned()));
        tile.ok_or_else(|| {
            fault!(
                "found the face {} in {}, expected 1 to 8 letters, or . for a blank",
                quote(face),
                quote(written)
            )
        })
    };
    let tiles = faces.iter().map(tile).collect::<Result<Vec<_>, Error>>()?;
    if tiles.len() != FACES {
        return Err(fault!(
            "found {} in {}, expected {FACES}; write a face of several letters as [th]",
            counted(tiles.len(), "face"),
            quote(written)
        ));
    }
    Ok(tiles)
}
