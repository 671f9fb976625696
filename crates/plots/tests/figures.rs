//! Every figure is sound SVG, and its table holds what it draws.

use crowdseg_analysis::{Analysis, Method, Scope, Settings, Stage};
use crowdseg_core::{Annotation, Conversation, Corpus};
use crowdseg_formats::Kind;
use crowdseg_plots::catalogue::{self, Subject};
use crowdseg_plots::figures::chain::{chain, vote_at};
use crowdseg_plots::figures::ladder::ladder;
use crowdseg_plots::figures::messages::messages;
use crowdseg_plots::{Frame, PaperSize, Plot, Theme, note};
use roxmltree::Document;

fn crowd(utterances: u32, annotators: u32, marks: impl Fn(u32) -> Vec<u32>) -> Analysis {
    let annotations = (0..annotators).map(|n| Annotation::complete(format!("<i>{n}"), utterances - 1, marks(n)));
    let corpus = Corpus::new([Conversation::new("c", utterances, annotations.collect())]);
    let analysis = Analysis::new(corpus, Settings::default());
    Stage::ALL.iter().for_each(|&stage| analysis.compute(stage, &mut |_| ()));
    analysis
}

fn draw(name: &str, analysis: &Analysis) -> Plot {
    let figure = catalogue::find(name).unwrap();
    let subject = &Subject::new(Scope::whole(analysis, Method::Majority));
    figure.draw(&Frame::for_print(&Theme::default(), None), subject).unwrap()
}

fn column(plot: &Plot, name: &str) -> Vec<f64> {
    plot.table.select_columns(&[name]).rows().map(|row| row[0].number().unwrap()).collect()
}

/// The corners of each shape that is filled with this opacity.
fn shapes(plot: &Plot, opacity: &str) -> Vec<Vec<[f64; 2]>> {
    let document = Document::parse(&plot.svg).unwrap();
    let paths = document.descendants().filter(|node| node.attribute("fill-opacity") == Some(opacity));
    let outlines = paths.filter_map(|path| path.attribute("d")).flat_map(|outlines| outlines.split_terminator('Z'));
    let corner = |pair: &str| <[&str; 2]>::from(pair.split_once(' ').unwrap()).map(|number| number.parse().unwrap());
    outlines.map(|outline| outline[1..].split('L').map(corner).collect()).collect()
}

fn assert_proportional(lengths: &[f64], values: &[f64]) {
    assert_eq!(lengths.len(), values.len());
    let unit = lengths[0] / values[0];
    assert!(
        lengths.iter().zip(values).all(|(length, value)| (length - unit * value).abs() < 0.5),
        "{lengths:?} {values:?}"
    );
}

#[test]
fn every_figure_draws_and_answers_the_pointer_on_degenerate_corpora() {
    for analysis in [
        crowd(1, 2, |_| vec![]),
        crowd(2, 3, |n| vec![n]),
        crowd(30, 3, |_| vec![]),
        crowd(30, 3, |_| (0..29).collect()),
        crowd(30, 1, |_| vec![9]),
        crowd(30, 60, |n| vec![9, n % 29]),
    ] {
        for width in [Frame::LEAST_WIDTH, Frame::PRINT_WIDTH] {
            let frame = Frame::new(width, Theme::default());
            let subject = &Subject::new(Scope::whole(&analysis, Method::default()));
            for plot in catalogue::ALL.iter().filter_map(|figure| figure.draw(&frame, subject)) {
                let tips: Vec<_> =
                    (0..=20).filter_map(|step| (plot.hover)(width * f64::from(step) / 20.0, 60.0)).collect();
                let shown = format!("{} {tips:?}", plot.svg);
                assert!(["NaN", "inf", "21474836", "#00000"].iter().all(|fault| !shown.contains(fault)), "{shown}");
                assert!(Document::parse(&plot.svg).unwrap().descendants().all(|node| !node.has_tag_name("i")));
                assert!(plot.table.rows().all(|row| row.len() == plot.table.columns.len()), "{}", plot.table.name);
            }
        }
    }
}

#[test]
fn a_users_text_stays_text() {
    let plot = note(&Frame::for_print(&Theme::default(), Some("a < b".into())), "<img onerror=x>\0&");
    let document = Document::parse(&plot.svg).unwrap();
    let text_of = |tag| document.descendants().find(|node| node.has_tag_name(tag)).unwrap().text().unwrap();
    assert_eq!([text_of("text"), text_of("desc")], ["<img onerror=x> &", "a < b"]);
    assert_eq!(document.root_element().attribute("viewBox"), Some("0 0 900 60"));
}

#[test]
fn the_bars_are_as_long_as_their_tables_say() {
    let analysis = crowd(13, 3, |n| [vec![1, 3, 8], vec![1, 4, 8], vec![1, 3, 5]][n as usize].clone());

    let histogram = draw("intervals", &analysis);
    assert_eq!(column(&histogram, "count"), [0.0, 6.0, 1.0, 1.0, 1.0]);
    let heights = shapes(&histogram, "0.350").into_iter().skip(1).map(|bar| (bar[2][1] - bar[0][1]).abs());
    assert_proportional(&Vec::from_iter(heights), &[6.0, 1.0, 1.0, 1.0]);

    let scores = draw("annotators", &analysis);
    assert_eq!(column(&scores, "f_score"), [1.0, 2.0 / 3.0, 2.0 / 3.0]);
    let widths = shapes(&scores, "0.600").into_iter().map(|bar| bar[2][0] - bar[0][0]);
    assert_proportional(&Vec::from_iter(widths), &column(&scores, "f_score"));
}

#[test]
fn the_tables_of_curves_hold_their_points() {
    let analysis = crowd(60, 5, |n| vec![5, 14 + n % 2, 30, 41 + n]);

    let halves = draw("splits", &analysis);
    let gaps =
        column(&halves, "first_half").into_iter().zip(column(&halves, "second_half")).map(|(a, b)| (a - b).abs());
    assert!((gaps.fold(0.0, f64::max) - analysis.splits().unwrap()[0].max_gap).abs() < 1e-12);

    let posteriors = draw("posteriors", &analysis);
    assert_eq!(column(&posteriors, "id_hmm_height"), analysis.posterior(0, Method::IdHmm).unwrap());
    let marked = posteriors.table.select_columns(&["label_<i>1", "utterance"]);
    let marked = marked.rows().filter(|row| row[0] == true.into()).map(|row| row[1].display(Kind::Count));
    assert_eq!(Vec::from_iter(marked), ["6", "16", "31", "43"]);
}

#[test]
fn a_figure_for_a_paper_is_grey_and_its_labels_print_above_seven_points() {
    let analysis = crowd(60, 5, |n| vec![5, 14 + n % 2, 30, 41 + n]);
    for (size, stated) in [(PaperSize::OneColumn, "85.0mm"), (PaperSize::TwoColumns, "175.0mm")] {
        let frame = Frame { greyscale: true, ..Frame::for_print(&Theme::of(analysis.corpus()), None) }.sized(size);
        let subject = &Subject::new(Scope::whole(&analysis, Method::default()));
        for plot in catalogue::ALL.iter().filter_map(|figure| figure.draw(&frame, subject)) {
            let document = Document::parse(&plot.svg).unwrap();
            assert_eq!(document.root_element().attribute("width"), Some(stated));
            for attribute in document.descendants().flat_map(|node| node.attributes()) {
                if let Some(colour) = attribute.value().strip_prefix('#') {
                    assert_eq!(colour, colour[..2].repeat(3));
                } else if attribute.name() == "font-size" {
                    let millimetres = attribute.value().parse::<f64>().unwrap() * size.millimetres() / plot.width;
                    assert!(millimetres / 25.4 * 72.0 > 7.0);
                }
            }
        }
    }
}

#[test]
fn a_large_crowd_takes_no_more_room_than_a_dozen_and_has_the_best_on_top() {
    let of_size = |annotators| {
        let marks = |n| if n < 3 { vec![n] } else { vec![9, 19] };
        let annotations = (0..annotators).map(|n| Annotation::complete(format!("p{n}"), 29, marks(n)));
        let corpus = Corpus::new([Conversation::new("c", 30, annotations.collect())]);
        draw("posteriors", &Analysis::new(corpus, Settings::default()))
    };
    for annotators in [35, 200, 1000] {
        let plot = of_size(annotators);
        assert!(plot.height <= of_size(12).height);
        let rows = Vec::from_iter(plot.table.columns.iter().filter_map(|column| column.name.strip_prefix("label_")));
        assert_eq!((rows.len(), rows[0]), (if annotators > 300 { 250 } else { annotators as usize }, "p3"));
        assert_eq!(plot.svg.contains("250 of 1,000 annotators"), annotators > 300);
    }
}

/// Each text, with where it stands.
fn texts(plot: &Plot) -> Vec<([f64; 2], String)> {
    let document = Document::parse(&plot.svg).unwrap();
    let written = document.descendants().filter(|node| node.has_tag_name("text"));
    let place = |node: roxmltree::Node| ["x", "y"].map(|name| node.attribute(name).unwrap().parse().unwrap());
    written.map(|node| (place(node), node.text().unwrap_or_default().into())).collect()
}

#[test]
fn the_messages_as_drawn_multiply_to_the_estimators_posterior() {
    let analysis = crowd(60, 5, |n| vec![5, 14 + n % 2, 22 + 3 * n, 30, 41 + n, 50]);
    let axis = analysis.axis_of(&analysis.conversations()[0]);
    let frame = Frame::new(800.0, Theme::default());
    for (method, site) in [Method::DcdHmm, Method::IdHmm].into_iter().flat_map(|it| (0..59).map(move |at| (it, at))) {
        let workings = analysis.close_up(0).workings(method, site, "").unwrap();
        let mut column = texts(&messages(&frame, axis, &workings, |_| None));
        column.retain(|([x, _], _)| (x - 400.0).abs() < 1.0);
        column.sort_by(|a, b| a.0[1].total_cmp(&b.0[1]));
        let numbers =
            Vec::from_iter(column.iter().filter_map(|(_, text)| text.trim_start_matches('×').parse::<f64>().ok()));
        let [number, forward, own, backward, odds, shown] = numbers[..] else { panic!("{column:?}") };
        let posterior = analysis.posterior(0, method).unwrap()[site as usize];
        let product = forward * own * backward;
        assert_eq!(number, f64::from(site + 1));
        assert!((product / odds - 1.0).abs() < 0.02, "{column:?}");
        assert!((product / (1.0 + product) - posterior).abs() < 0.005 && (shown - posterior).abs() < 0.0051);
    }
}

#[test]
fn the_chain_and_the_ladder_carry_what_was_learnt() {
    let analysis = crowd(60, 5, |n| vec![5, 6, 14 + n % 2, 30, 41 + n]);
    let axis = analysis.axis_of(&analysis.conversations()[0]);
    let frame = Frame::new(800.0, Theme::default());
    let workings = analysis.close_up(0).workings(Method::DcdHmm, 6, "<i>4").unwrap();
    let plot = chain(&frame, axis, &workings);
    let learnt = &analysis.fits(0).of(Method::DcdHmm).unwrap().run.as_ref().unwrap().parameters;
    let after_mark = learnt.rates(4, crowdseg_core::estimate::Context::AfterMark);
    assert!(texts(&plot).iter().any(|(_, text)| *text == format!("hit {:.2}", after_mark.hit)));
    let keys = (0..800).step_by(9).flat_map(|x| (0..200).step_by(9).map(move |y| (x, y)));
    let mut keys = keys.filter_map(|(x, y)| (plot.hover)(x.into(), y.into())?.key);
    assert!(keys.any(|key| vote_at(&workings, key) == Some(("<i>4", 6))));

    let plot = ladder(&frame, axis, &analysis.close_up(0).workings(Method::IdHmm, 20, "").unwrap());
    let hazard = analysis.hazard().unwrap();
    assert!((1..).zip(column(&plot, "hazard")).all(|(length, drawn)| drawn == hazard.at(length)));
    assert!((column(&plot, "belief").iter().sum::<f64>() - 1.0).abs() < 1e-9);
}

#[test]
fn the_models_are_drawn_on_odd_corpora_and_at_both_ends() {
    let mut drawn = 0;
    for analysis in [
        crowd(2, 3, |n| vec![n]),
        crowd(3, 2, |n| vec![n]),
        crowd(30, 1, |_| vec![9]),
        crowd(30, 400, |n| vec![9, n % 29]),
        crowd(3000, 3, |n| vec![900 + n, 2000]),
    ] {
        let conversation = &analysis.conversations()[0];
        let axis = analysis.axis_of(conversation);
        for site in [0, 9, conversation.sites() - 1] {
            let [dcd, id] = [Method::DcdHmm, Method::IdHmm].map(|it| analysis.close_up(0).workings(it, site, "?"));
            for frame in [Frame::LEAST_WIDTH, 1400.0].map(|width| Frame::new(width, Theme::default())) {
                let plots = dcd.iter().chain(&id).map(|it| messages(&frame, axis, it, |_| Some(0.5)));
                let plots = plots.chain(dcd.iter().map(|it| chain(&frame, axis, it)));
                for plot in plots.chain(id.iter().map(|it| ladder(&frame, axis, it))) {
                    assert!(["NaN", "inf", "21474836"].iter().all(|fault| !plot.svg.contains(fault)), "{}", plot.svg);
                    assert!(Document::parse(&plot.svg).unwrap().descendants().all(|node| !node.has_tag_name("i")));
                    drawn += 1;
                }
            }
        }
    }
    assert!(drawn > 60, "{drawn}");
}

#[test]
fn a_figure_that_leaves_the_app_names_its_conversation() {
    let analysis = crowd(40, 4, |_| vec![9, 19, 29]);
    let names_it = |plot: Plot| Document::parse(&plot.svg).unwrap().descendants().any(|node| node.text() == Some("c"));
    for name in ["posteriors", "density"] {
        let subject = Subject::new(Scope::whole(&analysis, Method::Majority));
        let on_the_page = catalogue::find(name).unwrap().draw(&Frame::new(900.0, Theme::default()), &subject).unwrap();
        assert_eq!([names_it(draw(name, &analysis)), names_it(on_the_page)], [true, false], "{name}");
    }
}

#[test]
fn a_crowds_figure_names_the_worst_and_everyone_who_is_flagged() {
    let scatter = |n: u32, at: u32| (n * 31 + at).pow(2).wrapping_mul(2_654_435_761) >> 16;
    let usual = |n: u32| Vec::from_iter((1..20).filter(|&at| scatter(n, at) % 5 > 0).map(|at| 10 * at));
    let analysis = crowd(210, 100, |n| if n < 20 { vec![10 * n + 5] } else { usual(n) });
    let plot = draw("people", &analysis);
    let rows = Vec::from_iter(plot.table.rows());
    let flagged = Vec::from_iter(rows.iter().filter(|row| row[1] == "For a second look".into()));
    assert!((20..=30).contains(&flagged.len()), "{}", flagged.len());
    let document = Document::parse(&plot.svg).unwrap();
    for row in flagged.into_iter().chain(rows.last()) {
        assert!(document.descendants().any(|node| node.text().is_some_and(|text| row[0] == text.into())), "{row:?}");
    }
}
