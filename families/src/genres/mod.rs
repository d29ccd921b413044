//! One description for each family. To add one, write its file and list it here and in `Family`.

mod akari;
mod cave;
mod coloured;
mod countryroad;
mod easyasabc;
mod fillomino;
mod galaxies;
mod hashi;
mod heyawake;
mod hitori;
mod kakuro;
mod kurodoko;
mod lits;
pub(crate) mod loops;
mod map;
mod masyu;
mod nonogram;
mod norinori;
mod nurikabe;
mod paths;
mod rectangles;
pub(crate) mod rings;
mod rippleeffect;
mod rooms;
mod shading;
mod shikaku;
mod sight;
mod simpleloop;
mod slant;
mod slitherlink;
mod squares;
mod starbattle;
mod suguru;
mod tapa;
mod tents;
mod walls;
mod yajilin;
mod yinyang;

use crate::{Family, Genre, custom};

impl Family {
    /// Everything that is particular to the family.
    #[doc(hidden)]
    pub fn genre(self) -> &'static Genre {
        match self {
            Self::Sudoku => &squares::SUDOKU,
            Self::KillerSudoku => &squares::KILLER,
            Self::KenKen => &squares::KENKEN,
            Self::Futoshiki => &squares::FUTOSHIKI,
            Self::LatinSquare => &squares::LATIN,
            Self::DiagonalLatinSquare => &squares::DIAGONAL,
            Self::PandiagonalLatinSquare => &squares::PANDIAGONAL,
            Self::Hidato => &paths::HIDATO,
            Self::Numbrix => &paths::NUMBRIX,
            Self::Kakuro => &kakuro::GENRE,
            Self::Slitherlink => &slitherlink::GENRE,
            Self::Map => &map::GENRE,
            Self::ColouredSudoku => &coloured::GENRE,
            Self::Towers => &squares::TOWERS,
            Self::Custom => &custom::GENRE,
            Self::Hitori => &hitori::GENRE,
            Self::Masyu => &masyu::GENRE,
            Self::Nurikabe => &nurikabe::GENRE,
            Self::Nonogram => &nonogram::GENRE,
            Self::Heyawake => &heyawake::GENRE,
            Self::Kurodoko => &kurodoko::GENRE,
            Self::Lits => &lits::GENRE,
            Self::Norinori => &norinori::GENRE,
            Self::Tapa => &tapa::GENRE,
            Self::Cave => &cave::GENRE,
            Self::YinYang => &yinyang::GENRE,
            Self::Akari => &akari::GENRE,
            Self::StarBattle => &starbattle::GENRE,
            Self::Tents => &tents::GENRE,
            Self::Slant => &slant::GENRE,
            Self::Fillomino => &fillomino::GENRE,
            Self::Suguru => &suguru::GENRE,
            Self::RippleEffect => &rippleeffect::GENRE,
            Self::EasyAsAbc => &easyasabc::GENRE,
            Self::Yajilin => &yajilin::GENRE,
            Self::CountryRoad => &countryroad::GENRE,
            Self::SimpleLoop => &simpleloop::GENRE,
            Self::Hashi => &hashi::GENRE,
            Self::Shikaku => &shikaku::GENRE,
            Self::Galaxies => &galaxies::GENRE,
            Self::RectangularSudoku => &rectangles::SUDOKU,
            Self::Freeform => &rectangles::FREEFORM,
        }
    }
}
