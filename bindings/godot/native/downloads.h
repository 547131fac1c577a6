/* Godot's HTTP client, for worlds at a URL. It has Godot's TLS and certificates on every system. */
#ifndef VISTA_GODOT_DOWNLOADS_H
#define VISTA_GODOT_DOWNLOADS_H

#include <stdatomic.h>
#include <vistalod/store.h>

#include "godot.h"

/* Every download fails while `is_closing` is true. */
vista_http_access downloads_access(atomic_bool *is_closing);

bool is_url(variant source);

#endif
