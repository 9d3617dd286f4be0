//! Solves the Baccarat module of *Keep Talking and Nobody Explodes*.

mod bomb;
mod game;

fn main() {}
