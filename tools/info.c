#include "commands.h"
#include "records.h"
#include "text.h"
#include "json/values.h"

#include <inttypes.h>

static void print_and_release(json_t *string) {
    print_plain(json_string_value(string));
    json_decref(string);
}

static void print_type_name(const Save *save, shoal_component component) {
    print_and_release(shoal_name_to_json_(shoal_inspect_component(save->world, component)->name));
}

static void print_totals(const Save *save) {
    const shoal_world_info *totals = &save->totals;
    printf("kind: %s\nversion: %u\n", save_kind(save), save->file.version);
    printf("file bytes: %" PRIu64 "\n", save->file.file_size);
    printf("metadata bytes: %u\n", save->file.metadata_size);
    printf("chunk bytes: %u\n", save->file.chunk_bytes);
    if (save->file.chunk_rows) printf("chunk rows: %u\n", save->file.chunk_rows);
    printf("entities: %u\nchunks: %u\n", totals->entity_count, totals->chunk_count);
    if (totals->chunk_bytes)
        printf("utilisation: %.1f%%\n",
               100 * (double)totals->row_bytes / (double)totals->chunk_bytes);
    printf("blobs: %u\n", totals->blob_count);
    if (save->file.is_scene)
        printf("outside references: %u\n", save->loaded.lost_references);
    else
        printf("hash: %016" PRIx64 "\n", shoal_world_hash(save->world));
}

static void print_relation(const shoal_component_desc *type) {
    if (!type->relation.is_relation) return;
    json_t *record = shoal_with_relation_(json_object(), type);
    const json_t *rules = json_object_get(record, "relation");
    fputs(" (relation", stdout);
    for (size_t i = 0; i < json_array_size(rules); i++)
        printf("%c %s", i ? ',' : ':', json_string_value(json_array_get(rules, i)));
    putchar(')');
    json_decref(record);
}

static void print_types(const Save *save) {
    printf("\n%-8s %8s %10s  %s\n", "kind", "size", "entities", "type");
    for (shoal_component each = {1}; each.id <= save->totals.component_count; each.id++) {
        if (!save_has_type(save, each)) continue;
        const shoal_component_desc *type = shoal_inspect_component(save->world, each);
        printf("%-8s %8u %10u  ", shoal_kind_word_(type->kind), type->size,
               save_count_entities_with(save, each));
        print_type_name(save, each);
        print_relation(type);
        printf("%s%s%s\n", type->enableable ? " (enableable)" : "",
               type->encode ? " (encoded)" : "", type->transient ? " (transient)" : "");
    }
}

static void print_archetypes(const Save *save) {
    printf("\n%8s %8s %10s %12s  %s\n", "entities", "chunks", "row bytes", "utilisation",
           "archetype");
    for (uint32_t index = 0; index < save->totals.archetype_count; index++) {
        const shoal_archetype_info archetype = save_archetype(save, index);
        if (!archetype.entity_count) continue;
        printf("%8u %8u %10u %11.1f%%  ", archetype.entity_count, archetype.chunk_count,
               archetype.row_size, 100 * (double)archetype.utilisation);
        uint32_t named = 0;
        for (uint32_t i = 0; i < archetype.component_count; i++) {
            if (save_is_own_instance(save, archetype.components[i])) continue;
            if (named++) fputs(", ", stdout);
            print_type_name(save, archetype.components[i]);
        }
        puts(named ? "" : "(no components)");
    }
}

static void print_advice(const Save *save) {
    enum { MOST = 20 };
    shoal_advice advice[MOST];
    const uint32_t count = shoal_inspect_advice(save->world, advice, MOST);
    if (count) puts("\nadvice");
    for (uint32_t i = 0; i < count && i < MOST; i++) {
        fputs("- ", stdout);
        print_and_release(shoal_prose_to_json_(advice[i].text));
        putchar('\n');
    }
    if (count > MOST) printf("and %u more\n", count - MOST);
}

void print_info(const Save *save) {
    print_totals(save);
    print_types(save);
    print_archetypes(save);
    print_advice(save);
}
