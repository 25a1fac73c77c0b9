//! Every pin can do what its terminal needs.

use super::Draft;
use crate::need::{Line, Need, Reach};
use crate::suggest::listed;
use crate::{Ability, ChipPin, Claim, Diagnostic, PartId, Pin, Role};

pub(super) enum Fault {
    NoOutput,
    NoInput,
    NoPullUp,
    NoAdc,
    NoInterrupt,
    NotOnChip(&'static str),
}

pub(super) fn check(draft: &Draft, errors: &mut Vec<Diagnostic>) {
    let mut reported = None;
    let needs_no_adc = |claim: &Claim| {
        let mut users = users_behind(draft, claim.part).peekable();
        claim.pin.chip().is_some()
            && users.peek().is_some()
            && users.all(|user| user.role != Role::Analog)
    };
    for claim in draft.claims() {
        let fault = fault(draft, claim.need, claim.pin)
            .filter(|_| !(is_common(claim) && needs_no_adc(claim)));
        // One message does for all the pins of a range.
        if let Some(fault) = fault.filter(|_| reported != Some(claim.span)) {
            errors.push(error(draft, claim, &fault));
            reported = Some(claim.span);
        }
    }
}

fn is_common(claim: &Claim) -> bool {
    matches!(claim.need.line, Line::MuxCommon { .. })
}

/// The parts that are read through a multiplexer, however many more lie between.
fn users_behind(draft: &Draft, mux: PartId) -> impl Iterator<Item = &Claim> {
    let passes = move |claim: &&Claim| {
        draft
            .way(claim.pin)
            .any(|pin| matches!(pin, Pin::Expander { part, .. } if part == mux))
    };
    draft
        .claims()
        .filter(|claim| !is_common(claim))
        .filter(passes)
}

pub(super) fn fault(draft: &Draft, need: Need, pin: Pin) -> Option<Fault> {
    let chip = draft.base.chip()?;
    let ability = match (pin, need.reach) {
        (_, Reach::Anywhere) => return None,
        (Pin::Chip(pin), _) if need.line == Line::Wake => {
            return chip.interrupt(pin).is_none().then_some(Fault::NoInterrupt);
        }
        (Pin::Chip(pin), _) if need.role == Role::Analog => {
            return chip.adc_channel(pin).is_none().then_some(Fault::NoAdc);
        }
        (Pin::Chip(ChipPin::Port { .. }), _) => return None,
        (Pin::Chip(ChipPin::Analog(_)), Reach::Chip(_) | Reach::Registers(_))
            if need.role != Role::Output =>
        {
            return Some(Fault::NoInput);
        }
        (Pin::Chip(ChipPin::Analog(_)), _) => Ability::Analog,
        (Pin::Expander { .. }, Reach::Chip(because)) => return Some(Fault::NotOnChip(because)),
        (Pin::Expander { part, .. }, _) => draft.part(part).kind.offer?.ability,
    };
    let reaches_a_pull_up = || {
        draft
            .way(pin)
            .any(|pin| matches!(pin, Pin::Chip(ChipPin::Port { .. })))
    };
    match (need.role, ability) {
        (_, Ability::Analog) if let Reach::Registers(because) = need.reach => {
            Some(Fault::NotOnChip(because))
        }
        // Such a part brings its own resistors.
        (_, Ability::Input) if let Reach::Registers(_) = need.reach => None,
        (Role::Output, Ability::Output) | (Role::Analog, Ability::Analog) => None,
        (Role::Output, _) => Some(Fault::NoOutput),
        (Role::Analog, _) => Some(Fault::NoAdc),
        (Role::Input { .. }, Ability::Output) => Some(Fault::NoInput),
        (Role::Input { pull_up }, _) => {
            (pull_up && !reaches_a_pull_up()).then_some(Fault::NoPullUp)
        }
    }
}

fn error(draft: &Draft, claim: &Claim, fault: &Fault) -> Diagnostic {
    let (part, pin) = (draft.part(claim.part), draft.spelt(claim));
    let lack = match fault {
        Fault::NoOutput => format!("an output, and {pin} cannot be one"),
        Fault::NoInput => format!("a digital input, and {pin} is none"),
        Fault::NoPullUp => format!("a pull-up, and {pin} has none"),
        Fault::NoAdc => format!("an analog input, and {pin} is none"),
        Fault::NoInterrupt => format!("an external interrupt, and {pin} has none"),
        Fault::NotOnChip(_) => format!("a pin of the chip itself, and {pin} is an expander's"),
    };
    let those_with = |what: &str, able: &dyn Fn(ChipPin) -> bool| {
        let pins = draft
            .base
            .pins()
            .into_iter()
            .filter(|&pin| able(pin))
            .map(|pin| draft.base.pin_name(pin));
        format!(
            "on the {}, {} {what}",
            draft.base.title(),
            listed(pins, "and")
        )
    };
    let suits = |pin: ChipPin| self::fault(draft, claim.need, pin.into()).is_none();
    let reason = match (fault, claim.pin) {
        (Fault::NotOnChip(because), _) => (*because).to_owned(),
        (_, Pin::Expander { part, .. }) => expander_limit(draft, part),
        (Fault::NoAdc, _) => analog_pins(draft),
        (Fault::NoInterrupt, _) => those_with("can end standby", &suits),
        _ => those_with("are analog inputs only", &|pin| pin.port_bit().is_none()),
    };
    let mut help = draft.move_it(claim);
    if matches!(fault, Fault::NoPullUp) && part.kind.keys.iter().any(|key| key.name == "pull") {
        help += ", or add 10k to 5V and write `pull = external`";
    }
    let error = Diagnostic::error(format!("`{}` needs {lack}", part.name))
        .code("pin_ability")
        .at(claim.span, reason);
    match users_behind(draft, claim.part).find(|user| is_common(claim) && user.role == Role::Analog)
    {
        Some(user) => error
            .at(
                user.span,
                format!("`{}` is read through it", draft.owner(user)),
            )
            .help(help),
        None => error.help(help),
    }
}

fn analog_pins(draft: &Draft) -> String {
    let pins = match (draft.base.arduino(), draft.base.chip()) {
        (Some(arduino), _) => format!("A0 to A{}", arduino.analog.len() - 1),
        (None, chip) => format!("ADC0 to ADC{}", chip.map_or(0, |chip| chip.adc.len() - 1)),
    };
    format!("on the {}, only {pins} reach the ADC", draft.base.title())
}

fn expander_limit(draft: &Draft, expander: PartId) -> String {
    let expander = draft.part(expander);
    let limit = match expander.kind.offer.map(|offer| offer.ability) {
        Some(Ability::Output) => "has digital outputs only",
        Some(Ability::Input) => "has digital inputs only, without pull-ups",
        _ => {
            "connects a channel only while it is read, so it drives nothing and has no pull-ups of its own"
        }
    };
    format!("`{}` {limit}", expander.name)
}
