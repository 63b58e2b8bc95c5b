//! A simulated robot's display, light and speaker.

use botyard_core::api::behaviour::Indicators;
use botyard_core::world::colour::hex;
use yew::prelude::*;

pub fn indicators(Indicators { light, pixels, tone }: &Indicators) -> Html {
    let lit = pixels.iter().filter(|&&level| level > 0).count();
    let colour = hex(*light);
    let label = format!("The robot's display has {lit} pixels lit, and its light is {colour}");
    html! {
        <div class="indicators">
            <svg viewBox="0 0 70 90" role="img" aria-label={label}>
                for (index, level) in pixels.iter().enumerate() {
                    <rect
                        x={(6 + 12 * (index % 5)).to_string()}
                        y={(6 + 12 * (index / 5)).to_string()}
                        opacity={format!("{}%", 10 + 9 * u32::from(*level) / 10)}
                    />
                }
                <circle cx="35" cy="77" r="7" fill={colour} />
            </svg>
            <span class="muted">{(*tone > 0).then(|| format!("♪ {tone} Hz"))}</span>
        </div>
    }
}
