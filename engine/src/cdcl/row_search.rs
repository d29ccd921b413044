//! A scout for Latin squares, by negotiated congestion.
//!
//! Some houses that share no word, the rows, always hold each value once. In the others a value gets dearer while it
//! is there twice and cheaper while it is missing, and a row that can mend that is dealt again the cheapest way.

use super::hungarian::cheapest_matching;
use crate::bits::{self, Mask};
use crate::filter::LocalSearch;
use crate::lists::Lists;
use crate::plan::Plan;
use crate::store::{Literal, NONE, Word};
use rand::{Rng, SeedableRng, seq::IteratorRandom};
use rand_pcg::Pcg32;
use std::collections::HashSet;

/// A lone fault changes its toll by this much in a round, where a second holder costs 1. Each of many changes it less.
const TOLL_STEP: f32 = 0.45;
/// What is left of a toll after a round.
const TOLL_KEPT: f32 = 0.95;
/// A random part of each price.
const NOISE: f32 = 0.15;
/// A toll that makes a solution break up.
const KICK: f32 = 2.0;

/// A value in a house that is no row: 64 times the house's number, and the value's bit.
type Slot = usize;

pub struct RowSearch {
    root: Vec<Mask>,
    /// The open words of each row, and of each other house.
    rows: Lists<Word>,
    columns: Lists<Word>,
    /// For each open word, its row and its other house.
    houses: Vec<[u32; 2]>,
    /// For each word, its value. Empty until its row is first dealt.
    values: Vec<Mask>,
    /// The slots that an open word must fill.
    slots: Vec<Slot>,
    holders: Vec<u8>,
    tolls: Vec<f32>,
    /// For each word of the row being dealt, the price of each value.
    prices: Vec<[f32; 64]>,
    /// The solutions that it has handed out.
    found: HashSet<Vec<Mask>>,
    random: Pcg32,
    work: u64,
}

impl RowSearch {
    /// `None` unless each open word lies in one row and one other house. The model must be all houses.
    pub fn new(plan: &Plan, root: &[Mask]) -> Option<Self> {
        let (mut houses, mut lists) = (vec![[NONE; 2]; root.len()], [Lists::default(), Lists::default()]);
        let mut scopes: Vec<u32> = plan.houses.iter().flatten().copied().collect();
        scopes.sort_unstable();
        scopes.dedup();
        for scope in scopes {
            let open = plan.scopes[scope].iter().copied().filter(|&word| !bits::is_fixed(root[word as usize]));
            let kind = (0..2).find(|&kind| open.clone().all(|word| houses[word as usize][kind] == NONE))?;
            let index = lists[kind].push(open.clone());
            open.for_each(|word| houses[word as usize][kind] = index);
        }
        houses
            .iter()
            .zip(root)
            .all(|(houses, &domain)| bits::is_fixed(domain) || !houses.contains(&NONE))
            .then_some(())?;
        let [rows, columns] = lists;
        let wanted = |words: &[Word]| words.iter().fold(0, |union, &word| union | root[word as usize]);
        let slots = columns
            .iter()
            .enumerate()
            .flat_map(|(house, words)| bits::ones(wanted(words)).map(move |bit| 64 * house + bit));
        let mut shuffles = Self {
            root: root.to_vec(),
            houses,
            values: vec![0; root.len()],
            slots: slots.collect(),
            holders: vec![0; 64 * columns.len()],
            tolls: vec![0.0; 64 * columns.len()],
            prices: vec![[0.0; 64]; 64],
            found: HashSet::new(),
            random: Pcg32::seed_from_u64(0),
            work: 0,
            rows,
            columns,
        };
        (0..shuffles.rows.len() as u32).try_for_each(|row| shuffles.deal(row))?;
        Some(shuffles)
    }

    /// `None` if the row's words cannot all differ.
    fn deal(&mut self, row: u32) -> Option<()> {
        let (words, mut domains) = (&self.rows[row], [0; 64]);
        for ((&word, prices), domain) in words.iter().zip(&mut self.prices).zip(&mut domains) {
            let first_slot = 64 * self.houses[word as usize][1] as usize;
            bits::ones(self.values[word as usize]).for_each(|bit| self.holders[first_slot + bit] -= 1);
            *domain = self.root[word as usize];
            for bit in bits::ones(*domain) {
                let (toll, is_taken) = (self.tolls[first_slot + bit], self.holders[first_slot + bit] > 0);
                prices[bit] = toll + f32::from(is_taken) + NOISE * self.random.random::<f32>();
            }
        }
        self.work += 5 * words.len() as u64;
        for (&word, bit) in words.iter().zip(cheapest_matching(&domains[..words.len()], &self.prices)?) {
            self.values[word as usize] = 1 << bit;
            self.holders[64 * self.houses[word as usize][1] as usize + usize::from(bit)] += 1;
        }
        Some(())
    }

    /// Deals again a row that holds the slot's value, or that could if none does.
    fn mend(&mut self, slot: Slot) -> Option<()> {
        let masks = if self.holders[slot] == 0 { &self.root } else { &self.values };
        let able = self.columns[slot as u32 / 64].iter().filter(|&&word| masks[word as usize] >> (slot % 64) & 1 == 1);
        let word = *able.choose(&mut self.random)?;
        self.deal(self.houses[word as usize][0])
    }
}

impl LocalSearch for RowSearch {
    fn explore(&mut self, ticks: u64) -> Option<Vec<Literal>> {
        let (until, mut faults) = (self.work + ticks, Vec::new());
        while self.work < until {
            self.work += 1 + self.slots.len() as u64 / 16;
            faults.clear();
            faults.extend(self.slots.iter().copied().filter(|&slot| self.holders[slot] != 1));
            if faults.is_empty() {
                if self.found.insert(self.values.clone()) {
                    let literals = self.values.iter().zip(0..).map(|(&values, word)| Literal { word, values });
                    return Some(literals.collect());
                }
                let slot = *self.slots.iter().choose(&mut self.random)?;
                self.tolls[slot] += KICK;
                self.mend(slot);
            }
            let step = TOLL_STEP / (faults.len() as f32).sqrt().sqrt();
            self.tolls.iter_mut().for_each(|toll| *toll *= TOLL_KEPT);
            for &slot in &faults {
                if self.holders[slot] != 1 {
                    self.mend(slot);
                    self.tolls[slot] += step * (f32::from(self.holders[slot]) - 1.0);
                }
            }
        }
        None
    }

    fn share(&self) -> f32 {
        1.0
    }
}

#[test]
fn it_finds_different_squares_that_keep_the_givens() {
    use crate::{Model, rules::AtMostOnce};
    const SIDE: usize = 9;
    let mut model = Model::new(0);
    let cells: Vec<_> = (0..SIDE * SIDE).map(|_| model.variable(0..=SIDE as u16 - 1)).collect();
    let rows = (0..SIDE).map(|row| cells[row * SIDE..][..SIDE].to_vec());
    let lines: Vec<Vec<_>> =
        rows.chain((0..SIDE).map(|column| cells[column..].iter().copied().step_by(SIDE).collect())).collect();
    lines.iter().for_each(|line| model.add(AtMostOnce::new(line.iter().copied())));
    (0..SIDE * SIDE).step_by(4).for_each(|at| model.restrict(cells[at], [((at / SIDE + at) % SIDE) as u16]));
    let (plan, store) = Plan::prepare(model, &crate::Config::default()).unwrap().unwrap();
    let mut scout = RowSearch::new(&plan, &store.domains).unwrap();
    let squares = [(); 3].map(|()| scout.explore(1 << 22).expect("a solution"));
    assert!(squares[0] != squares[1] && squares[1] != squares[2] && squares[0] != squares[2]);
    for square in squares {
        let value = |cell: &crate::Var| {
            let root = store.domains[cell.index()];
            if bits::is_fixed(root) { root } else { square[cell.index()].values & root }
        };
        assert!(lines.iter().all(|line| bits::once_and_twice(line.iter().map(value)) == ((1 << SIDE) - 1, 0)));
    }
}
