//! Ways to put things in order that do not each add a copy of the sort to the page's download.

pub trait SortByNumber<T> {
    /// Least first, and equals keep their order. It allocates, so it is not for every tick.
    ///
    /// All callers share one copy of the sort. With `sort_by`, each adds 10 KB.
    fn sort_by_number(&mut self, key: impl FnMut(&T) -> f64);
}

impl<T> SortByNumber<T> for [T] {
    fn sort_by_number(&mut self, key: impl FnMut(&T) -> f64) {
        for_each_swap(self.iter().map(key).collect(), &mut |a, b| self.swap(a, b));
    }
}

/// As `collect`, which for each type of `BTreeMap` or `BTreeSet` brings a sort of its own.
pub fn inserted<T, Tree: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> Tree {
    let mut tree = Tree::default();
    tree.extend(items);
    tree
}

/// Gives the swaps that put these keys in order.
#[inline(never)]
fn for_each_swap(keys: Vec<f64>, swap: &mut dyn FnMut(usize, usize)) {
    let mut sources = Vec::from_iter(keys.into_iter().zip(0..));
    sources.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Each cycle of the permutation is followed once, and its places are marked as done.
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place].1, place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::SortByNumber;
    use crate::base::random::Seed;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = Seed::new(1).stream(0);
        for length in 0..60 {
            let mut ours =
                Vec::from_iter((0..length).map(|at| (rng.between(-4.0, 4.0).round(), at)));
            let mut theirs = ours.clone();
            ours.sort_by_number(|it| it.0);
            theirs.sort_by(|a, b| a.0.total_cmp(&b.0));
            assert_eq!(ours, theirs);
        }
    }
}
