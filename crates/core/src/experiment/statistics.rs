//! What a set of runs adds up to.

use serde::{Deserialize, Serialize};

/// Student's t for 95%, two-sided, at 1 to 5 degrees of freedom. Past that a series is good to 0.001.
const SMALL_SAMPLE_T: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
const NORMAL_QUANTILE: f64 = 1.959_964;

/// A mean, with its 95% confidence interval unless there is only one sample.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub mean: f64,
    pub ci95: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    #[serde(flatten)]
    pub interval: Interval,
    pub median: f64,
    pub p95: f64,
}

impl Interval {
    pub fn of(samples: &[f64]) -> Self {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let ci95 = (samples.len() > 1).then(|| {
            let variance =
                samples.iter().map(|x| (x - mean) * (x - mean)).sum::<f64>() / (count - 1.0);
            let margin = student_t(samples.len() - 1) * (variance / count).sqrt();
            [mean - margin, mean + margin]
        });
        Self { mean, ci95 }
    }

    /// For a difference: whether chance is an unlikely explanation.
    pub fn excludes_zero(&self) -> bool {
        self.ci95.is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }
}

impl Summary {
    /// There must be at least one sample.
    pub fn of(samples: &[f64]) -> Self {
        let mut sorted = samples.to_vec();
        sorted.sort_by(f64::total_cmp);
        // Linear between the two nearest ranks, as in NumPy and R.
        let quantile = |share: f64| {
            let rank = share * (sorted.len() - 1) as f64;
            let (below, above) = (sorted[rank as usize], sorted[rank.ceil() as usize]);
            below + (above - below) * rank.fract()
        };
        Self { interval: Interval::of(samples), median: quantile(0.5), p95: quantile(0.95) }
    }
}

/// By the Cornish-Fisher series.
fn student_t(freedom: usize) -> f64 {
    if let Some(&t) = SMALL_SAMPLE_T.get(freedom - 1) {
        return t;
    }
    let (z, n) = (NORMAL_QUANTILE, freedom as f64);
    let square = z * z;
    let first = (square + 1.0) / 4.0;
    let second = ((5.0 * square + 16.0) * square + 3.0) / 96.0;
    let third = (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0;
    z * (1.0 + (first + (second + third / n) / n) / n)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn t_matches_the_printed_tables() {
        for (freedom, t) in [(1, 12.706), (6, 2.447), (10, 2.228), (30, 2.042), (199, 1.972)] {
            assert!((student_t(freedom) - t).abs() < 0.002);
        }
    }

    #[test]
    fn a_summary_matches_a_worked_example() {
        let summary = Summary::of(&[10.0, 2.0, 4.0, 4.0]);
        let [low, high] = summary.interval.ci95.unwrap();
        assert_eq!((summary.interval.mean, summary.median), (5.0, 4.0));
        assert!((summary.p95 - 9.1).abs() < 1e-9);
        assert!((low + 0.511).abs() < 0.001 && (high - 10.511).abs() < 0.001);
        assert_eq!(Summary::of(&[3.0]).interval.ci95, None);
    }
}
