//! Tools whose exports have fixed headings that would mislead if taken as ordinary words.

use crowdseg_core::count_distinct;

use crate::Role;
use crate::read::choose::table::profile::{Profile, SAMPLE};
use crate::read::choose::table::sheet::{Column, Sheet};
use crate::read::parsed::ParsedFile;
use crate::read::paths::{SEPARATORS, stem};
use crate::read::words;

/// What Qualtrics puts before the questions, besides the response's id and status.
const QUALTRICS: &str = "startdate enddate ipaddress progress durationinseconds recordeddate recipientlastname \
                         recipientfirstname recipientemail externalreference externaldatareference locationlatitude \
                         locationlongitude distributionchannel userlanguage responseset";

/// What jsPsych writes for every trial, and its preloader.
const JSPSYCH: &str = "trialindex timeelapsed internalnodeid pluginversion success timeout failedimages failedaudio \
                       failedvideo";
/// How Gorilla's headings for its own bookkeeping start.
const GORILLA: &str = "eventindex utc local experiment tree repeat schedule participant checkpoint room task \
                       spreadsheetrow screennumber screencounter screenid objectnumber objectid reactiononset onset clock \
                       absolute responseduration attempt correct incorrect dishonest timedout xcoord ycoord randomise";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tool {
    Qualtrics,
    Boris,
    PsychoPy,
    JsPsych,
    Gorilla,
}

/// The heading by which to know the logs of a tool that makes columns only for what someone did, so that one study's
/// files can differ in them.
pub(crate) fn mark_of_open_log(sheet: &Sheet) -> Option<&str> {
    let column = match tool(sheet)? {
        Tool::PsychoPy => sheet.called("expname"),
        Tool::JsPsych => sheet.called("trialtype"),
        _ => None,
    };
    Some(&sheet.columns[column?].heading)
}

/// The headings by which each tool is known: one of each list.
const SIGNS: &[(Tool, [&str; 2])] = &[
    (Tool::Qualtrics, ["responseid", "startdate finished progress"]),
    (Tool::Boris, ["behavior", "observationid mediafilepath"]),
    (Tool::PsychoPy, ["expname", "psychopyversion framerate"]),
    (Tool::JsPsych, ["trialtype", "timeelapsed"]),
    (Tool::Gorilla, ["participantprivateid", "eventindex"]),
];

pub(crate) fn tool(sheet: &Sheet) -> Option<Tool> {
    let headings = plain_headings(sheet);
    let has_any = |list: &&str| headings.iter().any(|heading| words::among(heading, list));
    SIGNS.iter().find(|(_, lists)| lists.iter().all(has_any)).map(|&(tool, _)| tool)
}

fn plain_headings(sheet: &Sheet) -> Vec<String> {
    sheet.columns.iter().take(1_000).map(|column| words::split(&column.heading).concat()).collect()
}

/// The role of each column that the tool which wrote the table gives a meaning.
pub(crate) fn roles(sheet: &Sheet) -> Vec<Option<Role>> {
    let Some(tool) = tool(sheet) else { return vec![None; sheet.columns.len()] };
    let has_video_time = sheet.called("videotime").is_some();
    let role = |(at, column): (usize, &Column)| match (tool, &*words::split(&column.heading).concat()) {
        (Tool::Qualtrics, heading) => qualtrics(heading),
        (Tool::PsychoPy, "session") => Some(if has_second_visits(sheet, at) { Role::Condition } else { Role::Ignored }),
        (Tool::PsychoPy, _) => psychopy(&column.heading.to_lowercase(), &Profile::of(sheet, at, &[], SAMPLE)),
        // The film's own clock is exact, whereas `rt` counts from the trial's start.
        (Tool::JsPsych, "rt") if has_video_time => Some(Role::Ignored),
        (Tool::JsPsych, heading) => words::among(heading, JSPSYCH).then_some(Role::Ignored),
        // The public id is the same for all in blinded data.
        (Tool::Gorilla, "participantprivateid") => Some(Role::Annotator),
        (Tool::Gorilla, "reactiontime") => Some(Role::Time),
        (Tool::Gorilla, heading) => GORILLA.split(' ').any(|start| heading.starts_with(start)).then_some(Role::Ignored),
        (Tool::Boris, _) => None,
    };
    if tool == Tool::Boris { boris(sheet) } else { sheet.columns.iter().enumerate().map(role).collect() }
}

fn has_second_visits(sheet: &Sheet, session: usize) -> bool {
    let person = sheet.called("participant");
    let visits = || {
        sheet
            .rows()
            .map(|row| (sheet.text_or_empty(row, person), sheet.text(row, session)))
            .filter(|it| !it.0.is_empty())
    };
    count_distinct(visits()) > count_distinct(visits().map(|(person, _)| person))
}

/// Builder heads a column with a component's or a loop's name, a point, and a property. Of these only a keyboard's `rt`
/// and a mouse's `time` hold marks, and they are lists where all presses are stored.
fn psychopy(heading: &str, profile: &Profile) -> Option<Role> {
    match heading.rsplit_once('.').map(|(_, property)| property) {
        Some("rt" | "time" | "timeson") if profile.is_series() => None,
        Some("rt" | "time" | "timeson") if !profile.has_lists() && profile.numbers > 3 * profile.blanks => None,
        Some(_) => Some(Role::Ignored),

        None if heading == "participant" && profile.filled > 0 => Some(Role::Annotator),
        None => {
            words::among(heading, "date expname psychopyversion framerate expstart notes os").then_some(Role::Ignored)
        }
    }
}

fn qualtrics(heading: &str) -> Option<Role> {
    match heading {
        "responseid" => Some(Role::Annotator),
        "status" | "finished" => Some(Role::Status),
        _ => words::among(heading, QUALTRICS).then_some(Role::Ignored),
    }
}

/// In BORIS, an observation's id must be unique, so coders put the recording's name in it: `kitchen_p1`.
pub(crate) fn drop_recording_from_coders(parsed: &mut ParsedFile) {
    for part in &mut parsed.parts {
        let recording = stem(&part.conversation);
        for track in &mut part.tracks {
            let rest = track.annotator.strip_prefix(&recording).or(track.annotator.strip_suffix(&recording));
            if let Some(coder) = rest.map(|rest| rest.trim_matches(SEPARATORS)).filter(|coder| !coder.is_empty()) {
                track.annotator = coder.into();
            }
        }
    }
}

/// In BORIS the subject is whoever is watched, and an observation is one coder's pass over a recording.
fn boris(sheet: &Sheet) -> Vec<Option<Role>> {
    let first_of = |names: &[&str]| names.iter().find_map(|name| sheet.called(name));
    let distinct =
        |column: Option<usize>| count_distinct(sheet.rows().take(10_000).map(|row| sheet.text_or_empty(row, column)));
    let observation = sheet.called("observationid");
    let subject = sheet.called("subject");
    let recording = first_of(&["mediafile", "mediafilename", "mediafilepath", "source"]);
    // With one observation of each recording, only subjects can make a crowd: some studies enter their coders so.
    let has_coders_as_subjects = distinct(observation) <= distinct(recording) && distinct(subject) > 1;
    let named = [
        (if has_coders_as_subjects { subject } else { observation }, Role::Annotator),
        (recording.or(observation.filter(|_| has_coders_as_subjects)), Role::Conversation),
        (first_of(&["starts", "time"]), Role::Start),
        (sheet.called("stops"), Role::End),
        (first_of(&["totallength", "mediadurations", "totalduration"]), Role::Duration),
        (sheet.called("behavior"), Role::Description),
    ];
    let role =
        |column: usize| named.iter().find(|named| named.0 == Some(column)).map_or(Role::Ignored, |named| named.1);
    (0..sheet.columns.len()).map(|column| Some(role(column))).collect()
}
