//! Chains whose links are strong and weak in turn, strong at both ends. One end is true, so whatever is weakly linked
//! to both is false.

use super::graph::{Graph, Strong, Walk};
use super::wording::implications;
use crate::Technique;
use crate::rating::{Tenths, for_length};
use crate::search::{Flow, GO_ON, Search, Story, Tie, View};
use crate::snapshot::Mark;
use gridpuzzle_families::HouseKind;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// X-chain: one digit, with groups.
    OneDigit,
    /// XY-chain: strong within cells, weak between them.
    Bivalue,
    /// Any links between single candidates.
    Single,
    /// Any links.
    Grouped,
}

impl Style {
    fn allows_strong(self, graph: &Graph, link: &Strong) -> bool {
        match self {
            Self::OneDigit => link.house.is_some(),
            Self::Bivalue => link.house.is_none(),
            Self::Single => link.to < graph.singles,
            Self::Grouped => true,
        }
    }

    fn weak(self, graph: &Graph, from: usize) -> impl Iterator<Item = usize> {
        let grouped = matches!(self, Self::OneDigit | Self::Grouped);
        let any_digit = matches!(self, Self::Single | Self::Grouped);
        let linked = if grouped { &graph.nodes[from].weak } else { graph.weak_singles(from) };
        linked.iter().copied().filter(move |&to| any_digit || graph.nodes[to].bit == graph.nodes[from].bit)
    }

    /// The rating of a chain with this many strong links.
    fn rating(self, floor: Tenths, links: usize, grouped: bool) -> Tenths {
        match (self, links) {
            (Self::OneDigit, ..=2) => floor,
            (Self::OneDigit, 3) => 54 + 3 * Tenths::from(grouped),
            (Self::OneDigit, 4) => 58 + 2 * Tenths::from(grouped),
            (Self::OneDigit, _) => 66 + for_length(2 * links + 2) + 7 * Tenths::from(grouped),
            _ => floor + for_length(2 * links + 2),
        }
    }

    /// What the ends of a chain rule out.
    fn eliminations(self, graph: &Graph, first: usize, last: usize) -> Vec<Mark> {
        let by_both = |other: &usize| *other < graph.singles && graph.nodes[last].weak.binary_search(other).is_ok();
        self.weak(graph, first).filter(by_both).map(|other| graph.mark(other)).collect()
    }
}

/// From each node in turn, assumed false, the shortest chain to each candidate that it is weakly linked to.
pub(crate) fn alternating(search: &mut Search, style: Style) -> Flow {
    let (view, graph) = (search.view, Graph::of(search.view));
    let (mut walk, mut target_of) = (Walk::new(graph), vec![usize::MAX; graph.nodes.len()]);
    let (mut falses, mut trues) = (Vec::new(), Vec::new());
    for first in 0..if matches!(style, Style::Bivalue | Style::Single) { graph.singles } else { graph.nodes.len() } {
        let open = |&node: &usize| node < graph.singles && !search.memory.is_witnessed(graph.mark(node));
        if graph.nodes[first].strong.is_empty()
            || style.weak(graph, first).filter(open).map(|node| target_of[node] = first).count() == 0
        {
            continue;
        }
        search.tick()?;
        walk.begin(first, false);
        falses.clear();
        falses.push(first);
        for links in 1.. {
            if falses.is_empty() || style.rating(search.floor, links, false) >= search.limit {
                break;
            }
            for from in falses.drain(..) {
                let strong = graph.nodes[from].strong.iter().filter(|link| style.allows_strong(graph, link));
                trues.extend(strong.map(|link| link.to).filter(|&to| walk.reach(to, true, from)));
            }
            for last in trues.drain(..) {
                let known = falses.len();
                falses.extend(style.weak(graph, last).filter(|&to| walk.reach(to, false, last)));
                if falses[known..].iter().any(|&node| target_of[node] == first) {
                    let chain: Vec<usize> = walk.back_from(last, true).collect();
                    let rating = style.rating(search.floor, links, chain.iter().any(|&node| node >= graph.singles));
                    search
                        .eliminate(rating, style.eliminations(graph, first, last), || story(view, graph, &chain, ""))?;
                }
            }
        }
    }
    GO_ON
}

/// The named chains of two strong links of one digit: skyscraper, two-string kite and empty rectangle.
pub(crate) fn two_links(search: &mut Search) -> Flow {
    let (view, graph) = (search.view, Graph::of(search.view));
    let in_houses = |node: usize| graph.nodes[node].strong.iter().filter_map(|link| Some((link.to, link.house?)));
    for (b, (a, first)) in (0..graph.nodes.len()).flat_map(|b| in_houses(b).map(move |link| (b, link))) {
        for c in Style::OneDigit.weak(graph, b).filter(|&c| c > b && c != a) {
            for (d, second) in in_houses(c).filter(|&(d, _)| d != a && d != b) {
                let chain = [a, b, c, d];
                if name(view, [first, second]) != Some(search.technique) {
                    continue;
                }
                let grouped = chain.iter().any(|&node| node >= graph.singles);
                let rating = if grouped { 43 } else { search.floor };
                search.eliminate(rating, Style::OneDigit.eliminations(graph, a, d), || {
                    story(view, graph, &chain, &format!(" through {}", view.model.groups_text([first, second])))
                })?;
            }
        }
    }
    GO_ON
}

/// The name of a chain whose strong links lie in these houses.
fn name(view: &View, houses: [usize; 2]) -> Option<Technique> {
    use HouseKind::{Column, Region, Row};
    match houses.map(|id| view.model.groups[id].kind) {
        [Row, Row] | [Column, Column] => Some(Technique::Skyscraper),
        [Row, Column] | [Column, Row] => Some(Technique::TwoStringKite),
        [Region, Row | Column] | [Row | Column, Region] => Some(Technique::EmptyRectangle),
        _ => None,
    }
}

/// Tells a chain in Eureka notation: `=` is a strong link and `-` a weak one.
fn story(view: &View, graph: &Graph, chain: &[usize], through: &str) -> Story {
    let mut eureka = String::new();
    for (at, &node) in chain.iter().enumerate() {
        let link = if at == 0 { "" } else { [" - ", " = "][at % 2] };
        eureka +=
            &format!("{link}({}){}", view.model.value_text(graph.mark(node)), view.model.cells_text(graph.cells(node)));
    }
    let links = chain
        .windows(2)
        .enumerate()
        .map(|(at, two)| Tie::of_chain(graph.marks(two[0]), graph.marks(two[1]), at % 2 == 0, 0));
    let premises = chain.iter().flat_map(|&node| graph.marks(node)).collect();
    Story {
        links: links.collect(),
        proof: vec![implications(view, graph, chain, false)],
        ..Story::new(format!("At least one end of the chain {eureka}{through} is true"), premises)
    }
}
