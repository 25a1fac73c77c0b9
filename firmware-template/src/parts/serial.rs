//! The chip's first serial port, for sending.

use crate::avr::Register;

/// `UDRE` in `UCSRA`: there is room for another byte.
const HAS_ROOM: u8 = 1 << 5;

pub trait Port {
    /// `UCSRA`.
    const STATUS: Register;
    /// `UDR`.
    const DATA: Register;

    /// False if the port is still busy.
    #[inline(always)]
    fn try_send(byte: u8) -> bool {
        let has_room = Self::STATUS.read() & HAS_ROOM != 0;
        if has_room {
            Self::DATA.write(byte);
        }
        has_room
    }
}
