//! A colour panel.

use boardsmith_dsl::{Pin, Tft};

use crate::hardware::{Context, Driver, Emit, Rest};

impl Emit for Tft {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        Vec::new()
    }

    fn driver(&self, _cx: &Context) -> Driver {
        Driver::default()
    }
}
