//! The names of ports. They are apart from [`port`](super::noun::port), which reads tokens, because
//! the tokenizer itself needs them to split `2dvi`.

use arrayvec::ArrayString;

use crate::bomb::Port;

/// Each name is in lower case, without the spaces, dashes and slashes that may join their parts.
/// "Cereal" and "are jay" are what dictation makes of two of them.
pub const NAMES: [(&str, Port); 37] = [
    ("dvi", Port::DviD),
    ("dvid", Port::DviD),
    ("parallel", Port::Parallel),
    ("par", Port::Parallel),
    ("para", Port::Parallel),
    ("lpt", Port::Parallel),
    ("ps2", Port::Ps2),
    ("ps", Port::Ps2),
    ("pstwo", Port::Ps2),
    ("rj45", Port::Rj45),
    ("rj", Port::Rj45),
    ("rjfortyfive", Port::Rj45),
    ("rjfourfive", Port::Rj45),
    ("arejay", Port::Rj45),
    ("arejay45", Port::Rj45),
    ("arejayfortyfive", Port::Rj45),
    ("ethernet", Port::Rj45),
    ("network", Port::Rj45),
    ("lan", Port::Rj45),
    ("serial", Port::Serial),
    ("ser", Port::Serial),
    ("cereal", Port::Serial),
    ("comport", Port::Serial),
    ("stereorca", Port::StereoRca),
    ("rcastereo", Port::StereoRca),
    ("stereo", Port::StereoRca),
    ("rca", Port::StereoRca),
    ("component", Port::ComponentVideo),
    ("componentvideo", Port::ComponentVideo),
    ("composite", Port::CompositeVideo),
    ("compositevideo", Port::CompositeVideo),
    ("usb", Port::Usb),
    ("hdmi", Port::Hdmi),
    ("vga", Port::Vga),
    ("ac", Port::Ac),
    ("acpower", Port::Ac),
    ("pcmcia", Port::Pcmcia),
];

/// The port that a lower-case word names, in the singular or the plural.
pub fn exact(word: &str) -> Option<Port> {
    let find = |word| NAMES.iter().find(|(name, _)| *name == word).map(|(_, port)| *port);
    find(word).or_else(|| find(word.strip_suffix('s')?))
}

/// The port that a whole text names, in any case and however its parts are joined.
pub fn written(text: &str) -> Option<Port> {
    let mut name = ArrayString::<16>::new();
    for c in text.chars().filter(|c| !c.is_whitespace() && !matches!(c, '-' | '/' | '_')) {
        name.try_push(c.to_ascii_lowercase()).ok()?;
    }
    exact(&name)
}
