//! Predictions beside the real engines. Add `-- --nocapture` to see the tables.

mod boards;
mod levels;
mod pool;
mod situations;
mod trial;
