//! The bound on a search.

pub struct Budget(pub u64);

impl Budget {
    pub fn spend(&mut self, steps: u64) -> Option<()> {
        let enough = self.0 >= steps;
        self.0 = self.0.saturating_sub(steps);
        enough.then_some(())
    }
}
