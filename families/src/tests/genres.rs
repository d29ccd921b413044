//! Every pencil-puzzle genre against brute force.

use super::{agree_with_brute_force, pencil_puzzles, puzzles};

#[test]
fn slitherlinks() {
    agree_with_brute_force(puzzles::slitherlink, 300);
}

#[test]
fn masyus() {
    agree_with_brute_force(puzzles::masyu, 300);
}

#[test]
fn hitoris() {
    agree_with_brute_force(puzzles::hitori, 200);
}

#[test]
fn nurikabes() {
    agree_with_brute_force(puzzles::nurikabe, 300);
}

#[test]
fn nonogram() {
    agree_with_brute_force(pencil_puzzles::nonogram, 200);
}

#[test]
fn heyawake() {
    agree_with_brute_force(pencil_puzzles::heyawake, 200);
}

#[test]
fn kurodoko() {
    agree_with_brute_force(pencil_puzzles::kurodoko, 200);
}

#[test]
fn cave() {
    agree_with_brute_force(pencil_puzzles::cave, 200);
}

#[test]
fn lits() {
    agree_with_brute_force(pencil_puzzles::lits, 200);
}

#[test]
fn norinori() {
    agree_with_brute_force(pencil_puzzles::norinori, 200);
}

#[test]
fn tapa() {
    agree_with_brute_force(pencil_puzzles::tapa, 200);
}

#[test]
fn yin_yang() {
    agree_with_brute_force(pencil_puzzles::yin_yang, 200);
}

#[test]
fn akari() {
    agree_with_brute_force(pencil_puzzles::akari, 200);
}

#[test]
fn star_battle() {
    agree_with_brute_force(pencil_puzzles::star_battle, 200);
}

#[test]
fn two_star_battle() {
    agree_with_brute_force(pencil_puzzles::two_star_battle, 20);
}

#[test]
fn tents() {
    agree_with_brute_force(pencil_puzzles::tents, 200);
}

#[test]
fn slant() {
    agree_with_brute_force(pencil_puzzles::slant, 200);
}

#[test]
fn fillomino() {
    agree_with_brute_force(pencil_puzzles::fillomino, 200);
}

#[test]
fn suguru() {
    agree_with_brute_force(pencil_puzzles::suguru, 200);
}

#[test]
fn ripple_effect() {
    agree_with_brute_force(pencil_puzzles::ripple_effect, 200);
}

#[test]
fn easy_as_abc() {
    agree_with_brute_force(pencil_puzzles::easy_as_abc, 200);
}

#[test]
fn yajilin() {
    agree_with_brute_force(pencil_puzzles::yajilin, 200);
}

#[test]
fn country_road() {
    agree_with_brute_force(pencil_puzzles::country_road, 200);
}

#[test]
fn simple_loop() {
    agree_with_brute_force(pencil_puzzles::simple_loop, 200);
}

#[test]
fn hashi() {
    agree_with_brute_force(pencil_puzzles::hashi, 200);
}

#[test]
fn shikaku() {
    agree_with_brute_force(pencil_puzzles::shikaku, 200);
}

#[test]
fn galaxies() {
    agree_with_brute_force(pencil_puzzles::galaxies, 200);
}
