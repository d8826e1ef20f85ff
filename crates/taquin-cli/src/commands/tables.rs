use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use indicatif::HumanBytes;
use serde_json::json;
use taquin::DiskStore;

use crate::flags::{self, PartitionFlag, Resources, Rules};
use crate::shell::exit::Exit;
use crate::shell::{console, human};

#[derive(Subcommand)]
pub enum TablesArgs {
    /// Build the tables that a long job on such puzzles would build, or those of a partition
    Build {
        #[command(flatten)]
        format: JsonFlag,
        #[command(flatten)]
        partition: PartitionFlag,
        #[command(flatten)]
        rules: Rules,
        #[command(flatten)]
        resources: Resources,
    },
    /// List the stored tables
    List(JsonFlag),
    /// Check every stored table; exit 1 if one is damaged
    Verify(JsonFlag),
    /// Delete the stored tables
    Clear(JsonFlag),
}

#[derive(Args)]
pub struct JsonFlag {
    /// Print JSON, one object a line
    #[arg(long)]
    json: bool,
}

impl JsonFlag {
    fn print(&self, json: serde_json::Value, text: String) -> Result<()> {
        Ok(if self.json { console::print_json(&json) } else { console::print(&(text + "\n")) }?)
    }
}

impl TablesArgs {
    pub fn run(self) -> Result<Exit> {
        let store = DiskStore::for_this_user().context("there is no cache folder: set TAQUIN_CACHE")?;
        match self {
            TablesArgs::Build { format, partition, rules, resources } => {
                flags::searching(flags::request(&[&partition, &rules, &resources])?)?.build_tables()?;
                list(&store, &format)
            }
            TablesArgs::List(format) => list(&store, &format),
            TablesArgs::Verify(format) => verify(&store, &format),
            TablesArgs::Clear(format) => {
                let removed = store.clear().with_context(|| format!("cannot clear {}", store.folder().display()))?;
                let text = format!("Removed {} from {}", human::counted(removed, "file"), store.folder().display());
                format.print(json!({ "removed": removed }), text)?;
                Ok(Exit::Success)
            }
        }
    }
}

fn stored(store: &DiskStore) -> Result<Vec<taquin::StoredTable>> {
    store.list().with_context(|| format!("cannot read {}", store.folder().display()))
}

fn list(store: &DiskStore, format: &JsonFlag) -> Result<Exit> {
    let tables = stored(store)?;
    for table in &tables {
        let text = format!("{:>11}  {}", HumanBytes(table.bytes).to_string(), table.name);
        format.print(json!({ "name": table.name, "bytes": table.bytes }), text)?;
    }
    if !format.json {
        let (count, total) = (human::counted(tables.len(), "table"), tables.iter().map(|table| table.bytes).sum());
        console::print(&format!("{count}, {}, in {}\n", HumanBytes(total), store.folder().display()))?;
    }
    Ok(Exit::Success)
}

fn verify(store: &DiskStore, format: &JsonFlag) -> Result<Exit> {
    let tables = stored(store)?;
    let mut damaged = 0;
    for name in tables.iter().map(|table| &table.name) {
        match store.verify(name) {
            Ok(()) => format.print(json!({ "name": name, "sound": true }), format!("sound    {name}"))?,
            Err(cause) => {
                damaged += 1;
                let json = json!({ "name": name, "sound": false, "message": cause.to_string() });
                format.print(json, format!("damaged  {name}: {cause}"))?;
            }
        }
    }
    if !format.json {
        let advice = if damaged > 0 { "; a damaged table is rebuilt when it is next needed" } else { "" };
        console::print(&format!("{}, {damaged} damaged{advice}\n", human::counted(tables.len(), "table")))?;
    }
    Ok(Exit::success_if(damaged == 0))
}
