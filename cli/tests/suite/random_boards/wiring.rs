//! Makes up boards: any base, display, inputs, expanders and pins.

use boardsmith_dsl::{Board, Chip, ChipPin};
use fastrand::Rng;

const BASES: [(&str, &str); 12] = [
    ("arduino_uno", ""),
    ("arduino_uno", ""),
    ("arduino_nano", ""),
    ("arduino_nano", "bootloader = old"),
    ("arduino_pro_mini", "clock = 8MHz"),
    ("arduino_mega", ""),
    ("arduino_mega", ""),
    ("atmega8", "clock = 8MHz"),
    ("atmega8", "clock = 16MHz"),
    ("atmega328p", "clock = 8MHz"),
    ("atmega328p", "clock = 20MHz"),
    ("atmega2560", "clock = 16MHz"),
];

/// Names that are keywords, are not ASCII, or that generated code might use for itself.
const AWKWARD_NAMES: [&str; 12] = [
    "type", "loop", "grün", "self", "board", "clock", "main", "Input", "new", "bench", "kit",
    "core",
];

/// The text of the first board from `seed` on that `check` accepts.
pub fn accepted(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut attempts = std::iter::repeat_with(|| Wiring::new(rng.fork()).board())
        .take(1000)
        .flatten();
    attempts
        .find(|text| boardsmith_dsl::board(text).is_ok())
        .expect("one board in a thousand is sound")
}

struct Wiring {
    rng: Rng,
    bare: Board,
    chip: &'static Chip,
    free: Vec<ChipPin>,
    /// The unused channels of multiplexers, outputs of shift registers and inputs of shift registers.
    channels: Vec<String>,
    outputs: Vec<String>,
    inputs: Vec<String>,
    settings: &'static str,
    names: Vec<&'static str>,
    parts: Vec<String>,
}

impl Wiring {
    fn new(mut rng: Rng) -> Self {
        let (base, settings) = BASES[rng.usize(..BASES.len())];
        let bare = boardsmith_dsl::board(&format!("board b : {base} {{ {settings} }}")).unwrap();
        let mut free = bare.ledger.free_pins().to_vec();
        rng.shuffle(&mut free);
        let mut names = AWKWARD_NAMES.to_vec();
        rng.shuffle(&mut names);
        let (channels, outputs, inputs, parts) = Default::default();
        Self {
            rng,
            chip: bare.chip().unwrap(),
            bare,
            free,
            channels,
            outputs,
            inputs,
            settings,
            names,
            parts,
        }
    }

    /// `None` if the pins ran out.
    fn board(mut self) -> Option<String> {
        self.display()?;
        self.expanders()?;
        self.controls()?;
        self.extras()?;
        self.rng.shuffle(&mut self.parts);
        let (base, parts) = (self.bare.base.name(), self.parts.join("\n    "));
        Some(format!(
            "board random : {base} {{\n    {}\n    {parts}\n}}\n",
            self.settings
        ))
    }

    fn one_of<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    /// `, key = value` for each key, with one of its values, or left out.
    fn optional(&mut self, keys: &[(&str, &[&str])]) -> String {
        let mut text = String::new();
        for (key, values) in keys {
            if self.rng.bool() {
                text += &format!(", {key} = {}", self.one_of(values));
            }
        }
        text
    }

    fn optional_pin(&mut self, key: &str) -> Option<String> {
        Some(if self.rng.bool() {
            format!(", {key} = {}", self.pin()?)
        } else {
            String::new()
        })
    }

    fn add(&mut self, kind: &str, keys: &str) -> String {
        let awkward = if self.one_in(5) {
            self.names.pop()
        } else {
            None
        };
        let name = awkward.map_or_else(|| format!("p{}", self.parts.len()), str::to_owned);
        self.parts.push(format!(
            "{name}: {kind} {{ {} }}",
            keys.trim_start_matches(", ")
        ));
        name
    }

    fn take(&mut self, fits: impl Fn(ChipPin) -> bool) -> Option<String> {
        let pin = self
            .free
            .remove(self.free.iter().position(|&pin| fits(pin))?);
        Some(if self.one_in(4) {
            pin.to_string()
        } else {
            self.bare.pin_name(pin)
        })
    }

    fn reserve(&mut self, pins: &[ChipPin]) {
        self.free.retain(|pin| !pins.contains(pin));
    }

    fn pin(&mut self) -> Option<String> {
        self.take(|pin| pin.port_bit().is_some())
    }

    fn list(&mut self, count: usize, pin: fn(&mut Self) -> Option<String>) -> Option<String> {
        let pins: Option<Vec<String>> = (0..count).map(|_| pin(self)).collect();
        Some(format!("[{}]", pins?.join(", ")))
    }

    fn analog(&mut self) -> Option<String> {
        let chip = self.chip;
        let channel = if self.one_in(4) {
            None
        } else {
            self.channels.pop()
        };
        channel.or_else(|| self.take(|pin| chip.adc_channel(pin).is_some()))
    }

    fn output(&mut self) -> Option<String> {
        self.outputs.pop().or_else(|| self.pin())
    }

    /// A pin on an expander, if one is free, with the resistor that it needs; else any pin.
    fn contact(&mut self) -> Option<String> {
        let expander = self.inputs.pop().or_else(|| self.channels.pop());
        let wiring = self.one_of(&[
            "",
            "",
            ", pull = external",
            ", active = high, pull = external",
        ]);
        Some(match expander {
            Some(pin) if wiring.is_empty() => format!("pin = {pin}, pull = external"),
            Some(pin) => format!("pin = {pin}{wiring}"),
            None => format!("pin = {}{wiring}", self.pin()?),
        })
    }

    fn offered(&mut self, part: &str, prefix: char, count: usize) -> Vec<String> {
        let mut pins: Vec<String> = (0..count)
            .map(|index| format!("{part}.{prefix}{index}"))
            .collect();
        self.rng.shuffle(&mut pins);
        pins
    }

    fn shift_out(&mut self, chain: usize) -> Option<Vec<String>> {
        let keys = format!(
            "data = {}, clock = {}, latch = {}, chain = {chain}",
            self.pin()?,
            self.pin()?,
            self.pin()?
        );
        let kind = self.one_of(&["hc595", "hc4094"]);
        let name = self.add(kind, &keys);
        Some(self.offered(&name, 'Q', 8 * chain))
    }

    fn expanders(&mut self) -> Option<()> {
        if self.one_in(4) {
            self.outputs = self.shift_out(1)?;
        }
        if self.one_in(4) {
            let chain = self.rng.usize(1..=2);
            let keys = format!(
                "data = {}, clock = {}, load = {}, chain = {chain}",
                self.pin()?,
                self.pin()?,
                self.pin()?
            );
            let name = self.add("hc165", &keys);
            self.inputs = self.offered(&name, 'I', 8 * chain);
        }
        // A second multiplexer mostly lands behind the first.
        while self.one_in(3) {
            let (kind, lines) = if self.rng.bool() {
                ("hc4051", 3)
            } else {
                ("hc4067", 4)
            };
            let keys = format!(
                "common = {}, select = {}",
                self.analog()?,
                self.list(lines, Self::pin)?
            );
            let keys = keys + &self.optional_pin("enable")?;
            let name = self.add(kind, &keys);
            let channels = self.offered(&name, 'Y', 1 << lines);
            self.channels.extend(channels);
        }
        Some(())
    }

    fn spi(&mut self, always_named: bool) -> Option<String> {
        let spi = self.chip.spi;
        if self.one_in(4) {
            return Some(format!(", data = {}, clock = {}", self.pin()?, self.pin()?));
        }
        self.reserve(&[spi.mosi, spi.miso, spi.sck]);
        Some(if always_named {
            format!(", data = {}, clock = {}", spi.mosi, spi.sck)
        } else {
            String::new()
        })
    }

    fn i2c(&mut self) {
        self.reserve(&[self.chip.i2c.sda, self.chip.i2c.scl]);
    }

    fn display(&mut self) -> Option<()> {
        let layout = ("layout", &["progressive", "serpentine"][..]);
        let origin = (
            "origin",
            &["top_left", "top_right", "bottom_left", "bottom_right"][..],
        );
        let rotation = ("rotation", &["0", "90", "180", "270"][..]);
        let level = &["low", "high"][..];
        let (kind, keys) = match self.rng.u8(..8) {
            0 => {
                let size = self.one_of(&["8x8", "8x8", "16x16", "32x8", "5x5", "11x9", "8x12"]);
                let order = ("order", &["grb", "rgb", "brg", "bgr", "rbg", "gbr"][..]);
                let more = [
                    layout,
                    origin,
                    order,
                    ("axis", &["rows", "columns"]),
                    ("brightness", &["3", "20", "15%"]),
                ];
                (
                    "ws2812",
                    format!(
                        "data = {}, size = {size}{}",
                        self.pin()?,
                        self.optional(&more)
                    ),
                )
            }
            1 => {
                let (rows, columns) = (self.rng.usize(5..=10), self.rng.usize(5..=14));
                if !self.one_in(3) {
                    self.outputs = self.shift_out(columns.div_ceil(8))?;
                }
                let (rows, columns) = (
                    self.list(rows, Self::pin)?,
                    self.list(columns, Self::output)?,
                );
                let more = self.optional(&[("row_active", level), ("column_active", level)]);
                (
                    "led_matrix",
                    format!("rows = {rows}, columns = {columns}{more}"),
                )
            }
            2 => {
                let module = ("module", &["fc16", "parola", "generic", "icstation"][..]);
                let more = [
                    ("size", &["8x8", "32x8", "16x16", "8x16"][..]),
                    module,
                    layout,
                    origin,
                    rotation,
                ];
                (
                    "max7219",
                    format!(
                        "{}, select = {}{}",
                        self.spi(true)?,
                        self.pin()?,
                        self.optional(&more)
                    ),
                )
            }
            3 | 4 => {
                let (kind, sizes) = match self.rng.u8(..3) {
                    0 => ("st7789", &["240x240", "135x240", "240x320"][..]),
                    1 => ("st7735", &["128x160", "128x128", "80x160"][..]),
                    _ => ("ili9341", &["240x320"][..]),
                };
                let bus = self.spi(false)?;
                let pins = [
                    self.optional_pin("reset")?,
                    self.optional_pin("select")?,
                    self.optional_pin("backlight")?,
                ];
                let more = self.optional(&[
                    rotation,
                    ("invert", &["true", "false"]),
                    ("order", &["rgb", "bgr"]),
                ]);
                let (dc, size) = (self.pin()?, self.one_of(sizes));
                (
                    kind,
                    format!(
                        "dc = {dc}, size = {size}, level_shifter = true{bus}{}{more}",
                        pins.concat()
                    ),
                )
            }
            5 => {
                self.i2c();
                (
                    "ssd1306",
                    self.optional(&[
                        ("size", &["128x64", "128x32"]),
                        ("address", &["0x3C", "0x3D"]),
                        rotation,
                    ]),
                )
            }
            _ => {
                let link = if self.rng.bool() {
                    self.i2c();
                    format!("backpack = {}", self.one_of(&["0x27", "0x3F", "0x20"]))
                } else {
                    let lines = if self.one_in(4) { 8 } else { 4 };
                    let data = self.list(lines, Self::pin)?;
                    format!(
                        "rs = {}, enable = {}, data = {data}{}",
                        self.pin()?,
                        self.pin()?,
                        self.optional_pin("rw")?
                    )
                };
                (
                    "hd44780",
                    link + &self.optional(&[("size", &["16x2", "20x4", "16x4", "20x2"])]),
                )
            }
        };
        self.add(kind, &keys);
        Some(())
    }

    fn controls(&mut self) -> Option<()> {
        let truth = &["true", "false"][..];
        let buttons = match self.rng.u8(..6) {
            0 => {
                for _ in 0..self.rng.u8(1..=2) {
                    let more =
                        self.optional(&[("samples", &["1", "8", "100"]), ("reverse", truth)]);
                    let keys = format!("pin = {}{more}", self.analog()?);
                    self.add("pot", &keys);
                }
                self.rng.u8(1..=2)
            }
            1 => {
                let more = self.optional(&[("reverse_x", truth), ("reverse_y", truth)]);
                let keys = format!(
                    "x = {}, y = {}, press = {}{more}",
                    self.analog()?,
                    self.analog()?,
                    self.pin()?
                );
                self.add("joystick", &keys);
                self.rng.u8(..2)
            }
            2 => {
                let keys = format!(
                    "a = {}, b = {}, press = {}",
                    self.pin()?,
                    self.pin()?,
                    self.pin()?
                );
                self.add("encoder", &keys);
                self.rng.u8(..2)
            }
            3 => {
                let columns = self.rng.usize(3..=4);
                let keys = format!(
                    "rows = {}, columns = {}",
                    self.list(4, Self::pin)?,
                    self.list(columns, Self::pin)?
                );
                self.add("keypad", &keys);
                self.rng.u8(..2)
            }
            _ => self.rng.u8(2..=7),
        };
        for _ in 0..buttons {
            let keys = self.contact()? + &self.optional(&[("debounce", &["10ms", "20ms", "35ms"])]);
            self.add("button", &keys);
        }
        if self.channels.len() >= 25 && self.rng.bool() {
            let rows: Option<Vec<String>> = (0..5).map(|_| self.list(5, Self::analog)).collect();
            let keys = format!(
                "rows = [{}]{}",
                rows?.join(", "),
                self.optional(&[("covered", &["low", "high"])])
            );
            self.add("light_grid", &keys);
        }
        Some(())
    }

    fn extras(&mut self) -> Option<()> {
        for _ in 0..self.rng.u8(..4) {
            let more = self.optional(&[
                ("active", &["low", "high"]),
                ("color", &["red", "blue", "yellow"]),
            ]);
            let keys = format!("pin = {}{more}", self.output()?);
            self.add("led", &keys);
        }
        if self.one_in(3) {
            let keys = format!("pin = {}", self.pin()?);
            self.add("buzzer", &keys);
        }
        let chip = self.chip;
        if self.one_in(4)
            && let Some(pin) = self.take(|pin| chip.interrupt(pin).is_some())
        {
            self.add("wake", &format!("pin = {pin}"));
        }
        if self.one_in(6) {
            let keys = format!(
                "pins = [{}]{}",
                self.pin()?,
                self.optional(&[("hold", &["low", "high"])])
            );
            self.add("other", &keys);
        }
        if self.one_in(6) {
            self.add("serial", "baud = 9600");
        }
        if self.one_in(6) {
            self.display()?;
        }
        Some(())
    }
}
