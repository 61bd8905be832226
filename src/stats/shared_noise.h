/* On a shared machine most of a night's noise is common to all that ran on it. Other series show
 * that part, so it can be taken out. */
#pragma once

#include <glib.h>

/* More series than this add little to what is known about a night. */
#define PF_MOST_PEERS 48

typedef struct PfPeers PfPeers;

/* Each of the @count @residuals has, for each of @runs runs, a series' distance from its own level
 * on the scale of noise.h; NaN where it has no value. They are borrowed. Confirmed steps are thus
 * no part of them, and one series' regression cannot excuse another's.
 * Returns: (transfer full): the peers, for g_free. */
PfPeers *pf_peers_new(const double *const *residuals, size_t count, size_t runs);

/* Stops relying on the peer @index. */
void pf_peers_exclude(PfPeers *self, size_t index);

/* Estimates for each run the shared @noise of the series with these @residuals, which may be a
 * peer's. Returns: FALSE if taking it out would not clearly calm the series. */
gboolean pf_shared_noise(const PfPeers *self, const double *residuals, double *noise);
