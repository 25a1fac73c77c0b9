//! Measures an image against what its board has.

mod flash;
mod interrupts;
mod ram;

use boardsmith_dsl::{Board, Chip, Diagnostic};

use crate::hardware;
use crate::image::Image;
use crate::plan::Plan;
use crate::report::{Budgets, Current};

/// The budgets of an image that fits, with any warnings; else why it does not.
pub(crate) fn measure(
    plan: &Plan,
    chip: &'static Chip,
    image: &Image,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Budgets, Diagnostic> {
    let board = plan.board;
    Ok(Budgets {
        chip: chip.name,
        clock_hz: board.clock.0,
        // Jumps in an image that overflows may point anywhere, so flash has to come first.
        flash: flash::measure(plan, chip, image)?,
        ram: ram::measure(plan, chip, image, warnings)?,
        current: current(board),
        interrupts: interrupts::measure(board, &hardware::load(board, &plan.usage), warnings),
    })
}

/// The board's own checks warn of too much current, so this only reports it.
fn current(board: &Board) -> Current {
    let draws = board.led_current();
    let worst_ma = draws.iter().map(|draw| draw.worst.0).sum();
    let supply_ma = board.supply.map(|supply| supply.0);
    let too_bright = draws
        .iter()
        .filter(|_| supply_ma.is_some_and(|supply| worst_ma > supply));
    let dimmed = too_bright.filter_map(|draw| {
        Some((
            board.part(draw.part).name.clone(),
            draw.brightness_that_fits?,
        ))
    });
    Current {
        worst_ma,
        supply_ma,
        brightness_that_fits: dimmed.collect(),
    }
}

/// The start of the error for an image that needs more `memory` than there is.
fn too_large(plan: &Plan, memory: &str, used: u32, available: u32) -> Diagnostic {
    let (game, board) = (&plan.game.name, plan.board);
    let mut error = Diagnostic::error(format!(
        "`{game}` needs {used} bytes of {memory} on `{}`, which has {available}",
        board.name
    ))
    .at(
        board.span,
        format!(
            "{} bytes too many for the {}",
            used - available,
            board.base.title()
        ),
    );
    for (option, chosen) in plan.game.options.iter().zip(&plan.choices.options) {
        if let Some(fallback) = option
            .fallback
            .as_ref()
            .filter(|&fallback| *fallback != chosen.value)
        {
            error = error.help(format!(
                "the game is smaller with the option `{}` set to `{fallback}`",
                option.name
            ));
        }
    }
    error
}

/// The remedy that always works, unless the chip is the largest already.
fn larger_chip(memory: impl Fn(&Chip) -> u32, needed: u32) -> String {
    let fitting = boardsmith_dsl::CHIPS
        .iter()
        .filter(|chip| memory(chip) >= needed);
    match fitting.min_by_key(|chip| memory(chip)) {
        Some(chip) => format!("an {} has {} bytes", chip.title, memory(chip)),
        None => "no chip has that much, so the game or the display has to be smaller".into(),
    }
}
