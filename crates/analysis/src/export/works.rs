//! The works that the paragraphs cite.

/// How each is cited in the text, and its reference.
const WORKS: &[(&str, &str)] = &[
    (
        "Beeferman, Berger & Lafferty",
        "Beeferman, D., Berger, A., & Lafferty, J. (1999). Statistical models for text segmentation. Machine Learning, \
         34, 177–210.",
    ),
    (
        "Dawid & Skene",
        "Dawid, A. P., & Skene, A. M. (1979). Maximum likelihood estimation of observer error-rates using the EM \
         algorithm. Applied Statistics, 28(1), 20–28.",
    ),
    (
        "Fournier, 2013",
        "Fournier, C. (2013). Evaluating text segmentation using boundary edit distance. In Proceedings of ACL 2013.",
    ),
    (
        "Huang, Zhong & Passonneau",
        "Huang, Z., Zhong, J., & Passonneau, R. J. (2015). Estimation of discourse segmentation labels from crowd data. \
         In Proceedings of EMNLP 2015.",
    ),
    ("Krippendorff", "Krippendorff, K. (2004). Content analysis: An introduction to its methodology (2nd ed.). Sage."),
    (
        "Kurby & Zacks",
        "Kurby, C. A., & Zacks, J. M. (2011). Age differences in the perception of hierarchical structure in events. \
         Memory & Cognition, 39(1), 75–91.",
    ),
    (
        "Passonneau & Litman",
        "Passonneau, R. J., & Litman, D. J. (1993). Intention-based segmentation: Human reliability and correlation \
         with linguistic cues. In Proceedings of ACL 1993.",
    ),
    (
        "Pevzner & Hearst",
        "Pevzner, L., & Hearst, M. A. (2002). A critique and improvement of an evaluation metric for text segmentation. \
         Computational Linguistics, 28(1), 19–36.",
    ),
    (
        "Zacks, Tversky & Iyer",
        "Zacks, J. M., Tversky, B., & Iyer, G. (2001). Perceiving, remembering, and communicating structure in events. \
         Journal of Experimental Psychology: General, 130(1), 29–58.",
    ),
];

/// The reference of a work, by how it is cited.
pub fn reference(cited_as: &str) -> Option<&'static str> {
    WORKS.iter().find(|work| work.0 == cited_as).map(|work| work.1)
}

/// The text, and then a line for each work that it cites.
pub(super) fn with_references(text: &str) -> String {
    let cited: Vec<&str> = WORKS.iter().filter(|work| text.contains(work.0)).map(|work| work.1).collect();
    if cited.is_empty() { format!("{text}\n") } else { format!("{text}\n\nReferences\n{}\n", cited.join("\n")) }
}
