//! Chooses the display, and with it the view.

use boardsmith_dsl::{Board, Config, Diagnostic, Part, PartId, Size};

use crate::game::GameManifest;

/// The kit's surface trait that a display's driver implements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Dots { color: bool, blinks: bool },
    Characters,
    Pages,
    Panel,
}

/// A display as the viewer sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    pub part: PartId,
    pub surface: Surface,
    pub size: Size,
}

impl Screen {
    /// `part` as a display, if it is one.
    pub fn of(part: &Part) -> Option<Self> {
        let dots = |color, blinks| Surface::Dots { color, blinks };
        let (surface, size) = match &part.config {
            Config::Ws2812(leds) => (dots(true, false), leds.size),
            Config::LedMatrix(leds) => (dots(false, true), leds.size),
            Config::Max7219(leds) => (dots(false, false), leds.size.rotated(leds.rotation)),
            Config::Hd44780(lcd) => (Surface::Characters, lcd.size),
            Config::Ssd1306(oled) => (Surface::Pages, oled.size.rotated(oled.rotation)),
            Config::Tft(panel) => (Surface::Panel, panel.size.rotated(panel.rotation)),
            Config::Canvas(canvas) => (Surface::Panel, canvas.size),
            _ => return None,
        };
        Some(Self {
            part: part.id,
            surface,
            size,
        })
    }

    /// The smallest size at which the view can still show letters and a piece of the field.
    fn least_size(self) -> Size {
        match self.surface {
            Surface::Dots { .. } => Size::new(5, 5),
            Surface::Characters => Size::new(8, 2),
            Surface::Pages => Size::new(32, 32),
            Surface::Panel => Size::new(80, 80),
        }
    }

    fn is_large_enough(self) -> bool {
        let least = self.least_size();
        self.size.width >= least.width && self.size.height >= least.height
    }
}

/// The display that the user named, or the one called `display`, or the first that is large enough.
pub fn choose(
    board: &Board,
    game: &GameManifest,
    given: Option<PartId>,
) -> Result<Screen, Diagnostic> {
    let named = given
        .map(|part| board.part(part))
        .or(board.part_named("display"))
        .and_then(Screen::of);
    let all = || board.parts.iter().filter_map(Screen::of);
    let Some(screen) = named
        .or(all().find(|screen| screen.is_large_enough()))
        .or(all().next())
    else {
        let remedy = match board.chip() {
            Some(_) => {
                "add one, such as `screen: ssd1306 {}` or `matrix: ws2812 { data = PIN, size = 8x8 }`"
            }
            None => "add `table: canvas { size = 1024x768 }`",
        };
        return Err(Diagnostic::error(format!(
            "`{}` needs a display, and `{}` has none",
            game.name, board.name
        ))
        .at(board.span, "no part of this board is a display")
        .help(remedy));
    };
    if screen.is_large_enough() {
        return Ok(screen);
    }
    let part = board.part(screen.part);
    Err(Diagnostic::error(format!(
        "the display `{}` is too small for `{}`",
        part.name, game.name
    ))
    .at(part.span, format!("this is {}", screen.size))
    .help(format!(
        "use a display of at least {}; `selftest` runs on this one",
        screen.least_size()
    )))
}
