//! The service as its users meet it: the real binary, over HTTP on loopback.

mod app;
mod casino;
mod chat;
mod check;
mod diagnose;
mod durability;
mod format;
mod guards;
mod manual;
mod observability;
mod openapi;
mod recorded;
mod redis;
mod sessions;
mod settings;
mod shoes;
mod solve;
