//! The chip and Arduino tables agree with avr-libc's headers and with the Arduino core.

use std::collections::HashMap;
use std::process::Command;

use boardsmith_dsl::{ARDUINOS, Arduino, Bootloader, CHIPS, Chip, ChipPin};

const CORE: &str = "/usr/share/arduino/hardware/arduino/avr";
const INSTALL: &str = "this test needs `sudo apt install gcc-avr avr-libc arduino-core-avr`";

fn preprocess(chip: &Chip, arguments: &[&str]) -> String {
    let output = Command::new("avr-gcc")
        .args(["-E", "-P", "-xc", &format!("-mmcu={}", chip.name)])
        .args(arguments)
        .output()
        .expect(INSTALL);
    assert!(
        output.status.success(),
        "{INSTALL}\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

struct Macros(HashMap<String, String>);

impl Macros {
    fn of(chip: &Chip, header: &str) -> Self {
        let text = preprocess(chip, &["-dM", "-include", "avr/io.h", header]);
        Self(
            text.lines()
                .filter_map(|line| line.strip_prefix("#define ")?.split_once(' '))
                .map(|(name, body)| (name.into(), body.into()))
                .collect(),
        )
    }

    /// A macro's number; for a register, its address in data space.
    fn number(&self, name: &str) -> Option<u32> {
        let body = self.0.get(name)?;
        let digits = body
            .rsplit('(')
            .next()?
            .trim_end_matches(')')
            .trim()
            .to_lowercase();
        let number = digits
            .strip_prefix("0x")
            .map_or_else(|| digits.parse(), |hex| u32::from_str_radix(hex, 16))
            .ok()?;
        Some(number + if body.starts_with("_SFR_IO") { 0x20 } else { 0 })
    }
}

#[test]
fn chips_agree_with_avr_libc() {
    for chip in CHIPS {
        let libc = Macros::of(chip, "/dev/null");
        let agrees = |name: &str, ours: u32| {
            assert_eq!(libc.number(name), Some(ours), "{name} of {}", chip.name)
        };
        agrees("FLASHEND", chip.flash - 1);
        agrees("RAMSTART", chip.ram_start.into());
        agrees("RAMEND", u32::from(chip.ram_start) + chip.ram - 1);
        agrees("E2END", chip.eeprom - 1);
        for (index, &byte) in chip.signature.iter().enumerate() {
            agrees(&format!("SIGNATURE_{index}"), byte.into());
        }
        for &(name, address) in chip.registers {
            agrees(name, address.into());
        }
        for (number, name) in (0..).zip(chip.vectors).skip(1) {
            agrees(&format!("{name}_vect"), number);
        }
        for letter in 'A'..='L' {
            let bits = (0..8)
                .filter(|bit| libc.0.contains_key(&format!("PIN{letter}{bit}")))
                .count();
            assert_eq!(
                chip.port(letter).map_or(0, |port| port.bits.into()),
                bits,
                "port {letter} of {}",
                chip.name
            );
        }
        for port in chip.ports {
            for (register, address) in [("PIN", port.pin), ("DDR", port.ddr), ("PORT", port.port)] {
                agrees(&format!("{register}{}", port.letter), address.into());
            }
        }
        for timer in chip.timers {
            assert_eq!(
                libc.0.contains_key(&format!("TCNT{}H", timer.number)),
                timer.bits == 16
            );
        }
        assert_eq!(
            chip.interrupts.len(),
            (0..8)
                .filter(|n| chip.vector(&format!("INT{n}")).is_some())
                .count()
        );
    }
}

/// The board's name in `boards.txt`, its processor option there, and its variant.
fn in_the_core(arduino: &Arduino) -> (&str, &str, String) {
    let (board, cpu, variant) = match arduino.name {
        "arduino_uno" => ("uno", "", "standard"),
        "arduino_nano" => ("nano", "atmega328", "eightanaloginputs"),
        "arduino_pro_mini" => ("pro", "16MHzatmega328", "eightanaloginputs"),
        "arduino_mega" => ("mega", "atmega2560", "mega"),
        other => panic!("say where the Arduino core describes {other}"),
    };
    (
        board,
        cpu,
        format!("{CORE}/variants/{variant}/pins_arduino.h"),
    )
}

fn array<'a>(source: &'a str, name: &str) -> impl Iterator<Item = &'a str> {
    let body = source
        .split_once(name)
        .unwrap()
        .1
        .split(['{', '}'])
        .nth(1)
        .unwrap();
    body.split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
}

/// The pins of a variant by Arduino's numbers, each with its timer output.
fn numbered_pins(chip: &Chip, header: &str) -> Vec<(ChipPin, String)> {
    let source = preprocess(chip, &["-DARDUINO_MAIN", header]);
    let ports = array(&source, "digital_pin_to_port_PGM").map(|port| port.chars().nth(1).unwrap());
    let bits = array(&source, "digital_pin_to_bit_mask_PGM")
        .map(|mask| mask.bytes().rfind(u8::is_ascii_digit).unwrap() - b'0');
    let pins = ports.zip(bits).map(|(port, bit)| ChipPin::new(port, bit));
    pins.zip(array(&source, "digital_pin_to_timer_PGM").map(str::to_owned))
        .collect()
}

#[test]
fn pins_agree_with_the_arduino_core() {
    for arduino in ARDUINOS {
        let (chip, header) = (arduino.chip, in_the_core(arduino).2);
        let theirs: Vec<ChipPin> = numbered_pins(chip, &header)
            .into_iter()
            .map(|(pin, _)| pin)
            .collect();
        let ours = arduino
            .digital
            .iter()
            .chain(arduino.analog)
            .copied()
            .filter(|pin| pin.port_bit().is_some());
        assert_eq!(ours.collect::<Vec<_>>(), theirs, "{}", arduino.name);
        let macros = Macros::of(chip, &header);
        assert_eq!(
            macros.number("PIN_A0").unwrap() as usize,
            arduino.digital.len()
        );
        assert_eq!(
            arduino.analog,
            &chip.adc[..macros.number("NUM_ANALOG_INPUTS").unwrap() as usize]
        );
        assert_eq!([chip.uart.rx, chip.uart.tx], theirs[..2]);
    }
}

#[test]
fn buses_and_timer_outputs_agree_with_the_arduino_core() {
    for chip in CHIPS {
        let variant = if chip.name == "atmega2560" {
            "mega"
        } else {
            "standard"
        };
        let header = format!("{CORE}/variants/{variant}/pins_arduino.h");
        let (pins, macros) = (numbered_pins(chip, &header), Macros::of(chip, &header));
        let (spi, i2c) = (chip.spi, chip.i2c);
        for (name, ours) in [
            ("SPI_SS", spi.ss),
            ("SPI_MOSI", spi.mosi),
            ("SPI_MISO", spi.miso),
            ("SPI_SCK", spi.sck),
            ("WIRE_SDA", i2c.sda),
            ("WIRE_SCL", i2c.scl),
        ] {
            assert_eq!(
                pins[macros.number(&format!("PIN_{name}")).unwrap() as usize].0,
                ours,
                "{name} of {}",
                chip.name
            );
        }
        for (pin, theirs) in pins {
            let ours = chip.timer_outputs(pin).next().map_or(
                "NOT_ON_TIMER".to_owned(),
                |(timer, output)| {
                    let letter = if timer.outputs.len() > 1 {
                        ["A", "B", "C"][usize::from(output)]
                    } else {
                        ""
                    };
                    format!("TIMER{}{letter}", timer.number)
                },
            );
            assert_eq!(ours, theirs, "{pin} of {}", chip.name);
        }
    }
}

#[test]
fn uploads_agree_with_the_arduino_core() {
    let text = std::fs::read_to_string(format!("{CORE}/boards.txt")).expect(INSTALL);
    let facts: HashMap<&str, &str> = text
        .lines()
        .filter_map(|line| line.split_once('='))
        .collect();
    for arduino in ARDUINOS {
        let (board, cpu, _) = in_the_core(arduino);
        let fact = |key: &str| {
            facts
                .get(format!("{board}.menu.cpu.{cpu}.{key}").as_str())
                .or(facts.get(format!("{board}.{key}").as_str()))
                .unwrap()
                .to_string()
        };
        assert_eq!(fact("build.mcu"), arduino.chip.name);
        assert_eq!(fact("build.f_cpu"), format!("{}L", arduino.clocks[0].0));
        assert_eq!(fact("upload.maximum_size"), arduino.flash.to_string());
        assert_eq!(fact("upload.protocol"), arduino.upload.programmer);
        assert_eq!(
            fact("upload.speed"),
            arduino.upload.baud_for(Bootloader::New).to_string()
        );
        assert_eq!(
            ["low", "high", "extended"].map(|fuse| fact(&format!("bootloader.{fuse}_fuses"))),
            arduino.fuses.map(|fuse| format!("{fuse:#04X}"))
        );
    }
    let old = Arduino::named("arduino_nano")
        .unwrap()
        .upload
        .baud_for(Bootloader::Old);
    assert_eq!(
        facts["nano.menu.cpu.atmega328old.upload.speed"],
        old.to_string()
    );
}
