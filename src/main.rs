//! Solves the Baccarat module of *Keep Talking and Nobody Explodes*.

mod bomb;
mod casino;
mod game;
mod parse;
mod service;
mod store;
mod wording;

fn main() {}
