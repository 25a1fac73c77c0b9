//! Seeded mutations of the samples never break the invariants.

use fastrand::Rng;

use crate::invariants::hold_for;
use crate::messages::cases;
use crate::samples::{boards, texts};

const PIECES: &[&str] = &[
    "{",
    "}",
    "[",
    "]",
    "=",
    ":",
    ",",
    ";",
    "\n",
    " ",
    "\"",
    "“",
    "'",
    "\\",
    "//",
    "#",
    "/*",
    "/* c */",
    "..",
    ".",
    "0",
    "255",
    "65536",
    "99999999999999999999",
    "-1",
    "%",
    "x",
    "µs",
    "ü",
    "\u{A0}",
    "\u{1B}",
    "board",
    "remove",
    "A6",
    "D10",
    "a.Y0",
    "PC6",
];

fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut pieces: Vec<&str> = text
        .split_inclusive(|c: char| !c.is_alphanumeric())
        .flat_map(|piece| {
            let (word, mark) = piece.split_at(piece.floor_char_boundary(piece.len() - 1));
            [word, mark]
        })
        .collect();
    for _ in 0..rng.usize(1..4) {
        let (here, there) = (rng.usize(..pieces.len()), rng.usize(..pieces.len()));
        match rng.u8(..4) {
            0 => pieces[here] = "",
            1 => pieces[here] = pieces[there],
            2 => pieces[here] = PIECES[rng.usize(..PIECES.len())],
            _ => pieces.insert(here, PIECES[rng.usize(..PIECES.len())]),
        }
    }
    pieces.concat()
}

#[test]
fn mutated_samples_keep_the_invariants() {
    let mut rng = Rng::with_seed(1);
    for (name, text) in [cases(), boards(), texts(".", &["toml"])].concat() {
        for _ in 0..20 {
            hold_for(&name, mutate(&text, &mut rng).as_bytes());
        }
    }
}

#[test]
fn any_spacing_of_a_sound_board_is_formatted_to_the_same_meaning() {
    let gaps = [" ", "  ", "\t", "\u{A0}", " /* gap */ "];
    let ends = ["\n", "\n\n\n", " // end\n", " # end\r\n", ",\n", ";\n"];
    let mut rng = Rng::with_seed(2);
    for (name, text) in boards() {
        for _ in 0..10 {
            let respace = |c| match c {
                ' ' => gaps[rng.usize(..gaps.len())].to_owned(),
                '\n' => ends[rng.usize(..ends.len())].to_owned(),
                _ => c.to_string(),
            };
            let untidy: String = text.chars().map(respace).collect();
            assert!(crate::invariants::formatted(&untidy).is_some(), "{untidy}");
            hold_for(&name, untidy.as_bytes());
        }
    }
}

#[test]
fn noise_keeps_the_invariants() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..200 {
        let bytes: Vec<u8> = (0..rng.usize(..40)).map(|_| rng.u8(..)).collect();
        let pieces: String = (0..rng.usize(..30))
            .map(|_| PIECES[rng.usize(..PIECES.len())])
            .collect();
        for name in ["noise.board", "noise.toml"] {
            hold_for(name, &bytes);
            hold_for(name, pieces.as_bytes());
        }
        hold_for(
            "noise.board",
            format!("board b : arduino_uno {{ a: other {{ pins = {pieces} }} }}").as_bytes(),
        );
    }
}

#[test]
fn white_space_within_a_value_keeps_the_invariants() {
    let toml = "[board.b]\nbase = 'arduino_uno'\nparts.a = { kind = 'led', pin = \"D2\\n\" }";
    hold_for("b.toml", toml.as_bytes());
    hold_for("b.board", "board b : arduino_uno { p: keypad { rows = [2], columns = [3], keys = [[page \u{A0} up]] } }".as_bytes());
}
