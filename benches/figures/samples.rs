//! Interleaved repeats, so that whatever else the machine is doing weighs on both sides alike.

const REPEATS: usize = 7;

/// One figure from each repeat.
pub struct Samples(Vec<f64>);

/// Runs each trial in turn, and that again and again.
pub fn interleaved<const N: usize>(mut trials: [&mut dyn FnMut() -> f64; N]) -> [Samples; N] {
    let passes: Vec<[f64; N]> =
        (0..=REPEATS).map(|_| trials.each_mut().map(|trial| trial())).collect();
    std::array::from_fn(|place| Samples::after_warm_up(passes.iter().map(|pass| pass[place])))
}

impl Samples {
    /// Drops the figure from the first pass, which only warms up.
    pub fn after_warm_up(figures: impl IntoIterator<Item = f64>) -> Self {
        Self(figures.into_iter().skip(1).collect())
    }

    /// The least, the median and the most.
    fn spread(&self) -> [f64; 3] {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        [0, REPEATS / 2, REPEATS - 1].map(|place| sorted[place])
    }

    pub fn median(&self) -> f64 {
        self.spread()[1]
    }

    pub fn print(&self, what: &str, unit: &str) {
        let [least, median, most] = self.spread();
        println!("  {what:<44} {median:>9.2} ({least:.2} to {most:.2}) {unit}");
    }

    /// Prints the ratio to `base` within each pass, and both medians.
    pub fn compare(&self, what: &str, base: &Self, unit: &str) {
        let ratios = Self(self.0.iter().zip(&base.0).map(|(own, base)| own / base).collect());
        ratios.print(
            what,
            &format!("times: {:.0} against {:.0} {unit}", self.median(), base.median()),
        );
    }
}
