//! Random streams: one for each robot and purpose, so that no draw disturbs another.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use xxhash_rust::xxh64::xxh64;

/// A point in the tree of streams that grows from a scenario's seed.
#[derive(Clone, Copy, Debug)]
pub struct Seed(u64);

impl Seed {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// Forks by name, so that adding a group or a sensor leaves the others' dice alone.
    pub fn fork(self, name: &str) -> Self {
        Self(xxh64(name.as_bytes(), self.0))
    }

    /// The stream of the robot with this rank in its group.
    pub fn stream(self, rank: u32) -> Rng {
        let seed = xxh64(&rank.to_le_bytes(), self.0);
        Rng(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

/// Xoshiro256++, with distributions written here so that no upgrade can change their bits.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// Uniform in 0..1.
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// True with this probability. Draws nothing at 0.
    pub fn chance(&mut self, probability: f64) -> bool {
        probability > 0.0 && self.unit() < probability
    }

    /// Normal with mean 0, by Marsaglia's polar method. Draws nothing at a deviation of 0.
    pub fn normal(&mut self, deviation: f64) -> f64 {
        self.normal_pair(deviation)[0]
    }

    /// Two independent ones, for the price of one.
    #[inline]
    pub fn normal_pair(&mut self, deviation: f64) -> [f64; 2] {
        if deviation == 0.0 {
            return [0.0; 2];
        }
        loop {
            let (u, v) = (self.between(-1.0, 1.0), self.between(-1.0, 1.0));
            let square = u * u + v * v;
            if square > 0.0 && square < 1.0 {
                let scale = (-2.0 * libm::log(square) / square).sqrt();
                return [deviation * u * scale, deviation * v * scale];
            }
        }
    }

    /// With mean 0 and a triangular density, which is near to normal and much quicker to draw.
    pub fn triangular(&mut self, deviation: f64) -> f64 {
        (self.unit() - self.unit()) * deviation * 6.0_f64.sqrt()
    }

    /// Identifies the stream's position without advancing it.
    pub fn fingerprint(&self) -> u64 {
        self.0.clone().next_u64()
    }
}

#[cfg(test)]
pub mod testing {
    use proptest::test_runner::{Config, RngSeed};

    /// Property tests try the same cases on every run.
    pub fn seeded_cases(cases: u32) -> Config {
        Config {
            cases,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        }
    }

    /// The mean and the standard deviation.
    pub fn spread(samples: impl Iterator<Item = f64>) -> (f64, f64) {
        let samples: Vec<f64> = samples.collect();
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let squares: f64 = samples.iter().map(|x| (x - mean) * (x - mean)).sum();
        (mean, (squares / count).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_have_the_asked_deviation() {
        let mut rng = Seed::new(1).stream(0);
        for draw in [Rng::normal, Rng::triangular, |rng: &mut Rng, it| rng.normal_pair(it)[1]] {
            let (mean, deviation) = testing::spread((0..50_000).map(|_| draw(&mut rng, 2.0)));
            assert!(mean.abs() < 0.03 && (deviation - 2.0).abs() < 0.03);
        }
    }

    #[test]
    fn seed_name_and_rank_each_give_another_stream() {
        let first = |seed, name, rank| Seed::new(seed).fork(name).stream(rank).unit();
        assert_eq!(first(1, "a", 0), first(1, "a", 0));
        for other in [first(2, "a", 0), first(1, "b", 0), first(1, "a", 1)] {
            assert_ne!(first(1, "a", 0), other);
        }
    }
}
