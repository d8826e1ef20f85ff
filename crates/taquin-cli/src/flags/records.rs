//! What a textbook search leaves behind: its trace and its tree.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use clap::Args;
use taquin::text::Notation;
use taquin::{Answer, Expansion, Options, SearchTree};
use taquin_core::files::AtomicFile;
use taquin_core::lock;
use taquin_wire::values;

use crate::shell::{console, files, signals};

#[derive(Args, Clone)]
#[command(next_help_heading = "Method")]
pub struct Records {
    /// Write a line of JSON for each node that a textbook search expands; for one board
    #[arg(long, value_name = "FILE", conflicts_with = "stages")]
    trace: Option<PathBuf>,
    /// Draw the tree of a textbook search, as SVG (.svg) or Graphviz (.dot, .gv); for one board
    #[arg(long, value_name = "FILE", conflicts_with = "stages")]
    tree: Option<PathBuf>,
    /// The most nodes that --tree draws, up to 10000
    #[arg(long, value_name = "N", default_value_t = SearchTree::DEFAULT_NODES.try_into().expect("it is not 0"))]
    #[arg(requires = "tree", value_parser = values::positive)]
    tree_nodes: NonZeroUsize,
}

impl Records {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.trace.as_deref().into_iter().chain(self.tree.as_deref())
    }

    /// One of these flags that was given.
    pub fn flag(&self) -> Option<&'static str> {
        self.trace.as_ref().map(|_| "--trace").or(self.tree.as_ref().map(|_| "--tree"))
    }

    /// Opens the trace. The files keep what they hold until there is an answer.
    pub fn begin(&self) -> Result<Recorder> {
        if let Some(file) = &self.tree {
            let is_known = ["svg", "dot", "gv"].iter().any(|ending| files::has_ending(file, ending));
            ensure!(
                is_known || file.extension().is_none(),
                "--tree: {} should end in .svg, .dot or .gv",
                file.display()
            );
            files::check_writable(file)?;
        }
        let open = |path: &Path| AtomicFile::create(path).with_context(|| format!("cannot write {}", path.display()));
        let file = self.trace.as_deref().filter(|path| !files::is_standard(path)).map(open).transpose()?;
        let trace = Trace { file: file.map(BufWriter::new), failure: None };
        Ok(Recorder { records: self.clone(), trace: Arc::new(Mutex::new(trace)) })
    }
}

/// Writes the records of one solve.
pub struct Recorder {
    records: Records,
    trace: Arc<Mutex<Trace>>,
}

struct Trace {
    /// Without a file, the lines go to standard output.
    file: Option<BufWriter<AtomicFile>>,
    failure: Option<io::Error>,
}

impl Trace {
    fn write(&mut self, expansion: &Expansion) -> io::Result<()> {
        let Some(file) = &mut self.file else { return console::print_json(expansion) };
        serde_json::to_writer(&mut *file, expansion)?;
        file.write_all(b"\n")
    }

    fn commit(&mut self) -> io::Result<()> {
        self.failure.take().map_or(Ok(()), Err)?;
        self.file.take().map_or(Ok(()), |file| file.into_inner()?.commit())
    }
}

impl Recorder {
    /// Adds the tree and the trace to a solve's options. A trace that cannot be written stops the search.
    pub fn listen(&self, mut options: Options) -> Options {
        if self.records.tree.is_some() {
            options = options.tree(self.records.tree_nodes.get());
        }
        if self.records.trace.is_none() {
            return options;
        }
        let trace = self.trace.clone();
        options.trace(move |expansion| {
            let mut trace = lock(&trace);
            if trace.failure.is_none()
                && let Err(error) = trace.write(expansion)
            {
                trace.failure = Some(error);
                signals::interrupt().trigger();
            }
        })
    }

    pub fn finish(self, answer: &Answer, notation: Notation) -> Result<()> {
        if let Some(path) = &self.records.trace {
            lock(&self.trace).commit().with_context(|| format!("cannot write {}", path.display()))?;
        }
        let Some((path, tree)) = self.records.tree.as_ref().zip(answer.tree.as_ref()) else { return Ok(()) };
        files::write(
            path,
            &if files::has_ending(path, "svg") {
                taquin::tools::tree_svg(tree, notation)
            } else {
                taquin::tools::tree_dot(tree, notation)
            },
        )?;
        if !tree.is_whole() {
            let nodes = tree.kept();
            let cause =
                if nodes < self.records.tree_nodes.get() { "no more fit at this size" } else { "see --tree-nodes" };
            console::warn(format_args!("the tree shows only its first {nodes} nodes ({cause})"));
        }
        Ok(())
    }
}
