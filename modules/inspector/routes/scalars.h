/* From what a request gives to a field's bytes. */
#ifndef SHOAL_INSPECTOR_SCALARS_H
#define SHOAL_INSPECTOR_SCALARS_H

#include "call.h"

/* A string without the spaces around it, or a number, boolean or null spelt out. `what` names it in
 * a refusal. */
bool shoal_scalar_text_(route_call *call, const char *what, const json_t *value,
                        char text[PARAMETER_BYTES]);

/* Whether a reader would get `name` as `given`. */
bool shoal_is_named_(const char *name, const json_t *given);

/* Overwrites one element of the field, or all of its text. A refusal may leave it half written. */
bool shoal_parse_field_(route_call *call, const shoal_field *field, const json_t *value,
                        char *bytes);

#endif
