/* Edits as they lie over a scene's worlds. The journal says what they are, and this part brings
 * them to the tiles: as those load, and afterwards to those in memory.
 *
 * Instances are changed in place. Additions are a layer of their own. A tile of ground is loaded
 * again as its own successor, and all successors take over in one update. */
#ifndef VISTA_EDIT_EDITS_H
#define VISTA_EDIT_EDITS_H

#include "src/edit/additions.h"
#include "src/edit/orders.h"
#include "src/journal/changes.h"
#include "src/view/slots.h"
#include "src/world/hidden.h"

/* Serials of the journal. */
typedef struct vista_ground_edits {
    uint32_t shown;   /* the ground on show has the strokes up to here */
    uint32_t staged;  /* and the successors up to here */
    uint32_t version; /* of those successors */
    bool waits;       /* for them */
    bool is_behind;   /* what is on show is of a journal that was replaced */
} vista_ground_edits;

typedef struct vista_edits {
    vista_overlay overlay; /* first, so that a layer's pointer leads back here */
    vista_step *step;
    vista_journal journal;
    vista_orders orders;
    vista_additions additions;
    vista_ground_edits ground;

    bool is_active;           /* there have been edits or add-ons */
    bool must_refit;          /* all pages to the edits, as the stack or the journal is another */
    uint32_t applied;         /* the serial that the last update had */
    bool was_replaced;        /* the journal is another, since then */
    bool reloads;             /* and tiles of things that are wanted have yet to come back */
    bool lags;                /* a load in flight lacks some edits */
    bool snaps;               /* in this update, ground has gone that nothing took the place of */
    uint32_t restarted_at;    /* the round that took in the last such journal */
    uint64_t last_applied;    /* the hash of the latest changes that the host applied */
    vista_change_bytes taken; /* what the host was last given */
} vista_edits;

void vista_edits_init(vista_edits *edits, vista_step *step);
/* After the cache is freed. */
void vista_edits_free(vista_edits *edits);

/* Whether an update has nothing to do for them. */
static inline bool vista_edits_are_settled(const vista_edits *edits)
{
    return edits->applied == edits->journal.serial && edits->ground.shown == edits->applied &&
           !edits->was_replaced && !edits->ground.waits && !edits->lags && !edits->reloads &&
           !edits->overlay.lacks_detail;
}

/* Takes over `journal`, in place of its own. */
void vista_edits_restart(vista_edits *edits, vista_journal *journal);

/* The stages of an update: once the loads are in and what is hidden is marked, and after the
 * requests for tiles. */
void vista_edits_begin(vista_edits *edits, const vista_hidden *hidden, vista_slot_table *slots);
void vista_edits_request(vista_edits *edits);

/* The cache's hooks. */
bool vista_edits_begin_load(vista_edits *edits, vista_job *job);
void vista_edits_end_load(vista_edits *edits, vista_job *job);

/* boxes.c: makes the boxes of a page's tiles hold what edits and walls have made of them. Only
 * those that strokes after `serial` reach are looked at, or with 0 all. */
void vista_edits_fit_page(const vista_edits *edits, const vista_entry *page, uint32_t serial);

/* successors.c */
void vista_ground_edits_restart(vista_edits *edits);
void vista_ground_edits_advance(vista_edits *edits);

#endif
