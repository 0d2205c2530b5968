/* A domain as checkpoints hold it. */
#ifndef OCO_DOMAIN_STORED_H
#define OCO_DOMAIN_STORED_H

#include "core/words.h"
#include "domain/domain.h"

void oco_domain_write(oco_writer *writer, const oco_domain *domain);

/* Any failure but OCO_ERROR_MEMORY means that the words are damaged. */
oco_status oco_domain_read(oco_reader *reader, oco_domain **out);

#endif
