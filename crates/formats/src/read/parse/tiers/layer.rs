//! Sonic Visualiser's `.svl` files: one layer of instants or regions, timed in audio samples.

use quick_xml::Reader;
use quick_xml::events::Event;

use crate::read::parse::xml;
use crate::read::parsed::ParsedFile;
use crate::read::part::{Labels, Part, Span, Timing, Track};
use crate::read::value;
use crate::report::excerpt;
use crate::{Form, Refusal};

pub(crate) fn read(text: &str, parsed: &mut ParsedFile) -> Result<(), Refusal> {
    let broken = |what: &str| {
        Refusal::new(
            format!("this is a broken Sonic Visualiser layer: {}", excerpt(what, 120)),
            "Export the layer again.",
        )
    };
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut rate = None;
    let mut layers = 0;
    let mut spans = Vec::new();
    loop {
        let element = match reader.read_event().map_err(|error| broken(&error.to_string()))? {
            Event::Start(element) => element,
            Event::Eof => break,
            _ => continue,
        };
        let number = |name: &str| value::number(&xml::attribute(&element, name)?).filter(|number| number.abs() < 1e15);
        match element.local_name().as_ref() {
            "model" => rate = number("sampleRate").filter(|&rate| rate >= 1.0),
            "dataset" => layers += 1,
            "point" => {
                parsed.tally.add_entries(1)?;
                let (frame, rate) =
                    number("frame").zip(rate).ok_or_else(|| broken("a point has no frame or no sample rate"))?;
                let end = frame + number("duration").unwrap_or(0.0).max(0.0);
                let label = xml::attribute(&element, "label").filter(|label| label != "New Point");
                spans.push(Span::new(frame / rate, end / rate, label.unwrap_or_default()));
            }
            _ => {}
        }
    }
    if layers != 1 {
        return Err(Refusal::new(
            "this Sonic Visualiser file is not a single layer",
            "Export each annotation layer by itself.",
        ));
    }
    spans.sort_by(|left, right| left.start.total_cmp(&right.start));
    let are_points = spans.iter().all(|span| span.start == span.end);
    parsed.set_form(if are_points { Form::Presses } else { Form::Segments });
    let labels = Labels::Times(spans, if are_points { Timing::Presses } else { Timing::LabelTrack });
    parsed.add(Part { tracks: vec![Track::new("", labels)], ..Part::default() })
}
