//! `FromStr` takes each input's canonical spelling, and says why it refuses any other.

use crate::bomb::{
    Color, Indicator, Limits, LimitsError, ParseIndicatorError, ParseLimitsError, ParsePortsError,
    ParseSerialError, Port, Ports, Serial,
};
use crate::testing::recorded::{COLORS, COLUMNS, placards};

#[test]
fn serial_numbers_and_labels_are_capitals_of_a_fixed_length() {
    assert_eq!("AB3CD7".parse::<Serial>().unwrap().to_string(), "AB3CD7");
    for text in ["", "ab3cd7", "AB3CD", "AB3CD78", "AB3 D7", "ÄB3CD"] {
        assert_eq!(text.parse::<Serial>(), Err(ParseSerialError), "{text}");
    }
    assert!("BOB".parse::<Indicator>().unwrap().is_bob());
    for text in ["", "bob", "BO", "BOBS", "B0B", "ÖB"] {
        assert_eq!(text.parse::<Indicator>(), Err(ParseIndicatorError), "{text}");
    }
}

#[test]
fn colors_and_ports_have_the_names_of_the_recordings() {
    assert_eq!(COLORS.map(str::parse), Color::ALL.map(Ok));
    assert_eq!(COLUMNS.map(str::parse), Port::ALL.map(Ok)[..6]);
    let error = "Red".parse::<Color>().unwrap_err();
    assert_eq!(error.to_string(), "expected one of red, blue, green, silver");
}

#[test]
fn ports_are_named_as_often_as_they_occur() {
    let ports: Ports = "rj45 dvi_d rj45".parse().unwrap();
    assert!(ports.iter().eq([Port::DviD, Port::Rj45, Port::Rj45]));
    assert_eq!("".parse(), Ok(Ports::default()));
    assert_eq!("usb ".repeat(200).parse().map(Ports::total), Ok(200));
    assert_eq!("usb ".repeat(201).parse::<Ports>(), Err(ParsePortsError::TooMany));
    for text in ["dvi", "2 rj45", "rj45, ps2", "none"] {
        assert!(matches!(text.parse::<Ports>(), Err(ParsePortsError::Name(_))), "{text}");
    }
}

#[test]
fn limits_are_two_plain_numbers_that_a_table_can_have() {
    for (min, max) in placards() {
        let limits: Limits = format!("{min}-{max}").parse().unwrap();
        assert_eq!((limits.min(), limits.max()), (min, max));
    }
    for text in ["", "25", "25-", "$25-5000", "25 - 5000", "+25-5000", "025-5000", "5-9999999999"] {
        assert_eq!(text.parse::<Limits>(), Err(ParseLimitsError::Malformed), "{text}");
    }
    assert_eq!("20-5000".parse::<Limits>(), Err(LimitsError::UnknownMinimum.into()));
    assert_eq!("25-249".parse::<Limits>(), Err(LimitsError::MaximumUnder(250).into()));
}
