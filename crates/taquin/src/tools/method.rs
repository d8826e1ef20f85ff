//! One search of a comparison, as users name it.

use std::fmt;
use std::str::FromStr;

use taquin_engine::search::{Algorithm, Heuristic, OwnHeuristic, Partition};
use taquin_engine::solver::Options;
use taquin_model::PuzzleError;

/// What estimates the distance for a [`Method`].
#[derive(Clone, Debug)]
pub enum Guide {
    /// A built-in heuristic.
    Named(Heuristic),
    /// The pattern databases of a partition.
    Partition(Partition),
    /// A function of your own.
    Own(OwnHeuristic),
}

/// An algorithm, perhaps with a heuristic and with A*'s weight or a beam's width: `bfs`, `astar:hamming`,
/// `astar:manhattan:2` or `beam:100`. It displays as it was written.
#[derive(Clone, Debug)]
pub struct Method {
    name: String,
    algorithm: Algorithm,
    guide: Option<Guide>,
    weight: Option<f64>,
    width: Option<usize>,
}

impl Method {
    /// Reads a method whose heuristic has a name of your choosing. `guide` is given that name.
    ///
    /// ```
    /// use taquin::tools::{Guide, Method};
    /// use taquin::{OwnHeuristic, PuzzleError};
    ///
    /// let zero = Guide::Own(OwnHeuristic::new(|_| 0.0));
    /// assert_eq!(Method::parse_with("astar:zero", |_| Ok::<_, PuzzleError>(zero))?.to_string(), "astar:zero");
    /// # Ok::<(), PuzzleError>(())
    /// ```
    pub fn parse_with<E: From<PuzzleError>>(
        text: &str,
        guide: impl FnOnce(&str) -> Result<Guide, E>,
    ) -> Result<Method, E> {
        let mut parts: Vec<&str> = text.split(':').map(str::trim).collect();
        let name = parts.join(":");
        let algorithm: Algorithm = parts.remove(0).parse()?;
        let number = parts.pop_if(|last| !last.contains(char::is_alphabetic) || last.parse::<f64>().is_ok());
        // A heuristic's name may hold a path, and that may have a colon.
        let guide = (!parts.is_empty()).then(|| guide(&parts.join(":"))).transpose()?;
        let refuse = |expected| PuzzleError::unknown_name("method", text, expected);
        if !algorithm.is_informed() && !matches!(guide, None | Some(Guide::Named(Heuristic::Zero))) {
            return Err(refuse("a heuristic only after astar, ida, greedy or beam").into());
        }
        let mut method = Method { name, algorithm, guide, weight: None, width: None };
        match (number, algorithm) {
            (None, _) => {}
            (Some(weight), Algorithm::AStar) => {
                method.weight = Some(weight.parse().map_err(|_| refuse("a number as the weight"))?);
            }
            (Some(width), Algorithm::Beam) => {
                method.width = Some(width.parse().map_err(|_| refuse("a whole number as the width"))?);
            }
            _ => return Err(refuse("ALGORITHM[:HEURISTIC], astar[:HEURISTIC]:WEIGHT or beam[:HEURISTIC]:WIDTH").into()),
        }
        Ok(method)
    }

    /// The options with this method chosen.
    pub fn apply(&self, options: Options) -> Options {
        let mut options = options.algorithm(self.algorithm);
        if let Some(weight) = self.weight {
            options = options.weight(weight);
        }
        if let Some(width) = self.width {
            options = options.width(width);
        }
        match self.guide.clone() {
            Some(Guide::Named(heuristic)) => options.heuristic(heuristic),
            Some(Guide::Partition(partition)) => options.partition(partition),
            Some(Guide::Own(heuristic)) => options.own_heuristic(heuristic),
            None => options,
        }
    }
}

/// Reads a method whose heuristic, if it has one, is built in.
impl FromStr for Method {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Method, PuzzleError> {
        Method::parse_with(text, |name| name.parse().map(Guide::Named))
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
