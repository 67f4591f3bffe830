//! The paper's section 1.2: the number of colourings of a graph, by deletion and contraction.
//!
//! N(G) = N(G less an edge) - N(G with that edge's ends merged). The edges are taken from one vertex
//! until its d neighbours are all adjacent, when it has p - d colours left whatever theirs are.
//! Vertices go in breadth-first order, so that branches keep meeting the same graphs, which are
//! remembered.

use std::fmt;
use std::rc::Rc;

use num_bigint::{BigInt, Sign};
use rustc_hash::FxHashMap;

use super::board::Layout;
use super::rules::Order;
use crate::{Budget, Stop};

/// A polynomial in p.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial {
    /// The coefficient of each power, from the constant up.
    pub coefficients: Vec<BigInt>,
}

impl Polynomial {
    /// The value at `p`.
    pub fn at(&self, p: i64) -> BigInt {
        self.coefficients.iter().rev().fold(BigInt::ZERO, |sum, coefficient| sum * p + coefficient)
    }

    /// Multiplies by p - `root`.
    fn add_root(&mut self, root: usize) {
        self.coefficients.insert(0, BigInt::ZERO);
        for power in 1..self.coefficients.len() {
            let term = &self.coefficients[power] * root;
            self.coefficients[power - 1] -= term;
        }
    }
}

impl fmt::Display for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.coefficients.iter().enumerate().rev();
        for (index, (power, value)) in terms.filter(|(_, c)| c.sign() != Sign::NoSign).enumerate() {
            // A chromatic polynomial's leading coefficient is 1.
            if index > 0 {
                f.write_str(if value.sign() == Sign::Minus { " - " } else { " + " })?;
            }
            if power == 0 || value.bits() > 1 {
                write!(f, "{}", value.magnitude())?;
            }
            match power {
                0 => {}
                1 => f.write_str("p")?,
                _ => write!(f, "p^{power}")?,
            }
        }
        Ok(())
    }
}

/// An undirected graph without loops, as each vertex's neighbours in order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Graph(Vec<Vec<u16>>);

impl Graph {
    /// The most vertices that a graph may have.
    pub const MAX_VERTICES: usize = 1000;

    /// The graph on `0..vertices` with these edges, which may repeat. Returns `None` if there are too
    /// many vertices, or an edge is a loop or has an end out of range.
    pub fn new(vertices: usize, edges: &[(usize, usize)]) -> Option<Self> {
        let is_edge = |&(a, b): &(usize, usize)| a != b && a.max(b) < vertices;
        (vertices <= Self::MAX_VERTICES && edges.iter().all(is_edge)).then(|| {
            let mut graph = Self(vec![Vec::new(); vertices]);
            edges.iter().for_each(|&(a, b)| graph.join(a as u16, b as u16));
            graph
        })
    }

    /// The cells of a grid, joined when they share a house.
    pub fn sudoku(order: Order) -> Self {
        let mut graph = Self(vec![Vec::new(); order.cells()]);
        for (_, cells) in &Layout::of(order).houses {
            for (index, &a) in cells.iter().enumerate() {
                cells[..index].iter().for_each(|&b| graph.join(a as u16, b as u16));
            }
        }
        graph
    }

    /// The numbers of vertices and of distinct edges.
    pub fn size(&self) -> (usize, usize) {
        (self.0.len(), self.0.iter().map(Vec::len).sum::<usize>() / 2)
    }

    /// The polynomial whose value at p is the number of colourings with p colours.
    pub fn chromatic(&self, budget: &Budget) -> Result<Polynomial, Stop> {
        let mut memo = Memo { known: FxHashMap::default(), bytes: 0, budget };
        Ok(Rc::unwrap_or_clone(memo.colourings(self.breadth_first())?))
    }

    /// Each edge once, in order.
    #[doc(hidden)]
    pub fn edges(&self) -> impl Iterator<Item = (u16, u16)> {
        let ends = (0..).zip(&self.0).flat_map(|(a, others)| others.iter().map(move |&b| (a, b)));
        ends.filter(|(a, b)| a < b)
    }

    /// The paper's H(G) and K(G): the graph without an edge, and that with the edge's ends merged.
    #[doc(hidden)]
    pub fn split(&self, (a, b): (u16, u16)) -> [Self; 2] {
        let mut deleted = self.clone();
        deleted.delete(a, b);
        let contracted = deleted.contracted(b, a);
        [deleted, contracted]
    }

    fn neighbours(&self, vertex: u16) -> &[u16] {
        &self.0[usize::from(vertex)]
    }

    fn join(&mut self, a: u16, b: u16) {
        for (from, to) in [(a, b), (b, a)] {
            if let Err(at) = self.neighbours(from).binary_search(&to) {
                self.0[usize::from(from)].insert(at, to);
            }
        }
    }

    fn delete(&mut self, a: u16, b: u16) {
        self.0[usize::from(a)].retain(|&other| other != b);
        self.0[usize::from(b)].retain(|&other| other != a);
    }

    /// Removes `vertex` and renumbers those after it.
    fn remove(&mut self, vertex: u16) {
        self.0.remove(usize::from(vertex));
        for neighbours in &mut self.0 {
            neighbours.retain(|&other| other != vertex);
            neighbours.iter_mut().for_each(|other| *other -= u16::from(*other > vertex));
        }
    }

    /// The graph with `vertex` merged into `other`, to which it is not joined.
    fn contracted(&self, vertex: u16, other: u16) -> Self {
        let mut graph = self.clone();
        self.neighbours(vertex).iter().for_each(|&neighbour| graph.join(other, neighbour));
        graph.remove(vertex);
        graph
    }

    /// A neighbour of `vertex` that is not adjacent to all the others.
    fn loose_neighbour(&self, vertex: u16) -> Option<u16> {
        let all = self.neighbours(vertex);
        let misses = |a: u16, b: &u16| a != *b && self.neighbours(a).binary_search(b).is_err();
        all.iter().copied().find(|&a| all.iter().any(|b| misses(a, b)))
    }

    /// The same graph, numbered breadth first from a vertex of least degree in each component.
    fn breadth_first(&self) -> Self {
        let mut starts: Vec<u16> = (0..self.0.len() as u16).collect();
        starts.sort_by_key(|&vertex| self.neighbours(vertex).len());
        let (mut order, mut numbers) = (Vec::new(), vec![None; self.0.len()]);
        for start in starts {
            let mut queue = std::collections::VecDeque::from([start]);
            while let Some(vertex) = queue.pop_front() {
                if numbers[usize::from(vertex)].is_none() {
                    numbers[usize::from(vertex)] = Some(order.len() as u16);
                    order.push(vertex);
                    queue.extend(self.neighbours(vertex));
                }
            }
        }
        let renumbered = |vertex: u16| {
            let old = self.neighbours(vertex).iter();
            let mut new: Vec<u16> = old.filter_map(|&other| numbers[usize::from(other)]).collect();
            new.sort_unstable();
            new
        };
        Self(order.into_iter().map(renumbered).collect())
    }
}

struct Memo<'a> {
    /// By each vertex's degree and neighbours, run together.
    known: FxHashMap<Box<[u16]>, Rc<Polynomial>>,
    bytes: usize,
    budget: &'a Budget,
}

impl Memo<'_> {
    /// Each call is on a graph with fewer vertices than its caller's, which bounds the recursion.
    fn colourings(&mut self, mut graph: Graph) -> Result<Rc<Polynomial>, Stop> {
        let lists = graph.0.iter();
        let key: Box<[u16]> = lists
            .flat_map(|list| [list.len() as u16].into_iter().chain(list.iter().copied()))
            .collect();
        if let Some(known) = self.known.get(&key) {
            return Ok(Rc::clone(known));
        }
        // The allowance covers the key, the graph while it is worked on, and the coefficients.
        self.bytes += 128 + 4 * key.len() + graph.0.len() * (64 + graph.0.len() / 4);
        self.budget.check().and(self.budget.fits(self.bytes))?;

        let mut vertices = 0..graph.0.len() as u16;
        let free = vertices.clone().find(|&vertex| graph.loose_neighbour(vertex).is_none());
        let Some(vertex) = free.or_else(|| vertices.next()) else {
            return Ok(Rc::new(Polynomial { coefficients: vec![1.into()] }));
        };
        let mut contractions = Vec::new();
        while let Some(other) = graph.loose_neighbour(vertex) {
            graph.delete(vertex, other);
            contractions.push(self.colourings(graph.contracted(vertex, other))?);
        }
        let degree = graph.neighbours(vertex).len();
        graph.remove(vertex);
        let mut polynomial = Rc::unwrap_or_clone(self.colourings(graph)?);
        polynomial.add_root(degree);
        for contraction in contractions {
            let pairs = polynomial.coefficients.iter_mut().zip(&contraction.coefficients);
            pairs.for_each(|(own, theirs)| *own -= theirs);
        }
        let polynomial = Rc::new(polynomial);
        self.known.insert(key, Rc::clone(&polynomial));
        Ok(polynomial)
    }
}
