#include "store/platform/place.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#define SEPARATORS "/\\"
#else
#define SEPARATORS "/"
#endif

static bool has_scheme(const char *place, const char *scheme)
{
    while (*scheme && tolower((unsigned char)*place) == *scheme)
        place++, scheme++;
    return !*scheme;
}

bool vista_is_url(const char *place)
{
    return has_scheme(place, "http://") || has_scheme(place, "https://");
}

/* The offset after the last '@' from `first` to `end`, or `first`. */
static size_t after_last_at(const char *url, size_t first, size_t end)
{
    while (end > first && url[end - 1] != '@')
        end--;
    return end;
}

/* A password that should have been escaped can hold a '/', '?' or '#'. It then reads as a port
 * that is no number. */
static bool has_bad_port(const char *host, size_t length)
{
    const size_t colon = strcspn(host, ":[") + 1;
    return colon <= length && host[colon - 1] == ':' &&
           (colon == length || colon + strspn(host + colon, "0123456789") < length);
}

vista_url vista_url_split(const char *url)
{
    const char *slashes = strstr(url, "://");
    vista_url parts = {slashes ? (size_t)(slashes - url) + 3 : 0};
    const size_t authority = strcspn(url + parts.user, "/?#");
    parts.host = after_last_at(url, parts.user, parts.user + authority);
    if (parts.host == parts.user && has_bad_port(url + parts.user, authority))
        parts.host = after_last_at(url, parts.user, strlen(url));
    parts.path = parts.host + strcspn(url + parts.host, "/?#");
    parts.query = parts.path + strcspn(url + parts.path, "?#");
    parts.fragment = parts.query + strcspn(url + parts.query, "#");
    return parts;
}

void vista_place_public(const char *place, char *text, size_t size)
{
    const vista_url url = vista_url_split(place);
    if (url.user)
        snprintf(text, size, "%.*s%.*s", (int)url.user, place, (int)(url.query - url.host),
                 place + url.host);
    else
        snprintf(text, size, "%s", place);
}

/* The last name of a path lies from the offset that this returns to `*end`. */
static size_t find_last_name(const char *path, size_t *end)
{
    *end = strlen(path);
    while (*end && strchr(SEPARATORS, path[*end - 1]))
        --*end;
    size_t first = *end;
    while (first && !strchr(SEPARATORS, path[first - 1]))
        first--;
    return first;
}

const char *vista_last_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !strchr(SEPARATORS, name[-1]))
        name--;
    return name;
}

void vista_place_name(const char *place, char *text, size_t size)
{
    size_t end;
    const size_t first = find_last_name(place, &end);
    if (vista_is_url(place))
        vista_place_public(place, text, size);
    else
        snprintf(text, size, "%.*s", (int)(end - first), place + first);
}

static void cut(char *first, const char *end)
{
    memmove(first, end, strlen(end) + 1);
}

void vista_hide_secrets(char *message)
{
    for (char *url = message; (url = strstr(url, "://")); url++) {
        size_t length = strcspn(url, " \"");
        while (length > 3 && strchr(":,;'", url[length - 1])) /* these belong to the sentence */
            length--;
        const char after = url[length];
        url[length] = '\0';
        const vista_url parts = vista_url_split(url);
        url[length] = after;
        cut(url + parts.query, url + length);
        cut(url + parts.user, url + parts.host);
    }
}

void vista_hide_folder(char *message, const char *path)
{
    size_t end;
    const size_t folder = vista_is_url(path) ? 0 : find_last_name(path, &end);
    for (char *word = message; folder && *word; word++)
        if ((word == message || word[-1] == ' ') && !strncmp(word, path, folder))
            cut(word, word + folder);
}
