//! The second paragraph of a methods section: how the results that are reported were measured and tested.

use crowdseg_core::study::groups::Comparison;
use crowdseg_core::study::systems::MARGIN;

use crate::Analysis;
use crate::questions::agreement::density;
use crate::questions::groups::factor::Factor;

pub(super) fn paragraph(analysis: &Analysis) -> String {
    let mut sentences = vec![format!(
        "F1 counted marks that matched one to one within {}. Its chance level F₀ was the score of the same marks when they were moved \
         along the {} by more than that, and agreement beyond chance was (F − F₀) / (1 − F₀). Marks counted as more than chance at p ≤ .01, and \
         intervals came from the jackknife.",
        analysis.near(),
        analysis.nouns().item
    )];
    let each = Vec::from_iter(analysis.each_condition());
    if each.iter().any(|one| one.density().is_some_and(|all| all.iter().any(Option::is_some))) {
        sentences.push(format!(
            "For the density, marks were smoothed with a Gaussian kernel (SD {}) and summed over people, and a peak counted if \
             it passed the 95th percentile of the highest peak under uniformly placed marks.",
            density::kernel(analysis)
        ));
    }
    let groups = each.iter().filter_map(Analysis::groups);
    let factors: Vec<&Factor> = groups.chain(analysis.conditions()).flat_map(|all| all.iter()).collect();
    let pairs = || factors.iter().flat_map(|factor| &factor.pairs);
    let any = |holds: fn(&Comparison) -> bool| pairs().any(|pair| holds(&pair.comparison));
    if any(|comparison| comparison.items > 0) {
        let paired = if any(|comparison| comparison.paired > 0) {
            ", or exchanging the two passes of those who made both"
        } else {
            ""
        };
        sentences.push(format!(
            "Rate, agreement and the placement of marks were compared within {}, by permuting people{paired}, with \
             Holm's adjustment over the tests of each factor.",
            analysis.nouns().item.plural()
        ));
    }
    if pairs().any(|pair| pair.nesting.is_some()) {
        sentences.push("Coarse and fine passes were tested for alignment (Zacks, Tversky & Iyer, 2001).".into());
    }
    if !analysis.corpus().references().is_empty() {
        sentences.push(
            "A boundary of a reference was unsupported if the consensus had none near it, or if nobody marked it and fewer \
             than half marked near it; the reference missed a boundary of the consensus if it had none near that."
                .into(),
        );
    }
    if !analysis.corpus().systems().is_empty() || !analysis.corpus().references().is_empty() {
        sentences.push(format!(
            "Any systems and references were scored like the annotators, and compared with them beyond chance. One counted as better or worse if it lay \
             outside the 95% range of annotators, and as good if it was shown to fall short of their mean by less than their \
             standard deviation or {MARGIN}."
        ));
    }
    sentences.join(" ")
}
