//! Takes the place of `pictures.rs` in a build without the feature `pictures`. No input is then taken for a picture.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};
use taquin::text::Entry;
use taquin_wire::Request;

#[derive(clap::Args, Clone, Default)]
pub struct Pictures {}

impl Pictures {
    pub fn begins_one(_: &[u8]) -> bool {
        false
    }

    pub fn input(&self) -> Option<&Path> {
        None
    }

    pub fn read(&self, _: &Request, _: impl Read) -> Result<Seen> {
        bail!("this build does not read pictures")
    }
}

#[derive(serde::Serialize)]
pub enum Seen {}

impl Seen {
    pub fn entry(&self) -> Entry {
        match *self {}
    }

    pub fn warnings(&self) -> Vec<String> {
        match *self {}
    }

    pub fn grid(&self) -> String {
        match *self {}
    }
}
