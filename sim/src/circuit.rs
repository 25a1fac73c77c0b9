//! The models of a board's parts, joined by their wires.

use std::any::Any;

use boardsmith_dsl::{Board, PartId, Pin};

use crate::Picture;
use crate::nets::{Drive, Driver, Net, Wires};
use crate::parts::{self, Contacts};
use crate::time::{Cycle, NEVER, Time};

/// A part as the bench sees it. It knows its pins and the bytes on its bus, and nothing of the firmware.
pub(crate) trait Model: Any {
    /// Nets that it listens to have changed.
    fn sense(&mut self, _wires: &mut Wires) {}

    /// The time has come that it asked for with [`Wires::alarm_at`].
    fn alarm(&mut self, wires: &mut Wires) {
        if let Some(contacts) = self.contacts() {
            contacts.advance(wires);
        }
    }

    /// A person moves one of its keys.
    fn key(&mut self, key: u8, down: bool, wires: &mut Wires) {
        if let Some(contacts) = self.contacts() {
            contacts.operate(key.into(), down, wires);
        }
    }

    fn contacts(&mut self) -> Option<&mut Contacts> {
        None
    }

    /// What a person sees on it at a moment.
    fn picture(&mut self, _now: Time) -> Option<&Picture> {
        None
    }

    /// A part on the SPI pins may take whole bytes, which is much faster than following the clock.
    fn spi(&mut self) -> Option<&mut dyn SpiDevice> {
        None
    }

    fn i2c(&mut self) -> Option<&mut dyn I2cDevice> {
        None
    }
}

/// A byte from the chip's SPI unit, first bit highest.
#[derive(Clone, Copy, Default)]
pub(crate) struct SpiByte {
    pub value: u8,
    pub mode: u8,
    pub bit_time: Time,
}

pub(crate) trait SpiDevice {
    /// Called at the byte's last clock edge.
    fn receive(&mut self, byte: SpiByte, wires: &mut Wires);
}

pub(crate) trait I2cDevice {
    fn address(&self) -> u8;

    /// The fastest clock that it follows. It sees every address on the bus, so this holds for those too.
    fn top_speed(&self) -> u32;

    fn start(&mut self) {}

    fn write(&mut self, _byte: u8, _wires: &mut Wires) {}

    fn read(&mut self, _wires: &mut Wires) -> u8 {
        0xFF
    }
}

/// What a model is built with.
pub(crate) struct Wiring<'a> {
    pub board: &'a Board,
    pub part: PartId,
    pub wires: &'a mut Wires,
}

impl Wiring<'_> {
    pub fn net(&mut self, pin: impl Into<Pin>) -> Net {
        self.wires.net(self.board, pin)
    }

    /// A net whose changes the model is told of.
    pub fn input(&mut self, pin: impl Into<Pin>) -> Net {
        let net = self.net(pin);
        self.wires.listen(net);
        net
    }

    pub fn inputs(&mut self, pins: &[impl Into<Pin> + Copy]) -> Vec<Net> {
        pins.iter().map(|&pin| self.input(pin)).collect()
    }

    pub fn output(&mut self, pin: impl Into<Pin>, drive: Drive) -> Driver {
        let net = self.net(pin);
        self.wires.add_driver(net, drive)
    }

    /// The first pins that the part offers to others.
    pub fn offered(&self, count: usize) -> impl Iterator<Item = Pin> + use<> {
        let part = self.part;
        (0..=u8::MAX)
            .take(count)
            .map(move |index| Pin::Expander { part, index })
    }
}

pub(crate) struct Circuit {
    pub wires: Wires,
    pub models: Vec<Box<dyn Model>>,
    /// The nets that have changed since the chip last looked.
    pub changed: Vec<Net>,
    sensing: Vec<PartId>,
}

impl Circuit {
    pub fn new(board: &Board, mut wires: Wires) -> Self {
        let models = board.parts.iter().map(|part| {
            wires.part = Some(part.id);
            parts::model(
                &part.config,
                &mut Wiring {
                    board,
                    part: part.id,
                    wires: &mut wires,
                },
            )
        });
        let models = models.collect();
        wires.part = None;
        Self {
            wires,
            models,
            changed: Vec::new(),
            sensing: Vec::new(),
        }
    }

    /// Calls a model, so that its alarms and faults are in its name.
    pub fn call<R>(
        &mut self,
        part: PartId,
        action: impl FnOnce(&mut dyn Model, &mut Wires) -> R,
    ) -> R {
        self.wires.part = Some(part);
        let result = action(&mut *self.models[part.0], &mut self.wires);
        self.wires.part = None;
        result
    }

    /// Calls a model whose type is known from the part's kind.
    pub fn call_as<M: Model, R>(
        &mut self,
        part: PartId,
        action: impl FnOnce(&mut M, &mut Wires) -> R,
    ) -> R {
        self.call(part, |model, wires| {
            let model: &mut dyn Any = model;
            action(
                model
                    .downcast_mut()
                    .expect("a part's kind decides its model"),
                wires,
            )
        })
    }

    /// Lets every change run its course. It ends, because a checked board has no loop of expanders.
    pub fn settle(&mut self) {
        let mut seen = self.changed.len();
        while self.wires.resolve(&mut self.changed) {
            for &net in &self.changed[seen..] {
                for part in self.wires.listeners(net) {
                    if !self.sensing.contains(part) {
                        self.sensing.push(*part);
                    }
                }
            }
            seen = self.changed.len();
            while let Some(part) = self.sensing.pop() {
                self.call(part, |model, wires| model.sense(wires));
            }
        }
    }

    pub fn ring_alarms(&mut self, now: Cycle) {
        for part in 0..self.models.len() {
            if self.wires.alarms[part] <= now {
                self.wires.alarms[part] = NEVER;
                self.call(PartId(part), |model, wires| model.alarm(wires));
            }
        }
        self.wires.next_alarm = self.wires.alarms.iter().copied().min().unwrap_or(NEVER);
    }
}
