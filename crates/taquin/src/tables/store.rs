use std::io::{self, Read};

/// Where tables are kept between runs. A store need not be reliable: what it returns is checked, and what it
/// loses is rebuilt. Names are made of ASCII letters, digits and hyphens.
pub trait Store: Send + Sync {
    /// Whether something is stored under this name.
    fn contains(&self, name: &str) -> bool;

    /// Reads what is stored under this name.
    fn open(&self, name: &str) -> io::Result<Box<dyn Read + '_>>;

    /// Stores the parts, joined, in place of anything that had this name.
    fn save(&self, name: &str, parts: &[&[u8]]) -> io::Result<()>;
}
