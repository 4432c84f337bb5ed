//! Strongly connected components, found without recursion since loops go very deep.

/// The components of a graph, each after all those that it leads to.
pub struct Components {
    members: Vec<usize>,
    ends: Vec<usize>,
    /// The component of each node.
    pub of: Vec<usize>,
}

impl Components {
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn members(&self, component: usize) -> &[usize] {
        let start = component.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.members[start..self.ends[component]]
    }
}

/// Tarjan's algorithm.
pub fn components<I: Iterator<Item = usize>>(
    nodes: usize,
    successors: impl Fn(usize) -> I,
) -> Components {
    const UNSEEN: usize = usize::MAX;
    let mut found = Components {
        members: Vec::with_capacity(nodes),
        ends: Vec::new(),
        of: vec![UNSEEN; nodes],
    };
    let mut place = vec![UNSEEN; nodes];
    let mut open = Vec::new();
    // Each node on the path, what it has still to visit, and the earliest open node that it reaches.
    let mut path: Vec<(usize, I, usize)> = Vec::new();
    for root in 0..nodes {
        let mut entering = (place[root] == UNSEEN).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                place[node] = open.len();
                path.push((node, successors(node), open.len()));
                open.push(node);
            }
            let Some((node, rest, earliest)) = path.last_mut() else { break };
            match rest.next() {
                Some(next) if place[next] == UNSEEN => entering = Some(next),
                Some(next) if found.of[next] == UNSEEN => *earliest = place[next].min(*earliest),
                Some(_) => {}
                None => {
                    let (start, reached) = (place[*node], *earliest);
                    path.pop();
                    if reached == start {
                        open[start..]
                            .iter()
                            .for_each(|member| found.of[*member] = found.ends.len());
                        found.members.extend(open.drain(start..));
                        found.ends.push(found.members.len());
                    } else if let Some((_, _, earliest)) = path.last_mut() {
                        *earliest = reached.min(*earliest);
                    }
                }
            }
        }
    }
    found
}
