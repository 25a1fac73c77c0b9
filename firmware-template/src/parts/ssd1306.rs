//! A one-colour OLED panel on I2C. It keeps the picture itself.

use core::marker::PhantomData;

use boardsmith_kit::surface::Pages;

use crate::Clock;
use crate::buses::i2c::{Bus, Message};

/// The first byte of a message says what the rest are.
const COMMANDS: u8 = 0x00;
const DATA: u8 = 0x40;

const COLUMN_RANGE: u8 = 0x21;
const PAGE_RANGE: u8 = 0x22;
const CHARGE_PUMP: u8 = 0x8D;
const PUMP_OFF: u8 = 0x10;
const PUMP_ON: u8 = 0x14;
const DISPLAY_OFF: u8 = 0xAE;
const DISPLAY_ON: u8 = 0xAF;

pub trait Wiring {
    type Bus: Bus;

    const ADDRESS: u8;
    /// Of the glass, before rotation, as is `HEIGHT`.
    const WIDTH: u8;
    const HEIGHT: u8;
    /// The address of the glass's first column.
    const FIRST_COLUMN: u8;
    /// Whether the viewer's rows are the glass's columns. Mirroring is left to the controller.
    const IS_SIDEWAYS: bool;
    const SETUP_LENGTH: u8;

    /// A byte of the commands that set the controller up for this glass and rotation.
    fn setup(index: u8) -> u8;
}

pub struct Ssd1306<W> {
    /// The page and the column at which the last write ended, and the next needs no new window.
    end: Option<(u8, u8)>,
    wiring: PhantomData<W>,
}

impl<W: Wiring> Ssd1306<W> {
    pub const NEW: Self = Self {
        end: None,
        wiring: PhantomData,
    };

    const LAST_COLUMN: u8 = W::FIRST_COLUMN + W::WIDTH - 1;
    const LAST_PAGE: u8 = W::HEIGHT / 8 - 1;

    /// Sets the panel up, and clears its random memory before anything shows.
    #[inline(always)]
    pub fn start(&mut self) {
        // A module holds its own reset for a while after power-on.
        <W::Bus as Bus>::Clock::delay_us::<50_000>();
        Self::send(COMMANDS, (0..W::SETUP_LENGTH).map(W::setup));
        Self::window(W::FIRST_COLUMN, Self::LAST_COLUMN, 0);
        Self::send(
            DATA,
            core::iter::repeat_n(0, usize::from(W::WIDTH) * usize::from(W::HEIGHT / 8)),
        );
        self.resume();
    }

    pub fn standby(&mut self) {
        Self::send(COMMANDS, [DISPLAY_OFF, CHARGE_PUMP, PUMP_OFF]);
    }

    pub fn resume(&mut self) {
        Self::send(COMMANDS, [CHARGE_PUMP, PUMP_ON, DISPLAY_ON]);
    }

    #[inline(never)]
    fn open(kind: u8) -> Message<W::Bus> {
        let mut message = Message::to(W::ADDRESS);
        message.write(kind);
        message
    }

    /// Returns whether the panel took it all.
    #[inline(always)]
    fn send(kind: u8, bytes: impl IntoIterator<Item = u8>) -> bool {
        let mut message = Self::open(kind);
        for byte in bytes {
            message.write(byte);
        }
        message.is_heard()
    }

    #[inline(never)]
    fn window(first_column: u8, last_column: u8, first_page: u8) -> bool {
        Self::send(
            COMMANDS,
            [
                COLUMN_RANGE,
                first_column,
                last_column,
                PAGE_RANGE,
                first_page,
                Self::LAST_PAGE,
            ],
        )
    }
}

/// Row `row` of a tile of 8 columns, with the first column in the lowest bit.
fn row_of(tile: &[u8; 8], row: u8) -> u8 {
    let mask = 1 << row;
    tile.iter().fold(0, |bits, column| {
        bits >> 1 | if column & mask == 0 { 0 } else { 0x80 }
    })
}

impl<W: Wiring> Pages for Ssd1306<W> {
    const WIDTH: u8 = if W::IS_SIDEWAYS { W::HEIGHT } else { W::WIDTH };
    const HEIGHT: u8 = if W::IS_SIDEWAYS { W::WIDTH } else { W::HEIGHT };

    fn write(&mut self, page: u8, x: u8, columns: &[u8]) {
        let is_aimed = self.end == Some((page, x))
            || if W::IS_SIDEWAYS {
                let column = W::FIRST_COLUMN + 8 * page;
                Self::window(column, column + 7, x / 8)
            } else {
                Self::window(W::FIRST_COLUMN + x, Self::LAST_COLUMN, page)
            };
        let mut message = Self::open(DATA);
        if W::IS_SIDEWAYS {
            for tile in columns.as_chunks().0 {
                (0..8).for_each(|row| message.write(row_of(tile, row)));
            }
        } else {
            columns.iter().for_each(|&column| message.write(column));
        }
        self.end = (is_aimed && message.is_heard()).then_some((page, x + columns.len() as u8));
    }
}
