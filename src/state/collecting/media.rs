//! What a recording's file says of its picture and its timing, and whether a task can go out with it.

use std::io::{self, Read, Seek, SeekFrom};

use crowdseg_core::collection::Marking;
use serde::{Deserialize, Serialize};
use symphonia::core::codecs::video::well_known::CODEC_ID_HEVC;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known::FORMAT_ID_MP3;
use symphonia::core::formats::{FormatOptions, FormatReader};
use symphonia::core::io::{MediaSource, MediaSourceStream, MediaSourceStreamOptions};
use symphonia::core::meta::MetadataOptions;

/// A long film does not fit in memory. What describes it lies at its start or at its end.
pub const MOST_BYTES_AT_START: f64 = 128e6;
pub const MOST_BYTES_AT_END: f64 = 32e6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Nature {
    pub is_film: bool,
    is_hevc: bool,
    /// Whether a browser that jumps to a time must guess where in the file that is, and may be seconds out.
    is_sought_by_guess: bool,
}

impl Nature {
    /// `start` and `end` do not overlap. What cannot be made out is taken for sound.
    pub fn of(file: &str, length: u64, start: Vec<u8>, end: Vec<u8>) -> Self {
        let extension = file.rsplit('.').next().unwrap_or_default().to_lowercase();
        // Neither Ogg's pictures nor bare AAC, which has no index, are known to the parser.
        let mut nature = Self { is_film: extension == "ogv", is_sought_by_guess: extension == "aac", is_hevc: false };
        let source = Box::new(Ends { start, end, length, position: 0 });
        let stream = MediaSourceStream::new(source, MediaSourceStreamOptions::default());
        let probe = symphonia::default::get_probe();
        let Ok(mut format) = probe.probe(&Hint::new(), stream, FormatOptions::default(), MetadataOptions::default())
        else {
            return nature;
        };
        for picture in format.tracks().iter().filter_map(|track| track.codec_params.as_ref()?.video()) {
            nature.is_film = true;
            nature.is_hevc |= picture.codec == CODEC_ID_HEVC;
        }
        nature.is_sought_by_guess |= format.format_info().format == FORMAT_ID_MP3 && has_varying_rate(&mut *format);
        nature
    }

    /// Why a task cannot go out with it, in sentences. `shows_picture` is what this browser makes of it.
    pub fn fault(self, file: &str, marking: Marking, shows_picture: bool) -> Option<String> {
        let as_film = "Convert it to MP4 with H.264, and add it again.";
        if self.is_hevc {
            Some(format!("{file} is an HEVC (H.265) film, which many browsers play without its picture. {as_film}"))
        } else if self.is_film && !shows_picture {
            Some(format!("This browser plays {file} without its picture. {as_film}"))
        } else if self.is_sought_by_guess && marking == Marking::Presses {
            Some(format!(
                "{file} has a variable bitrate, so presses could be timed seconds wrong after going back or reloading. \
                 Convert it to WAV, M4A or MP3 with a constant bitrate, and add it again."
            ))
        } else {
            None
        }
    }
}

/// At a constant bitrate, an MP3's frames differ by no more than a byte of padding.
fn has_varying_rate(format: &mut dyn FormatReader) -> bool {
    let mut sizes = std::iter::from_fn(|| Some(format.next_packet().ok()??.data.len()));
    sizes.next().is_some_and(|first| sizes.any(|size| size.abs_diff(first) > 1))
}

/// A file of which only the start and the end can be read.
struct Ends {
    start: Vec<u8>,
    end: Vec<u8>,
    length: u64,
    position: u64,
}

impl Read for Ends {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (piece, offset) = match self.position.checked_sub(self.length - self.end.len() as u64) {
            Some(offset) => (&self.end, offset),
            None => (&self.start, self.position),
        };
        let read =
            usize::try_from(offset).ok().and_then(|offset| piece.get(offset..)).unwrap_or_default().read(buffer)?;
        self.position += read as u64;
        Ok(read)
    }
}

impl Seek for Ends {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::End(step) => self.length.saturating_add_signed(step),
            SeekFrom::Current(step) => self.position.saturating_add_signed(step),
        };
        Ok(self.position)
    }
}

impl MediaSource for Ends {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(file: &str) -> Vec<u8> {
        std::fs::read(format!("{}/tests/recordings/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    }

    fn nature(file: &str) -> Nature {
        Nature::of(file, bytes(file).len() as u64, bytes(file), Vec::new())
    }

    #[test]
    fn only_what_would_be_timed_wrongly_or_not_be_seen_is_refused() {
        let fault = |file, marking, shows_picture| nature(file).fault(file, marking, shows_picture);
        assert!(fault("variable.mp3", Marking::Presses, false).unwrap().contains("variable bitrate"));
        assert!(fault("hevc.mp4", Marking::Ticks, true).unwrap().contains("HEVC"));
        assert!(fault("film.webm", Marking::Ticks, false).unwrap().contains("without its picture"));
        assert_eq!(fault("variable.mp3", Marking::Ticks, false), None);
        assert_eq!(fault("constant.mp3", Marking::Presses, false), None);
        assert_eq!(fault("sound.webm", Marking::Presses, false), None);
        assert_eq!(fault("film.webm", Marking::Presses, true), None);
    }

    #[test]
    fn a_film_is_known_by_its_ends_and_a_stump_is_no_panic() {
        let whole = bytes("hevc.mp4");
        let index = whole.windows(4).position(|name| name == b"moov").unwrap() - 4;
        // The same film, with a gigabyte more of pictures before its index.
        let pictures = whole.windows(4).position(|name| name == b"mdat").unwrap() - 4;
        let mut start = whole[..index].to_vec();
        start[pictures..pictures + 4].copy_from_slice(&((index - pictures) as u32 + (1 << 30)).to_be_bytes());
        let end = [&vec![0; 1 << 20], &whole[index..]].concat();
        assert!(Nature::of("a.mp4", whole.len() as u64 + (1 << 30), start, end).is_hevc);
        for length in (0..index).step_by(97) {
            assert!(!Nature::of("a.mp4", length as u64, whole[..length].into(), Vec::new()).is_hevc);
        }
    }
}
