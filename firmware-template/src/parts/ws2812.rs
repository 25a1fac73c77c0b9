//! A chain of WS2812 pixels, whose frame is held as 4-bit indices into the palette.
#![cfg(target_arch = "avr")]

use core::marker::PhantomData;

use boardsmith_kit::surface::{Color, Dots, PALETTE, dimmed};

use super::grid::Grid;
use crate::avr::PortPin;
use crate::{Clock, Shared, clock};

/// The low that makes every version of the part show what it was sent.
const LATCH_MICROS: u32 = 300;

pub trait Wiring {
    type Clock: Clock;
    type Data: PortPin;
    const GRID: Grid;

    /// The address in flash of what [`palette`] gives.
    fn palette() -> *const u8;

    /// The beats that must still come before the last frame has surely been latched.
    fn latch() -> &'static Shared<u8>;
}

/// `BYTES` holds half a byte a pixel.
pub struct Ws2812<W, const BYTES: usize> {
    /// In the chain's order, the earlier pixel in the lower half.
    frame: [u8; BYTES],
    wiring: PhantomData<W>,
}

/// The palette at a brightness. `order` has the channel of each byte on the wire: 0 red, 1 green, 2 blue.
/// A colour's first byte comes last, since reading it ends the use of the pointer.
pub const fn palette(order: [usize; 3], brightness: u8) -> [u8; 48] {
    let mut bytes = [0; 48];
    let mut index = 0;
    while index < bytes.len() {
        bytes[index] = dimmed(PALETTE[index / 3][order[(index + 1) % 3]], brightness);
        index += 1;
    }
    bytes
}

/// The whole number of cycles that comes nearest to `nanos`.
const fn nearest_cycles(hertz: u32, nanos: u64) -> u32 {
    ((hertz as u64 * nanos + 500_000_000) / 1_000_000_000) as u32
}

impl<W: Wiring, const BYTES: usize> Ws2812<W, BYTES> {
    pub const NEW: Self = Self {
        frame: [0; BYTES],
        wiring: PhantomData,
    };

    const PERIOD: u32 = nearest_cycles(W::Clock::HZ, 1_250);
    const ONE: u32 = nearest_cycles(W::Clock::HZ, 750);
    /// On a port that `out` does not reach, a slow chip has to lengthen a few lows.
    const PIXEL_CYCLES: u32 = {
        let is_cramped = !W::Data::OUTPUT.is_io() && Self::PERIOD - Self::ONE < 5;
        24 * Self::PERIOD + if is_cramped { 5 } else { 0 }
    };

    /// One beat may be pending at the end of a frame, and the next may come at once.
    const LATCH_BEATS: u8 = 2 + clock::cycles(W::Clock::HZ, LATCH_MICROS as u64 * 1_000)
        .div_ceil(W::Clock::BEAT_CYCLES) as u8;

    /// For the clock's handler.
    #[inline(always)]
    pub fn beat() {
        if let Some(beats) = W::latch().get().checked_sub(1) {
            W::latch().set(beats);
        }
    }

    /// Darkens the pixels, which keep their colours over a reset of the chip.
    #[inline(always)]
    pub fn start(&mut self) {
        // Before the reset, or while the pin floated, there may have been pulses.
        W::latch().set(1);
        self.show();
    }

    #[inline(always)]
    pub fn standby(&mut self) {
        self.clear();
        self.show();
    }

    #[inline(always)]
    fn send(&self) {
        let port = W::Data::OUTPUT.read();
        // SAFETY: it reads the frame and at most a byte after it, and changes only the data pin, as
        // no handler can write the port meanwhile. It leaves r1 at zero.
        unsafe {
            core::arch::asm!(
                include_str!("ws2812.s"),
                port = const W::Data::OUTPUT.address(),
                write_cycles = const if W::Data::OUTPUT.is_io() { 1 } else { 2 },
                zero = const nearest_cycles(W::Clock::HZ, 325),
                one = const Self::ONE,
                period = const Self::PERIOD,
                in("r17r16") W::palette(),
                in("r18") port | W::Data::MASK,
                in("r19") port,
                inout("r25r24") W::GRID.cells() => _,
                inout("X") self.frame.as_ptr() => _,
                out("r21") _,
                out("r22") _, out("r23") _, out("Z") _,
                options(nostack),
            );
        }
    }
}

impl<W: Wiring, const BYTES: usize> Dots for Ws2812<W, BYTES> {
    const WIDTH: u8 = W::GRID.width;
    const HEIGHT: u8 = W::GRID.height;
    const COLOR: bool = true;
    const BLINKS: bool = false;

    fn clear(&mut self) {
        self.frame = [0; BYTES];
    }

    fn set(&mut self, x: u8, y: u8, color: Color, _blinking: bool) {
        let Some(link) = W::GRID.link(x, y) else {
            return;
        };
        if let Some(pair) = self.frame.get_mut(usize::from(link.index / 2)) {
            let color = color as u8;
            *pair = if link.index % 2 == 0 {
                *pair & 0xF0 | color
            } else {
                *pair & 0x0F | color << 4
            };
        }
    }

    /// Waits for the latch only if the last frame has just ended.
    #[inline(never)]
    fn show(&mut self) {
        if W::latch().get() != 0 {
            W::Clock::delay_us::<LATCH_MICROS>();
        }
        let cycles = const { W::GRID.cells() as u32 * Self::PIXEL_CYCLES };
        W::Clock::without_interrupts(cycles, || {
            self.send();
            W::latch().set(Self::LATCH_BEATS);
        });
    }
}
