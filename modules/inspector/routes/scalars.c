#include "scalars.h"

#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <math.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

bool shoal_scalar_text_(route_call *call, const char *what, const json_t *value,
                        char text[PARAMETER_BYTES]) {
    if (!value) return shoal_refuse_(call, BAD_REQUEST, "%s is missing", what);
    if (json_is_object(value) || json_is_array(value))
        return shoal_refuse_(call, BAD_REQUEST, "%s must be a number or text", what);
    if (!json_is_string(value)) {
        const size_t length = json_dumpb(value, text, PARAMETER_BYTES - 1, JSON_ENCODE_ANY);
        text[length] = '\0';
        return length > 0;
    }
    const char *start = json_string_value(value);
    size_t length = json_string_length(value);
    if (length >= PARAMETER_BYTES || strlen(start) != length)
        return shoal_refuse_(call, BAD_REQUEST, "%s is too long or has a zero byte in it", what);
    for (; length && isspace((unsigned char)*start); length--) start++;
    while (length && isspace((unsigned char)start[length - 1])) length--;
    memcpy(text, start, length);
    text[length] = '\0';
    return true;
}

bool shoal_is_named_(const char *name, const json_t *given) {
    json_t *shown = shoal_name_to_json_(name);
    const bool same = json_equal(shown, given);
    json_decref(shown);
    return same;
}

static void store_bits(char *bytes, size_t size, uint64_t bits) {
    const union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } narrowed[] = {
        {.u8 = (uint8_t)bits}, {.u16 = (uint16_t)bits}, {.u32 = (uint32_t)bits}, {.u64 = bits}};
    memcpy(bytes, &narrowed[size == 8 ? 3 : size / 2], size);
}

static bool parse_integer(const char *text, bool is_signed, char *bytes, size_t size) {
    const bool negative = *text == '-';
    const char *digits = text + (negative || *text == '+');
    if (!isdigit((unsigned char)*digits)) return false;
    char *end = NULL;
    errno = 0;
    const uint64_t magnitude = strtoull(digits, &end, digits[1] == 'x' ? 16 : 10);
    if (*end == '.') end += 1 + strspn(end + 1, "0");
    const uint64_t largest = UINT64_MAX >> (64 - 8 * size + is_signed);
    const uint64_t most_negative = is_signed ? largest + 1 : 0;
    store_bits(bytes, size, negative ? 0 - magnitude : magnitude);
    return !errno && !*end && magnitude <= (negative ? most_negative : largest);
}

/* What follows "nan:" in a value that was read. */
static bool parse_nan(const char *digits, char *bytes, size_t size) {
    if (strlen(digits) != 2 * size || digits[strspn(digits, HEX_DIGITS)]) return false;
    const uint64_t bits = strtoull(digits, NULL, 16);
    store_bits(bytes, size, bits);
    return size == sizeof(float) ? (bits & INT32_MAX) > 0x7F800000
                                 : (bits & INT64_MAX) > UINT64_C(0x7FF0000000000000);
}

static bool parse_real(const char *text, char *bytes, size_t size) {
    if (strncmp(text, "nan:", 4) == 0) return parse_nan(text + 4, bytes, size);
    /* The program's locale decides what strtod takes for a point. */
    char local[PARAMETER_BYTES];
    snprintf(local, sizeof local, "%s", text);
    char *point = strchr(local, '.');
    if (point) *point = *localeconv()->decimal_point;
    char *end = NULL;
    errno = 0;
    const double wide = size == sizeof(float) ? (double)strtof(local, &end) : strtod(local, &end);
    const float narrow = size == sizeof(float) ? (float)wide : 0;
    memcpy(bytes, size == sizeof(float) ? (const void *)&narrow : &wide, size);
    return end != local && !*end && !(errno == ERANGE && (isinf(wide) || wide == 0));
}

static bool parse_bool(const char *text, char *bytes) {
    *bytes = (char)(strcmp(text, "true") == 0 || strcmp(text, "1") == 0);
    return *bytes || strcmp(text, "false") == 0 || strcmp(text, "0") == 0;
}

static bool parse_enum(const shoal_field *field, const json_t *value, const char *text,
                       char *bytes) {
    for (const shoal_constant *each = field->constants; each && each->name; each++) {
        if (strcmp(each->name, text) != 0 && !shoal_is_named_(each->name, value)) continue;
        memcpy(bytes, &each->value, sizeof each->value);
        return true;
    }
    return parse_integer(text, true, bytes, sizeof(int32_t));
}

static bool parse_reference(route_call *call, const char *text, char *bytes) {
    shoal_entity entity = {0};
    if (*text && strcmp(text, "null") != 0) {
        if (!shoal_parse_entity_(call, text, &entity)) return false;
        if (!entity.generation)
            return shoal_refuse_(call, BAD_REQUEST, "entity %s is not alive", text);
    }
    memcpy(bytes, &entity, sizeof entity);
    return true;
}

static bool parse_characters(route_call *call, const shoal_field *field, const json_t *value,
                             char *bytes) {
    const json_t *hex = json_object_get(value, "hex");
    const char *given = json_string_value(hex ? hex : value);
    size_t length = json_string_length(hex ? hex : value);
    if (!given || (hex && (length % 2 || strspn(given, HEX_DIGITS) != length)))
        return shoal_refuse_(call, BAD_REQUEST,
                             "'%s' takes text, or bytes such as {\"hex\": \"ff\"}", field->name);
    if (hex) length /= 2;
    /* The program may count on a zero at the end, unless it does without one already. */
    const size_t room = field->size - (field->size > 1 && !bytes[field->size - 1]);
    if (length > room)
        return shoal_refuse_(call, BAD_REQUEST,
                             "text of %zu bytes does not fit '%s', which holds %zu", length,
                             field->name, room);
    memset(bytes, 0, field->size);
    if (!hex) memcpy(bytes, given, length);
    for (size_t i = 0; hex && i < length; i++)
        bytes[i] = (char)strtoul((char[]){given[2 * i], given[2 * i + 1], '\0'}, NULL, 16);
    return true;
}

bool shoal_parse_field_(route_call *call, const shoal_field *field, const json_t *value,
                        char *bytes) {
    const char *kind = shoal_field_kind_word_(field->kind);
    if (field->kind == SHOAL_POINTER || field->kind == SHOAL_BLOB)
        return shoal_refuse_(call, BAD_REQUEST, "'%s' is a %s, which cannot be edited", field->name,
                             kind);
    if (field->kind == SHOAL_CHAR) return parse_characters(call, field, value, bytes);
    char text[PARAMETER_BYTES];
    if (!shoal_scalar_text_(call, "'value'", value, text)) return false;
    const size_t size = field->size / field->count;
    bool fits = false;
    switch (field->kind) {
    case SHOAL_ENTITY: return parse_reference(call, text, bytes);
    case SHOAL_BOOL: fits = parse_bool(text, bytes); break;
    case SHOAL_ENUM: fits = parse_enum(field, value, text, bytes); break;
    case SHOAL_F32:
    case SHOAL_F64: fits = parse_real(text, bytes, size); break;
    case SHOAL_I8:
    case SHOAL_I16:
    case SHOAL_I32:
    case SHOAL_I64: fits = parse_integer(text, true, bytes, size); break;
    default: fits = parse_integer(text, false, bytes, size); break;
    }
    return fits || shoal_refuse_(call, BAD_REQUEST, "'%s' does not fit '%s', which is of kind %s",
                                 text, field->name, kind);
}
