//! What a known line says of a game, a bomb, a widget or a Baccarat module.

use super::module;
use super::tag::{Tag, TaggedLine};
use crate::bomb::{Indicator, Ports, Serial, learn};
use crate::parse::noun::port;
use crate::parse::text::starts_with_ignore_case as starts;

/// The longest that a widget's line can be, after its tag.
const MAX_WIDGET_LINE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogEvent<'a> {
    GameBegins,
    GameEnds,
    BombBegins,
    Serial(Serial),
    /// The game placed a widget, which should have a line of its own.
    Placed(WidgetKind),
    Widget(WidgetKind, LoggedWidget<'a>),
    /// The lines up to the injection's end describe a dummy bomb.
    InjectionBegins,
    InjectionEnds,
    Module(learn::ModuleEvent),
    /// One of the module's lines, in a form that the module never writes.
    Garbled,
}

/// Which kind of widget a line is about, as far as the game's list of placed widgets tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WidgetKind {
    Plate,
    Indicator,
    Batteries,
    /// A mod's widget. One that writes several lines has a tag and a number to tell it by.
    Mod(Option<(Tag, u32)>),
    /// A widget on a module, which the game does not count among those that it places.
    OnModule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoggedWidget<'a> {
    Plate(Ports),
    Lit(Indicator),
    /// It has no bearing on the deck.
    Other,
    /// A plate with this in place of a port's name.
    UnknownPort(&'a str),
    /// A plate or an indicator whose line is cut short or garbled.
    Unreadable,
}

impl<'a> LogEvent<'a> {
    pub fn read(line: &'a TaggedLine<'_>) -> Option<Self> {
        let rest = line.rest.as_ref();
        let widget = |kind, read: fn(&'a str) -> LoggedWidget<'a>| {
            let widget =
                if rest.len() > MAX_WIDGET_LINE { LoggedWidget::Unreadable } else { read(rest) };
            Some(Self::Widget(kind, widget))
        };
        let modded = WidgetKind::Mod(line.number.map(|number| (line.tag, number)));
        match line.tag {
            Tag::Baccarat => Some(module::event(rest)?.map_or(Self::Garbled, Self::Module)),
            Tag::InjectionBegins => Some(Self::InjectionBegins),
            Tag::InjectionEnds => Some(Self::InjectionEnds),
            Tag::Widgetry if starts(rest, "There is") => widget(WidgetKind::OnModule, widgetry),
            Tag::State if starts(rest, "Enter GameplayState") => Some(Self::GameBegins),
            Tag::State => starts(rest, "OnRoundEnd").then_some(Self::GameEnds),
            Tag::BombGenerator => starts(rest, "Generating bomb").then_some(Self::BombBegins),
            Tag::WidgetGenerator => placed(rest).map(Self::Placed),
            Tag::SerialNumber => serial(rest).map(|(serial, _)| Self::Serial(serial)),
            Tag::PortWidget => widget(WidgetKind::Plate, plate),
            Tag::IndicatorWidget => widget(WidgetKind::Indicator, |rest| indicator(value(rest))),
            Tag::BatteryWidget => Some(Self::Widget(WidgetKind::Batteries, LoggedWidget::Other)),
            Tag::MultipleWidgets if starts(rest, "Ports (") => widget(modded, plate),
            Tag::MultipleWidgets if starts(rest, "Indicator ") => widget(modded, indicator),
            Tag::MultipleWidgets if starts(rest, "Encrypted ") => widget(modded, indicator),
            Tag::EncryptedIndicator => {
                widget(modded, indicator).filter(|_| starts(rest, "Randomizing"))
            }
            Tag::NumberedIndicator if starts(rest, "Added ") => {
                widget(modded, |rest| indicator(rest.split(',').next().unwrap_or_default()))
            }
            Tag::MultipleWidgets | Tag::TwoFactor | Tag::DayTime => {
                Some(Self::Widget(modded, LoggedWidget::Other))
            }
            Tag::Logging | Tag::NumberedIndicator | Tag::Widgetry => None,
        }
    }
}

/// What follows `Randomizing Port Widget:` and the like, which someone may have cut away.
fn value(rest: &str) -> &str {
    rest.split_once(':').map_or(rest, |(_, value)| value).trim_start()
}

/// The serial number on its line, and whatever was typed after it.
pub fn serial(rest: &str) -> Option<(Serial, &str)> {
    let rest =
        if starts(rest, "Randomizing") { rest.split_once(':')?.1.trim_start() } else { rest };
    let (serial, after) = rest.split_at_checked(6)?;
    Serial::new(serial).filter(|_| !after.starts_with(char::is_alphanumeric)).zip(Some(after))
}

fn placed(rest: &str) -> Option<WidgetKind> {
    let kinds = [
        ("PortWidget", WidgetKind::Plate),
        ("IndicatorWidget", WidgetKind::Indicator),
        ("BatteryWidget", WidgetKind::Batteries),
        ("ModWidget", WidgetKind::Mod(None)),
    ];
    let name = starts(rest, "Added widget").then(|| value(rest))?;
    kinds.into_iter().find(|(start, _)| starts(name, start)).map(|(_, kind)| kind)
}

/// `There is a port plate with a DVI, a PS2, and a StereoRCA.`, `There is a lit BOB indicator.` or
/// `There is an lit encrypted BOB indicator. (…)`
fn widgetry(rest: &str) -> LoggedWidget<'_> {
    if let Some((_, ports)) = rest.split_once("port plate with") {
        let names = ports.split([' ', ',', '.']).filter(|word| !["a", "an", "and"].contains(word));
        return if ports.ends_with('.') { named_ports(names) } else { LoggedWidget::Unreadable };
    }
    let mut words = rest.split([' ', '.']).skip(3).filter(|word| *word != "encrypted");
    match (words.next(), words.next().and_then(Indicator::new)) {
        (Some("lit"), Some(label)) => LoggedWidget::Lit(label),
        (Some("lit"), None) => LoggedWidget::Unreadable,
        _ => LoggedWidget::Other,
    }
}

fn plate(rest: &str) -> LoggedWidget<'_> {
    named_ports(value(rest).split(',').map(str::trim))
}

fn named_ports<'a>(entries: impl Iterator<Item = &'a str>) -> LoggedWidget<'a> {
    let mut ports = Ports::default();
    for entry in entries {
        if ["", "0", "None", "Empty"].iter().any(|empty| entry.eq_ignore_ascii_case(empty)) {
            continue;
        }
        let added = match port::written(entry) {
            Some(port) => ports.with(port, 1),
            None => (entry.split_whitespace())
                .try_fold(ports, |ports, name| ports.with(port::written(name)?, 1)),
        };
        match added {
            Some(added) => ports = added,
            None => return LoggedWidget::UnknownPort(entry),
        }
    }
    LoggedWidget::Plate(ports)
}

/// An indicator's line ends with its light and its label. An encrypted one's ends with those that
/// it acts as.
fn indicator(rest: &str) -> LoggedWidget<'_> {
    let mut words = rest.split_whitespace().rev();
    let (Some(label), Some(light)) = (words.next().and_then(Indicator::new), words.next()) else {
        return LoggedWidget::Unreadable;
    };
    let is = |names: &[&str]| names.iter().any(|name| light.eq_ignore_ascii_case(name));
    if is(&["unlit", "black"]) {
        LoggedWidget::Other
    } else if is(&LIGHTS) {
        LoggedWidget::Lit(label)
    } else {
        LoggedWidget::Unreadable
    }
}

const LIGHTS: [&str; 13] = [
    "lit", "white", "red", "orange", "yellow", "green", "blue", "purple", "magenta", "gray",
    "grey", "cyan", "brown",
];
