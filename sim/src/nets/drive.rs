//! What can be put on a net.

use boardsmith_dsl::Level;

use crate::time::Time;

/// What is put on a net, weakest first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Drive {
    Open,
    /// The chip's own pull-up, of 20 to 50 kohm.
    WeakPullUp,
    /// A resistor of about 10 kohm.
    Pull(Level),
    Analog(Source),
    Push(Level),
}

/// A voltage from a divider. Voltages are fractions of the supply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Source {
    pub voltage: f32,
    /// The most that noise adds or takes away.
    pub noise: f32,
    /// The time constant with which it charges the net.
    pub lag: Time,
}

impl Drive {
    pub fn push(high: bool) -> Self {
        Self::Push(if high { Level::High } else { Level::Low })
    }

    /// What a logic input makes of it; nothing if it floats.
    pub fn is_high(self) -> Option<bool> {
        match self {
            Self::Open => None,
            Self::WeakPullUp => Some(true),
            Self::Pull(level) | Self::Push(level) => Some(level == Level::High),
            Self::Analog(source) => Some(source.voltage > 0.5),
        }
    }

    pub(super) fn strength(self) -> u8 {
        match self {
            Self::Open => 0,
            Self::WeakPullUp => 1,
            Self::Pull(_) => 2,
            Self::Analog(_) => 3,
            Self::Push(_) => 4,
        }
    }
}
