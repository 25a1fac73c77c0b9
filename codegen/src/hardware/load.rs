//! What a firmware's interrupts cost and need, for the budgets.

use super::{Target, Unit};

/// The clock's handler with no part's work in it: entry, saved registers and the count.
const BEAT_CYCLES: u32 = 70;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Load {
    pub blackouts: Vec<Blackout>,
    pub deadlines: Vec<Deadline>,
    pub interrupts: Vec<InterruptLoad>,
}

/// A stretch for which the main loop keeps interrupts off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Blackout {
    pub part: String,
    pub cycles: u32,
}

/// How late a part's interrupt may be served, and what it `loses` after that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Deadline {
    pub part: String,
    pub cycles: u32,
    pub loses: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InterruptLoad {
    pub part: String,
    /// Of one call.
    pub cycles: u32,
    pub per_second: u32,
}

impl Load {
    pub(super) fn of(target: &Target, units: &[Unit]) -> Self {
        let interrupt = |part: &str, cycles, period: u32| InterruptLoad {
            part: part.to_owned(),
            cycles,
            per_second: target.hertz() / period.max(1),
        };
        let beat = BEAT_CYCLES
            + units
                .iter()
                .map(|unit| unit.driver.cost.every_beat)
                .sum::<u32>();
        let mut load = Self::default();
        load.interrupts
            .push(interrupt("clock", beat, target.beat.cycles()));
        for Unit { name, driver, .. } in units {
            let cost = &driver.cost;
            if cost.interrupts_off > 0 {
                load.blackouts.push(Blackout {
                    part: name.clone(),
                    cycles: cost.interrupts_off,
                });
            }
            if let Some((cycles, loses)) = cost.deadline {
                load.deadlines.push(Deadline {
                    part: name.clone(),
                    cycles,
                    loses,
                });
            }
            if let Some((cycles, period)) = cost.interrupt {
                load.interrupts.push(interrupt(name, cycles, period));
            }
        }
        load
    }
}
