/* Mutations that leave an input's shape alone, and so get past a parser's first checks. */
#include <ctype.h>
#include <float.h>

#include "tests/fuzz/target.h"

#define ANY_OF(values, random) (&(values)[random_below(random, VISTA_COUNT_OF(values))])

static void put_aligned(uint8_t *bytes, size_t size, const void *value, size_t width,
                        uint64_t *random)
{
    if (size >= width)
        memcpy(bytes + width * random_below(random, (uint32_t)(size / width)), value, width);
}

static void replace_field(uint8_t *bytes, size_t size, uint64_t *random)
{
    static const uint32_t whole[] = {0,      1,       2,          3,          4,        64,
                                     0xffff, 0x10000, 0x20000000, 0x7fffffff, 1U << 31, UINT32_MAX};
    static const float narrow[] = {-1, 1, 1e-40f, 1e-20f, 1e9f, 1e30f, -FLT_MAX, INFINITY, NAN};
    static const double wide[] = {0, -1, 1e-300, 1e-9, 3e9, 9e14, -9e14, 1e300, -INFINITY, NAN};
    uint64_t other = 0;
    switch (random_below(random, 4)) {
    case 0: put_aligned(bytes, size, ANY_OF(whole, random), 4, random); break;
    case 1: put_aligned(bytes, size, ANY_OF(narrow, random), 4, random); break;
    case 2: put_aligned(bytes, size, ANY_OF(wide, random), 8, random); break;
    default:
        if (size >= 8)
            memcpy(&other, bytes + (size_t)8 * random_below(random, (uint32_t)(size / 8)), 8);
        put_aligned(bytes, size, &other, 8, random);
    }
}

static size_t replace_number(uint8_t *bytes, size_t size, size_t room, uint64_t *random)
{
    static const char *const numbers[] = {
        "0",          "1",     "2",    "3",    "-1",    "0.5",  "255", "65536",  "2147483648",
        "4294967295", "1e-45", "1e19", "3e38", "1e308", "null", "[]",  "\"one\""};
    const char *number = *ANY_OF(numbers, random);
    const size_t length = strlen(number);
    size_t first = random_below(random, (uint32_t)size);
    while (first < size && !isdigit(bytes[first]))
        first++;
    size_t end = first;
    while (end < size && (isdigit(bytes[end]) || bytes[end] == '.'))
        end++;
    if (first + length + size - end > room)
        return size;
    memmove(bytes + first + length, bytes + end, size - end);
    for (size_t i = 0; i < length; i++)
        bytes[first + i] = (uint8_t)number[i];
    return first + length + size - end;
}

size_t mutate(uint8_t *bytes, size_t size, size_t room, bool is_text, uint64_t *random)
{
    const uint32_t choice = random_below(random, 32);
    if (choice == 8 || size == 0)
        return random_below(random, (uint32_t)size);
    if (choice < 8)
        bytes[random_below(random, (uint32_t)size)] ^= 1 << choice;
    else if (is_text)
        return replace_number(bytes, size, room, random);
    else
        replace_field(bytes, size, random);
    return size;
}
