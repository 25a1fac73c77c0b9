//! Goes through a diagram's elements, and finds the part that each belongs to.

use std::collections::HashMap;

use boardsmith_dsl::{Arduino, Base, Diagnostic, Kind, PartId, Pin};

use super::entry::Entry;
use super::names::Names;
use super::nets::{self, Nets};
use crate::failure::Failure;
use crate::wokwi::catalogue::{self, NOTE};
use crate::wokwi::diagram::{Diagram, Element, excerpt};

/// Why an element is no part of its kind, as it would follow the element's name.
pub(super) type Refusal = String;

pub(in crate::wokwi) struct Survey<'a> {
    /// In the diagram's order.
    pub entries: Vec<Entry>,
    pub(super) messages: Vec<Diagnostic>,
    pub(super) elements: &'a [Element],
    /// The Arduino's place among the elements.
    pub(super) board: usize,
    pub(super) arduino: &'static Arduino,
    pub(super) base: Base,
    pub(super) nets: Nets,
    /// The name that each element would have as a part.
    pub(super) names: Vec<String>,
    pub(super) namer: Names,
    /// Whether each element is accounted for.
    pub(super) placed: Vec<bool>,
    pub(super) refusals: HashMap<usize, Refusal>,
}

impl<'a> Survey<'a> {
    /// The elements in `refusals` become `other` parts, whatever they are.
    pub fn new(diagram: &'a Diagram, refusals: HashMap<usize, Refusal>) -> Result<Self, Failure> {
        let (elements, nets) = (&diagram.elements[..], Nets::new(diagram));
        let (board, arduino) = choose_board(elements, &nets)?;
        let on_this_chip = |base: &Base| base.chip() == Some(arduino.chip);
        let carried = elements[board]
            .carried("base")
            .and_then(|name| Base::named(&name));
        let base = Base::Avr {
            chip: arduino.chip,
            arduino: Some(arduino),
        };
        let mut namer = Names::default();
        let mut survey = Self {
            entries: Vec::new(),
            messages: Vec::new(),
            elements,
            board,
            arduino,
            base: carried.filter(on_this_chip).unwrap_or(base),
            nets,
            names: namer.of_elements(elements),
            namer,
            placed: elements
                .iter()
                .map(|element| catalogue::is_scenery(&element.model))
                .collect(),
            refusals,
        };
        survey.read_header();
        survey.take_expanders();
        survey.take_grids();
        survey.take_the_rest();
        survey.account_for_the_rest();
        survey.entries.sort_by_key(|entry| entry.elements[0]);
        Ok(survey)
    }

    pub(super) fn warn(&mut self, element: usize, message: String, help: &str) {
        let warning = Diagnostic::warning(message).code("wokwi");
        self.messages
            .push(warning.at(self.elements[element].span, "").help(help));
    }

    /// The elements that may still become part of something.
    pub(super) fn open(&self) -> Vec<usize> {
        (0..self.elements.len())
            .filter(|&at| self.is_open(at))
            .collect()
    }

    pub(super) fn is_open(&self, element: usize) -> bool {
        !self.placed[element] && !self.refusals.contains_key(&element)
    }

    pub(super) fn add(&mut self, mut entry: Entry) {
        entry.adopt(&self.elements[entry.elements[0]]);
        for &element in &entry.elements {
            self.placed[element] = true;
        }
        self.entries.push(entry);
    }

    fn read_header(&mut self) {
        self.placed[self.board] = true;
        let board = &self.elements[self.board];
        for name in self
            .nets
            .pins_of(self.board)
            .map(str::to_owned)
            .collect::<Vec<_>>()
        {
            if let Some(pin) = catalogue::header_pin(self.arduino, &name) {
                self.nets.offer(self.board, &name, pin.into());
            } else if nets::rail(&board.model, &name).is_none()
                && !["AREF", "RESET"].contains(&name.as_str())
            {
                let message = format!("the {} has no pin `{}`", self.arduino.title, excerpt(&name));
                self.warn(self.board, message, "move the wire to one of its pins");
            }
        }
        if let Some(element) = self.nets.short_circuit() {
            let error = Diagnostic::error("the supply is wired straight to ground").code("wokwi");
            let error = error.at(
                self.elements[element].span,
                "this part is on the short circuit",
            );
            self.messages
                .push(error.help("look for a wire, or a breadboard's row, that joins the two"));
        }
    }

    /// An expander may sit behind another, so this goes on until a round finds no more.
    fn take_expanders(&mut self) {
        const DEEPEST: usize = 16;
        let is_expander = |at: &usize| {
            catalogue::declared(&self.elements[*at].model)
                .is_some_and(|(kind, _)| kind.offer.is_some())
        };
        let expanders: Vec<usize> = self.open().into_iter().filter(is_expander).collect();
        for _ in 0..DEEPEST {
            let before = self.entries.len();
            for &at in &expanders {
                if self.is_open(at) {
                    for entry in self.recognise(at).unwrap_or_default() {
                        self.offer_pins(&entry);
                        self.add(entry);
                    }
                }
            }
            if self.entries.len() == before {
                break;
            }
        }
    }

    fn offer_pins(&mut self, expander: &Entry) {
        let Some(offer) = expander.kind.offer else {
            return;
        };
        let (part, wokwi) = (
            PartId(expander.elements[0]),
            &catalogue::host(expander.kind).wokwi[0],
        );
        let legs = expander
            .elements
            .iter()
            .flat_map(|&chip| (0..offer.per_chip).map(move |leg| (chip, leg)));
        for (index, (chip, leg)) in (0..=u8::MAX).zip(legs) {
            let name = wokwi.pin(&format!("{}{leg}", offer.prefix));
            self.nets.offer(chip, &name, Pin::Expander { part, index });
        }
    }

    fn take_the_rest(&mut self) {
        let mut refusals = Vec::new();
        for (at, element) in self.elements.iter().enumerate() {
            let noted = element.carried("kind").and_then(|name| Kind::named(&name));
            if let Some(kind) = noted.filter(|_| element.model == NOTE) {
                self.add(Entry::new(&self.names[at], kind, vec![at]));
            } else if self.is_open(at) {
                match self.recognise(at) {
                    Ok(entries) => {
                        self.placed[at] = true;
                        entries.into_iter().for_each(|entry| self.add(entry));
                    }
                    // The head of its chain may come later, so it stays open until the end.
                    Err(refusal) => refusals.push((at, refusal)),
                }
            }
        }
        self.refusals.extend(refusals);
    }
}

/// The Arduino with the most wires.
fn choose_board(elements: &[Element], nets: &Nets) -> Result<(usize, &'static Arduino), Failure> {
    let arduinos = elements
        .iter()
        .enumerate()
        .filter_map(|(at, element)| Some((at, catalogue::arduino(&element.model)?)));
    arduinos
        .rev()
        .max_by_key(|&(at, _)| nets.pins_of(at).count())
        .ok_or_else(|| {
            let error = match elements
                .iter()
                .find(|element| catalogue::is_microcontroller(&element.model))
            {
                Some(board) => {
                    let message = format!(
                        "Boardsmith makes no firmware for a `{}`",
                        excerpt(&board.model)
                    );
                    Diagnostic::error(message).at(board.span, "")
                }
                None => Diagnostic::error("the diagram has no Arduino")
                    .at(elements.first().and_then(|first| first.span), ""),
            };
            error
                .code("wokwi")
                .help("build the circuit around an Arduino Uno, Nano or Mega")
                .into()
        })
}
