//! An array that costs only as much as is used of it, for a short search in a vast map.

const PAGE: usize = 256;

/// Each element is `blank` until it is set.
pub struct PagedArray<T> {
    pages: Vec<Option<Box<[T; PAGE]>>>,
    blank: T,
}

impl<T: Copy> PagedArray<T> {
    pub fn new(length: usize, blank: T) -> Self {
        Self { pages: vec![None; length.div_ceil(PAGE)], blank }
    }

    #[inline]
    pub fn get(&self, index: usize) -> T {
        self.pages[index / PAGE].as_ref().map_or(self.blank, |page| page[index % PAGE])
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: T) {
        let page = self.pages[index / PAGE].get_or_insert_with(|| Box::new([self.blank; PAGE]));
        page[index % PAGE] = value;
    }
}
