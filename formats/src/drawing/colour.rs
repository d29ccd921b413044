//! Colours as a player sees them, on white paper.

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour([u8; 3]);

impl Colour {
    pub(crate) const WHITE: Self = Self([255; 3]);
    pub(crate) const BLACK: Self = Self([0; 3]);
    const GREY: Self = Self([160; 3]);

    /// From `0xrrggbb`.
    pub(super) fn from_code(code: u32) -> Self {
        let [_, channels @ ..] = code.to_be_bytes();
        Self(channels)
    }

    /// A CSS colour, or nothing if it is transparent. One that cannot be parsed counts as grey.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if ["", "none"].contains(&text.trim()) {
            return None;
        }
        let Ok(colour) = csscolorparser::parse(text) else { return Some(Self::GREY) };
        let [channels @ .., opacity] = colour.to_rgba8();
        let on_white = |channel: u8| 255 - (u16::from(255 - channel) * u16::from(opacity) / 255) as u8;
        (opacity > 0).then(|| Self(channels.map(on_white)))
    }

    pub(crate) fn is_white(self) -> bool {
        self.0.iter().all(|&channel| channel >= 246)
    }

    /// From 0 for black to 1 for white.
    pub(crate) fn lightness(self) -> f64 {
        let (low, high) = self.range();
        (low + high) / 2.0
    }

    /// The angle on the colour wheel, in degrees. Greys have none.
    pub(crate) fn hue(self) -> Option<f64> {
        let [red, green, blue] = self.0.map(|channel| f64::from(channel) / 255.0);
        let (low, high) = self.range();
        let angle = (3f64.sqrt() * (green - blue)).atan2(2.0 * red - green - blue);
        (high - low > 0.075).then(|| angle.to_degrees().rem_euclid(360.0))
    }

    /// How unlike two colours would be called. Hue counts most: a tenth of the wheel is 36.
    pub(crate) fn distance(self, other: Self) -> f64 {
        let shade = (self.lightness() - other.lightness()).abs();
        match (self.hue(), other.hue()) {
            (Some(one), Some(two)) => 180.0 - ((one - two).abs() - 180.0).abs() + 40.0 * shade,
            (None, None) => 100.0 * shade,
            _ => 180.0,
        }
    }

    fn range(self) -> (f64, f64) {
        let mut channels = self.0;
        channels.sort_unstable();
        (f64::from(channels[0]) / 255.0, f64::from(channels[2]) / 255.0)
    }
}
