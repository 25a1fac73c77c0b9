//! The LEDs draw no more than `supply`.

use super::Draft;
use crate::{Diagnostic, Milliamps, current};

pub(super) fn check(draft: &Draft, warnings: &mut Vec<Diagnostic>) {
    let Some(supply) = &draft.settings.supply else {
        return;
    };
    let configs = draft
        .parts
        .iter()
        .filter_map(|part| Some((part.id, part.config.as_ref()?)));
    let draws = current::draws(configs, Some(supply.value));
    let total = Milliamps(draws.iter().map(|draw| draw.worst.0).sum());
    let Some(largest) = draws
        .iter()
        .max_by_key(|draw| draw.worst)
        .filter(|_| total > supply.value)
    else {
        return;
    };
    let part = draft.part(largest.part);
    let others = if draws.len() > 1 {
        " and the other LEDs"
    } else {
        ""
    };
    let help = match largest.brightness_that_fits {
        Some(level) => format!(
            "`brightness = {level}` would fit; or use a stronger supply, and raise `supply`"
        ),
        None => "use a stronger supply, and raise `supply`".to_owned(),
    };
    let warning = Diagnostic::warning(format!(
        "`{}`{others} can draw {total}, and `supply` is {}",
        part.name, supply.value
    ))
    .code("supply")
    .at(
        part.span_of("brightness"),
        format!("{} with every LED fully lit", largest.worst),
    )
    .at(supply.span, "")
    .note("an overloaded supply sags, and the chip restarts");
    warnings.extend(part.unless_waived(warning.help(help)));
}
