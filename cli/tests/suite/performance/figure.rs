//! A measured figure, beside its peer's and its targets.

use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Unit {
    Bytes,
    Cycles,
    Micros,
}

impl Unit {
    fn show(self, value: u64) -> String {
        match self {
            Self::Bytes => format!("{} B", grouped(value)),
            Self::Cycles => grouped(value),
            Self::Micros if value.is_multiple_of(1_000) => format!("{} ms", grouped(value / 1_000)),
            Self::Micros => format!("{:.2} ms", value as f64 / 1e3),
        }
    }
}

/// Less is better.
pub struct Figure {
    pub work: String,
    pub value: u64,
    unit: Unit,
    peer: Option<u64>,
    must: Option<u64>,
    aim: Option<u64>,
}

impl Figure {
    pub const HEADINGS: [&str; 6] = ["Work", "Ours", "Peer", "Ours / peer", "Must reach", "Aim"];

    fn new(work: &str, value: u64, unit: Unit) -> Self {
        assert!(value > 0, "nothing was measured for {work}");
        Self {
            work: work.into(),
            value,
            unit,
            peer: None,
            must: None,
            aim: None,
        }
    }

    pub fn bytes(work: &str, bytes: u32) -> Self {
        Self::new(work, bytes.into(), Unit::Bytes)
    }

    pub fn cycles(work: &str, cycles: u64) -> Self {
        Self::new(work, cycles, Unit::Cycles)
    }

    /// Its peer and its targets are in microseconds.
    pub fn time(work: &str, time: Duration) -> Self {
        Self::new(work, time.as_nanos().div_ceil(1_000) as u64, Unit::Micros)
    }

    pub fn peer(self, peer: u64) -> Self {
        Self {
            peer: Some(peer),
            ..self
        }
    }

    pub fn must(self, must: u64) -> Self {
        Self {
            must: Some(must),
            ..self
        }
    }

    pub fn aim(self, aim: u64) -> Self {
        Self {
            aim: Some(aim),
            ..self
        }
    }

    /// Says so if it misses what it must reach.
    pub fn shortfall(&self) -> Option<String> {
        let must = self.must.filter(|&must| self.value > must)?;
        Some(format!(
            "{}: {}, and must reach {}",
            self.work,
            self.unit.show(self.value),
            self.unit.show(must)
        ))
    }

    pub fn cells(&self) -> [String; 6] {
        let verdict = |target| {
            let word = if self.value <= target {
                "holds"
            } else {
                "**missed**"
            };
            format!("{}: {word}", self.unit.show(target))
        };
        let ratio = |peer| match self.value as f64 / peer as f64 {
            ratio if ratio < 0.001 => format!("{ratio:.5}"),
            ratio => format!("{ratio:.3}"),
        };
        [
            self.work.clone(),
            self.unit.show(self.value),
            self.peer
                .map(|peer| self.unit.show(peer))
                .unwrap_or_default(),
            self.peer.map(ratio).unwrap_or_default(),
            self.must.map(verdict).unwrap_or_default(),
            self.aim.map(verdict).unwrap_or_default(),
        ]
    }
}

/// With commas between the thousands.
pub fn grouped(number: u64) -> String {
    match number / 1_000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1_000),
    }
}
