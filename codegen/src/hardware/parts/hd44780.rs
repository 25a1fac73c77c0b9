//! A character LCD.

use boardsmith_dsl::{Hd44780, Pin};

use crate::hardware::{Context, Driver, Emit, Rest};

impl Emit for Hd44780 {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        Vec::new()
    }

    fn driver(&self, _cx: &Context) -> Driver {
        Driver::default()
    }
}
