//! From a recipe to pages.

use std::ops::RangeInclusive;

use puzzledb_games::model::{Monitor, Result};

use super::gather::{Gathered, gather, stock};
use super::recipe::{Book, Section};
use crate::files::{BookDesign, Chapter, Item, Pages, Source, pose};
use crate::jobs::Database;
use crate::jobs::database::connection;

/// The numbers of pages that print on demand binds.
const BOUND: RangeInclusive<usize> = 24..=828;

impl Database {
    /// The PDF of the book that a recipe in TOML describes. Nothing is stored. [`Book`] does the same in
    /// steps, and with no database.
    pub fn book(&self, recipe: &str) -> Result<Vec<u8>> {
        Book::read(&Source::text("the recipe", recipe))?.lay_out(Some(self), self.monitor())?.pdf()
    }
}

impl Book {
    /// Finds or makes the puzzles, solves them, and lays them out. Nothing is stored. Only a section that
    /// takes stored puzzles needs a database.
    pub fn lay_out(&self, database: Option<&Database>, monitor: &Monitor) -> Result<Pages> {
        let gathered = gather(self, &stock(self, connection(database))?, monitor)?;
        let chapters = self.sections.iter().zip(gathered).map(|(it, all)| self.chapter(it, all));
        let design = BookDesign {
            title: &self.title,
            subtitle: self.subtitle.as_deref(),
            author: self.author.as_deref(),
            copyright: self.copyright.as_deref(),
            trim: self.trim,
            style: self.style,
        };
        let (pages, sparser) = design
            .lay_out(&mut Vec::from_iter(chapters))
            .map_err(|(at, error)| self.blame(&self.sections[at], error))?;
        for at in sparser {
            monitor.note(format!(
                "section {} has fewer puzzles to a page than `per-page`, to keep its type at {} pt or more",
                at + 1,
                self.style.smallest
            ));
        }
        if !BOUND.contains(&pages.count()) {
            let (count, least, most) = (pages.count(), BOUND.start(), BOUND.end());
            monitor.note(format!(
                "the book has {count} pages, and a paperback usually needs {least} to {most}"
            ));
        }
        Ok(pages)
    }

    fn chapter<'a>(
        &self,
        section: &'a Section,
        Gathered { game, puzzles }: Gathered,
    ) -> Chapter<'a> {
        let (about, language) = (game.about(), self.style.language);
        let (questions, solutions): (Vec<_>, Vec<_>) = puzzles.into_iter().map(Into::into).unzip();
        let (shared, questions) = pose(questions, language);
        Chapter {
            title: &section.title,
            text: section.text.as_deref(),
            rules: [(about.rules)(language).to_owned()].into_iter().chain(shared).collect(),
            task: (about.task)(language).to_owned(),
            per_page: section.per_page,
            puzzles: questions
                .into_iter()
                .zip(solutions)
                .map(|(it, key)| [it, Item::new(key)])
                .collect(),
        }
    }
}
