use std::error::Error;
use std::fmt;

use taquin::text::Note;
use taquin::{Culprit, Dialect, Fault};

use crate::Refusal;
use crate::values::quoted;

/// What is wrong with a request itself.
#[derive(Debug)]
pub(crate) enum RequestError {
    NotJson(serde_json::Error),
    BadValue {
        option: String,
        complaint: String,
    },
    UnknownCall(String),
    NotAList,
    NoMethods,
    NoSeed,
    /// What needs them.
    NoStages(&'static str),
    StagesInTurns,
    #[cfg(target_family = "wasm")]
    NoFiles,
    /// Moves that fail, and would not in another notation.
    OtherNotation {
        refusal: Refusal,
        advice: Note,
    },
}

impl Fault for RequestError {
    fn culprit(&self) -> Culprit {
        match self {
            RequestError::BadValue { option, .. } => match option.as_str() {
                "board" | "boards" => Culprit::Board,
                "goal" => Culprit::Goal,
                "moves" => Culprit::Moves,
                _ => Culprit::Options,
            },
            RequestError::NotAList => Culprit::Board,
            RequestError::OtherNotation { .. } => Culprit::Moves,
            _ => Culprit::Options,
        }
    }

    fn worded(&self, dialect: Dialect) -> String {
        match self {
            RequestError::NotJson(error) => error.to_string(),
            RequestError::BadValue { option, complaint } => format!("{}: {complaint}", dialect.option(option)),
            RequestError::UnknownCall(name) => format!("there is no call named {}", quoted(name)),
            RequestError::NotAList => "the boards must be text or a list".to_owned(),
            RequestError::NoMethods => {
                format!("a comparison needs methods, such as {}", dialect.setting("methods", "bfs,astar:hamming"))
            }
            RequestError::NoSeed => "a scramble needs a seed".to_owned(),
            RequestError::NoStages(what) => {
                format!("{what} needs a method, such as {}", dialect.setting("stages", "rows"))
            }
            RequestError::StagesInTurns => "a solve in stages cannot be taken turn by turn".to_owned(),
            #[cfg(target_family = "wasm")]
            RequestError::NoFiles => "a checkpoint is a file, and WebAssembly has none".to_owned(),
            RequestError::OtherNotation { refusal, advice } => {
                format!("{}; {}", refusal.message(dialect), advice.worded(dialect))
            }
        }
    }
}

impl fmt::Display for RequestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Dialect::default()))
    }
}

impl Error for RequestError {}
