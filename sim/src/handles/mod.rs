//! Typed handles on the parts of a running bench.

mod inputs;
mod outputs;
mod wires;

use boardsmith_dsl::{Config, Part, PartId};

use crate::circuit::Model;
use crate::nets::Wires;
use crate::parts::{is_on_i2c, labels, pixels};
use crate::{Bench, Fault, PartName};
pub use inputs::{Button, Encoder, Field, Joystick, Keypad, Keys, Knob};
pub use outputs::{Buzzer, Display, Lamp};
pub use wires::{I2cPlug, Probe, Serial};

/// One part of one bench.
#[derive(Clone)]
struct Handle {
    bench: Bench,
    id: PartId,
}

impl Handle {
    fn part(&self) -> &Part {
        self.bench.board().part(self.id)
    }

    /// Acts on the model, and lets the circuit answer.
    fn touch<R>(&self, action: impl FnOnce(&mut dyn Model, &mut Wires) -> R) -> R {
        let pins = &mut self.bench.machine().pins;
        let result = pins.circuit.call(self.id, action);
        pins.settle();
        result
    }

    fn touch_as<M: Model, R>(&self, action: impl FnOnce(&mut M, &mut Wires) -> R) -> R {
        let pins = &mut self.bench.machine().pins;
        let result = pins.circuit.call_as(self.id, action);
        pins.settle();
        result
    }

    fn refuse(&self, cause: String) -> Fault {
        Fault {
            part: Some(self.part().name.clone()),
            ..Fault::new(cause)
        }
    }
}

/// Gives [`Bench`] a method for each type of handle, with the kinds of part that it fits.
macro_rules! handles {
    ($($method:ident -> $handle:ident, $what:literal, $fits:pat $(if $guard:expr)?,)+) => {
        impl Bench {
            $(
                #[doc = concat!("The handle of ", $what, ".")]
                pub fn $method(&self, part: impl PartName) -> Result<$handle, Fault> {
                    let part = part.find(self.board())?;
                    let handle = Handle { bench: self.clone(), id: part.id };
                    if matches!(&part.config, $fits $(if $guard)?) {
                        Ok($handle(handle.into()))
                    } else {
                        Err(handle.refuse(format!("its kind is `{}`, and {} is needed", part.kind.name, $what)))
                    }
                }
            )+
        }
    };
}

handles! {
    keys -> Keys, "a part with keys", config if !labels(config).is_empty(),
    button -> Button, "a `button` or `wake` contact", Config::Button(_) | Config::Wake(_),
    joystick -> Joystick, "a `joystick`", Config::Joystick(_),
    encoder -> Encoder, "an `encoder`", Config::Encoder(_),
    keypad -> Keypad, "a `keypad`", Config::Keypad(_),
    knob -> Knob, "a `pot`", Config::Pot(_),
    field -> Field, "a `light_grid`", Config::LightGrid(_),
    lamp -> Lamp, "an `led`", Config::Led(_),
    buzzer -> Buzzer, "a `buzzer`", Config::Buzzer(_),
    display -> Display, "a display", config if pixels(config).is_some(),
    i2c_plug -> I2cPlug, "a part on the I2C bus", config if is_on_i2c(config),
}
