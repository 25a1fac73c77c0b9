//! A one-colour OLED panel.

use boardsmith_dsl::{Pin, Ssd1306};

use crate::hardware::{Context, Driver, Emit, Rest};

impl Emit for Ssd1306 {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        Vec::new()
    }

    fn driver(&self, _cx: &Context) -> Driver {
        Driver::default()
    }
}
