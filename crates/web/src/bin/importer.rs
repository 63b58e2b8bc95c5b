fn main() {
    botyard_web::worker::start_reader();
}
