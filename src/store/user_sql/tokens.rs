//! Just enough of SQL's lexical rules to find words and parameters outside strings and comments.

/// Each word, parameter, literal or sign, with its offset. Spaces and comments are left out.
pub(crate) fn tokens(sql: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || !c.is_ascii();
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = &sql[at..];
            let first = rest.chars().next()?;
            let past = |skip: usize, end: &str| {
                rest[skip..].find(end).map_or(rest.len(), |n| skip + n + end.len())
            };
            let (length, kept) = match first {
                '-' if rest.starts_with("--") => (past(2, "\n"), false),
                '/' if rest.starts_with("/*") => (past(2, "*/"), false),
                '\'' | '"' | '`' => (past(1, &rest[..1]), true),
                '[' => (past(1, "]"), true),
                _ if is_word(first) || ":@$?".contains(first) => {
                    let skip = first.len_utf8();
                    (rest[skip..].find(|c| !is_word(c)).map_or(rest.len(), |n| skip + n), true)
                }
                _ => (1, !first.is_whitespace()),
            };
            at += length;
            if kept {
                return Some((at - length, &rest[..length]));
            }
        }
    })
}

/// The names of the parameters, in order of first use.
pub(crate) fn parameter_names(sql: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for name in tokens(sql).filter_map(|(_, token)| token.strip_prefix([':', '@', '$'])) {
        if !name.is_empty() && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// Turns each use of the bare word `name` into the parameter `:name`.
pub(super) fn with_parameter(sql: &str, name: &str) -> String {
    let (mut out, mut copied, mut previous) = (String::new(), 0, "");
    for (at, token) in tokens(sql) {
        if token.eq_ignore_ascii_case(name)
            && previous != "."
            && !previous.eq_ignore_ascii_case("as")
        {
            out.extend([&sql[copied..at], ":", name]);
            copied = at + token.len();
        }
        previous = token;
    }
    out + &sql[copied..]
}

/// A name as SQL must write it, whatever it holds.
pub(crate) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// Whether SQL ends with the semicolon of a statement, rather than one inside a trigger.
pub(crate) fn is_complete(sql: &str) -> bool {
    let words: Vec<_> = tokens(sql).map(|(_, token)| token.to_ascii_uppercase()).collect();
    let (mut in_trigger, mut is_ended) = (false, false);
    for part in words.split_inclusive(|word| word == ";") {
        let is_trigger = part[0] == "CREATE" && part.iter().take(3).any(|word| word == "TRIGGER");
        in_trigger = if in_trigger { part[0] != "END" } else { is_trigger };
        is_ended = part.last().is_some_and(|word| word == ";");
    }
    is_ended && !in_trigger
}

/// The name of each table, view, index and trigger that SQL creates, with its offset.
pub(crate) fn created(sql: &str) -> Vec<(usize, &str)> {
    let all: Vec<_> = tokens(sql).collect();
    let is_sort = |word: &str| {
        ["TABLE", "VIEW", "INDEX", "TRIGGER"].iter().any(|it| word.eq_ignore_ascii_case(it))
    };
    let named = all.array_windows().filter(|[(_, before), (_, sort), _]| {
        ["CREATE", "UNIQUE"].iter().any(|it| before.eq_ignore_ascii_case(it)) && is_sort(sort)
    });
    named.map(|[_, _, name]| *name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statement_ends_at_its_own_semicolon() {
        let trigger =
            "CREATE TEMP TRIGGER t AFTER INSERT ON a BEGIN SELECT CASE 1 WHEN 1 THEN 2 END;";
        for sql in [
            "",
            "SELECT 1",
            "SELECT ';",
            "SELECT 1 -- ;",
            "SELECT 1 /* ;",
            "SELECT 1; SELECT",
            trigger,
        ] {
            assert!(!is_complete(sql), "{sql}");
        }
        for sql in ["SELECT 1;", "SELECT ';'; -- done", &format!("{trigger} END;")] {
            assert!(is_complete(sql), "{sql}");
        }
    }

    #[test]
    fn strings_comments_and_columns_are_left_alone() {
        let sql = "SELECT 'i0 :a', c.i0, I0+1 AS i0 -- i0 :b\n/* :c */ FROM c WHERE i = i0 AND @d";
        let rewritten = with_parameter(sql, "i0");
        assert_eq!(rewritten, sql.replace("I0+", ":i0+").replace("= i0", "= :i0"));
        assert_eq!(parameter_names(&rewritten), ["i0", "d"]);
    }
}
