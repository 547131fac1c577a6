/* Parts of the C library that are large, and that JavaScript or the machine has already. Of those
 * that are not exact, only messages, longitudes and latitudes depend on any: no decision does. */
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define IMPORT(module, name) __attribute__((import_module(#module), import_name(#name)))

#define FROM_MATH(name)                                                                            \
    IMPORT(Math, name) double host_##name(double x);                                               \
    double name(double x)                                                                          \
    {                                                                                              \
        return host_##name(x);                                                                     \
    }

FROM_MATH(sin)
FROM_MATH(cos)
FROM_MATH(tan)
FROM_MATH(asin)
FROM_MATH(atan)
FROM_MATH(sinh)
FROM_MATH(cosh)
FROM_MATH(asinh)
FROM_MATH(atanh)

IMPORT(Math, atan2) double host_atan2(double y, double x);
IMPORT(host, fmod) double host_fmod(double x, double y);
IMPORT(host, print) int host_print(char *text, size_t size, const char *format, va_list values);

double atan2(double y, double x)
{
    return host_atan2(y, x);
}

double fmod(double x, double y)
{
    return host_fmod(x, y);
}

double remainder(double x, double y)
{
    return x - y * __builtin_nearbyint(x / y);
}

/* One instruction. Its header is left out, for it names the parameters otherwise. */
void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memcpy(void *restrict to, const void *restrict from, size_t size)
{
    return __builtin_memmove(to, from, size);
}

/* The library's functions for text are long in order to be fast, and the core's texts are short. */
void *memchr(const void *bytes, int wanted, size_t size);
void *memchr(const void *bytes, int wanted, size_t size)
{
    for (const unsigned char *at = bytes; size > 0; at++, size--)
        if (*at == (unsigned char)wanted)
            return (void *)at;
    return NULL;
}

size_t strlen(const char *text);
size_t strlen(const char *text)
{
    return (size_t)((const char *)memchr(text, 0, (size_t)-1) - text);
}

char *strchr(const char *text, int wanted);
char *strchr(const char *text, int wanted)
{
    return memchr(text, wanted, strlen(text) + 1);
}

char *strrchr(const char *text, int wanted);
char *strrchr(const char *text, int wanted)
{
    const char *last = NULL;
    do
        last = *text == (char)wanted ? text : last;
    while (*text++);
    return (char *)last;
}

int strncmp(const char *a, const char *b, size_t most);
int strncmp(const char *a, const char *b, size_t most)
{
    for (; most > 0 && *a && *a == *b; most--)
        a++, b++;
    return most ? (unsigned char)*a - (unsigned char)*b : 0;
}

static size_t span(const char *text, const char *set, bool is_in_set)
{
    size_t length = 0;
    while (text[length] && (strchr(set, text[length]) != NULL) == is_in_set)
        length++;
    return length;
}

size_t strspn(const char *text, const char *set);
size_t strspn(const char *text, const char *set)
{
    return span(text, set, true);
}

size_t strcspn(const char *text, const char *set);
size_t strcspn(const char *text, const char *set)
{
    return span(text, set, false);
}

/* The core passes nothing but decimal digits. */
unsigned long long strtoull(const char *restrict text, char **restrict end, int base)
{
    unsigned long long number = 0;
    for (; *text >= '0' && *text <= '9'; text++)
        number = number * (unsigned)base + (unsigned)(*text - '0');
    if (end)
        *end = (char *)text;
    return number;
}

int vsnprintf(char *text, size_t size, const char *format, va_list values)
{
    return host_print(text, size, format, values);
}

static void swap_bytes(char *a, char *b, size_t size)
{
    for (const char *end = a + size; a < end; a++, b++) {
        const char kept = *a;
        *a = *b;
        *b = kept;
    }
}

/* Shell's sort. The core's lists are short: names in a configuration, or the floors of a cell. */
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    for (size_t gap = count; gap > 1;) {
        gap = gap / 3 + (gap < 3);
        for (size_t next = gap; next < count; next++) {
            char *item = (char *)items + next * size;
            for (size_t at = next; at >= gap && compare(item - gap * size, item) > 0; at -= gap) {
                swap_bytes(item - gap * size, item, size);
                item -= gap * size;
            }
        }
    }
}
