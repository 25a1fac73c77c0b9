//! Where the CPU's time and its stack go.

use boardsmith_dsl::Chip;

use crate::Image;
use crate::time::Cycle;

/// What the CPU has done since power-on, or since [`Bench::restart_measurements`](crate::Bench::restart_measurements).
/// Times are in cycles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measurements {
    pub asleep: u64,
    /// Includes the interrupts.
    pub awake: u64,
    /// The vectors that have run.
    pub interrupts: Vec<InterruptLoad>,
    /// Start-up, before interrupts are first enabled, does not count.
    pub longest_interrupts_off: u64,
    pub lowest_stack_pointer: u16,
    /// The most bytes that the stack has held.
    pub stack_bytes: u16,
}

/// The cost of one interrupt vector, from its entry to the end of `reti`, without the handlers nested in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct InterruptLoad {
    pub vector: u8,
    /// As avr-libc names it, less `_vect`.
    pub name: &'static str,
    pub calls: u64,
    pub cycles: u64,
    pub longest: u64,
}

impl Measurements {
    /// The share of the time that was spent asleep, from 0 to 1.
    pub fn idle_share(&self) -> f64 {
        self.asleep as f64 / (self.asleep + self.awake).max(1) as f64
    }

    /// The load of a vector such as `ADC`, if it has run.
    pub fn interrupt(&self, name: &str) -> Option<InterruptLoad> {
        self.interrupts
            .iter()
            .copied()
            .find(|load| load.name == name)
    }
}

/// Keeps the books while the CPU runs.
pub(crate) struct Meter {
    chip: &'static Chip,
    started: Cycle,
    loads: Vec<InterruptLoad>,
    /// The handlers under way, each with the cycles that it has had.
    nested: Vec<(u8, u64)>,
    /// Since when the innermost handler has been running.
    resumed: Cycle,
    off_since: Option<Cycle>,
    longest_off: u64,
    pub asleep: u64,
    pub lowest_stack: u16,
    /// Cycles for each word of flash; empty unless asked for.
    pub profile: Vec<u64>,
}

impl Meter {
    pub fn new(chip: &'static Chip) -> Self {
        Self {
            chip,
            started: 0,
            loads: vec![InterruptLoad::default(); chip.vectors.len()],
            nested: Vec::new(),
            resumed: 0,
            off_since: None,
            longest_off: 0,
            asleep: 0,
            lowest_stack: last_ram_address(chip),
            profile: Vec::new(),
        }
    }

    pub fn restart(&mut self, now: Cycle) {
        self.started = now;
        self.loads.fill(InterruptLoad::default());
        self.off_since = self.off_since.map(|_| now);
        self.longest_off = 0;
        self.asleep = 0;
        self.lowest_stack = last_ram_address(self.chip);
        self.profile.fill(0);
    }

    pub fn chip_was_reset(&mut self) {
        self.nested.clear();
        self.off_since = None;
    }

    pub fn enter(&mut self, vector: u8, now: Cycle) {
        if let Some((_, cycles)) = self.nested.last_mut() {
            *cycles += now - self.resumed;
        }
        self.nested.push((vector, 0));
        self.resumed = now;
        self.interrupts_off(now);
    }

    pub fn leave(&mut self, now: Cycle) {
        if let Some((vector, earlier)) = self.nested.pop() {
            let cycles = earlier + (now - self.resumed);
            let load = &mut self.loads[usize::from(vector)];
            load.calls += 1;
            load.cycles += cycles;
            load.longest = load.longest.max(cycles);
        }
        self.resumed = now;
    }

    pub fn interrupts_off(&mut self, now: Cycle) {
        self.off_since.get_or_insert(now);
    }

    pub fn interrupts_on(&mut self, now: Cycle) {
        if let Some(since) = self.off_since.take() {
            self.longest_off = self.longest_off.max(now - since);
        }
    }

    pub fn read(&self, now: Cycle) -> Measurements {
        let loads = (0..).zip(self.chip.vectors).zip(&self.loads);
        Measurements {
            asleep: self.asleep,
            awake: now - self.started - self.asleep,
            interrupts: loads
                .filter(|(_, load)| load.calls > 0)
                .map(|((vector, name), load)| InterruptLoad {
                    vector,
                    name,
                    ..*load
                })
                .collect(),
            longest_interrupts_off: self
                .longest_off
                .max(self.off_since.map_or(0, |since| now - since)),
            lowest_stack_pointer: self.lowest_stack,
            stack_bytes: last_ram_address(self.chip) - self.lowest_stack,
        }
    }

    /// The cycles spent in each function, most first.
    pub fn by_symbol(&self, image: &Image) -> Vec<(String, u64)> {
        let symbols = image.symbols();
        let code = &symbols[..symbols.partition_point(|symbol| !symbol.in_ram)];
        let mut totals = std::collections::BTreeMap::<&str, u64>::new();
        for (address, &cycles) in (0..)
            .step_by(2)
            .zip(&self.profile)
            .filter(|(_, cycles)| **cycles > 0)
        {
            let before = &code[..code.partition_point(|symbol| symbol.addresses.start <= address)];
            // A label inside a function has no size, and the function is the better name.
            let owner = before
                .iter()
                .rfind(|symbol| symbol.addresses.contains(&address));
            *totals
                .entry(owner.or(before.last()).map_or("?", |symbol| &symbol.name))
                .or_default() += cycles;
        }
        let mut totals: Vec<_> = totals
            .into_iter()
            .map(|(name, cycles)| (name.to_owned(), cycles))
            .collect();
        totals.sort_by_key(|&(_, cycles)| std::cmp::Reverse(cycles));
        totals
    }
}

fn last_ram_address(chip: &Chip) -> u16 {
    chip.ram_start + (chip.ram - 1) as u16
}
