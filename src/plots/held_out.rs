//! The held-out check: each method's score with its interval, and how well its chances are calibrated.

use crowdseg_analysis::stages::held_out::{Bin, Estimate, Output, Performance};
use crowdseg_analysis::{Method, words};

use super::canvas::{self, AXIS_BELOW, AXIS_LEFT, Align, Key, Rect, text_width};
use super::scale::Scale;
use super::{Frame, Plot, Tip};

const ROW: f64 = 34.0;
const NOTHING: &str = "There are no left-out marks to predict.";

/// A score's name, which way is good, and where to find it.
pub type Measure = (&'static str, &'static str, fn(&Performance) -> &Estimate);

pub const MEASURES: [Measure; 3] = [
    ("F1", "higher", |one| &one.f1),
    ("Average precision", "higher", |one| &one.average_precision),
    ("Log loss", "lower", |one| &one.log_loss),
];

pub fn scores(frame: &Frame, check: &Output, (name, better, measure): Measure) -> Plot {
    let (theme, Some(vote)) = (&frame.theme, check.of(Method::Majority).map(measure)) else {
        return canvas::note(frame, NOTHING);
    };
    let ends = check.methods.iter().map(measure).flat_map(|score| [score.low, score.value, score.high]);
    let [least, most] = ends.fold([f64::MAX, 0.0], |[least, most], end| [end.min(least), end.max(most)]);
    let margin = ((most - least) * 0.08).max(0.005);
    let x =
        Scale::new([(least - margin).max(0.0), most + margin], [text_width("Dawid-Skene") + 14.0, frame.width - 52.0]);
    let legend = [(Key::Line, theme.muted(), "95% interval"), (Key::Dashes, theme.muted(), "The vote")];
    let across = [x.pixels[0], frame.width];
    let top = canvas::legend_height(&legend, across);
    let (bottom, ticks, mut tips) = (top + ROW * check.methods.len() as f64, x.ticks(60.0), Vec::new());
    let plot = canvas::draw(frame, bottom + AXIS_BELOW, |canvas| {
        canvas.legend(&legend, across);
        ticks.iter().for_each(|tick| canvas.line(&[(x.at(tick.0), top), (x.at(tick.0), bottom)], theme.grid(), 1.0));
        canvas.dashes(&[(x.at(vote.value), top), (x.at(vote.value), bottom)], theme.muted(), 1.0);
        for (row, one) in check.methods.iter().enumerate() {
            let (y, colour, score) = (top + ROW * (row as f64 + 0.5), theme.method(one.method), measure(one));
            canvas.text(one.method.label(), (x.pixels[0] - 8.0, y), Align::Right, theme.ink());
            canvas.line(&[(x.at(score.low), y), (x.at(score.high), y)], colour, 2.5);
            canvas.dot((x.at(score.value), y), 5.5, colour);
            canvas.bold_text(&format!("{:.3}", score.value), (frame.width - 4.0, y), Align::Right, theme.ink());
            let lead = score.minus(vote);
            let mut lines =
                vec![format!("{}: {:.3} ({:.3} to {:.3})", one.method.label(), score.value, score.low, score.high)];
            if one.method != Method::Majority {
                lines.push(format!("{:+.3} from the vote ({:+.3} to {:+.3})", lead.value, lead.low, lead.high));
            }
            tips.push(Tip { area: Rect::new([0.0, frame.width], [y - ROW / 2.0, y + ROW / 2.0]), lines, key: None });
        }
        canvas.x_axis(&x, bottom, &ticks, &format!("{name} ({better} is better)"));
    });
    plot.with_tips(tips)
}

/// One method beside the vote.
pub fn calibration(frame: &Frame, check: &Output, method: Method) -> Plot {
    let (theme, is_vote) = (&frame.theme, |one: &Performance| one.method == Method::Majority);
    let shown: Vec<_> = check.methods.iter().filter(|one| is_vote(one) || one.method == method).collect();
    if shown.is_empty() {
        return canvas::note(frame, NOTHING);
    }
    let key = |one: &&Performance| {
        (if is_vote(one) { Key::Diamond } else { Key::Dot }, theme.method(one.method), one.method.label())
    };
    let legend: Vec<_> = shown.iter().map(key).chain([(Key::Dashes, theme.muted(), "Perfect")]).collect();
    let across = [AXIS_LEFT, frame.width - 14.0];
    let top = canvas::legend_height(&legend, across);
    let area = Rect::new(across, [top, top + ROW * Method::ALL.len() as f64]);
    let ((x, y), mut tips) = (area.scales([0.0, 1.0], [0.0, 1.0]), Vec::new());
    let place = |bin: &Bin| (x.at(bin.predicted), y.at(bin.observed));
    let plot = canvas::draw(frame, area.bottom + AXIS_BELOW, |canvas| {
        canvas.legend(&legend, across);
        canvas.y_axis(&y, area, &y.ticks(38.0), "Share that were marks");
        canvas.dashes(&[(area.left, area.bottom), (area.right, area.top)], theme.muted(), 1.0);
        for one in shown {
            let colour = theme.method(one.method);
            canvas.line(&one.calibration.iter().map(place).collect::<Vec<_>>(), colour.faded(0.6), 1.5);
            for bin in &one.calibration {
                let (at, size) = (place(bin), 1.5 + (bin.labels as f64).log10());
                if is_vote(one) {
                    canvas.diamond(at, size + 1.0, colour)
                } else {
                    canvas.dot(at, size, colour)
                }
                let lines = vec![
                    format!("{}: {}", one.method.label(), words::count(bin.labels, "label")),
                    format!("{:.1}% predicted, {:.1}% marked", 100.0 * bin.predicted, 100.0 * bin.observed),
                ];
                tips.push(Tip { area: Rect::centred(at.0, 16.0, [at.1 - 8.0, at.1 + 8.0]), lines, key: None });
            }
        }
        canvas.x_axis(&x, area.bottom, &x.ticks(60.0), "Predicted chance of a mark");
    });
    plot.with_tips(tips)
}
