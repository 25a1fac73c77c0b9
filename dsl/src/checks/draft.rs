//! A board that may still hold errors, as the checks see it.

use super::{pins_able, pins_unreserved};
use crate::need::{Line, Need};
use crate::read::Wiring;
use crate::settings::Settings;
use crate::{Base, ChipPin, Claim, Config, Diagnostic, Kind, PartId, Pin, Span};

pub(crate) struct Draft {
    pub base: Base,
    pub settings: Settings,
    pub parts: Vec<Sketch>,
    pub free: Vec<ChipPin>,
}

/// A part, with the claims that could be read even if its keys hold an error.
pub(crate) struct Sketch {
    pub id: PartId,
    pub name: String,
    pub span: Span,
    pub kind: &'static Kind,
    pub config: Option<Config>,
    pub wiring: Wiring,
    pub allowed: Vec<&'static str>,
    pub spans: Vec<(&'static str, Span)>,
    pub shown: Vec<(&'static str, String)>,
}

impl Sketch {
    /// Drops a warning that the part waives, and tells of any other how it can be waived.
    pub fn unless_waived(&self, message: Diagnostic) -> Option<Diagnostic> {
        match message.code.filter(|_| !message.is_error()) {
            Some(code) if self.allowed.contains(&code) => None,
            Some(code) => Some(message.help(format!(
                "if this is as you want it, add `allow = [{code}]` to `{}`",
                self.name
            ))),
            None => Some(message),
        }
    }

    /// A key's value, or the part's name if the key is not written.
    pub fn span_of(&self, key: &str) -> Span {
        self.spans
            .iter()
            .find(|(name, _)| *name == key)
            .map_or(self.span, |&(_, span)| span)
    }

    pub fn claim(&self, key: &str) -> Option<&Claim> {
        self.wiring
            .claims
            .iter()
            .find(|claim| claim.key == Some(key))
    }
}

impl Draft {
    pub fn new(base: Base, settings: Settings, parts: Vec<Sketch>) -> Self {
        let mut draft = Self {
            base,
            settings,
            parts,
            free: Vec::new(),
        };
        let spi = draft
            .spi_master()
            .and(base.chip())
            .map(|chip| [chip.spi.ss, chip.spi.miso]);
        let is_free = |&pin: &ChipPin| {
            let taken = draft.claims().any(|claim| claim.pin == pin.into())
                || spi.is_some_and(|pins| pins.contains(&pin));
            !taken && pins_unreserved::reservation(&draft, pin).is_none()
        };
        draft.free = base.pins().into_iter().filter(is_free).collect();
        draft
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim> {
        self.parts.iter().flat_map(|part| &part.wiring.claims)
    }

    pub fn part(&self, id: PartId) -> &Sketch {
        &self.parts[id.0]
    }

    /// The name of the part that makes a claim.
    pub fn owner(&self, claim: &Claim) -> &str {
        &self.part(claim.part).name
    }

    /// The first claim that turns the chip's SPI unit on.
    pub fn spi_master(&self) -> Option<&Claim> {
        let drives = |claim: &&Claim| claim.role == crate::Role::Output;
        self.claims()
            .filter(drives)
            .find(|claim| claim.need.line == Line::SpiClock { hardware: true })
    }

    /// A pin, then the common pin of each multiplexer between it and the chip. A loop is cut short.
    pub fn way(&self, pin: Pin) -> impl Iterator<Item = Pin> {
        let onward = |pin: &Pin| match *pin {
            Pin::Expander { part, .. } => self.part(part).claim("common").map(|common| common.pin),
            Pin::Chip(_) => None,
        };
        std::iter::successors(Some(pin), onward).take(self.parts.len() + 1)
    }

    pub fn pin_name(&self, pin: Pin) -> String {
        match pin {
            Pin::Chip(pin) => self.base.pin_name(pin),
            Pin::Expander { part, index } => self
                .part(part)
                .kind
                .offered_pin(&self.part(part).name, index),
        }
    }

    /// A claim's pin by its printed name, and also as it was written if that differs.
    pub fn spelt(&self, claim: &Claim) -> String {
        let name = self.pin_name(claim.pin);
        match claim
            .spelling
            .as_ref()
            .filter(|spelling| !name.to_lowercase().ends_with(&spelling.to_lowercase()))
        {
            Some(spelling) => format!("{name} ({spelling})"),
            None => name,
        }
    }

    /// Advice to move a claim, with free pins that meet its need.
    pub fn move_it(&self, claim: &Claim) -> String {
        const OFFERED: usize = 4;
        let meets = |need: Need, pin: ChipPin| pins_able::fault(self, need, pin.into()).is_none();
        let pins: Vec<_> = self
            .free
            .iter()
            .filter(|&&pin| meets(claim.need, pin))
            .take(OFFERED)
            .map(|&pin| self.base.pin_name(pin))
            .collect();
        let wire = match claim.key.filter(|&key| key != "pin") {
            Some(key) => format!("`{key}` of `{}`", self.owner(claim)),
            None => format!("`{}`", self.owner(claim)),
        };
        if pins.is_empty() {
            format!("no free pin suits {wire}, so move another part to make room")
        } else {
            format!("move {wire} to a free pin ({})", pins.join(", "))
        }
    }
}
