//! A file for each resource: its request, reply, OpenAPI entry and handlers together.

mod advice;
mod casino;
mod chats;
mod check;
mod diagnose;
mod docs;
mod health;
mod logs;
pub mod openapi;
mod page;
mod practice;
pub(super) mod read;
mod sessions;
mod shoes;
mod solve;
mod tables;

use crate::http::server::Routes;

pub(super) fn all() -> Routes {
    [
        solve::register,
        read::register,
        check::register,
        diagnose::register,
        sessions::register,
        chats::register,
        practice::register,
        logs::register,
        casino::register,
        shoes::register,
        tables::register,
        health::register,
        docs::register,
        page::register,
    ]
    .into_iter()
    .fold(Routes::new(openapi::base()), |routes, register| register(routes))
}
