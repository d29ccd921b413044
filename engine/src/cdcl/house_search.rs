//! Local search for a model in which every open word lies in two houses, by negotiated congestion.
//!
//! Some houses that share no word, the *rows*, always hold each value once. The resources are the values of the other
//! houses, the *columns*. A repair deals a whole row again, by the cheapest matching.

use super::hungarian::cheapest_matching;
use crate::bits::{self, Mask};
use crate::lists::Lists;
use crate::model::Kind;
use crate::negotiation::{Assignment, Negotiation, Prices};
use crate::plan::Plan;
use crate::store::{Literal, NONE, Word};
use rand::seq::IteratorRandom;

const ROW: usize = 0;
const COLUMN: usize = 1;

/// A resource is numbered 64 times its column, plus its value's bit.
pub struct Rows {
    root: Vec<Mask>,
    /// The open words of each row, and of each column.
    lines: [Lists<Word>; 2],
    /// For each open word, its row and its column.
    lines_of: Vec<[u32; 2]>,
    /// For each word, its value. Empty until its row is first dealt.
    values: Vec<Mask>,
    /// For each resource.
    loads: Vec<u8>,
    /// For each word of the row being dealt, the price of each value.
    price_table: Vec<[f32; 64]>,
}

/// `None` unless each open word lies in one row and one column. The model must be all houses.
pub fn new(plan: &Plan, root: &[Mask]) -> Option<Negotiation<Rows>> {
    let mut rows = Rows::new(plan, root)?;
    let mut resources = Vec::new();
    for (words, column) in rows.lines[COLUMN].iter().zip(0u32..) {
        let values = words.iter().fold(0, |union, &word| union | root[word as usize]);
        resources.extend(bits::ones(values).map(|bit| 64 * column + bit as u32));
    }
    let mut prices = Prices::new::<Rows>(rows.loads.len());
    for row in 0..rows.lines[ROW].len() as u32 {
        rows.deal(row, &mut prices)?;
    }
    Some(Negotiation::new(rows, resources, prices, 1.0))
}

impl Rows {
    fn new(plan: &Plan, root: &[Mask]) -> Option<Self> {
        let houses = plan.propagators.iter().filter(|propagator| matches!(propagator.kind, Kind::House(_)));
        // In the order of posting, which tends to keep rows together.
        let mut scopes: Vec<u32> = houses.map(|house| house.scope).collect();
        scopes.sort_unstable();
        let mut lines = [Lists::default(), Lists::default()];
        let mut lines_of = vec![[NONE; 2]; root.len()];
        for scope in scopes {
            let open = plan.scopes[scope].iter().copied().filter(|&word| !bits::is_fixed(root[word as usize]));
            let is_free = |&way: &usize| open.clone().all(|word| lines_of[word as usize][way] == NONE);
            let way = [ROW, COLUMN].into_iter().find(is_free)?;
            let line = lines[way].push(open.clone());
            for word in open {
                let is_repeated = lines_of[word as usize][way] == line;
                if is_repeated {
                    return None;
                }
                lines_of[word as usize][way] = line;
            }
        }
        let lacks_a_line = |(lines, &domain): (&[u32; 2], &Mask)| !bits::is_fixed(domain) && lines.contains(&NONE);
        let has_a_long_line = lines.iter().flat_map(Lists::iter).any(|line| line.len() > 64);
        if has_a_long_line || lines_of.iter().zip(root).any(lacks_a_line) {
            return None;
        }
        Some(Self {
            root: root.to_vec(),
            values: vec![0; root.len()],
            loads: vec![0; 64 * lines[COLUMN].len()],
            price_table: vec![[0.0; 64]; 64],
            lines,
            lines_of,
        })
    }

    /// `None` if the row's words cannot all differ, which its first deal finds out.
    fn deal(&mut self, row: u32, prices: &mut Prices) -> Option<()> {
        let words = &self.lines[ROW][row];
        let first_resource = |word: Word| 64 * self.lines_of[word as usize][COLUMN] as usize;
        let mut domains = [0; 64];
        for (place, &word) in words.iter().enumerate() {
            let first = first_resource(word);
            for bit in bits::ones(self.values[word as usize]) {
                self.loads[first + bit] -= 1;
            }
            domains[place] = self.root[word as usize];
            for bit in bits::ones(domains[place]) {
                self.price_table[place][bit] = prices.of(first + bit, self.loads[first + bit] > 0);
            }
        }
        for (&word, bit) in words.iter().zip(cheapest_matching(&domains[..words.len()], &self.price_table)?) {
            self.values[word as usize] = 1 << bit;
            self.loads[first_resource(word) + usize::from(bit)] += 1;
        }
        Some(())
    }
}

impl Assignment for Rows {
    type Choice = Mask;

    const TOLL_STEP: f32 = 0.45;
    const TOLL_KEPT: f32 = 0.95;
    const NOISE: f32 = 0.15;

    fn load(&self, resource: u32) -> usize {
        self.loads[resource as usize].into()
    }

    /// Deals again a row that holds the resource's value, or that could if none does.
    fn repair(&mut self, resource: u32, prices: &mut Prices) -> u64 {
        let masks = if self.load(resource) == 0 { &self.root } else { &self.values };
        let value = 1 << (resource % 64);
        let able = self.lines[COLUMN][resource / 64].iter().filter(|&&word| masks[word as usize] & value != 0);
        let Some(&word) = able.choose(&mut prices.random) else { return 0 };
        let row = self.lines_of[word as usize][ROW];
        self.deal(row, prices);
        5 * self.lines[ROW][row].len() as u64
    }

    fn choices(&self) -> &[Mask] {
        &self.values
    }

    fn literals(&self) -> Option<Vec<Literal>> {
        Some(self.values.iter().zip(0..).map(|(&values, word)| Literal { word, values }).collect())
    }
}

#[test]
fn it_finds_different_squares_that_keep_the_givens() {
    use crate::filter::LocalSearch;
    use crate::{Config, Model, Var, rules::AtMostOnce};
    const SIDE: usize = 9;
    let mut model = Model::new(0);
    let cells: Vec<Var> = (0..SIDE * SIDE).map(|_| model.variable(0..=SIDE as u16 - 1)).collect();
    let rows = cells.chunks(SIDE).map(<[Var]>::to_vec);
    let columns = (0..SIDE).map(|column| cells[column..].iter().copied().step_by(SIDE).collect());
    let lines: Vec<Vec<Var>> = rows.chain(columns).collect();
    for line in &lines {
        model.add(AtMostOnce::new(line.iter().copied()));
    }
    for at in (0..SIDE * SIDE).step_by(4) {
        model.restrict(cells[at], [((at / SIDE + at) % SIDE) as u16]);
    }
    let (plan, store) = Plan::prepare(model, &Config::default()).unwrap().unwrap();
    let mut search = new(&plan, &store.domains).unwrap();
    let squares = [(); 3].map(|()| search.explore(1 << 22).expect("a solution"));
    assert!(squares[0] != squares[1] && squares[1] != squares[2] && squares[0] != squares[2]);
    for square in squares {
        let value = |cell: &Var| {
            let root = store.domains[cell.index()];
            if bits::is_fixed(root) { root } else { square[cell.index()].values & root }
        };
        assert!(lines.iter().all(|line| bits::once_and_twice(line.iter().map(value)) == ((1 << SIDE) - 1, 0)));
    }
}

#[test]
fn it_declines_a_house_that_names_a_word_twice() {
    use crate::{Config, Model, rules::AtLeastOnce};
    let suits = |first_house: &[usize]| {
        let mut model = Model::new(0);
        let cells = [(); 4].map(|()| model.variable(0..=2));
        for house in [first_house, &[2, 3], &[0, 2], &[1, 3]] {
            model.add(AtLeastOnce::new(house.iter().map(|&cell| cells[cell]), [0]));
        }
        let (plan, store) = Plan::prepare(model, &Config::default()).unwrap().unwrap();
        new(&plan, &store.domains).is_some()
    };
    assert!(suits(&[0, 1]) && !suits(&[0, 0, 1]));
}
