//! Boards, their words and lexicons in the database.

pub(crate) mod lexicons;

use puzzledb_engine::Budget;
use puzzledb_engine::boggle::Board;
use puzzledb_games::any::{AnyOutcome, AnyPuzzle, AnyShared};
use puzzledb_games::boggle::{Boggle, Lexicons, Puzzle, built_in, lexicon_name};
use puzzledb_games::game::Storable;
use puzzledb_games::model::{
    Error, Method, Outcome, Result, Row, Rows, Value, ValueRef, fault, values,
};

use super::stored::{Measure, Sample, Schema, StoredGame, TypedSet};
use crate::store::connection::store::{Body, Function, Store};
use crate::store::records::scope::Scope;
use lexicons::{LexiconInfo, at_hand, list, rules, spell_argument, stored_rules, write_lexicon};

const SAMPLE: Sample = Sample {
    set: include_str!("../../../../data/boggle.csv"),
    methods: &[],
    queries: &[
        ("boggle-best", &[("set", "$set"), ("limit", "5")]),
        ("boggle-longest", &[("set", "$set"), ("limit", "5")]),
    ],
};

static SCHEMA: Schema = Schema {
    typed_view: Some((
        "boggle_board",
        &[("board", "lower(NEW.board)"), ("lexicon", "lower(coalesce(NEW.lexicon, 'fr'))")],
    )),
    list_table: Some("boggle_found"),
    shared_tables: &[("boggle_lexicon", "name, compiled")],
    functions: &[Function {
        name: "boggle_score",
        parameters: &["board", "lexicon"],
        body: Body::Reading(score),
    }],
    ..Schema::plain(
        TypedSet { name: "manual-boggle", holds: "Boggle boards" },
        include_str!("triggers.sql"),
        Measure::Number("score"),
        SAMPLE,
    )
};

impl StoredGame for Boggle {
    fn schema(&self) -> &'static Schema {
        &SCHEMA
    }

    fn load(&self, db: &Store, _id: i64, columns: Row) -> Result<AnyPuzzle> {
        let puzzle = Self::puzzle(columns)?;
        let qu = columns.at(0).text()?.contains('q') && rules(db, &puzzle.lexicon)?.qu;
        Ok(AnyPuzzle::of(Puzzle { qu, ..puzzle }))
    }

    fn load_answer(
        &self,
        db: &Store,
        head: Outcome<()>,
        columns: Row,
        list: &Rows,
    ) -> Result<AnyOutcome> {
        let mut answer = Self::answer(columns, list)?;
        if let Some(name) = &answer.lexicon {
            answer.rules = rules(db, name)?;
        }
        Ok(AnyOutcome::of(head.with(answer)))
    }

    fn shared(&self, db: &Store) -> Result<AnyShared> {
        at_hand(Some(db)).map(AnyShared::of)
    }

    /// Copies in the built-in lists that the method will use, so that the results in a file always go
    /// with the words in that file.
    fn before_solving(&self, db: &Store, shared: &AnyShared, method: &Method) -> Result<()> {
        let names = match method.option("lexicon").as_str() {
            Some(name) => vec![name.to_owned()],
            None => db.texts("SELECT DISTINCT lexicon FROM boggle_puzzle", &[])?,
        };
        let (lexicons, takes_lists) =
            (shared.typed::<Lexicons>(), db.writable && db.shard()?.is_none());
        for name in names.into_iter().filter(|name| lexicons.has(name)) {
            let lexicon = lexicons.get(&name)?;
            if let Some(list) = built_in(&name).filter(|_| takes_lists)
                && stored_rules(db, &name)?.is_none()
            {
                write_lexicon(db, &name, lexicon, list.source)?;
            }
        }
        Ok(())
    }

    fn licences(&self, db: &Store, scope: &Scope) -> Result<Vec<String>> {
        let used = db.texts(
            &format!("SELECT DISTINCT p.lexicon FROM {}", scope.sql()),
            &scope.arguments(),
        )?;
        let sentence = |LexiconInfo { name, source, .. }| match built_in(&name) {
            Some(list) if list.source == source => {
                format!("The words of the lexicon {name} are from {}.", list.licence)
            }
            _ => format!(
                "The words of the lexicon {name} were imported from {source}, and are under its terms."
            ),
        };
        Ok(list(Some(db))?.into_iter().filter(|it| used.contains(&it.name)).map(sentence).collect())
    }

    fn argument(
        &self,
        db: &Store,
        name: &str,
        value: &str,
        given: &[(String, Value)],
    ) -> Option<Result<String>> {
        match name {
            "lexicon" => Some(lexicon_name(value)),
            "word" => {
                let lexicon = given.iter().find(|(name, _)| name == "lexicon");
                let lexicon =
                    lexicon.and_then(|(_, it)| lexicon_name(&ValueRef::from(it).to_string()).ok());
                Some(spell_argument(db, value, lexicon.as_deref()))
            }
            _ => None,
        }
    }
}

fn score(db: &Store, arguments: &[ValueRef], budget: &Budget) -> Result<Value> {
    let board = Board::as_written(&arguments[0].to_string()).map_err(Error::input)?;
    let shared = db.kept_shared(&Boggle)?;
    let lexicon = shared.typed::<Lexicons>().get(&lexicon_name(&arguments[1].to_string())?)?;
    Ok(Value::of(puzzledb_engine::boggle::Solver::new(lexicon).score(&board, budget)?.score))
}

/// The id of the last copy of a board in a scope.
pub(crate) fn id_of(db: &Store, scope: &Scope, board: &Board, lexicon: &str) -> Result<i64> {
    let board = Puzzle::new(board.clone(), lexicon).board.to_string();
    let copies = scope.and("p.board = ? AND p.lexicon = ?", &values![&board, lexicon]);
    let id = db.integer(&format!("SELECT max(p.id) FROM {}", copies.sql()), &copies.arguments())?;
    id.ok_or_else(|| fault!("{board} was removed as soon as it was stored"))
}
