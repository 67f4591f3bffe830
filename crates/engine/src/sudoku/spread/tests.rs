use std::time::Duration;

use super::super::lanes::{Node, Sharing};
use super::super::tests::{ambiguous, hidden_contradiction};
use super::*;

#[test]
fn solutions_come_in_the_order_of_the_lanes() {
    let budget = Budget::default();
    for puzzle in ambiguous(100) {
        let cells = puzzle.as_classic().unwrap();
        let mut expected = Vec::new();
        let found = &mut |_, node: &Node| expected.push(lanes::grid(node));
        lanes::search(
            Backend::best(),
            &[lanes::node(cells)],
            25,
            Sharing::Forbidden,
            &budget,
            found,
        );
        for backend in Backend::available() {
            let mut listed = Vec::new();
            solve(backend, cells, 25, &budget, &mut |solution| listed.push(solution));
            assert_eq!(listed, expected, "{backend:?} {puzzle}");
        }
    }
}

#[test]
fn a_contradiction_that_deductions_miss_is_left_to_the_learner() {
    struct Search(Node);
    impl Kernel for Search {
        type Output = Tally;

        #[inline(always)]
        fn run<V: Vectors>(self) -> Tally {
            let budget = Budget::default().with_timeout(Duration::from_secs(60));
            search::search(spread::<V::Table>(&self.0), 1, &budget, &mut |_| {})
        }
    }
    let tally = Backend::best().run(Search(hidden_contradiction()));
    assert_eq!((tally.count, tally.stop), (0, None));
}
