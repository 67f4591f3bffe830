//! Just enough of SQL's lexical rules to find words and parameters outside strings and comments.

/// Each word, parameter, literal or sign, with its offset. Spaces and comments are left out.
pub(super) fn tokens(sql: &str) -> impl Iterator<Item = (usize, &str)> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_comments_and_columns_are_left_alone() {
        let sql = "SELECT 'i0 :a', c.i0, I0+1 AS i0 -- i0 :b\n/* :c */ FROM c WHERE i = i0 AND @d";
        let rewritten = with_parameter(sql, "i0");
        assert_eq!(rewritten, sql.replace("I0+", ":i0+").replace("= i0", "= :i0"));
        assert_eq!(parameter_names(&rewritten), ["i0", "d"]);
    }
}
