//! Makes a diagram out of a board.

mod folder;
mod grids;
mod page;
mod parts;

use std::collections::HashMap;
use std::path::Path;

use boardsmith_dsl::{ARDUINOS, Arduino, Board, Diagnostic, Part, Presence, SETTINGS};

use super::catalogue::{self, NOTE};
use super::diagram::{Diagram, Element};
use super::import::{Survey, Value, carriable};
use crate::failure::Failure;
use crate::output::{ELF, HEX};
use crate::plan::Binding;
use page::Page;

/// A board as a Wokwi project.
#[derive(Debug)]
#[non_exhaustive]
pub struct Export {
    /// The text of `diagram.json`.
    pub diagram: String,
    /// How the simulated circuit differs from the board.
    pub warnings: Vec<Diagnostic>,
}

impl Export {
    /// Writes `diagram.json` and `wokwi.toml` into the folder that has the image. Fails, and writes
    /// neither, if one is there that is not as an export left it.
    pub fn write(&self, folder: &Path) -> Result<(), Failure> {
        let project = format!("[wokwi]\nversion = 1\nfirmware = \"{HEX}\"\nelf = \"{ELF}\"\n");
        folder::write(
            folder,
            &[("diagram.json", &self.diagram), ("wokwi.toml", &project)],
        )
    }
}

/// Draws a board. The buttons in `bindings` get keys of the keyboard. Fails if Wokwi lacks its chip or a pin.
pub fn export(board: &Board, bindings: &[Binding]) -> Result<Export, Failure> {
    let arduino = simulated_arduino(board)?;
    let mut page = Page::new(board, arduino);
    carry_settings(&mut page.diagram.elements[0], board, arduino);
    let mut heads = Vec::new();
    for part in &board.parts {
        heads.push(page.diagram.elements.len());
        page.draw(part, bindings);
    }
    let mut diagram = page.diagram;
    carry_keys(&mut diagram, board, &heads)?;
    let warning = |part: &Part| {
        let message = format!("in Wokwi, `{}` {}", part.name, parts::difference(part)?);
        Some(Diagnostic::warning(message).code("wokwi").at(part.span, ""))
    };
    Ok(Export {
        diagram: diagram.to_json(),
        warnings: board.parts.iter().filter_map(warning).collect(),
    })
}

/// The Arduino of Wokwi's that runs the board's image: its own, or the one with most of its chip's pins.
fn simulated_arduino(board: &Board) -> Result<&'static Arduino, Failure> {
    let with_the_chip = ARDUINOS
        .iter()
        .copied()
        .filter(|arduino| Some(arduino.chip) == board.chip());
    let nearest = board
        .arduino()
        .or(with_the_chip.max_by_key(|arduino| arduino.analog.len()));
    let Some(arduino) = nearest.and_then(|arduino| catalogue::arduino(arduino.wokwi)) else {
        let error = Diagnostic::error(format!(
            "Wokwi has no {}, so it cannot run `{}`",
            board.base.title(),
            board.name
        ));
        let help = "base a copy of the board on `arduino_nano` or `arduino_mega`, or try it with `boardsmith play`";
        return Err(error.code("wokwi").at(board.span, "").help(help).into());
    };
    let claims = board.ledger.claims().iter();
    let off_header = claims.filter(|claim| {
        claim
            .pin
            .chip()
            .is_some_and(|pin| arduino.label(pin).is_none())
    });
    let errors: Vec<Diagnostic> = off_header
        .map(|claim| {
            let (chip, title, pin) = (arduino.chip.title, arduino.title, board.pin_name(claim.pin));
            Diagnostic::error(format!(
                "Wokwi has the {chip} only on an Arduino, and its {title} has no {pin}"
            ))
            .code("wokwi")
            .at(claim.span, "")
            .help(format!(
                "move `{}` to a pin on the {title}'s headers",
                board.part(claim.part).name
            ))
        })
        .collect();
    if errors.is_empty() {
        Ok(arduino)
    } else {
        Err(errors.into())
    }
}

fn carry_settings(element: &mut Element, board: &Board, arduino: &Arduino) {
    element.carry("name", &board.name);
    if board.arduino() != Some(arduino) {
        element.carry("base", board.base.name());
    }
    if board.clock != arduino.clocks[0] {
        element.attrs.insert(
            "frequency".into(),
            format!("{}m", f64::from(board.clock.0) / 1e6).into(),
        );
    }
    let is_carried = |key: &str| {
        key == "allow" || (key != "clock" && SETTINGS.iter().any(|setting| setting.name == key))
    };
    for (key, value) in board
        .to_text()
        .lines()
        .filter_map(|line| line.trim().split_once(" = "))
    {
        if is_carried(key) {
            element.carry(key, value);
        }
    }
}

/// Reads the diagram back, and puts whatever that would lose into attributes of our own.
/// `heads` has each part's first element.
fn carry_keys(diagram: &mut Diagram, board: &Board, heads: &[usize]) -> Result<(), Failure> {
    let entries = Survey::new(diagram, HashMap::new())?.entries;
    for (part, &head) in board.parts.iter().zip(heads) {
        let read = entries.iter().find(|entry| entry.elements[0] == head);
        let element = &mut diagram.elements[head];
        if element.id != part.name {
            element.carry("name", &part.name);
        }
        if element.model == NOTE || read.is_none_or(|entry| entry.kind.name != part.kind.name) {
            element.carry("kind", part.kind.name);
        }
        for (key, value) in part
            .keys
            .iter()
            .filter(|(key, _)| carriable(part.kind).any(|name| name == *key))
        {
            let default = part
                .kind
                .keys
                .iter()
                .find_map(|declared| match declared.presence {
                    Presence::Default(default) if declared.name == *key => Some(default),
                    _ => None,
                });
            let kept = match read.and_then(|entry| entry.get(key)) {
                Some(Value::Text(text)) => Some(text.as_str()),
                _ => default,
            };
            if !kept.is_some_and(|kept| kept.eq_ignore_ascii_case(value)) {
                element.carry(key, value);
            }
        }
    }
    Ok(())
}
