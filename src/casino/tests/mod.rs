mod odds;
mod oracle;
pub mod play;
mod reported;
mod roads;
mod seats;
mod shoes;
mod tracked;
mod values;
