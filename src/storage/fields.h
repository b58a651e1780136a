/* Field descriptions: checking, copying and what follows from them. */
#ifndef SHOAL_STORAGE_FIELDS_H
#define SHOAL_STORAGE_FIELDS_H

#include "storage/type.h"

/* Zero for a struct or an unknown kind. */
INTERNAL uint32_t field_kind_size(shoal_field_kind kind);

INTERNAL shoal_status fields_check(const call_site *site, const shoal_component_desc *desc);

/* Refuses a gap too wide to be padding among the checked `fields` of a struct within `owner`. */
INTERNAL shoal_status fields_check_gaps(const call_site *site, const shoal_component_desc *owner,
                                        const shoal_field *fields, uint32_t size);

INTERNAL uint64_t fields_hash(const shoal_field *fields, uint64_t seed);
INTERNAL bool fields_refer_to_entities(const shoal_field *fields);

/* Replaces the type's checked fields by its own copy, and derives its masks and offsets. */
INTERNAL bool fields_adopt(memory *heap, type *component);

#endif
