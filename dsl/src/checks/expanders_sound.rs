//! Every multiplexer channel can be reached, and an LED matrix has its shift registers and time enough.

use super::{Draft, Sketch};
use crate::need::Line;
use crate::suggest::listed;
use crate::{Claim, Config, Diagnostic, Hertz, LedMatrix, Pin};

pub(super) fn check(draft: &Draft, errors: &mut Vec<Diagnostic>) {
    for part in &draft.parts {
        match part.config {
            Some(Config::Mux(_)) => {
                errors.extend(way_to_the_chip(draft, part).or_else(|| own_enable(draft, part)))
            }
            Some(Config::LedMatrix(ref matrix)) => errors.extend(matrix_speed(draft, part, matrix)),
            Some(Config::ShiftOut(_)) => errors.extend(matrix_chain(draft, part)),
            _ => {}
        }
    }
}

/// Follows a multiplexer's `common` through the multiplexers before it.
fn way_to_the_chip(draft: &Draft, mux: &Sketch) -> Option<Diagnostic> {
    let mut way = vec![mux];
    while let Pin::Expander { part, .. } = way.last()?.claim("common")?.pin {
        if way.iter().any(|passed| passed.id == part) {
            let reports_it = part == mux.id && way.iter().all(|passed| passed.id >= mux.id);
            return reports_it.then(|| mux_loop(draft, &way));
        }
        way.push(draft.part(part));
    }
    let is_select = |claim: &&Claim| claim.need.line == Line::MuxSelect;
    let mut before = way[1..]
        .iter()
        .flat_map(|before| &before.wiring.claims)
        .filter(is_select);
    let (own, other) = before.find_map(|other| {
        Some((
            mux.wiring
                .claims
                .iter()
                .filter(is_select)
                .find(|own| own.pin == other.pin)?,
            other,
        ))
    })?;
    let message = format!(
        "`{}` is behind `{}`, so they cannot share the select line {}",
        mux.name,
        draft.owner(other),
        draft.spelt(own)
    );
    let error = Diagnostic::error(message).code("mux_select").at(
        own.span,
        "both must be set at once, each to its own channel",
    );
    Some(error.at(other.span, "").help(draft.move_it(own)))
}

/// Multiplexers on one common pin take turns by their enable lines.
fn own_enable(draft: &Draft, mux: &Sketch) -> Option<Diagnostic> {
    let (common, enable) = (mux.claim("common")?, mux.claim("enable")?);
    let mut on_common = draft.parts[..mux.id.0].iter().filter(|other| {
        other
            .claim("common")
            .is_some_and(|other| other.pin == common.pin)
    });
    let other = on_common.find_map(|other| {
        other
            .claim("enable")
            .filter(|other| other.pin == enable.pin)
    })?;
    let message = format!(
        "`{}` and `{}` both feed {}, and are enabled together by {}",
        draft.owner(other),
        mux.name,
        draft.spelt(common),
        draft.spelt(enable)
    );
    let error = Diagnostic::error(message)
        .code("mux_select")
        .at(enable.span, "their channels would be joined");
    Some(error.at(other.span, "").help(draft.move_it(enable)))
}

fn mux_loop(draft: &Draft, muxes: &[&Sketch]) -> Diagnostic {
    let names = listed(muxes.iter().map(|mux| format!("`{}`", mux.name)), "and");
    let message = if muxes.len() == 1 {
        format!("{names} feeds itself")
    } else {
        format!("{names} feed each other")
    };
    let mut error = Diagnostic::error(message)
        .code("mux_loop")
        .note("no signal in the loop ever reaches the chip");
    for (index, common) in muxes
        .iter()
        .filter_map(|mux| mux.claim("common"))
        .enumerate()
    {
        error = error.at(
            common.span,
            format!("`{}` feeds {}", draft.owner(common), draft.spelt(common)),
        );
        if index == 0 {
            error = error.help(draft.move_it(common));
        }
    }
    error
}

/// The multiplex interrupt shifts at any moment, so nothing else can time that chain's lines.
fn matrix_chain(draft: &Draft, chain: &Sketch) -> Option<Diagnostic> {
    let outputs = || {
        draft
            .claims()
            .filter(|claim| matches!(claim.pin, Pin::Expander { part, .. } if part == chain.id))
    };
    let is_a = |claim: &Claim, kinds: &[&str]| kinds.contains(&draft.part(claim.part).kind.name);
    let matrix = outputs().find(|claim| is_a(claim, &["led_matrix"]))?;
    let on_an_output =
        outputs().find(|claim| claim.part != matrix.part && !is_a(claim, &["led", "other"]));
    let shares = |other: &&Claim| {
        other.part != chain.id
            && chain
                .wiring
                .claims
                .iter()
                .any(|own| own.pin == other.pin && own.need.line.shares_with(other.need.line))
    };
    let intruder = on_an_output.or_else(|| draft.claims().find(shares))?;
    let message = format!(
        "`{}` cannot use {}, because `{}` drives the LED matrix `{}`",
        draft.owner(intruder),
        draft.spelt(intruder),
        chain.name,
        draft.owner(matrix)
    );
    let error = Diagnostic::error(message)
        .code("matrix_chain")
        .at(intruder.span, "")
        .at(matrix.span, "the matrix shifts this chain at any moment");
    Some(
        error
            .note("only lamps can have the spare outputs of such a chain")
            .help(draft.move_it(intruder)),
    )
}

/// Refreshing at 80 Hz may take half of the CPU at most.
fn matrix_speed(draft: &Draft, part: &Sketch, matrix: &LedMatrix) -> Option<Diagnostic> {
    const REFRESHES: u32 = 80;
    const STEP_CYCLES: u32 = 150;
    const CYCLES_A_CHIP: u32 = 130;
    let carries_it = |chain: &&Sketch| {
        part.wiring
            .claims
            .iter()
            .any(|claim| matches!(claim.pin, Pin::Expander { part, .. } if part == chain.id))
    };
    let chips = draft
        .parts
        .iter()
        .filter(carries_it)
        .map(|chain| match &chain.config {
            Some(Config::ShiftOut(chain)) => u32::from(chain.chain),
            _ => 0,
        });
    let needed = Hertz(
        2 * REFRESHES
            * u32::from(matrix.size.width)
            * (STEP_CYCLES + CYCLES_A_CHIP * chips.sum::<u32>()),
    );
    let clock = draft.settings.clock.filter(|&clock| clock < needed)?;
    let error = Diagnostic::error(format!(
        "`{}` would flicker at a clock of {clock}",
        part.name
    ))
    .code("clock");
    Some(error.at(part.span_of("columns"), format!("{} columns need {needed}", matrix.size.width)).help("run the chip faster, and set `clock` to that; or use fewer columns or shift registers"))
}
