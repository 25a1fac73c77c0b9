//! Sending on the I2C bus. Every wait has a limit, so a missing part or a stuck line loses only the
//! message.

mod background;

use core::marker::PhantomData;

pub use background::{Background, Outbox};

use crate::avr::{PortPin, Register};
use crate::{Clock, Input, Output};

/// `TWCR`: set when a step is done, and written to begin the next.
const DONE: u8 = 1 << 7;
const START: u8 = 1 << 5;
const STOP: u8 = 1 << 4;
const ENABLE: u8 = 1 << 2;

pub trait Bus: Sized {
    type Clock: Clock;
    type Sda: PortPin;
    type Scl: PortPin;

    const BIT_RATE: Register;
    const CONTROL: Register;
    const STATUS: Register;
    const DATA: Register;

    /// Waits for the end of a message that goes out in the [`Background`], if the bus has those.
    fn settle() {}

    /// Frees the bus and sets its speed. The lines are pulled up.
    #[inline(always)]
    fn start(bit_rate: u8) {
        // After a reset in the middle of a byte, a part may hold SDA until it is clocked on.
        for _ in 0..9u8 {
            Self::Clock::delay_us::<5>();
            if Self::Sda::is_high() {
                break;
            }
            Self::Scl::set_low();
            Self::Scl::make_output();
            Self::Clock::delay_us::<5>();
            Self::Scl::make_input();
            Self::Scl::set_high();
        }
        Self::BIT_RATE.write(bit_rate);
    }
}

/// Whether `is_done` came true within about 2 ms. If not, the unit is reset, and lets go of the lines.
#[inline(always)]
fn wait<B: Bus>(mut is_done: impl FnMut() -> bool) -> bool {
    const LEAST_CYCLES_A_LOOK: u32 = 8;
    let looks = const { (B::Clock::HZ / 500 / LEAST_CYCLES_A_LOOK) as u16 };
    let is_done = (0..looks).any(|_| is_done());
    if !is_done {
        B::CONTROL.write(0);
    }
    is_done
}

/// Waits until the last stop condition is out.
#[inline(never)]
fn wait_for_stop<B: Bus>() {
    wait::<B>(|| B::CONTROL.read() & STOP == 0);
}

/// Whether the last step was a start condition, or an address or a byte that was acknowledged.
#[inline(always)]
fn went_well<B: Bus>() -> bool {
    matches!(B::STATUS.read() & 0xF8, 0x08 | 0x10 | 0x18 | 0x28)
}

/// A message that the main loop waits for, a byte at a time. Dropping it ends it.
pub struct Message<B: Bus> {
    is_heard: bool,
    bus: PhantomData<B>,
}

impl<B: Bus> Message<B> {
    #[inline(always)]
    pub fn to(address: u8) -> Self {
        B::settle();
        wait_for_stop::<B>();
        let mut message = Self {
            is_heard: Self::step(START),
            bus: PhantomData,
        };
        message.write(address << 1);
        message
    }

    /// Does nothing once a step has failed.
    #[inline(never)]
    pub fn write(&mut self, byte: u8) {
        if self.is_heard {
            B::DATA.write(byte);
            self.is_heard = Self::step(0);
        }
    }

    /// Whether all of it has been acknowledged so far.
    pub fn is_heard(&self) -> bool {
        self.is_heard
    }

    #[inline(never)]
    fn step(condition: u8) -> bool {
        B::CONTROL.write(DONE | ENABLE | condition);
        wait::<B>(|| B::CONTROL.read() & DONE != 0) && went_well::<B>()
    }
}

impl<B: Bus> Drop for Message<B> {
    fn drop(&mut self) {
        // A unit that was reset holds no bus to let go of.
        if B::CONTROL.read() & ENABLE != 0 {
            B::CONTROL.write(DONE | ENABLE | STOP);
            wait_for_stop::<B>();
        }
    }
}
