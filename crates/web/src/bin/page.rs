fn main() {
    botyard_web::page::start();
}
