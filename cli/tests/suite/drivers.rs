//! The drivers of the clock, the inputs, the lamps and the buzzer, on real images.

mod buzzer;
mod clock;
mod inputs;
mod light_grid;
mod sampler;
mod selftest;
mod standby;

use boardsmith_kit::Input;
use boardsmith_sim::Bench;

use crate::player::ms;
use crate::rig::{Recipe, recipe};

const MEGA_CROWDED: &str = include_str!("../boards/mega_crowded.board");
const NANO_ODD: &str = include_str!("../boards/nano_odd.board");
const SLOW_ATMEGA8: &str = include_str!("../boards/slow_atmega8.board");

/// The game that is made to be hard on the drivers.
fn restless(board: &str) -> Recipe {
    recipe(
        board,
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/games/restless"),
    )
}

/// A bench on which the firmware has finished starting.
fn started(recipe: &Recipe) -> Bench {
    let bench = recipe.bench();
    bench.run(ms(600)).unwrap();
    bench.take_trace();
    bench
}

/// What the program has had from the player since the last call.
fn inputs(bench: &Bench) -> Vec<Input> {
    let steps = bench
        .take_trace()
        .into_iter()
        .filter_map(|entry| Input::decode(entry.kind, entry.value));
    steps
        .filter(|step| {
            !matches!(
                step,
                Input::Tick(_) | Input::Draw | Input::Think | Input::Start
            )
        })
        .collect()
}

/// The lines that the selftest prints within `millis`, and those not yet taken.
fn printed(bench: &Bench, millis: u64) -> Vec<String> {
    bench.run(ms(millis)).unwrap();
    String::from_utf8(bench.serial().take())
        .unwrap()
        .lines()
        .map(str::to_owned)
        .collect()
}
