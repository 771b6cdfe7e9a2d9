//! What is settled for the whole program before any function is written.

use std::collections::{HashMap, HashSet};

use super::convention::Convention;
use crate::backend::ir::SymbolId;
use crate::backend::passes::Passes;
use crate::backend::placement::Placement;
use crate::backend::program::Program;

#[derive(Default)]
pub struct Settings {
    pub passes: Passes,
    /// The symbols whose address is hidden from GCC and the passes, so that no constant joins it.
    pub opaque: HashSet<SymbolId>,
    /// The functions that compare a long only once it is in a register.
    pub without_cmpm: HashSet<SymbolId>,
}

pub struct Context<'a> {
    pub program: &'a Program<'a>,
    pub placement: &'a Placement,
    pub settings: &'a Settings,
    pub conventions: HashMap<SymbolId, Convention>,
}

pub fn label(id: SymbolId) -> String {
    format!("__s{}", id.0)
}
