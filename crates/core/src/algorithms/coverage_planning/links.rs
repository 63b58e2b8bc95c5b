//! Driving distances between the ends of strokes. Stroke `s` has the ends `2s` and `2s + 1`.
//!
//! A true route for every pair would cost too much. So each end is linked to its nearest few by a
//! true route, and longer distances run through that network: directly between ends that are
//! fairly near, and by way of a hub between the others, which can only overstate them.

use super::stages::{LINKING, MEASURING};
use super::{Site, Stroke};
use crate::algorithms::paths::Dijkstra;
use crate::base::sort::SortByNumber;
use crate::base::union_find::UnionFind;
use crate::world::geometry::{Buckets, Segment, Vec2, polygon};

const LINKS_PER_END: usize = 14;
/// Each end knows its distance to this many others.
const NEAR: usize = 64;
/// There are at most this many hubs, and fewer if they would have more distances than this in all.
const HUBS: usize = 96;
const HUB_DISTANCES: usize = 4_000_000;

/// An end, and the metres to it.
pub type Reach = (u32, f32);

pub struct Links {
    /// For each end, nearest first.
    pub near: Vec<Vec<Reach>>,
    /// The same in order of number, to look up.
    by_number: Vec<Vec<Reach>>,
    /// From each hub to every end.
    from_hubs: Vec<Vec<f32>>,
    nearest_hub: Vec<usize>,
    ends: Vec<Vec2>,
}

impl Links {
    pub fn new(site: &Site, strokes: &[Stroke]) -> Self {
        let both_ends =
            |stroke: &Stroke| [stroke.points[0], stroke.points[stroke.points.len() - 1]];
        let ends: Vec<Vec2> = strokes.iter().flat_map(both_ends).collect();
        let mut network = Network::new(site, strokes, &ends);
        let count = network.links.len();
        let (mut near, mut by_number) = (Vec::new(), Vec::new());
        for end in 0..count {
            MEASURING.report(end, 2 * count);
            let mut nearest = network.nearest(end, NEAR + 1).split_off(1);
            near.push(nearest.clone());
            nearest.sort_by_number(|reach| reach.0 as f64);
            by_number.push(nearest);
        }

        // Each hub goes where the others are farthest away.
        let (mut from_hubs, mut nearest_hub) = (Vec::<Vec<f32>>::new(), vec![0; count]);
        let mut to_hub = vec![f32::MAX; count];
        let hubs = HUBS.min(HUB_DISTANCES / count).max(1);
        while from_hubs.len() < hubs {
            MEASURING.report(hubs + from_hubs.len(), 2 * hubs);
            let farthest = (0..count).max_by(|&a, &b| to_hub[a].total_cmp(&to_hub[b]));
            // Far, but not so far that two of them cannot be added.
            let mut distances = vec![1e9; count];
            for (end, distance) in network.nearest(farthest.unwrap_or_default(), count) {
                let end = end as usize;
                distances[end] = distance;
                if distance < to_hub[end] {
                    (to_hub[end], nearest_hub[end]) = (distance, from_hubs.len());
                }
            }
            from_hubs.push(distances);
        }
        Self { near, by_number, from_hubs, nearest_hub, ends }
    }

    /// Of equals, the first.
    pub fn nearest_of(&self, from: usize, ends: impl Iterator<Item = usize>) -> Option<usize> {
        let (mut nearest, mut least) = (None, f32::INFINITY);
        for end in ends {
            if let Some(distance) = self.distance_under(from, end, least) {
                (nearest, least) = (Some(end), distance);
            }
        }
        nearest
    }

    /// Their distance, if it is less than `limit`. Most are plainly too far, which is quick to tell.
    #[inline]
    pub fn distance_under(&self, a: usize, b: usize, limit: f32) -> Option<f32> {
        // The extra outweighs rounding.
        let is_near = self.ends[a].distance(self.ends[b]) < f64::from(limit) + 1e-2;
        is_near.then(|| self.distance(a, b)).filter(|&distance| distance < limit)
    }

    #[inline]
    pub fn distance(&self, a: usize, b: usize) -> f32 {
        let listed = |from: usize, to: usize| {
            let near = &self.by_number[from];
            Some(near[near.binary_search_by_key(&(to as u32), |reach| reach.0).ok()?].1)
        };
        let by_hub_of = |end: usize| {
            let distances = &self.from_hubs[self.nearest_hub[end]];
            distances[a] + distances[b]
        };
        listed(a, b).or_else(|| listed(b, a)).unwrap_or_else(|| by_hub_of(a).min(by_hub_of(b)))
    }
}

struct Network {
    links: Vec<Vec<Reach>>,
    search: Dijkstra<f32>,
}

impl Network {
    fn new(site: &Site, strokes: &[Stroke], ends: &[Vec2]) -> Self {
        let mut links = vec![Vec::new(); ends.len()];
        let mut link = |a: usize, b: usize, length: f64| {
            links[a].push((b as u32, length as f32));
            links[b].push((a as u32, length as f32));
        };
        let mut connected = UnionFind::new(ends.len());
        for (number, stroke) in strokes.iter().enumerate() {
            link(2 * number, 2 * number + 1, polygon::chain_length(&stroke.points));
            connected.join(2 * number, 2 * number + 1);
        }
        let pairs = close_pairs(ends, site.width());
        for (done, &[a, b]) in pairs.iter().enumerate() {
            LINKING.report(done, pairs.len());
            let straight = Segment::new(ends[a], ends[b]);
            let length = if site.is_free(straight, 0.0) {
                Some(straight.length())
            } else if !site.arena.is_clear(straight.a, straight.b) {
                // The way round a wall is seldom short, and the network finds it anyway.
                None
            } else {
                let limit = 1.3 * straight.length();
                site.router.route(straight.a, straight.b, limit).map(|route| route.length)
            };
            if let Some(length) = length {
                link(a, b, length);
                connected.join(a, b);
            }
        }
        // What is still apart, such as an island in a hall, is linked to the nearest of the rest.
        for a in 0..ends.len() {
            while connected.leader(a) != connected.leader(0) {
                let own = connected.leader(a);
                let others = (0..ends.len()).filter(|&b| connected.leader(b) != own);
                let away = |b: usize| ends[a].distance_squared(ends[b]);
                let b = others.min_by(|&x, &y| away(x).total_cmp(&away(y))).unwrap_or_default();
                if let Some(route) = site.router.route(ends[a], ends[b], f64::INFINITY) {
                    link(a, b, route.length);
                }
                connected.join(b, a);
            }
        }
        Self { search: Dijkstra::new(ends.len()), links }
    }

    /// The nearest `count` ends in order, `start` first.
    fn nearest(&mut self, start: usize, count: usize) -> Vec<Reach> {
        let steps =
            |end: usize| self.links[end].iter().map(|&(next, length)| (next as usize, length));
        self.search
            .nearest_first(start, steps)
            .take(count)
            .map(|(end, cost)| (end as u32, cost))
            .collect()
    }
}

/// Each point with its nearest few as the crow flies, and every pair once.
fn close_pairs(points: &[Vec2], first_reach: f64) -> Vec<[usize; 2]> {
    let index = Buckets::new(&points.iter().map(|&point| [point]).collect::<Vec<_>>());
    let wanted = (LINKS_PER_END + 1).min(points.len());
    let (mut pairs, mut found) = (Vec::new(), Vec::new());
    for (a, &point) in points.iter().enumerate() {
        let mut reach = first_reach;
        found.clear();
        while found.len() < wanted {
            reach *= 2.0;
            found.clear();
            let around = index.near(point, reach).map(|b| (points[b].distance(point), b));
            found.extend(around.filter(|&(away, _)| away <= reach));
            found.sort_unstable_by_key(|&(away, b)| (away.to_bits(), b));
            found.dedup();
        }
        let others = found[..wanted].iter().filter(|found| found.1 != a);
        pairs.extend(others.map(|&(_, b)| [a.min(b), a.max(b)]));
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}
