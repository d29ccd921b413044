//! Cells of which each two are in one relation, such as a triangle of whispers, hold one of few sets of digits.
//! The list of those sets sees far more than the pairs do.

use crate::{Grid, Value, ValueSet};
use gridpuzzle_model::constraint::digits;
use gridpuzzle_model::{DigitRule, PairTable, Primitive, Spec, Var};

/// With more sets than this, or more digits, the list seldom prunes.
const MOST_SETS: usize = 48;
const MOST_DIGITS: usize = 16;
const LARGEST_CLIQUE: usize = 8;
/// Further relations are left alone, since each pair is compared with them all.
const MOST_RELATIONS: usize = 16;

pub(crate) fn imply(grid: &Grid, spec: &mut Spec) {
    let all = grid.digits();
    if all.len() > MOST_DIGITS {
        return;
    }
    let mut implied = Vec::new();
    for (table, mut edges) in relations(spec, all) {
        edges.sort_unstable();
        for clique in cliques(&edges) {
            let mut sets = Vec::new();
            list_sets(table, all.bits(), clique.len(), 0, &mut sets);
            implied.extend((sets.len() <= MOST_SETS).then(|| digits(clique, DigitRule::OneOfSets(sets.into()))));
        }
    }
    if !implied.is_empty() {
        spec.imply().each(implied);
    }
}

/// Each symmetric table that keeps digits apart, with its pairs both ways round.
fn relations(spec: &Spec, all: ValueSet) -> Vec<(&PairTable, Vec<[Var; 2]>)> {
    let mut relations: Vec<(&PairTable, Vec<[Var; 2]>)> = Vec::new();
    for statement in spec.statements() {
        let Primitive::Digits { variables, rule: DigitRule::Pair(table) } = &statement.primitive else { continue };
        let both_ways = [[variables[0], variables[1]], [variables[1], variables[0]]];
        match relations.iter().position(|(known, _)| std::ptr::eq(*known, &**table) || *known == &**table) {
            Some(known) => relations[known].1.extend(both_ways),
            None if relations.len() < MOST_RELATIONS => relations.push((table, both_ways.into())),
            None => {}
        }
    }
    relations.retain(|(table, edges)| {
        let suits = |a| !table.contains(a, a) && all.iter().all(|b| table.contains(a, b) == table.contains(b, a));
        edges.len() >= 6 && all.iter().all(suits)
    });
    relations
}

/// Grows a clique from each edge that is in none yet, and keeps those of three or more. The edges are sorted.
fn cliques(edges: &[[Var; 2]]) -> Vec<Vec<Var>> {
    let mut is_covered = vec![false; edges.len()];
    let mut cliques = Vec::new();
    for (index, &[first, second]) in edges.iter().enumerate().filter(|(_, [first, second])| first < second) {
        if is_covered[index] {
            continue;
        }
        let mut clique = vec![first, second];
        let from_first = edges[edges.partition_point(|edge| edge[0] < first)..].iter();
        for &[_, other] in from_first.take_while(|edge| edge[0] == first) {
            let joins = |&member: &Var| member != other && edges.binary_search(&[member, other]).is_ok();
            if clique.len() < LARGEST_CLIQUE && clique.iter().all(joins) {
                clique.push(other);
            }
        }
        if clique.len() > 2 {
            let inner = clique.iter().flat_map(|&a| clique.iter().map(move |&b| [a, b]));
            inner.filter_map(|edge| edges.binary_search(&edge).ok()).for_each(|edge| is_covered[edge] = true);
            cliques.push(clique);
        }
    }
    cliques
}

/// Appends `chosen` with each `count` digits of the pool that go together, until there are too many sets.
fn list_sets(table: &PairTable, mut pool: u128, count: usize, chosen: u128, sets: &mut Vec<u128>) {
    if count == 0 {
        return sets.push(chosen);
    }
    while pool != 0 && sets.len() <= MOST_SETS {
        let digit = pool.trailing_zeros();
        pool &= pool - 1;
        list_sets(table, pool & table.row(digit as Value), count - 1, chosen | 1 << digit, sets);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Clue, ClueKind, Family};

    fn implied_by(line: &[(u16, u16)]) -> Vec<Primitive> {
        let clue = Clue::new(ClueKind::Whispers(4), line.iter().map(|&(row, column)| Cell { row, column }));
        let grid = Grid::builder(Family::Sudoku, 9, 9).clues([clue]).build().unwrap();
        let mut spec = grid.spec();
        let stated = spec.statements().len();
        imply(&grid, &mut spec);
        spec.statements()[stated..].iter().map(|statement| statement.primitive.clone()).collect()
    }

    #[test]
    fn a_triangle_of_dutch_whispers_holds_1_5_and_9() {
        let [Primitive::Digits { variables, rule }] = &implied_by(&[(0, 0), (0, 1), (1, 0), (0, 0)])[..] else {
            panic!("one statement should follow");
        };
        assert_eq!(variables.len(), 3);
        assert_eq!(*rule, DigitRule::OneOfSets([1 << 1 | 1 << 5 | 1 << 9].into()));
        assert_eq!(implied_by(&[(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]), []);
    }
}
