//! Each known fault of simavr, shown mended.

use boardsmith_dsl::ChipPin;
use boardsmith_sim::Power;

use crate::rig::*;

const TIMER_INTERRUPT: &str = "TCCR1B = 1; TIMSK1 = _BV(TOIE1); sei();";
const POWER_DOWN: &str = "set_sleep_mode(SLEEP_MODE_PWR_DOWN); sleep_mode();";

#[test]
fn entering_an_interrupt_takes_cycles() {
    // Entry, the table's `jmp`, and `reti`.
    for (base, cycles) in [(UNO, 4 + 3 + 4), (MEGA, 5 + 3 + 5)] {
        let bench = bench_with(
            base,
            "",
            "EMPTY_INTERRUPT(TIMER1_OVF_vect)",
            &format!("{TIMER_INTERRUPT} for (;;);"),
        );
        bench.run(ms(10)).unwrap();
        let load = bench.measurements().interrupt("TIMER1_OVF").unwrap();
        assert_eq!(
            (load.calls, load.longest, load.cycles),
            (2, cycles, 2 * cycles)
        );
    }
}

#[test]
fn a_conversion_takes_13_adc_clocks_and_the_first_25() {
    let main = "ADMUX = _BV(REFS0); ADCSRA = 0xEF; report(0); sei(); for (;;) sleep_mode();";
    for base in [UNO, ATMEGA8] {
        let bench = bench_with(base, "", "ISR(ADC_vect) { report(0); }", main);
        let clocks: Vec<u64> = gaps(&bench, 2).iter().map(|gap| gap / 128).collect();
        // The first also waits for an edge of the ADC clock.
        assert_eq!(clocks[..4], [26, 13, 13, 13]);
    }
}

#[test]
fn timer2_of_the_atmega8_divides_by_32() {
    let main = "TCCR2 = 3; TIMSK = _BV(TOIE2); sei(); for (;;) sleep_mode();";
    assert_eq!(
        gaps(
            &bench_with(ATMEGA8, "", "ISR(TIMER2_OVF_vect) { report(0); }", main),
            4
        ),
        [32 * 256; 2]
    );
}

#[test]
fn a_held_button_wins_over_the_pull_up() {
    let bench = bench(
        UNO,
        "key: button { pin = D2 }",
        "_delay_ms(5); REPEAT(i, 2) { PORTD = 4 | i << 7; _delay_us(5); report(PIND & 4); }",
    );
    bench.button("key").unwrap().hold();
    assert_eq!(reports(&bench, 6), [0, 0]);
}

#[test]
fn spi_bytes_less_than_18_cycles_apart_collide() {
    let send = |gap: u32| {
        bench(
            UNO,
            "",
            &format!("DDRB = 0x2C; SPCR = 0x50; SPSR = 1; SPDR = 0; CYCLES({gap} - 1); SPDR = 0;"),
        )
    };
    send(18).run(ms(1)).unwrap();
    assert_fault(&send(17), "", "collision: SPDR was written 17 cycles after");
}

#[test]
fn sleep_does_nothing_unless_it_is_enabled() {
    let bench = bench(
        UNO,
        "",
        "sei(); sleep_cpu(); report(1); sleep_mode(); report(2);",
    );
    assert_eq!((reports(&bench, 10), bench.power()), (vec![1], Power::Idle));
}

#[test]
fn timers_stand_still_in_power_down() {
    let handlers = "ISR(TIMER1_OVF_vect) { report(9); } ISR(INT0_vect) { EIMSK = 0; }";
    let main = format!(
        "PORTD = 4; _delay_us(5); EIMSK = 1; {TIMER_INTERRUPT} {POWER_DOWN} report(TCNT1 >> 8); for (;;);"
    );
    let bench = bench_with(UNO, "coin: wake { pin = D2 }", handlers, &main);
    assert_eq!((reports(&bench, 102), bench.power()), (vec![], Power::Down));
    bench.button("coin").unwrap().hold();
    assert_eq!(reports(&bench, 6), [0, 9]);
}

#[test]
fn a_level_that_is_already_low_interrupts_for_as_long_as_it_lasts() {
    let handler = "uint8_t calls; ISR(INT0_vect) { report(++calls); if (calls == 3) GICR = 0; }";
    let bench = bench_with(
        ATMEGA8,
        "coin: wake { pin = PD2 }",
        handler,
        "PORTD = 4; _delay_ms(5); GICR = _BV(INT0); sei(); for (;;);",
    );
    bench.button("coin").unwrap().hold();
    assert_eq!(reports(&bench, 6), [1, 2, 3]);
}

#[test]
fn a_past_low_level_leaves_no_flag_and_the_chip_wakes_again_and_again() {
    let main = format!(
        "DDRD = 4; DDRD = 0; PORTD = 4; for (;;) {{ _delay_ms(100); report(GIFR); GICR = _BV(INT0); sei(); {POWER_DOWN} }}"
    );
    let bench = bench_with(
        ATMEGA8,
        "coin: wake { pin = PD2 }",
        "ISR(INT0_vect) { GICR = 0; }",
        &main,
    );
    for _ in 0..3 {
        assert_eq!(
            (reports(&bench, 150), bench.power()),
            (vec![0], Power::Down)
        );
        bench.button("coin").unwrap().press().unwrap();
    }
}

#[test]
fn an_edge_does_not_end_power_down() {
    let main = format!("PORTD = 4; EICRA = 2; EIMSK = 1; sei(); {POWER_DOWN} report(1);");
    let bench = bench_with(
        UNO,
        "coin: wake { pin = D2 }",
        "EMPTY_INTERRUPT(INT0_vect)",
        &main,
    );
    bench.run(ms(1)).unwrap();
    bench.button("coin").unwrap().press().unwrap();
    assert_eq!((reports(&bench, 10), bench.power()), (vec![], Power::Down));
}

#[test]
fn the_watchdog_runs_on_in_power_down() {
    let main = format!(
        "WDTCSR = _BV(WDIE); sei(); REPEAT(i, 3) {{ {POWER_DOWN} report(0); }} WDTCSR = 0;"
    );
    assert_eq!(
        gaps(&bench_with(UNO, "", "EMPTY_INTERRUPT(WDT_vect)", &main), 60)
            .iter()
            .map(|gap| (gap + 100) / 16_000)
            .collect::<Vec<_>>(),
        [16, 16]
    );
}

#[test]
fn the_atmega8_has_no_jmp() {
    assert_fault(
        &bench(ATMEGA8, "", r#"asm(".word 0x940C, 0");"#),
        "",
        "ATmega8 has no instruction 0x940c",
    );
}

#[test]
fn a_compare_output_gives_each_edge_once_and_leaves_the_port_alone() {
    let bench = bench(
        UNO,
        "",
        "DDRB = 2; OCR1A = 999; TCCR1A = _BV(COM1A0); TCCR1B = _BV(WGM12) | 1; CYCLES(1500); report(PORTB); report(PINB);",
    );
    let probe = bench.probe(ChipPin::new('B', 1));
    assert_eq!(reports(&bench, 1), [0, 2]);
    let edges = probe.take_edges();
    assert_eq!(edges.len(), 15);
    assert!(
        edges
            .windows(2)
            .all(|pair| pair[0].1 != pair[1].1 && (pair[1].0 - pair[0].0).abs_diff(1000) < 3),
        "{edges:?}"
    );
}

#[test]
fn a_half_written_stack_pointer_does_not_count() {
    // From 0x0810 to 0x07F0, the pointer is 0x0710 for a moment.
    let bench = bench(UNO, "", "SP = 0x0810; SPH = 0x07; SPL = 0xF0; for (;;);");
    bench.run(ms(1)).unwrap();
    assert_eq!(bench.measurements().lowest_stack_pointer, 0x07F0);
}

#[test]
fn a_flag_that_was_set_before_its_interrupt_was_enabled_interrupts() {
    let main = "TCCR0B = 1; _delay_us(20); TCCR0B = 0; sei(); TIMSK0 = _BV(TOIE0); CYCLES(4);";
    assert_eq!(
        reports(
            &bench_with(UNO, "", "ISR(TIMER0_OVF_vect) { report(1); }", main),
            1
        ),
        [1]
    );
}

#[test]
fn sbi_on_a_flag_register_clears_one_flag() {
    let main =
        "TCCR0B = 1; _delay_us(20); TCCR0B = 0; report(TIFR0); TIFR0 |= _BV(TOV0); report(TIFR0);";
    assert_eq!(reports(&bench(UNO, "", main), 1), [7, 6]);
}

#[test]
fn withdrawn_requests_do_not_crowd_out_a_real_one() {
    let main = "EICRA = 3; EIMSK = 1; DDRD = 4; REPEAT(i, 100) { PULSE(PORTD, 2); EIFR = 1; } PULSE(PORTD, 2); sei(); CYCLES(200);";
    assert_eq!(
        reports(
            &bench_with(UNO, "", "ISR(INT0_vect) { report(1); }", main),
            1
        ),
        [1]
    );
}

#[test]
fn wild_addresses_do_not_harm_the_host() {
    let main = r#"for (uint16_t at = 0x138; at < 0x200; at++) *(volatile uint8_t *)at = 0xFF;
        RAMPZ = 0xFF; asm volatile("elpm" :: "z"(0xFFFF)); report(1);"#;
    assert_eq!(reports(&bench(MEGA, "", main), 1), [1]);
}
