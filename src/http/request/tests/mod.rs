mod bodies;
mod report;
mod requests;
mod typing;
mod working;
