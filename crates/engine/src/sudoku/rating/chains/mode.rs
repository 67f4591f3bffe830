//! The sorts of forcing search, and the memory that they share.

use super::super::technique::Technique;
use super::Branch;

/// How branches grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Dynamically, on one digit.
    Nishio,
    /// By fixed links.
    Multiple,
    /// Dynamically, with the lemmas of this level: none at 0, and at most 5.
    Dynamic(u8),
}

impl Mode {
    pub fn technique(self) -> Technique {
        match self {
            Self::Nishio => Technique::Nishio,
            Self::Multiple => Technique::MultipleChains,
            Self::Dynamic(0) => Technique::DynamicChains,
            Self::Dynamic(1) => Technique::DynamicChainsPlus,
            Self::Dynamic(_) => Technique::NestedChains,
        }
    }

    /// The rating of its smallest chains.
    pub fn base(self) -> f64 {
        match self {
            Self::Nishio => 7.5,
            Self::Multiple => 8.0,
            Self::Dynamic(level) => 8.5 + 0.5 * f64::from(level),
        }
    }

    pub fn level(self) -> u8 {
        if let Self::Dynamic(level) = self { level } else { 0 }
    }
}

/// Memory that one search leaves for the next.
#[derive(Default)]
pub struct Workspace {
    pub branches: Vec<Branch>,
    /// For the searches that find lemmas.
    pub inner: Option<Box<Workspace>>,
}

impl Workspace {
    /// A branch for any use.
    pub fn spare(&mut self) -> &mut Branch {
        if self.branches.is_empty() {
            self.branches.push(Branch::default());
        }
        &mut self.branches[0]
    }
}
