//! Random bombs written in every notation, and every slip in a port's name.

use fastrand::Rng;
use serde_json::json;

use crate::parse::edgework::tests::readings::{draft, summary};

/// Each port's name in answers, and the ways it is written. The log's name comes first.
const PORTS: [(&str, &[&str]); 13] = [
    ("dvi_d", &["DVI", "DVI-D", "DVID"]),
    ("parallel", &["Parallel", "PAR"]),
    ("ps2", &["PS2", "PS/2", "PS"]),
    ("rj45", &["RJ45", "RJ-45", "RJ 45", "RJ"]),
    ("serial", &["Serial", "SER"]),
    ("stereo_rca", &["StereoRCA", "Stereo RCA", "RCA"]),
    ("component_video", &["ComponentVideo", "Component Video", "Component"]),
    ("composite_video", &["CompositeVideo", "Composite Video", "Composite"]),
    ("usb", &["USB"]),
    ("hdmi", &["HDMI"]),
    ("vga", &["VGA"]),
    ("ac", &["AC"]),
    ("pcmcia", &["PCMCIA"]),
];
const NATO: &str = "alfa bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar \
    papa quebec romeo sierra tango uniform victor whiskey x-ray yankee zulu";
const DIGITS: &str = "zero one two three four five six seven eight nine";

pub struct Bomb {
    serial: String,
    plates: Vec<Vec<usize>>,
    indicators: Vec<(&'static str, bool)>,
}

impl Bomb {
    pub fn random(rng: &mut Rng) -> Self {
        let mut serial: Vec<char> =
            (0..4).map(|_| rng.alphanumeric().to_ascii_uppercase()).collect();
        serial.extend([rng.uppercase(), rng.digit(10)]);
        rng.shuffle(&mut serial);
        let plates = (0..rng.usize(0..5))
            .map(|_| {
                (0..13).filter(|port| rng.u8(0..if *port < 6 { 3 } else { 12 }) == 0).collect()
            })
            .collect();
        let labels = ["BOB", "CAR", "CLR", "FRK", "FRQ", "IND", "MSA", "NSA", "SIG", "SND", "TRN"];
        let indicators = rng
            .choose_multiple(labels, 3)
            .into_iter()
            .take(rng.usize(0..4))
            .map(|label| (label, rng.bool()));
        let mut indicators: Vec<_> = indicators.collect();
        indicators.sort_unstable();
        Self { serial: serial.into_iter().collect(), plates, indicators }
    }

    pub fn expected(&self) -> String {
        let mut ports = self.plates.concat();
        ports.sort_unstable();
        let lit =
            self.indicators.iter().filter(|(_, lit)| *lit).map(|(label, _)| format!("*{label}"));
        let words = [self.serial.clone()]
            .into_iter()
            .chain(ports.iter().map(|port| PORTS[*port].0.into()))
            .chain(lit);
        words.collect::<Vec<String>>().join(" ")
    }

    fn plate(plate: &[usize], rng: &mut Rng, separator: &str) -> String {
        plate
            .iter()
            .map(|port| *rng.choice(PORTS[*port].1).unwrap())
            .collect::<Vec<_>>()
            .join(separator)
    }

    fn said_indicators(&self) -> Vec<String> {
        let said = self
            .indicators
            .iter()
            .map(|(label, lit)| format!("{} {label}", if *lit { "lit" } else { "unlit" }));
        said.chain(self.indicators.is_empty().then(|| "no indicators".into())).collect()
    }

    pub fn twitch(&self, rng: &mut Rng) -> String {
        let plates = self.plates.iter().map(|plate| match &plate[..] {
            [] => "[Empty]".into(),
            plate => format!("[{}]", Self::plate(plate, rng, ", ")),
        });
        let plates = plates.collect::<Vec<_>>().join(" ");
        let indicators = self
            .indicators
            .iter()
            .map(|(label, lit)| format!("{}{label}", if *lit { "*" } else { "" }));
        let batteries = rng.choice(["3B 2H", "0B 0H", "1x[Empty] 2x[2]"]).unwrap();
        let mut groups = vec![
            batteries.into(),
            indicators.collect::<Vec<_>>().join(" "),
            plates,
            self.serial.clone(),
        ];
        let widgets =
            ["482913", "7.5V", "March - 2014", "Monday(Red) 3(M)-14(D)", "9:41am", "RuleSeed:7"];
        groups.extend(widgets.into_iter().filter(|_| rng.bool()).map(String::from));
        groups.retain(|group| !group.is_empty());
        let separator = rng.choice([" // ", "//"]).unwrap();
        let text = shuffled(groups, rng, separator);
        match rng.u8(0..3) {
            0 => format!("Edgework: {text}"),
            1 => format!("Edgework for Baccarat (7): {text} (bomb 1)"),
            _ => format!("<@1234567890> Edgework: `{text}`"),
        }
    }

    pub fn notes(&self, rng: &mut Rng) -> String {
        let mut groups = self.said_indicators();
        groups.push(format!(
            "{}{}",
            rng.choice(["", "SN: ", "serial ", "serial number "]).unwrap(),
            self.serial
        ));
        groups.push("3 in 2".into());
        let ports = self.plates.concat();
        for (port, (_, names)) in PORTS.iter().enumerate() {
            let (count, name) =
                (ports.iter().filter(|other| **other == port).count(), rng.choice(*names).unwrap());
            match rng.u8(0..3) {
                _ if count == 0 => {}
                0 => groups.push(format!("{count} {name}")),
                1 => groups.push(format!("{name} x{count}")),
                _ => groups.extend(vec![name.to_string(); count]),
            }
        }
        groups.extend(ports.is_empty().then(|| "no ports".into()));
        let separator = rng.choice([", ", "; ", " \r\n"]).unwrap();
        shuffled(groups, rng, separator)
    }

    pub fn dictation(&self, rng: &mut Rng) -> String {
        let word = |c: char| match c.to_digit(10) {
            Some(digit) => DIGITS.split(' ').nth(digit as usize).unwrap(),
            None => NATO.split(' ').nth(c as usize - 'A' as usize).unwrap(),
        };
        let mut groups = self.said_indicators();
        groups.push(format!(
            "serial {}",
            self.serial.chars().map(word).collect::<Vec<_>>().join(" ")
        ));
        groups.extend(self.plates.iter().map(|plate| match &plate[..] {
            [] => "empty plate".into(),
            plate => format!("plate {}", Self::plate(plate, rng, " ")),
        }));
        groups.extend(self.plates.is_empty().then(|| "no ports".into()));
        shuffled(groups, rng, ", ")
    }

    pub fn log(&self, rng: &mut Rng) -> String {
        let line =
            |tag: &str, what: &str, value: &str| format!("[{tag}] Randomizing {what}: {value}");
        let mut lines = vec![
            line("SerialNumber", "Serial Number", &self.serial),
            line("BatteryWidget", "Battery Widget", "2"),
        ];
        lines.extend(self.plates.iter().map(|plate| {
            let ports = if plate.is_empty() { "0".into() } else { Self::plate(plate, rng, ", ") };
            line("PortWidget", "Port Widget", &ports)
        }));
        lines.extend(
            self.said_indicators()
                .iter()
                .take(self.indicators.len())
                .map(|said| line("IndicatorWidget", "Indicator Widget", said)),
        );
        let stamp =
            rng.choice(["", "12:34:56 ", "[12:34:56.789] ", "2026-01-05T12:34:56Z "]).unwrap();
        format!("{stamp}{}", shuffled(lines, rng, &format!("\n{stamp}")))
    }
}

fn shuffled(mut groups: Vec<String>, rng: &mut Rng, separator: &str) -> String {
    rng.shuffle(&mut groups);
    groups.join(separator)
}

/// Random case and spacing, and a phone's characters.
fn roughened(text: &str, rng: &mut Rng) -> String {
    let rough = text.chars().map(|c| match c {
        ' ' => rng.choice([" ", " ", "  ", "\t", "\u{a0}"]).unwrap().into(),
        '-' => rng.choice(["-", "\u{2013}"]).unwrap().into(),
        c if rng.bool() => c.to_uppercase().to_string(),
        c => c.to_lowercase().to_string(),
    });
    format!("\u{feff} {} ", rough.collect::<String>())
}

#[test]
fn random_bombs_read_back_unchanged_in_every_notation() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..250 {
        let bomb = Bomb::random(&mut rng);
        for write in [Bomb::twitch, Bomb::notes, Bomb::dictation, Bomb::log] {
            let text = roughened(&write(&bomb, &mut rng), &mut rng);
            let reading = draft(&json!({"edgework": text})).map(|draft| summary(&draft));
            // In Twitch's form nothing can say that a bare BOB is truly unlit.
            let reading = reading.map(|reading| {
                if text.contains("//") { reading.replace(" !BareBob(BOB)", "") } else { reading }
            });
            assert_eq!(reading, Ok(bomb.expected()), "{text}");
        }
    }
}

/// Every name one insertion, deletion, replacement or swap away.
fn slips(name: &str) -> Vec<String> {
    let keys = ('a'..='z').chain('0'..='9').chain(" ,.-/;".chars());
    let mut slips = Vec::new();
    for at in 0..=name.len() {
        let (head, tail) = name.split_at(at);
        slips.extend(keys.clone().map(|key| format!("{head}{key}{tail}")));
        if let Some(rest) = tail.get(1..) {
            slips.push(format!("{head}{rest}"));
            slips.extend(keys.clone().map(|key| format!("{head}{key}{rest}")));
            slips.extend(
                rest.get(1..).map(|more| format!("{head}{}{}{more}", &rest[..1], &tail[..1])),
            );
        }
    }
    slips
}

#[test]
fn no_single_slip_in_a_port_gives_another_bomb_in_silence() {
    let places = [
        ("edgework", "2B 1H // [HDMI, {}] // AB3CD4"),
        ("edgework", "AB3CD4, {}, hdmi"),
        ("edgework", "102938 hdmi {} lit BOB"),
        ("edgework", "AB3CD4, 2 {} hdmi"),
        ("ports", "{}, hdmi"),
    ];
    let mut silent = Vec::new();
    for (field, place) in places {
        for name in PORTS.iter().flat_map(|(_, names)| *names) {
            let reading = |name: &str| {
                draft(&json!({field: place.replace("{}", name)})).map(|draft| summary(&draft))
            };
            let right = reading(name).unwrap();
            // The articles are one typo from AC, and too common to warn of. A digit beside a name counts it.
            let is_meant = |slip: &String| {
                let is_counted = slip.split(' ').any(|word| {
                    word.len() > 2
                        && (word.as_bytes()[0].is_ascii_digit()
                            || word.ends_with(['1', '2', '3']) && !word.contains("PS"))
                });
                is_counted || ["a", "an"].contains(&slip.trim().to_lowercase().as_str())
            };
            for slip in slips(name).into_iter().filter(|slip| !is_meant(slip)) {
                if let Some(got) =
                    reading(&slip).ok().filter(|got| *got != right && !got.contains('!'))
                {
                    silent.push(format!("{name} as {:?}: {got}", place.replace("{}", &slip)));
                }
            }
        }
    }
    assert!(silent.is_empty(), "{} silent:\n{}", silent.len(), silent.join("\n"));
}
