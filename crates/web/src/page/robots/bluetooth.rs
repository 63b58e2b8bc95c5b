//! Moves a Bluetooth LE robot's bytes.

use super::bindings::{Bluetooth, BluetoothDevice, Characteristic, Service, done, object};
use super::line::News;
use botyard_core::link::{Family, Gatt, Packet};
use gloo_events::EventListener;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use yew::Callback;

/// Dropping it disconnects.
pub struct Line {
    device: BluetoothDevice,
    /// By channel, each with whether it is written with response.
    characteristics: Vec<(Characteristic, bool)>,
    listeners: Vec<EventListener>,
}

pub fn choose(bluetooth: &Bluetooth) -> Promise {
    let each =
        |item: fn(&Gatt) -> JsValue| Array::from_iter(Family::BLUETOOTH.map(|it| item(it.1)));
    let filters = each(|gatt| object(&[("services", Array::of1(&gatt.advertised.into()).into())]));
    let services = each(|gatt| gatt.service.into());
    bluetooth.request_device(&object(&[
        ("filters", filters.into()),
        ("optionalServices", services.into()),
    ]))
}

impl Line {
    /// Each step waits for the last, since a device takes one operation at a time.
    pub async fn open(
        device: BluetoothDevice,
        tell: Callback<News>,
    ) -> Result<(Self, Family), JsValue> {
        done::<JsValue>(device.gatt().connect()).await?;
        let on_drop = tell.reform(|()| News::Lost("the link dropped".into()));
        let dropped =
            EventListener::new(&device, "gattserverdisconnected", move |_| on_drop.emit(()));
        let mut line = Self { device, characteristics: Vec::new(), listeners: vec![dropped] };
        let (service, family, gatt) = line.recognise().await?;
        for (channel, wanted) in (0..).zip(gatt.characteristics) {
            let characteristic: Characteristic = done(service.characteristic(wanted.uuid)).await?;
            // A hub speaks as soon as it is subscribed to, so the listener comes first.
            if wanted.notifies {
                line.listeners.push(listen(&characteristic, channel, tell.clone()));
                done::<JsValue>(characteristic.start_notifications()).await?;
            }
            let can = characteristic.properties();
            let responds =
                can.with_response() && (wanted.is_acknowledged || !can.without_response());
            line.characteristics.push((characteristic, responds));
        }
        Ok((line, family))
    }

    pub fn write(&self, packet: &Packet) -> Promise {
        let bytes = Uint8Array::from(&packet.bytes[..]);
        match self.characteristics.get(usize::from(packet.channel)) {
            Some((characteristic, true)) => characteristic.write_with_response(&bytes),
            Some((characteristic, false)) => characteristic.write_without_response(&bytes),
            None => Promise::resolve(&JsValue::NULL),
        }
    }

    async fn recognise(&self) -> Result<(Service, Family, &'static Gatt), JsValue> {
        for (family, gatt) in Family::BLUETOOTH {
            if let Ok(service) = done(self.device.gatt().service(gatt.service)).await {
                return Ok((service, family, gatt));
            }
        }
        Err(js_sys::Error::new("it is not an iRobot, a LEGO hub or a toio").into())
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.listeners.clear();
        self.device.gatt().disconnect();
    }
}

fn listen(characteristic: &Characteristic, channel: u8, tell: Callback<News>) -> EventListener {
    EventListener::new(characteristic, "characteristicvaluechanged", move |event| {
        let value = event.target().and_then(|it| it.unchecked_ref::<Characteristic>().value());
        if let Some(view) = value {
            let bytes = (0..view.byte_length()).map(|index| view.get_uint8(index)).collect();
            tell.emit(News::Heard(Packet { channel, bytes }));
        }
    })
}
