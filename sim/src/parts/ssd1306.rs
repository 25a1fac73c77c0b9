//! The SSD1306 OLED controller on I2C.

use boardsmith_dsl::{Rotation, Size};

use crate::circuit::{I2cDevice, Model};
use crate::geometry::{Sweep, mirrored, seen_at};
use crate::nets::Wires;
use crate::time::Time;
use crate::{Look, Picture, Rgb};

const COLUMNS: usize = 128;
const ROWS: usize = 64;

#[derive(Clone, Copy)]
enum Expecting {
    Control,
    /// With `once`, another control byte follows.
    Payload {
        data: bool,
        once: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Addressing {
    Horizontal,
    Vertical,
    Page,
}

pub(super) struct Ssd1306 {
    address: u8,
    size: Size,
    rotation: Rotation,
    expecting: Expecting,
    command: Vec<u8>,
    /// By page, then by segment line.
    memory: Vec<u8>,
    addressing: Addressing,
    column: Sweep,
    page: Sweep,
    on: bool,
    charge_pump: bool,
    all_lit: bool,
    inverted: bool,
    segments_remapped: bool,
    scan_remapped: bool,
    alternate_rows: bool,
    driven_rows: usize,
    start_line: usize,
    row_offset: usize,
    stale: bool,
    picture: Picture,
}

impl Ssd1306 {
    pub fn new(config: &boardsmith_dsl::Ssd1306) -> Self {
        let mut memory = vec![0; COLUMNS * ROWS / 8];
        fastrand::Rng::with_seed(0).fill(&mut memory);
        Self {
            address: config.address,
            size: config.size,
            rotation: config.rotation,
            expecting: Expecting::Control,
            command: Vec::new(),
            memory,
            addressing: Addressing::Page,
            column: Sweep::new(0, 127),
            page: Sweep::new(0, 7),
            on: false,
            charge_pump: false,
            all_lit: false,
            inverted: false,
            segments_remapped: false,
            scan_remapped: false,
            alternate_rows: true,
            driven_rows: ROWS,
            start_line: 0,
            row_offset: 0,
            stale: false,
            picture: Picture::new(Look::Panel, config.size.rotated(config.rotation)),
        }
    }

    fn store(&mut self, byte: u8, wires: &mut Wires) {
        // Glass of 128x32 or 96x16 has its rows on one side of the chip; taller glass has them on both.
        let alternate = self.size.width < 4 * self.size.height;
        if self.on
            && (self.driven_rows, self.alternate_rows) != (self.size.height.into(), alternate)
        {
            let (size, rows, pins) = (
                self.size,
                self.size.height - 1,
                if alternate { 0x12 } else { 0x02 },
            );
            wires.fail(format!(
                "it is not set up for glass of {size}, which needs A8 {rows:02X} and DA {pins:02X}"
            ));
        }
        // The remapping acts as data is written, not on what is there already.
        self.memory
            [self.page.at * COLUMNS + mirrored(self.column.at, COLUMNS, self.segments_remapped)] =
            byte;
        let _ = match self.addressing {
            Addressing::Horizontal => self.column.step() && self.page.step(),
            Addressing::Vertical => self.page.step() && self.column.step(),
            Addressing::Page => self.column.step(),
        };
    }

    fn take_command_byte(&mut self, byte: u8, wires: &mut Wires) {
        self.command.push(byte);
        let parameters = match self.command[0] {
            0x20 | 0x23 | 0x81 | 0x8D | 0xA8 | 0xAD | 0xD3 | 0xD5 | 0xD6 | 0xD9 | 0xDA | 0xDB => 1,
            0x21 | 0x22 | 0xA3 => 2,
            0x29 | 0x2A => 5,
            0x26 | 0x27 => 6,
            _ => 0,
        };
        if self.command.len() > parameters {
            self.obey(parameters > 0, wires);
            self.command.clear();
        }
    }

    fn obey(&mut self, has_parameters: bool, wires: &mut Wires) {
        match self.command[..] {
            [low @ 0x00..=0x0F] => self.column.at = self.column.at & 0x70 | usize::from(low),
            [high @ 0x10..=0x1F] => {
                self.column.at = self.column.at & 0x0F | usize::from(high & 7) << 4
            }
            [0x20, mode] => {
                self.addressing = match mode & 3 {
                    0 => Addressing::Horizontal,
                    1 => Addressing::Vertical,
                    _ => Addressing::Page,
                }
            }
            [0x21, first, last] => {
                self.column = Sweep::new((first & 0x7F).into(), (last & 0x7F).into())
            }
            [0x22, first, last] => self.page = Sweep::new((first & 7).into(), (last & 7).into()),
            [line @ 0x40..=0x7F] => self.start_line = usize::from(line & 0x3F),
            [0x8D, setting] => self.charge_pump = setting & 4 != 0,
            [code @ (0xA0 | 0xA1)] => self.segments_remapped = code == 0xA1,
            [code @ (0xA4 | 0xA5)] => self.all_lit = code == 0xA5,
            [code @ (0xA6 | 0xA7)] => self.inverted = code == 0xA7,
            [0xA8, last] => self.driven_rows = usize::from(last & 0x3F) + 1,
            [code @ (0xAE | 0xAF)] => self.on = code == 0xAF,
            [page @ 0xB0..=0xB7] => self.page.at = usize::from(page & 7),
            [code @ 0xC0..=0xCF] => self.scan_remapped = code & 8 != 0,
            [0xD3, offset] => self.row_offset = usize::from(offset & 0x3F),
            [0xDA, pins] => self.alternate_rows = pins & 0x10 != 0,
            [0x2E | 0x2F | 0xE3] => {}
            _ if has_parameters => {}
            _ => wires.fail(format!(
                "{:02X} is no command of the SSD1306",
                self.command[0]
            )),
        }
    }

    /// The usual modules are upright with both remappings on.
    fn redraw(&mut self) {
        let (width, height) = (usize::from(self.size.width), usize::from(self.size.height));
        let margin = if height == 16 {
            0
        } else {
            (COLUMNS - width) / 2
        };
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let row =
                (mirrored(y, height, !self.scan_remapped) + self.start_line + self.row_offset)
                    % ROWS;
            let set =
                self.memory[row / 8 * COLUMNS + COLUMNS - 1 - margin - x] >> (row % 8) & 1 != 0;
            let lit = self.on && self.charge_pump && (self.all_lit || set != self.inverted);
            self.picture.set(
                seen_at((x, y), self.size, self.rotation),
                Rgb::WHITE.if_lit(lit),
            );
        }
    }
}

impl Model for Ssd1306 {
    fn picture(&mut self, _: Time) -> Option<&Picture> {
        if std::mem::take(&mut self.stale) {
            self.redraw();
        }
        Some(&self.picture)
    }

    fn i2c(&mut self) -> Option<&mut dyn I2cDevice> {
        Some(self)
    }
}

impl I2cDevice for Ssd1306 {
    fn address(&self) -> u8 {
        self.address
    }

    fn top_speed(&self) -> u32 {
        400_000
    }

    fn start(&mut self) {
        self.expecting = Expecting::Control;
    }

    fn write(&mut self, byte: u8, wires: &mut Wires) {
        let Expecting::Payload { data, once } = self.expecting else {
            if byte & 0x3F != 0 {
                wires.fail(format!("{byte:02X} came where a control byte belongs: 00 before commands, 40 before data"));
            }
            self.expecting = Expecting::Payload {
                data: byte & 0x40 != 0,
                once: byte & 0x80 != 0,
            };
            return;
        };
        if data {
            self.store(byte, wires)
        } else {
            self.take_command_byte(byte, wires)
        }
        if once {
            self.expecting = Expecting::Control;
        }
        self.stale = true;
    }

    /// The status byte.
    fn read(&mut self, _: &mut Wires) -> u8 {
        if self.on { 0x00 } else { 0x40 }
    }
}
