//! Colours as a player sees them, on white paper.

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour([u8; 3]);

/// The CSS names that setters use in place of a code.
const NAMED: [(&str, &str); 12] = [
    ("black", "#000"),
    ("white", "#fff"),
    ("grey", "#808080"),
    ("gray", "#808080"),
    ("lightgrey", "#d3d3d3"),
    ("lightgray", "#d3d3d3"),
    ("red", "#f00"),
    ("green", "#008000"),
    ("blue", "#00f"),
    ("yellow", "#ff0"),
    ("orange", "#ffa500"),
    ("purple", "#800080"),
];

impl Colour {
    pub(crate) const WHITE: Self = Self([255; 3]);
    pub(crate) const BLACK: Self = Self([0; 3]);
    pub(crate) const GREY: Self = Self([160; 3]);

    /// From `0xrrggbb`.
    pub(super) fn from_code(code: u32) -> Self {
        let [_, channels @ ..] = code.to_be_bytes();
        Self(channels)
    }

    /// A CSS colour, or nothing if it is transparent. One in a notation that is not known counts as grey.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        if ["", "none", "transparent"].contains(&text.as_str()) {
            return None;
        }
        let code = NAMED.iter().find(|(name, _)| *name == text).map_or(text.as_str(), |(_, code)| code);
        let Some([red, green, blue, alpha]) = hexadecimal(code).or_else(|| functional(code)) else {
            return Some(Self::GREY);
        };
        let on_white = |channel: f64| (255.0 - (255.0 - channel) * alpha / 255.0).round() as u8;
        (alpha > 0.0).then(|| Self([red, green, blue].map(on_white)))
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

/// `#rgb` or `#rrggbb`, each perhaps with an opacity.
fn hexadecimal(code: &str) -> Option<[f64; 4]> {
    let digits: Vec<_> = code.strip_prefix('#')?.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let width = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let mut channels = digits.chunks(width).map(|pair| f64::from(16 * pair[0] + pair[width - 1]));
    Some(std::array::from_fn(|_| channels.next().unwrap_or(255.0)))
}

/// `rgb(r, g, b)` or `rgba(r, g, b, a)`.
fn functional(code: &str) -> Option<[f64; 4]> {
    let (_, arguments) = code.strip_prefix("rgb")?.strip_suffix(')')?.split_once('(')?;
    let numbers: Vec<f64> = arguments.split(',').map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
    match numbers[..] {
        [red, green, blue] => Some([red, green, blue, 255.0]),
        [red, green, blue, opacity] => Some([red, green, blue, 255.0 * opacity]),
        _ => None,
    }
}
