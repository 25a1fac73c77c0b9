//! A panel or strip of WS2812 LEDs.

use crate::need::Need;
use crate::read::Reader;
use crate::words::words;
use crate::{
    ChipPin, Config, Extra, Hertz, Key, Kind, Layout, Look, Origin, Size, Takes, Terminal,
    WokwiPart,
};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ws2812 {
    pub data: ChipPin,
    pub size: Size,
    pub layout: Layout,
    pub origin: Origin,
    pub axis: Axis,
    pub order: ColorOrder,
    /// What a fully lit colour channel is sent as.
    pub brightness: u8,
}

words! {
    /// Whether a chain runs along rows or along columns.
    Axis { Rows = "rows", Columns = "columns" }
}

words! {
    /// The order in which an LED takes its colours.
    ColorOrder { Grb = "grb", Rgb = "rgb", Brg = "brg", Bgr = "bgr", Rbg = "rbg", Gbr = "gbr" }
}

impl ColorOrder {
    /// For each byte on the wire, the colour that it carries: 0 red, 1 green, 2 blue.
    pub fn channels(self) -> [usize; 3] {
        match self {
            Self::Grb => [1, 0, 2],
            Self::Rgb => [0, 1, 2],
            Self::Brg => [2, 0, 1],
            Self::Bgr => [2, 1, 0],
            Self::Rbg => [0, 2, 1],
            Self::Gbr => [1, 2, 0],
        }
    }
}

pub(super) static DECLARED: &[Kind] = &[Kind {
    name: "ws2812",
    title: "WS2812 NeoPixel panel",
    summary: "A panel or strip of up to 1024 colour LEDs (NeoPixels) on one data line. It needs a \
        clock of 8MHz or more.",
    example: "data = D6, size = 8x8",
    look: Look::ColorDots,
    keys: &[
        Key::required("data", Takes::Pin, "The pin that drives DIN."),
        Key::required("size", Takes::Size, "In LEDs, as the viewer sees it."),
        Key::default(
            "layout",
            Takes::word::<Layout>(),
            "progressive",
            "Whether every line runs the same way, or back and forth.",
        ),
        Key::default(
            "origin",
            Takes::word::<Origin>(),
            "top_left",
            "The corner with the first LED.",
        ),
        Key::default(
            "axis",
            Takes::word::<Axis>(),
            "rows",
            "Whether the chain runs along rows or columns.",
        ),
        Key::default(
            "order",
            Takes::word::<ColorOrder>(),
            "grb",
            "The order in which an LED takes its colours.",
        ),
        Key::default(
            "brightness",
            Takes::Brightness { max: 255 },
            "24",
            "What a fully lit colour is sent as.",
        ),
    ],
    terminals: &[Terminal::new("DIN", "data")],
    offer: None,
    wokwi: &[
        WokwiPart::new("wokwi-led-matrix", &[("VCC", "VDD"), ("GND", "VSS")]),
        WokwiPart::new("wokwi-neopixel-matrix", &[]),
        WokwiPart::new("wokwi-neopixel-canvas", &[("VCC", "VDD"), ("GND", "VSS")]),
        WokwiPart::new("wokwi-led-strip", &[("VCC", "VDD"), ("GND", "VSS")]),
        WokwiPart::new("wokwi-led-ring", &[]),
        WokwiPart::new("wokwi-neopixel", &[("VCC", "VDD"), ("GND", "VSS")]),
    ],
    read,
}];

const DATA: Need = Need::OUTPUT.on_chip("its pulses are a third of a microsecond long");
const SLOWEST_CLOCK: Hertz = Hertz::mega(8);
const MOST_LEDS: u32 = 1024;
const LONGEST_SIDE: u16 = 255;
/// The RAM that the smallest game and its stack need beside the frame.
const OTHER_RAM: u32 = 256;

fn read(part: &mut Reader) -> Option<Config> {
    let data = part.chip_pin("data", DATA);
    let size = part.get("size").and_then(|size| within_limits(part, size));
    let (layout, origin, axis) = (part.get("layout"), part.get("origin"), part.get("axis"));
    let (order, brightness) = (part.get("order"), part.get("brightness"));
    if let Some(clock) = part.clock.filter(|&clock| clock < SLOWEST_CLOCK) {
        let predicate = format!("needs pulses of 375 ns, which a clock of {clock} cannot time");
        return part.refuse(
            "clock",
            "data",
            predicate,
            format!("run the chip at {SLOWEST_CLOCK} or more, and set `clock` to that"),
        );
    }
    part.power();
    part.imply(Extra::Series {
        terminal: "DIN",
        ohms: 330,
    });
    part.imply(Extra::Capacitor {
        nanofarads: 1_000_000,
    });
    Some(Config::Ws2812(Ws2812 {
        data: data?,
        size: size?,
        layout: layout?,
        origin: origin?,
        axis: axis?,
        order: order?,
        brightness: brightness?,
    }))
}

fn within_limits(part: &mut Reader, size: Size) -> Option<Size> {
    let (ram, frame) = (part.base().chip()?.ram, size.area().div_ceil(2));
    let help = format!("use at most {MOST_LEDS} LEDs, and {LONGEST_SIDE} in a line");
    if frame + OTHER_RAM > ram {
        let predicate = format!(
            "needs {frame} bytes of RAM for its frame, and the {} has {ram} for everything",
            part.base().title()
        );
        return part.refuse("ram", "size", predicate, help);
    }
    if size.area() > MOST_LEDS || size.width.max(size.height) > LONGEST_SIDE {
        return part.refuse(
            "size",
            "size",
            format!("is too large at {size}: interrupts are off while a frame is sent"),
            help,
        );
    }
    Some(size)
}
