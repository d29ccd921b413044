//! One look at a group: its members, the nodes that cannot join it, and how far it can grow.

use super::{FoundRegions, Link, Node, Regions};
use crate::bits::{self, Mask};
use crate::store::{Literal, Word};

const NODES: usize = FoundRegions::MOST_NODES;
/// A group that can reach this many times its size is taken to have room for every value.
const AMPLE: usize = 2;

/// Why a group can be part of no region.
#[derive(Clone, Copy)]
pub enum Fault {
    /// A false link lies between this member and another.
    Parted(Node),
    /// Other members have all the values of this one.
    Exhausted(Node),
    TooLarge,
    /// It cannot reach enough nodes, or all of its members.
    Cramped,
    /// It can reach no node that has this value.
    Lacking(Mask),
}

/// How a node's own group stands to the one that is surveyed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Unknown,
    Member,
    Free,
    Barred,
}

/// A list of different nodes.
pub struct Nodes {
    nodes: [Node; NODES],
    len: usize,
}

impl Nodes {
    const EMPTY: Self = Self { nodes: [0; NODES], len: 0 };

    #[inline(always)]
    fn push(&mut self, node: Node) {
        self.nodes[self.len % NODES] = node;
        self.len += 1;
    }

    pub fn all(&self) -> &[Node] {
        &self.nodes[..self.len]
    }
}

/// What a survey knows of one node.
#[derive(Clone, Copy)]
pub struct Mark {
    pub standing: Standing,
    /// Whether a false link leads to it from a member.
    pub is_parted: bool,
    pub is_reached: bool,
    /// The node from which a true link first led to it, or else itself.
    pub parent: Node,
}

pub struct Survey<'a, D> {
    pub regions: &'a Regions,
    pub domain: D,
    pub marks: [Mark; NODES],
    /// The groups that it has met, end to end. Its own is the first.
    pub grouped: Nodes,
    pub member_count: usize,
    /// The values that members are fixed to.
    pub placed: Mask,
    /// The nodes that could be in its region, nearest first.
    pub reached: Nodes,
    /// Where in that list the nodes begin and end that are one step beyond the members that the first is joined to.
    first_step: std::ops::Range<usize>,
    /// The values of those nodes, and those that two have.
    once: Mask,
    twice: Mask,
}

impl<'a, D: Fn(Word) -> Mask> Survey<'a, D> {
    #[inline(always)]
    pub fn new(regions: &'a Regions, domain: D) -> Self {
        let unmarked = Mark { standing: Standing::Unknown, is_parted: false, is_reached: false, parent: 0 };
        Self {
            regions,
            domain,
            marks: [unmarked; NODES],
            grouped: Nodes::EMPTY,
            member_count: 0,
            placed: 0,
            reached: Nodes::EMPTY,
            first_step: 0..0,
            once: 0,
            twice: 0,
        }
    }

    pub fn members(&self) -> &[Node] {
        &self.grouped.nodes[..self.member_count]
    }

    /// In ticks.
    pub fn work(&self) -> u64 {
        (4 + self.grouped.len + self.reached.len) as u64
    }

    #[inline(always)]
    pub fn mark(&mut self, node: Node) -> &mut Mark {
        &mut self.marks[usize::from(node)]
    }

    #[inline(always)]
    pub fn links(&self, node: Node) -> &'a [Link] {
        &self.regions.links[node.into()]
    }

    #[inline(always)]
    pub fn values(&self, node: Node) -> Mask {
        (self.domain)(self.regions.words[usize::from(node)])
    }

    #[inline(always)]
    pub fn is_true(&self, link: &Link) -> bool {
        (self.domain)(link.literal.word) & !link.literal.values == 0
    }

    #[inline(always)]
    pub fn is_false(&self, link: &Link) -> bool {
        (self.domain)(link.literal.word) & link.literal.values == 0
    }

    /// Appends a node's group to [`Self::grouped`], and returns where it starts.
    #[inline(always)]
    fn flood(&mut self, first: Node, standing: Standing) -> usize {
        let start = self.grouped.len;
        self.grouped.push(first);
        self.mark(first).standing = standing;
        self.mark(first).parent = first;
        let mut next = start;
        while let Some(&node) = self.grouped.all().get(next) {
            next += 1;
            for link in self.links(node) {
                if self.is_true(link) & (self.mark(link.to).standing == Standing::Unknown) {
                    self.grouped.push(link.to);
                    self.mark(link.to).standing = standing;
                    self.mark(link.to).parent = node;
                }
            }
        }
        start
    }

    pub fn placed_in(&self, nodes: &[Node]) -> Mask {
        nodes.iter().fold(0, |placed, &node| placed | bits::if_fixed(self.values(node)))
    }

    /// The first of some nodes that has no value outside `placed`.
    pub fn exhausted_among(&self, nodes: &[Node], placed: Mask) -> Option<Node> {
        nodes.iter().copied().find(|&node| self.values(node) & !placed == 0)
    }

    /// Finds the members, and whether they can be together.
    pub fn gather(&mut self, root: Node) -> Result<(), Fault> {
        self.flood(root, Standing::Member);
        self.member_count = self.grouped.len;
        let mut clashing = 0;
        for place in 0..self.member_count {
            let member = self.grouped.nodes[place];
            let fixed = bits::if_fixed(self.values(member));
            clashing |= self.placed & fixed;
            self.placed |= fixed;
            for link in self.links(member) {
                self.marks[usize::from(link.to)].is_parted |= self.is_false(link);
            }
        }
        for &member in self.members() {
            let values = self.values(member);
            if self.marks[usize::from(member)].is_parted {
                return Err(Fault::Parted(member));
            }
            if values & !if bits::is_fixed(values) { clashing } else { self.placed } == 0 {
                return Err(Fault::Exhausted(member));
            }
        }
        if self.member_count > self.regions.size { Err(Fault::TooLarge) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn standing(&mut self, node: Node) -> Standing {
        if self.mark(node).standing == Standing::Unknown {
            self.judge(node);
        }
        self.mark(node).standing
    }

    fn judge(&mut self, node: Node) {
        let start = self.flood(node, Standing::Free);
        let group = &self.grouped.all()[start..];
        let mut is_barred = self.member_count + group.len() > self.regions.size;
        let mut placed = 0;
        for &other in group {
            let values = self.values(other);
            is_barred |= self.marks[usize::from(other)].is_parted | (values & !self.placed == 0);
            placed |= bits::if_fixed(values);
        }
        if is_barred || !bits::is_fixed(placed) && self.exhausted_among(self.members(), placed).is_some() {
            group.iter().for_each(|&other| self.marks[usize::from(other)].standing = Standing::Barred);
        }
    }

    #[inline(always)]
    fn reach(&mut self, node: Node) {
        self.mark(node).is_reached = true;
        self.reached.push(node);
        let values = self.values(node);
        self.twice |= self.once & values;
        self.once |= values;
    }

    /// Reaches the neighbours of one standing of the reached node at a place.
    #[inline(always)]
    fn step_from(&mut self, place: usize, standing: Standing) {
        for link in self.links(self.reached.nodes[place % NODES]).iter().take_while(|link| link.is_edge) {
            if !(self.is_false(link) | self.mark(link.to).is_reached) && self.standing(link.to) == standing {
                self.reach(link.to);
            }
        }
    }

    /// Reaches out from the first member, through no more other nodes than the group lacks. Unless it is to be thorough,
    /// it stops when it has found ample room. Returns whether it went to the end.
    pub fn grow(&mut self, is_thorough: bool) -> Result<bool, Fault> {
        let size = self.regions.size;
        let has_reached_members =
            |survey: &Self| survey.members().iter().all(|&it| survey.marks[usize::from(it)].is_reached);
        let mut is_whole = false;
        let mut layer = 0;
        self.reach(self.grouped.nodes[0]);
        for steps in 0..=size - self.member_count {
            let mut next = layer;
            while !is_whole && next < self.reached.len {
                for link in self.links(self.reached.nodes[next]).iter().take_while(|link| link.is_edge) {
                    let Mark { standing, is_reached, .. } = *self.mark(link.to);
                    if (standing == Standing::Member) & !is_reached && !self.is_false(link) {
                        self.reach(link.to);
                    }
                }
                next += 1;
            }
            is_whole = is_whole || has_reached_members(self);
            let end = self.reached.len;
            let has_values = self.regions.required & !self.twice & !self.placed == 0 || end >= AMPLE * size;
            if !is_thorough && is_whole && end > size && has_values {
                return Ok(false);
            }
            if layer == end || steps == size - self.member_count {
                break;
            }
            (layer..end).for_each(|place| self.step_from(place, Standing::Free));
            if steps == 0 {
                self.first_step = end..self.reached.len;
            }
            layer = end;
        }
        if !is_whole || self.reached.len < size {
            return Err(Fault::Cramped);
        }
        match self.regions.required & !self.once {
            0 => Ok(true),
            lacking => Err(Fault::Lacking(bits::lowest(lacking))),
        }
    }

    /// Appends what must hold, each with the node from which to survey for its reason.
    pub fn deduce(&mut self, root: Node, findings: &mut Vec<(Literal, Node)>) -> Result<(), Fault> {
        self.gather(root)?;
        let is_thorough = self.grow(false)?;
        let must_take_all = is_thorough && self.reached.len == self.regions.size;
        let first_step = if must_take_all || self.first_step.len() == 1 { self.first_step.clone() } else { 0..0 };
        for place in 0..self.member_count {
            let member = self.grouped.nodes[place];
            let values = self.values(member);
            if !bits::is_fixed(values) && values & self.placed != 0 {
                findings
                    .push((Literal { word: self.regions.words[usize::from(member)], values: !self.placed }, member));
            }
            for link in self.links(member) {
                if self.is_true(link) | self.is_false(link) {
                    continue;
                }
                match self.standing(link.to) {
                    Standing::Member => findings.push((link.literal, member)),
                    Standing::Barred => findings.push((!link.literal, member)),
                    _ if is_thorough && !self.mark(link.to).is_reached => findings.push((!link.literal, root)),
                    _ if self.reached.nodes[first_step.clone()].contains(&link.to) => {
                        findings.push((link.literal, root))
                    }
                    _ => {}
                }
            }
        }
        let hidden = self.regions.required & !self.twice & !self.placed;
        for &node in self.reached.all().iter().take_while(|_| is_thorough && hidden != 0) {
            let values = bits::lowest(self.values(node) & hidden);
            findings
                .extend((values != 0).then(|| (Literal { word: self.regions.words[usize::from(node)], values }, root)));
        }
        Ok(())
    }
}
