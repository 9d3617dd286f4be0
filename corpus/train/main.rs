//! Trains the chat's classifier on `corpus/intents.tsv`, and writes its weights into the source tree.
//!
//! With `--voices` it writes nothing, and tests each voice on weights trained on the others.

mod regression;

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::path::Path;

use baccarat_solver::parse::command::sentence::features;
use baccarat_solver::parse::command::sentence::model::{self, Example, Intent};

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let corpus = fs::read_to_string(root.join("corpus/intents.tsv"))?;
    let examples = model::examples(&corpus)
        .map_err(|row| format!("this row is not an intent, a voice and a message: {row}"))?;
    if std::env::args().any(|argument| argument == "--voices") {
        cross_validate(&examples);
    } else {
        let weights = regression::train(&examples.iter().collect::<Vec<_>>());
        let path = root.join("src/parse/command/sentence/weights.bin");
        fs::write(&path, model::encode(&examples, &weights))?;
        println!("Trained on {} messages, and wrote {}.", examples.len(), path.display());
    }
    Ok(())
}

fn cross_validate(examples: &[Example<'_>]) {
    for voice in examples.iter().map(|example| example.voice).collect::<BTreeSet<_>>() {
        let (tested, others): (Vec<_>, Vec<_>) = examples.iter().partition(|it| it.voice == voice);
        let weights = regression::train(&others);
        let is_right = |example: &&&Example<'_>| {
            let probabilities = regression::predict(&*weights, &features::of(&example.words));
            Intent::ALL
                .iter()
                .all(|it| probabilities[*it as usize] <= probabilities[example.intent as usize])
        };
        let right = tested.iter().filter(is_right).count();
        println!("{voice}: the likeliest intent is right for {right} of {}", tested.len());
    }
}
