//! Something that the firmware does not drive, whose pins are taken.

use boardsmith_dsl::{Other, Pin};

use crate::hardware::{Context, Driver, Emit, Rest};

impl Emit for Other {
    fn pins(&self, _cx: &Context) -> Vec<(Pin, Rest)> {
        let rest = self.hold.map_or(Rest::Floating, Rest::at);
        self.pins.iter().map(|&pin| (pin, rest)).collect()
    }

    fn driver(&self, _cx: &Context) -> Driver {
        Driver::default()
    }
}
