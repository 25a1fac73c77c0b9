//! Shares out the chip's timers between the clock, buzzers and LED matrices.

use std::cmp::Reverse;

use crate::checks::{Draft, Sketch};
use crate::suggest::listed;
use crate::{Config, Diagnostic, Ledger, Timer, TimerClaim};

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
    ledger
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
