fn main() {
    for embedded in ["page/src", "server"] {
        println!("cargo::rerun-if-changed={embedded}");
    }
}
