//! The SPI unit's own pins are respected, and parts that share a bus can be told apart.

use super::Draft;
use crate::need::Line;
use crate::{Claim, Diagnostic, Role};

pub(super) fn check(draft: &Draft, errors: &mut Vec<Diagnostic>) {
    unit_pins(draft, errors);
    selects(draft, errors);
}

fn unit_pins(draft: &Draft, errors: &mut Vec<Diagnostic>) {
    let Some((master, chip)) = draft.spi_master().zip(draft.base.chip()) else {
        return;
    };
    let user = draft.owner(master);
    for claim in draft.claims() {
        let (fault, name, reason) = match (claim.pin.chip(), claim.role) {
            (Some(pin), Role::Input { .. } | Role::Analog) if pin == chip.spi.ss => (
                "an input",
                "SS",
                "an input here that goes low turns the SPI unit into a slave, and the bus stops",
            ),
            (Some(pin), Role::Output) if pin == chip.spi.miso => (
                "an output",
                "MISO",
                "the SPI unit forces this pin to be an input",
            ),
            _ => continue,
        };
        let message = format!(
            "`{}` needs {fault} on {}, which is {name} of the SPI bus that `{user}` uses",
            draft.owner(claim),
            draft.spelt(claim)
        );
        let error = Diagnostic::error(message)
            .code("spi_pin")
            .at(claim.span, reason);
        errors.push(
            error
                .at(draft.part(master.part).span, "this turns the SPI unit on")
                .help(draft.move_it(claim)),
        );
    }
}

fn selects(draft: &Draft, errors: &mut Vec<Diagnostic>) {
    let on_bus = |claim: &&Claim| {
        matches!(
            claim.need.line,
            Line::SpiData { .. } | Line::SpiClock { .. }
        )
    };
    let bus: Vec<&Claim> = draft.claims().filter(on_bus).collect();
    let may_lack_select =
        |key: &crate::Key| key.name == "select" && key.presence == crate::Presence::Optional;
    for part in draft.parts.iter().filter(|part| {
        part.kind.keys.iter().any(may_lack_select) && part.span_of("select") == part.span
    }) {
        let mut own = part.wiring.claims.iter().filter(on_bus);
        let Some(other) = own.find_map(|own| {
            bus.iter()
                .find(|other| other.part != part.id && other.pin == own.pin)
        }) else {
            continue;
        };
        let message = format!(
            "`{}` has no `select`, so it cannot share {} with `{}`",
            part.name,
            draft.spelt(other),
            draft.owner(other)
        );
        let error = Diagnostic::error(message).code("spi_select").at(
            part.span,
            "without a select line, it takes every byte on the bus as its own",
        );
        let help = format!(
            "wire its CS pin and add `select = PIN`, or give `{}` other pins for `data` and `clock`",
            draft.owner(other)
        );
        errors.push(error.at(other.span, "also on the bus").help(help));
    }
}
