use std::error::Error;
use std::{fmt, io};

use taquin::text::Note;
use taquin::{Culprit, Dialect, Fault, PartitionError};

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
    NoStages,
    StagesInTurns,
    /// The first option means nothing without the second.
    Needs(&'static str, &'static str),
    NoMoves,
    NoLineOfMoves,
    SurplusMoves(usize),
    /// A name that is neither a file nor a partition, and if it has rows, why it is no partition.
    NoPartition {
        name: String,
        cause: Option<PartitionError>,
    },
    PartitionFile {
        name: String,
        cause: io::Error,
    },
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
            RequestError::NoMoves
            | RequestError::NoLineOfMoves
            | RequestError::SurplusMoves(_)
            | RequestError::OtherNotation { .. } => Culprit::Moves,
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
            RequestError::NoStages => format!("a method is needed, such as {}", dialect.setting("stages", "rows")),
            RequestError::StagesInTurns => "a solve in stages cannot be taken turn by turn".to_owned(),
            RequestError::Needs(option, other) => format!("{} needs {}", dialect.option(option), dialect.option(other)),
            RequestError::NoMoves => "there are no moves: give them after the board, or in its record".to_owned(),
            RequestError::NoLineOfMoves => "the moves have no line for this board".to_owned(),
            RequestError::SurplusMoves(1) => "1 line of moves with no board".to_owned(),
            RequestError::SurplusMoves(count) => format!("{count} lines of moves with no board"),
            RequestError::NoPartition { name, cause: None } => {
                format!("there is no such file as {}, and a partition has / after a row", quoted(name))
            }
            RequestError::NoPartition { name, cause: Some(cause) } => {
                format!("there is no such file as {}, and as a partition: {cause}", quoted(name))
            }
            RequestError::PartitionFile { name, cause } => format!("{name}: {cause}"),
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

impl Error for RequestError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            RequestError::NotJson(cause) => Some(cause),
            RequestError::NoPartition { cause: Some(cause), .. } => Some(cause),
            RequestError::PartitionFile { cause, .. } => Some(cause),
            _ => None,
        }
    }
}
