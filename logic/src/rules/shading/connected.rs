//! The present cells must all be joined, so nothing may cut some off from the others.

use super::area::{Area, Groups, Node};
use super::{Argued, Deduction, Fault, Why};

/// A group that is not yet joined to the others takes its only way out.
pub(super) fn only_exits(groups: &Groups) -> Vec<Deduction> {
    let cornered = groups.all.iter().filter(|group| group.exits == 1 && groups.all.len() > 1);
    cornered.map(|group| Deduction { node: group.last_exit, present: true, why: Why::OnlyExit(group.first) }).collect()
}

/// A cell on the path of a depth-first search.
struct Visit {
    node: Node,
    /// How many of its neighbours have been looked at.
    looked_at: usize,
    /// The earliest cell that its subtree touches.
    low: u32,
    /// A present cell of its subtree.
    present: Option<Node>,
}

/// The cut vertices between present cells (by Hopcroft and Tarjan's search), and the cells that cannot be reached.
pub(super) fn cuts(area: &Area, groups: &Groups) -> Argued {
    let mut found = Vec::new();
    let Some(root) = groups.all.iter().max_by_key(|group| group.size).map(|group| group.first) else {
        return Ok(found);
    };
    let mut order = vec![0; groups.states.len()];
    let mut visited = 1;
    order[root] = visited;
    let mut path = vec![Visit { node: root, looked_at: 0, low: visited, present: Some(root) }];
    while let Some(visit) = path.last_mut() {
        if let Some(&next) = area.neighbours[visit.node].get(visit.looked_at) {
            visit.looked_at += 1;
            if order[next] != 0 {
                visit.low = visit.low.min(order[next]);
            } else if groups.states[next] != Some(false) {
                visited += 1;
                order[next] = visited;
                path.push(Visit { node: next, looked_at: 0, low: visited, present: groups.states[next].map(|_| next) });
            }
            continue;
        }
        let Some(child) = path.pop() else { break };
        let Some(parent) = path.last_mut() else { break };
        parent.low = parent.low.min(child.low);
        parent.present = parent.present.or(child.present);
        if let Some(beyond) = child.present
            && child.low >= order[parent.node]
            && groups.states[parent.node].is_none()
        {
            found.push(Deduction { node: parent.node, present: true, why: Why::Between(beyond, root) });
        }
    }
    let walled_off = groups.open().filter(|&node| order[node] == 0);
    found.extend(walled_off.map(|node| Deduction { node, present: false, why: Why::WalledOff(root) }));
    match groups.all.iter().find(|group| order[group.first] == 0) {
        Some(group) => Err(Fault::CutOff(group.first, root)),
        None => Ok(found),
    }
}
