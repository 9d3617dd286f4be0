//! The markup that pages include from the engine and the log's reader, so that they keep no copy
//! of either. All of its text is the service's own, and has nothing to escape.

use crate::parse::log;
use crate::wording::learn::log_paths;
use crate::wording::manual::{self, ManualTable};

/// The element of that name. It carries the name in `data-generated`.
pub fn element(name: &str) -> Option<String> {
    let hidden = |lines: Vec<String>| {
        Some(format!("<pre hidden data-generated=\"{name}\">{}</pre>", lines.join("\n")))
    };
    match name {
        "log-line-starts" => hidden(log::line_starts().collect()),
        "log-stamp-words" => hidden(log::STAMP_WORDS.map(String::from).into()),
        _ => manual::tables().chain([log_paths()]).find(|table| table.name == name).map(table),
    }
}

fn table(ManualTable { name, caption, heads, rows }: ManualTable) -> String {
    let heads: String = heads.iter().map(|head| format!("<th scope=\"col\">{head}</th>")).collect();
    let cell = |(place, text): (usize, &String)| match place {
        0 => format!("<th scope=\"row\">{text}</th>"),
        _ => format!("<td data-cell=\"{text}\">{text}</td>"),
    };
    let row = |cells: &Vec<String>| {
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    format!(
        "<table class=\"manual\" data-generated=\"{name}\"><caption>{caption}</caption>\n\
         <thead><tr>{heads}</tr></thead>\n<tbody>\n{}</tbody></table>",
        rows.iter().map(row).collect::<String>()
    )
}
