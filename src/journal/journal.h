/* The journal: every edit that was made, in the leaves of a quadtree. The cells are always in
 * memory. A leaf's edits are there only while they are new, and are otherwise read from the save.
 *
 * Edits are only ever appended. So the state at any moment is the edits up to a serial, and the
 * same edits in the same order make the same tree. */
#ifndef VISTA_JOURNAL_JOURNAL_H
#define VISTA_JOURNAL_JOURNAL_H

#include "src/base/error.h"
#include "src/base/index.h"
#include "src/base/sort.h"
#include "src/journal/edit.h"

/* A save that does not change. Any thread may read it, and only the scene's counts its users. */
typedef struct vista_edit_store {
    vista_status (*read)(struct vista_edit_store *store, uint32_t cell, vista_edit_record *edits,
                         uint32_t count, vista_error *error);
    void (*close)(struct vista_edit_store *store);
    uint32_t users, name_count;
} vista_edit_store;

/* `store` may be NULL. */
void vista_edit_store_release(vista_edit_store *store);

typedef struct vista_edit_cell {
    vista_cell_record record;
    double corner[2];
    int level; /* its side is 2^level metres */
    uint32_t parent;
    bool is_saved;         /* the store has it as it is now */
    vista_edit_list edits; /* all of a leaf's, or none */
} vista_edit_cell;

typedef struct vista_journal {
    const vista_allocator *allocator;
    VISTA_ARRAY(vista_edit_cell) cells; /* the root first */
    uint32_t serial;
    vista_edit_store *store; /* or NULL */
    uint32_t saved;          /* the serial up to which it has the edits */
    uint32_t shed;           /* and that up to which some may no longer be in memory */
    vista_keys held;         /* the cells whose edits were brought into memory */
    vista_index cell_of_id;  /* one that holds, in or below it, the latest edit of an instance */

    VISTA_ARRAY(char *) names; /* of models and sets */
    vista_index name_index;

    VISTA_ARRAY(vista_mark_record) marks;
    vista_index mark_index;
    uint32_t mark_serial;
} vista_journal;

void vista_journal_free(vista_journal *journal);

static inline uint32_t vista_cell_count(const vista_cell_record *record)
{
    return record->counts[0] + record->counts[1] + record->counts[2] + record->counts[3];
}

static inline bool vista_cell_is_in_memory(const vista_edit_cell *cell)
{
    return cell->edits.count == vista_cell_count(&cell->record);
}

/* The additions in and below a cell make one tile, unless they are many or far apart. */
enum { VISTA_MOST_ADDITIONS_IN_TILE = 1024, VISTA_WIDEST_TILE_LEVEL = 12 };

static inline bool vista_cell_is_one_tile(const vista_edit_cell *cell)
{
    return !cell->record.first_child ||
           (cell->level <= VISTA_WIDEST_TILE_LEVEL &&
            cell->record.counts[VISTA_ADDITIONS] <= VISTA_MOST_ADDITIONS_IN_TILE);
}

/* append.c: adds one edit, or the two of a move, and gives them their serials and totals. */
vista_status vista_journal_append(vista_journal *journal, vista_edit_record *edits, size_t count,
                                  vista_error *error);

/* Brings a leaf's edits into memory, until vista_journal_shed. */
vista_status vista_journal_hold(vista_journal *journal, uint32_t index, vista_error *error);
/* Frees the edits that the save has. */
void vista_journal_shed(vista_journal *journal);

/* The latest edit of an instance, if that is too new to have been shed; or NULL. */
const vista_edit_record *vista_journal_latest(const vista_journal *journal, uint64_t id);

/* Gives the cell of that index its four children, which must be the next four of `cells`. */
void vista_journal_link(vista_journal *journal, uint32_t parent);
vista_edit_cell vista_journal_root(void);

/* Gives an empty journal the cells of a save, which may be damaged. */
vista_status vista_journal_restore(vista_journal *journal, const vista_cell_record *cells,
                                   size_t count, vista_error *error);
/* The store has all that the journal has now, and takes the place of the one before. */
void vista_journal_set_store(vista_journal *journal, vista_edit_store *store);

/* Reads a leaf from a store, and checks it. */
vista_status vista_edit_store_read(vista_edit_store *store, uint32_t cell, vista_edit_record *edits,
                                   uint32_t count, vista_error *error);

uint64_t vista_journal_bytes(const vista_journal *journal);

/* marks.c. NULL is the name 0. */
vista_status vista_journal_name(vista_journal *journal, const char *name, uint16_t *number,
                                vista_error *error);
/* Numbers each of `size` bytes of NUL-ended names in turn, which must be new. */
vista_status vista_journal_read_names(vista_journal *journal, const char *names, size_t size,
                                      vista_error *error);

static inline const char *vista_journal_text(const vista_journal *journal, uint16_t number)
{
    return number ? journal->names.items[number - 1] : NULL;
}

/* Makes room for so many more, so that marking cannot fail. */
bool vista_journal_reserve_marks(vista_journal *journal, size_t count);
void vista_journal_mark(vista_journal *journal, vista_mark_record mark);

#endif
