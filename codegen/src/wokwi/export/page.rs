//! Places elements side by side, and wires them to the Arduino and its expanders.

use boardsmith_dsl::{Arduino, Board, Extra, Part, Pin, Rail};

use crate::wokwi::catalogue::{self, RESISTOR};
use crate::wokwi::diagram::{Diagram, Element, End, Wire};

/// In Wokwi's pixels, as are all lengths here.
const PAGE_WIDTH: i32 = 1100;
const GAP: i32 = 40;
const SIGNAL_COLORS: [&str; 6] = ["green", "blue", "orange", "purple", "gold", "cyan"];

/// A diagram that is being drawn.
pub(super) struct Page<'a> {
    pub board: &'a Board,
    pub diagram: Diagram,
    arduino: &'static Arduino,
    /// Where the next element goes, and how far down the elements reach.
    left: i32,
    top: i32,
    bottom: i32,
}

impl<'a> Page<'a> {
    /// Starts with the Arduino, which must have every pin that the board uses.
    pub fn new(board: &'a Board, arduino: &'static Arduino) -> Self {
        let name = arduino.title.to_lowercase();
        let id = if board.part_named(&name).is_some() {
            format!("{name}-board")
        } else {
            name
        };
        let mut page = Self {
            board,
            diagram: Diagram::default(),
            arduino,
            left: 0,
            top: 0,
            bottom: 0,
        };
        page.place(Element::new(arduino.wokwi, id));
        page
    }

    /// Sets aside a box, and gives its left and top.
    pub fn reserve(&mut self, (width, height): (i32, i32)) -> (i32, i32) {
        if self.left > 0 && self.left + width > PAGE_WIDTH {
            (self.left, self.top) = (0, self.bottom + GAP);
        }
        let corner = (self.left, self.top);
        self.left += width + GAP;
        self.bottom = self.bottom.max(self.top + height);
        corner
    }

    pub fn place(&mut self, element: Element) {
        let (width, height) = footprint(&element);
        // Wokwi turns an element about its centre.
        let (turned, shift) = match element.quarter_turns() % 2 {
            0 => ((width, height), 0),
            _ => ((height, width), (height - width) / 2),
        };
        let (left, top) = self.reserve(turned);
        self.diagram.elements.push(Element {
            left: left + shift,
            top: top - shift,
            ..element
        });
    }

    /// Places elements of one size, each in its column and row.
    pub fn place_grid(&mut self, cells: Vec<((usize, usize), Element)>) {
        let (width, height) = cells
            .first()
            .map_or((0, 0), |(_, element)| footprint(element));
        let offset = |(column, row): (usize, usize)| (column as i32 * width, row as i32 * height);
        let corners = cells
            .iter()
            .map(|&((column, row), _)| offset((column + 1, row + 1)));
        let size = corners.fold((0, 0), |size, corner| {
            (corner.0.max(size.0), corner.1.max(size.1))
        });
        let (left, top) = self.reserve(size);
        for (place, element) in cells {
            let (x, y) = offset(place);
            self.diagram.elements.push(Element {
                left: left + x,
                top: top + y,
                ..element
            });
        }
    }

    pub fn wire(&mut self, from: End, to: End) {
        let color = match from.pin.as_str() {
            "GND.1" => "black",
            "5V" => "red",
            _ => SIGNAL_COLORS[self.diagram.wires.len() % SIGNAL_COLORS.len()],
        };
        self.diagram.wires.push(Wire {
            ends: [from, to],
            color,
        });
    }

    pub fn rail(&self, rail: Rail) -> End {
        End::new(
            &self.diagram.elements[0].id,
            if rail == Rail::Ground { "GND.1" } else { "5V" },
        )
    }

    pub fn pin(&self, pin: Pin) -> End {
        match pin {
            Pin::Chip(pin) => {
                let label = self
                    .arduino
                    .label(pin)
                    .expect("the Arduino has every pin of the board");
                End::new(&self.diagram.elements[0].id, label.trim_start_matches('D'))
            }
            Pin::Expander { part, index } => {
                let part = self.board.part(part);
                let offer = part.kind.offer.expect("a part with pins offers them");
                let leg = format!("{}{}", offer.prefix, index % offer.per_chip);
                End::new(
                    id(part, (index / offer.per_chip).into()),
                    catalogue::host(part.kind).wokwi[0].pin(&leg),
                )
            }
        }
    }

    /// Adds the resistors that a terminal has on the way from `source`, and gives where they end.
    pub fn through_resistors(&mut self, part: &Part, terminal: &str, mut source: End) -> End {
        let is_it = |pattern: &str| {
            pattern
                .strip_suffix('#')
                .map_or(pattern == terminal, |run| terminal.starts_with(run))
        };
        for extra in &part.extras {
            match *extra {
                Extra::Series { terminal, ohms } if is_it(terminal) => {
                    source = self.resistor(source, ohms)
                }
                Extra::Pull {
                    terminal,
                    rail,
                    ohms,
                } if is_it(terminal) => {
                    let end = self.resistor(self.rail(rail), ohms);
                    self.wire(end, source.clone());
                }
                _ => {}
            }
        }
        source
    }

    /// Wires a resistor's one end, and gives the other.
    fn resistor(&mut self, from: End, ohms: u32) -> End {
        let id = format!("r-{}-ohm", self.diagram.elements.len());
        self.place(Element::new(RESISTOR, &id).with("value", ohms));
        self.wire(from, End::new(&id, "1"));
        End::new(id, "2")
    }
}

/// The id of one of a part's elements. Only ids that are a part's name have no `-`.
pub(super) fn id(part: &Part, nth: usize) -> String {
    let is_plain = part
        .name
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || c == '_');
    match (is_plain, nth) {
        (true, 0) => part.name.clone(),
        (true, _) => format!("{}-{}", part.name, nth + 1),
        (false, _) => format!("{}-part-{}", part.ident, nth + 1),
    }
}

/// A width and a height that an element fits in, before it is turned.
pub(super) fn footprint(element: &Element) -> (i32, i32) {
    let count = |name| i32::from(element.number(name).unwrap_or(1));
    match element.model.split_once('-').map_or("", |(_, name)| name) {
        "arduino-uno" => (290, 220),
        "arduino-nano" => (190, 90),
        "arduino-mega" => (410, 220),
        "led-matrix" => (30 * count("cols") + 30, 30 * count("rows") + 30),
        "max7219-matrix" => (90 * count("chain") + 30, 100),
        "lcd1602" | "lcd2004" => (380, 200),
        "membrane-keypad" => (290, 360),
        "ili9341" | "st7789" => (220, 320),
        "cd74hc4067" => (180, 180),
        "analog-joystick" | "ky-040" | "ssd1306" => (130, 130),
        "text" => (260, 40),
        "resistor" => (60, 20),
        "led" => (50, 60),
        _ => (100, 90),
    }
}
