//! The card faces at 5x7 dots, for LEDs and for the glyphs of a character LCD.

use crate::{Art, FACES, art::sheet};

pub(super) const WIDTH: u8 = 5;
pub(super) const HEIGHT: u8 = 7;

crate::flash! {
    /// They differ in their middle five rows too, which is all that the smallest displays show.
    static SHEET: [u8; FACES as usize * WIDTH as usize] = sheet(&[
        // heart, diamond, smile, house, fir
        "..... ..#.. ..... ..#.. ..#..",
        ".#.#. ..#.. ##.## .###. ..#..",
        "##### .#.#. ##.## ##### .###.",
        "##### #...# ..... #...# ..#..",
        ".###. .#.#. #...# #.#.# .###.",
        "..#.. ..#.. .###. #.#.# #####",
        "..... ..#.. ..... ##### ..#..",
        // key, note, hourglass, person, ghost
        ".###. ..#.. ##### ..#.. .###.",
        ".#.#. ..##. #...# ..#.. #####",
        ".###. ..#.# .#.#. ##### #.#.#",
        "..#.. ..#.. ..#.. ..#.. #####",
        "..##. ###.. .#.#. ..#.. #####",
        "..#.. ###.. #...# .#.#. #####",
        "..##. ###.. ##### #...# #.#.#",
        // flag, bolt, umbrella, chessboard, moon
        "##### ...## ..#.. #.#.# ..###",
        "##### ..##. .###. .#.#. .##..",
        "##### .##.. ##### #.#.# ##...",
        "#.... ##### ..#.. .#.#. ##...",
        "#.... ..##. ..#.. #.#.# ##...",
        "#.... .##.. #.#.. .#.#. .##..",
        "#.... ##... .#... #.#.# ..###",
        // ladder, anchor, goblet, boat, die
        "#...# ..#.. ##### ..#.. .....",
        "##### .###. ##### ..##. #...#",
        "#...# ..#.. ##### ..### .....",
        "##### ..#.. .###. ..#.. ..#..",
        "#...# #.#.# ..#.. ##### .....",
        "##### #.#.# ..#.. .###. #...#",
        "#...# .###. .###. ..... .....",
    ], HEIGHT as usize);
}

/// The picture of `face`; the last one for a number past the end.
#[inline(always)]
pub(super) fn picture(face: u8) -> Art {
    Art::part(&SHEET, face.min(FACES - 1) * WIDTH, WIDTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_two_faces_differ_clearly_even_in_their_middle_rows() {
        for one in 0..FACES {
            for other in 0..one {
                let differing = |x| picture(one).column(x) ^ picture(other).column(x);
                let dots: u32 = (0..WIDTH)
                    .map(|x| (differing(x) & 0b011_1110).count_ones())
                    .sum();
                assert!(dots >= 4, "faces {one} and {other} differ in {dots} dots");
            }
        }
    }
}
