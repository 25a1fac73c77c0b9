//! Where the pins are on each Arduino and each chip's package.

/// An Arduino's long edges from the top, seen with its USB or serial socket up.
///
/// `-` is a gap, and `D0/RX` a pin with a second name. A pin that is on neither edge is drawn
/// below them when it is used.
pub(super) struct Headers {
    pub arduino: &'static str,
    pub left: &'static str,
    pub right: &'static str,
    pub supply: &'static str,
    pub has_usb: bool,
}

pub(super) static HEADERS: &[Headers] = &[
    Headers {
        arduino: "arduino_uno",
        left: "- - - - - IOREF RESET 3V3 5V GND GND VIN - A0 A1 A2 A3 A4 A5",
        right: "SCL SDA AREF GND D13 D12 D11 D10 D9 D8 - D7 D6 D5 D4 D3 D2 D1/TX D0/RX",
        supply: "5V",
        has_usb: true,
    },
    Headers {
        arduino: "arduino_nano",
        left: "D13 3V3 REF A0 A1 A2 A3 A4 A5 A6 A7 5V RST GND VIN",
        right: "D12 D11 D10 D9 D8 D7 D6 D5 D4 D3 D2 GND RST D0/RX0 D1/TX1",
        supply: "5V",
        has_usb: true,
    },
    Headers {
        arduino: "arduino_pro_mini",
        left: "D1/TXO D0/RXI RST GND D2 D3 D4 D5 D6 D7 D8 D9",
        right: "RAW GND RST VCC A3 A2 A1 A0 D13 D12 D11 D10",
        supply: "VCC",
        has_usb: false,
    },
    Headers {
        arduino: "arduino_mega",
        left: "- - - IOREF RESET 3V3 5V GND GND VIN - A0 A1 A2 A3 A4 A5 A6 A7 - \
               A8 A9 A10 A11 A12 A13 A14 A15",
        right: "SCL SDA AREF GND D13 D12 D11 D10 D9 D8 - D7 D6 D5 D4 D3 D2 D1/TX0 D0/RX0 - \
                D14 D15 D16 D17 D18 D19 D20/SDA D21/SCL",
        supply: "5V",
        has_usb: true,
    },
];

/// A chip's legs, from leg 1.
pub(super) struct Package {
    pub chips: &'static [&'static str],
    pub name: &'static str,
    pub legs: &'static str,
}

/// A chip is drawn in the first of its packages that has every pin in use.
pub(super) static PACKAGES: &[Package] = &[
    Package {
        chips: &["atmega8", "atmega328p"],
        name: "DIP-28",
        legs: "PC6/RESET PD0 PD1 PD2 PD3 PD4 VCC GND PB6/XTAL1 PB7/XTAL2 PD5 PD6 PD7 PB0 \
               PB1 PB2 PB3 PB4 PB5 AVCC AREF GND PC0 PC1 PC2 PC3 PC4 PC5",
    },
    Package {
        chips: &["atmega8", "atmega328p"],
        name: "TQFP-32",
        legs: "PD3 PD4 GND VCC GND VCC PB6/XTAL1 PB7/XTAL2 PD5 PD6 PD7 PB0 PB1 PB2 PB3 PB4 \
               PB5 AVCC ADC6 AREF GND ADC7 PC0 PC1 PC2 PC3 PC4 PC5 PC6/RESET PD0 PD1 PD2",
    },
    Package {
        chips: &["atmega2560"],
        name: "TQFP-100",
        legs: "PG5 PE0 PE1 PE2 PE3 PE4 PE5 PE6 PE7 VCC GND PH0 PH1 PH2 PH3 PH4 PH5 PH6 \
               PB0 PB1 PB2 PB3 PB4 PB5 PB6 PB7 PH7 PG3 PG4 RESET VCC GND XTAL2 XTAL1 \
               PL0 PL1 PL2 PL3 PL4 PL5 PL6 PL7 PD0 PD1 PD2 PD3 PD4 PD5 PD6 PD7 \
               PG0 PG1 PC0 PC1 PC2 PC3 PC4 PC5 PC6 PC7 VCC GND PJ0 PJ1 PJ2 PJ3 PJ4 PJ5 PJ6 \
               PG2 PA7 PA6 PA5 PA4 PA3 PA2 PA1 PA0 PJ7 VCC GND PK7 PK6 PK5 PK4 PK3 PK2 PK1 PK0 \
               PF7 PF6 PF5 PF4 PF3 PF2 PF1 PF0 AREF GND AVCC",
    },
];

/// The pins of a table, each with its second name.
pub(super) fn entries(table: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    table
        .split_whitespace()
        .map(|entry| match entry.split_once('/') {
            Some((name, second)) => (name, Some(second)),
            None => (entry.trim_matches('-'), None),
        })
}

#[cfg(test)]
mod tests {
    use boardsmith_dsl::{ARDUINOS, CHIPS};

    use super::*;

    #[test]
    fn every_arduino_has_headers_with_its_supply() {
        for arduino in ARDUINOS {
            let headers = HEADERS
                .iter()
                .find(|headers| headers.arduino == arduino.name)
                .unwrap();
            let mut pins = entries(headers.left).chain(entries(headers.right));
            assert!(pins.any(|(name, _)| name == headers.supply));
        }
    }

    #[test]
    fn a_chips_largest_package_has_each_of_its_pins_once() {
        for chip in CHIPS {
            let package = PACKAGES
                .iter()
                .rfind(|package| package.chips.contains(&chip.name))
                .unwrap();
            for pin in chip.pins() {
                let legs = entries(package.legs).filter(|(name, _)| *name == pin.to_string());
                assert_eq!(legs.count(), 1, "{pin} of the {}", chip.title);
            }
        }
    }

    #[test]
    fn a_package_has_as_many_legs_as_its_name_says() {
        for package in PACKAGES {
            assert!(
                package
                    .name
                    .ends_with(&format!("-{}", entries(package.legs).count()))
            );
        }
    }
}
