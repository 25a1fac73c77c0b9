//! What a program asks of the parts that are not displays.

use boardsmith_kit::Sensed;

/// Debounced keys. One that is held at power-on counts only after it has been let go.
///
/// A button has key 0. A joystick or an encoder has 0 left, 1 right, 2 up, 3 down and 4 press. A
/// keypad's keys are in reading order.
pub trait Keys {
    /// True once for each press, however long ago it was.
    fn take_press(&mut self, key: u8) -> bool;

    fn is_down(&self, key: u8) -> bool;
}

/// Something that points at a place on a scale.
pub trait Knob {
    /// Which of `count` equal sectors it points at. Near the borders of `current`, and before the
    /// first reading, that is `current`.
    fn position(&self, count: u8, current: u8) -> u8;
}

/// A field that senses what lies on it.
pub trait Stones {
    /// Takes the field to be empty now.
    fn calibrate(&mut self);

    /// A cell, in reading order, that is no longer as it was last reported.
    fn take_change(&mut self) -> Option<(u8, Sensed)>;
}

pub trait Lamp {
    fn set(&mut self, lit: bool);
}

pub trait Speaker {
    /// Sounds `NOTES_HZ[note - 1]` until the next call with another note. Note 0 is silence.
    fn play(&mut self, note: u8);
}
