//! Multinomial logistic regression by stochastic gradient descent, with AdaGrad's step sizes.

use baccarat_solver::parse::command::sentence::features::{self, BUCKETS};
use baccarat_solver::parse::command::sentence::model::{Example, Intent, Probabilities, softmax};

const EPOCHS: usize = 12;
const LEARNING_RATE: f32 = 1.3;

/// The share of a longer message's words that each pass leaves out, so that no intent rests on one.
const DROPOUT: f32 = 0.15;

/// A message of at most so many words is shown three times in each pass. A
/// channel repeats such messages all day, where the corpus has each only once.
const SHORT: usize = 2;

pub type Weights = Box<[Probabilities; BUCKETS]>;

/// The same examples always give the same weights.
pub fn train(examples: &[&Example<'_>]) -> Weights {
    let mut rng = fastrand::Rng::with_seed(1);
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
    weights.try_into().expect("there is a row for each bucket")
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
