//! A stable sort that compiles to little code.
//!
//! The standard sort is compiled afresh at each of its calls. With a hundred, mostly on short lists, that was a
//! fifteenth of the build.

use std::cmp::Ordering;

pub trait SmallSort<T> {
    fn sort_small_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn sort_small_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.sort_small_by(|a, b| key(a).cmp(&key(b)));
    }

    fn sort_small(&mut self)
    where
        T: Ord,
    {
        self.sort_small_by(T::cmp);
    }
}

impl<T> SmallSort<T> for [T] {
    fn sort_small_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        tiny_sort::stable::sort_by(self, compare);
    }
}
