//! Shares out the chip's timers between the clock, buzzers and LED matrices.

use std::cmp::Reverse;

use crate::checks::{Draft, Sketch};
use crate::suggest::listed;
use crate::{Config, Diagnostic, Hertz, Ledger, Timer, TimerClaim};

/// A ledger that holds only the timers.
pub(crate) fn assign(draft: &Draft, errors: &mut Vec<Diagnostic>) -> Ledger {
    let mut ledger = Ledger::default();
    let Some(chip) = draft.base.chip() else {
        return ledger;
    };
    let needs_one =
        |part: &&Sketch| matches!(part.config, Some(Config::Buzzer(_) | Config::LedMatrix(_)));
    let mut waiting: Vec<&Sketch> = draft.parts.iter().filter(needs_one).collect();
    if waiting.len() >= chip.timers.len() {
        errors.push(too_few_timers(draft, &waiting, chip.timers.len()));
        return ledger;
    }

    // From the most able to the least: 16 bits, then 8 with a compare unit, then 8 without.
    let mut free: Vec<&'static Timer> = chip.timers.iter().collect();
    free.sort_by_key(|timer| (Reverse(timer.bits), timer.outputs.is_empty()));

    waiting.retain(|part| {
        let Some(Config::Buzzer(buzzer)) = &part.config else {
            return true;
        };
        let Some((timer, output)) = chip
            .timer_outputs(buzzer.pin)
            .find(|(timer, _)| free.contains(timer))
        else {
            return true;
        };
        free.retain(|other| *other != timer);
        ledger.timers.push(TimerClaim {
            part: part.id,
            timer,
            output: Some(output),
        });
        false
    });

    // A tone needs a compare unit, and the clock can do without one.
    let plain = free.iter().position(|timer| timer.outputs.is_empty());
    ledger.tick = Some(free.remove(plain.unwrap_or(0)));
    ledger
        .timers
        .extend(waiting.iter().zip(free).map(|(part, timer)| TimerClaim {
            part: part.id,
            timer,
            output: None,
        }));
    errors.extend(
        waiting
            .iter()
            .filter_map(|part| too_slow_for_tones(draft, part)),
    );
    ledger
}

/// Below this clock, other handlers take longer than half a wave of the highest note.
const SLOWEST_FOR_TOGGLING: Hertz = Hertz::mega(4);

/// For a buzzer that an interrupt has to toggle.
fn too_slow_for_tones(draft: &Draft, part: &Sketch) -> Option<Diagnostic> {
    let Some(Config::Buzzer(buzzer)) = &part.config else {
        return None;
    };
    let (chip, clock) = (
        draft.base.chip()?,
        draft
            .settings
            .clock
            .filter(|&clock| clock < SLOWEST_FOR_TOGGLING)?,
    );
    let outputs = draft
        .free
        .iter()
        .filter(|&&pin| chip.timer_outputs(pin).next().is_some());
    let outputs = listed(outputs.map(|&pin| draft.base.pin_name(pin)), "or");
    let pin = draft.base.pin_name(buzzer.pin);
    let error = Diagnostic::error(format!(
        "`{}` cannot hold a tone on {pin} at a clock of {clock}",
        part.name
    ))
    .code("clock")
    .at(part.span_of("pin"), "no free timer has an output here")
    .note("an interrupt would have to toggle the pin, and at this clock it would come too late")
    .help(format!("run the chip at {SLOWEST_FOR_TOGGLING} or more"));
    Some(if outputs.is_empty() {
        error
    } else {
        error.help(format!("or move it to a timer's output: {outputs}"))
    })
}

fn too_few_timers(draft: &Draft, parts: &[&Sketch], timers: usize) -> Diagnostic {
    let names = listed(parts.iter().map(|part| format!("`{}`", part.name)), "and");
    let error = Diagnostic::error(format!(
        "{names} each need a timer, and the {} has only {} to spare",
        draft.base.title(),
        timers - 1
    ))
    .code("timers")
    .note(format!(
        "one of its {timers} timers keeps the firmware's time"
    ))
    .help("remove a buzzer or an LED matrix; a `max7219` or `ws2812` display needs no timer");
    parts
        .iter()
        .rev()
        .fold(error, |error, part| error.at(part.span, ""))
}
