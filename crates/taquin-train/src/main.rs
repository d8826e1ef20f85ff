//! Trains a network for the beam search by temporal-difference learning on its own play.

mod model;
mod play;
mod table;

use std::collections::VecDeque;
use std::path::PathBuf;

use clap::Parser;
use fastrand::Rng;
use model::Model;
use play::Player;
use taquin_engine::training::Network;

/// A round plays for this many new samples, then learns from twice as many of the newest rounds' samples.
const ROUND: usize = 8192;
const BATCH: usize = 1024;
const ROUNDS_KEPT: usize = 32;

#[derive(Parser)]
#[command(about)]
struct Arguments {
    /// The file to write.
    output: PathBuf,
    #[command(flatten)]
    player: Player,
    /// How often to play some games and learn from them.
    #[arg(long, default_value_t = 2000)]
    rounds: usize,
    /// The highest learning rate.
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
}

fn train(arguments: &Arguments) -> Vec<u8> {
    let (size, rounds) = (arguments.player.size, arguments.rounds);
    let mut rng = Rng::with_seed(1);
    let mut model = Model::new(size, &mut rng);
    let mut samples = VecDeque::new();
    for round in 1..=rounds {
        let network = Network::read(&model.export());
        let wanted = samples.len() + ROUND;
        while samples.len() < wanted {
            samples.extend(arguments.player.play(&network, &mut rng));
        }
        // Early targets go stale quickly.
        samples.drain(..samples.len().saturating_sub(ROUND * (2 + round / 32).min(ROUNDS_KEPT)));
        let rate = arguments.rate * (round as f32 / 10.0).min(1.0) * (1.01 - round as f32 / rounds as f32);
        let steps = 2 * ROUND / BATCH;
        let learn = |_| model.learn((0..BATCH).map(|_| &samples[rng.usize(..samples.len())]), rate);
        let error = (0..steps).map(learn).sum::<f32>() / steps as f32;
        if round % 100 == 0 {
            let (length, failures) = play::examine(&network, size, 100, 20);
            println!(
                "round {round}: squared error {error:.2}; at width 100, {length:.1} moves and {failures} failures"
            );
        }
    }
    model.export()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = Arguments::parse();
    let size = arguments.player.size;
    if size.width() < 3 || size.width() > size.height() || size.area() > 128 {
        return Err("the size must be at least 3 wide, not wider than high, and of at most 128 cells".into());
    }
    let weights = train(&arguments);
    taquin_core::files::write_atomically(&arguments.output, &[&weights])?;
    let (length, failures) = play::examine(&Network::read(&weights), size, 1000, 50);
    println!("at width 1000, {length:.2} moves and {failures} failures");
    Ok(())
}
