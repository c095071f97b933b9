//! Characters and their bone chains, on rigs that are generated here.

mod chains;
#[path = "../support/dice.rs"]
mod dice;
mod handle;
mod presets;
mod recovery;
mod refusals;
mod rig;
