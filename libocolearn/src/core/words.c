#include "core/words.h"

#include <endian.h>
#include <math.h>
#include <string.h>

void oco_write_word(oco_writer *writer, uint64_t word)
{
    word = htole64(word);
    if (writer->bytes)
        memcpy(writer->bytes + writer->size, &word, OCO_WORD);
    writer->size += OCO_WORD;
}

void oco_write_numbers(oco_writer *writer, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t word;
        memcpy(&word, &numbers[i], OCO_WORD);
        oco_write_word(writer, word);
    }
}

void oco_write_text(oco_writer *writer, const char *text)
{
    const size_t words = strlen(text) / OCO_WORD + 1;
    oco_write_word(writer, words);
    if (writer->bytes)
        strncpy((char *)writer->bytes + writer->size, text, words * OCO_WORD);
    writer->size += words * OCO_WORD;
}

bool oco_reader_has(oco_reader *reader, uint64_t words)
{
    reader->bad = reader->bad || words > reader->left / OCO_WORD;
    return !reader->bad;
}

static const unsigned char *take(oco_reader *reader, size_t words)
{
    const unsigned char *start = reader->bytes;
    reader->bytes += words * OCO_WORD;
    reader->left -= words * OCO_WORD;
    return start;
}

uint64_t oco_read_word(oco_reader *reader)
{
    uint64_t word = 0;
    if (oco_reader_has(reader, 1))
        memcpy(&word, take(reader, 1), OCO_WORD);
    return le64toh(word);
}

void oco_skip_words(oco_reader *reader, uint64_t words)
{
    if (oco_reader_has(reader, words))
        take(reader, words);
}

void oco_read_numbers(oco_reader *reader, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t word = oco_read_word(reader);
        memcpy(&numbers[i], &word, OCO_WORD);
        reader->bad = reader->bad || !isfinite(numbers[i]);
    }
}

const char *oco_read_text(oco_reader *reader)
{
    const uint64_t words = oco_read_word(reader);
    if (oco_reader_has(reader, words) && words > 0 && reader->bytes[words * OCO_WORD - 1] == 0)
        return (const char *)take(reader, words);
    reader->bad = true;
    return "";
}

bool oco_read_heading(oco_reader *reader, const char *name, size_t count)
{
    return strcmp(oco_read_text(reader), name) == 0 && oco_read_word(reader) == count;
}
