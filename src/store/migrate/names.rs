//! Renaming a table or a view in SQL that reads it. `ALTER TABLE` does that for no view, no saved query and
//! nothing that fails to compile.

use crate::store::user_sql::tokens::{quoted, tokens};

/// What a name stands for where it is met.
#[derive(Clone, Copy, PartialEq)]
enum Clause {
    /// A table, or an alias of one.
    Tables,
    /// A column, in the condition of a join. A comma goes back to tables.
    Join,
    Columns,
}

/// The words after which names are those of columns.
#[rustfmt::skip]
const BEFORE_COLUMNS: [&str; 14] = [
    "SELECT", "WHERE", "GROUP", "HAVING", "WINDOW", "ORDER", "LIMIT", "SET", "VALUES", "RETURNING",
    "OF", "WHEN", "INDEXED", ";",
];

/// `sql` with `new` for each table, view or alias of one that is called `old`. Columns keep their names.
pub(super) fn with_table_renamed(sql: &str, old: &str, new: &str) -> String {
    let all: Vec<_> = tokens(sql).collect();
    let word = |at: usize| all.get(at).map_or(String::new(), |it| it.1.to_ascii_uppercase());
    let (mut out, mut copied) = (String::new(), 0);
    let (mut clause, mut outer) = (Clause::Columns, Vec::new());
    // The first ON of a trigger or an index comes before its table.
    let has_table = word(0) == "CREATE" && word(1) != "VIEW";
    let table_on = (0..all.len()).find(|&at| word(at) == "ON").filter(|_| has_table);
    for (at, &(offset, token)) in all.iter().enumerate() {
        let before = word(at.wrapping_sub(1));
        match &*word(at) {
            "FROM" if before == "DISTINCT" => {}
            "FROM" | "JOIN" | "INTO" | "UPDATE" | "WITH" => clause = Clause::Tables,
            "ON" if table_on == Some(at) => clause = Clause::Tables,
            "ON" | "USING" => clause = Clause::Join,
            "," if clause == Clause::Join => clause = Clause::Tables,
            "(" => {
                outer.push(clause);
                if clause != Clause::Tables || !["FROM", "JOIN", ",", "("].contains(&&*before) {
                    clause = Clause::Columns;
                }
            }
            ")" => clause = outer.pop().unwrap_or(Clause::Columns),
            keyword if BEFORE_COLUMNS.contains(&keyword) => clause = Clause::Columns,
            _ if token.trim_matches(['"', '`', '[', ']']).eq_ignore_ascii_case(old)
                && (clause == Clause::Tables || before == "IN" || word(at + 1) == ".") =>
            {
                out.extend([&sql[copied..offset], &quoted(new)]);
                copied = offset + token.len();
            }
            _ => {}
        }
    }
    out + &sql[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_are_renamed_and_columns_are_not() {
        // Each `#` is the table.
        for sql in [
            "SELECT t, #.t, 't', x.t AS t FROM #, main.# AS x WHERE t IN # ORDER BY t -- FROM t",
            "SELECT 1 FROM a JOIN (# JOIN b USING (t)) ON t IS DISTINCT FROM t, # GROUP BY a, t",
            "SELECT (SELECT max(t) FROM #), t FROM json_each(t), (SELECT t, t FROM b) AS #",
            "WITH # (t) AS (SELECT t FROM b) SELECT #.*, t FROM # UNION SELECT t, t",
            "CREATE TRIGGER x AFTER UPDATE OF t ON # WHEN NEW.t BEGIN
                INSERT INTO # (t) VALUES (t) ON CONFLICT (t) DO UPDATE SET t = 1, t = 2;
                UPDATE OR IGNORE # SET t = t; DELETE FROM # WHERE t; END",
        ] {
            for spelling in ["t", "T", "\"t\"", "[t]"] {
                let renamed = with_table_renamed(&sql.replace('#', spelling), "t", "u");
                assert_eq!(renamed, sql.replace('#', "\"u\""));
            }
        }
    }
}
