mod pieces;
mod whole;
