//! Draws a part as the Wokwi part that its kind declares, or as a chain of them.

use boardsmith_dsl::{
    Axis, ColorOrder, Config, Hd44780, Keypad, Layout, LcdLink, Max7219, Module, Origin, Part,
    Rail, Rotation, Size, Ws2812,
};

use super::page::{Page, id};
use crate::plan::Binding;
use crate::wokwi::catalogue::{self, NOTE};
use crate::wokwi::diagram::{Element, End};

/// The keys of the computer's keyboard that work the usual controls.
const KEYBOARD: [(&str, &str); 6] = [
    ("left", "ArrowLeft"),
    ("right", "ArrowRight"),
    ("up", "ArrowUp"),
    ("down", "ArrowDown"),
    ("confirm", "Enter"),
    ("back", "Backspace"),
];

impl Page<'_> {
    pub(super) fn draw(&mut self, part: &Part, bindings: &[Binding]) {
        match &part.config {
            Config::LedMatrix(matrix) => self.led_matrix(part, matrix),
            Config::LightGrid(grid) => self.light_grid(part, grid),
            Config::Keypad(keypad) if keypad.rows.len().max(keypad.columns.len()) > 4 => {
                self.button_matrix(part, keypad)
            }
            Config::Max7219(chain) => {
                let modules = modules(part, chain);
                let count = modules.len();
                self.place_grid(modules);
                self.connect(part, count);
            }
            _ if catalogue::host(part.kind).wokwi.is_empty() => {
                let text = format!("{}: {}", part.name, part.kind.title);
                let mut note = Element::new(NOTE, id(part, 0)).with("text", text);
                note.carry("name", &part.name);
                self.place(note);
            }
            config => {
                let count = match config {
                    Config::ShiftOut(chips) => chips.chain.into(),
                    Config::Hc165(chips) => chips.chain.into(),
                    _ => 1,
                };
                (0..count).for_each(|nth| self.place(element(part, nth, bindings)));
                self.connect(part, count);
            }
        }
    }

    /// Wires the `count` elements of a part by its claims and its ties.
    fn connect(&mut self, part: &Part, count: usize) {
        let (board, host) = (self.board, catalogue::host(part.kind));
        let end = |nth, terminal: &str| End::new(id(part, nth), host.wokwi[0].pin(terminal));
        for claim in board.ledger.connections(part.id) {
            // A stand-in's terminal is the one with the same key.
            let same_key = host
                .terminals
                .iter()
                .find(|terminal| terminal.key == claim.key);
            let terminal = match (host.terminal(&claim.terminal), same_key) {
                (None, Some(terminal)) => terminal.name,
                _ => &claim.terminal,
            };
            let source = self.through_resistors(part, terminal, self.pin(claim.pin));
            self.wire(source, end(0, terminal));
        }
        for nth in 0..count {
            for (terminal, rail) in ties(part) {
                let source = self.through_resistors(part, terminal, self.rail(rail));
                self.wire(source, end(nth, terminal));
            }
            if let Some(chain) = catalogue::chain(host).filter(|_| nth > 0) {
                self.wire(end(nth - 1, chain.onward), end(nth, chain.back));
                chain
                    .shared
                    .iter()
                    .for_each(|pin| self.wire(end(nth - 1, pin), end(nth, pin)));
            }
        }
    }
}

/// The terminals on a rail. A stand-in has those that make it behave as the part.
fn ties(part: &Part) -> Vec<(&'static str, Rail)> {
    let tie = |terminal, rail| match (part.kind.name, terminal) {
        ("hc4051", "VEE") => vec![("S3", Rail::Ground)],
        ("hc4094", "OE") => vec![("OE", Rail::Ground), ("MR", Rail::Supply)],
        _ => vec![(terminal, rail)],
    };
    part.ties
        .iter()
        .flat_map(|own| tie(own.terminal, own.rail))
        .collect()
}

fn element(part: &Part, nth: usize, bindings: &[Binding]) -> Element {
    let element = Element::new(catalogue::host(part.kind).wokwi[0].name, id(part, nth));
    let turned_back = |rotation: Rotation| u16::from((4 - rotation.quarter_turns()) % 4) * 90;
    match &part.config {
        Config::Button(_) | Config::Wake(_) => {
            let serves = |control: &str| {
                bindings
                    .iter()
                    .any(|bound| bound.part == part.name && bound.control == control)
            };
            let keys = KEYBOARD
                .iter()
                .filter(|(control, _)| serves(control))
                .take(1);
            keys.fold(element.with("label", &part.name), |button, (_, key)| {
                button.with("key", key)
            })
        }
        Config::Led(led) => {
            let colors = led.color.map(catalogue::css).into_iter();
            colors.fold(element.with("label", &part.name), |led, color| {
                led.with("color", color)
            })
        }
        Config::Pot(_) => element.with("value", 512),
        // Wokwi's stick reads high for left and for up, so upside down it reads as ours.
        Config::Joystick(stick) if !stick.reverse_x => Element {
            rotate: 180,
            ..element
        },
        Config::Keypad(keypad) => membrane(element, keypad),
        Config::Ws2812(panel) => led_panel(element, panel),
        Config::Tft(panel) => Element {
            rotate: turned_back(panel.rotation),
            ..element
        },
        Config::Ssd1306(panel) => Element {
            rotate: turned_back(panel.rotation),
            ..element.with("i2cAddress", format!("{:#04x}", panel.address))
        },
        Config::Hd44780(lcd) => {
            let is_small = lcd.size.width <= 16 && lcd.size.height <= 2;
            let element = Element::new(part.kind.wokwi[usize::from(!is_small)].name, element.id);
            match lcd.link {
                LcdLink::Backpack { address } => element
                    .with("pins", "i2c")
                    .with("i2cAddress", format!("{address:#04x}")),
                LcdLink::Parallel { .. } => element,
            }
        }
        _ => element,
    }
}

/// Wokwi takes sixteen labels, even for three columns.
fn membrane(element: Element, keypad: &Keypad) -> Element {
    let label = |key: usize| keypad.keys.get(key / 4)?.get(key % 4).cloned();
    let mut element = element.with("columns", keypad.columns.len().max(3));
    element.attrs.insert(
        "keys".into(),
        (0..16).map(|key| label(key).unwrap_or_default()).collect(),
    );
    element
}

/// Wokwi's chain starts at the top left and runs along rows, so the panel is turned to match.
fn led_panel(element: Element, panel: &Ws2812) -> Element {
    let Size { width, height } = panel.size;
    let (columns, rows, rotate) = match panel.axis {
        Axis::Rows => (
            width,
            height,
            if panel.origin.is_bottom() { 180 } else { 0 },
        ),
        Axis::Columns => (
            height,
            width,
            if panel.origin.is_right() { 90 } else { 270 },
        ),
    };
    let layout = if panel.layout == Layout::Serpentine {
        "serpentine"
    } else {
        ""
    };
    Element {
        rotate,
        ..element
            .with("cols", columns)
            .with("rows", rows)
            .with("layout", layout)
    }
}

/// The elements of a chain, each with its column and row. A row that runs as Wokwi's do is one element.
fn modules(part: &Part, chain: &Max7219) -> Vec<((usize, usize), Element)> {
    let (width, rows) = (
        usize::from(chain.size.width / 8),
        usize::from(chain.size.height / 8),
    );
    let whole_rows = chain.origin.is_right() && chain.layout == Layout::Progressive;
    let columns = if whole_rows { 1 } else { width };
    let module = |nth: usize| {
        let (line, step) = (nth / columns, nth % columns);
        let turns_back = chain.layout == Layout::Serpentine && line % 2 == 1;
        let column = if chain.origin.is_right() == turns_back {
            step
        } else {
            columns - 1 - step
        };
        let row = if chain.origin.is_bottom() {
            rows - 1 - line
        } else {
            line
        };
        let layout = if chain.module == Module::Parola {
            "parola"
        } else {
            "fc16"
        };
        let element = Element::new(part.kind.wokwi[0].name, id(part, nth));
        (
            (column, row),
            element
                .with("chain", width / columns)
                .with("layout", layout),
        )
    };
    (0..columns * rows).map(module).collect()
}

/// How a part will differ in Wokwi, as it would follow the part's name.
pub(super) fn difference(part: &Part) -> Option<&'static str> {
    let is_mirrored = |panel: &Ws2812| {
        matches!(panel.origin, Origin::TopRight | Origin::BottomLeft) == (panel.axis == Axis::Rows)
    };
    let is_wokwis = |lcd: &Hd44780| [Size::new(16, 2), Size::new(20, 4)].contains(&lcd.size);
    Some(match &part.config {
        Config::Ws2812(panel) if is_mirrored(panel) => {
            "is wired as no Wokwi panel is, so its picture will be mirrored"
        }
        Config::Ws2812(panel) if panel.order != ColorOrder::Grb => {
            "has its own `order`, so its colours will be swapped"
        }
        Config::Max7219(chain) if !matches!(chain.module, Module::Fc16 | Module::Parola) => {
            "has a `module` that Wokwi lacks, so each block will be mirrored or turned"
        }
        Config::Max7219(chain) if chain.rotation != Rotation::Deg0 => {
            "has a `rotation`, so its picture will be turned"
        }
        Config::Tft(_) if part.kind.name == "st7735" => {
            "is drawn as an ST7789, since Wokwi has no ST7735; expect the picture in a corner, perhaps as a negative"
        }
        Config::Tft(panel)
            if panel.size.width != 240
                || (part.kind.name == "st7789" && panel.size.height != 240) =>
        {
            "has another size than Wokwi's panel, so its picture may be cut or shifted"
        }
        Config::Ssd1306(panel) if panel.size != Size::new(128, 64) => {
            "is drawn as a 128x64 panel, the only one in Wokwi"
        }
        Config::Hd44780(lcd) if !is_wokwis(lcd) => {
            "is drawn as a 16x2 or 20x4 LCD, so its text may be cut or shifted"
        }
        Config::Joystick(stick) if stick.reverse_x != stick.reverse_y => {
            "has one axis reversed, so up and down will be swapped"
        }
        Config::LightGrid(_) => {
            "is drawn as a knob for each cell; turn one to its far end to cover the cell"
        }
        Config::Other(_) => "is only a note, since nothing says what it is",
        _ => return None,
    })
}
