//! A chain as a line of implications.

use super::graph::Graph;
use crate::search::View;
use crate::snapshot::Mark;

/// Such as `r1c1<>2 -> r1c5=2 -> r4c5<>2`. The nodes are true and false in turn.
pub(super) fn implications(view: &View, graph: &Graph, chain: &[usize], first_is_true: bool) -> String {
    let model = view.model;
    let said = |(at, &node): (usize, &usize)| {
        let (cells, mark) = (model.cells_text(graph.cells(node)), graph.mark(node));
        let value = model.value_text(mark);
        match ((at % 2 == 0) == first_is_true, at.checked_sub(1)) {
            (true, _) if node >= graph.singles => format!("one of {cells}={value}"),
            (true, _) => format!("{cells}={value}"),
            (false, None) => format!("{cells}<>{value}"),
            (false, Some(before)) => {
                let clue = forbidding_clue(view, graph.mark(chain[before]), mark);
                format!("{cells}<>{value}{}", clue.map_or(String::new(), |clue| format!(" (by {clue})")))
            }
        }
    };
    chain.iter().enumerate().map(said).collect::<Vec<_>>().join(" -> ")
}

/// The clue that does not allow two candidates together, unless they plainly clash.
fn forbidding_clue(view: &View, a: Mark, b: Mark) -> Option<String> {
    let model = view.model;
    if a.var == b.var || a.bit == b.bit && model.sees(a.var, b.var) {
        return None;
    }
    let mut board = view.board.clone();
    [a, b].into_iter().for_each(|mark| board.row_mut(mark.var)[0] = 1 << mark.bit);
    let mut rules = model.linking.iter().filter(|rule| [a, b].iter().all(|mark| rule.scope().contains(&mark.var)));
    rules.find(|rule| !rule.narrow(&board, &mut Vec::new())).map(|rule| rule.name(model))
}
