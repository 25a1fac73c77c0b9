//! A chain of MAX7219 modules.

use boardsmith_dsl::{Max7219, Pin};

use crate::hardware::{Context, Driver, Emit, Rest};

impl Emit for Max7219 {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        Vec::new()
    }

    fn driver(&self, _cx: &Context) -> Driver {
        Driver::default()
    }
}
