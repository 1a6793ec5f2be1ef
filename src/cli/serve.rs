//! `codesecbench serve`.

use std::path::Path;

use super::build_site::BuildSite;
use super::{Outcome, console};
use crate::load::{self, CORPUS, Depth};
use crate::problem::{Problems, Verbosity};
use crate::serve::{Inputs, Server};

/// Preview the site on this machine, rebuilding it as you edit
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  codesecbench serve --open\n  codesecbench serve --port 0     On any free port")]
pub(super) struct Serve {
    /// The port on 127.0.0.1
    #[arg(long, value_name = "N", default_value_t = 4000)]
    port: u16,
    /// Open the site in a browser
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    build: BuildSite,
}

impl Serve {
    pub(super) fn run(self, root: &Path) -> Outcome {
        // Errors other than a wrong workspace or output folder can be mended while the server waits.
        if !root.join(CORPUS).is_dir() {
            return Err(load::workspace(root, Depth::Corpus).1);
        }
        let out = self.build.out(root);
        out.path()?;

        let server = Server::start(self.port, out)?;
        let mut inputs = Inputs::watch(root);
        self.rebuild(root, &server);
        console::status(&format!("Serving {} (Ctrl-C stops it)", server.address));
        if self.open && open::that_detached(&server.address).is_err() {
            console::status("No browser could be started: open that address yourself.");
        }
        loop {
            inputs.wait_for_change();
            self.rebuild(root, &server);
        }
    }

    fn rebuild(&self, root: &Path, server: &Server) {
        let problems = self.build.run(root).inspect_err(console::problems).err();
        server.show_build(problems.as_ref().map(without_colour));
    }
}

fn without_colour(problems: &Problems) -> String {
    anstream::adapter::strip_str(&problems.render(Verbosity::Brief)).to_string()
}
