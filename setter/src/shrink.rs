//! Finding a minimal part of a list that is enough for some purpose, by halving: Junker's QuickXplain.

/// What follows from the items taken so far. Taking more never makes it less.
pub(crate) trait Evidence<T>: Clone {
    fn take(&mut self, items: &[T]);

    /// It may say no when unsure. The result is then still enough, but perhaps not minimal.
    fn is_enough(&mut self) -> bool;
}

/// Given that all the items are enough, some that are enough and from which none can be left out.
/// Earlier items are preferred.
pub(crate) fn shrink<T: Clone>(mut start: impl Evidence<T>, items: &[T]) -> Vec<T> {
    let mut kept = Vec::new();
    if !start.is_enough() {
        keep_needed(start, items, &mut kept);
    }
    kept.reverse();
    kept
}

/// [`shrink`], for a test that looks at a list of items afresh each time.
pub(crate) fn shrink_by<T: Clone>(items: &[T], is_enough: &dyn Fn(&[T]) -> bool) -> Vec<T> {
    shrink(Listed { taken: Vec::new(), is_enough }, items)
}

#[derive(Clone)]
struct Listed<'a, T> {
    taken: Vec<T>,
    is_enough: &'a dyn Fn(&[T]) -> bool,
}

impl<T: Clone> Evidence<T> for Listed<'_, T> {
    fn take(&mut self, items: &[T]) {
        self.taken.extend_from_slice(items);
    }

    fn is_enough(&mut self) -> bool {
        (self.is_enough)(&self.taken)
    }
}

/// `known` is not enough alone, but is with all the items.
fn keep_needed<T: Clone>(mut known: impl Evidence<T>, items: &[T], kept: &mut Vec<T>) {
    if items.len() <= 1 {
        return kept.extend_from_slice(items);
    }
    let (front, back) = items.split_at(items.len() / 2);
    let mut with_front = known.clone();
    with_front.take(front);
    if !with_front.is_enough() {
        let before = kept.len();
        keep_needed(with_front, back, kept);
        known.take(&kept[before..]);
        if known.is_enough() {
            return;
        }
    }
    keep_needed(known, front, kept);
}
