#include "tests/support/support.h"

#include <unistd.h>

#include "src/base/array.h"
#include "src/base/hash.h"
#include "store/platform/platform.h"

vista_error test_error;

/* Keeps what was handed out reachable, so that leak checks see only the product's leaks. */
static VISTA_ARRAY(void *) kept;
static const char *scratch_folder;

static void *keep(void *block)
{
    require(block && VISTA_PUSH(NULL, kept, block));
    return block;
}

static const char *format_text(const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = keep(malloc(size));
    vsnprintf(text, size, format, args);
    return text;
}

#define FORMAT_ARGUMENTS(text, format)                                                             \
    va_list args;                                                                                  \
    va_start(args, format);                                                                        \
    const char *const text = format_text(format, args);                                            \
    va_end(args)

void fail_here(const char *file, int line, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vprint_error(format, args);
    va_end(args);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_near(double value, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(value - expected) <= tolerance))
        fail_here(file, line, "%.9g is not within %g of %.9g", value, tolerance, expected);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part))
        fail_here(file, line, "\"%s\" does not contain \"%s\"", text, part);
}

const char *text_of(const char *format, ...)
{
    FORMAT_ARGUMENTS(text, format);
    return text;
}

static void remove_scratch(void)
{
    remove_scratch_folder(scratch_folder);
}

const char *scratch_path(const char *name)
{
    if (!scratch_folder) {
        require((scratch_folder = make_scratch_folder()));
        atexit(remove_scratch);
    }
    return text_of("%s/%s", scratch_folder, name);
}

const char *scratch_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return path;
}

const char *scratch_file(const char *name, const char *text)
{
    return scratch_bytes(name, text, strlen(text));
}

const char *shared_path(const char *relative)
{
    const char *root = getenv("VISTALOD_TEST_DATA");
    const char *path = text_of("%s/%s", root ? root : SOURCE_DIR "/../shared", relative);
    if (access(path, R_OK) != 0) {
        print_message("skipped: no %s; set VISTALOD_TEST_DATA\n", path);
        skip();
    }
    return path;
}

static const char *read_whole(const char *path)
{
    uint8_t *data;
    size_t size;
    assert_ok(vista_file_read(path, SIZE_MAX - 1, &data, &size, &test_error));
    return keep(data);
}

outcome run(const char *format, ...)
{
    FORMAT_ARGUMENTS(line, format);
    const char *out = scratch_path(".stdout"), *err = scratch_path(".stderr");
    const int status =
        shell_status(text_of("PATH='" COMMANDS_DIR "':$PATH; (%s) >'%s' 2>'%s'", line, out, err));
    return (outcome){status, read_whole(out), read_whole(err)};
}

const cJSON *run_json(const char *format, ...)
{
    FORMAT_ARGUMENTS(line, format);
    outcome ran = run("%s", line);
    cJSON *json = cJSON_ParseWithOpts(ran.out, NULL, true);
    if (ran.status != 0 || !cJSON_IsObject(json))
        fail_here(__FILE__, __LINE__, "%s\nexit %d: %s%s", line, ran.status, ran.out, ran.err);
    return keep(json);
}

const cJSON *json_at(const cJSON *json, const char *path)
{
    for (const char *rest = path; *rest;) {
        int length = (int)strcspn(rest, ".");
        json = cJSON_IsArray(json)
                   ? cJSON_GetArrayItem(json, (int)strtol(rest, NULL, 10))
                   : cJSON_GetObjectItemCaseSensitive(json, text_of("%.*s", length, rest));
        if (!json)
            fail_here(__FILE__, __LINE__, "the JSON has no %s", path);
        rest += length + (rest[length] == '.');
    }
    return json;
}

double json_number(const cJSON *json, const char *path)
{
    const cJSON *value = json_at(json, path);
    require(cJSON_IsNumber(value));
    return value->valuedouble;
}

const char *json_string(const cJSON *json, const char *path)
{
    const cJSON *value = json_at(json, path);
    require(cJSON_IsString(value));
    return value->valuestring;
}

uint32_t random_below(uint64_t *state, uint32_t limit)
{
    *state = vista_hash_mix(*state, 1);
    return (uint32_t)((*state >> 32) * limit >> 32);
}

double random_between(uint64_t *state, double low, double high)
{
    return low + (high - low) * random_below(state, 1U << 31) / 0x1p31;
}
