/* A bundle's manifest.json, as text. */
#ifndef VISTA_STORE_BUNDLE_BUNDLE_HEAD_H
#define VISTA_STORE_BUNDLE_BUNDLE_HEAD_H

#include "src/bundle/head.h"
#include "src/tiles/blob.h"

vista_status vista_bundle_head_parse(vista_bytes text, vista_bundle_head *head, vista_error *error);

/* The whole file; release it with cJSON_free. NULL without memory. */
char *vista_bundle_head_print(const vista_bundle_head *head, const vista_manifest *manifest);

#endif
