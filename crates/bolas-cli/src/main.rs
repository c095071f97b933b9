//! The `bolas` command.

fn main() {}
