//! A monochrome OLED panel on I2C.

use crate::read::Reader;
use crate::suggest::listed;
use crate::{Config, Key, Kind, Look, Rotation, Size, Takes, Terminal, WokwiPart};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ssd1306 {
    pub size: Size,
    pub address: u8,
    pub rotation: Rotation,
}

pub(super) static DECLARED: &[Kind] = &[Kind {
    name: "ssd1306",
    title: "SSD1306 OLED panel",
    summary: "A monochrome panel on the chip's I2C pins: 128x64, 128x32, 96x16, 72x40, 64x48 or 64x32.",
    example: "size = 128x64",
    look: Look::MonoPanel,
    keys: &[
        Key::default("size", Takes::Size, "128x64", "In pixels, before rotation."),
        Key::default("address", Takes::Address, "0x3c", "Its address on the bus."),
        Key::default(
            "rotation",
            Takes::word::<Rotation>(),
            "0",
            "Turns the picture clockwise, in degrees.",
        ),
    ],
    terminals: &[Terminal::on_bus("SDA"), Terminal::on_bus("SCL")],
    offer: None,
    wokwi: &[
        WokwiPart::new("board-ssd1306", &[]),
        WokwiPart::new(
            "wokwi-ssd1306",
            &[("SDA", "DATA"), ("SCL", "CLK"), ("VCC", "VIN")],
        ),
    ],
    read,
}];

const SIZES: [Size; 6] = [
    Size::new(128, 64),
    Size::new(128, 32),
    Size::new(96, 16),
    Size::new(72, 40),
    Size::new(64, 48),
    Size::new(64, 32),
];

fn read(part: &mut Reader) -> Option<Config> {
    let (address, rotation) = (part.i2c("address", &[0x3C..=0x3D]), part.get("rotation"));
    let size = part.get("size")?;
    if !SIZES.contains(&size) {
        return part.refuse(
            "size",
            "size",
            format!("cannot be {size}"),
            format!("before rotation, an ssd1306 is {}", listed(SIZES, "or")),
        );
    }
    part.power();
    Some(Config::Ssd1306(Ssd1306 {
        size,
        address: address?,
        rotation: rotation?,
    }))
}
