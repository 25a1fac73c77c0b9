//! The counted SPI routines also run in avr8js, which serves one peripheral after each instruction.

use crate::rig::recipe;

/// `out SPDR, r0`, and the bits that are the same for any register.
const WRITE_DATA: (u16, u16) = (0xBC0E, 0xFE0F);
/// `rjmp .+0`, which takes two cycles.
const LONG_PAUSE: u16 = 0xC000;

#[test]
fn the_pause_before_a_byte_ends_in_single_cycles() {
    let flash = recipe("uno_tft", "ultimate").bench().flash();
    let (words, _) = flash.as_chunks();
    let words: Vec<_> = words.iter().copied().map(u16::from_le_bytes).collect();
    let (write, mask) = WRITE_DATA;
    let writes: Vec<_> = words
        .windows(4)
        .filter(|it| it[3] & mask == write)
        .collect();
    assert!(writes.len() > 3, "{writes:04X?}");
    for write in writes {
        assert!(!write.contains(&LONG_PAUSE), "{write:04X?}");
    }
}
