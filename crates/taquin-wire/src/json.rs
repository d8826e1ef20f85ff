//! A request from JSON. Each value goes through the parser of the command's flag, so it means the same everywhere.

use std::borrow::Cow;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::str::FromStr;

use serde_json::{Map, Value};
use taquin::SearchTree;
use taquin::text::Dialect;

use crate::error::RequestError;
use crate::values::{self, quoted};
use crate::{Given, Refusal, Request};

impl Request {
    /// Reads one JSON object. Its keys are in snake case, or for JavaScript also in camel case.
    pub fn from_json(json: &str, dialect: Dialect) -> Result<Request, Refusal> {
        Request::from_map(serde_json::from_str(json).map_err(RequestError::NotJson)?, dialect)
    }

    fn from_map(map: Map<String, Value>, dialect: Dialect) -> Result<Request, Refusal> {
        let mut request = Request::new(dialect);
        let is_batch = map.get("boards").is_some_and(|boards| !boards.is_null());
        for (key, value) in map.into_iter().filter(|(_, value)| !value.is_null()) {
            let option = if dialect == Dialect::JavaScript { snake_case(&key) } else { key };
            request.set(&option, value, is_batch).map_err(|complaint| RequestError::BadValue { option, complaint })?;
        }
        Ok(request)
    }

    fn set(&mut self, name: &str, value: Value, is_batch: bool) -> Result<(), String> {
        match name {
            "board" => self.board = Some(given(value)),
            "boards" => self.boards = Some(given(value)),
            "moves" => match value {
                Value::Array(list) if is_batch => {
                    self.moves_of_each = Some(list.into_iter().map(moves).collect::<Result<_, _>>()?);
                }
                value => self.moves = Some(moves(value)?),
            },
            "goal" => self.goal = Some(given(value)),
            "size" => self.size = Some(named(&joined(&value, "x").into())?),
            "blank" => self.blank = Some(text(&value).into_owned()),
            "pairs" => self.pairs = switch(&value)?,
            "costs" => self.costs = Some(costs(&value)?),
            "metric" => self.metric = Some(named(&value)?),
            "notation" => self.notation = named(&value)?,
            "time_limit" => self.time_limit = Some(number(&value, values::seconds)?),
            "node_limit" => self.node_limit = Some(number(&value, values::limit)?),
            "optimal" => self.optimal = switch(&value)?,
            "threads" => self.threads = Some(number(&value, values::positive)?),
            "memory" => self.memory = Some(number(&value, values::bytes)?),
            "algorithm" => self.algorithm = named(&value)?,
            "heuristic" => self.heuristic = Some(named(&value)?),
            "weight" => self.weight = Some(number(&value, values::real)?),
            "width" => self.width = Some(number(&value, values::positive)?),
            "order" => self.order = Some(named(&value)?),
            "patterns" => self.patterns = Some(named(&value)?),
            "tree" => self.tree = tree(&value)?,
            "stages" => self.stages = Some(crate::stages::method(&value).map_err(|error| error.to_string())?),
            "solved" => self.solved = Some(number(&value, values::whole)?),
            "known_solution" => self.known_solution = Some(moves(value)?),
            "checkpoint" => self.checkpoint = Some(value.as_str().ok_or("expected the name of a file")?.into()),
            "all" => self.all = switch(&value)?,
            "max_solutions" => self.max_solutions = Some(number(&value, values::positive)?),
            "undo" => self.undo = switch(&value)?,
            "quick" => self.quick = switch(&value)?,
            "seed" => self.seed = Some(number(&value, values::whole)?),
            "count" => self.count = Some(number(&value, values::whole)?),
            "each" => self.each = Some(number(&value, values::whole)?),
            "walls" => self.walls = Some(number(&value, values::whole)?),
            "distance" => self.distance = Some(named(&joined(&value, "..").into())?),
            "distinct" => self.distinct = switch(&value)?,
            "methods" => self.methods = methods(&value),
            "sample" => self.sample = Some(number(&value, values::positive)?),
            _ => return Err("there is no such option".to_owned()),
        }
        Ok(())
    }
}

impl TryFrom<Map<String, Value>> for Request {
    type Error = Refusal;

    fn try_from(map: Map<String, Value>) -> Result<Request, Refusal> {
        Request::from_map(map, Dialect::default())
    }
}

fn snake_case(name: &str) -> String {
    let spell = |c: char| c.is_ascii_uppercase().then_some('_').into_iter().chain([c.to_ascii_lowercase()]);
    name.chars().flat_map(spell).collect()
}

/// A value as it would be typed after a flag.
fn text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::from)
}

fn number<T>(value: &Value, parse: fn(&str) -> Result<T, &'static str>) -> Result<T, String> {
    parse(&text(value)).map_err(|expected| format!("{expected}; not {}", quoted(&text(value))))
}

fn named<T: FromStr<Err: Display>>(value: &Value) -> Result<T, String> {
    text(value).parse().map_err(|error: T::Err| error.to_string())
}

fn switch(value: &Value) -> Result<bool, String> {
    value.as_bool().ok_or_else(|| format!("expected true or false; not {}", quoted(&text(value))))
}

fn given(value: Value) -> Given {
    match value {
        Value::String(text) => Given::Text(text),
        data => Given::Data(data),
    }
}

fn moves(value: Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text),
        Value::Array(moves) => Ok(moves.iter().map(text).collect::<Vec<_>>().join(" ")),
        _ => Err("expected text or a list of moves".to_owned()),
    }
}

/// A size or a range as a flag has it: `[4, 3]` becomes `4x3`, and `5.0` becomes `5`.
fn joined(value: &Value, separator: &str) -> String {
    let plain = |part: &Value| values::whole(&text(part)).map_or_else(|_| text(part).into_owned(), |it| it.to_string());
    value.as_array().map_or_else(|| plain(value), |parts| Vec::from_iter(parts.iter().map(plain)).join(separator))
}

fn methods(value: &Value) -> Vec<String> {
    match value {
        Value::Array(methods) => methods.iter().map(|method| text(method).into_owned()).collect(),
        _ => text(value).split(',').map(str::to_owned).collect(),
    }
}

/// `true` for the usual number of nodes, or a number.
fn tree(value: &Value) -> Result<Option<NonZeroUsize>, String> {
    match value.as_bool() {
        Some(is_wanted) => Ok(NonZeroUsize::new(SearchTree::DEFAULT_NODES).filter(|_| is_wanted)),
        None => number(value, values::positive).map(Some),
    }
}

fn costs(value: &Value) -> Result<Vec<u32>, String> {
    let costs = value.as_array().ok_or("expected a list: what a move of tile 1, 2, ... costs")?;
    costs.iter().map(|cost| values::cost(&text(cost))).collect()
}
