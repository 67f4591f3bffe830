//! Boggle files: a board per row, or boards laid out as grids.

mod grids;
mod text;

use puzzledb_engine::boggle::Board;

use super::lexicon::words::{DEFAULT_LEXICON, lexicon_name};
use super::puzzle::Puzzle;
use crate::model::{OPTION, Result, Syntax, options, quote};
use crate::read::{
    Columns, Header, Heading, Input, Layout, PuzzleLayout, Readable, Reading, column_keys, objects,
    read_boards, rough_fields, row_keys,
};
use grids::Tiles;
use text::{is_comment, is_likely_board, is_title};

const BOARD: usize = 0;
const LEXICON: usize = 1;
const COLUMNS: [Heading; 2] = [
    Heading::main(&["board", "grille", "plateau", "grid", "letters", "lettres", "puzzle"]),
    Heading::optional(&["lexicon", "lexique", "dictionary", "dictionnaire", "language", "langue"]),
];

options! {
    pub struct ImportOptions {
        /// The lexicon of boards that name none
        lexicon: String = Syntax::value("NAME", lexicon_name).or(DEFAULT_LEXICON),
    }
}

impl Readable for Puzzle {
    type Options = ImportOptions;

    const LAYOUTS: &[PuzzleLayout<Self>] = &[
        Layout {
            name: "grids",
            about: "boards with a row on each line, or in each list",
            example: "T E\nQu S",
            fits: grids::is_next,
            read: Some(read_boards::<Tiles>),
        },
        objects::<Tiles>(r#"[{"0":"t","1":"e"},{"0":"qu","1":"s"}]"#),
        row_keys::<Tiles>(r#"{"row_1":["t","e"],"row_2":["qu","s"]}"#),
        column_keys::<Tiles>(r#"{"col_1":["t","qu"],"col_2":["e","s"]}"#),
        Layout::table("a header with `board`", "name,board\nsmall,te/[qu]s"),
        Layout::lines("a board on each line", "te/[qu]s\nperslatgsineters"),
    ];

    fn find_header(input: &mut Input) -> Result<Option<Header>> {
        while input.peek_line(0)?.is_some_and(|line| is_comment(line.text)) {
            input.next_line()?;
        }
        // Words with spaces between them may be a title, even if they make a board.
        let is_board = |field: &str| is_likely_board(field) && !field.contains(' ');
        let is_data = |line: &str| rough_fields(line).any(is_board);
        Header::find(input, |header| header.has(&COLUMNS[BOARD]), is_data)
    }

    fn columns_of(fields: &[&str]) -> Columns {
        let board = fields.iter().rposition(|field| is_likely_board(field));
        let board = board.or((fields.len() == 1).then_some(0)).filter(|&at| at < 2)?;
        Some(&["name", "board", "lexicon"][1 - board..])
    }

    fn read_table(header: Header, file: &mut Reading<Self>) -> Result<()> {
        // Among other lines with no header, four letters could be a title, a word, or a row of a board.
        let is_short = file.next()?.len() < 16;
        let is_alone = is_short
            && (file.may_block() || file.ahead(|it| !it.trim().is_empty(), |_| false)?.len() < 2);
        let is_settled = file.is_named || header.may_be_title();
        let may_be_named = !is_settled && !file.input.is_argument;
        header.each(&mut file.input, file.out.sink, &COLUMNS, |record, sink| {
            let lexicon = record.parse(LEXICON, |text| match text {
                "" => Ok(file.options.lexicon.clone()),
                text => lexicon_name(text),
            })?;
            let (board, text) = (record.parse(BOARD, Board::as_written)?, record.get(BOARD));
            let (rows, columns) = (board.rows(), board.columns());
            let is_bare = record.fields().len() == 1;
            let may_be_word = is_bare && !is_settled && !is_alone;
            let advice = if may_be_word && text.chars().count() == 4 {
                format!("write a 2x2 board as ab/cd, or say {OPTION}layout lines")
            } else if may_be_word && is_title(text) {
                format!("remove it if it is a title, or say {OPTION}layout lines")
            } else if is_bare && may_be_named && rows == columns + 1 && !text.contains(['/', '[']) {
                format!("put a comma after a name, or say {OPTION}layout lines for a board of {rows} rows")
            } else if rows != columns && [9, 16, 25].contains(&columns) && text.starts_with("[\"") {
                "put / between the rows of one board, or give each board a row of the table".to_owned()
            } else {
                return sink.keep(record.name(), record.extra(), Self::new(board, &lexicon));
            };
            Err(record.fault(BOARD, format!("found {}, which is ambiguous; {advice}", quote(text))))
        })
    }
}
