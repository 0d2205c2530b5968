/* Streams of little-endian 64-bit words, which checkpoints are made of. */
#ifndef OCO_CORE_WORDS_H
#define OCO_CORE_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { OCO_WORD = 8 };

/* With no `bytes`, it only counts. */
typedef struct oco_writer {
    unsigned char *bytes;
    size_t size;
} oco_writer;

void oco_write_word(oco_writer *writer, uint64_t word);
void oco_write_numbers(oco_writer *writer, const double *numbers, size_t count);

/* Its size in words, then the text, with at least one zero after it. */
void oco_write_text(oco_writer *writer, const char *text);

/* Once a read fails, `bad` stays set and every read gives zeros. */
typedef struct oco_reader {
    const unsigned char *bytes;
    size_t left;
    bool bad;
} oco_reader;

/* Whether this many more words can be read. Sets `bad` if not. */
bool oco_reader_has(oco_reader *reader, uint64_t words);
uint64_t oco_read_word(oco_reader *reader);

void oco_skip_words(oco_reader *reader, uint64_t words);

/* A number that is not finite is a failure. */
void oco_read_numbers(oco_reader *reader, double *numbers, size_t count);

/* Points into the stream. */
const char *oco_read_text(oco_reader *reader);

/* Whether an array of this name and count starts here. */
bool oco_read_heading(oco_reader *reader, const char *name, size_t count);

#endif
