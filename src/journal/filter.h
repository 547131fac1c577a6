/* Finding the edits that bear on a place. */
#ifndef VISTA_JOURNAL_FILTER_H
#define VISTA_JOURNAL_FILTER_H

#include "src/journal/journal.h"

enum {
    VISTA_ALL_REMOVALS = 1 << VISTA_REMOVALS | 1 << VISTA_MERGED_REMOVALS,
    VISTA_ALL_TOPICS = (1 << VISTA_EDIT_TOPICS) - 1
};

typedef struct vista_edit_filter {
    unsigned topics; /* a bit for each */
    vista_area area;
    uint32_t after, until; /* serials; `until` is included */
    float tolerance;       /* a stroke whose error is less does not pass */
} vista_edit_filter;

bool vista_filter_passes(const vista_edit_filter *filter, const vista_edit_record *edit);

/* Visits each leaf whose summary does not rule out that an edit passes, until `visit` says false.
 * Returns whether it never did. */
typedef bool vista_leaf_visitor(void *user, uint32_t cell);
bool vista_journal_walk(const vista_journal *journal, const vista_edit_filter *filter,
                        vista_leaf_visitor *visit, void *user);

/* From the summaries alone, so it may be true though none does. */
bool vista_journal_may_pass(const vista_journal *journal, const vista_edit_filter *filter);

/* No stroke that the filter's tolerance keeps out has a greater error than this. */
float vista_journal_omitted(const vista_journal *journal, const vista_edit_filter *filter);

/* No point of an area has been moved farther than this. */
typedef struct vista_ground_shift {
    float rise, depth;
} vista_ground_shift;
vista_ground_shift vista_journal_shift(const vista_journal *journal, vista_area area);

/* The edits that pass a filter. It begins on the scene's thread, with a copy of those in memory,
 * and any thread can finish it from the save. A zeroed one is empty, and it can be used again. */
typedef struct vista_excerpt {
    vista_edit_filter filter;
    vista_edit_list edits;
    vista_edit_store *store;
    vista_keys unread; /* each a cell, over the count of its edits */
} vista_excerpt;

/* False when memory runs out. End it either way. */
bool vista_excerpt_begin(vista_excerpt *excerpt, const vista_journal *journal,
                         const vista_edit_filter *filter);
/* After this the edits are all there, by rising serial. */
vista_status vista_excerpt_finish(vista_excerpt *excerpt, const vista_allocator *allocator,
                                  vista_error *error);
/* On the scene's thread. The edits stay. */
void vista_excerpt_end(vista_excerpt *excerpt);
void vista_excerpt_free(vista_excerpt *excerpt, const vista_allocator *allocator);

/* The last edit of an instance that was added, wherever it is; its serial is 0 if there is none. It
 * reads one leaf at a time. */
vista_status vista_journal_search(const vista_journal *journal, uint64_t id,
                                  vista_edit_record *last, vista_error *error);

/* The first three in a row. */
vista_status vista_excerpt_take(vista_excerpt *excerpt, const vista_journal *journal,
                                const vista_edit_filter *filter, vista_error *error);

#endif
