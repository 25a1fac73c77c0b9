//! A character LCD. What changes is sent in the background, a byte each beat of the clock.

mod links;

use core::marker::PhantomData;

use boardsmith_kit::surface::Characters;
pub use links::{Backpack, Lines, Link, Parallel};

use crate::Clock;
use crate::clock::{self, Instant};

const CLEAR: u8 = 0x01;
const MOVE_RIGHT: u8 = 0x06;
const DISPLAY_OFF: u8 = 0x08;
const DISPLAY_ON: u8 = 0x0C;
const FUNCTION: u8 = 0x20;
const TWO_LINES: u8 = 0x08;
const EIGHT_BITS: u8 = 0x10;
const GLYPH_ADDRESS: u8 = 0x40;
const TEXT_ADDRESS: u8 = 0x80;
const SECOND_LINE: u8 = 0x40;

/// The slowest part is busy for 53 us after a byte, and takes 6 more to move its address on.
const BYTE_MICROS: u32 = 70;

const GLYPH_ROWS: u8 = 64;
/// Marks a cell that the display does not have yet.
const STALE: u8 = 0x80;

pub trait Wiring {
    type Clock: Clock;
    type Link: Link;

    const COLUMNS: u8;
    const ROWS: u8;
    /// The characters in each of the controller's lines, of which it has one or two.
    const LINE: u8;
}

/// `CELLS` is 64 more than the characters.
pub struct Hd44780<W, const CELLS: usize> {
    /// The rows of the glyphs, then the characters in the order of their addresses. A character is
    /// held exclusive-or a space, so that zeros are a blank screen.
    cells: [u8; CELLS],
    /// The number of stale cells, of which none comes before `first_stale`.
    stale: u8,
    first_stale: u8,
    /// The command that would leave the controller's address where it is; zero for none.
    address: u8,
    /// The beat in which the last byte went, and whether the controller is busy beyond its end.
    sent: Instant,
    overruns: bool,
    wiring: PhantomData<W>,
}

impl<W: Wiring, const CELLS: usize> Hd44780<W, CELLS> {
    pub const NEW: Self = Self {
        cells: [0; CELLS],
        stale: 0,
        first_stale: 0,
        address: 0,
        sent: Instant::START,
        overruns: false,
        wiring: PhantomData,
    };

    /// From this count of the clock's timer on, a byte keeps the controller busy into the next beat.
    const LATE: u8 = {
        let cycles = clock::cycles(W::Clock::HZ, BYTE_MICROS as u64 * 1_000);
        (W::Clock::COUNTS - 1 - cycles.div_ceil(W::Clock::PRESCALER as u32) as u16) as u8
    };

    /// Brings the controller from any state to a blank screen and blank glyphs.
    #[inline(always)]
    pub fn start(&mut self) {
        W::Clock::delay_us::<50_000>();
        for _ in 0..3 {
            Self::reset_step(FUNCTION | EIGHT_BITS);
        }
        if !W::Link::IS_WIDE {
            Self::reset_step(FUNCTION);
        }
        let width = if W::Link::IS_WIDE { EIGHT_BITS } else { 0 };
        let lines = if W::LINE < W::COLUMNS * W::ROWS { TWO_LINES } else { 0 };
        Self::send_and_wait(FUNCTION | width | lines, false);
        Self::send_and_wait(DISPLAY_OFF, false);
        Self::send_and_wait(CLEAR, false);
        W::Clock::delay_us::<2_500>();
        Self::send_and_wait(MOVE_RIGHT, false);
        Self::send_and_wait(GLYPH_ADDRESS, false);
        for _ in 0..GLYPH_ROWS {
            Self::send_and_wait(0, true);
        }
        self.resume();
    }

    pub fn standby(&mut self) {
        W::Clock::delay_us::<BYTE_MICROS>();
        Self::send_and_wait(DISPLAY_OFF, false);
        W::Link::darken();
    }

    pub fn resume(&mut self) {
        Self::send_and_wait(DISPLAY_ON, false);
    }

    /// Sends a byte if one is due. It never waits.
    #[inline(always)]
    pub fn service(&mut self) {
        if self.stale > 0 && W::Clock::now() != self.sent {
            self.use_beat();
        }
    }

    #[inline(never)]
    fn use_beat(&mut self) {
        if self.overruns {
            self.overruns = false;
        } else if W::Link::is_ready() {
            self.send_next();
            self.overruns = W::Clock::COUNTER.read() >= Self::LATE;
        }
        self.sent = W::Clock::now();
    }

    #[inline(always)]
    fn send_next(&mut self) {
        let mut index = self.first_stale;
        let cell = loop {
            match self.cells.get_mut(usize::from(index)) {
                Some(cell) if *cell & STALE != 0 => break cell,
                Some(_) => index += 1,
                None => return,
            }
        };
        self.first_stale = index;
        // The text's addresses happen to follow the glyphs' at once.
        let gap = if index >= GLYPH_ROWS + W::LINE { SECOND_LINE - W::LINE } else { 0 };
        let address = GLYPH_ADDRESS + index + gap;
        let is_data = address == self.address;
        let byte = if is_data {
            *cell &= !STALE;
            self.stale -= 1;
            self.first_stale = index + 1;
            self.address = if address == TEXT_ADDRESS - 1 { 0 } else { address + 1 };
            if index < GLYPH_ROWS { *cell } else { *cell ^ b' ' }
        } else {
            self.address = address;
            address
        };
        W::Link::send(byte, is_data);
    }

    #[inline(never)]
    fn reset_step(command: u8) {
        W::Link::send_upper_half(command);
        W::Link::flush();
        W::Clock::delay_us::<6_000>();
    }

    #[inline(never)]
    fn send_and_wait(byte: u8, is_data: bool) {
        W::Link::send(byte, is_data);
        W::Link::flush();
        W::Clock::delay_us::<BYTE_MICROS>();
    }

    #[inline(always)]
    fn change(&mut self, index: u8, value: u8) {
        let Some(cell) = self.cells.get_mut(usize::from(index)) else { return };
        let old = *cell;
        if old == value {
            return;
        }
        *cell = value | STALE;
        if old & STALE == 0 {
            if self.stale == 0 || index < self.first_stale {
                self.first_stale = index;
            }
            self.stale += 1;
        }
    }
}

impl<W: Wiring, const CELLS: usize> Characters for Hd44780<W, CELLS> {
    const COLUMNS: u8 = W::COLUMNS;
    const ROWS: u8 = W::ROWS;

    fn put(&mut self, x: u8, y: u8, code: u8) {
        if x < W::COLUMNS && y < W::ROWS {
            // The third and fourth rows go on from the first and second.
            let line = if y % 2 == 1 { W::LINE } else { 0 };
            let before = if y >= 2 { W::COLUMNS } else { 0 };
            self.change(GLYPH_ROWS + line + before + x, (code ^ b' ') & !STALE);
        }
    }

    fn glyph(&mut self, glyph: u8, row: u8, dots: u8) {
        self.change(glyph % 8 * 8 + row % 8, dots & 0x1F);
    }
}
