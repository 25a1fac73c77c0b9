//! The chip's first serial port, for sending.

use crate::avr::Register;

/// `UDRE` in `UCSRA`: there is room for another byte.
const HAS_ROOM: u8 = 1 << 5;

pub trait Port {
    /// `UCSRA`.
    const STATUS: Register;
    /// `UDR`.
    const DATA: Register;

    /// Waits for room, which takes a byte's time at most.
    fn send(byte: u8) {
        while Self::STATUS.read() & HAS_ROOM == 0 {}
        Self::DATA.write(byte);
    }
}
