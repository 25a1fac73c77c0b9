//! A matrix of keys.

use crate::need::{Need, Reach};
use crate::read::Reader;
use crate::{Config, Extra, Hertz, Key, Kind, Look, Pin, Rail, Takes, Terminal, WokwiPart};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Keypad {
    /// Driven, from the top.
    pub rows: Vec<Pin>,
    /// Read, from the left.
    pub columns: Vec<Pin>,
    /// The labels, as `keys[row][column]`.
    pub keys: Vec<Vec<String>>,
}

impl Keypad {
    /// The row and column of the key with a label, in any letter case.
    pub fn find(&self, label: &str) -> Option<(usize, usize)> {
        let label = label.to_lowercase();
        self.keys.iter().enumerate().find_map(|(row, keys)| {
            Some((
                row,
                keys.iter().position(|key| key.to_lowercase() == label)?,
            ))
        })
    }
}

pub(super) static DECLARED: &[Kind] = &[Kind {
    name: "keypad",
    title: "matrix keypad",
    summary: "A matrix of up to 8 by 8 keys. The keys 2, 4, 6 and 8 are the arrows, and 5 confirms.",
    example: "rows = [D2..D5], columns = [D6..D9]",
    look: Look::Keypad,
    keys: &[
        Key::required(
            "rows",
            Takes::Pins,
            "The pins that drive its rows, from the top.",
        ),
        Key::required(
            "columns",
            Takes::Pins,
            "The pins that read its columns, from the left.",
        ),
        Key::optional(
            "keys",
            Takes::Labels,
            "The labels, row by row. Up to 4 by 4 they default to a telephone's, with A to D on the right.",
        ),
    ],
    terminals: &[
        Terminal::from_one("R#", "rows"),
        Terminal::from_one("C#", "columns"),
    ],
    offer: None,
    wokwi: &[WokwiPart::new("wokwi-membrane-keypad", &[])],
    read,
}];

const TELEPHONE: [&str; 4] = ["123A", "456B", "789C", "*0#D"];
const MOST_LINES: usize = 8;
const COLUMN: Need = Need {
    reach: Reach::Registers("all columns are read at once, while a row is driven"),
    ..Need::PULLED_UP
};

/// A scan clocks a shift register once for each row, and has to end within a beat of the clock.
const SLOWEST_FOR_REGISTERS: Hertz = Hertz::mega(8);

fn read(part: &mut Reader) -> Option<Config> {
    let rows = part.pins("rows", Need::OUTPUT);
    let columns = part.pins("columns", COLUMN);
    let written = part.labels("keys");
    let (rows, columns) = (rows?, columns?);
    let (height, width) = (rows.len(), columns.len());
    if height.max(width) > MOST_LINES {
        let key = if height > width { "rows" } else { "columns" };
        return part.refuse(
            "list_shape",
            key,
            format!("has {} `{key}`", height.max(width)),
            format!("a keypad has at most {MOST_LINES} of each"),
        );
    }
    let lists = [("rows", &rows), ("columns", &columns)];
    if let Some((key, _)) = lists
        .iter()
        .find(|(_, pins)| pins.iter().any(|pin| pin.chip().is_none()))
        && let Some(clock) = part.clock.filter(|&clock| clock < SLOWEST_FOR_REGISTERS)
    {
        return part.refuse(
            "clock",
            key,
            format!("has `{key}` on a shift register, which a clock of {clock} cannot scan in time"),
            format!("move them to the chip's own pins, or run the chip at {SLOWEST_FOR_REGISTERS} or more"),
        );
    }
    if columns.iter().any(|pin| pin.chip().is_none()) {
        part.imply(Extra::Pull {
            terminal: "C#",
            rail: Rail::Supply,
            ohms: 10_000,
        });
    }
    let keys = if part.has("keys") {
        shaped(part, written?, height, width)?
    } else {
        telephone(part, height, width)?
    };
    Some(Config::Keypad(Keypad {
        rows,
        columns,
        keys,
    }))
}

fn telephone(part: &mut Reader, height: usize, width: usize) -> Option<Vec<Vec<String>>> {
    if height.max(width) > TELEPHONE.len() {
        part.require("keys");
        return None;
    }
    Some(
        TELEPHONE[..height]
            .iter()
            .map(|row| row[..width].chars().map(String::from).collect())
            .collect(),
    )
}

fn shaped(
    part: &mut Reader,
    mut keys: Vec<Vec<String>>,
    height: usize,
    width: usize,
) -> Option<Vec<Vec<String>>> {
    if keys.len() == 1 && keys[0].len() == height * width {
        keys = keys[0].chunks(width).map(<[String]>::to_vec).collect();
    }
    if keys.len() != height || keys.iter().any(|row| row.len() != width) {
        let predicate = format!("is wired as {width}x{height} keys, and `keys` has another shape");
        return part.refuse(
            "list_shape",
            "keys",
            predicate,
            format!("write a list for each pin in `rows`, with a label for each of the {width} in `columns`"),
        );
    }
    let labels: Vec<String> = keys
        .iter()
        .flatten()
        .map(|label| label.to_lowercase())
        .collect();
    if labels
        .iter()
        .any(|label| label.is_empty() || label.contains(char::is_control))
    {
        return part.refuse(
            "value",
            "keys",
            "has a key whose label is empty or unprintable",
            "give each key a label",
        );
    }
    if let Some(index) = (0..labels.len()).find(|&index| labels[..index].contains(&labels[index])) {
        let predicate = format!(
            "has two keys labelled `{}`",
            keys[index / width][index % width]
        );
        return part.refuse("repeated", "keys", predicate, "give each key its own label");
    }
    Some(keys)
}
