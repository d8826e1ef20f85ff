use clap::Args;
use taquin::{Algorithm, Heuristic, Options};

#[derive(Args)]
#[command(next_help_heading = "Method")]
pub struct Method {
    /// auto, or a textbook search: bfs, dijkstra, astar, ida or greedy
    #[arg(long, value_name = "A", default_value = "auto")]
    algorithm: Algorithm,
    /// hamming, manhattan, linear-conflict or patterns
    #[arg(long, value_name = "H")]
    heuristic: Option<Heuristic>,
    /// Make A* weighted: multiply its heuristic by W
    #[arg(long, value_name = "W")]
    weight: Option<f64>,
}

impl Method {
    pub fn apply(&self, options: Options) -> Options {
        let mut options = options.algorithm(self.algorithm);
        if let Some(heuristic) = self.heuristic {
            options = options.heuristic(heuristic);
        }
        if let Some(weight) = self.weight {
            options = options.weight(weight);
        }
        options
    }
}
