//! Exports, made by workers while the user goes on working.

use crowdseg_analysis::export::{Product, Provenance, Request, TableFormat};
use crowdseg_analysis::{Analysis, Method, Scope, Stage, tables};
use futures::channel::oneshot;
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::task::Task;
use super::{Document, Session};
use crate::browser::{page, time};
use crate::state::effect::Export;
use crate::worker::compute::Recipe;
use crate::worker::{self, export};

const COPIED_MILLISECONDS: i32 = 2000;

impl Session {
    /// What the export under way is doing, and the share of that which is done. Reactive.
    pub fn export_progress(self) -> Option<(&'static str, f64)> {
        if self.is_export_waiting.get() { Some(("Waiting for the fit", 0.0)) } else { self.progress.export.get() }
    }

    /// Reactive.
    pub fn has_just_copied(self) -> bool {
        self.progress.has_just_copied.get()
    }

    /// Must be called within a click.
    pub fn copy(self, text: String) {
        _ = self.copy_later().send(text);
    }

    /// Claims the clipboard now, for a text that is still to be made.
    fn copy_later(self) -> oneshot::Sender<String> {
        let (sender, text) = oneshot::channel();
        let (tell_made, was_made) = oneshot::channel();
        let copying = page::copy(async { text.await.ok().inspect(|_| _ = tell_made.send(())) });
        spawn_local(async move {
            if copying.await {
                self.progress.has_just_copied.set(true);
                time::sleep(COPIED_MILLISECONDS).await;
                self.progress.has_just_copied.set(false);
            } else if was_made.await.is_ok() {
                self.alert("The browser did not allow copying. Download it instead.".into());
            }
        });
        sender
    }

    /// Makes and saves an export. Tab-separated text goes to the clipboard.
    pub(super) fn export(self, export: Export, basis: Document, analysis: Analysis, method: Method) -> Task {
        let is_for_pasting = matches!(export, Export::Product { product: Product::Table(_, TableFormat::Tsv), .. });
        let clipboard = is_for_pasting.then(|| self.copy_later());
        let provenance = basis.provenance();
        let own = export.clone();
        let work = async move {
            let Export::Product { product, each_conversation } = export else {
                let boundaries = tables::find("boundaries").expect("it is one of the named tables");
                self.bring_in(&analysis, &boundaries.stages(method)).await?;
                let table = provenance.beside(boundaries.build(&Scope::whole(&analysis, method)));
                self.save_table(provenance.file_name(&format!("boundaries-{}.csv", method.name())), table);
                return Ok(());
            };
            let written = self.make(product, each_conversation, &analysis, method, &provenance).await?;
            match clipboard {
                Some(clipboard) => _ = clipboard.send(String::from_utf8_lossy(&written.pieces.concat()).into()),
                None => self.save_pieces(&provenance.file_name(&written.name), written.pieces).await,
            }
            Ok(())
        };
        Task::spawn(async move {
            work.await.unwrap_or_else(|message| self.alert(message));
            self.tasks.write_value().exports.retain(|(other, _)| *other != own);
            if self.tasks.read_value().exports.is_empty() {
                self.progress.export.set(None);
            }
        })
    }

    fn reporter(self, step: &'static str) -> impl Fn(f64) {
        self.progress.export.set(Some((step, 0.0)));
        move |share| self.progress.export.set(Some((step, share)))
    }

    /// Brings in the stages that are missing. The page keeps them.
    async fn bring_in(self, analysis: &Analysis, stages: &[Stage]) -> Result<(), String> {
        for &stage in stages {
            while let Some(next) = analysis.next_towards(stage) {
                self.compute(analysis, next, self.reporter(next.label())).await?;
            }
        }
        Ok(())
    }

    async fn make(
        self,
        product: Product,
        each_conversation: bool,
        analysis: &Analysis,
        method: Method,
        provenance: &Provenance,
    ) -> Result<export::Written, String> {
        let figures =
            matches!(product, Product::Bundle | Product::Figures | Product::Report).then(|| export::Figures {
                annotators: self.theme.read_untracked().annotators.clone(),
                description: provenance.remark(),
                method,
                each_conversation,
            });
        let request = Request::new(product, method, provenance.clone());
        let stages = request.stages(analysis);
        self.bring_in(analysis, &stages).await?;
        let known =
            Stage::ALL.iter().filter(|_| !stages.is_empty()).filter_map(|&stage| analysis.result(stage)).collect();
        let recipe = Recipe { input: analysis.input().clone(), known };
        let job = export::Export { recipe, review: analysis.review().clone(), request, figures };
        worker::run(job, self.reporter("Writing")).await?
    }
}
