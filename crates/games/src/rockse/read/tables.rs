//! The paper's tables, a file each, in any order.
//!
//! A grid is spread over the files, so they are all read before any grid is kept.

use std::collections::{BTreeMap, BTreeSet};

use puzzledb_engine::literal::integer;
use puzzledb_engine::rockse::rules::check_jumps;
use puzzledb_engine::rockse::{Cell, Grid, Jump};

use super::given::{COLUMNS, GRID, Given};
use crate::model::{Error, Result, bail, fault};
use crate::read::{Header, Heading, Input, Origin, OwnedField, PuzzleSink, Record, Remarks};
use crate::rockse::puzzle::Puzzle;

const ID: Heading = Heading::required(&["id_grille"]);
const I: Heading = Heading::required(&["i"]);
const J: Heading = Heading::required(&["j"]);
const PENALTY: Heading = Heading::required(&["penalite", "penalty"]);
const DELTA_I: Heading = Heading::required(&["delta_i"]);
const DELTA_J: Heading = Heading::required(&["delta_j"]);
const CODE: Heading = Heading::optional(&["code_saut"]);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Table {
    Grille,
    Cases,
    Saut,
    Bonus,
    SautBonus,
}

impl Table {
    fn of(header: &Header) -> Self {
        let jumps = header.has(&DELTA_I) || header.has(&DELTA_J);
        match (header.has(&I) || header.has(&J), jumps) {
            _ if header.has(&PENALTY) => Self::Cases,
            (true, true) => Self::SautBonus,
            (true, false) => Self::Bonus,
            (false, true) => Self::Saut,
            (false, false) => Self::Grille,
        }
    }

    fn columns(self) -> &'static [Heading] {
        match self {
            Self::Grille => &[ID],
            Self::Cases => &[ID, I, J, PENALTY],
            Self::Saut => &[ID, DELTA_I, DELTA_J, CODE],
            Self::Bonus => &[ID, I, J],
            Self::SautBonus => &[ID, I, J, DELTA_I, DELTA_J],
        }
    }
}

pub(super) fn is_table(header: &Header) -> bool {
    header.has(&ID) && !header.has(&COLUMNS[GRID])
}

/// A file, by its index, and a line.
type Place = (usize, u64);

/// The rows of one grid.
#[derive(Default)]
struct Parts {
    /// Its first row in each table.
    places: BTreeMap<Table, Place>,
    name: Option<String>,
    extra: Vec<(String, OwnedField)>,
    cells: Vec<(Cell, i64, Place)>,
    jumps: Vec<(String, Jump)>,
    bonus: BTreeMap<Cell, Place>,
    unlocks: Vec<(Cell, Jump, Place)>,
    /// Whether a row was refused. Without it the grid would be another puzzle.
    spoilt: bool,
}

#[derive(Default)]
pub(super) struct PaperTables {
    files: Vec<(Table, Origin)>,
    grids: BTreeMap<i64, Parts>,
}

impl PaperTables {
    pub(super) fn read(
        &mut self,
        header: Header,
        input: &mut Input,
        sink: &mut PuzzleSink<Puzzle>,
    ) -> Result<()> {
        let (table, file) = (Table::of(&header), self.files.len());
        self.files.push((table, input.origin()));
        sink.reading(&input.origin().file);
        let mut told = table == Table::Grille;
        let refused = sink.refused();
        let mut traced = 0;
        header.each(input, sink, table.columns(), |record, sink| {
            if let Some((key, _)) = record.extra().next().filter(|_| !told) {
                told = true;
                sink.note(format!("the paper's table has no column `{key}`, so it is ignored"))?;
            }
            let parts = self.grids.entry(record.parse(0, integer)?).or_default();
            parts.add(table, record, (file, record.fields().line())).inspect_err(|_| {
                parts.spoilt = true;
                traced += 1;
            })
        })?;
        if sink.refused() > refused + traced {
            let file = input.origin().file;
            return Err(Error::input(
                "a refused row names no grid, so any grid could be missing it; mend that row",
            )
            .in_file(file));
        }
        Ok(())
    }

    /// Puts each grid together. The set is named after the `Grille` file.
    pub(super) fn finish(self, given: &Given, sink: &mut PuzzleSink<Puzzle>) -> Result<()> {
        let Some((_, origin)) = self.files.iter().min_by_key(|(table, _)| *table) else {
            return Ok(());
        };
        let tables: BTreeSet<Table> = self.files.iter().map(|(table, _)| *table).collect();
        let missing = match (tables.contains(&Table::Cases), tables.contains(&Table::Saut)) {
            (false, _) => Some("Cases(id_grille, i, j, penalite)"),
            (_, false) if given.jumps.is_none() => {
                Some("Saut(id_grille, code_saut, delta_i, delta_j)")
            }
            _ => None,
        };
        if let Some(table) = missing {
            let file = &origin.file;
            bail!(
                "{file} is one of the paper's tables; give the file of {table} in the same command"
            );
        }
        let lacks_unlocks = !tables.contains(&Table::SautBonus)
            && given.bonus.is_none()
            && self.grids.values().any(|parts| !parts.bonus.is_empty());
        sink.source(origin, |sink| {
            if lacks_unlocks {
                sink.note("no file is SautBonus(id_grille, i, j, delta_i, delta_j), so the bonuses unlock nothing")?;
            }
            for (id, mut parts) in self.grids {
                match parts.assemble(id, &tables, given) {
                    Ok(puzzle) => {
                        let extra = parts.extra.iter().map(|(key, value)| (&**key, value.as_field()));
                        sink.keep_as(Some(id), parts.name.as_deref(), extra, puzzle)?;
                    }
                    Err(((file, line), fault)) => {
                        sink.reading(&self.files[file].1.file);
                        sink.refuse(line, "", fault!("grid {id}: {fault}"))?;
                    }
                }
            }
            Ok(())
        })
    }
}

impl Parts {
    fn add(&mut self, table: Table, record: &Record, place: Place) -> Result<()> {
        let is_first = *self.places.entry(table).or_insert(place) == place;
        let pair =
            |at| Ok::<_, Error>((record.parse(at, integer)?, record.parse(at + 1, integer)?));
        let jump = |at| {
            let jump = pair(at)?;
            check_jumps(&[jump]).map(|()| jump).map_err(|fault| record.fault(at, fault))
        };
        let repeated = |at| record.fault(at, "this key is given twice, expected it once");
        match table {
            Table::Grille if !is_first => return Err(repeated(0)),
            Table::Grille => {
                self.name = record.name().map(str::to_owned);
                self.extra =
                    record.extra().map(|(key, value)| (key.into(), value.into())).collect();
            }
            Table::Cases => self.cells.push((pair(1)?, record.parse(3, integer)?, place)),
            Table::Saut => {
                let code = match record.get(3) {
                    "" => (self.jumps.len() + 1).to_string(),
                    text => integer(text).map_or_else(|_| text.to_owned(), |code| code.to_string()),
                };
                if self.jumps.iter().any(|(known, _)| *known == code) {
                    return Err(repeated(3));
                }
                self.jumps.push((code, jump(1)?));
            }
            Table::Bonus if self.bonus.insert(pair(1)?, place).is_some() => {
                return Err(repeated(1));
            }
            Table::Bonus => {}
            Table::SautBonus => self.unlocks.push((pair(1)?, jump(3)?, place)),
        }
        Ok(())
    }

    fn assemble(
        &mut self,
        id: i64,
        tables: &BTreeSet<Table>,
        given: &Given,
    ) -> Result<Puzzle, (Place, String)> {
        let first = self.places.values().next().copied().unwrap_or_default();
        if self.spoilt {
            return Err((first, "one of its rows was refused".to_owned()));
        }
        if tables.contains(&Table::Grille) && !self.places.contains_key(&Table::Grille) {
            return Err((first, format!("Grille has no row with id_grille {id}")));
        }
        self.cells.sort_unstable_by_key(|&(cell, _, place)| (cell, place));
        if let Some([_, ((i, j), _, place)]) = self.cells.array_windows().find(|[a, b]| a.0 == b.0)
        {
            return Err((*place, format!("the cell ({i},{j}) is given twice, expected it once")));
        }
        let is_cell = |cell: &Cell| self.cells.binary_search_by_key(cell, |row| row.0).is_ok();
        let mut bonus: BTreeMap<_, _> = self.bonus.keys().map(|&cell| (cell, Vec::new())).collect();
        for &((i, j), jump, place) in &self.unlocks {
            if tables.contains(&Table::Bonus) && !bonus.contains_key(&(i, j)) {
                return Err((place, format!("Bonus has no row for ({i},{j})")));
            }
            self.bonus.entry((i, j)).or_insert(place);
            bonus.entry((i, j)).or_default().push(jump);
        }
        if let Some(((i, j), place)) = self.bonus.iter().find(|(cell, _)| !is_cell(cell)) {
            return Err((
                *place,
                format!("bonus ({i},{j}) is outside the grid: Cases has no such row"),
            ));
        }
        for (cell, jumps) in given.bonus() {
            bonus.entry(cell).or_default().extend(jumps);
        }
        // In the order that the table gives them back: numbers first, then text.
        self.jumps.sort_by_cached_key(|(code, _)| code.parse::<i64>().map_err(|_| code.clone()));
        let (codes, mut jumps): (Vec<_>, Vec<_>) = self.jumps.drain(..).unzip();
        if jumps.is_empty() {
            jumps = given.jumps.clone().unwrap_or_default();
        }
        let cells = self.cells.iter().map(|&(cell, penalty, _)| (cell, penalty));
        let cells = cells.filter(|&(_, penalty)| Some(penalty) != given.hole.flatten());
        let place = self.places.get(&Table::Cases).copied().unwrap_or(first);
        let grid =
            Grid::from_cells(cells, jumps, bonus).map_err(|fault| (place, fault.to_string()))?;
        Ok(Puzzle { grid, codes })
    }
}
