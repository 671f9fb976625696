//! The version, how to cite, and the licence notices.

use crowdseg_analysis::export::reference;
use leptos::prelude::*;

use super::widgets::{Card, Fold};
use crate::browser::page;
use crate::session::session;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[component]
pub fn About() -> impl IntoView {
    let session = session();
    let software = || format!("The crowdseg contributors. crowdseg (Version {VERSION}) [Computer software].");
    let [models, cues] =
        ["Huang, Zhong & Passonneau", "Passonneau & Litman"].map(|work| reference(work).expect("it is listed"));
    let all = move || [&software(), models, cues].join("\n");
    view! {
        <div class="welcome about">
            <h1>"About crowdseg " <small>"Version " {VERSION}</small></h1>
            <p class="finding">
                "crowdseg finds where the segments of a text or recording most likely end, from the marks of several \
                 people. It runs in this browser alone, and sends nothing anywhere."
            </p>
            <Card
                title="How to cite"
                caption="The methods paragraph, under Export, lists every work that your own results rest on."
            >
                <p>"For the program and its consensus:"</p>
                <blockquote>{software()}</blockquote>
                <p>"For the two hidden Markov models:"</p>
                <blockquote>{models}</blockquote>
                <p>"For agreement with the majority, and the cue segmenters:"</p>
                <blockquote>{cues}</blockquote>
                <div class="toolbar">
                    <button on:click=move |_| session.copy(all())>"Copy the references"</button>
                </div>
            </Card>
            <Card title="Licence">
                <p>
                    "crowdseg is free to use, change and pass on, under the MIT licence or the Apache licence 2.0, at \
                     your option. It includes other people's libraries and labels, under their own licences."
                </p>
                <Fold title="The licence notices">
                    <pre class="command">{page::notices()}</pre>
                </Fold>
            </Card>
        </div>
    }
}
