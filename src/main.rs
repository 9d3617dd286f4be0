//! Solves the Baccarat module of *Keep Talking and Nobody Explodes*.

mod game;

fn main() {}
