fn main() {
    botyard_web::worker::importer::start();
}
