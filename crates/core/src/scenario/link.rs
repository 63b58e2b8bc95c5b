//! A whole scenario in a URL's fragment, which a browser never sends to a server:
//!
//! ```text
//! #v<format>.e<engine>.<deflated JSON, in URL-safe base64>.<CRC-32 of all before it>[&t=<seconds>]
//! ```

use super::format::{FORMAT, LONGEST_RUN};
use super::{Scenario, resolve};
use crate::error::{Error, Result, excerpt};
use crate::{ENGINE_VERSION, limits, text};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{self, TINFLStatus};

/// A scenario as it is shared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// With every default resolved, so that it does not depend on what a preset means later.
    pub scenario: Scenario,
    /// The [`ENGINE_VERSION`] that made the link.
    pub engine: u32,
    /// The time, in seconds, at which the page opens it.
    pub moment: Option<f64>,
}

impl Link {
    /// A link to the start of a scenario.
    pub fn new(scenario: Scenario) -> Self {
        Self { scenario, engine: ENGINE_VERSION, moment: None }
    }

    /// The link as text. `base` is the address of the page, and may be empty.
    pub fn url(&self, base: &str) -> String {
        let json = self.scenario.to_value().to_string();
        let packed = miniz_oxide::deflate::compress_to_vec(json.as_bytes(), 9);
        let body = format!("v{FORMAT}.e{}.{}", self.engine, URL_SAFE_NO_PAD.encode(packed));
        let page = base.split('#').next().unwrap_or_default();
        let start = format!("{page}#{body}.{}", checksum(&body));
        match self.moment {
            Some(moment) => Self::at_moment(&start, moment),
            None => start,
        }
    }

    /// Adds a moment to a URL that has none, without the cost of unpacking it.
    #[doc(hidden)]
    pub fn at_moment(url: &str, seconds: f64) -> String {
        format!("{url}&t={seconds}")
    }

    /// Opens a URL, or just its fragment, even after mail has wrapped or percent-encoded it.
    pub fn parse(url: &str) -> Result<Self> {
        if url.len() > 2 * limits::SCENARIO_BYTES {
            return Err(resolve::too_large());
        }
        let mut url = percent_encoding::percent_decode_str(url).decode_utf8_lossy().into_owned();
        url.retain(|letter| !letter.is_whitespace());
        let fragment = url.rsplit('#').next().unwrap_or_default();
        let mut parts =
            fragment.trim_end_matches(|end: char| !end.is_ascii_alphanumeric()).split('&');
        let packet = parts.next().unwrap_or_default();

        let fields: Vec<&str> = packet.splitn(5, '.').collect();
        let version =
            |index: usize, prefix| fields.get(index)?.strip_prefix(prefix)?.parse::<u32>().ok();
        let format = version(0, 'v').ok_or_else(|| {
            Error::new(
                "the link holds no scenario: it should go on with \"#v1.\"; copy the whole of it",
            )
        })?;
        resolve::check_version(format.into())?;
        let (Some(engine), &[_, _, payload, sum]) = (version(1, 'e'), &fields[..]) else {
            return Err(cut_short());
        };
        if sum.len() < 8 {
            return Err(cut_short());
        }
        if sum != checksum(&packet[..packet.len() - sum.len() - 1]) {
            return Err(damaged());
        }

        let moment = parts.find_map(|part| part.strip_prefix("t="));
        Ok(Self {
            scenario: Scenario::from_json(&text::decode(&unpack(payload)?)?)?,
            engine,
            moment: moment.map(parse_moment).transpose()?,
        })
    }

    /// Says so if the link was made by another version of the engine.
    pub fn warning(&self) -> Option<String> {
        (self.engine != ENGINE_VERSION).then(|| {
            format!(
                "this link was made with engine version {} and this is version {ENGINE_VERSION}, \
                 so its digest and score may differ from what its sender saw",
                self.engine
            )
        })
    }
}

fn checksum(body: &str) -> String {
    format!("{:08x}", crc32fast::hash(body.as_bytes()))
}

fn unpack(payload: &str) -> Result<Vec<u8>> {
    let packed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| damaged())?;
    inflate::decompress_to_vec_with_limit(&packed, limits::SCENARIO_BYTES).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput => resolve::too_large(),
            _ => damaged(),
        }
    })
}

fn parse_moment(text: &str) -> Result<f64> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=LONGEST_RUN).contains(seconds));
    seconds.ok_or_else(|| {
        Error::new(format!(
            "the link's moment is \"{}\"; give seconds, as in &t=12.5",
            excerpt(text)
        ))
    })
}

fn cut_short() -> Error {
    Error::new("the link is cut short: its end is missing; copy the whole of it again")
}

fn damaged() -> Error {
    Error::new("the link is damaged: part of it has been changed or lost; copy it again")
}
