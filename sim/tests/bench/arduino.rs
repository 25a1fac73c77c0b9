//! Someone else's firmware: a sketch on the real Arduino core and its libraries.

use boardsmith_sim::{Bench, Image, Rgb};

use crate::rig::*;

const PARTS: &str = "port: serial { baud = 115200 }, key: button { pin = D2 }, knob: pot { pin = A0 }, beeper: buzzer { pin = D3 }
    outs: hc595 { data = D4, clock = D5, latch = D6 }, lamp: led { pin = outs.Q7 }, oled: ssd1306 {}
    screen: st7789 { size = 240x240, dc = D9, select = D10, invert = false, level_shifter = true }";

const SKETCH: &str = r#"
#include <Arduino.h>
#include <SPI.h>
#include <Wire.h>

volatile bool pressed;

void command(uint8_t code) {
    digitalWrite(9, LOW);
    SPI.transfer(code);
    digitalWrite(9, HIGH);
}

void setup() {
    Serial.begin(115200);
    for (int pin : (int[]){4, 5, 6, 9, 10}) pinMode(pin, OUTPUT);
    pinMode(2, INPUT_PULLUP);
    attachInterrupt(0, [] { pressed = true; }, FALLING);

    Wire.begin();
    for (uint8_t address = 1; address < 127; address++) {
        Wire.beginTransmission(address);
        if (Wire.endTransmission() == 0) Serial.println(address, HEX);
    }
    Wire.requestFrom(0x3C, 1);
    Serial.println(Wire.read(), HEX);

    digitalWrite(10, HIGH);
    SPI.begin();
    SPI.beginTransaction(SPISettings(8000000, MSBFIRST, SPI_MODE3));
    digitalWrite(10, LOW);
    command(0x11);
    delay(6);
    command(0x29);
    command(0x2C);
    uint8_t pixel[] = {0xFC, 0, 0};
    SPI.transfer(pixel, 3);
}

void loop() {
    if (Serial.available()) Serial.write(toupper(Serial.read()));
    if (pressed) {
        Serial.println(analogRead(A0) / 100);
        shiftOut(4, 5, MSBFIRST, 0x80);
        digitalWrite(6, HIGH);
        tone(3, 1000, 50);
        delay(100);
        pressed = false;
    }
}
"#;

#[test]
fn an_arduino_sketch_runs_on_every_bus() {
    let folders = [
        "cores/arduino",
        "variants/standard",
        "libraries/SPI/src",
        "libraries/Wire/src",
    ];
    let core = [
        "main.cpp",
        "hooks.c",
        "wiring.c",
        "wiring_digital.c",
        "wiring_analog.c",
        "wiring_shift.c",
        "WInterrupts.c",
        "Tone.cpp",
        "Print.cpp",
        "HardwareSerial.cpp",
        "HardwareSerial0.cpp",
    ];
    let libraries = [
        "SPI/src/SPI.cpp",
        "Wire/src/Wire.cpp",
        "Wire/src/utility/twi.c",
    ];
    let mut arguments: Vec<String> = folders
        .map(|folder| format!("-I{ARDUINO_FILES}/{folder}"))
        .into();
    arguments.extend(core.map(|file| format!("{ARDUINO_FILES}/cores/arduino/{file}")));
    arguments.extend(libraries.map(|file| format!("{ARDUINO_FILES}/libraries/{file}")));
    arguments.extend(
        [
            "-w",
            "-std=gnu++11",
            "-DDECIMAL_DIG=9",
            "-ffunction-sections",
            "-Wl,--gc-sections",
            "-xc++",
        ]
        .map(String::from),
    );
    let board = board(UNO, PARTS);
    let bench = Bench::new(
        &board,
        &Image::parse(&compile(&board, &arguments, SKETCH)).unwrap(),
    )
    .unwrap();

    bench.run(ms(40)).unwrap();
    bench.serial().send(b"hello ");
    bench.knob("knob").unwrap().set(0.75);
    bench.run(ms(5)).unwrap();
    bench.button("key").unwrap().press().unwrap();

    assert_eq!(bench.serial().text(), "3C\r\n40\r\nHELLO 7\r\n");
    assert_eq!(bench.display("screen").unwrap().pixel(0, 0), Rgb::RED);
    assert!(bench.lamp("lamp").unwrap().is_lit());
    let tones = bench.buzzer("beeper").unwrap().tones();
    assert_eq!(
        tones
            .iter()
            .map(|tone| tone.hertz.round())
            .collect::<Vec<_>>(),
        [1000.0]
    );
}
