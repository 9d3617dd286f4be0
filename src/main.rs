//! Solves the Baccarat module of *Keep Talking and Nobody Explodes*.

mod bomb;
mod casino;
mod game;
mod parse;
mod wording;

fn main() {}
