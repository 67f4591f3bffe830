//! What a game implements: a trait for each thing that is done with its puzzles.

mod askable;
mod claim;
mod complete;
mod generator;
mod judge;
mod level;
mod playable;
mod proof;
mod rules;
mod solver;
mod storable;
mod symmetric;
mod written;

pub use askable::{Arrays, Task, TaskKeys, Wanted};
pub(crate) use askable::{Askable, ToArrays, misfit, reward, task};
pub(crate) use claim::{Claim, Claims, Quantity, Relation, Ruling, Trial};
pub(crate) use complete::Complete;
pub use generator::{Generator, Named, fresh_seed};
pub use judge::{CHECK_TIMEOUT, Judgement, Verdict};
pub(crate) use judge::{Judge, judge, share};
pub(crate) use level::{Bands, request_at, too_rare};
pub use level::{Level, parse_level};
pub use playable::{Advice, Backdrop, Controls, Jumps, Match, Scene, Setting, Start, Tile};
pub(crate) use playable::{Playable, expect_playable};
pub(crate) use proof::{Proof, contradiction, prove};
pub(crate) use rules::{Case, solver_of};
pub use rules::{Game, ReadFile, no_such_method};
pub use solver::{Plan, Solver, Split};
pub use storable::Storable;
pub use symmetric::{DisguiseKeys, Key, key_of};
pub(crate) use symmetric::{Symmetric, shuffled};
pub(crate) use written::{Beside, Reading, Written, quotes_another};
