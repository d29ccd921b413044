//! What setters call their colours.

use super::Colour;

/// Each name with colours that it is used for. A drawing goes to the nearest of the names that its text uses.
const COLOURS: [(&str, &[u32]); 17] = [
    ("white", &[0xffffff]),
    ("grey", &[0xcfcfcf, 0xe4e4e4, 0x999999, 0x666666]),
    ("black", &[0x000000]),
    ("red", &[0xe6261f, 0xff6666]),
    ("orange", &[0xffa600, 0xeb7532]),
    ("peach", &[0xffccaa, 0xffe5b4]),
    ("brown", &[0x8b5e33]),
    ("beige", &[0xe8d5b0]),
    ("yellow", &[0xffec13, 0xf7d038]),
    ("gold", &[0xffd700, 0xdaa520]),
    ("green", &[0x67f067, 0xa3e048, 0x228b22]),
    ("teal", &[0x33bbaa]),
    ("turquoise", &[0x7ff2e0, 0x00ffff]),
    ("blue", &[0x2ecbff, 0x4169e1, 0xa5d0f6]),
    ("lavender", &[0xc8a5ef]),
    ("purple", &[0xd23be7, 0x730dc5, 0xf067f0]),
    ("pink", &[0xf599f5, 0xfd5eaa, 0xf9b0bb]),
];

/// Words that tell drawings of one colour apart. `shaded` is any colour but white.
const MODIFIERS: [&str; 5] = ["shaded", "light", "dark", "thin", "thick"];

/// The word, if it says how a drawing looks.
pub(crate) fn look(word: &str) -> Option<&'static str> {
    COLOURS.iter().map(|(name, _)| *name).chain(MODIFIERS).find(|name| *name == word)
}

pub(crate) fn is_colour(word: &str) -> bool {
    COLOURS.iter().any(|(name, _)| *name == word)
}

/// How far a colour is from what a word names, if that is a colour.
pub(crate) fn distance(word: &str, colour: Colour) -> Option<f64> {
    let (_, codes) = COLOURS.iter().find(|(name, _)| *name == word)?;
    let penalty = if (word == "white") == colour.is_white() { 0.0 } else { 50.0 };
    codes.iter().map(|&code| Colour::from_code(code).distance(colour) + penalty).min_by(f64::total_cmp)
}

pub(crate) fn name(colour: Colour) -> &'static str {
    let names = COLOURS.iter().filter_map(|(name, _)| Some((*name, distance(name, colour)?)));
    names.min_by(|one, two| one.1.total_cmp(&two.1)).map_or("grey", |(name, _)| name)
}
