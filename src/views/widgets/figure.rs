//! A plot with its title, caption, text alternative, hover and downloads.

use crowdseg_plots::{Frame, Plot, Rect, Tip};
use leptos::ev::{MouseEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;

use super::cached;
use super::paper::{PaperChoice, PaperControls};
use crate::browser::element;
use crate::session::session;

const PRESENTATION_SCALE: f64 = 1.3;
const PNG_SCALE: f64 = 3.0;
/// 600 dots to the inch, where a browser counts 96.
const PAPER_PNG_SCALE: f64 = 6.25;

/// A shorter drag, in pixels, is a click.
const SHORTEST_DRAG: f64 = 8.0;

#[component]
pub fn Figure(
    #[prop(into)] title: TextProp,
    /// The downloads' name, without an extension.
    #[prop(into)]
    name: TextProp,
    /// What it shows, for those who cannot see it.
    #[prop(into)]
    alt: TextProp,
    #[prop(into)] caption: TextProp,
    /// Draws it. Signals read here redraw it.
    #[prop(into)]
    draw: Callback<Frame, Plot>,
    /// Told the key of a clicked tip.
    #[prop(optional, into)]
    on_pick: Option<Callback<u32>>,
    /// Told the values between which the pointer was dragged.
    #[prop(optional, into)]
    on_brush: Option<Callback<[f64; 2]>>,
    /// Told the value under the pointer for as long as it is pressed.
    #[prop(optional, into)]
    on_slide: Option<Callback<f64>>,
    /// What stands in the place of its downloads.
    #[prop(optional)]
    corner: Option<ViewFn>,
    /// Controls, shown above it.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let session = session();
    let holder = NodeRef::<Div>::new();
    let measured = RwSignal::new(0.0);
    Effect::new(move || {
        if let Some(holder) = holder.get() {
            element::watch_width(&holder, move |width| _ = measured.try_set(width));
        }
    });
    let width =
        Memo::new(move |_| (measured.get() / if session.presenting.get() { PRESENTATION_SCALE } else { 1.0 }).floor());
    let paper = expect_context::<PaperChoice>();
    let is_for_paper = RwSignal::new(false);
    let print_frame = move || {
        let frame = Frame::for_print(&session.theme.get(), session.provenance().remark());
        if is_for_paper.get() { paper.applied_to(frame) } else { frame }
    };
    let plot = cached(move || {
        let on_screen = || Frame::new(width.get().max(Frame::LEAST_WIDTH), session.theme.get());
        (width.get() > 0.0).then(|| draw.run(if is_for_paper.get() { print_frame() } else { on_screen() }))
    });
    let preview_width =
        move || plot.read().as_ref().filter(|_| is_for_paper.get()).map(|plot| format!("{}px", plot.width));

    let pointer = RwSignal::new(None::<(f64, f64)>);
    let pressed = RwSignal::new(None::<f64>);
    let tip = Memo::new(move |_| pointer.get().and_then(|(x, y)| (plot.read().as_ref()?.hover)(x, y)));
    let follow = move |event: &MouseEvent| {
        let place = holder.get_untracked().map(|holder| element::pointer_within(&holder, event));
        let size = plot.read_untracked().as_ref().map(|plot| (plot.width, plot.height));
        pointer.set(place.zip(size).map(|((x, y), (width, height))| (x * width, y * height)));
    };
    let dragged = move || {
        let ends = pressed.get().zip(pointer.get()).map(|(from, to)| [from, to.0]);
        ends.filter(|[from, to]| on_brush.is_some() && (to - from).abs() > SHORTEST_DRAG)
    };
    let slide = move || {
        let axis = plot.read_untracked().as_ref().and_then(|plot| plot.brush);
        if let (Some(on_slide), Some(axis), Some((x, _))) = (on_slide, axis, pressed.get().and(pointer.get())) {
            on_slide.run(axis.value(x));
        }
    };
    let press = move |event: PointerEvent| {
        follow(&event);
        pressed.set(pointer.get_untracked().filter(|_| event.button() == 0).map(|place| place.0));
        slide();
    };
    let release = move |_| {
        let axis = plot.read().as_ref().and_then(|plot| plot.brush);
        let key = pressed.get().and(tip.get()).and_then(|tip| tip.key);
        match (dragged().zip(axis).zip(on_brush), key.zip(on_pick)) {
            (Some(((ends, axis), on_brush)), _) => on_brush.run(ends.map(|end| axis.value(end))),
            (None, Some((key, on_pick))) => on_pick.run(key),
            (None, None) => {}
        }
        pressed.try_set(None);
    };
    let leave = move |event: PointerEvent| {
        pressed.try_set(None);
        // A finger leaves as it lifts, and its tip should stay.
        pointer.try_update(|place| *place = place.filter(|_| event.pointer_type() == "touch"));
    };
    let overlay = move || {
        let size = plot.read().as_ref().map(|plot| (plot.width, plot.height))?;
        Some(match dragged() {
            Some(ends) => highlight(Rect::new(ends, [0.0, size.1]), size).into_any(),
            None => tooltip(tip.get()?, pointer.get()?, size).into_any(),
        })
    };

    let name = StoredValue::new(name);
    let stem = move || name.read_value().get().to_string();
    let for_print = move || draw.run(print_frame());
    let save_svg = move |_| session.save_svg(&stem(), &for_print().svg);
    let save_png = move |_| {
        session.save_png(&stem(), for_print().svg, if is_for_paper.get() { PAPER_PNG_SCALE } else { PNG_SCALE })
    };
    let save_csv = move |_| session.save_csv(format!("{}-figure", stem()), for_print().table);
    let has_numbers = Memo::new(move |_| plot.read().as_ref().is_none_or(|plot| !plot.table.is_empty()));
    let title = super::worded(title);
    let label = move |action: &'static str| move || format!("{action}: {}", title.get());
    let downloads = move || {
        view! {
            <div class="downloads">
                <button
                    aria-label=label("For a paper")
                    aria-pressed=move || is_for_paper.get().to_string()
                    on:click=move |_| is_for_paper.update(|is| *is = !*is)
                >
                    "For a paper"
                </button>
                <button aria-label=label("Download SVG") on:click=save_svg>
                    "SVG"
                </button>
                <button aria-label=label("Download PNG") on:click=save_png>
                    "PNG"
                </button>
                <button
                    aria-label=label("Download CSV of the figure")
                    disabled=move || !has_numbers.get()
                    on:click=save_csv
                >
                    "CSV"
                </button>
            </div>
        }
        .into_any()
    };
    view! {
        <figure class="card" aria-label=title>
            <header>
                <h2>{title}</h2>
                {corner.map_or_else(downloads, |corner| corner.run())}
            </header>
            {children.map(|children| view! { <div class="toolbar">{children()}</div> })}
            <Show when=move || is_for_paper.get()>
                <PaperControls choice=paper />
            </Show>
            <div
                class="plot"
                style:max-width=move || preview_width().unwrap_or_default()
                class:pickable=move || on_pick.is_some() && tip.read().as_ref().is_some_and(|tip| tip.key.is_some())
                node_ref=holder
                class:slidable=on_slide.is_some()
                on:pointermove=move |event| {
                    follow(&event);
                    slide();
                }
                on:pointerdown=press
                on:pointerup=release
                on:pointerleave=leave
            >
                <div
                    role="img"
                    aria-label=super::worded(alt)
                    inner_html=move || plot.read().as_ref().map(|plot| plot.svg.clone()).unwrap_or_default()
                ></div>
                {overlay}
            </div>
            <figcaption>{super::worded(caption)}</figcaption>
        </figure>
    }
}

fn highlight(area: Rect, (width, height): (f64, f64)) -> impl IntoView {
    let [left, right] = [area.left, width - area.right].map(|x| 100.0 * x / width);
    let [top, bottom] = [area.top, height - area.bottom].map(|y| 100.0 * y / height);
    view! { <div class="highlight" style=format!("inset:{top:.2}% {right:.2}% {bottom:.2}% {left:.2}%")></div> }
}

fn tooltip(tip: Tip, (x, y): (f64, f64), size: (f64, f64)) -> impl IntoView {
    // It opens towards the middle, where there is room.
    let edge = |share: f64, near: &str, far: &str| match share < 0.5 {
        true => format!("{near}:{:.2}%", 100.0 * share),
        false => format!("{far}:{:.2}%", 100.0 * (1.0 - share)),
    };
    view! {
        {highlight(tip.area, size)}
        <div
            class="tooltip"
            style=format!("{};{}", edge(x / size.0, "left", "right"), edge(y / size.1, "top", "bottom"))
        >
            {tip.lines.into_iter().map(|line| view! { <div>{line}</div> }).collect_view()}
        </div>
    }
}
