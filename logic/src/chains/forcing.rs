//! Forcing chains: from each candidate of a cell, or each place of a digit in a house, a plain chain rules out the same
//! candidate. They are found backwards, by assuming that candidate and seeing which cell or house it empties.

use super::graph::{Graph, Walk};
use super::wording::implications;
use crate::rating::for_length;
use crate::search::{Flow, GO_ON, Search, Story, Tie, View};
use crate::snapshot::{Mark, bits};

/// Candidates of which one is true.
struct Choice {
    options: Vec<usize>,
    /// The house, unless they are those of a cell.
    house: Option<usize>,
}

fn choices(view: &View, graph: &Graph) -> Vec<Choice> {
    let of_cell =
        |var| Choice { options: view.board.marks(var).map(|mark| graph.single(view, mark)).collect(), house: None };
    let mut choices: Vec<Choice> = view.board.open_vars().map(of_cell).collect();
    for (id, house) in view.model.houses() {
        for (bit, &places) in view.places(id).iter().enumerate().filter(|&(_, &places)| places != 0) {
            let options = bits(places).map(|place| graph.single(view, Mark { var: house.vars[place], bit })).collect();
            choices.push(Choice { options, house: Some(id) });
        }
    }
    choices.retain(|choice| choice.options.len() > 2);
    choices
}

pub(crate) fn forcing(search: &mut Search) -> Flow {
    let (view, graph) = (search.view, Graph::of(search.view));
    let choices = choices(view, graph);
    let mut part_of = vec![Vec::new(); graph.singles];
    for (id, choice) in choices.iter().enumerate() {
        choice.options.iter().for_each(|&option| part_of[option].push(id));
    }
    // For each choice: the target last tried, the options ruled out, and the length of their chains.
    let mut tally = vec![(usize::MAX, 0, 0); choices.len()];
    let (mut walk, mut trues, mut falses) = (Walk::new(graph), Vec::new(), Vec::new());
    for target in 0..graph.singles {
        if search.memory.is_witnessed(graph.mark(target)) {
            continue;
        }
        search.tick()?;
        walk.begin(target, true);
        trues.clear();
        trues.push(target);
        for length in (2..).step_by(2) {
            if trues.is_empty() || search.floor + for_length(length + 4) >= search.limit {
                break;
            }
            for from in trues.drain(..) {
                falses.extend(graph.weak_singles(from).iter().copied().filter(|&to| walk.reach(to, false, from)));
            }
            for from in falses.drain(..) {
                for &id in &part_of[from] {
                    let (_, out, total) = if tally[id].0 == target { tally[id] } else { (target, 0, 0) };
                    tally[id] = (target, out + 1, total + length);
                    if out + 1 == choices[id].options.len() {
                        let rating = search.floor + for_length(total + length);
                        search
                            .eliminate(rating, vec![graph.mark(target)], || story(view, graph, &walk, &choices[id]))?;
                    }
                }
                let strong = graph.nodes[from].strong.iter().map(|link| link.to);
                trues.extend(strong.filter(|&to| to < graph.singles && walk.reach(to, true, from)));
            }
        }
    }
    GO_ON
}

fn story(view: &View, graph: &Graph, walk: &Walk, choice: &Choice) -> Story {
    let (model, first) = (view.model, graph.mark(choice.options[0]));
    let text = match choice.house {
        Some(id) => {
            format!(
                "Wherever {} goes in {}, a chain leads to the same end",
                model.number(first.bit),
                model.groups[id].name
            )
        }
        None => format!("Whatever {} holds, a chain leads to the same end", model.key(first.var)),
    };
    let mut story = Story::new(text, choice.options.iter().map(|&option| graph.mark(option)).collect());
    for &option in &choice.options {
        let nodes: Vec<usize> = walk.back_from(option, false).collect();
        story.proof.push(implications(view, graph, &nodes, true));
        let chain: Vec<Mark> = nodes.into_iter().map(|node| graph.mark(node)).collect();
        let link =
            |(at, two): (usize, &[Mark])| Tie::of_chain(vec![two[0]], vec![two[1]], at % 2 == 1, story.proof.len() - 1);
        let links: Vec<Tie> = chain.windows(2).enumerate().map(link).collect();
        story.links.extend(links);
        story.cells.extend(chain.iter().map(|mark| mark.var));
    }
    story
}
