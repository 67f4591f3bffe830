//! What Tab completes.

use puzzledb::{Format, Kind, Query, Result, ValueRef};
use rustyline::completion::Completer;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;

use super::commands::COMMANDS;
use super::state::Shell;

const KEYWORDS: [&str; 24] = [
    "BEGIN", "BETWEEN", "COMMIT", "CREATE", "DELETE", "DISTINCT", "EXISTS", "FROM", "GROUP",
    "HAVING", "INSERT", "INTO", "JOIN", "LIMIT", "ORDER", "REGEXP", "ROLLBACK", "SELECT", "TABLE",
    "UNION", "UPDATE", "USING", "VALUES", "WHERE",
];

#[derive(Default)]
pub(super) struct Names {
    /// Each view and table, with its columns.
    views: Vec<(String, Vec<String>)>,
    functions: Vec<String>,
    queries: Vec<Query>,
}

impl Names {
    pub(super) fn of(shell: &mut Shell) -> Result<Self> {
        let columns = |list: String| list.split(", ").map(str::to_owned).collect();
        let views = shell.views()?.into_iter().map(|(name, list)| (name, columns(list))).collect();
        let functions =
            shell.ask("SELECT DISTINCT name || '(' FROM pragma_function_list", &[])?.rows.concat();
        let functions = functions.iter().map(|name| ValueRef::from(name).to_string()).collect();
        let outside = (!shell.session.is_in_transaction()).then_some(&shell.db);
        Ok(Self { views, functions, queries: Query::all(outside)? })
    }

    /// Where the word that ends at `end` starts, and all that it could become.
    fn candidates(&self, line: &str, end: usize) -> (usize, Vec<String>) {
        let is_command = line.starts_with('.');
        let is_in_word =
            |c: char| if is_command { !c.is_whitespace() } else { c.is_alphanumeric() || c == '_' };
        let before = line[..end].trim_end_matches(is_in_word);
        let typed = line[before.len()..end].to_lowercase();
        let mut names =
            if is_command { self.after_command(before) } else { self.in_sql(line, before) };
        names.retain(|name| name.to_lowercase().starts_with(&typed));
        names.sort();
        names.dedup();
        (before.len(), names)
    }

    fn view_names(&self) -> Vec<String> {
        self.views.iter().map(|(name, _)| name.clone()).collect()
    }

    fn after_command(&self, before: &str) -> Vec<String> {
        match before.split_whitespace().collect::<Vec<_>>()[..] {
            [] => COMMANDS.iter().map(|command| command.0.to_owned()).collect(),
            [".schema"] => self.view_names(),
            [".show"] => Kind::all().iter().map(|kind| kind.name().to_owned()).collect(),
            [".format"] => Format::ALL.iter().map(|format| format.name().to_owned()).collect(),
            [".query"] => self.queries.iter().map(|query| query.name.clone()).collect(),
            [".query", name, ..] => {
                let parameters = self
                    .queries
                    .iter()
                    .filter(|query| query.name == name)
                    .flat_map(Query::parameters);
                parameters.map(|parameter| parameter.name + "=").collect()
            }
            _ => Vec::new(),
        }
    }

    /// After `FROM` come views. Elsewhere the columns are those of the views that the line names, if any.
    fn in_sql(&self, line: &str, before: &str) -> Vec<String> {
        let last = before.split_whitespace().next_back().unwrap_or_default();
        if ["FROM", "JOIN", "INTO", "UPDATE"].iter().any(|word| last.eq_ignore_ascii_case(word)) {
            return self.view_names();
        }
        let words: Vec<_> = line.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let is_named =
            |view: &&(String, _)| words.iter().any(|word| word.eq_ignore_ascii_case(&view.0));
        let names_any = self.views.iter().any(|view| is_named(&view));
        let views = self.views.iter().filter(|view| !names_any || is_named(view));
        let mut names: Vec<_> = views.flat_map(|(_, columns)| columns.clone()).collect();
        if !before.ends_with('.') {
            names.extend(
                self.view_names()
                    .into_iter()
                    .chain(self.functions.clone())
                    .chain(KEYWORDS.map(str::to_owned)),
            );
        }
        names
    }
}

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.candidates(line, end))
    }
}

impl Hinter for Names {
    type Hint = String;
}

impl Highlighter for Names {}
impl Validator for Names {}
impl rustyline::Helper for Names {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_completed_by_where_it_stands() {
        let view =
            |name: &str, columns: [&str; 2]| (name.to_owned(), columns.map(str::to_owned).to_vec());
        let views = vec![view("sudoku_grid", ["id", "clues"]), view("attempt", ["id", "credit"])];
        let names = Names {
            views,
            functions: vec!["sudoku_solve(".into()],
            queries: Query::all(None).unwrap(),
        };
        let after = |line: &str| names.candidates(line, line.len()).1;
        assert_eq!(after("SELECT sud"), ["sudoku_grid", "sudoku_solve("]);
        assert_eq!(after("select * from SUD"), ["sudoku_grid"]);
        assert_eq!(after("SELECT é, a.c"), ["clues", "credit"]);
        assert_eq!(after("SELECT * FROM attempt AS a WHERE a.c"), ["credit"]);
        assert_eq!(after(".qu"), [".queries", ".query", ".quit"]);
        assert_eq!(after(".query rockse-ce"), ["rockse-cells"]);
        assert_eq!(after(".query rockse-cells "), ["id0="]);
    }
}
