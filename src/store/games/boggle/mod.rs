//! Boards, their words and lexicons in the database.

pub(crate) mod lexicons;

use puzzledb_games::any::AnyShared;
use puzzledb_games::boggle::{Boggle, Lexicons, built_in, lexicon_name, stored_rules};
use puzzledb_games::model::{Method, Result, Value, ValueRef};
use puzzledb_games::tables::Scope;

use super::stored::{Measure, Sample, Schema, StoredGame, TypedSet};
use crate::files::without_folders;
use crate::store::connection::store::Store;
use lexicons::{LexiconInfo, list, spell_argument, write_lexicon};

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
    shared_tables: &[("boggle_lexicon", "name, compiled")],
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
                "The words of the lexicon {name} were imported from {}, and are under its terms.",
                without_folders(&source)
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
