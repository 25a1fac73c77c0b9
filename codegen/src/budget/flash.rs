//! Flash: how much the image takes, and who takes it.

use boardsmith_dsl::{Chip, Diagnostic};

use crate::image::Image;
use crate::library::{DRIVERS, KIT};
use crate::plan::Plan;
use crate::report::Flash;

/// Whom a stretch of flash is charged to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Game,
    View,
    Runtime,
    Driver(String),
}

pub(super) fn measure(plan: &Plan, chip: &Chip, image: &Image) -> Result<Flash, Diagnostic> {
    let used = image.flash.len() as u32;
    let available = plan.board.flash();
    let mut flash = Flash {
        used,
        available,
        game: 0,
        view: 0,
        runtime: 0,
        drivers: Default::default(),
        other: used,
    };
    for (owner, bytes) in image.shares(owner) {
        flash.other = flash.other.saturating_sub(bytes);
        *match owner {
            Owner::Game => &mut flash.game,
            Owner::View => &mut flash.view,
            Owner::Runtime => &mut flash.runtime,
            Owner::Driver(name) => flash.drivers.entry(name).or_default(),
        } += bytes;
    }
    if used <= available {
        return Ok(flash);
    }
    let drivers: u32 = flash.drivers.values().sum();
    let error = super::too_large(plan, "flash", used, available)
        .code("flash")
        .note(format!(
            "the game takes {}, the view {}, the drivers {drivers} and the rest {}",
            flash.game,
            flash.view,
            flash.runtime + flash.other
        ));
    Err(if used <= chip.flash {
        let kept = chip.flash - available;
        error.help(format!(
            "`bootloader = none` frees {kept} bytes, if you flash with a programmer"
        ))
    } else {
        error.help(super::larger_chip(|chip| chip.flash, used))
    })
}

/// The owner of a source file, or of a handler in assembly. Rust's own library has none.
fn owner(path: &str) -> Option<Owner> {
    if path.starts_with("__vector_") {
        return Some(Owner::Driver("interrupt handlers".into()));
    }
    let (folder, file) = path.rsplit_once("/src/")?;
    let package = folder.rsplit('/').next()?.replace('_', "-");
    let mut modules = file.split('/').map(|name| name.trim_end_matches(".rs"));
    Some(match (package.as_str(), modules.next()?) {
        ("core" | "compiler-builtins", _) => return None,
        (KIT, "view") => Owner::View,
        (DRIVERS, "parts" | "buses") => Owner::Driver(modules.next()?.into()),
        // Pins and registers count for the driver that they are inlined into.
        (DRIVERS, "avr" | "pin" | "shared") => return None,
        (DRIVERS, module) => Owner::Driver(module.into()),
        ("" | "firmware", "board") => Owner::Driver("wiring".into()),
        (KIT | "" | "firmware", _) => Owner::Runtime,
        _ => Owner::Game,
    })
}
