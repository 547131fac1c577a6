/* A recipe is a stored blob that says how to make its tables, instead of holding them. Its own
 * tables are raw, and the tag of the first says what it makes. It may be damaged or hostile, and it
 * expands to the same bytes on every CPU. */
#ifndef VISTA_DECODE_RECIPE_H
#define VISTA_DECODE_RECIPE_H

#include "src/decode/stored.h"

typedef struct vista_recipe {
    vista_unpacker *unpacker; /* its payload is the recipe, whose tables are known to fit */
    void *out;
    size_t out_size;
} vista_recipe;

/* Writes every byte of `out`. False if the recipe is damaged, or memory ran out. */
typedef bool vista_expander(const vista_recipe *recipe);

/* A table as bytes, which need not be aligned. Reading past its end gives zeros and sets `overran`,
 * so an expander checks once. */
typedef struct vista_stream {
    const uint8_t *next, *end;
    bool overran;
} vista_stream;

/* A missing table is empty. */
vista_stream vista_recipe_stream(const vista_recipe *recipe, uint32_t tag);

static inline uint32_t vista_stream_byte(vista_stream *stream)
{
    if (stream->next < stream->end)
        return *stream->next++;
    stream->overran = true;
    return 0;
}

/* Seven bits to a byte, the lowest first. The top bit says that more follow. */
uint32_t vista_stream_number(vista_stream *stream);
void vista_stream_read(vista_stream *stream, void *out, size_t size);

/* Signed numbers are stored as 0, -1, 1, -2 and so on. */
static inline uint32_t vista_zigzag(int32_t number)
{
    return (uint32_t)number << 1 ^ (number < 0 ? UINT32_MAX : 0);
}

static inline int32_t vista_unzigzag(uint32_t code)
{
    return (int32_t)(code >> 1) ^ -(int32_t)(code & 1);
}

/* Within 24 bits. */
static inline int32_t vista_stream_signed(vista_stream *stream)
{
    if (stream->next < stream->end && *stream->next < 128)
        return vista_unzigzag(*stream->next++);
    vista_stream rest = *stream; /* so that the caller's can stay in registers */
    const uint32_t code = vista_stream_number(&rest);
    *stream = rest;
    return vista_unzigzag(code & 0xffffff);
}

/* Working memory, valid until the next call; NULL if there is none. */
void *vista_recipe_scratch(const vista_recipe *recipe, size_t size);

/* A table of the blob that is being made. One with a count of 0 is left out. */
typedef struct vista_table_plan {
    uint32_t tag, count, stride;
    void *records;
} vista_table_plan;

uint64_t vista_planned_size(const vista_table_plan *tables, size_t count);

/* Writes the directory and the padding, and sets each table's `records`. False unless the tables
 * come to the recipe's size. */
bool vista_recipe_lay_out(const vista_recipe *recipe, vista_table_plan *tables, size_t count);

#endif
