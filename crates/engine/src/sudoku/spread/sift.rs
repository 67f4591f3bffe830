//! Singles. The rule that finishes a puzzle is its grade.

use super::cells::{Cells, any, keep_hidden, others, repeated, transposed};
use crate::simd::Table;
use crate::sudoku::lanes::ALL;
use crate::sudoku::rules::Grade;

/// Fills in the singles. The grade is `Hard` unless they reach a solution.
#[inline(always)]
pub fn sift<V: Table>(cells: &mut Cells<V>) -> Grade {
    let (mut grade, mut before) = (Grade::Easy, V::splat(0));
    loop {
        let singles = three!(|row| three!(|column| cells[row][column].single()));
        let in_rows = three!(|row| any(singles[row]));
        let in_columns = three!(|column| any(transposed(&singles)[column]));
        let in_box = any(in_rows);
        let rows = three!(|row| in_rows[row].or(either(in_rows[row].row_mates())));
        let columns =
            three!(|column| in_columns[column].or(either(in_columns[column].column_mates())));

        if in_box.xor(V::splat(ALL)).is_zero() {
            // The grid is full, and each box is right.
            let [a, b, c] = three!(|line| rows[line].and(columns[line]));
            return if a.and(b).and(c).xor(in_box).is_zero() { grade } else { Grade::Hard };
        }
        if in_box.xor(before).is_zero() {
            if grade == Grade::Medium {
                return Grade::Hard;
            }
            grade = Grade::Medium;
        }
        before = in_box;

        *cells = three!(|row| three!(|column| {
            let taken = in_box.or(rows[row]).or(columns[column]);
            cells[row][column].without(taken).or(singles[row][column])
        }));
        if grade == Grade::Medium {
            place_hidden(cells);
        }
    }
}

/// Leaves a cell only the digit, if any, that has no other place in its row, column or box.
#[inline(always)]
fn place_hidden<V: Table>(cells: &mut Cells<V>) {
    let in_rows = three!(|row| any(cells[row]));
    let in_row_and_box = three!(|row| {
        let elsewhere = either(in_rows[row].row_mates()).and(others(in_rows, row));
        repeated(cells[row]).or(elsewhere)
    });
    let in_column = three!(|column| {
        let triad = transposed(cells)[column];
        repeated(triad).or(either(any(triad).column_mates()))
    });
    *cells = three!(|row| three!(|column| {
        keep_hidden(cells[row][column], in_row_and_box[row].and(in_column[column]))
    }));
}

#[inline(always)]
fn either<V: Table>((next, after): (V, V)) -> V {
    next.or(after)
}
