/// How a front end spells its options, for messages that name one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// `time_limit`, a method.
    #[default]
    Rust,
    /// `--time-limit`, a flag.
    Command,
    /// `time_limit`, a keyword argument.
    Python,
    /// `timeLimit`, a property.
    JavaScript,
}

impl Dialect {
    /// The spelling of an option whose name is given in snake case.
    pub fn option(self, name: &str) -> String {
        match self {
            Dialect::Rust | Dialect::Python => name.to_owned(),
            Dialect::Command => format!("--{}", name.replace('_', "-")),
            Dialect::JavaScript => {
                let mut words = name.split('_');
                let first = words.next().unwrap_or_default().to_owned();
                words.fold(first, |so_far, word| {
                    let (initial, rest) = word.split_at_checked(1).unwrap_or(("", word));
                    so_far + &initial.to_ascii_uppercase() + rest
                })
            }
        }
    }

    /// An option with a value, as the user would write it.
    pub fn setting(self, name: &str, value: &str) -> String {
        let option = self.option(name);
        match self {
            Dialect::Rust => format!("{option} `{value}`"),
            Dialect::Command => format!("{option} {value}"),
            Dialect::Python => format!("{option}=\"{value}\""),
            Dialect::JavaScript => format!("{option}: \"{value}\""),
        }
    }

    /// An option that is only on or off, turned on.
    pub fn switch(self, name: &str) -> String {
        let option = self.option(name);
        match self {
            Dialect::Rust => format!("{option}(true)"),
            Dialect::Command => option,
            Dialect::Python => format!("{option}=True"),
            Dialect::JavaScript => format!("{option}: true"),
        }
    }
}
