/* What every test program may use. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <avr/wdt.h>
#include <util/delay.h>

#define CYCLES(count) __builtin_avr_delay_cycles(count)
#define REPEAT(index, count) for (uint16_t index = 0; index < (count); index++)
#define PULSE(port, bit) (port |= _BV(bit), port &= ~_BV(bit))

/* Adds a byte to the bench's trace. */
static inline __attribute__((always_inline)) void report(uint8_t value) {
    EEARL = value;
    EEDR = 1;
}

static inline uint16_t convert(uint8_t channel) {
    ADMUX = _BV(REFS0) | channel;
    ADCSRA = _BV(ADEN) | _BV(ADSC) | 7;
    while (ADCSRA & _BV(ADSC));
    return ADC;
}

static inline void spi(uint8_t byte) {
    SPDR = byte;
    while (!(SPSR & _BV(SPIF)));
}

/* Gives the status. */
static inline uint8_t i2c_step(uint8_t control) {
    TWCR = _BV(TWINT) | _BV(TWEN) | control;
    while (!(TWCR & _BV(TWINT)));
    return TWSR & 0xF8;
}

static inline uint8_t i2c_write(uint8_t byte) {
    TWDR = byte;
    return i2c_step(0);
}

static inline uint8_t i2c_start(uint8_t address) {
    i2c_step(_BV(TWSTA));
    return i2c_write(address << 1);
}

static inline void i2c_stop(void) {
    TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWSTO);
    while (TWCR & _BV(TWSTO));
}

static inline void stop(void) {
    cli();
    set_sleep_mode(SLEEP_MODE_IDLE);
    for (;;) sleep_mode();
}
