fn main() {
    botyard_web::worker::simulator::start();
}
