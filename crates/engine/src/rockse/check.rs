//! Questions 1 to 4, and the judge built from them. No solver calls this code.

use std::collections::BTreeSet;

use super::{Cell, Fault, Grid, Jump};

/// Question 1, `poids`: the sum of the penalties along `path`.
/// `None` if the path leaves the grid, crosses a hole or overflows.
pub fn weight(grid: &Grid, path: &[Cell]) -> Option<i64> {
    path.iter().try_fold(0i64, |sum, &cell| sum.checked_add(grid.penalty(cell)?))
}

/// Question 2, `appliquer_sauts`: the cell reached by playing `jumps` from `start`.
pub fn apply_jumps(start: Cell, jumps: &[Jump]) -> Cell {
    jumps.iter().fold(start, |(i, j), &(di, dj)| (i.saturating_add(di), j.saturating_add(dj)))
}

/// Question 3, `sauts_corrects`: whether each step is a default jump or one unlocked by then.
pub fn jumps_allowed(grid: &Grid, path: &[Cell]) -> bool {
    first_forbidden_step(grid, path).is_none()
}

/// Question 4, `sauts_bien_formes`: whether every jump of the grid meets condition (*).
pub fn jumps_well_formed(grid: &Grid) -> bool {
    let mut jumps = grid.jumps().iter().chain(grid.bonus().values().flatten());
    jumps.all(|&(di, dj)| di > 0 || (di == 0 && dj > 0))
}

/// The index in `path` of the first cell that no allowed jump leads to.
pub fn first_forbidden_step(grid: &Grid, path: &[Cell]) -> Option<usize> {
    let mut allowed: BTreeSet<Jump> = grid.jumps().iter().copied().collect();
    (1..path.len()).find(|&step| {
        let from = path[step - 1];
        allowed.extend(grid.bonus().get(&from).into_iter().flatten());
        !allowed.iter().any(|&jump| apply_jumps(from, &[jump]) == path[step])
    })
}

/// Judges a path from start to goal: its weight, or its first fault.
pub fn check(grid: &Grid, path: &[Cell]) -> Result<i64, Fault> {
    let weight = check_start(grid, path)?;
    let ((i, j), (goal_i, goal_j)) = (path[path.len() - 1], grid.goal());
    if (i, j) != (goal_i, goal_j) {
        return Err(Fault(format!("the path ends at ({i},{j}), expected ({goal_i},{goal_j})")));
    }
    Ok(weight)
}

/// Judges a path that may stop short of the goal.
pub fn check_start(grid: &Grid, path: &[Cell]) -> Result<i64, Fault> {
    match path.first() {
        Some((0, 0)) => {}
        Some((i, j)) => return Err(Fault(format!("the path starts at ({i},{j}), expected (0,0)"))),
        None => return Err(Fault("the path is empty, expected it to start at (0,0)".to_owned())),
    }
    let on_grid = path.iter().take_while(|&&cell| grid.penalty(cell).is_some()).count();
    if let Some(step) = first_forbidden_step(grid, &path[..on_grid]) {
        let ((i, j), (to_i, to_j)) = (path[step - 1], path[step]);
        let (di, dj) = (to_i - i, to_j - j);
        let reason = match grid.bonus().iter().find(|(_, jumps)| jumps.contains(&(di, dj))) {
            Some(((i, j), _)) => format!("is not unlocked yet (the bonus at ({i},{j}) gives it)"),
            None => "is not a jump of this grid".to_owned(),
        };
        return Err(Fault(format!(
            "step {step}, from ({i},{j}) to ({to_i},{to_j}): the jump ({di},{dj}) {reason}"
        )));
    }
    if let Some(&(i, j)) = path.get(on_grid) {
        let inside = (0..=grid.goal().0).contains(&i) && (0..=grid.goal().1).contains(&j);
        let place = if inside { "a hole" } else { "outside the grid" };
        return Err(Fault(format!("step {on_grid}: ({i},{j}) is {place}")));
    }
    weight(grid, path).ok_or_else(|| Fault("the path's weight overflows".to_owned()))
}
