/* Component types, their fields, values and resources. */
#ifndef SHOAL_COMPONENT_H
#define SHOAL_COMPONENT_H

#include <shoal/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum shoal_kind {
    SHOAL_DATA = 0, /**< A value per entity: plain bytes that may be moved. */
    SHOAL_TAG,      /**< No value. */
    SHOAL_SHARED,   /**< Stored once; entities share a chunk only if their values are equal. */
    SHOAL_CHUNK,    /**< A value per chunk. */
    SHOAL_RESOURCE, /**< A value per world. With size 0, a name for memory outside it. */
    SHOAL_BUFFER,   /**< A growable array per entity; see buffer.h. */
    SHOAL_MESSAGE   /**< A value that is sent; see message.h. */
} shoal_kind;

typedef enum shoal_field_kind {
    SHOAL_BOOL = 1,
    SHOAL_I8,
    SHOAL_U8,
    SHOAL_I16,
    SHOAL_U16,
    SHOAL_I32,
    SHOAL_U32,
    SHOAL_I64,
    SHOAL_U64,
    SHOAL_F32,
    SHOAL_F64,
    SHOAL_CHAR,    /**< Text in a fixed array. */
    SHOAL_ENUM,    /**< A 32-bit enum with `constants`. */
    SHOAL_ENTITY,  /**< A shoal_entity. */
    SHOAL_BLOB,    /**< A shoal_blob. */
    SHOAL_POINTER, /**< Never hashed, and saved only if transient. */
    SHOAL_STRUCT   /**< A struct with `fields`. */
} shoal_field_kind;

/** An array of these ends with `{0}`. */
typedef struct shoal_constant {
    const char *name;
    int32_t value;
} shoal_constant;

/** One member of a struct. An array of these ends with `{0}`. Bytes that no field covers are
 *  padding. */
typedef struct shoal_field {
    const char *name;
    uint32_t offset;
    uint32_t size; /**< Of the whole member. */
    shoal_field_kind kind;
    /** Elements in an array. Default: as many as fill `size`, or one for a struct. */
    uint32_t count;
    const struct shoal_field *fields;
    const shoal_constant *constants;
    bool transient;           /**< Neither saved nor hashed; loads as the default. */
    const char *former_names; /**< In older saves, separated by commas. */
} shoal_field;

/** Gets a shared value, which stays at that address until its release. May not call the world. */
typedef void shoal_value_hook(const void *value, void *context);

typedef struct shoal_component_desc {
    const char *name;      /**< Default: `type_name`. */
    const char *type_name; /**< The C type that accessors must name. Default: `name`. */
    uint32_t size;
    uint32_t alignment; /**< Default: the largest power of two, up to 16, that divides `size`. */
    shoal_kind kind;
    bool enableable; /**< Data, tags and buffers: a bit per entity that hides it from queries. */
    bool transient; /**< Values are neither saved nor hashed; they load as the default, or empty. */
    const shoal_field *fields;
    const void *default_value; /**< `size` bytes. Default: zeros. */
    shoal_value_hook *retain;  /**< Shared: a distinct value came into use. */
    shoal_value_hook *release; /**< Shared: its last use ended. */
    void *hook_context;
    uint32_t inline_count;    /**< Buffers: items kept in the chunk. Default: as fit in 56 bytes. */
    const char *former_names; /**< In older saves, separated by commas. */
    bool outside_checkpoints; /**< Resources: a restore leaves it as it is. */
} shoal_component_desc;

/** A component with a value. Without `data` it means the default, or the value already there. */
typedef struct shoal_value {
    shoal_component component;
    uint32_t size;
    const void *data;
} shoal_value;

/** Registers a type, copying its name, fields and default. The same name and layout give the same
 *  handle again and replace the hooks; another layout is SHOAL_ERROR_LAYOUT_CHANGED. */
SHOAL_API shoal_component shoal_component_create(shoal_world *world,
                                                 const shoal_component_desc *desc);

/** Registers a plain tag. */
SHOAL_API shoal_component shoal_tag_create(shoal_world *world, const char *name);

/** Quietly null if there is none. */
SHOAL_API shoal_component shoal_component_find(shoal_world *world, const char *name);

/** Tags that every world has. Queries hide their entities unless a term names the tag. */
SHOAL_API shoal_component shoal_prefab_tag(void);
SHOAL_API shoal_component shoal_disabled_tag(void);

/** A value without data, for tags and defaults. Any thread. */
SHOAL_API shoal_value shoal_default(shoal_component component);

/** A resource exists, with its default, from registration, and never moves. `modify` marks it as
 *  changed. */
SHOAL_API const void *shoal_resource_get(shoal_world *world, shoal_component resource, size_t size);
SHOAL_API void *shoal_resource_modify(shoal_world *world, shoal_component resource, size_t size);
SHOAL_API shoal_status shoal_resource_set(shoal_world *world, shoal_value value);

#ifdef __cplusplus
}
#endif

/* SHOAL_COMPONENT(world, Type, options...) registers a C type; the options initialise a
 *     shoal_component_desc, as in `.kind = SHOAL_SHARED`. In C++17 pass a whole descriptor.
 * SHOAL_VALUE(component, Type, members...) makes a shoal_value, as in `.x = 1`. In C++ its data
 *     lives to the end of the full expression only, so keep it inside the call.
 * SHOAL_VALUE_AT(component, pointer) makes one from a variable.
 * SHOAL_FIELD(Type, member, kind, options...) describes a member, as in
 *     `SHOAL_FIELD(Body, at, SHOAL_STRUCT, .fields = vector_fields)`. In C++ the options are
 *     positional. */
#define SHOAL_COMPONENT(world, ...) SHOAL_EXPAND_(SHOAL_COMPONENT_(world, __VA_ARGS__, ))
#define SHOAL_EXPAND_(tokens) tokens

#ifndef __cplusplus
#define SHOAL_COMPONENT_(world, Type, ...)                                             \
    shoal_component_create(world, &(shoal_component_desc){.type_name = #Type,          \
                                                          .size = sizeof(Type),        \
                                                          .alignment = _Alignof(Type), \
                                                          __VA_ARGS__})
#define SHOAL_VALUE(component, Type, ...) \
    ((shoal_value){component, sizeof(Type), &(const Type){__VA_ARGS__}})
#define SHOAL_VALUE_AT(component, pointer) ((shoal_value){component, sizeof *(pointer), pointer})
#define SHOAL_FIELD(Type, member, ...)                                                          \
    {                                                                                           \
        .name = #member, .offset = offsetof(Type, member), .size = sizeof(((Type *)0)->member), \
        .kind = __VA_ARGS__                                                                     \
    }
#define SHOAL_CAST_(Pointer, value) ((Pointer)(value))
#else
namespace shoal_detail {
template <class T> const T *address(const T &value) {
    return &value;
}
inline shoal_component_desc typed(shoal_component_desc desc, const char *type_name, uint32_t size,
                                  uint32_t alignment) {
    desc.type_name = type_name;
    desc.size = size;
    desc.alignment = alignment;
    return desc;
}
constexpr shoal_field field(const char *name, uint32_t offset, uint32_t size, shoal_field_kind kind,
                            uint32_t count = 0, const shoal_field *fields = nullptr,
                            const shoal_constant *constants = nullptr, bool transient = false,
                            const char *former_names = nullptr) {
    return shoal_field{name, offset, size, kind, count, fields, constants, transient, former_names};
}
} // namespace shoal_detail
#define SHOAL_COMPONENT_(world, Type, ...)                                                         \
    shoal_component_create(                                                                        \
        world, shoal_detail::address(shoal_detail::typed(shoal_component_desc{__VA_ARGS__}, #Type, \
                                                         sizeof(Type), alignof(Type))))
#define SHOAL_VALUE(component, Type, ...) \
    (shoal_value{component, sizeof(Type), shoal_detail::address(Type{__VA_ARGS__})})
#define SHOAL_VALUE_AT(component, pointer) (shoal_value{component, sizeof *(pointer), pointer})
#define SHOAL_FIELD(Type, member, ...) \
    shoal_detail::field(#member, offsetof(Type, member), sizeof(Type::member), __VA_ARGS__)
#define SHOAL_CAST_(Pointer, value) (static_cast<Pointer>(value))
#endif

#define SHOAL_RESOURCE_GET(world, Type, resource) \
    SHOAL_CAST_(const Type *, shoal_resource_get(world, resource, sizeof(Type)))
#define SHOAL_RESOURCE_MODIFY(world, Type, resource) \
    SHOAL_CAST_(Type *, shoal_resource_modify(world, resource, sizeof(Type)))

#endif
