//! Records the stage as a video.

use super::download;
use crate::stage::Stage;
use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{BlobEvent, MediaRecorder, MediaRecorderOptions};

/// Thin lines need more than the browser's usual rate.
const BITS_A_SECOND: u32 = 8_000_000;

/// Dropping it ends the video, and hands the user the file.
pub struct Film {
    recorder: MediaRecorder,
    stage: Stage,
}

impl Film {
    pub fn start(stage: &Stage, stem: String) -> Option<Self> {
        let options = MediaRecorderOptions::new();
        options.set_video_bits_per_second(BITS_A_SECOND);
        let stream = stage.start_filming()?.capture_stream().ok();
        let recorder = stream.and_then(|stream| {
            MediaRecorder::new_with_media_stream_and_media_recorder_options(&stream, &options).ok()
        });
        let Some(recorder) = recorder.filter(|recorder| recorder.start().is_ok()) else {
            stage.stop_filming();
            return None;
        };
        let save = move |event: &web_sys::Event| {
            if let Some(video) = event.unchecked_ref::<BlobEvent>().data() {
                let ending = if video.type_().contains("mp4") { "mp4" } else { "webm" };
                download::save_blob(&format!("{stem}.{ending}"), &video);
            }
        };
        EventListener::once(&recorder, "dataavailable", save).forget();
        Some(Self { recorder, stage: stage.clone() })
    }
}

impl Drop for Film {
    fn drop(&mut self) {
        let _ = self.recorder.stop();
        self.stage.stop_filming();
    }
}
