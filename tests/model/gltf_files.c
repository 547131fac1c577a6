/* The fixtures that need no baker. */
#include "tests/model/fixtures.h"

const char *json_file(const char *name, const char *json)
{
    char *text = (char *)text_of("%s", json);
    for (char *c = text; *c; c++)
        *c = *c == '\'' ? '"' : *c;
    return scratch_file(name, text);
}

const char *gltf_file(const char *name, const void *bytes, size_t size, const char *members)
{
    scratch_bytes(text_of("%s.bin", name), bytes, size);
    const char *views = strstr(members, "'bufferViews'")
                            ? ""
                            : text_of("'bufferViews':[{'buffer':0,'byteLength':%zu}],", size);
    return json_file(
        name,
        text_of("{'asset':{'version':'2.0'},'buffers':[{'uri':'%s.bin','byteLength':%zu}],%s%s}",
                name, size, views, members));
}
