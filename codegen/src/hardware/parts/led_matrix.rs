//! A matrix of plain LEDs.

use boardsmith_dsl::{LedMatrix, Pin};

use crate::hardware::{Context, Driver, Emit, Rest};

impl Emit for LedMatrix {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        Vec::new()
    }

    fn driver(&self, _cx: &Context) -> Driver {
        Driver::default()
    }
}
