//! The colour panels on SPI: ST7789, ST7735 and ILI9341.

use crate::bus::FAST_OUTPUT;
use crate::need::{Line, Need};
use crate::read::Reader;
use crate::words::words;
use crate::{
    ChipPin, Config, Diagnostic, Extra, Key, Kind, Look, Pin, Rail, Rotation, Size, SpiLink, Takes,
    Terminal, WokwiPart,
};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tft {
    pub controller: Controller,
    pub spi: SpiLink,
    pub dc: ChipPin,
    pub select: Option<ChipPin>,
    pub reset: Option<Pin>,
    /// High lights it.
    pub backlight: Option<Pin>,
    /// Before rotation.
    pub size: Size,
    pub rotation: Rotation,
    /// Whether the controller is told to invert (INVON).
    pub invert: bool,
    pub order: PanelOrder,
    /// The column and row of the glass in the controller's memory, at rotation 0.
    pub offset: (u16, u16),
    pub level_shifter: bool,
}

words! {
    /// The chip on a panel.
    Controller { St7789 = "st7789", St7735 = "st7735", Ili9341 = "ili9341" }
}

words! {
    /// The order of a panel's subpixels.
    PanelOrder { Rgb = "rgb", Bgr = "bgr" }
}

const KEYS: &[Key] = &[
    Key::required(
        "dc",
        Takes::Pin,
        "The pin that drives DC, also called A0 or RS.",
    ),
    Key::required("size", Takes::Size, "In pixels, before rotation."),
    Key::optional("reset", Takes::Pin, "The pin that drives RST."),
    Key::optional(
        "select",
        Takes::Pin,
        "The pin that drives CS. Without it the panel cannot share its bus.",
    ),
    Key::optional(
        "data",
        Takes::Pin,
        "The pin that drives SDA; by default the chip's MOSI.",
    ),
    Key::optional(
        "clock",
        Takes::Pin,
        "The pin that drives SCL; by default the chip's SCK.",
    ),
    Key::default(
        "rotation",
        Takes::word::<Rotation>(),
        "0",
        "Turns the picture clockwise, in degrees.",
    ),
    Key::optional(
        "invert",
        Takes::Flag,
        "Set the other way if the picture is a negative.",
    ),
    Key::optional(
        "order",
        Takes::word::<PanelOrder>(),
        "Set the other way if red and blue are swapped.",
    ),
    Key::optional(
        "offset",
        Takes::Offset,
        "Where the glass starts in the controller's memory, at rotation 0.",
    ),
    Key::optional("backlight", Takes::Pin, "The pin that lights BL when high."),
    Key::default(
        "level_shifter",
        Takes::Flag,
        "false",
        "Whether its inputs are safe from 5 V.",
    ),
];

const TERMINALS: &[Terminal] = &[
    Terminal::new("SDA", "data"),
    Terminal::new("SCL", "clock"),
    Terminal::new("DC", "dc"),
    Terminal::new("CS", "select"),
    Terminal::new("RST", "reset"),
    Terminal::new("BL", "backlight"),
];

pub(super) static DECLARED: &[Kind] = &[
    Kind {
        name: "st7789",
        title: "ST7789 TFT panel",
        summary: "A colour panel on SPI, of up to 240x320 pixels: usually 240x240, 135x240 or 240x320. By \
        default it is inverted and `rgb`.",
        example: "dc = D7, reset = D8, select = D10, size = 240x240, level_shifter = true",
        look: Look::ColorPanel,
        keys: KEYS,
        terminals: TERMINALS,
        offer: None,
        wokwi: &[WokwiPart::new("board-st7789", &[])],
        read: |part| read(part, Controller::St7789),
    },
    Kind {
        name: "st7735",
        title: "ST7735 TFT panel",
        summary: "A colour panel on SPI, of up to 132x162 pixels: usually 128x160, 128x128 or 80x160. By \
        default it is not inverted, and `rgb` except at 128x128.",
        example: "dc = D7, reset = D8, select = D10, size = 128x160, level_shifter = true",
        look: Look::ColorPanel,
        keys: KEYS,
        terminals: TERMINALS,
        offer: None,
        wokwi: &[],
        read: |part| read(part, Controller::St7735),
    },
    Kind {
        name: "ili9341",
        title: "ILI9341 TFT panel",
        summary: "A colour panel on SPI, of 240x320 pixels. By default it is not inverted, and `bgr`.",
        example: "dc = D7, reset = D8, select = D10, size = 240x320, level_shifter = true",
        look: Look::ColorPanel,
        keys: KEYS,
        terminals: TERMINALS,
        offer: None,
        wokwi: &[
            WokwiPart::new(
                "wokwi-ili9341",
                &[
                    ("DC", "D/C"),
                    ("SDA", "MOSI"),
                    ("SCL", "SCK"),
                    ("BL", "LED"),
                ],
            ),
            WokwiPart::new(
                "board-ili9341-cap-touch",
                &[
                    ("DC", "D/C"),
                    ("SDA", "MOSI"),
                    ("SCL", "SCK"),
                    ("BL", "LED"),
                ],
            ),
        ],
        read: |part| read(part, Controller::Ili9341),
    },
];

fn read(part: &mut Reader, controller: Controller) -> Option<Config> {
    let spi = part.spi("SDA", "SCL");
    let (dc, select) = (
        part.chip_pin("dc", FAST_OUTPUT.on(Line::Command)),
        part.chip_pin("select", FAST_OUTPUT),
    );
    let (reset, backlight) = (
        part.pin("reset", Need::OUTPUT),
        part.pin("backlight", Need::OUTPUT),
    );
    let (size, rotation, level_shifter) = (
        part.get::<Size>("size"),
        part.get("rotation"),
        part.get("level_shifter"),
    );
    let (invert, order, offset) = (part.get("invert"), part.get("order"), part.get("offset"));
    if spi.is_some_and(|spi| !spi.hardware) {
        warn_of_slow_spi(part);
    }
    match level_shifter {
        Some(true) => part.imply(Extra::LevelShifter),
        Some(false) => warn_of_five_volts(part),
        None => {}
    }
    part.power();
    for (terminal, key, rail) in [
        ("CS", "select", Rail::Ground),
        ("RST", "reset", Rail::Supply),
        ("BL", "backlight", Rail::Supply),
    ] {
        if !part.has(key) {
            part.tie(terminal, rail);
        }
    }
    let size = size?;
    let (usual_offset, usual_order) = controller.usual(size);
    let offset = offset.unwrap_or(usual_offset);
    fits_in_memory(part, controller, size, offset)?;
    Some(Config::Tft(Tft {
        controller,
        spi: spi?,
        dc: dc?,
        select,
        reset,
        backlight,
        size,
        rotation: rotation?,
        invert: invert.unwrap_or(controller == Controller::St7789),
        order: order.unwrap_or(usual_order),
        offset,
        level_shifter: level_shifter?,
    }))
}

impl Controller {
    fn memory(self) -> Size {
        if self == Self::St7735 {
            Size::new(132, 162)
        } else {
            Size::new(240, 320)
        }
    }

    /// The offset and colour order of the panels that are sold in a size.
    fn usual(self, size: Size) -> ((u16, u16), PanelOrder) {
        let centred = |within: Size| {
            (
                within.width.saturating_sub(size.width) / 2,
                within.height.saturating_sub(size.height) / 2,
            )
        };
        match (self, size.width, size.height) {
            (Self::St7789, 240, 240) => ((0, 0), PanelOrder::Rgb),
            (Self::St7789, ..) => (centred(self.memory()), PanelOrder::Rgb),
            (Self::St7735, 128, 128) => ((2, 3), PanelOrder::Bgr),
            (Self::St7735, ..) => (centred(Size::new(128, 160)), PanelOrder::Rgb),
            (Self::Ili9341, ..) => ((0, 0), PanelOrder::Bgr),
        }
    }
}

fn fits_in_memory(
    part: &mut Reader,
    controller: Controller,
    size: Size,
    (x, y): (u16, u16),
) -> Option<()> {
    let memory = controller.memory();
    let fits = |width: u16, height: u16| width <= memory.width && height <= memory.height;
    if !fits(size.width, size.height) {
        let help = if fits(size.height, size.width) {
            format!(
                "write `size = {}, rotation = 90`",
                size.rotated(Rotation::Deg90)
            )
        } else {
            "check the panel's size and its controller".to_owned()
        };
        return part.refuse(
            "size",
            "size",
            format!("cannot be {size}: an {controller} has {memory} pixels, before rotation"),
            help,
        );
    }
    if !fits(size.width.saturating_add(x), size.height.saturating_add(y)) {
        let help = format!(
            "the largest `offset` for this size is [{}, {}]",
            memory.width - size.width,
            memory.height - size.height
        );
        return part.refuse(
            "size",
            "offset",
            format!("would reach past the {memory} pixels of an {controller}"),
            help,
        );
    }
    Some(())
}

fn warn_of_slow_spi(part: &mut Reader) {
    let Some(chip) = part.base().chip() else {
        return;
    };
    let [data, clock] = [chip.spi.mosi, chip.spi.sck].map(|pin| part.base().pin_name(pin));
    let warning = Diagnostic::warning(format!(
        "`{}` is not on the SPI pins {data} and {clock}, so it will draw slowly",
        part.name.value
    ))
    .code("slow_spi")
    .at(
        part.span(if part.has("data") { "data" } else { "clock" }),
        "the firmware must toggle each bit itself",
    )
    .note("the panel's pins may be marked SDA and SCL, but it speaks SPI, not I2C");
    part.report(warning.help(format!(
        "wire SDA to {data} and SCL to {clock}, and remove `data` and `clock`"
    )));
}

fn warn_of_five_volts(part: &mut Reader) {
    // An Arduino that is also sold with a slower clock runs on 3.3 V in that version.
    let on_low_voltage = part
        .base()
        .arduino()
        .zip(part.clock)
        .is_some_and(|(arduino, clock)| arduino.clocks[1..].contains(&clock));
    if !on_low_voltage {
        let warning = Diagnostic::warning(format!(
            "`{}` takes 3.3 V signals, and has no `level_shifter`",
            part.name.value
        ))
        .code("level_shifter")
        .at(
            part.span("level_shifter"),
            format!("5 V from the {} can destroy it", part.base().title()),
        );
        part.report(warning.help(
            "add a level shifter unless the module has one, and write `level_shifter = true`",
        ));
    }
}
