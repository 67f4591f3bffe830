//! The columns that a user chosen for an export.

use puzzledb_games::model::{
    Column, ColumnType, Error, Monitor, OPTION, Result, Rows, ValueRef, bail, counted, fault, quote,
};

use crate::store::Visible;

/// Some of an export's columns, and of those that a condition can see, in any order.
pub(super) struct ChosenColumns {
    /// What each is called in the output, and its place in a whole row.
    chosen: Vec<(String, usize)>,
    /// The picked columns that are not the export's own. They follow those in a whole row.
    pub(super) looked_up: Vec<String>,
}

impl ChosenColumns {
    /// Each of `wanted` is a name, or `NAME AS ANOTHER`. A name of the export's own comes first.
    pub(super) fn new(
        wanted: &[String],
        exported: &[Column],
        visible: &Visible,
        monitor: &Monitor,
    ) -> Result<Self> {
        let (mut chosen, mut looked_up) = (Vec::<(String, usize)>::new(), Vec::new());
        let find = |name: &str| exported.iter().position(|column| column.name == name);
        for text in wanted.iter().map(|text| text.trim()) {
            let renamed = text.to_ascii_lowercase().rfind(" as ").filter(|_| find(text).is_none());
            let (name, title) =
                renamed.map_or((text, text), |at| (text[..at].trim(), text[at + 4..].trim()));
            let alike =
                || exported.iter().position(|column| column.name.eq_ignore_ascii_case(name));
            let place = match (
                find(name).or_else(alike),
                visible.names().find(|it| it.eq_ignore_ascii_case(name)),
            ) {
                (Some(place), _) => place,
                (None, Some(name)) => {
                    looked_up.push(name.to_owned());
                    exported.len() + looked_up.len() - 1
                }
                (None, None) => return Err(unknown(name, exported, visible)),
            };
            if chosen.iter().any(|(earlier, _)| earlier == title) {
                bail!(Usage, "{OPTION}columns: {} is given twice", quote(title));
            }
            if exported.get(place).is_some_and(|it| it.declared == ColumnType::Numeric)
                && visible.names().any(|it| it == format!("result_{name}"))
            {
                monitor.note(format!(
                    "`{name}` is the imported file's column; `result_{name}` is puzzledb's"
                ));
            }
            chosen.push((title.to_owned(), place));
        }
        Ok(Self { chosen, looked_up })
    }

    /// The picked ones among the columns of a whole row.
    pub(super) fn columns(&self, all: &[Column]) -> Vec<Column> {
        self.chosen.iter().map(|(title, place)| Column::new(title, all[*place].declared)).collect()
    }

    pub(super) fn of(&self, rows: &Rows) -> Rows {
        let mut picked = Rows::with_room(self.chosen.len(), rows.len(), 0);
        for row in rows.iter() {
            for &(_, place) in &self.chosen {
                picked.push_from(row, place);
            }
        }
        picked
    }

    /// The choices that a user may have meant as a result's, such as a Sudoku's `solution`: a column of
    /// the puzzle that the results have too.
    pub(super) fn doubts<'a>(&self, all: &'a [Column], own: usize) -> Vec<Doubt<'a>> {
        let is_twin = |name: &str| {
            name != "name" && all.iter().any(|it| it.name.strip_prefix("result_") == Some(name))
        };
        let chosen = self
            .chosen
            .iter()
            .enumerate()
            .filter(|(_, (_, place))| *place < own && is_twin(&all[*place].name));
        chosen.map(|(at, (_, place))| Doubt { at, name: &all[*place].name, empty: 0 }).collect()
    }
}

/// Counts the rows where such a pick is empty.
pub(super) struct Doubt<'a> {
    at: usize,
    name: &'a str,
    empty: usize,
}

impl Doubt<'_> {
    pub(super) fn see(&mut self, picked: &Rows) {
        self.empty += picked.iter().filter(|row| row.at(self.at) == ValueRef::Null).count();
    }

    pub(super) fn voice(&self, monitor: &Monitor) {
        if let Self { name, empty: empty @ 1.., .. } = self {
            monitor.note(format!(
                "`{name}` is what was imported, and is empty in {}; `result_{name} AS {name}` is what `solve` found",
                counted(empty, "row")
            ));
        }
    }
}

fn unknown(name: &str, exported: &[Column], visible: &Visible) -> Error {
    let mut known: Vec<_> = Vec::new();
    for name in exported.iter().map(|column| &*column.name).chain(visible.names()) {
        known.extend((!known.contains(&name) && !name.starts_with("result_")).then_some(name));
    }
    fault!("{OPTION}columns: there is no column {}; there are {}", quote(name), known.join(", "))
}
