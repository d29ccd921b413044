//! One description for each family. To add one, write its file and list it here and in `Family`.

mod coloured;
mod hitori;
mod kakuro;
mod loops;
mod map;
mod masyu;
mod nurikabe;
mod paths;
mod shading;
mod slitherlink;
mod squares;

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
        }
    }
}
