//! Colours, and their names.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

impl Rgb {
    pub const BLACK: Self = Self::new(0, 0, 0);
    pub const RED: Self = Self::new(255, 0, 0);
    pub const WHITE: Self = Self::new(255, 255, 255);

    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self { red, green, blue }
    }

    /// From `0xRRGGBB`.
    pub const fn hex(digits: u32) -> Self {
        let [_, red, green, blue] = digits.to_be_bytes();
        Self { red, green, blue }
    }

    /// Red, green and blue.
    pub fn channels(self) -> [u8; 3] {
        [self.red, self.green, self.blue]
    }

    pub fn is_lit(self) -> bool {
        self != Self::BLACK
    }

    pub(crate) fn if_lit(self, lit: bool) -> Self {
        if lit { self } else { Self::BLACK }
    }

    pub(crate) fn peak(self) -> u8 {
        self.red.max(self.green).max(self.blue)
    }

    /// Its name, whatever its brightness.
    pub fn hue(self) -> Hue {
        let [red, green, blue] = self.channels().map(f32::from);
        let peak = f32::from(self.peak());
        let spread = peak - red.min(green).min(blue);
        if !self.is_lit() {
            return Hue::Off;
        } else if spread < 0.25 * peak {
            return Hue::White;
        }
        let sixths = match self.peak() {
            peak if peak == self.red => (green - blue) / spread,
            peak if peak == self.green => 2.0 + (blue - red) / spread,
            _ => 4.0 + (red - green) / spread,
        };
        match (60.0 * sixths).rem_euclid(360.0) as u16 {
            15..38 => Hue::Orange,
            38..75 => Hue::Yellow,
            75..160 => Hue::Green,
            160..195 => Hue::Cyan,
            195..260 => Hue::Blue,
            260..335 => Hue::Purple,
            _ => Hue::Red,
        }
    }
}

impl From<[u8; 3]> for Rgb {
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self { red, green, blue }
    }
}

/// `#RRGGBB`.
impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.red, self.green, self.blue)
    }
}

/// What a person would call a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hue {
    Off,
    White,
    Red,
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Purple,
}

impl Hue {
    /// The words for the hues; each one's own name comes first.
    pub(crate) const WORDS: [(&str, Self); 16] = [
        ("off", Self::Off),
        ("white", Self::White),
        ("red", Self::Red),
        ("orange", Self::Orange),
        ("yellow", Self::Yellow),
        ("green", Self::Green),
        ("cyan", Self::Cyan),
        ("blue", Self::Blue),
        ("purple", Self::Purple),
        ("black", Self::Off),
        ("dark", Self::Off),
        ("gray", Self::White),
        ("grey", Self::White),
        ("amber", Self::Orange),
        ("magenta", Self::Purple),
        ("pink", Self::Purple),
    ];

    pub fn name(self) -> &'static str {
        Self::WORDS[self as usize].0
    }

    /// The capital initial of its name, or `.` for off.
    pub fn letter(self) -> char {
        match self {
            Self::Off => '.',
            _ => char::from(self.name().as_bytes()[0].to_ascii_uppercase()),
        }
    }
}

impl fmt::Display for Hue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
