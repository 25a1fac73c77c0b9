//! The bench as its users hold it.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::time::Duration;

use boardsmith_dsl::{Board, Part, PartId, suggestion};

use crate::avr::Sleep;
use crate::chip::Machine;
use crate::time::Time;
use crate::{Fault, Image, Measurements, TraceEntry};

/// The variable from which a firmware takes its seed, unless it is 0.
const SEED_SYMBOL: &str = "BOARDSMITH_SEED";
/// How often [`Bench::run_until`] asks.
const POLL: Duration = Duration::from_micros(250);

/// A part's name, in any letter case, or its [`PartId`].
pub trait PartName {
    #[doc(hidden)]
    fn find<'a>(&self, board: &'a Board) -> Result<&'a Part, Fault>;
}

impl PartName for PartId {
    fn find<'a>(&self, board: &'a Board) -> Result<&'a Part, Fault> {
        board
            .parts
            .get(self.0)
            .ok_or_else(|| Fault::new(format!("`{}` has no part number {}", board.name, self.0)))
    }
}

impl PartName for &str {
    fn find<'a>(&self, board: &'a Board) -> Result<&'a Part, Fault> {
        board.part_named(self).ok_or_else(|| {
            let help = suggestion(self, board.parts.iter().map(|part| part.name.as_str()));
            Fault::new(format!("`{}` has no part `{self}`; {help}", board.name))
        })
    }
}

/// What the chip's clocks are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Power {
    Running,
    /// Asleep, with the timers running.
    Idle,
    /// Asleep, with the timers stopped.
    Down,
}

struct Shared {
    board: Board,
    image: Image,
    machine: RefCell<Machine>,
}

/// A board with an image in its chip. Time passes only in the calls that return a `Result`.
///
/// Clones, and the handles of its parts, all refer to the same bench. It stays on the thread that made it.
#[derive(Clone)]
pub struct Bench(Rc<Shared>);

impl Bench {
    /// Powers the board on. Nothing has run yet.
    pub fn new(board: &Board, image: &Image) -> Result<Self, Fault> {
        let chip = board.chip().ok_or_else(|| {
            Fault::new(format!(
                "`{}` has no chip to simulate; build it and open its page in a browser",
                board.name
            ))
        })?;
        let machine = RefCell::new(Machine::new(board, chip, image)?);
        Ok(Self(Rc::new(Shared {
            board: board.clone(),
            image: image.clone(),
            machine,
        })))
    }

    pub fn board(&self) -> &Board {
        &self.0.board
    }

    pub fn image(&self) -> &Image {
        &self.0.image
    }

    pub(crate) fn machine(&self) -> RefMut<'_, Machine> {
        self.0.machine.borrow_mut()
    }

    /// Clock cycles since power-on, sleep included.
    pub fn cycle(&self) -> u64 {
        self.machine().pins.now
    }

    /// Simulated time since power-on.
    pub fn time(&self) -> Duration {
        self.machine().pins.wires().now.into()
    }

    /// The clock cycles in a time, rounded up.
    pub fn cycles_in(&self, time: Duration) -> u64 {
        Time::from(time)
            .0
            .div_ceil(self.machine().pins.wires().period.0)
    }

    pub fn run(&self, time: Duration) -> Result<(), Fault> {
        self.run_cycles(self.cycles_in(time))
    }

    /// Runs to the end of the instruction in which so many cycles have passed.
    pub fn run_cycles(&self, cycles: u64) -> Result<(), Fault> {
        let end = self.cycle().saturating_add(cycles);
        self.machine().run_to(end, |_| false)
    }

    /// Runs until `done`, which is asked at once and then every 250 us. False if `limit` passed first.
    pub fn run_until(
        &self,
        limit: Duration,
        mut done: impl FnMut() -> bool,
    ) -> Result<bool, Fault> {
        let (end, poll) = (
            self.cycle().saturating_add(self.cycles_in(limit)),
            self.cycles_in(POLL),
        );
        self.run_cycles(0)?;
        while !done() {
            let left = end.saturating_sub(self.cycle());
            if left == 0 {
                return Ok(false);
            }
            self.run_cycles(left.min(poll))?;
        }
        Ok(true)
    }

    /// Runs to just after the firmware's next trace entry, and gives a copy of it; none if `limit` passed first.
    pub fn run_until_trace(&self, limit: Duration) -> Result<Option<TraceEntry>, Fault> {
        let end = self.cycle().saturating_add(self.cycles_in(limit));
        let mut machine = self.machine();
        let known = machine.trace.len();
        machine.run_to(end, |machine| machine.trace.len() > known)?;
        Ok(machine.trace.get(known).copied())
    }

    /// The trace entries since the last call, oldest first.
    pub fn take_trace(&self) -> Vec<TraceEntry> {
        std::mem::take(&mut self.machine().trace)
    }

    /// Sets the seed of the firmware's random numbers. Call it before the firmware has read it, which is at
    /// start-up; it outlasts the clearing of RAM. Since 0 means "unset" to the firmware, it is passed as 0xFFFF.
    /// Gives the seed that the firmware will see.
    pub fn set_seed(&self, seed: u16) -> Result<u16, Fault> {
        let seed = if seed == 0 { u16::MAX } else { seed };
        let symbol = self
            .image()
            .symbol(SEED_SYMBOL)
            .filter(|symbol| symbol.in_ram);
        if symbol.is_some_and(|symbol| self.machine().plant(symbol.addresses.start as usize, seed))
        {
            return Ok(seed);
        }
        Err(Fault::new(format!(
            "the image has no `{SEED_SYMBOL}`, so it takes no seed; only the `.elf` of a game has one"
        )))
    }

    /// Pulses the reset pin, as an upload does. Flash, RAM and the parts keep their state.
    pub fn reset(&self) {
        self.machine().reset();
    }

    /// Makes `sleep` do nothing, as it does in some other simulators.
    pub fn ignore_sleep(&self) {
        self.machine().ignores_sleep = true;
    }

    /// Stops a part from raising faults: for an `other` part, say, that someone else's firmware does drive.
    pub fn waive(&self, part: impl PartName) -> Result<(), Fault> {
        let part = part.find(self.board())?.id;
        self.machine().pins.wires().waived.push(part);
        Ok(())
    }

    pub fn power(&self) -> Power {
        match self.machine().pins.cpu.sleeping() {
            Sleep::Awake => Power::Running,
            Sleep::Idle => Power::Idle,
            Sleep::Stopped { .. } | Sleep::Starting { .. } => Power::Down,
        }
    }

    /// Bytes of data space (registers and RAM), with no side effects; none if they are not all inside it.
    pub fn read(&self, address: u16, length: usize) -> Option<Vec<u8>> {
        Some(
            self.machine()
                .pins
                .cpu
                .data()
                .get(address.into()..)?
                .get(..length)?
                .to_vec(),
        )
    }

    /// The bytes of a variable in RAM.
    pub fn read_symbol(&self, name: &str) -> Option<Vec<u8>> {
        let addresses = &self
            .image()
            .symbol(name)
            .filter(|symbol| symbol.in_ram)?
            .addresses;
        self.read(addresses.start.try_into().ok()?, addresses.len())
    }

    /// A register by its datasheet name, such as `ADCSRA`, if the chip's table lists it.
    pub fn register(&self, name: &str) -> Option<u8> {
        let address = self.board().chip()?.register(name)?;
        Some(self.machine().pins.cpu.get(address))
    }

    /// The whole flash, with what a bootloader has written to it.
    pub fn flash(&self) -> Vec<u8> {
        self.machine().pins.cpu.flash().to_vec()
    }

    pub fn measurements(&self) -> Measurements {
        let now = self.cycle();
        self.machine().pins.cpu.meter.read(now)
    }

    /// Forgets the measurements and the profile so far.
    pub fn restart_measurements(&self) {
        let now = self.cycle();
        self.machine().pins.cpu.meter.restart(now);
    }

    /// Starts counting the cycles spent at each address, for [`Bench::profile`].
    pub fn start_profile(&self) {
        let cpu = &mut self.machine().pins.cpu;
        cpu.meter.profile = vec![0; cpu.flash().len() / 2];
    }

    /// The cycles spent in each function of the image, most first. Entering an interrupt belongs to none.
    pub fn profile(&self) -> Vec<(String, u64)> {
        self.machine().pins.cpu.meter.by_symbol(self.image())
    }
}
