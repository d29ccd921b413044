//! How far each anchor's island can get with the cells that it still lacks, keeping clear of the other islands.

use super::area::Node;
use super::islands::Islands;
use super::{Argued, Deduction, Fault, Why};

/// A person would not work through the options of an island that can reach more cells than this.
const MOST_ROOM: usize = 60;

/// Which anchored islands could take a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    Any,
    Only(usize),
    Nobody,
}

/// An island that may grow, or an anchor that is not yet known to be present.
struct Source<'a> {
    island: Option<usize>,
    cells: &'a [Node],
    /// The most cells that it can add.
    steps: usize,
    /// The fewest that it must.
    missing: usize,
}

struct Flood<'a> {
    islands: &'a Islands<'a>,
    claims: Vec<Claim>,
    /// The last spread that got to each cell.
    seen_in: Vec<u32>,
    spreads: u32,
    /// The cells that the last spread added, nearest first.
    reached: Vec<Node>,
    /// The groups without an anchor that the spread has touched, each after the step at which it has paid for them.
    joining: Vec<(usize, usize)>,
    /// A spread stops once it has this many cells.
    enough: usize,
    /// If not empty, one more than the most steps that any spread had left at each cell. A spread with no more stops there.
    steps_left: Vec<usize>,
}

impl<'a> Flood<'a> {
    fn new(islands: &'a Islands) -> Self {
        let Islands { area, groups, .. } = islands;
        let at_first = |(state, &is_anchor): (&Option<bool>, &bool)| match is_anchor || *state == Some(false) {
            true => Claim::Nobody,
            false => Claim::Any,
        };
        let mut claims: Vec<Claim> = groups.states.iter().zip(&area.is_anchor).map(at_first).collect();
        for &node in &groups.members {
            let Some(id) = groups.of(node).filter(|&id| islands.all[id].is_anchored) else { continue };
            claims[node] = Claim::Nobody;
            for &next in &area.neighbours[node] {
                let is_free = claims[next] == Claim::Any || claims[next] == Claim::Only(id);
                claims[next] = if is_free { Claim::Only(id) } else { Claim::Nobody };
            }
        }
        Self {
            islands,
            seen_in: vec![0; claims.len()],
            claims,
            spreads: 0,
            reached: Vec::new(),
            joining: Vec::new(),
            enough: usize::MAX,
            steps_left: Vec::new(),
        }
    }

    /// Finds the cells that a source can add without using those that are `barred`, and says how many there are.
    fn spread(&mut self, source: &Source, barred: &[Node]) -> usize {
        self.spreads += 1;
        self.reached.clear();
        barred.iter().for_each(|&node| self.seen_in[node] = self.spreads);
        self.joining.clear();
        let mut done = 0;
        for step in 1..=source.steps {
            let front = done..self.reached.len();
            done = front.end;
            if step == 1 {
                source.cells.iter().for_each(|&node| self.step_from(node, step, source));
            } else if front.is_empty() && self.joining.is_empty() || done >= self.enough {
                break;
            }
            front.for_each(|at| self.step_from(self.reached[at], step, source));
            for (_, group) in self.joining.extract_if(.., |&mut (paid_at, _)| paid_at == step) {
                self.reached.extend(self.islands.groups.cells_of(group));
            }
        }
        self.reached.len()
    }

    fn step_from(&mut self, node: Node, step: usize, source: &Source) {
        for &next in &self.islands.area.neighbours[node] {
            let may_take = match self.claims[next] {
                Claim::Any => true,
                Claim::Only(id) => source.island == Some(id),
                Claim::Nobody => false,
            };
            if !may_take || self.seen_in[next] == self.spreads {
                continue;
            }
            let Some(group) = self.islands.groups.of(next) else {
                self.seen_in[next] = self.spreads;
                let left = source.steps - step + 1;
                if self.steps_left.get_mut(next).is_none_or(|most| std::mem::replace(most, left.max(*most)) < left) {
                    self.reached.push(next);
                }
                continue;
            };
            // An island that takes one cell of a group takes them all.
            let cells = self.islands.groups.cells_of(group);
            cells.iter().for_each(|&cell| self.seen_in[cell] = self.spreads);
            self.joining.push((step + cells.len() - 1, group));
        }
    }

    /// Whether a source can add all that it lacks without the cells that are `barred`.
    fn has_room(&mut self, source: &Source, barred: &[Node]) -> bool {
        self.enough = source.missing;
        let has_room = source.missing == 0 || self.spread(source, barred) >= source.missing;
        self.enough = usize::MAX;
        has_room
    }

    /// Fails if an island has too little room.
    fn check_room(&mut self, sources: &[Source]) -> Result<(), Fault> {
        let cramped = sources.iter().find(|source| !self.has_room(source, &[])).and_then(|source| source.island);
        cramped.map_or(Ok(()), |id| Err(Fault::Cramped(self.islands.all[id].name)))
    }

    /// How many sources can get to each cell. Fails if a present cell has no island.
    fn owners(&mut self, sources: &[Source]) -> Result<Vec<u32>, Fault> {
        let mut owners = vec![0; self.claims.len()];
        for source in sources {
            self.spread(source, &[]);
            source.cells.iter().chain(&self.reached).for_each(|&node| owners[node] += 1);
        }
        match self.islands.groups.members.iter().find(|&&node| owners[node] == 0) {
            Some(&node) => Err(Fault::Unreached(node)),
            None => Ok(owners),
        }
    }
}

fn open_anchors(islands: &Islands) -> Vec<Node> {
    islands.groups.open().filter(|&node| islands.area.is_anchor[node]).collect()
}

fn sources<'a>(islands: &'a Islands, open_anchors: &'a [Node]) -> Vec<Source<'a>> {
    let mut sources = Vec::new();
    for (id, island) in islands.all.iter().enumerate() {
        if island.is_anchored {
            let cells = islands.groups.cells_of(id);
            let missing = islands.missing(id);
            let steps = missing.unwrap_or(usize::MAX);
            sources.push(Source { island: Some(id), cells, steps, missing: missing.unwrap_or(0) });
        }
    }
    for cells in open_anchors.chunks(1) {
        let steps = islands.area.sizes[cells[0]].map_or(usize::MAX, |size| size - 1);
        sources.push(Source { island: None, cells, steps, missing: 0 });
    }
    sources
}

/// A cell that no island can get to is absent.
pub(super) fn out_of_reach(islands: &Islands) -> Argued {
    let open_anchors = open_anchors(islands);
    let mut sources = sources(islands, &open_anchors);
    let mut flood = Flood::new(islands);
    flood.check_room(&sources)?;
    // One owner is enough, so the islands that get furthest go first and spare the others most of their search.
    sources.sort_by_key(|source| std::cmp::Reverse(source.steps));
    flood.steps_left = vec![0; flood.claims.len()];
    let owners = flood.owners(&sources)?;
    let unreached = islands.groups.open().filter(|&node| owners[node] == 0);
    Ok(unreached.map(|node| Deduction { node, present: false, why: Why::OutOfReach }).collect())
}

/// The cells that an island takes however it grows, and those that it touches but cannot take.
pub(super) fn room(islands: &Islands, wanted: &dyn Fn(Node) -> bool) -> Argued {
    let Islands { area, groups, .. } = islands;
    let open_anchors = open_anchors(islands);
    let sources = sources(islands, &open_anchors);
    let mut flood = Flood::new(islands);
    flood.check_room(&sources)?;
    let owners = flood.owners(&sources)?;
    let mut found = Vec::new();
    for source in &sources {
        let Some(id) = source.island.filter(|_| source.missing <= MOST_ROOM) else { continue };
        flood.enough = MOST_ROOM + 1;
        let is_too_wide = flood.spread(source, &[]) > MOST_ROOM;
        flood.enough = usize::MAX;
        if is_too_wide {
            continue;
        }
        let name = islands.all[id].name;
        let room = flood.reached.clone();
        let is_open = |node: &Node| groups.states[*node].is_none();
        let strays: Vec<Node> = room.iter().copied().filter(|node| !is_open(node) && owners[*node] == 1).collect();
        for node in room.iter().copied().filter(|node| is_open(node) && wanted(*node)) {
            if !flood.has_room(source, &[node]) {
                found.push(Deduction { node, present: true, why: Why::Room(name) });
                continue;
            }
            if !strays.is_empty() {
                flood.spread(source, &[node]);
            }
            if let Some(&far) = strays.iter().find(|far| !flood.reached.contains(far)) {
                found.push(Deduction { node, present: true, why: Why::Way(name, far) });
            }
        }
        let mut rim: Vec<Node> = room.iter().flat_map(|&node| &area.neighbours[node]).copied().collect();
        rim.retain(|node| is_open(node) && wanted(*node) && !room.contains(node));
        rim.sort_unstable();
        rim.dedup();
        for node in rim {
            if !flood.has_room(source, &area.neighbours[node]) {
                found.push(Deduction { node, present: false, why: Why::Bordered(name) });
            }
        }
    }
    Ok(found)
}
