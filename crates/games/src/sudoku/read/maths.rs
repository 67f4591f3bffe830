//! The inputs of the paper's exercises: a table of integers, and a graph.

use std::collections::{BTreeSet, HashMap};

use puzzledb_engine::sudoku::{Graph, words};

use super::text::is_comment;
use crate::model::{Result, counted, quote};
use crate::read::{Input, over_limit};

/// The most entries of a table.
const MAX_ENTRIES: usize = 1 << 24;

/// Reads rows of integers. A row ends at a line end, a slash or a closing bracket; one without
/// separators has a digit for each entry.
pub(crate) fn table(input: &mut Input) -> Result<Vec<Vec<i64>>> {
    let (mut rows, mut entries) = (Vec::<Vec<String>>::new(), 0);
    while let Some(line) = input.next_line()? {
        let number = line.number;
        for row in line.text.split(['/', ']', '}', ')']).filter(|_| !is_comment(line.text)) {
            let row: Vec<_> =
                words(row).take(MAX_ENTRIES + 1 - entries).map(str::to_owned).collect();
            entries += row.len();
            rows.extend((!row.is_empty()).then_some(row));
            let wrong = rows.last().and_then(|row| row.iter().find(|word| integer(word).is_none()));
            if let Some(word) = wrong {
                let fault = format!("found {}, expected a whole number", quote(word));
                return Err(input.fault(number, fault));
            }
        }
        if entries > MAX_ENTRIES {
            return Err(input.fault(number, over_limit(MAX_ENTRIES, "entries")));
        }
    }
    if rows.is_empty() {
        return Err(input.fault(1, "found nothing, expected rows of whole numbers"));
    }
    let side = rows.len();
    let numbers = |row: &Vec<String>| match &row[..] {
        [word] if word.len() == side => {
            word.split_inclusive(|_| true).filter_map(integer).collect()
        }
        _ => row.iter().filter_map(|word| integer(word)).collect(),
    };
    Ok(rows.iter().map(numbers).collect())
}

fn integer(word: &str) -> Option<i64> {
    word.strip_suffix(".0").unwrap_or(word).replace('\u{2212}', "-").parse().ok()
}

/// Reads a DIMACS graph, or an edge list: two names on a line for an edge, one for a lone vertex.
pub(crate) fn graph(input: &mut Input) -> Result<Graph> {
    let mut builder = Builder::default();
    while let Some(line) = input.next_line()? {
        let (number, may_be_comment) = (line.number, words(line.text).next() == Some("c"));
        match builder.add(number, line.text) {
            Err(fault) if may_be_comment => _ = builder.doubt.get_or_insert((number, fault)),
            Err(fault) => return Err(input.fault(number, fault)),
            Ok(()) => {}
        }
    }
    if let Some((number, fault)) = builder.doubt {
        return Err(input.fault(number, fault));
    }
    if let Some((line, declared)) =
        builder.declared_edges.filter(|&(_, declared)| builder.edge_lines < declared)
    {
        let found = counted(builder.edge_lines, "edge");
        let fault = format!("found {found}, expected {declared}; the file may be cut short");
        return Err(input.fault(line, fault));
    }
    let edges: Vec<_> = builder.edges.into_iter().collect();
    let graph = Graph::new(builder.declared.unwrap_or(builder.names.len()), &edges);
    let graph = graph.filter(|graph| graph.size().0 > 0);
    graph.ok_or_else(|| input.fault(1, "found no vertex, expected an edge list or a DIMACS graph"))
}

#[derive(Default)]
struct Builder {
    /// The number of vertices on a DIMACS `p` line.
    declared: Option<usize>,
    /// The number of that line, and the number of edges on it.
    declared_edges: Option<(u64, usize)>,
    /// How many edges are listed, repeats included.
    edge_lines: usize,
    names: HashMap<String, usize>,
    edges: BTreeSet<(usize, usize)>,
    /// The fault of a line that is wrong in an edge list, and right as a comment above a `p` line.
    doubt: Option<(u64, String)>,
}

impl Builder {
    fn add(&mut self, number: u64, line: &str) -> Result<(), String> {
        let too_many = || over_limit(Graph::MAX_VERTICES, "vertices");
        let unexpected = |expected: &str| format!("found {}, expected {expected}", quote(line));
        let parts: Vec<&str> =
            words(line).filter(|word| !matches!(*word, "-" | "--")).take(5).collect();
        let ends = match (self.declared, &parts[..]) {
            _ if parts.is_empty() || is_comment(line) => return Ok(()),
            (None, ["p", _, vertices, edges]) => {
                let (Ok(vertices), Ok(edges)) = (vertices.parse(), edges.parse()) else {
                    return Err(unexpected("`p edge VERTICES EDGES`"));
                };
                // What came before were comments.
                *self = Self {
                    declared: Some(vertices),
                    declared_edges: Some((number, edges)),
                    ..Self::default()
                };
                return if vertices > Graph::MAX_VERTICES { Err(too_many()) } else { Ok(()) };
            }
            (Some(_), ["c" | "n", ..]) => return Ok(()),
            (Some(vertices), ["e", a, b] | [a, b]) => {
                let vertex =
                    |word: &str| word.parse::<usize>().ok().filter(|v| (1..=vertices).contains(v));
                let ends = vertex(a).zip(vertex(b)).map(|(a, b)| (a - 1, b - 1));
                ends.ok_or_else(|| unexpected(&format!("two vertices from 1 to {vertices}")))?
            }
            (Some(_), _) => return Err(unexpected("`e VERTEX VERTEX`")),
            (None, [a, b]) if self.names.is_empty() && is_header(a, b) => return Ok(()),
            (None, [name]) => (self.vertex(name), usize::MAX),
            (None, [a, b]) => (self.vertex(a), self.vertex(b)),
            (None, _) => return Err(unexpected("two vertices")),
        };
        if self.names.len() > Graph::MAX_VERTICES {
            return Err(too_many());
        }
        if ends.0 == ends.1 {
            return Err(unexpected("two different vertices: a graph with a loop has no colouring"));
        }
        self.edge_lines += 1;
        self.edges.extend(Some(ends).filter(|ends| ends.1 != usize::MAX));
        Ok(())
    }

    fn vertex(&mut self, name: &str) -> usize {
        let next = self.names.len();
        *self.names.entry(name.to_owned()).or_insert(next)
    }
}

fn is_header(a: &str, b: &str) -> bool {
    let names = (a.to_ascii_lowercase(), b.to_ascii_lowercase());
    matches!((&*names.0, &*names.1), ("source", "target") | ("from", "to"))
}
