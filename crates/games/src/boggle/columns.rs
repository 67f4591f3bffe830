//! Boards and their words out of their columns.

use puzzledb_engine::boggle::{Board, WordRules};

use super::game::Boggle;
use super::packed::Packed;
use super::puzzle::{Answer, Puzzle};
use crate::game::Storable;
use crate::model::{Error, Result, Row, Rows, ValueRef, fault};

impl Storable for Boggle {
    const LIST_COLUMNS: &'static [&'static str] = &["lexicon", "width", "words"];

    fn puzzle(columns: Row) -> Result<Puzzle> {
        let [board, lexicon] = columns.array();
        Ok(Puzzle::new(Board::as_written(board.text()?).map_err(Error::input)?, lexicon.text()?))
    }

    /// It has the usual rules. Those of its lexicon are for whoever has that to fill in.
    fn answer(columns: Row, list: &Rows) -> Result<Answer> {
        let [lexicon, word_count, score] = columns.array();
        let packed = |[own, width, text]: [ValueRef; 3]| match own == lexicon {
            true => width.integer().map(|width| Packed { width, text: text.to_string() }),
            false => Err(fault!("its words are stored under another lexicon, `{own}`")),
        };
        Ok(Answer {
            lexicon: lexicon.optional(ValueRef::text)?.map(str::to_owned),
            word_count: word_count.optional(ValueRef::integer)?,
            score: score.optional(ValueRef::integer)?,
            words: list.iter().next().map(|row| packed(row.array())).transpose()?,
            rules: WordRules::default(),
        })
    }

    fn write_list(answer: &Answer, list: &mut Rows) {
        if let (Some(lexicon), Some(words)) = (&answer.lexicon, &answer.words) {
            list.push(lexicon).push(words.width).push(&words.text);
        }
    }
}
