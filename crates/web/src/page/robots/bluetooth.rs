//! Moves a Bluetooth LE robot's bytes.

use super::line::News;
use botyard_hardware::{Advertised, Family, Gatt, Packet};
use gloo_events::EventListener;
use js_sys::{DataView, Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{
    Bluetooth, BluetoothDevice, BluetoothLeScanFilterInit,
    BluetoothRemoteGattCharacteristic as Characteristic, BluetoothRemoteGattServer as Server,
    RequestDeviceOptions,
};
use yew::Callback;

/// Dropping it disconnects.
pub struct Line {
    device: BluetoothDevice,
    /// By channel, each with whether it is written with response.
    characteristics: Vec<(Characteristic, bool)>,
    listeners: Vec<EventListener>,
}

/// Offers robots of one family, or of any.
pub fn choose(bluetooth: &Bluetooth, only: Option<Family>) -> Promise<BluetoothDevice> {
    let options = RequestDeviceOptions::new();
    let (mut filters, mut services) = (Vec::new(), Vec::new());
    for (family, gatt) in Family::bluetooth() {
        let filter = BluetoothLeScanFilterInit::new();
        match gatt.advertised {
            Advertised::Service(service) => filter.set_services(&[service.into()]),
            Advertised::NamePrefix(prefix) => filter.set_name_prefix(prefix),
        }
        filters.extend(only.is_none_or(|only| only == family).then_some(filter));
        services.push(gatt.service.into());
    }
    options.set_filters(&filters);
    options.set_optional_services(&services);
    bluetooth.request_device(&options)
}

pub fn disconnect(device: &BluetoothDevice) {
    device.gatt().iter().for_each(Server::disconnect);
}

impl Line {
    /// Each step waits for the last, since a device takes one operation at a time.
    pub async fn open(
        device: BluetoothDevice,
        tell: Callback<News>,
    ) -> Result<(Self, Family), JsValue> {
        let server = device.gatt().ok_or_else(not_a_robot)?.connect().await?;
        let on_drop = tell.reform(|()| News::Lost("the link dropped".into()));
        let dropped =
            EventListener::new(&device, "gattserverdisconnected", move |_| on_drop.emit(()));
        let mut line = Self { device, characteristics: Vec::new(), listeners: vec![dropped] };
        let (found, family, gatt) = recognise(&server).await?;
        for ((channel, wanted), characteristic) in (0..).zip(gatt.characteristics).zip(found) {
            let can = characteristic.properties();
            // A hub speaks as soon as it is subscribed to, so the listener comes first.
            if wanted.notifies {
                line.listeners.push(listen(&characteristic, channel, tell.clone()));
                characteristic.start_notifications().await?;
            } else if !(can.write() || can.write_without_response()) {
                tell.emit(heard(channel, &characteristic.read_value().await?));
            }
            let responds = can.write() && (wanted.is_acknowledged || !can.write_without_response());
            line.characteristics.push((characteristic, responds));
        }
        Ok((line, family))
    }

    pub fn write(&self, packet: &Packet) -> Promise {
        let bytes = Uint8Array::from(&packet.bytes[..]);
        let writing = match self.characteristics.get(usize::from(packet.channel)) {
            Some((target, true)) => target.write_value_with_response_with_u8_array(&bytes),
            Some((target, false)) => target.write_value_without_response_with_u8_array(&bytes),
            None => return Promise::resolve(&JsValue::NULL),
        };
        writing.map_or_else(|error| Promise::reject(&error), JsCast::unchecked_into)
    }
}

async fn recognise(
    server: &Server,
) -> Result<(Vec<Characteristic>, Family, &'static Gatt), JsValue> {
    for (family, gatt) in Family::bluetooth() {
        let Ok(service) = server.get_primary_service_with_str(gatt.service).await else {
            continue;
        };
        let (mut found, mut fits) = (Vec::new(), true);
        for wanted in gatt.characteristics {
            let characteristic = service.get_characteristic_with_str(wanted.uuid).await?;
            let can = characteristic.properties();
            fits &= !wanted.notifies || can.notify() || can.indicate();
            found.push(characteristic);
        }
        if fits {
            return Ok((found, family, gatt));
        }
    }
    Err(not_a_robot())
}

fn not_a_robot() -> JsValue {
    js_sys::Error::new("it is not a robot that Botyard knows").into()
}

impl Drop for Line {
    fn drop(&mut self) {
        self.listeners.clear();
        disconnect(&self.device);
    }
}

fn listen(characteristic: &Characteristic, channel: u8, tell: Callback<News>) -> EventListener {
    EventListener::new(characteristic, "characteristicvaluechanged", move |event| {
        let value = event.target().and_then(|it| it.unchecked_ref::<Characteristic>().value());
        value.iter().for_each(|view| tell.emit(heard(channel, view)));
    })
}

fn heard(channel: u8, view: &DataView) -> News {
    let bytes = (0..view.byte_length()).map(|index| view.get_uint8(index)).collect();
    News::Heard(Packet { channel, bytes })
}
