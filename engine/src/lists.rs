//! Many short lists in one allocation.

use std::ops::Index;

#[derive(Clone, Debug)]
pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: vec![0], items: Vec::new() }
    }
}

/// Takes the items of [`Lists::filled`]: first it counts them, then it stores them.
pub struct Filler<T> {
    starts: Vec<u32>,
    items: Vec<T>,
    is_counting: bool,
}

impl<T> Filler<T> {
    #[inline(always)]
    pub fn push(&mut self, list: u32, item: T) {
        if self.is_counting {
            self.starts[list as usize + 2] += 1;
        } else {
            let next = &mut self.starts[list as usize + 1];
            self.items[*next as usize] = item;
            *next += 1;
        }
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts `(list, item)` pairs into `count` lists, keeping their order.
    pub fn grouped(count: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        Self::filled(count, |filler| pairs.clone().for_each(|(list, item)| filler.push(list, item)))
    }

    /// Like [`Self::grouped`], for pairs that are easier to make in loops. `fill` is called twice, and must add the same.
    #[inline(always)]
    pub fn filled(count: usize, fill: impl Fn(&mut Filler<T>)) -> Self {
        let mut filler = Filler { starts: vec![0; count + 2], items: Vec::new(), is_counting: true };
        fill(&mut filler);
        for list in 2..filler.starts.len() {
            filler.starts[list] += filler.starts[list - 1];
        }
        filler.items = vec![T::default(); filler.starts[count + 1] as usize];
        filler.is_counting = false;
        fill(&mut filler);
        filler.starts.pop();
        Self { starts: filler.starts, items: filler.items }
    }

    /// Cuts each list to the length that `shorten` returns, and drops those that are left empty. Stops at `None`.
    pub fn try_shorten(&mut self, mut shorten: impl FnMut(&mut [T]) -> Option<usize>) -> Option<()> {
        let mut start = 0;
        let mut kept_items = 0;
        let mut kept_lists = 0;
        for list in 1..self.starts.len() {
            let end = self.starts[list] as usize;
            let len = shorten(&mut self.items[start..end])?;
            if len > 0 {
                if kept_items < start {
                    self.items.copy_within(start..start + len, kept_items);
                }
                kept_items += len;
                kept_lists += 1;
                self.starts[kept_lists] = kept_items as u32;
            }
            start = end;
        }
        self.items.truncate(kept_items);
        self.starts.truncate(kept_lists + 1);
        Some(())
    }
}

impl<T> Lists<T> {
    /// Appends a list and returns its index.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) -> u32 {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
        self.starts.len() as u32 - 2
    }

    /// Makes room for more lists, with this many items in all.
    pub fn reserve(&mut self, lists: usize, items: usize) {
        self.starts.reserve(lists);
        self.items.reserve(items);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn total_len(&self) -> usize {
        self.items.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        self.starts.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }
}

impl<T> Index<u32> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: u32) -> &[T] {
        let list = list as usize;
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
