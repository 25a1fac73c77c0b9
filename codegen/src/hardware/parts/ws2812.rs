//! A chain of WS2812 pixels.

use boardsmith_dsl::{Pin, Ws2812};

use crate::hardware::{Context, Driver, Emit, Rest};

impl Emit for Ws2812 {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        Vec::new()
    }

    fn driver(&self, _cx: &Context) -> Driver {
        Driver::default()
    }
}
