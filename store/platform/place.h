/* A world's place is a path or a URL. Messages, logs and traces leave out its password, query and
 * folder. */
#ifndef VISTA_STORE_PLACE_H
#define VISTA_STORE_PLACE_H

#include "src/base/error.h"

enum { VISTA_MAX_PLACE = 4096 };

typedef enum vista_archive_kind {
    VISTA_ARCHIVE_FILE,
    VISTA_ARCHIVE_FOLDER, /* a bundle */
    VISTA_ARCHIVE_URL,    /* a bundle, perhaps behind a tile cache */
    /* The world last opened through a tile cache, read only. What it lacks is
       VISTA_ERROR_NOT_FOUND. */
    VISTA_ARCHIVE_CACHE
} vista_archive_kind;

/* Whether it is an HTTP or HTTPS URL. */
bool vista_is_url(const char *place);

/* Where each part of "scheme://user@host/path?query#fragment" begins. A part that is missing is
 * empty. */
typedef struct vista_url {
    size_t user, host, path, query, fragment;
} vista_url;

vista_url vista_url_split(const char *url);

/* What follows the last separator of a path, which on Windows may be a backslash. */
const char *vista_last_name(const char *path);

/* Writes a URL without its user, query and fragment, or a path as it is. */
void vista_place_public(const char *place, char *text, size_t size);
/* The same, but of a path only the last name. */
void vista_place_name(const char *place, char *text, size_t size);

/* These shorten a message. The first does as vista_place_public to each URL in it, and the second
 * takes out the folder that `path` is in. */
void vista_hide_secrets(char *message);
void vista_hide_folder(char *message, const char *path);

#endif
