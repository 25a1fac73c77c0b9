//! What is known about Wokwi's parts, beyond the names that each kind declares.

use boardsmith_dsl::{ARDUINOS, Arduino, ChipPin, Color, Kind, Level, WokwiPart, Word};

pub(super) const BUTTON: &str = "wokwi-pushbutton";
pub(super) const INVERTER: &str = "wokwi-gate-not";
pub(super) const LED: &str = "wokwi-led";
pub(super) const NOTE: &str = "wokwi-text";
pub(super) const POT: &str = "wokwi-potentiometer";
pub(super) const RESISTOR: &str = "wokwi-resistor";
pub(super) const SERIAL_MONITOR: &str = "$serialMonitor";

/// Kinds that Wokwi lacks, each with the kind that takes its place.
const STAND_INS: [(&str, &str); 3] = [
    ("hc4051", "hc4067"),
    ("hc4094", "hc595"),
    ("st7735", "st7789"),
];

/// The kind that a diagram has in place of this one; mostly itself.
pub(super) fn host(kind: &'static Kind) -> &'static Kind {
    let stand_in = STAND_INS.iter().find(|(name, _)| *name == kind.name);
    stand_in.map_or(kind, |(_, host)| self::kind(host))
}

/// The kind with a name that is written in this module's own code.
pub(super) fn kind(name: &str) -> &'static Kind {
    Kind::named(name).expect("the kind is declared")
}

/// The first kind that declares a Wokwi part.
pub(super) fn declared(model: &str) -> Option<(&'static Kind, &'static WokwiPart)> {
    Kind::all().find_map(|kind| Some((kind, kind.wokwi.iter().find(|part| part.name == model)?)))
}

pub(super) fn arduino(model: &str) -> Option<&'static Arduino> {
    ARDUINOS
        .iter()
        .copied()
        .find(|arduino| arduino.wokwi == model)
}

/// The chip's pin behind a pin of one of Wokwi's Arduinos.
pub(super) fn header_pin(arduino: &Arduino, name: &str) -> Option<ChipPin> {
    let nth = |pins: &[ChipPin], number: &str| pins.get(number.parse::<usize>().ok()?).copied();
    match name {
        "SDA" => Some(arduino.chip.i2c.sda),
        "SCL" => Some(arduino.chip.i2c.scl),
        _ => match name.strip_prefix('A') {
            Some(number) => nth(arduino.analog, number),
            None => nth(arduino.digital, name.trim_start_matches('D')),
        },
    }
}

/// Whether a part is wiring or decoration, and so no part of a board.
pub(super) fn is_scenery(model: &str) -> bool {
    let names = ["gnd", "vcc", "junction", "capacitor", "logic-analyzer"];
    [RESISTOR, NOTE].contains(&model)
        || model.starts_with("wokwi-breadboard")
        || model
            .strip_prefix("wokwi-")
            .is_some_and(|name| names.contains(&name))
}

pub(super) fn is_microcontroller(model: &str) -> bool {
    let families = [
        "arduino",
        "attiny",
        "esp32",
        "esp8266",
        "pi-pico",
        "stm32",
        "nucleo",
        "franzininho",
    ];
    families.iter().any(|family| model.contains(family))
}

/// How the elements of one part are joined.
pub(super) struct Chain {
    /// The pin that leads away from the Arduino.
    pub onward: &'static str,
    /// The pin of the next element that it leads to.
    pub back: &'static str,
    /// The pins that all the elements have in common.
    pub shared: &'static [&'static str],
}

pub(super) fn chain(kind: &Kind) -> Option<Chain> {
    let (onward, back, shared): (_, _, &[_]) = match kind.name {
        "hc595" => ("Q7S", "DS", &["SHCP", "STCP"]),
        "hc165" => ("DS", "Q7", &["CP", "PL"]),
        "max7219" => ("DOUT", "DIN", &["CLK", "CS"]),
        "ws2812" => ("DOUT", "DIN", &[]),
        _ => return None,
    };
    Some(Chain {
        onward,
        back,
        shared,
    })
}

/// The level at which a pin that we do not drive lets its part work.
pub(super) fn working_level(pin: &str) -> Option<Level> {
    match pin {
        "OE" | "CE" | "GND" | "VSS" | "K" => Some(Level::Low),
        "MR" | "VCC" | "VDD" | "V+" | "VIN" | "A" => Some(Level::High),
        _ => None,
    }
}

/// The level at which a pin that is known to be an input leaves its part idle.
pub(super) fn idle_level(model: &str, pin: &str) -> Option<Level> {
    match pin {
        "CS" | "SS" | "RST" => Some(Level::High),
        "SDA" if model.ends_with("mfrc522") => Some(Level::High),
        "PWM" | "IN" | "TRIG" | "DIN" | "STEP" | "DIR" => Some(Level::Low),
        _ => None,
    }
}

/// The I2C address that a part has unless it is told otherwise.
pub(super) fn usual_address(model: &str) -> Option<u16> {
    let chips = [
        ("lcd", 0x27),
        ("cap-touch", 0x38),
        ("ssd1306", 0x3C),
        ("sh1107", 0x3C),
        ("nunchuk", 0x52),
        ("ds1307", 0x68),
        ("mpu6050", 0x68),
        ("bmp180", 0x77),
    ];
    chips
        .into_iter()
        .find(|(chip, _)| model.contains(chip))
        .map(|(_, address)| address)
}

fn rgb(color: Color) -> u32 {
    match color {
        Color::Red => 0xFF_00_00,
        Color::Green => 0x00_C0_00,
        Color::Blue => 0x00_00_FF,
        Color::Yellow => 0xFF_FF_00,
        Color::Orange => 0xFF_80_00,
        Color::Amber => 0xFF_BF_00,
        Color::White => 0xFF_FF_FF,
        Color::Purple => 0x80_00_80,
        Color::Pink => 0xFF_69_B4,
        Color::Cyan => 0x00_FF_FF,
    }
}

/// A lamp's colour as CSS has it.
pub(super) fn css(color: Color) -> String {
    match color {
        Color::Amber => format!("#{:06x}", rgb(color)),
        _ => color.to_string(),
    }
}

/// The lamp's colour that is nearest to one in CSS.
pub(super) fn color(css: &str) -> Option<Color> {
    let css = css.to_lowercase();
    let mut colors = Color::ALL.iter().copied();
    let Some(digits) = css.strip_prefix('#') else {
        let plain = match css.as_str() {
            "lime" => "green",
            "gold" => "yellow",
            "aqua" => "cyan",
            "magenta" | "violet" => "purple",
            name => name,
        };
        return colors.find(|color| plain.ends_with(color.name()));
    };
    let digits: String = match digits.len() {
        3 => digits.chars().flat_map(|digit| [digit; 2]).collect(),
        _ => digits.chars().take(6).collect(),
    };
    let wanted = u32::from_str_radix(&digits, 16).ok()?.to_be_bytes();
    colors.min_by_key(|&color| {
        let channels = rgb(color).to_be_bytes().into_iter().zip(wanted);
        channels
            .map(|(own, wanted)| u32::from(own.abs_diff(wanted)).pow(2))
            .sum::<u32>()
    })
}
