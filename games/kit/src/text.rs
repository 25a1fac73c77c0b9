//! Words for the player, kept in flash and filled in without `core::fmt`.

use crate::{Flash, Spot, Word};

const NUMBER: u8 = 1;
const CELL: u8 = 2;

/// ASCII text in flash. Make one with [`text!`](crate::text!).
#[derive(Clone, Copy)]
pub struct Text(*const u8);

/// Makes a [`Text`](crate::Text) from an ASCII literal.
///
/// `{}` stands for the number given to [`Text::with`](crate::Text::with), and `{cell}` for the
/// place given to [`Text::at`](crate::Text::at). `\n` parts the entries of a menu.
#[macro_export]
macro_rules! text {
    ($text:expr) => {{
        $crate::flash! {
            static TEXT: [u8; $crate::encoded_length($text)] = $crate::encode_text($text);
        }
        // SAFETY: `encode_text` ends the bytes with a zero.
        unsafe { $crate::Text::new(&TEXT) }
    }};
}

impl Text {
    /// No text at all.
    pub const EMPTY: Self = text!("");

    /// # Safety
    ///
    /// The last byte is zero.
    #[doc(hidden)]
    pub const unsafe fn new<const N: usize>(bytes: &'static Flash<[u8; N]>) -> Self {
        Self(bytes.start())
    }

    /// The text as it stands.
    pub const fn line(self) -> Line {
        self.with(0)
    }

    /// The text with `number` in place of `{}`.
    pub const fn with(self, number: i16) -> Line {
        Line {
            text: self,
            value: number,
        }
    }

    /// The text with the name of `spot`, such as `C3`, in place of `{cell}`.
    pub const fn at(self, spot: Spot) -> Line {
        self.with(i16::from_le_bytes([spot.x, spot.y]))
    }

    /// The text after `index` line breaks; empty if there are fewer.
    pub fn entry(mut self, mut index: u8) -> Self {
        while index != 0 {
            match self.next() {
                0 => break,
                b'\n' => index -= 1,
                _ => {}
            }
        }
        self
    }

    /// How many entries the line breaks part the text into.
    pub fn entries(mut self) -> u8 {
        let mut count = 1;
        loop {
            match self.next() {
                0 => return count,
                b'\n' => count += 1,
                _ => {}
            }
        }
    }

    /// Takes the first byte, but never passes the closing zero.
    #[inline(always)]
    fn next(&mut self) -> u8 {
        // SAFETY: the pointer starts in a zero-ended `Flash` and stops at the zero.
        let byte = unsafe { u8::read(self.0) };
        if byte != 0 {
            self.0 = self.0.wrapping_add(1);
        }
        byte
    }
}

/// One line of [`Text`], with the value that it may show.
#[derive(Clone, Copy)]
pub struct Line {
    text: Text,
    value: i16,
}

impl Line {
    /// A line that shows nothing.
    pub const EMPTY: Self = Text::EMPTY.line();

    /// Two lines with the same identity read the same.
    pub(crate) fn identity(self) -> (usize, i16) {
        (self.text.0.addr(), self.value)
    }

    /// Writes the characters into `buffer`, as many as fit, and returns their number.
    #[inline(never)]
    pub fn write(self, buffer: &mut [u8]) -> u8 {
        let mut length = 0u8;
        let mut put = |character: u8| {
            if let Some(place) = buffer.get_mut(usize::from(length)) {
                *place = character;
                length += 1;
            }
        };
        let mut text = self.text;
        loop {
            let mut number = self.value;
            match text.next() {
                0 | b'\n' => return length,
                NUMBER => {}
                CELL => {
                    let [column, row] = number.to_le_bytes();
                    put(b'A'.wrapping_add(column));
                    number = i16::from(row) + 1;
                }
                character => {
                    put(character);
                    continue;
                }
            }
            if number < 0 {
                put(b'-');
            }
            write_digits(number.unsigned_abs(), &mut put);
        }
    }
}

/// Subtracts instead of dividing, which the chip would need a library routine for.
#[inline(always)]
fn write_digits(mut number: u16, put: &mut impl FnMut(u8)) {
    crate::flash! {
        static POWERS: [u16; 5] = [10_000, 1_000, 100, 10, 1];
    }
    let whole = number | 1;
    for place in 0..5u8 {
        let power = POWERS.get(place);
        let mut digit = b'0';
        while number >= power {
            number -= power;
            digit += 1;
        }
        if whole >= power {
            put(digit);
        }
    }
}

/// The byte that stands for what begins `rest`, and how much of `rest` that is.
const fn encode_next(rest: &[u8]) -> (u8, usize) {
    match rest {
        [b'{', b'}', ..] => (NUMBER, 2),
        [b'{', b'c', b'e', b'l', b'l', b'}', ..] => (CELL, 6),
        [byte @ (b' '..=b'~' | b'\n'), ..] => (*byte, 1),
        _ => panic!("the displays' fonts have only ASCII letters, digits and signs"),
    }
}

/// The number of bytes that [`encode_text`] makes of `text`.
pub const fn encoded_length(text: &str) -> usize {
    let mut rest = text.as_bytes();
    let mut length = 1;
    while !rest.is_empty() {
        rest = rest.split_at(encode_next(rest).1).1;
        length += 1;
    }
    length
}

/// `text` with a byte for each placeholder, and a closing zero.
pub const fn encode_text<const N: usize>(text: &str) -> [u8; N] {
    let mut rest = text.as_bytes();
    let mut bytes = [0; N];
    let mut index = 0;
    while index + 1 < N {
        let (byte, taken) = encode_next(rest);
        bytes[index] = byte;
        rest = rest.split_at(taken).1;
        index += 1;
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_reads(line: Line, expected: &str) {
        let mut buffer = [0; 16];
        let length = usize::from(line.write(&mut buffer));
        assert_eq!(core::str::from_utf8(&buffer[..length]), Ok(expected));
    }

    #[test]
    fn numbers_are_filled_in() {
        assert_reads(text!("{} points").with(0), "0 points");
        assert_reads(text!("{} points").with(-105), "-105 points");
        assert_reads(text!("#{}").with(1000), "#1000");
        assert_reads(text!("{}").with(i16::MIN), "-32768");
    }

    #[test]
    fn cells_are_named_by_letter_and_number() {
        assert_reads(text!("{cell}: Hit").at(Spot::new(2, 2)), "C3: Hit");
        assert_reads(text!("{cell}").at(Spot::new(0, 11)), "A12");
    }

    #[test]
    fn a_long_line_is_cut_to_the_buffer() {
        assert_reads(text!("a very long line {}").with(7), "a very long line");
    }

    #[test]
    fn line_breaks_part_entries() {
        let menu = text!("One\nTwo");
        assert_eq!(menu.entries(), 2);
        assert_reads(menu.entry(0).line(), "One");
        assert_reads(menu.entry(1).line(), "Two");
        assert_reads(menu.entry(5).line(), "");
    }
}
