//! Reads the size, the bus and the orientation of a display.

use boardsmith_dsl::{Layout, Origin, Rail, WokwiPart};

use super::entry::Entry;
use super::survey::{Refusal, Survey};
use crate::wokwi::catalogue;
use crate::wokwi::diagram::Element;

/// How a chain's elements lie on the page.
struct Tiling {
    rows: usize,
    origin: Origin,
    layout: Layout,
}

impl Survey<'_> {
    pub(super) fn display(&self, entry: &mut Entry, wokwi: &WokwiPart) -> Result<(), Refusal> {
        let at = entry.elements[0];
        let chain: Vec<&Element> = entry
            .elements
            .iter()
            .map(|&at| &self.elements[at])
            .collect();
        match entry.kind.name {
            "ws2812" => ws2812(entry, &chain),
            "max7219" => max7219(entry, &chain),
            "hd44780" => self.lcd(entry)?,
            "ssd1306" => {
                self.i2c(entry, "address", [&wokwi.pin("SDA"), &wokwi.pin("SCL")])?;
                entry.say("size", "128x64");
                turn_upright(entry, chain[0]);
            }
            "st7789" | "ili9341" => {
                let (spi, [data, clock]) = (
                    self.arduino.chip.spi,
                    ["SDA", "SCL"].map(|ours| wokwi.pin(ours)),
                );
                self.wired(at, &data).and(self.wired(at, &clock))?;
                if let Some(bus) = self.on_bus(at, [&data, &clock], [spi.mosi, spi.sck]) {
                    entry.bus = bus;
                    entry.unset("data");
                    entry.unset("clock");
                }
                entry.say(
                    "size",
                    if entry.kind.name == "st7789" {
                        "240x240"
                    } else {
                        "240x320"
                    },
                );
                turn_upright(entry, chain[0]);
            }
            _ => {}
        }
        Ok(())
    }

    /// Puts a part on the I2C bus, with its address where that is known.
    pub(super) fn i2c(
        &self,
        entry: &mut Entry,
        key: &'static str,
        names: [&str; 2],
    ) -> Result<(), Refusal> {
        let (at, i2c) = (entry.elements[0], self.arduino.chip.i2c);
        let [sda, scl] = [i2c.sda, i2c.scl].map(|pin| self.base.pin_name(pin));
        let bus = self.on_bus(at, names, [i2c.sda, i2c.scl]);
        let bus = bus.ok_or_else(|| {
            format!(
                "does not have its {} on {sda} and its {} on {scl}",
                names[0], names[1]
            )
        })?;
        let element = &self.elements[at];
        let strap = u16::from(self.nets.reach(at, "AD0").rail() == Some(Rail::Supply));
        let written = ["i2cAddress", "i2c-address", "address"]
            .iter()
            .find_map(|name| element.number(name));
        if let Some(address) =
            written.or_else(|| Some(catalogue::usual_address(&element.model)? + strap))
        {
            entry.say(key, format!("{address:#04x}"));
            entry.bus = bus;
        }
        Ok(())
    }

    fn lcd(&self, entry: &mut Entry) -> Result<(), Refusal> {
        let at = entry.elements[0];
        let element = &self.elements[at];
        entry.say(
            "size",
            if element.model.ends_with("2004") {
                "20x4"
            } else {
                "16x2"
            },
        );
        if element.says("pins", "i2c") || self.nets.net(at, "SDA").is_some() {
            entry.keys.retain(|(key, _)| *key == "size");
            return self.i2c(entry, "backpack", ["SDA", "SCL"]);
        }
        self.wired(at, "RS").and(self.wired(at, "E"))?;
        if self.nets.reach(at, "RW").tie == Some(Rail::Supply) {
            return Err("has its RW on the supply, so nothing can be written to it".into());
        }
        entry.set(
            "data",
            self.run(at, "D", 0..8)
                .or_else(|_| self.run(at, "D", 4..8))?,
        );
        Ok(())
    }
}

/// Turns the picture back by as much as the element is turned.
fn turn_upright(entry: &mut Entry, element: &Element) {
    entry.say("rotation", (4 - element.quarter_turns()) % 4 * 90);
}

fn ws2812(entry: &mut Entry, chain: &[&Element]) {
    let sizes: Vec<(usize, usize)> = chain.iter().map(|element| pixels(element)).collect();
    let ((mut width, mut height), head) = (sizes[0], chain[0]);
    if chain.len() > 1 && (height == 1 || sizes.iter().any(|size| size.0 != width)) {
        let tiling = tiling(chain, 10, false);
        let count: usize = sizes.iter().map(|(width, height)| width * height).sum();
        let rows = if count.is_multiple_of(tiling.rows) {
            tiling.rows
        } else {
            1
        };
        entry.say("size", format!("{}x{rows}", count / rows));
        entry.say("origin", tiling.origin);
        entry.say("layout", tiling.layout);
        return;
    }
    height = sizes.iter().map(|size| size.1).sum();
    if head.quarter_turns() % 2 == 1 {
        (width, height) = (height, width);
        entry.say("axis", "columns");
    }
    entry.say("size", format!("{width}x{height}"));
    let corners = [
        Origin::TopLeft,
        Origin::TopRight,
        Origin::BottomRight,
        Origin::BottomLeft,
    ];
    entry.say("origin", corners[usize::from(head.quarter_turns())]);
    if head.says("layout", "serpentine") || head.says("matrixLayout", "serpentine") {
        entry.say("layout", Layout::Serpentine);
    }
}

fn pixels(element: &Element) -> (usize, usize) {
    let number = |name, usual| usize::from(element.number(name).unwrap_or(usual));
    match element.model.as_str() {
        "wokwi-neopixel" => (1, 1),
        "wokwi-led-strip" => (number("pixels", 8), 1),
        "wokwi-led-ring" => (number("pixels", 16), 1),
        _ => (number("cols", 8), number("rows", 8)),
    }
}

fn max7219(entry: &mut Entry, chain: &[&Element]) {
    let modules: usize = chain
        .iter()
        .map(|element| usize::from(element.number("chain").unwrap_or(1)))
        .sum();
    let tiling = tiling(chain, 40, true);
    let rows = if modules.is_multiple_of(tiling.rows) {
        tiling.rows
    } else {
        1
    };
    entry.say("size", format!("{}x{}", 8 * modules / rows, 8 * rows));
    entry.say(
        "module",
        if chain[0].says("layout", "fc16") {
            "fc16"
        } else {
            "parola"
        },
    );
    entry.say("layout", tiling.layout);
    entry.say("origin", tiling.origin);
    if let [only] = chain {
        turn_upright(entry, only);
    }
}

/// Elements within `slack` of one height are a row. A row of one starts at the right if `enters_right`.
fn tiling(chain: &[&Element], slack: u32, enters_right: bool) -> Tiling {
    let mut rows: Vec<&[&Element]> = chain
        .chunk_by(|one, next| one.top.abs_diff(next.top) <= slack)
        .collect();
    let is_stacked =
        rows.is_sorted_by_key(|row| row[0].top) || rows.is_sorted_by_key(|row| -row[0].top);
    if !is_stacked || rows.iter().any(|row| row.len() != rows[0].len()) {
        rows = vec![chain];
    }
    let starts_right = |row: &[&Element]| match row[0].left - row[row.len() - 1].left {
        0 => enters_right,
        lead => lead > 0,
    };
    let origin = match (
        rows[0][0].top > rows[rows.len() - 1][0].top,
        starts_right(rows[0]),
    ) {
        (false, false) => Origin::TopLeft,
        (false, true) => Origin::TopRight,
        (true, false) => Origin::BottomLeft,
        (true, true) => Origin::BottomRight,
    };
    let turns_back = rows
        .get(1)
        .is_some_and(|second| starts_right(second) != starts_right(rows[0]));
    let layout = if turns_back {
        Layout::Serpentine
    } else {
        Layout::Progressive
    };
    Tiling {
        rows: rows.len(),
        origin,
        layout,
    }
}
