//! Multinomial logistic regression by stochastic gradient descent, with AdaGrad's step sizes.

use baccarat_solver::parse::command::sentence::features::{self, BUCKETS};
use baccarat_solver::parse::command::sentence::model::{Example, Intent, Probabilities, softmax};

const RUNS: u8 = 4;
const EPOCHS: usize = 12;
const LEARNING_RATE: f32 = 1.3;

/// The share of a longer message's words that each pass leaves out, so that no intent rests on one.
const DROPOUT: f32 = 0.15;

/// A message of at most so many words is shown three times in each pass. A
/// channel repeats such messages all day, where the corpus has each only once.
const SHORT: usize = 2;

pub type Weights = Box<[Probabilities; BUCKETS]>;

/// Averages several runs, since one run's verdict on a close message depends on the order of its
/// examples. The same examples always give the same weights.
pub fn train(examples: &[&Example<'_>]) -> Weights {
    let mut mean = vec![[0.0; Intent::ALL.len()]; BUCKETS];
    for seed in 0..RUNS {
        let weights = run(examples, seed.into());
        for (mean, weight) in mean.as_flattened_mut().iter_mut().zip(weights.as_flattened()) {
            *mean += weight / f32::from(RUNS);
        }
    }
    mean.try_into().expect("there is a row for each bucket")
}

fn run(examples: &[&Example<'_>], seed: u64) -> Vec<Probabilities> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut weights = vec![[0.0; Intent::ALL.len()]; BUCKETS];
    let mut squared_gradients = vec![0.05_f32; BUCKETS];
    let mut order = examples.to_vec();
    for short in examples.iter().filter(|example| example.words.len() <= SHORT) {
        order.extend([short; 2]);
    }
    for _ in 0..EPOCHS {
        rng.shuffle(&mut order);
        for example in &order {
            let mut words = example.words.clone();
            words.retain(|_| example.words.len() <= SHORT + 1 || rng.f32() >= DROPOUT);
            let features = features::of(&words);
            let mut errors = predict(&weights, &features);
            errors[example.intent as usize] -= 1.0;
            let squared_error: f32 = errors.iter().map(|error| error * error).sum();
            // An intent that is all but ruled out has nothing to learn, and most are.
            let errors: Vec<(usize, f32)> =
                errors.into_iter().enumerate().filter(|(_, error)| error.abs() > 1e-3).collect();
            for (bucket, value) in features {
                let bucket = usize::from(bucket);
                squared_gradients[bucket] += squared_error * value * value;
                let step = LEARNING_RATE * value / squared_gradients[bucket].sqrt();
                errors.iter().for_each(|&(intent, error)| weights[bucket][intent] -= step * error);
            }
        }
    }
    weights
}

pub fn predict(weights: &[Probabilities], features: &[(u16, f32)]) -> Probabilities {
    let mut scores = [0.0; Intent::ALL.len()];
    for &(bucket, value) in features {
        for (score, weight) in scores.iter_mut().zip(&weights[usize::from(bucket)]) {
            *score += weight * value;
        }
    }
    softmax(scores)
}
