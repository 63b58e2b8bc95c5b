//! The little of Web Bluetooth and Web Serial that is used.
//!
//! web-sys has these only behind a compiler flag, which any RUSTFLAGS variable would switch off.

use js_sys::{Object, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{EventTarget, ReadableStream, WritableStream};

#[wasm_bindgen]
extern "C" {
    pub type Bluetooth;
    #[wasm_bindgen(method, js_name = requestDevice)]
    pub fn request_device(this: &Bluetooth, options: &JsValue) -> Promise;

    #[derive(Clone, PartialEq)]
    #[wasm_bindgen(extends = EventTarget)]
    pub type BluetoothDevice;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &BluetoothDevice) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn gatt(this: &BluetoothDevice) -> Server;

    pub type Server;
    #[wasm_bindgen(method)]
    pub fn connect(this: &Server) -> Promise;
    #[wasm_bindgen(method)]
    pub fn disconnect(this: &Server);
    #[wasm_bindgen(method, js_name = getPrimaryService)]
    pub fn service(this: &Server, uuid: &str) -> Promise;

    pub type Service;
    #[wasm_bindgen(method, js_name = getCharacteristic)]
    pub fn characteristic(this: &Service, uuid: &str) -> Promise;

    #[wasm_bindgen(extends = EventTarget)]
    pub type Characteristic;
    #[wasm_bindgen(method, getter)]
    pub fn properties(this: &Characteristic) -> Properties;
    #[wasm_bindgen(method, getter)]
    pub fn value(this: &Characteristic) -> Option<js_sys::DataView>;
    #[wasm_bindgen(method, js_name = startNotifications)]
    pub fn start_notifications(this: &Characteristic) -> Promise;
    #[wasm_bindgen(method, js_name = writeValueWithResponse)]
    pub fn write_with_response(this: &Characteristic, bytes: &Uint8Array) -> Promise;
    #[wasm_bindgen(method, js_name = writeValueWithoutResponse)]
    pub fn write_without_response(this: &Characteristic, bytes: &Uint8Array) -> Promise;

    pub type Properties;
    #[wasm_bindgen(method, getter, js_name = write)]
    pub fn with_response(this: &Properties) -> bool;
    #[wasm_bindgen(method, getter, js_name = writeWithoutResponse)]
    pub fn without_response(this: &Properties) -> bool;

    pub type Serial;
    #[wasm_bindgen(method, js_name = requestPort)]
    pub fn request_port(this: &Serial) -> Promise;

    #[derive(Clone, PartialEq)]
    pub type SerialPort;
    #[wasm_bindgen(method)]
    pub fn open(this: &SerialPort, options: &JsValue) -> Promise;
    #[wasm_bindgen(method)]
    pub fn close(this: &SerialPort) -> Promise;
    #[wasm_bindgen(method, getter)]
    pub fn readable(this: &SerialPort) -> Option<ReadableStream>;
    #[wasm_bindgen(method, getter)]
    pub fn writable(this: &SerialPort) -> Option<WritableStream>;
}

/// What a promise gives, which the caller knows the type of.
pub async fn done<T: JsCast>(promise: Promise) -> Result<T, JsValue> {
    JsFuture::from(promise).await.map(JsCast::unchecked_into)
}

pub fn property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object.into()
}

/// An exception's name, and its message without the full stop.
pub fn explain(error: &JsValue) -> (String, String) {
    let text = |name| property(error, name).as_string().unwrap_or_default();
    (text("name"), text("message").trim_end_matches('.').to_owned())
}
